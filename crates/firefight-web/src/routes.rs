//! Every address, and the few that change anything.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Form, Path, Query, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use firefight_analysis::sim::Watch;
use firefight_campaign::{Command, Error, Order, Reply, StartArgs, Verb};
use firefight_content::{Encounter, MOST_BYTES, SAMPLES, Stocked, System, export, import, with_game};
use firefight_rules::{Options, Refusal, refuse};
use maud::Markup;
use serde_json::{Value, json};

use crate::app::App;
use crate::fields::Fields;
use crate::{drafts, guard, links, live, pages};

type Pairs = Vec<(String, String)>;
type Shared = Arc<App>;

const MOST_FORM_BYTES: usize = 64 << 10;

pub(crate) fn router(app: Shared) -> Router {
    let gm = Router::new()
        .route("/", page(pages::fight::page))
        .route("/attack", page(pages::attack::fragment))
        .route("/who", page(pages::sheet::fragment))
        .route("/forecast", page(pages::forecast::fragment))
        .route("/fights", page(pages::home::page))
        .route("/prepare", page(pages::prepare::page))
        .route("/prepare/difficulty", page(pages::prepare::difficulty))
        .route("/cards", page(pages::sheet::cards))
        .route("/rules", page(pages::rules::page))
        .route("/analyse", page(pages::analyse::page))
        .route("/players", page(pages::players::links))
        .route("/complete", get(complete))
        .route("/download", get(download))
        .route("/live", get(gm_feed))
        .route("/command", action(command))
        .route("/rules/set", action(set_rule))
        .route("/players/renew", action(renew_link))
        .route("/prepare/start", action(start_draft))
        .route("/prepare/edit", action(edit_draft).layer(DefaultBodyLimit::max(MOST_BYTES)))
        .route("/prepare/upload", post(upload).layer(DefaultBodyLimit::max(MOST_BYTES)))
        .route_layer(from_fn_with_state(Arc::clone(&app), guard::gm_only));
    Router::new()
        .route("/p/{token}", get(player_page))
        .route("/p/{token}/live", get(player_feed))
        .route("/p/{token}/answer", post(player_answer))
        .route("/app.js", asset("text/javascript; charset=utf-8", include_str!("../assets/app.js")))
        .route("/morph.js", asset("text/javascript; charset=utf-8", include_str!("../assets/morph.js")))
        .route("/theme.js", asset("text/javascript; charset=utf-8", include_str!("../assets/theme.js")))
        .route(
            "/app.css",
            asset(
                "text/css; charset=utf-8",
                concat!(include_str!("../assets/base.css"), include_str!("../assets/fight.css")),
            ),
        )
        .route("/icon.svg", asset("image/svg+xml", include_str!("../assets/icon.svg")))
        .merge(gm)
        .fallback(|| async { (StatusCode::NOT_FOUND, "There is no such page.") })
        .layer(DefaultBodyLimit::max(MOST_FORM_BYTES))
        .layer(from_fn_with_state(Arc::clone(&app), guard::from_here))
        .with_state(app)
}

fn asset(kind: &'static str, text: &'static str) -> MethodRouter<Shared> {
    get(move || async move { ([(header::CONTENT_TYPE, kind)], text) })
}

/// Runs off the network's thread, since the campaign is a file.
async fn respond<R: IntoResponse + Send + 'static>(
    app: Shared,
    work: impl FnOnce(&App) -> Result<R, Error> + Send + 'static,
) -> Response {
    match tokio::task::spawn_blocking(move || work(&app)).await {
        Ok(Ok(response)) => response.into_response(),
        Ok(Err(why @ Error::Refused(_))) => (StatusCode::UNPROCESSABLE_ENTITY, why.to_string()).into_response(),
        Ok(Err(why @ Error::Stale)) => (StatusCode::CONFLICT, why.to_string()).into_response(),
        Ok(Err(why)) => (StatusCode::INTERNAL_SERVER_ERROR, why.to_string()).into_response(),
        Err(_) => (StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong, and nothing was changed.").into_response(),
    }
}

fn page(draw: fn(&App, &Fields) -> Result<Markup, Error>) -> MethodRouter<Shared> {
    get(move |State(app): State<Shared>, Query(pairs): Query<Pairs>| {
        respond(app, move |app| Ok(Html(draw(app, &Fields(pairs))?.into_string())))
    })
}

/// Its reply may hold `say` to show, `report` to show at length, and `go` for the page to open.
fn action(act: fn(&App, &Fields) -> Result<Value, Error>) -> MethodRouter<Shared> {
    post(move |State(app): State<Shared>, Form(pairs): Form<Pairs>| {
        respond(app, move |app| {
            let reply = act(app, &Fields(pairs))?;
            app.notice().map(|()| Json(reply))
        })
    })
}

fn revision(fields: &Fields) -> Result<i64, Refusal> {
    fields
        .number("revision")
        .ok_or_else(|| Refusal("a command must name the `revision` that it was made against".into()))
}

fn command(app: &App, fields: &Fields) -> Result<Value, Error> {
    let words = fields.get("line").map_or_else(|| Ok(fields.command()), Command::split)?;
    let parsed = app.campaign().parse(words);
    let mut command = match parsed {
        Ok(command) => command,
        Err(help) if help.exit_code() == 0 => return Ok(json!({ "report": help.to_string() })),
        Err(why) => {
            refuse!("{}", why.to_string().trim_start_matches("error: ").split("\n\nUsage:").next().unwrap_or(""))
        }
    };
    let report = |reply: &Reply| json!({ "report": firefight_text::plain(&firefight_text::text(reply)) });
    let reply = match &mut command.verb {
        Verb::Query(query) => {
            if let firefight_campaign::Query::Sim { args, .. } = query {
                args.threads = None;
            }
            return app.work(|campaign, watch| campaign.run(&command, None, watch)).map(|reply| report(&reply));
        }
        // A page never names a file on the server's disk.
        Verb::Start(args) => {
            let Some((name, text)) =
                SAMPLES.iter().find(|sample| args.file.as_os_str() == sample.0 && args.rules.is_none())
            else {
                refuse!("only a sample starts from here: drop your own file on the Prepare page")
            };
            return start(app, fields, &Encounter::parse(name, text.as_bytes())?, args);
        }
        _ => app.campaign().run(&command, Some(revision(fields)?), &Watch::default())?,
    };
    if let (Verb::Order(Order::Attack(_)), Some(attacker)) = (&command.verb, fields.get("word")) {
        let mut habit = Options::default();
        fields
            .options()
            .iter()
            .filter(|option| pages::attack::REMEMBERED.contains(&option.0))
            .for_each(|(name, value)| habit.set(name, value));
        app.habits().insert(attacker.into(), habit);
    }
    Ok(match (&command.verb, reply) {
        (Verb::Resume { .. }, _) => json!({ "go": "/" }),
        (_, Reply::Text(text)) => json!({ "say": text }),
        _ => json!({}),
    })
}

fn start(app: &App, fields: &Fields, encounter: &Encounter, args: &StartArgs) -> Result<Value, Error> {
    let campaign = app.campaign();
    if campaign.revision()? != revision(fields)? {
        return Err(Error::Stale);
    }
    campaign.start(encounter, args)?;
    app.habits().clear();
    Ok(json!({ "go": "/" }))
}

fn start_draft(app: &App, fields: &Fields) -> Result<Value, Error> {
    let draft = drafts::find(&app.campaign(), fields.number("n"))?;
    start(app, fields, &draft, &StartArgs { fresh: fields.get("fresh").is_some(), ..StartArgs::default() })
}

fn draft_page(number: Option<usize>) -> String {
    number.map_or("/prepare".into(), |number| format!("/prepare?n={number}"))
}

fn edit_draft(app: &App, fields: &Fields) -> Result<Value, Error> {
    Ok(json!({ "go": draft_page(drafts::edit(&app.campaign(), fields)?) }))
}

async fn upload(State(app): State<Shared>, Query(pairs): Query<Pairs>, bytes: Bytes) -> Response {
    respond(app, move |app| {
        let (number, notes) = drafts::upload(&app.campaign(), &Fields(pairs), bytes.into())?;
        let kind = if notes.len() > 1 { "report" } else { "say" };
        Ok(Json(json!({ "go": draft_page(number), kind: notes.join("\n") })))
    })
    .await
}

/// Changes a rule for the fight under way, where it can be undone, and for the campaign's later ones.
fn set_rule(app: &App, fields: &Fields) -> Result<Value, Error> {
    let (campaign, game, key, value) =
        (app.campaign(), fields.text("game").parse::<System>()?, fields.text("key"), fields.text("value"));
    let run = |words: &[&str]| {
        let command =
            Command::parse(words.iter().map(|&word| word.into()).collect()).map_err(|why| Refusal(why.to_string()))?;
        campaign.run(&command, None, &Watch::default())
    };
    let is_live = campaign.current()?.is_some_and(|current| current.fight.system == game);
    if is_live {
        run(&["set", "--", &format!("rules.{key}"), value])?;
    }
    run(&["house", "--", game.name(), key, value])?;
    Ok(json!({ "say": format!("{key} is changed, for {}later fights.", if is_live { "this fight and " } else { "" }) }))
}

fn renew_link(app: &App, fields: &Fields) -> Result<Value, Error> {
    links::tokens(&app.campaign(), &[fields.text("name")], true)?;
    Ok(json!({ "say": "The old link no longer works." }))
}

async fn complete(State(app): State<Shared>, Query(pairs): Query<Pairs>) -> Response {
    respond(app, move |app| {
        let line = pairs.into_iter().next().map(|(_, line)| line).unwrap_or_default();
        let (start, words) = app.campaign().complete(&line);
        Ok(Json(json!({ "before": &line[..start], "words": words })))
    })
    .await
}

async fn download(State(app): State<Shared>, Query(pairs): Query<Pairs>) -> Response {
    respond(app, move |app| {
        let (fields, campaign) = (Fields(pairs), app.campaign());
        let ask = |line: &str| {
            campaign.run(
                &Command::parse(Command::split(line)?).map_err(|why| Refusal(why.to_string()))?,
                None,
                &Watch::default(),
            )
        };
        let draft = || drafts::find(&campaign, fields.number("n"));
        let name = fields.text("file");
        let reply = match name {
            "log.md" => ask("log --markdown")?,
            "log.json" => Reply::Text(format!("{:#}\n", firefight_text::json(&ask("log")?))),
            "fight.toml" => ask("export")?,
            "party.toml" => ask("export --party")?,
            "party.csv" => ask("export --party --csv")?,
            "encounter.toml" => Reply::Text(export::file(&draft()?.document.tree)),
            "encounter.csv" => with_game!(draft()?.system, G => Reply::exported(&draft()?.fight::<G>()?, false, true)),
            "roster.csv" => {
                Reply::Text(with_game!(fields.text("game").parse::<System>()?, G => import::roster::blank::<G>()))
            }
            "rules.toml" => {
                Reply::Text(with_game!(fields.text("game").parse::<System>()?, G => printed_rules::<G>(&campaign))?)
            }
            _ => refuse!("there is no such download"),
        };
        Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], firefight_text::text(&reply)))
    })
    .await
}

fn printed_rules<G: Stocked>(campaign: &firefight_campaign::Campaign) -> Result<String, Error> {
    Ok(firefight_content::rulebook::print::<G>(&pages::rules::in_force::<G>(campaign)?.0))
}

async fn gm_feed(State(app): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    live::feed(app, upgrade, |_, pulse| {
        Some(json!({ "revision": pulse.revision, "forecasts": pulse.forecasts }).to_string())
    })
}

/// Runs a player's request. Only a refusal of their own answer is told to them in full.
async fn as_player(
    app: Shared,
    token: String,
    work: impl FnOnce(&App, &str, &str) -> Result<Response, Error> + Send + 'static,
) -> Response {
    respond(app, move |app| {
        let holder = links::holder(&app.campaign(), &token);
        let response = holder.and_then(|holder| match holder {
            Some(name) => work(app, &token, &name),
            None => Ok((StatusCode::NOT_FOUND, "This link does not work. Ask the GM for a new one.").into_response()),
        });
        response.map_err(|why| {
            if matches!(why, Error::Refused(_) | Error::Stale) {
                why
            } else {
                Error::Storage("The table has a fault: tell the GM.".into())
            }
        })
    })
    .await
}

async fn player_page(State(app): State<Shared>, Path(token): Path<String>) -> Response {
    as_player(app, token, |app, token, name| {
        Ok(Html(pages::players::page(&app.campaign(), token, name)?.into_string()).into_response())
    })
    .await
}

async fn player_feed(State(app): State<Shared>, Path(token): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let known = links::holder(&app.campaign(), &token).is_ok_and(|holder| holder.is_some());
    if !known {
        return StatusCode::NOT_FOUND.into_response();
    }
    live::feed(app, upgrade, move |app, _| {
        let campaign = app.campaign();
        let name = links::holder(&campaign, &token).ok()??;
        Some(json!({ "html": pages::players::screen(&campaign, &token, &name).ok()?.into_string() }).to_string())
    })
}

async fn player_answer(State(app): State<Shared>, Path(token): Path<String>, Form(pairs): Form<Pairs>) -> Response {
    as_player(app, token, move |app, _, name| {
        let (fields, ticket) = (Fields(pairs), links::ticket(&app.campaign())?);
        let answer = fields.get("flag").is_none().then(|| fields.text("word"));
        app.campaign().answer_as(name, answer, |entry| ticket(entry) == fields.text("ticket"))?;
        app.notice().map(|()| Json(json!({})).into_response())
    })
    .await
}
