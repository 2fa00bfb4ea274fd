//! The form that makes an attack, or amends one.

use firefight_campaign::{AttackView, Audience};
use firefight_rules::form::Field;
use firefight_rules::{Opt, Options};
use maud::{Markup, Render, html};

use super::odds::{self, BestOption};
use super::option_fields::OptionFields;
use crate::controls::{blank_option, form_kind, hidden, option, row_options};
use crate::fields::{AttackFields, OrderForm};
use crate::frame::reusable;
use crate::words::capitalised;

/// A game lists its commonest options first, and so many are never folded away.
const ALWAYS_SHOWN: usize = 9;

pub struct AttackForm {
    pub attacker: String,
    /// People, or one barrier. It is empty until the GM chooses, if no foe is in view.
    pub targets: Vec<String>,
    pub purpose: Purpose,
    /// Or why there is no attack to offer.
    pub offer: Result<Offer, String>,
}

pub enum Purpose {
    Attack(Choosing),
    Amend {
        /// The entry of the attack.
        entry: i64,
        /// The encoded form to go back to.
        back: String,
    },
}

/// Who can be chosen for a new attack.
pub struct Choosing {
    /// Names the phase that the form is for.
    pub phase: String,
    pub attackers: Vec<String>,
    pub foes: Vec<String>,
    pub barriers: Vec<String>,
    pub friends: Vec<String>,
    /// The entry of the attack just made.
    pub amendable: Option<i64>,
}

pub struct Offer {
    pub attack: AttackView,
    /// All of the game's, in the order that they are shown.
    pub game_options: &'static [Opt],
    pub unit: &'static str,
    /// Those who can be added to the first target.
    pub more_targets: Vec<String>,
    pub best: Vec<BestOption>,
}

impl Render for AttackForm {
    fn render(&self) -> Markup {
        html! {
            form #attack method="post" action="/order" {
                (hidden("was", &self.attacker))
                div.duel {
                    @match &self.purpose {
                        Purpose::Attack(choosing) => (self.who_attacks_whom(choosing)),
                        Purpose::Amend { entry, back } => (self.what_is_amended(*entry, back)),
                    }
                }
                @match &self.offer {
                    Ok(offer) => (self.body(offer)),
                    Err(why) => (forbidden(why, false)),
                }
            }
        }
    }
}

impl AttackForm {
    fn first_target(&self) -> &str {
        self.targets.first().map_or("", String::as_str)
    }

    /// The list of targets is the only place that holds the target.
    fn who_attacks_whom(&self, choosing: &Choosing) -> Markup {
        let target = self.first_target();
        html! {
            (form_kind(OrderForm::Attack))
            (hidden("phase", &choosing.phase))
            select name="attacker" aria-label="Attacker" {
                (crowd_options(&choosing.attackers, &self.attacker))
            }
            span { "attacks" }
            select #target name="target" aria-label="Target" {
                @if target.is_empty() { (blank_option("choose…")) }
                (group("Foes", crowd_options(&choosing.foes, target)))
                (group("Barriers", row_options(&choosing.barriers, target)))
                (group("Friends", crowd_options(&choosing.friends, target)))
            }
        }
    }

    fn what_is_amended(&self, entry: i64, back: &str) -> Markup {
        html! {
            (form_kind(OrderForm::Amend))
            (hidden("amend", entry))
            (hidden("back", back))
            span { "Amending: " b { (self.attacker) } " attacks" }
            select #target aria-label="Target" disabled {
                (option(self.first_target(), &self.targets.join(", "), false))
            }
        }
    }

    fn body(&self, offer: &Offer) -> Markup {
        let form = &offer.attack.form;
        let place = |field: &&Field| {
            let mut listed = offer.game_options.iter();
            listed.position(|option| option.name == field.option.name)
        };
        let mut fields: Vec<&Field> = form.fields.iter().collect();
        fields.sort_by_key(place);
        let common_count = fields.partition_point(|field| place(field) < Some(ALWAYS_SHOWN));
        let (common, rare) = fields.split_at(common_count);
        let controls = OptionFields {
            stated: &form.options,
            unit: offer.unit,
        };
        html! {
            div #common .fields { (controls.all(common)) }
            (self.submit(&offer.attack))
            (self.way_out(&form.options))
            @if offer.attack.can_force { (odds::of_attack(&offer.attack)) }
            (odds::best(&offer.best, |options| self.holding(&self.targets[..1], options)))
            @if !rare.is_empty() { (self.more(offer, &controls, rare)) }
        }
    }

    /// Enter presses a form's first button, and nothing if that is disabled. So it can never
    /// reach "Force it".
    fn submit(&self, attack: &AttackView) -> Markup {
        let is_forbidden = attack.forbidden.is_some();
        let label = match self.purpose {
            Purpose::Attack(_) => "Attack",
            Purpose::Amend { .. } => "Amend it, and keep the dice",
        };
        html! {
            button #roll .primary.wide data-key="a" disabled[is_forbidden] hidden[is_forbidden] {
                (label) kbd { "A" }
            }
            @if let Some(why) = &attack.forbidden {
                (forbidden(&why.worded(Audience::Page), attack.can_force))
            }
        }
    }

    /// From a new attack to amending the last one, or back.
    fn way_out(&self, options: &Options) -> Markup {
        match &self.purpose {
            Purpose::Amend { back, .. } => html! {
                button #leave .quiet type="button" data-attack=(back) { "Leave it as it was" }
            },
            Purpose::Attack(choosing) => html! {
                @if let Some(entry) = choosing.amendable {
                    @let back = self.holding(&self.targets, options);
                    (amend_button(entry, Some(&back), "Amend the last attack"))
                }
            },
        }
    }

    /// The fields that bring this form back, with these targets and options.
    fn holding(&self, targets: &[String], options: &Options) -> AttackFields {
        let phase = match &self.purpose {
            Purpose::Attack(choosing) => choosing.phase.clone(),
            Purpose::Amend { .. } => String::new(),
        };
        AttackFields {
            phase,
            attacker: Some(self.attacker.clone()),
            drawn_for: Some(self.attacker.clone()),
            target: targets.first().cloned(),
            more_targets: targets.iter().skip(1).cloned().collect(),
            options: options.clone(),
            ..AttackFields::default()
        }
    }

    fn more(&self, offer: &Offer, controls: &OptionFields, fields: &[&Field]) -> Markup {
        let is_stated = |field: &&&Field| controls.stated.text(field.option).is_some();
        let in_use = fields.iter().filter(is_stated).count() + self.targets.len() - 1;
        html! {
            details #more {
                summary { "More options" @if in_use > 0 { " " span.tag { (in_use) " set" } } }
                div.fields { (controls.all(fields)) }
                @if !offer.more_targets.is_empty() { (self.more_targets(&offer.more_targets)) }
            }
        }
    }

    fn more_targets(&self, names: &[String]) -> Markup {
        html! {
            fieldset.row {
                legend { "More targets" }
                @for name in names { (another_target(name, self.targets.contains(name))) }
            }
        }
    }
}

/// These lists are as long as the cast, and little of them changes from one click to the next.
fn crowd_options(names: &[String], chosen: &str) -> Markup {
    html! { @for name in names { (reusable(option(name, name, name == chosen))) } }
}

fn another_target(name: &str, is_target: bool) -> Markup {
    reusable(html! {
        label.check { input type="checkbox" name="also" value=(name) checked[is_target]; (name) }
    })
}

fn group(label: &str, options: Markup) -> Markup {
    html! { @if !options.0.is_empty() { optgroup label=(label) { (options) } } }
}

fn forbidden(why: &str, can_force: bool) -> Markup {
    html! {
        div #forbidden .forbidden {
            span { (capitalised(why)) "." }
            @if can_force { button name="force" value="yes" { "Force it" } }
        }
    }
}

pub(super) fn amend_button(entry: i64, back: Option<&AttackFields>, label: &str) -> Markup {
    let fields = AttackFields {
        amending: Some(entry),
        back: back.map(AttackFields::encoded).unwrap_or_default(),
        ..AttackFields::default()
    };
    html! {
        button #amend .quiet type="button" data-key="m" data-attack=(fields.encoded()) {
            (label) kbd { "M" }
        }
    }
}
