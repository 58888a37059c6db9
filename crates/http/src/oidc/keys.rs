//! A provider's signing keys, parsed once so that checking a token costs only the arithmetic.

use aws_lc_rs::signature::{
    ECDSA_P256_SHA256_FIXED, ParsedPublicKey, RSA_PKCS1_2048_8192_SHA256, RSA_PSS_2048_8192_SHA256, RsaParameters,
    RsaPublicKeyComponents,
};
use data_encoding::BASE64URL_NOPAD;
use serde::Deserialize;
use serde_json::Value;

use super::Fault;

/// None is symmetric, so nothing that a client knows can sign a token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Algorithm {
    Rs256,
    Ps256,
    Es256,
}

impl Algorithm {
    const ALL: [Self; 3] = [Self::Rs256, Self::Ps256, Self::Es256];

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "RS256" => Some(Self::Rs256),
            "PS256" => Some(Self::Ps256),
            "ES256" => Some(Self::Es256),
            _ => None,
        }
    }
}

#[derive(Deserialize)]
#[serde(from = "KeySet")]
pub(super) struct Keys(Vec<Key>);

struct Key {
    id: Option<String>,
    algorithm: Algorithm,
    public: ParsedPublicKey,
}

impl Keys {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn verify(
        &self,
        id: Option<&str>,
        algorithm: Algorithm,
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), Fault> {
        let named = || self.0.iter().filter(|key| id.is_none() || key.id.as_deref() == id);
        if named().any(|key| key.algorithm == algorithm && key.public.verify_sig(message, signature).is_ok()) {
            return Ok(());
        }
        // A token that names no key may have been signed with a new one.
        Err(if id.is_some() && named().next().is_some() { Fault::Signature } else { Fault::UnknownKey })
    }
}

/// A set may hold keys of any kind, and one that we cannot use must not spoil the rest.
#[derive(Deserialize)]
struct KeySet {
    keys: Vec<Value>,
}

impl From<KeySet> for Keys {
    fn from(set: KeySet) -> Self {
        let readable = set.keys.iter().filter_map(|key| WebKey::deserialize(key).ok());
        Self(readable.flat_map(|key| Algorithm::ALL.map(|algorithm| key.parse_for(algorithm))).flatten().collect())
    }
}

#[derive(Deserialize)]
struct WebKey {
    kid: Option<String>,
    alg: Option<String>,
    r#use: Option<String>,
    #[serde(flatten)]
    material: Material,
}

#[derive(Deserialize)]
#[serde(tag = "kty", rename_all = "UPPERCASE")]
enum Material {
    Rsa { n: String, e: String },
    Ec { crv: String, x: String, y: String },
}

impl WebKey {
    fn parse_for(&self, algorithm: Algorithm) -> Option<Key> {
        let is_meant_for_it = self.r#use.as_ref().is_none_or(|purpose| purpose == "sig")
            && self.alg.as_ref().is_none_or(|name| Algorithm::named(name) == Some(algorithm));
        let public = match (&self.material, algorithm) {
            _ if !is_meant_for_it => None,
            (Material::Rsa { n, e }, Algorithm::Rs256) => rsa(n, e, &RSA_PKCS1_2048_8192_SHA256),
            (Material::Rsa { n, e }, Algorithm::Ps256) => rsa(n, e, &RSA_PSS_2048_8192_SHA256),
            (Material::Ec { crv, x, y }, Algorithm::Es256) if crv == "P-256" => p256(x, y),
            _ => None,
        }?;
        Some(Key { id: self.kid.clone(), algorithm, public })
    }
}

fn rsa(modulus: &str, exponent: &str, parameters: &'static RsaParameters) -> Option<ParsedPublicKey> {
    // Some providers write a sign byte ahead of the modulus.
    let integer = |text| Some(decode(text)?.into_iter().skip_while(|&byte| byte == 0).collect::<Vec<_>>());
    RsaPublicKeyComponents { n: integer(modulus)?, e: integer(exponent)? }.to_parsed_public_key(parameters).ok()
}

fn p256(x: &str, y: &str) -> Option<ParsedPublicKey> {
    const UNCOMPRESSED: u8 = 4;
    ParsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, [vec![UNCOMPRESSED], decode(x)?, decode(y)?].concat()).ok()
}

fn decode(text: &str) -> Option<Vec<u8>> {
    BASE64URL_NOPAD.decode(text.trim_end_matches('=').as_bytes()).ok()
}
