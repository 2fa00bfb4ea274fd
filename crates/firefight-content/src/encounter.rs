//! An encounter as it is written, with the rules files and the party that it is to meet.

use std::borrow::Cow;
use std::path::Path;

use firefight_rules::names;
use serde_json::{Value, json};

use crate::error::{Error, Fault, Problems};
use crate::party::{Host, Party};
use crate::rulebook::{self, Layer};
use crate::samples::{SAMPLES, Sample};
use crate::written::WrittenEntry;
use crate::{Document, Playable, System, stat_block, toml_text, tree};

/// ```
/// use firefight_content::Encounter;
///
/// let text = r#"
/// system = "shadowrun"
///
/// [[combatant]]
/// template = "Ganger"
/// count = 2
/// "#;
/// let encounter = Encounter::parse("gang.toml", text.as_bytes())?;
/// assert_eq!(encounter.any_fight()?.names(), ["Ganger 1", "Ganger 2"]);
/// # Ok::<(), firefight_content::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Encounter {
    pub system: System,
    pub(crate) document: Document,
    /// Each is laid over those before it. The encounter's own table comes first.
    rules_files: Vec<Document>,
    /// The campaign's, if it is to be met there.
    pub party: Option<Party>,
    /// A sample's players never change a member's figures.
    pub(crate) is_sample: bool,
}

impl Encounter {
    /// A file, or a built-in sample if no file has that name.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let name = path.display().to_string();
        if !path.is_file()
            && let Some(sample) = Self::sample(&name)
        {
            return Ok(sample);
        }
        if !path.exists() {
            let hint = names::hint(&name, &SAMPLES.map(|sample| sample.name));
            return Err(Problems::one(name, Error::NoFileOrSample { hint }));
        }
        let mut document = Document::open(path)?;
        let folder = path.parent().unwrap_or(path);
        let rules = take_rules_file(&mut document).map(|file| Document::open(&folder.join(file)));
        let rules = rules.transpose()?;
        Ok(Self::of(document)?.with_rules(rules))
    }

    pub fn sample(name: &str) -> Option<Self> {
        let document = Sample::named(name)?.document();
        Some(Self {
            is_sample: true,
            ..Self::of(document).expect("built-in files are tested")
        })
    }

    /// One that did not come from the disk, and so cannot name a rules file there.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problems> {
        Self::of(Document::parse(name, bytes)?)
    }

    pub fn of(document: Document) -> Result<Self, Problems> {
        let blame = |key: &str, error: Error| document.problems([Fault::new(key, error)]);
        let system = read_system(&document.tree).map_err(|why| blame("system", why))?;
        if document.tree["rules"].is_string() {
            return Err(blame("rules", Error::RulesFileInUpload));
        }
        Ok(Self::of_system(system, document))
    }

    /// One that the program has written, and whose `system` is known.
    pub(crate) fn of_system(system: System, document: Document) -> Self {
        Self {
            system,
            document,
            rules_files: Vec::new(),
            party: None,
            is_sample: false,
        }
    }

    /// Lays a rules file over its rules.
    #[must_use]
    pub fn with_rules(mut self, file: Option<Document>) -> Self {
        self.rules_files.extend(file);
        self
    }

    /// As it would be in a campaign: with the party, and with the house rules beneath its own.
    #[must_use]
    pub fn hosted(&self, host: &Host) -> Self {
        Self {
            party: Some(host.party.clone()),
            ..self.clone().under(host.house_rules.clone())
        }
    }

    /// Puts a campaign's house rules beneath its own.
    #[must_use]
    pub fn under(mut self, mut house_rules: Value) -> Self {
        if let Some(own) = self.document.tree.get("rules") {
            tree::merge_changes(&mut house_rules, own);
        }
        if !house_rules.is_null() {
            self.document.tree["rules"] = house_rules;
        }
        self
    }

    /// The name of its file.
    pub fn source(&self) -> &str {
        &self.document.name
    }

    /// Its keys as they are written, for JSON.
    pub fn tree(&self) -> &Value {
        &self.document.tree
    }

    pub fn to_toml(&self) -> String {
        toml_text::file(self.tree())
    }

    pub fn read_rules<G: Playable>(&self) -> Result<G::Rules, Problems> {
        let own = Layer::of_encounter(&self.document);
        let files = self.rules_files.iter().map(Layer::of_file);
        rulebook::read::<G>(&own.into_iter().chain(files).collect::<Vec<_>>())
    }

    /// Puts these changes to the built-in rules in place of all that it had.
    pub(crate) fn replace_rules(&mut self, changes: Value) {
        self.document.tree["rules"] = changes;
        self.rules_files.clear();
    }

    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = WrittenEntry<'_>> + Clone {
        let tables = tree::items(&self.tree()["combatant"]);
        tables.iter().map(WrittenEntry)
    }

    pub(crate) fn entries_mut(&mut self) -> &mut Vec<Value> {
        let listed = &mut self.document.tree["combatant"];
        if !listed.is_array() {
            *listed = tree::items(listed).into();
        }
        listed.as_array_mut().expect("it has just been made a list")
    }

    /// An entry's table, with the member that it stands for written out. Nothing if they have left
    /// the party.
    pub(crate) fn resolve<'a>(
        &self,
        entry: WrittenEntry<'a>,
    ) -> Result<Option<Cow<'a, Value>>, Error> {
        let Some(reference) = entry.member() else {
            return Ok(Some(Cow::Borrowed(entry.0)));
        };
        let party = self.party.as_ref().ok_or(Error::MemberWithoutParty)?;
        let Some(member) = party.referred_to(&reference)? else {
            return Ok(None);
        };
        let mut own = stat_block::write(self.system.setting(), &member.person, &member.sheet);
        tree::remove(&mut own, "side");
        Ok(Some(Cow::Owned(entry.laid_over(own)?)))
    }

    /// For people who are taken out of their encounter. Its barriers stay, so those behind one lose
    /// that cover. It gives their names.
    pub(crate) fn leave_barriers(&mut self) -> Vec<String> {
        let barriers = tree::items(&self.tree()["barrier"]).iter();
        let barriers: Vec<String> = barriers
            .filter_map(|one| tree::text(&one["name"]))
            .collect();
        let is_barrier = |cover: String| {
            names::fold(&cover) != "partial" && names::find("barrier", &cover, &barriers).is_ok()
        };
        let mut sheltered = Vec::new();
        for table in self.entries_mut() {
            let outline = WrittenEntry(table).outline();
            if outline.cover.is_some_and(is_barrier) {
                tree::remove(table, "cover");
                sheltered.extend(outline.name);
            }
        }
        sheltered
    }

    /// The name that each entry's people go by, before numbering. It is blank if there is none.
    pub fn entry_names(&self) -> Vec<String> {
        let name_of = |entry| {
            let table = self.resolve(entry).ok()??;
            let outline = WrittenEntry(&table).outline();
            let setting = self.system.setting();
            let of_template = || Some(setting.template_name(&outline.template?).ok()?.into());
            outline.name.or_else(of_template)
        };
        let names = self.entries().map(name_of);
        names.map(Option::unwrap_or_default).collect()
    }
}

/// The path that `rules` gives, if it is not a table.
pub(crate) fn take_rules_file(document: &mut Document) -> Option<String> {
    let file = document.tree["rules"].as_str()?.to_owned();
    document.tree["rules"] = json!({});
    Some(file)
}

fn read_system(root: &Value) -> Result<System, Error> {
    if let Some(name) = tree::text(&root["system"]) {
        return Ok(name.parse()?);
    }
    let quoted = System::ALL.map(|system| format!("\"{}\"", system.name()));
    let choices = names::list(quoted, "or");
    Err(Error::NoSystem { choices })
}
