//! Keys for a provider to publish, and tokens signed with them.

use std::sync::LazyLock;

use aws_lc_rs::hmac;
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::KeySize;
use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, KeyPair, RSA_PKCS1_SHA256, RSA_PSS_SHA256, RsaKeyPair,
};
use data_encoding::BASE64URL_NOPAD;
use serde_json::{Value, json};

/// RSA keys are slow to make, so all tests share these.
pub static FIRST_KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::rsa("first"));
pub static SECOND_KEY: LazyLock<SigningKey> = LazyLock::new(|| SigningKey::rsa("second"));
pub static CURVE_KEY: LazyLock<SigningKey> = LazyLock::new(|| {
    let pair = EcdsaKeyPair::generate(&ECDSA_P256_SHA256_FIXED_SIGNING).expect("a key");
    SigningKey { id: "curve", pair: Pair::Curve(pair) }
});

pub struct SigningKey {
    pub id: &'static str,
    pair: Pair,
}

enum Pair {
    Rsa(RsaKeyPair),
    Curve(EcdsaKeyPair),
}

impl SigningKey {
    fn rsa(id: &'static str) -> Self {
        Self { id, pair: Pair::Rsa(RsaKeyPair::generate(KeySize::Rsa2048).expect("a key")) }
    }

    pub(super) fn web_key(&self) -> Value {
        match &self.pair {
            Pair::Rsa(pair) => {
                // In the DER of a 2,048-bit key the modulus follows nine bytes of framing.
                let modulus = &pair.public_key().as_ref()[9..265];
                json!({"kid": self.id, "kty": "RSA", "n": encode(modulus), "e": "AQAB"})
            }
            Pair::Curve(pair) => {
                let (x, y) = pair.public_key().as_ref()[1..].split_at(32);
                json!({"kid": self.id, "kty": "EC", "crv": "P-256", "x": encode(x), "y": encode(y)})
            }
        }
    }

    pub fn sign(&self, claims: &Value) -> String {
        let algorithm = if matches!(self.pair, Pair::Rsa(_)) { "RS256" } else { "ES256" };
        self.sign_with(&json!({"alg": algorithm, "kid": self.id, "typ": "JWT"}), claims)
    }

    /// Signs as the header says. HS256 is keyed with the public key, which is what would fool a careless verifier.
    pub fn sign_with(&self, header: &Value, claims: &Value) -> String {
        let signed = format!("{}.{}", encode(header.to_string()), encode(claims.to_string()));
        let (message, random) = (signed.as_bytes(), SystemRandom::new());
        let signature = match (&self.pair, header["alg"].as_str()) {
            (_, Some("none")) => String::new(),
            (Pair::Rsa(pair), Some("HS256")) => {
                encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, pair.public_key().as_ref()), message))
            }
            (Pair::Rsa(pair), algorithm) => {
                let padding = if algorithm == Some("PS256") { &RSA_PSS_SHA256 } else { &RSA_PKCS1_SHA256 };
                let mut signature = vec![0; pair.public_modulus_len()];
                pair.sign(padding, &random, message, &mut signature).expect("a signature");
                encode(signature)
            }
            (Pair::Curve(pair), _) => encode(pair.sign(&random, message).expect("a signature")),
        };
        format!("{signed}.{signature}")
    }
}

pub(super) fn encode(bytes: impl AsRef<[u8]>) -> String {
    BASE64URL_NOPAD.encode(bytes.as_ref())
}
