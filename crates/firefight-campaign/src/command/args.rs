//! Groups of arguments that `play` and the other commands share.

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};
use firefight_analysis::Habits;
use firefight_analysis::sim::{MOST_THREADS, Settings};
use firefight_content::System;
use firefight_rules::{Opt, OptKind, Options, Targeting};

/// An attack's options, made from the games' own lists of them.
#[derive(Clone, Debug, Default)]
pub struct AttackArgs(pub Options);

/// The options that are also given by their first letter.
const WITH_SHORT_FLAG: [&str; 6] = ["weapon", "rounds", "defense", "cover", "modifier", "spell"];

fn games_with(option: &Opt) -> Vec<System> {
    let has_it = |&game: &System| game.options().iter().any(|it| it.name == option.name);
    System::ALL.into_iter().filter(has_it).collect()
}

/// Each option once, as the first game that has it describes it.
fn all_options() -> Vec<&'static Opt> {
    let mut options: Vec<&Opt> = Vec::new();
    for option in System::ALL.into_iter().flat_map(System::options) {
        if options.iter().all(|known| known.name != option.name) {
            options.push(option);
        }
    }
    options
}

impl FromArgMatches for AttackArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Options::default();
        for option in all_options() {
            if let Some(value) = matches.get_one::<String>(&id(option)) {
                options.set(option.name, value);
            }
        }
        Ok(Self(options))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}

/// `--attacker` and `--target` share their names with positional arguments.
const ID_PREFIX: &str = "option-";

fn id(option: &Opt) -> String {
    format!("{ID_PREFIX}{}", option.name)
}

/// Whether an argument is one of an attack's options.
pub(crate) fn is_attack_option(arg: &Arg) -> bool {
    arg.get_id().as_str().starts_with(ID_PREFIX)
}

fn argument(option: &'static Opt) -> Arg {
    let has_short = WITH_SHORT_FLAG.contains(&option.name);
    let heading = match games_with(option)[..] {
        [first, ref rest @ ..] if rest.iter().all(|game| game.shares_setting_with(first)) => {
            format!("Attack, in {}", first.title())
        }
        _ => "Attack".into(),
    };
    let arg = Arg::new(id(option))
        .long(option.name)
        .short(option.name.chars().next().filter(|_| has_short))
        .help(option.help)
        .help_heading(heading)
        .action(ArgAction::Set)
        .overrides_with(id(option));
    match option.kind {
        OptKind::Number(..) => arg.value_name("N").allow_negative_numbers(true),
        OptKind::Name => arg.value_name("NAME"),
        OptKind::Flag => arg
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("yes")
            .value_parser(["yes", "no"])
            .value_name("no")
            .hide_possible_values(true),
    }
}

impl Args for AttackArgs {
    fn augment_args(command: clap::Command) -> clap::Command {
        command.args(all_options().into_iter().map(argument))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Simulation")]
pub struct SimArgs {
    /// How many fights [default: 100,000, or fewer for a crowd, a sweep or a fight in play]
    #[arg(long, value_name = "N")]
    pub fights: Option<u64>,
    /// A seed gives the same result at any number of threads [default: 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS as i64))]
    pub threads: Option<u16>,
    /// NPCs run when more than this percentage of their side is out [default: 50]
    #[arg(long, value_name = "PERCENT")]
    #[arg(value_parser = clap::value_parser!(i32).range(0..=100))]
    pub morale: Option<i32>,
    /// Nobody runs
    #[arg(long, conflicts_with = "morale")]
    pub no_morale: bool,
    /// Whom default tactics attack: best, first, weakest, most_dangerous or random
    #[arg(long, value_name = "WAY")]
    pub targeting: Option<Targeting>,
}

impl SimArgs {
    pub fn settings(&self) -> Settings {
        let usual = Settings::default();
        let morale = if self.no_morale {
            100
        } else {
            self.morale.unwrap_or(usual.habits.morale)
        };
        Settings {
            fights: self.fights,
            seed: self.seed.unwrap_or(usual.seed),
            threads: self.threads.map(usize::from),
            habits: Habits {
                morale,
                targeting: self.targeting,
            },
            ..usual
        }
    }
}
