//! A line of the log.

use firefight_dice::{Dice, Part, Pool, Question, Request, Roll};
use serde::{Deserialize, Serialize};

use crate::names::{counted, list};
use crate::notation::is_default;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Turn,
    /// What someone sets out to do.
    Deed,
    Roll,
    Step,
    Result,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub value: i32,
    pub sides: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub success: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<Face>,
    /// What a roll came to.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub result: String,
}

impl Line {
    pub fn new(kind: LineKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            faces: Vec::new(),
            result: String::new(),
        }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self::new(LineKind::Note, text)
    }

    pub(crate) fn working(text: String) -> Self {
        Self::new(LineKind::Step, text)
    }

    pub(crate) fn outcome(text: String) -> Self {
        Self::new(LineKind::Result, text)
    }

    /// Whether the lines that follow belong to it.
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, LineKind::Deed | LineKind::Turn)
    }

    /// Whether it is working, which a summary leaves out.
    pub fn is_detail(&self) -> bool {
        matches!(self.kind, LineKind::Roll | LineKind::Step)
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)?;
        if !self.faces.is_empty() {
            write!(
                f,
                " [{}]",
                self.faces
                    .iter()
                    .map(|face| face.value.to_string())
                    .collect::<Vec<_>>()
                    .join(" ")
            )?;
        }
        if self.result.is_empty() {
            Ok(())
        } else {
            write!(f, " = {}", self.result)
        }
    }
}

impl Line {
    /// Players are not shown a blind roll's target number, or anything that gives it away.
    pub fn of_roll(roll: &Roll, name: &str, gm: bool) -> Self {
        let question = &roll.question;
        let mut line = match &question.request {
            Request::Choice { options, .. } => {
                Self::new(LineKind::Roll, &options[roll.answer.result as usize])
            }
            Request::Total(dice) => Self::of_total(roll, *dice),
            Request::Successes(pool) => Self::of_pool(roll, *pool, gm || !question.blind),
        };
        if !name.is_empty() {
            line.text = format!("{name}, {}: {}", question.why, line.text);
        }
        line
    }

    fn of_total(roll: &Roll, dice: Dice) -> Self {
        let faces = dice.sides().zip(&roll.answer.faces);
        let mut text = if dice.highest() == 0 {
            "no dice".into()
        } else {
            dice.to_string()
        };
        text += &parts(&roll.dice, false);
        if !roll.modifiers.is_empty() {
            text += &format!(", with steps{}", parts(&roll.modifiers, true));
        }
        Self {
            kind: LineKind::Roll,
            text,
            faces: faces
                .map(|(sides, &value)| Face {
                    value,
                    sides,
                    success: false,
                })
                .collect(),
            result: roll.answer.result.to_string(),
        }
    }

    fn of_pool(roll: &Roll, pool: Pool, is_open: bool) -> Self {
        let face = |&value: &i32| Face {
            value,
            sides: 6,
            success: is_open && value >= pool.target.into(),
        };
        let mut line = Self::new(LineKind::Roll, counted(pool.dice, "die", "dice"));
        line.faces = roll.answer.faces.iter().map(face).collect();
        if !is_open {
            return line;
        }
        line.text += &format!("{} against {}", parts(&roll.dice, false), pool.target);
        if !matches!(&roll.modifiers[..], [only] if only.name == "base") {
            line.text += &parts(&roll.modifiers, false);
        }
        line.result = counted(roll.answer.result, "success", "successes");
        if roll.is_all_ones() {
            line.result += ", and a botch: every die is a 1";
        }
        line
    }
}

fn parts(parts: &[Part], signed_first: bool) -> String {
    let part = |(index, part): (usize, &Part)| match part.value {
        None => part.name.clone(),
        Some(value) if index == 0 && !signed_first => format!("{} {value}", part.name),
        Some(value) => format!("{} {value:+}", part.name),
    };
    if parts.is_empty() {
        String::new()
    } else {
        format!(
            " ({})",
            parts
                .iter()
                .enumerate()
                .map(part)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}

/// "Blade: 8 dice, need 4s (attack)".
pub fn question_text(question: &Question, name: &str, gm: bool) -> String {
    let why = &question.why;
    match &question.request {
        Request::Total(dice) => format!("{name}: roll {dice} ({why})"),
        Request::Successes(pool) if gm || !question.blind => {
            format!(
                "{name}: {}, need {}s ({why})",
                counted(pool.dice, "die", "dice"),
                pool.target
            )
        }
        Request::Successes(pool) => {
            format!(
                "{name}: {}, rolling each 6 again ({why})",
                counted(pool.dice, "die", "dice")
            )
        }
        Request::Choice { options, .. } => {
            let detail = if question.detail.is_empty() {
                String::new()
            } else {
                format!(" {}", question.detail)
            };
            format!("{name}: {why}{detail}? {}", list(options, "or"))
        }
    }
}
