//! Each rule of the Shadowrun house rules, in the order of the text. Expected values are worked from the text.
//!
//! A has Firearms 6, a 4M pistol and Strength 5. B and C have Body 5, Quickness 4, Willpower 3, Ballistic 4, Impact 2.

use crate::rulings::bench::Bench;
use crate::support::{Desk, has};

fn bench() -> Bench {
    Bench::shadowrun()
}

fn gun(damage: &str) -> Bench {
    bench().a(&format!(
        "weapons = [{{ name = 'Gun', class = 'smg', damage = '{damage}' }}]"
    ))
}

#[test]
fn stun_and_physical_damage_are_kept_apart() {
    bench().b("wounds = { physical = 1 }").plays(
        "B --weapon fist",
        "1/0/0",
        "4@4 4@5 7@5 => B 1P 3S",
    );
}

#[test]
fn body_resists_stun_at_two_successes_a_level() {
    let bare = bench().b("armor = []");
    for (successes, left) in [
        (0, " => B 3S"),
        (1, " => B 3S"),
        (2, " => B 1S"),
        (3, " => B 1S"),
        (4, ""),
    ] {
        bare.plays(
            "B --weapon fist",
            &format!("1/0/{successes}"),
            &format!("4@4 4@4 5@5{left}"),
        );
    }
}

#[test]
fn physical_damage_cannot_be_resisted_without_armor() {
    bench()
        .b("armor = []")
        .plays("B", "1/0", "6@4 4@4 => B 3P")
        .plays("B --weapon sword", "2/0", "5@4 4@4 => B 6P");
}

#[test]
fn a_book_firearm_has_its_power_halved_and_a_melee_weapon_does_not() {
    for (name, class, book, converted) in [
        ("Predator", "heavy_pistol", "9M", "4M"),
        ("Roomsweeper", "shotgun", "9S", "4S"),
        ("Streetline", "hold_out", "4L", "3L"),
        ("Type 36", "light_pistol", "6L", "3M"),
        ("AK-97", "assault_rifle", "8M", "5M"),
        ("Ingram Smartgun", "smg", "7M", "5M"),
        ("Ranger Arms", "sniper_rifle", "14S", "6S"),
        ("Launcher", "missile", "16D", "16D"),
        ("Sword", "melee", "(Str+2)M", "5M"),
        ("Monowhip", "melee", "10S", "6S"),
        ("Katana", "melee", "(Str+3)M", "8M"),
    ] {
        let weapon = format!(
            "weapons = [{{ name = '{name}', class = '{class}', damage = '{book}', book = true }}]"
        );
        bench()
            .a(&weapon)
            .says("B", "0", &[&format!("({converted})")]);
    }
}

#[test]
fn ballistic_armor_resists_bullets_and_explosives() {
    bench().plays("B", "1/0/2", "6@4 4@4 4@4 => B 1P").plays(
        "B --weapon missile",
        "1/0/2",
        "6@4 4@4 4@16 => B 6P",
    );
}

#[test]
fn impact_armor_resists_melee_thrown_weapons_and_flechette() {
    bench().plays("B --weapon sword", "1/0/2", "5@4 4@4 2@5 => B 1P");
    bench().plays("B --weapon throwing", "1/0/0", "4@4 4@4 2@5 => B 1P");
    let flechette = bench().a("weapons = [{ base = 'Heavy Pistol', load = 'flechette' }]");
    flechette.plays("B", "1/0/0", "6@4 4@4 2@4 => B 3P");
}

#[test]
fn impact_armor_adds_to_body_against_stun_and_rubber_bullets() {
    bench().plays("B --weapon club", "1/0/0", "5@4 4@4 7@6 => B 3S");
    bench()
        .a("weapons = [{ base = 'Heavy Pistol', load = 'rubber' }]")
        .plays("B", "1/0/0", "6@4 4@4 7@3 => B 3S");
}

#[test]
fn hardened_armor_stops_power_that_does_not_exceed_it() {
    let plated = "armor = { ballistic = 4, impact = 5, hardened = true }";
    bench()
        .b(plated)
        .plays("B", "5/0", "6@4 4@4")
        .plays("B --weapon sword", "1/0", "5@4 4@4");
    bench()
        .b(plated)
        .plays("B", "6/0/0", "6@4 4@4 4@5 => B 10P");
    gun("5M")
        .b(plated)
        .plays("B", "1/0/0", "6@4 4@4 4@5 => B 3P");
}

#[test]
fn each_level_of_injury_raises_target_numbers() {
    for (boxes, number) in [(0, 4), (1, 5), (2, 5), (3, 6), (5, 6), (6, 7), (9, 7)] {
        bench()
            .a(&format!("wounds = {{ stun = {boxes} }}"))
            .opens("B", &format!("6@{number}"));
    }
}

#[test]
fn only_the_highest_injury_applies() {
    bench()
        .a("wounds = { physical = 1, stun = 3 }")
        .opens("B", "6@6");
}

#[test]
fn injury_lowers_initiative() {
    let hurt = bench().a("reaction = 8; initiative_dice = 0; wounds = { physical = 1, stun = 3 }");
    has(
        &hurt.desk.ok("play start bench.toml --seed 1"),
        &["injury 2 = 6"],
    );
}

#[test]
fn the_attack_test_is_skill_against_four() {
    bench()
        .plays("B", "0", "6@4")
        .opens("B --modifier 3", "6@7");
    // Six dice miss together once in 64.
    assert_eq!(bench().odds("B --defense none")["B"]["hit"], "63/64");
}

#[test]
fn attack_dice_are_split_among_targets() {
    bench()
        .plays("B C", "0/0", "3@4 3@4")
        .plays("B C --weapon sword", "0/0", "3@4 2@4");
    bench()
        .plays("B C --split 1,5", "0/2/0/0", "1@4 5@4 4@4 4@4 => C 6P")
        .refuses("B C --split 4,3", &["6"]);
}

#[test]
fn the_defense_test_is_against_four_with_injury_and_modifiers() {
    bench()
        .b("wounds = { stun = 3 }")
        .plays("B --defense-modifier 1", "1/1", "6@4 4@7 => B 3S");
}

#[test]
fn only_one_defense_is_used_against_an_attack() {
    let sorcerer = bench().b("magic = 2; skills = { sorcery = 2 }");
    sorcerer.plays(
        "B --spell flame --defense spell",
        "1/0/0/4",
        "6@4 2@6 2@6 5@4 => B 3P => A 1S",
    );
    sorcerer.refuses(
        "B --spell flame --defense dodge --defender B",
        &["--defender"],
    );
}

#[test]
fn defense_dice_are_split_across_a_phase() {
    let fight = bench()
        .b("body = 30; armor = { ballistic = 9, hardened = true }")
        .started();
    assert_eq!(
        fight.play("attack A B --modifier -2 --defense-dice 3")[1],
        "3@4"
    );
    assert_eq!(fight.play("attack A B --modifier -2")[1], "1@4");
}

#[test]
fn dodge_successes_subtract_and_a_tie_misses() {
    bench()
        .plays("B", "3/3", "6@4 4@4")
        .plays("B", "3/4", "6@4 4@4")
        .plays("B", "3/2/0", "6@4 4@4 4@4 => B 3P");
}

#[test]
fn a_parry_with_more_successes_hits_back() {
    let armed = bench().b("weapons = ['Sword']");
    armed.plays(
        "B --weapon sword --defense parry",
        "1/3/0",
        "5@4 3@4 3@4 => A 6P",
    );
    armed.plays(
        "B --weapon sword --defense parry",
        "0/1/2",
        "5@4 3@4 3@4 => A 1P",
    );
    armed.plays(
        "B --weapon sword --defense parry",
        "3/1/0",
        "5@4 3@4 2@5 => B 6P",
    );
}

#[test]
fn a_tied_parry_has_no_effect() {
    bench().plays("B --weapon fist --defense parry", "2/2", "4@4 2@4");
}

#[test]
fn parrying_is_for_melee_only() {
    bench()
        .refuses("B --defense parry", &["melee"])
        .refuses("B --weapon throwing --defense parry", &["melee"]);
}

#[test]
fn spell_defense_is_the_lesser_of_sorcery_and_magic_against_force() {
    for sorcerer in [
        "magic = 3; skills = { sorcery = 5 }",
        "magic = 5; skills = { sorcery = 3 }",
    ] {
        let attack = "B --spell \"mana m\" --spell-force 5 --defender C";
        bench()
            .c(sorcerer)
            .plays(attack, "3/3/4", "6@4 3@5 5@2")
            .plays(attack, "3/2/0/4", "6@4 3@5 3@5 5@2 => B 3P");
    }
}

#[test]
fn spell_defense_dice_are_divided_among_several_spells() {
    let warded = bench().c("magic = 4; skills = { sorcery = 4 }");
    warded.plays(
        "B --spell stun --defender C --defense-dice 1",
        "1/1/4",
        "6@4 1@6 5@2",
    );
    warded.refuses("B --spell stun --defender C --defense-dice 5", &["4"]);
}

#[test]
fn one_sorcerer_shielding_two_from_a_split_spell_has_only_one_pool() {
    let warded = bench().c("magic = 4; skills = { sorcery = 4 }");
    warded.plays(
        "B C --spell stun --defender C",
        "1/1/1/1/4",
        "3@4 2@6 3@4 2@6 5@2",
    );
}

#[test]
fn every_two_successes_stage_damage_up() {
    let light = gun("3L");
    for (successes, boxes) in [(1, 1), (2, 3), (3, 3), (4, 6), (5, 6), (6, 10)] {
        light.plays(
            "B",
            &format!("{successes}/0/0"),
            &format!("6@4 4@4 4@3 => B {boxes}P"),
        );
    }
}

#[test]
fn successes_past_deadly_add_power() {
    let heavy = gun("6S");
    for (successes, power) in [(2, 6), (3, 6), (4, 7), (5, 7), (6, 8)] {
        heavy.plays(
            "B",
            &format!("{successes}/0/2"),
            &format!("6@4 4@4 4@{power} => B 6P"),
        );
    }
}

#[test]
fn damage_resisted_below_light_is_none() {
    bench()
        .plays("B", "1/0/3", "6@4 4@4 4@4 => B 1P")
        .plays("B", "1/0/4", "6@4 4@4 4@4");
}

#[test]
fn shorter_reach_hinders_a_parry() {
    bench()
        .b("weapons = ['Knife']")
        .plays("B --weapon sword --defense parry", "0/0", "5@4 3@5");
    bench()
        .b("weapons = ['Monowhip']")
        .plays("B --weapon knife --defense parry", "0/0", "5@4 3@4");
}

#[test]
fn range_movement_visibility_and_accessories_modify_a_shot() {
    let linked = bench().a("weapons = [{ base = 'Heavy Pistol', smartlink = true }]");
    linked.opens("B --distance 21 --attacker walking --light mist", "6@7");
}

#[test]
fn aiming_at_what_shows_takes_the_cover_modifier() {
    bench().plays("B --cover partial", "1/0/0", "6@8 4@4 4@4 => B 3P");
}

#[test]
fn soft_cover_is_blind_fire_and_no_protection() {
    bench().plays("B --through soft", "1/0/0", "6@12 4@4 4@4 => B 3P");
}

#[test]
fn hard_cover_acts_as_armor() {
    bench()
        .b("armor = []")
        .plays("B --through plywood", "1/0/2", "6@12 4@4 3@4 => B 1P");
}

#[test]
fn hard_cover_stops_lesser_power_cold() {
    bench()
        .plays("B --through steel", "6/0", "6@12 4@4")
        .plays("B --through 4", "1/0", "6@12 4@4");
}

#[test]
fn power_above_half_weakens_a_barrier_and_above_all_holes_it() {
    for (rating, outcome) in [
        (8, ["not weakened", "8 is now 8"]),
        (7, ["not holed", "7 is now 6"]),
        (4, ["not holed", "4 is now 3"]),
        (3, ["is holed", "3 is now 2"]),
    ] {
        bench().says(&format!("B --through {rating}"), "0", &outcome);
    }
}

#[test]
fn a_barrier_is_weakened_every_time_it_is_hit() {
    let fight = bench()
        .top("barrier = [{ name = 'Door', material = 'steel' }]")
        .started();
    has(&fight.desk.ok("play attack A Door"), &["6 is now 5"]);
    has(&fight.desk.ok("play attack A Door"), &["5 is now 4"]);
}

#[test]
fn the_eight_materials_have_their_barrier_ratings() {
    let materials =
        "wood armor_glass plywood construction_plastic impact_plastic steel composite_ceramics concrete".split(' ');
    let cannon = gun("20M");
    for (material, rating) in materials.zip(1..) {
        cannon.plays(
            &format!("B --through {material}"),
            "1/0/0",
            &format!("6@12 4@4 {}@20 => B 3P", 4 + rating),
        );
    }
}

#[test]
fn thin_barriers_are_halved_and_reinforced_ones_doubled() {
    gun("20M").plays(
        "B --through impact_plastic:thin",
        "1/0/0",
        "6@12 4@4 6@20 => B 3P",
    );
    gun("20M").plays(
        "B --through plywood:reinforced",
        "1/0/0",
        "6@12 4@4 10@20 => B 3P",
    );
}

#[test]
fn a_missile_only_weakens_reinforced_concrete() {
    let attack = "B --weapon missile --through concrete:reinforced";
    bench().plays(attack, "1/0", "6@12 4@4").says(
        attack,
        "6/0/0",
        &["weakened, but not holed", "16 is now 15"],
    );
}

#[test]
fn barriers_are_doubled_against_stun_and_edges() {
    bench().plays("B --weapon fist --through plywood", "1/0", "4@12 4@4");
    bench().plays(
        "B --weapon fist --through armor_glass",
        "1/0/0",
        "4@12 4@4 11@5 => B 3S",
    );
    bench().plays(
        "B --weapon sword --through armor_glass",
        "1/0/0",
        "5@12 4@4 6@5 => B 3P",
    );
    bench().says("B --weapon fist --through steel", "0", &["not weakened"]);
}

#[test]
fn each_extra_round_adds_an_attack_die_and_hinders_the_dodge() {
    for (rounds, rolls) in [(1, "6@4 4@4"), (3, "8@4 4@6"), (10, "15@4 4@13")] {
        bench().plays(&format!("B --weapon smg --rounds {rounds}"), "1/1", rolls);
    }
}

#[test]
fn a_burst_is_three_rounds_and_full_auto_is_up_to_the_rate_of_fire() {
    bench()
        .a("weapons = [{ base = 'SMG', modes = ['BF'] }]")
        .opens("B", "8@4")
        .refuses("B --rounds 4", &["3"]);
    bench()
        .a("weapons = [{ base = 'SMG', rof = 6 }]")
        .opens("B --rounds 6", "11@4")
        .refuses("B --rounds 7", &["6"]);
}

#[test]
fn the_worked_example() {
    let (desk, burst) = (Desk::new(), "example Blade Ganger --rounds 3");
    let working = desk.ok(&format!(
        "attack {burst} --rolls \"6 5 5 4 4 4 2 1/5 4 3 1/6 6 2 1\""
    ));
    has(
        &working,
        &[
            "8 dice",
            "4 dice (quickness 4) against 6",
            "to 6D",
            "Serious wound",
            "recoil +2",
        ],
    );
    let odds = desk.json(&format!("odds {burst} --exact"));
    assert_eq!(
        odds["combatants"]["Ganger"]["damage"]["deadly"],
        "42756361/143327232"
    );
}

#[test]
fn recoil_falls_on_the_next_attack() {
    let fight = bench().started();
    assert_eq!(fight.play("attack A B --weapon smg --rounds 3")[0], "8@4");
    assert_eq!(fight.play("attack A B --weapon smg --rounds 1")[0], "6@6");
}

#[test]
fn compensation_takes_away_some_or_all_recoil() {
    for (fitted, recoil) in [
        ("", 4),
        ("'stock'", 3),
        ("'gas_vent_2', 'shock_pad'", 1),
        ("'tripod'", 0),
    ] {
        let armed = bench().a(&format!(
            "weapons = [{{ base = 'SMG', accessories = [{fitted}] }}]"
        ));
        assert_eq!(
            armed.after("B --rounds 5", "0", "A")["condition"]["recoil"],
            recoil,
            "{fitted}"
        );
    }
}

#[test]
fn spells_attack_with_sorcery() {
    bench()
        .a("skills = { sorcery = 3, firearms = 9 }")
        .opens("B --spell stun", "3@4")
        .opens("B --spell flame", "3@4");
}

#[test]
fn combat_spells_cannot_be_dodged_or_parried() {
    bench()
        .refuses("B --spell stun --defense dodge", &["dodged"])
        .refuses("B --spell stun --defense parry", &["parr"]);
}

#[test]
fn combat_spells_ignore_armor_and_are_resisted_by_body_or_willpower() {
    let plated = bench().b("armor = { ballistic = 9, impact = 9, hardened = true }");
    plated.plays("B --spell \"mana m\"", "1/2/4", "6@4 3@6 5@3 => B 1P");
    plated.plays("B --spell power", "1/2/4", "6@4 5@6 5@4 => B 1P");
    plated.plays("B --spell stun", "2/0/4", "6@4 3@6 5@2 => B 6S");
}

#[test]
fn manipulation_spells_are_dodged_but_not_parried() {
    bench()
        .plays("B --spell flame", "2/2/4", "6@4 4@4 5@4 => A 1S")
        .refuses("B --spell flame --defense parry", &["parr"]);
}

#[test]
fn manipulation_spells_ignore_range() {
    bench()
        .opens("B --spell flame --distance 5000", "6@4")
        .opens("B --spell flame --target running", "6@6");
}

#[test]
fn manipulation_spells_are_resisted_by_impact_and_by_body_only_if_stun() {
    bench().plays(
        "B --spell flame",
        "1/0/0/5",
        "6@4 4@4 2@6 5@4 => B 3P => A 1S",
    );
    bench().plays("B --spell clout", "1/0/0/4", "6@4 4@4 7@6 5@3 => B 3S");
}

#[test]
fn the_sample_damage_codes() {
    for (weapon, code) in [
        ("Knife", "5L"),
        ("Sword", "5M"),
        ("Club", "6M Stun"),
        ("Monowhip", "6S"),
        ("Holdout Pistol", "3L"),
        ("Light Pistol", "3M"),
        ("Heavy Pistol", "4M"),
        ("Assault Rifle", "5M"),
        ("Sniper Rifle", "6S"),
        ("SMG", "4M"),
    ] {
        bench()
            .a(&format!("weapons = ['{weapon}']"))
            .says("B", "0", &[&format!("({code})")]);
    }
    bench()
        .a("strength = 7")
        .says("B --weapon fist", "0", &["(7M Stun)"])
        .says("B --weapon knife", "0", &["(7L)"]);
}
