//! A roll or a choice that is waiting, in words.

use firefight_dice::{Question, Request};
use firefight_rules::{Line, question_text};
use serde::Serialize;

/// A question, as it is put.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Asked {
    pub who: String,
    pub text: String,
    /// Empty for a roll.
    pub options: Vec<String>,
    /// The option that a standing order would take.
    pub usual: Option<String>,
    /// What may be given in place of a roll's faces: its `total`, or its `successes`.
    pub result: Option<&'static str>,
    /// Whether it is a pool in which a 6 is rolled again.
    #[serde(skip)]
    pub sixes_roll_again: bool,
    /// How to answer.
    pub hint: &'static str,
}

/// An order that has stopped to ask, for the GM's page.
#[derive(Clone, Debug, PartialEq)]
pub struct Waiting {
    pub asked: Asked,
    /// How many of its questions have had their answers.
    pub answered: usize,
    /// All that it has done so far.
    pub working: Vec<Line>,
}

impl Asked {
    pub(crate) fn new(question: &Question, name: &str, gm: bool) -> Self {
        let roll = |result, hint| Self {
            who: name.into(),
            text: question_text(question, name, gm),
            options: Vec::new(),
            usual: None,
            sixes_roll_again: matches!(question.request, Request::Successes(_)),
            result,
            hint,
        };
        match &question.request {
            Request::Choice { options, usual } => Self {
                options: options.clone(),
                usual: options.get(*usual).cloned(),
                ..roll(None, "Give one of them.")
            },
            Request::Total(dice) => roll(
                (dice.count() > 1).then_some("total"),
                "Give the faces, or their total.",
            ),
            Request::Successes(_) if question.blind && !gm => {
                roll(None, "Give every face, such as 6+3 4 1.")
            }
            Request::Successes(pool) if pool.dice == 1 => {
                roll(Some("successes"), "Give the face, or =1 for a success.")
            }
            Request::Successes(_) => roll(
                Some("successes"),
                "Give the faces (6+3 4 1), or the number of successes.",
            ),
        }
    }
}
