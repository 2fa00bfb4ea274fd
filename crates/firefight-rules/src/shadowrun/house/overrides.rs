//! What the GM sets or rolls by hand.

use super::condition::Cover;
use super::event::RuleEvent;
use super::harm::Harm;
use super::resistance::Victim;
use super::rule_set::{Fight, ShadowrunHouse};
use super::rules::Rules;
use super::scene::Barrier;
use super::staging::Damage;
use super::test::{TargetNumber, Test};
use crate::limits::{self, RATING, WOUNDS};
use crate::names::counted;
use crate::notation::yes_or_no;
use crate::shadowrun::{DamageCode, Sheet, Wound};
use crate::{Block, Character, Id, Overrides, Refusal, Source, Stop};

impl Overrides for ShadowrunHouse {
    const CONDITION_KEYS: &'static [&'static str] = &[
        "physical",
        "stun",
        "recoil",
        "karma",
        "karma_pool",
        "ammo",
        "cover",
        "prone",
        "aim",
        "sustained",
        "defense",
    ];

    fn adjust(
        fight: &mut Fight,
        who: Id,
        key: &str,
        weapon: usize,
        value: &str,
    ) -> Result<(), Refusal> {
        let before = *fight.condition(who);
        let mut condition = before;
        let rating = |now: i32| limits::adjusted(now, value, 0, RATING);
        let pool = fight
            .rules
            .karma_pool(fight.sheet(who), fight.is_player(who));
        match key {
            "physical" => condition.physical = limits::adjusted(before.physical, value, 0, WOUNDS)?,
            "stun" if value.starts_with('+') => condition.fill_boxes(&fight.rules, 0, rating(0)?),
            "stun" => {
                condition.stun = limits::adjusted(before.stun, value, 0, fight.rules.wounds.track)?
            }
            "recoil" => condition.recoil = rating(before.recoil)?,
            "karma" => {
                condition.karma = rating(before.karma)?;
                if condition.karma > pool {
                    set_karma_pool(fight, who, condition.karma)?;
                }
            }
            "karma_pool" => {
                set_karma_pool(fight, who, rating(pool)?)?;
                fight.follow_luck_pool(who, pool);
                return Ok(());
            }
            "aim" => condition.aim = rating(before.aim.into())? as u8,
            "sustained" => condition.sustained = rating(before.sustained.into())? as u8,
            "prone" => condition.prone = yes_or_no(value)?,
            "cover" => {
                condition.cover = Cover::find(&fight.scene, value)?;
                condition.ducked = false;
            }
            "defense" => {
                condition.defense = (value != "auto").then(|| value.parse()).transpose()?
            }
            _ => {
                condition
                    .spent
                    .set(fight.kit(who).weapons[weapon].magazine, value)?;
                condition.clip_out = None;
            }
        }
        // A worse wound can be treated afresh, and one that is no longer Deadly is not stabilised.
        let is_worse = condition.physical > before.physical;
        condition.treated &= !is_worse && condition.physical > 0;
        condition.stabilised &= !is_worse && condition.physical >= fight.rules.wounds.track;
        *fight.condition_mut(who) = condition;
        Ok(())
    }

    fn adjust_scene(fight: &mut Fight, key: &str, name: &str, value: &str) -> Result<(), Refusal> {
        match key {
            "light" | "air" => {
                fight.rules.visibility_row(value)?;
                let part = if key == "light" {
                    &mut fight.scene.light
                } else {
                    &mut fight.scene.air
                };
                *part = Some(value.into());
            }
            _ => fight
                .scene
                .put_up(Barrier::new(&fight.rules, Some(name), value)?),
        }
        Ok(fight.scene.prepare(&fight.rules)?)
    }

    /// It is resisted as a blow in melee is.
    fn hazard<C: Source<Self>>(
        fight: &Fight,
        who: Id,
        damage: &str,
        resisted: bool,
        source: &mut C,
    ) -> Result<Harm, Stop<C::Pause>> {
        let rules = &*fight.rules;
        let Block { sheet, kit } = fight.block(who);
        let code = damage
            .parse::<DamageCode>()
            .map(|code| code.wielded(sheet.strength));
        if !resisted {
            let wound = damage.parse().or_else(|_| {
                code.map(|code| Wound {
                    level: code.level,
                    track: code.track,
                })
            })?;
            source.tell(|| RuleEvent::Wounded {
                victim: who,
                wound,
                drain: false,
            });
            return Ok(Harm::of(rules, wound, true));
        }
        let victim = Victim {
            sheet,
            kit,
            injury: fight.condition(who).injury(rules) as u8,
            barrier: None,
            bonus_dice: 0,
        };
        let blow = Damage::new(rules, kit.parrying_weapon(), code?, victim)
            .staged_up(rules, 0, who, source);
        blow.resist(rules, fight.character(who), source)
            .map_err(Stop::Paused)
    }

    fn plain_test<C: Source<Self>>(
        rules: &Rules,
        dice: &str,
        against: Option<&str>,
        source: &mut C,
    ) -> Result<String, Stop<C::Pause>> {
        let dice = limits::number(dice.trim_end_matches("d6"), 1, RATING)?;
        let number = against.map_or(Ok(rules.test.base), |number| {
            limits::number(number, 1, RATING)
        })?;
        let test = Test::new(rules, dice, TargetNumber(number), C::Working::default());
        Ok(
            match test
                .roll(Character::default(), "test", source)
                .map_err(Stop::Paused)?
            {
                0 => "The test fails.".into(),
                successes => format!(
                    "The test succeeds, with {}.",
                    counted(successes, "success", "successes")
                ),
            },
        )
    }
}

fn set_karma_pool(fight: &mut Fight, who: Id, pool: i32) -> Result<(), Refusal> {
    let sheet = Sheet {
        karma: Some(pool),
        ..fight.sheet(who).clone()
    };
    fight.cast[who.index()].block = Block::new(&*fight.rules, sheet)?;
    Ok(())
}
