//! Prometheus metrics, for API keys only.

use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use axum::extract::{MatchedPath, State};
use axum::http::{Method, StatusCode, header};
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, LabelSetEncoder};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use utoipa_axum::routes;

use crate::api::Operator;
use crate::{Routes, Shared};

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(show_metrics))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Labels {
    method: &'static str,
    route: Route,
    status: u16,
}

/// It shares the router's own text, so that a request allocates nothing to be counted.
#[derive(Clone, Debug)]
struct Route(Option<MatchedPath>);

impl Route {
    fn as_str(&self) -> &str {
        self.0.as_ref().map_or("none", MatchedPath::as_str)
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for Route {}

impl Hash for Route {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.as_str().hash(hasher);
    }
}

impl EncodeLabelSet for Labels {
    fn encode(&self, encoder: &mut LabelSetEncoder<'_>) -> std::fmt::Result {
        [("method", self.method), ("route", self.route.as_str()), ("status", &self.status.to_string())].encode(encoder)
    }
}

/// How long requests take, by route.
#[derive(Clone)]
pub struct Latencies(Family<Labels, Histogram, fn() -> Histogram>);

impl Default for Latencies {
    fn default() -> Self {
        Self(Family::new_with_constructor(|| Histogram::new(exponential_buckets(0.000_25, 2.0, 16))))
    }
}

impl Latencies {
    /// No label holds a client's own words, so no client can make the series multiply.
    pub(crate) fn observe(&self, method: &Method, route: Option<MatchedPath>, status: StatusCode, took: Duration) {
        let usual = ["GET", "POST", "HEAD", "PUT", "PATCH"].into_iter().find(|usual| method == usual);
        let labels = Labels { method: usual.unwrap_or("other"), route: Route(route), status: status.as_u16() };
        self.0.get_or_create(&labels).observe(took.as_secs_f64());
    }
}

/// This node's metrics
#[utoipa::path(get, path = "/metrics", tag = "health",
    responses((status = 200, description = "OpenMetrics text", content_type = "application/openmetrics-text")))]
async fn show_metrics(State(site): State<Shared>, _: Operator) -> impl IntoResponse {
    let (vitals, batches) = (site.engine.vitals().await, site.engine.batch_metrics().clone());
    let mut registry = Registry::with_prefix("seatline");
    registry.register("request_duration_seconds", "Time to answer a request", site.latencies.0.clone());
    registry.register("batch_size", "Commands in each committed batch", batches.size);
    registry.register(
        "commit_duration_seconds",
        "Time from asking for a list's lock to a durable commit",
        batches.commit_seconds,
    );
    let queues = Family::<[(&str, String); 1], Gauge<u64, AtomicU64>>::default();
    for (slug, depth) in vitals.queue_depths {
        queues.get_or_create(&[("list", slug)]).set(depth as u64);
    }
    registry.register("queue_depth", "Requests waiting for a list's writer", queues);
    let texts = Family::<[(&str, &str); 1], Counter>::default();
    for (state, count) in site.texts.tally() {
        texts.get_or_create(&[("state", state.as_str())]).inc_by(count);
    }
    registry.register("texts", "Texts whose state this node has recorded", texts);

    let usage = match site.texts.twilio() {
        Some(_) if vitals.is_database_up => site.texts.usage().await.ok(),
        _ => None,
    };
    let buffered = match &site.surge {
        Some(surge) => surge.backlog().await.ok(),
        None => None,
    };
    // What cannot be known is left out, and so never reads as a healthy zero.
    let oldest_message = vitals.is_database_up.then(|| vitals.oldest_message_age.unwrap_or_default().as_secs_f64());
    for (name, help, value) in [
        ("database_up", "Whether the database answers", Some(f64::from(vitals.is_database_up))),
        ("oldest_message_age_seconds", "Age of the oldest message that has yet to go out", oldest_message),
        (
            "last_backup_age_seconds",
            "Age of the last backup that was proven",
            vitals.last_backup_age.map(|age| age.as_secs_f64()),
        ),
        (
            "pressure_seconds",
            "How long a crowd of requests waits for a thread",
            Some(site.pressure.wait().as_secs_f64()),
        ),
        ("texts_today", "Texts that the site has sent in this UTC day", usage.map(|usage| usage.count.total().into())),
        ("texts_daily_cap", "The most texts that the site sends in a day", usage.map(|usage| usage.cap.into())),
        ("surge_buffer_length", "Signups waiting in Redis", buffered.map(|count| count as f64)),
    ] {
        if let Some(value) = value {
            registry.register(name, help, ConstGauge::new(value));
        }
    }
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to a string cannot fail");
    ([(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], text)
}
