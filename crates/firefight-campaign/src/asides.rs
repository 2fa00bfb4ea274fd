//! Changes to the party and the house rules. Each is an entry, and can be undone, but needs no
//! fight.

use firefight_content::party::MemberId;
use firefight_content::{Encounter, System};
use firefight_rules::names;

use crate::execute::announcement;
use crate::order::{FightOrder, Rest};
use crate::records::{Enlisted, RuleChange};
use crate::refusal::plain_key;
use crate::state::GmLine;
use crate::store::{NO_FIGHT, NewEntry, PackedVersions};
use crate::{Campaign, CampaignRefusal, Error, Reply};

impl Campaign {
    /// Adds an encounter's people to the party. A member of the same name takes their figures.
    pub fn enlist(&self, encounter: &Encounter) -> Result<Enlisted, Error> {
        self.writing(|| {
            let enlisted = self.records(encounter.system).enlist(encounter)?;
            let command = format!("import {}", names::list(&enlisted.joined, "and"));
            let entry = NewEntry::aside(NO_FIGHT, &command, &[]);
            self.change_party(entry, &enlisted.summary(), &enlisted.versions)?;
            Ok(enlisted)
        })
    }

    /// Adds an entry for a change beside the fight, and gives its number.
    fn append_aside(&self, entry: NewEntry, rule: Option<RuleChange>) -> Result<i64, Error> {
        match self.journal().current_fight()? {
            Some(current) => {
                let fight = current.number;
                let records = self.records(current.system);
                records.append_aside(NewEntry { fight, ..entry }, rule)
            }
            None => self.journal().append_alone(entry),
        }
    }

    fn change_party(
        &self,
        entry: NewEntry,
        said: &[String],
        versions: &PackedVersions,
    ) -> Result<Reply, Error> {
        let working = &said.iter().map(GmLine::note).collect::<Vec<_>>();
        let entry = self.append_aside(NewEntry { working, ..entry }, None)?;
        self.journal().put_members(entry, versions)?;
        Ok(Reply::lines(said))
    }

    pub(crate) fn retire(&self, entry: NewEntry, member: MemberId) -> Result<Reply, Error> {
        let mut members = self.member_names()?.into_iter();
        let leaving = members.find(|other| other.id == member && !other.retired);
        let leaving = leaving.ok_or(CampaignRefusal::NoSuchMember { member })?;
        let versions = self.records(leaving.game).retire(member)?;
        let said = format!("{} leaves the party.", leaving.name);
        self.change_party(entry, &[said], &versions)
    }

    /// A rest before the campaign's first fight, for the party of every game.
    pub(crate) fn rest_alone(
        &self,
        entry: NewEntry,
        rest: Rest,
        force: bool,
    ) -> Result<Reply, Error> {
        FightOrder::Rest(rest).check(0)?;
        if self.member_names()?.iter().all(|member| member.retired) {
            return Err(CampaignRefusal::NoPartyToRest.into());
        }
        let mut said = vec![announcement(rest)];
        let mut versions = PackedVersions::default();
        for system in System::ALL {
            let rested = self.records(system).rest(rest, force)?;
            said.extend(rested.healed);
            versions.append(rested.versions);
        }
        self.change_party(entry, &said, &versions)
    }

    /// With `now`, the fight on the table changes too, if it is of this game.
    pub(crate) fn set_house_rule(
        &self,
        entry: NewEntry,
        game: System,
        RuleChange { key, value }: RuleChange,
        now: bool,
    ) -> Result<Reply, Error> {
        let changes = self.rulebook(game)?.changed(key, value)?.changes();
        let current = self.journal().current_fight()?;
        let is_live = now && current.is_some_and(|fight| fight.system == game);
        if is_live && let Some(fight) = self.open_fight()? {
            fight.check_nothing_waits()?;
        }
        let which = if is_live { "This fight and new" } else { "New" };
        let opening = format!("{which} {} fights will have", game.title());
        let said = format!("{opening} {key} = {value}.");
        let on_page = format!("{opening} {}: {}.", plain_key(key), names::spaced(value));
        let working = &[GmLine::note(&said).on_page(on_page)];
        let rule = is_live.then_some(RuleChange { key, value });
        let entry = self.append_aside(NewEntry { working, ..entry }, rule)?;
        self.journal().put_house_rules(game, entry, &changes)?;
        Ok(Reply::lines(&[said]))
    }
}
