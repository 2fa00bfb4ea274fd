//! What the attack form holds. The page sends it all back with each change, and it is read afresh here.

use firefight_campaign::{AttackOrder, Target};
use firefight_content::Playable;
use firefight_rules::form::Matchup;
use firefight_rules::{Fight, Id, Options};

use crate::app::App;
use crate::fields::{Fields, query};

/// The options that someone's form starts from, from one turn to the next.
pub(crate) const REMEMBERED: [&str; 3] = ["weapon", "rounds", "spray"];
/// The options that stay for a second attack in the same phase, and no longer.
pub(super) const FOR_A_PHASE: [&str; 2] = ["aim-at", "called-shot"];

#[derive(Clone)]
pub(super) struct Draft {
    pub attacker: Id,
    /// People, or one barrier. It is empty until the GM chooses, if no foe is in view.
    pub targets: Vec<String>,
    pub weapon: usize,
    /// As sent, so some may not apply to the weapon.
    pub options: Options,
    pub purpose: Purpose,
}

#[derive(Clone)]
pub(super) enum Purpose {
    /// `moment` names the phase that the form was filled in for.
    Attack { moment: String },
    Amend {
        /// The entry of the attack.
        head: i64,
        /// The options that it was made with.
        original: Options,
        /// The form to go back to.
        back: String,
    },
}

pub(super) fn only(options: &Options, is_wanted: impl Fn(&str) -> bool) -> Options {
    let mut kept = Options::default();
    options
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .for_each(|(name, value)| kept.set(name, value));
    kept
}

/// The barriers that can be named as a target. One that has a person's very name would be taken for them.
pub(super) fn barriers<G: Playable>(fight: &Fight<G>) -> Vec<String> {
    let is_barrier = |name: &String| {
        let attack = fight.declare_named(Id(0), std::slice::from_ref(name), &Options::default());
        attack.is_ok_and(|attack| attack.targets.is_empty())
    };
    G::barriers(fight).into_iter().filter(is_barrier).collect()
}

fn present<G: Playable>(fight: &Fight<G>, name: &str) -> Option<Id> {
    fight.present().find(|&who| fight.name_of(who) == name)
}

impl Draft {
    /// A form from an earlier phase is dropped for whoever is up now.
    pub fn new<G: Playable>(app: &App, fight: &Fight<G>, fields: &Fields) -> Option<Self> {
        // A new fight can be at the same point of its turn with someone else up.
        let up = fight.clock.up.map_or("", |who| fight.name_of(who));
        let moment = format!("{}.{}.{up}", fight.clock.turn, fight.clock.begun);
        let blank = Fields::default();
        let fields = if fields.text("moment") == moment {
            fields
        } else {
            &blank
        };
        let is_made = fields.get("made").is_some();
        let chosen = fields
            .get("word")
            .filter(|_| !is_made)
            .and_then(|name| present(fight, name));
        let attacker = chosen
            .or(fight.clock.up)
            .or_else(|| fight.present().find(|&who| fight.is_standing(who)))?;
        let is_theirs = fields.get("was") == Some(fight.name_of(attacker));
        let options = match (is_theirs, is_made) {
            (true, false) => fields.options(),
            (true, true) => only(&fields.options(), |name| {
                REMEMBERED.contains(&name) || FOR_A_PHASE.contains(&name)
            }),
            (false, _) => habit(app, fight, attacker),
        };
        Some(Self {
            attacker,
            targets: targets(fight, attacker, fields, is_theirs && !is_made),
            weapon: fight
                .chosen_weapon(attacker, &options)
                .unwrap_or_else(|_| fight.usual_weapon(attacker)),
            options,
            purpose: Purpose::Attack { moment },
        })
    }

    /// An attack that was made in the fight `before`, with the options that the form now holds for it.
    pub fn amending<G: Playable>(
        before: &Fight<G>,
        attack: &AttackOrder,
        head: i64,
        fields: &Fields,
    ) -> Option<Self> {
        let targets = match &attack.target {
            Target::People(people) => people
                .iter()
                .map(|&who| before.name_of(who).into())
                .collect(),
            Target::Barrier(name) => vec![name.clone()],
        };
        let original = attack.options.clone();
        let options = if fields.get("was").is_some() {
            fields.options()
        } else {
            original.clone()
        };
        let weapon = before.chosen_weapon(attack.attacker, &options).ok()?;
        let original = if Ok(weapon) == before.chosen_weapon(attack.attacker, &original) {
            original
        } else {
            Options::default()
        };
        let purpose = Purpose::Amend {
            head,
            original,
            back: fields.text("back").into(),
        };
        Some(Self {
            attacker: attack.attacker,
            targets,
            weapon,
            options,
            purpose,
        })
    }

    pub fn matchup<'a, G: Playable>(&'a self, fight: &'a Fight<G>) -> Matchup<'a, G> {
        Matchup {
            fight,
            attacker: self.attacker,
            targets: &self.targets,
        }
    }

    /// The fields that bring this form back, with other options. An amendment has none.
    pub fn query<G: Playable>(&self, fight: &Fight<G>, options: &Options) -> String {
        let Purpose::Attack { moment } = &self.purpose else {
            return String::new();
        };
        let attacker = fight.name_of(self.attacker);
        let mut fields = vec![
            ("moment".into(), moment.as_str()),
            ("word".into(), attacker),
            ("was".into(), attacker),
        ];
        for (index, target) in self.targets.iter().enumerate() {
            fields.push((if index == 0 { "target" } else { "also" }.into(), target));
        }
        fields.extend(
            options
                .iter()
                .map(|(name, value)| (format!("--{name}"), value)),
        );
        query(fields)
    }
}

/// How someone last attacked from this form, unless they have since taken up another weapon.
fn habit<G: Playable>(app: &App, fight: &Fight<G>, who: Id) -> Options {
    let is_in_hand =
        |habit: &&Options| fight.chosen_weapon(who, habit) == Ok(fight.usual_weapon(who));
    app.habits()
        .get(fight.name_of(who))
        .filter(is_in_hand)
        .cloned()
        .unwrap_or_default()
}

/// While the GM `is_choosing`, any target will do. After an attack, or for another attacker, only a standing foe.
fn targets<G: Playable>(
    fight: &Fight<G>,
    attacker: Id,
    fields: &Fields,
    is_choosing: bool,
) -> Vec<String> {
    let name = fields.text("target");
    let is_same_attacker = fields.get("was") == Some(fight.name_of(attacker));
    if is_same_attacker && barriers(fight).iter().any(|barrier| barrier == name) {
        return vec![name.into()];
    }
    let other = |name: &str| present(fight, name).filter(|&who| who != attacker);
    let will_do =
        |&who: &Id| is_choosing || (fight.is_standing(who) && fight.are_foes(attacker, who));
    let Some(first) = other(name)
        .filter(will_do)
        .or_else(|| fight.usual_target(attacker))
    else {
        return Vec::new();
    };
    let more = fields
        .all("also")
        .filter(|_| is_choosing)
        .filter_map(other)
        .filter(|&who| who != first);
    [first]
        .into_iter()
        .chain(more)
        .map(|who| fight.name_of(who).into())
        .collect()
}
