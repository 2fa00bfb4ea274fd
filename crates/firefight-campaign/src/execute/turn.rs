//! What people do on their turn, whether ordered to or left to their tactics.

use firefight_analysis::{Director, Habits};
use firefight_content::Playable;
use firefight_rules::Rolled;
use firefight_rules::{Fight, Id, names};

use super::execution::{Execution, Halt};
use crate::CampaignRefusal;
use crate::order::{ActionOrder, AttackOrder};
use crate::state::GmLine;

/// How far tactics play on.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    PhaseEnds,
    PlayerIsUp,
}

impl<G: Playable> Execution<'_, G> {
    pub fn attack(&mut self, order: &AttackOrder) -> Result<(), Halt> {
        let fight = &self.state.fight;
        let attack = order.declare(fight)?;
        let caveat = G::caveat(fight, &attack);
        if self.state.ended {
            self.permit(Err(CampaignRefusal::AttackAfterEnd))?;
        } else {
            self.permit(fight.allows(&attack))?;
        }
        if let Some(caveat) = caveat {
            self.for_gm
                .push(GmLine::worded(|audience| caveat.worded(audience)));
        }
        Ok(self.state.fight.attack(&attack, &mut self.dice)?)
    }

    pub fn act(&mut self, who: Id, order: &ActionOrder) -> Result<(), Halt> {
        let action = order.declare(&self.state.fight, who)?;
        self.permit(self.state.fight.may(who, action))?;
        Ok(self.state.fight.perform(who, action, &mut self.dice)?)
    }

    pub fn take_held_action(&mut self, who: Id) -> Result<(), Halt> {
        let fight = &self.state.fight;
        if !fight.clock().holding.contains(&who) || !fight.is_standing(who) {
            let name = self.name_of(who);
            return Err(CampaignRefusal::NotHolding { name }.into());
        }
        Ok(self.state.fight.resume(who, &mut self.dice)?)
    }

    pub fn surprise(&mut self, side: Option<&str>) -> Result<(), Halt> {
        let fight = &mut self.state.fight;
        let side = side
            .map(|side| names::find("side", side, fight.sides()))
            .transpose()?;
        G::surprise(fight, side.map(|side| side as u16), &mut self.dice)?;
        self.note("Everyone rolls against surprise.");
        Ok(())
    }

    pub fn play_whoever_is_up(&mut self) -> Result<(), Halt> {
        self.play_by_tactics(Until::PhaseEnds)
    }

    pub fn play_the_npcs(&mut self) -> Result<(), Halt> {
        let fight = &self.state.fight;
        if let Some(player) = fight.clock().up.filter(|&who| fight.is_player(who)) {
            let name = self.name_of(player);
            return Err(CampaignRefusal::PlayerIsUp { name }.into());
        }
        self.play_by_tactics(Until::PlayerIsUp)
    }

    fn play_by_tactics(&mut self, until: Until) -> Result<(), Halt> {
        let fight = &mut self.state.fight;
        if fight.clock().up.is_none() {
            return Err(CampaignRefusal::NobodyToPlay.into());
        }
        if fight.is_decided() {
            return Err(CampaignRefusal::FightDecided.into());
        }
        let mut director = Director::new(fight, Habits::default())?;
        // While tactics play, all defend as they would in a simulation. Only NPCs go on doing so.
        let mut stays_wary: Vec<bool> = fight.statuses().iter().map(|status| status.wary).collect();
        fight.ids().for_each(|who| director.adopt(fight, who));
        // With no player left to stop at, it stops after a whole turn.
        let last_turn = fight.clock().turn + 1;
        while let Some(who) = fight.clock().up {
            if (until == Until::PlayerIsUp && fight.is_player(who))
                || fight.clock().turn > last_turn
            {
                break;
            }
            stays_wary[who.index()] |= !fight.is_player(who);
            // Someone who is still in hiding has no say in whether the turn moves on.
            let was_open = !fight.is_decided_as_known();
            let is_over =
                |fight: &Fight<G>| fight.is_decided() || (was_open && fight.is_decided_as_known());
            if fight.is_standing(who) {
                director.play(fight, who, &mut Rolled, &mut self.dice)?;
            }
            if !is_over(fight) {
                fight.next(&mut self.dice)?;
            }
            if until == Until::PhaseEnds || is_over(fight) {
                break;
            }
        }
        for who in fight.ids().filter(|who| !stays_wary[who.index()]) {
            fight.drop_guard(who);
        }
        Ok(())
    }
}
