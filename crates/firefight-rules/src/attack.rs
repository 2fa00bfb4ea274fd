//! An attack as both games have it: declared, checked, rolled, and applied.

use smallvec::SmallVec;

use crate::options::{ACTIONS, DISTANCE, ONLY, ROUNDS, SPRAY, WEAPON};
use crate::{Area, Fight, Game, Id, Offset, Options, Refusal, Source, limits};

#[derive(Clone, Debug)]
pub struct Attack<G: Game> {
    pub attacker: Id,
    pub weapon: usize,
    pub rounds: i32,
    /// Empty in an attack on a barrier.
    pub targets: Vec<Id>,
    /// For a blast or spray, where each target is from the first.
    pub offsets: Vec<Offset>,
    pub distance: Option<i32>,
    /// The attacks or actions declared for this phase.
    pub actions: Option<i32>,
    pub manner: G::Manner,
}

impl<G: Game> Attack<G> {
    /// Reads the options that both games share. It has no targets yet.
    pub(crate) fn new(
        attacker: Id,
        weapon: usize,
        fewest: i32,
        manner: G::Manner,
        options: &Options,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            attacker,
            weapon,
            rounds: options.number(&ROUNDS)?.unwrap_or(fewest),
            targets: Vec::new(),
            offsets: Vec::new(),
            distance: options.number(&DISTANCE)?,
            actions: options.number(&ACTIONS)?,
            manner,
        })
    }

    /// The part of an area attack that bears on one person, for working out their odds among a crowd.
    pub fn concerning(&self, who: Id) -> std::borrow::Cow<'_, Self> {
        if self.offsets.len() <= 2 {
            return std::borrow::Cow::Borrowed(self);
        }
        let caught = self
            .targets
            .iter()
            .copied()
            .zip(self.offsets.iter().copied());
        let (targets, offsets) = caught
            .filter(|&(target, _)| target == who || target == self.targets[0])
            .unzip();
        std::borrow::Cow::Owned(Self {
            targets,
            offsets,
            manner: self.manner.clone(),
            ..*self
        })
    }

    /// Checks the first target, and the rest too if `all`. One target is much the commonest, so it takes no loop.
    #[inline(always)]
    pub(crate) fn check_targets(
        &self,
        all: bool,
        check: impl Fn(Id) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        match self.targets[..] {
            [first, ref rest @ ..] if rest.is_empty() || !all => check(first),
            _ => self.targets.iter().try_for_each(|&target| check(target)),
        }
    }
}

/// Each person's share of an attack. One person may have several.
pub type Harms<G> = SmallVec<[(Id, <G as Game>::Harm); 4]>;

/// A harm as the odds report it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub hit: bool,
    pub damage: i32,
    pub down: bool,
    pub effects: u32,
}

impl<G: Game> Fight<G> {
    pub fn chosen_weapon(&self, who: Id, options: &Options) -> Result<usize, Refusal> {
        Ok(options
            .read(&WEAPON, |name| self.find_weapon(who, name))?
            .unwrap_or_else(|| self.usual_weapon(who)))
    }

    /// Reads an attack on people, or on a barrier, by name.
    pub fn declare_named(
        &self,
        attacker: Id,
        targets: &[String],
        options: &Options,
    ) -> Result<Attack<G>, Refusal> {
        if let [name] = targets
            && let Some(option) = G::obstacle(
                self,
                name,
                self.find(name).ok().map(|who| self.name_of(who)),
            )
        {
            return self.declare(attacker, &[], &options.clone().with(option, name));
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
        options.check(G::OPTIONS, G::TITLE)?;
        let mut attack = G::declare(self, attacker, options)?;
        for (index, &target) in targets.iter().enumerate() {
            if targets[..index].contains(&target) {
                refuse!("{} is named twice as a target", self.name_of(target));
            }
            if self.status[target.index()].gone {
                refuse!("{} has left the fight", self.name_of(target));
            }
        }
        let area = G::area(self, &attack);
        if targets.first() == Some(&attacker)
            || (targets.contains(&attacker) && !matches!(area, Some(Area::Blast { .. })))
        {
            refuse!("{} cannot be their own target", self.name_of(attacker));
        }
        if targets.len() > limits::RATING as usize && area.is_none() {
            refuse!("an attack has at most {} targets", limits::RATING);
        }
        attack.targets.extend(targets);
        // Outside a fight, a spray is on those named: the shooter picks its width.
        let widens = matches!(area, Some(Area::Blast { .. })) || self.clock.is_running();
        self.catch(
            &mut attack,
            widens && targets.len() == 1 && !options.flag(&ONLY),
        );
        Ok(attack)
    }

    /// A lawful attack whose target is still to be filled in.
    pub fn plan(&self, attacker: Id, options: &Options) -> Result<Attack<G>, Refusal> {
        options.check(G::OPTIONS, G::TITLE)?;
        let attack = Attack {
            targets: vec![attacker],
            ..G::declare(self, attacker, options)?
        };
        G::lawful(self, &attack).map(|()| attack)
    }

    /// The one attack of fixed tactics, with the number that a phase holds declared.
    pub fn ordered_attack(&self, who: Id) -> Result<Option<Attack<G>>, Refusal> {
        let tactics = &self.cast[who.index()].person.tactics;
        let Some(weapon) = tactics.fixed_on() else {
            if tactics.rounds.is_some() || tactics.attacks.is_some() || tactics.spray {
                refuse!(
                    "`rounds`, `attacks` and `spray` are for fixed tactics, which name a `weapon`"
                );
            }
            return Ok(None);
        };
        let mut options = Options::default().with(&WEAPON, weapon);
        if let Some(rounds) = tactics.rounds {
            options.set(ROUNDS.name, rounds);
        }
        let attack = self.plan(
            who,
            &if tactics.spray {
                options.with(&SPRAY, "yes")
            } else {
                options
            },
        )?;
        let (most, usual) = G::repeats(self, &attack);
        if tactics.attacks.is_some_and(|attacks| attacks > most) {
            refuse!("`attacks` is past the limit of {most} for such an attack");
        }
        Ok(Some(Attack {
            actions: Some(tactics.attacks.unwrap_or(usual)),
            ..attack
        }))
    }

    /// Whether the rules allow an attack now. The GM can force past this.
    pub fn allows(&self, attack: &Attack<G>) -> Result<(), Refusal> {
        G::lawful(self, attack)?;
        self.check_turn(attack.attacker)?;
        G::feasible(self, attack)
    }

    #[inline(always)]
    pub fn attack<C: Source<G>>(&mut self, attack: &Attack<G>, c: &mut C) -> Result<(), C::Pause> {
        let mut harms = Harms::<G>::new();
        G::resolve(self, attack, &mut harms, c)?;
        self.conclude(attack, &harms, c);
        Ok(())
    }

    /// Applies an attack that has been rolled.
    #[inline(always)]
    pub fn conclude<C: Source<G>>(
        &mut self,
        attack: &Attack<G>,
        harms: &[(Id, G::Harm)],
        c: &mut C,
    ) {
        G::spend(self, attack, c);
        for &(who, harm) in harms {
            self.harm(who, harm, c);
        }
        let status = &mut self.status[attack.attacker.index()];
        status.last_weapon = Some(attack.weapon as u8);
        status.last_target = attack.targets.first().copied();
        if !status.is_known() {
            self.give_away(attack.attacker, &attack.targets);
        }
    }

    /// For `behind_screen`: nobody is asked to roll for what a blast or spray does to someone hidden.
    #[inline]
    pub(crate) fn screen_for_bystander(&self, attack: &Attack<G>, who: Id) -> Option<Id> {
        self.screen_for(who)
            .filter(|_| attack.targets.first() != Some(&who))
    }

    /// Rolls an attack for what it does to one person, changing nothing.
    #[inline]
    pub fn harm_to<C: Source<G>>(
        &self,
        attack: &Attack<G>,
        who: Id,
        c: &mut C,
    ) -> Result<G::Harm, C::Pause> {
        let mut harms = Harms::<G>::new();
        G::resolve(self, attack, &mut harms, c)?;
        Ok(harms
            .iter()
            .filter(|share| share.0 == who)
            .map(|share| share.1)
            .reduce(G::join)
            .unwrap_or_default())
    }
}
