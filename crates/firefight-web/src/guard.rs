//! Who may ask for what.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::app::App;
use crate::links;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

/// Another site can point its own name at this machine, so only this machine's names are answered.
fn is_our_host(app: &App, host: &str) -> bool {
    let name = host.strip_suffix(&format!(":{}", app.port)).or((app.port == 80).then_some(host));
    name.is_some_and(|name| {
        ["127.0.0.1", "localhost"].contains(&name)
            || (app.secret.is_some() && name.parse().is_ok_and(|ip| links::addresses().contains(&ip)))
    })
}

/// For every request.
pub(crate) async fn from_here(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let host = text(headers, "host").unwrap_or("");
    let foreign_origin = text(headers, "origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // A link from another site may open a page, and nothing else.
    let embedded = text(headers, "sec-fetch-site").is_some_and(|site| site.ends_with("-site"))
        && text(headers, "sec-fetch-dest") != Some("document");
    let mut response = match is_our_host(&app, host) && !foreign_origin && !embedded {
        true => next.run(request).await,
        false => (StatusCode::FORBIDDEN, "Firefight answers only its own pages, at its own address.").into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// For the GM's routes. The secret comes once in the address, and then lives in a cookie.
pub(crate) async fn gm_only(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let Some(secret) = &app.secret else { return next.run(request).await };
    let name = format!("firefight{}=", app.port);
    if request.uri().query().and_then(|query| query.strip_prefix("key=")).is_some_and(|key| links::same(key, secret)) {
        let cookie = format!("{name}{secret}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000");
        return ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response();
    }
    let cookies = text(request.headers(), "cookie").unwrap_or("").split(';');
    match cookies.filter_map(|cookie| cookie.trim().strip_prefix(&name)).any(|given| links::same(given, secret)) {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "This is the GM's screen. It opens from the address that Firefight printed when it started.",
        )
            .into_response(),
    }
}
