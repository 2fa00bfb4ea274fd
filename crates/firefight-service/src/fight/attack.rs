//! The attack form, read afresh from all that the page sends back with each change.

use firefight_analysis::sim::Watch;
use firefight_campaign::{AttackOrder, Audience, Participant, Target};
use firefight_pages::fields::AttackFields;
use firefight_pages::fight::{AttackForm, BestOption, Choosing, Offer, Purpose};
use firefight_rules::options::{SPRAY, WEAPON};
use firefight_rules::{Id, Options};

use super::last_choices::{LastChoices, Lifetime, only};
use super::people::{People, are_foes, names};
use crate::error::Error;

const BEST_SHOWN: usize = 4;
/// So that one gun's every rate of fire does not fill the list.
const BEST_OF_A_WEAPON: usize = 2;

/// There is none if nobody is left to attack. `amendable` is the entry of the attack just made.
pub(super) fn new_attack(
    people: &People,
    sent: &AttackFields,
    last_choices: &LastChoices,
    amendable: Option<i64>,
) -> Option<AttackForm> {
    let phase = people.session.phase_key();
    // A form from an earlier phase is dropped for whoever is up now.
    let blank = AttackFields::default();
    let sent = if sent.phase == phase { sent } else { &blank };
    let attacker = attacker(people, sent)?;
    let is_theirs = sent.drawn_for.as_ref() == Some(&attacker.name);
    let options = match (is_theirs, sent.is_made) {
        (true, false) => sent.options.clone(),
        (true, true) => only(&sent.options, |name| {
            Lifetime::of(name) >= Lifetime::ThePhase
        }),
        (false, _) => last_choices.of(people.session, attacker.id),
    };
    let choosing = choosing(people, attacker, phase, amendable);
    let barrier = sent
        .target
        .clone()
        .filter(|name| is_theirs && choosing.barriers.contains(name));
    let target = barrier.map(Target::Barrier).or_else(|| {
        let is_choosing = is_theirs && !sent.is_made;
        targets(people, attacker, sent, is_choosing).map(Target::People)
    });
    let order = target.map(|target| AttackOrder {
        attacker: attacker.id,
        target,
        options,
    });
    let offer = order.as_ref().ok_or(Error::NoTarget);
    let offer = offer.and_then(|order| offer_with_alternatives(people, order));
    Some(AttackForm {
        attacker: attacker.name.clone(),
        targets: order.map_or_else(Vec::new, |order| target_names(people, &order.target)),
        purpose: Purpose::Attack(choosing),
        offer: offer.map_err(|error| error.worded(Audience::Page)),
    })
}

/// The form for the attack that was `made` at `entry`, among `people` as they were before it.
pub(super) fn amendment(
    people: &People,
    made: &AttackOrder,
    entry: i64,
    sent: &AttackFields,
) -> Option<AttackForm> {
    let options = match sent.drawn_for {
        Some(_) => &sent.options,
        None => &made.options,
    };
    let weapon = |options| people.session.chosen_weapon(made.attacker, options).ok();
    // What the attack was made with stays on offer, but only for the same weapon.
    let kept = if weapon(options)? == weapon(&made.options)? {
        &made.options
    } else {
        &Options::default()
    };
    let order = AttackOrder {
        options: options.clone(),
        ..made.clone()
    };
    Some(AttackForm {
        attacker: people.get(made.attacker).name.clone(),
        targets: target_names(people, &made.target),
        purpose: Purpose::Amend {
            entry,
            back: sent.back.clone(),
        },
        offer: offer(people, &order, kept).map_err(|error| error.worded(Audience::Page)),
    })
}

fn attacker<'a>(people: &'a People, sent: &AttackFields) -> Option<&'a Participant> {
    let chosen = sent.attacker.as_deref().filter(|_| !sent.is_made);
    chosen
        .and_then(|name| people.called(name))
        .or_else(|| people.up())
        .or_else(|| people.present().find(|who| who.standing))
}

fn choosing(
    people: &People,
    attacker: &Participant,
    phase: String,
    amendable: Option<i64>,
) -> Choosing {
    let others = || people.present().filter(|who| who.id != attacker.id);
    Choosing {
        phase,
        attackers: names(
            people
                .present()
                .filter(|who| who.standing || who.id == attacker.id),
        ),
        foes: names(others().filter(|who| are_foes(attacker, who))),
        barriers: people.session.scene_controls().barriers,
        friends: names(others().filter(|who| !are_foes(attacker, who))),
        amendable,
    }
}

/// While the GM `is_choosing`, anyone will do. After an attack, or for another attacker, only a
/// standing foe will.
fn targets(
    people: &People,
    attacker: &Participant,
    sent: &AttackFields,
    is_choosing: bool,
) -> Option<Vec<Id>> {
    let other = |name: &String| people.called(name).filter(|who| who.id != attacker.id);
    let will_do = |who: &&Participant| is_choosing || (who.standing && are_foes(attacker, who));
    let chosen = sent.target.as_ref().and_then(other).filter(will_do);
    let first = chosen
        .map(|who| who.id)
        .or_else(|| people.session.usual_target(attacker.id))?;
    let more = sent
        .more_targets
        .iter()
        .filter(|_| is_choosing)
        .filter_map(other);
    let more = more.map(|who| who.id).filter(|&who| who != first);
    Some([first].into_iter().chain(more).collect())
}

fn target_names(people: &People, target: &Target) -> Vec<String> {
    match target {
        Target::People(targets) => names(targets.iter().map(|&who| people.get(who))),
        Target::Barrier(name) => vec![name.clone()],
    }
}

fn offer(people: &People, order: &AttackOrder, kept: &Options) -> Result<Offer, Error> {
    let system = people.session.system();
    Ok(Offer {
        attack: people.session.attack_form(order, kept)?,
        game_options: system.options(),
        unit: system.unit(),
        more_targets: Vec::new(),
        best: Vec::new(),
    })
}

fn offer_with_alternatives(people: &People, order: &AttackOrder) -> Result<Offer, Error> {
    let mut offer = offer(people, order, &Options::default())?;
    if let Target::People(targets) = &order.target {
        let options = &offer.attack.form.options;
        offer.more_targets = more_targets(people, order.attacker, targets, options);
        offer.best = best_options(people, order.attacker, targets[0], options);
    }
    Ok(offer)
}

/// Everyone else, if the weapon can take a second target.
fn more_targets(people: &People, attacker: Id, targets: &[Id], options: &Options) -> Vec<String> {
    let others = || {
        people
            .present()
            .filter(|who| who.id != attacker && who.id != targets[0])
    };
    let can_add = |second: &Participant| {
        people.session.is_lawful(&AttackOrder {
            attacker,
            target: Target::People(vec![targets[0], second.id]),
            options: only(options, |name| [WEAPON.name, SPRAY.name].contains(&name)),
        })
    };
    // Any that are ticked stay in sight, so that they can be unticked.
    if targets.len() > 1 || others().next().is_some_and(can_add) {
        names(others())
    } else {
        Vec::new()
    }
}

/// Other ways to attack the target, in the situation that `options` state.
fn best_options(people: &People, attacker: Id, target: Id, options: &Options) -> Vec<BestOption> {
    let situation = only(options, |name| Lifetime::of(name) == Lifetime::OneAttack);
    let ranked = people
        .session
        .advice(attacker, &[target], &situation, Watch::never());
    let mut best: Vec<BestOption> = Vec::new();
    // The form itself says what is wrong with a situation that the rules refuse.
    for advice in ranked.unwrap_or_default() {
        let weapon = advice.options.text(&WEAPON);
        let alike = best
            .iter()
            .filter(|shown| shown.advice.options.text(&WEAPON) == weapon);
        if advice.hit > 0.0 && alike.count() < BEST_OF_A_WEAPON && best.len() < BEST_SHOWN {
            let mut options = situation.clone();
            for (name, value) in advice.options.iter() {
                options.set(name, value);
            }
            best.push(BestOption { advice, options });
        }
    }
    best
}
