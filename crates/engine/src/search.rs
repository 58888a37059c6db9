//! Looking for entries within a budget of time, so that a search of a million answers as soon as one of a hundred.

use std::sync::Arc;
use std::time::{Duration, Instant};

use seatline_core::{Confirm, Entry, EntryId, GuestField, List, ListId, Status, Time};
use seatline_store::{EntrySearch, Transaction};

use crate::{Engine, ListHandle, Result};

const PAGE: usize = 50;
const BUDGET: Duration = Duration::from_millis(200);
const CANDIDATES: usize = 500;
const IDS_AT_A_TIME: u32 = 25_000;

pub struct Found {
    pub list: Arc<List>,
    /// Newest first.
    pub entries: Vec<Arc<Entry>>,
    /// Where to go on from, because the page is full or the time ran out.
    pub before: Option<u32>,
    pub is_page_full: bool,
}

impl Engine {
    pub async fn search_entries(
        &self,
        handle: &ListHandle,
        mut search: EntrySearch,
        before: Option<u32>,
    ) -> Result<Found> {
        let state = handle.state();
        // Where one address may apply for several children, it names more than one person.
        // So it does where nothing is confirmed, and each visit with other details is a person apart.
        if let [word] = &search.words[..]
            && !state.settings().asks_for(GuestField::Applicant)
            && !(state.settings().confirm == Confirm::None && word.contains('@'))
            && let Some(person) = state.person_named_by(word)
        {
            (search.words, search.person) = (Vec::new(), Some(person));
        }
        let (id, end) = (
            state.head().id,
            if search.goes_by_people() { state.next_person().get() } else { state.next_entry().get() },
        );
        let (list, (entries, before)) = (self.read_with(handle, move |tx| {
            let (mut ids, before) = look(tx, id, search, before.map_or(end, |before| before.min(end)))?;
            ids.sort_unstable();
            Ok((tx.entries(id, &ids)?, before))
        }))
        .await?;
        Ok(Found {
            list,
            is_page_full: entries.len() >= PAGE,
            entries: entries.into_iter().rev().map(Arc::new).collect(),
            before,
        })
    }

    /// An entry's status at an earlier time, and its position if it was waiting. `None` if it did not exist yet.
    pub async fn standing_at(
        &self,
        handle: &ListHandle,
        entry: EntryId,
        time: Time,
    ) -> Result<Option<(Status, Option<u32>)>> {
        let id = handle.state().head().id;
        let (list, (past, mut entries)) =
            self.read_with(handle, move |tx| Ok((tx.past(id, time)?, tx.entries(id, &[entry])?))).await?;
        self.blocking(move |_| Ok(entries.pop().and_then(|entry| list.standing_in(&past, &entry)))).await
    }

    /// Brings the index of answers into line with the fields that each list now has.
    pub(crate) async fn fill_indexes(self) -> Result<()> {
        while let Some(list) = self.read(|tx| tx.answers().list_to_index()).await? {
            let began = Instant::now();
            self.write(move |tx| tx.answers().fill_index(list)).await?;
            // Signups get the lock for at least as long as this had it.
            tokio::time::sleep(began.elapsed()).await;
        }
        Ok(())
    }
}

fn look(
    tx: &Transaction<'_>,
    list: ListId,
    mut search: EntrySearch,
    mut before: u32,
) -> seatline_store::Result<(Vec<EntryId>, Option<u32>)> {
    let (started, mut found) = (Instant::now(), Vec::new());
    let indexed = search.metadata.clone().filter(|_| search.words.is_empty() && search.among.is_none());
    let in_index = |before, limit| match &indexed {
        Some((key, value)) => tx.answers().entries_with_metadata(list, key, value, EntryId::new(before), limit),
        None => Ok(None),
    };
    // The index has answers as they were given. One that it lacks may have been typed in another case.
    let uses_index = in_index(0, 1)?.is_some_and(|ids| !ids.is_empty());
    let step = if search.person.is_some() || search.among.is_some() { u32::MAX } else { IDS_AT_A_TIME };
    while before > 1 && found.len() < PAGE && started.elapsed() < BUDGET {
        let mut from = before.saturating_sub(step);
        if uses_index {
            let ids = in_index(before, CANDIDATES)?.unwrap_or_default();
            from = ids.get(CANDIDATES - 1).map_or(0, |id| id.get());
            (search.among, search.metadata) = (Some(ids), None);
        }
        let matches = tx.search_entries(list, &search, from..before, PAGE - found.len())?;
        before = from;
        if let Some(&(last, _)) = matches.last().filter(|_| found.len() + matches.len() == PAGE) {
            // A page does not end part way through one person's entries.
            found.extend(
                tx.search_entries(list, &search, last..last + 1, usize::MAX)?.into_iter().map(|(_, entry)| entry),
            );
            found.extend(matches.iter().filter(|(id, _)| *id != last).map(|(_, entry)| *entry));
            before = last;
        } else {
            found.extend(matches.into_iter().map(|(_, entry)| entry));
        }
    }
    Ok((found, Some(before).filter(|before| *before > 1)))
}
