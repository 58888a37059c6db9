//! Forwarding a list's changes to its home node, over one HTTP/2 connection on a port that is only for nodes.
//!
//! The home answers a forwarded request as if it had come to it. If the home cannot be reached, the request is answered
//! where it arrived, which is slower and just as right.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use data_encoding::HEXLOWER;
use futures_util::future::Either;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http2::SendRequest;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use seatline_engine::Secret;
use subtle::ConstantTimeEq;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Mutex;

use crate::body;
use crate::problem::Problem;
use crate::request::{header_text, within_list};
use crate::server::{Answering, GRACE, Peer};

/// The proof that a node is of this site, a space, and the address that the request came to it from.
const FORWARDED: header::HeaderName = header::HeaderName::from_static("seatline-forwarded");
const CONNECT_TIMEOUT: Duration = Duration::from_millis(500);
const RETRY_CONNECTING: Duration = Duration::from_secs(1);
/// A home that has frozen is given up after the two of these.
const PING_EVERY: Duration = Duration::from_secs(1);
const PING_TIMEOUT: Duration = Duration::from_secs(4);
/// As many requests as a list's queue holds may be under way at once.
const MOST_STREAMS: u32 = 65_536;
const WINDOW_BYTES: u32 = 16 << 20;

fn proof(secret: &Secret) -> String {
    HEXLOWER.encode(&secret.digest("forwarding", &[]))
}

/// The list of a request that is worth forwarding: one of the small changes that come in crowds.
pub fn list_to_forward<'a>(method: &Method, path: &'a str) -> Option<&'a str> {
    let (slug, rest) = within_list(path).filter(|_| !method.is_safe() && method != Method::OPTIONS)?;
    let is_small = match rest.split('/').next() {
        Some("entries" | "me" | "people") => true,
        Some("" | "join" | "cart" | "draft" | "enroll" | "leave" | "schedule") => path.starts_with("/l/"),
        _ => false,
    };
    is_small.then_some(slug)
}

/// Connections to other nodes.
pub struct Peers {
    proof: String,
    links: Mutex<HashMap<SocketAddr, Link>>,
}

enum Link {
    Open(SendRequest<Full<Bytes>>),
    FailedAt(Instant),
}

pub enum Forwarded {
    Answered(Response),
    /// It has to be answered here.
    Returned(Request),
}

impl Peers {
    pub fn new(secret: &Secret) -> Self {
        Self { proof: proof(secret), links: Mutex::default() }
    }

    pub async fn forward(&self, home: SocketAddr, request: Request) -> Forwarded {
        let is_small = header_text(request.headers(), &header::CONTENT_LENGTH).parse().unwrap_or(0) <= body::MOST_BYTES;
        let sender = if is_small { self.sender(home).await } else { None };
        let Some(mut sender) = sender else { return Forwarded::Returned(request) };
        let (parts, bytes) = match body::read(request).await {
            Ok((parts, bytes)) => (parts, Bytes::from(bytes)),
            Err(problem) => return Forwarded::Answered(problem.into_response()),
        };
        let was_sent = match sender.try_send_request(self.copy_for(home, &parts, bytes.clone())).await {
            Ok(response) => {
                let (mut head, body) = response.into_parts();
                head.version = parts.version;
                match body.collect().await {
                    Ok(body) => return Forwarded::Answered(Response::from_parts(head, body.to_bytes().into())),
                    Err(_) => true,
                }
            }
            Err(mut error) => error.take_message().is_none(),
        };
        // With a key, deciding it again finds out what became of it.
        let has_key = parts.headers.contains_key("idempotency-key")
            || parts.uri.path().starts_with("/l/")
                && form_urlencoded::parse(&bytes).any(|(name, _)| name == "idempotency_key");
        if was_sent && !has_key {
            return Forwarded::Answered(Problem::outcome_unknown().into_response());
        }
        Forwarded::Returned(Request::from_parts(parts, Body::from(bytes)))
    }

    fn copy_for(&self, home: SocketAddr, parts: &Parts, body: Bytes) -> hyper::Request<Full<Bytes>> {
        let mut copy = hyper::Request::new(Full::new(body));
        let target = parts.uri.path_and_query().map_or("/", |target| target.as_str());
        *copy.uri_mut() = format!("http://{home}{target}").parse().expect("an address and a path that has been parsed");
        (*copy.method_mut(), *copy.version_mut(), *copy.headers_mut()) =
            (parts.method.clone(), Version::HTTP_2, parts.headers.clone());
        let peer = parts.extensions.get().map_or(home.ip(), |peer: &Peer| peer.0);
        let forwarded = HeaderValue::try_from(format!("{} {peer}", self.proof)).expect("digits and an address");
        copy.headers_mut().insert(FORWARDED, forwarded);
        copy.headers_mut().remove(header::EXPECT);
        copy
    }

    async fn sender(&self, home: SocketAddr) -> Option<SendRequest<Full<Bytes>>> {
        let mut links = self.links.lock().await;
        match links.get(&home) {
            Some(Link::Open(sender)) if !sender.is_closed() => return Some(sender.clone()),
            Some(Link::FailedAt(time)) if time.elapsed() < RETRY_CONNECTING => return None,
            _ => {}
        }
        let sender = tokio::time::timeout(CONNECT_TIMEOUT, connect(home)).await.ok().flatten();
        if sender.is_none() {
            tracing::warn!(%home, "a list's home cannot be reached, so its changes are made here");
        }
        links.insert(home, sender.clone().map_or_else(|| Link::FailedAt(Instant::now()), Link::Open));
        sender
    }
}

async fn connect(home: SocketAddr) -> Option<SendRequest<Full<Bytes>>> {
    let stream = TcpStream::connect(home).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let mut http = hyper::client::conn::http2::Builder::new(TokioExecutor::new());
    http.timer(TokioTimer::new()).keep_alive_interval(PING_EVERY).keep_alive_timeout(PING_TIMEOUT);
    http.initial_connection_window_size(WINDOW_BYTES).max_header_list_size(2 * crate::bounds::MOST_HEADER_BYTES as u32);
    let (sender, connection) = http.handshake(TokioIo::new(stream)).await.ok()?;
    tokio::spawn(connection);
    Some(sender)
}

/// Answers other nodes until `stop` resolves, and then finishes the requests in flight.
pub async fn serve(listener: TcpListener, secret: &Secret, router: impl Answering, stop: impl Future<Output = ()>) {
    let (proof, graceful): (Arc<str>, _) = (proof(secret).into(), GracefulShutdown::new());
    let mut http = hyper::server::conn::http2::Builder::new(TokioExecutor::new());
    http.timer(TokioTimer::new()).keep_alive_interval(10 * PING_EVERY).max_concurrent_streams(MOST_STREAMS);
    http.initial_connection_window_size(WINDOW_BYTES).max_header_list_size(2 * crate::bounds::MOST_HEADER_BYTES as u32);
    // Clients that give up take their streams with them, which is no attack.
    http.max_pending_accept_reset_streams(MOST_STREAMS as usize);
    let mut stop = std::pin::pin!(stop);
    loop {
        let accepted = tokio::select! {
            () = &mut stop => break,
            accepted = listener.accept() => accepted,
        };
        let Ok((stream, _)) = accepted else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (router, proof) = (router.clone(), proof.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            let (given, peer) = header_text(request.headers(), &FORWARDED).split_once(' ').unwrap_or_default();
            let Some(peer) = peer.parse().ok().filter(|_| given.as_bytes().ct_eq(proof.as_bytes()).into()) else {
                return Either::Left(std::future::ready(Ok::<_, Infallible>(StatusCode::FORBIDDEN.into_response())));
            };
            request.extensions_mut().insert(Peer(peer));
            Either::Right(router.clone().call(request))
        });
        tokio::spawn(graceful.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    let _ = tokio::time::timeout(GRACE, graceful.shutdown()).await;
}
