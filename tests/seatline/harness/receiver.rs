//! A webhook's receiver on loopback, which answers as a test tells it to.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use aws_lc_rs::hmac;
use axum::Router;
use axum::http::{HeaderMap, StatusCode, Uri};
use data_encoding::BASE64;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::client::RUNTIME;
use super::eventually;

type Rule = Box<dyn Fn(&Hook) -> Option<u16> + Send>;

pub struct Receiver {
    pub address: SocketAddr,
    state: Arc<Mutex<(Rule, Vec<Hook>)>>,
    serving: JoinHandle<()>,
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub path: String,
    pub body: String,
    pub json: Value,
    headers: HeaderMap,
    status: Option<u16>,
}

impl Hook {
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().expect("a header of text")
    }

    pub fn is_signed_with(&self, secret: &str) -> bool {
        let key = BASE64.decode(secret.trim_start_matches("whsec_").as_bytes()).expect("a secret");
        let signed = format!("{}.{}.{}", self.header("webhook-id"), self.header("webhook-timestamp"), self.body);
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes());
        self.header("webhook-signature").split(' ').any(|one| one == format!("v1,{}", BASE64.encode(tag.as_ref())))
    }
}

impl Receiver {
    /// What a server needs in order to reach one.
    pub const FLAGS: &[&str] = &["--webhook-networks", "127.0.0.1"];
    /// The body of every answer.
    pub const SAYS: &str = "words-of-the-receiver";

    pub fn start() -> Self {
        let state = Arc::new(Mutex::new((Box::new(|_: &Hook| Some(200_u16)) as Rule, Vec::new())));
        let shared = state.clone();
        let answer = async move |uri: Uri, headers: HeaderMap, body: String| {
            let json = serde_json::from_str(&body).unwrap_or_default();
            let hook = Hook { path: uri.path().into(), body, json, headers, status: None };
            let status = {
                let (rule, hooks) = &mut *shared.lock().expect("a sound lock");
                let status = rule(&hook);
                hooks.push(Hook { status, ..hook });
                status
            };
            let Some(status) = status else { return std::future::pending().await };
            let wait = (status == 429).then_some([("retry-after", "3")]);
            (StatusCode::from_u16(status).expect("a status"), [("location", "/elsewhere")], wait, Self::SAYS)
        };
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a free port");
        let address = listener.local_addr().expect("a bound socket");
        let serving = RUNTIME.spawn(async { drop(axum::serve(listener, Router::new().fallback(answer)).await) });
        Self { address, state, serving }
    }

    pub fn url(&self) -> String {
        format!("http://{}/hooks", self.address)
    }

    /// `None` never answers, and 429 asks for a wait of three seconds.
    pub fn answer(&self, rule: impl Fn(&Hook) -> Option<u16> + Send + 'static) {
        self.state.lock().expect("a sound lock").0 = Box::new(rule);
    }

    pub fn attempts(&self) -> Vec<Hook> {
        self.state.lock().expect("a sound lock").1.clone()
    }

    /// Waits until at least this many requests were answered with 200, and gives them all.
    #[track_caller]
    pub fn accepted(&self, count: usize) -> Vec<Hook> {
        eventually(&format!("{count} webhooks to arrive"), || {
            let accepted: Vec<_> = self.attempts().into_iter().filter(|hook| hook.status == Some(200)).collect();
            (accepted.len() >= count).then_some(accepted)
        })
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        self.serving.abort();
    }
}
