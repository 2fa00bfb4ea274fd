//! Hands each HTTP request to the service: as a player's if it has a link, and else as the GM's.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, RawForm, State, WebSocketUpgrade};
use axum::http::{Uri, header};
use axum::middleware::from_fn_with_state;
use axum::response::Response;
use axum::routing::{get, post};
use firefight_service::request::{PlayerRequest, Upload};
use firefight_service::{ASSETS, Failure, Fields, Handled, Request};
use tokio::time::Instant;

use crate::app::App;
use crate::feeds::{self, Reader};
use crate::guard;
use crate::response::respond;
use crate::shared_service::lock;

const MOST_FORM_BYTES: usize = 64 << 10;

type AppState = State<Arc<App>>;

pub(crate) fn router(app: Arc<App>) -> Router {
    let holds_a_file = DefaultBodyLimit::max(Upload::MOST_BYTES);
    let for_gm = Router::new()
        .route("/", get(opening))
        .route("/{*path}", get(opening).post(sending))
        .route("/live", get(gm_feed))
        .route("/prepare/edit", post(sending).layer(holds_a_file))
        .route("/prepare/upload", post(uploading).layer(holds_a_file))
        .route_layer(from_fn_with_state(Arc::clone(&app), guard::gm_only));
    let mut for_anyone = Router::new()
        .route("/p/{token}", get(player_screen))
        .route("/p/{token}/live", get(player_feed))
        .route("/p/{token}/answer", post(player_answer));
    for asset in ASSETS {
        let response = ([(header::CONTENT_TYPE, asset.media_type)], asset.text);
        for_anyone = for_anyone.route(asset.address, get(response));
    }
    for_anyone
        .merge(for_gm)
        .layer(DefaultBodyLimit::max(MOST_FORM_BYTES))
        .layer(from_fn_with_state(Arc::clone(&app), guard::from_here))
        .with_state(app)
}

fn query_of(uri: &Uri) -> Fields {
    Fields::parse(uri.query().unwrap_or(""))
}

async fn opening(State(app): AppState, uri: Uri) -> Response {
    as_gm(&app, Request::opening(uri.path(), &query_of(&uri))).await
}

async fn sending(State(app): AppState, uri: Uri, RawForm(form): RawForm) -> Response {
    as_gm(&app, Request::sending(uri.path(), &Fields::parse(form))).await
}

async fn uploading(State(app): AppState, uri: Uri, file: Bytes) -> Response {
    as_gm(&app, Ok(Request::uploading(&query_of(&uri), file.into()))).await
}

async fn as_gm(app: &Arc<App>, request: Result<Request, Failure>) -> Response {
    let shared = Arc::clone(app);
    let handled = app.service.with(move |service| {
        let before = service.pulse().version;
        let handled = service.handle(request?);
        if service.pulse().version != before {
            *lock(&shared.last_gm_change) = Instant::now();
        }
        handled
    });
    respond(match handled.await {
        Some(Ok(Handled::Now(reply))) => Some(Ok(reply)),
        Some(Ok(Handled::Later(job))) => app.jobs.run(job).await,
        Some(Err(failure)) => Some(Err(failure)),
        None => None,
    })
}

async fn gm_feed(State(app): AppState, upgrade: WebSocketUpgrade) -> Response {
    feeds::open(app, upgrade, Reader::Gm)
}

async fn player_screen(State(app): AppState, Path(token): Path<String>) -> Response {
    as_player(&app, token, Ok(PlayerRequest::Screen)).await
}

async fn player_answer(
    State(app): AppState,
    Path(token): Path<String>,
    RawForm(form): RawForm,
) -> Response {
    as_player(&app, token, PlayerRequest::answering(&Fields::parse(form))).await
}

async fn player_feed(
    State(app): AppState,
    Path(token): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let screen = as_player(&app, token.clone(), Ok(PlayerRequest::Screen)).await;
    if !screen.status().is_success() {
        return screen;
    }
    feeds::open(app, upgrade, Reader::Player { token })
}

async fn as_player(app: &App, token: String, request: Result<PlayerRequest, Failure>) -> Response {
    respond(
        app.service
            .with(move |service| service.handle_player(&token, request?))
            .await,
    )
}
