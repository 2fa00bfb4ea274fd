//! The parts of one combatant's card.

use firefight_campaign::Portrait;
use firefight_rules::{Card, Gauge, Health, Zone};
use maud::{Markup, html};

use crate::figures::bar;

pub(crate) fn state(health: Health) -> Markup {
    html! { span class={ "state s" (health as u8) } { (health) } }
}

/// All that the GM knows of someone.
pub(crate) fn stat_block(who: &Portrait) -> Markup {
    html! {
        h2 { (who.name) small { (who.side) } (state(who.state)) }
        (vitals(&who.card))
        (stats(&who.card))
        @if !who.notes.is_empty() { p.notes { (who.notes) } }
    }
}

/// Damage, ammunition and effects.
pub(crate) fn vitals(card: &Card) -> Markup {
    html! {
        div.vitals {
            @if !card.zones.is_empty() { (body(&card.zones)) }
            div {
                @for track in &card.tracks { (boxes(track)) }
                @if let Some(points) = &card.life { (life(points)) }
                (tags(card))
            }
        }
    }
}

pub(crate) fn stats(card: &Card) -> Markup {
    html! {
        dl.stats {
            @for (label, text) in &card.stats {
                @if !text.is_empty() { dt { (label) } dd { (text) } }
            }
        }
    }
}

fn boxes(track: &Gauge) -> Markup {
    let description = format!("{}: {} of {} boxes", track.name, track.value, track.size);
    html! {
        div.track role="img" aria-label=(description) {
            span { (track.name) }
            span.boxes { @for index in 0..track.size { i.on[index < track.value] {} } }
            b { (track.value) }
        }
    }
}

fn life(points: &Gauge) -> Markup {
    html! {
        div.life {
            span { "Life" }
            (bar(f64::from(points.value) / f64::from(points.size)))
            b { (points.value) "/" (points.size) }
        }
    }
}

fn tags(card: &Card) -> Markup {
    let wounds = card.zones.iter().flat_map(|zone| &zone.wounds);
    let wounds: Vec<&str> = wounds.map(String::as_str).collect();
    html! {
        ul.tags {
            @for effect in &card.effects { li.effect { (effect) } }
            @if !wounds.is_empty() { li.effect { "hit: " (wounds.join(", ")) } }
            @for ammo in &card.ammo {
                li.effect[ammo.value == 0] { (ammo.name) " " b { (ammo.value) } }
            }
            @if let Some(luck) = &card.luck { li { (luck) } }
        }
    }
}

/// One shape of the body's outline, which faces the reader.
struct Shape {
    zone: &'static str,
    /// For one of a pair of limbs, the words that mark a location as the other one.
    other_side: &'static [&'static str],
    path: &'static str,
    /// Where its figure is written.
    x: i32,
    y: i32,
}

const LEFT: &[&str] = &["left", "off"];
const RIGHT: &[&str] = &["right", "weapon"];
const SHAPES: [Shape; 6] = [
    Shape {
        zone: "head",
        other_side: &[],
        path: "M20 1a6 6 0 1 1 0 12a6 6 0 1 1 0-12z",
        x: 20,
        y: 10,
    },
    Shape {
        zone: "torso",
        other_side: &[],
        path: "M12 15h16v21h-16z",
        x: 20,
        y: 29,
    },
    Shape {
        zone: "arms",
        other_side: LEFT,
        path: "M2 16h8v20h-8z",
        x: 6,
        y: 29,
    },
    Shape {
        zone: "arms",
        other_side: RIGHT,
        path: "M30 16h8v20h-8z",
        x: 34,
        y: 29,
    },
    Shape {
        zone: "legs",
        other_side: LEFT,
        path: "M11 38h8v21h-8z",
        x: 15,
        y: 52,
    },
    Shape {
        zone: "legs",
        other_side: RIGHT,
        path: "M21 38h8v21h-8z",
        x: 25,
        y: 52,
    },
];

/// What one shape stands for on someone.
struct BodyPart {
    shape: &'static Shape,
    armor: i32,
    is_wounded: bool,
    description: String,
}

impl BodyPart {
    fn of(shape: &'static Shape, zones: &[Zone]) -> Self {
        let is_other_side = |word: &str| shape.other_side.contains(&word);
        let locations: Vec<&Zone> = zones
            .iter()
            .filter(|zone| zone.name == shape.zone)
            .flat_map(|zone| &zone.locations)
            .filter(|location| !location.name.split(' ').any(is_other_side))
            .collect();
        let name = match locations[..] {
            [only] => &only.name,
            _ => shape.zone,
        };
        let armor = locations.iter().map(|location| location.armor).max();
        let armor = armor.unwrap_or(0);
        let is_wounded = locations.iter().any(|location| !location.wounds.is_empty());
        let harm = if is_wounded { ", wounded" } else { "" };
        Self {
            shape,
            armor,
            is_wounded,
            description: format!("{name}: armor {armor}{harm}"),
        }
    }
}

fn body(zones: &[Zone]) -> Markup {
    let parts = SHAPES.each_ref().map(|shape| BodyPart::of(shape, zones));
    let descriptions = parts.each_ref().map(|part| part.description.as_str());
    html! {
        svg.body viewBox="0 0 40 60" role="img" aria-label=(descriptions.join("; ")) {
            @for part in &parts { (body_part(part)) }
        }
    }
}

/// Armor is an outline with its rating, and a wound a cross, so that neither is colour alone.
fn body_part(part: &BodyPart) -> Markup {
    let Shape { path, x, y, .. } = part.shape;
    html! {
        path.armored[part.armor > 0].wounded[part.is_wounded] d=(path) {
            title { (part.description) }
        }
        @if part.is_wounded {
            text x=(x) y=(y) { "✕" }
        } @else if part.armor > 0 {
            text x=(x) y=(y) { (part.armor) }
        }
    }
}
