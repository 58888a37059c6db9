//! Signups at a steady rate, in the background.

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::task::JoinSet;

use crate::client::{Call, Connection};
use crate::report::Report;
use crate::server::{Server, Site};

pub const RATE: u32 = 500;
const CONNECTIONS: u32 = 50;
const LONGEST_SECONDS: u32 = 1_800;

pub struct Trickle {
    senders: JoinSet<Result<()>>,
    latencies: UnboundedReceiver<Duration>,
    since: Instant,
}

impl Trickle {
    pub async fn start(site: &Site, server: &Server) -> Result<Self> {
        let (mut senders, (answered, latencies)) = (JoinSet::new(), unbounded_channel());
        for sender in 0..CONNECTIONS {
            let mut connection = Connection::open(&server.address).await?;
            let (authorization, answered) = (site.authorization.clone(), answered.clone());
            let (gap, start) = (Duration::from_secs(1) / RATE, tokio::time::Instant::now());
            let mut ticks = tokio::time::interval_at(start + gap * sender, gap * CONNECTIONS);
            ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Skip);
            senders.spawn(async move {
                for turn in 0..LONGEST_SECONDS * RATE / CONNECTIONS {
                    ticks.tick().await;
                    let body = format!(r#"{{"email": "late{sender}-{turn}@example.com", "source": "bench"}}"#);
                    let (call, sent) =
                        (Call::new("POST /api/v1/lists/launch/entries", &authorization, &body, 201), Instant::now());
                    connection.send(&call).await?;
                    if answered.send(sent.elapsed()).is_err() {
                        break;
                    }
                }
                Ok(())
            });
        }
        Ok(Self { senders, latencies, since: Instant::now() })
    }

    /// How signups have fared since this was last called.
    pub fn tell(&mut self, report: &Report, phase: &str) {
        let mut latencies: Vec<_> = std::iter::from_fn(|| self.latencies.try_recv().ok()).collect();
        latencies.sort_unstable();
        let seconds = std::mem::replace(&mut self.since, Instant::now()).elapsed().as_secs_f64();
        report.figure(&format!("Signups a second while {phase}"), latencies.len() as f64 / seconds);
        if let Some(slow) = latencies.get(latencies.len() * 99 / 100) {
            report.figure("  their 99th percentile, in ms", slow.as_secs_f64() * 1_000.0);
        }
    }

    /// Fails if any signup was refused.
    pub async fn stop(self) -> Result<()> {
        drop(self.latencies);
        self.senders.join_all().await.into_iter().collect()
    }
}
