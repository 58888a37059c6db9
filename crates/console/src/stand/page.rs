//! The stand's page.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use askama::Template;
use seatline_app::records;
use seatline_core::{EntryId, Event, EventKind, GuestField, List, Role, Status, UndoableAction};
use seatline_http::page::Frame;
use seatline_http::phrases::{closure, newcomers_waits};
use seatline_http::problem::Result;
use seatline_words::english::capitalised;
use seatline_words::{ENGLISH, Words};

use super::floor::{self, Party, Spot, Tile};
use super::messages::{Messages, Unsent};
use super::{ACCESSIBLE, AREA};
use crate::StaffRequest;
use crate::ui::Answers;

const MOST_WAITING: usize = 100;
const MOST_SERVED: usize = 400;
const UNDOABLE: usize = 4;
const UNDOABLE_FOR: Duration = Duration::from_secs(30 * 60);

/// It holds nothing random but `key`, which a stream leaves empty, so the same state always reads the same.
#[derive(Template)]
#[template(path = "console/stand.html")]
pub(super) struct Stand<'a> {
    pub frame: Frame,
    pub request: &'a StaffRequest,
    /// Those in line first, in its order.
    pub parties: Vec<Party>,
    pub messages: Messages,
    pub undoable: Vec<(UndoableAction, String)>,
    /// The latest texts from those who are no longer above: whose, their name, and the words.
    pub other_texts: Vec<(EntryId, String, String)>,
    pub key: String,
    /// What went wrong with a tap, and what had been typed for a walk-in.
    pub alert: Option<String>,
    pub typed: Answers,
}

impl<'a> Stand<'a> {
    pub async fn new(request: &'a StaffRequest) -> Result<Self> {
        let (engine, list) = (&request.site.engine, &*request.list);
        engine.learn_waits(&request.handle).await;
        let served = list.entries().filter(|entry| entry.status.holds_seats()).take(MOST_SERVED);
        let entries = list.line(None, None, MOST_WAITING).into_iter().chain(served).cloned().collect();
        let (waits, now) = (request.handle.waits(), engine.now());
        let described = engine.describe(list, entries).await?;
        let called = described.iter().map(|party| &*party.entry).filter(|entry| entry.status == Status::Invited);
        Ok(Self {
            messages: Messages::about(request, called).await?,
            frame: Frame {
                brand: None,
                source: Some(request.at("/stand")),
                ..Frame::for_staff(request.head(), "Host stand")
            },
            parties: described.iter().map(|described| Party::of(request, described, &waits, now)).collect(),
            undoable: undoable(request).await?,
            other_texts: other_texts(request).await?,
            key: String::new(),
            alert: None,
            typed: Answers::default(),
            request,
        })
    }

    pub fn awaits_message(&self) -> bool {
        self.messages.outage.is_some() || self.messages.unsent.values().any(|unsent| *unsent != Unsent::Lost)
    }

    fn is_being_messaged(&self, party: &Party) -> bool {
        self.messages.unsent.get(&party.id) == Some(&Unsent::OnItsWay)
    }

    fn is_unmessaged(&self, party: &Party) -> bool {
        self.messages.unsent.get(&party.id).is_some_and(|unsent| *unsent != Unsent::OnItsWay)
    }

    fn list(&self) -> &List {
        &self.request.list
    }

    fn that_are(&self, status: Status) -> Vec<&Party> {
        self.parties.iter().filter(|party| party.status == status).collect()
    }

    /// Everyone who is seated, on a list without tables.
    fn seated_anywhere(&self) -> Vec<&Party> {
        self.that_are(Status::Joined).into_iter().filter(|party| party.table.is_none()).collect()
    }

    fn next(&self) -> Option<(&Party, Option<Spot>)> {
        let (entry, table) = self.list().next_party(None)?;
        let spot = table.map(|table| Spot::of(self.list(), self.list().pool(table)));
        Some((self.parties.iter().find(|party| party.id == entry.id)?, spot))
    }

    fn tiles(&self) -> Vec<Tile<'_>> {
        floor::tiles(self.list(), &self.parties)
    }

    fn areas(&self) -> BTreeSet<String> {
        self.list().pools().filter_map(|table| self.list().attributes_of(table.id).remove(AREA)).flatten().collect()
    }

    /// Where every table is step-free, or none is, asking for one could not help.
    fn offers_step_free(&self) -> bool {
        let any =
            |answer| self.list().innermost_pools().any(|table| floor::is_accessible(self.list(), table.id) == answer);
        any(true) && any(false)
    }

    fn has_typed_wishes(&self) -> bool {
        [AREA, ACCESSIBLE, "accessibility_needs"].iter().any(|name| self.typed.text(name).is_some())
    }

    fn takes_needs(&self) -> bool {
        self.list().settings().asks_for(GuestField::AccessibilityNeeds)
    }

    fn quotes(&self) -> Vec<(String, String)> {
        newcomers_waits(ENGLISH, self.list(), &self.request.handle.waits(), Words::brief_estimate)
    }

    fn closure(&self) -> Option<String> {
        closure(&self.request.site, ENGLISH, self.request.head())
    }

    /// Outside its hours it takes a manager, and a change to them.
    fn can_reopen(&self) -> bool {
        let mut head = self.request.head().clone();
        (head.settings.open, head.settings.opens_at) = (true, None);
        head.is_open(self.request.site.engine.now())
    }

    fn closing(&self) -> Option<String> {
        let zone = self.request.head().time_zone.rules();
        Some(
            self.list().settings().closes_at?.timestamp().to_zoned_datetime(zone.clone()).strftime("%R %Z").to_string(),
        )
    }

    fn may_set_up(&self) -> bool {
        self.request.role >= Role::Manager
    }

    fn typed(&self, name: &str) -> &str {
        self.typed.text(name).unwrap_or_default()
    }

    fn is_size(&self, size: u32) -> bool {
        self.typed.text("size").unwrap_or("2") == size.to_string()
    }
}

async fn undoable(request: &StaffRequest) -> Result<Vec<(UndoableAction, String)>> {
    let engine = &request.site.engine;
    let (mut list, mut undoable) = engine.undoable_actions(&request.handle, &request.list).await?;
    undoable.retain(|done| engine.now().since(done.at) < UNDOABLE_FOR);
    undoable.truncate(UNDOABLE);
    let entries = engine.entries(&mut list, undoable.iter().map(|done| done.entry).collect::<Vec<_>>()).await?;
    let described = engine.describe(&list, entries.into_values().filter(|entry| !entry.is_erased()).collect()).await?;
    let names: HashMap<_, _> = described.iter().map(|party| (party.entry.id, floor::name(party))).collect();
    let worded = |done: UndoableAction| {
        names.get(&done.entry).map(|name| what_was_done(&list, &done, name)).map(|words| (done, words))
    };
    Ok(undoable.into_iter().filter_map(worded).collect())
}

async fn other_texts(request: &StaffRequest) -> Result<Vec<(EntryId, String, String)>> {
    let (engine, mut list) = (&request.site.engine, request.list.clone());
    let mut replies = records::replies(engine, list.head().id, engine.now().minus(UNDOABLE_FOR), UNDOABLE).await?;
    replies
        .retain(|reply| reply.entry.and_then(|id| list.entry(id)).is_none_or(|entry| entry.status == Status::Joined));
    let entries = engine.entries(&mut list, Vec::from_iter(replies.iter().filter_map(|reply| reply.entry))).await?;
    let senders = engine.describe(&list, entries.into_values().collect()).await?;
    let text = |reply: Event| {
        let sender = senders.iter().find(|sender| Some(sender.entry.id) == reply.entry)?;
        Some((sender.entry.id, floor::name(sender), reply.note?))
    };
    Ok(replies.into_iter().filter_map(text).collect())
}

fn what_was_done(list: &List, done: &UndoableAction, name: &str) -> String {
    let table = done.after.seats.first().or(done.before.seats.first()).map(|table| ENGLISH.pool_name(list, *table));
    let place = |word| table.map(|table| format!(" {word} {table}")).unwrap_or_default();
    match done.kind {
        EventKind::Invited => format!("Called {name}{}", place("for")),
        EventKind::Joined => format!("Seated {name}{}", place("at")),
        EventKind::Moved => format!("Moved {name}{}", place("to")),
        EventKind::Finished => format!("{name} finished{}", place("at")),
        EventKind::Expired => format!("{name} did not show"),
        EventKind::Cancelled => format!("Removed {name}"),
        _ => format!("Added {name}"),
    }
}
