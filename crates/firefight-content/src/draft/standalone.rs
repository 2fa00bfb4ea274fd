//! A draft as a file that needs no campaign.

use firefight_rules::Id;
use serde_json::Value;

use super::kept::Draft;
use crate::any_game::AnyStaged;
use crate::error::Problems;
use crate::party::{Host, Member};
use crate::written::{COPY, WrittenEntry};

impl Draft {
    /// Its text, with each member written out and marked as a copy.
    pub fn standing_alone(&self, host: &Host) -> Result<String, Problems> {
        let hosted = self.encounter.hosted(host);
        let staged = hosted.stage_any().ok();
        // Written out, a member's side would move the sides that follow it.
        let has_members = hosted.entries().any(WrittenEntry::is_member);
        let mut tables = Vec::new();
        for (index, entry) in hosted.entries().enumerate() {
            let Some(table) = hosted.resolve(entry)? else {
                continue;
            };
            let mut table = table.into_owned();
            if let Some(staged) = staged.as_ref().filter(|_| has_members)
                && let Some(who) = staged.first_of(index)
            {
                fix_in_place(&mut table, entry, staged, who);
            }
            tables.push(table);
        }

        let mut alone = self.encounter.clone();
        // So that bringing the party to the file brings nobody whom the draft does not.
        let absent = staged.map_or_else(Vec::new, |staged| absent(host, &staged));
        if !absent.is_empty() {
            alone.document.tree["left_out"] = absent.into();
        }
        *alone.entries_mut() = tables;
        Ok(alone.to_toml())
    }
}

fn fix_in_place(table: &mut Value, entry: WrittenEntry, staged: &AnyStaged, who: Id) {
    if entry.outline().position.is_none() {
        table["position"] = staged.fight.position_of(who).into();
    }
    if entry.is_member() {
        table["side"] = staged.fight.side_of(who).into();
        table[COPY] = staged.fight.fingerprint(who).into();
    }
}

fn absent<'a>(host: &'a Host, staged: &AnyStaged) -> Vec<&'a str> {
    let present = staged.fight.names();
    let members = host.party.members.iter().map(Member::name);
    members.filter(|name| !present.contains(name)).collect()
}
