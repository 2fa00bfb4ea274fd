//! The GM's screen.

mod action;
mod aftermath;
mod attack_form;
mod cast;
mod deeds;
mod odds;
mod option_fields;
mod person_menu;
mod scene_menu;

use firefight_campaign::{FightOrder, GmView, LogEntry, Order};
use maud::{Markup, Render, html};

pub use self::action::ActionPanel;
pub use self::aftermath::Aftermath;
pub use self::attack_form::{AttackForm, Choosing, Offer, Purpose};
pub use self::deeds::{Deeds, FirstAid, Named, Reloads};
pub use self::odds::BestOption;
pub use self::person_menu::PersonMenu;
pub use self::scene_menu::{AbsentMember, SceneMenu};
use crate::controls::{download, giving, link};
use crate::forecast::ForecastPanel;
use crate::frame::{Place, gm_page};
use crate::log;

pub struct FightPage {
    pub revision: i64,
    pub view: GmView,
    pub can_undo: bool,
    pub can_redo: bool,
    pub action: ActionPanel,
    pub deeds: Option<Deeds>,
    pub forecast: ForecastPanel,
    /// Oldest first.
    pub log: Vec<LogEntry>,
    /// How many entries a longer log would show, if there is one to show.
    pub longer_log: Option<u32>,
}

impl Render for FightPage {
    fn render(&self) -> Markup {
        let content = html! {
            div.heading { (self.title()) (self.turn_buttons()) }
            (cast::turn_order(&self.view))
            (cast::combatants(&self.view))
            div #middle data-as-shown {
                (self.action)
                @if let Some(deeds) = &self.deeds { (deeds) }
            }
            div #side {
                @if !self.is_over() { (self.forecast) }
                (self.log())
            }
            (command_bar())
        };
        gm_page(Place::FIGHT, self.revision, "fight", content)
    }
}

impl FightPage {
    fn is_over(&self) -> bool {
        self.view.ended || self.view.outcome.is_some()
    }

    fn title(&self) -> Markup {
        html! {
            h1 {
                (self.view.name)
                small {
                    @match self.view.turn {
                        _ if self.view.ended => "ended",
                        0 => "Next rolls initiative",
                        turn => { "turn " (turn) },
                    }
                }
            }
        }
    }

    fn turn_buttons(&self) -> Markup {
        let view = &self.view;
        let can_move_on = !view.ended && view.question.is_none();
        let up = view
            .combatants
            .iter()
            .find(|who| Some(who.id) == view.up_id);
        let npc_is_up = up.is_some_and(|who| !who.player) && !self.is_over();
        let undo = TurnButton::new("undo", "Undo", "U", self.can_undo);
        let redo = TurnButton::new("redo", "Redo", "R", self.can_redo);
        let npcs = TurnButton {
            is_primary: npc_is_up,
            ..TurnButton::new("npcs", "Play the NPCs", "P", npc_is_up && can_move_on)
        };
        let next = TurnButton {
            is_primary: !npc_is_up && !self.is_over(),
            ..TurnButton::new("next", "Next", "N", can_move_on)
        };
        html! {
            div.row {
                div.row data-steps { (undo.giving(Order::Undo)) (redo.giving(Order::Redo)) }
                button type="button" data-open="/who" data-key="g" {
                    "Scene and arrivals" kbd { "G" }
                }
                (npcs.giving(FightOrder::Npcs))
                div data-steps { (next.giving(FightOrder::Next)) }
            }
        }
    }

    fn log(&self) -> Markup {
        html! {
            section #log .panel aria-label="Log" tabindex="0" {
                ol aria-live="polite" { (log::entries(&self.log)) }
                p.row {
                    @if let Some(length) = self.longer_log {
                        (link("/", &[("log", &length.to_string())], "Older"))
                    }
                    (download("log.md", "Players' post"))
                    (download("log.json", "JSON"))
                }
            }
        }
    }
}

struct TurnButton {
    id: &'static str,
    label: &'static str,
    key: &'static str,
    is_enabled: bool,
    is_primary: bool,
}

impl TurnButton {
    fn new(id: &'static str, label: &'static str, key: &'static str, is_enabled: bool) -> Self {
        Self {
            id,
            label,
            key,
            is_enabled,
            is_primary: false,
        }
    }

    fn giving(self, order: impl Into<Order>) -> Markup {
        giving(
            order,
            html! {
                button.primary[self.is_primary] id=(self.id) disabled[!self.is_enabled]
                    data-key=(self.key.to_lowercase()) { (self.label) kbd { (self.key) } }
            },
        )
    }
}

fn command_bar() -> Markup {
    html! {
        form #bar method="post" action="/command" {
            label for="line" { "Command" kbd { "/" } }
            input #line name="line" autocomplete="off" spellcheck="false" data-key="/"
                aria-describedby="suggestions"
                placeholder="attack g2  ·  add 3 gangers  ·  set light dim  ·  help";
            output #suggestions data-own {}
        }
    }
}

/// What the dialog over the fight holds.
pub enum Menu {
    Person(Box<PersonMenu>),
    /// The person whose menu was open has left the fight.
    Gone,
    Scene(Box<SceneMenu>),
}

impl Render for Menu {
    fn render(&self) -> Markup {
        html! {
            div #sheet {
                @match self {
                    Self::Person(menu) => (menu),
                    Self::Gone => p { "They are no longer in this fight." },
                    Self::Scene(menu) => (menu),
                }
            }
        }
    }
}
