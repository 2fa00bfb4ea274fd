//! The campaign, with what has been read from it kept until it changes.

use std::cell::RefCell;
use std::sync::Arc;

use firefight_campaign::{Campaign, Current, FightRow, Screens, Session};

use crate::error::Error;

/// The fight on the table.
#[derive(Clone)]
pub(crate) struct LiveFight {
    pub row: FightRow,
    /// The entry that holds its state.
    pub head: i64,
    pub session: Arc<dyn Session>,
}

pub(crate) struct OpenCampaign {
    pub campaign: Campaign,
    fight: Kept<Option<LiveFight>>,
    /// One view serves every player's screen.
    screens: Kept<Arc<Screens>>,
}

impl OpenCampaign {
    pub fn new(campaign: Campaign) -> Self {
        Self {
            campaign,
            fight: Kept::default(),
            screens: Kept::default(),
        }
    }

    pub fn fight(&self) -> Result<Option<LiveFight>, Error> {
        self.fight.read(&self.campaign, |campaign| {
            let Some(Current { fight, head }) = campaign.current()? else {
                return Ok(None);
            };
            let session = campaign.session()?;
            Ok(session.map(|session| LiveFight {
                row: fight,
                head,
                session: session.into(),
            }))
        })
    }

    pub fn required_fight(&self) -> Result<LiveFight, Error> {
        self.fight()?.ok_or(Error::NoFight)
    }

    pub fn screens(&self) -> Result<Arc<Screens>, Error> {
        self.screens
            .read(&self.campaign, |campaign| Ok(Arc::new(campaign.screens()?)))
    }

    /// For a change that may leave the revision as it was.
    pub fn forget(&self) {
        self.fight.0.take();
        self.screens.0.take();
    }
}

/// Something that was read from the campaign at one revision.
struct Kept<T>(RefCell<Option<AtRevision<T>>>);

struct AtRevision<T> {
    revision: i64,
    value: T,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T: Clone> Kept<T> {
    fn read(
        &self,
        campaign: &Campaign,
        afresh: impl FnOnce(&Campaign) -> Result<T, Error>,
    ) -> Result<T, Error> {
        campaign.snapshot(|| {
            let revision = campaign.revision()?;
            let value = match self.0.take().filter(|kept| kept.revision == revision) {
                Some(kept) => kept.value,
                None => afresh(campaign)?,
            };
            self.0.replace(Some(AtRevision {
                revision,
                value: value.clone(),
            }));
            Ok(value)
        })
    }
}
