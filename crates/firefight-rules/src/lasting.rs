//! What outlasts a moment: the parts of a sheet, the state that is stored, and what follows a
//! fight.

use serde::{Deserialize, Serialize};

use crate::notation::is_default;
use crate::{Fight, Forbidden, Id, Setting, Source, Turns};

/// The rows of the rules' tables that a condition points to, by name, so that the tables can
/// change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rows {
    #[serde(skip_serializing_if = "is_default")]
    pub cover: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub wounded_in: Vec<String>,
}

pub trait Lasting: Turns {
    /// Whether rest is refused until the dying are settled.
    const REST_WAITS: bool;

    /// The sheet with all that the fight now holds of this person.
    fn as_it_stands(fight: &Fight<Self>, who: Id) -> Self::Sheet;

    /// Takes the ammunition, or the standing order for defense, from a changed stat block's `fresh`
    /// condition.
    fn restate(condition: &mut Self::Condition, fresh: &Self::Condition, ammo: bool, defense: bool);

    /// Takes the wounds of a `fresh` condition, and leaves the stance as it is.
    fn take_wounds(condition: &mut Self::Condition, fresh: &Self::Condition);

    /// Sets the Karma or plot points in hand.
    fn set_luck(condition: &mut Self::Condition, points: i32);

    /// The luck that someone's figures give them for each fight. Plot points have no such pool.
    fn luck_pool(_fight: &Fight<Self>, _who: Id) -> i32 {
        0
    }

    /// Takes a condition's indices into the tables out of it, as names.
    fn take_rows(_rules: &Self::Rules, _condition: &mut Self::Condition) -> Rows {
        Rows::default()
    }

    /// Puts them back, under rules that may have changed.
    fn put_rows(
        _rules: &Self::Rules,
        _condition: &mut Self::Condition,
        _rows: &Rows,
    ) -> Result<(), Forbidden> {
        Ok(())
    }

    /// Whether someone may yet die of their wounds.
    fn is_dying(fight: &Fight<Self>, who: Id) -> bool;

    /// After a fight: rolls until each of `patients`, who are all of one side, is stable or dead.
    fn settle<C: Source<Self>>(
        fight: &mut Fight<Self>,
        patients: &[Id],
        source: &mut C,
    ) -> Result<(), C::Pause>;

    fn rest(fight: &mut Fight<Self>, who: Id, hours: i32);
}

impl<G: Lasting> Fight<G> {
    /// The figures and the wear: what someone takes into their next fight.
    pub fn carried_sheet(&self, who: Id) -> G::Sheet {
        let now = G::as_it_stands(self, who);
        G::Setting::assemble(&now, Some(&now), None)
    }

    /// After a change of figures or rules, from a pool of `before`: what was spent stays spent, and
    /// no more.
    pub(crate) fn follow_luck_pool(&mut self, who: Id, before: i32) {
        let points = G::luck(self.condition(who)) + G::luck_pool(self, who) - before;
        G::set_luck(self.condition_mut(who), points.max(0));
    }

    /// Takes what a ledger says was spent.
    pub fn pay(&mut self, ledger: &firefight_dice::Ledger) {
        for (who, points) in ledger.charges() {
            let left = G::luck(self.condition(who)) - points;
            G::set_luck(self.condition_mut(who), left);
        }
    }

    /// Those who may yet die of their wounds. An NPC who has left takes their fate with them.
    pub fn dying(&self) -> impl Iterator<Item = Id> {
        self.ids().filter(|&who| {
            G::is_dying(self, who) && (!self.status[who.index()].gone || self.is_player(who))
        })
    }

    /// Settles those of the dying who are `wanted`, a side at a time. Someone hidden is tended
    /// apart, where no player sees it.
    pub fn settle<C: Source<G>>(
        &mut self,
        wanted: impl Fn(Id) -> bool,
        source: &mut C,
    ) -> Result<(), C::Pause> {
        let mut waiting: smallvec::SmallVec<[Id; 16]> =
            self.dying().filter(|&who| wanted(who)).collect();
        let group = |fight: &Self, who: Id| (fight.screen_for(who), fight.status[who.index()].side);
        waiting.sort_unstable_by_key(|&who| (group(self, who), who));
        let mut waiting = &waiting[..];
        while let Some(&first) = waiting.first() {
            let size = waiting
                .iter()
                .take_while(|&&who| group(self, who) == group(self, first))
                .count();
            let (patients, rest) = waiting.split_at(size);
            source.behind_screen(self.screen_for(first), |source| {
                G::settle(self, patients, source)
            })?;
            waiting = rest;
        }
        Ok(())
    }

    /// Those on someone's side who could give them first aid. Someone hidden tends only the hidden.
    pub(crate) fn medics_for(&self, patient: Id) -> impl Iterator<Item = Id> {
        let may_show = move |who: Id| !self.is_hidden(who) || self.is_hidden(patient);
        self.ids().filter(move |&who| {
            self.is_standing(who) && !self.are_foes(who, patient) && may_show(who)
        })
    }
}
