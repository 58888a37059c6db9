//! The site's secret, which is kept outside the database, and what is derived from it.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use aws_lc_rs::hmac;
use aws_lc_rs::rand::{SecureRandom, SystemRandom};
use data_encoding::{BASE64URL_NOPAD, HEXLOWER};
use seatline_core::{Actor, Invalid};
use seatline_store::Digest;

use crate::{Engine, Result};

/// Bytes from the operating system's generator.
pub fn random<const BYTES: usize>() -> [u8; BYTES] {
    let mut bytes = [0; BYTES];
    SystemRandom::new().fill(&mut bytes).expect("the operating system provides randomness");
    bytes
}

#[derive(Clone)]
pub struct Secret(hmac::Key);

impl Secret {
    const SHORTEST: usize = 32;

    /// Text for a new secret.
    pub fn generate() -> String {
        BASE64URL_NOPAD.encode(&random::<32>())
    }

    /// An HMAC of the parts. Each is framed by its length, and `purpose` keeps one use from standing in for another.
    pub(crate) fn sign(&self, purpose: &str, parts: &[&[u8]]) -> [u8; 32] {
        let mut context = hmac::Context::with_key(&self.0);
        for part in [purpose.as_bytes()].iter().chain(parts) {
            context.update(&(part.len() as u32).to_le_bytes());
            context.update(part);
        }
        *context.sign().as_ref().first_chunk().expect("SHA-256 is 32 bytes long")
    }

    /// Stands for the parts in the database without disclosing them, even to someone who can guess.
    pub fn digest(&self, purpose: &str, parts: &[&[u8]]) -> Digest {
        let signature = self.sign(purpose, parts);
        std::array::from_fn(|index| signature[index])
    }

    /// Tells this secret from any other, and may be stored.
    pub fn fingerprint(&self) -> Digest {
        self.digest("fingerprint", &[])
    }

    /// Recognises an address again without storing it. An IPv6 /64 is one address, since one household has it all.
    pub fn hash_ip(&self, address: IpAddr) -> String {
        HEXLOWER.encode(&match address.to_canonical() {
            IpAddr::V4(address) => self.digest("ip", &[&address.octets()]),
            IpAddr::V6(address) => self.digest("ip", &[&address.octets()[..8]]),
        })
    }
}

impl FromStr for Secret {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.chars().count() < Self::SHORTEST {
            return Err("must be at least 32 characters");
        }
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, text.as_bytes())))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret")
    }
}

impl Engine {
    /// Whether this is the secret that the database's links were made with. A database that has none yet takes this
    /// one, and with `replace` so does one that has.
    pub async fn claim_secret(&self, secret: &Secret, replace: bool) -> Result<bool> {
        let ours = secret.fingerprint();
        self.write(move |tx| {
            tx.site().lock_site()?;
            tx.site().watch_for_rewinds()?;
            match tx.site().secret_fingerprint()? {
                Some(theirs) if theirs == ours || !replace => Ok(theirs == ours),
                _ => tx.site().set_secret_fingerprint(&ours).map(|()| true),
            }
        })
        .await
    }

    /// Takes the text of someone's own copy as proof that the secret is saved.
    pub async fn confirm_secret_saved(&self, actor: Actor, secret: &Secret, copy: &str) -> Result<()> {
        let (fingerprint, now) = (secret.fingerprint(), self.now());
        if !copy.trim().parse::<Secret>().is_ok_and(|copy| copy.fingerprint() == fingerprint) {
            return Err(
                Invalid::new("secret", "is not this site's secret. Copy the whole of the file's one line").into()
            );
        }
        self.write(move |tx| {
            tx.site().note_secret_saved(&fingerprint)?;
            tx.history().record_action(now, actor, None, "Saved a copy of the site's secret")
        })
        .await
    }
}
