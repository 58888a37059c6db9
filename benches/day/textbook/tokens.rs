//! ID tokens, and the signed session tokens that they are exchanged for.

use aws_lc_rs::hmac;
use aws_lc_rs::signature::{ParsedPublicKey, RSA_PKCS1_2048_8192_SHA256};
use data_encoding::BASE64URL_NOPAD;
use seatline_rehearse::Provider;
use serde_json::Value;

pub struct Tokens {
    provider: ParsedPublicKey,
    secret: hmac::Key,
}

impl Tokens {
    pub fn trusting(public_key: &str) -> anyhow::Result<Self> {
        let der = BASE64URL_NOPAD.decode(public_key.as_bytes())?;
        let provider = ParsedPublicKey::new(&RSA_PKCS1_2048_8192_SHA256, der)?;
        Ok(Self { provider, secret: hmac::Key::new(hmac::HMAC_SHA256, &seatline_engine::random::<32>()) })
    }

    /// The roster id in a genuine, unexpired ID token.
    pub fn identify(&self, id_token: &str) -> Option<String> {
        let (signed, signature) = id_token.rsplit_once('.')?;
        self.provider.verify_sig(signed.as_bytes(), &BASE64URL_NOPAD.decode(signature.as_bytes()).ok()?).ok()?;
        let claims = BASE64URL_NOPAD.decode(signed.split_once('.')?.1.as_bytes()).ok()?;
        let claims: Value = serde_json::from_slice(&claims).ok()?;
        let is_ours = claims["aud"] == Provider::PORTAL && claims["exp"].as_i64()? > jiff::Timestamp::now().as_second();
        claims["sub"].as_str().filter(|_| is_ours).map(str::to_owned)
    }

    pub fn issue(&self, student: i32) -> String {
        format!("{student}.{}", BASE64URL_NOPAD.encode(hmac::sign(&self.secret, &student.to_le_bytes()).as_ref()))
    }

    pub fn student(&self, token: &str) -> Option<i32> {
        let (student, tag) = token.split_once('.')?;
        let (student, tag) = (student.parse::<i32>().ok()?, BASE64URL_NOPAD.decode(tag.as_bytes()).ok()?);
        hmac::verify(&self.secret, &student.to_le_bytes(), &tag).ok().map(|()| student)
    }
}
