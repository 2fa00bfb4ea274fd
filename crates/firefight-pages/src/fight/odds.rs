//! Under the attack form: the roll, its exact odds, and the best other options.

use firefight_analysis::{Advice, Odds, Outlook, percent};
use firefight_campaign::AttackView;
use firefight_rules::form::Preview;
use firefight_rules::{Audience, Options, names};
use maud::{Markup, html};

use crate::fields::AttackFields;
use crate::figures::{headline, labelled_bar};

pub struct BestOption {
    pub advice: Advice,
    /// All that the form would hold for it.
    pub options: Options,
}

pub(super) fn of_attack(attack: &AttackView) -> Markup {
    html! {
        div #odds aria-live="polite" {
            @if let Some(odds) = &attack.odds {
                (chances(odds, &attack.preview))
            } @else if attack.wear.is_empty() {
                p { "It will not harm the barrier." }
            }
            @for part in &attack.wear { p.also { "It leaves " (part) "." } }
        }
    }
}

fn chances(odds: &Odds, preview: &Preview) -> Markup {
    let mut people = odds.people.iter().filter(|person| !person.idle);
    html! {
        @if let Some(first) = people.next() {
            (headlines(first))
            (roll(preview))
            dl.bars { @for (damage, chance) in &first.bars { (labelled_bar(damage, *chance)) } }
            (effects(first))
        }
        @for other in people { (bystander(other)) }
        @if let Some(caveat) = &odds.caveat { p.muted { (caveat.worded(Audience::Page)) } }
    }
}

fn headlines(target: &Outlook) -> Markup {
    html! {
        p.figures {
            (headline(&percent(target.hit), "to hit"))
            (headline(&percent(target.down), "to drop"))
            @match (target.effects.first(), target.mean_damage) {
                (Some((effect, chance)), Some(0.0)) => (headline(&percent(*chance), effect)),
                (_, Some(mean)) => (headline(&format!("{mean:.1}"), "Life Points")),
                _ => {},
            }
        }
    }
}

fn roll(preview: &Preview) -> Markup {
    html! {
        ul.tags.terms aria-label="The roll" {
            @if let Some(roll) = &preview.roll { li { b { (roll) } } }
            @for (name, value) in &preview.modifiers {
                @if *value != 0 { li { (term(name, *value)) } }
            }
        }
    }
}

fn term(name: &str, value: i32) -> String {
    match name {
        "base" => format!("base {value}"),
        _ => format!("{} {value:+}", names::spaced(name)),
    }
}

fn effects(target: &Outlook) -> Markup {
    html! {
        ul.tags {
            @for (name, chance) in &target.effects { li { (name) " " b { (percent(*chance)) } } }
        }
    }
}

fn bystander(person: &Outlook) -> Markup {
    let unhurt = person.bars.first().map_or(1.0, |(_, chance)| *chance);
    html! {
        p.also {
            b { (person.name) } ": hurt " (percent(1.0 - unhurt)) ", down " (percent(person.down))
        }
    }
}

/// `form_with` gives the form that holds some options.
pub(super) fn best(best: &[BestOption], form_with: impl Fn(&Options) -> AttackFields) -> Markup {
    html! {
        @if !best.is_empty() {
            h2 { "Best options" small { "drop · hurt" } }
            ol.best {
                @for one in best { li { (best_button(&one.advice, &form_with(&one.options))) } }
            }
        }
    }
}

fn best_button(advice: &Advice, form: &AttackFields) -> Markup {
    html! {
        button type="button" data-attack=(form.encoded()) {
            span {
                (described(&advice.options))
                @if advice.friends_caught > 0 { " " span.tag { "catches friends" } }
            }
            b { (percent(advice.down)) }
            span { (percent(advice.hurt)) }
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
