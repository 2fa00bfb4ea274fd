//! From format 1, in which the party was pieced together from the latest fight and a table of copies.
//!
//! Each fight's history becomes versions of members, so that undo reaches the party as it did. Where that ends in
//! another party than format 1 showed, a last entry puts it right.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use firefight_content::party::{COPY, MemberId};
use firefight_content::{CombatantEntry, Playable, System, printable, printable_tree, with_game};
use firefight_rules::{Fight, Id, Line, names};
use rusqlite::{Connection, Row, params};
use serde_json::{Value, json};

use crate::file::{PARTY_TABLES, pack, unpack};
use crate::journal::{Journal, Standing};
use crate::log::Role;
use crate::party::Member;
use crate::seats::Seat;
use crate::stored::Setup;
use crate::{Error, Link, Session};

pub(crate) fn from_format_1(db: &Connection) -> Result<(), Error> {
    db.execute_batch(&format!(
        "ALTER TABLE member RENAME TO old_member; ALTER TABLE entry ADD role INTEGER NOT NULL DEFAULT 0; {PARTY_TABLES}
        UPDATE entry SET role = {} WHERE standing = {};",
        Role::Aside as i64,
        Standing::Remark as i64,
    ))?;
    let journal = Journal { db };
    make_printable(db)?;

    let last = journal.append_alone("upgrade", &[Line::note("The campaign is upgraded.")])?;
    let mut names = Vec::new();
    for system in System::ALL {
        if let Some(rules) = journal.setting(&format!("rules {}", system.name()))? {
            journal.put_house_rules(
                system,
                last,
                &serde_json::from_str(&rules).map_err(Error::damaged)?,
            )?;
        }
        with_game!(system, G => {
            Migration::<G>::new(journal)?.run(last)?;
            names.extend(journal.party::<G>()?.into_iter().map(|member| (system, member.id, member.person.name)));
        });
    }
    bind_links(journal, &names)?;
    mark_copies(journal, &names)?;
    // Unlike the other entries that belong to no fight, it cannot be undone.
    db.execute(
        "UPDATE entry SET role = ? WHERE id = ?",
        [Role::Order as i64, last],
    )?;
    Ok(db.execute_batch("DROP TABLE old_member; DELETE FROM setting WHERE key LIKE 'rules %'")?)
}

/// Format 1 let terminal escapes into notes and logs. A blob that is damaged stays so, and is reported when read.
fn make_printable(db: &Connection) -> Result<(), Error> {
    for (table, column) in [("setup", "data"), ("entry", "working"), ("entry", "told")] {
        let mut rows = db.prepare(&format!(
            "SELECT id, {column} FROM {table} WHERE {column} NOT NULL"
        ))?;
        let mut update = db.prepare(&format!("UPDATE {table} SET {column} = ? WHERE id = ?"))?;
        let blobs = rows.query_map([], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, Vec<u8>>(1)?))
        })?;
        for (id, blob) in blobs.collect::<Result<Vec<_>, _>>()? {
            let Ok(stored) = unpack::<Value>(&blob) else {
                continue;
            };
            let cleaned = printable_tree(&stored);
            if cleaned != stored {
                update.execute(params![pack(&cleaned)?, id])?;
            }
        }
    }
    for (table, column) in [("entry", "command"), ("fight", "name")] {
        let mut rows = db.prepare(&format!("SELECT id, {column} FROM {table}"))?;
        let texts = rows.query_map([], |row| {
            Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?))
        })?;
        for (id, text) in texts
            .collect::<Result<Vec<_>, _>>()?
            .iter()
            .filter(|(_, text)| printable(text) != **text)
        {
            db.execute(
                &format!("UPDATE {table} SET {column} = ? WHERE id = ?"),
                params![printable(text), id],
            )?;
        }
    }
    Ok(())
}

/// A link goes to the member of its name: in the game on the table, if both parties have one.
fn bind_links(journal: Journal, members: &[(System, MemberId, String)]) -> Result<(), Error> {
    let Some(text) = journal.setting("links")? else {
        return Ok(());
    };
    let on_table = journal.fights(true)?.pop().map(|fight| fight.system);
    let bound = |(token, name): (String, String)| {
        let namesakes = members
            .iter()
            .filter(|member| names::fold(&member.2) == names::fold(&name));
        let member = namesakes
            .max_by_key(|member| Some(member.0) == on_table)
            .map(|member| member.1);
        Link {
            token,
            name,
            member,
        }
    };
    let links: Vec<(String, String)> = serde_json::from_str(&text).unwrap_or_default();
    journal.set_setting(
        "links",
        &json!(links.into_iter().map(bound).collect::<Vec<_>>()).to_string(),
    )
}

/// A prepared encounter keeps its copies of members, but they yield to the party.
fn mark_copies(journal: Journal, members: &[(System, MemberId, String)]) -> Result<(), Error> {
    let Some(text) = journal.setting("drafts")? else {
        return Ok(());
    };
    let mut drafts: Vec<Value> = serde_json::from_str(&text).map_err(Error::damaged)?;
    for draft in drafts.iter_mut().filter(|draft| draft.is_object()) {
        *draft = printable_tree(draft);
        let system = draft["system"].as_str().and_then(|name| name.parse().ok());
        for entry in draft["combatant"].as_array_mut().into_iter().flatten() {
            let name = entry["name"]
                .as_str()
                .or(entry["template"].as_str())
                .map(names::fold);
            if members
                .iter()
                .any(|member| Some(member.0) == system && Some(names::fold(&member.2)) == name)
            {
                entry[COPY] = true.into();
            }
        }
    }
    journal.set_setting("drafts", &json!(drafts).to_string())
}

/// Format 1 counted attacks with the last weapon alone, and told a player how many dice a blind roll had failed.
fn upgrade_state(state: &mut Value) {
    *state = printable_tree(state);
    for status in state["status"].as_array_mut().into_iter().flatten() {
        let Some(weapon) = status["last_weapon"].as_u64() else {
            continue;
        };
        let condition = &mut status["condition"];
        let (key, times) = match condition["turn"]["weapon_attacks"].as_u64() {
            Some(times) => ("turn", times),
            None => (
                "phase",
                u64::from(condition["phase"]["single_shot"] == true),
            ),
        };
        if times > 0 {
            condition[key]["weapons_used"] = json!(vec![weapon; times as usize]);
        }
    }
    hide_failed_dice(&mut state["pending"]);
    hide_failed_dice(&mut state["last_attack"]);
}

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

/// A row of format 1's table of members.
struct OldMember<G: Playable> {
    key: String,
    /// The entry that it was written at.
    revision: i64,
    /// Nothing for someone who had retired.
    member: Option<Member<G>>,
}

struct OldEntry {
    id: i64,
    fight: i64,
    holds: bool,
    setup: i64,
    carries: bool,
}

/// One game's fights and party.
struct Migration<'a, G: Playable> {
    journal: Journal<'a>,
    /// The party as format 1 showed it.
    shown: Vec<OldMember<G>>,
    ids: HashMap<String, MemberId>,
    /// Who has sat in each seat of each fight, and under what name.
    seated: HashMap<(i64, Id), (MemberId, String)>,
    /// Each member's latest version, and their latest that holds.
    latest: HashMap<MemberId, Member<G>>,
    holding: HashMap<MemberId, Member<G>>,
    seen: HashSet<(i64, Id)>,
    setup: Option<(i64, Fight<G>)>,
}

impl<'a, G: Playable> Migration<'a, G> {
    fn new(journal: Journal<'a>) -> Result<Self, Error> {
        Ok(Self {
            journal,
            shown: Self::party_as_shown(journal)?,
            ids: HashMap::new(),
            seated: HashMap::new(),
            latest: HashMap::new(),
            holding: HashMap::new(),
            seen: HashSet::new(),
            setup: None,
        })
    }

    /// The stored rows, with the current fight's players over any that are older than its state.
    fn party_as_shown(journal: Journal) -> Result<Vec<OldMember<G>>, Error> {
        let mut query = journal.db.prepare(
            "SELECT key, revision, data FROM old_member WHERE system = ? ORDER BY rowid",
        )?;
        let read = |row: &Row| -> Result<OldMember<G>, Error> {
            let member = row
                .get::<_, Option<String>>(2)?
                .map(|data| Self::read_member(journal, &data))
                .transpose()?;
            Ok(OldMember {
                key: row.get(0)?,
                revision: row.get(1)?,
                member,
            })
        };
        let mut rows: Vec<_> = query
            .query_and_then([G::NAME], read)?
            .collect::<Result<_, _>>()?;
        let Some(current) = journal
            .fights(true)?
            .pop()
            .filter(|fight| fight.system == G::SYSTEM)
        else {
            return Ok(rows);
        };
        let session = journal.load::<G>(journal.head(current.number)?)?;
        let span = "SELECT min(id), max(id) FROM entry WHERE fight = ? AND command != 'resume'";
        let (began, changed): (i64, i64) = journal
            .db
            .query_row(span, [current.number], |row| Ok((row.get(0)?, row.get(1)?)))?;
        for who in session
            .fight
            .ids()
            .filter(|&who| session.carries && session.fight.is_player(who))
        {
            let member = Member::in_fight(&session, who);
            let row = OldMember {
                key: names::fold(member.name()),
                revision: changed,
                member: Some(member),
            };
            match rows.iter_mut().find(|old| old.key == row.key) {
                Some(old) if old.revision < if old.member.is_some() { changed } else { began } => {
                    *old = row
                }
                Some(_) => {}
                None => rows.push(row),
            }
        }
        Ok(rows)
    }

    fn read_member(journal: Journal, data: &str) -> Result<Member<G>, Error> {
        let mut data = printable_tree(&serde_json::from_str(data).map_err(Error::damaged)?);
        let seat: Seat = serde_json::from_value(data["seat"].take()).map_err(Error::damaged)?;

        let under = |rules: Arc<G::Rules>| {
            let mut player = CombatantEntry::<G>::read(&rules, &data["table"]).ok()?.who;
            let sheet = G::assemble(&player.block.sheet, Some(&player.block.sheet), None);
            player.block = firefight_rules::Block::stored(&*rules, sheet).ok()?;
            let mut fight = Fight::new(String::new(), rules, G::Scene::default());
            fight.join(player, 0, false).ok()?;
            Some(Member::in_fight(
                &Session {
                    seats: vec![seat.clone()],
                    ..Session::at_rest(fight)
                },
                Id(0),
            ))
        };
        let member = journal.other_rules::<G>().find_map(under);
        member.ok_or_else(|| {
            Error::damaged(format!(
                "the party's {} cannot be read",
                data["table"]["name"]
            ))
        })
    }

    fn run(mut self, last: i64) -> Result<(), Error> {
        // Members keep their order.
        for key in self
            .shown
            .iter()
            .map(|old| old.key.clone())
            .collect::<Vec<_>>()
        {
            self.id_named(key)?;
        }
        let mut query = self.journal.db.prepare(
            "SELECT entry.id, fight, standing = 0, setup, carries FROM entry JOIN fight ON fight.id = entry.fight
            WHERE system = ? AND state NOT NULL ORDER BY entry.id",
        )?;
        let entry = |row: &Row| {
            Ok(OldEntry {
                id: row.get(0)?,
                fight: row.get(1)?,
                holds: row.get(2)?,
                setup: row.get(3)?,
                carries: row.get(4)?,
            })
        };
        for entry in query
            .query_map([G::NAME], entry)?
            .collect::<Result<Vec<_>, _>>()?
        {
            match self.upgrade_entry(&entry) {
                // One damaged entry never kept the rest from being used.
                Ok(()) | Err(Error::Unusable(_)) => {}
                Err(why) => return Err(why),
            }
        }
        self.put_right(last)
    }

    fn id_named(&mut self, key: String) -> Result<MemberId, Error> {
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let id = self.journal.new_member::<G>()?;
        self.ids.insert(key, id);
        Ok(id)
    }

    fn load(&mut self, entry: &OldEntry) -> Result<Session<G>, Error> {
        let blob = |sql: &str, id: i64| {
            self.journal
                .db
                .prepare_cached(sql)?
                .query_row([id], |row| row.get::<_, Vec<u8>>(0))
        };
        let mut state: Value = unpack(&blob("SELECT state FROM entry WHERE id = ?", entry.id)?)?;
        upgrade_state(&mut state);
        let fight = match self.setup.take().filter(|(id, _)| *id == entry.setup) {
            Some((_, fight)) => fight,
            None => unpack::<Setup<G>>(&blob("SELECT data FROM setup WHERE id = ?", entry.setup)?)?
                .into_fight()?,
        };
        self.setup = Some((entry.setup, fight.clone()));
        Session::restore(
            fight,
            serde_json::from_value(state).map_err(Error::damaged)?,
        )
    }

    fn upgrade_entry(&mut self, entry: &OldEntry) -> Result<(), Error> {
        let mut session = self.load(entry)?;
        let mut versions = Vec::new();
        for who in session.fight.ids() {
            if !session.fight.is_hidden(who) {
                self.seen.insert((entry.fight, who));
            }
            let is_player = session.fight.is_player(who);
            session.seats[who.index()].unseen =
                !is_player && !self.seen.contains(&(entry.fight, who));
            if is_player && entry.carries {
                session.seats[who.index()].member =
                    Some(self.member_in(entry.fight, who, session.fight.name_of(who))?);
                versions.extend(self.version(Member::in_fight(&session, who), entry.holds));
            }
        }
        let working: Vec<Line> = unpack(&self.journal.db.query_row(
            "SELECT working FROM entry WHERE id = ?",
            [entry.id],
            |row| row.get::<_, Vec<u8>>(0),
        )?)?;
        let says = |text: &str| {
            working
                .first()
                .is_some_and(|line| line.text.starts_with(text))
        };
        let role = match &session {
            Session {
                pending: Some(_),
                fight,
                ..
            } if fight.clock.is_running() || session.ended => Role::Waiting,
            _ if working.len() == 1 && says("Cancelled.") => Role::Cancel,
            Session {
                last_attack: Some(attack),
                ..
            } if attack.amends => Role::Amendment,
            _ => Role::Order,
        };
        let values = params![pack(&session.state())?, role as i64, entry.id];
        self.journal
            .db
            .prepare_cached("UPDATE entry SET state = ?, role = ? WHERE id = ?")?
            .execute(values)?;
        self.journal.put_members(entry.id, &versions)
    }

    /// A rename made a second member, unless the old name never reached the party.
    fn member_in(&mut self, fight: i64, who: Id, name: &str) -> Result<MemberId, Error> {
        let key = names::fold(name);
        let is_shown = |key: &str| self.shown.iter().any(|old| old.key == key);
        let id = match self.seated.get(&(fight, who)).cloned() {
            Some((id, earlier)) if earlier == key => id,
            Some((id, earlier))
                if !is_shown(&earlier)
                    && self
                        .ids
                        .get(&key)
                        .is_none_or(|id| !self.latest.contains_key(id)) =>
            {
                self.ids.insert(key.clone(), id);
                id
            }
            _ => self.id_named(key.clone())?,
        };
        self.seated.insert((fight, who), (id, key));
        Ok(id)
    }

    fn version(&mut self, member: Member<G>, holds: bool) -> Option<Member<G>> {
        let is_known = |versions: &HashMap<MemberId, Member<G>>| {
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
    fn put_right(self, last: i64) -> Result<(), Error> {
        let with_id = |old: &OldMember<G>| {
            Some(Member {
                id: self.ids[&old.key],
                ..old.member.clone()?
            })
        };
        let shown: Vec<Member<G>> = self.shown.iter().filter_map(with_id).collect();
        let derived = self.journal.members::<G>(None)?;
        // Format 1's copies did not keep where a wound was, or the hours toward healing it.
        let is_derived = |member: &&Member<G>| {
            let plain = |member: &Member<G>| {
                let mut table =
                    firefight_content::export::table::<G>(&member.person, &member.sheet);
                for key in ["side", "wounded_in", "hours_rested"] {
                    table[key] = Value::Null;
                }
                table
                    .get_mut("wounds")
                    .and_then(Value::as_object_mut)
                    .map(|boxes| boxes.remove("stabilised"));
                (table, member.own_dice, member.asked)
            };
            derived
                .iter()
                .any(|other| other.id == member.id && plain(other) == plain(member))
        };
        let differing = shown.iter().filter(|member| !is_derived(member)).cloned();
        let gone = derived
            .iter()
            .filter(|member| shown.iter().all(|other| other.id != member.id));
        let versions: Vec<_> = differing
            .chain(gone.map(|member| Member {
                retired: true,
                ..member.clone()
            }))
            .collect();
        self.journal.put_members(last, &versions)
    }
}
