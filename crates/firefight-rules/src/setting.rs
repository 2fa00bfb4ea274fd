//! A setting: a game's stat blocks, which every rule set for that game shares.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Defect;

/// A value that is stored with a fight.
pub trait Stored:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

impl<T> Stored for T where
    T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}

/// A sheet has three parts: its *figures*, such as Body; its *wear*, such as wounds and rounds
/// fired, which goes from fight to fight; and its *stance*, such as cover, which belongs to one
/// fight.
pub trait Setting: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// As an encounter file's `system` has it.
    const NAME: &'static str;
    const TITLE: &'static str;
    /// Of distance.
    const UNIT: &'static str;

    /// A stat block. Its serde form is its form in a file.
    type Sheet: Stored;

    /// Refuses a sheet that a file should not have. A stored fight is not asked, so this can grow
    /// stricter.
    fn check_sheet(sheet: &Self::Sheet) -> Result<(), Defect>;

    /// One sheet's figures, with the wear and the stance of others, or with none.
    fn assemble(
        figures: &Self::Sheet,
        wear: Option<&Self::Sheet>,
        stance: Option<&Self::Sheet>,
    ) -> Self::Sheet;
}
