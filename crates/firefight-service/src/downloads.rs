//! The files that the pages offer.

use firefight_analysis::sim::Watch;
use firefight_campaign::Query;
use firefight_content::import::roster;
use firefight_content::party::Turnout;

use crate::drafts::Drafts;
use crate::error::Error;
use crate::open_campaign::OpenCampaign;
use crate::request::Download;
use crate::views;

pub(crate) fn text_of(open: &OpenCampaign, download: Download) -> Result<String, Error> {
    let campaign = &open.campaign;
    let drafts = Drafts(campaign);
    let ask = |query| campaign.inquire(&query, Watch::never());
    let log = |markdown| {
        ask(Query::Log {
            markdown,
            as_player: false,
            last: None,
        })
    };
    Ok(match download {
        Download::PlayersPost => firefight_text::text(&log(true)?),
        Download::Log => format!("{:#}\n", firefight_text::json(&log(false)?)),
        Download::Fight => open
            .required_fight()?
            .session
            .analysis()
            .to_encounter(true)
            .to_toml(),
        Download::Party => campaign.export_party()?.to_toml(),
        Download::PartyRoster => campaign.export_party()?.to_csv(),
        Download::Draft(number) => {
            let draft = drafts.get(number)?;
            draft.standing_alone(&drafts.host_of(&draft)?)?
        }
        Download::DraftRoster(number) => {
            let fight = drafts.hosted(number, Turnout::Usual)?.any_fight()?;
            fight.to_encounter(false).to_csv()
        }
        Download::BlankRoster(game) => roster::blank(game),
        Download::Rules(game) => match views::rules_in_play(open, game)? {
            Some(rules) => rules.print(),
            None => campaign.rulebook(game)?.print(),
        },
    })
}
