//! One run of an order, and the state and lines that it comes to.

use firefight_content::Playable;
use firefight_dice::{Question, Record};
use firefight_rules::{Event, FightSnapshot, Id, Line, Voice};

use super::execution::{Execution, Halt};
use crate::Error;
use crate::order::FightOrder;
use crate::state::{
    FightSeed, FightState, GmLine, MemberVersion, OrderWithAnswers, Pending, TableDice,
};

/// All that an order reads, apart from the fight that it changes.
pub(crate) struct Surroundings<'a, G: Playable> {
    /// The fight as it is shown, with any question that is waiting.
    pub now: &'a FightState<G>,
    /// The entry that holds that. A fight that is only now starting has none.
    pub head: Option<i64>,
    pub seed: FightSeed,
    pub members: &'a [MemberVersion<G>],
    /// What a rest does for members who are not in this fight.
    pub healed_elsewhere: &'a [String],
}

pub(crate) struct OrderResult<G: Playable> {
    /// If the order stopped to ask, this is the state as it was, with the question added.
    pub after: FightState<G>,
    /// What the GM has not been shown yet.
    pub working: Vec<GmLine>,
    /// What the players are told now.
    pub told: Vec<Line>,
    /// The last whom the working says to be up.
    pub announced: Option<Id>,
}

/// How far an order got.
struct Progress<G: Playable> {
    state: FightState<G>,
    given: OrderWithAnswers,
    working: Vec<GmLine>,
    told: Vec<Line>,
    turn_moved: bool,
    announced: Option<Id>,
    question: Option<Question>,
}

/// Runs an order from `start`, which for an amendment is the fight before the attack.
pub(crate) fn execute<G: Playable>(
    mut given: OrderWithAnswers,
    start: FightState<G>,
    around: &Surroundings<G>,
) -> Result<OrderResult<G>, Error> {
    given.order.check(start.seats.len())?;
    if let FightOrder::Attack(attack) = &mut given.order {
        attack.name_weapon(&start.fight)?;
    }
    let mut progress = run(given, start, around)?;
    Ok(match progress.question.take() {
        Some(question) => progress.waiting_for(question, around.now),
        None => progress.finished(around),
    })
}

fn run<G: Playable>(
    given: OrderWithAnswers,
    start: FightState<G>,
    around: &Surroundings<G>,
) -> Result<Progress<G>, Error> {
    let mut state = FightState {
        pending: None,
        last_attack: None,
        ..start
    };
    let mut execution = Execution {
        dice: state.dice(around.seed.clone(), given.kept.clone()),
        state: &mut state,
        force: given.force,
        members: around.members,
        for_gm: Vec::new(),
        for_players: Vec::new(),
    };
    if given.amends {
        execution.note("The GM amends that attack, and keeps its dice.");
    }
    let question = match execution.carry_out(&given.order, around.healed_elsewhere) {
        Ok(()) => None,
        Err(Halt::Asks(question)) => Some(question),
        Err(Halt::Refused(why)) => return Err(why),
    };
    let Execution {
        dice,
        for_gm,
        for_players,
        ..
    } = execution;
    let mut progress = Progress {
        state,
        given,
        working: for_gm,
        told: for_players,
        turn_moved: false,
        announced: None,
        question,
    };
    progress.take_up(dice);
    Ok(progress)
}

impl<G: Playable> Progress<G> {
    /// Takes from the dice all that the order left with them: luck spent, working, and answers.
    fn take_up(&mut self, dice: TableDice<G>) {
        self.state.fight.pay(&dice.ledger);
        for record in &dice.records {
            if let Record::Event(event) = record {
                self.note_event(event);
            }
        }
        let fight = &self.state.fight;
        let narrated = Voice::gm(fight).lines(&dice.records);
        self.working.extend(narrated.into_iter().map(GmLine::from));
        self.told.extend(Voice::players(fight).lines(&dice.records));
        if self.given.amends && !self.told.is_empty() {
            let correction = Line::note("That last attack is corrected:");
            self.told.insert(0, correction);
        }
        self.state.seats = dice.roller.seats.seats;
        self.given.answered = dice.roller.given.len();
        self.given.kept = [dice.roller.given, dice.roller.kept].concat();
    }

    fn note_event(&mut self, event: &Event<G>) {
        match event {
            Event::Rule(step) => G::mark(&mut self.state.fight, step),
            Event::Turn(_) => self.turn_moved = true,
            Event::Up(slot) => {
                self.turn_moved = true;
                self.announced = Some(slot.who);
            }
            _ => {}
        }
    }
    fn finished(self, around: &Surroundings<G>) -> OrderResult<G> {
        let mut after = self.state;
        let given = OrderWithAnswers {
            base: self.given.base.or(around.head),
            ..self.given
        };
        after.last_attack = given.attack().is_some().then_some(given);
        OrderResult {
            told: after.freeze_or_tell(around.now, self.told, self.turn_moved),
            after,
            working: self.working,
            announced: self.announced,
        }
    }

    fn waiting_for(self, question: Question, now: &FightState<G>) -> OrderResult<G> {
        let shown = now.pending.as_ref().map_or(0, |it| it.working.len());
        let working = self.working.get(shown..).unwrap_or_default().to_vec();
        let has_same_cast = self.state.seats.len() == now.seats.len();
        let pending = Pending {
            given: self.given,
            name: self.state.fight.name_of(question.who).into(),
            question,
            working: self.working,
            told: self.told,
            progress: has_same_cast.then(|| FightSnapshot::of(&self.state.fight)),
            frozen: None,
        };
        let mut after = FightState {
            pending: Some(pending),
            ..now.clone()
        };
        after.freeze_while_asking(now, self.turn_moved);
        OrderResult {
            after,
            working,
            told: Vec::new(),
            announced: None,
        }
    }
}
