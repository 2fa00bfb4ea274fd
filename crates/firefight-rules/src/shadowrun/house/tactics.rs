//! What tactics need to know of these rules.

use firefight_dice::{Silent, totals_of};

use super::actions::whole_stride;
use super::attack::Shot;
use super::blast::Caught;
use super::condition::{Cover, Pace};
use super::cost::{recoil_after, recoil_outlasts_phase};
use super::harm::Harm;
use super::kit::{Kit, Style};
use super::matchup::{Attacker, Matchup, Sorcerer, Target};
use super::options::{CALLED_SHOT, Fire};
use super::rule_set::{Attack, Fight, ShadowrunHouse, weapon_of};
use super::rules::Rules;
use super::scene::Shelter;
use super::{defense, staging, turn};
use crate::options::{ROUNDS, WEAPON};
use crate::shadowrun::{DamageLevel, Track, Wound};
use crate::{Block, Fighter, Id, Offset, Options, Repeats, Stride, Tactical};

/// What filling all of someone's empty boxes but the last is worth, beside dropping them.
const WORTH_OF_BOXES: f64 = 0.55;
/// What each point of injury modifier is worth.
const WORTH_OF_INJURY: f64 = 0.12;

impl Tactical for ShadowrunHouse {
    const DUCKING_HIDES: bool = true;

    /// Whether they have any.
    type Cover = bool;
    /// The level of their worse track.
    type Frailty = Wound;

    fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> {
        let mut menu = Vec::new();
        for weapon in &fight.kit(who).weapons {
            let plain = Options::default().with(&WEAPON, &weapon.name);
            let modes = weapon.fire_modes(&fight.rules);
            if modes.len() < 2 {
                menu.push(plain.clone());
            } else {
                menu.extend(
                    modes
                        .iter()
                        .map(|rounds| plain.clone().with(&ROUNDS, rounds)),
                );
            }
            if !brief && !weapon.is_spell() && !weapon.has_area {
                menu.push(plain.with(&CALLED_SHOT, "yes"));
            }
        }
        menu
    }

    fn repeats(fight: &Fight, attack: &Attack) -> Repeats {
        let most = match attack.options.fire {
            Fire::Single => weapon_of(fight, attack).single_shots,
            Fire::Burst => fight.rules.turn.simple_actions,
            Fire::Complex => 1,
        };
        Repeats { most, usual: most }
    }

    fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> {
        let weapon = weapon_of(fight, attack);
        if weapon.style == Style::Melee {
            return Vec::new();
        }
        let sight = weapon
            .sight
            .map(|sight| sight.reach)
            .filter(|&reach| reach < weapon.range());
        let mut bands: Vec<i32> = weapon.bands.into_iter().chain(sight).collect();
        bands.sort_unstable();
        bands
    }

    fn fresh_attacker() -> Attacker {
        Attacker {
            injury: 0,
            sustained: 0,
            recoil: 0,
            aim: 0,
            pace: Pace::Still,
            is_prone: false,
            foes_in_melee: 0,
            further_targets: 0,
            attacks_made: 0,
            attacks_declared: 0,
        }
    }

    fn fresh_target(kit: &Kit, has_cover: bool) -> Target {
        let dice = kit.spell_defense as u8;
        let sorcerer = (dice > 0).then_some(Sorcerer {
            dice,
            dice_left: dice,
            injury: 0,
            sustained: 0,
            can_defend: true,
        });
        let shelter = if has_cover {
            Shelter::Partial
        } else {
            Shelter::None
        };
        Target {
            injury: 0,
            sustained: 0,
            is_running: false,
            is_stationary: false,
            is_prone: false,
            shelter,
            outnumbered_by: 0,
            can_defend: true,
            standing_order: None,
            is_in_a_fight: true,
            is_on_fixed_tactics: false,
            dodge_dice_spent: 0,
            parry_dice_spent: 0,
            sorcerer,
        }
    }

    fn fresh_vigor(rules: &Rules, _: &Block<Self>) -> i32 {
        rules.wounds.track
    }

    fn fresh_frailty(_: &Block<Self>) -> Wound {
        Wound::default()
    }

    fn fresh_stride(rules: &Rules, block: &Block<Self>) -> Stride {
        whole_stride(rules, &block.sheet)
    }

    fn phases_a_turn(rules: &Rules, block: &Block<Self>) -> f64 {
        let rolls = totals_of::<f64>(turn::initiative_dice(&block.sheet));
        let phases = |rolled: i32| turn::phases(rules, block.kit.reaction + rolled).count() as f64;
        rolls
            .into_iter()
            .map(|(rolled, chance)| chance * phases(rolled))
            .sum()
    }

    #[inline]
    fn after_attack(matchup: &Matchup, attack: &Attack, in_next_phase: bool) -> Attacker {
        let weapon = &matchup.attacker.kit.weapons[attack.weapon];
        let mut attacker = Attacker {
            aim: 0,
            ..matchup.attacker.now
        };
        if !weapon.is_spell() {
            let recoil = recoil_after(matchup.rules, weapon, attack.rounds, attacker.recoil.into());
            attacker.recoil = recoil.min(i16::MAX.into()) as i16;
        }
        if in_next_phase {
            if !recoil_outlasts_phase(matchup.rules, weapon.style == Style::Firearm) {
                attacker.recoil = 0;
            }
            attacker.pace = Pace::Still;
            attacker.further_targets = 0;
            attacker.attacks_made = 0;
        }
        attacker
    }

    #[inline]
    fn when_showing(target: Target) -> Target {
        let shelter = if target.shelter == Shelter::None {
            Shelter::None
        } else {
            Shelter::Partial
        };
        Target { shelter, ..target }
    }

    fn backfire(matchup: &Matchup, attack: &Attack, shot: &Shot<Silent>) -> Shot<Silent> {
        let Fighter { sheet, kit, now } = matchup.attacker;
        let now = Target {
            injury: now.injury,
            ..Self::fresh_target(kit, false)
        };
        let on_thrower = Matchup {
            target: Fighter { sheet, kit, now },
            ..*matchup
        };
        let mut shot = shot.clone();
        shot.exchange.defense = defense::Commitment::NONE.test(&on_thrower, attack, 0);
        shot.damage = staging::Damage::of_attack(&on_thrower, attack);
        shot.caught = shot.caught.map(|caught| Caught {
            offset: Offset {
                along: -matchup.distance,
                across: 0,
            },
            ..caught
        });
        shot
    }

    #[inline]
    fn cover(fight: &Fight, who: Id) -> bool {
        fight.condition(who).cover != Cover::None
    }

    #[inline]
    fn has_ducked(fight: &Fight, who: Id) -> bool {
        fight.condition(who).ducked
    }

    #[inline]
    fn vigor(fight: &Fight, who: Id) -> i32 {
        fight.rules.wounds.track - fight.condition(who).worse_track()
    }

    #[inline]
    fn frailty(fight: &Fight, who: Id) -> Wound {
        let condition = fight.condition(who);
        let track = if condition.stun > condition.physical {
            Track::Stun
        } else {
            Track::Physical
        };
        Wound {
            level: fight.rules.level_of(condition.worse_track()),
            track,
        }
    }

    /// Boxes bring someone nearer to dropping, and injury makes them worse at everything on the
    /// way.
    #[inline]
    fn worth(rules: &Rules, frailty: Wound, harm: Harm) -> f64 {
        if harm.worst == DamageLevel::None {
            return 0.0;
        }
        let track = rules.wounds.track;
        let before = rules.boxes(frailty.level);
        let both = Harm::of(rules, frailty, false).join(harm);
        let after = i32::from(both.physical.max(both.stun));
        if after >= track {
            return 1.0;
        }
        let injury = (rules.injury_at(after) - rules.injury_at(before)).min(3);
        WORTH_OF_BOXES * f64::from(after - before) / f64::from(track - before)
            + WORTH_OF_INJURY * f64::from(injury)
    }
}
