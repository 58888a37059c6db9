//! An OpenID Connect provider on loopback, which says whatever a test tells it to.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::UNIX_EPOCH;

use aws_lc_rs::digest::{SHA256, digest};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use url::{Url, form_urlencoded};

use super::client::RUNTIME;
use super::signing::encode;
use super::{FIRST_KEY, Fields, SigningKey, path_of};

const SHIBBOLETH: &str = "/idp/profile/oidc/configuration";

pub struct Provider {
    pub issuer: String,
    state: Arc<Mutex<ProviderState>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
pub struct ProviderState {
    pub metadata: Value,
    pub keys: Vec<&'static SigningKey>,
    /// The `Cache-Control` of the keys.
    pub caching: &'static str,
    pub userinfo: Value,
    pub is_down: bool,
    /// Its usual discovery address only redirects.
    pub is_shibboleth: bool,
    /// The path of every request so far.
    pub requests: Vec<String>,
    /// The form of the last request for tokens, with its `authorization` header.
    pub token_request: Value,
    /// For each unspent code, the request that it answered and its ID token.
    codes: HashMap<String, (Value, String)>,
}

impl Provider {
    pub fn start() -> Self {
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port");
        let issuer = format!("http://{}", listener.local_addr().expect("its address"));
        let metadata = json!({
            "issuer": issuer,
            "authorization_endpoint": format!("{issuer}/authorize"),
            "token_endpoint": format!("{issuer}/token"),
            "jwks_uri": format!("{issuer}/keys"),
            "userinfo_endpoint": format!("{issuer}/userinfo"),
            "end_session_endpoint": format!("{issuer}/leave"),
        });
        let state = Arc::new(Mutex::new(ProviderState { metadata, keys: vec![&FIRST_KEY], ..Default::default() }));
        let router = Router::new().fallback(answer).with_state(state.clone());
        let task = RUNTIME.spawn(async { axum::serve(listener, router).await.expect("the provider serves") });
        Self { issuer, state, task }
    }

    pub fn state(&self) -> MutexGuard<'_, ProviderState> {
        self.state.lock().expect("an unpoisoned lock")
    }

    pub fn requests_for(&self, path: &str) -> usize {
        self.state().requests.iter().filter(|asked| *asked == path).count()
    }

    pub fn now() -> u64 {
        UNIX_EPOCH.elapsed().expect("a clock after 1970").as_secs()
    }

    /// The claims of a good ID token.
    pub fn claims(&self, audience: &str, subject: &str) -> Value {
        json!({"iss": self.issuer, "aud": audience, "sub": subject, "iat": Self::now(), "exp": Self::now() + 300})
    }

    /// Stands in for a student's visit to this address. `issue` makes their ID token from good claims about them. It
    /// gives the path that they are sent back to.
    pub fn visit(&self, url: &str, subject: &str, issue: impl FnOnce(Value) -> String) -> String {
        assert!(url.starts_with(&format!("{}/authorize?", self.issuer)), "{url} is not this provider");
        let request = Self::query(url);
        request.has(json!({"response_type": "code", "code_challenge_method": "S256"}));
        let mut claims = self.claims(request.text("client_id"), subject);
        claims["nonce"] = request.text("nonce").into();
        let code = format!("code-{}", request.text("nonce"));
        let callback = format!("{}?code={code}&state={}", path_of(request.text("redirect_uri")), request.text("state"));
        let id_token = issue(claims);
        self.state().codes.insert(code, (request, id_token));
        callback
    }

    pub fn query(url: &str) -> Value {
        fields(Url::parse(url).expect("a URL").query().unwrap_or_default())
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn fields(form: &str) -> Value {
    form_urlencoded::parse(form.as_bytes()).collect()
}

async fn answer(
    State(state): State<Arc<Mutex<ProviderState>>>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let mut state = state.lock().expect("an unpoisoned lock");
    state.requests.push(uri.path().to_owned());
    let authorization = headers.get("authorization").and_then(|value| value.to_str().ok());
    match uri.path() {
        _ if state.is_down => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        "/.well-known/openid-configuration" if state.is_shibboleth => Redirect::to(SHIBBOLETH).into_response(),
        "/.well-known/openid-configuration" | SHIBBOLETH => Json(&state.metadata).into_response(),
        "/keys" => {
            let unusable = json!({"kty": "OKP", "crv": "Ed25519", "x": "AA"});
            let keys: Vec<_> = [unusable].into_iter().chain(state.keys.iter().map(|key| key.web_key())).collect();
            ([("cache-control", state.caching)], Json(json!({"keys": keys}))).into_response()
        }
        "/moved" => {
            Redirect::temporary(&state.metadata.text("issuer").replace("127.0.0.1", "localhost")).into_response()
        }
        "/token" => state.redeem(fields(&body), authorization),
        "/userinfo" if authorization == Some("Bearer access") => Json(&state.userinfo).into_response(),
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

impl ProviderState {
    fn redeem(&mut self, mut form: Value, authorization: Option<&str>) -> Response {
        let challenge = encode(digest(&SHA256, form.text("code_verifier").as_bytes()));
        let granted = self.codes.remove(form.text("code")).filter(|(request, _)| {
            request["code_challenge"] == challenge && request["redirect_uri"] == form["redirect_uri"]
        });
        form["authorization"] = authorization.into();
        self.token_request = form;
        match granted {
            Some((_, id_token)) => Json(json!({"id_token": id_token, "access_token": "access"})).into_response(),
            None => (StatusCode::BAD_REQUEST, Json(json!({"error": "invalid_grant"}))).into_response(),
        }
    }
}
