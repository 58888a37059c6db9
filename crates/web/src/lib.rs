//! The whole site over HTTP: it joins the API, the pages and the console, and adds what belongs to none of them.

mod bounces;
mod callback;
mod every_response;
mod front;
mod health;
mod metrics;
mod openapi;
mod operator;
mod sms;

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::StatusCode;
pub use front::Front;
use seatline_api::Parameters;
use seatline_http::problem::Problem;
use seatline_http::{Shared, Site, assets};

/// They are the same for every site that a process serves.
static ROUTES: LazyLock<(Router<Shared>, Arc<Parameters>)> = LazyLock::new(routes);

fn routes() -> (Router<Shared>, Arc<Parameters>) {
    let api = seatline_api::routes();
    let parameters = Parameters::of(api.get_openapi());
    let (documented, document) = openapi::base()
        .merge(api)
        .merge(seatline_pages::documented_routes())
        .merge(callback::routes())
        .merge(sms::routes())
        .merge(bounces::routes())
        .merge(health::routes())
        .merge(metrics::routes())
        .split_for_parts();
    let router = documented
        .merge(openapi::route(document))
        .merge(seatline_pages::student_routes())
        .merge(seatline_console::routes())
        .merge(operator::routes())
        .merge(assets::routes());
    (router, Arc::new(parameters))
}

/// The router as axum prints it, which names every path. From this the tests hold each route to a rule of access.
#[doc(hidden)]
pub fn describe_routes() -> String {
    format!("{:?}", ROUTES.0)
}

pub fn front(site: Site) -> Front {
    let site = Arc::new(site);
    let (routes, parameters) = ROUTES.clone();
    let router = routes
        .fallback(async || Problem::not_found("page"))
        .method_not_allowed_fallback(async || {
            Problem::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "method_not_allowed",
                "This address does not take that method.",
            )
        })
        .layer(axum::middleware::from_fn_with_state((site.clone(), parameters), every_response::finish))
        .with_state(site.clone());
    Front::new(site, router)
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_shed_or_given_longer_by_name_is_a_route() {
        let routes = super::describe_routes();
        for segment in seatline_http::bounds::BULK_SEGMENTS {
            assert!(routes.split(['/', '"']).any(|other| other == segment), "{segment}");
        }
        for rest in ["pools", "pools/{code}", "me", "sign-in", "entries"] {
            assert!(routes.contains(&format!("\"/api/v1/lists/{{slug}}/{rest}\"")), "{rest}");
        }
    }
}
