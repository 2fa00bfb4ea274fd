//! Who may ask for what.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::app::App;
use crate::network;
use crate::response::{fault, respond};

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; \
    frame-ancestors 'none'";
const FOREIGN: &str = "Firefight answers only its own pages, at its own address.";
const NOT_THE_GM: &str =
    "This is the GM's screen. It opens from the address that Firefight printed when it started.";
const SECONDS_IN_A_YEAR: u32 = 365 * 24 * 60 * 60;

/// For every request.
pub(crate) async fn from_here(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = if is_from_our_page(&app, request.headers()) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, FOREIGN).into_response()
    };
    let mut set = |name, value| {
        let name = HeaderName::from_static(name);
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    };
    set("content-security-policy", CONTENT_POLICY);
    set("x-content-type-options", "nosniff");
    set("referrer-policy", "same-origin");
    set("cross-origin-resource-policy", "same-origin");
    set("cache-control", "no-store");
    response
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or("?"))
}

fn is_from_our_page(app: &App, headers: &HeaderMap) -> bool {
    let host = text(headers, "host").unwrap_or("");
    let has_our_origin =
        text(headers, "origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    // A link from another site may open a page, and nothing else.
    let is_embedded = text(headers, "sec-fetch-site").is_some_and(|site| site.ends_with("-site"))
        && text(headers, "sec-fetch-dest") != Some("document");
    is_our_host(app, host) && has_our_origin && !is_embedded
}

/// Another site can point its own name at this machine, so only this machine's names are answered.
fn is_our_host(app: &App, host: &str) -> bool {
    let without_port = host.strip_suffix(&format!(":{}", app.port));
    let Some(name) = without_port.or((app.port == 80).then_some(host)) else {
        return false;
    };
    let is_on_our_network = || {
        name.parse()
            .is_ok_and(|ip| network::addresses().contains(&ip))
    };
    ["127.0.0.1", "localhost"].contains(&name) || (app.passes.is_some() && is_on_our_network())
}

/// For the GM's routes. The secret comes once in the address, and buys a pass for a cookie.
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
    (StatusCode::FORBIDDEN, NOT_THE_GM).into_response()
}

fn cookie_name(app: &App) -> String {
    format!("firefight{}", app.port)
}

async fn with_pass(app: Arc<App>, from: IpAddr, response: Response) -> Response {
    let name = cookie_name(&app);
    let service = app.service.clone();
    let issued = service.with(move |service| {
        let passes = app.passes.as_ref()?;
        Some(passes.issue(service.campaign(), from))
    });
    match issued.await.flatten() {
        Some(Ok(token)) => {
            let terms = format!("Path=/; HttpOnly; SameSite=Lax; Max-Age={SECONDS_IN_A_YEAR}");
            (
                [(header::SET_COOKIE, format!("{name}={token}; {terms}"))],
                response,
            )
                .into_response()
        }
        Some(Err(error)) => fault(error.to_string()),
        None => respond(None),
    }
}
