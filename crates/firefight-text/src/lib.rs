//! Reports as text for a terminal or the command bar, as Markdown for a post, and as JSON.
//!
//! Text carries ANSI styles. Whoever prints it strips them if the reader cannot use them.

mod analysis;
mod fight;
pub mod markdown;
mod style;
mod sweep;

use firefight_analysis::SimOutcome;
use firefight_campaign::Reply;
use serde_json::{Value, json};

pub use fight::working;
pub use style::plain;
pub use sweep::{comparison, flips, grid, grid_csv, grid_json};

/// A reply for a person to read.
///
/// ```
/// use firefight_campaign::Reply;
///
/// let reply = Reply::Advice { attacker: "Moth".into(), attacks: Vec::new() };
/// let text = firefight_text::plain(&firefight_text::text(&reply));
/// assert_eq!(text, "Moth has no legal attack as things stand.\n");
/// ```
pub fn text(reply: &Reply) -> String {
    match reply {
        Reply::Changed {
            lines,
            up,
            up_is_told,
            question,
            outcome,
        } => {
            let up = up.as_deref().filter(|_| !up_is_told);
            working(lines) + &fight::prompt(up, question.as_ref(), outcome.as_deref())
        }
        Reply::Fight(session) => fight::gm(&session.gm_view()),
        Reply::Portraits(people) => fight::portraits(people),
        Reply::Players(view) => fight::players(view),
        Reply::Odds(odds) => analysis::odds(odds),
        Reply::Advice { attacker, attacks } => analysis::advice(attacker, attacks),
        Reply::Sim(SimOutcome::Report(report)) => analysis::report(report),
        Reply::Sim(SimOutcome::Replay(replay)) => analysis::replay(replay),
        Reply::Log(entries) => fight::log(entries),
        Reply::Told {
            lines,
            markdown: true,
        } => markdown::pieces(lines).join("\n---\n\n"),
        Reply::Told {
            lines,
            markdown: false,
        } => working(lines),
        Reply::Fights(fights) => fight::list(fights),
        Reply::Text(text) => text.clone(),
    }
}

/// A reply for a program to read.
pub fn json(reply: &Reply) -> Value {
    match reply {
        Reply::Changed {
            lines,
            up,
            question,
            outcome,
            ..
        } => {
            json!({ "working": lines, "up": up, "question": question, "outcome": outcome })
        }
        Reply::Fight(session) => json!({ "fight": session.to_json() }),
        Reply::Portraits(people) => json!({ "combatants": people }),
        Reply::Players(view) => json!({ "fight": view }),
        Reply::Odds(odds) => {
            let note = odds.caveat.as_ref().map(ToString::to_string);
            json!({ "combatants": odds.combatants, "note": note })
        }
        Reply::Advice { attacker, attacks } => json!({ "attacker": attacker, "attacks": attacks }),
        Reply::Sim(SimOutcome::Report(report)) => json!(report),
        Reply::Sim(SimOutcome::Replay(replay)) => {
            json!({ "number": replay.number, "winner": replay.winner, "working": replay.lines })
        }
        Reply::Log(entries) => json!({ "log": entries }),
        Reply::Told {
            lines,
            markdown: true,
        } => json!({ "pieces": markdown::pieces(lines) }),
        Reply::Told {
            lines,
            markdown: false,
        } => json!({ "log": lines }),
        Reply::Fights(fights) => json!({ "fights": fights }),
        Reply::Text(text) => json!({ "text": text }),
    }
}
