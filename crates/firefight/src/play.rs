//! `play` and `serve`: the two ways into a campaign.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use firefight_analysis::sim::Watch;
use firefight_campaign::{Campaign, Command, Completion, EstimateQuery, Query, Verb};
use firefight_web::Server;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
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

/// A command's words, and where and how it is to be run.
struct Request {
    words: Vec<String>,
    campaign: CampaignFile,
    out: Output,
}

impl Request {
    /// Takes `--json` and `--campaign` from among the words, since people put them anywhere.
    fn read(typed: Vec<String>, mut campaign: CampaignFile, mut out: Output) -> Self {
        let mut words = Vec::new();
        let mut typed = typed.into_iter();
        while let Some(word) = typed.next() {
            if word == "--json" {
                out.json = true;
            } else if word == "--campaign" && typed.len() > 0 {
                campaign.path = typed.next().map(Into::into);
            } else if let Some(path) = word.strip_prefix("--campaign=") {
                campaign.path = Some(path.into());
            } else {
                words.push(word);
            }
        }
        Self {
            words,
            campaign,
            out,
        }
    }

    fn run(self) -> Result<(), Failure> {
        let path = self.campaign.locate()?;
        let mut campaign = Campaign::open(&path, false)?;
        let command = campaign.parse(self.words).map_err(Failure::Usage)?;
        if !campaign.is_on_disk() && !matches!(command.verb, Verb::Query(_)) {
            // The run in memory is only a trial, so that a refused command leaves no file behind.
            campaign.run_command(&command, None, Watch::never())?;
            campaign = Campaign::open(&path, true)?;
        }
        let run = |watch: &Watch| campaign.run_command(&command, None, watch);
        let reply = match command.verb {
            Verb::Query(Query::Estimate(EstimateQuery::Sim { .. })) => watched(run),
            _ => run(&Watch::default()),
        };
        self.out.reply(&reply?)
    }
}

pub fn play(args: PlayArgs, out: Output) -> Result<(), Failure> {
    let request = Request::read(args.words, args.campaign, out);
    if !request.words.is_empty() {
        return request.run();
    }
    let prompt = Prompt {
        path: request.campaign.locate()?,
        out: request.out,
        is_typed: std::io::stdin().is_terminal(),
    };
    prompt.read_commands()
}

#[derive(Helper, Highlighter, Hinter, Validator)]
struct TabCompletion {
    campaign: PathBuf,
}

impl Completer for TabCompletion {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Completion { start, mut words } = Campaign::open(&self.campaign, false)
            .map(|campaign| campaign.complete(&line[..cursor]))
            .unwrap_or_default();
        if let [only] = &mut words[..] {
            only.push(' ');
        }
        Ok((start, words))
    }
}

/// `play` with no command, which reads them from standard input.
struct Prompt {
    path: PathBuf,
    out: Output,
    /// Whether a person is typing, and not a script.
    is_typed: bool,
}

fn terminal_fault(why: ReadlineError) -> Failure {
    Failure::Machine(format!("the terminal: {why}"))
}

impl Prompt {
    fn run(&self, line: &str) -> Result<(), Failure> {
        let path = Some(self.path.clone());
        Request::read(Command::split(line)?, CampaignFile { path }, self.out).run()
    }

    fn editor(&self) -> Result<Editor<TabCompletion, DefaultHistory>, Failure> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .auto_add_history(true)
            .build();
        let mut editor = Editor::with_config(config).map_err(terminal_fault)?;
        let campaign = self.path.clone();
        editor.set_helper(Some(TabCompletion { campaign }));
        Ok(editor)
    }

    fn greet(&self, has_fight: bool) -> Result<(), Failure> {
        if has_fight {
            self.run("show")?;
        } else {
            message("There is no fight yet: try `start shadowrun` or `start serenity`.");
        }
        message(
            "`help` lists the commands, Tab completes, and `quit` leaves. \
            Everything is saved as you go.",
        );
        Ok(())
    }

    fn read_commands(&self) -> Result<(), Failure> {
        let mut editor = self.editor()?;
        let history = self.path.with_extension("history");
        let has_fight = Campaign::open(&self.path, false)?.current()?.is_some();
        if self.is_typed {
            drop(editor.load_history(&history));
            self.greet(has_fight)?;
        }
        let mut refused = 0;
        loop {
            let line = match editor.readline(if self.is_typed { "> " } else { "" }) {
                Ok(line) if matches!(line.trim(), "quit" | "exit" | "q") => break,
                Ok(line) if line.trim().is_empty() || line.starts_with('#') => continue,
                Ok(line) => line,
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => break,
                Err(why) => return Err(terminal_fault(why)),
            };
            if self.is_typed {
                drop(editor.append_history(&history));
            }
            match self.run(&line) {
                Ok(()) => {}
                Err(Failure::Unread) => return Err(Failure::Unread),
                Err(failure) => refused += usize::from(failure.report() != ExitCode::SUCCESS),
            }
        }
        if refused > 0 && !self.is_typed {
            let summary = format!("{refused} of the commands were refused");
            return Err(Failure::BadInput(summary));
        }
        Ok(())
    }
}
