//! 2. Defense Test: which defense, with how many dice, and against what target number.

use firefight_dice::{Ask, Silent, Topic, Working};

use super::harm::{Defense, DefenseDice, Harm};
use super::kit::{Style, visibility_penalty};
use super::matchup::Matchup;
use super::rule_set::{Attack, ShadowrunHouse};
use super::rules::ReachRule;
use super::test::{TargetNumber, Test};
use crate::{Character, Characters, Source};

impl Defense {
    /// Combat spells cannot be dodged, and only melee can be parried.
    #[inline]
    pub(super) fn works_against(self, style: Style) -> bool {
        match self {
            Self::Dodge => !matches!(style, Style::CombatSpell { .. }),
            Self::Parry => style == Style::Melee,
            Self::Spell => matches!(style, Style::CombatSpell { .. } | Style::Manipulation),
            Self::None => true,
        }
    }

    #[inline]
    pub(super) fn made_by(self, characters: Characters) -> Character {
        if self == Self::Spell {
            characters.guardian
        } else {
            characters.target
        }
    }

    /// Quickness, the melee skill, or the lower of Sorcery and Magic.
    #[inline(always)]
    fn dice(self, matchup: &Matchup) -> i32 {
        let target = matchup.target;
        match self {
            Self::Dodge => target.sheet.quickness,
            Self::Parry => target.kit.parrying_weapon().skill.dice,
            Self::Spell => target
                .now
                .sorcerer
                .map_or(0, |sorcerer| sorcerer.dice.into()),
            Self::None => 0,
        }
    }

    /// The attacks of one phase share the dice.
    #[inline(always)]
    pub(super) fn dice_left(self, matchup: &Matchup) -> i32 {
        let target = matchup.target.now;
        match self {
            Self::Dodge => (self.dice(matchup) - i32::from(target.dodge_dice_spent)).max(0),
            Self::Parry => (self.dice(matchup) - i32::from(target.parry_dice_spent)).max(0),
            Self::Spell => target
                .sorcerer
                .map_or(0, |sorcerer| sorcerer.dice_left.into()),
            Self::None => 0,
        }
    }
}

/// The defense that the attack states, or that the target's player picks, or else their usual one.
#[inline(always)]
pub(super) fn choose<C: Source<ShadowrunHouse>>(
    matchup: &Matchup,
    attack: &Attack,
    characters: Characters,
    source: &mut C,
) -> Result<Defense, C::Pause> {
    if let Some(stated) = attack.options.defense {
        return Ok(stated);
    }
    let usual = usual(matchup, attack);
    let target = matchup.target.now;
    // Only play has anyone to ask. Odds and simulations are spared making the list.
    if !C::TRACES || target.standing_order.is_some() || !target.can_defend {
        return Ok(usual);
    }
    let style = matchup.attacker.kit.weapons[attack.weapon].style;
    let is_offered = |&defense: &Defense| {
        defense == usual || (defense.works_against(style) && defense.dice_left(matchup) > 0)
    };
    let offered: Vec<Defense> = Defense::ALL.iter().copied().filter(is_offered).collect();
    let chosen = source.choose(
        characters.target.ask("which defense"),
        Topic::Defense,
        offered
            .iter()
            .position(|&defense| defense == usual)
            .unwrap_or(0),
        || offered.iter().map(Defense::to_string).collect(),
    )?;
    Ok(offered[chosen])
}

/// In a fight, the standing order or the defense with the best odds. Otherwise a dodge, if one
/// works.
#[inline(always)]
pub(super) fn usual(matchup: &Matchup, attack: &Attack) -> Defense {
    let style = matchup.attacker.kit.weapons[attack.weapon].style;
    let target = matchup.target.now;
    let plain = if Defense::Dodge.works_against(style) {
        Defense::Dodge
    } else {
        Defense::None
    };
    let has_a_choice = Defense::Parry.works_against(style) || Defense::Spell.works_against(style);
    match target
        .standing_order
        .filter(|order| order.works_against(style))
    {
        _ if !target.is_in_a_fight => plain,
        Some(order) => order,
        None if has_a_choice && !target.is_on_fixed_tactics => best(*matchup, attack, style),
        None => plain,
    }
}

/// The defense that can expect the most successes. On a tie the later wins, since a parry can hit
/// back.
#[inline(never)]
fn best(matchup: Matchup, attack: &Attack, style: Style) -> Defense {
    let mut best = Defense::None;
    let mut most = f64::MIN_POSITIVE;
    for defense in [Defense::Dodge, Defense::Parry, Defense::Spell] {
        if defense.works_against(style) {
            let number = target_number(&matchup, attack, defense, 0, &mut Silent);
            let successes = Test::new(matchup.rules, defense.dice_left(&matchup), number, Silent)
                .mean_successes();
            if successes >= most {
                best = defense;
                most = successes;
            }
        }
    }
    best
}

/// A defense with the dice set aside for it, before the attack is rolled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Commitment {
    pub defense: Defense,
    pub dice: i32,
}

/// Unless someone says otherwise, the dice left are shared evenly over the attacks still to come.
#[inline(always)]
pub(super) fn commit_dice<C: Source<ShadowrunHouse>>(
    matchup: &Matchup,
    attack: &Attack,
    defense: Defense,
    characters: Characters,
    source: &mut C,
) -> Result<Commitment, C::Pause> {
    let target = matchup.target.now;
    let (can_defend, purpose) = match defense {
        Defense::Dodge => (target.can_defend, "to dodge"),
        Defense::Parry => (target.can_defend, "to parry"),
        Defense::Spell => (
            target
                .sorcerer
                .map_or(target.can_defend, |sorcerer| sorcerer.can_defend),
            "for spell defense",
        ),
        Defense::None => (false, ""),
    };
    if !can_defend {
        return Ok(Commitment::NONE);
    }
    let dice = match attack.options.defense_dice {
        Some(stated) => stated,
        None => {
            let attacker = matchup.attacker.now;
            let declared = attack.actions.unwrap_or(attacker.attacks_declared.into());
            let attacks_to_come = (declared - i32::from(attacker.attacks_made)).max(1) as u16;
            let left = defense.dice_left(matchup) as u16;
            let ask = Ask {
                detail: purpose,
                ..defense.made_by(characters).ask("how many defense dice")
            };
            let options = || (0..=left).map(|dice| dice.to_string()).collect();
            source.choose(
                ask,
                Topic::DefenseDice,
                left.div_ceil(attacks_to_come).into(),
                options,
            )? as i32
        }
    };
    // With no dice to parry, there is no counter-blow either.
    let has_dice = dice + attack.options.defense_bonus > 0;
    Ok(Commitment {
        defense: if has_dice { defense } else { Defense::None },
        dice,
    })
}

impl Commitment {
    pub const NONE: Self = Self {
        defense: Defense::None,
        dice: 0,
    };
    /// What it takes from whoever makes it.
    #[inline]
    pub fn cost(self) -> Harm {
        Harm {
            defense_dice: DefenseDice::of(self.defense, self.dice as u8),
            ..Harm::default()
        }
    }

    #[inline(always)]
    pub fn test<W: Working>(
        self,
        matchup: &Matchup,
        attack: &Attack,
        extra_rounds: i32,
    ) -> DefenseTest<W> {
        let kind = self.defense;
        let source_of_dice = match kind {
            Defense::Dodge => "quickness",
            Defense::Parry => &matchup.target.kit.parrying_weapon().skill.name,
            Defense::Spell => "sorcery",
            Defense::None => {
                return DefenseTest {
                    kind,
                    test: Test::default(),
                };
            }
        };
        let mut working = W::default();
        let all_dice = kind.dice(matchup);
        let dice = working.dice(source_of_dice, all_dice)
            + working.dice("spent or kept back", self.dice - all_dice)
            + working.dice("GM", attack.options.defense_bonus);
        let number = target_number(matchup, attack, kind, extra_rounds, &mut working);
        let test = Test::new(matchup.rules, dice, number, working);
        // The attacker's reach and a spell's Force are not for players to know.
        DefenseTest {
            kind,
            test: if kind == Defense::Dodge {
                test
            } else {
                test.secret()
            },
        }
    }
}

#[inline(always)]
fn target_number(
    matchup: &Matchup,
    attack: &Attack,
    defense: Defense,
    extra_rounds: i32,
    working: &mut impl Working,
) -> TargetNumber {
    let rules = matchup.rules;
    let target = matchup.target.now;
    let mut number = match defense {
        Defense::Spell => working.modifier("Force", attack.options.code.power),
        Defense::Parry => {
            working.modifier("base", rules.test.base) + parry_modifiers(matchup, attack, working)
        }
        Defense::Dodge | Defense::None => {
            working.modifier("base", rules.test.base)
                + working.modifier(
                    "extra rounds",
                    extra_rounds * rules.autofire.dodge_per_round,
                )
        }
    };
    let sorcerer = target.sorcerer.filter(|_| defense == Defense::Spell);
    let injury = sorcerer.map_or(target.injury, |sorcerer| sorcerer.injury);
    let sustained = sorcerer.map_or(target.sustained, |sorcerer| sorcerer.sustained);
    number += working.modifier("injury", injury.into());
    number += working.modifier(
        "sustained spells",
        i32::from(sustained) * rules.modifiers.sustained_spell,
    );
    number += working.modifier("GM", attack.options.defense_modifier);
    TargetNumber(number)
}

/// A parry is rolled as if it were an attack on the attacker.
#[inline(always)]
fn parry_modifiers(matchup: &Matchup, attack: &Attack, working: &mut impl Working) -> i32 {
    let Matchup {
        rules,
        attacker,
        target,
        ..
    } = *matchup;
    let own_weapon = target.kit.parrying_weapon();
    let outreached_by = attacker.kit.weapons[attack.weapon].reach - own_weapon.reach;
    let reach = if rules.reach == ReachRule::Both {
        outreached_by
    } else {
        outreached_by.max(0)
    };
    let visibility = attack
        .options
        .visibility(rules)
        .map(|(_, row)| visibility_penalty(row, target.sheet, true));

    working.modifier(
        "unskilled",
        i32::from(own_weapon.skill.unskilled) * rules.test.unskilled,
    ) + working.modifier("reach", reach)
        + working.modifier(
            "friends in melee",
            -i32::from(target.now.outnumbered_by) * rules.modifiers.friend,
        )
        + working.modifier(
            "foe prone",
            i32::from(attacker.now.is_prone) * rules.modifiers.foe_prone,
        )
        + working.modifier("visibility", visibility.sum())
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DefenseTest<W> {
    pub kind: Defense,
    test: Test<W>,
}

impl<W: Working> DefenseTest<W> {
    #[inline(always)]
    pub fn roll<C: Source<ShadowrunHouse, Working = W>>(
        &self,
        characters: Characters,
        source: &mut C,
    ) -> Result<i32, C::Pause> {
        let why = match self.kind {
            Defense::Dodge => "dodge",
            Defense::Parry => "parry",
            Defense::Spell => "spell defense",
            Defense::None => return Ok(0),
        };
        self.test.roll(self.kind.made_by(characters), why, source)
    }
}
