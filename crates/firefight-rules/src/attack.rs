//! The road that every attack takes, in play, in exact odds and in simulation:
//!
//! 1. [`Fight::declare`] reads its options, and [`Fight::allows`] checks it.
//! 2. The fight is read once, into a [`Matchup`](crate::Matchup).
//! 3. [`Shots::shot`] has the target choose a defense, and works out every figure.
//! 4. [`Shots::roll_to_hit`] and [`Shots::land`] roll that shot, and give each person's harm.
//! 5. [`AttackChecks::spend`] takes the attack's cost, and [`Fight::harm`] applies each harm.
//!
//! Steps 2 to 4 change nothing. Three things keep their odds exact: a `stage` has no effect but its
//! value, no target reads another's result, and rolls that targets share come first.

use firefight_dice::Working;

use crate::{
    Attack, Characters, Declarations, Declared, DefenseCost, Fight, Harms, Id, Matchup, Outcome,
    Refusal, Shots, Source, Wounds,
};

/// Which attacks the rules allow, and what one costs.
pub trait AttackChecks: Wounds {
    /// Refuses what could never be done with this weapon.
    fn lawful(fight: &Fight<Self>, attack: &Attack<Self>) -> Result<(), Refusal>;

    /// Refuses what cannot be done from here, or now.
    fn feasible(fight: &Fight<Self>, attack: &Attack<Self>) -> Result<(), Refusal>;

    /// Why something that an attack states will do nothing. The attack is allowed all the same.
    fn caveat(fight: &Fight<Self>, attack: &Attack<Self>) -> Option<Refusal>;

    /// Whether the weapon wants reloading for this attack.
    fn is_dry(fight: &Fight<Self>, attack: &Attack<Self>) -> bool;

    /// What an attack costs, hit or miss: actions, ammunition, recoil, wear.
    fn spend<C: Source<Self>>(fight: &mut Fight<Self>, attack: &Attack<Self>, source: &mut C);
}

pub trait Attacks: Declarations + AttackChecks + Shots {
    /// Whether an attack can turn on the attacker, by a parry or by Drain.
    const HURTS_ATTACKER: bool;

    /// What the log says of an attack before it is rolled.
    fn announcement(attack: &Attack<Self>, fight: &Fight<Self>) -> Self::RuleEvent;

    /// An attack on an area, or on any number of people but one. It makes a shot for each.
    fn roll_on_several<C: Source<Self>>(
        fight: &Fight<Self>,
        attack: &Attack<Self>,
        harms: &mut Harms<Self>,
        source: &mut C,
    ) -> Result<(), C::Pause>;
}

/// All that an attack on one person does.
pub struct Resolution<H> {
    pub defense_cost: DefenseCost<H>,
    pub outcome: Outcome<H>,
}

impl<H> Resolution<H> {
    fn shares(self, characters: Characters) -> [(Id, H); 3] {
        [
            self.defense_cost.share(characters),
            (characters.target.id, self.outcome.to_target),
            (characters.attacker.id, self.outcome.to_attacker),
        ]
    }
}

fn share_of<G: Wounds>(who: Id, harms: impl IntoIterator<Item = (Id, G::Harm)>) -> G::Harm {
    let theirs = harms.into_iter().filter(|(owner, _)| *owner == who);
    theirs
        .map(|(_, harm)| harm)
        .reduce(G::join)
        .unwrap_or_default()
}

/// An attack on one person after step 3. Exact odds roll it many times over.
pub struct AimedShot<'a, G: Shots, W: Working> {
    rules: &'a G::Rules,
    declared: Declared<G, W>,
    characters: Characters,
}

impl<G: Shots, W: Working> AimedShot<'_, G, W> {
    /// Rolls it for what it does to one person.
    pub fn harm_to<C: Source<G, Working = W>>(
        &self,
        who: Id,
        source: &mut C,
    ) -> Result<G::Harm, C::Pause> {
        let outcome = G::roll_shot(self.rules, &self.declared.shot, self.characters, source)?;
        let resolution = Resolution {
            defense_cost: self.declared.defense_cost,
            outcome,
        };
        Ok(share_of::<G>(who, resolution.shares(self.characters)))
    }
}

/// Takes an attack on one person through steps 2 to 4.
pub trait Resolver<G: Shots, C: Source<G>> {
    fn resolve<'a>(
        &mut self,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Resolution<G::Harm>, C::Pause>;
}

/// Makes the shot and every roll of it, as at the table.
pub struct Rolled;

impl<G: Shots, C: Source<G>> Resolver<G, C> for Rolled {
    #[inline(always)]
    fn resolve<'a>(
        &mut self,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Resolution<G::Harm>, C::Pause> {
        let matchup = read_fight();
        let Declared { shot, defense_cost } = G::shot(&matchup, attack, characters, source)?;
        let outcome = G::roll_shot(matchup.rules, &shot, characters, source)?;
        Ok(Resolution {
            defense_cost,
            outcome,
        })
    }
}

impl<G: Attacks> Fight<G> {
    /// Whether the rules allow an attack now. The GM can force past this.
    pub fn allows(&self, attack: &Attack<G>) -> Result<(), Refusal> {
        G::lawful(self, attack)?;
        self.check_turn(attack.attacker)?;
        G::feasible(self, attack)
    }

    /// Rolls an attack, and applies it.
    pub fn attack<C: Source<G>>(
        &mut self,
        attack: &Attack<G>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        self.attack_with(&mut Rolled, attack, source)
    }

    /// The same, with a resolver that may have a quicker way to a shot's outcome.
    #[inline(always)]
    pub fn attack_with<C: Source<G>>(
        &mut self,
        resolver: &mut impl Resolver<G, C>,
        attack: &Attack<G>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let Some(target) = attack.only_target() else {
            return self.attack_several(attack, source);
        };
        let characters = self.characters(attack, target);
        let Resolution {
            defense_cost,
            outcome,
        } = self.roll_on_one(resolver, attack, characters, source)?;

        self.conclude(attack, source);
        let mut to_target = outcome.to_target;
        if defense_cost.falls_on_guardian {
            self.harm(characters.guardian.id, defense_cost.harm, source);
        } else {
            to_target = G::join(to_target, defense_cost.harm);
        }
        self.harm(target, to_target, source);
        if G::HURTS_ATTACKER && outcome.to_attacker != G::Harm::default() {
            self.harm(attack.attacker, outcome.to_attacker, source);
        }
        Ok(())
    }

    #[inline(never)]
    fn attack_several<C: Source<G>>(
        &mut self,
        attack: &Attack<G>,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let harms = self.roll(attack, source)?;
        self.conclude(attack, source);
        for (who, harm) in harms {
            self.harm(who, harm, source);
        }
        Ok(())
    }

    /// Rolls an attack for each person's harm, changing nothing.
    #[inline(never)]
    pub fn roll<C: Source<G>>(
        &self,
        attack: &Attack<G>,
        source: &mut C,
    ) -> Result<Harms<G>, C::Pause> {
        let mut harms = Harms::<G>::new();
        match attack.only_target() {
            Some(target) => {
                let characters = self.characters(attack, target);
                let resolution = self.roll_on_one(&mut Rolled, attack, characters, source)?;
                harms.extend(resolution.shares(characters));
            }
            None => {
                source.tell(|| G::announcement(attack, self));
                G::roll_on_several(self, attack, &mut harms, source)?;
            }
        }
        Ok(harms)
    }

    /// Rolls an attack for what it does to one person, changing nothing.
    pub fn harm_to<C: Source<G>>(
        &self,
        attack: &Attack<G>,
        who: Id,
        source: &mut C,
    ) -> Result<G::Harm, C::Pause> {
        Ok(share_of::<G>(who, self.roll(attack, source)?))
    }

    /// Steps 2 and 3, for an attack whose only target this is. It makes no roll.
    pub fn aim_shot<C: Source<G>>(
        &self,
        attack: &Attack<G>,
        target: Id,
        source: &mut C,
    ) -> Result<AimedShot<'_, G, C::Working>, C::Pause> {
        let characters = self.characters(attack, target);
        let matchup = self.matchup(attack, target, characters.guardian.id);
        let declared = G::shot(&matchup, attack, characters, source)?;
        Ok(AimedShot {
            rules: &self.rules,
            declared,
            characters,
        })
    }

    #[inline(always)]
    fn roll_on_one<C: Source<G>>(
        &self,
        resolver: &mut impl Resolver<G, C>,
        attack: &Attack<G>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Resolution<G::Harm>, C::Pause> {
        source.tell(|| G::announcement(attack, self));
        let target = characters.target.id;
        let guardian = characters.guardian.id;
        resolver.resolve(
            #[inline(always)]
            move || self.matchup(attack, target, guardian),
            attack,
            characters,
            source,
        )
    }

    #[inline(always)]
    pub(crate) fn characters(&self, attack: &Attack<G>, target: Id) -> Characters {
        Characters {
            attacker: self.character(attack.attacker),
            target: self.character(target),
            guardian: self.character(self.guardian_of(attack, target)),
        }
    }

    /// What making an attack does to the attacker, whatever the dice showed.
    #[inline(always)]
    fn conclude<C: Source<G>>(&mut self, attack: &Attack<G>, source: &mut C) {
        G::spend(self, attack, source);
        let status = &mut self.status[attack.attacker.index()];
        status.last_weapon = Some(attack.weapon as u8);
        status.last_target = attack.targets.first().copied();
        if !status.is_known() {
            self.give_away(attack.attacker, &attack.targets);
        }
    }
}
