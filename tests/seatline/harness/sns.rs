//! Amazon SNS on loopback: it serves its signing certificate, takes a confirmation, and signs what it posts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::KeySize;
use aws_lc_rs::signature::{KeyPair, RSA_PKCS1_SHA256, RsaKeyPair};
use axum::Router;
use axum::routing::get;
use data_encoding::BASE64;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

use super::client::RUNTIME;

pub struct Sns {
    pub origin: String,
    key: RsaKeyPair,
    is_confirmed: Arc<AtomicBool>,
    task: JoinHandle<()>,
}

fn der(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let length = u16::try_from(content.len()).expect("a short value").to_be_bytes();
    let length: &[u8] = match length {
        [0, ..0x80] => &length[1..],
        [0, short] => &[0x81, short],
        [high, low] => &[0x82, high, low],
    };
    [&[tag], length, &content].concat()
}

/// Only its key is looked at, since it is trusted for where it was fetched from.
fn certificate(key: &RsaKeyPair) -> String {
    let (empty, public) = (der(0x30, &[]), key.public_key().as_der().expect("a public key"));
    let (version, serial) = (der(0xa0, &[&der(2, &[&[2]])]), der(2, &[&[1]]));
    let body = der(0x30, &[&version, &serial, &empty, &empty, &empty, &empty, public.as_ref()]);
    let whole = der(0x30, &[&body, &empty, &der(3, &[&[0, 0]])]);
    format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", BASE64.encode(&whole))
}

impl Sns {
    pub const TOPIC: &str = "arn:aws:sns:eu-west-1:123456789012:bounces";

    pub fn start() -> Self {
        let (key, is_confirmed) =
            (RsaKeyPair::generate(KeySize::Rsa2048).expect("a key"), Arc::<AtomicBool>::default());
        let (pem, flag) = (certificate(&key), is_confirmed.clone());
        let router = Router::new()
            .route("/signing.pem", get(async move || pem))
            .route("/", get(async move || flag.store(true, Ordering::SeqCst)));
        let listener = RUNTIME.block_on(TcpListener::bind("127.0.0.1:0")).expect("a port");
        let origin = format!("http://{}", listener.local_addr().expect("its address"));
        let task = RUNTIME.spawn(async { axum::serve(listener, router).await.expect("SNS serves") });
        Self { origin, key, is_confirmed, task }
    }

    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed.load(Ordering::SeqCst)
    }

    pub fn notification(&self, message: &Value) -> Value {
        self.signed(json!({"Type": "Notification", "Message": message.to_string()}))
    }

    pub fn confirmation(&self) -> Value {
        let url = format!("{}/?Action=ConfirmSubscription&Token=t", self.origin);
        self.signed(
            json!({"Type": "SubscriptionConfirmation", "Message": "Confirm", "Token": "t", "SubscribeURL": url}),
        )
    }

    /// Each field's name and value are signed, a line each, in the order of their names.
    fn signed(&self, mut body: Value) -> Value {
        (body["MessageId"], body["TopicArn"]) = ("m1".into(), Self::TOPIC.into());
        body["Timestamp"] = "2027-01-11T09:00:00.000Z".into();
        let mut fields = Vec::from_iter(body.as_object().expect("an object"));
        fields.sort_by_key(|(name, _)| *name);
        let text: String =
            fields.iter().flat_map(|(name, value)| [name, "\n", value.as_str().expect("text"), "\n"]).collect();
        let mut signature = vec![0; self.key.public_modulus_len()];
        self.key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), text.as_bytes(), &mut signature).expect("a signature");
        (body["Signature"], body["SignatureVersion"]) = (BASE64.encode(&signature).into(), "2".into());
        body["SigningCertURL"] = format!("{}/signing.pem", self.origin).into();
        body
    }
}

impl Drop for Sns {
    fn drop(&mut self) {
        self.task.abort();
    }
}
