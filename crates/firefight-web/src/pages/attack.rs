//! The middle of the GM's screen: the attack form, or whatever stands in its place.

use firefight_campaign::Views;
use firefight_campaign::{Error, FightState};
use firefight_content::{Playable, with_game};
use firefight_rules::form::{Field, Form, Usual};
use firefight_rules::options::{ROUNDS, SPRAY, WEAPON};
use firefight_rules::{Fight, Id, OptKind, Options, Refusal};
use maud::{Markup, html};

pub(crate) use super::draft::REMEMBERED;
use super::draft::{self, Draft, Purpose};
use super::parts::{button, hidden, names_to_choose, rows_to_choose};
use super::question::question;
use super::words::{capitalised, choice_label, in_plain_lines, in_plain_words, option_label};
use super::{aftermath, log, odds};
use crate::app::App;
use crate::fields::{Fields, query};

/// A game lists its commonest options first, and so many are never folded away.
const ALWAYS_SHOWN: usize = 9;

pub(crate) fn fragment(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let Some(current) = app.campaign().current()? else {
        return Ok(html! {});
    };
    with_game!(current.fight.system, G => {
        let session = app.campaign().state::<G>(current.head)?;
        panel(app, current.head, &session, fields)
    })
}

pub(super) fn panel<G: Playable>(
    app: &App,
    head: i64,
    session: &FightState<G>,
    fields: &Fields,
) -> Result<Markup, Error> {
    let amendable = session.amendable();
    if let Some(attempt) = amendable.filter(|_| fields.number("amend") == Some(head)) {
        // An attack that is waiting for dice has not changed the fight yet.
        let before = app.campaign().state_before_attack::<G>(head)?;
        if let Some(draft) = Draft::amending(&before.fight, attempt, head, fields) {
            return Ok(
                html! { section #action .panel aria-label="Amend the attack" { (form(&before, &draft, None)) } },
            );
        }
    }
    let amendable = amendable.map(|_| head);
    Ok(html! {
        section #action .panel aria-label="Attack" {
            @if let Some(pending) = session.waiting() {
                div id={ "question-" (pending.answered) } {
                    (question(&pending.asked, "/command", hidden("verb", "answer")))
                }
                div.row {
                    (button(&["cancel"], "Cancel this action"))
                    @if let Some(head) = amendable { (amend_button(head, "", "Amend this attack")) }
                }
                div.pending { (log::lines(&in_plain_lines(&pending.working))) }
            } @else if session.ended {
                (aftermath::panel(session))
            } @else if let Some(outcome) = session.outcome() {
                div.outcome role="status" { b { (outcome) } (button(&["end"], "End the fight")) }
                p.muted { "Once it has ended, everyone can reload, give first aid and rest." }
                @if let Some(head) = amendable { (amend_button(head, "", "Amend the last attack")) }
            } @else if let Some(draft) = Draft::new(app, &session.fight, fields) {
                (form(session, &draft, amendable))
            }
        }
    })
}

fn amend_button(head: i64, back: &str, label: &str) -> Markup {
    let fields = query([("amend", head.to_string().as_str()), ("back", back)]);
    html! { button #amend .quiet type="button" data-key="m" data-attack=(fields) { (label) kbd { "M" } } }
}

/// `amendable` is the entry of the attack just made.
fn form<G: Playable>(session: &FightState<G>, draft: &Draft, amendable: Option<i64>) -> Markup {
    let fight = &session.fight;
    let kept = match &draft.purpose {
        Purpose::Amend { original, .. } => original,
        Purpose::Attack { .. } => &Options::default(),
    };
    let offered = match draft.targets.is_empty() {
        true => Err(Refusal("no foe is in view: choose a target".into())),
        false => draft
            .matchup(fight)
            .form(draft.weapon, &draft.options, kept),
    };
    html! {
        form #attack method="post" action="/command" {
            (hidden("was", fight.name_of(draft.attacker)))
            (duel(fight, draft))
            @match offered {
                Ok(offered) => (body(session, draft, &offered, amendable)),
                Err(why) => (forbidden(&why, false)),
            }
        }
    }
}

/// Who attacks whom. Its list of targets is the only place that holds the target.
fn duel<G: Playable>(fight: &Fight<G>, draft: &Draft) -> Markup {
    let attacker = fight.name_of(draft.attacker);
    let target = draft.targets.first().map_or("", String::as_str);
    let able = fight
        .present()
        .filter(|&who| who == draft.attacker || fight.is_standing(who));
    html! {
        div.duel {
            @match &draft.purpose {
                Purpose::Attack { moment } => {
                    (hidden("verb", "attack"))
                    (hidden("moment", moment))
                    select name="word" aria-label="Attacker" {
                        (names_to_choose(able.map(|who| fight.name_of(who)), attacker))
                    }
                    span { "attacks" }
                    select #target name="target" aria-label="Target" { (targets(fight, draft.attacker, target)) }
                }
                Purpose::Amend { head, back, .. } => {
                    (hidden("verb", "amend"))
                    (hidden("flag", "afresh"))
                    (hidden("amend", head))
                    (hidden("back", back))
                    span { "Amending: " b { (attacker) } " attacks" }
                    select #target aria-label="Target" disabled { option value=(target) { (draft.targets.join(", ")) } }
                }
            }
        }
    }
}

fn targets<G: Playable>(fight: &Fight<G>, attacker: Id, chosen: &str) -> Markup {
    let people = |label: &str, are_foes: bool| {
        let others = fight
            .present()
            .filter(|&who| who != attacker && fight.are_foes(attacker, who) == are_foes);
        let names: Vec<&str> = others.map(|who| fight.name_of(who)).collect();
        html! { @if !names.is_empty() { optgroup label=(label) { (names_to_choose(names, chosen)) } } }
    };
    let barriers = draft::barriers(fight);
    html! {
        @if chosen.is_empty() { option value="" { "choose…" } }
        (people("Foes", true))
        @if !barriers.is_empty() { optgroup label="Barriers" { (rows_to_choose(&barriers, chosen)) } }
        (people("Friends", false))
    }
}

fn body<G: Playable>(
    session: &FightState<G>,
    draft: &Draft,
    offered: &Form,
    amendable: Option<i64>,
) -> Markup {
    let fight = &session.fight;
    let attack = draft.matchup(fight).declare(&offered.options);
    let verdict = attack.clone().and_then(|attack| fight.allows(&attack));
    let place = |field: &&Field| {
        G::OPTIONS
            .iter()
            .position(|option| option.name == field.option.name)
    };
    let mut fields: Vec<&Field> = offered.fields.iter().collect();
    fields.sort_by_key(place);
    let (common, rare) =
        fields.split_at(fields.partition_point(|field| place(field) < Some(ALWAYS_SHOWN)));
    let is_amending = matches!(draft.purpose, Purpose::Amend { .. });
    html! {
        div #common .fields { @for one in common { (field(session, one, &offered.options)) } }
        // Enter presses a form's first button, and nothing if that is disabled. So it can never reach Force it.
        button #roll .primary.wide data-key="a" disabled[verdict.is_err()] hidden[verdict.is_err()] {
            @if is_amending { "Amend it, and keep the dice" } @else { "Attack" }
            kbd { "A" }
        }
        @if let Err(why) = &verdict { (forbidden(why, attack.is_ok())) }
        @if let Purpose::Amend { back, .. } = &draft.purpose {
            button #leave .quiet type="button" data-attack=(back) { "Leave it as it was" }
        }
        @if let Some(head) = amendable {
            (amend_button(head, &draft.query(fight, &offered.options), "Amend the last attack"))
        }
        @if let Ok(attack) = &attack { (odds::of_attack(fight, attack)) }
        @if !is_amending { (odds::best(fight, draft, &offered.options)) }
        @if !rare.is_empty() { (more(session, draft, rare, &offered.options)) }
    }
}

fn forbidden(why: &Refusal, can_force: bool) -> Markup {
    html! {
        div #forbidden .forbidden {
            span { (capitalised(&in_plain_words(&why.0))) "." }
            @if can_force { button name="force" value="force" { "Force it" } }
        }
    }
}

fn more<G: Playable>(
    session: &FightState<G>,
    draft: &Draft,
    fields: &[&Field],
    options: &Options,
) -> Markup {
    let fight = &session.fight;
    let stated = fields
        .iter()
        .filter(|field| options.text(field.option).is_some())
        .count();
    let in_use = stated + draft.targets.len() - 1;
    let others: Vec<&str> = fight
        .present()
        .map(|who| fight.name_of(who))
        .filter(|&name| name != fight.name_of(draft.attacker) && name != draft.targets[0])
        .collect();
    // Any that are ticked stay in sight, so that they can be unticked.
    let takes_more = |other: &&str| {
        let both = Draft {
            targets: vec![draft.targets[0].clone(), (*other).into()],
            ..draft.clone()
        };
        let way = draft::only(options, |name| [WEAPON.name, SPRAY.name].contains(&name));
        draft.targets.len() > 1
            || both
                .matchup(fight)
                .declare(&way)
                .is_ok_and(|it| G::lawful(fight, &it).is_ok())
    };
    html! {
        details #more {
            summary { "More options" @if in_use > 0 { " " span.tag { (in_use) " set" } } }
            div.fields { @for one in fields { (field(session, one, options)) } }
            @if matches!(draft.purpose, Purpose::Attack { .. }) && others.first().is_some_and(takes_more) {
                fieldset.row {
                    legend { "More targets" }
                    @for &name in &others {
                        @let is_target = draft.targets.iter().any(|target| target == name);
                        label.check { input type="checkbox" name="also" value=(name) checked[is_target]; (name) }
                    }
                }
            }
        }
    }
}

/// A field that is left blank shows the value that the attack will use, and under it where that comes from.
fn field<G: Playable>(session: &FightState<G>, field: &Field, options: &Options) -> Markup {
    let option = field.option;
    let id = format!("field-{}", option.name);
    let name = format!("--{}", option.name);
    let label = option_label(option.name);
    let help = in_plain_words(option.help);
    if option.kind == OptKind::Flag {
        return html! {
            label.check id=(id) title=(help) {
                input type="checkbox" name=(name) value="yes" checked[options.flag(option)];
                (label)
            }
        };
    }
    let stated = options.text(option);
    let usual = field.usual.as_ref().map(|usual| as_seated(session, usual));
    let blank = usual.as_ref().map_or("0", |usual| &usual.value);
    let is_plain_choice =
        [WEAPON.name, ROUNDS.name].contains(&option.name) && !field.choices.is_empty();
    html! {
        label.stated[stated.is_some() && !is_plain_choice] id=(id) {
            span { (label) @if option.name == "distance" { " (" (G::UNIT) ")" } }
            @match option.kind {
                _ if is_plain_choice => select name=(name) { (names_to_choose(&field.choices, stated.unwrap_or(blank))) },
                _ if !field.choices.is_empty() => select.usual[stated.is_none()] name=(name) {
                    optgroup label="As things stand" { option value="" { (choice_label(blank)) } }
                    optgroup label="For this attack" { (rows_to_choose(&field.choices, stated.unwrap_or(""))) }
                },
                OptKind::Number(least, most) => {
                    input type="number" name=(name) value=[stated] placeholder=(blank) min=(least) max=(most) title=(help);
                }
                _ => input name=(name) value=[stated] placeholder=(blank) autocomplete="off" title=(help);,
            }
            @if let Some(usual) = usual.as_ref().filter(|_| !is_plain_choice) {
                small { @if stated.is_some() { "in place of " (choice_label(blank)) } @else { (usual.source) } }
            }
        }
    }
}

/// Someone who makes their own choices is asked, and the odds assume that they choose as usual.
fn as_seated<G: Playable>(session: &FightState<G>, usual: &Usual) -> Usual {
    match usual
        .chooser
        .filter(|&(who, topic)| session.is_asked(who, topic))
    {
        Some(_) => Usual {
            value: "ask them".into(),
            source: format!("odds assume {}", usual.value),
            chooser: None,
        },
        None => usual.clone(),
    }
}
