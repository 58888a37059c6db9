//! One connection, driven by the thread that is using it, with a timeout on every answer.

use std::collections::HashSet;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use futures_util::TryStreamExt;
use seatline_core::Time;
use tokio::runtime::Runtime;
use tokio::time::timeout;
use tokio_postgres::error::{Severity, SqlState};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::sql::{Cells, Conflict, Row, Sql, Table};
use crate::value::{Cell, Value};
use crate::{Error, Result, Transaction};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
/// A wait that has lasted this long ends as soon as another connection times out, however patient it was to be.
const SUSPICIOUS_WAIT: Duration = Duration::from_secs(3);
const SUSPICION_CHECK: Duration = Duration::from_millis(250);
/// Rows fetched at a time, which bounds the memory that a long result takes.
const ROWS_AT_A_TIME: usize = 1_024;
/// "SEAT", as the key of an advisory lock.
const SITE_LOCK: i64 = 0x5345_4154;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Health {
    Sound,
    Lost,
    TimedOut,
}

/// Counts the times that a database has not answered, which is how a slow query is told from a silent server.
#[derive(Clone, Default)]
pub(super) struct Silences(Arc<AtomicU64>);

impl Silences {
    fn count(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }

    fn add_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

pub(super) struct Connection {
    client: Client,
    runtime: Option<Runtime>,
    timeout: std::cell::Cell<Duration>,
    health: std::cell::Cell<Health>,
    silences: Silences,
    was_locked_out: std::cell::Cell<bool>,
}

type Parameter<'a> = (Box<dyn ToSql + Sync + 'a>, Type);

impl Connection {
    pub fn open(config: &Config, tls: MakeRustlsConnect, silences: Silences) -> Result<Self, String> {
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| error.to_string())?;
        let patience = config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT);
        let connected = runtime.block_on(async { timeout(patience, config.connect(tls)).await });
        match connected
            .inspect_err(|_| silences.add_one())
            .map_err(|_| "it did not answer in time".to_owned())
            .and_then(|result| result.map_err(|error| describe(&error)))
        {
            Ok((client, driver)) => {
                runtime.spawn(driver);
                Ok(Self {
                    client,
                    runtime: Some(runtime),
                    timeout: CONNECT_TIMEOUT.into(),
                    health: Health::Sound.into(),
                    silences,
                    was_locked_out: false.into(),
                })
            }
            Err(cause) => {
                // A name look-up may still be hanging, and an ordinary drop would wait for it.
                runtime.shutdown_background();
                Err(cause)
            }
        }
    }

    pub fn set_timeout(&self, timeout: Duration) {
        self.timeout.set(timeout);
    }

    pub fn is_sound(&self) -> bool {
        self.health.get() == Health::Sound
    }

    pub fn has_timed_out(&self) -> bool {
        self.health.get() == Health::TimedOut
    }

    /// Whether it has tired of waiting for a lock since this was last asked.
    pub fn was_locked_out(&self) -> bool {
        self.was_locked_out.take()
    }

    pub fn give_up(&self) {
        if self.is_sound() {
            self.health.set(Health::Lost);
        }
    }

    /// Runs statements that have no parameters and whose rows are not needed.
    pub fn script(&self, script: &str) -> Result<()> {
        self.wait(self.client.batch_execute(script))
    }

    fn wait<T>(&self, answer: impl Future<Output = Result<T, tokio_postgres::Error>>) -> Result<T> {
        let runtime = self
            .runtime
            .as_ref()
            .filter(|_| self.is_sound())
            .ok_or_else(|| Error::Failed("the connection was lost".into()))?;
        let Some(result) = runtime.block_on(self.in_time(answer)) else {
            self.silences.add_one();
            self.health.set(Health::TimedOut);
            return Err(Error::Failed("it did not answer in time".into()));
        };
        result.map_err(|error| {
            let is_statements_own = error.as_db_error().is_some_and(|error| {
                error.parsed_severity() == Some(Severity::Error) && *error.code() != SqlState::READ_ONLY_SQL_TRANSACTION
            });
            if !is_statements_own {
                self.give_up();
            }
            self.was_locked_out.set(error.code() == Some(&SqlState::LOCK_NOT_AVAILABLE));
            Error::Failed(describe(&error))
        })
    }

    async fn in_time<T>(&self, answer: impl Future<Output = T>) -> Option<T> {
        let (mut answer, asked, silences) = (pin!(answer), Instant::now(), self.silences.count());
        loop {
            if let Ok(answer) = timeout(SUSPICION_CHECK, &mut answer).await {
                return Some(answer);
            }
            let (waited, is_suspect) = (asked.elapsed(), self.silences.count() != silences);
            if waited >= self.timeout.get() || is_suspect && waited >= SUSPICIOUS_WAIT {
                return None;
            }
        }
    }

    fn execute_with(&self, statement: &str, parameters: &[Parameter<'_>]) -> Result<usize> {
        let parameters: Vec<_> =
            parameters.iter().map(|(value, kind)| (&**value as &(dyn ToSql + Sync), kind.clone())).collect();
        Ok(self.wait(self.client.execute_typed(statement, &parameters))? as usize)
    }

    /// Sends each column as an array, so that any number of rows is one statement and one round trip.
    fn write_at_once(&self, table: &Table<'_>, conflict: Conflict, rows: &[&[Value<'_>]]) -> Result<()> {
        let (mut arrays, mut sources) = (Vec::new(), Vec::new());
        for column in 0..table.columns.len() {
            let array = array(rows.iter().map(|row| &row[column]));
            sources.push(if array.is_some() { format!("unnest(${})", arrays.len() + 1) } else { "NULL".into() });
            arrays.extend(array);
        }
        let statement = format!(
            "INSERT INTO {} ({}) SELECT {} {}",
            table.name,
            table.columns.join(", "),
            sources.join(", "),
            table.on_conflict(conflict)
        );
        self.execute_with(&statement, &arrays).map(drop)
    }
}

impl Drop for Connection {
    /// The last handle to a store may be dropped on an async thread, where a runtime must not block.
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

/// The server's own words, without the detail line, which can quote a row and so a person.
pub(super) fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), std::error::Error::source(error)) {
        (Some(error), _) => format!("{} ({})", error.message(), error.code().code()),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    }
}

fn parameter<'a>(value: &'a Value<'_>) -> Parameter<'a> {
    match value {
        Value::Null => (Box::new(None::<&str>), Type::UNKNOWN),
        Value::Integer(integer) => (Box::new(integer), Type::INT8),
        Value::Text(text) => (Box::new(text.as_ref()), Type::TEXT),
        Value::Blob(bytes) => (Box::new(bytes.as_ref()), Type::BYTEA),
        Value::Integers(integers) => (Box::new(integers), Type::INT8_ARRAY),
        Value::Blobs(blobs) => (Box::new(blobs), Type::BYTEA_ARRAY),
    }
}

/// One column's values. `None` if all are null, and so there is no telling their type.
fn array<'a>(values: impl Iterator<Item = &'a Value<'a>> + Clone) -> Option<Parameter<'a>> {
    fn of<'a, T: ToSql + Sync + 'a>(values: impl Iterator<Item = Option<T>>, kind: Type) -> Parameter<'a> {
        (Box::new(values.collect::<Vec<_>>()), kind)
    }
    Some(match values.clone().find(|value| **value != Value::Null)? {
        Value::Text(_) => of(
            values.map(|value| if let Value::Text(text) = value { Some(text.as_ref()) } else { None }),
            Type::TEXT_ARRAY,
        ),
        Value::Blob(_) => of(
            values.map(|value| if let Value::Blob(bytes) = value { Some(bytes.as_ref()) } else { None }),
            Type::BYTEA_ARRAY,
        ),
        _ => of(
            values.map(|value| if let Value::Integer(integer) = value { Some(*integer) } else { None }),
            Type::INT8_ARRAY,
        ),
    })
}

impl Sql for Connection {
    fn execute(&self, statement: &str, parameters: &[Value<'_>]) -> Result<usize> {
        self.execute_with(&statement.replace('?', "$"), &parameters.iter().map(parameter).collect::<Vec<_>>())
    }

    fn query(
        &self,
        statement: &str,
        parameters: &[Value<'_>],
        each: &mut dyn FnMut(Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let parameters: Vec<_> = parameters.iter().map(parameter).collect();
        let parameters = parameters.iter().map(|(value, kind)| (&**value as &(dyn ToSql + Sync), kind.clone()));
        let mut stream = pin!(self.wait(self.client.query_typed_raw(&statement.replace('?', "$"), parameters))?);
        loop {
            let rows = self.wait(async {
                let mut rows = Vec::new();
                while rows.len() < ROWS_AT_A_TIME
                    && let Some(row) = stream.try_next().await?
                {
                    rows.push(row);
                }
                Ok(rows)
            })?;
            rows.iter().try_for_each(|row| each(Row::new(row)))?;
            if rows.len() < ROWS_AT_A_TIME {
                return Ok(());
            }
        }
    }

    fn write(&self, table: &Table<'_>, conflict: Conflict, cells: &[Value<'_>]) -> Result<()> {
        // One statement may not update a row twice, so a key that comes again starts the next.
        let (mut rows, mut keys) = (Vec::new(), HashSet::new());
        for row in cells.chunks(table.columns.len()) {
            let key = &row[..table.key_columns];
            if matches!(conflict, Conflict::Replace | Conflict::Merge | Conflict::Update(_)) && !keys.insert(key) {
                self.write_at_once(table, conflict, &std::mem::take(&mut rows))?;
                keys = HashSet::from([key]);
            }
            rows.push(row);
        }
        self.write_at_once(table, conflict, &rows)
    }

    fn lock_site(&self) -> Result<()> {
        self.script(&format!("SELECT pg_advisory_xact_lock({SITE_LOCK})"))
    }

    fn clock(&self) -> Result<Option<Time>> {
        Transaction::on(self)
            .one("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint", &[], |row| row.take())
    }

    /// A failover or a recovery starts another server, and loading a dump makes the tables anew.
    fn incarnation(&self) -> Result<String> {
        let statement =
            "SELECT extract(epoch FROM pg_postmaster_start_time())::text || ' ' || 'site'::regclass::oid::text";
        Ok(Transaction::on(self).one(statement, &[], |row| row.take())?.unwrap_or_default())
    }

    fn resume_ids(&self) -> Result<()> {
        let statement = "SELECT table_name::text FROM information_schema.columns
                         WHERE table_schema = current_schema() AND column_name = 'id' AND is_identity = 'YES'";
        let tables: Vec<String> = Transaction::on(self).all(statement, &[], |row| row.take())?;
        let resume = |table| {
            self.script(&format!(
                "SELECT setval(pg_get_serial_sequence('\"{table}\"', 'id'), max(id)) FROM \"{table}\""
            ))
        };
        tables.iter().try_for_each(resume)
    }
}

impl Cells for tokio_postgres::Row {
    fn cell(&self, index: usize) -> Result<Cell<'_>> {
        let cell = match self.columns().get(index).map(|column| column.type_()) {
            Some(&Type::INT8) => self.try_get::<_, Option<_>>(index).map(|value| value.map(Cell::Integer)),
            Some(&Type::BYTEA) => self.try_get::<_, Option<_>>(index).map(|value| value.map(Cell::Blob)),
            _ => self.try_get::<_, Option<_>>(index).map(|value| value.map(Cell::Text)),
        };
        Ok(cell.map_err(|error| Error::Damaged(error.to_string()))?.unwrap_or(Cell::Null))
    }
}
