//! The party's one record. Each change to a member is a version that belongs to an entry of the journal, and
//! a member is their latest version whose entry holds.

use std::sync::Arc;

use firefight_content::party::{Listing, MemberId};
use firefight_content::{Playable, export, rulebook};
use firefight_rules::{Block, Combatant, Defect, Fight, Health, Id, Person, names};
use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use crate::file::{pack, unpack};
use crate::journal::Journal;
use crate::seats::Seat;
use crate::{Error, FightRow, Session};

const MOST_FORMER_NAMES: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Member<G: Playable> {
    #[serde(skip)]
    pub id: MemberId,
    /// The entry that this version belongs to.
    #[serde(skip)]
    pub entry: i64,
    /// Their side is the one that they joined on. Each encounter has its own.
    pub person: Person,
    /// Figures and wear, with no stance.
    pub sheet: G::Sheet,
    pub own_dice: bool,
    pub asked: [bool; 3],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_names: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub retired: bool,
}

impl<G: Playable> Member<G> {
    /// Someone as a fight has them.
    pub fn in_fight(session: &Session<G>, who: Id) -> Self {
        let seat = &session.seats[who.index()];
        Self {
            id: seat.member.unwrap_or_default(),
            entry: 0,
            person: session.fight.cast[who.index()].person.clone(),
            sheet: session.fight.carried_sheet(who),
            own_dice: seat.own_dice,
            asked: seat.asked,
            former_names: Vec::new(),
            retired: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.person.name
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::fold(self.name()) == names::fold(name)
    }

    pub fn has_figures_of(&self, other: &Self) -> bool {
        let Person {
            name: _,
            side: _,
            player: _,
            fearless,
            notes,
            tactics,
        } = &self.person;
        (fearless, notes, tactics)
            == (
                &other.person.fearless,
                &other.person.notes,
                &other.person.tactics,
            )
            && G::assemble(&self.sheet, None, None) == G::assemble(&other.sheet, None, None)
    }

    /// Whether the two differ in nothing that a fight holds of a member.
    pub fn is_as(&self, other: &Self) -> bool {
        self.name() == other.name()
            && (self.own_dice, self.asked) == (other.own_dice, other.asked)
            && self.sheet == other.sheet
            && self.has_figures_of(other)
    }

    /// Takes another's figures, and keeps the name, the side and the wear.
    pub fn take_figures(&mut self, from: &Self) {
        let Person { name, side, .. } = std::mem::take(&mut self.person);
        self.person = Person {
            name,
            side,
            player: true,
            ..from.person.clone()
        };
        self.sheet = G::assemble(&from.sheet, Some(&self.sheet), None);
    }

    pub fn rename(&mut self, name: &str) {
        let old = std::mem::replace(&mut self.person.name, name.into());
        self.former_names
            .retain(|former| ![&old, name].map(names::fold).contains(&names::fold(former)));
        self.former_names.push(old);
        self.former_names
            .drain(..self.former_names.len().saturating_sub(MOST_FORMER_NAMES));
    }

    /// Takes up what a command did to them in a fight, and nothing else that the fight holds.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        if !after.has_figures_of(before) {
            self.take_figures(after);
        }
        if after.sheet != before.sheet {
            self.sheet = G::assemble(&self.sheet, Some(&after.sheet), None);
        }
        if after.name() != before.name() {
            self.rename(after.name());
        }
        (self.own_dice, self.asked) = (after.own_dice, after.asked);
    }

    pub fn seat(&self) -> Seat {
        Seat {
            own_dice: self.own_dice,
            asked: self.asked,
            member: Some(self.id),
            ..Seat::default()
        }
    }

    /// Them alone, at rest under these rules.
    pub fn alone(&self, rules: &Arc<G::Rules>) -> Result<Session<G>, Defect> {
        let mut fight = Fight::new(self.name().into(), Arc::clone(rules), G::Scene::default());
        let block = Block::stored(&**rules, self.sheet.clone())?;
        fight.join(
            Combatant {
                person: self.person.clone(),
                block,
            },
            0,
            false,
        )?;
        Ok(Session {
            seats: vec![self.seat()],
            ..Session::at_rest(fight)
        })
    }

    /// `alone` is what that method gave.
    pub fn listing(&self, alone: &Session<G>) -> Listing {
        let mut table = export::table::<G>(&self.person, &self.sheet);
        table
            .as_object_mut()
            .and_then(|table| table.shift_remove("side"));
        Listing {
            id: self.id,
            name: self.name().into(),
            former_names: self.former_names.clone(),
            table,
            dead: G::health(&alone.fight, Id(0)) == Health::Dead,
        }
    }
}

impl Journal<'_> {
    /// Everyone who has been in a game's party, the retired too, in order of joining.
    /// With `as_of`, what that entry's fight has done to them since is left out.
    pub fn members<G: Playable>(self, as_of: Option<i64>) -> Result<Vec<Member<G>>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT member.id, version.entry, version.data FROM member
            JOIN member_version AS version ON version.member = member.id AND version.entry = (
                SELECT latest.entry FROM member_version AS latest CROSS JOIN entry ON entry.id = latest.entry
                WHERE latest.member = member.id AND standing = 0 AND NOT (entry.id > ?2 AND fight = (SELECT fight FROM entry AS base WHERE base.id = ?2))
                ORDER BY latest.entry DESC LIMIT 1)
            WHERE system = ?1 ORDER BY member.id",
        )?;
        let member = |row: &Row| -> Result<Member<G>, Error> {
            Ok(Member {
                id: MemberId(row.get(0)?),
                entry: row.get(1)?,
                ..unpack(&row.get::<_, Vec<u8>>(2)?)?
            })
        };
        query
            .query_and_then(params![G::NAME, as_of.unwrap_or(i64::MAX)], member)?
            .collect()
    }

    /// A game's party, as it is now.
    pub fn party<G: Playable>(self) -> Result<Vec<Member<G>>, Error> {
        Ok(self
            .members(None)?
            .into_iter()
            .filter(|member| !member.retired)
            .collect())
    }

    /// The built-in rules and then each fight's, since a member's gear or effect may be known to only one of them.
    pub fn other_rules<G: Playable>(self) -> impl Iterator<Item = Arc<G::Rules>> {
        let fights = self
            .fights(false)
            .unwrap_or_default()
            .into_iter()
            .rev()
            .filter(|fight| fight.system == G::SYSTEM);
        let rules_of = move |fight: FightRow| {
            Some(
                self.load::<G>(self.head(fight.number).ok()?)
                    .ok()?
                    .fight
                    .rules,
            )
        };
        [Arc::new(rulebook::built_in::<G>())]
            .into_iter()
            .chain(fights.filter_map(rules_of))
    }

    /// An id for someone who joins. It is never used again, even if their joining is undone.
    pub fn new_member<G: Playable>(self) -> Result<MemberId, Error> {
        self.db
            .prepare_cached("INSERT INTO member VALUES (NULL, ?)")?
            .execute([G::NAME])?;
        Ok(MemberId(self.db.last_insert_rowid()))
    }

    pub fn put_members<G: Playable>(self, entry: i64, members: &[Member<G>]) -> Result<(), Error> {
        let mut insert = self
            .db
            .prepare_cached("INSERT INTO member_version VALUES (?, ?, ?)")?;
        members.iter().try_for_each(|member| {
            Ok(insert
                .execute(params![member.id.0, entry, pack(member)?])
                .map(drop)?)
        })
    }

    /// The members whom an entry changed, and whom a later one has changed again.
    pub fn changed_since<G: Playable>(self, entry: i64) -> Result<Vec<String>, Error> {
        let mut query = self
            .db
            .prepare_cached("SELECT 1 FROM member_version WHERE member = ? AND entry = ?")?;
        let mut changed = Vec::new();
        for member in self.party::<G>()? {
            if member.entry > entry && query.exists([member.id.0, entry])? {
                changed.push(member.person.name);
            }
        }
        Ok(changed)
    }
}
