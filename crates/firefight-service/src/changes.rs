//! Carries out what forms and the command bar send.

use firefight_analysis::sim::Watch;
use firefight_campaign::{
    Actor, AttackOrder, Campaign, Command, FightOrder, Order, Reply, Session, Verb,
};
use firefight_content::Encounter;
use firefight_content::draft::Draft;
use firefight_content::party::Turnout;

use crate::error::Error;
use crate::fight::LastChoices;
use crate::open_campaign::OpenCampaign;
use crate::prepare;
use crate::reply::Done;
use crate::request::{Change, FormOrder};

const FIGHT_PAGE: &str = "/";

/// One request's hold on all that it may change.
pub(crate) struct Changer<'a> {
    pub open: &'a OpenCampaign,
    pub last_choices: &'a mut LastChoices,
    /// The revision that the page showed.
    pub revision: Option<i64>,
}

impl Changer<'_> {
    pub fn make(mut self, change: Change) -> Result<Done, Error> {
        let campaign = &self.open.campaign;
        match change {
            Change::Order(order) => self.give(&order),
            Change::StartSample { name } => self.start_sample(&name, Turnout::OneOff, None),
            Change::StartDraft { draft, is_one_off } => {
                self.start(|campaign| prepare::start(campaign, draft, is_one_off))
            }
            Change::NewDraft(game) => prepare::add(campaign, Draft::new(game)),
            Change::DraftFromSample { name } => prepare::add(campaign, Draft::from_sample(&name)?),
            Change::Draft { draft, change } => prepare::change(campaign, draft, change),
            Change::Upload(upload) => prepare::upload(campaign, upload),
            Change::RenewLink { name } => {
                campaign.renew_link(&name)?;
                Ok(Done::saying("The old link no longer works."))
            }
        }
    }

    /// For any command but an estimate, which is a job.
    pub fn run(mut self, command: &Command) -> Result<Done, Error> {
        let campaign = &self.open.campaign;
        match &command.verb {
            Verb::Query(query) => Ok(report(&campaign.inquire(query, Watch::never())?)),
            // A page never names a file on the host's disk.
            Verb::Start(start) if start.rules.is_some() => Err(Error::NotASample),
            Verb::Start(start) => {
                let name = start.file.to_string_lossy();
                self.start_sample(&name, start.turnout(), start.seed)
            }
            verb => {
                let revision = Some(self.required_revision()?);
                let reply = campaign.run_command(command, revision, Watch::never())?;
                Ok(match verb {
                    Verb::Resume { .. } => Done::going_to(FIGHT_PAGE),
                    _ => remark(reply),
                })
            }
        }
    }

    fn required_revision(&self) -> Result<i64, Error> {
        self.revision
            .ok_or(Error::MissingField { field: "revision" })
    }

    fn give(&mut self, sent: &FormOrder) -> Result<Done, Error> {
        let campaign = &self.open.campaign;
        // A rule means the same whatever has happened in the fight since its page was drawn.
        let revision = match sent {
            FormOrder::Whole(Order::HouseRule { .. }) => None,
            _ => Some(self.required_revision()?),
        };
        let reply = campaign.together(revision, || {
            Ok::<_, Error>(campaign.run(Actor::Gm, &self.looked_up(sent)?)?)
        })?;
        Ok(match sent {
            FormOrder::Attack {
                attacker, options, ..
            } => {
                self.last_choices.remember(attacker, options);
                Done::default()
            }
            FormOrder::Whole(Order::Resume { .. }) => Done::going_to(FIGHT_PAGE),
            FormOrder::Whole(Order::HouseRule { game, .. }) => {
                let is_in_play = campaign
                    .current()?
                    .is_some_and(|it| it.fight.system == *game);
                let this_fight = if is_in_play { "this fight and " } else { "" };
                Done::saying(format!(
                    "That rule is changed, for {this_fight}later fights."
                ))
            }
            _ => remark(reply),
        })
    }

    fn looked_up(&self, sent: &FormOrder) -> Result<Order, Error> {
        let session = || self.open.required_fight().map(|fight| fight.session);
        Ok(match sent {
            FormOrder::Whole(order) => order.clone(),
            FormOrder::Attack {
                attacker,
                targets,
                options,
                force,
            } => {
                let session: &dyn Session = &*session()?;
                let order = FightOrder::Attack(AttackOrder {
                    attacker: session.find(attacker)?,
                    target: session.find_target(targets)?,
                    options: options.clone(),
                });
                Order::Fight {
                    order,
                    force: *force,
                }
            }
            FormOrder::Move { who, to } => {
                let action = session()?.movement(to)?;
                FightOrder::Act { who: *who, action }.into()
            }
            FormOrder::SetFigure { who, key, value } => {
                let figure = session()?.figure(key);
                FightOrder::SetFigure {
                    who: *who,
                    figure,
                    value: value.clone(),
                }
                .into()
            }
        })
    }

    fn start_sample(
        &mut self,
        name: &str,
        turnout: Turnout,
        seed: Option<u64>,
    ) -> Result<Done, Error> {
        let sample = Encounter::sample(name).ok_or(Error::NotASample)?;
        self.start(|campaign| Ok(campaign.start(&sample, turnout, seed).map(drop)?))
    }

    fn start(&mut self, begin: impl FnOnce(&Campaign) -> Result<(), Error>) -> Result<Done, Error> {
        let campaign = &self.open.campaign;
        campaign.together(Some(self.required_revision()?), || begin(campaign))?;
        *self.last_choices = LastChoices::default();
        Ok(Done::going_to(FIGHT_PAGE))
    }
}

/// The log tells of most changes, so only one that has words of its own says anything.
fn remark(reply: Reply) -> Done {
    match reply {
        Reply::Text(text) => Done::saying(text),
        _ => Done::default(),
    }
}

/// The answer to a question in the command bar, as a terminal would print it.
pub(crate) fn report(reply: &Reply) -> Done {
    Done::reporting(firefight_text::plain(&firefight_text::text(reply)))
}
