//! The campaign's own reasons to say no, and what each audience is told to do about them.

use firefight_content::Problems;
use firefight_content::party::MemberId;
use firefight_dice::BadAnswer;
use firefight_rules::limits::{COMBATANTS, NOTES_LENGTH};
use firefight_rules::{Audience, Id, Refusal, names};

/// Why the campaign will not do something. `Display` gives the reason alone.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CampaignRefusal {
    // Who may give an order.
    #[error("only the GM can do that")]
    GmOnly,
    #[error("no question is waiting for you")]
    NotAsked,
    /// All that a player is told of a refusal that could name someone hidden.
    #[error("that cannot be done just now: tell the GM")]
    Withheld,

    // What an order refers to.
    #[error("there is no fight yet")]
    NoFight,
    #[error("there is no fight {number}")]
    NoSuchFight { number: i64 },
    #[error("this fight has no combatant number {}", who.0)]
    NoSuchCombatant { who: Id },
    #[error("the party has no member number {}", member.0)]
    NoSuchMember { member: MemberId },
    #[error("there is no barrier or material called {name}")]
    NoSuchBarrier { name: String },
    #[error("{key} is not a figure that this game keeps in a fight")]
    NoSuchCondition { key: String },
    #[error("an attack needs a target")]
    NoTarget,

    // Questions, amendments and undo.
    #[error("a question is waiting ({question})")]
    QuestionWaiting { question: String },
    #[error("{}", no_longer_possible(who, why, Audience::Terminal))]
    NoLongerPossible { who: String, why: Refusal },
    #[error("nothing is waiting for an answer")]
    NothingWaiting,
    #[error(transparent)]
    BadAnswer(#[from] BadAnswer),
    #[error("the last command was not an attack")]
    NothingToAmend,
    #[error("there is nothing to undo{}", scope(*has_fight))]
    NothingToUndo { has_fight: bool },
    #[error("there is nothing to redo{}", scope(*has_fight))]
    NothingToRedo { has_fight: bool },

    // The turn.
    #[error("this fight has ended")]
    FightEnded,
    /// Unlike the turn's moving on, it can be forced.
    #[error("this fight has ended")]
    AttackAfterEnd,
    #[error("nobody is up: say who")]
    NobodyNamed,
    #[error("nobody is up")]
    NobodyToPlay,
    #[error("{name} is a player")]
    PlayerIsUp { name: String },
    #[error("only one side is standing")]
    FightDecided,
    #[error("{name} is not holding an action")]
    NotHolding { name: String },
    #[error("{name} has no foe in view: name a target")]
    NoFoeInView { name: String },
    #[error("{mover} can get no nearer to {other}")]
    NoNearer { mover: String, other: String },

    // The cast.
    #[error("{name} is already in this fight")]
    AlreadyInFight { name: String },
    #[error("{name} has left this fight, and comes back as they were: add them with no options")]
    ReturnsUnchanged { name: String },
    #[error("{name} has already left")]
    AlreadyLeft { name: String },
    #[error("{name} is already hidden")]
    AlreadyHidden { name: String },
    #[error("{name} is already in view")]
    AlreadyInView { name: String },
    #[error("this fight has no players")]
    NoPlayers,
    #[error("`{name}` is a duplicate name")]
    DuplicateName { name: String },
    #[error("initiative needs a fight under way")]
    InitiativeBeforeFight,
    #[error("{name}'s {key} has no number to add to: give the figure itself")]
    NothingToAddTo { name: String, key: String },
    #[error("{problems}; in a fight you can also set {}", names::list(also, "and"))]
    NoSuchFigure {
        problems: Problems,
        also: Vec<&'static str>,
    },
    #[error("a note has at most {NOTES_LENGTH} bytes")]
    NoteTooLong,

    // After the fight.
    #[error("the dying are settled after a fight")]
    SettlingInFight,
    #[error("nobody rests in a fight")]
    RestInFight,
    #[error("nobody is dying")]
    NobodyDying,
    #[error("{name} is not dying")]
    NotDying { name: String },
    #[error("{} dying or bleeding, {REST_WAITS}", is_or_are(dying))]
    RestWaits { dying: Vec<String> },
    #[error("{name} is dying or bleeding, {REST_WAITS}")]
    RestWaitsForAbsent { name: String },

    // The party.
    #[error("there is no party to rest, and no fight yet")]
    NoPartyToRest,
    #[error("the party is empty")]
    PartyEmpty,
    #[error("a party has at most {COMBATANTS} members")]
    PartyFull,
    #[error("the party already has someone named {name}")]
    NameInParty { name: String },
    #[error("that would store more than the limit of {megabytes} MB at once")]
    TooMuchToStore { megabytes: usize },

    // Words that are no command.
    #[error("a command has at most {most} bytes")]
    CommandTooLong { most: usize },
    #[error("a quotation mark is not closed")]
    OpenQuote,
    #[error("write `set WHO KEY VALUE`, `set light NAME`, `set air NAME` or `set rules.KEY VALUE`")]
    IncompleteSet,
    #[error("`{line}` is not a list of attack options, such as --weapon sword --defense parry")]
    NotAttackOptions { line: String },
}

const REST_WAITS: &str = "and nobody rests until that is settled";

fn no_longer_possible(who: &str, why: &Refusal, audience: Audience) -> String {
    let why = why.worded(audience);
    format!("the party has changed {who} meanwhile, so this command must be cancelled ({why})")
}

fn scope(has_fight: bool) -> &'static str {
    if has_fight {
        " in this fight"
    } else {
        ", and no fight yet"
    }
}

/// "Doc is", or "Doc and Juno are".
pub(crate) fn is_or_are(people: &[String]) -> String {
    let verb = if people.len() == 1 { "is" } else { "are" };
    format!("{} {verb}", names::list(people, "and"))
}

impl CampaignRefusal {
    /// Whether it says nothing of the fight but what the player's own screen shows.
    pub(crate) fn is_fit_for_players(&self) -> bool {
        matches!(
            self,
            Self::GmOnly | Self::NotAsked | Self::Withheld | Self::BadAnswer(_)
        )
    }

    /// The reason, and what to do about it.
    pub fn worded(&self, audience: Audience) -> String {
        let remedy = match audience {
            Audience::Terminal => self.command_to_type(),
            Audience::Page => self.thing_to_press().map(String::from),
            Audience::Player if self.is_fit_for_players() => None,
            Audience::Player => return Self::Withheld.to_string(),
        };
        match (self, remedy) {
            (Self::DuplicateName { name }, _) if audience == Audience::Page => {
                format!("someone else is called {name}")
            }
            (Self::NothingToAddTo { name, key }, _) if audience == Audience::Page => {
                let name = name.clone();
                let key = plain_key(key);
                Self::NothingToAddTo { name, key }.to_string()
            }
            (Self::NoSuchFigure { problems, .. }, _) if audience == Audience::Page => {
                problems.worded(audience)
            }
            (Self::NoLongerPossible { who, why }, _) => no_longer_possible(who, why, audience),
            (_, Some(remedy)) => format!("{self}: {remedy}"),
            (_, None) => self.to_string(),
        }
    }

    fn command_to_type(&self) -> Option<String> {
        let remedy = match self {
            Self::NoFight => "try `start shadowrun`, `start serenity` or `start FILE`",
            Self::NoSuchFight { .. } => "`fights` lists them",
            Self::QuestionWaiting { .. } => "`answer` it, or `cancel`",
            Self::NothingToAmend => "`undo` back to the one to amend",
            Self::FightEnded => "`undo` that, or `start` another",
            Self::NobodyToPlay => "use `next`",
            Self::PlayerIsUp { .. } => "use `next` first, or `auto` to play them",
            Self::FightDecided => "`end` the fight",
            Self::SettlingInFight | Self::RestInFight => "`end` it first",
            Self::RestWaits { .. } => "`settle` rolls the tests",
            Self::RestWaitsForAbsent { name } => {
                return Some(format!("`add {name}`, and `settle`"));
            }
            Self::NoPartyToRest => "`start` one",
            Self::PartyFull => "`retire` some",
            _ => return None,
        };
        Some(remedy.into())
    }

    fn thing_to_press(&self) -> Option<&'static str> {
        Some(match self {
            Self::NoFight | Self::NoPartyToRest => "start one",
            Self::QuestionWaiting { .. } => "answer it, or cancel",
            Self::NothingToAmend => "undo back to the one to amend",
            Self::FightEnded => "undo that, or start another",
            Self::NobodyToPlay => "press Next",
            Self::PlayerIsUp { .. } => "press Next first, or By tactics to play them",
            Self::FightDecided => "end the fight",
            Self::SettlingInFight | Self::RestInFight => "end it first",
            Self::RestWaits { .. } => "“Settle their fate” rolls the tests",
            Self::RestWaitsForAbsent { .. } => {
                "bring them in from Scene and arrivals, and settle their fate"
            }
            Self::PartyFull => "retire some",
            _ => return None,
        })
    }
}

/// A key or a table's row, such as `skills.armed_combat` or `steel:thin`, as a page says it.
pub(crate) fn plain_key(key: &str) -> String {
    let key = key.strip_prefix("skills.").unwrap_or(key);
    names::spaced(key).replace('.', " ").replace(':', ", ")
}
