//! An encounter file, and the fight that it sets up.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use firefight_rules::limits::{DISTANCE, within};
use firefight_rules::{Defect, Fight, Refusal, names};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::lineup::Lineup;
use crate::party::{LEFT_OUT, MEMBER, Party};
use crate::{Document, Playable, Problems, SAMPLES, Staged, System, patch, reader, rulebook};

const KEYS: [&str; 6] = ["system", "name", "distance", LEFT_OUT, "rules", "combatant"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Heading {
    name: String,
    #[serde(deserialize_with = "within::<0, DISTANCE, _, _>")]
    distance: Option<i32>,
    left_out: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Encounter {
    pub system: System,
    pub document: Document,
    /// Rules files, each laid over those before it. The encounter's own table comes first.
    pub rules: Vec<Document>,
    /// The campaign's, if it is to be met there.
    pub party: Option<Party>,
    /// A sample's players never change a member's figures.
    pub is_sample: bool,
}

impl Encounter {
    /// A file, or a built-in sample if no file has that name.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let name = path.display().to_string();
        if !path.is_file() {
            match Self::sample(&name) {
                Some(sample) => return Ok(sample),
                None if !path.exists() => {
                    return Err(Problems::one(
                        &name,
                        format!(
                            "there is no such file or sample{}",
                            names::hint(&name, &SAMPLES.map(|sample| sample.0))
                        ),
                    ));
                }
                None => {}
            }
        }
        let mut document = Document::open(path)?;
        let file = document.tree["rules"]
            .as_str()
            .map(|file| path.parent().unwrap_or(path).join(file));
        let rules = file.map(|file| Document::open(&file)).transpose()?;
        if rules.is_some() {
            document.tree["rules"] = json!({});
        }
        Ok(Self {
            rules: rules.into_iter().collect(),
            ..Self::of(document)?
        })
    }

    pub fn sample(name: &str) -> Option<Self> {
        let (name, text) = SAMPLES
            .iter()
            .find(|sample| sample.0.eq_ignore_ascii_case(name))?;
        Some(Self {
            is_sample: true,
            ..Self::parse(name, text.as_bytes()).expect("built-in files are tested")
        })
    }

    /// One that did not come from the disk, and so cannot name a rules file there.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        Self::of(Document::parse(name, bytes)?)
    }

    pub fn of(document: Document) -> Result<Self, Problems> {
        let system = match document.tree.get("system").and_then(reader::text) {
            Some(name) => name.parse(),
            None => Err(Refusal(format!(
                "`system` is missing: it is {}",
                names::list(
                    System::ALL.map(|system| format!("\"{}\"", system.name())),
                    "or"
                )
            ))),
        };
        let system = system.map_err(|why| document.problems([Defect::new("system", why)]))?;
        if document.tree["rules"].is_string() {
            return Err(document.problems([Defect::new(
                "rules",
                "an uploaded encounter cannot name a file: put the rules in a [rules] table",
            )]));
        }
        Ok(Self {
            system,
            document,
            rules: Vec::new(),
            party: None,
            is_sample: false,
        })
    }

    pub fn with_rules(mut self, file: Option<&Path>) -> Result<Self, Problems> {
        self.rules.extend(file.map(Document::open).transpose()?);
        Ok(self)
    }

    /// Puts a campaign's house rules beneath the encounter's own.
    #[must_use]
    pub fn under(mut self, house: Value) -> Self {
        let own = std::mem::replace(&mut self.document.tree["rules"], house);
        if !own.is_null() {
            patch::merge_changes(&mut self.document.tree["rules"], &own);
        }
        self
    }

    /// The `[[combatant]]` tables, as written.
    pub fn entries(&self) -> &[Value] {
        match &self.document.tree["combatant"] {
            Value::Array(entries) => entries,
            Value::Null => &[],
            one => std::slice::from_ref(one),
        }
    }

    /// An entry, with the member that it stands for written out. Nothing if they have left the party.
    pub fn resolve<'a>(&self, entry: &'a Value) -> Result<Option<Cow<'a, Value>>, Refusal> {
        let Some(key) = entry.get(MEMBER) else {
            return Ok(Some(Cow::Borrowed(entry)));
        };
        let Some(party) = &self.party else {
            return Err(Refusal(
                "this stands for a member of the party, which only a campaign has: add --party"
                    .into(),
            ));
        };
        let Some(member) = party.referred_to(key)? else {
            return Ok(None);
        };
        let mut table = member.table.clone();
        for (key, value) in entry
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != MEMBER)
        {
            if ["name", "player", "count", "template"].contains(&key.as_str()) {
                return Err(Refusal(format!("a member's `{key}` cannot be given here")));
            }
            patch::overlay(&mut table[key], value);
        }
        Ok(Some(Cow::Owned(table)))
    }

    /// The name that each entry's people go by, before numbering.
    pub fn entry_names<G: Playable>(&self) -> Vec<String> {
        let name_of = |entry: &Value| {
            let table = self.resolve(entry).ok()??;
            let of_template = || {
                reader::text(
                    &crate::entry::template::<G>(table["template"].as_str()?).ok()?["name"],
                )
            };
            reader::text(&table["name"]).or_else(of_template)
        };
        self.entries()
            .iter()
            .map(|entry| name_of(entry).unwrap_or_default())
            .collect()
    }

    /// Sets a key of one entry, of the rules (`rules.recoil`), or of the encounter itself.
    pub fn set(&mut self, entry: Option<usize>, path: &str, text: &str) -> Result<(), Refusal> {
        let value = patch::typed(text)?;
        match (entry, path.strip_prefix("rules.")) {
            (Some(index), _) => {
                let listed = &mut self.document.tree["combatant"];
                patch::set(
                    if listed.is_array() {
                        &mut listed[index]
                    } else {
                        listed
                    },
                    path,
                    &value,
                )
            }
            (None, Some(path)) => {
                let changed = crate::with_game!(self.system, G => rulebook::changed::<G>(&self.read_rules::<G>()?, &[(path, text)]).map(|rules| rulebook::changes::<G>(&rules)))?;
                self.document.tree["rules"] = changed;
                self.rules.clear();
                Ok(())
            }
            (None, None) => patch::set(&mut self.document.tree, path, &value),
        }
    }

    /// How far apart sides stand when a file does not say.
    pub fn usual_distance<G: Playable>(rules: &G::Rules) -> i32 {
        5 * G::abreast(rules)
    }

    pub fn read_rules<G: Playable>(&self) -> Result<G::Rules, Problems> {
        let own = self
            .document
            .tree
            .get("rules")
            .map(|tree| (&self.document, "rules", tree));
        rulebook::read::<G>(
            own.into_iter()
                .chain(self.rules.iter().map(rulebook::layer)),
        )
    }

    pub fn fight<G: Playable>(&self) -> Result<Fight<G>, Problems> {
        self.stage().map(|staged| staged.fight)
    }

    /// The fight, with what it means for the party.
    pub fn stage<G: Playable>(&self) -> Result<Staged<G>, Problems> {
        let (tree, rules) = (&self.document.tree, self.read_rules::<G>()?);
        let mut defects = Vec::new();
        let part = Value::Object(
            ["name", "distance", LEFT_OUT]
                .iter()
                .filter_map(|&key| Some((key.into(), tree.get(key)?.clone())))
                .collect(),
        );
        let heading: Heading = reader::read(&part, &[]).unwrap_or_else(|found| {
            defects.extend(found);
            Heading::default()
        });
        let mut scene: G::Scene = reader::read(tree, &KEYS).unwrap_or_else(|found| {
            defects.extend(found);
            G::Scene::default()
        });
        defects.extend(G::prepare_scene(&rules, &mut scene).err());
        let name = if heading.name.is_empty() {
            format!("A {} fight", G::TITLE)
        } else {
            heading.name
        };
        defects.extend(
            names::check_name(&name)
                .err()
                .map(|why| Defect::new("name", why)),
        );
        if self.entries().is_empty() {
            defects.push(Defect::new("", "there is no [[combatant]]"));
        }

        let apart = heading
            .distance
            .unwrap_or(Self::usual_distance::<G>(&rules));
        let rules = Arc::new(rules);
        let lineup = Lineup::read(self, &*rules, &heading.left_out);
        let (staged, found) = lineup.muster(Fight::new(name, Arc::clone(&rules), scene), apart);
        defects.extend(found);
        if defects.is_empty() && staged.fight.cast.is_empty() {
            defects.push(Defect::new("", "there is nobody in it: every `count` is 0"));
        }
        if defects.is_empty() {
            defects.extend(G::check_sides(&staged.fight).err());
        }
        self.document.problems(defects).or(staged)
    }
}
