//! The real server, spoken to over plain HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::Value;
use tungstenite::WebSocket;

use crate::support::Desk;

/// Nothing that works takes this long, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    child: Child,
    pub host: String,
    /// The GM's, with `--lan`.
    pub secret: String,
    /// What the GM's browser would send.
    pub cookie: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub fn between(text: &str, from: &str, to: &str) -> String {
    text.split_once(from)
        .unwrap_or_else(|| panic!("no {from:?} in:\n{text}"))
        .1
        .split_once(to)
        .unwrap()
        .0
        .into()
}

impl Server {
    pub fn start(desk: &Desk, flags: &[&str]) -> Self {
        let mut command = desk.command();
        command
            .args(["serve", "--no-open", "--port", "0"])
            .args(flags);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let line = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let (host, query) = line
            .split_once("http://")
            .unwrap()
            .1
            .split_once('/')
            .unwrap();
        let secret = query.trim_start_matches("?key=").to_owned();
        let mut server = Self {
            child,
            host: host.into(),
            secret,
            cookie: String::new(),
        };
        if !query.is_empty() {
            let admitted = server.send(&format!("/{query}"), "", None).text;
            server.cookie = format!("Cookie: {}\r\n", between(&admitted, "set-cookie: ", ";"));
        }
        server
    }

    /// Sends a request, and leaves its response to be read.
    pub fn begin(&self, path: &str, headers: &str, form: Option<&str>) -> TcpStream {
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.host)
        };
        let (method, body) = form.map_or(("GET", ""), |form| ("POST", form));
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let kind = "Content-Type: application/x-www-form-urlencoded";
        let head = format!(
            "{method} {path} HTTP/1.1\r\n{host}{headers}{kind}\r\nContent-Length: {}",
            body.len()
        );
        // A server that refuses a request need not read the rest of it.
        drop(stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()));
        stream
    }

    /// A POST if there is a `form`.
    pub fn send(&self, path: &str, headers: &str, form: Option<&str>) -> Response {
        finish(self.begin(path, headers, form))
    }

    /// One of the GM's pages.
    #[track_caller]
    pub fn page(&self, path: &str) -> String {
        self.succeeds(path, None)
    }

    #[track_caller]
    pub fn post(&self, path: &str, form: &str) -> String {
        self.succeeds(path, Some(form))
    }

    #[track_caller]
    fn succeeds(&self, path: &str, form: Option<&str>) -> String {
        let Response { status, text } = self.send(path, &self.cookie, form);
        assert_eq!(status, 200, "{path} {form:?}: {text}");
        let (_, body) = text.split_once("\r\n\r\n").unwrap();
        body.into()
    }

    /// A form that needs the campaign's revision.
    #[track_caller]
    pub fn act(&self, path: &str, form: &str) -> String {
        let revision = between(&self.page("/players"), "data-revision=\"", "\"");
        self.post(path, &format!("{form}&revision={revision}"))
    }

    pub fn link(&self, name: &str) -> String {
        let page = self.page("/players");
        between(
            &page[page.find(&format!("<h2>{name}</h2>")).unwrap()..],
            "href=\"",
            "\"",
        )
    }

    pub fn feed(&self, path: &str) -> Feed {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Feed(
            tungstenite::client(format!("ws://{}{path}", self.host), stream)
                .unwrap()
                .0,
        )
    }
}

pub struct Response {
    pub status: u16,
    /// With its headers.
    pub text: String,
}

pub fn finish(mut stream: TcpStream) -> Response {
    let mut response = Vec::new();
    drop(stream.read_to_end(&mut response));
    let text = String::from_utf8(response).unwrap();
    let status = text[9..12].parse().unwrap();
    Response { status, text }
}

pub struct Feed(WebSocket<TcpStream>);

impl Feed {
    /// The next message that is not a heartbeat.
    pub fn next(&mut self) -> Value {
        let deadline = std::time::Instant::now() + PATIENCE;
        loop {
            assert!(
                std::time::Instant::now() < deadline,
                "the feed has nothing to say"
            );
            if let Ok(news) = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()) {
                return news;
            }
        }
    }
}
