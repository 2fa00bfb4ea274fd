//! What has happened, in words for the GM or for the players.

use firefight_dice::Record;

use crate::names::{counted, list};
use crate::{Action, Card, Event, Fight, Id, Line, LineKind, RuleSet};

pub trait Narration: RuleSet {
    /// Nothing, if this audience is not to know of it.
    fn narrate(event: &Self::RuleEvent, voice: Voice<Self>) -> Option<Line>;

    /// Notes what an event leaves that no rule reads, such as where a wound is.
    fn mark(_fight: &mut Fight<Self>, _event: &Self::RuleEvent) {}
}

pub trait Cards: RuleSet {
    fn card(fight: &Fight<Self>, who: Id) -> Card;

    /// The scene in a few phrases.
    fn scenery(voice: Voice<Self>) -> Vec<String>;
}

/// A fight as one audience knows it.
#[derive(Clone, Copy)]
pub struct Voice<'a, G: RuleSet> {
    pub fight: &'a Fight<G>,
    pub gm: bool,
}

impl<'a, G: RuleSet> Voice<'a, G> {
    pub fn gm(fight: &'a Fight<G>) -> Self {
        Self { fight, gm: true }
    }

    pub fn players(fight: &'a Fight<G>) -> Self {
        Self { fight, gm: false }
    }

    pub fn sees(self, who: Id) -> bool {
        self.gm || !self.fight.is_hidden(who)
    }

    /// Whether this person's figures may be shown.
    pub fn knows(self, who: Id) -> bool {
        self.gm || (self.fight.is_player(who) && self.sees(who))
    }

    /// The name, if this audience knows that the person is there.
    pub fn seen(self, who: Id) -> Option<&'a str> {
        self.sees(who).then(|| self.fight.name_of(who))
    }

    /// The name, if this audience may have the person's figures.
    pub fn known(self, who: Id) -> Option<&'a str> {
        self.knows(who).then(|| self.fight.name_of(who))
    }

    pub fn weapon(self, who: Id, weapon: usize) -> &'a str {
        G::weapons(self.fight.kit(who))
            .get(weapon)
            .copied()
            .unwrap_or("weapon")
    }

    /// "A attacks B", as far as this audience can tell. `how` is for those who know the attacker.
    pub fn attack(
        self,
        attacker: Id,
        targets: &[Id],
        how: impl FnOnce() -> String,
    ) -> Option<Line> {
        let seen: Vec<&str> = targets
            .iter()
            .filter_map(|&target| self.seen(target))
            .collect();
        let whom = match seen[..] {
            [] if !self.sees(attacker) => return None,
            [] if targets.is_empty() => "a barrier".into(),
            [] => "something unseen".into(),
            _ => list(seen, "and"),
        };
        let name = self.seen(attacker).unwrap_or("Someone unseen");
        let how = if self.knows(attacker) {
            how()
        } else {
            String::new()
        };
        Some(Line::new(
            LineKind::Deed,
            format!("{name} attacks {whom}{how}."),
        ))
    }
}

impl<G: Narration> Voice<'_, G> {
    pub fn lines(self, records: &[Record<Event<G>>]) -> Vec<Line> {
        let line = |record: &Record<Event<G>>| match record {
            Record::Roll(roll) if roll.question.screened.is_some() && !self.gm => None,
            Record::Roll(roll) => {
                Some(Line::of_roll(roll, self.known(roll.question.who)?, self.gm))
            }
            Record::Event(event) => self.event(event),
        };
        records.iter().filter_map(line).collect()
    }

    fn event(self, event: &Event<G>) -> Option<Line> {
        Some(match *event {
            Event::Turn(turn) => Line::new(LineKind::Turn, format!("Turn {turn}")),
            Event::Up(slot) if self.gm => Line::note(format!(
                "{} is up, at {}.",
                self.seen(slot.who)?,
                slot.phase
            )),
            Event::Up(_) => return None,
            Event::Acts(who, action) => Line::new(
                LineKind::Deed,
                format!("{} {}.", self.seen(who)?, self.deed(who, action)?),
            ),
            Event::Flees(who) => Line::outcome(format!("{} breaks and runs.", self.seen(who)?)),
            Event::Becomes(who, health) => {
                Line::outcome(format!("{} is {health}.", self.seen(who)?))
            }
            Event::Rule(ref event) => return G::narrate(event, self),
        })
    }

    fn deed(self, who: Id, action: Action) -> Option<String> {
        let weapon = |weapon| {
            if self.knows(who) {
                format!("the {}", self.weapon(who, weapon))
            } else {
                "a weapon".into()
            }
        };
        Some(match action {
            Action::Declare(count) => self
                .known(who)
                .map(|_| format!("declares {}", counted(count, "action", "actions")))?,
            Action::Aim => "takes aim".into(),
            Action::Move(to) if self.knows(who) => format!("moves to {to} {}", G::UNIT),
            Action::Move(_) => "moves".into(),
            Action::Reload(index) => format!("reloads {}", weapon(index)),
            Action::Ready(index) => format!("readies {}", weapon(index)),
            Action::Stand => "stands up".into(),
            Action::DropProne => "drops prone".into(),
            Action::Duck => "ducks behind cover".into(),
            Action::FirstAid(patient) => format!("gives first aid to {}", self.seen(patient)?),
            Action::Dodge => "dodges for the turn".into(),
            Action::Block => "blocks for the turn".into(),
            Action::AllOutAttack => "goes all out to attack".into(),
            Action::AllOutDefense => "goes all out to defend".into(),
            Action::Hold => "holds an action".into(),
            Action::Other => "takes an action".into(),
        })
    }
}
