//! The attack form, with its exact odds and the best options beside them.

use firefight_analysis::{Odds, advise, percent};
use firefight_campaign::{Attempt, Error, Session, declare};
use firefight_content::{Stocked, with_game};
use firefight_rules::options::{ACTIONS, ROUNDS, WEAPON};
use firefight_rules::{Fight, Id, Opt, OptKind, Options, Refusal};
use maud::{Markup, html};

use super::parts::{bars, button, hidden, label, options};
use super::question::question;
use crate::app::App;
use crate::fields::{Fields, url};

/// The options that make up a way of attacking, as against the situation that it is made in.
pub(crate) const REMEMBERED: [&str; 6] = ["weapon", "rounds", "aim-at", "spray", "called-shot", "actions"];
/// A game lists its commonest options first.
const ALWAYS_SHOWN: usize = 8;
const BEST_SHOWN: usize = 4;

/// What the form holds.
pub(super) struct Draft {
    pub attacker: Id,
    pub targets: Vec<Id>,
    options: Options,
    /// Names the phase that the form was filled in for.
    moment: String,
    /// It holds the attack just made, and the fight as it was before that.
    amending: bool,
}

impl Draft {
    /// A form from an earlier phase is dropped for whoever is up now.
    pub fn new<G: Stocked>(app: &App, fight: &Fight<G>, fields: &Fields) -> Option<Self> {
        // A new fight can be at the same point of its turn with someone else up.
        let up = fight.clock.up.map_or("", |who| fight.name_of(who));
        let (moment, blank) =
            (format!("{}.{}.{}.{up}", fight.cast.len(), fight.clock.turn, fight.clock.begun), Fields::default());
        let fields = if fields.text("moment") == moment { fields } else { &blank };
        let named = |name: &str| fight.find(name).ok().filter(|who| !fight.status[who.index()].gone);
        let attacker = fields.get("word").and_then(named).or(fight.clock.up).or_else(|| fight.present().next())?;
        let mut options = match fields.get("was") == Some(fight.name_of(attacker)) {
            true => fields.options(),
            false => app.habits().get(fight.name_of(attacker)).cloned().unwrap_or_default(),
        };
        let weapon = fight.chosen_weapon(attacker, &options).unwrap_or_else(|_| fight.usual_weapon(attacker));
        options.set(WEAPON.name, G::weapons(fight.kit(attacker))[weapon]);
        if options
            .text(&ROUNDS)
            .is_some_and(|rounds| !G::choices(fight, attacker, weapon, ROUNDS.name).iter().any(|fires| fires == rounds))
        {
            options.remove(&ROUNDS);
        }
        let first = fields
            .get("target")
            .and_then(named)
            .filter(|&target| target != attacker)
            .or_else(|| fight.usual_target(attacker));
        let also = fields.all("also").filter_map(named).filter(|&other| Some(other) != first && other != attacker);
        Some(Self { attacker, targets: first.into_iter().chain(also).collect(), options, moment, amending: false })
    }

    /// The last attack, with the options that the form now holds for it.
    fn amending<G: Stocked>(before: &Fight<G>, last: &Attempt, head: i64, fields: &Fields) -> Option<Self> {
        let (aim, _) = last.attack()?;
        let attack = declare(before, &aim.names, &aim.options.0).ok()?;
        let mut options = if fields.get("was").is_some() { fields.options() } else { aim.options.0 };
        if options.text(&WEAPON).is_none() {
            options = options.iter().filter(|option| option.0 != "spell").fold(
                Options::default(),
                |mut kept, (name, value)| {
                    kept.set(name, value);
                    kept
                },
            );
            options.set(WEAPON.name, G::weapons(before.kit(attack.attacker))[attack.weapon]);
        }
        let named = attack.targets.iter().copied().take(aim.names.len().saturating_sub(1).max(1));
        Some(Self {
            attacker: attack.attacker,
            targets: named.collect(),
            options,
            moment: head.to_string(),
            amending: true,
        })
    }
}

pub(crate) fn fragment(app: &App, fields: &Fields) -> Result<Markup, Error> {
    let Some(current) = app.campaign().current()? else { return Ok(html! {}) };
    with_game!(current.fight.system, G => {
        let session = app.campaign().session::<G>(current.head)?;
        panel(app, current.head, &session, Draft::new(app, &session.fight, fields).as_ref(), fields)
    })
}

pub(super) fn panel<G: Stocked>(
    app: &App,
    head: i64,
    session: &Session<G>,
    draft: Option<&Draft>,
    fields: &Fields,
) -> Result<Markup, Error> {
    if let Some((last, base)) = session.last_attack.as_ref().and_then(|last| Some((last, last.base?)))
        && fields.number("amend") == Some(head)
    {
        let before = app.campaign().session::<G>(base)?;
        let amendment =
            Draft::amending(&before.fight, last, head, fields).map(|draft| form(&before.fight, &draft, None));
        return Ok(
            html! { section #action .panel aria-label="Amend the last attack" { (amendment.unwrap_or_default()) } },
        );
    }
    Ok(html! {
        section #action .panel aria-label="Attack" {
            @if let (Some(asked), Some(pending)) = (session.asked(), &session.pending) {
                div id={ "question-" (pending.attempt.answered) } { (question(&asked, "/command", hidden("verb", "answer"))) }
                (button(&["cancel"], "Cancel this action"))
                div.pending { (super::log::lines(&pending.working)) }
            } @else if session.ended {
                h2 { "The fight has ended" }
                p { "Give first aid from each card's menu, then rest. The players' wounds and ammunition carry into the next fight." }
                div.row { (button(&["rest", "1", "hour"], "Rest an hour")) (button(&["rest", "8", "hours"], "8 hours")) (button(&["rest", "1", "day"], "A day")) }
                p { a href="/prepare" { "Prepare the next fight" } }
            } @else if let Some(draft) = draft {
                @if let Some(outcome) = session.outcome() { div.outcome role="status" { b { (outcome) } (button(&["end"], "End the fight")) } }
                (form(&session.fight, draft, session.last_attack.as_ref().map(|_| head)))
            }
        }
    })
}

fn field<G: Stocked>(fight: &Fight<G>, draft: &Draft, option: &Opt) -> Markup {
    let weapon = fight.chosen_weapon(draft.attacker, &draft.options).unwrap_or(0);
    let (name, value) = (format!("--{}", option.name), draft.options.text(option).unwrap_or(""));
    let choices = if option.name == ACTIONS.name {
        (1..=4).map(|count| count.to_string()).collect()
    } else {
        G::choices(fight, draft.attacker, weapon, option.name)
    };
    let is_whole = [WEAPON.name, ROUNDS.name].contains(&option.name);
    html! {
        label.check[option.kind == OptKind::Flag] title=(option.help) {
            @if option.kind != OptKind::Flag { span { (label(option.name)) } }
            @match option.kind {
                OptKind::Flag => { input type="checkbox" name=(name) value="yes" checked[draft.options.flag(option)]; (label(option.name)) },
                _ if !choices.is_empty() || is_whole => select name=(name) disabled[choices.is_empty()] { (options((!is_whole).then_some("usual"), &choices, value)) },
                OptKind::Number(least, most) => input type="number" name=(name) value=(value) min=(least) max=(most);,
                OptKind::Name => input name=(name) value=(value) autocomplete="off";,
            }
        }
    }
}

/// `amendable` is the entry of the attack just made.
fn form<G: Stocked>(fight: &Fight<G>, draft: &Draft, amendable: Option<i64>) -> Markup {
    let attacker = fight.name_of(draft.attacker);
    let attack = fight.declare(draft.attacker, &draft.targets, &draft.options);
    let verdict = attack.as_ref().map_err(Refusal::clone).and_then(|attack| fight.allows(attack));
    // Spells are listed among the weapons.
    let (common, rare) = G::OPTIONS.split_at(ALWAYS_SHOWN);
    let rare = || rare.iter().filter(|option| option.name != "spell");
    let in_use =
        rare().filter(|option| draft.options.text(option).is_some()).count() + draft.targets.len().saturating_sub(1);
    let whom = draft.targets.first().map_or("a barrier", |&target| fight.name_of(target));
    html! {
        form #attack method="post" action="/command" data-echo="/attack" {
            (hidden("moment", &draft.moment)) (hidden("was", attacker))
            div.duel {
                @if draft.amending {
                    (hidden("verb", "amend")) (hidden("amend", &draft.moment)) (hidden("flag", "afresh"))
                    span { "Amending: " b { (attacker) } " attacked " b { (whom) } }
                } @else {
                    (hidden("verb", "attack"))
                    select name="word" aria-label="Attacker" { (options(None, fight.present().map(|who| fight.name_of(who)), attacker)) }
                    span { "attacks " b { (whom) } }
                }
            }
            div.fields { @for option in common { (field(fight, draft, option)) } }
            @match &verdict {
                Ok(()) if draft.amending => button #roll .primary.wide data-key="a" data-without="target" { "Amend it, and keep the dice" kbd { "A" } },
                Ok(()) => button #roll .primary.wide data-key="a" { "Attack" kbd { "A" } },
                Err(why) => div.forbidden {
                    span { (label(&why.0.replace(" --", " ").replace('`', "").replace('-', "‑"))) "." }
                    @if attack.is_ok() { button name="force" value="force" data-without=[draft.amending.then_some("target")] { "Force it" } }
                },
            }
            @if draft.amending { button.quiet.wide type="button" data-load="/attack" { "Leave it as it was" } }
            @if let Some(head) = amendable {
                button #amend .quiet.wide type="button" data-key="m" data-load={ "/attack?amend=" (head) } { "Amend the last attack" kbd { "M" } }
            }
            @if let (Ok(attack), false) = (&attack, draft.targets.is_empty()) { (odds(&Odds::of(fight, attack, false))) }
            @if !draft.amending { (best(fight, draft)) }
            details #more {
                summary { "More options" @if in_use > 0 { " " span.tag { (in_use) " set" } } }
                div.fields { @for option in rare() { (field(fight, draft, option)) } }
                fieldset.row hidden[draft.amending] disabled[draft.amending] {
                    legend { "More targets" }
                    @for who in fight.present().filter(|&who| who != draft.attacker && draft.targets.first() != Some(&who)) {
                        label.check { input type="checkbox" name="also" value=(fight.name_of(who)) checked[draft.targets.contains(&who)]; (fight.name_of(who)) }
                    }
                }
            }
        }
    }
}

fn odds(odds: &Odds) -> Markup {
    let mut people = odds.people.iter().filter(|person| !person.idle);
    html! {
        div #odds aria-live="polite" {
            @if let Some(first) = people.next() {
                p.figures {
                    span { b { (percent(first.hit)) } "to hit" }
                    span { b { (percent(first.down)) } "to drop" }
                    @if let (Some((effect, chance)), Some(0.0)) = (first.effects.first(), first.mean_damage) { span { b { (percent(*chance)) } (effect) } }
                    @else if let Some(mean) = first.mean_damage { span { b { (format!("{mean:.1}")) } "Life Points" } }
                }
                (bars(first.bars.iter().map(|(name, chance)| (name.as_str(), *chance))))
                ul.tags { @for (name, chance) in &first.effects { li { (name) " " b { (percent(*chance)) } } } }
            }
            @for other in people {
                p.also { b { (other.name) } ": hurt " (percent(1.0 - other.bars[0].1)) ", down " (percent(other.down)) }
            }
            @if let Some(caveat) = &odds.caveat { p.muted { (caveat) } }
        }
    }
}

fn best<G: Stocked>(fight: &Fight<G>, draft: &Draft) -> Markup {
    let Some(&target) = draft.targets.first() else { return html! {} };
    let mut situation = Options::default();
    draft
        .options
        .iter()
        .filter(|option| option.0 == ACTIONS.name || !REMEMBERED.contains(&option.0))
        .for_each(|(name, value)| situation.set(name, value));
    let (attacker, advice) = (fight.name_of(draft.attacker), advise(fight, draft.attacker, &[target], &situation));
    // The best two of each weapon, so that one gun's every rate of fire does not fill the list.
    let alike = |index: usize| {
        advice[..index]
            .iter()
            .filter(|other| other.options.text(&WEAPON) == advice[index].options.text(&WEAPON))
            .count()
    };
    let advice: Vec<_> = (0..advice.len())
        .filter(|&index| advice[index].hit > 0.0 && alike(index) < 2)
        .map(|index| &advice[index])
        .collect();
    let link = |chosen: &Options| {
        let who = [
            ("moment", draft.moment.as_str()),
            ("word", attacker),
            ("was", attacker),
            ("target", fight.name_of(target)),
        ]
        .map(|(name, value)| (name.to_owned(), value));
        url(
            "/attack",
            who.into_iter()
                .chain(situation.iter().chain(chosen.iter()).map(|(name, value)| (format!("--{name}"), value))),
        )
    };
    let described = |(name, value): (&str, &str)| match name {
        "weapon" => value.into(),
        "rounds" => firefight_rules::names::counted(value.parse::<i32>().unwrap_or(0), "round", "rounds"),
        _ if value == "yes" => name.replace('-', " "),
        _ => format!("at {}", value.replace('_', " ")),
    };
    html! {
        @if !advice.is_empty() {
            h2 { "Best options" small { "drop · hurt" } }
            ol.best { @for one in advice.iter().take(BEST_SHOWN) {
                li { button type="button" data-load=(link(&one.options)) {
                    span { (one.options.iter().map(described).collect::<Vec<_>>().join(", ")) @if one.friends_caught > 0 { " " span.tag { "catches friends" } } }
                    b { (percent(one.down)) } span { (percent(one.hurt)) }
                } }
            } }
        }
    }
}
