//! An ID token's envelope. Its claims can be had only by checking its signature.

use data_encoding::BASE64URL_NOPAD;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::Fault;
use super::claims::Claims;
use super::keys::{Algorithm, Keys};

pub(super) struct IdToken<'a> {
    algorithm: Algorithm,
    key_id: Option<String>,
    /// The header and the payload, as they were signed.
    signed: &'a str,
    payload: &'a str,
    signature: Vec<u8>,
}

#[derive(Deserialize)]
struct Header {
    alg: String,
    kid: Option<String>,
    typ: Option<String>,
    crit: Option<IgnoredAny>,
}

impl<'a> IdToken<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Fault> {
        let (signed, signature) = text.rsplit_once('.').ok_or(Fault::Malformed)?;
        let (header, payload) = signed.split_once('.').ok_or(Fault::Malformed)?;
        let header: Header = json(header)?;
        let algorithm = Algorithm::named(&header.alg).ok_or(Fault::Algorithm)?;
        if header.crit.is_some() {
            return Err(Fault::Extension);
        }
        // The same keys sign access tokens (`at+jwt`) and logout tokens (`logout+jwt`), which have the same claims.
        if header.typ.is_some_and(|kind| kind.to_ascii_lowercase().ends_with("+jwt")) {
            return Err(Fault::Type);
        }
        Ok(Self { algorithm, key_id: header.kid, signed, payload, signature: bytes(signature)? })
    }

    pub fn verify(&self, keys: &Keys) -> Result<Claims, Fault> {
        keys.verify(self.key_id.as_deref(), self.algorithm, self.signed.as_bytes(), &self.signature)?;
        json(self.payload)
    }
}

fn bytes(part: &str) -> Result<Vec<u8>, Fault> {
    BASE64URL_NOPAD.decode(part.as_bytes()).map_err(|_| Fault::Malformed)
}

fn json<T: DeserializeOwned>(part: &str) -> Result<T, Fault> {
    serde_json::from_slice(&bytes(part)?).map_err(|_| Fault::Malformed)
}
