//! A fight: its rules, its people, and all that changes.

use std::sync::Arc;

use crate::{
    Clock, Combatant, Defect, Event, Game, Health, Id, Refusal, Source, Status, limits, names,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Muster {
    standing: u16,
    /// Those who have shown themselves, and how many of them are out. Morale goes by these alone, so that
    /// nobody's courage tells of a friend in hiding.
    known: u16,
    known_lost: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fight<G: Game> {
    pub name: String,
    pub rules: Arc<G::Rules>,
    pub scene: G::Scene,
    pub sides: Vec<String>,
    pub cast: Vec<Combatant<G>>,
    pub status: Vec<Status<G>>,
    pub clock: Clock,
    /// Kept up to date so that nobody scans the cast to learn whether the fight is over.
    musters: Vec<Muster>,
    sides_standing: usize,
}

impl<G: Game> Fight<G> {
    pub fn new(name: String, rules: Arc<G::Rules>, scene: G::Scene) -> Self {
        let (sides, cast, status, musters) = Default::default();
        Self {
            name,
            rules,
            scene,
            sides,
            cast,
            status,
            clock: Clock::default(),
            musters,
            sides_standing: 0,
        }
    }

    /// Adds someone to the cast. In a running fight, `enter` then gives them their turns.
    pub fn join(&mut self, who: Combatant<G>, position: i32, hidden: bool) -> Result<Id, Defect> {
        if self.cast.len() == limits::COMBATANTS {
            return Err(Defect::new(
                "count",
                format!("a fight holds at most {} combatants", limits::COMBATANTS),
            ));
        }
        let (id, condition) = (Id(self.cast.len() as u16), G::condition(self, &who)?);
        let side = self.side_for(&who.person.side);
        let muster = &mut self.musters[usize::from(side)];
        muster.known += u16::from(!hidden);
        muster.known_lost += u16::from(!hidden);
        self.cast.push(who);
        self.status.push(Status {
            position,
            side,
            standing: false,
            hidden,
            noticed: false,
            gone: false,
            wary: false,
            last_weapon: None,
            last_target: None,
            condition,
        });
        self.recount(id);
        Ok(id)
    }

    /// Gives someone another stat block, and the condition that it would enter a fight with.
    pub fn recast(&mut self, who: Id, combatant: Combatant<G>) -> Result<(), Defect> {
        self.status[who.index()].condition = G::condition(self, &combatant)?;
        self.cast[who.index()] = combatant;
        self.recount(who);
        Ok(())
    }

    /// The side of this name, which is added if it is new.
    pub fn side_for(&mut self, name: &str) -> u16 {
        let same = |side: &String| side == name || names::fold(side) == names::fold(name);
        self.sides.iter().position(same).unwrap_or_else(|| {
            self.sides.push(name.into());
            self.musters.push(Muster::default());
            self.sides.len() - 1
        }) as u16
    }

    /// Works the head counts out afresh, after `status` or `sides` has been set from outside.
    pub fn muster(&mut self) {
        self.musters.clear();
        self.musters.resize(self.sides.len(), Muster::default());
        for status in &self.status {
            let muster = &mut self.musters[usize::from(status.side)];
            muster.known += u16::from(status.is_known());
            muster.known_lost += u16::from(status.is_known() && !status.standing);
            muster.standing += u16::from(status.standing);
        }
        self.sides_standing = self
            .musters
            .iter()
            .filter(|muster| muster.standing > 0)
            .count();
    }

    /// Goes back to an earlier state of the same cast, without allocating.
    #[inline]
    pub fn rewind(&mut self, to: &Self) {
        self.status.copy_from_slice(&to.status);
        self.musters.copy_from_slice(&to.musters);
        self.sides_standing = to.sides_standing;
        self.clock.rewind(&to.clock);
        if self.scene != to.scene {
            self.scene.clone_from(&to.scene);
        }
    }

    /// Notes whether someone is standing, after their condition has changed.
    pub fn recount(&mut self, who: Id) {
        self.set_standing(
            who,
            !self.status[who.index()].gone && G::health(self, who) < Health::Down,
        );
    }

    #[inline]
    fn set_standing(&mut self, who: Id, standing: bool) {
        let status = &mut self.status[who.index()];
        if std::mem::replace(&mut status.standing, standing) == standing {
            return;
        }
        let known = u16::from(status.is_known());
        let muster = &mut self.musters[usize::from(status.side)];
        if standing {
            self.sides_standing += usize::from(muster.standing == 0);
            muster.standing += 1;
            muster.known_lost -= known;
        } else {
            muster.standing -= 1;
            muster.known_lost += known;
            self.sides_standing -= usize::from(muster.standing == 0);
            G::withdraw(self, who);
        }
    }

    #[inline(always)]
    pub fn harm<C: Source<G>>(&mut self, who: Id, harm: G::Harm, c: &mut C) {
        let before = C::TRACES.then(|| G::health(self, who));
        if G::suffer(self, who, harm) {
            self.set_standing(who, false);
        }
        if before.is_some_and(|before| before != G::health(self, who)) {
            c.event(Event::Becomes(who, G::health(self, who)));
        }
    }

    pub fn set_hidden(&mut self, who: Id, hidden: bool) {
        let status = &mut self.status[who.index()];
        status.hidden = hidden;
        status.noticed = false;
        self.muster();
    }

    /// Someone hidden gives themselves away by attacking anyone who is known.
    #[cold]
    pub(crate) fn give_away(&mut self, who: Id, targets: &[Id]) {
        if targets
            .iter()
            .any(|&target| self.are_foes(who, target) && self.is_known(target))
        {
            self.status[who.index()].noticed = true;
            self.muster();
        }
    }

    pub fn flee<C: Source<G>>(&mut self, who: Id, c: &mut C) {
        self.status[who.index()].gone = true;
        self.set_standing(who, false);
        c.event(Event::Flees(who));
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn rules(&self) -> &Arc<G::Rules> {
        &self.rules
    }

    pub fn scene(&self) -> &G::Scene {
        &self.scene
    }

    pub fn sides(&self) -> &[String] {
        &self.sides
    }

    pub fn cast(&self) -> &[Combatant<G>] {
        &self.cast
    }

    pub fn combatant(&self, who: Id) -> &Combatant<G> {
        &self.cast[who.index()]
    }

    pub fn person(&self, who: Id) -> &crate::Person {
        &self.cast[who.index()].person
    }

    pub fn statuses(&self) -> &[Status<G>] {
        &self.status
    }

    pub fn status(&self, who: Id) -> &Status<G> {
        &self.status[who.index()]
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + use<G> {
        (0..self.cast.len() as u16).map(Id)
    }

    /// Everyone who has not left.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = Id> + Clone {
        self.ids().filter(|who| !self.status[who.index()].gone)
    }

    pub fn find(&self, name: &str) -> Result<Id, Refusal> {
        Ok(Id(names::find(
            "combatant",
            name,
            self.cast.iter().map(|who| &who.person.name),
        )? as u16))
    }

    pub fn find_weapon(&self, who: Id, name: &str) -> Result<usize, Refusal> {
        // "pistol" will do for the only Heavy Pistol.
        let weapons = G::weapons(self.kit(who));
        let last_words = weapons
            .iter()
            .map(|weapon| weapon.rsplit(' ').next().unwrap_or(weapon));
        let only = |found: &usize| {
            last_words
                .clone()
                .filter(|word| Some(*word) == last_words.clone().nth(*found))
                .count()
                == 1
        };
        names::find("weapon", name, &weapons)
            .or_else(|why| {
                if why.0.starts_with("there is no") {
                    names::find("", name, last_words.clone())
                        .ok()
                        .filter(only)
                        .ok_or(why)
                } else {
                    Err(why)
                }
            })
            .map_err(|why| Refusal(format!("{}: {why}", self.name_of(who))))
    }

    /// The last used, then the tactics', then the first listed.
    pub fn usual_weapon(&self, who: Id) -> usize {
        let ordered = || {
            self.find_weapon(who, self.cast[who.index()].person.tactics.fixed_on()?)
                .ok()
        };
        self.status[who.index()]
            .last_weapon
            .map(usize::from)
            .or_else(ordered)
            .unwrap_or(0)
    }

    /// Their last if that one still stands, or else the first foe in view.
    pub fn usual_target(&self, who: Id) -> Option<Id> {
        let last = self.status[who.index()]
            .last_target
            .filter(|&last| self.is_standing(last));
        last.or_else(|| self.foes(who).find(|foe| !self.status[foe.index()].hidden))
    }

    #[inline]
    pub fn name_of(&self, who: Id) -> &str {
        &self.cast[who.index()].person.name
    }

    #[inline]
    pub fn is_player(&self, who: Id) -> bool {
        self.cast[who.index()].person.player
    }

    #[inline]
    pub fn sheet(&self, who: Id) -> &G::Sheet {
        &self.cast[who.index()].block.sheet
    }

    #[inline]
    pub fn kit(&self, who: Id) -> &G::Kit {
        &self.cast[who.index()].block.kit
    }

    #[inline]
    pub fn condition(&self, who: Id) -> &G::Condition {
        &self.status[who.index()].condition
    }

    #[inline]
    pub fn condition_mut(&mut self, who: Id) -> &mut G::Condition {
        &mut self.status[who.index()].condition
    }

    #[inline]
    pub fn is_standing(&self, who: Id) -> bool {
        self.status[who.index()].standing
    }

    #[inline]
    pub fn is_hidden(&self, who: Id) -> bool {
        self.status[who.index()].hidden
    }

    /// Whether the other sides know that this person is there: they are in view, or have attacked.
    #[inline]
    pub fn is_known(&self, who: Id) -> bool {
        self.status[who.index()].is_known()
    }

    /// For `behind_screen`: rolls about someone hidden come from their own dice.
    #[inline]
    pub(crate) fn screen_for(&self, who: Id) -> Option<Id> {
        self.is_hidden(who).then_some(who)
    }

    #[inline]
    pub fn are_foes(&self, one: Id, other: Id) -> bool {
        self.status[one.index()].side != self.status[other.index()].side
    }

    /// The enemies still standing, in file order.
    pub fn foes(&self, who: Id) -> impl Iterator<Item = Id> {
        self.ids()
            .filter(move |&other| self.is_standing(other) && self.are_foes(who, other))
    }

    /// Whether more than this percentage of someone's side is down or gone.
    #[inline]
    pub fn has_lost(&self, who: Id, percent: i32) -> bool {
        let muster = self.musters[usize::from(self.status[who.index()].side)];
        100 * i32::from(muster.known_lost) > percent * i32::from(muster.known)
    }

    #[inline]
    pub fn is_decided(&self) -> bool {
        self.sides_standing < 2
    }

    /// Whether it would be decided but for those whom nobody knows of.
    pub fn is_decided_as_known(&self) -> bool {
        self.musters
            .iter()
            .filter(|muster| muster.known > muster.known_lost)
            .count()
            < 2
    }

    /// The sides that have someone standing in view.
    pub fn sides_in_view(&self) -> Vec<usize> {
        let in_view = self
            .status
            .iter()
            .filter(|status| status.standing && !status.hidden);
        let sides: std::collections::BTreeSet<usize> =
            in_view.map(|status| status.side.into()).collect();
        sides.into_iter().collect()
    }

    /// The one side left standing.
    #[inline]
    pub fn winner(&self) -> Option<usize> {
        self.musters
            .iter()
            .position(|muster| muster.standing > 0)
            .filter(|_| self.is_decided())
    }
}
