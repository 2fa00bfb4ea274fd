//! Mooks' numbers. Those in view have an unbroken run, so that no gap tells of someone hidden.

use firefight_content::Playable;
use firefight_rules::{Fight, Id, names};

use super::execution::Execution;
use crate::state::Seat;

/// A name such as "Ganger 4".
struct Numbered<'a> {
    stem: &'a str,
    number: i32,
}

fn numbered(name: &str) -> Option<Numbered<'_>> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(Numbered {
        stem: stem.trim_end(),
        number: name[stem.len()..].parse::<u16>().ok()?.into(),
    })
}

/// Someone's number under a stem. With none, they count as the first.
fn number_under(stem: &str, name: &str) -> Option<i32> {
    let folded = names::fold(name);
    let rest = folded.strip_prefix(&names::fold(stem))?;
    if rest.is_empty() {
        Some(1)
    } else {
        rest.parse::<u16>().ok().map(i32::from)
    }
}

impl Seat {
    pub(crate) fn for_newcomer<G: Playable>(fight: &Fight<G>, who: Id) -> Self {
        let unseen = fight.is_hidden(who) && !fight.is_player(who);
        let name = fight.name_of(who);
        // Their number may go to someone else, who must not have their dice too.
        let alias = numbered(name)
            .filter(|_| unseen)
            .map(|_| format!("{name}, unseen at {}", who.0));
        Self {
            unseen,
            alias,
            ..Self::default()
        }
    }
}

impl<G: Playable> Execution<'_, G> {
    /// The highest number that a name has had in this fight: at all, or as far as players know.
    pub fn last_number(&self, stem: &str, with_the_unseen: bool) -> Option<i32> {
        let fight = &self.state.fight;
        let counted = fight
            .ids()
            .filter(|&who| with_the_unseen || !self.seat(who).unseen);
        counted
            .filter_map(|who| number_under(stem, fight.name_of(who)))
            .max()
    }

    /// Gives new numbers to any of the unseen whose names `newcomers` are about to take.
    pub fn make_way_for(&mut self, stem: &str, newcomers: &[String]) {
        let taken = newcomers.iter().filter_map(|name| number_under(stem, name));
        let mut last = taken.chain(self.last_number(stem, true)).max().unwrap_or(0);
        for who in self.state.fight.ids() {
            let name = names::fold(self.state.fight.name_of(who));
            if self.seat(who).unseen
                && newcomers
                    .iter()
                    .any(|newcomer| names::fold(newcomer) == name)
            {
                last += 1;
                self.renumber(who, format!("{stem} {last}"));
            }
        }
    }

    /// Someone who comes into view for the first time trades numbers with any of the unseen who
    /// has a lower one.
    pub fn number_for_view(&mut self, who: Id) {
        if !std::mem::take(&mut self.seat_mut(who).unseen) {
            return;
        }
        let fight = &self.state.fight;
        let name = fight.name_of(who).to_owned();
        let Some(Numbered { stem, number: own }) = numbered(&name) else {
            return;
        };
        let number_of = |other: Id| {
            numbered(fight.name_of(other)).and(number_under(stem, fight.name_of(other)))
        };
        let unseen = fight.ids().filter(|&other| self.seat(other).unseen);
        let lowest = unseen
            .filter_map(|other| Some((number_of(other)?, other)))
            .min();
        if let Some((_, other)) = lowest.filter(|&(number, _)| number < own) {
            self.renumber(who, fight.name_of(other).into());
            self.renumber(other, name);
        }
    }

    fn renumber(&mut self, who: Id, name: String) {
        let old = self.state.fight.rename(who, name.clone());
        self.note(format!(
            "The hidden {old} is now {name}, so that players see no gap in the numbers."
        ));
        self.seat_mut(who)
            .alias
            .get_or_insert_with(|| format!("{old}, unseen at {}", who.0));
    }
}
