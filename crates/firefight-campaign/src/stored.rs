//! A fight's stored form. Loading one resolves its names, and neither rolls nor checks anything anew.

use std::sync::Arc;

use firefight_content::Playable;
use firefight_rules::{Block, Clock, Combatant, Fight, Id, Person, Rows, Status};
use serde::{Deserialize, Serialize};

use crate::curtain::Curtain;
use crate::seats::Seat;
use crate::session::{Attempt, Pending};
use crate::{Error, Session};

/// What seldom changes, stored once and shared by many entries.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Setup<G: Playable> {
    name: String,
    rules: G::Rules,
    sides: Vec<String>,
    sheets: Vec<G::Sheet>,
    /// Each with an index into `sheets`.
    people: Vec<(Person, usize)>,
}

impl<G: Playable> Setup<G> {
    pub fn of(fight: &Fight<G>) -> Self {
        let mut sheets = Vec::new();
        let person = |who: &Combatant<G>| {
            if sheets.last() != Some(&who.block.sheet) {
                sheets.push(who.block.sheet.clone());
            }
            (who.person.clone(), sheets.len() - 1)
        };
        let people = fight.cast.iter().map(person).collect();
        Self {
            name: fight.name.clone(),
            rules: (*fight.rules).clone(),
            sides: fight.sides.clone(),
            sheets,
            people,
        }
    }

    /// It has its cast, and waits for `Session::restore` to give it a state.
    pub fn into_fight(mut self) -> Result<Fight<G>, Error> {
        G::prepare(&mut self.rules).map_err(Error::damaged)?;
        let blocks = self
            .sheets
            .into_iter()
            .map(|sheet| Block::<G>::stored(&self.rules, sheet));
        let blocks: Vec<_> = blocks.collect::<Result<_, _>>().map_err(Error::damaged)?;
        let combatant = |(person, sheet): (Person, usize)| {
            Some(Combatant {
                person,
                block: Arc::clone(blocks.get(sheet)?),
            })
        };
        let cast: Option<Vec<_>> = self.people.into_iter().map(combatant).collect();

        let mut fight = Fight::new(self.name, Arc::new(self.rules), G::Scene::default());
        fight.cast = cast.ok_or_else(|| Error::damaged("someone has no stat block"))?;
        fight.sides = self.sides;
        Ok(fight)
    }
}

/// A setup that is in the file, to tell whether a fight still has it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredSetup<G: Playable> {
    id: i64,
    rules: Arc<G::Rules>,
    sides: Vec<String>,
    cast: Vec<Combatant<G>>,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct State<G: Playable> {
    scene: G::Scene,
    clock: Clock,
    status: Vec<Status<G>>,
    /// What each status would otherwise hold as indices into the rules' tables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rows: Vec<(Id, Rows)>,
    seats: Vec<Seat>,
    ended: bool,
    pending: Option<Pending<G>>,
    last_attack: Option<Attempt>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    curtain: Option<Curtain<G>>,
}

impl<G: Playable> Session<G> {
    /// The state as the rules hold it.
    pub(crate) fn plain_state(&self) -> State<G> {
        State {
            scene: self.fight.scene.clone(),
            clock: self.fight.clock.clone(),
            status: self.fight.status.clone(),
            rows: Vec::new(),
            seats: self.seats.clone(),
            ended: self.ended,
            pending: self.pending.clone(),
            last_attack: self.last_attack.clone(),
            curtain: self.curtain.clone(),
        }
    }

    /// The state as it is stored.
    pub(crate) fn state(&self) -> State<G> {
        let mut state = self.plain_state();
        for (who, status) in self.fight.ids().zip(&mut state.status) {
            let rows = G::take_rows(&self.fight.rules, &mut status.condition);
            state
                .rows
                .extend((rows != Rows::default()).then_some((who, rows)));
        }
        state
    }

    pub(crate) fn restore(mut fight: Fight<G>, state: State<G>) -> Result<Self, Error> {
        let State {
            scene,
            clock,
            mut status,
            rows,
            seats,
            ended,
            pending,
            last_attack,
            curtain,
        } = state;
        let fits = status.len() == fight.cast.len()
            && seats.len() == fight.cast.len()
            && status
                .iter()
                .all(|status| usize::from(status.side) < fight.sides.len())
            && rows.iter().all(|(who, _)| who.index() < status.len());
        if !fits {
            return Err(Error::damaged("a state does not fit its cast"));
        }
        for (who, rows) in &rows {
            G::put_rows(&fight.rules, &mut status[who.index()].condition, rows)
                .map_err(Error::damaged)?;
        }
        fight.scene = scene;
        fight.clock = clock;
        fight.status = status;
        fight.muster();
        Ok(Self {
            seats,
            ended,
            pending,
            last_attack,
            curtain,
            ..Self::at_rest(fight)
        })
    }

    /// Notes that its setup is in the file, under this number.
    #[must_use]
    pub(crate) fn stored_with(self, id: i64) -> Self {
        let Fight {
            rules, sides, cast, ..
        } = &self.fight;
        let setup = StoredSetup {
            id,
            rules: Arc::clone(rules),
            sides: sides.clone(),
            cast: cast.clone(),
        };
        Self {
            setup: Some(Arc::new(setup)),
            ..self
        }
    }

    /// The number of the stored setup, if it still fits.
    pub(crate) fn stored_setup(&self) -> Option<i64> {
        let fight = &self.fight;
        let same = |(a, b): (&Combatant<G>, &Combatant<G>)| {
            a.person == b.person && Arc::ptr_eq(&a.block, &b.block)
        };
        let fits = |setup: &&Arc<StoredSetup<G>>| {
            Arc::ptr_eq(&setup.rules, &fight.rules)
                && setup.sides == fight.sides
                && setup.cast.len() == fight.cast.len()
                && setup.cast.iter().zip(&fight.cast).all(same)
        };
        self.setup.as_ref().filter(fits).map(|setup| setup.id)
    }
}
