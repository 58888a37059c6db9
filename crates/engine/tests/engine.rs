//! What cannot be brought about from outside: days passing, a commit failing, and a queue filling up.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use rusqlite::Connection;
use seatline_core::{
    Actor, Command, Contact, Effect, EntryId, Invitees, ListId, Outcome, Preset, Rejection, Signup, Status, Time, Who,
};
use seatline_engine::{Decided, Engine, Error, Idempotency, ListHandle, NewList, Request};
use seatline_store::Store;
use tempfile::TempDir;
use tokio::task::JoinSet;

const HOUR_MILLIS: i64 = 3_600_000;

struct Launch {
    engine: Engine,
    list: ListHandle,
    millis: Arc<AtomicI64>,
    /// A second connection to the same file.
    outsider: Connection,
    _folder: TempDir,
}

impl Launch {
    async fn new() -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (path, millis) = (folder.path().join("seatline.db"), Arc::new(AtomicI64::new(1_800_000_000_000)));
        let clock = millis.clone();
        let engine = Engine::new(
            Store::open(&path).expect("a store"),
            Arc::new(move || Time::from_millis(clock.load(Ordering::SeqCst))),
        );
        engine.set_queue_bound(1_000);
        let new = NewList {
            slug: "orbit".into(),
            name: "Orbit".into(),
            preset: Preset::Launch,
            time_zone: Default::default(),
            settings: [("own_notifications".to_owned(), true.into())].into_iter().collect(),
        };
        let list = engine.create_list(Actor::CommandLine, new, None).await.expect("a list");
        Self { engine, list, millis, outsider: Connection::open(path).expect("a connection"), _folder: folder }
    }

    fn wait_hours(&self, hours: i64) {
        self.millis.fetch_add(hours * HOUR_MILLIS, Ordering::SeqCst);
    }

    fn count(&self, rows: &str) -> i64 {
        self.outsider.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).expect("a count")
    }
}

fn signup(name: &str, key: Option<u8>) -> Request {
    let contact = Contact { email: format!("{name}@example.org").parse().ok(), ..Contact::default() };
    let command = Command::Join(Box::new(Signup::new(Who::Contact(contact))));
    let idempotency = key.map(|key| Idempotency { key: [key; 16], fingerprint: [key; 16], list: None });
    Request { idempotency, ..Request::new(Actor::CommandLine, command) }
}

fn number_and_effect(decided: Result<Decided, Error>) -> (u32, Effect) {
    match decided.expect("an outcome").outcome {
        Outcome::Entry { entry, effect, .. } => (entry.id.get(), effect),
        other => panic!("not an entry: {other:?}"),
    }
}

async fn eventually(what: &str, mut condition: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    assert!(tokio::time::timeout(Duration::from_secs(60), polling).await.is_ok(), "gave up waiting for {what}");
}

#[tokio::test]
async fn a_failed_batch_leaves_memory_and_the_database_as_they_were() {
    let launch = Launch::new().await;
    let fault = "CREATE TRIGGER fault BEFORE INSERT ON replies BEGIN SELECT raise(ABORT, 'disk on fire'); END";
    launch.outsider.execute_batch(fault).unwrap();

    assert!(matches!(launch.list.submit(signup("ann", Some(1))).await, Err(Error::Unavailable(_))));

    assert_eq!(launch.list.state().total_waiting(), 0);
    assert_eq!([launch.count("entries"), launch.count("contacts"), launch.count("messages")], [0; 3]);
    launch.outsider.execute_batch("DROP TRIGGER fault").unwrap();
    assert_eq!(number_and_effect(launch.list.submit(signup("ann", Some(1))).await), (1, Effect::Created));
}

#[tokio::test]
async fn an_idempotency_key_is_kept_for_a_day_and_then_forgotten() {
    let launch = Launch::new().await;
    launch.list.submit(signup("ann", Some(1))).await.unwrap();
    launch.wait_hours(2);
    launch.list.submit(signup("ben", Some(2))).await.unwrap();
    launch.wait_hours(23);
    launch.engine.list("orbit").await.unwrap();

    launch.engine.start_timers();

    eventually("the older key to go", async || launch.count("replies") == 1).await;
    assert_eq!(number_and_effect(launch.list.submit(signup("ann", Some(1))).await), (1, Effect::Unchanged));
    assert_eq!(number_and_effect(launch.list.submit(signup("ben", Some(2))).await), (2, Effect::Created));
    launch.engine.shut_down().await;
}

#[tokio::test]
async fn an_idle_list_leaves_memory_and_its_offers_still_lapse() {
    let launch = Launch::new().await;
    launch.list.submit(signup("ann", None)).await.unwrap();
    launch.list.invite(Actor::CommandLine, Invitees::Top(1), None, None).await.unwrap();
    launch.engine.start_timers();

    launch.wait_hours(1);
    eventually("the list to leave memory", async || launch.engine.vitals().await.queue_depths.is_empty()).await;
    assert_eq!(launch.count("offers WHERE state = 'open'"), 1);
    launch.wait_hours(7 * 24);
    eventually("the offer to lapse", async || launch.count("offers WHERE state = 'lapsed'") == 1).await;

    let is_waiting = async || {
        let list = launch.engine.list("orbit").await.unwrap().state();
        list.entry(EntryId::FIRST).is_some_and(|entry| entry.status == Status::Waiting)
    };
    eventually("the entry to be back in line", is_waiting).await;
    launch.engine.shut_down().await;
}

#[tokio::test]
async fn no_writer_is_started_for_a_list_that_does_not_exist() {
    let launch = Launch::new().await;
    // From here on, an attempt to start one shows as a refusal.
    launch.engine.shut_down().await;

    let (real, made_up) = (ListId::FIRST, ListId::new(99).unwrap());

    assert!(matches!(launch.engine.list_by_id(real).await, Err(Error::Unavailable(_))));
    assert!(matches!(launch.engine.list_by_id(made_up).await, Err(Error::Rejected(Rejection::NotFound("list")))));
}

#[tokio::test]
async fn a_full_queue_refuses_at_once_and_shutting_down_commits_what_it_took() {
    const OFFERED: usize = 3_000;
    let launch = Launch::new().await;
    launch.outsider.execute_batch("BEGIN IMMEDIATE").unwrap();
    let mut signups = JoinSet::new();
    for person in 0..OFFERED {
        let list = launch.list.clone();
        signups.spawn(async move { list.submit(signup(&format!("p{person}"), None)).await.map(drop) });
    }

    // The writer is locked out, so the only answers that can come yet are refusals.
    assert!(matches!(signups.join_next().await, Some(Ok(Err(Error::Overloaded)))));
    launch.outsider.execute_batch("ROLLBACK").unwrap();
    launch.engine.shut_down().await;

    let accepted = signups.join_all().await.iter().filter(|answer| answer.is_ok()).count();
    assert!((1_000..OFFERED).contains(&accepted), "{accepted} were accepted");
    assert_eq!(launch.count("entries"), accepted as i64);
    assert!(matches!(launch.list.submit(signup("late", None)).await, Err(Error::Unavailable(_))));
}
