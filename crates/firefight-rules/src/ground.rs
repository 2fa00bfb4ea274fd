//! Where people stand: on a line, and abreast of one another at each position.

use smallvec::{SmallVec, smallvec};

use crate::{Attack, Fight, Game, Id, Refusal};

/// A cast of this size is laid out without allocating.
const FEW: usize = 16;

/// The ground that an attack covers around its first target.
#[derive(Clone, Copy, Debug)]
pub enum Area {
    /// It `fades` if it does less toward its edge.
    Blast {
        radius: i32,
        fades: bool,
    },
    Strip {
        width: i32,
    },
}

/// Where someone is from the centre of a blast.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offset {
    pub along: i32,
    pub across: i32,
}

impl Offset {
    /// The distance from a point `shift` along the line from the centre.
    pub fn from(self, shift: i32) -> f64 {
        (f64::from(self.along - shift).powi(2) + f64::from(self.across).powi(2)).sqrt()
    }
}

impl<G: Game> Fight<G> {
    #[inline]
    pub fn distance(&self, one: Id, other: Id) -> i32 {
        (self.status[one.index()].position - self.status[other.index()].position).abs()
    }

    #[inline]
    pub fn range(&self, attack: &Attack<G>, target: Id) -> i32 {
        attack
            .distance
            .unwrap_or_else(|| self.distance(attack.attacker, target))
    }

    /// As near to someone as this phase allows, stopping at reach. Nothing if that is no nearer.
    pub fn toward(&self, who: Id, other: Id) -> Option<i32> {
        let (here, there) = (
            self.status[who.index()].position,
            self.status[other.index()].position,
        );
        let step = ((there - here).abs() - G::abreast(&self.rules)).min(G::stride(self, who).1);
        (step > 0).then(|| here + (there - here).signum() * step)
    }

    pub(crate) fn check_reach(&self, who: Id, other: Id) -> Result<(), Refusal> {
        self.check_melee(self.distance(who, other), other)
    }

    #[inline]
    pub(crate) fn check_melee(&self, distance: i32, target: Id) -> Result<(), Refusal> {
        let reach = G::abreast(&self.rules);
        if distance > reach && self.clock.is_running() {
            refuse!(
                "{} is {distance} {unit} away, and reach is {reach} {unit}: move closer",
                self.name_of(target),
                unit = G::UNIT
            );
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_range(
        &self,
        distance: i32,
        farthest: i32,
        target: Id,
        weapon: &str,
    ) -> Result<(), Refusal> {
        if distance > farthest {
            let (name, unit) = (self.name_of(target), G::UNIT);
            refuse!(
                "{name} is out of range at {distance} {unit}: the {weapon} reaches {farthest} {unit}"
            );
        }
        Ok(())
    }

    /// The order in which people at one position stand abreast. It goes by name, so that a file's order is nothing.
    pub fn line_up(&self) -> Vec<Id> {
        let mut line: Vec<Id> = self.ids().collect();
        line.sort_by_cached_key(|&who| {
            let name = self.name_of(who);
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            // Ganger 9 comes before Ganger 10.
            (stem, name.len(), name)
        });
        line
    }

    /// Each person's place among those at their position.
    fn lanes(&self, line_up: &[Id]) -> SmallVec<[i32; FEW]> {
        let mut line: SmallVec<[Id; FEW]> = line_up.into();
        // The hidden stand at the far end, and the unknown beyond them, so that they move nobody else.
        line.sort_by_key(|who| {
            let status = &self.status[who.index()];
            (status.position, status.hidden, !status.is_known())
        });
        let mut lanes = smallvec![0; line.len()];
        for abreast in line.chunk_by(|&one, &other| self.distance(one, other) == 0) {
            let mut lane = 0;
            for who in abreast {
                lane += i32::from(!self.status[who.index()].gone);
                lanes[who.index()] = lane;
            }
        }
        lanes
    }

    /// Everyone's offset from the first target.
    fn offsets(&self, attack: &Attack<G>, centre: Id, line_up: &[Id]) -> SmallVec<[Offset; FEW]> {
        let lanes = self.lanes(line_up);
        let (middle, home) = (
            self.status[centre.index()].position,
            self.status[attack.attacker.index()].position,
        );
        let offset = |who: Id| {
            let position = self.status[who.index()].position;
            // A stated range moves the attacker, and those who stand with them.
            let moved = attack.distance.filter(|_| {
                who != centre && (who == attack.attacker || (position == home && home != middle))
            });
            Offset {
                along: moved.map_or(position - middle, |range| {
                    if home > middle { range } else { -range }
                }),
                across: (lanes[who.index()] - lanes[centre.index()]) * G::abreast(&self.rules),
            }
        };
        self.ids().map(offset).collect()
    }

    /// Works out where a blast's or spray's targets are. With `widen`, it adds all others who are caught.
    pub fn catch(&self, attack: &mut Attack<G>, widen: bool) {
        if G::area(self, attack).is_some() {
            self.catch_in(&self.line_up(), attack, widen);
        }
    }

    /// The same, for a caller who keeps the [`line_up`](Self::line_up).
    pub fn catch_in(&self, line_up: &[Id], attack: &mut Attack<G>, widen: bool) {
        let (Some(area), Some(&centre)) = (G::area(self, attack), attack.targets.first()) else {
            return;
        };
        let offsets = self.offsets(attack, centre, line_up);
        let others = self.present().filter(|&who| widen && who != centre);
        match area {
            Area::Blast { radius, .. } => {
                attack
                    .targets
                    .extend(others.filter(|who| offsets[who.index()].from(0) <= radius.into()));
            }
            Area::Strip { width } => {
                let in_line = others.filter(|&who| {
                    who != attack.attacker && 2 * offsets[who.index()].along.abs() <= width
                });
                let side = |sign: i32| -> Vec<Id> {
                    in_line
                        .clone()
                        .filter(|who| (0..=width).contains(&(sign * offsets[who.index()].across)))
                        .collect()
                };
                // The shooter sweeps toward whichever side holds more foes and fewer friends.
                let gain = |caught: &[Id]| -> i32 {
                    let standing = caught
                        .iter()
                        .filter(|&&who| self.is_standing(who) && self.is_known(who));
                    standing
                        .map(|&who| {
                            if self.are_foes(attack.attacker, who) {
                                1
                            } else {
                                -1
                            }
                        })
                        .sum()
                };
                let (right, left) = (side(1), side(-1));
                attack.targets.extend(if gain(&left) > gain(&right) {
                    left
                } else {
                    right
                });
            }
        }
        // Whatever the targets share is then rolled for someone in view.
        attack.targets[1..].sort_by_key(|&who| self.is_hidden(who));
        attack.offsets.clear();
        attack
            .offsets
            .extend(attack.targets.iter().map(|who| offsets[who.index()]));
    }
}
