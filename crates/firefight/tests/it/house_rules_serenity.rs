//! Each rule of the Serenity house rules, in the order of the text. Expected values are worked from the text.
//!
//! A rolls d10+d8 with every weapon, against 7 at this range. B and C have d6 in everything, and no armor.
//! On the Body chart 10 is the chest (x1), 8 a lung (x2), 16 the heart (x3) and 5 the weapon arm (x0.5).

use crate::rulings::bench::Bench;
use crate::support::has;

fn bench() -> Bench {
    Bench::serenity()
}

fn armored(rating: i32, flexible: bool) -> Bench {
    bench().b(&format!(
        "armor = {{ rating = {rating}, covers = ['all'], flexible = {flexible} }}"
    ))
}

const SPRAY: &str = "--weapon assault --spray";

#[test]
fn difficulty_is_a_function_of_range() {
    for (feet, difficulty) in [
        (10, 3),
        (11, 7),
        (100, 7),
        (101, 11),
        (200, 11),
        (201, 15),
        (300, 15),
        (301, 19),
    ] {
        let shot = format!("B --distance {feet} --modifier 2");
        bench().plays(&shot, &(difficulty - 1).to_string(), "d12+d10");
        bench().plays(
            &shot,
            &format!("{difficulty}/10/1"),
            "d12+d10 3d6 d6 => B 1",
        );
    }
}

#[test]
fn modifiers_are_steps_on_the_skill() {
    for (steps, dice) in [
        (3, "d12+d10+d2"),
        (1, "2d10"),
        (-1, "d10+d6"),
        (-4, "d10"),
        (-5, "d8"),
        (-8, "d2"),
    ] {
        bench().opens(&format!("B --modifier {steps}"), dice);
    }
}

#[test]
fn a_shot_with_no_dice_left_is_impossible() {
    assert_eq!(
        bench().odds("B --distance 5 --modifier -9")["B"]["hit"],
        "0"
    );
    has(
        &bench().desk.ok("attack bench.toml A B --modifier -9"),
        &["impossible"],
    );
}

#[test]
fn location_cover_conditions_and_defensive_actions_are_modifiers() {
    for (option, dice) in [
        ("--aim-at head", "d10+d2"),
        ("--aim-at heart", "d8"),
        ("--cover medium", "d10+d4"),
        ("--light dim", "d10+d6"),
        ("--air thick_smoke", "d10+d2"),
        ("--defense dodge", "d10+d4"),
        ("--defense unaware", "2d10"),
        ("--target running", "d10+d4"),
        ("--target prone", "d10+d6"),
        ("--target prone --distance 10", "d10+d8"),
        ("--attacker hustling,off_hand", "d10+d2"),
        ("--aim 5", "d12+d10+d2"),
    ] {
        bench().opens(&format!("B {option}"), dice);
    }
}

#[test]
fn the_margin_of_success_adds_no_damage() {
    bench().plays("B", "7/10/4", "d10+d8 3d6 d6 => B 4").plays(
        "B",
        "13/10/4",
        "d10+d8 3d6 d6 => B 4",
    );
}

#[test]
fn an_extraordinary_success_doubles_penetrating_damage() {
    armored(3, false)
        .plays("B", "14/10/5", "d10+d8 3d6 d6 => B 4")
        .plays("B", "14/10/3", "d10+d8 3d6 d6");
}

#[test]
fn doubling_comes_before_the_location_multiplier() {
    // The other way round, half of 3 would round up to 2, and double to 4.
    bench().plays("B", "14/5/3", "d10+d8 3d6 d6 => B 3");
}

#[test]
fn center_of_mass_is_region_two_the_body() {
    assert_eq!(bench().odds("B"), bench().odds("B --aim-at body"));
    bench()
        .says("B", "7/16/1", &["heart"])
        .says("B --aim-at random", "7/2/16/1", &["heart"]);
}

#[test]
fn a_random_location_is_one_d6_and_then_three() {
    for (region, location) in (1..).zip([
        "face",
        "chest",
        "weapon arm",
        "hip",
        "left leg",
        "right leg",
    ]) {
        bench().says(
            "B --aim-at random",
            &format!("7/{region}/10/1"),
            &["d6", "3d6", location],
        );
    }
}

#[test]
fn locations_multiply_damage() {
    for (chart, loss) in [(5, 2), (10, 3), (8, 6), (16, 9)] {
        bench().plays(
            "B",
            &format!("7/{chart}/3"),
            &format!("d10+d8 3d6 d6 => B {loss}"),
        );
    }
}

#[test]
fn wound_effects_go_by_dam_before_the_location_multiplier() {
    assert!(!bench().working("B", "7/16/2").contains("bleeding"));
    bench().says("B", "7/16/3", &["bleeding"]).says(
        "B",
        "7/5/5",
        &["3 Life Points", "weapon arm disabled"],
    );
}

#[test]
fn life_points_are_vitality_plus_willpower() {
    for (attributes, life) in [("", 12), ("vitality = 'd12+d2'; willpower = 'd4'", 18)] {
        let worn = bench().b(&format!("{attributes}; wounds = {}", life - 2));
        assert_eq!(worn.after("B", "7/10/1", "B")["state"], "badly hurt");
        assert_eq!(worn.after("B", "7/10/2", "B")["state"], "down");
    }
}

#[test]
fn a_burst_is_one_roll_with_penetrating_damage_doubled() {
    let burst = "B --weapon assault --rounds 3";
    armored(3, false)
        .plays(burst, "7/10/5", "d10+d8 3d6 d8 => B 4")
        .refuses("B C --weapon assault --rounds 3", &[]);
}

#[test]
fn a_burst_is_one_action_at_most_twice_a_turn() {
    let (fight, burst) = (
        armored(9, false).started(),
        "attack A B --weapon assault --rounds 3 --defense innate",
    );
    fight.play("declare 3");
    for _ in 0..2 {
        assert_eq!(fight.play(burst)[0], "d10+d4");
    }
    fight.desk.refused(&format!("play {burst}"), &["2 bursts"]);
}

#[test]
fn a_burst_is_aimed_at_an_area_but_not_at_a_spot() {
    bench().opens("B --weapon assault --rounds 3 --aim-at arms", "d10+d4");
    bench().refuses(
        "B --weapon assault --rounds 3 --aim-at skull",
        &["exact location"],
    );
}

#[test]
fn autofire_comes_in_tens_up_to_forty_with_no_bonus_or_penalty() {
    let belt = bench().a("weapons = [{ base = 'Assault Rifle', ammo = 200 }]");
    for rounds in [10, 20, 30, 40] {
        belt.opens(&format!("B --rounds {rounds}"), "d10+d8");
    }
    belt.refuses("B --rounds 15", &["15"])
        .refuses("B --rounds 50", &["40"]);
    belt.refuses("B --spray --rounds 15", &["15"])
        .refuses("B --spray --rounds 50", &["40"]);
}

#[test]
fn autofire_bars_any_other_attack_before_or_after() {
    for [first, second] in [[10, 1], [1, 10]] {
        let fight = armored(9, false).started();
        fight.play("declare 2");
        fight.play(&format!("attack A B --weapon assault --rounds {first}"));
        fight.desk.refused(
            &format!("play attack A B --weapon assault --rounds {second}"),
            &["only attack"],
        );
    }
}

#[test]
fn autofire_cannot_be_a_called_shot() {
    for place in ["head", "heart"] {
        bench().refuses(
            &format!("B --weapon assault --rounds 10 --aim-at {place}"),
            &["called shot"],
        );
    }
}

#[test]
fn autofire_triples_penetrating_damage_for_each_ten_rounds() {
    armored(3, false).plays(
        "B --weapon assault --rounds 30",
        "7/10/4/10/3/10/5",
        "d10+d8 3d6 d8 3d6 d8 3d6 d8 => B 9",
    );
}

#[test]
fn spray_covers_an_area_up_to_ten_feet_wide() {
    let fight = bench().c("count = 2").started();
    let working = fight.desk.ok(&format!("play attack A B {SPRAY}"));
    assert!(
        working.contains("C 1") && !working.contains("C 2"),
        "{working}"
    );
}

#[test]
fn spray_takes_no_modifier_for_cover_or_location() {
    bench().opens(
        &format!("B C {SPRAY} --cover heavy --target running"),
        "d10+d8",
    );
    bench().refuses(&format!("B {SPRAY} --aim-at head"), &["aimed"]);
}

#[test]
fn a_spray_that_makes_three_forces_every_target_to_defend() {
    let (brave, spray) = (
        bench().b("fearless = true").c("fearless = true"),
        format!("B C {SPRAY} --distance 600"),
    );
    brave
        .plays(&format!("{spray} --modifier -4"), "2", "d10")
        .plays(&spray, "3/4/4", "d10+d8 d6 d6");
}

#[test]
fn cover_is_a_bonus_to_those_under_a_spray() {
    bench().b("fearless = true").plays(
        &format!("B {SPRAY} --cover medium --defense dodge"),
        "3/9",
        "d10+d8 d8+d6",
    );
}

#[test]
fn spray_doubles_penetrating_damage() {
    let brave = armored(3, false).b("fearless = true");
    brave.plays(
        &format!("B {SPRAY} --rounds 40"),
        "5/5/2/10/6",
        "d10+d8 d6 d6 3d6 d8 => B 6",
    );
}

#[test]
fn npcs_under_a_spray_must_roll_above_the_attack_or_be_suppressed() {
    let spray = format!("B {SPRAY}");
    bench()
        .says(&spray, "5/6/5", &["suppressed"])
        .plays(&spray, "5/6/6", "d10+d8 d6 d6+d2");
    assert!(!bench().working(&spray, "5/6/6").contains("suppressed"));
    bench().b("player = true").plays(&spray, "5/6", "d10+d8 d6");
}

#[test]
fn the_suppressed_can_only_evade_and_seek_cover() {
    let fight = bench().a("effects = ['suppressed']").started();
    fight.desk.refused("play attack A B", &["suppressed"]);
    fight.desk.ok("play prone");
}

#[test]
fn stun_weapons_force_vitality_plus_willpower_against_their_difficulty() {
    let (taser, sonic) = (
        "B --weapon taser --distance 5",
        "B --weapon sonic --distance 5",
    );
    armored(9, false)
        .plays(taser, "3/10", "d10+d8 2d6")
        .says(taser, "3/11", &["shrugs"]);
    bench().says(taser, "3/10", &["stunned for 1 turn"]).says(
        sonic,
        "3/12",
        &["stunned for 3 turns"],
    );
    // All but a botch hits (79/80), and 2d6 falls short of 11 in 33 ways of 36.
    assert_eq!(bench().odds(taser)["B"]["effects"]["stunned"], "869/960");
}

#[test]
fn a_punch_is_strength_less_two_steps() {
    bench().plays("B --weapon punch", "5/3/10/2", "d10+d8 d6 3d6 d2 => B 2");
    bench()
        .a("strength = 'd4'")
        .plays("B --weapon punch", "5/3/10", "d10+d8 d6 3d6 1 => B 1");
}

#[test]
fn a_kick_is_strength_less_one_step_and_one_step_harder() {
    bench().plays("B --weapon kick", "5/3/10/4", "d10+d6 d6 3d6 d4 => B 4");
}

#[test]
fn bare_hands_get_no_vital_or_critical_multiplier() {
    for (chart, loss) in [(8, 2), (16, 2), (5, 1)] {
        bench().plays(
            "B --weapon punch",
            &format!("5/3/{chart}/2"),
            &format!("d10+d8 d6 3d6 d2 => B {loss}"),
        );
    }
}

#[test]
fn martial_artists_do_get_those_multipliers() {
    bench().a("martial_artist = true").plays(
        "B --weapon punch",
        "5/3/16/2",
        "d10+d8 d6 3d6 d2 => B 6",
    );
}

#[test]
fn flexible_armor_lets_a_point_of_blunt_trauma_through() {
    for (rolled, left) in [
        (1, ""),
        (2, ""),
        (3, " => B 1"),
        (4, " => B 1"),
        (5, " => B 6"),
    ] {
        armored(4, true).plays(
            "B",
            &format!("14/16/{rolled}"),
            &format!("d10+d8 3d6 d6{left}"),
        );
    }
    armored(4, false).plays("B", "7/10/4", "d10+d8 3d6 d6");
}

#[test]
fn blunt_trauma_can_kill() {
    assert_eq!(
        armored(4, true).b("wounds = 23").after("B", "7/10/3", "B")["state"],
        "dead"
    );
}

#[test]
fn a_melee_weapon_adds_strength_by_the_hands_used() {
    bench().plays("B --weapon sword", "5/3/10/8", "d10+d8 d6 3d6 d6+d2 => B 8");
    let both = bench().a("weapons = [{ base = 'Sword', two_handed = true }]");
    both.plays("B", "5/3/10/10", "d10+d8 d6 3d6 d6+d4 => B 10");
}
