//! The API as an operator's key uses it, before and after the load.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::try_join_all;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};

use crate::http::{Connection, Origin, Response};
use crate::{Error, Result};

/// Enough at once for the server to commit them in large batches.
const WIDTH: usize = 256;
/// An import, or the removal of a large list, is one long request.
const TIMEOUT: Duration = Duration::from_secs(600);
const TRIES_WHILE_BUSY: usize = 30;

#[derive(Clone)]
pub struct Api {
    pub(crate) origin: Origin,
    pub(crate) key: Rc<str>,
    /// The paths of the lists that it has made.
    made: Rc<RefCell<Vec<String>>>,
}

/// A list that exists only for one rehearsal.
#[derive(Clone)]
pub(crate) struct Scratch {
    pub slug: String,
    /// Its routes begin with this.
    pub path: String,
}

#[derive(Deserialize)]
struct Page<T> {
    items: Vec<T>,
    next: Option<String>,
}

impl Api {
    pub fn new(origin: Origin, key: &str) -> Result<Self> {
        if key.is_empty() || !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::Unusable("an API key is one word, as `seatline key create` prints it".into()));
        }
        Ok(Self { origin, key: key.into(), made: Rc::default() })
    }

    pub(crate) fn session(&self) -> Session {
        Session { connection: Connection::new(&self.origin), key: self.key.clone() }
    }

    pub(crate) async fn create_list(&self, preset: &str, mut settings: Value) -> Result<Scratch> {
        settings["scratch"] = true.into();
        let slug = format!("rehearsal-{:08x}", fastrand::u32(..));
        let list = json!({"slug": slug, "name": "Rehearsal", "preset": preset, "settings": settings});
        self.session().send::<IgnoredAny>("POST", "/api/v1/lists", list).await?;
        let path = format!("/api/v1/lists/{slug}");
        self.made.borrow_mut().push(path.clone());
        Ok(Scratch { path, slug })
    }

    /// Deletes the lists that rehearsals have made, however those ended.
    pub async fn clean_up(&self) -> Result<()> {
        for path in self.made.take() {
            self.session().send::<IgnoredAny>("DELETE", path, "").await?;
        }
        Ok(())
    }

    /// Does a task for each number below `count`, many at a time.
    pub(crate) async fn each(&self, count: usize, task: impl AsyncFn(&mut Session, usize) -> Result<()>) -> Result<()> {
        let next = Cell::new(0);
        let worker = async |_| {
            let mut session = self.session();
            while next.get() < count {
                task(&mut session, next.replace(next.get() + 1)).await?;
            }
            Ok(())
        };
        try_join_all((0..WIDTH.min(count)).map(&worker)).await.map(drop)
    }

    /// Every item of a collection.
    pub(crate) async fn walk<T: DeserializeOwned>(&self, path: impl Display, mut each: impl FnMut(T)) -> Result<()> {
        let (mut session, mut cursor) = (self.session(), String::new());
        loop {
            let page: Page<T> = session.get(format!("{path}?limit=1000{cursor}")).await?;
            page.items.into_iter().for_each(&mut each);
            let Some(next) = page.next else { return Ok(()) };
            cursor = format!("&cursor={}", encoded(&next));
        }
    }
}

/// For a query's value or a path's segment.
pub(crate) fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>().replace('+', "%20")
}

pub(crate) struct Session {
    pub connection: Connection,
    key: Rc<str>,
}

impl Session {
    /// From now on, with a student's token in place of the key.
    pub fn act_as(&mut self, token: &str) {
        self.key = token.into();
    }

    pub async fn get<T: DeserializeOwned>(&mut self, path: impl Display) -> Result<T> {
        self.connection.request.line("GET", &path).bearer(&self.key).end();
        self.finish(format!("GET {path}")).await
    }

    pub async fn send<T: DeserializeOwned>(
        &mut self,
        method: &str,
        path: impl Display,
        body: impl Display,
    ) -> Result<T> {
        let request = self.connection.request.line(method, &path).bearer(&self.key);
        request.header("idempotency-key", fastrand::u128(..)).json(body);
        self.finish(format!("{method} {path}")).await
    }

    pub async fn upload<T: DeserializeOwned>(&mut self, path: impl Display, file: &[u8]) -> Result<T> {
        self.connection.request.line("POST", &path).bearer(&self.key).body("application/octet-stream", file);
        self.finish(format!("POST {path}")).await
    }

    async fn finish<T: DeserializeOwned>(&mut self, what: String) -> Result<T> {
        self.deliver(&what, |Response { status, body }| match status {
            200..300 => serde_json::from_slice(body).map_err(|source| Error::Unreadable { what: what.clone(), source }),
            _ => Err(refusal(&what, Response { status, body })),
        })
        .await
    }

    /// Sends the request that has been written, and again while the server is too busy for it.
    pub async fn deliver<T>(&mut self, what: &str, read: impl FnOnce(Response<'_>) -> Result<T>) -> Result<T> {
        let mut tries = 1..TRIES_WHILE_BUSY;
        loop {
            let sent =
                tokio::time::timeout(TIMEOUT, self.connection.send()).await.unwrap_or_else(|late| Err(late.into()));
            match sent.map_err(|source| Error::Unreachable { what: what.into(), source })? {
                Response { status: 429 | 503, .. } if tries.next().is_some() => {}
                response => return read(response),
            }
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
}

pub(crate) fn refusal(what: &str, Response { status, body }: Response<'_>) -> Error {
    let problem = serde_json::from_slice::<Value>(body).unwrap_or_default();
    Error::Refused { what: what.into(), status, detail: problem["detail"].as_str().unwrap_or("no reason given").into() }
}
