//! An area spell or a grenade: one Attack Test, against everyone caught.

use firefight_dice::{Dice, Working};
use smallvec::SmallVec;

use super::attack_test::{Share, attack_test};
use super::defense::{self, DefenseTest};
use super::event::RuleEvent;
use super::harm::Defense;
use super::kit::{ReadyWeapon, Style};
use super::matchup::{Matchup, as_stated};
use super::resistance::Blow;
use super::rule_set::{Attack, Fight, ShadowrunHouse, weapon_of};
use super::rules::{BlastRule, Rules};
use super::staging::{self, Damage};
use super::test::{SharedTest, Test};
use crate::{Character, Characters, Harms, Id, Offset, Source};

/// Where someone is from the mark that a blast is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Caught {
    pub offset: Offset,
    pub is_grenade: bool,
}

impl Caught {
    pub fn at_the_centre(weapon: &ReadyWeapon) -> Self {
        Self {
            offset: Offset::default(),
            is_grenade: weapon.style == Style::Grenade,
        }
    }

    /// How far along the line it lands from its mark. A spell does not scatter.
    fn scatter<C: Source<ShadowrunHouse>>(
        self,
        rules: &Rules,
        thrower: Character,
        successes: i32,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        if !self.is_grenade {
            return Ok(0);
        }
        source.stage(|source| {
            let rolled = source.total(thrower.ask("scatter"), rules.grenade.scatter)?;
            let metres = (rolled - successes * rules.grenade.metres_per_success).max(0);
            source.tell(|| RuleEvent::Scatter {
                attacker: thrower.id,
                metres,
            });
            let falls_back = metres > 0
                && source.total(thrower.ask("direction of scatter"), Dice::of(1, 2))? == 1;
            Ok(if falls_back { -metres } else { metres })
        })
    }

    fn metres(self, scatter: i32) -> i32 {
        self.offset.from(scatter) as i32
    }

    fn power_lost(self, rules: &Rules, scatter: i32) -> i32 {
        if self.is_grenade {
            self.metres(scatter) * rules.grenade.power_lost_per_metre
        } else {
            0
        }
    }
}

/// The rolls that bear on one person who is caught.
struct Rolls {
    scatter: i32,
    successes: i32,
    defense: Defense,
    defended: i32,
}

impl Rolls {
    /// A spell needs a net success. A grenade's blast reaches them whatever they roll, unless a
    /// switch says otherwise.
    fn blow<C: Source<ShadowrunHouse>>(
        &self,
        rules: &Rules,
        damage: &Damage<C::Working>,
        caught: Caught,
        characters: Characters,
        source: &mut C,
    ) -> Option<Blow<C::Working>> {
        let damage = damage.weakened(caught.power_lost(rules, self.scatter))?;
        let target = characters.target.id;
        let net = (self.successes - self.defended).max(0);
        let is_unavoidable = caught.is_grenade && rules.blast == BlastRule::Always;
        source.tell(|| {
            if is_unavoidable {
                RuleEvent::Caught {
                    target,
                    metres: caught.metres(self.scatter),
                    net,
                }
            } else {
                RuleEvent::NetSuccesses {
                    attacker: characters.attacker.id,
                    target,
                    net,
                    defense: self.defense,
                    had_successes: self.successes > 0,
                }
            }
        });
        let levels = staging::levels(net, rules.test.successes_per_level);
        (is_unavoidable || net > 0).then(|| damage.staged_up(rules, levels, target, source))
    }
}

/// A blast as it bears on one person alone.
#[inline(never)]
pub(super) fn roll_on_one<C: Source<ShadowrunHouse>>(
    rules: &Rules,
    attack: &Test<C::Working>,
    defense: &DefenseTest<C::Working>,
    damage: &Damage<C::Working>,
    caught: Caught,
    characters: Characters,
    source: &mut C,
) -> Result<Option<Blow<C::Working>>, C::Pause> {
    let successes = attack.roll(characters.attacker, "attack", source)?;
    let scatter = caught.scatter(rules, characters.attacker, successes, source)?;
    let defended = if successes > 0 {
        defense.roll(characters, source)?
    } else {
        0
    };
    let rolls = Rolls {
        scatter,
        successes,
        defense: defense.kind,
        defended,
    };
    Ok(rolls.blow(rules, damage, caught, characters, source))
}

/// A sorcerer's spell defense. It is declared once and rolled once, however many it shields.
struct Shield<W> {
    sorcerer: Id,
    test: DefenseTest<W>,
    successes: Option<i32>,
}

/// What everyone who is caught has in common.
struct Blast<'a, W> {
    attack: &'a Attack,
    test: SharedTest,
    scatter: i32,
    shields: SmallVec<[Shield<W>; 2]>,
    harms: &'a mut Harms<ShadowrunHouse>,
}

pub(super) fn roll<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    harms: &mut Harms<ShadowrunHouse>,
    source: &mut C,
) -> Result<(), C::Pause> {
    let Some(&centre) = attack.targets.first() else {
        return Ok(());
    };
    let matchup_with = |target: Id, guardian: Id| {
        as_stated(
            &fight.matchup(attack, target, guardian),
            &attack.options,
            false,
        )
    };
    let attacker = fight.character(attack.attacker);
    let at_the_centre = Caught::at_the_centre(weapon_of(fight, attack));

    let test = SharedTest::roll(
        &attack_test(&matchup_with(centre, centre), attack, Share::WHOLE),
        attacker,
        source,
    )?;
    let scatter = at_the_centre.scatter(&fight.rules, attacker, test.successes(), source)?;
    let mut blast = Blast {
        attack,
        test,
        scatter,
        shields: SmallVec::new(),
        harms,
    };

    for (&target, &offset) in attack.targets.iter().zip(&attack.offsets) {
        let caught = Caught {
            offset,
            ..at_the_centre
        };
        if source.follows(target)
            && caught.power_lost(&fight.rules, scatter) < attack.options.code.power
        {
            let characters = fight.characters(attack, target);
            let matchup = matchup_with(target, characters.guardian.id);
            let screen = fight.screen_for_bystander(attack, target);
            source.behind_screen(screen, |source| {
                blast.strike(&matchup, caught, characters, source)
            })?;
        }
    }
    Ok(())
}

impl<W: Working> Blast<'_, W> {
    fn strike<C: Source<ShadowrunHouse, Working = W>>(
        &mut self,
        matchup: &Matchup,
        caught: Caught,
        characters: Characters,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        // A grenade is thrown at a place, but a spell's faces are read against each target's own
        // number.
        let successes = if caught.is_grenade {
            self.test.successes()
        } else {
            self.test
                .read_as(&attack_test(matchup, self.attack, Share::WHOLE), source)?
        };
        let (defense, defended) = self.defend(matchup, successes > 0, characters, source)?;
        let rolls = Rolls {
            scatter: self.scatter,
            successes,
            defense,
            defended,
        };
        let damage = Damage::of_attack(matchup, self.attack);
        if let Some(blow) = rolls.blow(matchup.rules, &damage, caught, characters, source) {
            self.harms.push((
                characters.target.id,
                blow.resist(matchup.rules, characters.target, source)?,
            ));
        }
        Ok(())
    }

    /// The target's defense, and its successes. It is rolled only if it is `needed`.
    fn defend<C: Source<ShadowrunHouse, Working = W>>(
        &mut self,
        matchup: &Matchup,
        needed: bool,
        characters: Characters,
        source: &mut C,
    ) -> Result<(Defense, i32), C::Pause> {
        let chosen = defense::choose(matchup, self.attack, characters, source)?;
        let defender = chosen.made_by(characters).id;
        let raised = self
            .shields
            .iter()
            .position(|shield| chosen == Defense::Spell && shield.sorcerer == defender);
        let index = match raised {
            Some(index) => index,
            None => {
                let commitment =
                    defense::commit_dice(matchup, self.attack, chosen, characters, source)?;
                self.harms.push((defender, commitment.cost()));
                let test = commitment.test(matchup, self.attack, 0);
                if chosen != Defense::Spell {
                    return Ok((
                        test.kind,
                        if needed {
                            test.roll(characters, source)?
                        } else {
                            0
                        },
                    ));
                }
                self.shields.push(Shield {
                    sorcerer: defender,
                    test,
                    successes: None,
                });
                self.shields.len() - 1
            }
        };
        let shield = &mut self.shields[index];
        if needed && shield.successes.is_none() {
            shield.successes = Some(shield.test.roll(characters, source)?);
        }
        Ok((shield.test.kind, shield.successes.unwrap_or(0)))
    }
}
