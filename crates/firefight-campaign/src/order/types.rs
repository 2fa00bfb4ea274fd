//! Every order that a campaign takes.
//!
//! People and members go by id, and weapons by their full names, so an order means the same
//! whenever it is read. The serde forms are stored: add to them, and rename nothing.

use firefight_content::System;
use firefight_content::party::MemberId;
use firefight_dice::Topic;
use firefight_rules::{Id, Options, names};
use serde::{Deserialize, Serialize};

/// Something for a campaign to do. Forms build one, and a typed command is read into one.
///
/// ```
/// use firefight_campaign::{ActionOrder, FightOrder, Order};
/// use firefight_rules::Id;
///
/// let order = Order::from(FightOrder::Act { who: Id(2), action: ActionOrder::Aim });
/// let stored = serde_json::to_string(&order)?;
/// assert_eq!(stored, r#"{"fight":{"order":{"act":{"who":2,"action":"aim"}},"force":false}}"#);
/// assert_eq!(serde_json::from_str::<Order>(&stored)?, order);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    Fight {
        order: FightOrder,
        /// Do it even if the turn order or a limit forbids it.
        force: bool,
    },
    /// Runs the last attack, or one that is waiting, again with these options and the same dice.
    Amend {
        options: Options,
        /// Drop its earlier options, in place of adding to them.
        afresh: bool,
        force: bool,
    },
    Answer(Answer),
    /// Drops the order that is waiting for an answer.
    Cancel,
    Undo,
    Redo,
    Resume {
        fight: i64,
    },
    Retire {
        member: MemberId,
    },
    /// Changes a rule for a game's later fights.
    HouseRule {
        #[serde(with = "system_by_name")]
        game: System,
        key: String,
        value: String,
        /// And for the fight on the table.
        now: bool,
    },
}

impl Order {
    /// Whether it goes to the fight on the table, and not to the campaign as a whole.
    pub(crate) fn is_for_the_table(&self) -> bool {
        matches!(
            self,
            Self::Fight { .. } | Self::Amend { .. } | Self::Answer(_) | Self::Cancel
        )
    }

    pub(crate) fn names_a_member(&self) -> bool {
        match self {
            Self::Fight {
                order: FightOrder::Add(arrival),
                ..
            } => matches!(arrival.who, Newcomer::Member(_)),
            _ => matches!(self, Self::Retire { .. }),
        }
    }
}

impl From<FightOrder> for Order {
    fn from(order: FightOrder) -> Self {
        let force = false;
        Self::Fight { order, force }
    }
}

/// An answer to the waiting question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// The program rolls or chooses.
    Rolled,
    /// Faces, so that `11` is two 1s; or one of a choice's options.
    Faces(String),
    /// The same, but one number for several dice is their result, as `=3` always is.
    FacesOrResult(String),
}

/// An order that changes the fight on the table. It may stop to ask for a roll or a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum FightOrder {
    /// Moves the turn on.
    Next,
    Attack(AttackOrder),
    /// Plays whoever is up by their tactics.
    Auto,
    /// Plays every NPC up to the next player.
    Npcs,
    Act {
        who: Id,
        action: ActionOrder,
    },
    TakeHeldAction {
        who: Id,
    },
    Surprise {
        /// Those who lie in wait.
        side: Option<String>,
    },
    Barrier {
        name: String,
        material: String,
    },
    Add(Arrival),
    Remove {
        who: Id,
    },
    Hide {
        who: Id,
    },
    /// Also brings back someone who has left.
    Reveal {
        who: Id,
    },
    SetRule {
        key: String,
        value: String,
    },
    SetLight {
        light: String,
    },
    SetAir {
        air: String,
    },
    SetFigure {
        who: Id,
        figure: Figure,
        /// With a sign, it adds to a number or takes from it.
        value: String,
    },
    /// From a fall or a fire, in the game's own notation.
    Damage {
        who: Id,
        damage: String,
        resist: bool,
    },
    /// Hands someone's dice and choices to a person, or back to the program.
    Dice {
        who: Group,
        own: bool,
    },
    Ask {
        who: Group,
        choices: AskedChoices,
    },
    Note {
        text: String,
        secret: bool,
    },
    End,
    /// Rolls until the dying, or one of them, are stable or dead.
    Settle {
        who: Option<Id>,
    },
    Rest(Rest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackOrder {
    pub attacker: Id,
    pub target: Target,
    /// Once the attack is stored, these always name its weapon in full.
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// Those who are aimed at. Whom a blast or a spray also catches is for the rules.
    People(Vec<Id>),
    /// One that stands in the scene, or a material.
    Barrier(String),
}

/// What someone does besides attack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum ActionOrder {
    /// How many attacks or actions this phase holds.
    Declare {
        count: i32,
    },
    Aim,
    MoveTo {
        position: i32,
    },
    /// As near as this phase allows.
    MoveToward {
        other: Id,
    },
    Reload {
        weapon: String,
    },
    Ready {
        weapon: String,
    },
    Stand,
    DropProne,
    Duck,
    FirstAid {
        patient: Id,
    },
    Hold,
    Dodge,
    Block,
    AllOutAttack,
    AllOutDefense,
    Other,
}

/// People who join in mid-fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub who: Newcomer,
    pub count: Option<i32>,
    /// In place of the template's or the member's.
    pub name: Option<String>,
    /// By default, that of the first player or the first NPC.
    pub side: Option<String>,
    /// By default, with their side.
    pub position: Option<i64>,
    pub hidden: bool,
    pub player: bool,
}

impl From<Newcomer> for Arrival {
    fn from(who: Newcomer) -> Self {
        Self {
            who,
            count: None,
            name: None,
            side: None,
            position: None,
            hidden: false,
            player: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Newcomer {
    Template(String),
    Member(MemberId),
}

/// Something about one person that the GM can set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Figure {
    Position,
    Initiative,
    /// By default, that of the weapon in hand.
    Ammo {
        weapon: Option<String>,
    },
    /// One of the game's keys for what has happened in the fight, such as `stun`.
    Condition(String),
    /// A path into the stat block, such as `skills.firearms`.
    StatBlock(String),
}

impl Figure {
    pub(crate) const AMMO: &str = "ammo";

    pub fn key(&self) -> &str {
        match self {
            Self::Position => "position",
            Self::Initiative => "initiative",
            Self::Ammo { .. } => Self::AMMO,
            Self::Condition(key) | Self::StatBlock(key) => key,
        }
    }

    /// The keys of all that can be set besides a stat block.
    pub fn keys_in_a_fight(game: System) -> impl Iterator<Item = &'static str> {
        let placing = [Self::Position.key(), Self::Initiative.key()];
        game.condition_keys().iter().copied().chain(placing)
    }

    /// The figure that a key stands for, in a game that has these keys for a condition.
    pub(crate) fn named(key: &str, condition_keys: &[&str]) -> Self {
        let key = key.trim_start_matches("wounds.");
        let conditions = condition_keys.iter().map(|&known| match known {
            Self::AMMO => Self::Ammo { weapon: None },
            _ => Self::Condition(known.into()),
        });
        conditions
            .chain([Self::Position, Self::Initiative])
            .find(|figure| names::fold(figure.key()) == names::fold(key))
            .unwrap_or_else(|| Self::StatBlock(key.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// Every player who has not left.
    Players,
    One(Id),
}

/// Which choices are put to someone. The rest follow their standing orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AskedChoices {
    pub defense: bool,
    /// How many dice to defend with.
    pub dice: bool,
    /// Karma or plot points.
    pub luck: bool,
}

impl AskedChoices {
    pub const ALL: Self = Self {
        defense: true,
        dice: true,
        luck: true,
    };

    pub fn includes(self, topic: Topic) -> bool {
        match topic {
            Topic::Defense => self.defense,
            Topic::DefenseDice => self.dice,
            Topic::Luck => self.luck,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    Hours(i32),
    Days(i32),
}

impl Rest {
    pub(crate) fn hours(self) -> i32 {
        match self {
            Self::Hours(hours) => hours,
            Self::Days(days) => 24 * days,
        }
    }

    /// "8 hours".
    pub(crate) fn length(self) -> String {
        match self {
            Self::Hours(hours) => names::counted(hours, "hour", "hours"),
            Self::Days(days) => names::counted(days, "day", "days"),
        }
    }
}

pub(crate) mod system_by_name {
    use firefight_content::System;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(system: &System, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(system.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<System, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
