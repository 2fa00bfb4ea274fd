//! Which function carries out which order.

use firefight_content::Playable;
use firefight_rules::{Id, names};

use super::execution::{Execution, Halt};
use crate::CampaignRefusal;
use crate::order::{AskedChoices, FightOrder, Group};
use crate::state::Seat;

fn needs_a_fight_under_way(order: &FightOrder) -> bool {
    use FightOrder::{Auto, End, Next, Npcs, Surprise, TakeHeldAction};
    matches!(
        order,
        Next | Auto | Npcs | TakeHeldAction { .. } | Surprise { .. } | End
    )
}

impl<G: Playable> Execution<'_, G> {
    /// `healed_elsewhere` is what a rest does for members who are not in this fight.
    pub fn carry_out(
        &mut self,
        order: &FightOrder,
        healed_elsewhere: &[String],
    ) -> Result<(), Halt> {
        if self.state.ended && needs_a_fight_under_way(order) {
            return Err(CampaignRefusal::FightEnded.into());
        }
        match *order {
            FightOrder::Next => self.state.fight.next(&mut self.dice)?,
            FightOrder::Attack(ref attack) => self.attack(attack)?,
            FightOrder::Auto => self.play_whoever_is_up()?,
            FightOrder::Npcs => self.play_the_npcs()?,
            FightOrder::Act { who, ref action } => self.act(who, action)?,
            FightOrder::TakeHeldAction { who } => self.take_held_action(who)?,
            FightOrder::Surprise { ref side } => self.surprise(side.as_deref())?,
            FightOrder::Barrier {
                ref name,
                ref material,
            } => self.put_up_barrier(name, material)?,
            FightOrder::Add(ref arrival) => self.add(arrival)?,
            FightOrder::Remove { who } => self.remove(who)?,
            FightOrder::Hide { who } => self.hide(who)?,
            FightOrder::Reveal { who } => self.reveal(who)?,
            FightOrder::SetRule { ref key, ref value } => self.set_rule(key, value)?,
            FightOrder::SetLight { ref light } => self.set_scene("light", light)?,
            FightOrder::SetAir { ref air } => self.set_scene("air", air)?,
            FightOrder::SetFigure {
                who,
                ref figure,
                ref value,
            } => self.set_figure(who, figure, value)?,
            FightOrder::Damage {
                who,
                ref damage,
                resist,
            } => self.damage(who, damage, resist)?,
            FightOrder::Dice { who, own } => self.hand_over_dice(who, own)?,
            FightOrder::Ask { who, choices } => {
                self.reseat(who, &what_is_asked(choices), |seat| seat.asked = choices)?;
            }
            FightOrder::Note { ref text, secret } => {
                self.announce(text.replace(char::is_control, " "), !secret);
            }
            FightOrder::End => self.end(),
            FightOrder::Settle { who } => self.settle(who)?,
            FightOrder::Rest(rest) => self.rest(rest, healed_elsewhere)?,
        }
        Ok(())
    }

    fn hand_over_dice(&mut self, who: Group, own: bool) -> Result<(), CampaignRefusal> {
        let what = match own {
            true => "own dice, and own choices",
            false => "the program's dice and choices",
        };
        self.reseat(who, what, |seat| {
            seat.own_dice = own;
            seat.asked = match own {
                true => AskedChoices::ALL,
                false => AskedChoices::default(),
            };
        })
    }

    fn reseat(
        &mut self,
        group: Group,
        what: &str,
        change: impl Fn(&mut Seat),
    ) -> Result<(), CampaignRefusal> {
        let fight = &self.state.fight;
        let people: Vec<Id> = match group {
            Group::Players => fight
                .present()
                .filter(|&who| fight.is_player(who))
                .collect(),
            Group::One(who) => vec![who],
        };
        if people.is_empty() {
            return Err(CampaignRefusal::NoPlayers);
        }
        let names = names::list(people.iter().map(|&who| fight.name_of(who)), "and");
        for who in people {
            change(self.seat_mut(who));
        }
        self.note(format!("{names}: {what}."));
        Ok(())
    }
}

fn what_is_asked(choices: AskedChoices) -> String {
    let asked = [
        choices.defense.then_some("defenses"),
        choices.dice.then_some("defense dice"),
        choices.luck.then_some("luck"),
    ];
    match asked.into_iter().flatten().collect::<Vec<_>>() {
        asked if asked.is_empty() => "asked no choices".into(),
        asked => format!("asked about {}", names::list(asked, "and")),
    }
}
