//! What the Prepare page shows, and what its forms and uploads do.

use firefight_campaign::Campaign;
use firefight_content::draft::{Draft, Edit};
use firefight_content::party::Turnout;
use firefight_content::{Problems, import};
use firefight_pages::prepare::{DraftName, OpenDraft, PreparePage, page_address};

use crate::drafts::{Drafts, NumberedDraft};
use crate::error::Error;
use crate::reply::Done;
use crate::request::{DraftChange, Upload};

/// If the draft that is wanted is gone, the latest is opened.
pub(crate) fn page(campaign: &Campaign, wanted: Option<usize>) -> Result<PreparePage, Error> {
    let drafts = Drafts(campaign);
    let all = drafts.all()?;
    let name = |NumberedDraft { number, draft }: &NumberedDraft| DraftName {
        number: *number,
        name: draft.name().into(),
        system: draft.system(),
    };
    let opened = |NumberedDraft { number, draft }: &NumberedDraft| -> Result<_, Error> {
        Ok(OpenDraft {
            number: *number,
            system: draft.system(),
            view: draft.view(&drafts.host_of(draft)?)?,
        })
    };
    let open = all.iter().find(|draft| Some(draft.number) == wanted);
    Ok(PreparePage {
        revision: campaign.revision()?,
        drafts: all.iter().map(name).collect(),
        open: open.or(all.last()).map(opened).transpose()?,
    })
}

pub(crate) fn add(campaign: &Campaign, draft: Draft) -> Result<Done, Error> {
    let number = Drafts(campaign).add(draft)?;
    Ok(Done::going_to(page_address(Some(number))))
}

pub(crate) fn change(
    campaign: &Campaign,
    number: usize,
    change: DraftChange,
) -> Result<Done, Error> {
    let drafts = Drafts(campaign);
    let is_kept = !matches!(change, DraftChange::Delete);
    drafts.replace(number, |draft| match change {
        DraftChange::Edit(edit) => {
            let host = drafts.host_of(&draft)?;
            draft
                .edited(&edit, &host)
                .map(Some)
                .map_err(stale_if_entry_is_gone)
        }
        DraftChange::Text(text) => {
            let typed = Draft::from_text("the text", text.as_bytes())?;
            let host = drafts.host_of(&typed)?;
            Ok(Some(typed.checked(&host)?))
        }
        DraftChange::Delete => Ok(None),
    })?;
    Ok(Done::going_to(page_address(is_kept.then_some(number))))
}

/// An entry goes by its name, so that a stale tab cannot edit its neighbour.
fn stale_if_entry_is_gone(problems: Problems) -> Error {
    let is_gone = |fault| matches!(fault, &firefight_content::Error::NoSuchEntry { .. });
    if problems.faults().any(is_gone) {
        Error::stale()
    } else {
        problems.into()
    }
}

pub(crate) fn turnout(is_one_off: bool) -> Turnout {
    if is_one_off {
        Turnout::OneOff
    } else {
        Turnout::Usual
    }
}

/// Its players become members, and from then on it refers to them.
pub(crate) fn start(campaign: &Campaign, number: usize, is_one_off: bool) -> Result<(), Error> {
    let drafts = Drafts(campaign);
    campaign.start(drafts.get(number)?.encounter(), turnout(is_one_off), None)?;
    if is_one_off {
        return Ok(());
    }
    drafts.replace(number, |draft| {
        let host = drafts.host_of(&draft)?;
        Ok(Some(draft.started(&host)?))
    })
}

/// An encounter file becomes a draft. Characters join the party, or the open draft if it is of
/// their game, or else a new one.
pub(crate) fn upload(campaign: &Campaign, upload: Upload) -> Result<Done, Error> {
    let Upload {
        name,
        bytes,
        draft: open,
        is_for_party,
    } = upload;
    if name.to_lowercase().ends_with(".toml") && !is_for_party {
        let added = add(campaign, Draft::from_text(&name, &bytes)?)?;
        return Ok(with_notes(added, vec![format!("{name} is loaded.")]));
    }
    let mut notes = vec![format!("{name} is imported.")];
    let imported = import::uploads(&[import::Upload { name, bytes }], None)?;
    let is_of_their_game = |&number: &usize| {
        let draft = Drafts(campaign).get(number);
        draft.is_ok_and(|draft| draft.system() == imported.encounter.system)
    };
    let done = if is_for_party {
        notes.extend(campaign.enlist(&imported.encounter)?.summary());
        Done::going_to(page_address(open))
    } else if let Some(number) = open.filter(is_of_their_game) {
        let taking_in = Edit::TakeIn(imported.encounter.clone());
        change(campaign, number, DraftChange::Edit(taking_in))?
    } else {
        add(campaign, Draft::from_import(&imported))?
    };
    notes.extend(imported.notes);
    Ok(with_notes(done, notes))
}

fn with_notes(done: Done, notes: Vec<String>) -> Done {
    let text = Some(notes.join("\n"));
    match notes.len() {
        1 => Done { say: text, ..done },
        _ => Done {
            report: text,
            ..done
        },
    }
}
