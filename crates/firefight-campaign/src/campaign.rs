//! A campaign file, and each command's one transaction on it.

use std::path::{Path, PathBuf};

use firefight_analysis::sim::Watch;
use firefight_content::{Document, Encounter, Stocked, System, export, rulebook, with_game};
use firefight_rules::{Fight, Line, LineKind, Refusal, names, refuse};
use rusqlite::{Transaction, TransactionBehavior};
use serde_json::{Value, json};

use crate::command::{Order, Verb};
use crate::journal::{Journal, Standing};
use crate::party::{self, Member};
use crate::session::Attempt;
use crate::{Command, Error, FightRow, LogEntry, PlayerView, Reply, Session, StartArgs};

/// Players see this many of the latest lines of the log.
const RECENT_LINES: usize = 40;

pub struct Campaign {
    pub(crate) journal: Journal,
    path: PathBuf,
}

/// The current fight, and the entry that holds its state.
#[derive(Clone, Debug)]
pub struct Current {
    pub fight: FightRow,
    pub head: i64,
}

impl Campaign {
    /// Without `create`, a file that is not there is an empty campaign, and stays not there.
    pub fn open(path: &Path, create: bool) -> Result<Self, Error> {
        if create && let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|why| Error::Storage(why.to_string()).in_file(folder))?;
        }
        if path.is_dir() {
            return Err(Error::Unusable("this is a folder, not a campaign".into()).in_file(path));
        }
        let journal = Journal::open((create || path.exists()).then_some(path)).map_err(|why| why.in_file(path))?;
        Ok(Self { journal, path: path.into() })
    }

    /// Runs `work` on one unchanging state of the file. With `write`, its changes are durable on return.
    pub(crate) fn atomically<T>(&self, write: bool, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        if !self.journal.db.is_autocommit() {
            return work();
        }
        let whole = || {
            let transaction = Transaction::new_unchecked(
                &self.journal.db,
                if write { TransactionBehavior::Immediate } else { TransactionBehavior::Deferred },
            )?;
            let result = work()?;
            transaction.commit()?;
            Ok(result)
        };
        whole().map_err(|why: Error| why.in_file(&self.path))
    }

    /// Several reads that must agree with each other.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.atomically(false, read)
    }

    pub fn revision(&self) -> Result<i64, Error> {
        self.snapshot(|| self.journal.revision())
    }

    pub fn current(&self) -> Result<Option<Current>, Error> {
        self.snapshot(|| {
            self.journal
                .fights(true)?
                .pop()
                .map(|fight| Ok(Current { head: self.journal.head(fight.number)?, fight }))
                .transpose()
        })
    }

    pub(crate) fn require_current(&self) -> Result<Current, Error> {
        Ok(self.current()?.ok_or_else(|| {
            Refusal("there is no fight yet: try `start shadowrun`, `start serenity` or `start FILE`".into())
        })?)
    }

    pub fn session<G: Stocked>(&self, entry: i64) -> Result<Session<G>, Error> {
        self.snapshot(|| Ok(self.journal.load(entry)?.0))
    }

    /// The entries whose states led to the fight's present one, latest first.
    pub fn history(&self, fight: &FightRow, most: u32) -> Result<Vec<i64>, Error> {
        self.snapshot(|| self.journal.entries(fight.number, Standing::Holds, most.into()))
    }

    pub fn can_redo(&self, fight: &FightRow) -> Result<bool, Error> {
        self.snapshot(|| Ok(self.journal.first_undone(fight.number)?.is_some()))
    }

    pub fn log(&self, fight: &FightRow, last: Option<u32>) -> Result<Vec<LogEntry>, Error> {
        self.snapshot(|| self.journal.log(fight.number, last))
    }

    pub fn fights(&self) -> Result<Vec<FightRow>, Error> {
        self.snapshot(|| self.journal.fights(false))
    }

    /// The party's `[[combatant]]` tables.
    pub fn party(&self, system: System) -> Result<Vec<Value>, Error> {
        self.snapshot(|| {
            Ok(with_game!(system, G => self.journal.party::<G>())?.into_iter().map(|member| member.table).collect())
        })
    }

    pub fn setting(&self, key: &str) -> Result<Option<String>, Error> {
        self.snapshot(|| self.journal.setting(key))
    }

    /// Changes a setting in one step, from what it was.
    pub fn update_setting(
        &self,
        key: &str,
        change: impl FnOnce(Option<String>) -> Result<String, Error>,
    ) -> Result<String, Error> {
        self.atomically(true, || {
            let value = change(self.journal.setting(key)?)?;
            self.journal.set_setting(key, &value).map(|()| value)
        })
    }

    /// The changes to a game's rules that all new fights begin with.
    pub fn house_rules(&self, system: System) -> Result<Value, Error> {
        self.setting(&format!("rules {}", system.name()))?
            .map_or(Ok(json!({})), |text| serde_json::from_str(&text).map_err(Error::damaged))
    }

    pub fn rules<G: Stocked>(&self) -> Result<G::Rules, Error> {
        Ok(rulebook::of_files::<G>(&[Document::of_tree("the campaign's rules", self.house_rules(G::SYSTEM)?)])?)
    }

    /// `last` counts commands. With `recent`, the log is cut to its latest lines.
    pub fn player_view(&self, last: Option<u32>, recent: bool) -> Result<Option<PlayerView>, Error> {
        self.snapshot(|| {
            let Some(Current { fight, head }) = self.current()? else { return Ok(None) };
            let log = self.journal.told(fight.number, if recent { Some(RECENT_LINES as u32) } else { last })?;
            let mut view = with_game!(fight.system, G => self.session::<G>(head)?.player_view(fight.seed, log));
            if recent {
                view.log.drain(..view.log.len().saturating_sub(RECENT_LINES));
            }
            Ok(Some(view))
        })
    }

    /// Reads a typed line. While a choice is waiting, one of its options alone answers it.
    pub fn parse(&self, words: Vec<String>) -> Result<Command, clap::Error> {
        let waiting = || {
            let current = self.current().ok()??;
            with_game!(current.fight.system, G => self.session::<G>(current.head).ok()?.asked())
        };
        let is_option = |word: &String| {
            word.len() > 1
                && waiting()
                    .is_some_and(|asked| asked.options.iter().any(|option| option.split(' ').next() == Some(word)))
        };
        match &words[..] {
            [word]
                if ["dodge", "parry", "spell", "none", "innate", "block", "keep", "reroll"]
                    .contains(&word.as_str())
                    && is_option(word) =>
            {
                Command::parse(vec!["answer".into(), word.clone()])
            }
            _ => Command::parse(words),
        }
    }

    /// With `revision`, a command that changes anything is refused unless the campaign is still at it.
    pub fn run(&self, command: &Command, revision: Option<i64>, watch: &Watch) -> Result<Reply, Error> {
        if let Verb::Query(query) = &command.verb {
            return self.inquire(query, watch);
        }
        self.atomically(true, || {
            if revision.is_some() && revision != Some(self.journal.revision()?) {
                return Err(Error::Stale);
            }
            match &command.verb {
                Verb::Start(args) => self.start(&Encounter::open(&args.file)?.with_rules(args.rules.as_deref())?, args),
                Verb::Resume { number } => self.resume(*number),
                Verb::Retire { name } => self.retire(name),
                Verb::House { game, key, value } => with_game!(*game, G => self.house::<G>(key, value)),
                _ => {
                    let current = self.require_current()?;
                    with_game!(current.fight.system, G => self.change::<G>(&current, command))
                }
            }
        })
    }

    pub fn start(&self, encounter: &Encounter, args: &StartArgs) -> Result<Reply, Error> {
        self.atomically(true, || with_game!(encounter.system, G => self.start_in::<G>(encounter, args)))
    }

    /// The fight that an encounter would be here: under the campaign's rules, and with the party's wounds.
    pub fn stage<G: Stocked>(&self, encounter: &Encounter, args: &StartArgs) -> Result<(Fight<G>, Vec<Member>), Error> {
        let party = if args.fresh { Vec::new() } else { self.snapshot(|| self.journal.party::<G>())? };
        let encounter = encounter.clone().under(self.house_rules(G::SYSTEM)?);
        let fight = if party.is_empty() {
            encounter.fight()?
        } else {
            party::bring::<G>(&encounter, &party, args.party)?.fight()?
        };
        Ok((fight, party))
    }

    fn start_in<G: Stocked>(&self, encounter: &Encounter, args: &StartArgs) -> Result<Reply, Error> {
        let (fight, party) = self.stage::<G>(encounter, args)?;
        self.journal.settle_party()?;
        let member = |who| {
            party
                .iter()
                .find(|member| fight.is_player(who) && names::fold(member.name()) == names::fold(fight.name_of(who)))
        };
        let carried: Vec<&str> = fight.ids().filter_map(member).map(Member::name).collect();
        let seats = fight.ids().map(|who| member(who).map(|member| member.seat).unwrap_or_default()).collect();
        let seed = args.seed.unwrap_or_else(rand::random);
        let number = self.journal.add_fight(G::SYSTEM, &fight.name, seed, !args.fresh)?;
        let mut opening = vec![Line::new(LineKind::Note, format!("{}, under the {} rules.", fight.name, G::TITLE))];
        if !carried.is_empty() {
            opening.push(Line::new(
                LineKind::Note,
                format!("From the party, with their wounds and ammunition: {}.", names::list(carried, "and")),
            ));
        }
        let session = Session { seats, ..Session::at_rest(fight) };
        let attempt = Attempt::new(vec!["next".into()]);
        let step = self.attempt(&session, None, attempt, &Order::Next, false, seed)?;
        opening.extend(step.working);
        self.journal.append(number, "start", &step.after, None, &opening, &step.told)?;
        Ok(Reply::changed(&step.after, opening))
    }

    fn resume(&self, number: i64) -> Result<Reply, Error> {
        let Some(fight) = self.journal.fights(false)?.into_iter().find(|fight| fight.number == number) else {
            refuse!("there is no fight {number}: `fights` lists them")
        };
        self.journal.settle_party()?;
        let lines = vec![Line::new(LineKind::Note, format!("Back to {}.", fight.name))];
        self.journal.remark(number, "resume", &lines)?;
        with_game!(fight.system, G => Ok(Reply::changed(&self.session::<G>(self.journal.head(number)?)?, lines)))
    }

    /// Adds an encounter's people to the party, in place of any of the same names.
    pub fn enlist(&self, encounter: &Encounter) -> Result<Vec<String>, Error> {
        self.atomically(true, || {
            let revision = self.journal.revision()?;
            let tables: Vec<Value> = with_game!(encounter.system, G => {
                let fight = encounter.fight::<G>()?;
                fight.ids().map(|who| export::combatant(&fight, who, false)).collect()
            });
            let enlist = |mut table: Value| {
                table["player"] = true.into();
                let member = Member { table, seat: Default::default() };
                self.journal
                    .put_member(encounter.system, member.name(), revision, Some(&member))
                    .map(|()| member.name().into())
            };
            tables.into_iter().map(enlist).collect()
        })
    }

    fn retire(&self, name: &str) -> Result<Reply, Error> {
        let mut members = Vec::new();
        for system in System::ALL {
            members.extend(
                self.party(system)?.iter().filter_map(|table| Some((system, table["name"].as_str()?.to_owned()))),
            );
        }
        let (system, name) = &members[names::find("party member", name, members.iter().map(|member| &member.1))?];
        self.journal.put_member(*system, name, self.journal.revision()?, None)?;
        Ok(Reply::Text(format!("{name} leaves the party.\n")))
    }

    fn house<G: Stocked>(&self, key: &str, value: &str) -> Result<Reply, Error> {
        let rules = rulebook::changed::<G>(&self.rules::<G>()?, &[(key.trim_start_matches("rules."), value)])?;
        self.journal.set_setting(&format!("rules {}", G::NAME), &rulebook::changes::<G>(&rules).to_string())?;
        Ok(Reply::Text(format!("New {} fights will have {key} = {value}.\n", G::TITLE)))
    }
}
