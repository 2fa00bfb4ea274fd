//! The GM's hand on the rules, the scene, and anyone's figures.

use firefight_content::{Change, Playable, Problems, figure, restat, rulebook};
use firefight_rules::limits::{self, DISTANCE};
use firefight_rules::{Audience, Block, Fight, Id, Line, LineKind, names};

use super::execution::{Execution, Halt};
use crate::order::Figure;
use crate::refusal::plain_key;
use crate::state::GmLine;
use crate::{CampaignRefusal, Error};

const MOST_INITIATIVE: i32 = 3 * limits::RATING;

/// A key or a table's row, as it is typed or as a page says it.
fn key_for(audience: Audience, key: &str) -> String {
    match audience {
        Audience::Terminal => key.into(),
        Audience::Page | Audience::Player => plain_key(key),
    }
}

fn is_signed(value: &str) -> bool {
    value.starts_with(['+', '-'])
}

/// What a value does to a figure.
#[derive(Clone, Copy)]
enum Adjustment {
    Sets,
    AddsTo,
}

impl<G: Playable> Execution<'_, G> {
    pub fn set_rule(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let fight = &mut self.state.fight;
        fight.take_rules(rulebook::changed::<G>(fight.rules(), key, value)?)?;
        let on_page = format!(
            "The GM sets the rule {} to {}.",
            plain_key(key),
            names::spaced(value)
        );
        let line = GmLine::note(format!("The GM sets rules.{key} to {value}."));
        self.for_gm.push(line.on_page(on_page));
        Ok(())
    }

    pub fn set_scene(&mut self, part: &str, row: &str) -> Result<(), Error> {
        G::adjust_scene(&mut self.state.fight, part, "", row)?;
        self.for_gm.push(GmLine::worded(|audience| {
            format!("The GM sets the {part} to {}.", key_for(audience, row))
        }));
        Ok(())
    }

    pub fn put_up_barrier(&mut self, name: &str, material: &str) -> Result<(), Error> {
        G::adjust_scene(&mut self.state.fight, "barrier", name, material)?;
        self.for_gm.push(GmLine::worded(|audience| {
            let material = key_for(audience, material);
            format!("The GM puts up {name}, of {material}.")
        }));
        Ok(())
    }

    pub fn damage(&mut self, who: Id, damage: &str, resist: bool) -> Result<(), Halt> {
        let name = self.name_of(who);
        let fight = &mut self.state.fight;
        let harm = G::hazard(fight, who, damage, resist, &mut self.dice)?;
        fight.harm(who, harm, &mut self.dice);
        // With no heading of its own, players would take the wound for part of the last attack.
        if !fight.is_hidden(who) {
            let heading = Line::new(LineKind::Deed, format!("{name} is in harm's way."));
            self.for_players.push(heading);
        }
        let how = if resist { "" } else { ", unresisted" };
        self.note(format!("The GM deals {damage} to {name}{how}."));
        Ok(())
    }

    pub fn set_figure(&mut self, who: Id, figure: &Figure, value: &str) -> Result<(), Error> {
        let name = self.name_of(who);
        let adjustment = self.change_figure(who, figure, value)?;
        if name != self.name_of(who) {
            self.seat_mut(who).alias.get_or_insert_with(|| name.clone());
        }
        self.for_gm.push(GmLine::worded(|audience| {
            let key = key_for(audience, figure.key());
            let value = match figure {
                Figure::Ammo { weapon: Some(gun) } => format!("{gun} {value}"),
                Figure::Condition(_) => key_for(audience, value),
                _ => value.into(),
            };
            match adjustment {
                Adjustment::Sets => format!("The GM sets {name}'s {key} to {value}."),
                Adjustment::AddsTo => format!("The GM changes {name}'s {key} by {value}."),
            }
        }));
        Ok(())
    }

    fn change_figure(
        &mut self,
        who: Id,
        figure: &Figure,
        value: &str,
    ) -> Result<Adjustment, Error> {
        let fight = &mut self.state.fight;
        match figure {
            Figure::StatBlock(path) => return change_stat_block(fight, who, path, value),
            Figure::Position => {
                fight.place(who, limits::number(value, -DISTANCE, DISTANCE)?);
                return Ok(Adjustment::Sets);
            }
            Figure::Initiative if !fight.clock().is_running() => {
                return Err(CampaignRefusal::InitiativeBeforeFight.into());
            }
            Figure::Initiative => {
                let now = fight.initiative_of(who).unwrap_or(0);
                let total = limits::adjusted(now, value, 0, MOST_INITIATIVE)?;
                fight.set_initiative(who, total, &mut self.dice);
            }
            Figure::Ammo { weapon: Some(name) } => {
                let weapon = fight.find_weapon(who, name)?;
                fight.set_condition(who, Figure::AMMO, weapon, value)?;
            }
            Figure::Condition(key) if !G::CONDITION_KEYS.contains(&key.as_str()) => {
                let key = key.clone();
                return Err(CampaignRefusal::NoSuchCondition { key }.into());
            }
            Figure::Ammo { weapon: None } | Figure::Condition(_) => {
                fight.set_condition(who, figure.key(), fight.usual_weapon(who), value)?;
            }
        }
        Ok(match is_signed(value) {
            true => Adjustment::AddsTo,
            false => Adjustment::Sets,
        })
    }
}

fn change_stat_block<G: Playable>(
    fight: &mut Fight<G>,
    who: Id,
    path: &str,
    value: &str,
) -> Result<Adjustment, Error> {
    match sum(fight, who, path, value)? {
        Some(sum) => restate(fight, who, path, &sum.to_string()).map(|()| Adjustment::AddsTo),
        None => restate(fight, who, path, value).map(|()| Adjustment::Sets),
    }
}

/// What `body +1` comes to. A figure that can be negative, such as armor's steps, is just set.
fn sum<G: Playable>(
    fight: &Fight<G>,
    who: Id,
    path: &str,
    value: &str,
) -> Result<Option<i64>, CampaignRefusal> {
    let is_text = ["name", "side", "notes"].contains(&names::fold(path).as_str());
    let can_add = is_signed(value) && !is_text && !path.ends_with("steps");
    let Some(change) = value.parse::<i64>().ok().filter(|_| can_add) else {
        return Ok(None);
    };
    match figure(fight.combatant(who), path) {
        Some(now) => Ok(Some(now.saturating_add(change))),
        None if change < 0 => Ok(None),
        None => Err(CampaignRefusal::NothingToAddTo {
            name: fight.name_of(who).into(),
            key: path.into(),
        }),
    }
}

/// Whoever names a key that no stat block has may have wanted one that only a fight has.
fn with_other_keys<G: Playable>(problems: Problems) -> Error {
    let is_unknown_key = |fault| matches!(fault, &firefight_content::Error::UnknownKey { .. });
    if !problems.faults().any(is_unknown_key) {
        return problems.into();
    }
    let also = Figure::keys_in_a_fight(G::SYSTEM).collect();
    CampaignRefusal::NoSuchFigure { problems, also }.into()
}

/// Changes a stat block. What has happened in the fight stays as it is.
fn restate<G: Playable>(
    fight: &mut Fight<G>,
    who: Id,
    path: &str,
    text: &str,
) -> Result<(), Error> {
    let mut before = fight.combatant(who).clone();
    let rearms = path.starts_with("weapons") || path.starts_with("spells");
    if rearms {
        before.block = Block::stored(&**fight.rules(), fight.carried_sheet(who))?;
    }
    let after = restat(&**fight.rules(), &before, &[Change { path, text }])
        .map_err(with_other_keys::<G>)?;
    let name = names::fold(&after.person.name);
    let is_namesake = |other: Id| other != who && names::fold(fight.name_of(other)) == name;
    if fight.ids().any(is_namesake) {
        let name = after.person.name;
        return Err(CampaignRefusal::DuplicateName { name }.into());
    }
    fight.take_figures(who, after, rearms)?;
    fight.ordered_attack(who)?;
    Ok(())
}
