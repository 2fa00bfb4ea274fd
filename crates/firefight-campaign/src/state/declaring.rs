//! An attack or an action that has been ordered, as the rules take it.

use firefight_content::Playable;
use firefight_rules::options::WEAPON;
use firefight_rules::{Action, Attack, Fight, Id, Options};

use crate::order::{ActionOrder, AttackOrder, Target};
use crate::{CampaignRefusal, Error};

/// The option that names a weapon from among someone's spells.
const SPELL: &str = "spell";

impl AttackOrder {
    pub(crate) fn declare<G: Playable>(&self, fight: &Fight<G>) -> Result<Attack<G>, Error> {
        Ok(match &self.target {
            Target::People(people) if people.is_empty() => Err(CampaignRefusal::NoTarget)?,
            Target::People(people) => fight.declare(self.attacker, people, &self.options)?,
            Target::Barrier(name) => {
                let Some(option) = G::obstacle(fight, name, None) else {
                    let name = name.clone();
                    return Err(CampaignRefusal::NoSuchBarrier { name }.into());
                };
                let options = self.options.clone().with(option, name);
                fight.declare(self.attacker, &[], &options)?
            }
        })
    }

    /// Names its weapon in full, in place of a few letters or whichever is in hand.
    pub(crate) fn name_weapon<G: Playable>(&mut self, fight: &Fight<G>) -> Result<(), Error> {
        let weapon = G::weapons(fight.kit(self.attacker))[self.declare(fight)?.weapon];
        self.options = without(&self.options, SPELL).with(&WEAPON, weapon);
        Ok(())
    }

    /// Lays options over its own, or with `afresh` puts them in their place.
    pub(crate) fn amend(&mut self, options: &Options, afresh: bool) {
        if afresh {
            self.options = Options::default();
        }
        if options.iter().any(|(name, _)| name == SPELL) {
            self.options.remove(&WEAPON);
        }
        for (name, value) in options.iter() {
            self.options.set(name, value);
        }
    }
}

fn without(options: &Options, unwanted: &str) -> Options {
    let mut rest = Options::default();
    for (name, value) in options.iter().filter(|(name, _)| *name != unwanted) {
        rest.set(name, value);
    }
    rest
}

impl ActionOrder {
    pub(crate) fn declare<G: Playable>(&self, fight: &Fight<G>, who: Id) -> Result<Action, Error> {
        Ok(match *self {
            Self::Declare { count } => Action::Declare(count),
            Self::Aim => Action::Aim,
            Self::MoveTo { position } => Action::Move(position),
            Self::MoveToward { other } => Action::Move(fight.toward(who, other).ok_or_else(
                || CampaignRefusal::NoNearer {
                    mover: fight.name_of(who).into(),
                    other: fight.name_of(other).into(),
                },
            )?),
            Self::Reload { ref weapon } => Action::Reload(fight.find_weapon(who, weapon)?),
            Self::Ready { ref weapon } => Action::Ready(fight.find_weapon(who, weapon)?),
            Self::Stand => Action::Stand,
            Self::DropProne => Action::DropProne,
            Self::Duck => Action::Duck,
            Self::FirstAid { patient } => Action::FirstAid(patient),
            Self::Hold => Action::Hold,
            Self::Dodge => Action::Dodge,
            Self::Block => Action::Block,
            Self::AllOutAttack => Action::AllOutAttack,
            Self::AllOutDefense => Action::AllOutDefense,
            Self::Other => Action::Other,
        })
    }
}
