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

/// One shape of the outline, which faces the reader.
struct Shape {
    zone: &'static str,
    /// For one of a pair of limbs, the words that mark a location as the other one.
    other_side: &'static [&'static str],
    path: &'static str,
    /// Where its figure is written.
    mark: (i32, i32),
}

const LEFT: &[&str] = &["left", "off"];
const RIGHT: &[&str] = &["right", "weapon"];
const SHAPES: [Shape; 6] = [
    Shape {
        zone: "head",
        other_side: &[],
        path: "M20 1a6 6 0 1 1 0 12a6 6 0 1 1 0-12z",
        mark: (20, 10),
    },
    Shape {
        zone: "torso",
        other_side: &[],
        path: "M12 15h16v21h-16z",
        mark: (20, 29),
    },
    Shape {
        zone: "arms",
        other_side: LEFT,
        path: "M2 16h8v20h-8z",
        mark: (6, 29),
    },
    Shape {
        zone: "arms",
        other_side: RIGHT,
        path: "M30 16h8v20h-8z",
        mark: (34, 29),
    },
    Shape {
        zone: "legs",
        other_side: LEFT,
        path: "M11 38h8v21h-8z",
        mark: (15, 52),
    },
    Shape {
        zone: "legs",
        other_side: RIGHT,
        path: "M21 38h8v21h-8z",
        mark: (25, 52),
    },
];

impl Shape {
    /// The part of the body that it stands for.
    fn part(&self, zones: &[Zone]) -> Zone {
        let is_here = |location: &&Zone| {
            !location
                .name
                .split(' ')
                .any(|word| self.other_side.contains(&word))
        };
        let all = zones
            .iter()
            .filter(|zone| zone.name == self.zone)
            .flat_map(|zone| &zone.locations);
        let here: Vec<&Zone> = all.filter(is_here).collect();
        Zone {
            name: if let [only] = here[..] {
                only.name.clone()
            } else {
                self.zone.into()
            },
            armor: here
                .iter()
                .map(|location| location.armor)
                .max()
                .unwrap_or(0),
            wounds: here
                .iter()
                .flat_map(|location| location.wounds.clone())
                .collect(),
            locations: Vec::new(),
        }
    }
}

/// Armor is an outline with its rating, and a wound a cross, so that neither is colour alone.
fn body(zones: &[Zone]) -> Markup {
    let parts = SHAPES.each_ref().map(|shape| shape.part(zones));
    let described = |part: &Zone| {
        format!(
            "{}: armor {}{}",
            part.name,
            part.armor,
            if part.wounds.is_empty() {
                ""
            } else {
                ", wounded"
            }
        )
    };
    html! {
        svg.body viewBox="0 0 40 60" role="img" aria-label=(parts.each_ref().map(described).join("; ")) {
            @for (shape, part) in SHAPES.iter().zip(&parts) {
                @let is_wounded = !part.wounds.is_empty();
                @let (x, y) = shape.mark;
                path.armored[part.armor > 0].wounded[is_wounded] d=(shape.path) { title { (described(part)) } }
                @if is_wounded {
                    text x=(x) y=(y) { "✕" }
                } @else if part.armor > 0 {
                    text x=(x) y=(y) { (part.armor) }
                }
            }
        }
    }
}

/// Damage, ammunition and effects.
pub(super) fn vitals(card: &Card) -> Markup {
    let wounds: Vec<&str> = card
        .zones
        .iter()
        .flat_map(|zone| &zone.wounds)
        .map(String::as_str)
        .collect();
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
