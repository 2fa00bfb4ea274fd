//! Format 1's states, whose waiting command and last attack were kept as the words typed.

use firefight_content::{Playable, printable_tree};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::Error;
use crate::command::{Command, Reader, Verb};
use crate::order::FightOrder;
use crate::state::{FightState, MemberNames, StoredState};
use crate::store::{Journal, unpack};

/// Format 1's verbs for a fight. A verb that was cut short begins just one of these, whatever
/// verbs have come since.
const VERBS: [&str; 30] = [
    "next", "attack", "auto", "npcs", "declare", "move", "aim", "reload", "ready", "stand",
    "prone", "aid", "other", "hold", "act", "surprise", "barrier", "dodge", "block", "all-out",
    "add", "remove", "hide", "reveal", "set", "damage", "dice", "ask", "note", "rest",
];

/// Loads the states of one game's entries.
pub(super) struct OldStates<'a, G: Playable> {
    journal: Journal<'a>,
    /// The last one upgraded. The next mostly has its setup, and an attack mostly starts from it.
    previous: Option<BareState<G>>,
}

/// A state with no waiting order or last attack.
struct BareState<G: Playable> {
    entry: i64,
    state: FightState<G>,
}

/// A state as it was stored, in two parts.
struct SplitState<G: Playable> {
    bare: FightState<G>,
    pending: Value,
    last_attack: Value,
}

impl<'a, G: Playable> OldStates<'a, G> {
    pub fn new(journal: Journal<'a>) -> Self {
        let previous = None;
        Self { journal, previous }
    }

    fn split(&self, entry: i64) -> Result<SplitState<G>, Error> {
        let sql = "SELECT state FROM entry WHERE id = ?";
        let mut query = self.journal.db.prepare_cached(sql)?;
        let blob: Vec<u8> = query.query_row([entry], |row| row.get(0))?;
        let mut tree = Value::Object(unpack(&blob)?);
        let pending = printable_tree(&tree["pending"].take());
        let last_attack = printable_tree(&tree["last_attack"].take());
        tree["scene"] = printable_tree(&tree["scene"]);
        count_attacks_by_weapon(&mut tree);

        let stored: StoredState<G> = serde_json::from_value(tree).map_err(Error::damaged)?;
        let previous = self.previous.as_ref().map(|previous| &previous.state);
        Ok(SplitState {
            bare: stored.restore(self.journal.setup_at(entry, previous)?)?,
            pending,
            last_attack,
        })
    }

    /// The state after an entry, of either format, with no waiting order or last attack.
    pub fn without_orders(&self, entry: i64) -> Result<FightState<G>, Error> {
        match &self.previous {
            Some(previous) if previous.entry == entry => Ok(previous.state.clone()),
            _ => Ok(self.split(entry)?.bare),
        }
    }

    /// The state after an entry of format 1. Words that no longer make an order are dropped, as
    /// `cancel` would drop them.
    pub fn upgraded(&mut self, entry: i64, party: &[MemberNames]) -> Result<FightState<G>, Error> {
        let old = self.split(entry)?;
        let attempt = old.pending["attempt"].clone();
        let pending = self.typed(attempt, &old.bare, party).map(|given| {
            let mut pending = old.pending;
            pending["given"] = given;
            pending
        });
        let upgraded = FightState {
            pending: read_orders(pending)?,
            last_attack: read_orders(self.typed(old.last_attack, &old.bare, party))?,
            ..old.bare.clone()
        };
        let state = old.bare;
        self.previous = Some(BareState { entry, state });
        Ok(upgraded)
    }

    /// Reads a command's words against the fight that they were typed in.
    fn typed(&self, mut old: Value, now: &FightState<G>, party: &[MemberNames]) -> Option<Value> {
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

fn read_orders<T: DeserializeOwned>(tree: Option<Value>) -> Result<Option<T>, Error> {
    let mut tree = tree.unwrap_or_default();
    hide_failed_dice(&mut tree);
    serde_json::from_value(tree).map_err(Error::damaged)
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
