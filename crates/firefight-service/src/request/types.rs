//! Requests as data.

use firefight_campaign::{Answer, Order};
use firefight_content::System;
use firefight_content::draft::Edit;
use firefight_pages::analyse::AnalyseFields;
use firefight_pages::fields::AttackFields;
use firefight_rules::{Id, Options};

/// Something that the GM asks. It is for the host to know that it is the GM.
#[derive(Debug)]
pub enum Request {
    Show(Page),
    Change {
        change: Change,
        /// An order or a start is refused unless the campaign is still at this.
        revision: Option<i64>,
        /// The page to send back with the reply.
        then: Option<Page>,
    },
    /// A line from the command bar, which is the only request that is made of words.
    Command {
        line: String,
        revision: Option<i64>,
        then: Option<Page>,
    },
    /// The words that could end a line in the command bar.
    Complete {
        line: String,
    },
    Difficulty {
        draft: usize,
        is_one_off: bool,
    },
    Analyse(AnalyseFields),
    Download(Download),
}

/// Something that the holder of a link asks.
#[derive(Debug)]
pub enum PlayerRequest {
    Screen,
    /// `ticket` stands for the screen that asked.
    Answer {
        ticket: String,
        answer: Answer,
    },
}

/// A page, or a part of one, that is quick to draw.
#[derive(Clone, Debug)]
pub enum Page {
    Fight {
        attack: AttackFields,
        log_length: Option<u32>,
    },
    /// The attack form, or what stands in its place.
    Action(AttackFields),
    PersonMenu {
        who: Id,
        /// That of their portrait, if it must still be the same person.
        identity: Option<u64>,
    },
    SceneMenu,
    Campaign,
    /// With no draft, the latest.
    Prepare {
        draft: Option<usize>,
    },
    /// With no draft, those of the fight on the table.
    StatCards {
        draft: Option<usize>,
    },
    Rules {
        game: Option<System>,
    },
    Links,
}

#[derive(Debug)]
pub enum Change {
    Order(FormOrder),
    /// Starts a sample as a one-off.
    StartSample {
        name: String,
    },
    StartDraft {
        draft: usize,
        is_one_off: bool,
    },
    NewDraft(System),
    DraftFromSample {
        name: String,
    },
    Draft {
        draft: usize,
        change: DraftChange,
    },
    Upload(Upload),
    RenewLink {
        name: String,
    },
}

/// An order from a form. Some hold names that only the fight can look up.
#[derive(Debug, PartialEq)]
pub enum FormOrder {
    Whole(Order),
    Attack {
        attacker: String,
        /// People, or one barrier.
        targets: Vec<String>,
        options: Options,
        force: bool,
    },
    /// `to` is a position, or someone's name.
    Move {
        who: Id,
        to: String,
    },
    SetFigure {
        who: Id,
        key: String,
        value: String,
    },
}

#[derive(Debug)]
pub enum DraftChange {
    Edit(Edit),
    /// Replaces it with this encounter file.
    Text(String),
    Delete,
}

#[derive(Debug)]
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The draft that is open, which characters of its game join.
    pub draft: Option<usize>,
    pub is_for_party: bool,
}

impl Upload {
    pub const MOST_BYTES: usize = firefight_content::MOST_BYTES;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Download {
    PlayersPost,
    Log,
    Fight,
    Party,
    PartyRoster,
    Draft(usize),
    DraftRoster(usize),
    BlankRoster(System),
    Rules(System),
}

impl Download {
    pub fn file_name(self) -> &'static str {
        match self {
            Self::PlayersPost => "log.md",
            Self::Log => "log.json",
            Self::Fight => "fight.toml",
            Self::Party => "party.toml",
            Self::PartyRoster => "party.csv",
            Self::Draft(_) => "encounter.toml",
            Self::DraftRoster(_) => "encounter.csv",
            Self::BlankRoster(_) => "roster.csv",
            Self::Rules(_) => "rules.toml",
        }
    }
}
