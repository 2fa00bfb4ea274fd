//! Keeps open pages current. These are WebSockets, since a browser allows only six event streams.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;

use crate::app::{App, Pulse};

/// How soon a change made by `play` shows.
const POLL: Duration = Duration::from_millis(100);
/// Lets a page tell a quiet table from a dead line. Its steady beat says nothing about the fight.
pub(crate) const HEARTBEAT: Duration = Duration::from_secs(10);

pub(crate) fn follow_file(app: Arc<App>) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(POLL);
            app.notice();
        }
    });
}

/// Apart from the file's own thread, which can be kept waiting.
pub(crate) fn supervise_forecasts(app: Arc<App>) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(POLL);
            app.forecasts.supervise();
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    Gm,
    Player,
}

/// Sends what `news` makes of each pulse, whenever that differs from the last. `None` ends the line.
pub(crate) fn feed(
    app: Arc<App>,
    upgrade: WebSocketUpgrade,
    audience: Audience,
    news: impl Fn(&App, Pulse) -> Option<String> + Send + Sync + 'static,
) -> Response {
    let talk = move |mut socket: WebSocket| async move {
        let (mut pulses, mut heartbeat, mut last, news) = (
            app.pulse.subscribe(),
            tokio::time::interval(HEARTBEAT),
            String::new(),
            Arc::new(news),
        );
        pulses.mark_changed();
        loop {
            if audience == Audience::Gm {
                app.forecasts.want();
            }
            let text = tokio::select! {
                _ = pulses.changed() => {
                    let (app, news, pulse) = (Arc::clone(&app), Arc::clone(&news), *pulses.borrow_and_update());
                    let Ok(Some(text)) = tokio::task::spawn_blocking(move || news(&app, pulse)).await else { break };
                    if text == last {
                        continue;
                    }
                    last.clone_from(&text);
                    text
                }
                _ = heartbeat.tick() => String::new(),
                heard = socket.recv() => match heard {
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                    _ => break,
                },
            };
            if socket.send(Message::text(text)).await.is_err() {
                break;
            }
        }
    };
    upgrade
        .read_buffer_size(1024)
        .max_message_size(1024)
        .max_frame_size(1024)
        .on_upgrade(talk)
}
