//! Odds, advice and simulation, from the fight as it stands.

use firefight_analysis::sim::{self, Report, Settings, Watch};
use firefight_analysis::{Advice, Odds, advise};
use firefight_content::Playable;
use firefight_rules::{Fight, Id, Line, Options, Refusal, names};

use crate::Error;
use crate::order::{AttackOrder, check_people};
use crate::state::FightState;

pub trait Estimates {
    /// Odds are wanted ahead of one's turn too, so what only the moment forbids is just noted.
    fn odds(&self, attack: &AttackOrder, exact: bool) -> Result<Odds, Error>;
    /// Every legal attack on the targets, or with none on all foes, in this `situation`.
    fn advice(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error>;
    fn simulate(&self, settings: Settings, watch: &Watch) -> Result<Report, Error>;
    /// The report, or the one fight that `replay` names.
    fn simulation(
        &self,
        settings: Settings,
        replay: Option<&str>,
        watch: &Watch,
    ) -> Result<SimOutcome, Error>;
}

impl<G: Playable> Estimates for FightState<G> {
    fn odds(&self, attack: &AttackOrder, exact: bool) -> Result<Odds, Error> {
        let fight = &self.fight;
        let attack = self.declare(attack)?;
        G::lawful(fight, &attack)?;
        let mut odds = Odds::of(fight, &attack, exact);
        if let Err(why) = G::feasible(fight, &attack) {
            odds.caveat = Some(format!("As things stand, {why}."));
        }
        Ok(odds)
    }

    fn advice(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error> {
        check_people(targets.iter().copied().chain([who]), self.seats.len())?;
        Ok(advice(&self.fight, who, targets, situation, watch)?)
    }

    fn simulate(&self, settings: Settings, watch: &Watch) -> Result<Report, Error> {
        Ok(sim::simulate(&self.fight, settings, watch)?)
    }

    fn simulation(
        &self,
        settings: Settings,
        replay: Option<&str>,
        watch: &Watch,
    ) -> Result<SimOutcome, Error> {
        Ok(simulation(&self.fight, settings, replay, watch)?)
    }
}

fn advice<G: Playable>(
    fight: &Fight<G>,
    who: Id,
    targets: &[Id],
    situation: &Options,
    watch: &Watch,
) -> Result<Vec<Advice>, Refusal> {
    let targets: Vec<Id> = match targets {
        [] => fight.foes(who).collect(),
        _ => targets.into(),
    };
    // A slip in the options would otherwise just rule out every attack.
    fight.declare(who, &targets[..targets.len().min(1)], situation)?;
    Ok(advise(fight, who, &targets, situation, watch))
}

pub enum SimOutcome {
    Report(Box<Report>),
    Replay {
        number: u64,
        lines: Vec<Line>,
        winner: Option<String>,
    },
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
                .map_or(0, |who| usize::from(fight.status(who).side));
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
                .filter(|(side, _)| **side != fight.sides()[ours])
                .max_by(|a, b| a.1.p.total_cmp(&b.1.p));
            let ending = match endings().nth(names::find("ending", which, endings())?) {
                Some("win") => &fight.sides()[ours],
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
        winner: winner.map(|side| fight.sides()[side].clone()),
    })
}
