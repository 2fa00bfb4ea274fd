//! An imported character's spells.

use firefight_rules::shadowrun::{DamageLevel, Drain, Track, Wound};
use firefight_rules::{Refusal, names, refuse};
use serde_json::json;

use super::character::{Character, in_catalog};
use super::json::text;

/// A spell as another program has it.
pub(super) struct Spell<'a> {
    pub name: &'a str,
    pub force: i64,
    pub drain: &'a str,
    /// `mana`, `physical` or `manipulation`, if it is of a kind that can do damage.
    pub kind: Option<&'static str>,
    pub damage: Option<Wound>,
    pub area: bool,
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
fn read_drain(code: &str) -> Result<Drain, Refusal> {
    let bare: String = code
        .chars()
        .filter(|c| !c.is_whitespace() && !"()[]".contains(*c))
        .collect();
    match bare
        .to_uppercase()
        .replace("F/2", "")
        .replace("F÷2", "")
        .replace(['–', '—'], "-")
        .parse()
    {
        Ok(drain) => Ok(drain),
        Err(_) => refuse!("`{code}` is not a Drain code that these rules can use"),
    }
}

impl Character {
    /// Whatever the file does not give comes from the catalog, or else from the spell's name.
    pub fn spell(&mut self, spell: &Spell) {
        let name = spell.name;
        let known = in_catalog("spells", name);
        let own = |kind: &str, damage: Wound| json!({ "name": name, "kind": kind, "damage": damage, "area": spell.area });
        let mut table = match (
            spell.kind.zip(spell.damage),
            known,
            spell.kind.zip(damage_by_name(name)),
        ) {
            (Some((kind, damage)), Some(known), _)
                if text(&known["damage"]).ends_with("Stun") && damage.track != Track::Stun =>
            {
                self.note(format!(
                    "{name} does Stun, as the catalog's {} does",
                    known["name"]
                ));
                own(
                    kind,
                    Wound {
                        track: Track::Stun,
                        ..damage
                    },
                )
            }
            (Some((kind, damage)), ..) => own(kind, damage),
            (None, Some(known), _) => json!({ "name": name, "base": known["name"] }),
            (None, None, Some((kind, damage))) => {
                self.note(format!("{name} has no damage level in the file, and by its name is taken to do {damage}"));
                own(kind, damage)
            }
            (None, None, None) => {
                return self.leave_out(
                    name,
                    "a spell with no damage level in the file or the catalog",
                );
            }
        };
        match (read_drain(spell.drain), known) {
            (Ok(drain), _) => table["drain"] = json!(drain),
            (Err(_), Some(known)) => table["drain"] = known["drain"].clone(),
            (Err(why), None) => return self.leave_out(name, &why.0),
        }
        if spell.force < 1 {
            self.note(format!("{name} has no Force, and is given 1"));
        }
        table["force"] = spell.force.max(1).into();
        self.push("spells", table);
    }
}
