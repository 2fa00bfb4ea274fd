//! Plays numbered fights to their ends.

use std::sync::Arc;

use firefight_dice::Sampler;
use firefight_rules::{Fight, Game, Health, Resolver, Source};

use super::drawn::{Drawn, shots_repeat};
use super::memory::{Caches, Memory, ThreadCaches};
use super::settings::Settings;
use crate::tactics::{Notebook, Script};
use crate::watch::Watch;
use crate::{Director, Error};

/// A fight that is ready to be played many times over.
pub(crate) struct Trial<G: Game> {
    pub start: Fight<G>,
    pub settings: Settings,
    pub(super) shots_repeat: bool,
    script: Script<G>,
    caches: Arc<Caches<G>>,
}

impl<G: Game> Trial<G> {
    pub fn new(fight: &Fight<G>, settings: Settings) -> Result<Self, Error> {
        Self::remembering(fight, settings, &Memory::default())
    }

    pub fn remembering(
        fight: &Fight<G>,
        settings: Settings,
        memory: &Memory,
    ) -> Result<Self, Error> {
        if fight.sides().len() < 2 {
            return Err(Error::OneSide);
        }
        let caches = memory.for_fight(fight);
        let script = Script::new(fight, settings.habits, Arc::clone(&caches.knowledge))?;
        let mut start = fight.clone();
        script.adopt_all(&mut start);
        Ok(Self {
            start,
            settings,
            shots_repeat: shots_repeat(script.kinds()),
            script,
            caches,
        })
    }

    pub(super) fn director<'w>(&self, notebook: Notebook<G>, watch: &'w Watch) -> Director<'w, G> {
        self.script.director(&self.start, notebook, watch)
    }
}

/// What became of one person, or of anyone on a side.
#[derive(Clone, Copy, Default)]
pub(super) struct Ending {
    /// Down when the fight ended. For a side, someone who dies later counts too.
    pub down: bool,
    /// In the fight, or of their wounds after it.
    pub dead: bool,
    pub fled: bool,
}

pub(super) struct Outcome {
    pub winner: Option<usize>,
    pub turns: usize,
    pub people: Vec<Ending>,
    pub sides: Vec<Ending>,
}

/// One thread's copy of a trial.
pub(super) struct Runner<'a, G: Game> {
    trial: &'a Trial<G>,
    fight: Fight<G>,
    outcome: Outcome,
    /// It goes back to the trial's caches when the runner is dropped.
    crew: Option<Crew<'a, G>>,
}

struct Crew<'a, G: Game> {
    director: Director<'a, G>,
    resolver: Drawn<'a, G>,
    sampler: Sampler,
}

impl<'a, G: Game> Runner<'a, G> {
    pub fn new(trial: &'a Trial<G>, watch: &'a Watch) -> Self {
        let fight = trial.start.clone();
        let people = vec![Ending::default(); fight.cast().len()];
        let sides = vec![Ending::default(); fight.sides().len()];
        let ThreadCaches {
            notebook,
            odds,
            sampler,
        } = trial.caches.lend();
        let resolver = Drawn {
            odds,
            kinds: trial.shots_repeat.then(|| trial.script.kinds()),
        };
        Self {
            trial,
            fight,
            outcome: Outcome {
                winner: None,
                turns: 0,
                people,
                sides,
            },
            crew: Some(Crew {
                director: trial.director(notebook, watch),
                resolver,
                sampler,
            }),
        }
    }

    /// Nothing, if it was stopped.
    #[inline(never)]
    pub fn play(&mut self, number: u64) -> Option<&Outcome> {
        let Self {
            trial,
            fight,
            outcome,
            crew,
        } = self;
        let Crew {
            director,
            resolver,
            sampler,
        } = crew.as_mut()?;
        fight.rewind(&trial.start);
        sampler.restart(trial.settings.seed, number);
        director.restart();
        resolver.keep_within_bounds();
        let Ok(turns) = play_out(fight, director, resolver, sampler);
        if director.is_stopped() {
            return None;
        }
        outcome.turns = turns;
        outcome.winner = fight.winner();
        for (who, ending) in fight.ids().zip(&mut outcome.people) {
            ending.down = G::health(fight, who) >= Health::Down;
            ending.fled = fight.status(who).gone;
        }

        let Ok(()) = settle_the_dying(fight, sampler);
        outcome.sides.fill(Ending::default());
        for who in trial.start.present() {
            let ending = &mut outcome.people[who.index()];
            ending.dead = G::health(fight, who) == Health::Dead;
            let side = &mut outcome.sides[usize::from(fight.status(who).side)];
            side.down |= ending.down | ending.dead;
            side.dead |= ending.dead;
        }
        Some(outcome)
    }
}

impl<G: Game> Drop for Runner<'_, G> {
    fn drop(&mut self) {
        if let Some(Crew {
            director,
            resolver,
            sampler,
        }) = self.crew.take()
        {
            self.trial.caches.take_back(ThreadCaches {
                notebook: director.into_notebook(),
                odds: resolver.odds,
                sampler,
            });
        }
    }
}

/// Plays a fight to its end, and gives the turns that that took.
#[inline(always)]
pub fn play_out<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    director: &mut Director<G>,
    resolver: &mut impl Resolver<G, C>,
    source: &mut C,
) -> Result<usize, C::Pause> {
    let turns_before = (fight.clock().turn - 1).max(0);
    let last_turn = turns_before + G::turn_limit(fight.rules());
    while !fight.is_decided() {
        if let Some(who) = fight.clock().up {
            if fight.is_standing(who) {
                director.play(fight, who, resolver, source)?;
            }
            if fight.is_decided() || director.is_stopped() {
                break;
            }
            fight.end_phase(source);
        } else if fight.clock().is_spent() && fight.clock().turn >= last_turn {
            break;
        } else {
            fight.begin_phase(source)?;
        }
    }
    Ok((fight.clock().turn - turns_before) as usize)
}

/// Ends the fight, and rolls until nobody is left dying.
#[inline(never)]
pub(super) fn settle_the_dying<G: Game, C: Source<G>>(
    fight: &mut Fight<G>,
    source: &mut C,
) -> Result<(), C::Pause> {
    fight.stop();
    fight.settle(|_| true, source)
}
