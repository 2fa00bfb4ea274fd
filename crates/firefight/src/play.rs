//! `play` and `serve`: the two ways into a campaign.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use firefight_analysis::sim::Watch;
use firefight_campaign::{Campaign, Command, Query, Verb};
use firefight_web::Server;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::{CompletionType, Config, Context, Editor, Helper, Highlighter, Hinter, Validator};

use crate::args::{CampaignFile, PlayArgs, ServeArgs};
use crate::failure::Failure;
use crate::output::{Output, message, raw, watched};

impl CampaignFile {
    pub fn locate(&self) -> Result<PathBuf, Failure> {
        let usual = || {
            directories::ProjectDirs::from("", "", "firefight")
                .map(|folders| folders.data_dir().join("campaign.db"))
        };
        self.path
            .clone()
            .or_else(|| std::env::var_os("FIREFIGHT_CAMPAIGN").map(Into::into))
            .or_else(usual)
            .ok_or_else(|| {
                Failure::BadInput(
                    "there is no home folder for the campaign: give --campaign FILE".into(),
                )
            })
    }
}

pub fn serve(args: ServeArgs) -> Result<(), Failure> {
    let path = args.campaign.locate()?;
    let server = Server::bind(&path, args.port, args.lan)?;
    raw(format!("Firefight is at {}\n", server.url()).as_bytes())?;
    if args.lan {
        message("That address is the GM's alone. Each player's link is on the Players page.");
    }
    message(format!(
        "The campaign is saved as you go, in {}. Ctrl-C stops.",
        path.display()
    ));
    if !args.no_open && open::that_detached(server.url()).is_err() {
        message("No browser could be opened: open that address yourself.");
    }
    Ok(server.run()?)
}

/// Takes `--json` and `--campaign` from among a command's words, since people put them anywhere.
fn own_flags(words: Vec<String>, campaign: &mut CampaignFile, out: &mut Output) -> Vec<String> {
    let (mut rest, mut words) = (Vec::new(), words.into_iter());
    while let Some(word) = words.next() {
        match (word.as_str(), word.strip_prefix("--campaign=")) {
            ("--json", _) => out.json = true,
            ("--campaign", _) if words.len() > 0 => campaign.path = words.next().map(Into::into),
            (_, Some(path)) => campaign.path = Some(path.into()),
            _ => rest.push(word),
        }
    }
    rest
}

pub fn play(mut args: PlayArgs, mut out: Output) -> Result<(), Failure> {
    let words = own_flags(args.words, &mut args.campaign, &mut out);
    let path = args.campaign.locate()?;
    if words.is_empty() {
        prompt(&path, out)
    } else {
        run(&path, words, out)
    }
}

fn run(path: &Path, words: Vec<String>, out: Output) -> Result<(), Failure> {
    let mut campaign = Campaign::open(path, false)?;
    let command = campaign.parse(words).map_err(Failure::Usage)?;
    if !campaign.is_on_disk() && !matches!(command.verb, Verb::Query(_)) {
        // The run in memory is only a trial, so that a refused command leaves no file behind.
        campaign.run(&command, None, &Watch::default())?;
        campaign = Campaign::open(path, true)?;
    }
    let reply = match command.verb {
        Verb::Query(Query::Sim { .. }) => watched(|watch| campaign.run(&command, None, watch)),
        _ => campaign.run(&command, None, &Watch::default()),
    };
    out.reply(&reply?)
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct Prompter(PathBuf);

impl Completer for Prompter {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (start, mut words) = Campaign::open(&self.0, false)
            .map(|campaign| campaign.complete(&line[..cursor]))
            .unwrap_or_default();
        if let [only] = &mut words[..] {
            only.push(' ');
        }
        Ok((start, words))
    }
}

fn prompt(path: &Path, out: Output) -> Result<(), Failure> {
    let trouble = |why: ReadlineError| Failure::Machine(format!("the terminal: {why}"));
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor = Editor::<Prompter, _>::with_config(config).map_err(trouble)?;
    editor.set_helper(Some(Prompter(path.into())));
    let (history, typing, under_way) = (
        path.with_extension("history"),
        std::io::stdin().is_terminal(),
        Campaign::open(path, false)?.current()?.is_some(),
    );
    if typing {
        drop(editor.load_history(&history));
        match under_way {
            true => run(path, vec!["show".into()], out)?,
            false => message("There is no fight yet: try `start shadowrun` or `start serenity`."),
        }
        message(
            "`help` lists the commands, Tab completes, and `quit` leaves. Everything is saved as you go.",
        );
    }
    let mut refused = 0;
    loop {
        let line = match editor.readline(if typing { "> " } else { "" }) {
            Ok(line) if matches!(line.trim(), "quit" | "exit" | "q") => break,
            Ok(line) if line.trim().is_empty() || line.starts_with('#') => continue,
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(why) => return Err(trouble(why)),
        };
        if typing {
            drop(editor.append_history(&history));
        }
        let (mut elsewhere, mut out) = (CampaignFile { path: None }, out);
        let words = Command::split(&line).map(|words| own_flags(words, &mut elsewhere, &mut out));
        match words
            .map_err(Failure::from)
            .and_then(|words| run(elsewhere.path.as_deref().unwrap_or(path), words, out))
        {
            Ok(()) => {}
            Err(Failure::Unread) => return Err(Failure::Unread),
            Err(failure) => {
                refused += usize::from(failure.report() != std::process::ExitCode::SUCCESS)
            }
        }
    }
    if refused > 0 && !typing {
        Err(Failure::BadInput(format!(
            "{refused} of the commands were refused"
        )))
    } else {
        Ok(())
    }
}
