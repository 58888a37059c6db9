//! Timing requests, for the metrics.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use axum::extract::MatchedPath;
use axum::http::{Method, StatusCode};
use prometheus_client::encoding::{EncodeLabelSet, LabelSetEncoder};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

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
    pub fn register(&self, registry: &mut Registry) {
        registry.register("request_duration_seconds", "Time to answer a request", self.0.clone());
    }

    /// No label holds a client's own words, so no client can make the series multiply.
    pub fn observe(&self, method: &Method, route: Option<MatchedPath>, status: StatusCode, took: Duration) {
        let usual = ["GET", "POST", "HEAD", "PUT", "PATCH"].into_iter().find(|usual| method == usual);
        let labels = Labels { method: usual.unwrap_or("other"), route: Route(route), status: status.as_u16() };
        self.0.get_or_create(&labels).observe(took.as_secs_f64());
    }
}
