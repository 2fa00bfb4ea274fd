//! Who may ask for what.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::app::App;
use crate::network;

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
    let name = host
        .strip_suffix(&format!(":{}", app.port))
        .or((app.port == 80).then_some(host));
    name.is_some_and(|name| {
        ["127.0.0.1", "localhost"].contains(&name)
            || (app.passes.is_some()
                && name
                    .parse()
                    .is_ok_and(|ip| network::addresses().contains(&ip)))
    })
}

/// For every request.
pub(crate) async fn from_here(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let host = text(headers, "host").unwrap_or("");
    let foreign_origin =
        text(headers, "origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // A link from another site may open a page, and nothing else.
    let embedded = text(headers, "sec-fetch-site").is_some_and(|site| site.ends_with("-site"))
        && text(headers, "sec-fetch-dest") != Some("document");
    let mut response = match is_our_host(&app, host) && !foreign_origin && !embedded {
        true => next.run(request).await,
        false => (
            StatusCode::FORBIDDEN,
            "Firefight answers only its own pages, at its own address.",
        )
            .into_response(),
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

/// For the GM's routes. The secret comes once in the address, and buys a pass that lives in a cookie.
pub(crate) async fn gm_only(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let Some(passes) = &app.passes else {
        return next.run(request).await;
    };
    let key = request
        .uri()
        .query()
        .and_then(|query| query.strip_prefix("key="));
    if key.is_some_and(|key| passes.is_secret(key)) {
        return with_pass(app, peer.ip(), Redirect::to("/").into_response()).await;
    }
    let prefix = format!("{}=", cookie_name(&app));
    let cookies = text(request.headers(), "cookie").unwrap_or("").split(';');
    let given: Vec<&str> = cookies
        .filter_map(|cookie| cookie.trim().strip_prefix(&prefix))
        .collect();
    if given.iter().any(|token| passes.admits(token, peer.ip())) {
        return next.run(request).await;
    }
    // A browser that holds the secret itself has it taken away.
    if given.iter().any(|token| passes.is_secret(token)) {
        let response = next.run(request).await;
        return with_pass(app, peer.ip(), response).await;
    }
    let why = "This is the GM's screen. It opens from the address that Firefight printed when it started.";
    (StatusCode::FORBIDDEN, why).into_response()
}

fn cookie_name(app: &App) -> String {
    format!("firefight{}", app.port)
}

async fn with_pass(app: Arc<App>, from: IpAddr, response: Response) -> Response {
    crate::routes::respond(app, move |app| {
        let token = app
            .passes
            .as_ref()
            .map(|passes| passes.issue(&app.campaign(), from))
            .transpose()?;
        let cookie = format!(
            "{}={}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000",
            cookie_name(app),
            token.unwrap_or_default()
        );
        Ok(([(header::SET_COOKIE, cookie)], response))
    })
    .await
}
