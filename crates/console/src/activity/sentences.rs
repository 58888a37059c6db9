//! What is on the record, in words.

use seatline_app::records::{Activity, What};
use seatline_core::{Capability, EventKind, Head};
use seatline_words::english::grouped;

use super::page_of;
use crate::StaffRequest;
use crate::entries::Names;
use crate::glossary::{Glossary, entry_fields, spoken};
use crate::nouns::{Nouns, nouns};
use crate::ui::Cell;

/// One action, or a run of like events.
pub(super) fn told(run: &[Activity], head: Option<&Head>, request: Option<&StaffRequest>, guests: &Names) -> Cell {
    let (act, head) = match (&run[0].what, head) {
        (What::Action(words), _) => return Cell::text(words),
        (What::Event(act), Some(head)) => (act, head),
        (What::Event(_), None) => return Cell::default(),
    };
    let is_about_the_same =
        |item: &Activity| item.act().is_some_and(|it| (it.entry, &it.pool) == (act.entry, &act.pool));
    let is_alone = run.len() == 1 || (act.entry.is_some() || act.pool.is_some()) && run.iter().all(is_about_the_same);
    let (count, Nouns { pool: pool_name, pools, .. }) = (grouped(run.len()), nouns(head.preset));
    let object = match (act.entry, act.kind) {
        (Some(entry), _) if is_alone => guests.in_a_sentence(head.id, entry).to_owned(),
        (Some(_), _) => format!("{count} entries"),
        (_, EventKind::PoolCreated | EventKind::PoolChanged) if is_alone => {
            let code = act.pool.as_deref().unwrap_or_default();
            let label = request.and_then(|request| request.list.pool_by_code(code)).map(|pool| pool.spec.label());
            match label {
                Some(label) => format!("the {pool_name} {label}"),
                None if !head.preset.has(Capability::ManyPools) => format!("a {pool_name}"),
                None => format!("the {pool_name} {code}"),
            }
        }
        (_, EventKind::PoolCreated | EventKind::PoolChanged) => format!("{count} {}", pools.to_lowercase()),
        _ if is_alone => "a student".into(),
        _ => format!("{count} students"),
    };
    let cell = Cell::text(match act.kind {
        EventKind::Edited => format!("Changed the {} of {object}", entry_fields(&act.revisions)),
        kind => sentence(kind, &object),
    });
    let moved = act.positions.filter(|(from, to)| run.len() == 1 && from != to);
    let changes = match act.kind {
        EventKind::ListChanged => Some(Glossary::of_settings(head).lines(&act.revisions)),
        EventKind::PoolChanged if is_alone => Some(Glossary::of_pools(head).lines(&act.revisions)),
        _ => moved.map(|(from, to)| format!("Position {} to {}", grouped(from), grouped(to))),
    };
    let notes: Vec<_> = changes
        .into_iter()
        .chain(act.note.clone())
        .chain(act.is_silent.then(|| "Nobody was told".into()))
        .filter(|note| !note.is_empty())
        .collect();
    let cell = cell.note((!notes.is_empty()).then(|| notes.join("\n")));
    match act.entry.filter(|_| is_alone) {
        Some(entry) => cell.to(page_of(head, &format!("/entries/{entry}"))),
        None => cell,
    }
}

fn sentence(kind: EventKind, object: &str) -> String {
    match kind {
        EventKind::ListCreated => "Created the list".into(),
        EventKind::DrawCommitted => "Committed to a draw".into(),
        EventKind::DrawClosed => "Closed entries to the draw".into(),
        EventKind::DrawRun => "Ran the draw".into(),
        EventKind::ListChanged => "Changed the list's settings".into(),
        EventKind::Created | EventKind::PoolCreated => format!("Added {object}"),
        EventKind::PoolChanged => format!("Edited {object}"),
        EventKind::PersonWithdrawn => format!("Withdrew {object}, whom the roster no longer has"),
        EventKind::PersonSaved => format!("Saved the record of {object}"),
        EventKind::OverrideGranted => format!("Granted an override to {object}"),
        EventKind::OverrideWithdrawn => format!("Withdrew an override from {object}"),
        EventKind::SignInsRevoked => format!("Signed out {object}"),
        EventKind::PetitionApproved => format!("Approved the petition of {object}"),
        EventKind::PetitionDenied => format!("Denied the petition of {object}"),
        EventKind::AdviceWithdrawn => format!("Took back what an adviser had allowed {object}"),
        EventKind::ReferralApproved => format!("Approved the referral of {object}"),
        EventKind::ReferralRejected => format!("Rejected the referral of {object}"),
        EventKind::ReferralHeld => format!("Held the referral of {object} for review"),
        EventKind::RequestChanged => format!("Changed the request of {object}"),
        EventKind::Readdressed => format!("Replaced the address of {object}"),
        EventKind::AddressMended => format!("Let mail go again to {object}"),
        EventKind::Bounced => format!("Heard that mail to {object} came back"),
        EventKind::Written => format!("Wrote to {object}"),
        EventKind::Forewarned => format!("Told {object} that they are next"),
        EventKind::Erased => "Erased personal data".into(),
        EventKind::Queued => format!("Put {object} in line"),
        EventKind::Joined => format!("Gave a seat to {object}"),
        EventKind::Declined => format!("Declined for {object}"),
        EventKind::Extended => format!("Extended the deadline of {object}"),
        EventKind::TierChanged => format!("Changed the tier of {object}"),
        EventKind::ReferralCredited => format!("Credited a referral to {object}"),
        EventKind::ReferralRevoked => format!("Took back a referral from {object}"),
        // The other kinds are named by their verb.
        _ => format!("{} {object}", spoken(kind.as_str())),
    }
}
