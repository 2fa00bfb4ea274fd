//! What a game must supply. Shared code knows a game only through this trait.

use std::fmt::Debug;

use firefight_dice::{Chance, Key, Trace};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{
    Action, Area, Attack, Card, Combatant, Defect, Fight, Harms, Health, Id, LineKind, Opt,
    Options, Refusal, Slot, Stop, Ties, Verdict, Voice,
};

/// A value that is stored with a fight.
pub trait Data:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Data
    for T
{
}

/// A step in the working.
#[derive(Clone, Debug)]
pub enum Event<G: Game> {
    Turn(i32),
    Up(Slot),
    Acts(Id, Action),
    Flees(Id),
    Becomes(Id, Health),
    Rule(G::Step),
}

/// Where a game's rules get their rolls and report their working.
pub trait Source<G: Game>: Chance + Trace<Event<G>> {
    #[inline(always)]
    fn tell(&mut self, step: G::Step) {
        self.event(Event::Rule(step));
    }
}
impl<G: Game, C: Chance + Trace<Event<G>>> Source<G> for C {}

pub trait Game: Copy + Debug + Default + PartialEq + Send + Sync + 'static {
    /// As an encounter file's `system` has it.
    const NAME: &'static str;
    const TITLE: &'static str;
    const UNIT: &'static str;
    /// What `adjust` takes.
    const CONDITION_KEYS: &'static [&'static str];
    /// The name of each amount of damage. With none, damage is a number.
    const DAMAGE_LEVELS: &'static [&'static str];
    /// Whether an attack can turn on the attacker, by a parry or by Drain.
    const HURTS_ATTACKER: bool;
    const OPTIONS: &'static [Opt];
    /// The actions that need nothing but a name.
    const ACTIONS: &'static [Action];

    type Setting: crate::Setting<Sheet = Self::Sheet>;
    type Rules: Data;
    /// Light, weather, barriers: the keys that a game adds to the top of an encounter file.
    type Scene: Data + Default;
    type Sheet: Data;
    /// A sheet with its names resolved against the rules.
    type Kit: Debug + PartialEq + Send + Sync;
    type Condition: Data + Copy;
    /// What an attack's options come to.
    type Manner: Clone + Debug + Send + Sync;
    /// What one attack does to one person.
    type Harm: Key + Default + Debug;
    type Step: Clone + Debug;

    // Setting up.

    /// Refuses tables that a rules file should not have. A stored fight is not asked, so this can grow stricter.
    fn check_rules(rules: &Self::Rules) -> Result<(), Defect>;

    /// Refuses a sheet that a file should not have. A stored fight is not asked this either.
    fn check_sheet(sheet: &Self::Sheet) -> Result<(), Defect>;

    /// Resolves the tables' names.
    fn prepare(rules: &mut Self::Rules) -> Result<(), Defect>;
    /// Checks the scene's names, and spells them as the rules do.
    fn prepare_scene(rules: &Self::Rules, scene: &mut Self::Scene) -> Result<(), Defect>;
    /// Checks the sides that the scene names, once everyone has joined.
    fn check_sides(_fight: &Fight<Self>) -> Result<(), Defect> {
        Ok(())
    }
    fn kit(rules: &Self::Rules, sheet: &Self::Sheet) -> Result<Self::Kit, Defect>;
    /// How someone enters a fight.
    fn condition(fight: &Fight<Self>, who: &Combatant<Self>) -> Result<Self::Condition, Defect>;

    /// How far apart people at one position stand, which is also how far melee reaches.
    fn abreast(rules: &Self::Rules) -> i32;

    // One attack.

    /// Everything that someone can attack with. An attack's `weapon` is an index into this.
    fn weapons(kit: &Self::Kit) -> Vec<&str>;
    /// The names that an option takes.
    fn choices(fight: &Fight<Self>, attacker: Id, weapon: usize, option: &str) -> Vec<String>;
    /// Reads the options. Whether the rules allow the attack is for the next two.
    fn declare(
        fight: &Fight<Self>,
        attacker: Id,
        options: &Options,
    ) -> Result<Attack<Self>, Refusal>;
    /// What could never be done with this weapon.
    fn lawful(fight: &Fight<Self>, attack: &Attack<Self>) -> Result<(), Refusal>;
    /// What cannot be done from here, or now.
    fn feasible(fight: &Fight<Self>, attack: &Attack<Self>) -> Result<(), Refusal>;
    fn area(fight: &Fight<Self>, attack: &Attack<Self>) -> Option<Area>;
    /// The option that aims an attack at the thing of this name, if there is such a thing, and if the name
    /// does not fit a `person` at least as well.
    fn obstacle(_fight: &Fight<Self>, _name: &str, _person: Option<&str>) -> Option<&'static Opt> {
        None
    }
    /// What the user should know of an attack that is allowed.
    fn caveat(fight: &Fight<Self>, attack: &Attack<Self>) -> Option<String>;
    /// Rolls the attack. It changes nothing: the caller applies each harm.
    fn resolve<C: Source<Self>>(
        fight: &Fight<Self>,
        attack: &Attack<Self>,
        harms: &mut Harms<Self>,
        c: &mut C,
    ) -> Result<(), C::Pause>;
    /// What an attack costs, hit or miss: actions, ammunition, recoil, wear.
    fn spend<C: Source<Self>>(fight: &mut Fight<Self>, attack: &Attack<Self>, c: &mut C);
    fn join(first: Self::Harm, second: Self::Harm) -> Self::Harm;
    /// Applies a harm, and tells whether it leaves the person down.
    fn suffer(fight: &mut Fight<Self>, who: Id, harm: Self::Harm) -> bool;
    fn verdict(fight: &Fight<Self>, who: Id, harm: Self::Harm) -> Verdict;
    /// The name of each bit of a verdict's effects.
    fn effect_names(_rules: &Self::Rules) -> Option<&[String]> {
        None
    }
    /// A test outside any fight, and its result in a sentence.
    fn plain_test<C: Source<Self>>(
        rules: &Self::Rules,
        dice: &str,
        against: Option<&str>,
        c: &mut C,
    ) -> Result<String, Stop<C::Pause>>;

    // The turn.

    /// Fills `fight.clock.slots` for a new turn.
    fn begin_turn<C: Source<Self>>(fight: &mut Fight<Self>, c: &mut C) -> Result<(), C::Pause>;
    /// An initiative total for someone who joins in mid-turn.
    fn initiative<C: Source<Self>>(
        fight: &Fight<Self>,
        who: Id,
        c: &mut C,
    ) -> Result<i32, C::Pause>;
    /// Adds the slots that an initiative total gives.
    fn slots(fight: &Fight<Self>, who: Id, total: i32, slots: &mut Vec<Slot>);
    fn ties(rules: &Self::Rules) -> Ties;

    /// Whether the person can act. If not, their phase is over.
    fn begin_phase<C: Source<Self>>(
        fight: &mut Fight<Self>,
        who: Id,
        c: &mut C,
    ) -> Result<bool, C::Pause>;
    fn end_phase<C: Source<Self>>(fight: &mut Fight<Self>, who: Id, c: &mut C);
    fn may(fight: &Fight<Self>, who: Id, action: Action) -> Result<(), Refusal>;
    /// Whether an action can be taken out of turn.
    fn is_reaction(_action: Action) -> bool {
        false
    }
    fn perform<C: Source<Self>>(
        fight: &mut Fight<Self>,
        who: Id,
        action: Action,
        c: &mut C,
    ) -> Result<(), C::Pause>;
    /// Called when someone drops or leaves.
    fn withdraw(_fight: &mut Fight<Self>, _who: Id) {}
    /// Clears what lasts only while a fight does.
    fn stand_down(condition: &mut Self::Condition);
    /// Rolls for surprise, with one side lying in wait or none.
    fn surprise<C: Source<Self>>(
        fight: &mut Fight<Self>,
        side: Option<u16>,
        c: &mut C,
    ) -> Result<(), Stop<C::Pause>>;
    /// Whether someone may act against another, which surprise can forbid.
    fn may_oppose(_fight: &Fight<Self>, _who: Id, _other: Id) -> bool {
        true
    }
    /// The most turns that a simulated fight lasts.
    fn turn_limit(rules: &Self::Rules) -> i32;

    // The GM's hand.

    /// Sets one of `CONDITION_KEYS`. `weapon` is for ammunition.
    fn adjust(
        fight: &mut Fight<Self>,
        who: Id,
        key: &str,
        weapon: usize,
        value: &str,
    ) -> Result<(), Refusal>;
    /// Takes the ammunition, or the standing order for defense, from a changed stat block's `fresh` condition.
    fn restate(condition: &mut Self::Condition, fresh: &Self::Condition, ammo: bool, defense: bool);
    /// Sets the light or the air, or puts up a barrier called `name`.
    fn adjust_scene(
        fight: &mut Fight<Self>,
        key: &str,
        name: &str,
        value: &str,
    ) -> Result<(), Refusal>;
    /// Damage from a fall or a fire.
    fn hazard<C: Source<Self>>(
        fight: &Fight<Self>,
        who: Id,
        damage: &str,
        resisted: bool,
        c: &mut C,
    ) -> Result<Self::Harm, Stop<C::Pause>>;

    // Showing.

    fn health(fight: &Fight<Self>, who: Id) -> Health;
    fn card(fight: &Fight<Self>, who: Id) -> Card;
    /// The scene in a few phrases.
    fn scenery(voice: Voice<Self>) -> Vec<String>;
    fn narrate(step: &Self::Step, voice: Voice<Self>) -> Option<(LineKind, String)>;
    /// Notes what a step leaves that no rule reads, such as where a wound is.
    fn mark(_fight: &mut Fight<Self>, _step: &Self::Step) {}

    // For tactics.

    /// Whether someone who has ducked is wholly out of sight, and not just harder to hit.
    const DUCKING_HIDES: bool;

    fn has_ducked(fight: &Fight<Self>, who: Id) -> bool;
    /// The friend who would help a target to defend against this attacker.
    fn guardian(_fight: &Fight<Self>, _attacker: Id, _target: Id) -> Option<Id> {
        None
    }
    /// The options of every attack that someone could make. `brief` leaves out near repeats.
    fn menu(fight: &Fight<Self>, who: Id, brief: bool) -> Vec<Options>;
    /// How many such attacks a phase allows, and how many fixed tactics make unless told.
    fn repeats(fight: &Fight<Self>, attack: &Attack<Self>) -> (i32, i32);
    /// The far edge of each range band: none in melee, and one without end for a spell.
    fn bands(fight: &Fight<Self>, attack: &Attack<Self>) -> Vec<i32>;
    /// Whether the weapon wants reloading for this attack.
    fn is_dry(fight: &Fight<Self>, attack: &Attack<Self>) -> bool;
    /// How far someone can move in a phase: freely, and at the most.
    fn stride(fight: &Fight<Self>, who: Id) -> (i32, i32);
    /// How much more damage someone can take before they drop.
    fn vigor(fight: &Fight<Self>, who: Id) -> i32;
    /// What a harm is worth to the other side, from 0 to 1.
    fn worth(fight: &Fight<Self>, who: Id, harm: Self::Harm) -> f64;
    /// The little of someone's condition that bears on a choice of attack, as attacker or as target.
    fn mood(fight: &Fight<Self>, who: Id, attacking: bool) -> u32;
    /// Two attacks of one run that have the same number here are weighed as having the same odds.
    fn repeat_mood(fight: &Fight<Self>, attack: &Attack<Self>) -> u32;
    /// The part of a target's mood that is their cover.
    fn cover_mood(fight: &Fight<Self>, who: Id) -> u32;
    /// All that `resolve` reads from the two people's status in a plain shot at one target, in 40 bits.
    /// Two such shots with the same stat blocks and situation have the same odds, and harm nobody
    /// else. Anything less plain has none. A debug build checks this in every replay.
    fn situation(fight: &Fight<Self>, attack: &Attack<Self>) -> Option<u64>;
    /// A condition that has this mood and nothing else.
    fn in_mood(fight: &Fight<Self>, who: Id, mood: u32) -> Self::Condition;
}

/// Implements methods of [`Game`] by naming the function, in one of the game's files, that does each.
macro_rules! forward {
    ($(fn $name:ident $(<$source:ident>)? ($($arg:ident: $type:ty),*) -> $result:ty = $to:path;)*) => {$(
        #[inline(always)]
        fn $name $(<$source: Source<Self>>)? ($($arg: $type),*) -> $result {
            $to($($arg),*)
        }
    )*};
}
