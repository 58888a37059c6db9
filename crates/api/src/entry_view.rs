//! Answering with entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use seatline_app::Done;
use seatline_app::entries::Acted;
use seatline_core::{Entry, EntryId, List, NamedFields};
pub(super) use seatline_engine::EntryView;
use seatline_engine::{Described, Purpose};
use seatline_http::json;
use seatline_http::problem::{Problem, Result};

use super::access::Access;
use super::{collection, ids, refusals, status_of};
use crate::fields::Fields;
use crate::members::{Object, member, members};

/// What the database had to say about some entries. A student's plain ones need nothing from it.
pub(super) struct Fetched(BTreeMap<EntryId, (Described, Actors)>);

struct Actors {
    entered_by: String,
    boosted_by: Option<String>,
}

impl Actors {
    async fn of(access: &Access, described: &Described) -> Result<Self> {
        let engine = &access.site.engine;
        let boosted_by = match described.annotations.boosted_by.filter(|_| access.student().is_none()) {
            Some(actor) => Some(ids::actor_text(engine, actor).await?),
            None => None,
        };
        Ok(Self { entered_by: ids::actor_text(engine, described.entry.entered_by).await?, boosted_by })
    }
}

fn is_plain(list: &List, entry: &Entry) -> bool {
    !(entry.annotated || entry.referrer.is_some() || entry.is_erased() || entry.entered_by.is_staff())
        && list.student_of(entry.person).is_some()
}

impl Fetched {
    pub async fn about(access: &Access, list: &List, entries: impl IntoIterator<Item = &Arc<Entry>>) -> Result<Self> {
        let wanted: Vec<_> = entries.into_iter().filter(|entry| !is_plain(list, entry)).cloned().collect();
        if wanted.is_empty() {
            return Ok(Self(BTreeMap::new()));
        }
        // Boxed, so that the requests which never get here need not carry room for it.
        Box::pin(async { Self::of(access, access.site.engine.describe(list, wanted).await?).await }).await
    }

    async fn of(access: &Access, all: impl IntoIterator<Item = Described>) -> Result<Self> {
        let mut fetched = BTreeMap::new();
        for described in all {
            let actors = Actors::of(access, &described).await?;
            fetched.insert(described.entry.id, (described, actors));
        }
        Ok(Self(fetched))
    }
}

pub(super) async fn one(access: &Access, list: &List, entry: &Arc<Entry>) -> Result<Response> {
    let fetched = Fetched::about(access, list, [entry]).await?;
    Ok(json::written(|bytes| append(bytes, &fetched.view(access, list, entry), access.fields)))
}

pub(super) async fn page(
    access: &Access,
    list: &List,
    entries: Vec<Arc<Entry>>,
    next: Option<String>,
) -> Result<Response> {
    let fetched = Fetched::about(access, list, &entries).await?;
    Ok(collection::written(entries, next, |bytes, entry| {
        append(bytes, &fetched.view(access, list, &entry), access.fields)
    }))
}

/// The entry as the command left it, even if the same batch or a later one has changed it since.
pub(super) async fn decided(access: &Access, acted: Done<Acted>) -> Result<Response> {
    let (list, Acted { entry, position, effect, .. }) = (&acted.list, &acted.value);
    let fetched = match (!is_plain(list, entry)).then(|| acted.describe_newcomer()).flatten() {
        Some(described) => Box::pin(Fetched::of(access, [described])).await,
        None => Fetched::about(access, list, [entry]).await,
    };
    let fetched = fetched.map_err(Problem::after_commit)?;
    let view = EntryView { position: *position, ..fetched.view(access, list, entry) };
    Ok((status_of(*effect), json::written(|bytes| append(bytes, &view, access.fields))).into_response())
}

members!(ENTRY, append_own: EntryView {
    id, status, person, email, phone, name, applicant, language, pools, wants, granted, offered, reserved_for,
    credits, party_size, group_reservation_id, number, position, wait_reason, obstacles, tier,
    rank, weight, shares_draw, draw_batch_id, tie_breaker, priority_score, priority_boost,
    boosted_by, boost_reason, referral_code, referred_by, referrer, referral_count,
    referral_hold, replaces, source, utm, consent_given, consent_timestamp, consent_text,
    unsubscribed, bounced, sms_consent,
    ip_hash, entered_by, entry_reason, metadata, signup_time, invited_at, channel,
    response_deadline, reach, responded_at, offers_lapsed, joined_at, declined_at, cancelled_at,
    ended_at, cancel_reason, erased;
    named, status_url
});
members!(NAMED, append_named: NamedFields {
    ticket_class, seat_category, seating_area, appointment_type, term, program_id, grade,
    accessibility_needs, application_id, priority_reason, priority_verified, capacity_snapshot;
});

/// The same JSON as serialising gives, in half the time. A schedule has a dozen entries of eighty fields each.
pub(super) fn append(bytes: &mut Vec<u8>, view: &EntryView<'_>, fields: Fields) {
    let mut object = Object::new(bytes, fields.entry);
    append_own(&mut object, view);
    append_named(&mut object, &view.named);
    if let (true, Some(url)) = (object.wants_next(), &view.status_url) {
        member!(object.bytes, status_url, url);
    }
    object.end();
}

impl Fetched {
    pub fn view<'a>(&'a self, access: &Access, list: &'a List, entry: &'a Entry) -> EntryView<'a> {
        let (described, actors) = self.0.get(&entry.id).map(|(described, actors)| (described, actors)).unzip();
        let (site, is_staff) = (&access.site, access.student().is_none());
        let mut view = EntryView::new(list, entry, described, access.role());
        view.obstacles = refusals::views(&list.obstacles(entry, site.engine.now()));
        if let Some(actors) = actors {
            (view.entered_by, view.boosted_by) = (&actors.entered_by, actors.boosted_by.as_deref());
        }
        if !is_staff {
            (view.boost_reason, view.referral_hold) = (None, None);
        }
        if access.sees_credentials() && !entry.is_erased() {
            view.status_url = Some(site.links.url(Purpose::Status, list.head().id, entry));
        }
        view
    }
}
