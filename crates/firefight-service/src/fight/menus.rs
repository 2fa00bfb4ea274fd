//! The dialogs over the fight: one person's, and the scene's.

use firefight_campaign::{Campaign, Portrait, Session};
use firefight_content::party::Turnout;
use firefight_pages::fight::{AbsentMember, Menu, PersonMenu, SceneMenu};
use firefight_rules::Id;

use super::deeds::{first_aid, reloads};
use super::people::{People, named};
use crate::error::Error;

pub(crate) fn person_menu(session: &dyn Session, id: Id, identity: Option<u64>) -> Menu {
    let people = People::of(session);
    let is_still_here = |portrait: &Portrait| {
        !people.get(id).gone && identity.is_none_or(|identity| identity == portrait.identity)
    };
    let Some(portrait) = session.portrait(id).filter(is_still_here) else {
        return Menu::Gone;
    };
    let who = people.get(id);
    Menu::Person(Box::new(PersonMenu {
        system: session.system(),
        who: portrait,
        actions: session.actions(id),
        reloads: reloads(&people, who),
        can_settle: session.has_ended() && who.dying,
        cover: session.cover(id),
        first_aid: first_aid(&people, vec![who]),
    }))
}

pub(crate) fn scene_menu(campaign: &Campaign, session: &dyn Session) -> Result<Menu, Error> {
    let everyone = session.people();
    let party = campaign.party(session.system(), Turnout::Usual)?;
    let is_absent = |name: &str| everyone.iter().all(|who| who.name != name);
    let absent = party
        .members
        .iter()
        .filter(|member| !member.dead && is_absent(member.name()));
    let absent = absent.map(|member| AbsentMember {
        id: member.id,
        name: member.name().into(),
    });
    Ok(Menu::Scene(Box::new(SceneMenu {
        system: session.system(),
        has_ended: session.has_ended(),
        scene: session.scene_controls(),
        sides: session.sides().to_vec(),
        npc_side: everyone
            .iter()
            .find(|who| !who.player)
            .map(|who| who.side.clone()),
        absent: absent.collect(),
        gone: everyone.iter().filter(|who| who.gone).map(named).collect(),
    })))
}
