//! What a link shows, and what it can do.

use firefight_service::request::PlayerRequest;
use firefight_service::{Failure, FailureKind, Fields, Reply};

use crate::host::{TestHost, all_between};

const ASKING_BLADE: &str = "start shadowrun --seed 1 --fresh; dice Blade; attack Blade g1 -f";

fn token(host: &mut TestHost, name: &str) -> String {
    let page = host.open("/players");
    let panel = all_between(&page, &format!("<h2>{name}</h2>"), "</article>")[0];
    all_between(panel, "href=\"/p/", "\"")[0].into()
}

fn answer(host: &mut TestHost, token: &str, form: &str) -> Result<Reply, Failure> {
    let request = PlayerRequest::answering(&Fields::parse(form))?;
    host.service.handle_player(token, request)
}

#[test]
fn a_screen_follows_the_fight_until_its_link_is_renewed() {
    let mut host = TestHost::after("start shadowrun --seed 1 --fresh");
    let old = token(&mut host, "Blade");
    assert!(!host.service.player_news(&old).unwrap().contains("Sniper"));
    host.type_line("reveal Sniper").unwrap();
    assert!(host.service.player_news(&old).unwrap().contains("Sniper"));

    let before = host.service.pulse();
    host.send("/players/renew", "name=Blade").unwrap();
    assert_ne!(host.service.pulse(), before);
    assert_eq!(host.service.player_news(&old), None);
    let failure = answer(&mut host, &old, "roll=yes").unwrap_err();
    assert_eq!(failure.kind, FailureKind::NotFound);
    let new = token(&mut host, "Blade");
    assert!(host.service.player_news(&new).is_some());
}

#[test]
fn a_wrong_answer_is_explained_and_a_right_one_counts_once() {
    let mut host = TestHost::after(ASKING_BLADE);
    let blade = token(&mut host, "Blade");
    let screen = host.service.player_news(&blade).unwrap();
    let ticket = all_between(&screen, "name=\"ticket\" value=\"", "\"")[0];
    let wrong = answer(&mut host, &blade, &format!("ticket={ticket}&faces=1+2")).unwrap_err();
    assert_eq!(wrong.kind, FailureKind::Refused);
    assert!(
        !wrong.text.contains("--") && !wrong.text.contains('`'),
        "{wrong}"
    );

    let right = format!("ticket={ticket}&result=0");
    answer(&mut host, &blade, &right).unwrap();
    let revision = host.revision();
    assert_eq!(
        answer(&mut host, &blade, &right).unwrap_err().kind,
        FailureKind::Stale
    );
    assert_eq!(host.revision(), revision);
}
