//! The least that can host the service: one thread, and no socket.

use firefight_analysis::sim::Watch;
use firefight_campaign::Campaign;
use firefight_pages::fields::address;
use firefight_service::{
    Done, Failure, Fields, Handled, Job, Reach, Reply, Request, Service, Site,
};
use serde_json::Value;

pub struct TestHost {
    pub service: Service,
}

impl TestHost {
    /// Types these lines, which are parted by semicolons, into a new campaign's command bar.
    pub fn after(lines: &str) -> Self {
        let site = || Site {
            origin: "http://table".into(),
            reach: Reach::ThisComputer,
        };
        let service = Service::new(Campaign::in_memory().unwrap(), site);
        let mut host = Self { service };
        for line in lines.split_terminator(';') {
            host.type_line(line).unwrap();
        }
        host
    }

    fn answer(&mut self, request: Request) -> Result<Reply, Failure> {
        match self.service.handle(request)? {
            Handled::Now(reply) => Ok(reply),
            Handled::Later(job) => job.run(Watch::never()),
        }
    }

    pub fn revision(&self) -> i64 {
        self.service.pulse().version.revision
    }

    pub fn try_to_open(&mut self, address: &str) -> Result<String, Failure> {
        match self.answer(opening(address)?)? {
            Reply::Markup(text) | Reply::File { text, .. } => Ok(text),
            other => panic!("{address} gave {other:?}"),
        }
    }

    #[track_caller]
    pub fn open(&mut self, address: &str) -> String {
        self.try_to_open(address).unwrap()
    }

    #[track_caller]
    pub fn job(&mut self, address: &str) -> Job {
        match self.service.handle(opening(address).unwrap()).unwrap() {
            Handled::Later(job) => job,
            Handled::Now(_) => panic!("{address} was answered at once"),
        }
    }

    /// Sends a form from a page that is up to date, unless the form has a revision of its own.
    pub fn send(&mut self, path: &str, form: &str) -> Result<Done, Failure> {
        let fields = Fields::parse(format!("{form}&revision={}", self.revision()));
        match self.answer(Request::sending(path, &fields)?)? {
            Reply::Done(done) => Ok(done),
            other => panic!("{form} gave {other:?}"),
        }
    }

    pub fn type_line(&mut self, line: &str) -> Result<Done, Failure> {
        self.send("/command", &field("line", line))
    }

    pub fn last_command(&mut self) -> String {
        let log: Value = serde_json::from_str(&self.open("/download?file=log.json")).unwrap();
        let last = log["log"].as_array().unwrap().last().unwrap();
        last["command"].as_str().unwrap().into()
    }
}

fn opening(address: &str) -> Result<Request, Failure> {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    Request::opening(path, &Fields::parse(query))
}

pub fn field(name: &str, value: &str) -> String {
    address("", &[(name, value)])[1..].into()
}

/// Every piece of `text` that lies between the two marks.
pub fn all_between<'a>(text: &'a str, from: &str, to: &str) -> Vec<&'a str> {
    let pieces = text.split(from).skip(1);
    pieces
        .map(|piece| piece.split_once(to).unwrap().0)
        .collect()
}
