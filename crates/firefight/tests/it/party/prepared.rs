//! The party on the pages: prepared encounters, links and rules.

use super::{FOES, has_body, member, play};
use crate::served::{Server, between};
use crate::support::{Desk, has};

fn guards(server: &Server) {
    server.post("/prepare/edit", "do=new&value=shadowrun");
    server.post("/prepare/edit", "do=add&n=0&value=Guard&count=9");
}

#[test]
fn a_prepared_encounter_starts_with_the_party_as_it_is_by_then() {
    let desk = Desk::new();
    play(
        &desk,
        "start shadowrun; damage Blade 6M Stun; set Blade ammo ingram 7; end",
    );
    let server = Server::start(&desk, &[]);
    guards(&server);
    server.post("/prepare/edit", "do=party&n=0");
    server.post("/prepare/edit", "do=sample&value=shadowrun");
    play(
        &desk,
        "rest 8 hours; reload ingram --by Blade; set Blade body 9; set Blade name Razor",
    );
    for draft in [0, 1] {
        has(
            &server.page(&format!("/prepare?n={draft}")),
            &["Razor", "from the party", "Body 9"],
        );
        server.act("/prepare/start", &format!("n={draft}"));
        has(&desk.ok("play show Razor"), &["unhurt", "Body 9", "32/32"]);
        has_body(&member(&desk, "Razor"), 9);
    }
}

#[test]
fn an_encounter_prepared_before_its_players_joined_does_not_take_back_their_gains() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    server.post("/prepare/upload?name=mine.toml", &desk.ok("sample example"));
    server.post("/prepare/edit", "do=sample&value=shadowrun");
    server.act("/prepare/start", "n=0");
    play(&desk, "set Blade body 9; end");
    for draft in [0, 1] {
        server.act("/prepare/start", &format!("n={draft}"));
        has_body(&member(&desk, "Blade"), 9);
    }
}

#[test]
fn a_character_dropped_on_an_encounter_joins_its_players() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    server.post("/prepare/edit", "do=sample&value=shadowrun");
    server.post(
        "/prepare/upload?name=foes.toml",
        &format!("{FOES}[[combatant]]\ntemplate = 'Sniper'\nside = 'gang'\nposition = 60"),
    );
    for (draft, expected) in [(0, "(runners,"), (1, "(players,")] {
        for (name, side) in [("Newt", "red"), ("Olga", "blue")] {
            let roster = format!("name,side,player,body\n{name},{side},yes,4");
            server.post(&format!("/prepare/upload?name=new.csv&n={draft}"), &roster);
        }
        server.act("/prepare/start", &format!("n={draft}&fresh=yes"));
        let position = |name: &str| {
            desk.json(&format!("play show {name}"))["combatants"][0]["position"]
                .as_i64()
                .unwrap()
        };
        has(&play(&desk, "show Olga"), &[expected]);
        assert_eq!(
            (position("Newt"), position("g1") - position("Olga")),
            (position("Olga"), 10),
            "draft {draft}"
        );
    }
}

#[test]
fn prepare_analyse_and_the_command_line_give_one_answer() {
    let desk = Desk::new();
    play(&desk, "start example; damage Blade 6M; end");
    let server = Server::start(&desk, &[]);
    server.post("/prepare/upload?name=foes.toml", &FOES.replace('3', "2"));
    server.post("/prepare/edit", "do=party&n=0");
    desk.write("foes.toml", FOES.replace('3', "2"));
    desk.write(
        "downloaded.toml",
        server.page("/download?file=encounter.toml&n=0"),
    );
    let wins = |file: &str| {
        desk.json(&format!("sim {file} --fights 10000"))["wins"]["party"]["p"]
            .as_f64()
            .unwrap()
    };
    let expected = wins("foes.toml --party");
    assert_eq!(
        [wins("downloaded.toml"), wins("downloaded.toml --party")],
        [expected; 2]
    );

    let shown = format!("{:.1}%", 100.0 * expected);
    assert!((0.05..0.95).contains(&expected), "{shown}");
    has(
        &server.page("/prepare/difficulty?n=0"),
        &["10000 fights", &shown],
    );
    has(
        &server.page("/analyse?source=0&ask=sweep&vary=Ganger.count%3D2"),
        &[&format!("<td>{shown}</td>")],
    );
}

#[test]
fn a_link_follows_its_player_through_a_rename() {
    for options in ["", "--fresh"] {
        let desk = Desk::new();
        play(
            &desk,
            &format!("start shadowrun; end; start shadowrun {options}"),
        );
        let server = Server::start(&desk, &[]);
        let link = server.link("Blade");
        play(&desk, "set Blade name Razor");
        assert_eq!(server.link("Razor"), link);
        has(&server.page(&link), &["<title>Razor", "Ingram Smartgun 5M"]);
        play(&desk, "end; start shadowrun");
        has(&server.page(&link), &["Ingram Smartgun 5M"]);
    }
}

#[test]
fn a_rule_changed_on_the_page_is_undone_for_later_fights_too() {
    let desk = Desk::new();
    play(&desk, "start example");
    let server = Server::start(&desk, &[]);
    let recoil = || desk.json("play show")["fight"]["encounter"]["rules"]["recoil"].take();
    server.post(
        "/order",
        "form=house-rule&game=shadowrun&key=recoil&value=cumulative",
    );
    assert_eq!(recoil(), "cumulative");
    play(&desk, "undo; start example");
    assert!(recoil().is_null());

    play(&desk, "house shadowrun recoil same_phase");
    assert_eq!(
        between(&server.page("/rules"), "Later fights have <b>", "</b>"),
        "same phase"
    );
}

#[test]
fn a_download_leaves_out_whom_the_page_leaves_out() {
    let desk = Desk::new();
    play(
        &desk,
        "start shadowrun; end; house shadowrun recoil cumulative",
    );
    let server = Server::start(&desk, &[]);
    guards(&server);
    server.post("/prepare/edit", "do=party&n=0");
    server.post("/prepare/edit", "do=remove&n=0&entry=Anvil");
    desk.write(
        "downloaded.toml",
        server.page("/download?file=encounter.toml&n=0"),
    );
    let report = desk.json("sim downloaded.toml --party --fights 10000");
    assert!(report["combatants"]["Anvil"].is_null());
    let down = report["combatants"]["Blade"]["down"]["p"].as_f64().unwrap();
    has(
        &server.page("/prepare/difficulty?n=0"),
        &[&format!("{:.1}%", 100.0 * down)],
    );
    has(
        &play(&desk, "start downloaded.toml --party"),
        &["leaves Anvil out"],
    );
}
