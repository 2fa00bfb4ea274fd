//! Stat blocks: one with the GM's controls, the scene's controls, and cards to print.

use firefight_campaign::Views;
use firefight_campaign::{Error, FightState, Portrait};
use firefight_content::party::{Party, Turnout};
use firefight_content::{Playable, with_game};
use firefight_rules::form::Selection;
use firefight_rules::options::{AIR, LIGHT};
use firefight_rules::{Fight, Id, Refusal};
use maud::{Markup, html};

use super::parts::{button, command, gm_page, label, names_to_choose, rows_to_choose};
use super::{card, deeds};
use crate::app::App;
use crate::drafts;
use crate::fields::Fields;

/// The menu of the combatant of this `number`, or with none the scene's.
pub(crate) fn fragment(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let current = campaign
        .current()?
        .ok_or_else(|| Refusal("there is no fight".into()))?;
    with_game!(current.fight.system, G => {
        let session = campaign.state::<G>(current.head)?;
        let content = match fields.number("number").map(Id) {
            Some(who) if session.fight.present().any(|other| other == who) => person(&session, who),
            Some(_) => html! { p { "They are no longer in this fight." } },
            None => scene(&session, &campaign.party(G::SYSTEM, Turnout::Usual)?),
        };
        Ok(html! { div #sheet { (content) } })
    })
}

fn heading(who: &Portrait) -> Markup {
    html! {
        h2 { (who.name) small { (who.side) } (card::state(who.state)) }
        (card::vitals(&who.card))
        (card::stats(&who.card))
        @if !who.notes.is_empty() { p.notes { (who.notes) } }
    }
}

/// A labelled control, and the button that runs a command with it.
fn one_field(words: &[&str], name: &str, control: Markup, verb: &str) -> Markup {
    command(
        words,
        html! { label { span { (name) } (control) } button { (verb) } },
    )
}

/// A select that starts at the present value.
fn setting(setting: &Selection) -> Markup {
    html! { select name="word" { (rows_to_choose(&setting.choices, &setting.now)) } }
}

fn person<G: Playable>(session: &FightState<G>, id: Id) -> Markup {
    let fight = &session.fight;
    let who = session.portrait(id).expect("they are present");
    let name = who.name.as_str();
    let new_name = html! { input name="word" value=(name) required autocomplete="off"; };
    html! {
        (heading(&who))
        div #their-deeds .row data-as-shown {
            (deeds::actions(fight, id))
            (deeds::reloads(fight, id))
            @if session.ended && G::is_dying(fight, id) { (button(&["settle", name], "Settle their fate")) }
        }
        div #their-seat .row {
            @if who.own_dice {
                (button(&["dice", name, "auto"], "The program rolls"))
                (button(&["ask", name, "none"], "Ask only for rolls"))
                (button(&["ask", name, "defense,dice,luck"], "Ask for choices too"))
            } @else {
                (button(&["dice", name, "own"], "Rolls own dice"))
            }
            @if who.hidden { (button(&["reveal", name], "Reveal")) } @else { (button(&["hide", name], "Hide")) }
            div data-closes { (button(&["remove", name], "Remove")) }
        }
        div.forms {
            (one_field(&["set", name, "cover"], "Cover", setting(&G::cover_setting(fight, id)), "Set cover"))
            (one_field(&["set", name, "name"], "Name", new_name, "Rename"))
        }
        (command(&["set", name], html! {
            label { span { "Figure" } select name="word" { (figures::<G>()) } }
            label { span { "Value" } input.short name="word" required placeholder="e.g. 3 or +1" autocomplete="off"; }
            button { "Set" }
        }))
        (command(&["damage", name], html! {
            @let example = if G::DAMAGE_LEVELS.is_empty() { "2d6" } else { "6M Stun" };
            label { span { "Fall or fire" } input.short name="word" required placeholder={ "e.g. " (example) }; }
            label.check { input type="checkbox" name="flag" value="resist" checked; "Resisted" }
            button { "Deal damage" }
        }))
        (deeds::first_aid(fight, &[id]))
    }
}

/// All that can be set on someone, but for what has a control of its own.
fn figures<G: Playable>() -> Markup {
    let live = G::CONDITION_KEYS
        .iter()
        .copied()
        .filter(|&key| key != "cover")
        .chain(["position", "initiative"]);
    let keys = |list: &[(&'static str, _)]| list.iter().map(|figure| figure.0).collect::<Vec<_>>();
    let groups = [
        ("In this fight", "", live.collect()),
        ("Attributes", "", keys(G::data().attributes)),
        ("Skills", "skills.", keys(G::data().skills)),
        ("Other", "", vec!["side", "notes"]),
    ];
    html! {
        @for (title, path, keys) in groups {
            optgroup label=(title) { @for key in keys { option value={ (path) (key) } { (label(key)) } } }
        }
    }
}

fn scene<G: Playable>(session: &FightState<G>, party: &Party) -> Markup {
    let fight = &session.fight;
    html! {
        h2 { "Arrivals" }
        (arrivals(fight, party))
        h2 { "Scene" }
        div.forms {
            @for option in [&LIGHT, &AIR] {
                @let control = setting(&G::scene_setting(fight, option));
                (one_field(&["set", option.name], &label(option.name), control, &format!("Set {}", option.name)))
            }
        }
        (barriers_and_surprise(session))
        h2 { "Table" }
        div.row {
            (button(&["dice", "players", "own"], "Players roll their own dice"))
            (button(&["dice", "players", "auto"], "The program rolls"))
            @if !session.ended { div data-closes { (button(&["end"], "End the fight")) } }
        }
        (command(&["note"], html! {
            label { span { "Note for the log" } input name="word" required; }
            label.check { input type="checkbox" name="flag" value="secret"; "Secret" }
            button { "Add note" }
        }))
        p.row { a href="/cards" { "Print stat cards" } a href="/download?file=fight.toml" { "Download as it stands" } }
        p.muted {
            "Keys: A attack, M amend, N next, P play the NPCs, U undo, R redo, [ and ] change target, / command bar. "
            "In the bar, Tab completes and ↑ recalls."
        }
    }
}

fn arrivals<G: Playable>(fight: &Fight<G>, party: &Party) -> Markup {
    let npc = fight.ids().find(|&who| !fight.is_player(who));
    let npc_side = npc.map_or("", |who| {
        &fight.sides[usize::from(fight.status[who.index()].side)]
    });
    let is_absent = |name: &&str| fight.ids().all(|who| fight.name_of(who) != *name);
    let absent = party
        .members
        .iter()
        .filter(|member| !member.dead)
        .map(|member| member.name.as_str())
        .filter(is_absent);
    let gone = fight
        .ids()
        .filter(|who| fight.status[who.index()].gone)
        .map(|who| fight.name_of(who));
    let any_of = |verb: &str, title: &str, names: Vec<&str>, button: &str| {
        let control = html! { select name="word" { (names_to_choose(&names, "")) } };
        html! { @if !names.is_empty() { (one_field(&[verb], title, control, button)) } }
    };
    html! {
        (command(&["add"], html! {
            label { span { "How many" } input.tiny type="number" name="word" min="1" placeholder="1"; }
            label {
                span { "Template" }
                select name="word" { (names_to_choose(G::data().templates.names("template"), "")) }
            }
            label { span { "Name" } input.short name="--name" placeholder="optional" autocomplete="off"; }
            label {
                span { "Side" }
                select name="--side" {
                    @if npc.is_none() { option value="" { "a new one" } }
                    (names_to_choose(&fight.sides, npc_side))
                }
            }
            label { span { "Position (" (G::UNIT) ")" } input.short type="number" name="--position" placeholder="with side"; }
            label.check { input type="checkbox" name="flag" value="hidden"; "Hidden" }
            button.primary { "Add" }
        }))
        div.forms {
            (any_of("add", "From the party", absent.collect(), "Bring in"))
            (any_of("reveal", "Left the fight", gone.collect(), "Bring back"))
        }
    }
}

/// The game that has barriers also has surprise.
fn barriers_and_surprise<G: Playable>(session: &FightState<G>) -> Markup {
    let materials = Selection {
        now: String::new(),
        choices: G::materials(&session.fight),
    };
    let sides = html! { select name="word" { option value="" { "nobody" } (names_to_choose(&session.fight.sides, "")) } };
    html! {
        @if !materials.choices.is_empty() {
            (command(&["barrier"], html! {
                label { span { "Barrier" } input.short name="word" required placeholder="its name"; }
                label { span { "Material" } (setting(&materials)) }
                button { "Put it up" }
            }))
            @if !session.ended { (one_field(&["surprise"], "Lying in wait", sides, "Roll surprise")) }
        }
    }
}

/// A draft's people if one is named, and otherwise the fight's.
pub(crate) fn cards(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let campaign = app.campaign();
    let view = match campaign.current()?.filter(|_| fields.get("n").is_none()) {
        Some(current) => {
            with_game!(current.fight.system, G => campaign.state::<G>(current.head)?.gm_view())
        }
        None => {
            let draft = drafts::hosted(&campaign, fields.number("n"))?;
            with_game!(draft.system, G => FightState::at_rest(draft.fight::<G>()?).gm_view())
        }
    };
    let content = html! {
        div.heading { h1 { (view.name) } button.primary #print type="button" { "Print" } }
        div.printed { @for who in &view.combatants { article.panel { (heading(who)) } } }
    };
    Ok(gm_page("/cards", campaign.revision()?, "page", content))
}
