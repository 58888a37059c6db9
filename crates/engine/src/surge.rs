//! The surge buffer: a Redis stream that holds guests' signups while the writer cannot take them.
//!
//! Any node may drain it, and several may at once. Each reads from the front, submits in order, and deletes only what
//! is committed; every signup carries an idempotency key, so whoever comes second gets a replay.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use data_encoding::HEXLOWER;
use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, FromRedisValue, Pipeline, pipe};
use seatline_core::{Actor, Batch, Command, Confirm, List, Rejection, Signup};
use seatline_store::Digest;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::{Engine, Error, Idempotency, Request, Secret, random};

/// Signups beyond this are refused, as they would be with no buffer.
const BOUND: usize = 1_000_000;
const DRAINED_AT_A_TIME: usize = 500;
const POLL: Duration = Duration::from_millis(250);
const TIMEOUT: Duration = Duration::from_secs(1);
const FIELD: &str = "signup";

#[derive(Debug, thiserror::Error)]
pub enum SurgeError {
    #[error("Redis cannot be reached: {0}")]
    Redis(#[from] redis::RedisError),
    #[error("Redis could lose a signup that it had acknowledged: {0}")]
    NotDurable(String),
    #[error("the surge buffer is full")]
    Full,
    /// Without a confirmation mail to follow, the guest would never get their link, and might be owed a seat at once.
    #[error("only a list that confirms by email can have its signups buffered")]
    NeedsAnAnswer,
    #[error(transparent)]
    Engine(#[from] Error),
}

/// What is kept in the stream. A node may have to drain what an earlier release wrote.
#[derive(Serialize, Deserialize)]
struct Buffered {
    list: String,
    key: Digest,
    signup: Signup,
}

pub struct Surge {
    engine: Engine,
    client: Client,
    /// Only the drainer connects, so that a guest never waits for a Redis that is away.
    connection: Mutex<Option<MultiplexedConnection>>,
    stream: String,
}

impl Surge {
    /// The error never quotes the URL, which may hold a password.
    pub fn new(engine: Engine, url: &str, secret: &Secret) -> Result<Arc<Self>, SurgeError> {
        let stream = format!("seatline:{}:signups", HEXLOWER.encode(&secret.fingerprint()[..8]));
        Ok(Arc::new(Self { engine, client: Client::open(url)?, connection: Mutex::default(), stream }))
    }

    /// Drains until the engine shuts down. It returns once it has tried Redis, with whether signups can be buffered.
    pub async fn start(self: &Arc<Self>) -> Result<(), SurgeError> {
        let readiness = self.connect().await.and(self.check_room().await);
        let (surge, mut stopping) = (self.clone(), self.engine.stopping());
        tokio::spawn(async move {
            let mut was_failing = false;
            loop {
                let drained = async {
                    surge.connect().await?;
                    surge.drain_some().await
                }
                .await;
                if let (Err(error), false) = (&drained, was_failing) {
                    tracing::warn!(%error, "the surge buffer cannot be drained for now");
                }
                was_failing = drained.is_err();
                let pause = if drained.is_ok_and(|count| count > 0) { Duration::ZERO } else { POLL };
                if tokio::time::timeout(pause, stopping.wait_for(|stopping| *stopping)).await.is_ok() {
                    return;
                }
            }
        });
        readiness
    }

    /// Keeps a signup for later, if the list as last known would take it.
    pub async fn hold(&self, list: &List, mut signup: Signup) -> Result<(), SurgeError> {
        if list.settings().confirm != Confirm::Email {
            return Err(SurgeError::NeedsAnAnswer);
        }
        let moment = self.engine.moment();
        Batch::new(list, moment).vet(&signup).map_err(Error::from)?;
        signup.received_at = Some(moment.now);
        self.check_room().await?;
        let record = serde_json::json!(Buffered { list: list.head().slug.clone(), key: random(), signup });
        let added =
            self.ask(pipe().cmd("XADD").arg(&self.stream).arg("*").arg(FIELD).arg(record.to_string()).ignore()).await;
        added.map_err(|error| match error {
            SurgeError::Redis(cause) if is_lost(&cause) => Error::OutcomeUnknown(cause.to_string()).into(),
            error => error,
        })
    }

    /// How many signups are waiting in it.
    pub async fn backlog(&self) -> Result<usize, SurgeError> {
        Ok(self.ask::<(usize,)>(pipe().cmd("XLEN").arg(&self.stream)).await?.0)
    }

    /// Asked before every signup, since a Redis can be reconfigured while it runs.
    async fn check_room(&self) -> Result<(), SurgeError> {
        const REQUIRED: [(&str, &str); 3] =
            [("appendonly", "yes"), ("appendfsync", "always"), ("no-appendfsync-on-rewrite", "no")];
        let mut questions = pipe();
        for pattern in ["*append*", "maxmemory-policy"] {
            questions.cmd("CONFIG").arg("GET").arg(pattern);
        }
        let answers = self.ask(questions.cmd("XLEN").arg(&self.stream)).await;
        let (persistence, eviction, backlog): (HashMap<String, String>, HashMap<String, String>, usize) = match answers
        {
            Err(SurgeError::Redis(error)) if !is_lost(&error) => {
                return Err(SurgeError::NotDurable(format!("its settings cannot be read ({error})")));
            }
            answers => answers?,
        };
        if let Some((name, value)) =
            REQUIRED.iter().find(|(name, value)| persistence.get(*name).is_none_or(|set| set != value))
        {
            return Err(SurgeError::NotDurable(format!("it needs `{name} {value}`")));
        }
        if eviction.values().any(|policy| policy.starts_with("allkeys")) {
            return Err(SurgeError::NotDurable("it needs a `maxmemory-policy` that does not evict all keys".into()));
        }
        if backlog < BOUND { Ok(()) } else { Err(SurgeError::Full) }
    }

    async fn drain_some(&self) -> Result<usize, SurgeError> {
        type Items = Vec<(String, HashMap<String, String>)>;
        let (items,): (Items,) = self
            .ask(pipe().cmd("XRANGE").arg(&self.stream).arg("-").arg("+").arg("COUNT").arg(DRAINED_AT_A_TIME))
            .await?;
        let mut by_list: BTreeMap<String, (Vec<usize>, Vec<Request>)> = BTreeMap::new();
        // By index into the items: done with, and why it could not be applied.
        let mut finished: Vec<(usize, Option<String>)> = Vec::new();
        for (index, (_, fields)) in items.iter().enumerate() {
            let Some(Buffered { list, key, signup }) =
                fields.get(FIELD).and_then(|json| serde_json::from_str(json).ok())
            else {
                finished.push((index, Some("it cannot be read".into())));
                continue;
            };
            let (indexes, requests) = by_list.entry(list).or_default();
            indexes.push(index);
            requests.push(Request {
                idempotency: Some(Idempotency { key, fingerprint: key }),
                ..Request::new(Actor::Guest, Command::Join(Box::new(signup)))
            });
        }
        let mut failure = None;
        for (slug, (indexes, requests)) in by_list {
            let answers = async { self.engine.list(&slug).await?.submit_in_order(requests).await }.await;
            for (index, answer) in indexes.iter().zip(answers.unwrap_or_else(|error| vec![Err(error); indexes.len()])) {
                match answer {
                    Ok(_) => finished.push((*index, None)),
                    Err(Error::Rejected(Rejection::Invalid(invalid))) => {
                        finished.push((*index, Some(format!("`{}` is no longer valid", invalid.field))))
                    }
                    Err(Error::Rejected(rejection)) => finished.push((*index, Some(rejection.to_string()))),
                    Err(error) => failure = Some(error),
                }
            }
        }
        let mut removal = pipe();
        for (index, why) in &finished {
            let (id, fields) = &items[*index];
            if let Some(why) = why {
                // The guest was told that it had been received, so it is set aside for the operator and not dropped.
                tracing::error!(id, why, "a buffered signup was refused, and moved to {}:refused", self.stream);
                removal
                    .cmd("HSET")
                    .arg(format!("{}:refused", self.stream))
                    .arg(id)
                    .arg(fields.get(FIELD).map_or("", String::as_str))
                    .ignore();
            }
            removal.cmd("XDEL").arg(&self.stream).arg(id).ignore();
        }
        if !finished.is_empty() {
            self.ask::<()>(removal.atomic()).await?;
        }
        failure.map_or(Ok(finished.len()), |error| Err(error.into()))
    }

    async fn connect(&self) -> Result<(), SurgeError> {
        if self.connection.lock().await.is_none() {
            let config = AsyncConnectionConfig::new()
                .set_connection_timeout(Some(TIMEOUT))
                .set_response_timeout(Some(2 * TIMEOUT));
            let connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
            *self.connection.lock().await = Some(connection);
        }
        Ok(())
    }

    async fn ask<T: FromRedisValue>(&self, commands: &Pipeline) -> Result<T, SurgeError> {
        let not_connected = || redis::RedisError::from(std::io::Error::from(std::io::ErrorKind::NotConnected));
        let mut connection = self.connection.lock().await.clone().ok_or_else(not_connected)?;
        let answer = commands.query_async(&mut connection).await;
        if answer.as_ref().is_err_and(is_lost) {
            *self.connection.lock().await = None;
        }
        Ok(answer?)
    }
}

fn is_lost(error: &redis::RedisError) -> bool {
    error.is_io_error() || error.is_unrecoverable_error()
}
