//! What the word being typed could become.

use clap::Arg;
use firefight_content::{SAMPLES, System};
use firefight_rules::{Id, OptKind, names};

use crate::Campaign;
use crate::command::Command;
use crate::command::args::is_attack_option;
use crate::order::Figure;
use crate::order::spelling::join_words;
use crate::session::Session;

#[derive(Debug, Default, PartialEq)]
pub struct Completion {
    /// Where in the line its last word begins.
    pub start: usize,
    /// Each word that could replace it.
    pub words: Vec<String>,
}

impl Campaign {
    pub fn complete(&self, line: &str) -> Completion {
        let start = start_of_last_word(line);
        let before = Command::split(&line[..start]).unwrap_or_default();
        let partial = line[start..].trim_start_matches('"');
        let wanted = names::fold(partial);
        let words = self
            .candidates(&before, partial)
            .into_iter()
            .filter(|word| names::fold(word).starts_with(&wanted))
            .map(|word| join_words([word]))
            .collect();
        Completion { start, words }
    }

    fn candidates(&self, before: &[String], partial: &str) -> Vec<String> {
        let grammar = Command::grammar();
        let Some(verb) = before.first().and_then(|word| find_verb(&grammar, word)) else {
            let verbs = grammar.get_subcommands();
            return verbs.map(|verb| verb.get_name().into()).collect();
        };
        match self.session().ok().flatten() {
            session if partial.starts_with('-') => flags(verb, session.as_deref()),
            _ if verb.get_name() == "start" => SAMPLES.map(|sample| sample.name.into()).into(),
            Some(session) => arguments(&*session, verb, before),
            None => Vec::new(),
        }
    }
}

fn start_of_last_word(line: &str) -> usize {
    let is_in_quotes = line.matches('"').count() % 2 == 1;
    let start = match is_in_quotes {
        true => line.rfind('"'),
        false => line.rfind(' ').map(|space| space + 1),
    };
    start.unwrap_or(0)
}

fn find_verb<'a>(grammar: &'a clap::Command, word: &str) -> Option<&'a clap::Command> {
    let is_begun = |verb: &&clap::Command| verb.get_name().starts_with(word);
    let by_prefix = || grammar.get_subcommands().find(is_begun);
    grammar.find_subcommand(word).or_else(by_prefix)
}

/// In a fight, only its own game's attack options are offered.
fn flags(verb: &clap::Command, session: Option<&dyn Session>) -> Vec<String> {
    let is_of_the_game = |arg: &Arg, session: &dyn Session| {
        let mut options = session.system().options().iter();
        options.any(|option| arg.get_long() == Some(option.name))
    };
    verb.get_arguments()
        .filter(|arg| !is_attack_option(arg) || session.is_none_or(|it| is_of_the_game(arg, it)))
        .filter_map(Arg::get_long)
        .chain(["force"])
        .map(|name| format!("--{name}"))
        .collect()
}

/// The long name of the flag that `word` is.
fn flag_named<'a>(verb: &'a clap::Command, word: &str) -> Option<&'a str> {
    let is_it = |arg: &&Arg| {
        let long = arg.get_long().map(|long| format!("--{long}"));
        let short = arg.get_short().map(|short| format!("-{short}"));
        long.into_iter().chain(short).any(|flag| flag == word)
    };
    verb.get_arguments().find(is_it)?.get_long()
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

fn arguments(session: &dyn Session, verb: &clap::Command, before: &[String]) -> Vec<String> {
    let named = before
        .get(1)
        .filter(|_| before.len() > 3 || verb.get_name() == "set")
        .and_then(|name| session.find(name).ok());
    let everyone = session.people();
    let who: Option<Id> = named.or(session.up()).or(everyone.first().map(|it| it.id));
    let choices = |option: &str| who.map_or(Vec::new(), |who| session.choices(who, option));
    let people = everyone.iter().filter(|it| !it.gone).map(|it| &*it.name);
    let takes_a_value = |flag: &str| {
        let mut options = session.system().options().iter();
        options.any(|option| option.name == flag && option.kind != OptKind::Flag)
    };
    let last = before.last().map_or("", String::as_str);
    match (verb.get_name(), before.len(), flag_named(verb, last)) {
        (.., Some("side")) | ("surprise", ..) => session.sides().into(),
        (.., Some(flag)) if takes_a_value(flag) => choices(flag),
        ("add", ..) => owned(session.system().setting().template_names()),
        ("reload" | "ready", 1, _) => choices("weapon"),
        ("dice", 2, _) => owned(["own", "auto"]),
        ("ask", 2.., _) => owned(["defense", "dice", "luck", "none"]),
        ("dice" | "ask", ..) => owned(people.chain(["players"])),
        ("set", 1, _) => owned(people.chain(["light", "air"])),
        ("set", 2, _) if named.is_some() => figure_keys(session.system()),
        ("set", ..) => choices(last),
        _ => owned(people),
    }
}

fn figure_keys(game: System) -> Vec<String> {
    let attributes = game.setting().attributes.iter().map(|field| field.key);
    owned(Figure::keys_in_a_fight(game).chain(attributes))
}
