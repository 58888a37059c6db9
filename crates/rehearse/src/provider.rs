//! As much of an OpenID Connect provider as a server needs to verify ID tokens: its two documents, and the tokens.

use std::time::{Duration, SystemTime};

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::rsa::KeySize;
use aws_lc_rs::signature::{KeyPair, RSA_PKCS1_SHA256, RsaKeyPair};
use data_encoding::BASE64URL_NOPAD;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::{Error, Result};

pub struct Provider {
    issuer: String,
    key: RsaKeyPair,
}

impl Provider {
    /// The client that its tokens are issued to.
    pub const PORTAL: &str = "portal";

    pub async fn start() -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let key =
            RsaKeyPair::generate(KeySize::Rsa2048).map_err(|_| Error::Unusable("no RSA key can be made".into()))?;
        let provider = Self { issuer: format!("http://{}", listener.local_addr()?), key };
        let at = |path| format!("{}/{path}", provider.issuer);
        // The one document serves as both the provider's description and its set of keys.
        let document = json!({
            "issuer": provider.issuer,
            "authorization_endpoint": at("authorize"),
            "token_endpoint": at("token"),
            "jwks_uri": at("keys"),
            "keys": [{"kid": "rehearsal", "kty": "RSA", "n": BASE64URL_NOPAD.encode(provider.modulus()), "e": "AQAB"}],
        });
        tokio::task::spawn_local(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::task::spawn_local(answer(stream, document.to_string()));
            }
        });
        Ok(provider)
    }

    pub fn issuer(&self) -> &str {
        &self.issuer
    }

    /// In DER.
    pub fn public_key(&self) -> &[u8] {
        self.key.public_key().as_ref()
    }

    /// In the DER of a 2,048-bit key it follows nine bytes of framing.
    fn modulus(&self) -> &[u8] {
        &self.public_key()[9..265]
    }

    pub(crate) fn sign(&self, subject: &str, issued_at: SystemTime) -> Result<String> {
        let issued = issued_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or(Duration::ZERO).as_secs();
        let part = |value: Value| BASE64URL_NOPAD.encode(value.to_string().as_bytes());
        let claims =
            json!({"iss": self.issuer, "aud": Self::PORTAL, "sub": subject, "iat": issued, "exp": issued + 3_600});
        let signed = format!("{}.{}", part(json!({"alg": "RS256", "kid": "rehearsal", "typ": "JWT"})), part(claims));
        let mut signature = vec![0; self.key.public_modulus_len()];
        (self.key.sign(&RSA_PKCS1_SHA256, &SystemRandom::new(), signed.as_bytes(), &mut signature))
            .map_err(|_| Error::Unusable("an ID token could not be signed".into()))?;
        Ok(format!("{signed}.{}", BASE64URL_NOPAD.encode(&signature)))
    }
}

async fn answer(stream: TcpStream, document: String) -> std::io::Result<()> {
    let mut lines = BufReader::new(stream).lines();
    while lines.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    let head = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\nconnection: close";
    lines
        .get_mut()
        .write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{document}", document.len()).as_bytes())
        .await
}
