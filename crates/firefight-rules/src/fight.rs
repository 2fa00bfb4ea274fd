//! A fight: its rules, its people, and all that changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{
    Block, Clock, Combatant, Forbidden, Id, Person, Reason, Refusal, RuleSet, Status, Who, names,
};

/// One side's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct HeadCount {
    standing: u16,
    /// Those who have shown themselves, and how many of them are out. Morale goes by these alone,
    /// so that nobody's courage tells of a friend in hiding.
    known: u16,
    known_lost: u16,
}

impl HeadCount {
    fn add<G: RuleSet>(&mut self, status: &Status<G>) {
        self.standing += u16::from(status.standing);
        self.known += u16::from(status.is_known());
        self.known_lost += u16::from(status.is_known() && !status.standing);
    }
}

/// Only the rules change a fight, so its head counts always agree with its people.
///
/// Six net successes turn a burst's 5M into 6D, of which the target here resists nothing.
///
/// ```
/// use firefight_content::{Encounter, ShadowrunHouse};
/// use firefight_dice::{Recorder, Scripted};
/// use firefight_rules::options::ROUNDS;
/// use firefight_rules::{Fight, Options};
///
/// let mut fight: Fight<ShadowrunHouse> = Encounter::sample("example").unwrap().fight()?;
/// let blade = fight.find("Blade")?;
/// let ganger = fight.find("Ganger")?;
/// let burst = fight.declare(blade, &[ganger], &Options::default().with(&ROUNDS, 3))?;
/// fight.allows(&burst)?;
///
/// let mut dice = Recorder::new(Scripted::new(["6", "0", "0"]));
/// fight.attack(&burst, &mut dice).unwrap();
/// assert!(!fight.is_standing(ganger));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Fight<G: RuleSet> {
    name: String,
    pub(crate) rules: Arc<G::Rules>,
    pub(crate) scene: G::Scene,
    sides: Vec<String>,
    pub(crate) cast: Vec<Combatant<G>>,
    pub(crate) status: Vec<Status<G>>,
    pub(crate) clock: Clock,
    /// Kept up to date so that nobody scans the cast to learn whether the fight is over.
    head_counts: Vec<HeadCount>,
    sides_standing: usize,
}

impl<G: RuleSet> Fight<G> {
    pub fn new(name: String, rules: Arc<G::Rules>, scene: G::Scene) -> Self {
        Self {
            name,
            rules,
            scene,
            sides: Vec::new(),
            cast: Vec::new(),
            status: Vec::new(),
            clock: Clock::default(),
            head_counts: Vec::new(),
            sides_standing: 0,
        }
    }

    /// They are not standing until `set_standing` says so.
    pub(crate) fn add(&mut self, who: Combatant<G>, status: Status<G>) -> Id {
        self.head_counts[usize::from(status.side)].add(&status);
        self.cast.push(who);
        self.status.push(status);
        Id(self.cast.len() as u16 - 1)
    }

    /// The side of this name, which is added if it is new.
    pub(crate) fn side_for(&mut self, name: &str) -> u16 {
        let same = |side: &String| side == name || names::fold(side) == names::fold(name);
        self.sides.iter().position(same).unwrap_or_else(|| {
            self.sides.push(name.into());
            self.head_counts.push(HeadCount::default());
            self.sides.len() - 1
        }) as u16
    }

    /// `count_heads` must follow.
    pub(crate) fn set_sides(&mut self, sides: Vec<String>) {
        self.head_counts.resize(sides.len(), HeadCount::default());
        self.sides = sides;
    }

    /// Works the head counts out afresh.
    pub(crate) fn count_heads(&mut self) {
        self.head_counts.fill(HeadCount::default());
        for status in &self.status {
            self.head_counts[usize::from(status.side)].add(status);
        }
        self.sides_standing = self
            .head_counts
            .iter()
            .filter(|count| count.standing > 0)
            .count();
    }

    #[inline]
    pub(crate) fn set_standing(&mut self, who: Id, standing: bool) {
        let status = &mut self.status[who.index()];
        if std::mem::replace(&mut status.standing, standing) == standing {
            return;
        }
        let known = u16::from(status.is_known());
        let count = &mut self.head_counts[usize::from(status.side)];
        if standing {
            self.sides_standing += usize::from(count.standing == 0);
            count.standing += 1;
            count.known_lost -= known;
        } else {
            count.standing -= 1;
            count.known_lost += known;
            self.sides_standing -= usize::from(count.standing == 0);
        }
    }

    /// Goes back to an earlier state of the same cast, without allocating.
    #[inline]
    pub fn rewind(&mut self, to: &Self) {
        self.status.copy_from_slice(&to.status);
        self.head_counts.copy_from_slice(&to.head_counts);
        self.sides_standing = to.sides_standing;
        self.clock.rewind(&to.clock);
        if self.scene != to.scene {
            self.scene.clone_from(&to.scene);
        }
    }

    pub fn set_hidden(&mut self, who: Id, hidden: bool) {
        let status = &mut self.status[who.index()];
        status.hidden = hidden;
        status.noticed = false;
        self.count_heads();
    }

    /// Lets someone spend actions on defenses unasked, as default tactics do.
    pub fn set_wary(&mut self, who: Id, wary: bool) {
        self.status[who.index()].wary = wary;
    }

    /// Someone hidden gives themselves away by attacking anyone who is known.
    #[cold]
    pub(crate) fn give_away(&mut self, who: Id, targets: &[Id]) {
        if targets
            .iter()
            .any(|&target| self.are_foes(who, target) && self.is_known(target))
        {
            self.status[who.index()].noticed = true;
            self.count_heads();
        }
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

    pub fn statuses(&self) -> &[Status<G>] {
        &self.status
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + Clone + use<G> {
        (0..self.cast.len() as u16).map(Id)
    }

    /// Everyone who has not left.
    pub fn present(&self) -> impl DoubleEndedIterator<Item = Id> + Clone {
        self.ids().filter(|&who| !self.status(who).gone)
    }

    pub fn find(&self, name: &str) -> Result<Id, Refusal> {
        let names = self.cast.iter().map(|who| &who.person.name);
        Ok(Id(names::find("combatant", name, names)? as u16))
    }

    pub fn find_weapon(&self, who: Id, name: &str) -> Result<usize, Refusal> {
        let weapons = G::weapons(self.kit(who));
        let found = names::find("weapon", name, &weapons).or_else(|why| match why {
            Refusal::Unknown { .. } => names::find_by_last_word(name, &weapons).ok_or(why),
            _ => Err(why),
        });
        found.map_err(|why| why.concerning(self.who(who)))
    }

    /// The last used, then the tactics', then the first listed.
    pub fn usual_weapon(&self, who: Id) -> usize {
        let ordered = || {
            self.find_weapon(who, self.person(who).tactics.fixed_on()?)
                .ok()
        };
        self.status(who)
            .last_weapon
            .map(usize::from)
            .or_else(ordered)
            .unwrap_or(0)
    }

    /// Their last if that one still stands, or else the first foe in view.
    pub fn usual_target(&self, who: Id) -> Option<Id> {
        let last = self
            .status(who)
            .last_target
            .filter(|&last| self.is_standing(last));
        last.or_else(|| self.foes(who).find(|&foe| !self.is_hidden(foe)))
    }

    pub fn combatant(&self, who: Id) -> &Combatant<G> {
        &self.cast[who.index()]
    }

    pub fn person(&self, who: Id) -> &Person {
        &self.combatant(who).person
    }

    pub fn name_of(&self, who: Id) -> &str {
        &self.person(who).name
    }

    /// Someone as a refusal names them.
    #[cold]
    pub(crate) fn who(&self, who: Id) -> Who {
        Who {
            name: self.name_of(who).into(),
            is_hidden: self.is_hidden(who),
        }
    }

    pub fn is_player(&self, who: Id) -> bool {
        self.person(who).player
    }

    pub fn block(&self, who: Id) -> &Block<G> {
        &self.combatant(who).block
    }

    pub fn sheet(&self, who: Id) -> &G::Sheet {
        &self.block(who).sheet
    }

    pub fn kit(&self, who: Id) -> &G::Kit {
        &self.block(who).kit
    }

    pub fn status(&self, who: Id) -> &Status<G> {
        &self.status[who.index()]
    }

    pub fn condition(&self, who: Id) -> &G::Condition {
        &self.status(who).condition
    }

    pub(crate) fn condition_mut(&mut self, who: Id) -> &mut G::Condition {
        &mut self.status[who.index()].condition
    }

    pub fn is_standing(&self, who: Id) -> bool {
        self.status(who).standing
    }

    pub fn is_hidden(&self, who: Id) -> bool {
        self.status(who).hidden
    }

    /// Whether the other sides know that this person is there: they are in view, or have attacked.
    pub fn is_known(&self, who: Id) -> bool {
        self.status(who).is_known()
    }

    /// For `behind_screen`: rolls about someone hidden come from their own dice.
    pub(crate) fn screen_for(&self, who: Id) -> Option<Id> {
        self.is_hidden(who).then_some(who)
    }

    pub fn are_foes(&self, one: Id, other: Id) -> bool {
        self.status(one).side != self.status(other).side
    }

    /// The enemies still standing, in file order.
    pub fn foes(&self, who: Id) -> impl Iterator<Item = Id> {
        self.ids()
            .filter(move |&other| self.is_standing(other) && self.are_foes(who, other))
    }

    /// Whether more than this percentage of someone's side is down or gone.
    pub fn has_lost(&self, who: Id, percent: i32) -> bool {
        let count = self.head_counts[usize::from(self.status(who).side)];
        100 * i32::from(count.known_lost) > percent * i32::from(count.known)
    }

    pub fn is_decided(&self) -> bool {
        self.sides_standing < 2
    }

    /// Whether it would be decided but for those whom nobody knows of.
    pub fn is_decided_as_known(&self) -> bool {
        self.head_counts
            .iter()
            .filter(|count| count.known > count.known_lost)
            .count()
            < 2
    }

    /// The sides that have someone standing in view.
    pub fn sides_in_view(&self) -> Vec<usize> {
        let in_view = self
            .status
            .iter()
            .filter(|status| status.standing && !status.hidden);
        let sides: BTreeSet<usize> = in_view.map(|status| status.side.into()).collect();
        sides.into_iter().collect()
    }

    /// The one side left standing.
    pub fn winner(&self) -> Option<usize> {
        self.head_counts
            .iter()
            .position(|count| count.standing > 0)
            .filter(|_| self.is_decided())
    }

    /// Refuses someone who is not up.
    #[inline]
    pub(crate) fn check_turn(&self, who: Id) -> Result<(), Refusal> {
        match self.clock.up {
            _ if self.status(who).gone => Forbidden::Gone(self.who(who)).refuse(),
            _ if !self.is_standing(who) => Forbidden::Down(self.who(who)).refuse(),
            Some(up) if up != who => Forbidden::OutOfTurn {
                up: self.who(up),
                who: self.who(who),
            }
            .refuse(),
            None if self.clock.is_running() => Forbidden::NobodyIsUp.refuse(),
            _ => Ok(()),
        }
    }
}
