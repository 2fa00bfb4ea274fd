//! A simulation that starts warm gives what one from cold does, whatever the memory last held.

use firefight_analysis::sim::{Memory, Report, Settings, Watch};
use firefight_content::Encounter;
use serde_json::{Value, json};

const SHADOWRUN: &str = "system = 'shadowrun'\ndistance = 10\n# scene
    [[combatant]]\ntemplate = 'Street Samurai'\nside = 'a'\n# first
    [[combatant]]\ntemplate = 'Street Mage'\nside = 'a'
    [[combatant]]\ntemplate = 'Ganger'\ncount = 4\nside = 'b'\n# last";
const SERENITY: &str = "system = 'serenity'\ndistance = 40\n# scene
    [[combatant]]\ntemplate = 'Bandit Boss'\nside = 'a'\n# first
    [[combatant]]\ntemplate = 'Bandit'\ncount = 2\nside = 'b'\n# last";

/// Each differs from the one before it in one thing that a cache could have kept.
fn encounters() -> Vec<String> {
    let mut all = Vec::new();
    let shadowrun = [
        ("# first", "body = 1"),
        ("# last", "tactics = { weapon = 'Fist' }"),
        ("# last", "tactics = { weapon = 'Heavy Pistol' }"),
        ("# last", "cover = 'partial'"),
        ("# scene", "light = 'dark'"),
        ("# scene", "rules = { test = { base = 6 } }"),
    ];
    let serenity = [
        ("# first", "vitality = 'd4'"),
        (
            "# first",
            "tactics = { weapon = 'Submachine Gun', rounds = 1 }",
        ),
        (
            "# first",
            "tactics = { weapon = 'Submachine Gun', rounds = 3 }",
        ),
        ("# scene", "light = 'dim'"),
        ("# scene", "rules = { attack = { extraordinary_by = 1 } }"),
    ];
    for (plain, changes) in [(SHADOWRUN, &shadowrun[..]), (SERENITY, &serenity)] {
        for (place, change) in changes {
            all.push(plain.into());
            all.push(plain.replace(place, change));
        }
    }
    all
}

fn simulate(
    text: &str,
    first_round: u64,
    memory: &Memory,
    watch: &Watch,
    mut more: impl FnMut(&Report) -> u64,
) -> Value {
    let encounter = Encounter::parse("test.toml", text.as_bytes()).unwrap();
    let fight = firefight_analysis::open(&encounter).unwrap();
    let settings = Settings {
        fights: Some(first_round),
        ..Settings::default()
    };
    json!(
        fight
            .simulate_in_rounds(settings, memory, watch, &mut more)
            .unwrap()
    )
}

fn from_cold(text: &str) -> Value {
    simulate(text, 300, &Memory::default(), Watch::never(), |_| 0)
}

#[test]
fn memory_changes_no_result() {
    let memory = Memory::default();
    let mut last = Value::Null;
    for text in encounters() {
        let warm = simulate(&text, 300, &memory, Watch::never(), |_| 0);
        assert_eq!(warm, from_cold(&text), "{text}");
        assert_ne!(warm, last, "this change should matter: {text}");
        last = warm;
    }
}

#[test]
fn a_branch_of_memory_changes_no_result_on_either_side() {
    let trunk = Memory::default();
    let warm = |text, memory| simulate(text, 300, memory, Watch::never(), |_| 0);
    let present = warm(SHADOWRUN, &trunk);
    let branch = trunk.branch();
    let pasts = [("# first", "body = 1"), ("# scene", "light = 'dark'")]
        .map(|(place, change)| SHADOWRUN.replace(place, change));
    for past in &pasts {
        assert_eq!(warm(past, &branch), from_cold(past), "{past}");
        assert_eq!(warm(SHADOWRUN, &trunk), present);
    }
}

#[test]
fn rounds_add_up_to_one_run() {
    let more = |report: &Report| if report.fights < 300 { 125 } else { 0 };
    let in_rounds = simulate(SERENITY, 50, &Memory::default(), Watch::never(), more);
    assert_eq!(in_rounds, from_cold(SERENITY));
}

#[test]
fn a_run_that_was_stopped_leaves_nothing_half_learned() {
    for text in [SHADOWRUN, SERENITY] {
        let memory = Memory::default();
        let stopped = Watch {
            stop: true.into(),
            ..Watch::default()
        };
        for _ in 0..3 {
            assert_eq!(simulate(text, 300, &memory, &stopped, |_| 0)["fights"], 0);
        }
        assert_eq!(
            simulate(text, 300, &memory, Watch::never(), |_| 0),
            from_cold(text)
        );
    }
}
