//! A campaign file, and each command's one transaction on it.

use std::path::{Path, PathBuf};

use firefight_analysis::sim::Watch;
use firefight_content::{Encounter, Playable, System, with_game};
use firefight_rules::{Line, Refusal};
use rusqlite::{Connection, Transaction, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::command::{Order, Verb, join_words};
use crate::file::{self, Stamp};
use crate::journal::{Journal, Standing};
use crate::{Command, Error, FightRow, LogEntry, PlayerView, Reply, Session};

/// Players see this many of the latest lines of the log.
const RECENT_LINES: usize = 40;
/// How many more it may show, so as to begin at the start of a deed.
const LONGEST_DEED: usize = 120;

fn start_of_recent(log: &[Line]) -> usize {
    let cut = log.len().saturating_sub(RECENT_LINES);
    let begins_a_deed = |&index: &usize| log.get(index).is_some_and(Line::is_heading);
    (cut.saturating_sub(LONGEST_DEED)..=cut)
        .rfind(begins_a_deed)
        .unwrap_or(cut)
}

pub struct Campaign {
    db: Connection,
    path: PathBuf,
    /// The file as it was when it was opened. A campaign in memory has none.
    opened: Option<Stamp>,
}

/// The current fight, and the entry that holds its state.
#[derive(Clone, Debug)]
pub struct Current {
    pub fight: FightRow,
    pub head: i64,
}

impl Campaign {
    /// Without `create`, a file that is not there is an empty campaign in memory, and stays not there.
    pub fn open(path: &Path, create: bool) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Error::Unusable("this is a folder, not a campaign".into()).in_file(path));
        }
        if create && !path.exists() {
            let folder = path.parent().unwrap_or(path);
            std::fs::create_dir_all(folder)
                .map_err(|why| Error::Storage(why.to_string()).in_file(folder))?;
            file::create(path).map_err(|why| why.in_file(path))?;
        }
        let opened = Stamp::of(path);
        let db = file::open((create || opened.is_some()).then_some(path))
            .map_err(|why| why.in_file(path))?;
        // A link to a file that was not there has one now.
        Ok(Self {
            db,
            path: path.into(),
            opened: opened.or_else(|| Stamp::of(path).filter(|_| create)),
        })
    }

    /// Whether what is done to it is kept.
    pub fn is_on_disk(&self) -> bool {
        self.opened.is_some()
    }

    /// Opens the file afresh if it has changed at all, since it may be another campaign now. Tells whether it is
    /// another file. If it is gone or cannot be opened, each use of this one says so.
    pub fn follow_file(&mut self) -> bool {
        let now = Stamp::of(&self.path);
        // An empty file is one that is being copied into.
        if now == self.opened || now.is_none_or(Stamp::is_empty) {
            return false;
        }
        let Some(fresh) = Self::open(&self.path, false).ok().filter(Self::is_on_disk) else {
            return false;
        };
        let is_another =
            fresh.opened.map(|file| file.identity) != self.opened.map(|file| file.identity);
        *self = fresh;
        is_another
    }

    pub(crate) fn journal(&self) -> Journal<'_> {
        Journal { db: &self.db }
    }

    /// What is written to a file that has lost its name is lost with it.
    fn check_is_in_place(&self) -> Result<(), Error> {
        let Some(opened) = self.opened else {
            return Ok(());
        };
        let trouble = match Stamp::of(&self.path) {
            Some(now) if now.identity == opened.identity => return Ok(()),
            Some(_) => "has been replaced by a file that cannot be used",
            None => "has been deleted or moved",
        };
        Err(Error::Storage(format!(
            "this campaign {trouble}, so nothing can be shown or saved: put it back"
        )))
    }

    /// Runs `work` on one unchanging state of the file. With `write`, its changes are durable on return.
    pub(crate) fn atomically<T>(
        &self,
        write: bool,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        if !self.db.is_autocommit() {
            return work();
        }
        let whole = || {
            self.check_is_in_place()?;
            let behavior = if write {
                TransactionBehavior::Immediate
            } else {
                TransactionBehavior::Deferred
            };
            let transaction = Transaction::new_unchecked(&self.db, behavior)?;
            let result = work()?;
            transaction.commit()?;
            self.check_is_in_place().map(|()| result)
        };
        whole().map_err(|why: Error| why.in_file(&self.path))
    }

    /// Several reads that must agree with each other.
    pub fn snapshot<T>(&self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        self.atomically(false, read)
    }

    /// Several changes that are kept together or not at all. With `revision`, the campaign must still be at it.
    pub fn together<T>(
        &self,
        revision: Option<i64>,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.atomically(true, || {
            if revision.is_some() && revision != Some(self.journal().revision()?) {
                return Err(Error::Stale);
            }
            work()
        })
    }

    pub fn revision(&self) -> Result<i64, Error> {
        self.snapshot(|| self.journal().revision())
    }

    pub fn current(&self) -> Result<Option<Current>, Error> {
        let with_head = |fight: FightRow| {
            Ok(Current {
                head: self.journal().head(fight.number)?,
                fight,
            })
        };
        self.snapshot(|| {
            self.journal()
                .fights(true)?
                .pop()
                .map(with_head)
                .transpose()
        })
    }

    pub(crate) fn require_current(&self) -> Result<Current, Error> {
        Ok(self.current()?.ok_or_else(|| {
            Refusal(
                "there is no fight yet: try `start shadowrun`, `start serenity` or `start FILE`"
                    .into(),
            )
        })?)
    }

    /// The fight at its latest entry, with its members as the party has them now. A fight that has ended is
    /// history, and stays as it ended unless the party has been changed from within it.
    pub fn session<G: Playable>(&self, head: i64) -> Result<Session<G>, Error> {
        self.snapshot(|| {
            let journal = self.journal();
            let mut session = journal.load::<G>(head)?;
            if session.carries {
                let mut party = journal.party::<G>()?;
                party.retain(|member| !session.ended || member.entry <= head);
                session.catch_up(&party);
            }
            Ok(session)
        })
    }

    /// The fight just as it was after an entry.
    pub fn past_session<G: Playable>(&self, entry: i64) -> Result<Session<G>, Error> {
        self.snapshot(|| self.journal().load(entry))
    }

    /// The entries whose states led to the fight's present one, latest first.
    pub fn history(&self, fight: &FightRow, most: u32) -> Result<Vec<i64>, Error> {
        self.snapshot(|| {
            self.journal()
                .entries(fight.number, Standing::Holds, most.into())
        })
    }

    pub fn can_redo(&self, fight: &FightRow) -> Result<bool, Error> {
        self.snapshot(|| Ok(self.journal().first_undone(fight.number)?.is_some()))
    }

    pub fn log(&self, fight: &FightRow, last: Option<u32>) -> Result<Vec<LogEntry>, Error> {
        self.snapshot(|| self.journal().log(fight.number, last))
    }

    pub fn fights(&self) -> Result<Vec<FightRow>, Error> {
        self.snapshot(|| self.journal().fights(false))
    }

    /// A setting that is kept as JSON. One that cannot be read is an error, so that nothing is written over it.
    pub fn stored_setting<T: DeserializeOwned + Default>(&self, key: &str) -> Result<T, Error> {
        self.snapshot(|| {
            let text = self.journal().setting(key)?;
            text.map_or(Ok(T::default()), |text| {
                serde_json::from_str(&text).map_err(Error::damaged)
            })
        })
    }

    /// Changes such a setting in one step.
    pub fn change_setting<T: Serialize + DeserializeOwned + Default, R>(
        &self,
        key: &str,
        change: impl FnOnce(&mut T) -> Result<R, Error>,
    ) -> Result<R, Error> {
        self.atomically(true, || {
            let mut value = self.stored_setting(key)?;
            let result = change(&mut value)?;
            self.journal().set_setting(
                key,
                &serde_json::to_string(&value).expect("a setting is plain data"),
            )?;
            Ok(result)
        })
    }

    /// What opens the GM's pages to another machine. It is made when it is first wanted.
    pub fn gm_secret(&self) -> Result<String, Error> {
        self.atomically(true, || {
            let secret = self
                .journal()
                .setting("secret")?
                .unwrap_or_else(crate::fresh_token);
            self.journal()
                .set_setting("secret", &secret)
                .map(|()| secret)
        })
    }

    /// The changes to a game's rules that all new fights begin with.
    pub fn house_rules(&self, system: System) -> Result<Value, Error> {
        self.snapshot(|| self.journal().house_rules(system))
    }

    /// `last` counts commands. With `recent`, the log is cut to its latest lines.
    pub fn player_view(
        &self,
        last: Option<u32>,
        recent: bool,
    ) -> Result<Option<PlayerView>, Error> {
        self.snapshot(|| {
            let Some(Current { fight, head }) = self.current()? else {
                return Ok(None);
            };
            let enough = if recent {
                RECENT_LINES + LONGEST_DEED
            } else {
                usize::MAX
            };
            let log = self.journal().told(fight.number, last, enough)?;
            let mut view = with_game!(fight.system, G => self.session::<G>(head)?.player_view(log));
            if recent {
                view.log.drain(..start_of_recent(&view.log));
            }
            Ok(Some(view))
        })
    }

    /// Reads a typed line. While a choice is waiting, one of its options alone answers it.
    pub fn parse(&self, words: Vec<String>) -> Result<Command, clap::Error> {
        const CHOICES: [&str; 8] = [
            "dodge", "parry", "spell", "none", "innate", "block", "keep", "reroll",
        ];
        let waiting = || {
            let current = self.current().ok()??;
            with_game!(current.fight.system, G => self.session::<G>(current.head).ok()?.asked())
        };
        let is_option = |word: &String| {
            waiting().is_some_and(|asked| {
                asked
                    .options
                    .iter()
                    .any(|option| option.split(' ').next() == Some(word))
            })
        };
        match &words[..] {
            [word] if CHOICES.contains(&word.as_str()) && is_option(word) => {
                Command::parse(vec!["answer".into(), word.clone()])
            }
            _ => Command::parse(words),
        }
    }

    /// With `revision`, a command that changes anything is refused unless the campaign is still at it.
    pub fn run(
        &self,
        command: &Command,
        revision: Option<i64>,
        watch: &Watch,
    ) -> Result<Reply, Error> {
        if let Verb::Query(query) = &command.verb {
            return self.inquire(query, watch);
        }
        let line = join_words(&command.words);
        self.together(revision, || match (&command.verb, self.current()?) {
            (Verb::Start(args), _) => self.start(
                &Encounter::open(&args.file)?.with_rules(args.rules.as_deref())?,
                args,
            ),
            (Verb::Resume { number }, _) => self.resume(*number),
            (Verb::Retire { name }, _) => self.retire(&line, name),
            (
                Verb::House {
                    game,
                    key,
                    value,
                    now,
                },
                _,
            ) => {
                with_game!(*game, G => self.house::<G>(&line, key, value, *now))
            }
            (Verb::Undo | Verb::Redo, _) => self.rewind(matches!(command.verb, Verb::Undo)),
            (Verb::Order(Order::Rest(rest)), None) => {
                self.rest_with_no_fight(&line, rest, command.force)
            }
            (_, current) => {
                let current = current.map_or_else(|| self.require_current(), Ok)?;
                with_game!(current.fight.system, G => self.change::<G>(&current, command))
            }
        })
    }
}
