//! What the server lets whom do, over plain HTTP. The pages themselves are tested in a browser.

use std::io::Write;
use std::process::Command;

use crate::served::{Server, between};
use crate::support::{BINARY, Desk, has};

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    has(
        &server.send("/", "", None).text,
        &[
            "200 OK",
            "content-security-policy: default-src 'none'; script-src 'self'",
        ],
    );
    assert_eq!(
        server.send("/", "Host: rebound.example\r\n", None).status,
        403
    );
    let start = Some("line=start+shadowrun&revision=0");
    assert_eq!(
        server
            .send("/command", "Origin: http://other.example\r\n", start)
            .status,
        403
    );
    assert_eq!(
        server.send("/command", "Origin: null\r\n", start).status,
        403
    );
    desk.refused("play show", &["no fight yet"]);
    assert_eq!(
        server
            .send(
                "/command",
                &format!("Origin: http://{}\r\n", server.host),
                start
            )
            .status,
        200
    );
}

#[test]
fn a_command_from_a_stale_tab_or_a_second_click_does_nothing() {
    let desk = Desk::new();
    desk.ok("play start shadowrun --seed 1");
    let server = Server::start(&desk, &[]);
    let next = |form| server.send("/command", "", Some(form)).status;
    assert_eq!(
        [
            next("line=next&revision=1"),
            next("line=next&revision=1"),
            next("line=next")
        ],
        [200, 409, 422]
    );
    assert_eq!(desk.json("play log")["log"].as_array().unwrap().len(), 2);
}

#[test]
fn a_page_reads_no_file_and_asks_for_no_endless_work() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    has(
        &server
            .send("/command", "", Some("line=start+shadowrun.toml&revision=0"))
            .text,
        &["422", "only a sample"],
    );
    has(
        &server
            .send(
                "/prepare/upload?name=a.toml",
                "",
                Some("system = 'serenity'\nrules = 'serenity.toml'"),
            )
            .text,
        &["422", "cannot name a file"],
    );
    has(
        &server
            .send("/analyse?ask=sweep&vary=distance%3D1..2000", "", None)
            .text,
        &["past the limit"],
    );
    assert_eq!(
        server
            .send("/command", "", Some(&"x".repeat(70_000)))
            .status,
        413
    );
}

#[test]
fn a_busy_port_is_named() {
    let desk = Desk::new();
    let server = Server::start(&desk, &[]);
    let (_, port) = server.host.split_once(':').unwrap();
    has(
        &desk.run(&format!("serve --no-open --port {port}")).err,
        &[port, "in use"],
    );
}

#[test]
fn a_players_link_opens_nothing_of_the_gms() {
    let desk = Desk::new();
    desk.ok("play start shadowrun --seed 1");
    desk.ok("play note the vault code is swordfish --secret");
    let server = Server::start(&desk, &["--lan"]);
    let link = server.link("Blade");
    let (cookie_name, _) = server.cookie.split_once('=').unwrap();
    let with_token = format!("{cookie_name}={}\r\n", &link[3..]);
    let pages = [
        "/",
        "/attack",
        "/who?name=Hex",
        "/fights",
        "/prepare",
        "/prepare/difficulty",
        "/cards",
        "/rules",
        "/analyse",
        "/players",
        "/complete",
        "/download?file=log.json",
        "/live",
    ];
    for headers in ["", &with_token] {
        for path in pages
            .into_iter()
            .chain([format!("/?key={}", &link[3..]).as_str()])
        {
            assert_eq!(server.send(path, headers, None).status, 403, "{path}");
        }
        for path in [
            "/command",
            "/order",
            "/start",
            "/players/renew",
            "/prepare/start",
            "/prepare/edit",
            "/prepare/upload",
        ] {
            assert_eq!(
                server
                    .send(path, headers, Some("line=next&revision=2"))
                    .status,
                403,
                "{path}"
            );
        }
    }
    let page = server.send(&link, "", None).text;
    has(&page, &["Ingram Smartgun 5M", "Razorback"]);
    for secret in [
        "Sniper",
        "swordfish",
        "SMG",
        "Barrier Rating",
        "revision",
        "Mana Bolt",
    ] {
        assert!(!page.contains(secret), "{secret}");
    }
    assert_eq!(
        server
            .send("/players/renew", &server.cookie, Some("name=Blade"))
            .status,
        200
    );
    assert_eq!(server.send(&link, "", None).status, 404);
}

#[test]
fn only_its_own_player_answers_a_question_and_only_once() {
    let desk = Desk::new();
    for line in [
        "start shadowrun --seed 1",
        "dice Blade",
        "attack Blade g1 -f",
    ] {
        desk.ok(&format!("play {line}"));
    }
    let server = Server::start(&desk, &["--lan"]);
    let ticket = between(
        &server.send(&server.link("Blade"), "", None).text,
        "name=\"ticket\" value=\"",
        "\"",
    );
    let answer = |name| {
        server
            .send(
                &format!("{}/answer", server.link(name)),
                "",
                Some(&format!("result=3&ticket={ticket}")),
            )
            .status
    };
    assert_eq!(
        [
            answer("Moth"),
            answer("Shared screen"),
            answer("Blade"),
            answer("Blade")
        ],
        [409, 409, 200, 409]
    );
}

/// They need Node and Chromium, so they run where both are set up, and always in CI.
#[test]
fn the_browser_tests_pass() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let runs = |program: &str| Command::new(program).arg("--version").output().is_ok();
    let has_browser = std::env::var_os("CHROMIUM").is_some()
        || ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .any(runs);
    if !(has_browser && runs("node") && root.join("node_modules/playwright-core").exists()) {
        assert!(
            std::env::var_os("FIREFIGHT_NEEDS_BROWSER").is_none(),
            "there is no browser to test with"
        );
        // Straight to the terminal, since the harness hides what a passing test prints.
        return writeln!(
            std::io::stderr(),
            "SKIPPED the browser tests: they need Chromium, Node and `npm ci`"
        )
        .unwrap();
    }
    let run = Command::new("node")
        .args([
            "--test",
            "--test-concurrency=1",
            "browser/play.test.js",
            "browser/pages.test.js",
            "browser/screen.test.js",
            "browser/redraw.test.js",
        ])
        .env("FIREFIGHT", BINARY)
        .current_dir(root)
        .output()
        .unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stdout)
    );
}
