//! What tactics need to know of these rules.

use firefight_dice::{Silent, Working, totals_of};

use super::actions::Speeds;
use super::attack::{Shot, ToHit};
use super::body::CHART_DICE;
use super::condition::{ActionCount, AllOut, Defense, Harm, Pace};
use super::damage::Blow;
use super::effects::Effects;
use super::kit::{Kit, ReadyWeapon, Style};
use super::matchup::{Attacker, Matchup, Target};
use super::options::{AIM_AT, Fire};
use super::place::Place;
use super::rule_set::{Attack, Fight, SerenityHouse, weapon_of};
use super::rules::{Rules, SprayHits};
use super::wounds::is_wounded;
use crate::options::{ACTIONS, ROUNDS, SPRAY, WEAPON};
use crate::{Block, Fighter, Id, Options, Repeats, Stride, Tactical};

/// What taking all of someone's Life Points but the last is worth, beside dropping them.
const WORTH_OF_LIFE: f64 = 0.8;
const WORTH_OF_A_LOST_TURN: f64 = 0.2;
const WORTH_OF_A_BAD_ARM: f64 = 0.15;
const WORTH_OF_BLEEDING: f64 = 0.1;
/// Nothing short of dropping them is worth more.
const MOST_WORTH_STANDING: f64 = 0.9;
const FEW_DAMAGE_DICE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frailty {
    /// All that they have or, once they are wounded, the most that they can have left.
    life_left: i16,
    is_stunned: bool,
}

impl Tactical for SerenityHouse {
    const DUCKING_HIDES: bool = false;

    /// A row of the table.
    type Cover = Option<u8>;
    type Frailty = Frailty;

    fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> {
        let rules = &*fight.rules;
        let places = places_to_aim(rules, brief);
        let mut menu = Vec::new();
        for weapon in &fight.kit(who).weapons {
            let modes = weapon.fire_modes(rules);
            for &rounds in &modes {
                let mut plain = Options::default().with(&WEAPON, &weapon.name);
                if modes.len() > 1 {
                    plain.set(ROUNDS.name, rounds);
                }
                let fire = Fire::of(rules, rounds);
                let aimable = places.iter().filter(|&&place| can_aim(weapon, fire, place));
                let aimed = aimable.map(|place| plain.clone().with(&AIM_AT, place.name(rules)));
                let most_actions = if brief {
                    most_attacks(rules, weapon, fire)
                } else {
                    1
                };
                for options in [plain.clone()].into_iter().chain(aimed) {
                    menu.push(options.clone());
                    menu.extend(
                        (2..=most_actions).map(|actions| options.clone().with(&ACTIONS, actions)),
                    );
                }
                let more_rounds_help = rules.spray_hits == SprayHits::PerTen;
                if fire == Fire::Auto
                    && (rounds == rules.automatic.rounds_a_hit || more_rounds_help)
                {
                    menu.push(plain.with(&SPRAY, "yes"));
                }
            }
        }
        menu
    }

    /// Each attack past the first costs a step, so only those declared are made.
    fn repeats(fight: &Fight, attack: &Attack) -> Repeats {
        Repeats {
            most: most_attacks(&fight.rules, weapon_of(fight, attack), attack.options.fire),
            usual: 1,
        }
    }

    fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> {
        let rules = &*fight.rules;
        let Some(increment) = weapon_of(fight, attack).increment() else {
            return Vec::new();
        };
        let edges = (1..rules.range.bands.len() as i32).map(|band| band * increment);
        [rules.range.point_blank.feet]
            .into_iter()
            .chain(edges)
            .chain([rules.farthest(increment)])
            .collect()
    }

    fn fresh_attacker() -> Attacker {
        Attacker {
            is_wounded: false,
            uses_off_hand: false,
            has_an_arm_disabled: false,
            is_all_out: false,
            pace: Pace::Still,
            aim: 0,
            actions: ActionCount::default(),
        }
    }

    fn fresh_target(_: &Kit, cover: Option<u8>) -> Target {
        Target {
            is_wounded: false,
            is_helpless: false,
            is_prone: false,
            pace: Pace::Still,
            cover,
            all_out: AllOut::No,
            guard: Defense::Innate,
            guard_steps: 0,
            standing_order: None,
            is_wary: true,
            // A foe's danger is weighed by their bullets alone.
            can_be_suppressed: false,
            is_in_a_fight: true,
        }
    }

    fn fresh_vigor(_: &Rules, block: &Block<Self>) -> i32 {
        block.kit.life
    }

    fn fresh_frailty(block: &Block<Self>) -> Frailty {
        Frailty {
            life_left: block.kit.life as i16,
            is_stunned: false,
        }
    }

    fn fresh_stride(rules: &Rules, block: &Block<Self>) -> Stride {
        Speeds::unhurt(rules, block).stride()
    }

    fn phases_a_turn(_: &Rules, _: &Block<Self>) -> f64 {
        1.0
    }

    #[inline]
    fn after_attack(matchup: &Matchup, attack: &Attack, in_next_phase: bool) -> Attacker {
        let attacker = Attacker {
            aim: 0,
            ..matchup.attacker.now
        };
        if in_next_phase {
            Attacker {
                actions: ActionCount::default(),
                pace: Pace::Still,
                is_all_out: false,
                ..attacker
            }
        } else {
            Attacker {
                actions: attacker.actions.with_attack(attack.actions),
                ..attacker
            }
        }
    }

    fn has_few_outcomes<W: Working>(shot: &Shot<W>) -> bool {
        shot.blow.damage_dice() <= FEW_DAMAGE_DICE
    }

    fn backfire(matchup: &Matchup, attack: &Attack, shot: &Shot<Silent>) -> Shot<Silent> {
        let Fighter { sheet, kit, .. } = matchup.attacker;
        let on_thrower = Matchup {
            target: Fighter {
                sheet,
                kit,
                now: Self::fresh_target(kit, None),
            },
            ..*matchup
        };
        let mut to_hit = shot.to_hit.clone();
        if let ToHit::Grenade(grenade) = &mut to_hit {
            grenade.offset.along = -matchup.distance;
        }
        Shot {
            to_hit,
            blow: Blow::of_attack(&on_thrower, attack),
        }
    }

    #[inline]
    fn cover(fight: &Fight, who: Id) -> Option<u8> {
        fight.condition(who).cover_shown(&fight.rules)
    }

    #[inline]
    fn has_ducked(fight: &Fight, who: Id) -> bool {
        fight.condition(who).ducked
    }

    #[inline]
    fn vigor(fight: &Fight, who: Id) -> i32 {
        fight.kit(who).life - fight.condition(who).wounds
    }

    #[inline]
    fn frailty(fight: &Fight, who: Id) -> Frailty {
        let kit = fight.kit(who);
        let lost = if is_wounded(fight, who) {
            kit.wounded_at
        } else {
            0
        };
        Frailty {
            life_left: (kit.life - lost).max(1) as i16,
            is_stunned: fight.condition(who).stunned > 0,
        }
    }

    /// Life Points bring someone nearer to dropping, and a lost turn or a bad arm is worth a part
    /// of that.
    #[inline]
    fn worth(_: &Rules, frailty: Frailty, harm: Harm) -> f64 {
        if harm.loss >= frailty.life_left.into() {
            return 1.0;
        }
        let has = |effects: Effects| f64::from(harm.effects.has(effects));
        // A stunned foe must still be finished, so stunning them again is worth nothing.
        let turns_stunned = if frailty.is_stunned {
            0
        } else {
            harm.stunned.min(3)
        };
        let worth = WORTH_OF_LIFE * f64::from(harm.loss) / f64::from(frailty.life_left)
            + WORTH_OF_A_LOST_TURN
                * (has(Effects::DAZED | Effects::SUPPRESSED) + f64::from(turns_stunned))
            + WORTH_OF_A_BAD_ARM * has(Effects::WEAPON_ARM)
            + WORTH_OF_BLEEDING * has(Effects::BLEEDING);
        worth.min(MOST_WORTH_STANDING)
    }
}

fn most_attacks(rules: &Rules, weapon: &ReadyWeapon, fire: Fire) -> i32 {
    match fire {
        Fire::Single => weapon.rate_of_fire,
        Fire::Burst => weapon.rate_of_fire.min(rules.automatic.bursts_a_turn),
        Fire::Auto | Fire::Spray => 1,
    }
}

fn can_aim(weapon: &ReadyWeapon, fire: Fire, place: Place) -> bool {
    let has_a_location = weapon.stun.is_none() && !matches!(weapon.style, Style::Grenade { .. });
    has_a_location
        && (fire == Fire::Single || (fire == Fire::Burst && matches!(place, Place::Region(_))))
}

/// All but the usual place. In brief: the regions that cost least or hit hardest, and the locations
/// with the best multiplier.
fn places_to_aim(rules: &Rules, brief: bool) -> Vec<Place> {
    let body = &rules.body;
    let totals = totals_of::<f64>(CHART_DICE);
    let mean_multiplier = |region: usize| -> f64 {
        let part_at = |total: i32| &body.parts[usize::from(body.charts[region][total as usize])];
        totals
            .iter()
            .map(|&(total, chance)| chance * part_at(total).multiplier.to_f64())
            .sum()
    };
    let usual = mean_multiplier(rules.attack.usual_region as usize - 1);
    let regions = (0..rules.region.len())
        .filter(|&region| {
            !brief || rules.region[region].steps >= -1 || mean_multiplier(region) > usual
        })
        .map(|region| Place::Region(region as u8))
        .filter(|&place| place != Place::usual(rules));
    let deadliest = body.parts.iter().map(|part| part.multiplier).max();
    let locations = (0..body.parts.len())
        .filter(|&location| !brief || Some(body.parts[location].multiplier) == deadliest)
        .map(|location| Place::Location(location as u8));
    regions.chain(locations).collect()
}
