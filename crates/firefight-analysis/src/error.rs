//! Why a question about a fight has no answer.

use firefight_content::{Problems, quoted_for};
use firefight_rules::{Audience, Refusal};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error(transparent)]
    Content(#[from] Problems),

    #[error("an attack on a barrier has no odds: its wear is certain, and making it shows that")]
    OddsOfBarrier,
    /// Of the dice that the user gave for an attack.
    #[error("{cause}")]
    BadRolls { cause: String },
    #[error("{count} of those rolls were not needed")]
    SpareRolls { count: usize },
    #[error("a simulation needs two sides, and this fight has only one")]
    OneSide,
    #[error("a simulation needs at least 1 fight")]
    NoFights,
    #[error(
        "{fights} fights of {combatants} combatants is a size of {}, past the limit of {most}",
        fights * u128::from(*combatants)
    )]
    TooMuchWork {
        fights: u128,
        combatants: u64,
        most: u64,
    },
    #[error("the replay was stopped before its fight had ended")]
    ReplayStopped,
    #[error("none of the {fights} fights ended in `{ending}`")]
    NoSuchEnding { fights: u64, ending: String },

    #[error("`{text}` is not KEY=A..B or KEY=A,B,C")]
    NotAnAxis { text: String },
    #[error("`{text}` gives no values")]
    NoValues { text: String },
    #[error("`{text}` is not a range: write 1..6, 0..100:10 or d4..d12")]
    NotARange { text: String },
    #[error("`{text}` runs backwards: put the lower end first")]
    BackwardRange { text: String },
    #[error("`{key}` has {count} values, past the limit of {most} cells")]
    TooManyValues {
        key: String,
        count: u64,
        most: usize,
    },
    #[error("that is {cells} cells, past the limit of {most}")]
    TooManyCells { cells: u128, most: usize },
    #[error("`{key}` is varied twice")]
    VariedTwice { key: String },
    #[error("`{key}` needs an attacker and a target")]
    KeyNeedsAttack { key: String },

    #[error("a chart shows one key or two, not {keys}")]
    ChartKeys { keys: usize },
    #[error("a chart of {cells} cells is past the limit of {most}")]
    ChartTooLarge { cells: usize, most: usize },
    #[error("there is nothing to chart")]
    NothingToChart,
    #[error("the chart could not be drawn: {cause}")]
    Drawing { cause: String },
}

impl Error {
    pub fn worded(&self, audience: Audience) -> String {
        match self {
            Self::Rules(refusal) => refusal.worded(audience),
            Self::Content(problems) => problems.worded(audience),
            other => quoted_for(audience, &other.to_string()),
        }
    }
}
