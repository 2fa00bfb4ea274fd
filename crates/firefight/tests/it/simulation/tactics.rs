//! Tactics are fair, sensible and in the dark, and play alike wherever they are used.

use std::convert::Infallible;

use firefight_analysis::sim::{Watch, play_out};
use firefight_analysis::{Director, Habits};
use firefight_content::{Encounter, Playable, SerenityHouse, ShadowrunHouse};

use firefight_dice::{Enumerator, Id, Recorder, Sampler, Seats, Seeded, Topic};
use firefight_rules::options::MODIFIER;
use firefight_rules::{Attack, Characters, Matchup, Options, Resolution, Resolver, Rolled};
use firefight_rules::{Event, Fight, Targeting, Voice};

use super::{assert_near, differing, fight, file_of, forecast, so_many};
use crate::support::has;
use crate::transcripts::table::Table;

const PUNCH: &str = include_str!("../../faults/forecasts/punch.toml");
const CRATES: &str = include_str!("../../faults/forecasts/crates.toml");

/// Two runs of so many fights each.
#[track_caller]
fn assert_alike(one: f64, other: f64, fights: u64) {
    assert!(
        (0.1..0.9).contains(&one),
        "a rout would hide any difference: {one}"
    );
    assert_near(other, one, fights as f64 / 2.0);
}

#[test]
fn the_same_people_in_another_order_win_as_often() {
    let files = [
        include_str!("../../faults/forecasts/order-1.toml"),
        include_str!("../../faults/forecasts/order-2.toml"),
    ];
    let [one, other] = files.map(|file| forecast::<ShadowrunHouse>(file, 4000).wins["A"].p);
    assert_alike(one, other, 4000);
}

fn shuffling_changes_nothing<G: Playable>(people: usize, fights: u64) {
    let entries = differing::<G>(people);
    let shuffled: Vec<String> = (0..people)
        .map(|index| entries[(7 * index + 3) % people].clone())
        .collect();
    let [one, other] =
        [entries, shuffled].map(|entries| forecast::<G>(&file_of::<G>(&entries), fights));
    assert_alike(one.wins["a"].p, other.wins["a"].p, fights);
    for (name, risk) in &one.combatants {
        let both = (risk.down.p + other.combatants[name].down.p) / 2.0;
        assert_near(risk.down.p, both, 2.0 * fights as f64);
    }
}

#[test]
fn shuffling_a_shadowrun_file_changes_no_chance() {
    shuffling_changes_nothing::<ShadowrunHouse>(20, 4000);
}

#[test]
fn shuffling_a_serenity_file_changes_no_chance() {
    shuffling_changes_nothing::<SerenityHouse>(20, 4000);
}

#[test]
fn a_mirror_match_is_even_for_each_side_and_each_person() {
    let mirror = |system: &str, template: &str| {
        let side = |name| {
            format!(
                "[[combatant]]\nname = '{name}'\nside = '{name}'\ntemplate = '{template}'\ncount = 6\n"
            )
        };
        format!("system = '{system}'\n{}{}", side("a"), side("b"))
    };
    let reports = [
        forecast::<ShadowrunHouse>(&mirror("shadowrun", "Ganger"), 5000),
        forecast::<SerenityHouse>(&mirror("serenity", "Bandit"), 5000),
    ];
    for report in reports {
        assert_near(report.wins["a"].p, (1.0 - report.draws.p) / 2.0, 5000.0);
        let mean = report
            .combatants
            .values()
            .map(|risk| risk.down.p)
            .sum::<f64>()
            / 12.0;
        report
            .combatants
            .values()
            .for_each(|risk| assert_near(risk.down.p, mean, 5000.0));
    }
}

/// The first attack of someone who is up at once.
fn first_target<G: Playable>(mut fight: Fight<G>, who: &str) -> Option<String> {
    let who = fight.find(who).unwrap();
    let mut dice = Sampler::new(1, 0);
    while fight.clock().up != Some(who) {
        let Ok(()) = fight.next(&mut dice);
    }
    let mut witness = Witness(Vec::new());
    let Ok(()) = Director::new(&fight, Habits::default()).unwrap().play(
        &mut fight,
        who,
        &mut witness,
        &mut dice,
    );
    witness
        .0
        .first()
        .map(|seen| fight.name_of(seen.target).into())
}

#[test]
fn each_person_in_a_crowd_chooses_their_own_target() {
    // Bullets cannot hurt the Tank, and spells hardly touch the Monk. The rest are too far off to
    // matter.
    let mut file = "system = 'shadowrun'
        [[combatant]]\nname = 'Gunner'\ntemplate = 'Ganger'\nside = 'a'\nposition = 0
        [[combatant]]\nname = 'Mage'\nside = 'a'\nposition = 0\nmagic = 5\nwillpower = 6\nskills = { sorcery = 5 }\nspells = ['Mana Dart']
        [[combatant]]\nname = 'Tank'\ntemplate = 'Ganger'\nside = 'b'\nposition = 5\nwillpower = 1\narmor = { ballistic = 30, impact = 30, hardened = true }
        [[combatant]]\nname = 'Monk'\ntemplate = 'Ganger'\nside = 'b'\nposition = 5\nwillpower = 30\n"
        .to_owned();
    for extra in 1..=30 {
        file += &format!(
            "[[combatant]]\nname = 'X{extra}x'\nside = 'b'\nposition = 900\nwillpower = 30\nbody = {extra}\n"
        );
    }
    assert_eq!(
        first_target::<ShadowrunHouse>(fight(&file), "Gunner").unwrap(),
        "Monk"
    );
    assert_eq!(
        first_target::<ShadowrunHouse>(fight(&file), "Mage").unwrap(),
        "Tank"
    );
}

struct Seen {
    target: Id,
    could_hit: bool,
}

/// Notes each attack on one person, and rolls it.
struct Witness(Vec<Seen>);

impl<G: Playable> Resolver<G, Sampler> for Witness {
    fn resolve<'a>(
        &mut self,
        read_fight: impl Fn() -> Matchup<'a, G>,
        attack: &Attack<G>,
        characters: Characters,
        sampler: &mut Sampler,
    ) -> Result<Resolution<G::Harm>, Infallible> {
        let matchup = &read_fight();
        let rules = matchup.rules;
        let shot = &G::shot(matchup, attack, characters, sampler)?.shot;
        let odds = Enumerator::<f64>::default()
            .joint_outcomes(|source| G::roll_to_hit(rules, shot, characters, source));
        self.0.push(Seen {
            target: characters.target.id,
            could_hit: odds
                .iter()
                .any(|(blows, chance)| blows.on_target.is_some() && *chance > 0.0),
        });
        Rolled.resolve(read_fight, attack, characters, sampler)
    }
}

fn adopted<G: Playable>(mut fight: Fight<G>, habits: Habits) -> Fight<G> {
    let director = Director::new(&fight, habits).unwrap();
    fight.ids().for_each(|who| director.adopt(&mut fight, who));
    fight
}

fn sample<G: Playable>() -> Fight<G> {
    Encounter::open(G::NAME.as_ref()).unwrap().fight().unwrap()
}

#[test]
fn no_attack_is_made_that_cannot_hit() {
    let brawl = file_of::<SerenityHouse>(&differing::<SerenityHouse>(10));
    for (start, fights) in [
        (fight(PUNCH), 60),
        (fight(&brawl), 6),
        (sample::<SerenityHouse>(), 4),
    ] {
        let mut witness = Witness(Vec::new());
        for stream in 0..fights {
            let mut fight = adopted(start.clone(), Habits::default());
            let mut director = Director::new(&fight, Habits::default()).unwrap();
            let Ok(_) = play_out(
                &mut fight,
                &mut director,
                &mut witness,
                &mut Sampler::new(1, stream),
            );
        }
        assert!(
            witness.0.len() > 50 && witness.0.iter().all(|seen| seen.could_hit),
            "{}",
            start.name()
        );
    }
}

fn replayed<G: Playable>(file: &str, number: u64) -> String {
    let lines = firefight_analysis::of(&fight::<G>(file))
        .replay(so_many(1), number, Watch::never())
        .unwrap()
        .lines;
    lines
        .iter()
        .map(|line| format!("{}\n", line.text))
        .collect()
}

#[test]
fn nobody_leaves_a_loaded_gun_for_a_worse_fight() {
    for number in 1..=20 {
        let crates = replayed::<ShadowrunHouse>(CRATES, number);
        assert!(
            !crates.contains("Street Samurai moves") && !crates.contains("blind fire"),
            "{crates}"
        );
        let punch = replayed::<SerenityHouse>(PUNCH, number);
        assert!(
            !punch.contains("Doc attacks Gunslinger with Punch"),
            "{punch}"
        );
    }
    assert!(forecast::<ShadowrunHouse>(CRATES, 3000).wins[0].p > 0.93);
}

#[test]
fn a_caster_draws_a_gun_on_someone_who_is_well_shielded() {
    let file = |ward_is_hidden: bool| {
        format!(
            "system = 'shadowrun'
            combatant = [
              {{ name = 'Hex', side = 'a', position = 0, reaction = 30, magic = 6, willpower = 12, skills = {{ sorcery = 6, firearms = 3 }}, weapons = ['Heavy Pistol'], spells = ['Mana Missile'], tactics = {{ target = 'first' }} }},
              {{ name = 'Mook', side = 'b', position = 5, template = 'Ganger' }},
              {{ name = 'Ward', side = 'b', position = 90, magic = 40, skills = {{ sorcery = 40 }}, hidden = {ward_is_hidden} }},
            ]"
        )
    };
    for (ward_is_hidden, weapon) in [(true, "Mana Missile"), (false, "Heavy Pistol")] {
        let text = replayed::<ShadowrunHouse>(&file(ward_is_hidden), 1);
        has(
            text.lines()
                .find(|line| line.contains("Mook") && line.contains(" with "))
                .unwrap(),
            &[weapon],
        );
    }
}

#[test]
fn a_foe_who_has_ducked_is_waited_for() {
    let file = format!("{CRATES}ducked = true\nreaction = 1\n");
    let replays: Vec<String> = (1..=12)
        .map(|number| replayed::<ShadowrunHouse>(&file, number))
        .collect();
    assert!(replays.iter().all(|text| !text.contains("blind fire")));
    has(
        &replays.concat(),
        &[
            "Street Samurai holds",
            "Ganger attacks",
            "Street Samurai attacks",
        ],
    );

    // An NPC's held phase comes straight after the foe shows, with no new phase of their own
    // between.
    let file = file.replace(
        "player = true",
        "side = 'a'\ntactics = { weapon = 'SMG' }\nreaction = 9\ninitiative_dice = 0",
    );
    let text = replayed::<ShadowrunHouse>(&file, 1);
    let first_turn = text.split("Turn 2").next().unwrap();
    let places = [
        "Street Samurai holds",
        "Ganger attacks",
        "Street Samurai attacks",
    ]
    .map(|part| first_turn.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
}

#[test]
fn two_who_have_ducked_do_not_stall() {
    let duel = |top: &str, person: &str| {
        let side = |name| {
            format!("[[combatant]]\nname = '{name}'\nside = '{name}'\nducked = true\n{person}\n")
        };
        format!("{top}\n{}{}", side("a"), side("b"))
    };
    let shadowrun = "system = 'shadowrun'\n[[barrier]]\nname = 'Wall'\nmaterial = 'concrete'";
    let reports = [
        forecast::<ShadowrunHouse>(&duel(shadowrun, "template = 'Ganger'\ncover = 'Wall'"), 200),
        forecast::<ShadowrunHouse>(
            &duel(
                shadowrun,
                "template = 'Gang Boss'\ncover = 'Wall'\ntactics = { weapon = 'SMG' }",
            ),
            200,
        ),
        forecast::<SerenityHouse>(
            &duel(
                "system = 'serenity'",
                "template = 'Bandit'\ncover = 'light'",
            ),
            200,
        ),
    ];
    for report in reports {
        assert!(report.draws.p < 0.05, "{:?}", report.draws);
    }
}

const LURKER: &str = "system = 'shadowrun'
    [[combatant]]\nname = 'Lurker'\ntemplate = 'Sniper'\nside = 'b'\nposition = 3\nhidden = true\nbody = 1
    [[combatant]]\nname = 'Ally'\ntemplate = 'Ganger'\nside = 'a'\nposition = 0\n";

#[test]
fn a_hidden_foe_is_a_target_only_once_they_give_themselves_away() {
    let ways = Targeting::WORDS
        .iter()
        .map(|way| format!("target = '{way}'"));
    for tactics in ways.chain(["weapon = 'Heavy Pistol'".into()]) {
        let mut fight = fight::<ShadowrunHouse>(&format!("{LURKER}tactics = {{ {tactics} }}"));
        assert_eq!(first_target(fight.clone(), "Ally"), None, "{tactics}");
        let hopeless = Options::default().with(&MODIFIER, 100);
        let shot = fight.declare(Id(0), &[Id(1)], &hopeless).unwrap();
        let Ok(()) = fight.attack(&shot, &mut Sampler::new(0, 0));
        assert_eq!(first_target(fight, "Ally").unwrap(), "Lurker", "{tactics}");
    }
}

/// A stream of dice for each person, by name.
struct OwnDice(Vec<u64>);

impl Seats for OwnDice {
    fn rolls_own(&self, _: Id) -> bool {
        false
    }

    fn consults(&self, _: Id, _: Topic) -> bool {
        false
    }

    fn seed(&mut self, who: Id) -> u64 {
        self.0[who.index()] += 1;
        self.0[who.index()]
    }

    fn lot(&self, who: Id) -> u64 {
        Sampler::new(self.0[who.index()], 1).bits()
    }
}

/// What the players see of two turns, in which the hidden lie low.
fn two_turns<G: Playable>(entries: &[String], habits: Habits) -> Vec<String> {
    let mut fight = adopted(fight::<G>(&file_of::<G>(entries)), habits);
    let stream = |who| {
        fight
            .name_of(who)
            .bytes()
            .fold(0u64, |sum, byte| sum.wrapping_mul(257) + u64::from(byte))
            << 20
    };
    let seats = OwnDice(fight.ids().map(stream).collect());
    let mut table =
        Recorder::<_, Event<G>>::new(firefight_dice::TableRoller::new(seats, Vec::new()));
    let mut director = Director::new(&fight, habits).unwrap();
    let mut seen = Vec::new();
    while fight.clock().turn < 3 && fight.sides_in_view().len() > 1 {
        if let Some(who) = fight.clock().up.filter(|&who| !fight.is_hidden(who)) {
            director
                .play(&mut fight, who, &mut Rolled, &mut table)
                .unwrap();
            let status = fight.status(who);
            let target = status
                .last_target
                .map(|target| (fight.name_of(target), G::vigor(&fight, target)));
            seen.push(format!(
                "{} at {}: {:?}, {target:?}",
                fight.name_of(who),
                status.position,
                status.last_weapon
            ));
        }
        fight.next(&mut table).unwrap();
    }
    seen
}

fn the_unknown_change_nothing<G: Playable>(people: usize, ways: &[Targeting]) {
    let all = differing::<G>(people + 8);
    let (in_view, others) = all.split_at(people);
    let hidden = others.iter().map(|entry| format!("{entry}hidden = true\n"));
    let with_hidden: Vec<String> = hidden.chain(in_view.iter().cloned()).collect();
    for &way in ways {
        let habits = Habits {
            targeting: Some(way),
            ..Habits::default()
        };
        let alone = two_turns::<G>(in_view, habits);
        assert!(alone.len() >= people / 2);
        assert_eq!(two_turns::<G>(&with_hidden, habits), alone, "{way}");
    }
}

/// The hidden take the cast past 12 kinds, and a side past 24.
#[test]
fn people_who_are_unknown_change_nobodys_choices_or_dice() {
    the_unknown_change_nothing::<ShadowrunHouse>(10, Targeting::ALL);
    the_unknown_change_nothing::<ShadowrunHouse>(46, &[Targeting::Best]);
    the_unknown_change_nothing::<SerenityHouse>(10, Targeting::ALL);
}

fn a_fresh_director_agrees<G: Playable>(way: Targeting) {
    let habits = Habits {
        targeting: Some(way),
        ..Habits::default()
    };
    let start = adopted(sample::<G>(), habits);
    let mut whole = start.clone();
    let mut dice = Recorder::new(Seeded::new(3));
    let Ok(_) = play_out(
        &mut whole,
        &mut Director::new(&start, habits).unwrap(),
        &mut Rolled,
        &mut dice,
    );

    let mut fight = start;
    let mut same_dice = Recorder::new(Seeded::new(3));
    while !fight.is_decided() {
        let Ok(()) = fight.next(&mut same_dice);
        if let Some(who) = fight.clock().up {
            let Ok(()) = Director::new(&fight, habits).unwrap().play(
                &mut fight,
                who,
                &mut Rolled,
                &mut same_dice,
            );
        }
    }
    let story = |records| {
        Voice::gm(&whole)
            .lines(records)
            .into_iter()
            .map(|line| line.text)
            .collect::<Vec<_>>()
    };
    assert_eq!(story(&same_dice.records), story(&dice.records), "{way}");
}

#[test]
fn a_director_made_in_mid_fight_plays_as_one_made_at_the_start() {
    Targeting::ALL
        .iter()
        .for_each(|&way| a_fresh_director_agrees::<ShadowrunHouse>(way));
    a_fresh_director_agrees::<SerenityHouse>(Targeting::Best);
}

fn auto_agrees_with_sim<G: Playable>(file: &str) {
    const FIGHTS: u32 = 120;
    let table = Table::new(file);
    let path = table.desk.path("fight.toml");
    let is_won = |seed: &u32| {
        table.ok(&format!(
            "start \"{}\" --fresh --seed {seed}",
            path.display()
        ));
        while table.run_at("auto", None).is_ok() {}
        table.state()["outcome"]
            .as_str()
            .unwrap()
            .contains("heroes")
    };
    let wins = (0..FIGHTS).filter(is_won).count();
    let expected = forecast::<G>(file, 5000).wins["heroes"].p;
    assert!((0.1..0.9).contains(&expected), "{expected}");
    assert_near(wins as f64 / f64::from(FIGHTS), expected, FIGHTS.into());
}

#[test]
fn shadowrun_fights_played_by_auto_agree_with_sim() {
    agree_on::<ShadowrunHouse>(
        "distance = 5",
        "template = 'Gang Boss'",
        "template = 'Ganger'\ncount = 3",
    );
}

/// The hero lives by dodging.
#[test]
fn serenity_fights_played_by_auto_agree_with_sim() {
    let hero = "agility = 'd6'\nskills = { athletics = 'd12', melee_weapon_combat = 'd4' }\nweapons = ['Club']";
    agree_on::<SerenityHouse>(
        "distance = 5",
        hero,
        "skills = { melee_weapon_combat = 'd6' }\nweapons = ['Axe']",
    );
}

fn agree_on<G: Playable>(scene: &str, hero: &str, foe: &str) {
    auto_agrees_with_sim::<G>(&format!(
        "system = '{}'\n{scene}\n[[combatant]]\nname = 'Hero'\nside = 'heroes'\nplayer = true\n{hero}
        [[combatant]]\nname = 'Foe'\nside = 'foes'\n{foe}",
        G::NAME
    ));
}
