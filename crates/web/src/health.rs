//! Probes for a load balancer or supervisor.

use axum::extract::State;
use seatline_http::problem::Result;
use seatline_http::{Routes, Shared};
use utoipa_axum::routes;

pub(crate) fn routes() -> Routes {
    Routes::new().routes(routes!(check_alive)).routes(routes!(check_ready))
}

/// Whether the process is alive
#[utoipa::path(get, path = "/healthz", tag = "health", responses((status = 200, description = "Alive", body = str)))]
async fn check_alive() -> &'static str {
    "ok\n"
}

/// Whether the server can take writes
#[utoipa::path(get, path = "/readyz", tag = "health", responses((status = 200, description = "Ready", body = str)))]
async fn check_ready(State(site): State<Shared>) -> Result<&'static str> {
    site.engine.check_ready().await?;
    Ok("ok\n")
}
