//! The server among slow work, a locked file, and a file that is taken away.

use std::io::{ErrorKind, Read};
use std::net::TcpStream;

use crate::party::play;
use crate::served::{Response, Server, between, finish};
use crate::support::{Desk, has};

const CROWD: &str = include_str!("../faults/crowd.toml");

fn is_unanswered(stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let is_silent = stream
        .peek(&mut [0])
        .is_err_and(|why| why.kind() == ErrorKind::WouldBlock);
    stream.set_nonblocking(false).unwrap();
    is_silent
}

#[test]
fn a_crowds_difficulty_holds_up_no_page_and_gives_way_to_the_next_edit() {
    let desk = Desk::new();
    play(&desk, "start shadowrun");
    let server = Server::start(&desk, &[]);
    let link = server.link("Blade");
    server.post("/prepare/upload?name=crowd.toml", CROWD);
    let asked: Vec<TcpStream> = (0..12)
        .map(|_| server.begin("/prepare/difficulty?n=0", "", None))
        .collect();
    has(&server.page(&link), &["Blade"]);
    has(&server.page("/"), &["Razorback"]);
    assert!(
        asked.iter().any(is_unanswered),
        "the pages waited for the work"
    );
    // All 10,000 fights of a hundred people would take minutes.
    for response in asked.into_iter().map(finish) {
        assert!(
            response.status == 200 && !response.text.contains("10000 fights"),
            "{}",
            response.text
        );
    }
}

#[test]
fn a_phone_that_connects_to_a_locked_file_holds_up_nothing_else() {
    let desk = Desk::new();
    play(&desk, "start shadowrun");
    let server = Server::start(&desk, &[]);
    let link = server.link("Blade");
    let other = rusqlite::Connection::open(desk.path("campaign.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    let mut phone = server.begin(&format!("{link}/live"), upgrade, None);
    for _ in 0..3 {
        assert_eq!(server.send("/app.css", "", None).status, 200);
    }
    assert!(is_unanswered(&phone));
    drop(other);
    let mut status = [0; 12];
    phone.read_exact(&mut status).unwrap();
    assert_eq!(&status, b"HTTP/1.1 101");
}

#[cfg(unix)]
#[test]
fn a_file_that_is_deleted_or_replaced_is_not_mistaken_for_the_old_one() {
    let desk = Desk::new();
    play(&desk, "start serenity --campaign other.db; start shadowrun");
    let server = Server::start(&desk, &[]);
    let mut feed = server.feed("/live");
    let first = feed.next();
    std::fs::rename(desk.path("campaign.db"), desk.path("moved.db")).unwrap();
    for (path, form) in [("/", None), ("/command", Some("line=next&revision=1"))] {
        let Response { status, text } = server.send(path, "", form);
        assert!(
            status == 500 && text.contains("deleted or moved") && !text.contains("safe"),
            "{text}"
        );
    }
    while feed.next()["file"] == first["file"] {}

    std::fs::rename(desk.path("other.db"), desk.path("campaign.db")).unwrap();
    has(&server.page("/"), &["Calloway"]);
    server.act("/command", "line=note+kept");
    has(&play(&desk, "log"), &["kept"]);
    std::fs::copy(desk.path("moved.db"), desk.path("campaign.db")).unwrap();
    has(&server.page("/"), &["Razorback"]);
}

#[test]
fn the_gms_cookie_is_a_pass_that_outlasts_a_restart_and_not_the_secret() {
    let desk = Desk::new();
    let server = Server::start(&desk, &["--lan"]);
    let pass = between(&server.cookie, "=", "\r");
    assert!(!pass.contains(&server.secret));
    assert_eq!(server.send(&format!("/?key={pass}"), "", None).status, 403);
    drop(server);

    let cookie = |server: &Server| {
        server
            .cookie
            .split_once('=')
            .map(|(name, _)| format!("{name}={pass}\r\n"))
            .unwrap()
    };
    let server = Server::start(&desk, &["--lan"]);
    assert_eq!(server.send("/", &cookie(&server), None).status, 200);
    drop(server);

    // The same pass, as if another address had bought it.
    let moved =
        "UPDATE setting SET value = replace(value, '127.0.0.1', '127.0.0.2') WHERE key = 'passes'";
    rusqlite::Connection::open(desk.path("campaign.db"))
        .unwrap()
        .execute(moved, [])
        .unwrap();
    let server = Server::start(&desk, &["--lan"]);
    assert_eq!(server.send("/", &cookie(&server), None).status, 403);
}
