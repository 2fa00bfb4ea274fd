//! A Shadowrun character in the rulebook's terms, on its way to the house rules. Both importers fill one in.

use firefight_rules::shadowrun::{ClassKind, DamageCode, DamageLevel, Drain, Rules, Shadowrun, Track, Wound};
use firefight_rules::{Refusal, names, refuse};
use serde_json::{Value, json};

use crate::document::even_key;
use crate::{Stocked, rulebook};

pub(super) const ATTRIBUTES: [&str; 5] = ["body", "quickness", "strength", "intelligence", "willpower"];

/// A number, however it was saved. A dash or a blank is none.
pub(super) fn number(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number.clamp(-1e6, 1e6) as i64)
}

/// The number that text begins with: 15 of `15(30)(c)`, and 1 of `1/0`.
pub(super) fn first_number(value: &Value) -> Option<i64> {
    let digits = || text(value).trim_start_matches('+').split(|c: char| !c.is_ascii_digit()).next().map(Value::from);
    number(value).or_else(|| number(&digits()?))
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("").trim()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// One of a character's lists. It may be missing, but anything else in its place would be dropped unseen.
pub(super) fn items<'a>(file: &'a Value, key: &str) -> Result<&'a [Value], Refusal> {
    const MOST: usize = 1000;
    match &file[key] {
        Value::Array(items) if items.len() > MOST => refuse!("{key}: the list is past the limit of {MOST} items"),
        Value::Array(items) if !items.iter().all(Value::is_object) => refuse!("{key}: each item must be a table"),
        Value::Array(_) | Value::Null => Ok(list(&file[key])),
        _ => refuse!("{key}: this is not a list"),
    }
}

pub(super) fn mentions(text: &str, words: &[&str]) -> bool {
    let text = names::fold(text);
    words.iter().any(|word| text.contains(&names::fold(word)))
}

/// The catalog entry with just this name.
fn listed(kind: &str, name: &str) -> Option<&'static Value> {
    let key = names::fold(name);
    let is_named =
        |item: &&Value| list(&item["also"]).iter().chain([&item["name"]]).any(|known| names::fold(text(known)) == key);
    Shadowrun::shelf().catalog.list(kind).iter().find(is_named)
}

/// A weapon as another program has it.
#[derive(Default)]
pub(super) struct Weapon<'a> {
    pub name: &'a str,
    pub code: &'a str,
    pub stun: bool,
    /// The class, where the file settles it.
    pub class: Option<&'static str>,
    /// The file's words for what it is or what it fires.
    pub kind: String,
    pub bands: [i64; 4],
    /// Further keys for its table.
    pub extras: Value,
}

pub(super) struct Character {
    pub table: Value,
    name: String,
    rules: Rules,
    notes: Vec<String>,
    left_out: Vec<String>,
}

impl Character {
    pub fn new(name: &str, player: bool) -> Self {
        let table = json!({ "name": name, "side": if player { "runners" } else { "foes" }, "player": player, "skills": {}, "armor": [], "weapons": [], "spells": [] });
        Self {
            table,
            name: name.into(),
            rules: rulebook::built_in::<Shadowrun>(),
            notes: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn note(&mut self, text: impl std::fmt::Display) {
        self.notes.push(format!("{}: {text}.", self.name));
    }

    pub fn note_smartlink(&mut self, gun: &str, linked: bool) {
        self.note(match linked {
            true => format!("{gun} is fired through the smartlink"),
            false => format!("{gun} is not a smartgun, so the smartlink does not help it"),
        });
    }

    pub fn leave_out(&mut self, name: &str, why: &str) {
        self.left_out.push(format!("{name} ({why})"));
    }

    pub fn finish(mut self) -> (Value, Vec<String>) {
        for item in std::mem::take(&mut self.left_out) {
            self.note(format!("left out {item}"));
        }
        (self.table, self.notes)
    }

    /// Sets the five attributes, and Reaction from them.
    pub fn attributes(&mut self, sums: [i64; 5], reaction_bonus: i64, initiative_dice: i64) {
        for (key, sum) in ATTRIBUTES.into_iter().zip(sums) {
            if sum < 1 {
                self.note(format!("warning: {key} sums to {sum}, and becomes 1"));
            }
            self.table[key] = sum.max(1).into();
        }
        self.table["reaction"] = ((sums[1].max(1) + sums[3].max(1)) / 2 + reaction_bonus).max(0).into();
        self.table["initiative_dice"] = initiative_dice.into();
    }

    /// Natural eyes by race, unless implants have replaced them.
    pub fn eyes(&mut self, race: &str, implants: &[&str]) {
        let fitted: Vec<&str> = ["low_light", "thermographic"]
            .into_iter()
            .filter(|&kind| implants.iter().any(|name| mentions(name, &[kind])))
            .collect();
        let born = match race.to_lowercase().as_str() {
            "elf" | "ork" => Some("low_light"),
            "dwarf" | "troll" => Some("thermographic"),
            _ => None,
        };
        if race.eq_ignore_ascii_case("troll") {
            self.leave_out("a troll's reach and dermal armor", "add them by hand if your table uses them");
        }
        if !fitted.is_empty() {
            self.table["vision"] = json!(fitted);
        } else if let Some(vision) = born {
            (self.table["vision"], self.table["eyes"]) = (json!([vision]), json!("natural"));
        }
    }

    pub fn skill_key(name: &str) -> String {
        match even_key(name).as_str() {
            "throwing_weapons" | "thrown_weapons" => "throwing".into(),
            "projectile" | "projectiles" => "projectile_weapons".into(),
            key => key.replace('.', ""),
        }
    }

    /// Keeps the skills that a fight can use.
    pub fn skills<'a>(&mut self, skills: impl Iterator<Item = (&'a str, i64)>) {
        let mut unused = Vec::new();
        for (name, rating) in skills {
            let key = Self::skill_key(name);
            let wielded = list(&self.table["weapons"]).iter().any(|weapon| weapon["skill"] == key);
            if wielded || key == "projectile_weapons" || Shadowrun::shelf().skills.iter().any(|skill| skill.0 == key) {
                self.table["skills"][&key] = rating.max(number(&self.table["skills"][&key]).unwrap_or(0)).into();
            } else {
                unused.push(name);
            }
        }
        if !unused.is_empty() {
            self.leave_out(&unused.join(", "), "skills that no fight uses");
        }
    }

    fn push(&mut self, kind: &str, mut item: Value) {
        let name = text(&item["name"]).to_owned();
        let taken = |name: &str| {
            ["weapons", "spells"]
                .iter()
                .flat_map(|kind| list(&self.table[kind]))
                .any(|other| names::fold(text(&other["name"])) == names::fold(name))
        };
        if kind != "armor" && taken(&name) {
            item["name"] = (2..).map(|copy| format!("{name} {copy}")).find(|name| !taken(name)).into();
            self.note(format!("a second {name} is named {}", item["name"]));
        }
        let most = if kind == "spells" { firefight_rules::limits::SPELLS } else { firefight_rules::limits::WEAPONS };
        match self.table[kind].as_array_mut().filter(|items| items.len() < most) {
            Some(items) => items.push(item),
            None => self.leave_out(&name, &format!("past the limit of {most}")),
        }
    }

    pub fn armor(&mut self, name: &str, ballistic: i64, impact: i64, adds: bool) {
        if ballistic <= 0 && impact <= 0 {
            return self.leave_out(name, "it has no armor rating");
        }
        self.push(
            "armor",
            json!({ "name": name, "ballistic": ballistic.max(0), "impact": impact.max(0), "helmet": adds }),
        );
    }

    pub fn weapon(&mut self, weapon: Weapon) {
        let name = weapon.name;
        // The book marks flechette with "(f)" and a footnote with "*", and rates a bow by its least Strength.
        let written = weapon.code.to_lowercase();
        let (first, other) = written.split_once('/').unwrap_or((&written, ""));
        let flechette = first.contains("(f)");
        let bare = ["(f)", "*", "min.", "min"].iter().fold(first.to_owned(), |code, mark| code.replace(mark, ""));
        let Ok(mut code) = bare.parse::<DamageCode>() else {
            return self.leave_out(name, &format!("`{}` is not a damage code that these rules can use", weapon.code));
        };
        if !other.is_empty() {
            self.note(format!("{name} keeps only the first of its damage codes, {}", weapon.code));
        }
        if weapon.stun {
            code.track = Track::Stun;
        }
        let known = listed("weapons", name);
        let class = match weapon.class.or(known.map(|item| text(&item["class"]))) {
            Some(class) => class.to_owned(),
            None => {
                let class = self.guess_class(&weapon, code, flechette);
                self.note(format!("{name} is taken to be of the class {class}, which is a guess"));
                class
            }
        };
        let converted = self.rules.convert(name, &class, code);
        if converted != code {
            self.note(format!("{name} is converted from the book's {code} to {converted}"));
        }
        let edged = known.map_or_else(
            || {
                class == "melee"
                    && code.track == Track::Physical
                    && mentions(
                        &format!("{name} {}", weapon.kind),
                        &["edged", "knife", "sword", "axe", "blade", "spur", "razor"],
                    )
            },
            |item| item["edged"] == true,
        );
        let mut table = json!({ "name": name, "class": class, "damage": converted, "edged": edged });
        if flechette {
            table["load"] = "flechette".into();
        }
        for (key, value) in weapon.extras.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            table[key] = value.clone();
        }
        self.push("weapons", table);
    }

    /// An implant or an adept's power, whose bonuses are already counted. A few are weapons, known by their names.
    pub fn implant(&mut self, name: &str) {
        let level = names::fold(name).strip_prefix("killinghands").map(|level| level.replace(['(', ')'], ""));
        let (code, skill) = match level.map(|level| level.parse::<Wound>()) {
            Some(Ok(wound)) => (format!("(Str){wound}"), Some("unarmed_combat")),
            _ if mentions(name, &["spur"]) => ("(Str)M".into(), None),
            _ if mentions(name, &["razors"]) => ("(Str)L".into(), None),
            _ => {
                return self
                    .note(format!("{name} counts only for what it does to attributes, initiative, sights and vision"));
            }
        };
        self.note(format!("{name} is taken to be a melee weapon that does {code}"));
        let extras = json!({ "skill": skill });
        self.weapon(Weapon { name, code: &code, class: Some("melee"), extras, ..Weapon::default() });
    }

    /// By the range bands if they are a class's own, then by the file's words, then by the code and the fire modes.
    fn guess_class(&self, weapon: &Weapon, code: DamageCode, flechette: bool) -> String {
        const WORDS: [(&str, &[&str]); 12] = [
            ("taser", &["taser"]),
            ("missile", &["missile", "rocket", "launcher"]),
            ("sniper_rifle", &["sniper"]),
            ("shotgun", &["shotgun"]),
            ("smg", &["smg", "submachine"]),
            ("light_machine_gun", &["lmg", "light machine"]),
            ("heavy_machine_gun", &["hmg", "mmg", "machine gun", "cannon"]),
            ("assault_rifle", &["assault", "carbine"]),
            ("sporting_rifle", &["sport"]),
            ("hold_out", &["hold out"]),
            ("light_pistol", &["light pistol", "machine pistol"]),
            ("heavy_pistol", &["heavy pistol"]),
        ];
        let guns = self
            .rules
            .classes
            .iter()
            .filter(|(_, class)| matches!(class.kind, ClassKind::Firearm | ClassKind::Launcher));
        let gap = |bands: [i32; 4]| {
            bands.into_iter().zip(weapon.bands).map(|(ours, theirs)| (i64::from(ours) - theirs).abs()).sum::<i64>()
        };
        let by_bands = guns
            .filter(|_| weapon.bands[3] > 0)
            .min_by_key(|(_, class)| gap(class.bands))
            .map(|(name, class)| (name.as_str(), gap(class.bands)));
        let by_words = |text: &str| WORDS.iter().find(|(_, words)| mentions(text, words)).map(|(class, _)| *class);
        let pistol = match code.power {
            ..=4 => "hold_out",
            5..=7 => "light_pistol",
            _ => "heavy_pistol",
        };
        match (by_bands, by_words(&weapon.kind).or_else(|| by_words(weapon.name))) {
            (Some(("hold_out" | "light_pistol", 0)), words) => words
                .filter(|class| ["hold_out", "light_pistol"].contains(class))
                .unwrap_or(if code.power > 4 { "light_pistol" } else { "hold_out" }),
            (Some((class, 0)), _) | (_, Some(class)) => class,
            (_, None) if mentions(&weapon.kind, &["pistol"]) => pistol,
            (Some((class, _)), None) => class,
            (None, None) => {
                let fires = |mode: &str| list(&weapon.extras["modes"]).contains(&mode.into());
                let automatic = fires("BF") || fires("FA");
                match (code.level, code.power) {
                    _ if code.track == Track::Stun => "taser",
                    (DamageLevel::Moderate, 8) if automatic => "assault_rifle",
                    (DamageLevel::Moderate, 5..=7) if automatic => "smg",
                    (DamageLevel::Light | DamageLevel::Moderate, _) => pistol,
                    (_, ..=7) if fires("FA") => "light_machine_gun",
                    (DamageLevel::Deadly, _) => "heavy_machine_gun",
                    _ if fires("FA") && !fires("SA") => "heavy_machine_gun",
                    (_, 14..) => "sniper_rifle",
                    (_, 8 | 10) => "shotgun",
                    _ if flechette || automatic => pistol,
                    _ => "sporting_rifle",
                }
            }
        }
        .into()
    }

    /// Whatever the file does not give comes from the catalog.
    pub fn spell(&mut self, name: &str, force: i64, drain: &str, figures: Option<(&str, Wound, bool)>) {
        let known = listed("spells", name);
        let mut table = match (figures, known) {
            (Some((kind, damage, area)), _) => json!({ "name": name, "kind": kind, "damage": damage, "area": area }),
            (None, Some(item)) => json!({ "name": name, "base": item["name"] }),
            (None, None) => {
                return self.leave_out(name, "a spell with no damage level in the file or the catalog");
            }
        };
        if let Some((item, damage)) = known
            .zip(figures)
            .filter(|(item, figures)| text(&item["damage"]).ends_with("Stun") && figures.1.track != Track::Stun)
            .map(|(item, figures)| (item, figures.1))
        {
            table["damage"] = json!(Wound { track: Track::Stun, ..damage });
            self.note(format!("{name} does Stun, as the catalog's {} does", item["name"]));
        }
        match (read_drain(drain), known) {
            (Ok(drain), _) => table["drain"] = json!(drain),
            (Err(_), Some(item)) => table["drain"] = item["drain"].clone(),
            (Err(why), None) => return self.leave_out(name, &why.0),
        }
        if force < 1 {
            self.note(format!("{name} has no Force, and is given 1"));
        }
        table["force"] = force.max(1).into();
        self.push("spells", table);
    }
}

/// The recoil compensation in a list such as `Gas Vent (3), Recoil Compensation (1), Shock Pads`.
pub(super) fn compensation(accessories: &str) -> i64 {
    let of_part = |part: &str| {
        let part = names::fold(part).replace(['(', ')'], "").replace("iii", "3").replace("ii", "2");
        let rating = |stem: &str| part.split_once(stem).map(|(_, rest)| first_number(&rest.into()));
        rating("gasvent").map_or(0, |rating| rating.unwrap_or(2))
            + rating("recoilcompensation").flatten().unwrap_or(0)
            + i64::from(part.contains("shockpad"))
    };
    accessories.split(',').map(of_part).sum()
}

/// `[(F/2)-1]S`, `((F / 2) + 1)S` or `-1(S)`.
fn read_drain(code: &str) -> Result<Drain, Refusal> {
    let bare: String = code.chars().filter(|c| !c.is_whitespace() && !"()[]".contains(*c)).collect();
    match bare.to_uppercase().replace("F/2", "").replace("F÷2", "").replace('–', "-").parse() {
        Ok(drain) => Ok(drain),
        Err(_) => refuse!("`{code}` is not a Drain code that these rules can use"),
    }
}
