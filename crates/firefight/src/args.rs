//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use firefight_analysis::Axis;
use firefight_campaign::args::{AttackArgs, SimArgs};
use firefight_content::System;

use crate::failure::Failure;

#[derive(Parser)]
#[command(
    name = "firefight",
    version,
    about,
    after_help = "\
With no command, it opens the table in your browser.
Wherever a FILE is wanted, a sample will do: shadowrun, serenity, example or practice.

Examples:
  firefight attack example Blade Ganger --rounds 3
  firefight odds serenity Juno Calloway --rounds 3 --aim-at head
  firefight sim shadowrun
  firefight play"
)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub serve: ServeArgs,
    /// Report as JSON
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
}

impl Cli {
    /// `--campaign` may come before its command. The other options at the top are only for no
    /// command.
    pub fn into_task(self) -> Result<Task, Failure> {
        let Some(mut task) = self.task else {
            return Ok(Task::Serve(self.serve));
        };
        if self.serve.port.is_some() || self.serve.no_open || self.serve.lan {
            let message = "--port, --no-open and --lan go after `serve`";
            return Err(Failure::BadInput(message.into()));
        }
        if let Some(campaign) = task.campaign() {
            campaign.path = campaign.path.take().or(self.serve.campaign.path);
        }
        Ok(task)
    }
}

impl Task {
    /// The campaign that it uses, if it uses one.
    fn campaign(&mut self) -> Option<&mut CampaignFile> {
        let file = match self {
            Self::Serve(ServeArgs { campaign, .. })
            | Self::Play(PlayArgs { campaign, .. })
            | Self::Import(ImportArgs { campaign, .. }) => return Some(campaign),
            Self::Attack { attack, .. } | Self::Odds { attack, .. } => &mut attack.file,
            Self::Sweep(SweepArgs { subject, .. }) | Self::Compare(CompareArgs { subject, .. }) => {
                &mut subject.file
            }
            Self::Advise { file, .. }
            | Self::Sim { file, .. }
            | Self::Check { file }
            | Self::Export { file, .. } => file,
            _ => return None,
        };
        file.party.then_some(&mut file.campaign)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Task {
    /// Open the table in your browser
    Serve(ServeArgs),
    /// Run a fight: one command, or a prompt
    #[command(after_help = "\
`firefight play help` lists the commands.

Examples:
  firefight play start shadowrun
  firefight play attack Blade g1 --rounds 3
  firefight play next
  firefight play undo")]
    Play(PlayArgs),
    /// Roll one attack, and show its working
    #[command(after_help = "\
Examples:
  firefight attack example Blade Ganger --rounds 3
  firefight attack example Blade concrete:reinforced --weapon missile
  firefight attack serenity Juno 'Bandit 1' 'Bandit 2' --spray")]
    Attack {
        /// Makes the dice repeatable
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Your own dice, in place of the program's: each roll's faces or result, with / between
        /// rolls
        #[arg(
            long,
            value_name = "ROLLS",
            value_delimiter = '/',
            conflicts_with = "seed"
        )]
        rolls: Option<Vec<String>>,
        #[command(flatten)]
        attack: AttackOn,
    },
    /// Give the exact odds of one attack
    #[command(after_help = "\
Examples:
  firefight odds example Blade Ganger --rounds 3 --exact
  firefight odds practice Juno Deputy --rounds 20 --light dim --attacker running")]
    Odds {
        /// As fractions in lowest terms
        #[arg(long)]
        exact: bool,
        #[command(flatten)]
        attack: AttackOn,
    },
    /// Rank every legal attack of one combatant by its odds
    #[command(after_help = "Example:\n  firefight advise shadowrun Moth Razorback")]
    Advise {
        #[command(flatten)]
        file: EncounterFile,
        attacker: String,
        /// By default, every foe
        targets: Vec<String>,
        #[command(flatten)]
        options: AttackArgs,
    },
    /// Simulate the whole fight many times
    #[command(after_help = "\
Examples:
  firefight sim shadowrun
  firefight sim serenity --replay loss")]
    Sim {
        #[command(flatten)]
        file: EncounterFile,
        /// Show one fight in full: a number, a side for a typical win of theirs, `loss` or `draw`
        #[arg(long, value_name = "WHICH")]
        replay: Option<String>,
        #[command(flatten)]
        sim: SimArgs,
    },
    /// Vary stats, options, counts or rules, for one attack or the whole fight
    #[command(after_help = "\
Examples:
  firefight sweep example Blade Ganger --vary rounds=1..10 --vary target.armor.ballistic=0..8:2
  firefight sweep shadowrun --vary Ganger.count=2..12 --svg gangers.svg")]
    Sweep(SweepArgs),
    /// Compare two sets of rules, or rank our rulings by how much they matter
    #[command(after_help = "\
Examples:
  firefight compare serenity
  firefight compare example Blade Ganger --rounds 3 --against gentler.toml")]
    Compare(CompareArgs),
    /// Roll a plain test
    #[command(after_help = "\
Examples:
  firefight roll shadowrun 6 5
  firefight roll serenity d8+d6 hard")]
    Roll(RollArgs),
    /// Check an encounter file, and list who is in it
    Check {
        #[command(flatten)]
        file: EncounterFile,
    },
    /// Print a game's rules, each with its source, as a file to edit
    Rules {
        game: System,
        /// Show them with this file's changes
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
    },
    /// Print a game's gear and templates
    Catalog { game: System },
    /// List the samples, or print one to edit
    Sample { name: Option<String> },
    /// Turn Foundry actors, NullSheen characters and spreadsheets into an encounter file
    #[command(after_help = "\
Examples:
  firefight import razor.json crew.xlsx > party.toml
  firefight import razor.json --party")]
    Import(ImportArgs),
    /// Print an encounter with everything written out in full
    Export {
        #[command(flatten)]
        file: EncounterFile,
        /// As a roster spreadsheet
        #[arg(long)]
        csv: bool,
    },
    /// Print a blank roster spreadsheet
    Roster { game: System },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CampaignFile {
    /// By default $FIREFIGHT_CAMPAIGN, or one in your data folder
    #[arg(long = "campaign", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub struct ServeArgs {
    /// By default 8417, or the next that is free
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// Let players' phones on this network join, each by a private link
    #[arg(long)]
    pub lan: bool,
    #[command(flatten)]
    pub campaign: CampaignFile,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub campaign: CampaignFile,
    /// With none, a prompt
    #[arg(
        trailing_var_arg = true,
        allow_hyphen_values = true,
        value_name = "COMMAND"
    )]
    pub words: Vec<String>,
}

#[derive(Args)]
pub struct EncounterFile {
    /// An encounter file, or a sample's name
    pub file: PathBuf,
    /// A file of changes to the rules
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Bring the campaign's party as they are now, under its house rules
    #[arg(long)]
    pub party: bool,
    #[command(flatten)]
    pub campaign: CampaignFile,
}

#[derive(Args)]
pub struct AttackOn {
    #[command(flatten)]
    pub file: EncounterFile,
    pub attacker: String,
    /// People, or in Shadowrun a barrier
    #[arg(required = true, value_name = "TARGET")]
    pub targets: Vec<String>,
    /// Do it even if the rules forbid it
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub options: AttackArgs,
}

/// One attack if two names are given, and otherwise the whole fight.
#[derive(Args)]
pub struct SubjectArgs {
    #[command(flatten)]
    pub file: EncounterFile,
    /// With no attacker and target, the whole fight is simulated
    #[arg(requires = "target")]
    pub attacker: Option<String>,
    pub target: Option<String>,
    #[command(flatten)]
    pub options: AttackArgs,
    #[command(flatten)]
    pub sim: SimArgs,
}

#[derive(Args)]
pub struct SweepArgs {
    /// An option or a path, with a range or a list: rounds=1..10, Ganger.count=2,4,8,
    /// rules.dam=rolled
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    pub vary: Vec<Axis>,
    /// Report as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Draw a chart into this file, or with no file, to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    pub svg: Option<PathBuf>,
    /// The column to chart
    #[arg(long, value_name = "NAME", requires = "svg")]
    pub measure: Option<String>,
    #[command(flatten)]
    pub subject: SubjectArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The second rules file. With none, each ruling is flipped in turn
    #[arg(long, value_name = "FILE")]
    pub against: Option<PathBuf>,
    #[command(flatten)]
    pub subject: SubjectArgs,
}

#[derive(Args)]
pub struct RollArgs {
    pub game: System,
    /// Shadowrun: how many. Serenity: which, such as d8+d6
    pub dice: String,
    /// The target number, or the difficulty by number or name
    pub against: Option<String>,
    /// Makes the dice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A file of changes to the rules
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Args)]
pub struct ImportArgs {
    /// JSON, CSV, TSV, xlsx or TOML
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The game, for a roster whose columns do not show it
    #[arg(long, value_name = "GAME")]
    pub system: Option<System>,
    /// Add them to the campaign's party, and print no file
    #[arg(long)]
    pub party: bool,
    #[command(flatten)]
    pub campaign: CampaignFile,
}
