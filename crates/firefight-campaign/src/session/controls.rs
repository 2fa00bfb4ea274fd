//! What a page may offer: the orders that the rules would take now.

use firefight_analysis::Odds;
use firefight_content::Playable;
use firefight_rules::form::{Form, FormSubject, Preview, Selection, wear};
use firefight_rules::options::{AIR, LIGHT};
use firefight_rules::{Attack, Id, Options};

use crate::Error;
use crate::order::{ActionOrder, AttackOrder, FightOrder, Target};
use crate::state::FightState;

/// The actions that need nothing but who takes them.
const PLAIN_ACTIONS: [ActionOrder; 10] = [
    ActionOrder::Aim,
    ActionOrder::Hold,
    ActionOrder::Dodge,
    ActionOrder::Block,
    ActionOrder::AllOutAttack,
    ActionOrder::AllOutDefense,
    ActionOrder::Duck,
    ActionOrder::DropProne,
    ActionOrder::Stand,
    ActionOrder::Other,
];

/// An attack form, and what the attack that it holds would do.
pub struct AttackView {
    /// A usual value has a `chooser` only if that person will be asked.
    pub form: Form,
    /// Why it cannot be made as the form has it.
    pub forbidden: Option<Error>,
    /// Whether it can be made with force. If not, it has no odds, preview or wear.
    pub can_force: bool,
    /// An attack on a barrier has none.
    pub odds: Option<Odds>,
    pub preview: Preview,
    /// The parts of the scene that it changes, as it leaves them.
    pub wear: Vec<String>,
}

pub struct SceneControls {
    pub light: Selection,
    pub air: Selection,
    /// Those that can be attacked.
    pub barriers: Vec<String>,
    /// What a new barrier can be made of.
    pub materials: Vec<String>,
}

pub trait Controls {
    fn may(&self, who: Id, action: &ActionOrder) -> bool;
    /// The plain actions that someone may take now. Out of turn, these are only the reactions.
    fn actions(&self, who: Id) -> Vec<ActionOrder>;
    /// The weapons that someone has fired, and may now reload.
    fn reloadable(&self, who: Id) -> Vec<String>;
    /// Whether the weapon could ever make this attack.
    fn is_lawful(&self, attack: &AttackOrder) -> bool;
    /// The form, filled in with as much of the attack's options as applies. What is also in `kept`
    /// stays regardless.
    fn attack_form(&self, attack: &AttackOrder, kept: &Options) -> Result<AttackView, Error>;
    fn cover(&self, who: Id) -> Selection;
    fn scene_controls(&self) -> SceneControls;
}

impl<G: Playable> Controls for FightState<G> {
    fn may(&self, who: Id, action: &ActionOrder) -> bool {
        let order = FightOrder::Act {
            who,
            action: action.clone(),
        };
        order.check(self.seats.len()).is_ok()
            && action
                .declare(&self.fight, who)
                .is_ok_and(|action| self.fight.may(who, action).is_ok())
    }

    fn actions(&self, who: Id) -> Vec<ActionOrder> {
        let order_for = |action| {
            let is_it = |order: &ActionOrder| order.declare(&self.fight, who).ok() == Some(action);
            PLAIN_ACTIONS.into_iter().find(is_it)
        };
        let listed = G::ACTIONS.iter().copied().filter_map(order_for);
        listed.filter(|action| self.may(who, action)).collect()
    }

    fn reloadable(&self, who: Id) -> Vec<String> {
        let may_reload = |weapon: &String| {
            let weapon = weapon.clone();
            self.may(who, &ActionOrder::Reload { weapon })
        };
        let ammo = G::card(&self.fight, who).ammo.into_iter();
        let fired = ammo.filter(|ammo| ammo.value < ammo.size);
        fired.map(|ammo| ammo.name).filter(may_reload).collect()
    }

    fn is_lawful(&self, attack: &AttackOrder) -> bool {
        self.declare(attack)
            .is_ok_and(|attack| G::lawful(&self.fight, &attack).is_ok())
    }

    fn attack_form(&self, attack: &AttackOrder, kept: &Options) -> Result<AttackView, Error> {
        let form = self.form(attack, kept)?;
        let as_offered = AttackOrder {
            options: form.options.clone(),
            ..attack.clone()
        };
        let fight = &self.fight;
        Ok(match self.declare(&as_offered) {
            Ok(attack) => AttackView {
                form,
                forbidden: fight.allows(&attack).err().map(Error::from),
                can_force: true,
                odds: self.bare_odds(&as_offered, false).ok(),
                preview: Preview::of(fight, &attack),
                wear: wear(fight, &attack),
            },
            Err(why) => AttackView {
                form,
                forbidden: Some(why),
                can_force: false,
                odds: None,
                preview: Preview::default(),
                wear: Vec::new(),
            },
        })
    }

    fn cover(&self, who: Id) -> Selection {
        G::cover_setting(&self.fight, who)
    }

    fn scene_controls(&self) -> SceneControls {
        let fight = &self.fight;
        // One that has a person's very name would be taken for them.
        let is_a_target = |name: &String| {
            let person = fight.find(name).ok().map(|who| fight.name_of(who));
            G::obstacle(fight, name, person).is_some()
        };
        SceneControls {
            light: G::scene_setting(fight, &LIGHT),
            air: G::scene_setting(fight, &AIR),
            barriers: G::barriers(fight).into_iter().filter(is_a_target).collect(),
            materials: G::materials(fight),
        }
    }
}

impl<G: Playable> FightState<G> {
    fn form(&self, attack: &AttackOrder, kept: &Options) -> Result<Form, Error> {
        let fight = &self.fight;
        self.check(attack)?;
        let targets = match &attack.target {
            Target::People(people) => people.iter().map(|&it| fight.name_of(it).into()).collect(),
            Target::Barrier(name) => vec![name.clone()],
        };
        let matchup = FormSubject {
            fight,
            attacker: attack.attacker,
            targets: &targets,
        };
        let weapon = fight
            .chosen_weapon(attack.attacker, &attack.options)
            .unwrap_or_else(|_| fight.usual_weapon(attack.attacker));
        let mut form = matchup.form(weapon, &attack.options, kept)?;
        for usual in form.fields.iter_mut().filter_map(|it| it.usual.as_mut()) {
            usual
                .chooser
                .take_if(|&mut (who, topic)| !self.seat(who).asked.includes(topic));
        }
        Ok(form)
    }

    fn check(&self, attack: &AttackOrder) -> Result<(), Error> {
        FightOrder::Attack(attack.clone()).check(self.seats.len())
    }

    /// Whether or not the rules allow the attack.
    pub(super) fn bare_odds(&self, attack: &AttackOrder, exact: bool) -> Result<Odds, Error> {
        let Target::People(targets) = &attack.target else {
            return Err(firefight_analysis::Error::OddsOfBarrier.into());
        };
        let analysis = firefight_analysis::of(&self.fight);
        Ok(analysis.odds(attack.attacker, targets, &attack.options, exact)?)
    }

    pub(super) fn declare(&self, attack: &AttackOrder) -> Result<Attack<G>, Error> {
        self.check(attack)?;
        attack.declare(&self.fight)
    }
}
