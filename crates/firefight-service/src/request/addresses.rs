//! Every address that a page asks for or sends a form to.

use firefight_campaign::Audience;
use firefight_pages::analyse::AnalyseFields;
use firefight_pages::fields::{AttackFields, Fields};
use firefight_rules::Id;

use super::forms::{self, game, optional, required};
use super::types::{Change, Download, Page, PlayerRequest, Request, Upload};
use crate::error::{Error, Failure};

impl Request {
    /// What is asked by opening an address. It never changes the fight.
    ///
    /// ```
    /// use firefight_service::request::{Page, Request};
    /// use firefight_service::{FailureKind, Fields};
    ///
    /// let request = Request::opening("/prepare", &Fields::parse("n=2"))?;
    /// assert!(matches!(request, Request::Show(Page::Prepare { draft: Some(2) })));
    /// let failure = Request::opening("/nowhere", &Fields::default()).unwrap_err();
    /// assert_eq!(failure.kind, FailureKind::NotFound);
    /// # Ok::<(), firefight_service::Failure>(())
    /// ```
    pub fn opening(path: &str, query: &Fields) -> Result<Self, Failure> {
        opening(path, query).map_err(|error| error.told_to(Audience::Page))
    }

    /// What is asked by sending a form to an address.
    pub fn sending(path: &str, form: &Fields) -> Result<Self, Failure> {
        sending(path, form).map_err(|error| error.told_to(Audience::Page))
    }

    /// What is asked by sending a file.
    pub fn uploading(query: &Fields, bytes: Vec<u8>) -> Self {
        let upload = Upload {
            name: query.get("name").unwrap_or("the file").into(),
            bytes,
            draft: query.number("n"),
            is_for_party: query.has("party"),
        };
        Self::Change {
            change: Change::Upload(upload),
            revision: None,
            then: None,
        }
    }
}

impl PlayerRequest {
    /// What a player asks by sending a question's form.
    pub fn answering(form: &Fields) -> Result<Self, Failure> {
        Ok(Self::Answer {
            ticket: form.text("ticket"),
            answer: forms::answer(form).map_err(|error| error.told_to(Audience::Player))?,
        })
    }
}

fn opening(path: &str, query: &Fields) -> Result<Request, Error> {
    Ok(match path {
        "/complete" => Request::Complete {
            line: query.as_typed("line").into(),
        },
        "/prepare/difficulty" => Request::Difficulty {
            draft: required(query, "n")?,
            is_one_off: query.has("fresh"),
        },
        "/analyse" => Request::Analyse(AnalyseFields::read(query)),
        "/download" => Request::Download(download(query)?),
        _ => Request::Show(page(path, query)?),
    })
}

fn page(path: &str, query: &Fields) -> Result<Page, Error> {
    Ok(match path {
        "/" => Page::Fight {
            attack: AttackFields::read(query),
            log_length: optional(query, "log")?,
        },
        "/attack" => Page::Action(AttackFields::read(query)),
        "/who" => match optional(query, "number")? {
            Some(number) => Page::PersonMenu {
                who: Id(number),
                identity: optional(query, "identity")?,
            },
            None => Page::SceneMenu,
        },
        "/fights" => Page::Campaign,
        "/prepare" => Page::Prepare {
            draft: optional(query, "n")?,
        },
        "/cards" => Page::StatCards {
            draft: optional(query, "n")?,
        },
        "/rules" => Page::Rules {
            game: query.get("game").map(str::parse).transpose()?,
        },
        "/players" => Page::Links,
        _ => return Err(Error::NoSuchPage),
    })
}

fn download(query: &Fields) -> Result<Download, Error> {
    Ok(match query.get("file").unwrap_or("") {
        "log.md" => Download::PlayersPost,
        "log.json" => Download::Log,
        "fight.toml" => Download::Fight,
        "party.toml" => Download::Party,
        "party.csv" => Download::PartyRoster,
        "encounter.toml" => Download::Draft(required(query, "n")?),
        "encounter.csv" => Download::DraftRoster(required(query, "n")?),
        "roster.csv" => Download::BlankRoster(game(query, "game")?),
        "rules.toml" => Download::Rules(game(query, "game")?),
        _ => return Err(Error::NoSuchDownload),
    })
}

fn sending(path: &str, form: &Fields) -> Result<Request, Error> {
    let revision = optional(form, "revision")?;
    // A page that is not quick to draw is left for the script to ask for.
    let then = form.get("then").and_then(|address| {
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        page(path, &Fields::parse(query)).ok()
    });
    let change = match path {
        "/command" => {
            let line = form.text("line");
            return Ok(Request::Command {
                line,
                revision,
                then,
            });
        }
        "/order" => Change::Order(forms::order(form)?),
        "/start" => Change::StartSample {
            name: required(form, "sample")?,
        },
        "/prepare/start" => Change::StartDraft {
            draft: required(form, "n")?,
            is_one_off: form.has("fresh"),
        },
        "/prepare/edit" => forms::draft_change(form)?,
        "/players/renew" => Change::RenewLink {
            name: form.text("name"),
        },
        _ => return Err(Error::NoSuchPage),
    };
    Ok(Request::Change {
        change,
        revision,
        then,
    })
}
