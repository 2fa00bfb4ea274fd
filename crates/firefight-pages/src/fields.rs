//! What forms and links send: fields by name, and the kinds of form that give an order.

use std::str::FromStr;

use firefight_rules::Options;
use serde::{Deserialize, Serialize};

/// What an attack option's name has before it, to keep it apart from a form's other fields.
const OPTION_PREFIX: &str = "--";

/// A form's fields, in order. One that is blank counts as not there.
///
/// ```
/// use firefight_pages::fields::Fields;
///
/// let fields = Fields::parse("who=3&name=+&also=Hex&also=Moth");
/// assert_eq!(fields.number("who"), Some(3));
/// assert_eq!(fields.get("name"), None);
/// assert_eq!(fields.all("also").collect::<Vec<_>>(), ["Hex", "Moth"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields(Vec<Field>);

#[derive(Clone, Debug, PartialEq)]
struct Field {
    name: String,
    value: String,
}

impl Fields {
    /// Reads them as a browser encodes them.
    pub fn parse(encoded: impl AsRef<[u8]>) -> Self {
        let fields = form_urlencoded::parse(encoded.as_ref()).map(|(name, value)| Field {
            name: name.into(),
            value: value.into(),
        });
        Self(fields.collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// It was sent, with nothing in it.
    pub fn is_blank(&self, name: &str) -> bool {
        !self.has(name) && self.0.iter().any(|field| field.name == name)
    }

    pub fn owned(&self, name: &str) -> Option<String> {
        self.get(name).map(Into::into)
    }

    /// The value, which may be blank.
    pub fn text(&self, name: &str) -> String {
        self.owned(name).unwrap_or_default()
    }

    /// The value with the spaces around it.
    pub fn as_typed(&self, name: &str) -> &str {
        let field = self.0.iter().find(|field| field.name == name);
        field.map_or("", |field| &field.value)
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(move |field| field.name == name);
        named
            .map(|field| field.value.trim())
            .filter(|value| !value.is_empty())
    }

    /// The attack options among them.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        for field in &self.0 {
            let value = field.value.trim();
            if let Some(name) = field.name.strip_prefix(OPTION_PREFIX)
                && !value.is_empty()
            {
                options.set(name, value);
            }
        }
        options
    }
}

pub(crate) fn option_field(option: &str) -> String {
    format!("{OPTION_PREFIX}{option}")
}

/// A path with a query.
pub fn address(path: &str, query: &[(&str, &str)]) -> String {
    let mut encoder = form_urlencoded::Serializer::new(String::new());
    format!("{path}?{}", encoder.extend_pairs(query).finish())
}

/// A form whose order is not known until it is filled in. A plain button carries its whole order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OrderForm {
    Attack,
    Amend,
    Answer,
    Move,
    FirstAid,
    SetFigure,
    Damage,
    AddFromTemplate,
    AddMember,
    BringBack,
    SetLight,
    SetAir,
    Barrier,
    Surprise,
    Note,
    HouseRule,
}

impl OrderForm {
    /// The field that says which it is.
    pub const FIELD: &str = "form";

    pub fn named(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }

    pub(crate) fn name(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().into()
    }
}

/// What the attack form holds. The page sends it all back with each change.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttackFields {
    /// Names the phase that the form was filled in for.
    pub phase: String,
    pub attacker: Option<String>,
    /// The attacker that the form was drawn for, to whom its options belong.
    pub drawn_for: Option<String>,
    /// A person, or a barrier.
    pub target: Option<String>,
    pub more_targets: Vec<String>,
    pub options: Options,
    /// The attack in it has just been made.
    pub is_made: bool,
    /// The entry of the attack that is being amended.
    pub amending: Option<i64>,
    /// The encoded form to go back to after an amendment.
    pub back: String,
}

impl AttackFields {
    pub fn read(fields: &Fields) -> Self {
        Self {
            phase: fields.text("phase"),
            attacker: fields.owned("attacker"),
            drawn_for: fields.owned("was"),
            target: fields.owned("target"),
            more_targets: fields.all("also").map(Into::into).collect(),
            options: fields.options(),
            is_made: fields.has("made"),
            amending: fields.number("amend"),
            back: fields.text("back"),
        }
    }

    /// What a button sends to have the form hold this.
    pub(crate) fn encoded(&self) -> String {
        let amending = self.amending.map(|entry| entry.to_string());
        let singles = [
            ("phase", Some(self.phase.as_str())),
            ("attacker", self.attacker.as_deref()),
            ("was", self.drawn_for.as_deref()),
            ("target", self.target.as_deref()),
            ("made", self.is_made.then_some("yes")),
            ("amend", amending.as_deref()),
            ("back", Some(self.back.as_str())),
        ];
        let mut encoder = form_urlencoded::Serializer::new(String::new());
        for (name, value) in singles {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                encoder.append_pair(name, value);
            }
        }
        for target in &self.more_targets {
            encoder.append_pair("also", target);
        }
        for (name, value) in self.options.iter() {
            encoder.append_pair(&option_field(name), value);
        }
        encoder.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attack_form_comes_back_as_it_was_encoded() {
        let mut options = Options::default();
        options.set("target", "running & ducking");
        let form = AttackFields {
            phase: "1.2.Blade".into(),
            attacker: Some("A=B".into()),
            drawn_for: Some("Renée".into()),
            target: Some("--weapon".into()),
            more_targets: vec!["Hex".into(), "Ganger 1".into()],
            options,
            is_made: true,
            amending: Some(7),
            back: "phase=1&also=x".into(),
        };
        assert_eq!(AttackFields::read(&Fields::parse(form.encoded())), form);
    }
}
