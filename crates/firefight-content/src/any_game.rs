//! The one place where this crate turns a game's name into its type, and all that goes through it.

use std::marker::PhantomData;
use std::sync::Arc;

use firefight_rules::Fight;
use serde_json::Value;

use crate::error::{Fault, Problems};
use crate::rulebook::{self, Rulebook};
use crate::staging::{Admission, Remark, Staged};
use crate::{AnyFight, CombatantEntry, Document, Encounter, Playable, System};
use crate::{export, stat_block};

pub(crate) type AnyStaged = Staged<Box<dyn AnyFight>>;

pub(crate) trait AnyGame: Sync {
    fn rules_of_files(&self, files: &[Document]) -> Result<Rulebook, Problems>;
    fn rules_of(&self, encounter: &Encounter) -> Result<Rulebook, Problems>;
    fn change_rule(&self, rules: &Rulebook, key: &str, text: &str) -> Result<Rulebook, Problems>;
    fn stage(&self, encounter: &Encounter) -> Result<AnyStaged, Problems>;
    /// Each entry with its template and catalog names written out, or as it is if it cannot be.
    fn in_full(&self, encounter: &Encounter) -> Result<Vec<Value>, Problems>;
    /// A fight with no scene under the built-in rules, in which to try people out.
    fn audition(&self) -> Box<dyn Audition>;
}

pub(crate) trait Audition {
    /// Brings a table's people into the fight, and gives it written out in full.
    fn admit(&mut self, table: &Value) -> Result<Value, Vec<Fault>>;
    fn head_count(&self) -> usize;
}

impl System {
    pub(crate) fn game(self) -> &'static dyn AnyGame {
        with_game!(self, G => &Typed::<G>(PhantomData))
    }
}

struct Typed<G>(PhantomData<G>);

impl<G: Playable> AnyGame for Typed<G> {
    fn rules_of_files(&self, files: &[Document]) -> Result<Rulebook, Problems> {
        Ok(Rulebook::of::<G>(&rulebook::of_files::<G>(files)?))
    }

    fn rules_of(&self, encounter: &Encounter) -> Result<Rulebook, Problems> {
        Ok(Rulebook::of::<G>(&encounter.read_rules::<G>()?))
    }

    fn change_rule(&self, rules: &Rulebook, key: &str, text: &str) -> Result<Rulebook, Problems> {
        let changed = rulebook::with_key::<G>(rules.values.clone(), key, text)?;
        Ok(Rulebook::of::<G>(&changed))
    }

    fn stage(&self, encounter: &Encounter) -> Result<AnyStaged, Problems> {
        let staged = encounter.stage::<G>()?;
        Ok(staged.map(|fight| Box::new(fight) as Box<dyn AnyFight>))
    }

    fn in_full(&self, encounter: &Encounter) -> Result<Vec<Value>, Problems> {
        let rules = encounter.read_rules::<G>()?;
        let in_full = |table: &Value| match CombatantEntry::<G>::read(&rules, table) {
            Ok(entry) => export::entry(&entry),
            Err(_) => table.clone(),
        };
        Ok(encounter.entries().map(|entry| in_full(entry.0)).collect())
    }

    fn audition(&self) -> Box<dyn Audition> {
        let rules = Arc::new(rulebook::built_in::<G>());
        Box::new(BareFight::<G> {
            fight: Fight::new(String::new(), rules, Default::default()),
            admission: Admission::default(),
        })
    }
}

struct BareFight<G: Playable> {
    fight: Fight<G>,
    admission: Admission,
}

impl<G: Playable> Audition for BareFight<G> {
    fn admit(&mut self, table: &Value) -> Result<Value, Vec<Fault>> {
        let entry = CombatantEntry::<G>::read(self.fight.rules(), table)?;
        for who in entry.people(0) {
            self.admission.admit(&mut self.fight, who, 0, false)?;
        }
        Ok(export::entry(&entry))
    }

    fn head_count(&self) -> usize {
        self.fight.ids().count()
    }
}

impl Rulebook {
    pub fn built_in(system: System) -> Self {
        Self::read(system, &[]).expect("built-in files are tested")
    }

    /// The built-in rules with each file laid over those before it.
    pub fn read(system: System, files: &[Document]) -> Result<Self, Problems> {
        system.game().rules_of_files(files)
    }

    /// The built-in rules with what `changes` gave laid over them.
    pub fn with_house_rules(system: System, changes: &Value) -> Result<Self, Problems> {
        let file = Document::of_tree("the campaign's rules", changes.clone());
        Self::read(system, &[file])
    }

    /// These rules with a dotted key set, as typed.
    pub fn changed(&self, key: &str, text: &str) -> Result<Self, Problems> {
        self.system.game().change_rule(self, key, text)
    }
}

impl Encounter {
    pub fn any_fight(&self) -> Result<Box<dyn AnyFight>, Problems> {
        Ok(self.stage_any()?.fight)
    }

    pub(crate) fn stage_any(&self) -> Result<AnyStaged, Problems> {
        self.system.game().stage(self)
    }

    /// What someone who is only looking at the fight may not expect.
    pub fn remarks(&self) -> Result<Vec<Remark>, Problems> {
        Ok(self.stage_any()?.remarks())
    }

    pub fn rulebook(&self) -> Result<Rulebook, Problems> {
        self.system.game().rules_of(self)
    }

    /// Sets a dotted key of its rules, as typed.
    pub fn set_rule(&mut self, key: &str, text: &str) -> Result<(), Problems> {
        self.replace_rules(self.rulebook()?.changed(key, text)?.changes());
        Ok(())
    }

    /// Sets a dotted key of one entry, of the rules (`rules.recoil`), or of the encounter itself.
    pub fn set(&mut self, entry: Option<usize>, path: &str, text: &str) -> Result<(), Problems> {
        if let Some(key) = path.strip_prefix("rules.").filter(|_| entry.is_none()) {
            return self.set_rule(key, text);
        }
        let setting = self.system.setting();
        let value = stat_block::value_for(path, text)?;
        let table = match entry {
            Some(index) => &mut self.entries_mut()[index],
            None => &mut self.document.tree,
        };
        Ok(stat_block::set(setting, table, path, &value)?)
    }
}

impl AnyStaged {
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let everyone = self.fight.names();
        let changed = self.changed.iter();
        let names: Vec<String> = changed.map(|who| everyone[who.index()].into()).collect();
        let mut remarks = self.notes.clone();
        if !names.is_empty() {
            remarks.push(Remark::OtherFigures { names });
        }
        remarks
    }
}
