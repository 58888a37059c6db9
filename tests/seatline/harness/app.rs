//! An authenticator app.

use std::time::UNIX_EPOCH;

use aws_lc_rs::hmac;
use data_encoding::BASE32_NOPAD;

use super::{Console, Reply};

pub struct App {
    key: Vec<u8>,
    pub recovery_codes: Vec<String>,
}

impl App {
    pub const PAGE: &str = "/staff/account/factors/app";

    #[track_caller]
    pub fn add(console: &Console) -> Self {
        let page = console.get(Self::PAGE);
        let key = boxed(&page);
        let app = Self { key: BASE32_NOPAD.decode(key.as_bytes()).expect("base 32"), recovery_codes: Vec::new() };
        let codes = console.send(&page, Self::PAGE, &[("code", &app.code(0))]);
        Self { recovery_codes: boxed(codes.is_page(201)).lines().map(Into::into).collect(), ..app }
    }

    /// As RFC 6238 has it, so many steps from now.
    pub fn code(&self, ahead: u64) -> String {
        let step = UNIX_EPOCH.elapsed().expect("a clock after 1970").as_secs() / 30 + ahead;
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA1_FOR_LEGACY_USE_ONLY, &self.key), &step.to_be_bytes());
        let bytes = tag.as_ref()[usize::from(tag.as_ref()[19] & 15)..].first_chunk().expect("four bytes");
        format!("{:06}", (u32::from_be_bytes(*bytes) & 0x7fff_ffff) % 1_000_000)
    }
}

fn boxed(page: &Reply) -> &str {
    page.body.split_once("<pre>").and_then(|(_, rest)| rest.split_once('<')).expect("something to copy").0
}
