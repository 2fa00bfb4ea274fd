//! In a simulation the same shot comes up millions of times. Its exact odds are worked out once, by
//! the rules themselves, and each time after that it is a single draw.

use std::convert::Infallible;

use firefight_dice::{AliasTables, Enumerator, Notes, Recorder, Replay, Sampler, Silent};
use firefight_rules::{Characters, Event, Game, Outcome, Referee};

pub(super) struct Drawn<G: Game> {
    shots: AliasTables<G::Shot<Silent>, Outcome<G::Harm>>,
    enumerator: Enumerator<f64>,
}

impl<G: Game> Default for Drawn<G> {
    fn default() -> Self {
        Self {
            shots: AliasTables::default(),
            enumerator: Enumerator::default(),
        }
    }
}

impl<G: Game> Referee<G, Sampler> for Drawn<G> {
    #[inline(always)]
    fn outcome(
        &mut self,
        rules: &G::Rules,
        shot: &G::Shot<Silent>,
        characters: Characters,
        sampler: &mut Sampler,
    ) -> Result<Outcome<G::Harm>, Infallible> {
        if !G::DRAWS_SHOTS {
            return G::roll_shot(rules, shot, characters, sampler);
        }
        let odds = |shot: &G::Shot<Silent>| {
            self.enumerator
                .joint_outcomes(|source| G::roll_shot(rules, shot, Characters::default(), source))
        };
        Ok(self.shots.draw(shot, sampler.bits(), odds))
    }
}

/// For a replay: draws as [`Drawn`] does, and then rolls real dice until they give that outcome.
pub(super) struct Reenacted;

impl<G: Game> Referee<G, Recorder<Replay, Event<G>>> for Reenacted {
    fn outcome(
        &mut self,
        rules: &G::Rules,
        shot: &G::Shot<Notes>,
        characters: Characters,
        recorder: &mut Recorder<Replay, Event<G>>,
    ) -> Result<Outcome<G::Harm>, Infallible> {
        if !G::DRAWS_SHOTS {
            return G::roll_shot(rules, shot, characters, recorder);
        }
        let odds = Enumerator::<f64, Notes>::default()
            .joint_outcomes(|source| G::roll_shot(rules, shot, Characters::default(), source));
        let outcome = firefight_dice::draw_once(&odds, recorder.roller.results.bits());
        let mut trial = Recorder::new(recorder.roller.spare_dice());
        while G::roll_shot(rules, shot, characters, &mut trial)? != outcome {
            trial.entries.clear();
        }
        recorder.entries.append(&mut trial.entries);
        Ok(outcome)
    }
}
