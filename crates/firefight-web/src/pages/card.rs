//! One combatant's card.

use firefight_rules::{Card, Gauge, Health, Zone};
use maud::{Markup, html};

use super::parts::bar;

pub(super) fn state(health: Health) -> Markup {
    html! { span class={ "state s" (health as u8) } { (health) } }
}

fn boxes(track: &Gauge) -> Markup {
    html! {
        div.track role="img" aria-label={ (track.name) ": " (track.value) " of " (track.size) " boxes" } {
            span { (track.name) }
            span.boxes { @for index in 0..track.size { i.on[index < track.value] {} } }
            b { (track.value) }
        }
    }
}

/// Armor is an outline with its rating, and a wound a cross, so that neither is colour alone.
fn body(zones: &[Zone]) -> Markup {
    const SHAPES: [(&str, &str, (i32, i32)); 4] = [
        ("head", "M20 1a6 6 0 1 1 0 12a6 6 0 1 1 0-12z", (20, 10)),
        ("torso", "M12 15h16v21h-16z", (20, 29)),
        ("arms", "M2 16h8v20h-8zM30 16h8v20h-8z", (34, 29)),
        ("legs", "M12 38h7v21h-7zM21 38h7v21h-7z", (24, 52)),
    ];
    let described = |zone: &Zone| {
        format!("{}: armor {}{}", zone.name, zone.armor, if zone.wounds.is_empty() { "" } else { ", wounded" })
    };
    html! {
        svg.body viewBox="0 0 40 60" role="img" aria-label=(zones.iter().map(described).collect::<Vec<_>>().join("; ")) {
            @for (name, path, (x, y)) in SHAPES {
                @let zone = zones.iter().find(|zone| zone.name == name);
                @let (armor, wounded) = zone.map_or((0, false), |zone| (zone.armor, !zone.wounds.is_empty()));
                path.armored[armor > 0].wounded[wounded] d=(path) { title { (zone.map(described).unwrap_or_default()) } }
                @if wounded { text x=(x) y=(y) { "✕" } } @else if armor > 0 { text x=(x) y=(y) { (armor) } }
            }
        }
    }
}

/// Damage, ammunition and effects.
pub(super) fn vitals(card: &Card) -> Markup {
    let wounds: Vec<&str> = card.zones.iter().flat_map(|zone| &zone.wounds).map(String::as_str).collect();
    html! {
        div.vitals {
            @if !card.zones.is_empty() { (body(&card.zones)) }
            div {
                @for track in &card.tracks { (boxes(track)) }
                @if let Some(life) = &card.life {
                    div.life { span { "Life" } (bar(f64::from(life.value) / f64::from(life.size))) b { (life.value) "/" (life.size) } }
                }
                ul.tags {
                    @for effect in &card.effects { li.effect { (effect) } }
                    @if !wounds.is_empty() { li.effect { "hit: " (wounds.join(", ")) } }
                    @for ammo in &card.ammo { li.effect[ammo.value == 0] { (ammo.name) " " b { (ammo.value) } } }
                    @if let Some(luck) = &card.luck { li { (luck) } }
                }
            }
        }
    }
}

pub(super) fn stats(card: &Card) -> Markup {
    html! { dl.stats { @for (label, text) in card.stats.iter().filter(|line| !line.1.is_empty()) { dt { (label) } dd { (text) } } } }
}
