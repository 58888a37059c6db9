//! A pool of connections, each with its statements prepared.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use tokio::sync::Semaphore;
use tokio_postgres::types::ToSql;
use tokio_postgres::{Client, NoTls, Row, Statement};

/// Enough to keep the cores busy while some wait for the disk or a row.
const CONNECTIONS: usize = 16;

struct Connection {
    client: Client,
    prepared: HashMap<&'static str, Statement>,
}

pub struct Database {
    idle: Mutex<Vec<Connection>>,
    free: Semaphore,
}

impl Database {
    pub async fn create(url: &str) -> Result<Self> {
        let mut idle = Vec::new();
        for _ in 0..CONNECTIONS {
            let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
            tokio::spawn(connection);
            // Planning takes longer than any of these statements, and their plans never differ.
            client
                .batch_execute("SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off")
                .await?;
            idle.push(Connection { client, prepared: HashMap::new() });
        }
        idle[0].client.batch_execute(include_str!("schema.sql")).await?;
        Ok(Self { idle: Mutex::new(idle), free: Semaphore::new(CONNECTIONS) })
    }

    pub async fn query(&self, statement: &'static str, parameters: &[&(dyn ToSql + Sync)]) -> Result<Option<Row>> {
        let _turn = self.free.acquire().await?;
        let connection = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut lease = Lease { database: self, connection };
        let Connection { client, prepared } = lease.connection.as_mut().context("a turn without a connection")?;
        if !prepared.contains_key(statement) {
            prepared.insert(statement, client.prepare(statement).await?);
        }
        Ok(client.query_opt(&prepared[statement], parameters).await?)
    }
}

/// Puts the connection back even if the client hangs up midway.
struct Lease<'a> {
    database: &'a Database,
    connection: Option<Connection>,
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.database.idle.lock().unwrap_or_else(PoisonError::into_inner).extend(self.connection.take());
    }
}
