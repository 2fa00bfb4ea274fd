//! Starting a fight.

use firefight_content::party::MemberId;
use firefight_content::{Encounter, Playable, Remark};
use firefight_rules::{Fight, Id, names};

use super::game::Records;
use crate::execute::{OrderResult, Surroundings, execute};
use crate::order::FightOrder;
use crate::state::{FightSeed, FightState, GmLine, MemberVersion, OrderWithAnswers, Seat};
use crate::store::{NewEntry, NewFight, PackedVersions, Role};
use crate::{Error, Reply};

pub(crate) trait StartRecords {
    /// The encounter has been given the campaign's rules and party.
    fn start(&self, hosted: &Encounter, new: &NewFight) -> Result<Reply, Error>;
}

impl<G: Playable> StartRecords for Records<'_, G> {
    fn start(&self, hosted: &Encounter, new: &NewFight) -> Result<Reply, Error> {
        let journal = self.journal;
        let staged = hosted.stage::<G>()?;
        let members = journal.members::<G>()?;
        let mut before = seated(staged.fight, &staged.members, &members, new.carries);
        let mut opening = opening_lines(&before, &members, &staged.notes);
        let updated = with_new_figures(&before, &staged.changed, &members);

        let number = journal.add_fight(G::SYSTEM, before.fight.name(), new)?;
        let newcomers = journal.versions_after(&before.clone(), &mut before, &members)?;
        let mut begun = roll_initiative(&before, new.seed)?;
        let start = NewEntry {
            role: Role::Finished,
            ..NewEntry::aside(number, "start", &[])
        };
        if updated.is_empty() {
            opening.append(&mut begun.working);
            let entry = NewEntry {
                working: &opening,
                told: &begun.told,
                ..start
            };
            journal.put_members(journal.append(entry, &begun.after)?, &newcomers)?;
            begun.working = opening;
            return Ok(Reply::after_order(begun));
        }

        // New figures are an entry of their own, so that they can be undone.
        let working = &opening;
        let first = journal.append(NewEntry { working, ..start }, &before)?;
        journal.put_members(first, &newcomers)?;
        let whose = names::list(updated.iter().map(MemberVersion::name), "and");
        let working = [vec![news_of_figures(&whose)], begun.working].concat();
        let entry = NewEntry {
            command: &format!("new figures for {whose}"),
            working: &working,
            told: &begun.told,
            ..start
        };
        let second = journal.append(entry, &begun.after)?;
        journal.put_members(second, &PackedVersions::of(&updated)?)?;
        begun.working = [opening, working].concat();
        Ok(Reply::after_order(begun))
    }
}

/// `ids` tells which member each combatant is.
fn seated<G: Playable>(
    fight: Fight<G>,
    ids: &[Option<MemberId>],
    members: &[MemberVersion<G>],
    carries: bool,
) -> FightState<G> {
    let seat = |who: Id| {
        let member = members.iter().find(|it| Some(it.id) == ids[who.index()]);
        member.map_or_else(|| Seat::for_newcomer(&fight, who), MemberVersion::seat)
    };
    FightState {
        seats: fight.ids().map(seat).collect(),
        carries,
        ..FightState::at_rest(fight)
    }
}

fn opening_lines<G: Playable>(
    state: &FightState<G>,
    members: &[MemberVersion<G>],
    notes: &[Remark],
) -> Vec<GmLine> {
    let fight = &state.fight;
    let mut lines = vec![format!("{}, under the {} rules.", fight.name(), G::TITLE)];
    let carried = fight.ids().filter_map(|who| state.member_at(who, members));
    let carried = names::list(carried.map(MemberVersion::name), "and");
    if !carried.is_empty() {
        lines.push(format!(
            "From the party, with their wounds and ammunition: {carried}."
        ));
    }
    lines.extend(notes.iter().map(Remark::to_string));
    lines.into_iter().map(GmLine::note).collect()
}

/// The versions of the members whose figures the encounter has `changed`.
fn with_new_figures<G: Playable>(
    state: &FightState<G>,
    changed: &[Id],
    members: &[MemberVersion<G>],
) -> Vec<MemberVersion<G>> {
    let updated = |&who: &Id| {
        let mut version = state.member_at(who, members)?.clone();
        version.take_figures(&MemberVersion::in_fight(state, who));
        Some(version)
    };
    changed.iter().filter_map(updated).collect()
}

fn news_of_figures(whose: &str) -> GmLine {
    let fact = format!("This encounter changes the party's figures for {whose}.");
    GmLine::note(format!("{fact} `undo` keeps the old ones."))
        .on_page(format!("{fact} Undo keeps the old ones."))
}

fn roll_initiative<G: Playable>(state: &FightState<G>, seed: u64) -> Result<OrderResult<G>, Error> {
    let around = Surroundings {
        now: state,
        head: None,
        seed: FightSeed {
            number: seed,
            ..FightSeed::default()
        },
        members: &[],
        healed_elsewhere: &[],
    };
    let next = OrderWithAnswers::new(FightOrder::Next, false);
    let mut result = execute(next, state.clone(), &around)?;
    result.told.extend(result.after.open_past_the_unseen());
    Ok(result)
}
