//! What an order or a query comes to, as plain data.

use firefight_analysis::{Advice, Odds, SimOutcome};
use firefight_content::{Encounter, Playable};
use firefight_rules::{Id, Line};

use crate::execute::OrderResult;
use crate::session::{Session, Views};
use crate::state::{FightState, GmLine};
use crate::store::{FightRow, LogEntry};
use crate::view::{Asked, PlayerView, Portrait};

pub enum Reply {
    Changed {
        lines: Vec<Line>,
        up: Option<String>,
        /// Whether the lines say who is up.
        up_is_told: bool,
        question: Option<Asked>,
        outcome: Option<String>,
    },
    Fight(Box<dyn Session>),
    Portraits(Vec<Portrait>),
    Players(Box<PlayerView>),
    Odds(Odds),
    Advice {
        attacker: String,
        attacks: Vec<Advice>,
    },
    Sim(SimOutcome),
    Log(Vec<LogEntry>),
    /// The players' log.
    Told {
        lines: Vec<Line>,
        markdown: bool,
    },
    Fights(Vec<FightRow>),
    Text(String),
}

impl Reply {
    pub(crate) fn after_order<G: Playable>(result: OrderResult<G>) -> Self {
        Self::of_state(&result.after, result.working, result.announced)
    }

    /// For a change in which no rule ran.
    pub(crate) fn changed<G: Playable>(state: &FightState<G>, working: Vec<GmLine>) -> Self {
        Self::of_state(state, working, None)
    }

    fn of_state<G: Playable>(
        state: &FightState<G>,
        working: Vec<GmLine>,
        announced: Option<Id>,
    ) -> Self {
        let fight = &*state.so_far();
        let up = fight.clock().up;
        let mut lines: Vec<Line> = working.into_iter().map(|it| it.line).collect();
        let is_under_way = !fight.is_decided() && state.pending.is_none();
        let stuck = up.filter(|&who| is_under_way && !fight.is_standing(who));
        if let Some(name) = stuck.map(|who| fight.name_of(who)) {
            let text = format!("{name} is up, but can do no more: use `next`.");
            lines.push(Line::note(text));
        }
        Self::Changed {
            up_is_told: stuck.or(announced) == up,
            lines,
            up: up.map(|who| fight.name_of(who).into()),
            question: state.asked(),
            outcome: state.outcome().filter(|_| !state.ended),
        }
    }

    pub(crate) fn lines(lines: &[String]) -> Self {
        Self::Text(lines.join("\n") + "\n")
    }

    /// As a roster, or as an encounter file.
    pub(crate) fn exported(encounter: &Encounter, csv: bool) -> Self {
        Self::Text(match csv {
            true => encounter.to_csv(),
            false => encounter.to_toml(),
        })
    }
}
