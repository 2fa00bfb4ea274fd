//! All that changes in a fight, apart from its cast and rules.

use firefight_content::Playable;
use firefight_rules::{Clock, Fight, Status};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Moment<G: Playable> {
    pub(crate) scene: G::Scene,
    pub(crate) clock: Clock,
    pub(crate) status: Vec<Status<G>>,
}

impl<G: Playable> Moment<G> {
    pub(crate) fn of(fight: &Fight<G>) -> Self {
        Self {
            scene: fight.scene.clone(),
            clock: fight.clock.clone(),
            status: fight.status.clone(),
        }
    }

    /// The fight at this moment. Anyone who has joined since is as they are now.
    pub(crate) fn shown_in(&self, fight: &Fight<G>) -> Fight<G> {
        let mut shown = fight.clone();
        shown.scene.clone_from(&self.scene);
        shown.clock.clone_from(&self.clock);
        shown
            .status
            .iter_mut()
            .zip(&self.status)
            .for_each(|(status, then)| *status = *then);
        shown.muster();
        shown
    }

    /// Takes up what changed from `before` to `after`, apart from whose turn it is.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        if before.scene != after.scene {
            self.scene.clone_from(&after.scene);
        }
        for (index, status) in after.status.iter().enumerate() {
            match self.status.get_mut(index) {
                Some(kept) if before.status.get(index) != Some(status) => *kept = *status,
                Some(_) => {}
                None => self.status.push(*status),
            }
        }
    }
}
