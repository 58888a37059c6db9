//! Finding entries by `?metadata.KEY=VALUE`, for any key. Those that the list declares have an index.

use std::sync::Arc;

use seatline_app::records;
use seatline_app::records::EntryFilter;
use seatline_core::{Entry, EntryId, Invalid, List, Order, Status, input};
use seatline_http::problem::Result;

use super::access::Access;
use super::collection::Paging;

const MOST_KEYS: usize = 10;
const ENTRIES_AT_A_TIME: usize = 1_000;

/// Keys and values, all of which must match. There is at least one.
#[derive(Clone)]
pub(super) struct Wanted(Vec<(String, String)>);

impl Wanted {
    pub fn in_query(query: Vec<(String, String)>) -> Result<Option<Self>, Invalid> {
        let pair = |(name, value): (String, String)| Some((name.strip_prefix("metadata.")?.to_owned(), value));
        let pairs: Vec<_> = query.into_iter().filter_map(pair).collect();
        input::check_count("metadata", pairs.len(), MOST_KEYS)?;
        Ok((!pairs.is_empty()).then_some(Self(pairs)))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    /// A page of the entries that also pass the filter, with the list that they belong to and the next cursor.
    pub async fn page(
        &self,
        access: &Access,
        filter: EntryFilter,
        paging: &Paging,
    ) -> Result<(Arc<List>, Vec<Arc<Entry>>, Option<String>)> {
        let mut list = access.list.clone();
        if filter.status == Some(Status::Waiting) {
            let page = paging.page::<Order>()?;
            let mut entries = self.in_line(access, filter, page.cursor).await?;
            let next = page.cut(&mut entries, |entry| access.list.order(entry));
            return Ok((list, entries, next));
        }
        let page = paging.page::<u32>()?;
        let mut entries = self.by_arrival(access, &mut list, filter, page.cursor.unwrap_or(0), page.fetch()).await?;
        let next = page.cut(&mut entries, |entry| entry.id.get());
        Ok((list, entries, next))
    }

    async fn in_line(&self, access: &Access, filter: EntryFilter, after: Option<Order>) -> Result<Vec<Arc<Entry>>> {
        let list: &List = &access.list;
        let passes = |entry: &&Arc<Entry>| {
            filter.person.is_none_or(|person| person == entry.person)
                && list.line_of(entry.person, filter.pool, after).iter().any(|waiting| waiting.id == entry.id)
        };
        let (mut entries, mut from) = (Vec::new(), Some(0));
        while let Some(after) = from {
            let ids;
            (ids, from) = self.stretch(access, after).await?;
            entries.extend(ids.into_iter().filter_map(|id| list.entry(id)).filter(passes).cloned());
        }
        entries.sort_by_key(|entry| list.order(entry));
        Ok(entries)
    }

    async fn by_arrival(
        &self,
        access: &Access,
        list: &mut Arc<List>,
        filter: EntryFilter,
        after: u32,
        count: usize,
    ) -> Result<Vec<Arc<Entry>>> {
        let passes = |entry: &Arc<Entry>| {
            filter.status.is_none_or(|status| status == entry.status)
                && filter.person.is_none_or(|person| person == entry.person)
                && filter.pool.is_none_or(|pool| entry.pools().contains(&pool))
        };
        let (mut entries, mut from) = (Vec::new(), Some(after));
        while let Some(after) = from {
            let ids;
            (ids, from) = self.stretch(access, after).await?;
            for ids in ids.chunks(ENTRIES_AT_A_TIME) {
                let mut found = access.site.engine.entries(list, ids.to_vec()).await?;
                entries.extend(ids.iter().filter_map(|id| found.remove(id)).filter(passes));
                if entries.len() >= count {
                    return Ok(entries);
                }
            }
        }
        Ok(entries)
    }

    /// The matches of one short read, and where the next begins.
    async fn stretch(&self, access: &Access, after: u32) -> Result<(Vec<EntryId>, Option<u32>)> {
        let (list, mut pairs) = (access.list.head().id, self.0.clone());
        pairs.sort_by_key(|(key, _)| access.list.settings().field(key).is_none());
        let found = records::entries_by_answers(&access.site.engine, list, pairs, after);
        Ok(found.await?)
    }
}
