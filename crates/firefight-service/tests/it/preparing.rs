//! Drafts, and the slow work that is asked about them.

use std::sync::atomic::Ordering::Relaxed;

use firefight_analysis::sim::Watch;
use firefight_service::{FailureKind, JobKind, Reply};

use crate::host::{TestHost, all_between};

fn edit(host: &mut TestHost, form: &str) -> String {
    host.send("/prepare/edit", form).unwrap().go.unwrap()
}

#[test]
fn a_stale_tab_cannot_edit_another_draft_or_another_entry() {
    let mut host = TestHost::after("");
    assert_eq!(edit(&mut host, "do=new&value=shadowrun"), "/prepare?n=0");
    assert_eq!(edit(&mut host, "do=delete&n=0"), "/prepare");
    assert_eq!(edit(&mut host, "do=new&value=shadowrun"), "/prepare?n=1");
    let gone = host
        .send("/prepare/edit", "do=add&n=0&value=Guard")
        .unwrap_err();
    assert_eq!(gone.text, "that encounter is gone");

    edit(&mut host, "do=add&n=1&value=Guard");
    edit(&mut host, "do=add&n=1&value=Ganger");
    edit(&mut host, "do=remove&n=1&entry=Guard");
    let again = host
        .send("/prepare/edit", "do=remove&n=1&entry=Guard")
        .unwrap_err();
    assert_eq!(again.kind, FailureKind::Stale);
    assert!(
        host.open("/download?file=encounter.toml&n=1")
            .contains("Ganger")
    );
}

#[test]
fn a_refused_edit_leaves_the_draft_as_it_was() {
    let mut host = TestHost::after("");
    edit(&mut host, "do=sample&value=example");
    let before = host.open("/prepare?n=0");
    for form in [
        "do=set&n=0&entry=Ganger&key=body&value=900",
        "do=text&n=0&value=system+%3D+3",
        "do=shuffle&n=0",
        "do=add&value=Guard",
    ] {
        let failure = host.send("/prepare/edit", form).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Refused, "{form}");
    }
    assert_eq!(host.open("/prepare?n=0"), before);
}

#[test]
fn every_link_on_every_page_opens() {
    let mut host = TestHost::after("start example --seed 1");
    edit(&mut host, "do=sample&value=practice");
    for address in ["/", "/who", "/fights", "/prepare", "/rules"] {
        let page = host.open(address);
        for link in all_between(&page, "<a href=\"", "\"") {
            let opened = host.try_to_open(&link.replace("&amp;", "&"));
            assert!(opened.is_ok_and(|text| !text.is_empty()), "{link}");
        }
    }
}

#[test]
fn a_job_needs_no_service() {
    let mut host = TestHost::after("");
    edit(&mut host, "do=sample&value=example");
    let job = host.job("/prepare/difficulty?n=0");
    drop(host);
    assert_eq!(job.kind(), JobKind::Difficulty);
    let Ok(Reply::Markup(panel)) = job.run(Watch::never()) else {
        panic!("a difficulty is a panel");
    };
    assert!(
        panel.contains("10000 fights") && panel.contains("Blade"),
        "{panel}"
    );
}

#[test]
fn an_analysis_that_is_stopped_shows_no_part_of_a_result() {
    let job = TestHost::after("").job("/analyse?source=example&ask=sweep&vary=distance%3D5,10");
    let watch = Watch::default();
    watch.stop.store(true, Relaxed);
    let Ok(Reply::Markup(page)) = job.run(&watch) else {
        panic!("an analysis is a page");
    };
    assert!(page.contains("ask for less") && !page.contains("id=\"result\""));
}

#[test]
fn the_chart_box_shows_the_measure_that_a_blank_one_charts() {
    let mut host = TestHost::after("");
    let sweep = "/analyse?source=example&ask=sweep&vary=distance%3D5,10&vary=Ganger.body%3D2,3";
    for subject in ["", "&attacker=Blade&target=Ganger"] {
        let blank = host.open(&format!("{sweep}{subject}"));
        let chart_box = all_between(&blank, "id=\"measure\"", ">")[0];
        let shown = all_between(chart_box, "placeholder=\"", "\"")[0];
        let named = host.open(&format!("{sweep}{subject}&measure={shown}"));
        let chart = |page| all_between(page, "src=\"data:", "\"")[0];
        assert_eq!(chart(&blank), chart(&named));
    }
}
