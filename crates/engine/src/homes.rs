//! Each list's home: the one node that others forward its changes to, so that its batches are large and nobody waits
//! for its lock.
//!
//! A lease only says where changes are best sent. Whoever writes still takes the lock and checks the version, so two
//! nodes that both take themselves for the home cost time and nothing else.

use std::collections::{BTreeSet, HashMap};
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use arc_swap::ArcSwap;
use seatline_core::{Head, ListId, Time};

use crate::parts::Homes;
use crate::{ListHandle, Result};

pub(crate) const RENEW_EVERY: Duration = Duration::from_millis(500);
const LEASE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Leases {
    /// Where other nodes reach this one, if they can.
    own_address: OnceLock<SocketAddr>,
    /// Other nodes' lists, by slug, each with the end of its lease.
    elsewhere: ArcSwap<HashMap<String, (SocketAddr, Time)>>,
    /// Written to or worked on here since the last renewal.
    wanted: Mutex<BTreeSet<ListId>>,
}

impl<'a> Homes<'a> {
    fn wanted(self) -> MutexGuard<'a, BTreeSet<ListId>> {
        self.engine.0.homes.wanted.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on this node takes leases.
    pub fn take_part(self, own_address: SocketAddr) {
        self.engine.0.homes.own_address.get_or_init(|| own_address);
    }

    /// The list's home, if that is another node.
    pub fn elsewhere(self, slug: &str) -> Option<SocketAddr> {
        let (address, until) = *self.engine.0.homes.elsewhere.load().get(slug)?;
        (self.engine.now() < until).then_some(address)
    }

    pub(crate) fn note_write(self, head: &Head) {
        if self.engine.0.homes.own_address.get().is_some() && self.elsewhere(&head.slug).is_none() {
            self.wanted().insert(head.id);
        }
    }

    /// Whether work that is best done by one node is this one's.
    pub(crate) async fn is_or_becomes_home(self, handle: &ListHandle) -> Result<bool> {
        let list = handle.state();
        self.note_write(list.head());
        self.renew().await?;
        Ok(self.elsewhere(&list.head().slug).is_none())
    }

    /// Takes or extends the leases of the lists that are in use here, and learns of the others.
    pub(crate) async fn renew(self) -> Result<()> {
        let Some(own) = self.engine.0.homes.own_address.get().copied() else { return Ok(()) };
        let mut wanted = std::mem::take(&mut *self.wanted());
        // Freezing a large field writes no batch for longer than a lease lasts.
        self.engine.registry(|lists| {
            let drafting = lists.by_id.iter().filter(|(_, handle)| handle.0.drawing.try_lock().is_err());
            wanted.extend(drafting.map(|(id, _)| *id));
        });
        let now = self.engine.now();
        if !wanted.is_empty() {
            let claim = move |tx: &seatline_store::Transaction<'_>| {
                wanted.iter().try_for_each(|list| tx.site().claim_home(*list, &own.to_string(), now, now.plus(LEASE)))
            };
            self.engine.write(claim).await?;
        }
        let homes = self.engine.blocking(move |engine| Ok(engine.0.store.glance(|tx| tx.site().homes(now))?)).await?;
        let homes = homes.into_iter().filter_map(|(slug, address, until)| Some((slug, (address.parse().ok()?, until))));
        self.engine
            .0
            .homes
            .elsewhere
            .store(HashMap::from_iter(homes.filter(|(_, (address, _))| *address != own)).into());
        Ok(())
    }
}
