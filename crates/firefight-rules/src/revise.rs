//! Changing a fight's people or rules while it is under way. What has happened in it stays.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Block, Clock, Combatant, Defect, Fight, Forbidden, Id, Lasting, Overrides, Refusal, Status,
};

/// All that changes in a fight, apart from its cast and rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct FightSnapshot<G: Lasting> {
    pub scene: G::Scene,
    pub clock: Clock,
    pub status: Vec<Status<G>>,
}

impl<G: Lasting> FightSnapshot<G> {
    pub fn of(fight: &Fight<G>) -> Self {
        Self {
            scene: fight.scene.clone(),
            clock: fight.clock.clone(),
            status: fight.status.clone(),
        }
    }

    /// The fight as it was then. Anyone who has joined since is as they are now.
    pub fn shown_in(&self, fight: &Fight<G>) -> Fight<G> {
        let mut shown = fight.clone();
        shown.scene.clone_from(&self.scene);
        shown.clock.clone_from(&self.clock);
        for (status, then) in shown.status.iter_mut().zip(&self.status) {
            *status = *then;
        }
        shown.count_heads();
        shown
    }

    /// Takes up what changed from `before` to `after`, apart from whose turn it is.
    pub fn follow(&mut self, before: &Self, after: &Self) {
        if before.scene != after.scene {
            self.scene.clone_from(&after.scene);
        }
        for (index, status) in after.status.iter().enumerate() {
            match self.status.get_mut(index) {
                Some(kept) if before.status.get(index) != Some(status) => *kept = *status,
                Some(_) => {}
                None => self.status.push(*status),
            }
        }
    }
}

impl<G: Lasting + Overrides> Fight<G> {
    /// A fight from its stored parts, if they fit each other. It runs no rule.
    pub fn restored(
        name: String,
        rules: Arc<G::Rules>,
        sides: Vec<String>,
        cast: Vec<Combatant<G>>,
        snapshot: FightSnapshot<G>,
    ) -> Option<Self> {
        let has_a_side = |status: &Status<G>| usize::from(status.side) < sides.len();
        if snapshot.status.len() != cast.len() || !snapshot.status.iter().all(has_a_side) {
            return None;
        }
        let mut fight = Self::new(name, rules, snapshot.scene);
        fight.set_sides(sides);
        fight.cast = cast;
        fight.clock = snapshot.clock;
        fight.status = snapshot.status;
        fight.count_heads();
        Some(fight)
    }

    /// Sets one of the game's keys for a condition. `weapon` is for ammunition.
    pub fn set_condition(
        &mut self,
        who: Id,
        key: &str,
        weapon: usize,
        value: &str,
    ) -> Result<(), Refusal> {
        G::adjust(self, who, key, weapon, value)?;
        self.recount(who);
        Ok(())
    }

    pub fn rest(&mut self, who: Id, hours: i32) {
        G::rest(self, who, hours);
        self.recount(who);
    }

    /// Someone stops defending as tactics would, and goes back to their standing orders.
    pub fn drop_guard(&mut self, who: Id) {
        self.status[who.index()].wary = false;
    }
    /// Gives someone other figures, and perhaps another side. With `rearms`, their ammunition is
    /// as the new stat block has it.
    pub fn take_figures(
        &mut self,
        who: Id,
        figures: Combatant<G>,
        rearms: bool,
    ) -> Result<(), Defect> {
        let fresh = G::condition(self, &figures)?;
        self.restate(who, &figures, &fresh, rearms);
        let side = self.side_for(&figures.person.side);
        let status = &mut self.status[who.index()];
        status.side = side;
        status.last_weapon.take_if(|_| rearms);
        self.count_heads();
        self.swap_in(who, figures);
        Ok(())
    }

    /// Gives someone another stat block's figures, wounds and ammunition. Their stance stays.
    pub fn take_figures_and_wear(&mut self, who: Id, other: Combatant<G>) -> Result<(), Defect> {
        let fresh = G::condition(self, &other)?;
        self.restate(who, &other, &fresh, true);
        G::take_wounds(self.condition_mut(who), &fresh);
        let has_other_weapons = G::weapons(&other.block.kit) != G::weapons(self.kit(who));
        self.status[who.index()]
            .last_weapon
            .take_if(|_| has_other_weapons);
        self.swap_in(who, other);
        Ok(())
    }

    fn restate(&mut self, who: Id, new: &Combatant<G>, fresh: &G::Condition, ammo: bool) {
        let old_orders = &self.cast[who.index()].person.tactics.defense;
        let has_new_orders = new.person.tactics.defense != *old_orders;
        G::restate(self.condition_mut(who), fresh, ammo, has_new_orders);
    }

    fn swap_in(&mut self, who: Id, combatant: Combatant<G>) {
        let pool = G::luck_pool(self, who);
        self.cast[who.index()] = combatant;
        self.follow_luck_pool(who, pool);
        self.recount(who);
    }

    /// Puts the fight under other rules. After a refusal it must be thrown away.
    pub fn take_rules(&mut self, rules: G::Rules) -> Result<(), Refusal> {
        G::prepare_scene(&rules, &mut self.scene)?;
        for who in self.ids() {
            let mut condition = *self.condition(who);
            let rows = G::take_rows(&self.rules, &mut condition);
            G::put_rows(&rules, &mut condition, &rows).map_err(|lost| match lost {
                Forbidden::LostRow { what, name, .. } => Forbidden::LostRow {
                    what,
                    name,
                    who: Some(self.who(who)),
                },
                other => other,
            })?;
            *self.condition_mut(who) = condition;
        }
        let pools: Vec<i32> = self.ids().map(|who| G::luck_pool(self, who)).collect();
        for who in &mut self.cast {
            who.block = Block::stored(&rules, who.block.sheet.clone())
                .map_err(|defect| defect.under(&who.person.name))?;
        }
        self.rules = Arc::new(rules);
        for (who, pool) in self.ids().zip(pools) {
            self.follow_luck_pool(who, pool);
            self.recount(who);
        }
        Ok(())
    }

    /// Gives someone another name, and returns the one that they had.
    pub fn rename(&mut self, who: Id, name: String) -> String {
        std::mem::replace(&mut self.cast[who.index()].person.name, name)
    }

    /// Puts someone somewhere, at no cost to them.
    pub fn place(&mut self, who: Id, position: i32) {
        self.status[who.index()].position = position;
        G::withdraw(self, who);
    }

    /// Takes someone out of the fight. If they were up, nobody is, and it tells so.
    pub fn take_out(&mut self, who: Id) -> bool {
        self.status[who.index()].gone = true;
        self.recount(who);
        self.clock.holding.retain(|&holder| holder != who);
        self.clock.up.take_if(|up| *up == who).is_some()
    }

    /// Someone who had left is there again. `enter` gives them their turns, if they have none.
    pub fn bring_back(&mut self, who: Id) {
        self.status[who.index()].gone = false;
        self.recount(who);
    }

    /// The players who must be settled before anyone rests.
    pub fn holding_up_rest(&self) -> impl Iterator<Item = Id> {
        self.dying()
            .filter(|&who| G::REST_WAITS && self.is_player(who))
    }
}
