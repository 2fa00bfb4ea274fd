//! Who stands beside whom, and so who is caught by a blast or a spray.

use crate::{Area, Attack, Fight, Id, Offset, RuleSet, Status};

/// All that decides someone's lane. The hidden stand at the far end, and the unknown beyond them,
/// so that they move nobody else.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Footing {
    position: i32,
    is_hidden: bool,
    is_unknown: bool,
    is_gone: bool,
}

impl Footing {
    #[inline]
    fn of<G: RuleSet>(status: &Status<G>) -> Self {
        Self {
            position: status.position,
            is_hidden: status.hidden,
            is_unknown: !status.is_known(),
            is_gone: status.gone,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    footing: Footing,
    /// People at one position stand in order of name, so that a file's order is nothing.
    rank_by_name: u16,
    /// Their place among those at their position.
    lane: i32,
}

/// It can be kept for as long as the cast is the same, and works the lanes out again only when
/// someone has moved.
#[derive(Clone)]
pub struct Formation {
    places: Vec<Place>,
    /// By position, and then by lane.
    in_order: Vec<Id>,
}

impl Formation {
    pub fn new<G: RuleSet>(fight: &Fight<G>) -> Self {
        let mut in_order: Vec<Id> = fight.ids().collect();
        in_order.sort_by_cached_key(|&who| {
            let name = fight.name_of(who);
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            // Ganger 9 comes before Ganger 10.
            (stem, name.len(), name)
        });
        let mut places = vec![Place::default(); in_order.len()];
        for (rank, who) in (0..).zip(&in_order) {
            places[who.index()].rank_by_name = rank;
        }
        let mut formation = Self { places, in_order };
        formation.line_up(fight);
        formation
    }

    fn line_up<G: RuleSet>(&mut self, fight: &Fight<G>) {
        let Self { places, in_order } = self;
        for (place, status) in places.iter_mut().zip(fight.statuses()) {
            place.footing = Footing::of(status);
        }
        // A stable sort is quick on a list that is nearly in order.
        in_order.sort_by_key(|who| {
            let Place {
                footing,
                rank_by_name,
                ..
            } = places[who.index()];
            (
                footing.position,
                footing.is_hidden,
                footing.is_unknown,
                rank_by_name,
            )
        });
        let mut position = None;
        let mut lane = 0;
        for who in in_order {
            let place = &mut places[who.index()];
            if position.replace(place.footing.position) != position {
                lane = 0;
            }
            lane += i32::from(!place.footing.is_gone);
            place.lane = lane;
        }
    }

    /// Works out where a blast's or spray's targets are. With `widen`, it adds all others who are
    /// caught.
    pub fn catch<G: RuleSet>(&mut self, fight: &Fight<G>, attack: &mut Attack<G>, widen: bool) {
        let (Some(area), Some(&centre)) = (attack.area, attack.targets.first()) else {
            return;
        };
        let places = self.places.iter().zip(fight.statuses());
        if places.fold(false, |moved, (place, status)| {
            moved | (place.footing != Footing::of(status))
        }) {
            self.line_up(fight);
        }
        let survey = Survey::new(&self.places, attack, G::abreast(fight.rules()));
        match area {
            _ if !widen => {}
            Area::Blast { radius, .. } => survey.add_those(&mut attack.targets, |offset| {
                offset.squared() <= i64::from(radius).pow(2)
            }),
            Area::Strip { width } => {
                survey.add_those(&mut attack.targets, |offset| {
                    (2 * offset.along.abs() <= width) & (offset.across.abs() <= width)
                });
                let side = survey.better_side(fight, &attack.targets);
                attack.targets.retain(|&who| {
                    who == centre
                        || (who != attack.attacker && side * survey.offset(who).across >= 0)
                });
            }
        }
        // Whatever the targets share is then rolled for someone in view.
        if attack.targets[1..].iter().any(|&who| fight.is_hidden(who)) {
            attack.targets[1..].sort_by_key(|&who| fight.is_hidden(who));
        }
        attack.offsets.clear();
        attack
            .offsets
            .extend(attack.targets.iter().map(|&who| survey.offset(who)));
    }
}

/// The formation as one attack finds it.
struct Survey<'a> {
    places: &'a [Place],
    centre: Id,
    at_centre: Place,
    attacker: Id,
    stated_range: Option<i32>,
    abreast: i32,
}

impl<'a> Survey<'a> {
    #[inline]
    fn new<G: RuleSet>(places: &'a [Place], attack: &Attack<G>, abreast: i32) -> Self {
        let centre = attack.targets[0];
        Self {
            places,
            centre,
            at_centre: places[centre.index()],
            attacker: attack.attacker,
            stated_range: attack.distance,
            abreast,
        }
    }

    #[inline(always)]
    fn offset(&self, who: Id) -> Offset {
        let place = &self.places[who.index()];
        let along = place.footing.position - self.at_centre.footing.position;
        Offset {
            along: self
                .stated_range
                .map_or(along, |range| self.at_stated_range(who, along, range)),
            across: (place.lane - self.at_centre.lane) * self.abreast,
        }
    }

    /// A stated range moves the attacker, and those who stand with them.
    #[cold]
    fn at_stated_range(&self, who: Id, along: i32, range: i32) -> i32 {
        let home =
            self.places[self.attacker.index()].footing.position - self.at_centre.footing.position;
        let is_moved = who != self.centre && (who == self.attacker || (along == home && home != 0));
        match home {
            _ if !is_moved => along,
            1.. => range,
            _ => -range,
        }
    }

    #[inline(always)]
    fn add_those(&self, targets: &mut Vec<Id>, is_caught: impl Fn(Offset) -> bool) {
        for (who, place) in (0..).map(Id).zip(self.places) {
            if is_caught(self.offset(who)) & (who != self.centre) & !place.footing.is_gone {
                targets.push(who);
            }
        }
    }

    /// The shooter of a spray sweeps toward whichever side holds more foes and fewer friends.
    fn better_side<G: RuleSet>(&self, fight: &Fight<G>, near: &[Id]) -> i32 {
        let lean = |&who: &Id| {
            let counts = (who != self.attacker) & fight.is_standing(who) & fight.is_known(who);
            let gain = if fight.are_foes(self.attacker, who) {
                1
            } else {
                -1
            };
            i32::from(counts) * gain * self.offset(who).across.signum()
        };
        if near.iter().map(lean).sum::<i32>() < 0 {
            -1
        } else {
            1
        }
    }
}
