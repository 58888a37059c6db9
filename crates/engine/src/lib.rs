//! Runs lists: a batching writer for each, the state that they publish, their timers, and the credentials that open
//! them. It knows neither HTTP nor SQL.

pub mod accounts;
mod clock;
mod credential;
mod deleting;
mod describe;
mod draw;
mod dry_run;
mod entry_view;
mod error;
mod export;
mod founding;
mod fresh;
mod handle;
mod homes;
pub mod import;
mod invites;
mod journal;
mod keys;
mod limits;
mod links;
pub mod parts;
mod privacy;
mod referrals;
mod replay;
pub mod reports;
mod search;
mod secret;
mod seen;
mod staff;
mod surge;
mod throttled_log;
mod timers;
mod traffic;
mod turns;
mod undo;
mod vitals;
mod waits;
mod watching;
mod writer;

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::Duration;

pub use clock::{Clock, system_clock};
pub use describe::Described;
pub use draw::{DrawRecord, Drawn};
pub use dry_run::DryRun;
pub use entry_view::{Codes, EntryView, RefusalView};
pub use error::{Error, Result};
pub use export::{EntryPages, Selection};
pub use founding::NewList;
pub use handle::{Condition, Decided, ListHandle, Request};
pub use invites::Invited;
pub use journal::Reapplied;
pub use keys::describe_scope;
pub use limits::{Errand, Inbox, Limiter, Visitor};
pub use links::{Link, Links, Purpose, SignedIn, Token};
pub use referrals::{Ring, Sweep};
pub use replay::Idempotency;
pub use search::Found;
use seatline_core::{Channel, ListId, Moment, Time};
use seatline_store::{Store, Transaction};
pub use secret::{Secret, random};
pub use staff::{Admission, STAFF_SESSION, Visit};
pub use surge::{Surge, SurgeError};
pub use throttled_log::ThrottledLog;
use tokio::sync::{Notify, Semaphore, SemaphorePermit, watch};
pub use traffic::Minute;
pub use vitals::{BatchMetrics, Vitals};
pub use watching::Watch;
pub use writer::{Host, Writer};

/// Cloning it gives another handle to the same engine.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    store: Store,
    clock: clock::Corrected,
    metrics: BatchMetrics,
    lists: RwLock<Registry>,
    keys: keys::Cache,
    /// Bounds the threads and connections that queries can take.
    queries: Semaphore,
    /// By channel.
    new_messages: [Notify; Channel::ALL.len()],
    can_text: AtomicBool,
    queue_bound: AtomicUsize,
    homes: homes::Leases,
    /// Tells its rows of counts from those of other processes.
    process: u32,
    /// Only a server has it.
    secret: OnceLock<Secret>,
    /// Every background task holds a receiver, so that shutting down can wait for the last of them.
    stopping: watch::Sender<bool>,
}

#[derive(Default)]
struct Registry {
    by_id: HashMap<ListId, ListHandle>,
    by_slug: HashMap<String, ListHandle>,
}

/// Runs a job of several steps to its end, even if whoever awaits it goes away.
async fn run_to_end<T: Send + 'static>(job: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(job).await?
}

impl Engine {
    /// Room for every student of a large university to ask at once.
    pub const QUEUE_BOUND: usize = 65_536;
    const QUERIES_AT_ONCE: usize = 8;
    const WAIT_FOR_QUERY: Duration = Duration::from_secs(5);

    /// An engine that acts only when asked. A server also calls [`start_timers`](Self::start_timers).
    pub fn new(store: Store, clock: Clock) -> Self {
        Self(Arc::new(Shared {
            store,
            clock: clock::Corrected::new(clock),
            metrics: BatchMetrics::default(),
            lists: RwLock::default(),
            keys: keys::Cache::default(),
            queries: Semaphore::new(Self::QUERIES_AT_ONCE),
            new_messages: Default::default(),
            can_text: AtomicBool::new(true),
            queue_bound: Self::QUEUE_BOUND.into(),
            homes: Default::default(),
            process: u32::from_le_bytes(random()),
            secret: OnceLock::new(),
            stopping: watch::Sender::new(false),
        }))
    }

    pub fn now(&self) -> Time {
        self.0.clock.now()
    }

    fn moment(&self) -> Moment {
        Moment { now: self.now(), entropy: random() }
    }

    /// The list with this slug, which is loaded first if it is not in memory.
    pub async fn list(&self, slug: &str) -> Result<ListHandle> {
        if let Some(handle) = self.registry(|lists| lists.by_slug.get(slug).cloned()) {
            return Ok(handle.used(self.now()));
        }
        let own_slug = slug.to_owned();
        let id = self.read(move |tx| tx.list_id(&own_slug)).await?;
        let handle = self.list_by_id(id.ok_or_else(Error::no_such_list)?).await?;
        if handle.state().head().slug != slug {
            // The database has gone back in time and reused the id, and the old list's writer has yet to find out.
            handle.0.nudge.notify_one();
            return Err(Error::Unavailable("the list is being reloaded".into()));
        }
        Ok(handle)
    }

    pub async fn list_by_id(&self, id: ListId) -> Result<ListHandle> {
        let handle = match self.registry(|lists| lists.by_id.get(&id).cloned()) {
            Some(handle) => handle,
            None => {
                // A made-up link can name any id, and must cost a query like any other and not a writer's thread.
                self.read(move |tx| tx.version(id)).await?.ok_or_else(Error::no_such_list)?;
                self.open(id)?
            }
        };
        handle.used(self.now()).loaded().await
    }

    /// The handle of a list's writer, which is started if need be and may still be loading.
    fn open(&self, id: ListId) -> Result<ListHandle> {
        if let Some(handle) = self.registry(|lists| lists.by_id.get(&id).cloned()) {
            return Ok(handle);
        }
        let stopping = self.0.stopping.subscribe();
        if *stopping.borrow() {
            return Err(Error::stopping());
        }
        self.change_registry(|lists| match lists.by_id.entry(id) {
            Slot::Occupied(slot) => Ok(slot.get().clone()),
            Slot::Vacant(slot) => Ok(slot.insert(writer::start(self.clone(), id, stopping)?).clone()),
        })
    }

    fn registry<T>(&self, look: impl FnOnce(&Registry) -> T) -> T {
        look(&self.0.lists.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn change_registry<T>(&self, change: impl FnOnce(&mut Registry) -> T) -> T {
        change(&mut self.0.lists.write().unwrap_or_else(PoisonError::into_inner))
    }

    /// Queries a snapshot of the database, off the async threads.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<T> + Send + 'static,
    ) -> Result<T> {
        let _permit = self.query_permit().await?;
        self.blocking(move |engine| Ok(engine.0.store.read(work)?)).await
    }

    /// Writes rows that belong to no list's state, such as the outbox's progress.
    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Transaction<'_>) -> seatline_store::Result<T> + Send + 'static,
    ) -> Result<T> {
        self.blocking(move |engine| Ok(engine.0.store.write(work)?)).await
    }

    /// Runs long work that needs the whole store, such as a backup, on a thread of its own.
    pub async fn with_store<T: Send + 'static>(&self, work: impl FnOnce(&Store) -> T + Send + 'static) -> Result<T> {
        self.blocking(move |engine| Ok(work(&engine.0.store))).await
    }

    async fn query_permit(&self) -> Result<SemaphorePermit<'_>> {
        let permit = tokio::time::timeout(Self::WAIT_FOR_QUERY, self.0.queries.acquire()).await;
        permit.ok().and_then(Result::ok).ok_or(Error::Overloaded)
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(&Self) -> Result<T> + Send + 'static) -> Result<T> {
        let engine = self.clone();
        tokio::task::spawn_blocking(move || work(&engine)).await?
    }

    /// Succeeds if a write could be taken now.
    pub async fn check_ready(&self) -> Result<()> {
        if *self.0.stopping.borrow() {
            return Err(Error::stopping());
        }
        let _permit = self.query_permit().await?;
        self.blocking(|engine| Ok(engine.0.store.check_writable()?)).await
    }

    /// Resolves once a message has been committed since it last resolved.
    pub async fn new_messages(&self, channel: Channel) {
        self.0.new_messages[channel as usize].notified().await;
    }

    /// Whether a text is worth as much as a mail: either a provider sends it, or both stay in the built-in mailbox.
    pub fn can_text(&self) -> bool {
        self.0.can_text.load(Ordering::Relaxed)
    }

    pub fn set_can_text(&self, can_text: bool) {
        self.0.can_text.store(can_text, Ordering::Relaxed);
    }

    /// Commands that wait for one list beyond this are refused at once.
    fn queue_bound(&self) -> usize {
        self.0.queue_bound.load(Ordering::Relaxed)
    }

    /// For the lists that are loaded from now on.
    pub fn set_queue_bound(&self, bound: usize) {
        self.0.queue_bound.store(bound, Ordering::Relaxed);
    }

    /// Turns true on shutdown, which then waits until every such receiver has been dropped.
    pub fn stopping(&self) -> watch::Receiver<bool> {
        self.0.stopping.subscribe()
    }

    /// Takes no more commands, commits those already queued, and waits for every background task to end.
    pub async fn shut_down(&self) {
        self.0.stopping.send_replace(true);
        self.0.stopping.closed().await;
    }
}
