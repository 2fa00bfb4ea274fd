//! A command as an order: its names found, and what it leaves out filled in, from the fight.

use firefight_content::Problems;
use firefight_rules::limits::{self, COMBATANTS};
use firefight_rules::{Id, names};

use super::grammar::{
    AddArgs, AttackWords, By, Choice, Effort, FightVerb, RestArgs, TimeUnit, Who, WhoRolls,
};
use crate::order::{
    ActionOrder, Arrival, AskedChoices, AttackOrder, FightOrder, Figure, Group, Newcomer, Rest,
    Target,
};
use crate::session::Session;
use crate::state::MemberNames;
use crate::{CampaignRefusal, Error};

/// The person named, or else whoever is up.
pub(crate) fn whoever(session: &dyn Session, name: Option<&str>) -> Result<Id, Error> {
    match name {
        Some(name) => session.find(name),
        None => Ok(session.up().ok_or(CampaignRefusal::NobodyNamed)?),
    }
}

/// With fewer than two names, the attacker is whoever is up. With no target, it is their usual one.
pub(crate) fn attack_named(
    session: &dyn Session,
    words: &AttackWords,
) -> Result<AttackOrder, Error> {
    let names = &words.names[..];
    let names_the_attacker = match names {
        [] => false,
        [only] => session.find(only).is_ok_and(|it| Some(it) == session.up()),
        _ => true,
    };
    let named = names.first().filter(|_| names_the_attacker);
    let attacker = whoever(session, named.map(String::as_str))?;
    let target = match &names[usize::from(names_the_attacker)..] {
        [] => {
            let name = session.name_of(attacker).into();
            let usual = session.usual_target(attacker);
            Target::People(vec![usual.ok_or(CampaignRefusal::NoFoeInView { name })?])
        }
        targets => session.find_target(targets)?,
    };
    Ok(AttackOrder {
        attacker,
        target,
        options: words.options.0.clone(),
    })
}

impl From<&RestArgs> for Rest {
    fn from(args: &RestArgs) -> Self {
        match args.unit {
            TimeUnit::Hours => Self::Hours(args.amount),
            TimeUnit::Days => Self::Days(args.amount),
        }
    }
}

pub(crate) struct Reader<'a> {
    pub session: &'a dyn Session,
    /// The party of the fight's game, which only `add` needs.
    pub party: &'a dyn Fn() -> Result<Vec<MemberNames>, Error>,
}

impl Reader<'_> {
    pub fn read(&self, verb: &FightVerb) -> Result<FightOrder, Error> {
        let session = self.session;
        let find = |name: &String| session.find(name);
        let plain = |Who { who }: &Who, action| self.act(who, |_| Ok(action));
        Ok(match verb {
            FightVerb::Next => FightOrder::Next,
            FightVerb::Attack(words) => FightOrder::Attack(attack_named(session, words)?),
            FightVerb::Auto => FightOrder::Auto,
            FightVerb::Npcs => FightOrder::Npcs,
            FightVerb::Declare { count, by } => {
                self.act_by(by, |_| Ok(ActionOrder::Declare { count: *count }))?
            }
            FightVerb::Move { to, by } => self.act_by(by, |_| session.movement(to))?,
            FightVerb::Aim(who) => plain(who, ActionOrder::Aim)?,
            FightVerb::Reload { weapon, by } => self.act_by(by, |who| {
                let weapon = match weapon {
                    Some(name) => session.find_weapon(who, name)?,
                    None => session.usual_weapon(who),
                };
                Ok(ActionOrder::Reload { weapon })
            })?,
            FightVerb::Ready { weapon, by } => self.act_by(by, |who| {
                let weapon = session.find_weapon(who, weapon)?;
                Ok(ActionOrder::Ready { weapon })
            })?,
            FightVerb::Stand(who) => plain(who, ActionOrder::Stand)?,
            FightVerb::Prone(who) => plain(who, ActionOrder::DropProne)?,
            FightVerb::Duck(who) => plain(who, ActionOrder::Duck)?,
            FightVerb::Aid { patient, by } => self.act_by(by, |_| {
                find(patient).map(|patient| ActionOrder::FirstAid { patient })
            })?,
            FightVerb::Other(who) => plain(who, ActionOrder::Other)?,
            FightVerb::Hold(who) => plain(who, ActionOrder::Hold)?,
            FightVerb::Act { who } => FightOrder::TakeHeldAction { who: find(who)? },
            FightVerb::Surprise { side } => FightOrder::Surprise {
                side: side.as_ref().map(|side| self.side(side)).transpose()?,
            },
            FightVerb::Barrier { name, material } => FightOrder::Barrier {
                name: name.clone(),
                material: material.clone(),
            },
            FightVerb::Dodge(who) => plain(who, ActionOrder::Dodge)?,
            FightVerb::Block(who) => plain(who, ActionOrder::Block)?,
            FightVerb::AllOut { effort, by } => self.act_by(by, |_| match effort {
                Effort::Attack => Ok(ActionOrder::AllOutAttack),
                Effort::Defense => Ok(ActionOrder::AllOutDefense),
            })?,
            FightVerb::Add(args) => FightOrder::Add(self.arrival(args)?),
            FightVerb::Remove { who } => FightOrder::Remove { who: find(who)? },
            FightVerb::Hide { who } => FightOrder::Hide { who: find(who)? },
            FightVerb::Reveal { who } => FightOrder::Reveal { who: find(who)? },
            FightVerb::Set { words } => self.set(words)?,
            FightVerb::Damage {
                who,
                damage,
                resist,
            } => FightOrder::Damage {
                who: find(who)?,
                damage: damage.join(" "),
                resist: *resist,
            },
            FightVerb::Dice { who, hand } => FightOrder::Dice {
                who: self.group(who)?,
                own: *hand == WhoRolls::Own,
            },
            FightVerb::Ask { who, matters } => FightOrder::Ask {
                who: self.group(who)?,
                choices: asked_choices(matters),
            },
            FightVerb::Note { text, secret } => FightOrder::Note {
                text: text.join(" "),
                secret: *secret,
            },
            FightVerb::End => FightOrder::End,
            FightVerb::Settle { who } => FightOrder::Settle {
                who: who.as_ref().map(find).transpose()?,
            },
            FightVerb::Rest(args) => FightOrder::Rest(args.into()),
        })
    }

    fn act(
        &self,
        name: &Option<String>,
        action: impl FnOnce(Id) -> Result<ActionOrder, Error>,
    ) -> Result<FightOrder, Error> {
        let who = whoever(self.session, name.as_deref())?;
        let action = action(who)?;
        Ok(FightOrder::Act { who, action })
    }

    fn act_by(
        &self,
        By { by }: &By,
        action: impl FnOnce(Id) -> Result<ActionOrder, Error>,
    ) -> Result<FightOrder, Error> {
        self.act(by, action)
    }

    fn side(&self, name: &str) -> Result<String, Error> {
        let sides = self.session.sides();
        Ok(sides[names::find("side", name, sides)?].clone())
    }

    fn group(&self, name: &str) -> Result<Group, Error> {
        if name.eq_ignore_ascii_case("players") {
            return Ok(Group::Players);
        }
        self.session.find(name).map(Group::One)
    }

    fn arrival(&self, args: &AddArgs) -> Result<Arrival, Error> {
        let words = &args.words[..];
        let count = match words {
            [count, _, ..] if count.parse::<i64>().is_ok() => {
                Some(limits::number(count, 1, COMBATANTS as i32)?)
            }
            _ => None,
        };
        let name = words[usize::from(count.is_some())..].join(" ");
        let is_it = |it: &MemberNames| !it.retired && names::fold(&it.name) == names::fold(&name);
        Ok(Arrival {
            who: match (self.party)()?.into_iter().find(is_it) {
                Some(member) => Newcomer::Member(member.id),
                None => {
                    let template = self.session.system().setting().template_name(&name);
                    Newcomer::Template(template.map_err(Problems::from)?.into())
                }
            },
            count,
            name: args.name.clone(),
            side: args.side.clone(),
            position: args.position,
            hidden: args.hidden,
            player: args.player,
        })
    }

    fn set(&self, words: &[String]) -> Result<FightOrder, Error> {
        let [first, rest @ ..] = words else {
            return Err(CampaignRefusal::IncompleteSet.into());
        };
        let value = rest.join(" ");
        if let Some(key) = first.strip_prefix("rules.") {
            let key = key.into();
            return Ok(FightOrder::SetRule { key, value });
        }
        match (first.as_str(), rest) {
            ("light", _) => Ok(FightOrder::SetLight { light: value }),
            ("air", _) => Ok(FightOrder::SetAir { air: value }),
            (name, [key, value @ ..]) if !value.is_empty() => self.set_figure(name, key, value),
            _ => Err(CampaignRefusal::IncompleteSet.into()),
        }
    }

    fn set_figure(&self, name: &str, key: &str, words: &[String]) -> Result<FightOrder, Error> {
        let who = self.session.find(name)?;
        let mut figure = self.session.figure(key);
        let mut value = words.join(" ");
        if let Figure::Ammo { weapon } = &mut figure
            && let [name @ .., rounds] = words
            && !name.is_empty()
        {
            *weapon = Some(self.session.find_weapon(who, &name.join(" "))?);
            value.clone_from(rounds);
        }
        Ok(FightOrder::SetFigure { who, figure, value })
    }
}

fn asked_choices(listed: &[Choice]) -> AskedChoices {
    AskedChoices {
        defense: listed.contains(&Choice::Defense),
        dice: listed.contains(&Choice::Dice),
        luck: listed.contains(&Choice::Luck),
    }
}
