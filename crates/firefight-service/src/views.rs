//! The views of the campaign's other pages: its fights, its rules, and cards to print.

use firefight_campaign::{Campaign, at_rest};
use firefight_content::party::Turnout;
use firefight_content::rulebook::Rulebook;
use firefight_content::{Sample, System};
use firefight_pages::home::{HomePage, SampleFight};
use firefight_pages::rules::RulesPage;
use firefight_pages::stat_cards::StatCardsPage;

use crate::drafts::Drafts;
use crate::error::Error;
use crate::open_campaign::OpenCampaign;

pub(crate) fn home(campaign: &Campaign, stands_in_for_fight: bool) -> Result<HomePage, Error> {
    let full_fight = |system: System| {
        let sample = Sample::named(system.name())?;
        Some(SampleFight {
            system,
            title: sample.title(),
            blurb: sample.blurb().into(),
        })
    };
    Ok(HomePage {
        revision: campaign.revision()?,
        stands_in_for_fight,
        samples: System::ALL.into_iter().filter_map(full_fight).collect(),
        party: campaign.party_portraits()?,
        fights: campaign.fights()?,
    })
}

pub(crate) fn stat_cards(
    open: &OpenCampaign,
    draft: Option<usize>,
) -> Result<StatCardsPage, Error> {
    let view = match draft {
        Some(number) => at_rest(&Drafts(&open.campaign).hosted(number, Turnout::Usual)?)?.gm_view(),
        None => open.required_fight()?.session.gm_view(),
    };
    Ok(StatCardsPage {
        revision: open.campaign.revision()?,
        view,
    })
}

/// The rules of the fight on the table, if it is of this game.
pub(crate) fn rules_in_play(open: &OpenCampaign, game: System) -> Result<Option<Rulebook>, Error> {
    let fight = open.fight()?.filter(|fight| fight.row.system == game);
    Ok(fight.map(|fight| fight.session.analysis().rulebook()))
}

/// With no game, that of the fight on the table.
pub(crate) fn rules(open: &OpenCampaign, game: Option<System>) -> Result<RulesPage, Error> {
    let on_table = open.campaign.current()?.map(|current| current.fight.system);
    let system = game.or(on_table).unwrap_or(System::ALL[0]);
    let house = open.campaign.rulebook(system)?;
    let in_play = rules_in_play(open, system)?;
    let house_rules = || {
        house
            .sections()
            .into_iter()
            .flat_map(|section| section.rules)
    };
    Ok(RulesPage {
        revision: open.campaign.revision()?,
        system,
        sources: house.sources(),
        caveat: house.caveat(),
        sections: in_play.as_ref().unwrap_or(&house).sections(),
        for_later_fights: in_play.is_some().then(|| house_rules().collect()),
    })
}
