//! A simulation's report, and any one of its fights in full.

use std::sync::atomic::Ordering::Relaxed;

use firefight_dice::{Recorder, Replay};
use firefight_rules::{Fight, Game, Line, Voice};

use super::drawn::Reenacted;
use super::memory::Memory;
use super::report::{Report, Tally};
use super::runner::{Runner, Trial, play_out, settle_the_dying};
use super::settings::Settings;
use super::threads::share_out;
use crate::Error;
use crate::watch::Watch;

/// The first round is `settings.fights`. `more` gives the size of each one after it, and 0 to stop.
/// If `watch` stops it, the report covers the fights that were finished, which may be none.
pub(crate) fn simulate_in_rounds<G: Game>(
    fight: &Fight<G>,
    settings: Settings,
    memory: &Memory,
    watch: &Watch,
    more: &mut dyn FnMut(&Report) -> u64,
) -> Result<Report, Error> {
    let combatants = fight.cast().len();
    let mut round = 0..settings.size(combatants, 1)?;
    let trial = Trial::remembering(fight, settings, memory)?;
    let mut total = Tally::new(fight);
    loop {
        watch.total.fetch_max(round.end, Relaxed);
        let tallies = share_out(round.clone(), &[&trial], watch, |numbers| {
            let mut runner = Runner::new(&trial, watch);
            let mut tally = Tally::new(fight);
            for number in numbers {
                let Some(outcome) = runner.play(number) else {
                    break;
                };
                tally.record(outcome, number);
            }
            tally
        });
        total = tallies.into_iter().fold(total, Tally::merge);
        let report = total.report(fight, settings.seed);
        let next_size = if watch.is_stopped() { 0 } else { more(&report) };
        if next_size == 0 {
            return Ok(report);
        }
        let in_all = Settings {
            fights: Some(round.end.saturating_add(next_size)),
            ..settings
        };
        round = round.end..in_all.size(combatants, 1)?;
    }
}

/// Simulated fight number `number`: its working, and the side that won it.
pub(crate) fn replay<G: Game>(
    fight: &Fight<G>,
    settings: Settings,
    number: u64,
    watch: &Watch,
) -> Result<(Vec<Line>, Option<usize>), Error> {
    let trial = Trial::new(fight, settings)?;
    let mut fight = trial.start.clone();
    let mut recorder = Recorder::new(Replay::new(settings.seed, number));
    let Ok(_) = play_out(
        &mut fight,
        &mut trial.director(Default::default(), watch),
        &mut Reenacted {
            shots_repeat: trial.shots_repeat,
        },
        &mut recorder,
    );
    if watch.is_stopped() {
        return Err(Error::ReplayStopped);
    }
    let winner = fight.winner();
    let Ok(()) = settle_the_dying(&mut fight, &mut recorder);
    Ok((Voice::gm(&fight).lines(&recorder.records), winner))
}
