//! Referral codes.

use std::fmt::{self, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::contact::ContactKey;
use crate::word::as_text;

/// Eight characters of Crockford's base 32, which survive being read aloud or retyped in another case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))] // So that it and an id take 12 bytes in an index, not 16.
pub struct ReferralCode(u64);

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;
const SPARE_BITS: usize = 64 - 5 * LENGTH;

impl ReferralCode {
    pub(crate) fn from_random(bits: u64) -> Self {
        Self(bits >> SPARE_BITS)
    }

    /// The code that a thank-you page shows for a contact.
    ///
    /// It depends on the contact alone, so it is the same whether or not they were already on the list, and it
    /// credits their entry without disclosing that entry's own code.
    pub fn sharing(contact: ContactKey) -> Self {
        Self(contact.0.get() >> SPARE_BITS)
    }

    /// The contacts whose [`sharing`](Self::sharing) code this is.
    pub(crate) fn sharers(self) -> RangeInclusive<ContactKey> {
        let key = |bits| ContactKey(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MIN));
        let first = self.0 << SPARE_BITS;
        key(first)..=key(first | ((1 << SPARE_BITS) - 1))
    }
}

impl fmt::Display for ReferralCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..LENGTH)
            .rev()
            .try_for_each(|place| formatter.write_char(ALPHABET[(self.0 >> (5 * place)) as usize % 32].into()))
    }
}

impl FromStr for ReferralCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digit = |byte: u8| match byte.to_ascii_uppercase() {
            b'O' => Some(0),
            b'I' | b'L' => Some(1),
            byte => ALPHABET.iter().position(|&digit| digit == byte),
        };
        Some(text.trim())
            .filter(|text| text.len() == LENGTH)
            .and_then(|text| text.bytes().try_fold(0, |code, byte| Some(code << 5 | digit(byte)? as u64)))
            .map(Self)
            .ok_or("must be eight letters and digits")
    }
}

as_text!(ReferralCode, "An eight-character referral code.", "7KQ2M9XD");
