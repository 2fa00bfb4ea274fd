//! Commands that change nothing, and every command's reply as plain data.

use firefight_analysis::sim::{self, Report, Settings, Watch};
use firefight_analysis::{Advice, Odds, advise};
use firefight_content::{Playable, System, export, import, with_game};
use firefight_rules::{Attack, Fight, Id, Line, Options, Refusal, names, refuse};
use serde_json::Value;

use crate::command::Query;
use crate::order::whoever;
use crate::{
    Asked, Campaign, Current, Error, FightRow, GmView, LogEntry, PlayerView, Portrait, Session,
};

/// Good to a point, and quick enough to ask after every action.
const FIGHTS_AT_THE_TABLE: u64 = 10_000;

pub enum Reply {
    Changed {
        lines: Vec<Line>,
        up: Option<String>,
        question: Option<Asked>,
        outcome: Option<String>,
    },
    /// The view, and the whole state as JSON.
    Fight(Box<GmView>, Box<dyn Fn() -> Value + Send>),
    Portraits(Vec<Portrait>),
    Players(Box<PlayerView>),
    Odds(Odds),
    Advice(String, Vec<Advice>),
    Sim(SimOutcome),
    Log(Vec<LogEntry>),
    Told {
        lines: Vec<Line>,
        markdown: bool,
    },
    Fights(Vec<FightRow>),
    Text(String),
}

pub enum SimOutcome {
    Report(Box<Report>),
    Replay {
        number: u64,
        lines: Vec<Line>,
        winner: Option<String>,
    },
}

impl Reply {
    pub(crate) fn changed<G: Playable>(session: &Session<G>, mut lines: Vec<Line>) -> Self {
        let fight = &*session.so_far();
        if let Some(who) = fight.clock.up.filter(|&who| {
            !fight.is_standing(who) && !fight.is_decided() && session.pending.is_none()
        }) {
            let text = format!(
                "{} is up, but can do no more: use `next`.",
                fight.name_of(who)
            );
            lines.push(Line::note(text));
        }
        let up = fight.clock.up.map(|who| fight.name_of(who).into());
        Self::Changed {
            lines,
            up,
            question: session.asked(),
            outcome: session.outcome().filter(|_| !session.ended),
        }
    }

    /// The fight as an encounter file or a roster: as written, or with wounds and ammunition as they now are.
    pub fn exported<G: Playable>(fight: &Fight<G>, as_now: bool, csv: bool) -> Self {
        let tree = export::encounter(fight, as_now);
        Self::Text(if csv {
            import::roster::write::<G>(&tree)
        } else {
            export::file(&tree)
        })
    }

    /// Every legal attack on the targets named, or on all foes.
    pub fn advice<G: Playable>(
        fight: &Fight<G>,
        who: Id,
        targets: &[String],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Self, Refusal> {
        let targets: Vec<Id> = if targets.is_empty() {
            fight.foes(who).collect()
        } else {
            targets
                .iter()
                .map(|name| fight.find(name))
                .collect::<Result<_, _>>()?
        };
        // A slip in the options would otherwise just rule out every attack.
        fight.declare(who, &targets[..targets.len().min(1)], situation)?;
        Ok(Self::Advice(
            fight.name_of(who).into(),
            advise(fight, who, &targets, situation, watch),
        ))
    }
}

/// An attack as typed at the table. With fewer than two names, the attacker is whoever is up.
/// With no target, it is their last if that one still stands, or else the first foe in view.
pub fn declare<G: Playable>(
    fight: &Fight<G>,
    names: &[String],
    options: &Options,
) -> Result<Attack<G>, Refusal> {
    let (attacker, targets) = match names {
        [attacker, targets @ ..] if !targets.is_empty() => (fight.find(attacker)?, targets),
        [name] if fight.find(name).ok() == fight.clock.up && fight.clock.up.is_some() => {
            (fight.find(name)?, &[][..])
        }
        _ => (whoever(fight, None)?, names),
    };
    if !targets.is_empty() {
        return fight.declare_named(attacker, targets, options);
    }
    match fight.usual_target(attacker) {
        Some(target) => fight.declare(attacker, &[target], options),
        None => refuse!(
            "{} has no foe in view: name a target",
            fight.name_of(attacker)
        ),
    }
}

/// A simulation's report, or the one fight that `replay` names.
pub fn simulation<G: Playable>(
    fight: &Fight<G>,
    settings: Settings,
    replay: Option<&str>,
    watch: &Watch,
) -> Result<SimOutcome, Refusal> {
    let Some(which) = replay else {
        return Ok(SimOutcome::Report(
            sim::simulate(fight, settings, watch)?.into(),
        ));
    };
    let number = match which.parse() {
        Ok(number) => number,
        Err(_) => {
            let report = sim::simulate(fight, settings, watch)?;
            let ours = fight
                .ids()
                .find(|&who| fight.is_player(who))
                .map_or(0, |who| usize::from(fight.status[who.index()].side));
            let endings = || {
                fight
                    .sides
                    .iter()
                    .map(String::as_str)
                    .chain(["draw", "win", "loss"])
            };
            let rival = report
                .wins
                .iter()
                .filter(|(side, _)| **side != fight.sides[ours])
                .max_by(|a, b| a.1.p.total_cmp(&b.1.p));
            let ending = match endings().nth(names::find("ending", which, endings())?) {
                Some("win") => &fight.sides[ours],
                Some("loss") => rival.map_or("", |(side, _)| side),
                other => other.unwrap_or(""),
            };
            *report.typical.get(ending).ok_or_else(|| {
                Refusal(format!(
                    "none of the {} fights ended in `{which}`",
                    report.fights
                ))
            })?
        }
    };
    let (lines, winner) = sim::replay(fight, settings, number, watch)?;
    Ok(SimOutcome::Replay {
        number,
        lines,
        winner: winner.map(|side| fight.sides[side].clone()),
    })
}

impl Campaign {
    pub(crate) fn inquire(&self, query: &Query, watch: &Watch) -> Result<Reply, Error> {
        let players = |last, recent| {
            self.require_current()
                .and_then(|_| self.player_view(last, recent)?.ok_or(Error::Stale))
        };
        Ok(match *query {
            Query::Fights => Reply::Fights(self.fights()?),
            Query::Party => Reply::Portraits(self.party_portraits()?),
            Query::Export { party: true, csv } => {
                let systems = self
                    .current()?
                    .map(|current| current.fight.system)
                    .into_iter()
                    .chain(System::ALL);
                let exported =
                    |system| self.snapshot(|| with_game!(system, G => self.export_party::<G>(csv)));
                systems
                    .filter_map(|system| exported(system).transpose())
                    .next()
                    .unwrap_or_else(|| Err(Refusal("the party is empty".into()).into()))?
            }
            Query::Show {
                as_player: true, ..
            } => Reply::Players(players(None, true)?.into()),
            Query::Log {
                markdown,
                as_player,
                last,
            } if markdown || as_player => {
                let PlayerView {
                    log: mut lines,
                    question,
                    ..
                } = players(last, false)?;
                lines.extend(
                    question.map(|asked| Line::note(format!("Waiting for {}", asked.text))),
                );
                Reply::Told { lines, markdown }
            }
            Query::Log { last, .. } => Reply::Log(self.log(&self.require_current()?.fight, last)?),
            _ => {
                let Current { fight, head } = self.require_current()?;
                with_game!(fight.system, G => ask(self.session::<G>(head)?, query, watch))?
            }
        })
    }
}

fn ask<G: Playable>(session: Session<G>, query: &Query, watch: &Watch) -> Result<Reply, Refusal> {
    let fight = &session.fight;
    Ok(match query {
        Query::Show {
            who: Some(name), ..
        } => Reply::Portraits(vec![session.portrait(fight.find(name)?)]),
        Query::Odds { aim, exact } => {
            let attack = declare(fight, &aim.names, &aim.options.0)?;
            G::lawful(fight, &attack)?;
            // Odds are wanted ahead of one's turn too, so what only the moment forbids is just noted.
            let caveat = G::feasible(fight, &attack)
                .err()
                .map(|why| format!("As things stand, {why}."));
            let odds = Odds::of(fight, &attack, *exact);
            Reply::Odds(Odds {
                caveat: caveat.or(odds.caveat),
                ..odds
            })
        }
        Query::Advise(aim) => Reply::advice(
            fight,
            whoever(fight, aim.names.first().map(String::as_str))?,
            aim.names.get(1..).unwrap_or_default(),
            &aim.options.0,
            watch,
        )?,
        Query::Sim { args, replay } => Reply::Sim(simulation(
            fight,
            Settings {
                fights: args.fights.or(Some(FIGHTS_AT_THE_TABLE)),
                ..args.settings()
            },
            replay.as_deref(),
            watch,
        )?),
        Query::Export { csv, .. } => Reply::exported(fight, true, *csv),
        _ => Reply::Fight(
            session.gm_view().into(),
            Box::new(move || session.to_json()),
        ),
    })
}
