//! What comes before routing: turning the API's readers away under pressure, and forwarding changes to a list's home.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::Response;
use axum::routing::future::RouteFuture;
use futures_util::future::{BoxFuture, Either};
use hyper::Request;
use hyper::body::Incoming;
use seatline_engine::Error;
use seatline_http::Shared;
use seatline_http::peers::{Forwarded, Peers, list_to_forward};
use seatline_http::problem::Problem;
use seatline_http::request::within_list;
use tower_service::Service;

type Answer = Result<Response, Infallible>;

/// The whole site, as its public port serves it.
#[derive(Clone)]
pub struct Front(Arc<Parts>);

struct Parts {
    site: Shared,
    router: Router,
    peers: Peers,
}

impl Front {
    pub(crate) fn new(site: Shared, router: Router) -> Self {
        Self(Arc::new(Parts { peers: Peers::new(site.links.secret()), site, router }))
    }

    /// For requests that another node has forwarded.
    pub fn router(&self) -> Router {
        self.0.router.clone()
    }
}

/// Past capacity this is most of what is sent, so it is made once.
fn overloaded() -> Response {
    static ANSWER: LazyLock<(HeaderMap, Bytes)> = LazyLock::new(|| {
        let problem = Problem::from(Error::Overloaded);
        let mut headers = problem.headers();
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        (headers, problem.to_json().into())
    });
    let mut response = Response::new(ANSWER.1.clone().into());
    (*response.status_mut(), *response.headers_mut()) = (StatusCode::SERVICE_UNAVAILABLE, ANSWER.0.clone());
    response
}

impl Service<Request<Incoming>> for Front {
    type Response = Response;
    type Error = Infallible;
    type Future = Either<RouteFuture<Infallible>, Either<Ready<Answer>, BoxFuture<'static, Answer>>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Incoming>) -> Self::Future {
        let (site, method, path) = (&self.0.site, request.method(), request.uri().path());
        if path.starts_with("/api/") && site.pressure.sheds(method, path) {
            within_list(path).inspect(|(slug, _)| site.engine.count_request(slug, None));
            return Either::Right(Either::Left(ready(Ok(overloaded()))));
        }
        let Some(home) = list_to_forward(method, path).and_then(|slug| site.engine.homes().elsewhere(slug)) else {
            return Either::Left(self.router().call(request));
        };
        let front = self.clone();
        Either::Right(Either::Right(Box::pin(async move {
            match front.0.peers.forward(home, request.map(Body::new)).await {
                Forwarded::Answered(response) => Ok(response),
                Forwarded::Returned(request) => front.router().call(request).await,
            }
        })))
    }
}
