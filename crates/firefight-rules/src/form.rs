//! What an attack form offers, and the value that an attack takes for each option left blank.
//!
//! Little is ruled here. An option is offered if the rules would take it and use it, and usual
//! values come from running the rules up to their first roll.

use firefight_dice::{Ask, Chance, Dice, Notes, Pool, Topic, Trace};

use crate::options::{ROUNDS, SPRAY, WEAPON};
use crate::{
    Attack, Attacks, Cards, Fight, Id, Opt, OptKind, Options, Refusal, RuleSet, Voice, names,
};

pub trait AttackForm: Attacks {
    /// Whether an option has a bearing on an attack. What `lawful` refuses or `caveat` warns of is
    /// left out anyway.
    fn bears_on(fight: &Fight<Self>, attack: &Attack<Self>, option: &Opt) -> bool;
    /// What an attack that does not state an option takes for it. With none, the option just adds
    /// nothing.
    fn usual(fight: &Fight<Self>, attack: &Attack<Self>, option: &Opt) -> Option<Usual>;
    /// The names that a form lists for an option.
    fn listed(fight: &Fight<Self>, attacker: Id, weapon: usize, option: &Opt) -> Vec<String> {
        Self::choices(fight, attacker, weapon, option.name)
    }
    /// The scene's light or air.
    fn scene_setting(fight: &Fight<Self>, option: &Opt) -> Selection;
    fn cover_setting(fight: &Fight<Self>, who: Id) -> Selection;
    /// The barriers that stand in the scene.
    fn barriers(_fight: &Fight<Self>) -> Vec<String> {
        Vec::new()
    }
    /// What a new barrier can be made of.
    fn materials(_fight: &Fight<Self>) -> Vec<String> {
        Vec::new()
    }
}

/// Something that the GM sets to one of a few names.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub now: String,
    pub choices: Vec<String>,
}

/// The value of an option that is left blank.
#[derive(Clone, Debug, PartialEq)]
pub struct Usual {
    pub value: String,
    /// Where it comes from, in two or three words.
    pub source: String,
    /// Who would be asked for it, if they make such choices themselves.
    pub chooser: Option<(Id, Topic)>,
}

impl Usual {
    pub(crate) fn new(value: impl ToString, source: impl Into<String>) -> Self {
        Self {
            value: value.to_string(),
            source: source.into(),
            chooser: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub option: &'static Opt,
    /// Empty for a number, a flag or free text.
    pub choices: Vec<String>,
    pub usual: Option<Usual>,
}

/// The fields that apply to one attack.
#[derive(Clone, Debug)]
pub struct Form {
    pub fields: Vec<Field>,
    /// What is stated in them.
    pub options: Options,
}

/// Who attacks whom.
pub struct FormSubject<'a, G: RuleSet> {
    pub fight: &'a Fight<G>,
    pub attacker: Id,
    /// People, or one barrier.
    pub targets: &'a [String],
}

impl<G: AttackForm> FormSubject<'_, G> {
    pub fn declare(&self, options: &Options) -> Result<Attack<G>, Refusal> {
        self.fight
            .declare_named(self.attacker, self.targets, options)
    }

    /// The form for a weapon, filled in with as much of `wanted` as applies. What is also in `kept`
    /// stays regardless.
    ///
    /// Each option is judged with those before it, so that a later one never narrows an earlier
    /// one's choices.
    pub fn form(&self, weapon: usize, wanted: &Options, kept: &Options) -> Result<Form, Refusal> {
        let weapons: Vec<String> = G::weapons(self.fight.kit(self.attacker))
            .into_iter()
            .map(Into::into)
            .collect();
        // The options so far, less any that cannot be read or that the rules forbid.
        let mut sound = Options::default().with(&WEAPON, &weapons[weapon]);
        let mut form = Form {
            fields: vec![Field {
                option: &WEAPON,
                choices: weapons,
                usual: None,
            }],
            options: sound.clone(),
        };
        let mut in_order: Vec<&'static Opt> = G::OPTIONS
            .iter()
            .filter(|option| option.name != WEAPON.name)
            .collect();
        // A spray decides how many rounds there can be.
        in_order.sort_by_key(|option| option.name != SPRAY.name);
        for option in in_order {
            let stated = wanted.text(option);
            let mut offer = self.offer(&sound, option)?;
            if let Some(value) = stated.filter(|_| stated == kept.text(option)) {
                let choices = offer.get_or_insert_default();
                if !choices.is_empty() && !choices.iter().any(|choice| choice == value) {
                    choices.push(value.into());
                }
            }
            let Some(choices) = offer else { continue };
            if let Some(value) =
                stated.filter(|value| choices.is_empty() || choices.iter().any(|one| one == value))
            {
                form.options.set(option.name, value);
                if self.takes(&sound, option, value) {
                    sound.set(option.name, value);
                }
            }
            form.fields.push(Field {
                option,
                choices,
                usual: None,
            });
        }
        for field in &mut form.fields[1..] {
            field.usual = self.usual(&sound, field.option);
        }
        Ok(form)
    }

    /// The choices of an option, if it is offered at all.
    fn offer(&self, options: &Options, option: &Opt) -> Result<Option<Vec<String>>, Refusal> {
        if !G::bears_on(self.fight, &self.declare(options)?, option) {
            return Ok(None);
        }
        let weapon = self.fight.chosen_weapon(self.attacker, options)?;
        let mut choices = G::listed(self.fight, self.attacker, weapon, option);
        let is_offered = match option.kind {
            _ if !choices.is_empty() || option.name == ROUNDS.name => {
                choices.retain(|choice| self.takes(options, option, choice));
                choices.len() > usize::from(option.name == ROUNDS.name && !options.flag(&SPRAY))
            }
            OptKind::Number(..) => self.takes(options, option, "1"),
            OptKind::Flag => self.takes(options, option, "yes"),
            OptKind::Name => true,
        };
        Ok(is_offered.then_some(choices))
    }

    /// Whether the rules would take one more option, and use it. Only the first target counts,
    /// since it may take a later option to make more of them lawful.
    fn takes(&self, options: &Options, option: &Opt, value: &str) -> bool {
        let first = Self {
            targets: &self.targets[..self.targets.len().min(1)],
            ..*self
        };
        let Ok(attack) = first.declare(&options.clone().with(option, value)) else {
            return false;
        };
        let caveat_of =
            |attack: &Attack<G>| G::caveat(self.fight, attack).map(|caveat| caveat.to_string());
        let caveat_before = || caveat_of(&first.declare(options).ok()?);
        G::lawful(self.fight, &attack).is_ok()
            && caveat_of(&attack).is_none_or(|caveat| Some(caveat) == caveat_before())
    }

    fn usual(&self, options: &Options, option: &Opt) -> Option<Usual> {
        let mut others = options.clone();
        others.remove(option);
        let attack = self.declare(&others).ok()?;
        if option.name == ROUNDS.name {
            return Some(Usual::new(attack.rounds, "the fewest"));
        }
        G::usual(self.fight, &attack, option)
    }
}

/// What a rule does before its first roll.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// Such as "8 dice against 4", or "d10+d8".
    pub roll: Option<String>,
    /// What makes up that roll's target number, or its steps.
    pub modifiers: Vec<(String, i32)>,
    choosers: Vec<(Id, Topic)>,
}

impl Preview {
    pub fn of<G: Attacks>(fight: &Fight<G>, attack: &Attack<G>) -> Self {
        let mut preview = Self::default();
        // Stopping at the roll is the point.
        fight.roll(attack, &mut preview).ok();
        preview
    }

    /// The first of these modifiers that the rule applied.
    pub(crate) fn first_of<'a>(&self, names: &[&'a str]) -> Option<&'a str> {
        names
            .iter()
            .copied()
            .find(|name| self.modifiers.iter().any(|(applied, _)| applied == name))
    }

    pub(crate) fn chooser(&self, topic: Topic) -> Option<(Id, Topic)> {
        self.choosers
            .iter()
            .copied()
            .find(|&(_, asked)| asked == topic)
    }
}

impl Chance for Preview {
    type Pause = ();

    fn total(&mut self, _: Ask, dice: Dice) -> Result<i32, ()> {
        self.roll = Some(dice.to_string());
        Err(())
    }

    fn successes(&mut self, _: Ask, pool: Pool) -> Result<i32, ()> {
        self.roll = Some(format!(
            "{} against {}",
            names::counted(pool.dice, "die", "dice"),
            pool.target
        ));
        Err(())
    }

    fn choose(
        &mut self,
        ask: Ask,
        topic: Topic,
        usual: usize,
        _: impl FnOnce() -> Vec<String>,
    ) -> Result<usize, ()> {
        self.choosers.push((ask.who, topic));
        Ok(usual)
    }
}

impl<E> Trace<E> for Preview {
    const TRACES: bool = true;

    type Working = Notes;

    fn show(&mut self, working: &Notes) {
        let modifiers = working.modifiers.iter();
        self.modifiers = modifiers
            .map(|part| (part.name.clone(), part.value.unwrap_or(0)))
            .collect();
    }
}

/// The parts of the scene that an attack changes, as it leaves them.
pub fn wear<G: Attacks + Cards>(fight: &Fight<G>, attack: &Attack<G>) -> Vec<String> {
    let mut after = fight.clone();
    G::spend(&mut after, attack, &mut Preview::default());
    let before = G::scenery(Voice::gm(fight));
    G::scenery(Voice::gm(&after))
        .into_iter()
        .filter(|part| !before.contains(part))
        .collect()
}
