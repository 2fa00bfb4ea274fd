//! Running what the GM types, in a terminal or in the command bar.

use firefight_analysis::sim::Watch;
use firefight_rules::{Audience, names};

use crate::command::{Command, FightVerb, Query, Reader, Verb};
use crate::order::spelling::join_words;
use crate::order::{Actor, Answer, FightOrder, Order};
use crate::records::OpenFight;
use crate::run::Submission;
use crate::session::Session;
use crate::store::GivenOrder;
use crate::{Campaign, CampaignRefusal, Error, Reply};

/// The first word of each option that a choice can have.
const CHOICES: [&str; 8] = [
    "dodge", "parry", "spell", "none", "innate", "block", "keep", "reroll",
];

impl Campaign {
    /// Reads a typed line. While a choice is waiting, one of its options alone answers it.
    pub fn parse(&self, words: Vec<String>) -> Result<Command, clap::Error> {
        match &words[..] {
            [word] if CHOICES.contains(&word.as_str()) && self.is_waiting_option(word) => {
                Command::parse(vec!["answer".into(), word.clone()])
            }
            _ => Command::parse(words),
        }
    }

    fn is_waiting_option(&self, word: &str) -> bool {
        let asked = self.session().ok().flatten().and_then(|it| it.asked());
        let mut options = asked.iter().flat_map(|asked| &asked.options);
        options.any(|option| option.split(' ').next() == Some(word))
    }

    /// With `revision`, a command that changes anything is refused unless the campaign is at it.
    pub fn run_command(
        &self,
        command: &Command,
        revision: Option<i64>,
        watch: &Watch,
    ) -> Result<Reply, Error> {
        match &command.verb {
            Verb::Query(query) => self.inquire(query, watch),
            _ => self.together(revision, || self.writing(|| self.change_by(command))),
        }
    }

    fn change_by(&self, command: &Command) -> Result<Reply, Error> {
        let force = command.force;
        let mut fight = None;
        let order = match command.verb.clone() {
            Verb::Query(query) => return self.inquire(&query, Watch::never()),
            Verb::Start(args) => {
                return self.start(&args.open()?, args.turnout(), args.seed);
            }
            Verb::Fight(verb) => {
                fight = self.open_fight()?;
                let order = self.read(&verb, fight.as_deref())?;
                Order::Fight { order, force }
            }
            Verb::Amend { afresh, options } => Order::Amend {
                options: options.0,
                afresh,
                force,
            },
            Verb::Answer { roll: true, .. } => Order::Answer(Answer::Rolled),
            Verb::Answer { answer, faces, .. } => Order::Answer(match faces {
                true => Answer::Faces(answer.join(" ")),
                false => Answer::FacesOrResult(answer.join(" ")),
            }),
            Verb::Cancel => Order::Cancel,
            Verb::Undo => Order::Undo,
            Verb::Redo => Order::Redo,
            Verb::Resume { number } => Order::Resume { fight: number },
            Verb::Retire { name } => self.retirement_of(&name)?,
            Verb::House {
                game,
                key,
                value,
                now,
            } => Order::HouseRule {
                game,
                key: key.trim_start_matches("rules.").into(),
                value,
                now,
            },
        };
        let actor = Actor::Gm;
        self.submit(Submission {
            given: GivenOrder { actor, order },
            typed: Some(join_words(&command.words)),
            fight,
        })
    }

    fn read(&self, verb: &FightVerb, fight: Option<&dyn OpenFight>) -> Result<FightOrder, Error> {
        let Some(fight) = fight else {
            return match verb {
                FightVerb::Rest(args) => Ok(FightOrder::Rest(args.into())),
                _ => Err(CampaignRefusal::NoFight.into()),
            };
        };
        // Whoever is up may be about to change, so no name is worth reading yet.
        fight.check_nothing_waits()?;
        let session = fight.session();
        let party = &|| self.records(session.system()).member_names();
        Reader { session, party }.read(verb)
    }

    fn retirement_of(&self, name: &str) -> Result<Order, Error> {
        let mut members = self.member_names()?;
        members.retain(|member| !member.retired);
        let found = names::find("party member", name, members.iter().map(|it| &it.name))?;
        let member = members[found].id;
        Ok(Order::Retire { member })
    }

    fn require_session(&self) -> Result<Box<dyn Session>, Error> {
        Ok(self.session()?.ok_or(CampaignRefusal::NoFight)?)
    }

    pub fn inquire(&self, query: &Query, watch: &Watch) -> Result<Reply, Error> {
        Ok(match *query {
            Query::Show {
                as_player: true, ..
            } => Reply::Players(self.player_view()?.ok_or(CampaignRefusal::NoFight)?.into()),
            Query::Show { who: None, .. } => Reply::Fight(self.require_session()?),
            Query::Show {
                who: Some(ref name),
                ..
            } => {
                let session = self.require_session()?;
                Reply::Portraits(session.portrait(session.find(name)?).into_iter().collect())
            }
            Query::Estimate(ref estimate) => estimate.answer(&*self.require_session()?, watch)?,
            Query::Log {
                markdown,
                as_player,
                last,
            } if markdown || as_player => Reply::Told {
                lines: self.players_log(last)?,
                markdown,
            },
            Query::Log { last, .. } => {
                let fight = self.require_current()?.fight;
                Reply::Log(self.log(&fight, last, Audience::Terminal)?)
            }
            Query::Fights => Reply::Fights(self.fights()?),
            Query::Party => Reply::Portraits(self.party_portraits()?),
            Query::Export { party: true, csv } => Reply::exported(&self.export_party()?, csv),
            Query::Export { party: false, csv } => {
                Reply::exported(&self.require_session()?.analysis().to_encounter(true), csv)
            }
        })
    }
}
