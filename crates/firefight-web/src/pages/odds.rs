//! Under the attack form: the roll, its exact odds, and the best other options.

use firefight_analysis::sim::Watch;
use firefight_analysis::{Advice, Odds, advise, percent};
use firefight_content::Playable;
use firefight_rules::form::{Preview, wear};
use firefight_rules::options::WEAPON;
use firefight_rules::{Attack, Fight, Options, names};
use maud::{Markup, html};

use super::draft::{Draft, FOR_A_PHASE, REMEMBERED, only};
use super::parts::bars;
use super::words::in_plain_words;

const BEST_SHOWN: usize = 4;
/// So that one gun's every rate of fire does not fill the list.
const BEST_OF_A_WEAPON: usize = 2;

pub(super) fn of_attack<G: Playable>(fight: &Fight<G>, attack: &Attack<G>) -> Markup {
    let worn = wear(fight, attack);
    html! {
        div #odds aria-live="polite" {
            @if !attack.targets.is_empty() {
                (chances(&Odds::of(fight, attack, false), &Preview::of(fight, attack)))
            } @else if worn.is_empty() {
                p { "It will not harm the barrier." }
            }
            @for part in &worn { p.also { "It leaves " (in_plain_words(part)) "." } }
        }
    }
}

fn chances(odds: &Odds, preview: &Preview) -> Markup {
    let mut people = odds.people.iter().filter(|person| !person.idle);
    html! {
        @if let Some(first) = people.next() {
            p.figures {
                span { b { (percent(first.hit)) } "to hit" }
                span { b { (percent(first.down)) } "to drop" }
                @match (first.effects.first(), first.mean_damage) {
                    (Some((effect, chance)), Some(0.0)) => span { b { (percent(*chance)) } (effect) },
                    (_, Some(mean)) => span { b { (format!("{mean:.1}")) } "Life Points" },
                    _ => {},
                }
            }
            (roll(preview))
            (bars(first.bars.iter().map(|(name, chance)| (name.as_str(), *chance))))
            ul.tags { @for (name, chance) in &first.effects { li { (name) " " b { (percent(*chance)) } } } }
        }
        @for other in people {
            p.also { b { (other.name) } ": hurt " (percent(1.0 - other.bars[0].1)) ", down " (percent(other.down)) }
        }
        @if let Some(caveat) = &odds.caveat { p.muted { (in_plain_words(caveat)) } }
    }
}

fn roll(preview: &Preview) -> Markup {
    html! {
        ul.tags.terms aria-label="The roll" {
            @if let Some(roll) = &preview.roll { li { b { (roll) } } }
            @for (name, value) in preview.modifiers.iter().filter(|(_, value)| *value != 0) {
                li { (names::spaced(name)) " " @if name == "base" { (value) } @else { (format!("{value:+}")) } }
            }
        }
    }
}

/// Other ways to attack the first target, in the situation that `options` state.
pub(super) fn best<G: Playable>(fight: &Fight<G>, draft: &Draft, options: &Options) -> Markup {
    let Some(target) = fight
        .present()
        .find(|&who| fight.name_of(who) == draft.targets[0])
    else {
        return html! {};
    };
    let situation = only(options, |name| {
        !REMEMBERED.contains(&name) && !FOR_A_PHASE.contains(&name)
    });
    let mut shown: Vec<Advice> = Vec::new();
    for advice in advise(fight, draft.attacker, &[target], &situation, Watch::never()) {
        let alike = shown
            .iter()
            .filter(|other| other.options.text(&WEAPON) == advice.options.text(&WEAPON));
        if advice.hit > 0.0 && alike.count() < BEST_OF_A_WEAPON && shown.len() < BEST_SHOWN {
            shown.push(advice);
        }
    }
    let alone = Draft {
        targets: draft.targets[..1].to_vec(),
        ..draft.clone()
    };
    let fields = |advice: &Advice| {
        let mut all = situation.clone();
        advice
            .options
            .iter()
            .for_each(|(name, value)| all.set(name, value));
        alone.query(fight, &all)
    };
    html! {
        @if !shown.is_empty() {
            h2 { "Best options" small { "drop · hurt" } }
            ol.best {
                @for advice in &shown {
                    li {
                        button type="button" data-attack=(fields(advice)) {
                            span {
                                (described(&advice.options))
                                @if advice.friends_caught > 0 { " " span.tag { "catches friends" } }
                            }
                            b { (percent(advice.down)) }
                            span { (percent(advice.hurt)) }
                        }
                    }
                }
            }
        }
    }
}

fn described(options: &Options) -> String {
    let phrase = |(name, value): (&str, &str)| match name {
        "weapon" => value.into(),
        "rounds" => names::counted(value.parse::<i32>().unwrap_or(0), "round", "rounds"),
        "aim-at" => format!("at {}", names::spaced(value)),
        _ if value == "yes" => name.replace('-', " "),
        _ => format!("{} {}", name.replace('-', " "), names::spaced(value)),
    };
    options.iter().map(phrase).collect::<Vec<_>>().join(", ")
}
