//! Each rule set's schema against its values.

use firefight_content::rulebook::{Rule, Rulebook, Source};
use firefight_content::{Document, System};
use serde_json::json;

fn rule(rules: &Rulebook, key: &str) -> Rule {
    let mut all = rules.sections().into_iter().flat_map(|table| table.rules);
    all.find(|rule| rule.key == key).unwrap()
}

#[test]
fn every_key_of_the_rules_is_explained_and_nothing_else() {
    for system in System::ALL {
        let rules = Rulebook::built_in(system);
        let rulings = rules.rulings().into_iter().map(|rule| rule.key);
        let tables = rules.sections().into_iter().skip(1).map(|table| table.key);
        let mut explained: Vec<String> = rulings.chain(tables).collect();
        let mut keys: Vec<String> = json!(rules).as_object().unwrap().keys().cloned().collect();
        explained.sort();
        keys.sort();
        assert_eq!(explained, keys);
    }
}

#[test]
fn every_ruling_can_take_each_of_its_choices() {
    for system in System::ALL {
        let rules = Rulebook::built_in(system);
        for ruling in rules.rulings() {
            assert!(ruling.choices.len() > 1, "{}", ruling.key);
            assert!(ruling.choices.contains(&ruling.text()), "{}", ruling.key);
            for choice in &ruling.choices {
                let changed = rules.changed(&ruling.key, choice).unwrap();
                assert_eq!(rule(&changed, &ruling.key).text(), *choice);
            }
        }
    }
}

#[test]
fn a_row_has_its_tables_source_unless_it_has_its_own() {
    let rules = Rulebook::built_in(System::Shadowrun);
    assert_eq!(rule(&rules, "compensation.bipod").source, Source::Book);
    assert_eq!(rule(&rules, "compensation.stock").source, Source::Ours);
    assert_eq!(rule(&rules, "modifiers.blind_fire").source, Source::House);
}

#[test]
fn a_row_that_the_user_adds_has_no_built_in_value() {
    let rules = Rulebook::built_in(System::Shadowrun);
    let brick = rule(
        &rules.changed("materials.brick", "5").unwrap(),
        "materials.brick",
    );
    assert_eq!(brick.source, Source::Yours);
    assert_eq!(brick.built_in, None);
}

#[test]
fn the_printed_file_has_each_note_above_its_key_and_keeps_changes() {
    let file = Document::parse("mine", b"reach = 'both'\n[materials]\nwood = false").unwrap();
    let rules = Rulebook::read(System::Shadowrun, &[file]).unwrap();
    let printed = rules.print();
    for passage in [
        "One of: parry, both.\nreach = \"both\" # yours\n",
        "\n# house: Barrier Ratings.\n[materials]\nwood = false\n",
        "\n# house: Blind Fire, for attacking through cover.\nblind_fire = 8\n",
    ] {
        assert!(printed.contains(passage), "{passage} is not in {printed}");
    }
    let again = Document::parse("printed", printed.as_bytes()).unwrap();
    assert_eq!(
        Rulebook::read(System::Shadowrun, &[again])
            .unwrap()
            .changes(),
        json!({ "reach": "both", "materials": { "wood": false } })
    );
}

#[test]
fn only_a_distance_or_a_count_of_turns_may_be_larger_than_a_rating() {
    let rules = Rulebook::built_in(System::Serenity);
    assert!(rules.changed("range.point_blank.feet", "500").is_ok());
    assert!(
        rules
            .changed("range.point_blank.difficulty", "500")
            .is_err()
    );
}
