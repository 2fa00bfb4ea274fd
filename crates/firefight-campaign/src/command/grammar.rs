//! Every verb and its arguments, for clap. The doc comments here are the help.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use firefight_content::party::Turnout;
use firefight_content::{Document, Encounter, Problems, System};

use super::args::{AttackArgs, SimArgs};
use crate::order::{MOST_DECLARED, MOST_REST};

const ABOUT: &str = "Names match by prefix: `a g2` attacks Ganger 2. \
    `help attack` lists an attack's options.";

#[derive(Parser)]
#[command(
    name = "play",
    no_binary_name = true,
    infer_subcommands = true,
    override_usage = "COMMAND [ARGUMENTS]"
)]
#[command(about = ABOUT)]
pub(super) struct Grammar {
    #[command(subcommand)]
    pub verb: Verb,
    /// Do it even if the turn order or a limit forbids it. The log says so
    #[arg(long, short, global = true, overrides_with = "force")]
    pub force: bool,
}

#[derive(Clone, Debug, Subcommand)]
pub enum Verb {
    /// Start a fight from an encounter file or a sample
    Start(StartArgs),
    #[command(flatten)]
    Fight(FightVerb),
    /// Change the options of the last attack, or of one that is waiting, and keep its dice
    Amend {
        /// Drop its earlier options, in place of adding to them
        #[arg(long)]
        afresh: bool,
        #[command(flatten)]
        options: AttackArgs,
    },
    /// Answer the waiting question with faces, a result or a choice. The word `answer` can be
    /// left out
    Answer {
        answer: Vec<String>,
        /// Let the program roll this one
        #[arg(long, conflicts_with = "answer")]
        roll: bool,
        /// The answer is faces and not a result, so 11 is two 1s
        #[arg(long, conflicts_with = "roll")]
        faces: bool,
    },
    /// Drop the command that is waiting for an answer
    Cancel,
    /// Take back the last command
    #[command(visible_alias = "u")]
    Undo,
    /// Bring back what was undone
    Redo,
    #[command(flatten)]
    Query(Query),
    /// Go back to another of the campaign's fights
    Resume { number: i64 },
    /// Take someone out of the party
    Retire { name: String },
    /// Change a rule for all of the campaign's later fights in a game
    House {
        game: System,
        key: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
        /// Change it in the fight on the table too
        #[arg(long)]
        now: bool,
    },
}

#[derive(Clone, Debug, Args)]
pub struct StartArgs {
    pub file: PathBuf,
    /// Makes the program's dice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A file of changes to the rules
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Bring the whole party, even if the file has players of its own
    #[arg(long)]
    pub party: bool,
    /// A one-off: take no wounds from the party, and give it none
    #[arg(long, conflicts_with = "party")]
    pub fresh: bool,
}

impl StartArgs {
    /// Reads the files that it names.
    pub(crate) fn open(&self) -> Result<Encounter, Problems> {
        let encounter = Encounter::open(&self.file)?;
        let rules = self.rules.as_deref().map(Document::open).transpose()?;
        Ok(encounter.with_rules(rules))
    }
    pub fn turnout(&self) -> Turnout {
        match (self.fresh, self.party) {
            (true, _) => Turnout::OneOff,
            (_, true) => Turnout::Everyone,
            _ => Turnout::Usual,
        }
    }
}

#[derive(Clone, Debug, Args)]
pub struct AttackWords {
    /// [ATTACKER] TARGET...: the attacker is whoever is up, and the target their last
    pub names: Vec<String>,
    #[command(flatten)]
    pub options: AttackArgs,
}

#[derive(Clone, Debug, Args)]
pub struct Who {
    /// By default, whoever is up
    pub who: Option<String>,
}

#[derive(Clone, Debug, Args)]
pub struct By {
    /// Who does it: by default, whoever is up
    #[arg(long, value_name = "NAME")]
    pub by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum WhoRolls {
    Own,
    Auto,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Choice {
    Defense,
    Dice,
    #[value(alias = "karma", alias = "plot")]
    Luck,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Effort {
    Attack,
    Defense,
}

/// A command that changes the fight, and can be undone.
#[derive(Clone, Debug, Subcommand)]
pub enum FightVerb {
    /// Move the turn on
    #[command(visible_alias = "n")]
    Next,
    /// Make an attack or cast a spell
    #[command(visible_alias = "a", alias = "cast")]
    Attack(AttackWords),
    /// Play whoever is up by their tactics
    Auto,
    /// Play every NPC up to the next player
    Npcs,
    /// Declare how many attacks or actions this phase holds
    Declare {
        #[arg(value_parser = clap::value_parser!(i32).range(1..=i64::from(MOST_DECLARED)))]
        count: i32,
        #[command(flatten)]
        by: By,
    },
    /// Move to a position on the line, or toward someone
    Move {
        #[arg(allow_negative_numbers = true)]
        to: String,
        #[command(flatten)]
        by: By,
    },
    /// Spend an action aiming
    Aim(Who),
    /// Reload a weapon: by default, the last used
    Reload {
        weapon: Option<String>,
        #[command(flatten)]
        by: By,
    },
    /// Spend an action readying a weapon
    Ready {
        weapon: String,
        #[command(flatten)]
        by: By,
    },
    /// Stand up
    Stand(Who),
    /// Drop prone
    Prone(Who),
    /// Get wholly behind cover, until the next attack or move
    Duck(Who),
    /// Give first aid, in the fight or after it
    Aid {
        patient: String,
        #[command(flatten)]
        by: By,
    },
    /// Spend an action on something else
    Other(Who),
    /// Shadowrun: put off this phase
    Hold(Who),
    /// Shadowrun: take a held action now
    Act { who: String },
    /// Shadowrun: roll for surprise, with a side lying in wait
    Surprise { side: Option<String> },
    /// Shadowrun: put up a barrier, such as `barrier Wall concrete:reinforced`
    Barrier { name: String, material: String },
    /// Serenity: dodge for the turn
    Dodge(Who),
    /// Serenity: block for the turn
    Block(Who),
    /// Serenity: go all out
    AllOut {
        effort: Effort,
        #[command(flatten)]
        by: By,
    },
    /// Bring people in from a template or the party, such as `add 3 gangers`
    Add(AddArgs),
    /// Take someone out of the fight
    #[command(alias = "leave")]
    Remove { who: String },
    /// Hide someone from the players
    Hide { who: String },
    /// Show someone to the players, or bring back someone who left
    Reveal { who: String },
    /// Set anything: `set Blade stun 3`, `set Blade stun +2`, `set g1 cover partial`,
    /// `set light dim`, `set rules.recoil cumulative`
    #[command(alias = "se")]
    Set {
        #[arg(required = true, num_args = 2.., allow_negative_numbers = true)]
        #[arg(value_name = "[WHO] KEY VALUE")]
        words: Vec<String>,
    },
    /// Damage from a fall or a fire: a damage code, or dice in Serenity
    Damage {
        who: String,
        #[arg(required = true)]
        damage: Vec<String>,
        /// Let Body or armor resist it
        #[arg(long)]
        resist: bool,
    },
    /// Who rolls someone's dice. `players` names them all
    Dice {
        who: String,
        #[arg(default_value = "own")]
        hand: WhoRolls,
    },
    /// Which choices someone is asked. The rest follow standing orders
    Ask {
        who: String,
        #[arg(required = true, value_delimiter = ',')]
        matters: Vec<Choice>,
    },
    /// Add a line to the log
    Note {
        #[arg(required = true)]
        text: Vec<String>,
        /// Keep it from the players
        #[arg(long)]
        secret: bool,
    },
    /// End the fight, for first aid and rest
    End,
    /// After the fight: roll until the dying, or one of them, are stable or dead
    Settle { who: Option<String> },
    /// After the fight: rest the whole party
    Rest(RestArgs),
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum TimeUnit {
    #[value(alias = "hour")]
    Hours,
    #[value(alias = "day")]
    Days,
}

#[derive(Clone, Debug, Args)]
pub struct RestArgs {
    #[arg(value_parser = clap::value_parser!(i32).range(1..=i64::from(MOST_REST)))]
    pub amount: i32,
    #[arg(default_value = "hours", value_name = "hours|days")]
    #[arg(hide_possible_values = true)]
    pub unit: TimeUnit,
}

#[derive(Clone, Debug, Args)]
pub struct AddArgs {
    #[arg(required = true, value_name = "[COUNT] TEMPLATE")]
    pub words: Vec<String>,
    /// In place of the template's
    #[arg(long)]
    pub name: Option<String>,
    /// By default, the NPCs'
    #[arg(long)]
    pub side: Option<String>,
    /// By default, with their side
    #[arg(long, allow_negative_numbers = true)]
    pub position: Option<i64>,
    #[arg(long)]
    pub hidden: bool,
    #[arg(long)]
    pub player: bool,
}

/// A command that changes nothing.
#[derive(Clone, Debug, Subcommand)]
pub enum Query {
    /// Show the fight, or one stat block
    #[command(visible_alias = "s")]
    Show {
        who: Option<String>,
        /// As the players see it
        #[arg(long, conflicts_with = "who")]
        as_player: bool,
    },
    #[command(flatten)]
    Estimate(EstimateQuery),
    /// Show the log
    Log {
        /// A post for the players, in pieces under 2,000 characters
        #[arg(long)]
        markdown: bool,
        /// As the players see it
        #[arg(long)]
        as_player: bool,
        /// Only the last so many commands
        #[arg(long, value_name = "N")]
        last: Option<u32>,
    },
    /// List the campaign's fights
    Fights,
    /// List the party
    Party,
    /// Print the fight as it stands, or the party, as an encounter file
    Export {
        #[arg(long)]
        party: bool,
        /// As a roster spreadsheet
        #[arg(long)]
        csv: bool,
    },
}

/// A query that needs only the fight, and may take a while.
#[derive(Clone, Debug, Subcommand)]
pub enum EstimateQuery {
    /// The exact odds of an attack, as things stand
    #[command(visible_alias = "o")]
    Odds {
        #[command(flatten)]
        attack: AttackWords,
        /// As fractions
        #[arg(long)]
        exact: bool,
    },
    /// Every legal attack, ranked by its odds
    Advise(AttackWords),
    /// Simulate the fight from here
    Sim {
        /// Show one fight in full: a number, a side for a typical win of theirs, `loss` or `draw`
        #[arg(long, value_name = "WHICH")]
        replay: Option<String>,
        #[command(flatten)]
        args: SimArgs,
    },
}
