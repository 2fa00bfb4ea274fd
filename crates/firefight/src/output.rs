//! Results go to standard output, and messages and progress to standard error.

use std::io::{IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Once, mpsc};
use std::time::Duration;

use firefight_analysis::sim::Watch;
use firefight_campaign::Reply;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::failure::Failure;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn either(
        self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        match self.json {
            true => print_json(&json()),
            false => print_styled(&text()),
        }
    }

    pub fn reply(self, reply: &Reply) -> Result<(), Failure> {
        match reply {
            // A file's text goes out exactly as it is.
            Reply::Text(text) if !self.json => raw(text.as_bytes()),
            _ => self.either(
                || firefight_text::json(reply),
                || firefight_text::text(reply),
            ),
        }
    }
}

pub fn print_json(json: &Value) -> Result<(), Failure> {
    raw(format!("{json:#}\n").as_bytes())
}

/// The styles are left out if the reader cannot use them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

pub fn raw(bytes: &[u8]) -> Result<(), Failure> {
    Ok(std::io::stdout().write_all(bytes)?)
}

pub fn message(text: impl std::fmt::Display) {
    drop(writeln!(
        std::io::stderr(),
        "{}",
        firefight_content::printable_line(&text.to_string())
    ));
}

static WATCH: LazyLock<Watch> = LazyLock::new(Watch::default);

/// Runs long work with a progress bar. Ctrl-C stops it, and it reports what it has.
pub fn watched<T>(work: impl FnOnce(&Watch) -> T) -> T {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| drop(ctrlc::set_handler(interrupt)));
    WATCH.stop.store(false, Relaxed);
    WATCH.done.store(0, Relaxed);
    WATCH.total.store(0, Relaxed);
    let result = std::thread::scope(|scope| {
        // Dropping the sender tells the bar that the work is over.
        let (_working, finished) = mpsc::channel();
        if std::io::stderr().is_terminal() {
            scope.spawn(move || show_progress(&finished));
        }
        work(&WATCH)
    });
    if WATCH.is_stopped() {
        message("Stopped early: this is what there was so far.");
    }
    result
}

/// A second Ctrl-C is for someone who does not want to wait even for the report.
fn interrupt() {
    if WATCH.stop.swap(true, Relaxed) {
        std::process::exit(130)
    }
}

fn show_progress(finished: &mpsc::Receiver<()>) {
    const TEMPLATE: &str = "{bar:40} {human_pos} of {human_len} fights, {eta} to go";
    const TICK: Duration = Duration::from_millis(250);
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is sound");
    let bar = ProgressBar::no_length().with_style(style);
    while finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
        let total = WATCH.total.load(Relaxed);
        if total > 0 {
            bar.set_length(total);
            bar.set_position(WATCH.done.load(Relaxed));
        }
    }
    bar.finish_and_clear();
}
