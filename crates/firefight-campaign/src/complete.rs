//! What the word being typed could become.

use firefight_content::{Playable, SAMPLES, with_game};
use firefight_rules::{Fight, OptKind, names};

use crate::command::join_words;
use crate::{Campaign, Command};

impl Campaign {
    /// Where the last word of `line` begins, and each word that could replace it.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let in_quotes = line.matches('"').count() % 2 == 1;
        let start = if in_quotes {
            line.rfind('"')
        } else {
            line.rfind(' ').map(|space| space + 1)
        }
        .unwrap_or(0);
        let (before, partial) = (
            Command::split(&line[..start]).unwrap_or_default(),
            line[start..].trim_start_matches('"'),
        );
        let grammar = Command::grammar();
        let verb = before.first().and_then(|word| {
            grammar.find_subcommand(word).or_else(|| {
                grammar
                    .get_subcommands()
                    .find(|verb| verb.get_name().starts_with(word.as_str()))
            })
        });
        let current = self.current().ok().flatten();
        let candidates: Vec<String> = match verb {
            None => grammar
                .get_subcommands()
                .map(|verb| verb.get_name().into())
                .collect(),
            Some(verb) if partial.starts_with('-') => {
                let known =
                    current.map(|current| with_game!(current.fight.system, G => <G as firefight_rules::Game>::OPTIONS));
                let fits = |arg: &&clap::Arg| {
                    !arg.get_id().as_str().starts_with("option-")
                        || known.is_none_or(|known| {
                            known
                                .iter()
                                .any(|option| arg.get_long() == Some(option.name))
                        })
                };
                verb.get_arguments()
                    .filter(fits)
                    .filter_map(clap::Arg::get_long)
                    .chain(["force"])
                    .map(|name| format!("--{name}"))
                    .collect()
            }
            Some(verb) if verb.get_name() == "start" => {
                SAMPLES.map(|sample| sample.0.into()).into()
            }
            Some(verb) => {
                let in_fight = |current: crate::Current| with_game!(current.fight.system, G => Some(words_for(&self.session::<G>(current.head).ok()?.fight, verb, &before)));
                current.and_then(in_fight).unwrap_or_default()
            }
        };
        let wanted = names::fold(partial);
        (
            start,
            candidates
                .into_iter()
                .filter(|word| names::fold(word).starts_with(&wanted))
                .map(|word| join_words([word]))
                .collect(),
        )
    }
}

fn words_for<G: Playable>(
    fight: &Fight<G>,
    verb: &clap::Command,
    before: &[String],
) -> Vec<String> {
    let named = before
        .get(1)
        .filter(|_| before.len() > 3 || verb.get_name() == "set")
        .and_then(|name| fight.find(name).ok());
    let who = named.or(fight.clock.up).or(fight.ids().next());
    let choices = |option: &str| {
        who.map(|who| G::choices(fight, who, fight.usual_weapon(who), option))
            .unwrap_or_default()
    };
    let last = before.last().map_or("", String::as_str);
    let flag = verb.get_arguments().find(|arg| {
        arg.get_long()
            .is_some_and(|long| last == format!("--{long}"))
            || arg
                .get_short()
                .is_some_and(|short| last == format!("-{short}"))
    });
    let people = || fight.present().map(|who| fight.name_of(who).to_owned());
    let owned = |words: &[&str]| {
        words
            .iter()
            .map(|&word| word.to_owned())
            .collect::<Vec<_>>()
    };
    match (
        verb.get_name(),
        before.len(),
        flag.and_then(clap::Arg::get_long),
    ) {
        (.., Some("side")) | ("surprise", ..) => fight.sides.clone(),
        (.., Some(name))
            if G::OPTIONS
                .iter()
                .any(|option| option.name == name && option.kind != OptKind::Flag) =>
        {
            choices(name)
        }
        ("add", ..) => G::data()
            .templates
            .names("template")
            .map(Into::into)
            .collect(),
        ("reload" | "ready", 1, _) => choices("weapon"),
        ("dice", 2, _) => owned(&["own", "auto"]),
        ("ask", 2.., _) => owned(&["defense", "dice", "luck", "none"]),
        ("dice" | "ask", ..) => people().chain(["players".into()]).collect(),
        ("set", 1, _) => people().chain(owned(&["light", "air"])).collect(),
        ("set", 2, _) if named.is_some() => {
            let stats = G::data()
                .attributes
                .iter()
                .map(|attribute| attribute.0.to_owned());
            owned(G::CONDITION_KEYS)
                .into_iter()
                .chain(owned(&["position", "initiative"]))
                .chain(stats)
                .collect()
        }
        ("set", ..) => choices(last),
        _ => people().collect(),
    }
}
