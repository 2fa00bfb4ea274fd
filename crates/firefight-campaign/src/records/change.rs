//! Changes to the fight on the table: orders, answers and amendments.
//!
//! Before each, the fight's members are made as the party has them. After it, whatever it did to
//! them goes to the party.

use firefight_content::Playable;
use firefight_dice::{Kept, Reading, Roller, Seeded};
use firefight_rules::{Id, Line, Options, names};

use super::game::Records;
use super::party::Rested;
use crate::execute::{OrderResult, Surroundings, execute};
use crate::order::{Actor, Answer, FightOrder};
use crate::session::{Session, Views};
use crate::state::{FightSeed, FightState, GmLine, MemberVersion, OrderWithAnswers, Pending, Seat};
use crate::store::{FightRow, Journal, NewEntry, PackedVersions, Role};
use crate::{CampaignRefusal, Error, Reply};

/// The fight on the table, loaded for one order.
pub(crate) trait OpenFight {
    fn session(&self) -> &dyn Session;
    /// The player whose screen shows the question that is waiting.
    fn player_asked(&self) -> Option<Id>;
    fn check_nothing_waits(&self) -> Result<(), CampaignRefusal>;
    fn carry_out(&self, to: Destination, order: &FightOrder, force: bool) -> Result<Reply, Error>;
    fn answer(&self, to: Destination, actor: Actor, answer: &Answer) -> Result<Reply, Error>;
    fn amend(&mut self, to: Destination, amendment: Amendment) -> Result<Reply, Error>;
    fn cancel(&self, to: Destination) -> Result<Reply, Error>;
}

/// Where a change is kept, and under what words.
#[derive(Clone, Copy)]
pub(crate) struct Destination<'a> {
    pub journal: Journal<'a>,
    pub entry: NewEntry<'a>,
}

pub(crate) struct Amendment<'a> {
    pub options: &'a Options,
    pub afresh: bool,
    pub force: bool,
}

pub(super) struct LoadedFight<G: Playable> {
    number: i64,
    head: i64,
    state: FightState<G>,
    members: Vec<MemberVersion<G>>,
    seed: FightSeed,
    /// The names of any members who were changed elsewhere since the waiting order last ran.
    changed_meanwhile: Option<String>,
}

impl<G: Playable> LoadedFight<G> {
    pub fn load(journal: Journal, fight: &FightRow) -> Result<Self, Error> {
        let head = journal.head(fight.number)?;
        let mut state = journal.load::<G>(head)?;
        let members = journal.members()?;
        let changed = if state.carries {
            state.catch_up(&members)
        } else {
            Vec::new()
        };
        let mut changed_meanwhile = None;
        if let Some(pending) = state.pending.as_mut().filter(|_| !changed.is_empty()) {
            // The whole working is shown again.
            pending.working.clear();
            let who = changed.iter().map(|&who| state.fight.name_of(who));
            changed_meanwhile = Some(names::list(who, "and"));
        }
        Ok(Self {
            number: fight.number,
            head,
            state,
            members,
            seed: journal.seed_of(fight)?,
            changed_meanwhile,
        })
    }

    fn pending(&self) -> Result<&Pending<G>, CampaignRefusal> {
        let pending = self.state.pending.as_ref();
        pending.ok_or(CampaignRefusal::NothingWaiting)
    }

    /// Runs an order with the answers that it has, and keeps what comes of it.
    fn run(&self, to: Destination, given: OrderWithAnswers) -> Result<Reply, Error> {
        let records = Records::<G>::new(to.journal);
        let start = match given.base {
            Some(base) => records.before_attack(base)?,
            None => self.state.clone(),
        };
        let absent = match given.order {
            FightOrder::Rest(rest) if self.state.carries => {
                given.order.check(self.state.seats.len())?;
                records.rest_all_but(&self.state.seats, rest, given.force)?
            }
            _ => Rested::default(),
        };
        let around = Surroundings {
            now: &self.state,
            head: Some(self.head),
            seed: self.seed.clone(),
            members: &self.members,
            healed_elsewhere: &absent.healed,
        };
        let amends = given.amends;
        let mut result = execute(given, start, &around)?;
        self.say_why_it_is_worked_out_again(&mut result);
        match result.after.pending {
            Some(_) => self.keep(to, Role::Waiting, result, PackedVersions::default()),
            None if amends => self.keep(to, Role::Amendment, result, absent.versions),
            None => self.keep(to, Role::Finished, result, absent.versions),
        }
    }

    fn say_why_it_is_worked_out_again(&self, result: &mut OrderResult<G>) {
        let Some(who) = &self.changed_meanwhile else {
            return;
        };
        let text = format!("The party has changed {who} meanwhile, so this is worked out again.");
        result.working.insert(0, GmLine::note(text));
        // Players are given no name, since it could be that of someone hidden.
        if let Some(pending) = &mut result.after.pending
            && self.state.player_asked().is_some()
        {
            let text = "Someone's figures have changed, so this is worked out again.";
            pending.told.push(Line::note(text));
        }
    }

    /// `versions` are those of members who are not in the fight.
    fn keep(
        &self,
        Destination { journal, entry }: Destination,
        role: Role,
        mut result: OrderResult<G>,
        mut versions: PackedVersions,
    ) -> Result<Reply, Error> {
        versions.append(journal.versions_after(&self.state, &mut result.after, &self.members)?);
        let entry = NewEntry {
            fight: self.number,
            role,
            working: &result.working,
            told: &result.told,
            ..entry
        };
        journal.put_members(journal.append(entry, &result.after)?, &versions)?;
        Ok(Reply::after_order(result))
    }

    /// Rolls that were seen and then dropped must not come round again.
    fn drop_latest_rolls(&self, journal: Journal) -> Result<(), Error> {
        let streams = self.state.streams_in(self.state.latest_order());
        journal.reseed(self.number, streams)
    }

    /// It goes by this person's own rolls alone, as all of the program's dice do.
    fn roll_for(&self, pending: &Pending<G>) -> firefight_dice::Answer {
        let who = pending.question.who;
        let mut seating = self.state.seating(self.seed.clone());
        while seating.seats.len() <= who.index() {
            seating.seat(&pending.name, Seat::default());
        }
        let answered = pending.given.kept.iter().take(pending.given.answered);
        let own = answered.filter(|kept| kept.question.owner() == who).count();
        let seed = seating.seed_ahead(who, own as u32 + 1);
        let Ok(answer) = Seeded::new(seed).answer(&pending.question);
        answer
    }
}

impl<G: Playable> OpenFight for LoadedFight<G> {
    fn session(&self) -> &dyn Session {
        &self.state
    }

    fn player_asked(&self) -> Option<Id> {
        self.state.player_asked()
    }

    fn check_nothing_waits(&self) -> Result<(), CampaignRefusal> {
        match self.state.asked().map(|asked| asked.text) {
            Some(question) => Err(CampaignRefusal::QuestionWaiting { question }),
            None => Ok(()),
        }
    }

    fn carry_out(&self, to: Destination, order: &FightOrder, force: bool) -> Result<Reply, Error> {
        self.check_nothing_waits()?;
        self.run(to, OrderWithAnswers::new(order.clone(), force))
    }

    fn answer(&self, to: Destination, actor: Actor, answer: &Answer) -> Result<Reply, Error> {
        let pending = self.pending()?;
        let question = pending.question.clone();
        let read = |text, reading| {
            let is_blind = question.blind && actor != Actor::Gm;
            let reading = if is_blind {
                Reading::BlindFaces
            } else {
                reading
            };
            question.read(text, reading).map_err(CampaignRefusal::from)
        };
        let answer = match answer {
            Answer::FacesOrResult(text) => read(text, Reading::FacesOrResult)?,
            Answer::Faces(text) => read(text, Reading::Faces)?,
            Answer::Rolled => self.roll_for(pending),
        };
        let mut given = pending.given.clone();
        given.answer(Kept { question, answer });
        match (self.run(to, given), self.changed_meanwhile.clone()) {
            (Err(Error::Rules(why)), Some(who)) => {
                Err(CampaignRefusal::NoLongerPossible { who, why }.into())
            }
            (result, _) => result,
        }
    }

    fn amend(&mut self, to: Destination, amendment: Amendment) -> Result<Reply, Error> {
        let latest = self.state.latest_order().cloned();
        let mut given = latest.ok_or(CampaignRefusal::NothingToAmend)?;
        let FightOrder::Attack(attack) = &mut given.order else {
            self.check_nothing_waits()?;
            return Err(CampaignRefusal::NothingToAmend.into());
        };
        attack.amend(amendment.options, amendment.afresh);
        given.force |= amendment.force;
        match &mut self.state.pending {
            // The whole working is shown again.
            Some(pending) => pending.working.clear(),
            None => given.amends = true,
        }
        self.drop_latest_rolls(to.journal)?;
        self.run(to, given)
    }

    fn cancel(&self, to: Destination) -> Result<Reply, Error> {
        self.pending()?;
        self.drop_latest_rolls(to.journal)?;
        let result = OrderResult {
            after: FightState {
                pending: None,
                ..self.state.clone()
            },
            working: vec![GmLine::note("Cancelled.")],
            told: Vec::new(),
            announced: None,
        };
        self.keep(to, Role::Cancel, result, PackedVersions::default())
    }
}
