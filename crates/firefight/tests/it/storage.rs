//! The campaign file loses nothing, and a file that cannot be used is left alone.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;

use crate::support::{Desk, has};
use crate::transcripts::table::{SHADOWRUN, Table};

const FORMAT_1: &[u8] = include_bytes!("../fixtures/format-1.db");

fn started() -> Desk {
    let desk = Desk::new();
    desk.write("fight.toml", SHADOWRUN)
        .ok("play start fight.toml --seed 1");
    desk
}

/// The commands in the current fight's log, after `start`.
fn logged(desk: &Desk) -> Vec<String> {
    let log = desk.json("play log");
    log["log"].as_array().unwrap()[1..]
        .iter()
        .map(|entry| entry["command"].as_str().unwrap().into())
        .collect()
}

/// A prompt that is given these lines.
fn prompt(desk: &Desk, lines: impl Iterator<Item = String>) -> Child {
    let mut child = desk
        .command()
        .arg("play")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(lines.map(|line| line + "\n").collect::<String>().as_bytes())
        .unwrap();
    child
}

#[test]
fn every_kind_of_command_is_there_for_the_next_process() {
    let desk = started();
    let table = Table::new(SHADOWRUN);
    let lines = "declare 2; aim; a Cur; amend -m 1; next; hold; act Ace; move 2; reload; next; \
    auto; prone; stand;
        ready sword; next; other; surprise gang; barrier Wall concrete; add 2 gangers; hide g1; \
        reveal g1; remove g2;
        set Dog stun 2; set Dog body 6; set light dim; set rules.recoil cumulative; damage Bo 4L; \
        note Quiet.; undo; redo;
        dice Dog; ask Dog none; damage Dog 4M Stun --resist; cancel; damage Dog 4M Stun --resist; \
        =1; end;
        aid Bo --by Ace; rest 3; retire Bo; house shadowrun recoil same_phase; \
        start serenity --seed 3; dodge Juno;
        block Teague; all-out attack; next; auto; resume 1";
    for line in lines.split(';').map(str::trim) {
        let line = format!("{line} --force");
        assert_eq!(desk.ok(&format!("play {line}")), table.ok(&line));
        assert_eq!(desk.json("play show")["fight"], table.state(), "{line}");
    }
    assert_eq!(desk.json("play party"), table.json("party"));
}

#[test]
fn a_fight_keeps_its_own_stat_blocks_and_rules() {
    let desk = started();
    let before = desk.json("play show");
    std::fs::remove_file(desk.path("fight.toml")).unwrap();
    desk.ok("play house shadowrun recoil cumulative");
    assert_eq!(desk.json("play show"), before);
}

#[test]
fn looking_or_being_refused_makes_no_file() {
    let desk = Desk::new();
    desk.refused("play show", &["no fight yet"]);
    desk.refused("play start missing.toml", &["missing.toml"]);
    assert!(!desk.path("campaign.db").exists());
}

#[track_caller]
fn is_refused_and_untouched(desk: &Desk, why: &str) {
    let before = std::fs::read(desk.path("campaign.db")).unwrap();
    for line in [
        "play show",
        "play next",
        "play undo",
        "play start shadowrun",
    ] {
        desk.refused(line, &["campaign.db", why]);
        assert!(
            std::fs::read(desk.path("campaign.db")).unwrap() == before,
            "{line} changed the file"
        );
    }
}

#[test]
fn a_foreign_file_is_refused() {
    for contents in ["x", "Session notes: the runners met the fixer.\n"] {
        is_refused_and_untouched(
            Desk::new().write("campaign.db", contents),
            "not a Firefight campaign",
        );
    }
    let desk = Desk::new();
    Connection::open(desk.path("campaign.db"))
        .unwrap()
        .execute_batch("CREATE TABLE recipe (name TEXT)")
        .unwrap();
    is_refused_and_untouched(&desk, "not a Firefight campaign");
}

#[test]
fn a_newer_file_is_refused() {
    let desk = started();
    Connection::open(desk.path("campaign.db"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    is_refused_and_untouched(&desk, "newer version");
}

#[test]
fn a_damaged_file_is_refused() {
    let mut overwritten = FORMAT_1.to_vec();
    overwritten[8192..3 * 8192].fill(0xAA);
    for contents in [
        &FORMAT_1[..FORMAT_1.len() / 2],
        &FORMAT_1[..200],
        &overwritten,
    ] {
        is_refused_and_untouched(Desk::new().write("campaign.db", contents), "damaged");
    }
}

#[test]
fn one_changed_bit_in_the_latest_state_is_noticed() {
    let desk = started();
    desk.ok("play next");
    let db = Connection::open(desk.path("campaign.db")).unwrap();
    let mut state: Vec<u8> = db
        .query_row("SELECT state FROM entry WHERE id = 2", [], |row| row.get(0))
        .unwrap();
    let middle = state.len() / 2;
    state[middle] ^= 1;
    db.execute("UPDATE entry SET state = ?", [state]).unwrap();
    is_refused_and_untouched(&desk, "damaged");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_keeps_all_that_came_before() {
    let desk = started();
    // The limit is in blocks of 512 bytes. With its signal ignored, a write past it fails as on a
    // full disk.
    let blocks = std::fs::metadata(desk.path("campaign.db")).unwrap().len() / 512;
    let script =
        format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" play --campaign \"$1\" note \"$2\"");
    let mut kept = Vec::new();
    let failure = (0..200).find_map(|number| {
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", &script, crate::support::BINARY])
            .arg(desk.path("campaign.db"))
            .arg(number.to_string());
        let output = shell.output().unwrap();
        kept.extend(output.status.success().then(|| format!("note {number}")));
        (!output.status.success()).then_some(output)
    });
    let failure = failure.expect("the file reaches the limit");
    assert_eq!((failure.status.code(), failure.stdout.len()), (Some(1), 0));
    has(
        &String::from_utf8_lossy(&failure.stderr),
        &["campaign.db", "nothing was changed"],
    );
    assert!(!kept.is_empty());
    assert_eq!(logged(&desk), kept);
    desk.ok("play next");
}

#[test]
fn two_processes_at_once_lose_nothing() {
    let desk = started();
    let lines = |name| std::iter::repeat_n(format!("add ganger --name {name}"), 20);
    for child in ["Left", "Right"].map(|name| prompt(&desk, lines(name))) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    assert_eq!(logged(&desk).len(), 40);
    assert_eq!(
        desk.json("play show")["fight"]["combatants"]
            .as_array()
            .unwrap()
            .len(),
        44
    );
    has(&desk.ok("play show"), &["Left 20", "Right 20"]);
}

#[test]
fn several_processes_can_make_the_file_at_once() {
    for _ in 0..12 {
        let desk = Desk::new();
        let start = |_| {
            desk.command()
                .args(["play", "start", "example"])
                .stdout(Stdio::piped())
                .spawn()
                .unwrap()
        };
        for child in [0; 6].map(start) {
            assert!(child.wait_with_output().unwrap().status.success());
        }
        assert_eq!(
            desk.json("play fights")["fights"].as_array().unwrap().len(),
            6
        );
    }
}

#[test]
fn being_killed_loses_no_acknowledged_command_and_leaves_no_half_command() {
    // Each command writes a new stat block and an entry, which must go in together or not at all.
    let mut table = Table::on_disk(SHADOWRUN);
    table.ok("set Cur notes n0");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut done = 0;
    for _ in 0..200 {
        let mut child = prompt(
            &table.desk,
            (done + 1..done + 50).map(|number| format!("set Cur notes n{number}")),
        );
        let mut out = BufReader::new(child.stdout.take().unwrap());
        let mut said = String::new();
        // Most kills come once commands are flowing, however slow the machine is. The rest come as
        // the file opens.
        if random.random_ratio(4, 5) {
            out.read_line(&mut said).unwrap();
        }
        std::thread::sleep(Duration::from_micros(random.random_range(0..6000)));
        child.kill().unwrap();
        child.wait().unwrap();
        while out.read_line(&mut said).unwrap() > 0 {}
        let acknowledged = done + said.matches("The GM sets").count() as i64;

        table.reopen();
        done = table.revision() - 2;
        assert!(
            (acknowledged..=acknowledged + 1).contains(&done),
            "{acknowledged} acknowledged, {done} kept"
        );
        assert_eq!(table.person("Cur")["notes"], format!("n{done}"));
    }
    assert!(done > 100);
    assert_eq!(
        logged(&table.desk),
        (0..=done)
            .map(|number| format!("set Cur notes n{number}"))
            .collect::<Vec<_>>()
    );
    let db = Connection::open(table.desk.path("campaign.db")).unwrap();
    let check = "SELECT integrity_check, (SELECT count(*) FROM setup) FROM pragma_integrity_check";
    assert_eq!(
        db.query_row(check, [], |row| Ok((row.get(0)?, row.get(1)?))),
        Ok(("ok".to_owned(), done + 2))
    );
}

#[test]
fn a_campaign_of_format_1_opens_whole() {
    let desk = Desk::new();
    desk.write("campaign.db", FORMAT_1);
    has(&desk.ok("play fights"), &["Serenity", "Shadowrun"]);
    has(
        &desk.ok("play party"),
        &[
            "Ace",
            "Bo (crew, hurt)",
            "Ann",
            "Life Points 5/12",
            "bleeding",
            "Pistol 7/8",
        ],
    );
    has(&desk.ok("play log"), &["damage Bo 4D  (undone)"]);
    has(&desk.ok("play log --markdown"), &["The alarm sounds."]);
    has(
        &desk.ok("play show"),
        &["Wall", "Physical 3/10", "Cur: 4 dice, need 6s (dodge)"],
    );

    // Three successes less one stage 4M to 4S.
    desk.ok("play =1");
    has(
        &desk.ok("play =0"),
        &["[5 5 4 1 1 1 1 1]", "Cur takes a Serious wound"],
    );
    for fight in [2, 1] {
        desk.ok(&format!("play resume {fight}"));
        if fight == 1 {
            has(
                &desk.ok("play show"),
                &["The fight has ended.", "Life Points 7/12", "hidden"],
            );
            assert_eq!(
                desk.json("play show")["fight"]["encounter"]["rules"]["extra_actions"],
                "escalating"
            );
        }
        while desk.run("play undo").code == Some(0) {}
        desk.refused("play undo", &["nothing to undo"]);
        assert!(!desk.ok("play show").contains(" hurt"));
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_new_or_migrated_file() {
    use std::os::unix::fs::PermissionsExt;
    let new = started();
    let old = Desk::new();
    old.write("campaign.db", FORMAT_1).ok("play show");
    for desk in [new, old] {
        assert_eq!(
            desk.path("campaign.db")
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o600
        );
    }
}

#[test]
fn a_blob_that_unpacks_without_end_is_damage() {
    let desk = started();
    let bomb = zstd::encode_all(std::io::Read::take(std::io::repeat(b' '), 65 << 20), 1).unwrap();
    Connection::open(desk.path("campaign.db"))
        .unwrap()
        .execute("UPDATE entry SET state = ?", [bomb])
        .unwrap();
    desk.refused("play show", &["damaged", "past 64 MB"]);
}

#[test]
fn one_changed_bit_in_a_member_is_noticed() {
    let desk = started();
    let db = Connection::open(desk.path("campaign.db")).unwrap();
    let mut data: Vec<u8> = db
        .query_row("SELECT data FROM member_version", [], |row| row.get(0))
        .unwrap();
    let last = data.len() - 8;
    data[last] ^= 1;
    db.execute(
        "UPDATE member_version SET data = ? WHERE member = 1",
        [data],
    )
    .unwrap();
    desk.refused("play party", &["damaged"]);
}

#[test]
fn a_stored_fight_is_not_held_to_the_checks_on_a_file() {
    let desk = started();
    desk.write("slip.toml", SHADOWRUN.replace("biotech", "firearm"))
        .refused("check slip.toml", &["no skill"]);
    let db = Connection::open(desk.path("campaign.db")).unwrap();
    let setup: Vec<u8> = db
        .query_row("SELECT data FROM setup", [], |row| row.get(0))
        .unwrap();
    let setup = String::from_utf8(zstd::decode_all(&setup[..]).unwrap())
        .unwrap()
        .replace("armed_combat\":4,\"un", "armed\":4,\"un");
    db.execute(
        "UPDATE setup SET data = ?",
        [zstd::encode_all(setup.as_bytes(), 1).unwrap()],
    )
    .unwrap();
    has(&desk.ok("play show Cur"), &["armed 4"]);
    desk.ok("play next");
}

#[test]
fn escapes_and_reversing_marks_reach_no_terminal_post_or_spreadsheet() {
    let desk = Desk::new();
    let marked = SHADOWRUN.replace(
        "name = \"Bo\"",
        "name = \"B\\u202Eo\"\nnotes = \"+5\"\narmor = { name = \"\\u009B2J\" }",
    );
    desk.write("fight.toml", marked).ok("play start fight.toml");
    desk.run_args(["play", "note", "\u{1b}]0;title\u{7}\u{202E}up"]);
    desk.run_args(["play", "set", "Cur", "notes", "\u{1b}[2Jgone"]);
    for line in [
        "log",
        "log --markdown",
        "log --json",
        "show",
        "show Cur",
        "party",
        "export",
        "export --csv",
    ] {
        let out = desk
            .command()
            .env("CLICOLOR_FORCE", "1")
            .arg("play")
            .args(line.split(' '))
            .output()
            .unwrap()
            .stdout;
        let out = String::from_utf8(out).unwrap();
        assert!(
            !["\u{1b}]", "\u{1b}[2J", "\u{7}", "\u{9b}", "\u{202E}"]
                .iter()
                .any(|mark| out.contains(mark)),
            "{line}: {out:?}"
        );
    }
    has(&desk.ok("play log"), &["note up", "gone"]);
    has(&desk.ok("play export --csv"), &["'+5"]);
    has(
        &desk.ok("sweep example Blade Ganger --vary modifier=+5,-1 --csv"),
        &["'+5,", "\n-1,"],
    );
}
