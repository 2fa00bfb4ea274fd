//! One suite for both games: every source of chance must give a rule the same meaning.

mod several_targets;

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;

use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_dice::{
    Ask, Chance, Dice, Enumerator, Exact, Id, Pool, Recorder, Replay, Sampler, Seeded, Trace,
    Weight,
};
use firefight_rules::{Attack, Fight, Options};

/// Attacks are written `ATTACKER TARGET... option=value...`.
trait Suite: Playable {
    const ATTACKS: &[&str];
    /// An encounter whose attacks roll so few dice that every face can be tried.
    const SMALL: &str;
    const SMALL_ATTACKS: &[&str];
}

impl Suite for ShadowrunHouse {
    const ATTACKS: &[&str] = &[
        "Blade Ganger rounds=3",
        "Blade Ganger Limper Basilisk rounds=10",
        "Blade Ganger through=plywood modifier=-6",
        "Blade Limper weapon=riot",
        "Blade Ganger Limper Basilisk weapon=sword defense=parry",
        "Wren Ganger spell=power defender=Shaman",
        "Wren Limper Ganger spell=flame",
        "Extra Ganger spell=manaball defender=Shaman",
        "Extra Limper weapon=grenade",
    ];
    const SMALL: &str = "system = 'shadowrun'
        distance = 5
        combatant = [
          { name = 'A', side = 'a', body = 1, willpower = 2, magic = 1, \
            skills = { firearms = 2, unarmed_combat = 2, sorcery = 2 }, weapons = ['SMG'], \
            spells = ['Mana Dart'] },
          { name = 'B', side = 'b', count = 2, body = 1, quickness = 1, willpower = 2, \
            skills = { unarmed_combat = 1 }, armor = { ballistic = 2, impact = 1 } },
        ]";
    const SMALL_ATTACKS: &[&str] = &[
        "A B1 rounds=3",
        "A B1 modifier=4",
        "A B1 B2 weapon=fist defense=parry",
        "A B1 spell=mana",
    ];
}

impl Suite for SerenityHouse {
    const ATTACKS: &[&str] = &[
        "Farmhand Marshal weapon=pistol aim-at=random",
        "Tamsin Marshal weapon=assault rounds=3 aim-at=head",
        "Tamsin Raider weapon=assault rounds=40",
        "Tamsin Farmhand Marshal Raider weapon=assault spray=yes cover=light",
        "Tamsin Marshal weapon=shockrod defense=dodge",
        "Okoro Farmhand weapon=kick defense=block",
        "Raider Okoro",
        "Extra Marshal weapon=frag",
    ];
    const SMALL: &str = "system = 'serenity'
        combatant = [
          { name = 'A', side = 'a', skills = { guns = 'd4' }, \
            weapons = [{ name = 'Gun', damage = 'd4', range = 50, \
              modes = ['single', 'burst', 'auto'] }, 'Shockrod'] },
          { name = 'B', side = 'b', agility = 'd4', willpower = 'd2', \
            armor = { rating = 2, covers = ['torso'], flexible = true } },
        ]";
    const SMALL_ATTACKS: &[&str] = &[
        "A B distance=5",
        "A B rounds=3 aim-at=random",
        "A B rounds=20 modifier=-3 distance=5",
        "A B spray=yes modifier=-2",
        "A B weapon=shockrod",
        "A B weapon=kick",
    ];
}

/// The shared cases' people, and one more who has area attacks.
fn proving_ground<G: Suite>() -> String {
    let gear = match G::NAME {
        "shadowrun" => {
            "magic = 5
            skills = { sorcery = 5, throwing = 4 }
            weapons = ['Grenade']
            spells = ['Manaball']"
        }
        _ => "skills = { athletics = 'd8' }\nweapons = ['Fragmentation Grenade']",
    };
    let cases = concat!(env!("CARGO_MANIFEST_DIR"), "/../firefight/tests/cases");
    let people = std::fs::read_to_string(format!("{cases}/{}.toml", G::NAME)).unwrap();
    format!("{people}\n[[combatant]]\nname = 'Extra'\nside = 'extras'\nposition = 0\n{gear}")
}

fn declared<G: Playable>(fight: &Fight<G>, line: &str) -> Attack<G> {
    let mut people = Vec::new();
    let mut options = Options::default();
    for word in line.split(' ') {
        match word.split_once('=') {
            Some((name, value)) => options.set(name, value),
            None => people.push(fight.find(word).unwrap()),
        }
    }
    let attack = fight.declare(people[0], &people[1..], &options).unwrap();
    fight.allows(&attack).unwrap();
    attack
}

/// Runs `check` on each attack, for each person whom it can touch.
fn each<G: Suite>(
    encounter: &str,
    attacks: &[&str],
    check: impl Fn(&Fight<G>, &Attack<G>, Id, &str),
) {
    let fight = Encounter::parse("suite.toml", encounter.as_bytes())
        .unwrap()
        .fight::<G>()
        .unwrap();
    for line in attacks {
        let attack = declared(&fight, line);
        for &who in attack.targets.iter().chain([&attack.attacker]) {
            check(
                &fight,
                &attack,
                who,
                &format!("{line}, for {}", fight.name_of(who)),
            );
        }
    }
}

/// Hit, damage, down and effects.
type Outcome = (bool, i32, bool, u32);

fn outcome<G: Suite>(fight: &Fight<G>, who: Id, harm: G::Harm) -> Outcome {
    let verdict = G::verdict(fight, who, harm);
    (verdict.hit, verdict.damage, verdict.down, verdict.effects)
}

fn enumerated<G: Suite>(fight: &Fight<G>, attack: &Attack<G>, who: Id) -> HashMap<Outcome, f64> {
    let mut odds = HashMap::new();
    for (harm, chance) in
        Enumerator::<Exact>::default().outcomes(who, |c| fight.harm_to(attack, who, c))
    {
        *odds.entry(outcome(fight, who, harm)).or_default() += chance.to_f64();
    }
    odds
}

fn weights_sum_to_exactly_one<G: Suite>() {
    each::<G>(
        &proving_ground::<G>(),
        G::ATTACKS,
        |fight, attack, who, case| {
            let mut sum = Exact::zero();
            for (_, chance) in
                Enumerator::<Exact>::default().outcomes(who, |c| fight.harm_to(attack, who, c))
            {
                sum.add(&chance);
            }
            assert_eq!(sum.to_string(), "1", "{case}");
        },
    );
}

/// Each outcome's count must be within five standard deviations, with a little slack for the
/// rarest.
fn assert_drawn_from<T: Debug + Eq + Hash>(
    odds: &HashMap<T, f64>,
    draws: impl Iterator<Item = T>,
    case: &str,
) {
    let mut counts = HashMap::<T, f64>::new();
    draws.for_each(|outcome| *counts.entry(outcome).or_default() += 1.0);
    let trials: f64 = counts.values().sum();
    assert!(
        counts.keys().all(|seen| odds.contains_key(seen)),
        "{case}: an impossible outcome"
    );
    for (outcome, chance) in odds {
        let count = counts.get(outcome).copied().unwrap_or(0.0);
        let mean = chance * trials;
        let slack = 5.0 * (mean * (1.0 - chance).max(0.0)).sqrt() + 4.0;
        assert!(
            (count - mean).abs() <= slack,
            "{case}: {outcome:?} came {count} times, not about {mean}"
        );
    }
}

fn assert_same_odds<T: Debug + Eq + Hash>(
    found: &HashMap<T, f64>,
    expected: &HashMap<T, f64>,
    case: &str,
) {
    for outcome in found.keys().chain(expected.keys()) {
        let [found, expected] =
            [found, expected].map(|odds| odds.get(outcome).copied().unwrap_or(0.0));
        let is_same = (found - expected).abs() < 1e-9 && (found > 0.0) == (expected > 0.0);
        assert!(
            is_same,
            "{case}: {outcome:?} has a chance of {found}, not {expected}"
        );
    }
}

fn agrees<G: Suite>(trials: u32, roll: impl Fn(&Fight<G>, &Attack<G>, Id, u64) -> G::Harm) {
    each::<G>(
        &proving_ground::<G>(),
        G::ATTACKS,
        |fight, attack, who, case| {
            let draws = (0..trials)
                .map(|trial| outcome(fight, who, roll(fight, attack, who, trial.into())));
            assert_drawn_from(&enumerated(fight, attack, who), draws, case);
        },
    );
}

fn the_sampler_agrees_with_exact_odds<G: Suite>() {
    let sampler = std::cell::RefCell::new(Sampler::new(1, 0));
    agrees::<G>(40_000, |fight, attack, who, _| {
        fight
            .harm_to(attack, who, &mut *sampler.borrow_mut())
            .unwrap()
    });
}

fn real_dice_agree_with_exact_odds<G: Suite>() {
    agrees::<G>(2_000, |fight, attack, who, seed| {
        fight
            .harm_to(attack, who, &mut Recorder::new(Seeded::new(seed)))
            .unwrap()
    });
}

fn tracing_changes_no_result<G: Suite>() {
    each::<G>(
        &proving_ground::<G>(),
        G::ATTACKS,
        |fight, attack, who, case| {
            for stream in 0..25 {
                let (mut silent, mut traced) = (fight.clone(), fight.clone());
                let mut recorder = Recorder::new(Replay::new(who.0.into(), stream));
                silent
                    .attack(attack, &mut Sampler::new(who.0.into(), stream))
                    .unwrap();
                traced.attack(attack, &mut recorder).unwrap();
                assert!(!recorder.records.is_empty());
                for id in fight.ids() {
                    assert_eq!(
                        silent.condition(id),
                        traced.condition(id),
                        "{case}, stream {stream}"
                    );
                }
            }
        },
    );
}

/// An odometer over the face of every die, which merges nothing and shares no code with the
/// enumerator.
#[derive(Default)]
struct EveryFace {
    /// Each die's face and size.
    dice: Vec<(i32, i32)>,
    next: usize,
}

impl EveryFace {
    fn face(&mut self, sides: i32) -> i32 {
        if self.next == self.dice.len() {
            self.dice.push((1, sides));
        }
        self.next += 1;
        self.dice[self.next - 1].0
    }

    fn advance(&mut self) -> bool {
        while self.dice.pop_if(|(face, sides)| face == sides).is_some() {}
        self.next = 0;
        self.dice.last_mut().map(|die| die.0 += 1).is_some()
    }
}

impl Chance for EveryFace {
    type Pause = Infallible;

    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, Infallible> {
        Ok(dice.sides().map(|sides| self.face(sides)).sum::<i32>() + dice.bonus())
    }

    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, Infallible> {
        let succeeds = |_: &u16| {
            let mut sum = 0;
            while sum % 6 == 0 && sum < pool.target.into() {
                sum += self.face(6);
            }
            sum >= pool.target.into()
        };
        Ok((0..pool.dice).filter(succeeds).count() as i32)
    }
}

impl<E> Trace<E> for EveryFace {
    type Working = firefight_dice::Silent;
}

fn small_cases_agree_with_brute_force<G: Suite>() {
    each::<G>(G::SMALL, G::SMALL_ATTACKS, |fight, attack, who, case| {
        if who == attack.attacker && !G::HURTS_ATTACKER {
            return;
        }
        let (mut faces, mut counted) = (EveryFace::default(), HashMap::<Outcome, f64>::new());
        loop {
            let harm = fight.harm_to(attack, who, &mut faces).unwrap();
            let ways: f64 = faces.dice.iter().map(|die| f64::from(die.1)).product();
            *counted.entry(outcome(fight, who, harm)).or_default() += ways.recip();
            if !faces.advance() {
                break;
            }
        }
        assert_same_odds(&enumerated(fight, attack, who), &counted, case);
    });
}

macro_rules! for_both_games {
    ($($check:ident),*) => {$(
        mod $check {
            #[test]
            fn shadowrun() {
                super::$check::<super::ShadowrunHouse>();
            }

            #[test]
            fn serenity() {
                super::$check::<super::SerenityHouse>();
            }
        }
    )*};
}

for_both_games!(
    weights_sum_to_exactly_one,
    the_sampler_agrees_with_exact_odds,
    real_dice_agree_with_exact_odds,
    tracing_changes_no_result,
    small_cases_agree_with_brute_force
);
