//! Turnstile's verification, on loopback. A token that begins with `good` passes once, or again under the same key.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use url::form_urlencoded;

use super::client::RUNTIME;

type Asked = Arc<Mutex<Vec<HashMap<String, String>>>>;

pub struct Turnstile {
    pub origin: String,
    asked: Asked,
    task: JoinHandle<()>,
}

impl Turnstile {
    pub const SECRET: &str = "the-secret-key";

    pub fn start() -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port");
        let (origin, asked) = (format!("http://{}", listener.local_addr().expect("its address")), Asked::default());
        let router = Router::new().fallback(verify).with_state(asked.clone());
        let task = RUNTIME.spawn(async { axum::serve(listener, router).await.expect("Turnstile serves") });
        Self { origin, asked, task }
    }

    pub fn checks(&self) -> usize {
        self.asked.lock().expect("an unpoisoned lock").len()
    }
}

impl Drop for Turnstile {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn verify(State(asked): State<Asked>, body: String) -> Json<Value> {
    let form: HashMap<_, _> = form_urlencoded::parse(body.as_bytes()).into_owned().collect();
    let mut asked = asked.lock().expect("an unpoisoned lock");
    let first = asked.iter().find(|earlier| earlier["response"] == form["response"]);
    let error = match first {
        _ if form["secret"] != Turnstile::SECRET => Some("invalid-input-secret"),
        _ if !form["response"].starts_with("good") => Some("invalid-input-response"),
        Some(first) if *first != form || !form.contains_key("idempotency_key") => Some("timeout-or-duplicate"),
        _ => None,
    };
    asked.push(form);
    Json(json!({"success": error.is_none(), "error-codes": error.as_slice()}))
}
