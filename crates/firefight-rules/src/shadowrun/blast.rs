//! An area spell or a grenade: one roll, against everyone caught.

use firefight_dice::{Ask, Dice, Silent};
use smallvec::SmallVec;

use super::attack::{attack_ask, blow, target_number};
use super::condition::Defense;
use super::defense::{self, Guard};
use super::kit::{Arm, Style};
use super::narrate::Step;
use super::resist::land;
use super::rules::BlastRule;
use super::test::SharedTest;
use super::{Attack, Fight, ShadowrunHouse};
use crate::{Harms, Id, Source};

/// A sorcerer's spell defense. It is declared once and rolled once, however many it shields.
struct Shield {
    guard: Guard,
    successes: Option<i32>,
}

/// What everyone who is caught has in common.
struct Blast<'a> {
    fight: &'a Fight,
    attack: &'a Attack,
    arm: &'a Arm,
    test: SharedTest,
    shields: SmallVec<[Shield; 2]>,
}

#[inline(never)]
pub(super) fn resolve<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attack: &Attack,
    arm: &Arm,
    harms: &mut Harms<ShadowrunHouse>,
    c: &mut C,
) -> Result<(), C::Pause> {
    let Some(&centre) = attack.targets.first() else {
        return Ok(());
    };
    let is_grenade = arm.style == Style::Grenade;
    let dice = attack_dice(attack, arm, c);
    let number = target_number(fight, attack, arm, centre, c);
    let test = SharedTest::roll(fight, attack_ask(fight, attack, arm), dice, number, c)?;
    let shift = if is_grenade {
        scatter(fight, attack.attacker, test.successes(), c)?
    } else {
        0
    };

    let mut blast = Blast {
        fight,
        attack,
        arm,
        test,
        shields: SmallVec::new(),
    };
    for (&target, offset) in attack.targets.iter().zip(&attack.offsets) {
        if !c.follows(target) {
            continue;
        }
        let metres = offset.from(shift) as i32;
        let falloff = if is_grenade {
            metres * fight.rules.grenade.power_lost_per_metre
        } else {
            0
        };
        if falloff < attack.manner.code.power {
            c.behind_screen(fight.screen_for_bystander(attack, target), |c| {
                blast.strike(target, metres, falloff, harms, c)
            })?;
        }
    }
    Ok(())
}

fn attack_dice<C: Source<ShadowrunHouse>>(attack: &Attack, arm: &Arm, c: &mut C) -> i32 {
    c.dice(&arm.skill.name, arm.skill.dice) + c.dice("GM", attack.manner.attack_bonus)
}

/// How far along the line a grenade lands from its mark.
fn scatter<C: Source<ShadowrunHouse>>(
    fight: &Fight,
    attacker: Id,
    successes: i32,
    c: &mut C,
) -> Result<i32, C::Pause> {
    let grenade = &fight.rules.grenade;
    c.stage(|c| {
        let rolled = c.total(Ask::new(attacker, "scatter"), grenade.scatter)?;
        let metres = (rolled - successes * grenade.metres_per_success).max(0);
        c.tell(Step::Scatter { attacker, metres });
        let back =
            metres > 0 && c.total(Ask::new(attacker, "direction of scatter"), Dice::of(1, 2))? == 1;
        Ok(if back { -metres } else { metres })
    })
}

impl Blast<'_> {
    fn strike<C: Source<ShadowrunHouse>>(
        &mut self,
        target: Id,
        metres: i32,
        falloff: i32,
        harms: &mut Harms<ShadowrunHouse>,
        c: &mut C,
    ) -> Result<(), C::Pause> {
        let Self {
            fight, attack, arm, ..
        } = *self;
        let successes = self.successes_on(target, c)?;
        let (defense, blocked) = self.defend(target, successes, harms, c)?;
        let net = (successes - blocked).max(0);
        if arm.style == Style::Grenade && fight.rules.blast == BlastRule::Always {
            c.tell(Step::Caught {
                target,
                metres,
                net,
            });
        } else {
            c.tell(Step::Net {
                attacker: attack.attacker,
                target,
                net,
                defense,
                attempted: successes > 0,
            });
            if net == 0 {
                return Ok(());
            }
        }
        let blow = blow(fight, attack, arm, target, falloff);
        harms.push((
            target,
            land(fight, &blow, target, fight.rules.levels(net), c)?,
        ));
        Ok(())
    }

    /// A grenade is thrown at a place, but a spell's faces are read against each target's own number.
    fn successes_on<C: Source<ShadowrunHouse>>(
        &mut self,
        target: Id,
        c: &mut C,
    ) -> Result<i32, C::Pause> {
        let Self {
            fight, attack, arm, ..
        } = *self;
        if arm.style == Style::Grenade {
            return Ok(self.test.successes());
        }
        let number = target_number(fight, attack, arm, target, &mut Silent);
        self.test.against(fight, number, c, |c| {
            attack_dice(attack, arm, c);
            target_number(fight, attack, arm, target, c);
        })
    }

    /// The target's defense, and its successes. It is rolled only against an attack that has some.
    fn defend<C: Source<ShadowrunHouse>>(
        &mut self,
        target: Id,
        against: i32,
        harms: &mut Harms<ShadowrunHouse>,
        c: &mut C,
    ) -> Result<(Defense, i32), C::Pause> {
        let Self {
            fight, attack, arm, ..
        } = *self;
        let (kind, by) = defense::choose(fight, attack, arm.style, target, c)?;
        let raised = self
            .shields
            .iter()
            .position(|shield| kind == Defense::Spell && shield.guard.by == by);
        let index = match raised {
            Some(index) => index,
            None => {
                let guard = defense::commit(fight, attack, target, kind, by, c)?;
                harms.push((guard.by, guard.cost()));
                if kind != Defense::Spell {
                    let successes = if against > 0 {
                        defense::roll(fight, attack, guard, 0, c)?
                    } else {
                        0
                    };
                    return Ok((guard.kind, successes));
                }
                self.shields.push(Shield {
                    guard,
                    successes: None,
                });
                self.shields.len() - 1
            }
        };
        let shield = &mut self.shields[index];
        if against > 0 && shield.successes.is_none() {
            shield.successes = Some(defense::roll(fight, attack, shield.guard, 0, c)?);
        }
        Ok((shield.guard.kind, shield.successes.unwrap_or(0)))
    }
}
