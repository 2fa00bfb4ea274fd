//! The "Revised Combat Rules", on the Serenity Role Playing Game.

mod area;
mod attack;
mod body;
mod card;
mod condition;
mod declare;
mod defense;
mod dying;
mod form;
mod kit;
mod ladder;
mod lasting;
mod narrate;
mod rules;
mod scene;
mod sheet;
mod tactics;
mod test;
mod turn;
mod wound;

pub use condition::{Condition, Harm};
pub use ladder::DieStep;
pub use rules::Rules;
pub use scene::Scene;
pub use sheet::Sheet;

use self::narrate::Step;
use crate::{
    Action, Area, Card, Combatant, Defect, Game, Harms, Health, Id, LineKind, Opt, Options,
    Refusal, Slot, Source, Stop, Ties, Verdict, Voice,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SerenityHouse;

type Fight = crate::Fight<SerenityHouse>;
type Attack = crate::Attack<SerenityHouse>;

impl Game for SerenityHouse {
    const NAME: &'static str = "serenity";
    const TITLE: &'static str = "Serenity";
    const UNIT: &'static str = "ft";
    const CONDITION_KEYS: &'static [&'static str] = condition::KEYS;
    const DAMAGE_LEVELS: &'static [&'static str] = &[];
    const DUCKING_HIDES: bool = false;
    const HURTS_ATTACKER: bool = false;
    const OPTIONS: &'static [Opt] = declare::OPTIONS;
    const ACTIONS: &'static [Action] = &[
        Action::Aim,
        Action::Dodge,
        Action::Block,
        Action::AllOutDefense,
        Action::Duck,
        Action::DropProne,
        Action::Stand,
        Action::Other,
    ];

    type Setting = Serenity;
    type Rules = Rules;
    type Scene = Scene;
    type Sheet = Sheet;
    type Kit = kit::Kit;
    type Condition = Condition;
    type Manner = declare::Manner;
    type Harm = Harm;
    type Step = Step;

    forward! {
        fn prepare(rules: &mut Rules) -> Result<(), Defect> = Rules::prepare;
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
        fn begin_phase<C>(fight: &mut Fight, who: Id, c: &mut C) -> Result<bool, C::Pause> = turn::begin_phase;
        fn end_phase<C>(fight: &mut Fight, who: Id, c: &mut C) -> () = turn::end_phase;
        fn may(fight: &Fight, who: Id, action: Action) -> Result<(), Refusal> = turn::may;
        fn perform<C>(fight: &mut Fight, who: Id, action: Action, c: &mut C) -> Result<(), C::Pause> = turn::perform;
        fn adjust(fight: &mut Fight, who: Id, key: &str, weapon: usize, value: &str) -> Result<(), Refusal> = condition::adjust;
        fn hazard<C>(fight: &Fight, who: Id, damage: &str, resisted: bool, c: &mut C) -> Result<Harm, Stop<C::Pause>> = wound::hazard;
        fn stand_down(condition: &mut Condition) -> () = Condition::stand_down;
        fn restate(condition: &mut Condition, fresh: &Condition, ammo: bool, defense: bool) -> () = Condition::restate;
        fn health(fight: &Fight, who: Id) -> Health = condition::health;
        fn card(fight: &Fight, who: Id) -> Card = card::card;
        fn scenery(voice: Voice<Self>) -> Vec<String> = card::scenery;
        fn narrate(step: &Step, voice: Voice<Self>) -> Option<(LineKind, String)> = narrate::narrate;
        fn menu(fight: &Fight, who: Id, brief: bool) -> Vec<Options> = tactics::menu;
        fn repeats(fight: &Fight, attack: &Attack) -> (i32, i32) = tactics::repeats;
        fn bands(fight: &Fight, attack: &Attack) -> Vec<i32> = tactics::bands;
        fn is_dry(fight: &Fight, attack: &Attack) -> bool = tactics::is_dry;
        fn stride(fight: &Fight, who: Id) -> (i32, i32) = turn::stride;
        fn vigor(fight: &Fight, who: Id) -> i32 = tactics::vigor;
        fn worth(fight: &Fight, who: Id, harm: Harm) -> f64 = tactics::worth;
        fn mood(fight: &Fight, who: Id, attacking: bool) -> u32 = tactics::mood;
        fn repeat_mood(fight: &Fight, attack: &Attack) -> u32 = tactics::repeat_mood;
        fn cover_mood(fight: &Fight, who: Id) -> u32 = tactics::cover_mood;
        fn has_ducked(fight: &Fight, who: Id) -> bool = tactics::has_ducked;
        fn situation(fight: &Fight, attack: &Attack) -> Option<u64> = tactics::situation;
        fn in_mood(fight: &Fight, who: Id, mood: u32) -> Condition = tactics::in_mood;
    }

    fn prepare_scene(rules: &Rules, scene: &mut Scene) -> Result<(), Defect> {
        scene.prepare(rules)
    }

    #[inline]
    fn abreast(rules: &Rules) -> i32 {
        rules.turn.abreast_feet
    }

    fn weapons(kit: &kit::Kit) -> Vec<&str> {
        kit.arms.iter().map(|arm| arm.name.as_str()).collect()
    }

    fn effect_names(rules: &Rules) -> Option<&[String]> {
        Some(&rules.body.effects)
    }

    fn is_reaction(action: Action) -> bool {
        matches!(action, Action::Dodge | Action::Block)
    }

    fn surprise<C: Source<Self>>(
        _: &mut Fight,
        _: Option<u16>,
        _: &mut C,
    ) -> Result<(), Stop<C::Pause>> {
        refuse!("these rules have no surprise roll: attack with --defense unaware")
    }

    #[inline]
    fn ties(rules: &Rules) -> Ties {
        rules.ties
    }

    fn turn_limit(rules: &Rules) -> i32 {
        rules.turn.most_turns
    }

    fn adjust_scene(fight: &mut Fight, key: &str, _: &str, value: &str) -> Result<(), Refusal> {
        match key {
            "light" => fight.scene.light = Some(value.into()),
            "air" => fight.scene.air = Some(value.into()),
            _ => refuse!("these rules have no barriers: use `set NAME cover heavy`"),
        }
        Ok(fight.scene.prepare(&fight.rules)?)
    }

    fn mark(fight: &mut Fight, step: &Step) {
        if let Step::Hit(hit) = step {
            fight.condition_mut(hit.target).marks |= u64::from(hit.loss > 0) << hit.location;
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Serenity;

impl crate::Setting for Serenity {
    const NAME: &'static str = "serenity";
    const TITLE: &'static str = "Serenity";
    const UNIT: &'static str = "ft";

    type Sheet = Sheet;

    fn check_sheet(sheet: &Sheet) -> Result<(), Defect> {
        kit::check(sheet)
    }

    fn assemble(figures: &Sheet, wear: Option<&Sheet>, stance: Option<&Sheet>) -> Sheet {
        <SerenityHouse as crate::Lasting>::assemble(figures, wear, stance)
    }
}
