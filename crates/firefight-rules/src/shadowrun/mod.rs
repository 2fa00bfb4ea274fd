//! Steve Kenson's house rules, on Shadowrun's second edition.

mod aid;
mod attack;
mod blast;
mod card;
mod condition;
mod damage;
mod declare;
mod defense;
mod form;
mod kit;
mod lasting;
mod melee;
mod narrate;
mod resist;
mod rules;
mod scene;
mod sheet;
mod tactics;
mod test;
mod turn;

pub use condition::{Condition, Harm};
pub use damage::{DamageCode, DamageLevel, Drain, Track, Wound};
pub use rules::{ClassKind, Rules};
pub use scene::Scene;
pub use sheet::Sheet;

use self::scene::Barrier;
use crate::{
    Action, Area, Card, Combatant, Defect, Game, Harms, Health, Id, LineKind, Opt, Options,
    Refusal, Slot, Source, Stop, Ties, Verdict, Voice,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowrunHouse;

type Fight = crate::Fight<ShadowrunHouse>;
type Attack = crate::Attack<ShadowrunHouse>;

impl Game for ShadowrunHouse {
    const NAME: &'static str = "shadowrun";
    const TITLE: &'static str = "Shadowrun";
    const UNIT: &'static str = "m";
    const CONDITION_KEYS: &'static [&'static str] = condition::KEYS;
    const DAMAGE_LEVELS: &'static [&'static str] = DamageLevel::WORDS;
    const DUCKING_HIDES: bool = true;
    const HURTS_ATTACKER: bool = true;
    const OPTIONS: &'static [Opt] = declare::OPTIONS;
    const ACTIONS: &'static [Action] = &[
        Action::Aim,
        Action::Hold,
        Action::Duck,
        Action::DropProne,
        Action::Stand,
        Action::Other,
    ];

    type Setting = Shadowrun;
    type Rules = Rules;
    type Scene = Scene;
    type Sheet = Sheet;
    type Kit = kit::Kit;
    type Condition = Condition;
    type Manner = declare::Manner;
    type Harm = Harm;
    type Step = narrate::Step;

    forward! {
        fn check_rules(rules: &Rules) -> Result<(), Defect> = Rules::check;
        fn check_sheet(sheet: &Sheet) -> Result<(), Defect> = kit::check;
        fn kit(rules: &Rules, sheet: &Sheet) -> Result<kit::Kit, Defect> = kit::Kit::new;
        fn condition(fight: &Fight, who: &Combatant<Self>) -> Result<Condition, Defect> = Condition::new;
        fn choices(fight: &Fight, attacker: Id, weapon: usize, option: &str) -> Vec<String> = declare::choices;
        fn declare(fight: &Fight, attacker: Id, options: &Options) -> Result<Attack, Refusal> = declare::declare;
        fn lawful(fight: &Fight, attack: &Attack) -> Result<(), Refusal> = declare::lawful;
        fn feasible(fight: &Fight, attack: &Attack) -> Result<(), Refusal> = turn::feasible;
        fn area(fight: &Fight, attack: &Attack) -> Option<Area> = declare::area;
        fn caveat(fight: &Fight, attack: &Attack) -> Option<String> = declare::caveat;
        fn resolve<C>(fight: &Fight, attack: &Attack, harms: &mut Harms<Self>, c: &mut C) -> Result<(), C::Pause> = attack::resolve;
        fn spend<C>(fight: &mut Fight, attack: &Attack, c: &mut C) -> () = turn::spend;
        fn join(first: Harm, second: Harm) -> Harm = Harm::join;
        fn suffer(fight: &mut Fight, who: Id, harm: Harm) -> bool = condition::suffer;
        fn verdict(fight: &Fight, who: Id, harm: Harm) -> Verdict = condition::verdict;
        fn plain_test<C>(rules: &Rules, dice: &str, against: Option<&str>, c: &mut C) -> Result<String, Stop<C::Pause>> = test::plain;
        fn begin_turn<C>(fight: &mut Fight, c: &mut C) -> Result<(), C::Pause> = turn::begin_turn;
        fn initiative<C>(fight: &Fight, who: Id, c: &mut C) -> Result<i32, C::Pause> = turn::initiative;
        fn slots(fight: &Fight, who: Id, total: i32, slots: &mut Vec<Slot>) -> () = turn::slots;
        fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> = turn::may;
        fn perform<C>(fight: &mut Fight, who: Id, action: Action, c: &mut C) -> Result<(), C::Pause> = turn::perform;
        fn withdraw(fight: &mut Fight, who: Id) -> () = melee::withdraw;
        fn adjust(fight: &mut Fight, who: Id, key: &str, weapon: usize, value: &str) -> Result<(), Refusal> = condition::adjust;
        fn hazard<C>(fight: &Fight, who: Id, damage: &str, resisted: bool, c: &mut C) -> Result<Harm, Stop<C::Pause>> = resist::hazard;
        fn stand_down(condition: &mut Condition) -> () = Condition::stand_down;
        fn restate(condition: &mut Condition, fresh: &Condition, ammo: bool, defense: bool) -> () = Condition::restate;
        fn health(fight: &Fight, who: Id) -> Health = condition::health;
        fn card(fight: &Fight, who: Id) -> Card = card::card;
        fn scenery(voice: Voice<Self>) -> Vec<String> = card::scenery;
        fn narrate(step: &narrate::Step, voice: Voice<Self>) -> Option<(LineKind, String)> = narrate::narrate;
        fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> = tactics::menu;
        fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> = tactics::bands;
        fn is_dry(fight: &Fight, attack: &Attack) -> bool = tactics::is_dry;
        fn stride(fight: &Fight, who: Id) -> (i32, i32) = turn::stride;
        fn vigor(fight: &Fight, who: Id) -> i32 = tactics::vigor;
        fn worth(fight: &Fight, who: Id, harm: Harm) -> f64 = tactics::worth;
        fn mood(fight: &Fight, who: Id, attacking: bool) -> u32 = tactics::mood;
        fn repeat_mood(fight: &Fight, attack: &Attack) -> u32 = tactics::repeat_mood;
        fn guardian(fight: &Fight, attacker: Id, target: Id) -> Option<Id> = tactics::guardian;
        fn cover_mood(fight: &Fight, who: Id) -> u32 = tactics::cover_mood;
        fn has_ducked(fight: &Fight, who: Id) -> bool = tactics::has_ducked;
        fn situation(fight: &Fight, attack: &Attack) -> Option<u64> = tactics::situation;
        fn in_mood(fight: &Fight, who: Id, mood: u32) -> Condition = tactics::in_mood;
    }

    fn prepare(rules: &mut Rules) -> Result<(), Defect> {
        rules.prepare();
        Ok(())
    }

    fn prepare_scene(rules: &Rules, scene: &mut Scene) -> Result<(), Defect> {
        scene.prepare(rules)
    }

    #[inline]
    fn abreast(rules: &Rules) -> i32 {
        rules.turn.abreast_metres
    }

    fn weapons(kit: &kit::Kit) -> Vec<&str> {
        kit.arms.iter().map(|arm| arm.name.as_str()).collect()
    }

    fn obstacle(fight: &Fight, name: &str, person: Option<&str>) -> Option<&'static Opt> {
        let is_it = |other: &str| crate::names::fold(other) == crate::names::fold(name);
        if let Some(person) = person {
            let is_exact = fight
                .scene
                .barrier
                .iter()
                .any(|barrier| is_it(&barrier.name));
            return (is_exact && !is_it(person)).then_some(&declare::THROUGH);
        }
        // A material must be spelt out, so that a slip in someone's name is not taken for one.
        let spelt_out = |barrier: Barrier| is_it(&barrier.name);
        (fight.scene.find(name).is_ok()
            || Barrier::new(&fight.rules, None, name).is_ok_and(spelt_out))
        .then_some(&declare::THROUGH)
    }

    #[inline(always)]
    fn begin_phase<C: Source<Self>>(
        fight: &mut Fight,
        who: Id,
        _: &mut C,
    ) -> Result<bool, C::Pause> {
        Ok(turn::begin_phase(fight, who))
    }

    #[inline(always)]
    fn end_phase<C: Source<Self>>(fight: &mut Fight, who: Id, _: &mut C) {
        turn::end_phase(fight, who);
    }

    fn surprise<C: Source<Self>>(
        fight: &mut Fight,
        side: Option<u16>,
        c: &mut C,
    ) -> Result<(), Stop<C::Pause>> {
        turn::surprise(fight, side, c).map_err(Stop::Paused)
    }

    #[inline]
    fn may_oppose(fight: &Fight, who: Id, other: Id) -> bool {
        !turn::is_surprised_by(fight, who, other)
    }

    #[inline]
    fn ties(rules: &Rules) -> Ties {
        rules.ties
    }

    fn turn_limit(rules: &Rules) -> i32 {
        rules.turn.most_turns
    }

    fn adjust_scene(fight: &mut Fight, key: &str, name: &str, value: &str) -> Result<(), Refusal> {
        match key {
            "light" => fight.scene.light = Some(value.into()),
            "air" => fight.scene.air = Some(value.into()),
            _ => fight
                .scene
                .put_up(Barrier::new(&fight.rules, Some(name), value)?),
        }
        Ok(fight.scene.prepare(&fight.rules)?)
    }

    fn check_sides(fight: &Fight) -> Result<(), Defect> {
        let found = fight
            .scene
            .ambush
            .as_deref()
            .map(|side| crate::names::find("side", side, &fight.sides));
        found
            .transpose()
            .map(drop)
            .map_err(|why| Defect::new("ambush", why))
    }

    fn repeats(fight: &Fight, attack: &Attack) -> (i32, i32) {
        let most = tactics::repeats(fight, attack);
        (most, most)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadowrun;

impl crate::Setting for Shadowrun {
    const NAME: &'static str = "shadowrun";
    const TITLE: &'static str = "Shadowrun";
    const UNIT: &'static str = "m";

    type Sheet = Sheet;

    fn check_sheet(sheet: &Sheet) -> Result<(), Defect> {
        kit::check(sheet)
    }

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        <ShadowrunHouse as crate::Lasting>::assemble(figures, wear, stance)
    }
}
