//! The party is one record, whatever is done in whichever fight.

mod aftermath;
mod model;
mod prepared;

use serde_json::Value;

use crate::support::{Desk, has};
use crate::transcripts::table::{SERENITY, SHADOWRUN, Table};

pub const FOES: &str =
    "system = 'shadowrun'\n[[combatant]]\ntemplate = 'Ganger'\ncount = 3\nside = 'gang'\n";

/// Commands are parted by `;`.
#[track_caller]
pub fn play(desk: &Desk, lines: &str) -> String {
    lines
        .split(';')
        .map(|line| desk.ok(&format!("play {line}")))
        .collect()
}

fn party(desk: &Desk) -> Vec<Value> {
    desk.json("play party")["combatants"]
        .as_array()
        .unwrap()
        .clone()
}

#[track_caller]
pub fn member(desk: &Desk, name: &str) -> Value {
    party(desk)
        .into_iter()
        .find(|member| member["name"] == name)
        .unwrap()
}

fn physical(who: &Value) -> &Value {
    &who["tracks"][0]["value"]
}

#[track_caller]
pub fn has_body(who: &Value, body: i32) {
    has(
        who["stats"][0][1].as_str().unwrap(),
        &[&format!("Body {body},")],
    );
}

fn with_blade(body: i32) -> String {
    format!(
        "system = 'shadowrun'\n[[combatant]]\nname = 'Blade'\nplayer = true\nbody = {body}\n\
        weapons = ['Ingram Smartgun']\n"
    )
}

#[test]
fn a_note_in_an_old_fight_heals_nobody() {
    let desk = Desk::new();
    has(
        &play(
            &desk,
            "start shadowrun; end; start shadowrun; damage Blade 6S; end; resume 1",
        ),
        &["moved on"],
    );
    for line in ["note x", "undo"] {
        play(&desk, line);
        assert_eq!(physical(&member(&desk, "Blade")), 6);
    }
    play(&desk, "damage Blade 6M");
    assert_eq!(physical(&member(&desk, "Blade")), 9);
}

#[test]
fn an_unfinished_fight_goes_on_with_the_party_as_it_is_now() {
    let table = Table::new(SHADOWRUN);
    table.start(SHADOWRUN, "");
    table.ok("damage Ace 4M; resume 1");
    assert_eq!(table.gauge("Ace", "Physical"), 3);
    // The amendment starts from the fight as the attack found it.
    table.says("a Cur -d none; amend -m 1", &["amends", "GM +1, injury +2"]);
    assert_eq!(table.gauge("Ace", "Physical"), 3);
}

#[test]
fn a_rest_does_not_undo_an_import() {
    let desk = Desk::new();
    play(
        desk.write("blade.toml", with_blade(9)),
        "start shadowrun; end",
    );
    desk.ok("import blade.toml --party");
    has(&play(&desk, "show Blade"), &["Body 9"]);
    play(&desk, "rest 8 hours");
    has_body(&member(&desk, "Blade"), 9);
}

#[test]
fn an_import_changes_only_the_figures_and_can_be_undone() {
    let desk = Desk::new();
    desk.write("blade.toml", with_blade(9) + "wounds = { physical = 0 }");
    play(
        &desk,
        "start shadowrun; damage Blade 6S; set Blade ammo ingram 7",
    );
    has(
        &desk.ok("import blade.toml --party"),
        &["wounds and ammunition stay"],
    );
    for (line, body) in [("show", 9), ("undo", 5), ("redo", 9)] {
        play(&desk, line);
        for blade in [
            member(&desk, "Blade"),
            desk.json("play show Blade")["combatants"][0].take(),
        ] {
            has_body(&blade, body);
            assert_eq!(
                (physical(&blade), &blade["ammo"][0]["value"]),
                (&6.into(), &7.into())
            );
        }
    }
}

#[test]
fn the_party_is_changed_and_changed_back_before_any_fight() {
    let desk = Desk::new();
    desk.write("blade.toml", with_blade(9) + "wounds = { stun = 4 }")
        .ok("import blade.toml --party");
    let stun = || member(&desk, "Blade")["tracks"][1]["value"].take();
    play(&desk, "rest 3");
    assert_eq!(stun(), 1);
    play(&desk, "retire Blade; undo; undo");
    assert_eq!(stun(), 4);
    play(&desk, "undo");
    assert!(party(&desk).is_empty());
    desk.refused("play undo", &["nothing to undo"]);
    play(&desk, "redo");
    assert_eq!(stun(), 4);
}

#[test]
fn an_exported_party_starts_as_the_party_is_now_unless_it_is_edited() {
    let desk = Desk::new();
    play(
        &desk,
        "start shadowrun; damage Blade 6M Stun; set Blade ammo ingram 7; end",
    );
    let exported = desk.ok("play export --party") + "[[combatant]]\ntemplate = 'Ganger'\n";
    desk.write("old.toml", &exported)
        .write("edited.toml", exported.replacen("body = 5", "body = 7", 1));
    play(
        &desk,
        "rest 8 hours; reload ingram --by Blade; set Blade body 6; start old.toml",
    );
    let blade = member(&desk, "Blade");
    has_body(&blade, 6);
    assert_eq!(
        (&blade["state"], &blade["ammo"][0]["value"]),
        (&"unhurt".into(), &32.into())
    );
    has(
        &play(&desk, "start edited.toml"),
        &["changes the party's figures for Blade."],
    );
    has_body(&member(&desk, "Blade"), 7);
}

#[test]
fn a_sample_never_changes_a_member_and_a_file_that_does_can_be_undone() {
    let desk = Desk::new();
    play(
        &desk,
        "start shadowrun; set Blade body 9; end; start example",
    );
    has(&play(&desk, "show Blade"), &["Body 9"]);
    has_body(&member(&desk, "Blade"), 9);

    desk.write(
        "mine.toml",
        with_blade(2) + "[[combatant]]\ntemplate = 'Ganger'\n",
    );
    has(
        &play(&desk, "start mine.toml"),
        &["changes the party's figures for Blade", "undo"],
    );
    has_body(&member(&desk, "Blade"), 2);
    has(
        &play(&desk, "undo; next; show Blade"),
        &["`next` rolls initiative", "Turn 1", "Body 9"],
    );
    has_body(&member(&desk, "Blade"), 9);
}

#[test]
fn a_raised_karma_pool_lasts_and_spent_karma_comes_back() {
    let desk = Desk::new();
    for (change, pool) in [
        ("karma 4", 4),
        ("karma 0", 4),
        ("karma_pool 2", 2),
        ("karma_pool +1", 3),
    ] {
        play(&desk, &format!("start shadowrun; set Blade {change}; end"));
        assert_eq!(
            member(&desk, "Blade")["luck"],
            format!("Karma {pool}"),
            "{change}"
        );
    }
}

#[test]
fn a_renamed_member_is_the_same_member() {
    let desk = Desk::new();
    play(
        &desk,
        "start shadowrun; damage Blade 6M; end; start shadowrun",
    );
    let id = member(&desk, "Blade")["member"].take();
    play(&desk, "set Blade name Razor; end; start shadowrun");
    assert_eq!(
        (party(&desk).len(), &member(&desk, "Razor")["member"]),
        (4, &id)
    );
    assert_eq!(physical(&desk.json("play show Razor")["combatants"][0]), 3);
    play(&desk, "start example");
    desk.refused(
        "play set Razor name Moth",
        &["already has someone named Moth"],
    );
}

#[test]
fn players_stand_together_on_one_side_facing_the_foes() {
    let desk = Desk::new();
    for (name, side) in [("Ann", "red"), ("Bob", "blue")] {
        desk.write(
            "one.toml",
            format!("system = 'shadowrun'\n[[combatant]]\nname = '{name}'\nside = '{side}'"),
        );
        desk.ok("import one.toml --party");
    }
    let sniper = "[[combatant]]\ntemplate = 'Sniper'\nside = 'gang'\nposition = 60\n";
    let references = "[[combatant]]\nmember = 'Ann'\n[[combatant]]\nmember = 'bob'\n";
    let sideless = "[[combatant]]\nname = 'Ann'\nside = 'red'\nplayer = true\nposition = -10\n\
    [[combatant]]\nname = 'Bob'\nplayer = true";
    for players in ["", references, sideless] {
        play(
            desk.write("foes.toml", format!("{FOES}{sniper}{players}")),
            "start foes.toml",
        );
        let people = desk.json("play show")["fight"]["combatants"].take();
        let place = |name: &str| {
            let who = people
                .as_array()
                .unwrap()
                .iter()
                .find(|who| who["name"] == name)
                .unwrap();
            (who["side"].clone(), who["position"].as_i64().unwrap())
        };
        assert_eq!(place("Ann"), place("Bob"));
        assert_eq!(
            (place("Ann").1, place("Ganger 1")),
            (-10, ("gang".into(), 0))
        );
    }
    desk.write("foes.toml", format!("{FOES}{references}"))
        .refused("sim foes.toml", &["member", "--party"]);
}

#[test]
fn sim_sweep_and_compare_bring_the_party_as_a_start_would() {
    let desk = Desk::new();
    desk.write("foes.toml", FOES.replace('3', "7"))
        .write("same.toml", "reach = 'parry'");
    desk.refused("sim foes.toml --party", &["no Shadowrun party"]);
    play(
        &desk,
        "start shadowrun; damage Blade 6S; house shadowrun recoil cumulative; end; start foes.toml",
    );
    // The same people, written out by hand from the fight's first moment.
    desk.write("whole.toml", desk.ok("play export"));
    let expected = desk.json("sim whole.toml --fights 400")["wins"]["party"]["p"].take();
    assert_eq!(
        desk.json("sim foes.toml --party --fights 400")["wins"]["party"]["p"],
        expected
    );
    assert_eq!(
        desk.json("sweep foes.toml --party --fights 400 --vary Ganger.count=2,7")["rows"][1]["party win"],
        expected
    );
    let compared =
        desk.json("compare foes.toml --party --fights 400 --against same.toml")["differences"][0]
            .take();
    assert_eq!([&compared["before"], &compared["after"]], [&expected; 2]);

    std::fs::rename(desk.path("campaign.db"), desk.path("other.db")).unwrap();
    assert_eq!(
        desk.json("sim foes.toml --party --campaign other.db --fights 400")["wins"]["party"]["p"],
        expected
    );
    desk.refused("sim foes.toml --campaign other.db", &["--party"]);
}

#[test]
fn the_dead_stay_behind() {
    let table = Table::new(SHADOWRUN);
    table.ok("set Bo physical 20");
    has(&table.start(FOES, ""), &["Bo is dead, and is left out."]);
}

#[test]
fn gear_from_one_encounters_rules_does_not_lock_the_party_away() {
    let rules = "[rules.classes.railgun]\nbands = [1, 2, 3, 4]\n";
    let armed = SHADOWRUN.replace(
        "[\"Heavy Pistol\"]",
        "[{ name = 'Rail', class = 'railgun', damage = '9D' }]",
    );
    let table = Table::new(SHADOWRUN);
    table.start(&format!("{armed}{rules}"), "");
    table.says("damage Bo 4M Stun; end; party", &["Rail 9D"]);
    table.says(
        "resume 1; damage Bo 4L Stun; party",
        &["Stun 4/10", "Rail 9D"],
    );
}

#[test]
fn a_changed_karma_pool_leaves_spent_only_what_was_spent() {
    let desk = Desk::new();
    desk.write("blade.toml", with_blade(5) + "karma = 5\n");
    play(
        &desk,
        "start shadowrun; set Blade karma_pool 3; set Blade karma 2",
    );
    desk.ok("import blade.toml --party");
    has(&play(&desk, "show Blade"), &["Karma 4"]);
    has(&play(&desk, "undo; show Blade"), &["Karma 2"]);
    has(
        &play(&desk, "set rules.test.karma 6; show Tally"),
        &["Karma 6"],
    );
    has(
        &play(&desk, "set Razorback player true; show Razorback"),
        &["Karma 6"],
    );
}

#[test]
fn an_import_names_only_those_whose_figures_it_changes() {
    let desk = Desk::new();
    let with_moth = |body| with_blade(body) + "[[combatant]]\nname = 'Moth'\n";
    desk.write("old.toml", with_moth(4));
    desk.write("new.toml", with_moth(5));
    desk.ok("import old.toml --party");
    has(
        &desk.ok("import new.toml --party"),
        &["New figures for Blade, whose"],
    );
}

#[test]
fn a_member_who_has_left_a_fight_can_be_added_again() {
    let table = Table::new(SHADOWRUN);
    table.ok("damage Ace 4M; remove Ace");
    table.refuses("add Ace --hidden", "no options");
    table.says(
        "add Ace; show Ace",
        &["Ace comes into view", "Physical 3/10"],
    );
    table.refuses("add Ace", "already in this fight");
}
