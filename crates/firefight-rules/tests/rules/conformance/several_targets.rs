//! Attacks on several targets, with all of the targets followed at once.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;

use firefight_content::{Encounter, SerenityHouse, ShadowrunHouse};
use firefight_dice::{Answer, Dice, Id, Question, Recorder, Request, Roller, Seeded, Topic};
use firefight_rules::{Attack, Fight};

use super::{Suite, assert_drawn_from, assert_same_odds, declared, enumerated, outcome};

/// The target numbers of a spell on someone in the open, and on someone in partial cover.
const OPEN: i32 = 4;
const COVERED: i32 = 8;

/// Walks every path through some code that draws from it.
#[derive(Default)]
struct Odometer {
    /// The branch taken at each draw, and how many there are.
    digits: Vec<(usize, usize)>,
    next: usize,
    chance: f64,
}

impl Odometer {
    fn odds<T: Eq + Hash>(mut path: impl FnMut(&mut Self) -> T) -> HashMap<T, f64> {
        let mut odometer = Self::default();
        let mut odds = HashMap::new();
        loop {
            odometer.next = 0;
            odometer.chance = 1.0;
            let value = path(&mut odometer);
            *odds.entry(value).or_default() += odometer.chance;
            while odometer
                .digits
                .pop_if(|(taken, count)| *taken + 1 == *count)
                .is_some()
            {}
            let Some((taken, _)) = odometer.digits.last_mut() else {
                return odds;
            };
            *taken += 1;
        }
    }

    fn draw(&mut self, chances: &[f64]) -> usize {
        if self.next == self.digits.len() {
            self.digits.push((0, chances.len()));
        }
        let (taken, _) = self.digits[self.next];
        self.next += 1;
        self.chance *= chances[taken];
        taken
    }

    /// An open-ended d6. Faces that do alike against each of `numbers` are tried as one.
    fn face(&mut self, numbers: &[i32]) -> i32 {
        let at_least =
            |face: i32| 6f64.powi(-((face - 1) / 6)) * f64::from(6 - (face - 1) % 6) / 6.0;
        // No die ends on a 6, so a 6 is as good as a 7.
        let mut faces: Vec<i32> = numbers
            .iter()
            .map(|number| number + i32::from(number % 6 == 0))
            .chain([1])
            .collect();
        faces.sort_unstable();
        faces.dedup();
        let chance = |index: usize| {
            at_least(faces[index]) - faces.get(index + 1).map_or(0.0, |&next| at_least(next))
        };
        faces[self.draw(&(0..faces.len()).map(chance).collect::<Vec<_>>())]
    }

    fn total(&mut self, dice: Dice) -> i32 {
        let add = |chances: Vec<f64>, sides: i32| {
            let mut sums = vec![0.0; chances.len() + sides as usize - 1];
            for (index, chance) in chances.iter().enumerate() {
                sums[index..][..sides as usize]
                    .iter_mut()
                    .for_each(|sum| *sum += chance / f64::from(sides));
            }
            sums
        };
        dice.lowest() + self.draw(&dice.sides().fold(vec![1.0], add)) as i32
    }
}

impl Roller for &mut Odometer {
    type Pause = Infallible;

    fn answer(&mut self, question: &Question) -> Result<Answer, Infallible> {
        let (result, faces) = match question.request {
            Request::Total(dice) => (self.total(dice), Vec::new()),
            Request::Successes(pool) => {
                let number = i32::from(pool.target);
                let may_be_reread = matches!(question.why.as_str(), "attack" | "Karma reroll");
                let numbers = if may_be_reread {
                    &[number, OPEN, COVERED][..]
                } else {
                    &[number]
                };
                let faces: Vec<i32> = (0..pool.dice).map(|_| self.face(numbers)).collect();
                (successes(&faces, number), faces)
            }
            Request::Choice { .. } => unreachable!("nobody is consulted"),
        };
        Ok(Answer {
            result,
            faces,
            typed: false,
        })
    }
}

/// Someone else's dice, and a chooser who buys every reroll if they `spend` at all.
struct Chooser<R> {
    dice: R,
    spends: bool,
}

impl<R: Roller<Pause = Infallible>> Roller for Chooser<R> {
    type Pause = Infallible;

    fn answer(&mut self, question: &Question) -> Result<Answer, Infallible> {
        match question.request {
            Request::Choice { .. } => Ok(Answer {
                result: 1,
                faces: Vec::new(),
                typed: true,
            }),
            _ => self.dice.answer(question),
        }
    }

    fn consults(&self, _: Id, topic: Topic) -> bool {
        self.spends && topic == Topic::Luck
    }
}

/// Each person's harm, and the Karma that the attacker spent.
fn resolve<G: Suite>(
    fight: &Fight<G>,
    attack: &Attack<G>,
    chooser: Chooser<impl Roller<Pause = Infallible>>,
) -> (Vec<G::Harm>, i32) {
    let mut recorder = Recorder::new(chooser);
    let Ok(shares) = fight.roll(attack, &mut recorder);
    let mut harms = vec![G::Harm::default(); fight.cast().len()];
    for (who, harm) in shares {
        harms[who.index()] = G::join(harms[who.index()], harm);
    }
    (harms, recorder.ledger.spent_by(attack.attacker))
}

fn parsed<G: Suite>(text: &str) -> Fight<G> {
    Encounter::parse("several.toml", text.as_bytes())
        .unwrap()
        .fight()
        .unwrap()
}

/// Brute force must give each person their exact odds, and rolled dice must give everyone's
/// together.
fn agree<G: Suite>(encounter: &str, attacks: &[&str]) {
    let fight = parsed::<G>(encounter);
    for line in attacks {
        let attack = declared(&fight, line);
        assert!(attack.targets.len() > 1, "{line}");
        let outcomes = |(harms, _): (Vec<G::Harm>, i32)| -> Vec<_> {
            fight
                .ids()
                .map(|who| outcome(&fight, who, harms[who.index()]))
                .collect()
        };
        let together = Odometer::odds(|dice| {
            outcomes(resolve(
                &fight,
                &attack,
                Chooser {
                    dice,
                    spends: false,
                },
            ))
        });
        for who in fight.ids() {
            let mut alone = HashMap::new();
            for (outcomes, chance) in &together {
                *alone.entry(outcomes[who.index()]).or_default() += chance;
            }
            assert_same_odds(
                &enumerated(&fight, &attack, who),
                &alone,
                &format!("{line}, for {}", fight.name_of(who)),
            );
        }
        let rolled = |seed| {
            outcomes(resolve(
                &fight,
                &attack,
                Chooser {
                    dice: Seeded::new(seed),
                    spends: false,
                },
            ))
        };
        assert_drawn_from(&together, (0..1500).map(rolled), line);
    }
}

const FORCE: i32 = 3;

/// The Manaball reaches 5 m.
fn coven(karma: i32, distance: i32) -> String {
    format!(
        "system = 'shadowrun'
        combatant = [
          {{ name = 'Mage', side = 'a', player = true, position = 0, karma = {karma}, magic = 5, \
            willpower = 2, body = 1, quickness = 1, \
            skills = {{ sorcery = 2, firearms = 2, throwing = 1, unarmed_combat = 2 }}, \
            weapons = ['SMG', {{ base = 'Grenade', damage = '4M' }}], \
            spells = [{{ base = 'Manaball', force = {FORCE} }}, \
            {{ base = 'Mana Dart', force = {FORCE} }}] }},
          {{ name = 'Cov', side = 'b', position = {distance}, cover = 'partial', \
            willpower = 2, body = 1, quickness = 1, skills = {{ unarmed_combat = 1 }} }},
          {{ name = 'Open', side = 'b', position = {distance}, \
            willpower = 2, body = 1, quickness = 1, skills = {{ unarmed_combat = 1 }}, \
            armor = {{ ballistic = 2, impact = 1 }} }},
          {{ name = 'Ward', side = 'b', position = 90, magic = 2, skills = {{ sorcery = 2 }} }},
        ]"
    )
}

#[test]
fn shadowrun_agrees_with_brute_force_and_rolled_dice() {
    let far = [
        "Mage Cov spell=manaball",
        "Mage Cov Open spell=manaball defender=Ward",
        "Mage Open Cov spell=manaball defender=Ward",
        "Mage Cov Open spell=mana_dart defender=Ward",
        "Mage Cov Open weapon=smg rounds=3",
    ];
    agree::<ShadowrunHouse>(&coven(0, 20), &far);
    let near = [
        "Mage Cov spell=manaball",
        "Mage Open weapon=grenade",
        "Mage Cov Open weapon=fist defense=parry",
    ];
    agree::<ShadowrunHouse>(&coven(0, 2), &near);
}

#[test]
fn serenity_agrees_with_brute_force_and_rolled_dice() {
    let encounter = "system = 'serenity'
        combatant = [
          { name = 'A', side = 'a', position = 0, agility = 'd4', \
            skills = { guns = 'd2', athletics = 'd2' }, \
            weapons = [{ name = 'Gun', damage = 'd2', range = 50, modes = ['auto'] }, \
            { name = 'Bomb', damage = 'd2', range = 30, blast = 10 }] },
          { name = 'B', side = 'b', position = 30, agility = 'd2', willpower = 'd2', \
            armor = { rating = 2, covers = ['torso'] } },
          { name = 'C', side = 'b', position = 30, agility = 'd2', \
            fearless = true, cover = 'light' },
        ]";
    agree::<SerenityHouse>(
        encounter,
        &[
            "A B C weapon=gun spray=yes modifier=-1",
            "A B C weapon=bomb",
        ],
    );
}

fn successes(faces: &[i32], number: i32) -> i32 {
    faces.iter().filter(|&&face| face >= number).count() as i32
}

/// Two dice on the table, with every reroll that `karma` buys. Gives the most successes shown
/// against each number.
fn model_test(dice: &mut Odometer, numbers: &[i32], karma: &mut i32) -> Vec<i32> {
    let mut table = [dice.face(numbers), dice.face(numbers)];
    let mut best = vec![0; numbers.len()];
    for cost in 1.. {
        for (best, &number) in best.iter_mut().zip(numbers) {
            *best = successes(&table, number).max(*best);
        }
        if *karma < cost || successes(&table, numbers[0]) == 2 {
            break;
        }
        *karma -= cost;
        table
            .iter_mut()
            .filter(|face| **face < numbers[0])
            .for_each(|face| *face = dice.face(numbers));
    }
    best
}

/// The Physical and Stun boxes of Mage, Cov, Open and Ward, and the Karma spent.
type Aftermath = (Vec<[u16; 2]>, i32);

/// The Manaball, from the house rules. It does a Moderate wound, and its Drain is Serious.
fn model(dice: &mut Odometer, targets: &[Id], is_warded: bool, pool: i32) -> Aftermath {
    const BOXES: [u16; 5] = [0, 1, 3, 6, 10];
    const MAGE: Id = Id(0);
    let mut karma = pool;
    let mut boxes = vec![[0; 2]; 4];
    let numbers: Vec<i32> = targets
        .iter()
        .map(|&who| if who == Id(1) { COVERED } else { OPEN })
        .collect();
    let cast = model_test(dice, &numbers, &mut karma);
    let shield = if is_warded {
        model_test(dice, &[FORCE], &mut 0)[0]
    } else {
        0
    };
    for (&who, cast) in targets.iter().zip(cast).filter(|(_, cast)| *cast > shield) {
        let mut none = 0;
        let resisted = model_test(
            dice,
            &[FORCE],
            if who == MAGE { &mut karma } else { &mut none },
        )[0];
        boxes[who.index()][0] = BOXES[(2 + (cast - shield) / 2 - resisted / 2) as usize];
    }
    // Half of the Force is below the lowest target number, 2.
    boxes[MAGE.index()][1] = BOXES[(3 - model_test(dice, &[2], &mut karma)[0] / 2) as usize];
    (boxes, pool - karma)
}

#[test]
fn an_area_spell_with_karma_agrees_with_a_model_and_rolled_dice() {
    let cases = [
        (1, 20, "Mage Cov Open spell=manaball defender=Ward"),
        (1, 20, "Mage Open Cov spell=manaball defender=Ward"),
        (3, 20, "Mage Cov Open spell=manaball"),
        (3, 20, "Mage Open Cov spell=manaball"),
        (2, 2, "Mage Cov Mage Open spell=manaball"),
    ];
    for (karma, distance, line) in cases {
        let fight = parsed::<ShadowrunHouse>(&coven(karma, distance));
        let attack = declared(&fight, line);
        let aftermath =
            |(harms, spent): (Vec<firefight_rules::shadowrun::Harm>, i32)| -> Aftermath {
                (
                    harms
                        .iter()
                        .map(|harm| [harm.physical, harm.stun])
                        .collect(),
                    spent,
                )
            };
        let expected =
            Odometer::odds(|dice| model(dice, &attack.targets, line.contains("Ward"), karma));
        let found = Odometer::odds(|dice| {
            aftermath(resolve(&fight, &attack, Chooser { dice, spends: true }))
        });
        assert_same_odds(&found, &expected, line);
        let rolled = |seed| {
            aftermath(resolve(
                &fight,
                &attack,
                Chooser {
                    dice: Seeded::new(seed),
                    spends: true,
                },
            ))
        };
        assert_drawn_from(&expected, (0..1500).map(rolled), line);
    }
}
