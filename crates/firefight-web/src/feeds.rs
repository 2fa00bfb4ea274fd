//! Keeps open pages current. These are WebSockets, since a browser allows only six event streams.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use firefight_service::Pulse;
use serde_json::json;
use tokio::sync::watch;

use crate::app::App;
use crate::shared_service::lock;

/// Lets a page tell a quiet table from a dead line. Its steady beat says nothing about the fight.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// Players' screens can share a computer with the GM's, so after a click that one is drawn first.
const GM_HEAD_START: Duration = Duration::from_millis(80);
/// A page has nothing to say on its feed.
const MOST_BYTES_HEARD: usize = 1024;

pub(crate) enum Reader {
    Gm,
    Player { token: String },
}

impl Reader {
    /// The part of a pulse that can change what they see.
    fn concern(&self, pulse: Pulse) -> Pulse {
        match self {
            Self::Gm => pulse,
            Self::Player { .. } => Pulse {
                forecasts: 0,
                ..pulse
            },
        }
    }

    /// There is none for a link that has stopped working.
    async fn news(&self, app: &App) -> Option<String> {
        let news = match self {
            Self::Gm => json!(app.service.with(|service| service.gm_news()).await?),
            Self::Player { token } => {
                let turn = *lock(&app.last_gm_change) + GM_HEAD_START;
                tokio::time::sleep_until(turn).await;
                let token = token.clone();
                let screen = app.service.with(move |service| service.player_news(&token));
                json!({ "html": screen.await?? })
            }
        };
        Some(news.to_string())
    }
}

pub(crate) fn open(app: Arc<App>, upgrade: WebSocketUpgrade, reader: Reader) -> Response {
    upgrade
        .read_buffer_size(MOST_BYTES_HEARD)
        .max_message_size(MOST_BYTES_HEARD)
        .max_frame_size(MOST_BYTES_HEARD)
        .on_upgrade(async move |socket| {
            let _counted = matches!(reader, Reader::Gm).then(|| Counted::among(&app.gm_pages));
            talk(socket, &app, &reader).await;
        })
}

/// Sends the reader's news whenever it differs from the last, until either end is gone.
async fn talk(mut socket: WebSocket, app: &App, reader: &Reader) {
    let mut pulses = app.service.pulses();
    let mut heartbeat = tokio::time::interval(HEARTBEAT);
    let mut seen = None;
    let mut last_sent = String::new();
    loop {
        let is_new = |pulse: &Pulse| Some(reader.concern(*pulse)) != seen;
        let changed = async { pulses.wait_for(is_new).await.map(|pulse| *pulse) };
        let text = tokio::select! {
            Ok(pulse) = changed => {
                seen = Some(reader.concern(pulse));
                match reader.news(app).await {
                    Some(news) if news == last_sent => continue,
                    Some(news) => last_sent = news,
                    None => return,
                }
                last_sent.clone()
            }
            _ = heartbeat.tick() => String::new(),
            heard = socket.recv() => match heard {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return,
            },
        };
        if socket.send(Message::text(text)).await.is_err() {
            return;
        }
    }
}

/// One of a count, for as long as this lives.
struct Counted<'a>(&'a watch::Sender<usize>);

impl<'a> Counted<'a> {
    fn among(count: &'a watch::Sender<usize>) -> Self {
        count.send_modify(|count| *count += 1);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}
