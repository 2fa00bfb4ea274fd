//! What any order must meet, whoever built it, before a rule sees it.

use firefight_content::printable;
use firefight_rules::limits::{self, COMBATANTS, DISTANCE, NOTES_LENGTH};
use firefight_rules::{Id, Options};

use super::{ActionOrder, Answer, FightOrder, Figure, Group, Newcomer, Order, Rest, Target};
use crate::Error;
use crate::refusal::CampaignRefusal;

/// Attacks or actions in one phase.
pub(crate) const MOST_DECLARED: i32 = 10;
/// Hours, or days.
pub(crate) const MOST_REST: i32 = 10_000;

impl Order {
    /// The order with no text left in it that could drive a terminal.
    pub(crate) fn printable(&self) -> Self {
        let mut order = self.clone();
        let texts = match &mut order {
            Self::Fight { order, .. } => order.texts(),
            Self::Answer(Answer::Faces(text) | Answer::FacesOrResult(text)) => vec![text],
            Self::HouseRule { key, value, .. } => vec![key, value],
            _ => Vec::new(),
        };
        for text in texts {
            *text = printable(text).into_owned();
        }
        if let Self::Amend { options, .. }
        | Self::Fight {
            order: FightOrder::Attack(super::AttackOrder { options, .. }),
            ..
        } = &mut order
        {
            *options = printable_options(options);
        }
        order
    }
}

fn printable_options(options: &Options) -> Options {
    let mut cleaned = Options::default();
    for (name, value) in options.iter() {
        cleaned.set(&printable(name), printable(value));
    }
    cleaned
}

/// Refuses an id that no one in a fight of so many people has.
pub(crate) fn check_people(
    people: impl IntoIterator<Item = Id>,
    cast_size: usize,
) -> Result<(), CampaignRefusal> {
    match people.into_iter().find(|who| who.index() >= cast_size) {
        Some(who) => Err(CampaignRefusal::NoSuchCombatant { who }),
        None => Ok(()),
    }
}

impl FightOrder {
    /// Refuses an id or a number that is out of range, in a fight of so many people.
    pub(crate) fn check(&self, cast_size: usize) -> Result<(), Error> {
        check_people(self.people(), cast_size)?;
        let within = |number: i32, least, most| limits::check(number.into(), least, most).map(drop);
        match *self {
            Self::Act { ref action, .. } => match *action {
                ActionOrder::Declare { count } => within(count, 1, MOST_DECLARED)?,
                ActionOrder::MoveTo { position } => within(position, -DISTANCE, DISTANCE)?,
                _ => {}
            },
            Self::Add(ref arrival) => within(arrival.count.unwrap_or(1), 1, COMBATANTS as i32)?,
            Self::Rest(Rest::Hours(length) | Rest::Days(length)) => within(length, 1, MOST_REST)?,
            Self::Note { ref text, .. } if text.len() > NOTES_LENGTH => {
                return Err(CampaignRefusal::NoteTooLong.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn people(&self) -> Vec<Id> {
        match *self {
            Self::Attack(ref attack) => match &attack.target {
                Target::People(targets) => [&[attack.attacker], &targets[..]].concat(),
                Target::Barrier(_) => vec![attack.attacker],
            },
            Self::Act { who, ref action } => match *action {
                ActionOrder::MoveToward { other } => vec![who, other],
                ActionOrder::FirstAid { patient } => vec![who, patient],
                _ => vec![who],
            },
            Self::TakeHeldAction { who }
            | Self::Remove { who }
            | Self::Hide { who }
            | Self::Reveal { who }
            | Self::SetFigure { who, .. }
            | Self::Damage { who, .. } => vec![who],
            Self::Dice { who, .. } | Self::Ask { who, .. } => match who {
                Group::One(who) => vec![who],
                Group::Players => Vec::new(),
            },
            Self::Settle { who } => who.into_iter().collect(),
            Self::Next
            | Self::Auto
            | Self::Npcs
            | Self::Surprise { .. }
            | Self::Barrier { .. }
            | Self::Add(_)
            | Self::SetRule { .. }
            | Self::SetLight { .. }
            | Self::SetAir { .. }
            | Self::Note { .. }
            | Self::End
            | Self::Rest(_) => Vec::new(),
        }
    }

    fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Attack(attack) => match &mut attack.target {
                Target::Barrier(name) => vec![name],
                Target::People(_) => Vec::new(),
            },
            Self::Act {
                action: ActionOrder::Reload { weapon } | ActionOrder::Ready { weapon },
                ..
            } => vec![weapon],
            Self::Surprise { side } => side.iter_mut().collect(),
            Self::Barrier { name, material } => vec![name, material],
            Self::Add(arrival) => {
                let mut texts: Vec<_> = arrival.name.iter_mut().chain(&mut arrival.side).collect();
                if let Newcomer::Template(name) = &mut arrival.who {
                    texts.push(name);
                }
                texts
            }
            Self::SetRule { key, value } => vec![key, value],
            Self::SetFigure { figure, value, .. } => match figure {
                Figure::Ammo { weapon: Some(name) }
                | Figure::Condition(name)
                | Figure::StatBlock(name) => vec![name, value],
                _ => vec![value],
            },
            Self::SetLight { light: text }
            | Self::SetAir { air: text }
            | Self::Damage { damage: text, .. }
            | Self::Note { text, .. } => vec![text],
            Self::Next
            | Self::Auto
            | Self::Npcs
            | Self::Act { .. }
            | Self::TakeHeldAction { .. }
            | Self::Remove { .. }
            | Self::Hide { .. }
            | Self::Reveal { .. }
            | Self::Dice { .. }
            | Self::Ask { .. }
            | Self::End
            | Self::Settle { .. }
            | Self::Rest(_) => Vec::new(),
        }
    }
}
