//! What a setting brings to every rule set that is played in it: gear, ready-made people, and the
//! names that people write for a stat block's figures.

use std::sync::OnceLock;

use firefight_rules::names;
use serde_json::Value;

use crate::error::Error;
use crate::tree;

/// A built-in file, parsed the first time that it is wanted.
pub struct DataFile {
    pub text: &'static str,
    tree: OnceLock<Value>,
}

impl DataFile {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self {
            text,
            tree: OnceLock::new(),
        }
    }

    pub fn tree(&self) -> &Value {
        self.tree
            .get_or_init(|| toml::from_str(self.text).expect("built-in files are tested"))
    }

    /// The items of one of its lists.
    pub fn list(&self, key: &str) -> &[Value] {
        tree::items(&self.tree()[key])
    }

    fn names(&self, key: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        let items = self.list(key).iter();
        items.filter_map(|item| item["name"].as_str())
    }
}

/// A key of a stat block that a form or a roster asks for.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: &'static str,
    /// Its usual abbreviations, and its longer names.
    pub aliases: &'static [&'static str],
    /// It is seldom stated, so that a blank is no oversight.
    pub optional: bool,
}

impl Field {
    pub(crate) const fn new(key: &'static str, aliases: &'static [&'static str]) -> Self {
        Self {
            key,
            aliases,
            optional: false,
        }
    }

    pub(crate) const fn optional(key: &'static str, aliases: &'static [&'static str]) -> Self {
        Self {
            optional: true,
            ..Self::new(key, aliases)
        }
    }
}

/// A key of a stat block that holds a list of gear, and a list of the catalog.
#[derive(Clone, Copy, Debug)]
pub struct GearKind {
    pub key: &'static str,
    /// The key that a number after a name sets, as in "Mana Bolt 5".
    pub(crate) numbered_by: Option<&'static str>,
    /// The switch of a piece that adds to the rest. A figure set for the whole list spares it.
    pub(crate) add_on: Option<&'static str>,
    /// One piece alone is exported as a table, and not as a list.
    pub(crate) is_mostly_single: bool,
}

impl GearKind {
    pub(crate) const fn plain(key: &'static str) -> Self {
        Self {
            key,
            numbered_by: None,
            add_on: None,
            is_mostly_single: false,
        }
    }
}

/// ```
/// let setting = firefight_content::System::Shadowrun.setting();
/// assert_eq!(setting.template_name("gangers")?, "Ganger");
/// assert!(setting.catalog_names("weapons").any(|name| name == "Ingram Smartgun"));
/// # Ok::<(), firefight_content::Error>(())
/// ```
pub struct SettingData {
    pub catalog: DataFile,
    pub templates: DataFile,
    pub gear: &'static [GearKind],
    pub attributes: &'static [Field],
    pub skills: &'static [Field],
    /// Damage as the GM would type it.
    pub example_damage: &'static str,
    /// The usual ratings of a skill, as a sweep's range.
    pub example_ratings: &'static str,
    /// Other keys that a roster may have as columns.
    pub(crate) extras: &'static [Field],
    /// Weapons that everyone has without listing them.
    pub(crate) bare_hands: &'static [&'static str],
    /// Keys of the scene that hold only for a fight's first turn.
    pub(crate) opening_keys: &'static [&'static str],
}

impl SettingData {
    pub fn template_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.templates.names("template")
    }

    pub fn catalog_names(&self, kind: &str) -> impl Iterator<Item = &str> + Clone + use<'_> {
        self.catalog.names(kind)
    }

    /// The template that someone means by its name, its beginning or its plural.
    pub fn template_name(&self, typed: &str) -> Result<&str, Error> {
        Ok(self.template(typed)?["name"].as_str().unwrap_or_default())
    }

    pub(crate) fn template(&self, typed: &str) -> Result<&Value, Error> {
        let find = |name: &str| names::find("template", name, self.template_names());
        let singular = typed
            .strip_suffix("men")
            .map(|stem| format!("{stem}man"))
            .or_else(|| typed.strip_suffix(['s', 'S']).map(Into::into));
        let by_singular = || find(&singular?).ok();
        let found = find(typed).or_else(|why| by_singular().ok_or(why))?;
        Ok(&self.templates.list("template")[found])
    }

    pub(crate) fn gear_kind(&self, key: &str) -> Option<&GearKind> {
        self.gear.iter().find(|kind| kind.key == key)
    }

    /// The catalog's entry with the whole of this name, or of this alias.
    pub(crate) fn catalog_entry(&self, kind: &str, name: &str) -> Option<&Value> {
        let entries = || self.catalog.list(kind).iter();
        entries().find(|entry| entry["name"] == name).or_else(|| {
            let wanted = names::fold(name);
            entries().find(|entry| {
                let known = tree::items(&entry["also"]).iter().chain([&entry["name"]]);
                let mut known = known.filter_map(Value::as_str);
                known.any(|known| names::fold(known) == wanted)
            })
        })
    }

    /// The piece of gear that someone means, as a stat block has it.
    pub(crate) fn catalog_item(&self, kind: &str, typed: &str) -> Result<Value, Error> {
        let typed = typed.replace("rmour", "rmor");
        let entry = match self.catalog_entry(kind, &typed) {
            Some(entry) => entry,
            None => {
                let found = names::find("catalog entry", &typed, self.catalog_names(kind))?;
                &self.catalog.list(kind)[found]
            }
        };
        let mut item = entry.clone();
        tree::remove(&mut item, "source");
        tree::remove(&mut item, "also");
        Ok(item)
    }
}
