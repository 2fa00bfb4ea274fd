//! The one binary: arguments in, text out.

mod analyse;
mod args;
mod failure;
mod files;
mod output;
mod play;
mod resolve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Task};
use self::failure::Failure;
use self::output::Output;

fn main() -> ExitCode {
    let cli = Cli::parse();
    run(cli).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result<(), Failure> {
    let out = Output { json: cli.json };
    match cli.into_task()? {
        Task::Serve(args) => play::serve(args),
        Task::Play(args) => play::play(args, out),
        Task::Attack {
            attack,
            seed,
            rolls,
        } => resolve::attack(&attack, seed, rolls, out),
        Task::Odds { attack, exact } => resolve::odds(&attack, exact, out),
        Task::Advise {
            file,
            attacker,
            targets,
            options,
        } => resolve::advise(&file, &attacker, &targets, &options.0, out),
        Task::Roll(args) => resolve::roll(&args, out),
        Task::Sim { file, replay, sim } => analyse::sim(&file, replay.as_deref(), &sim, out),
        Task::Sweep(args) => analyse::sweep(args, out),
        Task::Compare(args) => analyse::compare(&args, out),
        Task::Check { file } => files::check(&file, out),
        Task::Rules { game, rules } => files::rules(game, rules.as_deref(), out),
        Task::Catalog { game } => files::catalog(game, out),
        Task::Sample { name } => files::sample(name.as_deref(), out),
        Task::Import(args) => files::import(&args, out),
        Task::Export { file, csv } => files::export(&file, csv, out),
        Task::Roster { game } => files::roster(game, out),
        Task::Completions { shell } => completions(shell),
    }
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let grammar = firefight_campaign::Command::grammar();
    let mut command = Cli::command().mut_subcommand("play", |play| {
        play.subcommands(grammar.get_subcommands().cloned())
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "firefight", &mut script);
    output::raw(&script)
}
