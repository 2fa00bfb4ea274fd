//! The working in words, told to the GM or to the players.

use firefight_dice::{Entry, Part, Question, Request, Roll};
use serde::{Deserialize, Serialize};

use crate::names::counted;
use crate::notation::is_default;
use crate::{Action, Event, Fight, Game, Id};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Turn,
    /// What someone sets out to do.
    Deed,
    Roll,
    Step,
    Result,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub value: i32,
    pub sides: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub success: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub kind: LineKind,
    pub text: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<Face>,
    /// What a roll came to.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub result: String,
}

impl Line {
    pub fn new(kind: LineKind, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            faces: Vec::new(),
            result: String::new(),
        }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self::new(LineKind::Note, text)
    }

    /// Whether the lines that follow belong to it.
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, LineKind::Deed | LineKind::Turn)
    }

    /// Whether it is working, which a summary leaves out.
    pub fn is_detail(&self) -> bool {
        matches!(self.kind, LineKind::Roll | LineKind::Step)
    }
}

impl std::fmt::Display for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)?;
        if !self.faces.is_empty() {
            write!(
                f,
                " [{}]",
                self.faces
                    .iter()
                    .map(|face| face.value.to_string())
                    .collect::<Vec<_>>()
                    .join(" ")
            )?;
        }
        if self.result.is_empty() {
            Ok(())
        } else {
            write!(f, " = {}", self.result)
        }
    }
}

/// A fight as one audience knows it.
#[derive(Clone, Copy)]
pub struct Voice<'a, G: Game> {
    pub fight: &'a Fight<G>,
    pub gm: bool,
}

impl<'a, G: Game> Voice<'a, G> {
    pub fn gm(fight: &'a Fight<G>) -> Self {
        Self { fight, gm: true }
    }

    pub fn players(fight: &'a Fight<G>) -> Self {
        Self { fight, gm: false }
    }

    pub fn sees(self, who: Id) -> bool {
        self.gm || !self.fight.status[who.index()].hidden
    }

    /// Whether this person's figures may be shown.
    pub fn knows(self, who: Id) -> bool {
        self.gm || (self.fight.is_player(who) && self.sees(who))
    }

    /// The name, if this audience knows that the person is there.
    pub fn seen(self, who: Id) -> Option<&'a str> {
        self.sees(who).then(|| self.fight.name_of(who))
    }

    /// The name, if this audience may have the person's figures.
    pub fn known(self, who: Id) -> Option<&'a str> {
        self.knows(who).then(|| self.fight.name_of(who))
    }

    pub fn weapon(self, who: Id, weapon: usize) -> &'a str {
        G::weapons(self.fight.kit(who))
            .get(weapon)
            .copied()
            .unwrap_or("weapon")
    }

    /// "A attacks B", as far as this audience can tell. `how` is for those who know the attacker.
    pub fn attack(
        self,
        attacker: Id,
        targets: &[Id],
        how: impl FnOnce() -> String,
    ) -> Option<(LineKind, String)> {
        let seen: Vec<&str> = targets
            .iter()
            .filter_map(|&target| self.seen(target))
            .collect();
        let whom = match (seen.is_empty(), targets.is_empty()) {
            (true, _) if !self.sees(attacker) => return None,
            (true, true) => "a barrier".into(),
            (true, false) => "something unseen".into(),
            (false, _) => crate::names::list(seen, "and"),
        };
        let how = if self.knows(attacker) {
            how()
        } else {
            String::new()
        };
        Some((
            LineKind::Deed,
            format!(
                "{} attacks {whom}{how}.",
                self.seen(attacker).unwrap_or("Someone unseen")
            ),
        ))
    }

    pub fn lines(self, entries: &[Entry<Event<G>>]) -> Vec<Line> {
        let line = |entry: &Entry<Event<G>>| match entry {
            Entry::Roll(roll) if roll.question.screened.is_some() && !self.gm => None,
            Entry::Roll(roll) => Some(Line::of_roll(roll, self.known(roll.question.who)?, self.gm)),
            Entry::Event(event) => self.event(event).map(|(kind, text)| Line::new(kind, text)),
        };
        entries.iter().filter_map(line).collect()
    }

    fn event(self, event: &Event<G>) -> Option<(LineKind, String)> {
        Some(match *event {
            Event::Turn(turn) => (LineKind::Turn, format!("Turn {turn}")),
            Event::Up(slot) if self.gm => (
                LineKind::Note,
                format!("{} is up, at {}.", self.seen(slot.who)?, slot.phase),
            ),
            Event::Up(_) => return None,
            Event::Acts(who, action) => (
                LineKind::Deed,
                format!("{} {}.", self.seen(who)?, self.deed(who, action)?),
            ),
            Event::Flees(who) => (
                LineKind::Result,
                format!("{} breaks and runs.", self.seen(who)?),
            ),
            Event::Becomes(who, health) => (
                LineKind::Result,
                format!("{} is {health}.", self.seen(who)?),
            ),
            Event::Rule(ref step) => return G::narrate(step, self),
        })
    }

    fn deed(self, who: Id, action: Action) -> Option<String> {
        let weapon = |weapon| {
            if self.knows(who) {
                format!("the {}", self.weapon(who, weapon))
            } else {
                "a weapon".into()
            }
        };
        Some(match action {
            Action::Declare(count) => self
                .known(who)
                .map(|_| format!("declares {}", counted(count, "action", "actions")))?,
            Action::Aim => "takes aim".into(),
            Action::Move(to) if self.knows(who) => format!("moves to {to} {}", G::UNIT),
            Action::Move(_) => "moves".into(),
            Action::Reload(index) => format!("reloads {}", weapon(index)),
            Action::Ready(index) => format!("readies {}", weapon(index)),
            Action::Stand => "stands up".into(),
            Action::DropProne => "drops prone".into(),
            Action::Duck => "ducks behind cover".into(),
            Action::FirstAid(patient) => format!("gives first aid to {}", self.seen(patient)?),
            Action::Dodge => "dodges for the turn".into(),
            Action::Block => "blocks for the turn".into(),
            Action::AllOutAttack => "goes all out to attack".into(),
            Action::AllOutDefense => "goes all out to defend".into(),
            Action::Hold => "holds an action".into(),
            Action::Other => "takes an action".into(),
        })
    }
}

impl Line {
    /// Players are not shown a blind roll's target number, or anything that gives it away.
    pub fn of_roll(roll: &Roll, name: &str, gm: bool) -> Self {
        let (question, answer) = (&roll.question, &roll.answer);
        let open = gm || !question.blind;
        let modifiers = |signed_first| parts(&roll.modifiers, signed_first);
        let (what, faces, result) = match &question.request {
            Request::Choice { options, .. } => (
                options[answer.result as usize].clone(),
                Vec::new(),
                String::new(),
            ),
            Request::Total(dice) => {
                let faces = dice.sides().zip(&answer.faces).map(|(sides, &value)| Face {
                    value,
                    sides,
                    success: false,
                });
                let steps = if roll.modifiers.is_empty() {
                    String::new()
                } else {
                    format!(", with steps{}", modifiers(true))
                };
                let what = if dice.highest() == 0 {
                    "no dice".into()
                } else {
                    dice.to_string()
                };
                (
                    format!("{what}{}{steps}", parts(&roll.dice, false)),
                    faces.collect(),
                    answer.result.to_string(),
                )
            }
            Request::Successes(pool) => {
                let face = |&value: &i32| Face {
                    value,
                    sides: 6,
                    success: open && value >= pool.target.into(),
                };
                let (dice, faces) = (
                    counted(pool.dice, "die", "dice"),
                    answer.faces.iter().map(face).collect(),
                );
                let botch = if roll.is_all_ones() {
                    ", and a botch: every die is a 1"
                } else {
                    ""
                };
                if open {
                    let sum = if roll.modifiers.len() > 1
                        || !roll.modifiers.iter().all(|part| part.name == "base")
                    {
                        modifiers(false)
                    } else {
                        String::new()
                    };
                    let what = format!(
                        "{dice}{} against {}{sum}",
                        parts(&roll.dice, false),
                        pool.target
                    );
                    (
                        what,
                        faces,
                        counted(answer.result, "success", "successes") + botch,
                    )
                } else {
                    (dice, faces, String::new())
                }
            }
        };
        let who = if name.is_empty() {
            String::new()
        } else {
            format!("{name}, {}: ", question.why)
        };
        Self {
            kind: LineKind::Roll,
            text: who + &what,
            faces,
            result,
        }
    }
}

fn parts(parts: &[Part], signed_first: bool) -> String {
    let part = |(index, part): (usize, &Part)| match part.value {
        None => part.name.clone(),
        Some(value) if index == 0 && !signed_first => format!("{} {value}", part.name),
        Some(value) => format!("{} {value:+}", part.name),
    };
    if parts.is_empty() {
        String::new()
    } else {
        format!(
            " ({})",
            parts
                .iter()
                .enumerate()
                .map(part)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}

/// "Blade: 8 dice, need 4s (attack)".
pub fn question_text(question: &Question, name: &str, gm: bool) -> String {
    let why = &question.why;
    match &question.request {
        Request::Total(dice) => format!("{name}: roll {dice} ({why})"),
        Request::Successes(pool) if gm || !question.blind => {
            format!(
                "{name}: {}, need {}s ({why})",
                counted(pool.dice, "die", "dice"),
                pool.target
            )
        }
        Request::Successes(pool) => {
            format!(
                "{name}: {}, rolling each 6 again ({why})",
                counted(pool.dice, "die", "dice")
            )
        }
        Request::Choice { options, .. } => {
            let detail = if question.detail.is_empty() {
                String::new()
            } else {
                format!(" {}", question.detail)
            };
            format!(
                "{name}: {why}{detail}? {}",
                crate::names::list(options, "or")
            )
        }
    }
}
