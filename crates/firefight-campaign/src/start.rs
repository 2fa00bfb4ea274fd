//! Starting a fight, and going back to one.

use firefight_content::party::Turnout;
use firefight_content::{Encounter, Playable, Staged, with_game};
use firefight_rules::{Line, names, refuse};

use crate::change::Table;
use crate::command::Order;
use crate::journal::Record;
use crate::log::Role;
use crate::party::Member;
use crate::seats::{DiceBag, Seat};
use crate::session::Attempt;
use crate::{Campaign, Error, Reply, Session, StartArgs};

impl StartArgs {
    pub fn turnout(&self) -> Turnout {
        match (self.fresh, self.party) {
            (true, _) => Turnout::OneOff,
            (_, true) => Turnout::Everyone,
            _ => Turnout::Usual,
        }
    }
}

impl Campaign {
    /// An encounter as it would be here: under the campaign's rules, and with its party as they are now.
    pub fn host(&self, encounter: &Encounter, turnout: Turnout) -> Result<Encounter, Error> {
        self.snapshot(|| {
            let party = Some(self.party(encounter.system, turnout)?);
            Ok(Encounter {
                party,
                ..encounter.clone().under(self.house_rules(encounter.system)?)
            })
        })
    }

    pub fn start(&self, encounter: &Encounter, args: &StartArgs) -> Result<Reply, Error> {
        self.atomically(
            true,
            || with_game!(encounter.system, G => self.start_in::<G>(encounter, args)),
        )
    }

    fn start_in<G: Playable>(
        &self,
        encounter: &Encounter,
        args: &StartArgs,
    ) -> Result<Reply, Error> {
        let journal = self.journal();
        // Nothing is added to a file whose latest state is damaged.
        if let Some(current) = self.current()? {
            with_game!(current.fight.system, H => journal.load::<H>(current.head).map(drop))?;
        }
        let Staged {
            fight,
            members: ids,
            changed,
            notes,
            ..
        } = self.host(encounter, args.turnout())?.stage::<G>()?;
        let members = journal.members::<G>(None)?;
        let member = |who: firefight_rules::Id| {
            members
                .iter()
                .find(|member| Some(member.id) == ids[who.index()])
        };
        let seat = |who| member(who).map_or_else(|| Seat::for_newcomer(&fight, who), Member::seat);
        let seats = fight.ids().map(seat).collect();

        let mut opening = vec![Line::note(format!(
            "{}, under the {} rules.",
            fight.name,
            G::TITLE
        ))];
        let carried: Vec<&str> = fight.ids().filter_map(member).map(Member::name).collect();
        if !carried.is_empty() {
            let carried = names::list(carried, "and");
            opening.push(Line::note(format!(
                "From the party, with their wounds and ammunition: {carried}."
            )));
        }
        opening.extend(notes.iter().map(Line::note));

        let seed = args.seed.unwrap_or_else(rand::random);
        let number = journal.add_fight(G::SYSTEM, &fight.name, seed, !args.fresh)?;
        let mut session = Session {
            seats,
            carries: !args.fresh,
            ..Session::at_rest(fight)
        };
        let newcomers = journal.carry_out_of(&session.clone(), &mut session, &members)?;
        let table = Table {
            session,
            members: members.clone(),
            bag: DiceBag {
                seed,
                ..DiceBag::default()
            },
            head: None,
        };
        let mut step = self.attempt(
            &table,
            Attempt::new(vec!["next".into()]),
            &Order::Next,
            false,
        )?;
        step.told.extend(step.after.open_past_the_unseen());

        let start = Record {
            fight: number,
            command: "start",
            role: Role::Order,
            working: &[],
            told: &[],
        };
        if changed.is_empty() {
            opening.extend(step.working);
            let entry = journal.append(
                &Record {
                    working: &opening,
                    told: &step.told,
                    ..start
                },
                &step.after,
            )?;
            journal.put_members(entry, &newcomers)?;
            return Ok(Reply::changed(&step.after, opening));
        }

        // New figures are an entry of their own, so that they can be undone.
        journal.put_members(
            journal.append(
                &Record {
                    working: &opening,
                    ..start
                },
                &table.session,
            )?,
            &newcomers,
        )?;
        let updated = |&who| {
            let mut version = member(who)?.clone();
            version.take_figures(&Member::in_fight(&table.session, who));
            Some(version)
        };
        let versions: Vec<Member<G>> = changed.iter().filter_map(updated).collect();
        let whose = names::list(versions.iter().map(Member::name), "and");
        let news = Line::note(format!(
            "This encounter changes the party's figures for {whose}. `undo` keeps the old ones."
        ));
        let working = [vec![news], step.working].concat();
        let command = format!("new figures for {whose}");
        let record = Record {
            command: &command,
            working: &working,
            told: &step.told,
            ..start
        };
        journal.put_members(journal.append(&record, &step.after)?, &versions)?;
        Ok(Reply::changed(&step.after, [opening, working].concat()))
    }

    pub(crate) fn resume(&self, number: i64) -> Result<Reply, Error> {
        let Some(fight) = self
            .journal()
            .fights(false)?
            .into_iter()
            .find(|fight| fight.number == number)
        else {
            refuse!("there is no fight {number}: `fights` lists them")
        };
        with_game!(fight.system, G => self.resume_in::<G>(number, &fight.name))
    }

    fn resume_in<G: Playable>(&self, number: i64, name: &str) -> Result<Reply, Error> {
        let head = self.journal().head(number)?;
        let mut session = self.journal().load::<G>(head)?;
        let moved_on = session.catch_up(&self.journal().party::<G>()?);
        let mut lines = vec![Line::note(format!("Back to {name}."))];
        if !moved_on.is_empty() {
            let who = names::list(
                moved_on.iter().map(|&who| session.fight.name_of(who)),
                "and",
            );
            let when = if session.ended {
                "with its next command"
            } else {
                "from here"
            };
            lines.push(Line::note(format!(
                "The party has moved on, so this fight has {who} as they are now, {when}."
            )));
        }
        self.journal().remark(number, "resume", &lines)?;
        Ok(Reply::changed(&self.session::<G>(head)?, lines))
    }
}
