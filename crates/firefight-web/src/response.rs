//! The service's replies and failures as HTTP.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use firefight_service::{Failure, FailureKind, Reply};

/// There is no outcome if the work panicked.
pub(crate) fn respond(outcome: Option<Result<Reply, Failure>>) -> Response {
    match outcome {
        Some(Ok(reply)) => success(reply),
        Some(Err(failure)) => (status(failure.kind), failure.text).into_response(),
        None => fault("Something went wrong, and nothing was changed.".into()),
    }
}

pub(crate) fn fault(text: String) -> Response {
    (status(FailureKind::Fault), text).into_response()
}

fn success(reply: Reply) -> Response {
    match reply {
        Reply::Markup(markup) => Html(markup).into_response(),
        Reply::Done(done) => Json(done).into_response(),
        Reply::Completions(completions) => Json(completions).into_response(),
        Reply::File { name, text } => {
            let disposition = format!("attachment; filename=\"{name}\"");
            ([(header::CONTENT_DISPOSITION, disposition)], text).into_response()
        }
    }
}

fn status(kind: FailureKind) -> StatusCode {
    match kind {
        FailureKind::Refused => StatusCode::UNPROCESSABLE_ENTITY,
        FailureKind::Stale => StatusCode::CONFLICT,
        FailureKind::NotFound => StatusCode::NOT_FOUND,
        FailureKind::Fault => StatusCode::INTERNAL_SERVER_ERROR,
    }
}
