//! An imported character's spells.

use firefight_rules::names;
use firefight_rules::shadowrun::{DamageLevel, Drain, Track, Wound};
use serde::Deserialize;

use super::character::{Character, in_catalog};
use super::stat_block::Spell;

/// A spell as another program has it.
pub(super) struct SavedSpell<'a> {
    pub name: &'a str,
    pub force: i64,
    pub drain: &'a str,
    /// `mana`, `physical` or `manipulation`, if it is of a kind that can do damage.
    pub kind: Option<&'static str>,
    pub damage: Option<Wound>,
    pub area: bool,
}

#[derive(Deserialize)]
struct CatalogSpell {
    name: String,
    kind: String,
    damage: Wound,
    drain: Drain,
    #[serde(default)]
    area: bool,
}

/// What a spell does.
struct Effect {
    kind: String,
    damage: Wound,
    area: bool,
}

/// The book's darts do Light damage, its missiles Moderate and its bolts Serious.
fn damage_by_name(name: &str) -> Option<Wound> {
    let name = names::fold(name);
    let family = ["mana", "power", "stun", "fire"]
        .into_iter()
        .find(|family| name.starts_with(family))?;
    let level = match &name[family.len()..] {
        "dart" => DamageLevel::Light,
        "missile" | "missle" => DamageLevel::Moderate,
        "bolt" => DamageLevel::Serious,
        _ => return None,
    };
    Some(Wound {
        level,
        track: if family == "stun" {
            Track::Stun
        } else {
            Track::Physical
        },
    })
}

/// `[(F/2)-1]S`, `((F / 2) + 1)S` or `-1(S)`.
fn read_drain(code: &str) -> Option<Drain> {
    let bare = code.replace(|c: char| c.is_whitespace() || "()[]".contains(c), "");
    let modifier_and_level = bare.to_uppercase().replace("F/2", "").replace("F÷2", "");
    modifier_and_level.replace(['–', '—'], "-").parse().ok()
}

impl Character {
    /// Whatever the file does not give comes from the catalog, or else from the spell's name.
    pub(super) fn add_spell(&mut self, saved: &SavedSpell) {
        let name = saved.name;
        let known: Option<CatalogSpell> = in_catalog("spells", name);
        let Some(effect) = self.effect_of(saved, known.as_ref()) else {
            let why = "a spell with no damage level in the file or the catalog";
            return self.leave_out(name, why);
        };
        let Some(drain) = read_drain(saved.drain).or(known.map(|known| known.drain)) else {
            let why = format!(
                "`{}` is not a Drain code that these rules can use",
                saved.drain
            );
            return self.leave_out(name, why);
        };
        if saved.force < 1 {
            self.note(format!("{name} has no Force, and is given 1"));
        }
        self.push_spell(Spell {
            name: name.into(),
            kind: effect.kind,
            damage: effect.damage,
            drain,
            force: saved.force.max(1),
            area: effect.area,
        });
    }

    fn effect_of(&mut self, saved: &SavedSpell, known: Option<&CatalogSpell>) -> Option<Effect> {
        let name = saved.name;
        let own = |kind: &str, damage: Wound| Effect {
            kind: kind.into(),
            damage,
            area: saved.area,
        };
        if let Some((kind, mut damage)) = saved.kind.zip(saved.damage) {
            let stunning = known.filter(|known| known.damage.track == Track::Stun);
            if let Some(known) = stunning.filter(|_| damage.track != Track::Stun) {
                self.note(format!(
                    "{name} does Stun, as the catalog's {:?} does",
                    known.name
                ));
                damage.track = Track::Stun;
            }
            return Some(own(kind, damage));
        }
        if let Some(known) = known {
            return Some(Effect {
                area: known.area,
                ..own(&known.kind, known.damage)
            });
        }
        let (kind, damage) = saved.kind.zip(damage_by_name(name))?;
        self.note(format!(
            "{name} has no damage level in the file, and by its name is taken to do {damage}"
        ));
        Some(own(kind, damage))
    }
}
