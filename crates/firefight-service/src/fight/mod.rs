//! The views of the GM's screen, made from the fight on the table.

mod attack;
mod deeds;
mod last_choices;
mod menus;
mod people;

use firefight_campaign::{Audience, Campaign};
use firefight_pages::fields::AttackFields;
use firefight_pages::fight::{ActionPanel, FightPage};
use firefight_pages::forecast::ForecastPanel;

pub(crate) use self::last_choices::LastChoices;
pub(crate) use self::menus::{person_menu, scene_menu};
use self::people::People;
use crate::error::Error;
use crate::open_campaign::LiveFight;

const USUAL_LOG_LENGTH: u32 = 25;
const LONGEST_LOG: u32 = 1000;

pub(crate) struct GmScreen<'a> {
    pub campaign: &'a Campaign,
    pub fight: &'a LiveFight,
    pub last_choices: &'a LastChoices,
}

impl GmScreen<'_> {
    pub fn page(
        &self,
        attack: &AttackFields,
        log_length: Option<u32>,
        forecast: ForecastPanel,
    ) -> Result<FightPage, Error> {
        let LiveFight { row, session, .. } = self.fight;
        let log_length = log_length.unwrap_or(USUAL_LOG_LENGTH).min(LONGEST_LOG);
        let log = self.campaign.log(row, Some(log_length), Audience::Page)?;
        let may_have_more = log.len() as u32 == log_length && log_length < LONGEST_LOG;
        let view = session.gm_view();
        let is_under_way = !view.ended && view.question.is_none();
        Ok(FightPage {
            revision: self.campaign.revision()?,
            can_undo: self.campaign.can_undo(row)?,
            can_redo: self.campaign.can_redo(row)?,
            action: self.action(attack)?,
            deeds: is_under_way
                .then(|| deeds::of_whoever_is_up(&People::of(&**session)))
                .flatten(),
            forecast,
            log,
            longer_log: may_have_more.then_some(log_length * 4),
            view,
        })
    }

    pub fn action(&self, fields: &AttackFields) -> Result<ActionPanel, Error> {
        let session = &*self.fight.session;
        let head = self.fight.head;
        if let Some(made) = session
            .amendable()
            .filter(|_| fields.amending == Some(head))
            && let Some(before) = self.campaign.before_last_attack()?
            && let Some(form) = attack::amendment(&People::of(&*before), made, head, fields)
        {
            return Ok(ActionPanel::Attack(form.into()));
        }
        let amendable = session.amendable().map(|_| head);
        let people = People::of(session);
        Ok(if let Some(waiting) = session.waiting() {
            ActionPanel::Asking {
                waiting: waiting.into(),
                amendable,
            }
        } else if session.has_ended() {
            ActionPanel::Ended(deeds::aftermath(&people))
        } else if let Some(outcome) = session.outcome() {
            ActionPanel::Decided { outcome, amendable }
        } else {
            let form = attack::new_attack(&people, fields, self.last_choices, amendable);
            form.map_or(ActionPanel::Empty, |form| ActionPanel::Attack(form.into()))
        })
    }
}
