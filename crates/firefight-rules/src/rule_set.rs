//! A rule set's types and tables.

use std::fmt::Debug;
use std::hash::Hash;

use firefight_dice::Key;

use crate::setting::Stored;
use crate::{Defect, Setting, Ties};

pub trait RuleSet: Copy + Debug + Default + Eq + Hash + Send + Sync + 'static {
    type Setting: Setting<Sheet = Self::Sheet>;

    const NAME: &'static str = <Self::Setting as Setting>::NAME;
    const TITLE: &'static str = <Self::Setting as Setting>::TITLE;
    const UNIT: &'static str = <Self::Setting as Setting>::UNIT;

    /// The setting's stat block.
    type Sheet: Stored;
    /// The tables and switches.
    type Rules: Stored;
    /// Light, weather, barriers: the keys that a game adds to the top of an encounter file.
    type Scene: Stored + Default;
    /// A sheet with its names resolved against the rules.
    type Kit: Debug + PartialEq + Send + Sync;
    /// All that changes about one person.
    type Condition: Stored + Copy;
    /// What an attack's options come to.
    type AttackOptions: Clone + Debug + Send + Sync;
    /// What one attack does to one person.
    type Harm: Key + Default + Debug;
    /// Something that a rule tells the log of.
    type RuleEvent: Clone + Debug;

    /// Refuses tables that a rules file should not have. A stored fight is not asked, so this can
    /// grow stricter.
    fn check_rules(rules: &Self::Rules) -> Result<(), Defect>;

    /// Resolves the tables' names.
    fn prepare(rules: &mut Self::Rules) -> Result<(), Defect>;

    /// Checks the scene's names, and spells them as the rules do.
    fn prepare_scene(rules: &Self::Rules, scene: &mut Self::Scene) -> Result<(), Defect>;

    fn kit(rules: &Self::Rules, sheet: &Self::Sheet) -> Result<Self::Kit, Defect>;

    /// Everything that someone can attack with. An attack's `weapon` is an index into this.
    fn weapons(kit: &Self::Kit) -> Vec<&str>;

    /// How far apart people at one position stand, which is also how far melee reaches.
    fn abreast(rules: &Self::Rules) -> i32;

    fn ties(rules: &Self::Rules) -> Ties;

    /// The most turns that a simulated fight lasts.
    fn turn_limit(rules: &Self::Rules) -> i32;
}
