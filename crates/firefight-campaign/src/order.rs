//! Carries out an order on a session. The caller throws the session away unless it finishes.

use firefight_analysis::{Director, Habits, Rolled};
use firefight_content::Playable;
use firefight_dice::Question;
use firefight_rules::limits::{self, DISTANCE, NOTES_LENGTH};
use firefight_rules::{Action, Fight, Id, Line, LineKind, Refusal, Stop, names, refuse};

use crate::command::{Actor, By, Effort, Hand, Matter, Order};
use crate::household::MemberAlone;
use crate::query::declare;
use crate::seats::Seat;
use crate::session::{Desk, Session};

pub(crate) type Outcome = Result<(), Stop<Question>>;

pub(crate) struct Run<'a, G: Playable> {
    pub session: &'a mut Session<G>,
    pub desk: Desk<G>,
    pub force: bool,
    /// For `add`.
    pub party: &'a [MemberAlone<G>],
    /// For `rest`: what it does for members who are not in this fight.
    pub healed_elsewhere: Vec<String>,
    pub remarks: Vec<Remark>,
}

/// A line that goes before the working.
pub(crate) struct Remark {
    pub line: Line,
    pub is_for_gm: bool,
    pub is_public: bool,
}

pub(crate) fn whoever<G: Playable>(fight: &Fight<G>, name: Option<&str>) -> Result<Id, Refusal> {
    name.map_or_else(
        || {
            fight
                .clock
                .up
                .ok_or_else(|| Refusal("nobody is up: say who".into()))
        },
        |name| fight.find(name),
    )
}

impl<G: Playable> Run<'_, G> {
    pub fn remark(&mut self, text: String, public: bool) {
        let line = Line::new(
            if public {
                LineKind::Deed
            } else {
                LineKind::Note
            },
            text,
        );
        self.remarks.push(Remark {
            line,
            is_for_gm: true,
            is_public: public,
        });
    }

    /// What came of the last remark.
    pub fn report(&mut self, text: String, public: bool) {
        self.remarks.push(Remark {
            line: Line::new(LineKind::Result, text),
            is_for_gm: true,
            is_public: public,
        });
    }

    fn damage(&mut self, name: &str, damage: &str, resist: bool) -> Outcome {
        let fight = &mut self.session.fight;
        let who = fight.find(name)?;
        let harm = G::hazard(fight, who, damage, resist, &mut self.desk)?;
        fight.harm(who, harm, &mut self.desk);
        let text = format!(
            "The GM deals {damage} to {}{}.",
            fight.name_of(who),
            if resist { "" } else { ", unresisted" }
        );
        // With no heading of its own, players would take the wound for part of the last attack.
        if !fight.is_hidden(who) {
            let line = Line::new(
                LineKind::Deed,
                format!("{} is in harm's way.", fight.name_of(who)),
            );
            self.remarks.push(Remark {
                line,
                is_for_gm: false,
                is_public: true,
            });
        }
        self.remark(text, false);
        Ok(())
    }

    pub fn seat(&self, who: Id) -> &Seat {
        &self.desk.roller.seats.seats[who.index()]
    }

    pub fn seat_mut(&mut self, who: Id) -> &mut Seat {
        &mut self.desk.roller.seats.seats[who.index()]
    }

    /// Passes what the rules allow, and what the GM forces.
    pub fn permit(&mut self, allowed: Result<(), Refusal>) -> Result<(), Refusal> {
        match allowed {
            Err(why) if self.force => {
                self.remark(format!("Forced by the GM, although {why}."), false)
            }
            other => other?,
        }
        Ok(())
    }

    fn act(
        &mut self,
        who: &Option<String>,
        action: impl FnOnce(&Fight<G>, Id) -> Result<Action, Refusal>,
    ) -> Outcome {
        let fight = &self.session.fight;
        let who = whoever(fight, who.as_deref())?;
        let action = action(fight, who)?;
        self.permit(fight.may(who, action))?;
        self.session
            .fight
            .perform(who, action, &mut self.desk)
            .map_err(Stop::Paused)
    }

    pub fn carry_out(&mut self, order: &Order) -> Outcome {
        let (ended, fight, desk) = (self.session.ended, &mut self.session.fight, &mut self.desk);
        if ended
            && matches!(
                order,
                Order::Next
                    | Order::Auto
                    | Order::Npcs
                    | Order::Act { .. }
                    | Order::Surprise { .. }
                    | Order::End
            )
        {
            refuse!("this fight has ended: `undo` that, or `start` another");
        }
        match order {
            Order::Next => fight.next(desk).map_err(Stop::Paused)?,
            Order::Attack(aim) => {
                let attack = declare(fight, &aim.names, &aim.options.0)?;
                let (allowed, caveat) = (fight.allows(&attack), G::caveat(fight, &attack));
                self.permit(if ended {
                    Err(Refusal("this fight has ended".into()))
                } else {
                    allowed
                })?;
                caveat
                    .into_iter()
                    .for_each(|caveat| self.remark(caveat, false));
                self.session
                    .fight
                    .attack(&attack, &mut self.desk)
                    .map_err(Stop::Paused)?;
            }
            Order::Auto | Order::Npcs => self.autoplay(matches!(order, Order::Npcs))?,
            Order::Declare {
                count,
                by: By { by },
            } => self.act(by, |_, _| Ok(Action::Declare(*count)))?,
            Order::Move { to, by: By { by } } => self.act(by, |fight, who| {
                destination(fight, who, to).map(Action::Move)
            })?,
            Order::Reload {
                weapon,
                by: By { by },
            } => {
                self.act(by, |fight, who| {
                    weapon
                        .as_ref()
                        .map_or(Ok(fight.usual_weapon(who)), |name| {
                            fight.find_weapon(who, name)
                        })
                        .map(Action::Reload)
                })?;
            }
            Order::Ready {
                weapon,
                by: By { by },
            } => self.act(by, |fight, who| {
                fight.find_weapon(who, weapon).map(Action::Ready)
            })?,
            Order::Aid {
                patient,
                by: By { by },
            } => self.act(by, |fight, _| fight.find(patient).map(Action::FirstAid))?,
            Order::Aim(Actor { who }) => self.act(who, |_, _| Ok(Action::Aim))?,
            Order::Stand(Actor { who }) => self.act(who, |_, _| Ok(Action::Stand))?,
            Order::Prone(Actor { who }) => self.act(who, |_, _| Ok(Action::DropProne))?,
            Order::Duck(Actor { who }) => self.act(who, |_, _| Ok(Action::Duck))?,
            Order::Other(Actor { who }) => self.act(who, |_, _| Ok(Action::Other))?,
            Order::Hold(Actor { who }) => self.act(who, |_, _| Ok(Action::Hold))?,
            Order::Dodge(Actor { who }) => self.act(who, |_, _| Ok(Action::Dodge))?,
            Order::Block(Actor { who }) => self.act(who, |_, _| Ok(Action::Block))?,
            Order::AllOut {
                effort: Effort::Attack,
                by: By { by },
            } => self.act(by, |_, _| Ok(Action::AllOutAttack))?,
            Order::AllOut {
                effort: Effort::Defense,
                by: By { by },
            } => self.act(by, |_, _| Ok(Action::AllOutDefense))?,
            Order::Act { who } => {
                let who = fight.find(who)?;
                if !fight.clock.holding.contains(&who) || !fight.is_standing(who) {
                    refuse!("{} is not holding an action", fight.name_of(who));
                }
                fight.resume(who, desk).map_err(Stop::Paused)?;
            }
            Order::Surprise { side } => {
                let side = side
                    .as_ref()
                    .map(|side| names::find("side", side, &fight.sides))
                    .transpose()?;
                G::surprise(fight, side.map(|side| side as u16), desk)?;
                self.remark("Everyone rolls against surprise.".into(), false);
            }
            Order::Barrier { name, material } => {
                G::adjust_scene(fight, "barrier", name, material)?;
                self.remark(format!("The GM puts up {name}, of {material}."), false);
            }
            Order::Add(arrival) => self.add(arrival)?,
            Order::Remove { who } => self.remove(who)?,
            Order::Hide { who } => self.set_hidden(who, true)?,
            Order::Reveal { who } => self.set_hidden(who, false)?,
            Order::Set { words } => self.set(words)?,
            Order::Damage {
                who,
                damage,
                resist,
            } => self.damage(who, &damage.join(" "), *resist)?,
            Order::Dice { who, hand } => {
                let own = *hand == Hand::Own;
                self.reseat(
                    who,
                    if own {
                        "own dice, and own choices"
                    } else {
                        "the program's dice and choices"
                    },
                    |seat| (seat.own_dice, seat.asked) = (own, [own; 3]),
                )?;
            }
            Order::Ask { who, matters } => {
                let asked = [Matter::Defense, Matter::Dice, Matter::Luck]
                    .map(|matter| matters.contains(&matter));
                self.reseat(who, "new standing orders", |seat| seat.asked = asked)?;
            }
            Order::Note { text, secret } => {
                let text = text.join(" ").replace(char::is_control, " ");
                if text.len() > NOTES_LENGTH {
                    refuse!("a note has at most {NOTES_LENGTH} bytes");
                }
                self.remark(text, !secret);
            }
            Order::End => self.end(),
            Order::Settle { who } => self.settle(who.as_deref())?,
            Order::Rest(rest) => self.rest(rest)?,
        }
        Ok(())
    }

    fn reseat(
        &mut self,
        name: &str,
        what: &str,
        change: impl Fn(&mut Seat),
    ) -> Result<(), Refusal> {
        let fight = &self.session.fight;
        let people: Vec<Id> = if name.eq_ignore_ascii_case("players") {
            fight
                .present()
                .filter(|&who| fight.is_player(who))
                .collect()
        } else {
            vec![fight.find(name)?]
        };
        if people.is_empty() {
            refuse!("this fight has no players");
        }
        people
            .iter()
            .for_each(|who| change(&mut self.desk.roller.seats.seats[who.index()]));
        let text = format!(
            "{}: {what}.",
            names::list(people.iter().map(|&who| fight.name_of(who)), "and")
        );
        self.remark(text, false);
        Ok(())
    }

    /// Plays whoever is up and moves on. With `all`, it goes on until a player is up.
    fn autoplay(&mut self, all: bool) -> Outcome {
        let (fight, desk) = (&mut self.session.fight, &mut self.desk);
        let first = whoever(fight, None).map_err(|_| Refusal("nobody is up: use `next`".into()))?;
        if all && fight.is_player(first) {
            refuse!(
                "{} is a player: use `next` first, or `auto` to play them",
                fight.name_of(first)
            );
        }
        if fight.is_decided() {
            refuse!("only one side is standing: `end` the fight");
        }
        let mut director = Director::new(fight, Habits::default())?;
        // While tactics play, everyone defends as they would in a simulation. Only NPCs go on doing so.
        let mut stays_wary: Vec<bool> = fight.status.iter().map(|status| status.wary).collect();
        fight.ids().for_each(|who| director.adopt(fight, who));
        // With no player left to stop at, it stops after a whole turn.
        let last_turn = fight.clock.turn + 1;
        while let Some(who) = fight
            .clock
            .up
            .filter(|&who| !(all && fight.is_player(who)) && fight.clock.turn <= last_turn)
        {
            stays_wary[who.index()] |= !fight.is_player(who);
            // Someone who is still in hiding has no say in whether the turn moves on.
            let was_open = !fight.is_decided_as_known();
            let is_over =
                |fight: &Fight<G>| fight.is_decided() || (was_open && fight.is_decided_as_known());
            if fight.is_standing(who) {
                director
                    .play(fight, who, &mut Rolled, desk)
                    .map_err(Stop::Paused)?;
            }
            if is_over(fight) {
                break;
            }
            fight.next(desk).map_err(Stop::Paused)?;
            if !all || is_over(fight) {
                break;
            }
        }
        fight
            .status
            .iter_mut()
            .zip(stays_wary)
            .for_each(|(status, stays)| status.wary &= stays);
        Ok(())
    }
}

/// A position, or as near to someone as this phase allows.
fn destination<G: Playable>(fight: &Fight<G>, who: Id, to: &str) -> Result<i32, Refusal> {
    if to.parse::<i64>().is_ok() {
        return limits::number(to, -DISTANCE, DISTANCE);
    }
    let other = fight.find(to)?;
    fight.toward(who, other).ok_or_else(|| {
        Refusal(format!(
            "{} can get no nearer to {}",
            fight.name_of(who),
            fight.name_of(other)
        ))
    })
}
