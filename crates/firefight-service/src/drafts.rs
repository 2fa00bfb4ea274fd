//! Where encounters are kept while they are prepared. Each is checked before it is kept.

use firefight_campaign::Campaign;
use firefight_content::Encounter;
use firefight_content::draft::Draft;
use firefight_content::party::{Host, Turnout};

use crate::error::Error;

const SETTING: &str = "drafts";
const MOST_DRAFTS: usize = 500;

/// A draft's number is its place. A deleted one leaves a gap, so a stale tab cannot edit another.
type Stored = Vec<Option<Draft>>;

pub(crate) struct NumberedDraft {
    pub number: usize,
    pub draft: Draft,
}

#[derive(Clone, Copy)]
pub(crate) struct Drafts<'a>(pub &'a Campaign);

impl Drafts<'_> {
    /// Oldest first.
    pub fn all(self) -> Result<Vec<NumberedDraft>, Error> {
        let stored: Stored = self.0.stored_setting(SETTING)?;
        let numbered = |(number, draft): (usize, Option<Draft>)| {
            draft.map(|draft| NumberedDraft { number, draft })
        };
        Ok(stored
            .into_iter()
            .enumerate()
            .filter_map(numbered)
            .collect())
    }

    pub fn get(self, number: usize) -> Result<Draft, Error> {
        let stored: Stored = self.0.stored_setting(SETTING)?;
        stored
            .into_iter()
            .nth(number)
            .flatten()
            .ok_or(Error::DraftGone)
    }

    /// The party and the house rules that a draft would meet.
    pub fn host_of(self, draft: &Draft) -> Result<Host, Error> {
        Ok(self.0.host_for(draft.system(), Turnout::Usual)?)
    }

    /// A draft as starting it now would have it.
    pub fn hosted(self, number: usize, turnout: Turnout) -> Result<Encounter, Error> {
        Ok(self.0.host(self.get(number)?.encounter(), turnout)?)
    }

    /// Gives its number.
    pub fn add(self, draft: Draft) -> Result<usize, Error> {
        self.0.change_setting(SETTING, |stored: &mut Stored| {
            if stored.iter().flatten().count() >= MOST_DRAFTS {
                return Err(Error::TooManyDrafts { most: MOST_DRAFTS });
            }
            let host = self.host_of(&draft)?;
            stored.push(Some(draft.checked(&host)?));
            Ok(stored.len() - 1)
        })
    }

    /// Puts what `change` makes of a draft in its place, or with nothing deletes it.
    pub fn replace(
        self,
        number: usize,
        change: impl FnOnce(Draft) -> Result<Option<Draft>, Error>,
    ) -> Result<(), Error> {
        self.0.change_setting(SETTING, |stored: &mut Stored| {
            let place = stored.get_mut(number).ok_or(Error::DraftGone)?;
            *place = change(place.take().ok_or(Error::DraftGone)?)?;
            Ok(())
        })
    }
}
