//! Rolls that are easy to get wrong: several targets, limits on weapons, cover, ties and typed
//! dice.

use serde_json::{Value, json};

use crate::served::Server;
use crate::support::{Desk, has};
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

const SPELL: &str = include_str!("../faults/spell.toml");
const MUSKET: &str = include_str!("../faults/musket.toml");
const CRATES: &str = include_str!("../faults/crates.toml");

#[test]
fn a_warden_rolls_for_whoever_the_spell_would_hit() {
    let desk = Desk::new();
    let attack = "attack spell.toml Mage Cov Open --spell manaball --defender Ward";
    let working = desk
        .write("spell.toml", SPELL)
        .ok(&format!("{attack} --rolls \"5 5 4 4/=4/=0\""));
    has(
        &working,
        &[
            "misses Cov",
            "Ward, spell defense: 6 dice",
            "Spell defense shields Open",
        ],
    );
}

fn mage_with_karma() -> Table {
    let table = Table::new(SPELL);
    table.ok("dice Mage; ask Mage luck");
    table
}

#[test]
fn one_karma_reroll_counts_against_every_target_number() {
    let table = mage_with_karma();
    // Cov is at 8 and Open at 4. The 9 stays, and the other three are rolled again.
    let said = table.ok("a Mage Cov Open -s manaball -d none; 9 1 1 1; reroll; 8 5 4; =6");
    has(
        &said,
        &[
            "Cov is hit, by 2 net successes",
            "Open is hit, by 4 net successes",
        ],
    );
    assert!(table.person("Mage")["luck"].is_null());
}

#[test]
fn a_karma_reroll_costs_no_target_a_success() {
    let said =
        mage_with_karma().ok("a Mage Cov Open -s manaball -d none; 5 5 4 4; reroll; 8 1 1 1; =6");
    has(
        &said,
        &[
            "Cov is hit, by 1 net success",
            "Open is hit, by 4 net successes",
        ],
    );
}

#[test]
fn a_caster_inside_their_own_blast_spends_each_point_once() {
    let table = mage_with_karma();
    table.ok("set Open position 2; a Mage Open -s manaball -d none; 1 1 1 5; reroll; 1 1 1");
    // Resistance and then Drain, with no Karma left to offer on either.
    table.says("=0", &["(Drain)"]);
    table.ok("=0");
    assert!(table.state()["question"].is_null() && table.person("Mage")["luck"].is_null());
}

#[test]
fn a_thrower_inside_their_own_blast_spends_each_plot_point_once() {
    let table = Table::new(SERENITY);
    table.ok(
        "set Ben position 900; set Dun position 900; set Cob position 5; dice Ann; ask Ann luck",
    );
    table.ok("a Ann Cob -w frag -f; 4; 16; answer --roll");
    while !table.state()["question"]["text"]
        .as_str()
        .unwrap()
        .contains("off the damage")
    {
        table.ok("answer --roll");
    }
    assert_eq!(table.state()["question"]["options"], json!(["0", "1", "2"]));
}

#[test]
fn a_rate_of_fire_counts_across_other_attacks() {
    let table = Table::new(MUSKET);
    table.ok("declare 3; a Bob -w musket; a Bob -w punch");
    table.refuses("a Bob -w musket", "rate of fire is 1");
}

#[test]
fn each_single_shot_weapon_fires_once() {
    let table = Table::new(SPELL);
    table.ok("a Open -w hold");
    table.refuses("a Open -w hold", "single-shot");
    table.ok("a Open -w derringer");
}

#[test]
fn cover_effects_and_wounds_keep_their_names_when_the_tables_change() {
    let itch = "{name='itch',locations=['chest'],dam=99}";
    let mut table = Table::on_disk(&format!("rules = {{ effect = [{itch}] }}\n{MUSKET}"));
    table.ok("set Bob effects itch");
    table.ok("set rules.steps.cover {thin=-1,light=-1,medium=-2,heavy=-4}");
    table.ok(&format!(
        "set rules.effect \"[{},{itch}]\"",
        itch.replace("itch", "cough")
    ));
    table.reopen();
    assert_eq!(
        table.person("Bob")["effects"],
        json!(["heavy cover", "itch"])
    );
    table.refuses(
        "set rules.steps.cover {light=-1}",
        "no cover `heavy`, and Bob has it",
    );
}

#[test]
fn a_shot_goes_for_what_shows_unless_it_is_aimed_through() {
    let desk = Desk::new();
    let odds = |options: &str| {
        desk.write("crates.toml", CRATES)
            .json(&format!("odds crates.toml Street Ganger --exact {options}"))
    };
    assert_eq!(odds(""), odds("--cover partial"));
    assert_ne!(odds(""), odds("--through Crates"));
}

#[test]
fn ducking_takes_an_action_and_lasts_until_an_attack_or_a_move() {
    let table = Table::new(SHADOWRUN);
    table.refuses("duck", "no barrier");
    for rising in ["a Cur", "move 1; set Ace cover Wall"] {
        table.ok("barrier Wall concrete; set Ace cover Wall");
        table.says(
            "duck; a Cur Ace -m 90 -f",
            &["blind fire +8", "The barrier (Wall)"],
        );
        has(
            &table.person("Ace")["effects"].to_string(),
            &["ducked", "1 Simple Action left"],
        );
        let said = table.ok(&format!("{rising}; a Cur Ace -m 90 -f; next"));
        assert!(
            said.contains("partial cover +4") && !said.contains("The barrier"),
            "{said}"
        );
    }
}

#[test]
fn a_barriers_whole_name_wins_over_the_start_of_a_persons() {
    let table = Table::new(SHADOWRUN);
    table.says(
        "barrier Wall concrete; set Cur name Wallace; a Wall",
        &["Ace attacks a barrier"],
    );
    table.says("a Walla", &["Ace attacks Wallace"]);
}

#[test]
fn ducking_in_serenity_makes_any_cover_near_total() {
    let table = Table::new(MUSKET);
    table.refuses("duck", "no cover");
    table.says(
        "set Ann cover light; duck; a Bob Ann -f",
        &["near total cover -6"],
    );
    table.says(
        "a Ann Bob; a Bob Ann -f",
        &["several actions -1", "light cover -1"],
    );
}

#[test]
fn bare_hands_knock_out_and_never_kill_unless_they_are_a_martial_artists() {
    let table = Table::new(SERENITY).own_dice(&["Ann"]);
    let punch = "a Ann Cob -w punch -d unaware --aim-at chest -m 6 -f; answer --roll; =30";
    table.ok("set Ann strength d12+d12+d12+d12; set Cob life 1");
    for _ in 0..2 {
        table.ok(punch);
        assert_eq!(
            (
                &table.person("Cob")["state"],
                table.gauge("Cob", "Life Points")
            ),
            (&json!("down"), -11)
        );
        assert_eq!(table.person("Cob")["effects"], json!(["knocked out"]));
    }
    table.ok("end");
    assert_eq!(table.state()["dying"], json!([]));
    table.says(
        &format!("set Ann martial_artist yes; {punch}"),
        &["Cob is dead"],
    );
}

#[test]
fn the_last_tie_in_initiative_goes_by_chance_unless_the_rules_say_by_joining() {
    let twins = "[[combatant]]\nname = 'A'\nside = 'a'\ninitiative_dice = 0\n[[combatant]]\nname = 'B'\nside = 'b'\ninitiative_dice = 0";
    let leads = |rules: &str| {
        let table = Table::new(&format!("system = 'shadowrun'\n{rules}\n{twins}"));
        (0..200).filter(|_| table.nexts(2).ends_with('A')).count()
    };
    // Four standard deviations either side of half.
    assert!((72..=128).contains(&leads("")));
    assert_eq!(leads("rules = { ties = 'joining' }"), 200);
}

#[test]
fn someone_set_above_the_count_acts_next() {
    let table = Table::new(SHADOWRUN);
    table.ok("next; next; set Dog initiative 20");
    assert_eq!(table.nexts(4), "Dog, Dog, Bo, Ace");

    let table = Table::new(SERENITY);
    let last = table.state()["order"][3]["name"]
        .as_str()
        .unwrap()
        .to_owned();
    table.ok(&format!("set {last} initiative 40"));
    assert_eq!(table.nexts(1), last);
    assert!(table.nexts(3).ends_with(&last));
}

#[test]
fn a_sign_changes_a_figure_but_a_position_is_a_place() {
    let table = Table::new(SHADOWRUN);
    table.says(
        "set Cur physical 3; set Cur physical +2",
        &["changes Cur's physical by +2"],
    );
    table.ok(
        "set Cur stun 8; set Cur stun +3; set Cur ammo -4; set Cur position -5; set Cur body +1",
    );
    let gauges = ["Physical", "Stun", "Heavy Pistol"].map(|gauge| table.gauge("Cur", gauge));
    assert_eq!(
        (gauges, &table.person("Cur")["position"]),
        ([6, 10, 11], &json!(-5))
    );
    table.says(
        "set Cur physical -20; show Cur",
        &["Physical 0/10", "Body 5"],
    );

    let table = Table::new(SERENITY);
    for (change, life) in [
        ("life -3", 9),
        ("wounds +1", 8),
        ("life +20", 12),
        ("life =-2", -2),
    ] {
        table.ok(&format!("set Cob {change}"));
        assert_eq!(table.gauge("Cob", "Life Points"), life, "{change}");
    }
}

#[test]
fn a_page_never_takes_faces_for_a_total() {
    let table = Table::on_disk(SERENITY).own_dice(&["Ann"]);
    let server = Server::start(&table.desk, &[]);
    table.ok("a Ann Cob -f");
    let ticket = || {
        crate::served::between(
            &server.page(&server.link("Ann")),
            "name=\"ticket\" value=\"",
            "\"",
        )
    };
    let by_phone = |answer: &str| {
        server.send(
            &format!("{}/answer", server.link("Ann")),
            "",
            Some(&format!("{answer}&ticket={}", ticket())),
        )
    };
    assert_eq!(
        [
            by_phone("faces=9").status,
            by_phone("faces=11&result=11").status,
            by_phone("faces=").status
        ],
        [422; 3]
    );
    assert_eq!(by_phone("faces=11").status, 200);
    table.says("log --last 1", &["[1 1] = 2", "a botch"]);

    table.ok("undo");
    server.act("/order", "form=answer&faces=11");
    table.says("log --last 1", &["a botch"]);
    table.ok("undo");
    server.act("/order", "form=answer&faces=&result=11");
    table.says("log --last 1", &["= 11", "Cob is hit"]);
}

#[test]
fn an_export_holds_all_that_the_fight_does() {
    let shadowrun = "barrier Wall concrete; set Ace cover Wall; a Cur -w smg -r 3; duck; set Bo prone yes; set Bo aim 2;
        set Bo sustained 1; set Bo karma 0; set Dog cover partial; a Bo Wall -w pistol -m 0 -f; set Bo aim 1; set light mist";
    let serenity =
        "set Cob cover heavy; a Ann Dun -m 9 -f; set Ben stunned 2; set Ben effects stunned dazed lamed; set Ann aim 2;
        set Ann plot_points 2; set Ben cover light; duck Ben -f; set Cob prone yes";
    for (encounter, lines) in [(SHADOWRUN, shadowrun), (SERENITY, serenity)] {
        let table = Table::new(encounter);
        table.ok(lines);
        let exported = table.ok("export");
        let lasting = |people: &Value| {
            let mut people = people.as_array().unwrap().clone();
            for who in &mut people {
                who["member"] = Value::Null;
                who["effects"]
                    .as_array_mut()
                    .unwrap()
                    .retain(|effect| !effect.to_string().contains("ction"));
            }
            people
        };
        let checked =
            firefight_content::Encounter::parse("fight.toml", exported.as_bytes()).unwrap();
        let view = firefight_content::with_game!(checked.system, G => {
            json!(firefight_campaign::at_rest(&checked).unwrap().gm_view())
        });
        assert_eq!(
            lasting(&view["combatants"]),
            lasting(&table.state()["combatants"])
        );
        assert_eq!(view["scene"], table.state()["scene"]);
    }
}

#[test]
fn a_question_about_defense_dice_names_the_defense_and_leads_with_the_usual() {
    let table = Table::on_disk(SHADOWRUN);
    table.says(
        "dice Ace; ask Ace dice; a Cur Ace -f",
        &["Ace: how many defense dice to dodge?"],
    );
    let page = Server::start(&table.desk, &[]).page("/");
    let first = crate::served::between(&page, "to dodge?", "</button>");
    has(&first, &["value=\"5\" data-focus"]);
}

#[test]
fn wounds_show_while_the_npcs_are_still_being_played() {
    let hard = SHADOWRUN.replace(
        "reaction = 12",
        "reaction = 40\ntactics = { weapon = 'Heavy Pistol' }",
    );
    let table = Table::new(&hard).own_dice(&["Ace", "Cur"]);
    table.ok("npcs; =1; =0");
    assert_eq!(
        (
            table.gauge("Ace", "Physical"),
            &table.state()["question"]["who"]
        ),
        (3, &json!("Cur"))
    );
    table.says("show --as-player", &["Physical 3/10"]);
    table.ok("cancel");
    assert_eq!(table.gauge("Ace", "Physical"), 0);
}

#[test]
fn the_log_strikes_out_just_the_attacks_that_do_not_stand() {
    let table = Table::new(SHADOWRUN).own_dice(&["Ace"]);
    let fates = || {
        table.json("log")["log"].as_array().unwrap()[3..]
            .iter()
            .map(|entry| entry["fate"].clone())
            .collect::<Value>()
    };
    table.ok("a Cur; 1 1 1 1 1 2; amend --bonus-dice 1; cancel");
    assert_eq!(
        fates(),
        json!(["repeated", "stands", "cancelled", "stands"])
    );
    table.ok("am -m 1");
    assert_eq!(
        fates(),
        json!(["repeated", "amended", "cancelled", "stands", "stands"])
    );
    table.ok("undo");
    assert_eq!(fates()[1], "stands");
}

#[test]
fn the_log_tells_what_a_roll_came_to_after_karma() {
    let said = mage_with_karma().ok("a Mage Open -s manaball -d none; 9 1 1 1; reroll; 8 5 1; =6");
    has(
        &said,
        &["Mage spends 1 Karma on a reroll: 3 successes in all."],
    );
}
