//! A fight's stored form. Loading one resolves its names, and neither rolls nor checks anything.

use std::sync::Arc;

use firefight_content::Playable;
use firefight_rules::{Block, Clock, Combatant, Fight, FightSnapshot, Id, Person, Rows, Status};
use serde::{Deserialize, Serialize};

use super::fight_state::{FightState, LoadedSetup};
use super::pending::{FrozenView, OrderWithAnswers, Pending};
use super::seats::Seat;
use crate::Error;

/// What seldom changes, stored once and shared by many entries.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct StoredSetup<G: Playable> {
    name: String,
    rules: G::Rules,
    sides: Vec<String>,
    sheets: Vec<G::Sheet>,
    people: Vec<StoredPerson>,
}

#[derive(Serialize, Deserialize)]
struct StoredPerson {
    person: Person,
    /// An index into the setup's sheets.
    sheet: usize,
}

impl<G: Playable> StoredSetup<G> {
    pub fn of(fight: &Fight<G>) -> Self {
        let mut sheets = Vec::new();
        let person = |who: &Combatant<G>| {
            if sheets.last() != Some(&who.block.sheet) {
                sheets.push(who.block.sheet.clone());
            }
            StoredPerson {
                person: who.person.clone(),
                sheet: sheets.len() - 1,
            }
        };
        let people = fight.cast().iter().map(person).collect();
        Self {
            name: fight.name().into(),
            rules: G::Rules::clone(fight.rules()),
            sides: fight.sides().to_vec(),
            sheets,
            people,
        }
    }

    /// Resolves its names. `id` is its number in the file.
    pub fn load(mut self, id: i64) -> Result<LoadedSetup<G>, Error> {
        G::prepare(&mut self.rules).map_err(Error::damaged)?;
        let block = |sheet| Block::<G>::stored(&self.rules, sheet).map_err(Error::damaged);
        let blocks: Vec<_> = self
            .sheets
            .into_iter()
            .map(block)
            .collect::<Result<_, _>>()?;
        let combatant = |StoredPerson { person, sheet }| {
            let block = Arc::clone(blocks.get(sheet)?);
            Some(Combatant { person, block })
        };
        let cast: Option<Vec<_>> = self.people.into_iter().map(combatant).collect();
        Ok(LoadedSetup {
            id,
            name: self.name,
            rules: Arc::new(self.rules),
            sides: self.sides,
            cast: cast.ok_or_else(|| Error::damaged("someone has no stat block"))?,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct StoredState<G: Playable> {
    scene: G::Scene,
    clock: Clock,
    status: Vec<Status<G>>,
    /// What each status would otherwise hold as indices into the rules' tables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<NamedRows>,
    seats: Vec<Seat>,
    ended: bool,
    pending: Option<Pending<G>>,
    last_attack: Option<OrderWithAnswers>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frozen: Option<FrozenView<G>>,
}

#[derive(Serialize, Deserialize)]
struct NamedRows {
    who: Id,
    rows: Rows,
}

impl<G: Playable> StoredState<G> {
    /// The state as the rules hold it, indices and all.
    pub fn plain(state: &FightState<G>) -> Self {
        Self {
            scene: state.fight.scene().clone(),
            clock: state.fight.clock().clone(),
            status: state.fight.statuses().to_vec(),
            rows: Vec::new(),
            seats: state.seats.clone(),
            ended: state.ended,
            pending: state.pending.clone(),
            last_attack: state.last_attack.clone(),
            frozen: state.frozen.clone(),
        }
    }

    pub fn of(state: &FightState<G>) -> Self {
        let mut stored = Self::plain(state);
        for (who, status) in state.fight.ids().zip(&mut stored.status) {
            let rows = G::take_rows(state.fight.rules(), &mut status.condition);
            if rows != Rows::default() {
                stored.rows.push(NamedRows { who, rows });
            }
        }
        stored
    }

    pub fn restore(mut self, setup: Arc<LoadedSetup<G>>) -> Result<FightState<G>, Error> {
        let misfit = || Error::damaged("a state does not fit its cast");
        for NamedRows { who, rows } in &self.rows {
            let status = self.status.get_mut(who.index()).ok_or_else(misfit)?;
            G::put_rows(&setup.rules, &mut status.condition, rows)
                .map_err(|lost| Error::damaged(firefight_rules::Refusal::from(lost)))?;
        }
        let fight = Fight::restored(
            setup.name.clone(),
            Arc::clone(&setup.rules),
            setup.sides.clone(),
            setup.cast.clone(),
            FightSnapshot {
                scene: self.scene,
                clock: self.clock,
                status: self.status,
            },
        );
        let has_seats = self.seats.len() == setup.cast.len();
        Ok(FightState {
            fight: fight.filter(|_| has_seats).ok_or_else(misfit)?,
            seats: self.seats,
            carries: false,
            ended: self.ended,
            pending: self.pending,
            last_attack: self.last_attack,
            frozen: self.frozen,
            loaded_setup: Some(setup),
        })
    }
}

impl<G: Playable> FightState<G> {
    /// The number of the stored setup, if it still fits.
    pub fn stored_setup(&self) -> Option<i64> {
        let fight = &self.fight;
        let setup = self.loaded_setup.as_ref()?;
        let is_same = |(then, now): (&Combatant<G>, &Combatant<G>)| {
            then.person == now.person && Arc::ptr_eq(&then.block, &now.block)
        };
        let fits = Arc::ptr_eq(&setup.rules, fight.rules())
            && setup.sides == fight.sides()
            && setup.cast.len() == fight.cast().len()
            && setup.cast.iter().zip(fight.cast()).all(is_same);
        fits.then_some(setup.id)
    }
}
