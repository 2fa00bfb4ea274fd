//! Commands on the party and the house rules, which need no fight. Each is an entry, and can be undone.

use std::sync::Arc;

use firefight_content::party::{COPY, Party, Turnout, fingerprint};
use firefight_content::{
    Document, Encounter, Playable, System, export, import, rulebook, with_game,
};
use firefight_rules::{Id, Line, Refusal, names, refuse};
use serde_json::{Value, json};

use crate::command::Rest;
use crate::journal::Record;
use crate::log::Role;
use crate::moment::Moment;
use crate::party::Member;
use crate::roster::reread;
use crate::{Campaign, Error, Portrait, Reply, Session, rest};

fn notes(texts: &[String]) -> Vec<Line> {
    texts.iter().map(Line::note).collect()
}

/// A member, with a fight of their own in which to look at them or to rest them.
pub(crate) type MemberAlone<G> = (Member<G>, Session<G>);

/// Stores a change under the number of its entry.
type Write<'a> = Box<dyn FnOnce(i64) -> Result<(), Error> + 'a>;

/// What `enlist` did, by name.
pub struct Enlisted {
    pub joined: Vec<String>,
    /// Those who were members already, with other figures. They have kept their wounds and ammunition.
    pub updated: Vec<String>,
}

impl Enlisted {
    pub fn summary(&self) -> Vec<String> {
        let updated = (!self.updated.is_empty()).then(|| {
            format!(
                "New figures for {}, whose wounds and ammunition stay.",
                names::list(&self.updated, "and")
            )
        });
        [format!(
            "Now in the party: {}.",
            names::list(&self.joined, "and")
        )]
        .into_iter()
        .chain(updated)
        .collect()
    }
}

impl Campaign {
    /// Adds an entry for a change beside the fight. `write` stores the change under the entry's number.
    fn aside(
        &self,
        command: &str,
        said: &[String],
        write: impl FnOnce(i64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.aside_with(command, said, None, write)
    }

    /// The same, with a rule of the fight on the table changed too.
    fn aside_with(
        &self,
        command: &str,
        said: &[String],
        rule: Option<(&str, &str)>,
        write: impl FnOnce(i64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let working = notes(said);
        let Some(current) = self.current()? else {
            return write(self.journal().append_alone(command, &working)?);
        };
        let record = Record {
            fight: current.fight.number,
            command,
            role: Role::Aside,
            working: &working,
            told: &[],
        };
        write(with_game!(current.fight.system, G => {
            let mut session = self.journal().load::<G>(current.head)?;
            if let Some(rule) = rule {
                let earlier = Moment::of(&session.fight);
                let rules = rulebook::changed::<G>(&session.fight.rules, &[rule])?;
                reread(&mut session.fight, rules)?;
                session.changed_from_outside(&earlier);
            }
            self.journal().append(&record, &session)?
        }))
    }

    pub(crate) fn members_alone<G: Playable>(&self) -> Result<Vec<MemberAlone<G>>, Error> {
        let party = self.journal().party::<G>()?;
        if party.is_empty() {
            return Ok(Vec::new());
        }
        let house = Arc::new(self.rules::<G>()?);
        let staged = |member: Member<G>| {
            let elsewhere = || {
                self.journal()
                    .other_rules::<G>()
                    .find_map(|rules| member.alone(&rules).ok())
            };
            let alone = member
                .alone(&house)
                .or_else(|defect| elsewhere().ok_or(defect));
            let alone =
                alone.map_err(|defect| defect.under(format!("the party's {}", member.name())))?;
            Ok((member, alone))
        };
        party.into_iter().map(staged).collect()
    }

    /// A game's party, for an encounter to meet.
    pub fn party(&self, system: System, turnout: Turnout) -> Result<Party, Error> {
        let members = self.snapshot(|| {
            with_game!(system, G => {
                Ok(self.members_alone::<G>()?.iter().map(|(member, alone)| member.listing(alone)).collect())
            })
        })?;
        Ok(Party { members, turnout })
    }

    /// The party of every game.
    pub fn party_portraits(&self) -> Result<Vec<Portrait>, Error> {
        self.snapshot(|| {
            let mut portraits = Vec::new();
            for system in System::ALL {
                with_game!(system, G => {
                    portraits.extend(self.members_alone::<G>()?.iter().map(|(_, alone)| alone.portrait(Id(0))));
                });
            }
            Ok(portraits)
        })
    }

    /// The party as an encounter file or a roster, unless this game has none.
    pub(crate) fn export_party<G: Playable>(&self, csv: bool) -> Result<Option<Reply>, Error> {
        let party = self.journal().party::<G>()?;
        let Some(first) = party.first() else {
            return Ok(None);
        };
        let table = |member: &Member<G>| {
            let mut table = export::table::<G>(&member.person, &member.sheet);
            table["side"] = first.person.side.clone().into();
            table[COPY] = fingerprint::<G>(&member.person, &member.sheet).into();
            table
        };
        let tables: Vec<Value> = party.iter().map(table).collect();
        let rules = self.house_rules(G::SYSTEM)?;
        let tree =
            json!({ "system": G::NAME, "name": "The party", "rules": rules, "combatant": tables });
        Ok(Some(Reply::Text(if csv {
            import::roster::write::<G>(&tree)
        } else {
            export::file(&tree)
        })))
    }

    /// Adds an encounter's people to the party. A member of the same name takes their figures.
    pub fn enlist(&self, encounter: &Encounter) -> Result<Enlisted, Error> {
        self.atomically(
            true,
            || with_game!(encounter.system, G => self.enlist_in::<G>(encounter)),
        )
    }

    fn enlist_in<G: Playable>(&self, encounter: &Encounter) -> Result<Enlisted, Error> {
        let mut fight = encounter
            .clone()
            .under(self.house_rules(G::SYSTEM)?)
            .fight::<G>()?;
        for who in fight.ids() {
            let mut player = fight.cast[who.index()].clone();
            player.person.player = true;
            fight.recast(who, player)?;
        }
        let arrivals = Session::at_rest(fight);
        let members = self.journal().members::<G>(None)?;
        let party = self.party(G::SYSTEM, Turnout::Usual)?;
        let mut enlisted = Enlisted {
            joined: Vec::new(),
            updated: Vec::new(),
        };
        let mut versions: Vec<Member<G>> = Vec::new();
        let mut newcomers = 0;
        for who in arrivals.fight.ids() {
            let arrival = Member::in_fight(&arrivals, who);
            let is_free = |member: &&Member<G>| {
                let is_listed = || {
                    arrivals
                        .fight
                        .cast
                        .iter()
                        .any(|other| member.is_named(&other.person.name))
                };
                (member.is_named(arrival.name()) || !is_listed())
                    && versions.iter().all(|done| done.id != member.id)
            };
            let known = party
                .named(arrival.name())
                .and_then(|known| members.iter().find(|one| one.id == known.id));
            let version = match known.filter(is_free) {
                Some(member) => {
                    let mut version = member.clone();
                    version.take_figures(&arrival);
                    if !version.has_figures_of(member) {
                        enlisted.updated.push(version.name().into());
                    }
                    version
                }
                None => {
                    newcomers += 1;
                    self.journal().admit(arrival, &members, newcomers - 1)?
                }
            };
            enlisted.joined.push(version.name().into());
            versions.push(version);
        }
        let command = format!("import {}", names::list(&enlisted.joined, "and"));
        self.aside(&command, &enlisted.summary(), |entry| {
            self.journal().put_members(entry, &versions)
        })?;
        Ok(enlisted)
    }

    pub(crate) fn retire(&self, command: &str, name: &str) -> Result<Reply, Error> {
        // The game on the table comes first, in case both parties have someone of this name.
        let on_table = self.current()?.map(|current| current.fight.system);
        let mut systems = System::ALL;
        systems.sort_by_key(|&system| Some(system) != on_table);
        let mut members = Vec::new();
        for system in systems {
            with_game!(system, G => {
                members.extend(self.journal().party::<G>()?.into_iter().map(|one| (one.person.name, system, one.id)));
            });
        }
        let (name, system, id) =
            &members[names::find("party member", name, members.iter().map(|member| &member.0))?];
        let said = format!("{name} leaves the party.");
        with_game!(*system, G => {
            let mut leaving = self.journal().party::<G>()?;
            leaving.retain(|member| member.id == *id);
            leaving.iter_mut().for_each(|member| member.retired = true);
            self.aside(command, std::slice::from_ref(&said), |entry| self.journal().put_members(entry, &leaving))?;
        });
        Ok(Reply::Text(said + "\n"))
    }

    /// With `now`, the fight on the table changes too, if it is of this game.
    pub(crate) fn house<G: Playable>(
        &self,
        command: &str,
        key: &str,
        value: &str,
        now: bool,
    ) -> Result<Reply, Error> {
        let rule = (key.trim_start_matches("rules."), value);
        let rules = rulebook::changed::<G>(&self.rules::<G>()?, &[rule])?;
        let is_live = now
            && self
                .current()?
                .is_some_and(|current| current.fight.system == G::SYSTEM);
        let which = if is_live { "This fight and new" } else { "New" };
        let said = format!("{which} {} fights will have {key} = {value}.", G::TITLE);
        self.aside_with(
            command,
            std::slice::from_ref(&said),
            is_live.then_some(rule),
            |entry| {
                self.journal()
                    .put_house_rules(G::SYSTEM, entry, &rulebook::changes::<G>(&rules))
            },
        )?;
        Ok(Reply::Text(said + "\n"))
    }

    pub fn rules<G: Playable>(&self) -> Result<G::Rules, Error> {
        Ok(rulebook::of_files::<G>(&[Document::of_tree(
            "the campaign's rules",
            self.house_rules(G::SYSTEM)?,
        )])?)
    }

    /// Rests the members who are not `present`. Gives their new versions, and what the rest did.
    pub(crate) fn rest_the_absent<G: Playable>(
        &self,
        present: Option<&Session<G>>,
        rest: &Rest,
        force: bool,
    ) -> Result<(Vec<Member<G>>, Vec<String>), Error> {
        let seats = present.map_or(&[][..], |session| &session.seats);
        let mut versions = Vec::new();
        let mut healed = Vec::new();
        for (mut member, mut alone) in self.members_alone::<G>()? {
            if seats.iter().any(|seat| seat.member == Some(member.id)) {
                continue;
            }
            if G::REST_WAITS && G::is_dying(&alone.fight, Id(0)) && !force {
                let name = member.name();
                refuse!(
                    "{name} is dying or bleeding, and nobody rests until that is settled: `add {name}`, and `settle`"
                );
            }
            let before = Member::in_fight(&alone, Id(0));
            healed.extend(rest::rest_one(&mut alone.fight, Id(0), rest.hours()));
            let after = Member::in_fight(&alone, Id(0));
            if !after.is_as(&before) {
                member.follow(&before, &after);
                versions.push(member);
            }
        }
        Ok((versions, healed))
    }

    /// A rest before the campaign's first fight, for the parties of both games.
    pub(crate) fn rest_with_no_fight(
        &self,
        command: &str,
        rest: &Rest,
        force: bool,
    ) -> Result<Reply, Error> {
        if self.party_portraits()?.is_empty() {
            return Err(
                Refusal("there is no party to rest, and no fight yet: `start` one".into()).into(),
            );
        }
        let mut said = vec![rest.announcement()];
        let mut writes: Vec<Write> = Vec::new();
        for system in System::ALL {
            with_game!(system, G => {
                let (versions, healed) = self.rest_the_absent::<G>(None, rest, force)?;
                said.extend(healed);
                writes.push(Box::new(move |entry| self.journal().put_members(entry, &versions)));
            });
        }
        self.aside(command, &said, |entry| {
            writes.into_iter().try_for_each(|write| write(entry))
        })?;
        Ok(Reply::Text(said.join("\n") + "\n"))
    }
}
