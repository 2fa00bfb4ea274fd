//! The players' characters, as their latest fight or import left them.

use firefight_content::{Encounter, Stocked, System, export, with_game};
use firefight_rules::{Refusal, names};
use rusqlite::params;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::journal::Journal;
use crate::seats::Seat;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    /// As a `[[combatant]]` table.
    pub table: Value,
    pub seat: Seat,
}

impl Member {
    pub fn name(&self) -> &str {
        self.table["name"].as_str().unwrap_or("")
    }
}

/// A name folded, the revision that it was written at, and the member unless they have retired.
type Row = (String, i64, Option<Member>);

impl Journal {
    /// The stored rows, with the current fight's players over any that are older than its state.
    fn party_rows<G: Stocked>(&self) -> Result<Vec<Row>, Error> {
        let read = |row: &rusqlite::Row| {
            let member = row
                .get::<_, Option<String>>(2)?
                .map(|data| serde_json::from_str(&data))
                .transpose()
                .map_err(Error::damaged)?;
            Ok((row.get(0)?, row.get(1)?, member))
        };
        let mut query =
            self.db.prepare_cached("SELECT key, revision, data FROM member WHERE system = ? ORDER BY rowid")?;
        let mut rows: Vec<Row> = query.query_and_then([G::NAME], read)?.collect::<Result<_, Error>>()?;
        if let Some(current) = self.fights(true)?.pop().filter(|fight| fight.system == G::SYSTEM && fight.carries) {
            let head = self.head(current.number)?;
            let (session, _) = self.load::<G>(head)?;
            let (began, changed) = self.span(current.number)?;
            for who in session.fight.ids().filter(|&who| session.fight.is_player(who)) {
                let member = Member {
                    table: export::combatant(&session.fight, who, true),
                    seat: Seat { rolls: 0, ..session.seats[who.index()] },
                };
                let row = (names::fold(member.name()), changed, Some(member));
                match rows.iter_mut().find(|old| old.0 == row.0) {
                    // Only a fight that began after someone retired brings them back.
                    Some(old) if old.1 < if old.2.is_some() { changed } else { began } => *old = row,
                    Some(_) => {}
                    None => rows.push(row),
                }
            }
        }
        Ok(rows)
    }

    pub fn party<G: Stocked>(&self) -> Result<Vec<Member>, Error> {
        Ok(self.party_rows::<G>()?.into_iter().filter_map(|row| row.2).collect())
    }

    pub fn put_member(&self, system: System, name: &str, revision: i64, member: Option<&Member>) -> Result<(), Error> {
        let data = member.map(|member| serde_json::to_string(member).expect("a member is plain data"));
        let sql = "INSERT INTO member VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET revision = excluded.revision, data = excluded.data";
        Ok(self.db.prepare_cached(sql)?.execute(params![system.name(), names::fold(name), revision, data]).map(drop)?)
    }

    /// Writes down what the current fight has done to the party, before another becomes current.
    pub fn settle_party(&self) -> Result<(), Error> {
        let Some(current) = self.fights(true)?.pop() else { return Ok(()) };
        let rows = with_game!(current.system, G => self.party_rows::<G>())?;
        rows.iter()
            .try_for_each(|(key, revision, member)| self.put_member(current.system, key, *revision, member.as_ref()))
    }
}

/// Gives the file's players what the party's have suffered and spent, and brings the rest if `everyone`.
/// The file's own figures stand, since it is where a character improves.
pub(crate) fn bring<G: Stocked>(encounter: &Encounter, party: &[Member], everyone: bool) -> Result<Encounter, Refusal> {
    let fight = encounter.fight::<G>()?;
    let mut tree = export::encounter(&fight, false);
    let Value::Array(tables) = &mut tree["combatant"] else { return Ok(encounter.clone()) };
    let leader = tables.iter().find(|table| table["player"] == true).cloned();
    let apart =
        encounter.document.tree["distance"].as_i64().unwrap_or(Encounter::usual_distance::<G>(&fight.rules).into());
    let nearest = fight.status.iter().map(|status| i64::from(status.position)).min().unwrap_or(0);
    let mut newcomers = Vec::new();
    for member in party {
        match tables
            .iter_mut()
            .find(|table| table["name"].as_str().map(names::fold) == Some(names::fold(member.name())))
        {
            Some(table) if table["player"] == true => carry_over(&member.table, table),
            None if everyone || leader.is_none() => {
                let mut table = member.table.clone();
                table["side"] = leader.as_ref().map_or_else(|| "party".into(), |leader| leader["side"].clone());
                table["position"] =
                    leader.as_ref().map_or_else(|| (nearest - apart).into(), |leader| leader["position"].clone());
                newcomers.push(table);
            }
            _ => {}
        }
    }
    tables.splice(0..0, newcomers);
    Ok(Encounter::of(firefight_content::Document::of_tree(&encounter.document.name, tree))?)
}

fn carry_over(from: &Value, to: &mut Value) {
    for key in ["wounds", "effects", "stabilised", "plot_points"] {
        if let Some(value) = from.get(key) {
            to[key] = value.clone();
        }
    }
    for weapon in to.get_mut("weapons").and_then(Value::as_array_mut).into_iter().flatten() {
        let before = from["weapons"].as_array().into_iter().flatten().find(|before| before["name"] == weapon["name"]);
        let loaded = before.and_then(|before| before["loaded"].as_i64());
        // The file may have given the weapon a smaller magazine since.
        if let Some((loaded, size)) = loaded.zip(weapon["ammo"].as_i64()) {
            weapon["loaded"] = loaded.min(size).into();
        }
    }
}
