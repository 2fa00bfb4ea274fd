//! The players' private links. They are kept in the campaign, so they outlast a restart.

use std::hash::{DefaultHasher, Hash, Hasher};

use firefight_content::party::MemberId;
use firefight_content::{Playable, with_game};
use firefight_rules::{Id, names};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::party::Member;
use crate::{Campaign, Error, PlayerView, Response, Session};

pub fn fresh_token() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub fn is_same_token(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub token: String,
    /// Empty for the shared screen.
    pub name: String,
    /// A player in a one-off is no member, and goes by name.
    #[serde(default)]
    pub(crate) member: Option<MemberId>,
}

/// What one link shows.
pub struct Screen {
    /// Whose it is, by their name now. Empty for the shared screen.
    pub name: String,
    pub view: Option<PlayerView>,
}

impl PlayerView {
    /// Names the question that this view asks. It is made of the view alone, so it tells nothing more.
    pub fn ticket(&self) -> String {
        let mut hasher = DefaultHasher::new();
        serde_json::to_string(self)
            .expect("a view is plain data")
            .hash(&mut hasher);
        format!("{:016x}", hasher.finish())
    }
}

impl Link {
    /// Which of a fight's players it belongs to.
    fn holder<G: Playable>(&self, session: &Session<G>, party: &[Member<G>]) -> Option<Id> {
        let fight = &session.fight;
        let seat = |who: Id| &session.seats[who.index()];
        let players = || fight.ids().filter(|&who| fight.is_player(who));
        let member = party.iter().find(|member| Some(member.id) == self.member);
        let name = names::fold(member.map_or(&self.name, |member| member.name()));
        let is_it = |other: &str| names::fold(other) == name;
        // A member's link never goes to another member, whatever they are called.
        let by_name = || players().filter(|&who| member.is_none() || seat(who).member.is_none());
        let had_it = |&who: &Id| {
            let own = party
                .iter()
                .find(|member| Some(member.id) == seat(who).member);
            seat(who)
                .alias
                .iter()
                .chain(own.into_iter().flat_map(|own| &own.former_names))
                .any(|name| is_it(name))
        };
        players()
            .find(|&who| self.member.is_some() && seat(who).member == self.member)
            .or_else(|| by_name().find(|&who| is_it(fight.name_of(who))))
            .or_else(|| by_name().find(had_it))
    }
}

impl Campaign {
    /// Every link, each under the name that its holder has in the fight on the table, or else had.
    fn links(&self) -> Result<Vec<(Link, String)>, Error> {
        let links: Vec<Link> = self.stored_setting("links")?;
        let Some(current) = self.current()? else {
            return Ok(links
                .into_iter()
                .map(|link| (link.clone(), link.name))
                .collect());
        };
        with_game!(current.fight.system, G => {
            let session = self.session::<G>(current.head)?;
            let party = self.journal().party::<G>()?;
            let named = |link: Link| {
                let in_fight = link.holder(&session, &party).map(|who| session.fight.name_of(who));
                let in_party = || party.iter().find(|member| Some(member.id) == link.member).map(Member::name);
                let name = in_fight.or_else(in_party).unwrap_or(&link.name).to_owned();
                (link, name)
            };
            Ok(links.into_iter().map(named).collect())
        })
    }

    /// The shared screen's link and that of each player in view, made if need be.
    pub fn player_links(&self) -> Result<Vec<Link>, Error> {
        let sights = || {
            Ok::<_, Error>(
                self.player_view(None, true)?
                    .into_iter()
                    .flat_map(|view| view.combatants),
            )
        };
        let wanted = || -> Result<Vec<(String, Option<Link>)>, Error> {
            let links = self.links()?;
            let players = sights()?
                .filter(|who| who.card.is_some())
                .map(|who| who.name);
            let found = |name: String| {
                let link = links
                    .iter()
                    .find(|(_, holder)| *holder == name)
                    .map(|(link, _)| link.clone());
                (name, link)
            };
            Ok([String::new()]
                .into_iter()
                .chain(players)
                .map(found)
                .collect())
        };
        let is_whole = self
            .snapshot(wanted)?
            .iter()
            .all(|(_, link)| link.is_some());
        self.atomically(!is_whole, || {
            let made = |(name, link): (String, Option<Link>)| match link {
                Some(link) => Ok(Link { name, ..link }),
                None => self.add_link(name),
            };
            wanted()?.into_iter().map(made).collect()
        })
    }

    fn add_link(&self, name: String) -> Result<Link, Error> {
        let member = match self.current()? {
            Some(current) => with_game!(current.fight.system, G => {
                let session = self.session::<G>(current.head)?;
                session.fight.ids().find(|&who| session.fight.name_of(who) == name).and_then(|who| session.seats[who.index()].member)
            }),
            None => None,
        };
        let link = Link {
            token: fresh_token(),
            name,
            member,
        };
        self.change_setting("links", |links: &mut Vec<Link>| {
            links.push(link.clone());
            Ok(link)
        })
    }

    /// Stops the links of the player who has this name now, and makes them a new one.
    pub fn renew_link(&self, name: &str) -> Result<(), Error> {
        self.atomically(true, || {
            let kept = self
                .links()?
                .into_iter()
                .filter(|(_, holder)| holder != name)
                .map(|(link, _)| link)
                .collect();
            self.change_setting("links", |links: &mut Vec<Link>| {
                Ok(std::mem::replace(links, kept))
            })?;
            self.add_link(name.into()).map(drop)
        })
    }

    /// Nothing, if the link does not work.
    pub fn screen(&self, token: &str) -> Result<Option<Screen>, Error> {
        self.snapshot(|| {
            let found = self
                .links()?
                .into_iter()
                .find(|(link, _)| is_same_token(&link.token, token));
            found
                .map(|(_, name)| {
                    Ok(Screen {
                        name,
                        view: self.player_view(None, true)?,
                    })
                })
                .transpose()
        })
    }

    /// A player's answer to the question that their screen showed with this ticket.
    pub fn answer_by_link(
        &self,
        token: &str,
        ticket: &str,
        response: Response,
    ) -> Result<(), Error> {
        self.atomically(true, || {
            let Some(Screen {
                name,
                view: Some(view),
            }) = self.screen(token)?
            else {
                return Err(Error::Stale);
            };
            let current = self.require_current()?;
            // Behind the curtain, a screen may still show a question that has had its answer.
            let waiting =
                with_game!(current.fight.system, G => self.session::<G>(current.head)?.asked());
            let is_theirs = [&view.question, &waiting]
                .iter()
                .all(|asked| asked.as_ref().is_some_and(|it| it.who == name));
            if !is_theirs || view.ticket() != ticket {
                return Err(Error::Stale);
            }
            self.answer_for_player(&current, response)
        })
    }
}
