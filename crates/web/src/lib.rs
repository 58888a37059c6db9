//! Seatline over HTTP: the API, and pages for guests, students and staff. It holds neither SQL nor rules.

mod api;
mod assets;
mod body;
mod bounds;
mod client_ip;
mod console;
mod cookie;
mod download;
mod every_response;
mod guest;
mod health;
pub mod import;
mod json;
mod limits;
mod live;
mod metrics;
mod openapi;
mod operator;
mod origin;
mod page;
mod percent;
mod pressure;
mod problem;
mod reader;
mod request;
mod server;
mod sign_in;
mod sms;
mod student;
mod turnstile;
mod upload;

use std::sync::Arc;

pub use api::{Export, ExportFilter, ExportFormat};
use axum::Router;
use axum::http::StatusCode;
pub use client_ip::TrustedProxy;
pub use metrics::Latencies;
pub use operator::{Demo, DemoStop};
pub use pressure::Pressure;
use problem::Problem;
use seatline_engine::{Engine, Limiter, Links, Surge};
pub use server::{Limits, serve};
pub use sign_in::oidc::{Issuer, Provider, Registration};
pub use turnstile::Turnstile;
use utoipa_axum::router::OpenApiRouter;

pub struct Site {
    pub engine: Engine,
    pub links: Links,
    /// Without one, students sign in by an emailed link.
    pub provider: Option<Provider>,
    /// False while mail stays in the built-in mailbox.
    pub delivers_mail: bool,
    pub smtp: Option<seatline_notify::Smtp>,
    pub texts: seatline_notify::Texts,
    pub webhook_reach: seatline_notify::webhooks::Reach,
    /// How often this node takes a backup, if it has a schedule.
    pub backup_every: Option<std::time::Duration>,
    /// `None` if the secret was given by `--secret`.
    pub secret_file: Option<std::path::PathBuf>,
    pub surge: Option<Arc<Surge>>,
    pub limiter: Limiter,
    pub turnstile: Option<Turnstile>,
    pub trusted_proxies: Vec<TrustedProxy>,
    pub latencies: Latencies,
    pub pressure: Pressure,
    /// A demo's front page is a tour, and its mailbox needs no key.
    pub demo: Option<Demo>,
}

type Shared = Arc<Site>;
type Routes = OpenApiRouter<Shared>;

fn routes() -> Router<Shared> {
    let (documented, document) = openapi::base()
        .merge(api::routes())
        .merge(guest::routes())
        .merge(sign_in::routes())
        .merge(sms::routes())
        .merge(health::routes())
        .merge(metrics::routes())
        .split_for_parts();
    documented
        .merge(openapi::route(&document))
        .merge(student::routes())
        .merge(console::routes())
        .merge(operator::routes())
        .merge(assets::routes())
}

/// The router as axum prints it, which names every path. From this the tests hold each route to a rule of access.
#[doc(hidden)]
pub fn describe_routes() -> String {
    format!("{:?}", routes())
}

pub fn router(site: Site) -> Router {
    let site = Arc::new(site);
    routes()
        .fallback(async || Problem::not_found("page"))
        .method_not_allowed_fallback(async || {
            Problem::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "method_not_allowed",
                "This address does not take that method.",
            )
        })
        .layer(axum::middleware::from_fn_with_state(
            (site.clone(), Arc::new(api::Parameters::of_the_api())),
            every_response::finish,
        ))
        .with_state(site)
}
