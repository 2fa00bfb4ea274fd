//! The GM's hand on the cast: people joining, leaving and hiding, and any figure being set.

use std::sync::Arc;

use firefight_content::{Document, Entry, Stocked, restat, rulebook, template};
use firefight_rules::limits::{self, COMBATANTS, DISTANCE};
use firefight_rules::{Block, Fight, Id, Refusal, Stop, names, refuse};
use serde_json::json;

use crate::command::Arrival;
use crate::order::{Outcome, Run};

impl<G: Stocked> Run<'_, G> {
    pub fn add(&mut self, arrival: &Arrival) -> Outcome {
        let fight = &self.session.fight;
        let (count, name) = match arrival.words.split_first() {
            Some((count, rest)) if count.parse::<i64>().is_ok() && !rest.is_empty() => {
                (Some(limits::number(count, 1, COMBATANTS as i32)?), rest.join(" "))
            }
            _ => (None, arrival.words.join(" ")),
        };
        let member = self.party.iter().find(|member| names::fold(member.name()) == names::fold(&name));
        let mut table = match member {
            Some(member) => member.table.clone(),
            None => {
                json!({ "template": template::<G>(&name)?["name"], "player": arrival.player, "hidden": arrival.hidden })
            }
        };
        let alike = fight.present().find(|&who| fight.is_player(who) == (table["player"] == true));
        let side = arrival
            .side
            .as_ref()
            .map(|side| names::find("side", side, &fight.sides).map_or(side, |found| &fight.sides[found]));
        let side = side.or(alike.map(|who| &fight.cast[who.index()].person.side));
        for (key, value) in
            [("name", json!(arrival.name)), ("side", json!(side)), ("position", json!(arrival.position))]
        {
            if !value.is_null() {
                table[key] = value;
            }
        }
        let mut entry = Entry::<G>::read(&fight.rules, &table)
            .map_err(|defects| Refusal::from(Document::of_tree("add", table.clone()).problems(defects)))?;

        // Numbers go on from the highest that the name has ever had in this fight.
        let stem = names::fold(&entry.who.person.name);
        let number_of = |who: Id| {
            names::fold(fight.name_of(who))
                .strip_prefix(&stem)
                .and_then(|rest| if rest.is_empty() { Some(1) } else { rest.parse::<u16>().ok().map(i32::from) })
        };
        let last = fight.ids().filter_map(number_of).max();
        if member.is_some() && last.is_some() {
            refuse!("{} is already in this fight", entry.who.person.name);
        }
        entry.count = count.or((last.is_some() || (member.is_none() && arrival.name.is_none())).then_some(1));
        let (side, seat) = (names::fold(&entry.who.person.side), member.map(|member| member.seat).unwrap_or_default());
        let ally = fight.present().find(|who| names::fold(&fight.cast[who.index()].person.side) == side);
        let position = entry.position.or(ally.map(|who| fight.status[who.index()].position)).unwrap_or(0);
        let mut joined = Vec::new();
        for who in entry.members(last.unwrap_or(0)) {
            self.desk.roller.seats.seat(&who.person.name, seat);
            joined.push(who.person.name.clone());
            let id = self.session.fight.join(who, position, entry.hidden).map_err(Refusal::from)?;
            self.session.fight.enter(id, &mut self.desk).map_err(Stop::Paused)?;
        }
        let verb = if joined.len() == 1 { "joins" } else { "join" };
        self.remark(
            format!("{} {verb} the fight{}.", names::list(joined, "and"), if entry.hidden { ", hidden" } else { "" }),
            !entry.hidden,
        );
        Ok(())
    }

    pub fn remove(&mut self, name: &str) -> Outcome {
        let fight = &mut self.session.fight;
        let who = fight.find(name)?;
        if std::mem::replace(&mut fight.status[who.index()].gone, true) {
            refuse!("{} has already left", fight.name_of(who));
        }
        fight.recount(who);
        fight.clock.holding.retain(|&holder| holder != who);
        if fight.clock.up.take_if(|up| *up == who).is_some() {
            fight.next(&mut self.desk).map_err(Stop::Paused)?;
        }
        let (text, public) = (format!("{} leaves the fight.", fight.name_of(who)), !fight.status[who.index()].hidden);
        self.remark(text, public);
        Ok(())
    }

    pub fn set_hidden(&mut self, name: &str, hidden: bool) -> Outcome {
        let fight = &mut self.session.fight;
        let who = fight.find(name)?;
        let status = &mut fight.status[who.index()];
        let returns = !hidden && std::mem::take(&mut status.gone);
        if status.hidden == hidden && !returns {
            refuse!("{} is already {}", fight.name_of(who), if hidden { "hidden" } else { "in view" });
        }
        fight.set_hidden(who, hidden);
        fight.recount(who);
        if returns && fight.clock.slots.iter().all(|slot| slot.who != who) {
            fight.enter(who, &mut self.desk).map_err(Stop::Paused)?;
        }
        let text = format!("{} {}.", fight.name_of(who), if hidden { "is hidden" } else { "comes into view" });
        self.remark(text, !hidden);
        Ok(())
    }

    pub fn set(&mut self, words: &[String]) -> Outcome {
        let fight = &mut self.session.fight;
        let text = match words {
            [key, value @ ..] if key.starts_with("rules.") => {
                let rules = rulebook::changed::<G>(&fight.rules, &[(&key["rules.".len()..], &value.join(" "))])?;
                reread(fight, rules)?;
                format!("The GM sets {key} to {}.", value.join(" "))
            }
            [key, value @ ..] if matches!(key.as_str(), "light" | "air") => {
                G::adjust_scene(fight, key, "", &value.join(" "))?;
                format!("The GM sets the {key} to {}.", value.join(" "))
            }
            [name, key, value @ ..] if !value.is_empty() => {
                let who = fight.find(name)?;
                let text = format!("The GM sets {}'s {key} to {}.", fight.name_of(who), value.join(" "));
                set_figure(fight, who, key, value, &mut self.desk)?;
                text
            }
            _ => refuse!("write `set WHO KEY VALUE`, `set light NAME`, `set air NAME` or `set rules.KEY VALUE`"),
        };
        self.remark(text, false);
        Ok(())
    }
}

/// Puts the fight under other rules.
fn reread<G: Stocked>(fight: &mut Fight<G>, rules: G::Rules) -> Result<(), Refusal> {
    G::prepare_scene(&rules, &mut fight.scene)?;
    for who in &mut fight.cast {
        who.block = Block::new(&rules, who.block.sheet.clone()).map_err(|defect| defect.under(&who.person.name))?;
    }
    fight.rules = Arc::new(rules);
    fight.ids().for_each(|who| fight.recount(who));
    Ok(())
}

fn set_figure<G: Stocked>(
    fight: &mut Fight<G>,
    who: Id,
    key: &str,
    value: &[String],
    c: &mut crate::session::Desk<G>,
) -> Result<(), Refusal> {
    let (key, text) = (key.trim_start_matches("wounds."), value.join(" "));
    let live = G::CONDITION_KEYS
        .iter()
        .chain(&["position", "initiative"])
        .find(|known| names::fold(known) == names::fold(key));
    match (live.copied(), value) {
        (Some("position"), _) => {
            fight.status[who.index()].position = limits::number(&text, -DISTANCE, DISTANCE)?;
            G::withdraw(fight, who);
        }
        (Some("initiative"), _) if !fight.clock.is_running() => refuse!("initiative needs a fight under way"),
        (Some("initiative"), _) => fight.set_initiative(who, limits::number(&text, 0, 3 * limits::RATING)?, c),
        (Some("ammo"), [weapon @ .., rounds]) if !weapon.is_empty() => {
            G::adjust(fight, who, "ammo", fight.find_weapon(who, &weapon.join(" "))?, rounds)?
        }
        (Some(key), _) => G::adjust(fight, who, key, fight.usual_weapon(who), &text)?,
        (None, _) => restate(fight, who, key, &text)?,
    }
    fight.recount(who);
    Ok(())
}

/// Changes a stat block. What has happened in the fight stays as it is.
fn restate<G: Stocked>(fight: &mut Fight<G>, who: Id, key: &str, text: &str) -> Result<(), Refusal> {
    let mut before = fight.cast[who.index()].clone();
    let rearms = key.starts_with("weapons") || key.starts_with("spells");
    if rearms {
        before.block = Block::new(&*fight.rules, fight.carried_sheet(who))?;
    }
    let also = format!("; in a fight you can also set {}, position and initiative", G::CONDITION_KEYS.join(", "));
    let after = restat(&*fight.rules, &before, &[(key, text)])
        .map_err(|why| Refusal(if why.0.contains("no key") { why.0 + &also } else { why.0 }))?;
    if fight.ids().any(|other| other != who && names::fold(fight.name_of(other)) == names::fold(&after.person.name)) {
        refuse!("`{}` is a duplicate name", after.person.name);
    }
    let fresh = G::condition(fight, &after)?;
    G::restate(fight.condition_mut(who), &fresh, rearms, after.person.tactics.defense != before.person.tactics.defense);
    let side = fight.side_for(&after.person.side);
    let status = &mut fight.status[who.index()];
    (status.side, status.last_weapon) = (side, status.last_weapon.filter(|_| !rearms));
    fight.cast[who.index()] = after;
    fight.muster();
    fight.ordered_attack(who).map(drop)
}
