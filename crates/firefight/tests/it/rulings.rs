//! What the house rules leave open: the switches, the base games' parts, and rules and gear as
//! data.

pub mod bench;
mod data;

use bench::Bench;

fn shadowrun() -> Bench {
    Bench::shadowrun()
}

fn serenity() -> Bench {
    Bench::serenity()
}

#[test]
fn switch_injury_on_resistance() {
    let hurt = |rule: &str| {
        shadowrun()
            .rules(rule)
            .a("wounds = { stun = 1 }")
            .b("wounds = { stun = 3 }")
    };
    hurt("").plays("B --spell stun", "1/3/4", "6@5 3@6 5@2 => B 4S => A 1S");
    hurt("injury_on_resistance = true").plays(
        "B --spell stun",
        "1/3/4",
        "6@5 3@8 5@3 => B 4S => A 1S",
    );
}

#[test]
fn switch_reach() {
    let both = shadowrun().rules("reach = 'both'");
    both.plays("B --weapon sword --defense parry", "0/0", "5@3 2@5");
    both.b("weapons = ['Monowhip']")
        .plays("B --weapon knife --defense parry", "0/0", "5@6 3@2");
}

#[test]
fn switch_recoil() {
    for (rule, expected) in [
        ("next_attack", [4, 6, 6, 4]),
        ("same_phase", [4, 6, 4, 4]),
        ("cumulative", [4, 6, 8, 4]),
    ] {
        let fight = shadowrun()
            .rules(&format!("recoil = '{rule}'"))
            .b("armor = { ballistic = 20, hardened = true }");
        let fight = fight.started();
        let burst = || fight.play("attack A B --weapon smg --rounds 3").remove(0);
        let (first, second) = (burst(), burst());
        fight.play("next");
        let third = burst();
        // A phase without firing clears it.
        for _ in 0..5 {
            fight.play("next");
        }
        fight.play("next");
        assert_eq!(
            [first, second, third, burst()],
            expected.map(|number| format!("8@{number}")),
            "{rule}"
        );
    }
}

#[test]
fn switch_barrier_tie() {
    shadowrun().rules("barrier_tie = 'passes'").plays(
        "B --through 4",
        "1/0/0",
        "6@12 4@4 8@4 => B 3P",
    );
}

#[test]
fn switch_combat_spell_target() {
    let book = shadowrun().rules("combat_spell_target = 'attribute'");
    book.opens("B --spell stun", "6@3")
        .opens("B --spell power", "6@5")
        .opens("B --spell flame", "6@4");
}

#[test]
fn switch_blast() {
    let throw = "B --weapon grenade --only";
    shadowrun().plays(throw, "1/2/1/0", "4@4 d6 4@4 4@10 => B 6P");
    shadowrun()
        .rules("blast = 'net_success'")
        .plays(throw, "1/2/1", "4@4 d6 4@4");
}

#[test]
fn switch_melee_attribute() {
    let strong = serenity().rules("melee_attribute = 'strength'");
    strong
        .opens("B --weapon sword", "d8+d6")
        .opens("B --weapon punch", "d8+d6")
        .opens("B", "d10+d8");
}

#[test]
fn switch_blunt_at_half() {
    serenity()
        .rules("blunt_at_half = true")
        .b("armor = 'Armored Duster'")
        .plays("B", "7/10/2", "d10+d8 3d6 d6 => B 1");
}

#[test]
fn switch_multipliers() {
    let auto = "B --weapon assault --rounds 10";
    serenity().plays(auto, "14/10/1", "d10+d8 3d6 d8 => B 6");
    serenity()
        .rules("multipliers = 'highest'")
        .plays(auto, "14/10/1", "d10+d8 3d6 d8 => B 3");
}

#[test]
fn switch_dam() {
    let bleeds = |rule: &str| {
        serenity()
            .rules(rule)
            .b("armor = 'Plate Vest'")
            .working("B", "7/8/5")
            .contains("bleeding")
    };
    assert_eq!([bleeds(""), bleeds("dam = 'rolled'")], [false, true]);
}

#[test]
fn switch_autofire_location() {
    let once = serenity().rules("autofire_location = 'once'");
    once.plays(
        "B --weapon assault --rounds 20",
        "7/10/1/2",
        "d10+d8 3d6 d8 d8 => B 9",
    );
}

#[test]
fn switch_spray_hits() {
    let spray = "B --weapon assault --spray --rounds 20";
    crate::support::has(
        &serenity()
            .desk
            .run(&format!("attack bench.toml A {spray}"))
            .err,
        &["buy nothing"],
    );
    let each = serenity()
        .rules("spray_hits = 'per_ten'")
        .b("fearless = true");
    each.plays(
        spray,
        "5/5/2/10/1/2/10/2",
        "d10+d8 d6 d6 3d6 d8 d6 3d6 d8 => B 6",
    );
}

#[test]
fn switch_extra_actions() {
    for (rule, expected) in [
        ("all", ["d10+d4"; 3]),
        ("escalating", ["d10+d8", "d10+d6", "d10+d4"]),
    ] {
        let fight = serenity().rules(&format!("extra_actions = '{rule}'"));
        let fight = fight
            .b("armor = { rating = 9, covers = ['all'] }")
            .started();
        fight.play("declare 3");
        assert_eq!(
            [(); 3].map(|()| fight.play("attack A B --defense innate").remove(0)),
            expected,
            "{rule}"
        );
    }
}

#[test]
fn a_range_band_includes_its_far_edge() {
    for (class, edges) in [
        ("hold_out", [5, 15, 30, 50]),
        ("light_pistol", [5, 15, 30, 50]),
        ("heavy_pistol", [5, 20, 40, 60]),
        ("smg", [10, 40, 80, 150]),
        ("assault_rifle", [15, 40, 100, 250]),
        ("sniper_rifle", [40, 80, 200, 400]),
        ("shotgun", [10, 20, 50, 100]),
        ("sporting_rifle", [30, 60, 150, 300]),
        ("light_machine_gun", [20, 40, 80, 150]),
        ("heavy_machine_gun", [40, 150, 400, 800]),
        ("taser", [5, 10, 12, 15]),
        ("missile", [70, 150, 450, 1500]),
        // At Strength 5.
        ("thrown", [5, 10, 15, 25]),
        ("bow", [5, 50, 150, 300]),
        ("grenade", [15, 25, 50, 100]),
    ] {
        let weapon = format!(
            "weapons = [{{ name = 'It', class = '{class}', damage = '4M', skill = 'firearms' }}]"
        );
        let armed = shadowrun().a(&weapon);
        for (metres, number) in edges
            .into_iter()
            .zip([4, 5, 6, 9])
            .chain([(edges[0] + 1, 5)])
        {
            armed.opens(&format!("B --distance {metres}"), &format!("6@{number}"));
        }
        armed.refuses(&format!("B --distance {}", edges[3] + 1), &["out of range"]);
    }
}

#[test]
fn the_books_modifiers_move_the_target_number() {
    let bench = shadowrun();
    for (options, pool) in [
        ("--aim 1", "6@3"),
        ("--aim 9 --modifier 4", "6@5"),
        ("--attacker running", "6@8"),
        ("--target stationary", "6@3"),
        ("--engaged 2", "6@8"),
        ("--second-firearm", "6@6"),
        ("--sustained 2", "6@8"),
        ("--modifier -9", "6@2"),
        ("--bonus-dice 2", "8@4"),
        ("--weapon sword --friends -6", "5@8"),
        ("--weapon sword --friends 1", "5@3"),
        ("--weapon sword --higher-ground", "5@3"),
        ("--weapon sword --target prone", "5@2"),
    ] {
        bench.opens(&format!("B {options}"), pool);
    }
    bench.plays("B --called-shot", "1/0/0", "6@8 4@4 4@4 => B 6P");
}

#[test]
fn sights_do_not_add_and_a_laser_reaches_fifty_metres() {
    let sighted = |sights: &str| {
        shadowrun().a(&format!(
            "weapons = [{{ base = 'Sniper Rifle', {sights} }}]"
        ))
    };
    sighted("smartlink = true, smart_goggles = true, laser_sight = true")
        .opens("B --distance 50", "6@3");
    sighted("laser_sight = true")
        .opens("B --distance 50", "6@4")
        .opens("B --distance 51", "6@5");
}

#[test]
fn visibility_goes_by_the_attackers_eyes_and_is_halved_in_melee() {
    let natural = |vision: &str| format!("vision = ['{vision}']; eyes = 'natural'");
    let eyes = [
        "",
        "vision = ['low_light']",
        &natural("low_light"),
        "vision = ['thermographic']",
        &natural("thermographic"),
    ];
    let benches = eyes.map(|eyes| shadowrun().a(eyes));
    for (row, penalties, in_melee) in [
        ("full_darkness", [8, 8, 8, 4, 2], 8),
        ("minimal_light", [6, 4, 2, 4, 2], 3),
        ("partial_light", [2, 1, 0, 2, 1], 1),
        ("glare", [2, 4, 2, 4, 2], 1),
        ("mist", [2, 2, 0, 0, 0], 1),
        ("light_smoke", [4, 4, 2, 0, 0], 2),
        ("heavy_smoke", [6, 6, 4, 1, 0], 3),
    ] {
        for (bench, penalty) in benches.iter().zip(penalties) {
            bench.opens(&format!("B --light {row}"), &format!("6@{}", 4 + penalty));
        }
        benches[0].opens(
            &format!("B --weapon sword --light {row}"),
            &format!("5@{}", 4 + in_melee),
        );
    }
}

#[test]
fn an_attribute_stands_in_for_a_skill_at_four_more() {
    let novices = shadowrun().a("skills = {}").b("skills = {}");
    novices
        .opens("B", "3@8")
        .plays("B --weapon fist --defense parry", "0/0", "5@8 4@8");
}

#[test]
fn ammunition_changes_power_level_or_armor() {
    for (gun, load, armor, script, expected) in [
        (
            "damage = '2L'",
            "rubber",
            "'Lined Coat'",
            "1/0/0",
            "7@2 => B 1S",
        ),
        ("damage = '4M'", "flechette", "[]", "1/0", "=> B 6P"),
        (
            "damage = '4D'",
            "flechette",
            "{ ballistic = 3 }",
            "1/0",
            "=> B 10P",
        ),
        (
            "damage = '4M'",
            "flechette",
            "{ ballistic = 3 }",
            "1/0",
            "=> B 3P",
        ),
        (
            "damage = '4M'",
            "explosive",
            "'Lined Coat'",
            "1/0/0",
            "4@5 => B 3P",
        ),
        (
            "damage = '4M'",
            "apds",
            "'Armor Jacket'",
            "1/0/0",
            "2@4 => B 3P",
        ),
        (
            "damage = '4M'",
            "apds",
            "{ ballistic = 4, hardened = true }",
            "1/0",
            "",
        ),
    ] {
        let loaded = shadowrun().a(&format!(
            "weapons = [{{ base = 'Heavy Pistol', {gun}, load = '{load}' }}]"
        ));
        loaded.b(&format!("armor = {armor}")).plays(
            "B",
            script,
            format!("6@4 4@4 {expected}").trim(),
        );
    }
}

#[test]
fn the_best_armor_counts_and_a_helmet_adds() {
    shadowrun()
        .b("armor = ['Armor Vest', 'Lined Coat', 'Helmet']")
        .plays("B", "1/0/4", "6@4 4@4 5@4");
}

#[test]
fn stun_spills_into_physical_and_overflow_past_body_kills() {
    shadowrun().b("wounds = { stun = 9 }").plays(
        "B --weapon fist",
        "1/0/0",
        "4@4 4@7 7@5 => B 2P 10S",
    );
    for (boxes, state) in [(5, "down"), (6, "dead")] {
        let hurt = shadowrun().b(&format!("wounds = {{ physical = {boxes} }}"));
        assert_eq!(hurt.after("B", "4/0/0", "B")["state"], state);
    }
}

#[test]
fn all_ones_is_flagged_as_a_botch() {
    shadowrun().says("B", "1 1 1 1 1 1", &["botch"]);
    serenity().says("B --distance 5 --modifier 3", "1 1 1", &["misses", "botch"]);
}

#[test]
fn a_grenade_scatters_and_loses_power_with_distance() {
    let throw = "B --weapon grenade --distance 15 --defense none";
    // On the mark, C is 2 m from it. Then 5 - 2 = 3 m long.
    shadowrun().plays(
        &format!("B C {}", &throw[2..]),
        "1/2/0/0",
        "4@4 d6 4@10 4@8 => B 6P => C 6P",
    );
    shadowrun().plays(
        &format!("{throw} --only"),
        "1/5/2/0",
        "4@4 d6 d2 4@7 => B 6P",
    );
}

#[test]
fn an_area_spell_is_one_roll_against_all_within_magic_metres() {
    let far = shadowrun().top("distance = 20");
    far.plays(
        "B --spell manaball",
        "2/0/2/5",
        "6@4 3@6 3@6 5@3 => B 6P => C 3P => A 1S",
    );
    far.a("magic = 1").plays(
        "B --spell manaball --spell-force 1",
        "2/0/4",
        "6@4 3@2 5@2 => B 6P => A 1S",
    );
}

#[test]
fn an_area_spell_is_one_roll_even_when_target_numbers_differ() {
    let mixed = shadowrun().top("distance = 20").c("cover = 'partial'");
    let working = mixed
        .desk
        .ok("attack bench.toml A B --spell manaball --seed 1");
    let faces = working
        .lines()
        .filter(|line| line.contains("A, attack"))
        .flat_map(|line| line.split(['[', ']']).nth(1));
    assert_eq!(
        faces.collect::<std::collections::BTreeSet<_>>().len(),
        1,
        "{working}"
    );
}

#[test]
fn drain_follows_hit_or_miss_and_is_physical_past_magic() {
    shadowrun().plays("B --spell power", "0/0", "6@4 5@4 => A 3S");
    shadowrun().plays("B --spell power --spell-force 7", "0/2", "6@4 5@4 => A 1P");
}

#[test]
fn serenity_melee_defenses_count_as_at_least_three() {
    let bench = serenity();
    for (defense, dice) in [("innate", "d6"), ("dodge", "d6+d4"), ("block", "d6+d2")] {
        bench.plays(
            &format!("B --weapon sword --defense {defense}"),
            "4/5",
            &format!("d10+d8 {dice}"),
        );
    }
    bench.plays(
        "B --weapon sword --defense unaware",
        "10/10/2",
        "d10+d8 3d6 d6+d2 => B 4",
    );
    bench.plays("B --weapon sword", "9/1/10/2", "d10+d8 d6 3d6 d6+d2 => B 2");
    bench
        .b("weapons = ['Club']")
        .plays("B --weapon sword --defense block", "4/5", "d10+d8 d8+d6");
}

#[test]
fn serenity_wounds_and_armor_cost_steps() {
    serenity().a("wounds = 5").opens("B", "d10+d8");
    serenity()
        .a("wounds = 6; armor = ['Plate Vest', 'Armored Duster']")
        .opens("B", "d10");
}

#[test]
fn serenity_rigid_armor_wins_a_tie() {
    let layered = serenity().b("armor = ['Armored Duster', 'Plate Vest']");
    layered
        .plays("B", "7/10/4", "d10+d8 3d6 d6")
        .plays("B", "7/5/4", "d10+d8 3d6 d6 => B 1");
}

#[test]
fn serenity_disabled_arms_hinder_attacks() {
    serenity()
        .a("effects = ['weapon_arm_disabled']")
        .opens("B", "d10+d4");
    let axe = serenity().a("effects = ['off_arm_disabled']; weapons = ['Axe']");
    axe.plays("B", "5/3/10/2", "d10+d8 d6 3d6 d8+d2 => B 2");
    serenity()
        .a("effects = ['weapon_arm_disabled', 'off_arm_disabled']")
        .refuses("B", &["both arms"]);
}

#[test]
fn a_serenity_grenade_loses_a_die_for_each_fifteen_feet() {
    let throw = "B --weapon frag --only";
    serenity().plays(throw, "11/2/10/5", "d10+d8 d6 3d6 5d6 => B 5");
    serenity().plays(throw, "8/2/2/10/5", "d10+d8 d2 d6 3d6 5d6 => B 5");
    serenity().plays(throw, "7/2/2/10/5", "d10+d8 d2 d6 3d6 4d6 => B 5");
}

#[test]
fn a_book_gun_with_sword_in_its_name_is_still_a_gun() {
    let pistol =
        "weapons = [{ name = 'Swordfish', class = 'heavy_pistol', damage = '9M', book = true }]";
    shadowrun().a(pistol).says("B", "0", &["(4M)"]);
}

#[test]
fn power_from_strength_is_at_least_one() {
    shadowrun()
        .a("weapons = [{ base = 'Knife', damage = '(Str-8)L' }]")
        .says("B", "0", &["(1L)"]);
}

#[test]
fn a_single_shot_weapon_fires_once_in_a_phase_even_if_split() {
    let fight = shadowrun().a("weapons = ['Hold-out Pistol']").started();
    fight.desk.refused("play attack A B C", &["single-shot"]);
}
