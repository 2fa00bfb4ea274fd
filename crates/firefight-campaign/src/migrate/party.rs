//! Each fight's history becomes versions of members, so that undo reaches the party as it did.
//! Where that ends in another party than format 1 showed, a last entry puts it right.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use firefight_content::party::MemberId;
use firefight_content::{CombatantEntry, Playable, export, printable_tree};
use firefight_rules::{Block, Fight, Id, Line, Setting, names};
use rusqlite::{Row, params};
use serde_json::Value;

use super::states::OldStates;
use crate::Error;
use crate::error::ErrorKind;
use crate::state::{FightState, MemberNames, MemberVersion, Seat, StoredState};
use crate::store::{Journal, PackedVersions, Role, pack, unpack};

/// A row of format 1's table of members.
struct OldMember<G: Playable> {
    /// Their folded name.
    key: String,
    /// The entry that it was written at.
    revision: i64,
    /// Nothing for someone who had retired.
    member: Option<MemberVersion<G>>,
}

struct OldEntry {
    id: i64,
    fight: i64,
    holds: bool,
    carries: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SeatInFight {
    fight: i64,
    who: Id,
}

#[derive(Clone)]
struct Occupant {
    id: MemberId,
    key: String,
}

/// One game's fights and party.
pub(super) struct Migration<'a, G: Playable> {
    journal: Journal<'a>,
    states: OldStates<'a, G>,
    /// The party as format 1 showed it.
    shown: Vec<OldMember<G>>,
    ids: HashMap<String, MemberId>,
    occupants: HashMap<SeatInFight, Occupant>,
    /// Each member's latest version, and their latest that holds.
    latest: HashMap<MemberId, MemberVersion<G>>,
    holding: HashMap<MemberId, MemberVersion<G>>,
    /// Those whom players have had in view.
    seen: HashSet<SeatInFight>,
}

/// The stored rows, with the current fight's players over any that are older than its state.
fn party_as_shown<G: Playable>(journal: Journal) -> Result<Vec<OldMember<G>>, Error> {
    let mut rows = stored_members(journal)?;
    let Some(current) = journal.current_fight()?.filter(|it| it.system == G::SYSTEM) else {
        return Ok(rows);
    };
    let state = OldStates::<G>::new(journal).without_orders(journal.head(current.number)?)?;
    let sql = "SELECT min(entry.id), max(entry.id), carries FROM entry
        JOIN fight ON fight.id = entry.fight WHERE fight = ? AND command != 'resume'";
    let read = |row: &Row| Ok([row.get::<_, i64>(0)?, row.get(1)?, row.get(2)?]);
    let [began, changed, carries] = journal.db.query_row(sql, [current.number], read)?;
    let is_carried = |&who: &Id| carries != 0 && state.fight.is_player(who);
    for who in state.fight.ids().filter(is_carried) {
        let member = MemberVersion::in_fight(&state, who);
        let row = OldMember {
            key: names::fold(member.name()),
            revision: changed,
            member: Some(member),
        };
        let is_older = |old: &OldMember<G>| match old.member {
            Some(_) => old.revision < changed,
            None => old.revision < began,
        };
        match rows.iter_mut().find(|old| old.key == row.key) {
            Some(old) if is_older(old) => *old = row,
            Some(_) => {}
            None => rows.push(row),
        }
    }
    Ok(rows)
}

fn stored_members<G: Playable>(journal: Journal) -> Result<Vec<OldMember<G>>, Error> {
    let sql = "SELECT key, revision, data FROM old_member WHERE system = ? ORDER BY rowid";
    let read = |row: &Row| -> Result<OldMember<G>, Error> {
        let data: Option<String> = row.get(2)?;
        Ok(OldMember {
            key: row.get(0)?,
            revision: row.get(1)?,
            member: data.map(|data| read_member(journal, &data)).transpose()?,
        })
    };
    let mut query = journal.db.prepare(sql)?;
    query.query_and_then([G::NAME], read)?.collect()
}

fn read_member<G: Playable>(journal: Journal, data: &str) -> Result<MemberVersion<G>, Error> {
    let data = printable_tree(&serde_json::from_str(data).map_err(Error::damaged)?);
    let seat: Seat = serde_json::from_value(data["seat"].clone()).map_err(Error::damaged)?;
    let under = |rules: Arc<G::Rules>| {
        let mut player = CombatantEntry::<G>::of_table(&rules, "", &data["table"])
            .ok()?
            .who;
        let sheet = G::Setting::assemble(&player.block.sheet, Some(&player.block.sheet), None);
        player.block = Block::stored(&*rules, sheet).ok()?;
        let mut fight = Fight::new(String::new(), rules, G::Scene::default());
        let who = fight.join(player, 0, false).ok()?;
        let state = FightState {
            seats: vec![seat.clone()],
            ..FightState::at_rest(fight)
        };
        Some(MemberVersion::in_fight(&state, who))
    };
    let name = &data["table"]["name"];
    let member = journal.other_rules::<G>().find_map(under);
    member.ok_or_else(|| Error::damaged(format!("the party's {name} cannot be read")))
}

/// Format 1 had no roles, so a cancel is known by its one line.
fn role_of<G: Playable>(state: &FightState<G>, working: &[Line]) -> Role {
    let is_under_way = state.fight.clock().is_running() || state.ended;
    match working {
        _ if state.pending.is_some() && is_under_way => Role::Waiting,
        [only] if only.text.starts_with("Cancelled.") => Role::Cancel,
        _ if state.last_attack.as_ref().is_some_and(|it| it.amends) => Role::Amendment,
        _ => Role::Finished,
    }
}

/// Format 1's copies did not keep where a wound was, or the hours toward healing it.
fn is_same_in_format_1<G: Playable>(one: &MemberVersion<G>, other: &MemberVersion<G>) -> bool {
    let kept = |member: &MemberVersion<G>| {
        let mut table = export::table::<G>(&member.person, &member.sheet);
        for key in ["side", "wounded_in", "hours_rested"] {
            table[key] = Value::Null;
        }
        if let Some(boxes) = table.get_mut("wounds").and_then(Value::as_object_mut) {
            boxes.remove("stabilised");
        }
        table
    };
    one.id == other.id
        && one.own_dice == other.own_dice
        && one.asked == other.asked
        && kept(one) == kept(other)
}

impl<'a, G: Playable> Migration<'a, G> {
    pub fn new(journal: Journal<'a>) -> Result<Self, Error> {
        Ok(Self {
            journal,
            states: OldStates::new(journal),
            shown: party_as_shown(journal)?,
            ids: HashMap::new(),
            occupants: HashMap::new(),
            latest: HashMap::new(),
            holding: HashMap::new(),
            seen: HashSet::new(),
        })
    }

    /// Gives the party that it ends with. `last` is the entry of the upgrade itself.
    pub fn run(mut self, last: i64) -> Result<Vec<MemberNames>, Error> {
        // Members keep their order.
        let keys: Vec<String> = self.shown.iter().map(|old| old.key.clone()).collect();
        for key in keys {
            self.id_named(key)?;
        }
        let party: Vec<MemberNames> = self
            .shown_party()
            .iter()
            .map(MemberVersion::names)
            .collect();
        for entry in self.entries()? {
            match self.upgrade_entry(&entry, &party) {
                // One damaged entry never kept the rest from being used.
                Err(why) if why.kind() != ErrorKind::Unusable => return Err(why),
                _ => {}
            }
        }
        self.put_right(last)?;
        Ok(self
            .shown_party()
            .iter()
            .map(MemberVersion::names)
            .collect())
    }

    fn entries(&self) -> Result<Vec<OldEntry>, Error> {
        let mut query = self.journal.db.prepare(
            "SELECT entry.id, fight, standing = 0, carries FROM entry
            JOIN fight ON fight.id = entry.fight
            WHERE system = ? AND state NOT NULL ORDER BY entry.id",
        )?;
        let entries = query.query_map([G::NAME], |row| {
            Ok(OldEntry {
                id: row.get(0)?,
                fight: row.get(1)?,
                holds: row.get(2)?,
                carries: row.get(3)?,
            })
        })?;
        Ok(entries.collect::<Result<_, _>>()?)
    }

    fn shown_party(&self) -> Vec<MemberVersion<G>> {
        let with_id = |old: &OldMember<G>| {
            Some(MemberVersion {
                id: self.ids[&old.key],
                ..old.member.clone()?
            })
        };
        self.shown.iter().filter_map(with_id).collect()
    }

    fn id_named(&mut self, key: String) -> Result<MemberId, Error> {
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let id = self.journal.new_member::<G>()?;
        self.ids.insert(key, id);
        Ok(id)
    }

    fn upgrade_entry(&mut self, entry: &OldEntry, party: &[MemberNames]) -> Result<(), Error> {
        let mut state = self.states.upgraded(entry.id, party)?;
        let versions = self.seat_members(entry, &mut state)?;
        let db = self.journal.db;
        let mut query = db.prepare_cached("SELECT working FROM entry WHERE id = ?")?;
        let working: Vec<u8> = query.query_row([entry.id], |row| row.get(0))?;
        let role = role_of(&state, &unpack::<Vec<Line>>(&working)?);
        let values = params![pack(&StoredState::of(&state))?, role as i64, entry.id];
        let sql = "UPDATE entry SET state = ?, role = ? WHERE id = ?";
        db.prepare_cached(sql)?.execute(values)?;
        self.journal.put_members(entry.id, &versions)
    }

    /// Fills in the seats, and gives the versions of the members whom this entry changed.
    fn seat_members(
        &mut self,
        entry: &OldEntry,
        state: &mut FightState<G>,
    ) -> Result<PackedVersions, Error> {
        let mut versions = Vec::new();
        for who in state.fight.ids() {
            let fight = entry.fight;
            let seat = SeatInFight { fight, who };
            if !state.fight.is_hidden(who) {
                self.seen.insert(seat);
            }
            let is_player = state.fight.is_player(who);
            state.seats[who.index()].unseen = !is_player && !self.seen.contains(&seat);
            if is_player && entry.carries {
                let member = self.member_in(seat, state.fight.name_of(who))?;
                state.seats[who.index()].member = Some(member);
                versions.extend(self.version(MemberVersion::in_fight(state, who), entry.holds));
            }
        }
        PackedVersions::of(&versions)
    }

    /// A rename made a second member, unless the old name never reached the party.
    fn member_in(&mut self, seat: SeatInFight, name: &str) -> Result<MemberId, Error> {
        let key = names::fold(name);
        let is_shown = |key: &str| self.shown.iter().any(|old| old.key == key);
        let is_unused = self
            .ids
            .get(&key)
            .is_none_or(|id| !self.latest.contains_key(id));
        let id = match self.occupants.get(&seat).cloned() {
            Some(earlier) if earlier.key == key => earlier.id,
            Some(earlier) if !is_shown(&earlier.key) && is_unused => {
                self.ids.insert(key.clone(), earlier.id);
                earlier.id
            }
            _ => self.id_named(key.clone())?,
        };
        self.occupants.insert(seat, Occupant { id, key });
        Ok(id)
    }

    fn version(&mut self, member: MemberVersion<G>, holds: bool) -> Option<MemberVersion<G>> {
        let is_known = |versions: &HashMap<MemberId, MemberVersion<G>>| {
            versions.get(&member.id).is_some_and(|it| it.is_as(&member))
        };
        if is_known(&self.latest) && is_known(&self.holding) {
            return None;
        }
        if holds {
            self.holding.insert(member.id, member.clone());
        }
        self.latest.insert(member.id, member.clone());
        Some(member)
    }

    /// Gives the party the versions that make it as format 1 showed it.
    fn put_right(&self, last: i64) -> Result<(), Error> {
        let shown = self.shown_party();
        let derived = self.journal.members::<G>()?;
        let differs =
            |it: &&MemberVersion<G>| !derived.iter().any(|other| is_same_in_format_1(it, other));
        let is_gone = |it: &&MemberVersion<G>| shown.iter().all(|other| other.id != it.id);
        let retired = |member: &MemberVersion<G>| MemberVersion {
            retired: true,
            ..member.clone()
        };
        let mut versions: Vec<_> = shown.iter().filter(differs).cloned().collect();
        versions.extend(derived.iter().filter(is_gone).map(retired));
        self.journal
            .put_members(last, &PackedVersions::of(&versions)?)
    }
}
