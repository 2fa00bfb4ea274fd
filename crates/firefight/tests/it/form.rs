//! What the attack form offers, and the values that it shows for options left blank.

use firefight_analysis::Odds;
use firefight_content::{Document, Encounter, Playable, SerenityHouse, ShadowrunHouse};
use firefight_rules::form::{Field, Form, FormSubject, Preview};
use firefight_rules::{Fight, OptKind, Options};

use crate::support::Desk;

fn played<G: Playable>(lines: &[&str]) -> Fight<G> {
    let desk = Desk::new();
    for line in lines {
        desk.ok(&format!("play {line}"));
    }
    let mut shown = desk.json("play show")["fight"].take();
    let tree = Document::of_tree("the fight", shown["encounter"].take());
    let written: Fight<G> = Encounter::of(tree).unwrap().fight().unwrap();
    Fight::restored(
        written.name().into(),
        written.rules().clone(),
        written.sides().into(),
        written.cast().into(),
        serde_json::from_value(shown["state"].take()).unwrap(),
    )
    .unwrap()
}

/// The form for `[ATTACKER, WEAPON, TARGET]`, as far as it takes what is `stated`.
fn form<G: Playable>(
    fight: &Fight<G>,
    [attacker, weapon, target]: [&str; 3],
    stated: &[(&str, &str)],
) -> Form {
    let attacker = fight.find(attacker).unwrap();
    let mut options = Options::default();
    stated
        .iter()
        .for_each(|(name, value)| options.set(name, value));
    let matchup = FormSubject {
        fight,
        attacker,
        targets: &[target.into()],
    };
    matchup
        .form(
            fight.find_weapon(attacker, weapon).unwrap(),
            &options,
            &Options::default(),
        )
        .unwrap()
}

fn field<'a>(form: &'a Form, name: &str) -> Option<&'a Field> {
    form.fields.iter().find(|field| field.option.name == name)
}

#[track_caller]
fn offers(form: &Form, offered: &[&str], withheld: &[&str]) {
    offered
        .iter()
        .for_each(|name| assert!(field(form, name).is_some(), "{name} is missing"));
    withheld
        .iter()
        .for_each(|name| assert!(field(form, name).is_none(), "{name} is offered"));
}

#[track_caller]
fn shows(form: &Form, usuals: &[(&str, &str)]) {
    for (name, value) in usuals {
        let usual = field(form, name).and_then(|field| field.usual.as_ref());
        assert_eq!(
            usual.map(|usual| usual.value.as_str()),
            Some(*value),
            "{name}"
        );
    }
}

fn busy_shadowrun() -> Fight<ShadowrunHouse> {
    played(&[
        "start shadowrun --seed 1",
        "set light dim",
        "set air mist",
        "set Blade recoil 2",
        "set Blade aim 1",
        "set Moth sustained 1",
        "set g1 prone yes",
        "set g2 cover Wall",
        "set g3 defense none",
        "set g3 cover Wall",
        "duck g3 -f",
        "move 22 --by Razorback -f",
        "move 2 --by Tally -f",
    ])
}

fn busy_serenity() -> Fight<SerenityHouse> {
    played(&[
        "start serenity --seed 3",
        "set light dark",
        "set Juno aim 2",
        "set Calloway prone yes",
        "set Bandit1 cover heavy",
        "dodge Bandit2 -f",
        "duck Bandit3 -f",
        "move 55 --by Raider1 -f",
        "move 20 --by Marlow -f",
    ])
}

#[test]
fn a_blank_option_shows_what_the_fight_holds() {
    let fight = busy_shadowrun();
    let shot = form(&fight, ["Blade", "Ingram", "Hex"], &[]);
    shows(
        &shot,
        &[
            ("distance", "18"),
            ("cover", "partial"),
            ("light", "partial_light"),
            ("air", "mist"),
        ],
    );
    shows(
        &shot,
        &[
            ("recoil", "2"),
            ("aim", "1"),
            ("attacker", "still"),
            ("defense", "dodge"),
        ],
    );
    shows(
        &shot,
        &[(
            "defense-dice",
            &fight
                .sheet(fight.find("Hex").unwrap())
                .quickness
                .to_string(),
        )],
    );
    shows(
        &form(&fight, ["Tally", "Pistol", "Razorback"], &[]),
        &[("attacker", "walking"), ("target", "running")],
    );
    shows(
        &form(&fight, ["Anvil", "Axe", "Ganger 1"], &[]),
        &[("target", "prone")],
    );
    shows(
        &form(&fight, ["Moth", "Mana Bolt", "Ganger 1"], &[]),
        &[("defender", "Hex"), ("spell-force", "5")],
    );
    shows(
        &form(&fight, ["Blade", "Ingram", "Ganger 2"], &[]),
        &[("cover", "partial"), ("through", "nothing")],
    );
    shows(
        &form(&fight, ["Blade", "Ingram", "Ganger 3"], &[]),
        &[("cover", "full"), ("through", "Wall")],
    );
    // A stated value does not hide the one that it replaces.
    shows(
        &form(&fight, ["Blade", "Ingram", "Hex"], &[("distance", "3")]),
        &[("distance", "18")],
    );

    let fight = busy_serenity();
    let shot = form(&fight, ["Juno", "Assault Rifle", "Bandit 1"], &[]);
    shows(
        &shot,
        &[
            ("distance", "60"),
            ("cover", "heavy"),
            ("light", "dark"),
            ("air", "clear"),
            ("aim", "2"),
        ],
    );
    shows(
        &form(&fight, ["Juno", "Pistol", "Bandit 2"], &[]),
        &[("defense", "dodge"), ("aim-at", "body")],
    );
    shows(
        &form(&fight, ["Marlow", "Pistol", "Calloway"], &[]),
        &[("attacker", "hustling"), ("target", "prone")],
    );
}

/// Gives how many values it has tried.
fn check_usual_values<G: Playable>(fight: &Fight<G>) -> usize {
    let mut tried = 0;
    for attacker in fight.present().filter(|&who| fight.is_player(who)) {
        for (weapon, target) in (0..G::weapons(fight.kit(attacker)).len())
            .flat_map(|weapon| fight.foes(attacker).map(move |foe| (weapon, foe)))
        {
            let matchup = FormSubject {
                fight,
                attacker,
                targets: &[fight.name_of(target).into()],
            };
            let form = matchup
                .form(weapon, &Options::default(), &Options::default())
                .unwrap();
            let outcome = |options: &Options| {
                let attack = matchup
                    .declare(&options.clone().with(&firefight_rules::options::ONLY, "yes"))
                    .unwrap();
                (
                    Preview::of(fight, &attack).roll,
                    Odds::of(fight, &attack, false).combatants,
                )
            };
            let blank = outcome(&form.options);
            for field in &form.fields {
                let can_state = |value: &String| {
                    field.choices.contains(value)
                        || matches!(field.option.kind, OptKind::Number(..))
                };
                if let Some(value) = field
                    .usual
                    .as_ref()
                    .map(|usual| &usual.value)
                    .filter(|value| can_state(value))
                {
                    let stated = form.options.clone().with(field.option, value);
                    assert!(
                        outcome(&stated) == blank,
                        "{} at {}: {stated}",
                        fight.name_of(attacker),
                        matchup.targets[0]
                    );
                    tried += 1;
                }
            }
        }
    }
    tried
}

#[test]
fn stating_the_value_that_is_shown_changes_nothing() {
    assert!(check_usual_values(&busy_shadowrun()) > 500);
    assert!(check_usual_values(&busy_serenity()) > 500);
}

#[test]
fn only_what_applies_to_the_weapon_is_offered() {
    let fight = played::<ShadowrunHouse>(&["start shadowrun --seed 1"]);
    let axe = form(
        &fight,
        ["Anvil", "Axe", "Hex"],
        &[("rounds", "3"), ("aim", "1"), ("called-shot", "yes")],
    );
    offers(
        &axe,
        &["higher-ground", "friends"],
        &[
            "rounds",
            "aim",
            "second-firearm",
            "spell-force",
            "defender",
            "only",
        ],
    );
    assert_eq!(
        field(&axe, "defense").unwrap().choices,
        ["dodge", "parry", "none"]
    );
    assert_eq!(
        axe.options.to_string(),
        "--weapon \"Combat Axe\" --called-shot"
    );
    let gun = form(&fight, ["Blade", "Ingram", "Hex"], &[]);
    offers(
        &gun,
        &["rounds", "aim", "recoil"],
        &[
            "higher-ground",
            "friends",
            "bonus-drain-dice",
            "split",
            "spell",
        ],
    );
    assert_eq!(field(&gun, "defense").unwrap().choices, ["dodge", "none"]);
    let spell = form(&fight, ["Moth", "Sleep", "Hex"], &[]);
    offers(
        &spell,
        &["spell-force", "defender", "only"],
        &["rounds", "recoil", "through", "attacker"],
    );
    offers(
        &form(&fight, ["Blade", "Ingram", "Wall"], &[]),
        &["rounds"],
        &["defense", "cover", "light"],
    );

    let fight = played::<SerenityHouse>(&["start serenity --seed 3"]);
    offers(
        &form(&fight, ["Marlow", "Knife", "Calloway"], &[]),
        &["aim-at"],
        &["rounds", "spray", "aim", "only"],
    );
    offers(
        &form(&fight, ["Juno", "Pistol", "Calloway"], &[]),
        &["aim"],
        &["rounds", "spray", "defense-modifier"],
    );
    let spray = form(
        &fight,
        ["Juno", "Assault", "Calloway"],
        &[("rounds", "3"), ("aim-at", "head"), ("spray", "yes")],
    );
    offers(&spray, &["only", "defense-modifier"], &["aim-at"]);
    shows(&spray, &[("rounds", "10")]);
    assert_eq!(
        spray.options.to_string(),
        "--weapon \"Assault Rifle\" --spray"
    );
}

#[test]
fn light_lists_only_light_and_air_only_air() {
    let shot = form(
        &played::<ShadowrunHouse>(&["start shadowrun --seed 1"]),
        ["Blade", "Ingram", "Hex"],
        &[],
    );
    let choices = |name| &field(&shot, name).unwrap().choices;
    assert_eq!(
        *choices("light"),
        [
            "clear",
            "full_darkness",
            "minimal_light",
            "partial_light",
            "glare"
        ]
    );
    assert_eq!(
        *choices("air"),
        ["clear", "mist", "light_smoke", "heavy_smoke"]
    );
}
