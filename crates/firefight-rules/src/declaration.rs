//! Declaring an attack: from its options and its targets' names to an [`Attack`].

use crate::options::{ACTIONS, DISTANCE, ONLY, WEAPON};
use crate::{
    Area, Attack, Fight, Forbidden, Formation, Id, Opt, Options, Reason, Refusal, RuleSet, limits,
};

pub trait Declarations: RuleSet {
    const OPTIONS: &'static [Opt];

    /// The names that an option takes.
    fn choices(fight: &Fight<Self>, attacker: Id, weapon: usize, option: &str) -> Vec<String>;

    /// Finds the weapon, and anyone whom the options name.
    fn named(fight: &Fight<Self>, attacker: Id, given: &Options) -> Result<Named, Refusal> {
        Ok(Named {
            weapon: fight.chosen_weapon(attacker, given)?,
            guardian: None,
        })
    }

    /// Reads the other options. Whether the rules allow the attack is for `AttackChecks`.
    ///
    /// Tactics do this once for all who are alike, and keep it. So it cannot see the fight: what
    /// changes from person to person, or from turn to turn, belongs in a `Matchup`.
    fn terms(
        wielder: Wielder<Self>,
        weapon: usize,
        given: &Options,
    ) -> Result<Terms<Self>, Refusal>;

    /// The option that aims an attack at the thing of this name, if there is such a thing, and if
    /// the name does not fit a `person` at least as well.
    fn obstacle(_fight: &Fight<Self>, _name: &str, _person: Option<&str>) -> Option<&'static Opt> {
        None
    }
}

pub struct Named {
    pub weapon: usize,
    pub guardian: Option<Id>,
}

/// A stat block, in its surroundings.
pub struct Wielder<'a, G: RuleSet> {
    pub rules: &'a G::Rules,
    pub scene: &'a G::Scene,
    pub sheet: &'a G::Sheet,
    pub kit: &'a G::Kit,
}

/// How an attack is made, whoever it is made on.
pub struct Terms<G: RuleSet> {
    pub rounds: i32,
    pub area: Option<Area>,
    pub options: G::AttackOptions,
}

impl<G: Declarations> Fight<G> {
    pub fn chosen_weapon(&self, who: Id, options: &Options) -> Result<usize, Refusal> {
        let stated = options.read(&WEAPON, |name| self.find_weapon(who, name))?;
        Ok(stated.unwrap_or_else(|| self.usual_weapon(who)))
    }

    /// Reads an attack on people, or on a barrier, by name.
    pub fn declare_named(
        &self,
        attacker: Id,
        targets: &[String],
        options: &Options,
    ) -> Result<Attack<G>, Refusal> {
        if let [name] = targets {
            let person = self.find(name).ok().map(|who| self.name_of(who));
            if let Some(option) = G::obstacle(self, name, person) {
                return self.declare(attacker, &[], &options.clone().with(option, name));
            }
        }
        let targets: Vec<Id> = targets
            .iter()
            .map(|name| self.find(name))
            .collect::<Result<_, _>>()?;
        self.declare(attacker, &targets, options)
    }

    /// Reads an attack. What is refused here cannot be forced.
    pub fn declare(
        &self,
        attacker: Id,
        targets: &[Id],
        options: &Options,
    ) -> Result<Attack<G>, Refusal> {
        let mut attack = self.declare_untargeted(attacker, options)?;
        self.check_targets(&attack, targets)?;
        attack.targets.extend(targets);
        if let Some(area) = attack.area {
            // Outside a fight, a spray is on those named: the shooter picks its width.
            let has_own_width = matches!(area, Area::Blast { .. }) || self.clock.is_running();
            let widens = has_own_width && targets.len() == 1 && !options.flag(&ONLY);
            Formation::new(self).catch(self, &mut attack, widens);
        }
        Ok(attack)
    }

    pub(crate) fn declare_untargeted(
        &self,
        attacker: Id,
        options: &Options,
    ) -> Result<Attack<G>, Refusal> {
        options.check(G::OPTIONS, G::TITLE)?;
        let Named { weapon, guardian } = G::named(self, attacker, options)?;
        let wielder = Wielder {
            rules: &*self.rules,
            scene: &self.scene,
            sheet: self.sheet(attacker),
            kit: self.kit(attacker),
        };
        let terms = G::terms(wielder, weapon, options)?;
        Ok(Attack {
            attacker,
            weapon,
            rounds: terms.rounds,
            targets: Vec::new(),
            guardian,
            area: terms.area,
            offsets: Vec::new(),
            distance: options.number(&DISTANCE)?,
            actions: options.number(&ACTIONS)?,
            options: terms.options,
            plan: None,
        })
    }

    fn check_targets(&self, attack: &Attack<G>, targets: &[Id]) -> Result<(), Refusal> {
        for (index, &target) in targets.iter().enumerate() {
            if targets[..index].contains(&target) {
                return Forbidden::NamedTwice(self.who(target)).refuse();
            }
            if self.status(target).gone {
                return Forbidden::HasLeft(self.who(target)).refuse();
            }
        }
        let may_catch_attacker = matches!(attack.area, Some(Area::Blast { .. }));
        let attacker = attack.attacker;
        if targets.first() == Some(&attacker)
            || (targets.contains(&attacker) && !may_catch_attacker)
        {
            return Forbidden::OwnTarget(self.who(attacker)).refuse();
        }
        if targets.len() > limits::RATING as usize && attack.area.is_none() {
            return Forbidden::TooManyTargets {
                most: limits::RATING,
            }
            .refuse();
        }
        Ok(())
    }
}
