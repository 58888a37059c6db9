//! What the tables of referrals are made of.

use std::collections::HashMap;

use seatline_core::{Contact, Entry, EntryId, ReferralHold, Role, Status};
use seatline_engine::Described;
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use crate::StaffRequest;
use crate::entries::called;
use crate::ui::{Answers, Cell, Link, Tone};

const ROWS: usize = 25;

/// One page of a table's entries.
pub(super) struct Page {
    pub ids: Vec<EntryId>,
    pub skipped: usize,
    pub links: Vec<Link>,
}

impl Page {
    /// `name` is the query's field for how many come before the page.
    pub fn of(request: &StaffRequest, query: &Answers, name: &str, all: impl IntoIterator<Item = EntryId>) -> Self {
        let skipped: usize = query.whole(name).ok().flatten().unwrap_or(0);
        let mut ids: Vec<_> = all.into_iter().skip(skipped).take(ROWS + 1).collect();
        let link = |label, skip: usize| {
            Link::new(label, format!("{}{}", request.path, query.query_with(name, Some(&skip.to_string()))))
        };
        let previous = (skipped > 0).then(|| link("Previous", skipped.saturating_sub(ROWS)));
        let next = (ids.len() > ROWS).then(|| link("Next", skipped + ROWS));
        ids.truncate(ROWS);
        Self { ids, skipped, links: previous.into_iter().chain(next).collect() }
    }

    pub fn entries<'a>(&'a self, request: &'a StaffRequest) -> impl Iterator<Item = &'a Entry> {
        self.ids.iter().filter_map(|id| request.list.entry(*id)).map(|entry| &**entry)
    }
}

/// Who is behind some entries, and behind their referrers.
pub(super) struct People<'a> {
    request: &'a StaffRequest,
    described: HashMap<EntryId, Described>,
}

impl<'a> People<'a> {
    pub async fn find(request: &'a StaffRequest, ids: impl IntoIterator<Item = EntryId>) -> Result<Self> {
        let with_referrer = |id| [Some(id), request.list.entry(id).and_then(|entry| entry.referrer)];
        let ids: Vec<_> = ids.into_iter().flat_map(with_referrer).flatten().collect();
        // Only their names are shown, so the request keeps the list that it has.
        let mut list = request.list.clone();
        let entries = request.site.engine.entries(&mut list, ids).await?;
        let described = request.site.engine.describe(&list, entries.into_values().collect()).await?;
        Ok(Self { request, described: described.into_iter().map(|one| (one.entry.id, one)).collect() })
    }

    pub fn called(&self, id: EntryId) -> String {
        self.described.get(&id).map(called).unwrap_or_default()
    }

    /// With a way to reach them, unless that is all there is to call them by.
    pub fn name(&self, id: EntryId) -> Cell {
        let Some(one) = self.described.get(&id) else { return Cell::default() };
        let (name, Contact { email, phone, .. }) = (called(one), &one.contact);
        let ways = [email.as_ref().map(ToString::to_string), phone.as_ref().map(ToString::to_string)];
        Cell::text(&name).note(ways.into_iter().flatten().find(|way| *way != name))
    }

    pub fn link(&self, id: EntryId) -> Cell {
        self.name(id).to(self.request.entry_page(id))
    }
}

pub(super) fn standing(request: &StaffRequest, entry: &Entry) -> Cell {
    Cell::text(match (request.list.position(entry), entry.status) {
        (Some(position), _) => format!("#{} in line", grouped(position)),
        (_, Status::Waiting) => "Waiting for the draw".into(),
        (_, Status::Invited) => "Invited".into(),
        (_, Status::Joined) => "Joined".into(),
        _ => "Unconfirmed".into(),
    })
}

/// What the entry does for its referrer.
pub(super) fn credit(entry: &Entry) -> Cell {
    let unconfirmed = (entry.status == Status::Unconfirmed).then_some("Not confirmed yet");
    match entry.referral_hold {
        Some(ReferralHold::ThrowawayDomain) => Cell::badge("Throwaway address", Tone::Warning),
        Some(ReferralHold::SameIp) => Cell::badge("Same network", Tone::Warning),
        Some(ReferralHold::Burst) => Cell::badge("One of a burst", Tone::Warning),
        Some(ReferralHold::Rejected) => Cell::badge("Rejected", Tone::Wrong),
        None if entry.credited => Cell::badge("Credited", Tone::Good),
        None => Cell::badge("No credit", Tone::Plain),
    }
    .note(unconfirmed)
}

pub(super) fn may_review(request: &StaffRequest) -> bool {
    request.role >= Role::Manager
}

pub(super) fn verdict_columns(request: &StaffRequest) -> impl Iterator<Item = &'static str> {
    may_review(request).then_some(["Count it", "Don't count it"]).into_iter().flatten()
}

/// The buttons for whichever verdicts would change something. They lead back to a referrer's page, or to the queue.
pub(super) fn verdicts(
    request: &StaffRequest,
    entry: &Entry,
    back: Option<EntryId>,
) -> impl Iterator<Item = Cell> + use<> {
    let back = back.map(|referrer| format!("&back={referrer}")).unwrap_or_default();
    let button = |label, intent, applies: bool| match applies {
        true => Cell::button(label, request.at(format!("/referrals/{}/review?intent={intent}{back}", entry.id))),
        false => Cell::default(),
    };
    let hold = entry.referral_hold;
    let buttons = [
        button("Approve", "approve", hold.is_some()),
        button("Reject", "reject", hold != Some(ReferralHold::Rejected)),
    ];
    may_review(request).then_some(buttons).into_iter().flatten()
}
