//! The GM's secret, and the players' private links. Both outlast a restart.

use firefight_rules::names;
use subtle::ConstantTimeEq;

use crate::order::{Actor, Order};
use crate::state::MemberNames;
use crate::store::Link;
use crate::view::{Participant, PlayerView};
use crate::{Campaign, CampaignRefusal, Error, Reply};

const SECRET_SETTING: &str = "secret";

pub fn fresh_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub fn is_same_token(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}

/// What every link shows, from one reading of the campaign.
pub struct Screens {
    pub view: Option<PlayerView>,
    /// Each under the name that its holder has now.
    pub links: Vec<Link>,
    /// The players of the fight on the table.
    players: Vec<Participant>,
}

impl Screens {
    /// Nothing, if the link does not work.
    pub fn link(&self, token: &str) -> Option<&Link> {
        let is_it = |link: &&Link| is_same_token(&link.token, token);
        self.links.iter().find(is_it)
    }

    fn player_named(&self, name: &str) -> Option<&Participant> {
        self.players.iter().find(|player| player.name == name)
    }

    /// The shared screen's name, and that of each player in view.
    fn names_with_screens(&self) -> Vec<String> {
        let in_view = self.view.iter().flat_map(|view| &view.combatants);
        let players = in_view.filter(|who| who.card.is_some());
        let names = players.map(|who| who.name.clone());
        [String::new()].into_iter().chain(names).collect()
    }

    fn link_of(&self, name: &str) -> Option<Link> {
        self.links.iter().find(|link| link.name == name).cloned()
    }
}

/// Which of a fight's players a link belongs to.
fn holder<'a>(
    link: &Link,
    players: &'a [Participant],
    party: &[MemberNames],
) -> Option<&'a Participant> {
    let member_with = |id| party.iter().find(|member| Some(member.id) == id);
    let member = member_with(link.member);
    let name = names::fold(member.map_or(&link.name, |member| &member.name));
    let is_it = |other: &String| names::fold(other) == name;
    // A member's link never goes to another member, whatever they are called.
    let by_name = || {
        let is_eligible = |player: &&Participant| member.is_none() || player.member.is_none();
        players.iter().filter(is_eligible)
    };
    let had_it = |player: &&Participant| {
        let own = member_with(player.member);
        let former_names = own.into_iter().flat_map(|own| &own.former_names);
        player.alias.iter().chain(former_names).any(is_it)
    };
    players
        .iter()
        .find(|player| link.member.is_some() && player.member == link.member)
        .or_else(|| by_name().find(|player| is_it(&player.name)))
        .or_else(|| by_name().find(had_it))
}

/// Its holder's name in the fight, or else in the party, or else when the link was made.
fn name_now(link: &Link, players: &[Participant], party: &[MemberNames]) -> String {
    let in_fight = holder(link, players, party).map(|player| &player.name);
    let member = party.iter().find(|member| Some(member.id) == link.member);
    let in_party = member.map(|member| &member.name);
    in_fight.or(in_party).unwrap_or(&link.name).clone()
}

impl Campaign {
    /// What opens the GM's pages to another machine. It is made when it is first wanted.
    pub fn gm_secret(&self) -> Result<String, Error> {
        self.writing(|| {
            let kept = self.journal().setting(SECRET_SETTING)?;
            let secret = kept.unwrap_or_else(fresh_token);
            self.journal().set_setting(SECRET_SETTING, &secret)?;
            Ok(secret)
        })
    }

    pub fn screens(&self) -> Result<Screens, Error> {
        self.reading(|| {
            let mut screens = Screens {
                view: None,
                links: self.stored_setting(Link::SETTING)?,
                players: Vec::new(),
            };
            let Some(session) = self.session()? else {
                return Ok(screens);
            };
            screens.view = Some(self.player_view_of(&*session)?);
            screens.players = session.people();
            screens.players.retain(|who| who.player);
            let mut party = self.records(session.system()).member_names()?;
            party.retain(|member| !member.retired);
            for link in &mut screens.links {
                link.name = name_now(link, &screens.players, &party);
            }
            Ok(screens)
        })
    }

    /// The shared screen's link and that of each player in view, made if need be.
    pub fn player_links(&self) -> Result<Vec<Link>, Error> {
        let screens = self.screens()?;
        let names = screens.names_with_screens();
        if let Some(links) = names.iter().map(|name| screens.link_of(name)).collect() {
            return Ok(links);
        }
        self.writing(|| {
            let screens = self.screens()?;
            let link = |name: String| match screens.link_of(&name) {
                Some(link) => Ok(link),
                None => self.add_link(name, &screens),
            };
            screens.names_with_screens().into_iter().map(link).collect()
        })
    }

    fn add_link(&self, name: String, screens: &Screens) -> Result<Link, Error> {
        let link = Link {
            token: fresh_token(),
            member: screens.player_named(&name).and_then(|it| it.member),
            name,
        };
        self.change_setting(Link::SETTING, |links: &mut Vec<Link>| {
            links.push(link.clone());
            Ok(link)
        })
    }

    /// Stops the links of the player who has this name now, and makes them a new one.
    pub fn renew_link(&self, name: &str) -> Result<(), Error> {
        self.writing(|| {
            let screens = self.screens()?;
            self.change_setting(Link::SETTING, |links: &mut Vec<Link>| {
                links.retain(|link| screens.link(&link.token).is_some_and(|it| it.name != name));
                Ok::<_, Error>(())
            })?;
            self.add_link(name.into(), &screens).map(drop)
        })
    }

    /// A player's order, given from a screen that showed this [ticket](PlayerView::ticket).
    pub fn run_by_link(&self, token: &str, ticket: &str, order: &Order) -> Result<Reply, Error> {
        let run = || {
            let screens = self.screens()?;
            let is_current = screens
                .view
                .as_ref()
                .is_some_and(|it| it.ticket() == ticket);
            let link = screens.link(token).filter(|_| is_current);
            let player = link.and_then(|link| screens.player_named(&link.name));
            match self.run(Actor::Player(player.ok_or(Error::Stale)?.id), order) {
                // A frozen screen may still show a question that has had its answer.
                Err(Error::Campaign(CampaignRefusal::NotAsked)) => Err(Error::Stale),
                result => result,
            }
        };
        self.writing(run).map_err(Error::for_players)
    }
}
