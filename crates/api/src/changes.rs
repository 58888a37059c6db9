//! Every event of a list in the order of their commits, for another system to poll.
//!
//! A list's events are numbered without gaps under the lock on its row, so a snapshot on any node has all of them up
//! to some number, and none beyond.

use std::collections::HashMap;

use seatline_app::records;
use seatline_app::records::Cursor;
use seatline_core::{Credits, Entry, List};
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::Paging;
use super::events::EventView;
use super::ids;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_changes))
}

#[derive(Serialize, ToSchema)]
struct Changes {
    items: Vec<Change>,
    /// The `cursor` to ask with next. It is never null, and stays the same while nothing happens.
    next: String,
    /// Whether more is waiting now.
    has_more: bool,
    /// The list no longer has the event that `cursor` named, as after a restore. Some that you were given have been
    /// undone, so compare your records with an export. The items go on from the last event that is still there.
    rewound: bool,
}

#[derive(Serialize, ToSchema)]
struct Change {
    #[serde(flatten)]
    event: EventView,
    /// It rises from each event to the next, with gaps.
    sequence: u64,
    /// The id of the entry that it is about.
    entry: Option<String>,
    /// Whose entry or record that is: their roster id, if they have one and it has not been erased.
    person: Option<String>,
    /// The entry's pools as they are now, or were when it ended.
    pools: Vec<String>,
    /// What it is worth, on a term.
    credits: Option<Credits>,
}

/// List every change to a list
///
/// Events come in the order in which they were committed, with none skipped, from whichever node is asked. Keep `next`
/// and ask again with it. With no `cursor` they begin at the list's first.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/changes", tag = "lists", params(Paging),
    responses((status = 200, description = "Events, oldest first", body = Changes)))]
async fn list_changes(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Changes>> {
    let (id, page) = (staff.list.head().id, paging.page::<Cursor>()?);
    let (given, fetch) = (page.cursor.unwrap_or(Cursor::at(id, None)), page.fetch());
    let read = records::changes(&staff.site.engine, &staff.handle, given, fetch);
    let (list, (from, mut events, entries)) = read.await?;
    let has_more = page.cut(&mut events, |_| from).is_some();
    let next = events.last().map_or(from, |last| Cursor::at(id, Some(last)));
    let entries: HashMap<_, _> = entries.iter().map(|entry| (entry.id, entry)).collect();
    let mut items = Vec::with_capacity(events.len());
    for event in events {
        let entry = event.entry.and_then(|id| entries.get(&id).copied());
        let of_record = || event.facts.person.map(|person| ids::person_text(&list, person));
        items.push(Change {
            sequence: event.sequence,
            entry: event.entry.map(|entry| list.entry_id(entry).to_string()),
            person: entry.map(|entry| ids::holder_text(&list, entry)).or_else(of_record),
            pools: entry
                .iter()
                .flat_map(|entry| entry.pools())
                .map(|pool| list.pool(*pool).spec.code.clone())
                .collect(),
            credits: entry.filter(|entry| has_credits(&list, entry)).map(|entry| list.credits_of(entry)),
            event: EventView::new(&staff.site.engine, &list, event).await?,
        });
    }
    Ok(Json(Changes { items, next: next.to_string(), has_more, rewound: from != given }))
}

fn has_credits(list: &List, entry: &Entry) -> bool {
    entry.pools().iter().any(|pool| list.pool(*pool).spec.credits.is_some())
}
