//! A combatant at a glance, in terms that a screen can draw without knowing the game.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gauge {
    pub name: String,
    pub value: i32,
    pub size: i32,
}

/// One part of the body outline.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Zone {
    pub name: String,
    pub armor: i32,
    /// The locations here that have been wounded.
    pub wounds: Vec<String>,
    /// Each of its locations alone, so that one arm can be drawn apart from the other.
    #[serde(skip)]
    pub locations: Vec<Zone>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Card {
    /// Tracks of boxes that fill with damage.
    pub tracks: Vec<Gauge>,
    /// Points that run out.
    pub life: Option<Gauge>,
    pub zones: Vec<Zone>,
    pub ammo: Vec<Gauge>,
    /// Recoil, cover, wound effects and the like.
    pub effects: Vec<String>,
    /// Karma or plot points.
    pub luck: Option<String>,
    /// The stat block, as labelled lines.
    pub stats: Vec<(&'static str, String)>,
}
