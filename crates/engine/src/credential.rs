//! API keys, sessions and password links are all random text, of which the database holds only a hash.

use aws_lc_rs::digest::{SHA256, digest};
use data_encoding::BASE64URL_NOPAD;

use crate::random;

pub(crate) fn generate() -> String {
    BASE64URL_NOPAD.encode(&random::<32>())
}

pub(crate) fn hash(credential: &str) -> [u8; 32] {
    *digest(&SHA256, credential.as_bytes()).as_ref().first_chunk().expect("SHA-256 is 32 bytes long")
}
