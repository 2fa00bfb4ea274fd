//! `odds`, `advise` and `sim`, which need a fight and no campaign.

use firefight_analysis::sim::{Settings, Watch};
use firefight_rules::Id;

use super::grammar::{AttackWords, EstimateQuery};
use super::read::{attack_named, whoever};
use crate::session::Session;
use crate::{Error, Reply};

/// Good to a point, and quick enough to ask after every action.
const FIGHTS_AT_THE_TABLE: u64 = 10_000;

impl EstimateQuery {
    pub fn answer(&self, session: &dyn Session, watch: &Watch) -> Result<Reply, Error> {
        match self {
            Self::Odds { attack, exact } => {
                let attack = attack_named(session, attack)?;
                session.odds(&attack, *exact).map(Reply::Odds)
            }
            Self::Advise(words) => advise(session, words, watch),
            Self::Sim { replay, args } => {
                let settings = Settings {
                    fights: args.fights.or(Some(FIGHTS_AT_THE_TABLE)),
                    ..args.settings()
                };
                let fight = session.analysis();
                Ok(Reply::Sim(fight.simulation(
                    settings,
                    replay.as_deref(),
                    watch,
                )?))
            }
        }
    }
}

/// The first name is the attacker's.
fn advise(session: &dyn Session, words: &AttackWords, watch: &Watch) -> Result<Reply, Error> {
    let mut names = words.names.iter().map(String::as_str);
    let who = whoever(session, names.next())?;
    let targets: Vec<Id> = names.map(|it| session.find(it)).collect::<Result<_, _>>()?;
    Ok(Reply::Advice {
        attacker: session.name_of(who).into(),
        attacks: session.advice(who, &targets, &words.options.0, watch)?,
    })
}
