//! The party's one record. Each change to a member is a version that belongs to an entry of the
//! journal, and a member is their latest version whose entry holds.

use std::sync::Arc;

use firefight_content::party::MemberId;
use firefight_content::{Playable, rulebook};
use firefight_rules::Person;
use rusqlite::{Row, params};

use super::blob::{pack, unpack};
use super::journal::{FightRow, Journal};
use crate::Error;
use crate::state::{FightState, MemberVersion, check_name_is_free, check_room_in_party};

/// New versions of members of any game, ready to be kept under an entry.
#[derive(Default)]
pub(crate) struct PackedVersions(Vec<PackedMember>);

struct PackedMember {
    id: MemberId,
    data: Vec<u8>,
}

impl PackedVersions {
    pub fn of<G: Playable>(members: &[MemberVersion<G>]) -> Result<Self, Error> {
        let packed = |member: &MemberVersion<G>| {
            let id = member.id;
            pack(member).map(|data| PackedMember { id, data })
        };
        members
            .iter()
            .map(packed)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }
}

impl Journal<'_> {
    /// Everyone who has been in a game's party, the retired too, in order of joining.
    pub fn members<G: Playable>(self) -> Result<Vec<MemberVersion<G>>, Error> {
        self.members_as_of(i64::MAX)
    }

    /// The same, without what this entry's fight has done to them since.
    pub fn members_as_of<G: Playable>(self, entry: i64) -> Result<Vec<MemberVersion<G>>, Error> {
        let mut query = self.db.prepare_cached(
            "SELECT member.id, version.entry, version.data FROM member
            JOIN member_version AS version ON version.member = member.id AND version.entry = (
                SELECT latest.entry
                FROM member_version AS latest CROSS JOIN entry ON entry.id = latest.entry
                WHERE latest.member = member.id AND standing = 0 AND NOT (
                    entry.id > ?2 AND fight = (SELECT fight FROM entry AS base WHERE base.id = ?2))
                ORDER BY latest.entry DESC LIMIT 1)
            WHERE system = ?1 ORDER BY member.id",
        )?;
        let member = |row: &Row| -> Result<MemberVersion<G>, Error> {
            Ok(MemberVersion {
                id: MemberId(row.get(0)?),
                entry: row.get(1)?,
                ..unpack(&row.get::<_, Vec<u8>>(2)?)?
            })
        };
        query
            .query_and_then(params![G::NAME, entry], member)?
            .collect()
    }

    /// A game's party, as it is now.
    pub fn party<G: Playable>(self) -> Result<Vec<MemberVersion<G>>, Error> {
        let mut members = self.members()?;
        members.retain(|member| !member.retired);
        Ok(members)
    }

    /// The built-in rules and then each fight's, since a member's gear or effect may be known to
    /// only one of them.
    pub fn other_rules<G: Playable>(self) -> impl Iterator<Item = Arc<G::Rules>> {
        let fights = self.fights().unwrap_or_default().into_iter().rev();
        let rules_of = move |fight: FightRow| {
            let setup = self
                .setup_at::<G>(self.head(fight.number).ok()?, None)
                .ok()?;
            Some(Arc::clone(&setup.rules))
        };
        let of_this_game = fights.filter(|fight| fight.system == G::SYSTEM);
        [Arc::new(rulebook::built_in::<G>())]
            .into_iter()
            .chain(of_this_game.filter_map(rules_of))
    }

    /// An id for someone who joins. It is never used again, even if their joining is undone.
    pub fn new_member<G: Playable>(self) -> Result<MemberId, Error> {
        let sql = "INSERT INTO member VALUES (NULL, ?)";
        self.db.prepare_cached(sql)?.execute([G::NAME])?;
        Ok(MemberId(self.db.last_insert_rowid()))
    }

    pub fn put_members(self, entry: i64, versions: &PackedVersions) -> Result<(), Error> {
        let sql = "INSERT INTO member_version VALUES (?, ?, ?)";
        let mut insert = self.db.prepare_cached(sql)?;
        for member in &versions.0 {
            insert.execute(params![member.id.0, entry, member.data])?;
        }
        Ok(())
    }

    /// The members whom an entry changed, and whom a later one has changed again.
    pub fn changed_since<G: Playable>(self, entry: i64) -> Result<Vec<String>, Error> {
        let sql = "SELECT 1 FROM member_version WHERE member = ? AND entry = ?";
        let mut query = self.db.prepare_cached(sql)?;
        let mut changed = Vec::new();
        for member in self.party::<G>()? {
            if member.entry > entry && query.exists([member.id.0, entry])? {
                changed.push(member.person.name);
            }
        }
        Ok(changed)
    }

    /// The new versions that an order calls for. A player who is not yet a member becomes one.
    pub fn versions_after<G: Playable>(
        self,
        before: &FightState<G>,
        after: &mut FightState<G>,
        members: &[MemberVersion<G>],
    ) -> Result<PackedVersions, Error> {
        let mut versions = Vec::new();
        for who in after.fight.ids().filter(|_| before.carries) {
            if !after.fight.is_player(who) {
                after.seats[who.index()].member = None;
                continue;
            }
            let now = MemberVersion::in_fight(after, who);
            match after.member_at(who, members) {
                None if after.seat(who).member.is_none() => {
                    let member = self.admit(now, members, versions.len())?;
                    after.seats[who.index()].member = Some(member.id);
                    versions.push(member);
                }
                Some(member) if !member.retired && who.index() < before.seats.len() => {
                    let mut version = member.clone();
                    version.follow(&MemberVersion::in_fight(before, who), &now);
                    if version != *member {
                        check_name_is_free(&version, members)?;
                        versions.push(version);
                    }
                }
                _ => {}
            }
        }
        PackedVersions::of(&versions)
    }

    /// A newcomer's first version. Someone who comes out of retirement has their old id, and so
    /// their old link. `joining` counts those whom the same order has already let in.
    pub fn admit<G: Playable>(
        self,
        newcomer: MemberVersion<G>,
        members: &[MemberVersion<G>],
        joining: usize,
    ) -> Result<MemberVersion<G>, Error> {
        let newcomer = MemberVersion {
            id: MemberId::default(),
            ..newcomer
        };
        check_name_is_free(&newcomer, members)?;
        check_room_in_party(members, joining)?;
        let retired = members
            .iter()
            .rfind(|member| member.retired && member.is_named(newcomer.name()));
        Ok(MemberVersion {
            id: retired.map_or_else(|| self.new_member::<G>(), |member| Ok(member.id))?,
            person: Person {
                player: true,
                ..newcomer.person
            },
            ..newcomer
        })
    }
}
