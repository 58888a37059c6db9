//! Recording that people have been shown their offers.

use std::collections::BTreeSet;
use std::sync::Arc;

use seatline_core::{Action, Actor, Command, Entry, List};

use crate::{ListHandle, Request};

impl ListHandle {
    /// Starts the window of each offer among these entries that has yet to reach its person, and gives the list as
    /// that left it. `None` if there was none, or if it could not be recorded, which only holds the offer for longer.
    pub async fn see_offers(&self, actor: Actor, shown: Vec<&Arc<Entry>>) -> Option<Arc<List>> {
        let unseen = |entry: &Arc<Entry>| Some((entry.id, entry.offer.as_ref().filter(|it| it.is_unreached())?.number));
        let unseen: BTreeSet<_> = shown.into_iter().filter_map(unseen).collect();
        let mut list = None;
        for (id, number) in unseen {
            let command = Command::Entry { id, action: Action::Reach { offer: Some(number) }, note: None };
            list = Some(self.submit(Request::new(actor, command)).await.ok()?.list);
        }
        list
    }
}
