//! One attack, in the order of the house rules' "Combat Procedure".

use firefight_dice::Working;

use super::attack_test::{Share, attack_test};
use super::blast::{self, Caught};
use super::defense::{self, DefenseTest};
use super::event::RuleEvent;
use super::harm::{Defense, Harm};
use super::kit::Style;
use super::matchup::{Matchup, as_stated};
use super::resistance::{self, Blow};
use super::rule_set::{Attack, ShadowrunHouse};
use super::rules::Rules;
use super::staging::{self, Damage};
use super::test::Test;
use crate::{Blows, Character, Characters, Declared, DefenseCost, Shots, Source};

/// An attack on one person, with every figure worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shot<W> {
    pub(super) exchange: Exchange<W>,
    pub(super) damage: Damage<W>,
    /// What the target does in return, if they parry and win.
    counter: Option<Damage<W>>,
    pub(super) drain: Option<Blow<W>>,
    /// With a grenade or an area spell, where the target is in it.
    pub(super) caught: Option<Caught>,
}

/// The attack against the defense.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Exchange<W> {
    pub attack: Test<W>,
    pub defense: DefenseTest<W>,
    successes_per_level: u8,
}

/// Who wins an exchange, and by how many levels their damage is staged up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Winner {
    Attacker { levels: i32 },
    Defender { levels: i32 },
    Neither,
}

impl Shots for ShadowrunHouse {
    type Shot<W: Working> = Shot<W>;
    type Blow<W: Working> = Blow<W>;

    #[inline(always)]
    fn shot<C: Source<Self>>(
        matchup: &Matchup,
        attack: &Attack,
        characters: Characters,
        source: &mut C,
    ) -> Result<Declared<Self, C::Working>, C::Pause> {
        make_shot(matchup, attack, Share::WHOLE, characters, source)
    }

    /// Kenson's steps 1 to 3: the two tests, and the damage staged up.
    #[inline(always)]
    fn roll_to_hit<C: Source<Self>>(
        rules: &Rules,
        shot: &Shot<C::Working>,
        characters: Characters,
        source: &mut C,
    ) -> Result<Blows<Blow<C::Working>>, C::Pause> {
        let Characters {
            attacker, target, ..
        } = characters;
        let mut blows = Blows {
            on_target: None,
            on_attacker: shot.drain.clone(),
        };
        if let Some(caught) = shot.caught {
            let Exchange {
                attack, defense, ..
            } = &shot.exchange;
            blows.on_target = blast::roll_on_one(
                rules,
                attack,
                defense,
                &shot.damage,
                caught,
                characters,
                source,
            )?;
            return Ok(blows);
        }
        match (
            source.cached_part(&shot.exchange, characters, roll_exchange)?,
            &shot.counter,
        ) {
            (Winner::Attacker { levels }, _) => {
                blows.on_target = Some(shot.damage.staged_up(rules, levels, target.id, source));
            }
            (Winner::Defender { levels }, Some(counter)) => {
                blows.on_attacker = Some(counter.staged_up(rules, levels, attacker.id, source));
            }
            _ => {}
        }
        Ok(blows)
    }

    /// His step 4.
    #[inline(always)]
    fn land<C: Source<Self>>(
        rules: &Rules,
        blow: &Blow<C::Working>,
        _: Character,
        victim: Character,
        source: &mut C,
    ) -> Result<Harm, C::Pause> {
        blow.resist(rules, victim, source)
    }
}

/// Before any roll: the target chooses a defense, and each step's figures are worked out.
#[inline(always)]
pub(super) fn make_shot<C: Source<ShadowrunHouse>>(
    matchup: &Matchup,
    attack: &Attack,
    share: Share,
    characters: Characters,
    source: &mut C,
) -> Result<Declared<ShadowrunHouse, C::Working>, C::Pause> {
    let weapon = &matchup.attacker.kit.weapons[attack.weapon];
    let matchup = &as_stated(matchup, &attack.options, weapon.style == Style::Melee);
    let defense = defense::choose(matchup, attack, characters, source)?;
    let commitment = defense::commit_dice(matchup, attack, defense, characters, source)?;
    let shot = Shot {
        exchange: Exchange {
            attack: attack_test(matchup, attack, share),
            defense: commitment.test(matchup, attack, share.extra_rounds(attack)),
            successes_per_level: matchup.rules.test.successes_per_level as u8,
        },
        damage: Damage::of_attack(matchup, attack),
        counter: (commitment.defense == Defense::Parry).then(|| Damage::of_counter(matchup)),
        drain: resistance::drain(matchup, attack),
        caught: attack.area.map(|_| Caught::at_the_centre(weapon)),
    };
    Ok(Declared {
        shot,
        defense_cost: DefenseCost {
            harm: commitment.cost(),
            falls_on_guardian: commitment.defense == Defense::Spell,
        },
    })
}

/// The Attack Test, and then the Defense Test, whose successes subtract from it.
#[inline(always)]
fn roll_exchange<C: Source<ShadowrunHouse>>(
    exchange: &Exchange<C::Working>,
    characters: Characters,
    source: &mut C,
) -> Result<Winner, C::Pause> {
    let successes = exchange
        .attack
        .roll(characters.attacker, "attack", source)?;

    // Only a parry has any use against an attack that has already missed.
    let parries = exchange.defense.kind == Defense::Parry;
    let defended = if successes > 0 || parries {
        exchange.defense.roll(characters, source)?
    } else {
        0
    };

    let net = if parries {
        successes - defended
    } else {
        (successes - defended).max(0)
    };
    source.tell(|| RuleEvent::NetSuccesses {
        attacker: characters.attacker.id,
        target: characters.target.id,
        net,
        defense: exchange.defense.kind,
        had_successes: successes > 0,
    });
    let levels = staging::levels(net.abs(), exchange.successes_per_level.into());
    Ok(match net {
        1.. => Winner::Attacker { levels },
        0 => Winner::Neither,
        _ => Winner::Defender { levels },
    })
}
