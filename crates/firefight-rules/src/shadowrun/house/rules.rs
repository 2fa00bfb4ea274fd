//! The tables and switches, as the rules file has them.

use firefight_dice::Dice;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::limits::{DISTANCE, positive, rating, within};
use crate::notation::words;
use crate::shadowrun::{DamageCode, DamageLevel, Sheet};
use crate::{Defect, Refusal, names};

const MOST_SCATTER: i32 = 36;

words! { ReachRule "reach rule" { Parry "parry", Both "both" } }
words! {
    RecoilRule "recoil rule" {
        NextAttack "next_attack", SamePhase "same_phase", Cumulative "cumulative",
    }
}
words! { BarrierTie "barrier rule" { Stops "stops", Passes "passes" } }
words! { SpellTarget "spell target" { Four "four", Attribute "attribute" } }
words! { BlastRule "blast rule" { Always "always", NetSuccess "net_success" } }
words! { InMelee "melee visibility" { Half "half", Full "full" } }
words! {
    ClassKind "kind of weapon" {
        Firearm "firearm", Launcher "launcher", Thrown "thrown", Bow "bow", Grenade "grenade",
        Melee "melee",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub injury_on_resistance: bool,
    pub reach: ReachRule,
    pub recoil: RecoilRule,
    pub barrier_tie: BarrierTie,
    pub combat_spell_target: SpellTarget,
    pub blast: BlastRule,
    #[serde(default)]
    pub ties: crate::Ties,
    pub test: TestRules,
    pub wounds: WoundRules,
    pub autofire: Autofire,
    pub compensation: IndexMap<String, u8>,
    pub modifiers: Modifiers,
    pub visibility: IndexMap<String, Visibility>,
    pub materials: IndexMap<String, u8>,
    pub barrier: BarrierRules,
    pub ammunition: Ammunition,
    pub grenade: Grenade,
    pub turn: TurnRules,
    pub classes: IndexMap<String, Class>,
    pub weapons: Weapons,
    pub named: IndexMap<String, DamageCode>,
    /// What each number of boxes means, up to Deadly.
    #[serde(skip)]
    by_boxes: Vec<Boxes>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Boxes {
    level: DamageLevel,
    injury: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestRules {
    pub base: i32,
    #[serde(deserialize_with = "positive")]
    pub lowest: i32,
    pub unskilled: i32,
    #[serde(deserialize_with = "positive")]
    pub successes_per_level: i32,
    #[serde(deserialize_with = "within::<0, 5, _, _>")]
    pub power_per_level: i32,
    #[serde(deserialize_with = "rating")]
    pub karma: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WoundRules {
    #[serde(deserialize_with = "positive")]
    pub track: i32,
    pub boxes: [u8; 4],
    pub injury: [u8; 3],
    pub first_aid: [u8; 4],
    #[serde(deserialize_with = "positive")]
    pub hours_per_stun_box: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Autofire {
    #[serde(deserialize_with = "positive")]
    pub burst: i32,
    #[serde(deserialize_with = "within::<0, 3, _, _>")]
    pub dice_per_round: i32,
    #[serde(deserialize_with = "within::<0, 3, _, _>")]
    pub dodge_per_round: i32,
    #[serde(deserialize_with = "within::<0, 3, _, _>")]
    pub recoil_per_round: i32,
    #[serde(deserialize_with = "positive")]
    pub rate_of_fire: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifiers {
    pub range: [i32; 4],
    pub smartlink: i32,
    pub smart_goggles: i32,
    pub laser_sight: i32,
    pub laser_sight_metres: i32,
    pub aim: i32,
    pub attacker_walking: i32,
    pub attacker_running: i32,
    pub target_running: i32,
    pub target_stationary: i32,
    pub further_target: i32,
    pub shooting_in_melee: i32,
    pub second_firearm: i32,
    pub called_shot: i32,
    pub partial_cover: i32,
    pub blind_fire: i32,
    pub friend: i32,
    #[serde(deserialize_with = "rating")]
    pub most_friends: i32,
    pub higher_ground: i32,
    pub foe_prone: i32,
    pub sustained_spell: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visibility {
    pub normal: i32,
    /// For artificial eyes, then natural ones.
    pub low_light: [i32; 2],
    pub thermographic: [i32; 2],
    #[serde(default)]
    pub in_melee: InMelee,
    /// Another name for the row.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub also: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BarrierRules {
    #[serde(deserialize_with = "positive")]
    pub thin_divisor: i32,
    #[serde(deserialize_with = "within::<1, 4, _, _>")]
    pub reinforced_factor: i32,
    #[serde(deserialize_with = "within::<1, 4, _, _>")]
    pub stun_or_edge_factor: i32,
    #[serde(deserialize_with = "rating")]
    pub wear: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ammunition {
    pub rubber_power: i32,
    pub rubber_least_power: i32,
    #[serde(deserialize_with = "rating")]
    pub flechette_levels: i32,
    pub explosive_power: i32,
    #[serde(deserialize_with = "positive")]
    pub apds_armor_divisor: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grenade {
    pub scatter: Dice,
    #[serde(deserialize_with = "rating")]
    pub metres_per_success: i32,
    #[serde(deserialize_with = "positive")]
    pub power_lost_per_metre: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnRules {
    #[serde(deserialize_with = "positive")]
    pub countdown: i32,
    #[serde(deserialize_with = "within::<1, 10, _, _>")]
    pub simple_actions: i32,
    #[serde(deserialize_with = "positive")]
    pub run_factor: i32,
    pub surprise: i32,
    pub ambush: i32,
    #[serde(deserialize_with = "positive")]
    pub abreast_metres: i32,
    #[serde(deserialize_with = "within::<1, 1000, _, _>")]
    pub most_turns: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    #[serde(default)]
    pub bands: [i32; 4],
    #[serde(default)]
    pub kind: ClassKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample: Option<DamageCode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapons {
    pub fist: DamageCode,
    #[serde(deserialize_with = "positive")]
    pub book_power_divisor: i32,
}

impl Rules {
    pub(super) fn prepare(&mut self) {
        let [light, moderate, serious] = self.wounds.injury;
        let meaning = |boxes: u8| {
            let rank = self
                .wounds
                .boxes
                .iter()
                .filter(|&&from| boxes >= from)
                .count();
            Boxes {
                level: DamageLevel::ALL[rank],
                injury: [0, light, moderate, serious, serious][rank],
            }
        };
        let [.., deadly] = self.wounds.boxes;
        self.by_boxes = (0..=deadly).map(meaning).collect();
    }

    pub(super) fn check(&self) -> Result<(), Defect> {
        if !self.wounds.boxes.is_sorted() || self.wounds.boxes[0] == 0 {
            return Err(Defect::new(
                "wounds.boxes",
                "the boxes must be 1 or more, and rise from Light to Deadly",
            ));
        }
        if self.grenade.scatter.highest() > MOST_SCATTER {
            return Err(Defect::new(
                "grenade.scatter",
                format!("scatter is past the limit of {MOST_SCATTER} metres"),
            ));
        }
        for (name, class) in self
            .classes
            .iter()
            .filter(|(_, class)| class.kind != ClassKind::Melee)
        {
            if !class.bands.is_sorted() || class.bands[0] < 1 || class.bands[3] > DISTANCE {
                let message = format!("the four bands must rise, from 1 to at most {DISTANCE}");
                return Err(Defect::new(format!("classes.{name}.bands"), message));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn boxes(&self, level: DamageLevel) -> i32 {
        let [light, moderate, serious, deadly] = self.wounds.boxes;
        [0, light, moderate, serious, deadly][level as usize].into()
    }

    /// The level of the worst single wound that fits in this many boxes.
    #[inline]
    pub fn level_of(&self, boxes: i32) -> DamageLevel {
        self.meaning_of(boxes).level
    }

    #[inline]
    pub fn injury_at(&self, boxes: i32) -> i32 {
        self.meaning_of(boxes).injury.into()
    }

    #[inline]
    fn meaning_of(&self, boxes: i32) -> Boxes {
        self.by_boxes[(boxes as usize).min(self.by_boxes.len() - 1)]
    }

    /// Friends in melee count up to a limit, either way.
    #[inline]
    pub(super) fn friends_that_count(&self, friends: i32) -> i32 {
        friends
            .min(self.modifiers.most_friends)
            .max(-self.modifiers.most_friends)
    }

    pub(super) fn karma_pool(&self, sheet: &Sheet, is_player: bool) -> i32 {
        sheet
            .karma
            .unwrap_or(if is_player { self.test.karma } else { 0 })
    }

    /// A row of the visibility table, by either of its names. `clear` and `none` are no row.
    pub(super) fn visibility_row(&self, name: &str) -> Result<Option<usize>, Refusal> {
        let rows = self.visibility.iter().enumerate();
        let named = rows.flat_map(|(index, (key, row))| {
            [Some(key), row.also.as_ref()]
                .into_iter()
                .flatten()
                .map(move |key| (key.as_str(), Some(index)))
        });
        let named: Vec<(&str, Option<usize>)> =
            named.chain([("clear", None), ("none", None)]).collect();
        let (_, row) = named[names::find("visibility", name, named.iter().map(|(name, _)| name))?];
        Ok(row)
    }

    /// The house rules' code for a weapon whose code is the rulebook's.
    pub fn convert(&self, name: &str, class: &str, book: DamageCode) -> DamageCode {
        let spaced = |text: &str| {
            format!(
                " {} ",
                text.to_lowercase()
                    .replace(|c: char| !c.is_alphanumeric(), " ")
            )
        };
        let has = |text: &str, word: &str| {
            spaced(text).contains(&spaced(word)) || names::fold(text) == names::fold(word)
        };
        if let Some((_, &code)) = self.named.iter().find(|(word, code)| {
            has(class, word) || (has(name, word) && (!code.by_strength || class == "melee"))
        }) {
            return code;
        }
        let Some(class) = self
            .classes
            .get(class)
            .filter(|class| class.kind == ClassKind::Firearm)
        else {
            return book;
        };
        let halved = DamageCode {
            power: (book.power / self.weapons.book_power_divisor).max(1),
            ..book
        };
        class.sample.map_or(halved, |least| DamageCode {
            power: halved.power.max(least.power),
            level: halved.level.max(least.level),
            ..halved
        })
    }
}
