//! What the fight's forms and buttons send, and how they are refused.

use firefight_service::FailureKind;

use crate::host::{TestHost, all_between, field};

/// Blade is the first in this sample's file, and then come Moth, Tally and Anvil.
const SHADOWRUN: &str = "start shadowrun --seed 1 --fresh";

/// Moves the turn on until this person is up.
fn pass_to(host: &mut TestHost, name: &str) {
    let up = format!("Other actions for {name}\"");
    for _ in 0..40 {
        if host.open("/").contains(&up) {
            return;
        }
        host.type_line("next").unwrap();
    }
    panic!("{name} is never up");
}

#[test]
fn each_form_does_what_its_command_would() {
    for (form, command) in [
        (
            "form=attack&attacker=Blade&target=Hex&--rounds=3",
            "attack Blade Hex --rounds 3",
        ),
        (
            "form=attack&attacker=Moth&target=Hex&force=yes",
            "attack Moth Hex --force",
        ),
        (
            "form=attack&attacker=Blade&target=Wall",
            "attack Blade Wall",
        ),
        ("form=move&who=0&to=-2", "move -2"),
        ("form=move&who=0&to=raz", "move Razorback"),
        (
            "form=set-figure&who=1&key=stun&value=%2B2",
            "set Moth stun +2",
        ),
        (
            "form=set-figure&who=1&key=name&value=Wasp",
            "set Moth name Wasp",
        ),
        (
            "form=damage&who=2&damage=6M+Stun&resist=yes",
            "damage Tally 6M Stun --resist",
        ),
        (
            "form=add-from-template&template=Guard&count=2&hidden=yes",
            "add 2 Guard --hidden",
        ),
        ("form=set-light&value=dim", "set light dim"),
        (
            "form=barrier&name=Door&material=concrete",
            "barrier Door concrete",
        ),
        (
            "form=note&text=--force&secret=yes",
            "note --secret -- --force",
        ),
        (
            "form=house-rule&game=shadowrun&key=recoil&value=cumulative",
            "house shadowrun recoil cumulative --now",
        ),
    ] {
        let mut by_form = TestHost::after(SHADOWRUN);
        let mut by_command = TestHost::after(SHADOWRUN);
        pass_to(&mut by_form, "Blade");
        pass_to(&mut by_command, "Blade");
        let before = by_form.revision();
        by_form.send("/order", form).unwrap();
        by_command.type_line(command).unwrap();
        assert!(by_form.revision() > before, "{form}");
        for part in [
            "/cards",
            "/download?file=fight.toml",
            "/download?file=log.md",
        ] {
            assert_eq!(by_form.open(part), by_command.open(part), "{form}");
        }
    }
}

#[test]
fn every_button_that_is_offered_is_obeyed() {
    let mut pressed = 0;
    for lines in [
        "start shadowrun --seed 1 --fresh; auto; auto; dice Blade",
        "start serenity --seed 3 --fresh; auto; auto",
        "start serenity --seed 3; auto; set Doc life 0; end",
    ] {
        for address in ["/", "/who", "/who?number=0", "/fights"] {
            let page = TestHost::after(lines).open(address);
            let forms = all_between(&page, "name=\"order\" value=\"", "</form>");
            for form in forms.into_iter().filter(|form| !form.contains(" disabled")) {
                let order = form.split('"').next().unwrap().replace("&quot;", "\"");
                let outcome = TestHost::after(lines).send("/order", &field("order", &order));
                assert!(outcome.is_ok(), "after {lines}, {order}: {outcome:?}");
                pressed += 1;
            }
        }
    }
    assert!(pressed > 40);
}

#[test]
fn a_bad_form_says_what_is_wrong_and_changes_nothing() {
    let mut host = TestHost::after(SHADOWRUN);
    let before = host.revision();
    for (form, complaint) in [
        ("", "has no “form”"),
        ("form=dance", "“dance” will not do for “form”"),
        ("order=%7B", "will not do for “order”"),
        ("form=move&who=first&to=3", "“first” will not do for “who”"),
        ("form=move&who=900&to=3", "900"),
        ("form=damage&who=0&damage=+", "fill in the box"),
        ("form=attack&attacker=Blade", "choose a target"),
        ("form=attack&attacker=Nobody&target=Hex", "Nobody"),
        ("form=add-from-template&template=Guard&count=1.5", "“1.5”"),
        ("form=answer&faces=3&result=1", "not both"),
        ("form=answer", "type what you rolled"),
    ] {
        let failure = host.send("/order", form).unwrap_err();
        assert_eq!(failure.kind, FailureKind::Refused, "{form}");
        assert!(failure.text.contains(complaint), "{form}: {failure}");
    }
    assert_eq!(host.revision(), before);
}

#[test]
fn a_form_from_a_page_that_is_behind_is_stale() {
    let mut host = TestHost::after(SHADOWRUN);
    let note = format!("form=note&text=Once&revision={}", host.revision());
    host.send("/order", &note).unwrap();
    assert_eq!(
        host.send("/order", &note).unwrap_err().kind,
        FailureKind::Stale
    );
    assert_eq!(host.last_command(), "note Once");
}

#[test]
fn a_form_is_refused_in_a_pages_words_and_a_command_in_its_own() {
    let mut host = TestHost::after(SHADOWRUN);
    pass_to(&mut host, "Blade");
    let form = "form=attack&attacker=Blade&target=Hex&--defense-modifier=900";
    let by_form = host.send("/order", form).unwrap_err().text;
    assert!(by_form.contains("Defense modifier"), "{by_form}");
    assert!(
        !by_form.contains("--") && !by_form.contains('`'),
        "{by_form}"
    );
    let typed = host
        .type_line("attack Hex --defense-modifier 900")
        .unwrap_err()
        .text;
    assert!(typed.contains("--defense-modifier"), "{typed}");
}

#[test]
fn the_next_page_comes_with_the_reply() {
    let mut host = TestHost::after(SHADOWRUN);
    let done = host
        .send("/order", "form=note&text=Sirens&then=/%3Flog%3D1")
        .unwrap();
    let page = done.page.unwrap();
    assert_eq!(page, host.open("/?log=1"));
    assert!(page.contains("Sirens") && page.contains("Older"));
    // One that leaves for another page has no use for this one.
    let done = host.send("/start", "sample=serenity&then=/fights").unwrap();
    assert_eq!(done.go.as_deref(), Some("/"));
    assert_eq!(done.page, None);
}

#[test]
fn the_command_bar_starts_only_samples_and_answers_questions() {
    let mut host = TestHost::after(SHADOWRUN);
    for line in ["start mine.toml", "start serenity --rules mine.toml"] {
        assert!(
            host.type_line(line)
                .unwrap_err()
                .text
                .contains("only a sample")
        );
    }
    let before = host.revision();
    for (line, answer) in [
        ("help", "attack"),
        ("odds Blade Hex", "Hex"),
        ("show Moth", "Moth"),
    ] {
        assert!(
            host.type_line(line)
                .unwrap()
                .report
                .unwrap()
                .contains(answer)
        );
    }
    assert_eq!(host.revision(), before);
}
