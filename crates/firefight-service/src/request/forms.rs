//! From a form's fields to the order or the edit that they make.

use std::str::FromStr;

use firefight_campaign::{ActionOrder, Answer, Arrival, FightOrder, Newcomer, Order};
use firefight_content::System;
use firefight_content::draft::{Edit, EntryName};
use firefight_content::party::MemberId;
use firefight_pages::fields::{AttackFields, Fields, OrderForm};
use firefight_rules::Id;

use super::types::{Change, DraftChange, FormOrder};
use crate::error::Error;

fn bad(form: &Fields, field: &'static str) -> Error {
    match form.owned(field) {
        Some(value) => Error::BadField { field, value },
        None if form.is_blank(field) => Error::BlankField,
        None => Error::MissingField { field },
    }
}

pub(super) fn optional<T: FromStr>(form: &Fields, field: &'static str) -> Result<Option<T>, Error> {
    let parsed = form.get(field).map(str::parse).transpose();
    parsed.map_err(|_| bad(form, field))
}

pub(super) fn required<T: FromStr>(form: &Fields, field: &'static str) -> Result<T, Error> {
    optional(form, field)?.ok_or_else(|| bad(form, field))
}

pub(super) fn game(form: &Fields, field: &'static str) -> Result<System, Error> {
    Ok(required::<String>(form, field)?.parse()?)
}

fn person(form: &Fields, field: &'static str) -> Result<Id, Error> {
    required(form, field).map(Id)
}

pub(super) fn order(form: &Fields) -> Result<FormOrder, Error> {
    if let Some(order) = form.get("order") {
        let order = serde_json::from_str(order).map_err(|_| bad(form, "order"))?;
        return Ok(FormOrder::Whole(order));
    }
    let kind = form.get(OrderForm::FIELD).and_then(OrderForm::named);
    let whole = |order: FightOrder| FormOrder::Whole(order.into());
    Ok(match kind.ok_or_else(|| bad(form, OrderForm::FIELD))? {
        OrderForm::Attack => attack(form)?,
        OrderForm::Amend => FormOrder::Whole(Order::Amend {
            options: form.options(),
            afresh: true,
            force: form.has("force"),
        }),
        OrderForm::Answer => FormOrder::Whole(Order::Answer(answer(form)?)),
        OrderForm::Move => FormOrder::Move {
            who: person(form, "who")?,
            to: required(form, "to")?,
        },
        OrderForm::FirstAid => whole(FightOrder::Act {
            who: person(form, "who")?,
            action: ActionOrder::FirstAid {
                patient: person(form, "patient")?,
            },
        }),
        OrderForm::SetFigure => FormOrder::SetFigure {
            who: person(form, "who")?,
            key: required(form, "key")?,
            value: required(form, "value")?,
        },
        OrderForm::Damage => whole(FightOrder::Damage {
            who: person(form, "who")?,
            damage: required(form, "damage")?,
            resist: form.has("resist"),
        }),
        OrderForm::AddFromTemplate => whole(FightOrder::Add(arrival(form)?)),
        OrderForm::AddMember => {
            let member = MemberId(required(form, "member")?);
            whole(FightOrder::Add(Newcomer::Member(member).into()))
        }
        OrderForm::BringBack => whole(FightOrder::Reveal {
            who: person(form, "who")?,
        }),
        OrderForm::SetLight => whole(FightOrder::SetLight {
            light: required(form, "value")?,
        }),
        OrderForm::SetAir => whole(FightOrder::SetAir {
            air: required(form, "value")?,
        }),
        OrderForm::Barrier => whole(FightOrder::Barrier {
            name: required(form, "name")?,
            material: required(form, "material")?,
        }),
        OrderForm::Surprise => whole(FightOrder::Surprise {
            side: form.owned("side"),
        }),
        OrderForm::Note => whole(FightOrder::Note {
            text: required(form, "text")?,
            secret: form.has("secret"),
        }),
        OrderForm::HouseRule => FormOrder::Whole(house_rule(form)?),
    })
}

fn attack(form: &Fields) -> Result<FormOrder, Error> {
    let fields = AttackFields::read(form);
    let first_target = fields.target.ok_or(Error::NoTarget)?;
    Ok(FormOrder::Attack {
        attacker: required(form, "attacker")?,
        targets: [first_target]
            .into_iter()
            .chain(fields.more_targets)
            .collect(),
        options: fields.options,
        force: form.has("force"),
    })
}

fn arrival(form: &Fields) -> Result<Arrival, Error> {
    Ok(Arrival {
        count: optional(form, "count")?,
        name: form.owned("name"),
        side: form.owned("side"),
        position: optional(form, "position")?,
        hidden: form.has("hidden"),
        ..Newcomer::Template(required(form, "template")?).into()
    })
}

/// It holds for the fight on the table and for later ones, as one step that can be undone.
fn house_rule(form: &Fields) -> Result<Order, Error> {
    Ok(Order::HouseRule {
        game: game(form, "game")?,
        key: required(form, "key")?,
        value: required(form, "value")?,
        now: true,
    })
}

pub(super) fn answer(form: &Fields) -> Result<Answer, Error> {
    if form.has("roll") {
        return Ok(Answer::Rolled);
    }
    if let Some(choice) = form.owned("choice") {
        return Ok(Answer::FacesOrResult(choice));
    }
    match (form.owned("faces"), form.get("result")) {
        (Some(faces), None) => Ok(Answer::Faces(faces)),
        (None, Some(result)) => {
            let marked = format!("={}", result.trim_start_matches('='));
            Ok(Answer::FacesOrResult(marked))
        }
        (Some(_), Some(_)) => Err(Error::TwoAnswers),
        (None, None) => Err(Error::NoAnswer),
    }
}

pub(super) fn draft_change(form: &Fields) -> Result<Change, Error> {
    let change = match form.get("do") {
        Some("new") => return Ok(Change::NewDraft(game(form, "value")?)),
        Some("sample") => {
            return Ok(Change::DraftFromSample {
                name: required(form, "value")?,
            });
        }
        Some("delete") => DraftChange::Delete,
        Some("text") => DraftChange::Text(form.as_typed("value").into()),
        _ => DraftChange::Edit(edit(form)?),
    };
    let draft = required(form, "n")?;
    Ok(Change::Draft { draft, change })
}

fn entry(form: &Fields) -> Result<EntryName, Error> {
    Ok(EntryName {
        name: required(form, "entry")?,
        namesakes: optional(form, "namesakes")?.unwrap_or(0),
    })
}

fn edit(form: &Fields) -> Result<Edit, Error> {
    Ok(match form.get("do") {
        Some("add") => Edit::AddTemplate {
            template: required(form, "value")?,
            count: form.owned("count"),
            side: form.owned("side"),
        },
        Some("party") => Edit::AddParty,
        Some("remove") => Edit::Remove {
            entry: entry(form)?,
        },
        Some("equip") => Edit::Equip {
            entry: entry(form)?,
            kind: required(form, "key")?,
            name: required(form, "value")?,
        },
        Some("unequip") => Edit::Unequip {
            entry: entry(form)?,
            kind: required(form, "key")?,
            name: form.text("value"),
        },
        Some("set") => Edit::Set {
            entry: form.has("entry").then(|| entry(form)).transpose()?,
            key: required(form, "key")?,
            value: form.text("value"),
        },
        _ => return Err(bad(form, "do")),
    })
}
