//! Pages that keep themselves up to date.
//!
//! Asked for as `text/event-stream`, such a page's own address sends the page again whenever it would read differently.
//! So a stream has the very access rules of its page, and a browser that cannot have one polls the same address.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::extract::OptionalFromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::sse::Event;
use axum::response::{IntoResponse, Response, Sse};
use futures_util::stream;
use seatline_core::List;
use seatline_engine::{Engine, Error, ListHandle, Watch};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::problem::{Problem, Result};
use crate::reader::Reader;
use crate::request::header_text;

/// Short enough for a proxy's idle timeout, and for pages that count minutes.
const HEARTBEAT: Duration = Duration::from_secs(15);
/// How often a page is looked at again while it may change unannounced.
const RECHECK: Duration = Duration::from_secs(1);
/// Changes that come closer together than this are sent as one.
const PAUSE: Duration = Duration::from_millis(200);
/// Guests pause longer the more of them there are, which caps the server's work at 10,000 of their pages a second.
const PAUSE_PER_STREAM: Duration = Duration::from_micros(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Public,
    Staff,
}

/// One reader's page.
pub trait View: Send + 'static {
    const AUDIENCE: Audience;

    /// Its HTML as the list now stands. A problem that is the reader's, such as a revoked sign-in, ends the page.
    fn render(&mut self, handle: ListHandle, list: Arc<List>) -> impl Future<Output = Result<String>> + Send;

    /// Whether the page last rendered waits on something that writes no event, such as a message going out.
    fn may_change_unannounced(&self) -> bool {
        false
    }
}

/// A server's open streams.
pub struct Streams {
    open: AtomicUsize,
    most: usize,
    closing: watch::Sender<bool>,
}

impl Streams {
    /// A quarter of the connections are kept for ordinary requests.
    pub fn among(connections: usize) -> Arc<Self> {
        Arc::new(Self { open: AtomicUsize::new(0), most: connections * 3 / 4, closing: watch::Sender::new(false) })
    }

    /// Lets a request that asks for a stream have one.
    pub fn offer_to<Body>(self: &Arc<Self>, request: &mut axum::http::Request<Body>) {
        if header_text(request.headers(), &header::ACCEPT).contains("text/event-stream") {
            request.extensions_mut().insert(self.clone());
        }
    }

    /// A stream never finishes by itself, so shutting down has to end them first.
    pub fn close(&self) {
        self.closing.send_replace(true);
    }

    /// However many guests are watching, a host stand can too.
    fn admit(self: Arc<Self>, audience: Audience) -> Option<Slot> {
        let most = if audience == Audience::Staff { self.most } else { self.most - self.most.div_ceil(16) };
        let one_more = |open| (open < most).then_some(open + 1);
        self.open.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Slot(self))
    }
}

struct Slot(Arc<Streams>);

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.open.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A request for a page's stream, and not for the page.
pub struct Live(Arc<Streams>);

impl<S: Send + Sync> OptionalFromRequestParts<S> for Live {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Option<Self>> {
        Ok(parts.extensions.get().cloned().map(Self))
    }
}

impl Live {
    /// Sends the page as of `list` at once, since the reader may have missed changes while it was away.
    pub fn stream<V: View>(self, engine: &Engine, handle: ListHandle, list: Arc<List>, view: V) -> Result<Response> {
        let slot = self.0.admit(V::AUDIENCE).ok_or(Error::Overloaded)?;
        let person = Reader::current();
        let reader =
            Subscriber { view, person, watch: engine.watch(&list), first: Some((handle, list)), shown: None, slot };
        // Nothing is rendered until the connection can take it, so a slow reader has no queue.
        let events = stream::unfold(Some(reader), |reader| async {
            let mut reader = reader?;
            let mut closing = reader.slot.0.closing.subscribe();
            let next = tokio::select! {
                _ = closing.wait_for(|closing| *closing) => return None,
                next = reader.next() => next,
            };
            match next {
                Ok(Some(page)) => Some((Event::default().event("page").json_data(page), Some(reader))),
                Ok(None) => Some((Event::default().event("beat").json_data(()), Some(reader))),
                Err(problem) if problem.status().is_server_error() => None,
                Err(_) => Some((Event::default().event("gone").json_data(()), None)),
            }
        });
        // The first stops proxies from compressing, and the second stops nginx from buffering.
        let unbuffered = [("cache-control", "no-store, no-transform"), ("x-accel-buffering", "no")];
        Ok((unbuffered, Sse::new(events)).into_response())
    }
}

struct Subscriber<V> {
    view: V,
    /// A stream outlasts its request.
    person: Arc<Reader>,
    watch: Watch,
    first: Option<(ListHandle, Arc<List>)>,
    /// A hash of the page that it has.
    shown: Option<u64>,
    slot: Slot,
}

impl<V: View> Subscriber<V> {
    /// The page once it differs, or `None` when it is time for a heartbeat.
    async fn next(&mut self) -> Result<Option<String>> {
        let heartbeat = Instant::now() + HEARTBEAT;
        loop {
            let (handle, list) = match self.first.take() {
                Some(first) => first,
                None => {
                    sleep_until(Instant::now() + self.pause()).await;
                    let until = if self.view.may_change_unannounced() { Instant::now() + RECHECK } else { heartbeat };
                    self.watch.next(until.min(heartbeat)).await?
                }
            };
            let page = self.person.clone().scope(self.view.render(handle, list)).await?;
            let mut hasher = DefaultHasher::new();
            page.hash(&mut hasher);
            let hash = Some(hasher.finish());
            if hash != self.shown {
                self.shown = hash;
                return Ok(Some(page));
            }
            if Instant::now() >= heartbeat {
                return Ok(None);
            }
        }
    }

    fn pause(&self) -> Duration {
        let others = if V::AUDIENCE == Audience::Staff { 0 } else { self.slot.0.open.load(Ordering::Relaxed) };
        PAUSE.max(PAUSE_PER_STREAM * others as u32)
    }
}
