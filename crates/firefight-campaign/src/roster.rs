//! The GM's hand on the cast: people joining, leaving and hiding, and any figure being set.

use std::sync::Arc;

use firefight_content::{CombatantEntry, Document, Playable, export, restat, rulebook, template};
use firefight_rules::limits::{self, COMBATANTS, DISTANCE};
use firefight_rules::{Block, Fight, Id, Refusal, Stop, names, refuse};
use serde_json::json;

use crate::command::Arrival;
use crate::order::{Outcome, Run};
use crate::party::Member;
use crate::seats::Seat;
use crate::session::Desk;

impl<G: Playable> Run<'_, G> {
    pub fn add(&mut self, arrival: &Arrival) -> Outcome {
        let fight = &self.session.fight;
        let (count, name) = match arrival.words.split_first() {
            Some((count, rest)) if count.parse::<i64>().is_ok() && !rest.is_empty() => (
                Some(limits::number(count, 1, COMBATANTS as i32)?),
                rest.join(" "),
            ),
            _ => (None, arrival.words.join(" ")),
        };
        let found = self.party.iter().find(|(member, _)| member.is_named(&name));
        let mut table = match found {
            Some((member, alone)) => member.listing(alone).table,
            None => json!({ "template": template::<G>(&name)?["name"], "player": arrival.player }),
        };
        table["hidden"] = arrival.hidden.into();
        // Under another name or in numbers, they are people like the member, and not the member.
        let member = found
            .map(|(member, _)| member)
            .filter(|_| arrival.name.is_none() && count.is_none());
        // Those in view come first, so that nobody hidden has a say in where a newcomer stands.
        let mut people: Vec<Id> = fight.present().collect();
        people.sort_by_key(|&who| fight.is_hidden(who));
        let alike = people
            .iter()
            .copied()
            .find(|&who| fight.is_player(who) == (table["player"] == true));
        let side = arrival.side.as_ref().map(|side| {
            names::find("side", side, &fight.sides).map_or(side, |found| &fight.sides[found])
        });
        let side = side.or(alike.map(|who| &fight.cast[who.index()].person.side));
        for (key, value) in [
            ("name", json!(arrival.name)),
            ("side", json!(side)),
            ("position", json!(arrival.position)),
        ] {
            if !value.is_null() {
                table[key] = value;
            }
        }
        let mut entry = CombatantEntry::<G>::read(&fight.rules, &table).map_err(|defects| {
            Refusal::from(Document::of_tree("add", table.clone()).problems(defects))
        })?;

        // Numbers go on from the highest that the name has ever had in this fight.
        let stem = entry.who.person.name.clone();
        let last = self.last_number(&stem, entry.hidden);
        let seat_of = |member: &Member<G>| {
            fight.ids().find(|&who| {
                self.seat(who).member == Some(member.id) || member.is_named(fight.name_of(who))
            })
        };
        if let Some(who) = member.and_then(seat_of) {
            return self.add_again(who, arrival);
        }
        let is_numbered = member.is_none() && (last.is_some() || arrival.name.is_none());
        entry.count = count.or(is_numbered.then_some(1));

        let side = names::fold(&entry.who.person.side);
        let ally = people
            .iter()
            .find(|who| names::fold(&fight.cast[who.index()].person.side) == side);
        let position = entry
            .position
            .or(ally.map(|who| fight.status[who.index()].position))
            .unwrap_or(0);
        let newcomers = entry.members(last.unwrap_or(0));
        let joined: Vec<String> = newcomers
            .iter()
            .map(|who| who.person.name.clone())
            .collect();
        self.make_way_for(&stem, &joined);
        for who in newcomers {
            let fight = &mut self.session.fight;
            let id = fight
                .join(who, position, entry.hidden)
                .map_err(Refusal::from)?;
            let mut seat = member.map_or_else(|| Seat::for_newcomer(fight, id), Member::seat);
            seat.member.take_if(|_| !self.session.carries);
            self.desk.roller.seats.seat(fight.name_of(id), seat);
            fight.enter(id, &mut self.desk).map_err(Stop::Paused)?;
        }
        let verb = if joined.len() == 1 { "joins" } else { "join" };
        self.remark(
            format!(
                "{} {verb} the fight{}.",
                names::list(joined, "and"),
                if entry.hidden { ", hidden" } else { "" }
            ),
            !entry.hidden,
        );
        Ok(())
    }

    /// A member who has left comes back to their own seat.
    fn add_again(&mut self, who: Id, arrival: &Arrival) -> Outcome {
        let name = self.session.fight.name_of(who).to_owned();
        if !self.session.fight.status[who.index()].gone {
            refuse!("{name} is already in this fight");
        }
        if arrival.hidden || arrival.side.is_some() || arrival.position.is_some() {
            refuse!(
                "{name} has left this fight, and comes back as they were: add them with no options"
            );
        }
        self.set_hidden(&name, false)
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
        let (text, public) = (
            format!("{} leaves the fight.", fight.name_of(who)),
            !fight.status[who.index()].hidden,
        );
        self.remark(text, public);
        Ok(())
    }

    pub fn set_hidden(&mut self, name: &str, hidden: bool) -> Outcome {
        let fight = &mut self.session.fight;
        let who = fight.find(name)?;
        let status = &mut fight.status[who.index()];
        let returns = !hidden && std::mem::take(&mut status.gone);
        if status.hidden == hidden && !returns {
            refuse!(
                "{} is already {}",
                fight.name_of(who),
                if hidden { "hidden" } else { "in view" }
            );
        }
        fight.set_hidden(who, hidden);
        fight.recount(who);
        if returns && fight.clock.slots.iter().all(|slot| slot.who != who) {
            fight.enter(who, &mut self.desk).map_err(Stop::Paused)?;
        }
        if !hidden {
            self.bring_into_view(who);
        }
        let text = format!(
            "{} {}.",
            self.session.fight.name_of(who),
            if hidden {
                "is hidden"
            } else {
                "comes into view"
            }
        );
        self.remark(text, !hidden);
        Ok(())
    }

    pub fn set(&mut self, words: &[String]) -> Outcome {
        let fight = &mut self.session.fight;
        let text = match words {
            [key, value @ ..] if key.starts_with("rules.") => {
                let rules = rulebook::changed::<G>(
                    &fight.rules,
                    &[(&key["rules.".len()..], &value.join(" "))],
                )?;
                reread(fight, rules)?;
                format!("The GM sets {key} to {}.", value.join(" "))
            }
            [key, value @ ..] if matches!(key.as_str(), "light" | "air") => {
                G::adjust_scene(fight, key, "", &value.join(" "))?;
                format!("The GM sets the {key} to {}.", value.join(" "))
            }
            [name, key, value @ ..] if !value.is_empty() => {
                let who = fight.find(name)?;
                let name = fight.name_of(who).to_owned();
                let is_change = set_figure(fight, who, key, value, &mut self.desk)?;
                fight.recount(who);
                if name != fight.name_of(who) {
                    self.desk.roller.seats.seats[who.index()]
                        .alias
                        .get_or_insert(name.clone());
                }
                match is_change {
                    true => format!("The GM changes {name}'s {key} by {}.", value.join(" ")),
                    false => format!("The GM sets {name}'s {key} to {}.", value.join(" ")),
                }
            }
            _ => refuse!(
                "write `set WHO KEY VALUE`, `set light NAME`, `set air NAME` or `set rules.KEY VALUE`"
            ),
        };
        self.remark(text, false);
        Ok(())
    }
}

/// Puts the fight under other rules.
pub(crate) fn reread<G: Playable>(fight: &mut Fight<G>, rules: G::Rules) -> Result<(), Refusal> {
    G::prepare_scene(&rules, &mut fight.scene)?;
    for (who, status) in fight.cast.iter().zip(&mut fight.status) {
        let rows = G::take_rows(&fight.rules, &mut status.condition);
        G::put_rows(&rules, &mut status.condition, &rows)
            .map_err(|why| Refusal(format!("{why}, and {} has it", who.person.name)))?;
    }
    let pools: Vec<i32> = fight.ids().map(|who| G::luck_pool(fight, who)).collect();
    for who in &mut fight.cast {
        who.block = Block::stored(&rules, who.block.sheet.clone())
            .map_err(|defect| defect.under(&who.person.name))?;
    }
    fight.rules = Arc::new(rules);
    for (who, pool) in fight.ids().zip(pools) {
        fight.follow_luck_pool(who, pool);
        fight.recount(who);
    }
    Ok(())
}

/// Tells whether the value was a change to the figure, by its sign.
fn set_figure<G: Playable>(
    fight: &mut Fight<G>,
    who: Id,
    key: &str,
    value: &[String],
    desk: &mut Desk<G>,
) -> Result<bool, Refusal> {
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
        (Some("initiative"), _) if !fight.clock.is_running() => {
            refuse!("initiative needs a fight under way")
        }
        (Some("initiative"), _) => {
            let total = limits::adjusted(
                fight.initiative_of(who).unwrap_or(0),
                &text,
                0,
                3 * limits::RATING,
            )?;
            fight.set_initiative(who, total, desk);
        }
        (Some("ammo"), [weapon @ .., rounds]) if !weapon.is_empty() => {
            G::adjust(
                fight,
                who,
                "ammo",
                fight.find_weapon(who, &weapon.join(" "))?,
                rounds,
            )?;
        }
        (Some(key), _) => G::adjust(fight, who, key, fight.usual_weapon(who), &text)?,
        (None, _) => match raised(fight, who, key, &text)? {
            Some(figure) => return restate(fight, who, key, &figure).map(|()| true),
            None => restate(fight, who, key, &text)?,
        },
    }
    let is_signed = value
        .last()
        .is_some_and(|word| word.starts_with(['+', '-']));
    Ok(is_signed && live.is_some_and(|key| *key != "position"))
}

/// What `body +1` comes to. A figure that can be negative, such as armor's steps, is set to a negative number.
fn raised<G: Playable>(
    fight: &Fight<G>,
    who: Id,
    key: &str,
    text: &str,
) -> Result<Option<String>, Refusal> {
    let is_words = ["name", "side", "notes"].contains(&names::fold(key).as_str());
    let Some(change) = text
        .parse::<i64>()
        .ok()
        .filter(|_| text.starts_with(['+', '-']) && !is_words)
    else {
        return Ok(None);
    };
    let table = export::combatant(fight, who, false);
    match key
        .split('.')
        .fold(&table, |node, key| &node[key.to_lowercase()])
        .as_i64()
    {
        Some(now) if !key.ends_with("steps") => Ok(Some(now.saturating_add(change).to_string())),
        _ if change < 0 || key.ends_with("steps") => Ok(None),
        _ => refuse!(
            "{}'s {key} has no number to add to: give the figure itself",
            fight.name_of(who)
        ),
    }
}

/// Changes a stat block. What has happened in the fight stays as it is.
fn restate<G: Playable>(
    fight: &mut Fight<G>,
    who: Id,
    key: &str,
    text: &str,
) -> Result<(), Refusal> {
    let mut before = fight.cast[who.index()].clone();
    let rearms = key.starts_with("weapons") || key.starts_with("spells");
    if rearms {
        before.block = Block::stored(&*fight.rules, fight.carried_sheet(who))?;
    }
    let also = format!(
        "; in a fight you can also set {}, position and initiative",
        G::CONDITION_KEYS.join(", ")
    );
    let after = restat(&*fight.rules, &before, &[(key, text)]).map_err(|why| {
        Refusal(if why.0.contains("no key") {
            why.0 + &also
        } else {
            why.0
        })
    })?;
    if fight.ids().any(|other| {
        other != who && names::fold(fight.name_of(other)) == names::fold(&after.person.name)
    }) {
        refuse!("`{}` is a duplicate name", after.person.name);
    }
    let fresh = G::condition(fight, &after)?;
    G::restate(
        fight.condition_mut(who),
        &fresh,
        rearms,
        after.person.tactics.defense != before.person.tactics.defense,
    );
    let side = fight.side_for(&after.person.side);
    let status = &mut fight.status[who.index()];
    (status.side, status.last_weapon) = (side, status.last_weapon.filter(|_| !rearms));
    let pool = G::luck_pool(fight, who);
    fight.cast[who.index()] = after;
    fight.follow_luck_pool(who, pool);
    fight.muster();
    fight.ordered_attack(who).map(drop)
}
