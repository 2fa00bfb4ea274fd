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
use firefight_campaign::{Campaign, Command, Error, ErrorKind, Reply, Screen, Verb};
use firefight_content::{Encounter, MOST_BYTES, Playable, System, export, import, with_game};
use firefight_rules::{Options, Refusal, refuse};
use maud::Markup;
use serde_json::{Value, json};

use crate::app::App;
use crate::fields::Fields;
use crate::live::Audience;
use crate::pages::question::Answer;
use crate::pages::words::in_plain_words;
use crate::work::{self, Job};
use crate::{drafts, guard, live, pages};

type Pairs = Vec<(String, String)>;
type Shared = Arc<App>;

const MOST_FORM_BYTES: usize = 64 << 10;

pub(crate) fn router(app: Shared) -> Router {
    let gm = Router::new()
        .route(
            "/",
            page(|app, fields| forecasting(app, pages::fight::page(app, fields))),
        )
        .route("/attack", page(pages::attack::fragment))
        .route("/who", page(pages::sheet::fragment))
        .route(
            "/forecast",
            page(|app, fields| forecasting(app, pages::forecast::fragment(app, fields))),
        )
        .route("/fights", page(pages::home::page))
        .route("/prepare", page(pages::prepare::page))
        .route(
            "/prepare/difficulty",
            slow_page(Job::Difficulty, pages::prepare::difficulty),
        )
        .route("/cards", page(pages::sheet::cards))
        .route("/rules", page(pages::rules::page))
        .route("/analyse", slow_page(Job::Analysis, pages::analyse::page))
        .route("/players", page(pages::players::links))
        .route("/complete", get(complete))
        .route("/download", get(download))
        .route("/live", get(gm_feed))
        .route("/command", post(command))
        .route("/rules/set", action(set_rule))
        .route("/players/renew", action(renew_link))
        .route("/prepare/start", action(start_draft))
        .route(
            "/prepare/edit",
            action(edit_draft).layer(DefaultBodyLimit::max(MOST_BYTES)),
        )
        .route(
            "/prepare/upload",
            post(upload).layer(DefaultBodyLimit::max(MOST_BYTES)),
        )
        .route_layer(from_fn_with_state(Arc::clone(&app), guard::gm_only));
    Router::new()
        .route("/p/{token}", get(player_page))
        .route("/p/{token}/live", get(player_feed))
        .route("/p/{token}/answer", post(player_answer))
        .route(
            "/app.js",
            asset(
                "text/javascript; charset=utf-8",
                include_str!("../assets/app.js"),
            ),
        )
        .route(
            "/morph.js",
            asset(
                "text/javascript; charset=utf-8",
                include_str!("../assets/morph.js"),
            ),
        )
        .route(
            "/theme.js",
            asset(
                "text/javascript; charset=utf-8",
                include_str!("../assets/theme.js"),
            ),
        )
        .route(
            "/app.css",
            asset(
                "text/css; charset=utf-8",
                concat!(
                    include_str!("../assets/base.css"),
                    include_str!("../assets/fight.css")
                ),
            ),
        )
        .route(
            "/icon.svg",
            asset("image/svg+xml", include_str!("../assets/icon.svg")),
        )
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
pub(crate) async fn respond<R: IntoResponse + Send + 'static>(
    app: Shared,
    work: impl FnOnce(&App) -> Result<R, Error> + Send + 'static,
) -> Response {
    response_of(tokio::task::spawn_blocking(move || work(&app)).await.ok())
}

async fn respond_slowly<R: IntoResponse + Send + 'static>(
    app: Shared,
    job: Job,
    work: impl FnOnce(&App, &Watch) -> Result<R, Error> + Send + 'static,
) -> Response {
    let shared = Arc::clone(&app);
    response_of(
        app.workshop
            .run(job, move |watch| work(&shared, watch))
            .await,
    )
}

/// There is no outcome if the work panicked.
fn response_of<R: IntoResponse>(outcome: Option<Result<R, Error>>) -> Response {
    match outcome {
        Some(Ok(response)) => response.into_response(),
        Some(Err(why)) if why.kind() == ErrorKind::Refused => {
            (StatusCode::UNPROCESSABLE_ENTITY, why.to_string()).into_response()
        }
        Some(Err(why @ Error::Stale)) => (StatusCode::CONFLICT, why.to_string()).into_response(),
        Some(Err(why)) => (StatusCode::INTERNAL_SERVER_ERROR, why.to_string()).into_response(),
        None => (
            StatusCode::INTERNAL_SERVER_ERROR,
            "Something went wrong, and nothing was changed.",
        )
            .into_response(),
    }
}

/// For a page that shows the forecast.
fn forecasting<T>(app: &App, page: T) -> T {
    app.forecasts.want();
    page
}

fn slow_page(
    job: Job,
    draw: fn(&App, &Fields, &Watch) -> Result<Markup, Error>,
) -> MethodRouter<Shared> {
    get(
        move |State(app): State<Shared>, Query(pairs): Query<Pairs>| {
            respond_slowly(app, job, move |app, watch| {
                Ok(Html(draw(app, &Fields(pairs), watch)?.into_string()))
            })
        },
    )
}

fn page(draw: fn(&App, &Fields) -> Result<Markup, Error>) -> MethodRouter<Shared> {
    get(
        move |State(app): State<Shared>, Query(pairs): Query<Pairs>| {
            respond(app, move |app| {
                Ok(Html(draw(app, &Fields(pairs))?.into_string()))
            })
        },
    )
}

/// Its reply may hold `say` to show, `report` to show at length, and `go` for the page to open.
fn action(act: fn(&App, &Fields) -> Result<Value, Error>) -> MethodRouter<Shared> {
    post(move |State(app): State<Shared>, Form(pairs): Form<Pairs>| {
        respond(app, move |app| {
            let reply = act(app, &Fields(pairs))?;
            app.notice();
            Ok(Json(reply))
        })
    })
}

fn revision(fields: &Fields) -> Result<i64, Refusal> {
    fields.number("revision").ok_or_else(|| {
        Refusal("a command must name the `revision` that it was made against".into())
    })
}

fn words_of(fields: &Fields) -> Result<Vec<String>, Error> {
    match (fields.get("line"), fields.text("verb")) {
        (Some(line), _) => Command::split(line),
        (None, "answer") => Ok(Answer::of(fields)?.words()),
        (None, _) => Ok(fields.command()),
    }
}

async fn command(State(app): State<Shared>, Form(pairs): Form<Pairs>) -> Response {
    let fields = Fields(pairs);
    let parsed = words_of(&fields)
        .ok()
        .and_then(|words| Command::parse(words).ok());
    if let Some(query) = parsed.filter(|command| matches!(command.verb, Verb::Query(_))) {
        return respond_slowly(app, Job::Query, move |app, watch| {
            inquire(app, query, watch).map(Json)
        })
        .await;
    }
    respond(app, move |app| {
        // Someone who types a command is answered in its words.
        let in_words = |why: Error| match why {
            why if why.kind() == ErrorKind::Refused && fields.get("line").is_none() => {
                Refusal(in_plain_words(&why.to_string())).into()
            }
            other => other,
        };
        let reply = change(app, &fields).map_err(in_words)?;
        app.notice();
        Ok(Json(reply))
    })
    .await
}

fn inquire(app: &App, mut command: Command, watch: &Watch) -> Result<Value, Error> {
    if let Verb::Query(firefight_campaign::Query::Estimate(firefight_campaign::Estimate::Sim {
        args,
        ..
    })) = &mut command.verb
    {
        args.threads = work::settings(0).threads.map(|threads| threads as u16);
    }
    let reply = work::finished(
        watch,
        app.campaign_apart()?.run_command(&command, None, watch),
    )?;
    Ok(json!({ "report": firefight_text::plain(&firefight_text::text(&reply)) }))
}

fn change(app: &App, fields: &Fields) -> Result<Value, Error> {
    let parsed = app.campaign().parse(words_of(fields)?);
    let command = match parsed {
        Ok(command) => command,
        Err(help) if help.exit_code() == 0 => return Ok(json!({ "report": help.to_string() })),
        Err(why) => {
            refuse!(
                "{}",
                why.to_string()
                    .trim_start_matches("error: ")
                    .split("\n\nUsage:")
                    .next()
                    .unwrap_or("")
            )
        }
    };
    // A page never names a file on the server's disk.
    if let Verb::Start(args) = &command.verb {
        let Some(sample) = args
            .file
            .to_str()
            .and_then(Encounter::sample)
            .filter(|_| args.rules.is_none())
        else {
            refuse!("only a sample starts from here: drop your own file on the Prepare page")
        };
        return start(app, fields, |campaign| {
            campaign.start(&sample, args.turnout(), args.seed).map(drop)
        });
    }
    let reply = app
        .campaign()
        .run_command(&command, Some(revision(fields)?), &Watch::default())?;
    if let ("attack", Some(attacker)) = (fields.text("verb"), fields.get("word")) {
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

fn start(
    app: &App,
    fields: &Fields,
    begin: impl FnOnce(&Campaign) -> Result<(), Error>,
) -> Result<Value, Error> {
    let campaign = app.campaign();
    campaign.together(Some(revision(fields)?), || begin(&campaign))?;
    app.habits().clear();
    Ok(json!({ "go": "/" }))
}

fn start_draft(app: &App, fields: &Fields) -> Result<Value, Error> {
    start(app, fields, |campaign| {
        drafts::start(campaign, fields.number("n"), fields.get("fresh").is_some())
    })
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
        app.notice();
        let kind = if notes.len() > 1 { "report" } else { "say" };
        Ok(Json(
            json!({ "go": draft_page(number), kind: notes.join("\n") }),
        ))
    })
    .await
}

/// Changes a rule for the fight on the table and for the campaign's later ones, as one step that can be undone.
fn set_rule(app: &App, fields: &Fields) -> Result<Value, Error> {
    let game = fields.text("game").parse::<System>()?;
    let words = [
        "house",
        "--now",
        "--",
        game.name(),
        fields.text("key"),
        fields.text("value"),
    ];
    let command =
        Command::parse(words.map(String::from).into()).map_err(|why| Refusal(why.to_string()))?;
    let campaign = app.campaign();
    campaign.run_command(&command, None, &Watch::default())?;
    let is_live = campaign
        .current()?
        .is_some_and(|current| current.fight.system == game);
    Ok(
        json!({ "say": format!("That rule is changed, for {}later fights.", if is_live { "this fight and " } else { "" }) }),
    )
}

fn renew_link(app: &App, fields: &Fields) -> Result<Value, Error> {
    app.campaign().renew_link(fields.text("name"))?;
    app.pulse.send_modify(|pulse| pulse.links += 1);
    Ok(json!({ "say": "The old link no longer works." }))
}

async fn complete(State(app): State<Shared>, Query(pairs): Query<Pairs>) -> Response {
    respond(app, move |app| {
        let line = pairs
            .into_iter()
            .next()
            .map(|(_, line)| line)
            .unwrap_or_default();
        let firefight_campaign::Completion { start, words } = app.campaign().complete(&line);
        Ok(Json(json!({ "before": &line[..start], "words": words })))
    })
    .await
}

async fn download(State(app): State<Shared>, Query(pairs): Query<Pairs>) -> Response {
    respond(app, move |app| {
        let (fields, campaign) = (Fields(pairs), app.campaign());
        let ask = |line: &str| {
            campaign.run_command(
                &Command::parse(Command::split(line)?).map_err(|why| Refusal(why.to_string()))?,
                None,
                &Watch::default(),
            )
        };
        let number = fields.number("n");
        let draft = || drafts::hosted(&campaign, number);
        let name = fields.text("file");
        let reply = match name {
            "log.md" => ask("log --markdown")?,
            "log.json" => Reply::Text(format!("{:#}\n", firefight_text::json(&ask("log")?))),
            "fight.toml" => ask("export")?,
            "party.toml" => ask("export --party")?,
            "party.csv" => ask("export --party --csv")?,
            "encounter.toml" => {
                let tree = with_game!(draft()?.system, G => drafts::standing_alone::<G>(&campaign, number))?;
                Reply::Text(export::file(&tree))
            }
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

fn printed_rules<G: Playable>(campaign: &Campaign) -> Result<String, Error> {
    Ok(firefight_content::rulebook::print::<G>(
        &pages::rules::in_force::<G>(campaign)?.0,
    ))
}

async fn gm_feed(State(app): State<Shared>, upgrade: WebSocketUpgrade) -> Response {
    live::feed(app, upgrade, Audience::Gm, |_, pulse| {
        Some(
            json!({ "revision": pulse.revision, "file": pulse.file, "forecasts": pulse.forecasts })
                .to_string(),
        )
    })
}

/// Runs a player's request. Only a refusal of their own answer is told to them in full.
async fn as_player(
    app: Shared,
    token: String,
    work: impl FnOnce(&App, &str, &Screen) -> Result<Response, Error> + Send + 'static,
) -> Response {
    respond(app, move |app| {
        let screen = app.campaign().screen(&token);
        let response = screen.and_then(|screen| match screen {
            Some(screen) => work(app, &token, &screen),
            None => Ok((
                StatusCode::NOT_FOUND,
                "This link does not work. Ask the GM for a new one.",
            )
                .into_response()),
        });
        response.map_err(|why| match why {
            Error::File { .. } => why.for_players(),
            other => other,
        })
    })
    .await
}

async fn player_page(State(app): State<Shared>, Path(token): Path<String>) -> Response {
    as_player(app, token, |_, token, screen| {
        Ok(Html(pages::players::page(token, screen).into_string()).into_response())
    })
    .await
}

async fn player_feed(
    State(app): State<Shared>,
    Path(token): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let checked = as_player(Arc::clone(&app), token.clone(), |_, _, _| {
        Ok(StatusCode::OK.into_response())
    })
    .await;
    if !checked.status().is_success() {
        return checked;
    }
    live::feed(app, upgrade, Audience::Player, move |app, _| {
        let screen = app.campaign().screen(&token).ok()??;
        Some(json!({ "html": pages::players::screen(&token, &screen).into_string() }).to_string())
    })
}

async fn player_answer(
    State(app): State<Shared>,
    Path(token): Path<String>,
    Form(pairs): Form<Pairs>,
) -> Response {
    as_player(app, token, move |app, token, _| {
        let fields = Fields(pairs);
        app.campaign().run_by_link(
            token,
            fields.text("ticket"),
            &firefight_campaign::Order::Answer(Answer::of(&fields)?.response()),
        )?;
        app.notice();
        // Their screen may not change at once, and must not say why.
        Ok(Json(json!({ "say": "Your answer is in." })).into_response())
    })
    .await
}
