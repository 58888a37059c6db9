//! The feed of every change to a list.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use seatline_core::{Entry, Event, List, ListId};
use seatline_engine::{Engine, ListHandle, Result};
use seatline_store::Transaction;

/// The last event that a poller has had. A database that goes back in time gives its number to another event, but not
/// its sequence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cursor {
    list: u32,
    id: u64,
    sequence: u64,
}

impl Cursor {
    pub fn at(list: ListId, event: Option<&Event>) -> Self {
        let (id, sequence) = event.map_or((0, 0), |event| (event.id, event.sequence));
        Self { list: list.get(), id, sequence }
    }

    /// Itself, or else the last event before it that the list still has.
    fn in_list(self, tx: &Transaction<'_>, list: ListId) -> seatline_store::Result<Self> {
        if self.list != list.get() {
            return Ok(Self::at(list, None));
        } else if self == Self::at(list, tx.events_by_id(list, &[self.id])?.first()) {
            return Ok(self);
        }
        let last = tx.last_event_where(list, |event| event.id < self.id && event.sequence < self.sequence)?;
        Ok(Self::at(list, last.as_ref()))
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{}-{}", self.list, self.id, self.sequence)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let numbers: Option<Vec<i64>> = text.split('-').map(|number| number.parse().ok()).collect();
        let Some(&[list, id, sequence]) = numbers.as_deref() else { return Err(()) };
        Ok(Self { list: list.try_into().map_err(drop)?, id: id.cast_unsigned(), sequence: sequence.cast_unsigned() })
    }
}

/// Where the cursor stands in the list as it now is, the events after that, and the entries that they are about.
pub async fn changes(
    engine: &Engine,
    handle: &ListHandle,
    after: Cursor,
    limit: usize,
) -> Result<(Arc<List>, (Cursor, Vec<Event>, Vec<Entry>))> {
    let id = handle.state().head().id;
    let read = engine.read_with(handle, move |tx| {
        let from = after.in_list(tx, id)?;
        let events = tx.events_after(id, from.id, limit)?;
        let mut entries: Vec<_> = events.iter().filter_map(|event| event.entry).collect();
        entries.sort_unstable();
        entries.dedup();
        Ok((from, events, tx.entries(id, &entries)?))
    });
    read.await
}
