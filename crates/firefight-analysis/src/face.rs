//! Everything that can be asked of a fight, with no need to know its game.

use firefight_content::{AnyFight, Playable};
use firefight_rules::{Fight, Id, Line, Options, names};

use crate::advise::advise;
use crate::declared::{Declared, DeclaredIn};
use crate::measure::Measure;
use crate::sim::measures::fight_measures;
use crate::sim::{self, Memory, Report, Settings, Watch};
use crate::subject::attack_measures;
use crate::{Advice, Error, Odds, Subject};

/// A fight of any game. [`open`](crate::open) and [`of`](crate::of) are the two ways to get one.
///
/// ```
/// use firefight_analysis::sim::{Settings, Watch};
/// use firefight_content::Encounter;
///
/// let fight = firefight_analysis::open(&Encounter::sample("shadowrun").unwrap())?;
/// let settings = Settings { fights: Some(100), ..Settings::default() };
/// assert_eq!(fight.simulate(settings, Watch::never())?.fights, 100);
/// # Ok::<(), firefight_analysis::Error>(())
/// ```
pub trait Analysis: AnyFight {
    /// Reads an attack on people, or on a barrier, by name.
    fn declare_on(
        &self,
        attacker: Id,
        targets: &[String],
        options: &Options,
    ) -> Result<Box<dyn Declared + '_>, Error>;

    /// Whether or not the rules allow the attack.
    fn odds(
        &self,
        attacker: Id,
        targets: &[Id],
        options: &Options,
        exact: bool,
    ) -> Result<Odds, Error>;

    /// Every legal attack on the targets, or with none on all foes, best first. `situation` is
    /// added to each.
    fn advise(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error>;

    /// If `watch` stops it, the report covers the fights that were finished, which may be none.
    fn simulate(&self, settings: Settings, watch: &Watch) -> Result<Report, Error> {
        self.simulate_in_rounds(settings, &Memory::default(), watch, &mut |_| 0)
    }

    /// The same, starting warm from `memory`. The first round is `settings.fights`. `more` gives
    /// the size of each round after it, and 0 to stop.
    fn simulate_in_rounds(
        &self,
        settings: Settings,
        memory: &Memory,
        watch: &Watch,
        more: &mut dyn FnMut(&Report) -> u64,
    ) -> Result<Report, Error>;

    /// One simulated fight in full, by its number.
    fn replay(&self, settings: Settings, number: u64, watch: &Watch) -> Result<Replay, Error>;

    /// What a sweep of this subject would measure here.
    fn measures(&self, subject: &Subject) -> Vec<Measure>;

    /// A simulation's report, or the one fight that `replay` names: a number, a side for a typical
    /// win of theirs, `win`, `loss` or `draw`.
    fn simulation(
        &self,
        settings: Settings,
        replay: Option<&str>,
        watch: &Watch,
    ) -> Result<SimOutcome, Error> {
        let Some(which) = replay else {
            return Ok(SimOutcome::Report(self.simulate(settings, watch)?.into()));
        };
        let number = match which.parse() {
            Ok(number) => number,
            Err(_) => typical_fight(&self.simulate(settings, watch)?, which)?,
        };
        Ok(SimOutcome::Replay(self.replay(settings, number, watch)?))
    }
}

pub enum SimOutcome {
    Report(Box<Report>),
    Replay(Replay),
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub number: u64,
    pub lines: Vec<Line>,
    /// The side that won, unless it was a draw.
    pub winner: Option<String>,
}

/// A win or a loss is the players', or with no players the first side's.
fn typical_fight(report: &Report, which: &str) -> Result<u64, Error> {
    let sides = || report.wins.keys().map(String::as_str);
    let player = report.combatants.values().find(|risk| risk.player);
    let ours = player.map(|risk| risk.side.as_str()).or(sides().next());
    let others = report
        .wins
        .iter()
        .filter(|(side, _)| Some(side.as_str()) != ours);
    let rival = others.max_by(|(_, one), (_, other)| one.p.total_cmp(&other.p));

    let endings: Vec<&str> = sides().chain(["draw", "win", "loss"]).collect();
    let ending = match endings[names::find("ending", which, &endings)?] {
        "win" => ours,
        "loss" => rival.map(|(side, _)| side.as_str()),
        other => Some(other),
    };
    let number = ending.and_then(|ending| report.typical.get(ending));
    number.copied().ok_or_else(|| Error::NoSuchEnding {
        fights: report.fights,
        ending: which.into(),
    })
}

impl<G: Playable> Analysis for Fight<G> {
    fn declare_on(
        &self,
        attacker: Id,
        targets: &[String],
        options: &Options,
    ) -> Result<Box<dyn Declared + '_>, Error> {
        Ok(Box::new(DeclaredIn {
            fight: self,
            attack: self.declare_named(attacker, targets, options)?,
        }))
    }

    fn odds(
        &self,
        attacker: Id,
        targets: &[Id],
        options: &Options,
        exact: bool,
    ) -> Result<Odds, Error> {
        let declared = DeclaredIn {
            fight: self,
            attack: self.declare(attacker, targets, options)?,
        };
        declared.odds(exact)
    }

    fn advise(
        &self,
        who: Id,
        targets: &[Id],
        situation: &Options,
        watch: &Watch,
    ) -> Result<Vec<Advice>, Error> {
        let targets = match targets {
            [] => self.foes(who).collect(),
            named => named.to_vec(),
        };
        // A slip in the options would otherwise just rule out every attack.
        self.declare(who, &targets[..targets.len().min(1)], situation)?;
        Ok(advise(self, who, &targets, situation, watch))
    }

    fn simulate_in_rounds(
        &self,
        settings: Settings,
        memory: &Memory,
        watch: &Watch,
        more: &mut dyn FnMut(&Report) -> u64,
    ) -> Result<Report, Error> {
        sim::simulate_in_rounds(self, settings, memory, watch, more)
    }

    fn replay(&self, settings: Settings, number: u64, watch: &Watch) -> Result<Replay, Error> {
        let (lines, winner) = sim::replay(self, settings, number, watch)?;
        Ok(Replay {
            number,
            lines,
            winner: winner.map(|side| self.sides()[side].clone()),
        })
    }

    fn measures(&self, subject: &Subject) -> Vec<Measure> {
        match subject {
            Subject::Attack { .. } => attack_measures::<G>(),
            Subject::Fight(_) => fight_measures(self),
        }
    }
}
