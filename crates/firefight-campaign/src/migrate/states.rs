//! Format 1's states, whose waiting command and last attack were kept as the words typed.

use std::sync::Arc;

use firefight_content::{Playable, printable_tree};
use serde_json::{Value, json};

use crate::Error;
use crate::command::{Command, Reader, Verb};
use crate::order::FightOrder;
use crate::state::{FightState, LoadedSetup, MemberNames, StoredState};
use crate::store::{Journal, unpack};

/// Format 1's verbs for a fight. A verb that was cut short begins just one of these, whatever
/// verbs have come since.
const VERBS: [&str; 30] = [
    "next", "attack", "auto", "npcs", "declare", "move", "aim", "reload", "ready", "stand",
    "prone", "aid", "other", "hold", "act", "surprise", "barrier", "dodge", "block", "all-out",
    "add", "remove", "hide", "reveal", "set", "damage", "dice", "ask", "note", "rest",
];

/// Loads the states of one game's entries, which must be asked for oldest first.
pub(super) struct OldStates<'a, G: Playable> {
    journal: Journal<'a>,
    setup: Option<Arc<LoadedSetup<G>>>,
}

impl<'a, G: Playable> OldStates<'a, G> {
    pub fn new(journal: Journal<'a>) -> Self {
        let setup = None;
        Self { journal, setup }
    }

    fn setup_at(&mut self, entry: i64) -> Result<Arc<LoadedSetup<G>>, Error> {
        let sql = "SELECT setup FROM entry WHERE id = ?";
        let mut query = self.journal.db.prepare_cached(sql)?;
        let id: i64 = query.query_row([entry], |row| row.get(0))?;
        let setup = match self.setup.take().filter(|setup| setup.id == id) {
            Some(setup) => setup,
            None => self.journal.setup_at(entry)?,
        };
        Ok(Arc::clone(self.setup.insert(setup)))
    }

    fn tree_at(&self, entry: i64) -> Result<Value, Error> {
        let sql = "SELECT state FROM entry WHERE id = ?";
        let mut query = self.journal.db.prepare_cached(sql)?;
        let blob: Vec<u8> = query.query_row([entry], |row| row.get(0))?;
        unpack(&blob)
    }

    fn restore(&mut self, entry: i64, tree: Value) -> Result<FightState<G>, Error> {
        let stored: StoredState<G> = serde_json::from_value(tree).map_err(Error::damaged)?;
        stored.restore(self.setup_at(entry)?)
    }

    /// The state after an entry, of either format, with no waiting order or last attack.
    pub fn without_orders(&mut self, entry: i64) -> Result<FightState<G>, Error> {
        let mut tree = self.tree_at(entry)?;
        take_orders(&mut tree)?;
        self.restore(entry, tree)
    }

    /// The state after an entry of format 1. Words that no longer make an order are dropped, as
    /// `cancel` would drop them.
    pub fn upgraded(&mut self, entry: i64, party: &[MemberNames]) -> Result<FightState<G>, Error> {
        let mut tree = printable_tree(&self.tree_at(entry)?);
        let old = take_orders(&mut tree)?;
        count_attacks_by_weapon(&mut tree);
        let bare = self.restore(entry, tree.clone())?;
        if old.pending.is_null() && old.last_attack.is_null() {
            return Ok(bare);
        }
        let mut pending = old.pending;
        let attempt = pending.get_mut("attempt").map(Value::take);
        if let Some(given) = attempt.and_then(|it| self.typed(it, &bare, party)) {
            pending["given"] = given;
            tree["pending"] = pending;
        }
        tree["last_attack"] = json!(self.typed(old.last_attack, &bare, party));
        hide_failed_dice(&mut tree["pending"]);
        hide_failed_dice(&mut tree["last_attack"]);
        self.restore(entry, tree)
    }

    /// Reads an attempt's words against the fight that they were typed in.
    fn typed(
        &mut self,
        mut old: Value,
        now: &FightState<G>,
        party: &[MemberNames],
    ) -> Option<Value> {
        let words: Vec<String> = serde_json::from_value(old.get_mut("words")?.take()).ok()?;
        let command = Command::parse(with_whole_verb(words)).ok()?;
        let Verb::Fight(verb) = &command.verb else {
            return None;
        };
        let earlier = old["base"].as_i64().map(|base| self.without_orders(base));
        let earlier = earlier.transpose().ok()?;
        let session = earlier.as_ref().unwrap_or(now);
        let party = &|| Ok(party.to_vec());
        let mut order = Reader { session, party }.read(verb).ok()?;
        if let FightOrder::Attack(attack) = &mut order {
            attack.name_weapon(&session.fight).ok()?;
        }
        old["order"] = json!(order);
        old["force"] = command.force.into();
        Some(old)
    }
}

struct OldOrders {
    pending: Value,
    last_attack: Value,
}

fn take_orders(tree: &mut Value) -> Result<OldOrders, Error> {
    let state = tree.as_object_mut();
    let state = state.ok_or_else(|| Error::damaged("a state is not a table"))?;
    Ok(OldOrders {
        pending: state.remove("pending").unwrap_or_default(),
        last_attack: state.remove("last_attack").unwrap_or_default(),
    })
}

fn with_whole_verb(mut words: Vec<String>) -> Vec<String> {
    if let Some(verb) = words.iter_mut().find(|word| !word.starts_with('-')) {
        let mut begun = VERBS.iter().filter(|whole| whole.starts_with(&**verb));
        if let (Some(whole), None) = (begun.next(), begun.next()) {
            *verb = (*whole).into();
        }
    }
    words
}

/// Format 1 counted attacks with the last weapon alone.
fn count_attacks_by_weapon(state: &mut Value) {
    for status in state["status"].as_array_mut().into_iter().flatten() {
        let Some(weapon) = status["last_weapon"].as_u64() else {
            continue;
        };
        let condition = &mut status["condition"];
        if let Some(times @ 1..) = condition["turn"]["weapon_attacks"].as_u64() {
            condition["turn"]["weapons_used"] = json!(vec![weapon; times as usize]);
        } else if condition["phase"]["single_shot"] == true {
            condition["phase"]["weapons_used"] = json!([weapon]);
        }
    }
}

/// Format 1 told a player how many dice a blind roll had failed.
fn hide_failed_dice(tree: &mut Value) {
    let is_blind_reroll =
        tree["why"] == "Karma reroll" && tree["blind"] == true && tree["who"].is_number();
    let is_blind_karma = tree["why"] == "Karma" && tree["blind"] == true;
    match tree {
        Value::Object(_) if is_blind_karma => {
            let option = &mut tree["request"]["choice"]["options"][1];
            if let Some((_, cost)) = option.as_str().and_then(|text| text.split_once(" for ")) {
                *option = format!("reroll the failed dice for {cost}").into();
            }
        }
        Value::Object(question) if is_blind_reroll => {
            question.insert("screened".into(), question["who"].clone());
        }
        Value::Object(table) => table.values_mut().for_each(hide_failed_dice),
        Value::Array(items) => items.iter_mut().for_each(hide_failed_dice),
        _ => {}
    }
}
