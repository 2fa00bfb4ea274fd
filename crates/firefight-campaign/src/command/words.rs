//! A line as words, and words as a command.

use clap::{CommandFactory, Parser};
use firefight_content::printable;
use firefight_rules::Options;

use super::grammar::{FightVerb, Grammar, Verb};
use crate::{CampaignRefusal, Error};

const LONGEST_COMMAND: usize = 20_000;

/// What someone typed. Its names are still to be found in the fight.
///
/// ```
/// use firefight_campaign::{Command, Verb};
///
/// let command = Command::parse(Command::split("6+3 4 1").unwrap()).unwrap();
/// assert!(matches!(command.verb, Verb::Answer { .. }));
/// ```
#[derive(Clone, Debug)]
pub struct Command {
    pub verb: Verb,
    pub force: bool,
    pub words: Vec<String>,
}

impl Command {
    pub fn grammar() -> clap::Command {
        Grammar::command()
    }

    pub fn parse(words: Vec<String>) -> Result<Self, clap::Error> {
        let mut words: Vec<String> = words.iter().map(|it| printable(it).into()).collect();
        let is_a_roll = |word: &String| word.starts_with(|c: char| c.is_ascii_digit() || c == '=');
        if words.first().is_some_and(is_a_roll) {
            words.insert(0, "answer".into());
        }
        if let Some(verb) = words.first_mut() {
            *verb = verb.to_lowercase();
        }
        let Grammar { verb, force } = Grammar::try_parse_from(&words)?;
        Ok(Self { verb, force, words })
    }

    /// A line as its words. An apostrophe in a name needs no quoting.
    pub fn split(line: &str) -> Result<Vec<String>, Error> {
        if line.len() > LONGEST_COMMAND {
            let most = LONGEST_COMMAND;
            return Err(CampaignRefusal::CommandTooLong { most }.into());
        }
        let mut quoted = false;
        let literal = |c: char| {
            quoted ^= c == '"';
            let special = c == '\\' || (!quoted && matches!(c, '\'' | '#'));
            special.then_some('\\').into_iter().chain([c])
        };
        let escaped: String = line.chars().flat_map(literal).collect();
        Ok(shlex::split(&escaped).ok_or(CampaignRefusal::OpenQuote)?)
    }

    /// An attack's options, typed as they would be after `attack`.
    pub fn attack_options(line: &str) -> Result<Options, Error> {
        let words = Self::split(&format!("attack {line}"))?;
        match Self::parse(words).map(|command| command.verb) {
            Ok(Verb::Fight(FightVerb::Attack(attack))) if attack.names.is_empty() => {
                Ok(attack.options.0)
            }
            _ => Err(CampaignRefusal::NotAttackOptions { line: line.into() }.into()),
        }
    }
}
