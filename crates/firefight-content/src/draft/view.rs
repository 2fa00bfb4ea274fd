//! What an editor shows of a draft. Each text is as it would be typed, and blank if unstated.

use std::collections::HashMap;

use firefight_rules::options::{AIR, LIGHT};
use firefight_rules::{Card, Health};
use serde_json::Value;

use super::edit::EntryName;
use super::kept::Draft;
use crate::any_game::AnyStaged;
use crate::error::Problems;
use crate::party::Host;
use crate::setting::{Field, SettingData};
use crate::toml_text::as_typed;
use crate::written::WrittenEntry;
use crate::{Encounter, tree};

#[derive(Clone, Debug, Default)]
pub struct DraftView {
    pub name: String,
    pub distance: String,
    /// The light and the air.
    pub scene: Vec<Choice>,
    /// What someone's `cover` can be. The first is none.
    pub covers: Vec<String>,
    pub sides: Vec<String>,
    pub remarks: Vec<String>,
    pub can_start: bool,
    /// The members who take part because it has no players of its own.
    pub unlisted_players: Vec<String>,
    /// The whole of it, as a file.
    pub text: String,
    pub entries: Vec<EntryView>,
}

/// A key that takes one of a few names. The first is the usual one.
#[derive(Clone, Debug)]
pub struct Choice {
    pub key: &'static str,
    pub value: String,
    pub choices: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum EntryView {
    Member(MemberView),
    Written(WrittenView),
}

/// A member of the party, of whom the encounter says only where they stand.
#[derive(Clone, Debug)]
pub struct MemberView {
    pub entry: EntryName,
    pub side: String,
    pub position: String,
    pub cover: String,
    pub hidden: bool,
    /// Unless the draft cannot be started.
    pub now: Option<MemberNow>,
}

#[derive(Clone, Debug)]
pub struct MemberNow {
    pub health: Health,
    pub card: Card,
}

/// Someone whom the encounter describes, with their template filled in.
#[derive(Clone, Debug)]
pub struct WrittenView {
    pub entry: EntryName,
    pub count: String,
    pub side: String,
    pub position: String,
    pub cover: String,
    pub player: bool,
    pub hidden: bool,
    pub fearless: bool,
    pub attributes: Vec<FieldView>,
    pub skills: Vec<FieldView>,
    pub gear: Vec<GearView>,
    pub tactics: String,
    pub notes: String,
}

#[derive(Clone, Debug)]
pub struct FieldView {
    /// Dotted, as `Edit::Set` takes it.
    pub key: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub struct GearView {
    pub kind: &'static str,
    /// By name, which is blank for a piece that has none.
    pub items: Vec<String>,
}

impl Draft {
    pub fn view(&self, host: &Host) -> Result<DraftView, Problems> {
        let encounter = self.referring_to_members(host).encounter;
        let hosted = encounter.hosted(host);
        let staged = hosted.stage_any().ok();
        let root = encounter.tree();
        let choice = |key: &'static str| Choice {
            key,
            value: as_typed(&root[key]),
            choices: staged
                .as_ref()
                .map_or_else(Vec::new, |staged| staged.fight.choices(key)),
        };
        Ok(DraftView {
            name: as_typed(&root["name"]),
            distance: as_typed(&root["distance"]),
            scene: vec![choice(LIGHT.name), choice(AIR.name)],
            text: encounter.to_toml(),
            entries: entries(&hosted, staged.as_ref())?,
            ..staged.as_ref().map(of_the_fight).unwrap_or_default()
        })
    }
}

/// The parts of a view that only a draft which can be started has.
fn of_the_fight(staged: &AnyStaged) -> DraftView {
    let origins = staged.fight.names().into_iter().zip(&staged.entries);
    let unlisted = origins.filter(|(_, entry)| entry.is_none());
    DraftView {
        covers: staged.fight.covers(),
        sides: staged.fight.sides().to_vec(),
        remarks: staged.remarks().iter().map(ToString::to_string).collect(),
        can_start: true,
        unlisted_players: unlisted.map(|(name, _)| name.into()).collect(),
        ..DraftView::default()
    }
}

/// A member who has left the party is not shown.
fn entries(hosted: &Encounter, staged: Option<&AnyStaged>) -> Result<Vec<EntryView>, Problems> {
    let in_full = hosted.system.game().in_full(hosted)?;
    let named = hosted.entries().zip(hosted.entry_names());
    let mut views = Vec::new();
    let mut times_met = HashMap::<String, usize>::new();
    for (index, (entry, name)) in named.enumerate() {
        let met = times_met.entry(name.clone()).or_default();
        let name = EntryName {
            name,
            namesakes: *met,
        };
        *met += 1;
        if !entry.is_member() {
            let view = written(name, hosted.system.setting(), &in_full[index]);
            views.push(EntryView::Written(view));
        } else if !name.name.is_empty() {
            views.push(EntryView::Member(member(name, entry, index, staged)));
        }
    }
    Ok(views)
}

fn member(
    name: EntryName,
    entry: WrittenEntry,
    index: usize,
    staged: Option<&AnyStaged>,
) -> MemberView {
    let outline = entry.outline();
    let mut view = MemberView {
        entry: name,
        side: outline.side.unwrap_or_default(),
        position: as_typed(&entry.0["position"]),
        cover: outline.cover.unwrap_or_default(),
        hidden: outline.hidden,
        now: None,
    };
    if let Some(staged) = staged
        && let Some(who) = staged.first_of(index)
    {
        view.side = staged.fight.side_of(who).into();
        view.position = staged.fight.position_of(who).to_string();
        view.now = Some(MemberNow {
            health: staged.fight.health(who),
            card: staged.fight.card(who),
        });
    }
    view
}

fn written(entry: EntryName, setting: &SettingData, table: &Value) -> WrittenView {
    let text = |key: &str| as_typed(&table[key]);
    let attribute = |field: &Field| FieldView {
        key: field.key.into(),
        value: text(field.key),
    };
    let skill = |field: &Field| FieldView {
        key: format!("skills.{}", field.key),
        value: as_typed(&table["skills"][field.key]),
    };
    let gear = |kind: &'static str| {
        let items = tree::items(&table[kind]).iter();
        let items = items.map(|item| as_typed(&item["name"])).collect();
        GearView { kind, items }
    };
    WrittenView {
        entry,
        count: text("count"),
        side: text("side"),
        position: text("position"),
        cover: text("cover"),
        player: table["player"] == true,
        hidden: table["hidden"] == true,
        fearless: table["fearless"] == true,
        attributes: setting.attributes.iter().map(attribute).collect(),
        skills: setting.skills.iter().map(skill).collect(),
        gear: setting.gear.iter().map(|kind| gear(kind.key)).collect(),
        tactics: text("tactics"),
        notes: text("notes"),
    }
}
