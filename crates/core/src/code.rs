//! Referral codes.

use std::fmt::{self, Write};
use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::str::FromStr;

use siphasher::sip::SipHasher24;

use crate::contact::{ContactKey, Salt};
use crate::input::limit;
use crate::word::as_text;

/// Our own are eight characters of Crockford's base 32, which survive being read aloud or retyped in another case.
///
/// A code that was imported may have any shape. A short one is packed whole into the same eight bytes, and any other
/// is known by its digest, so that an old link finds its entry without a table of aliases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))] // So that it and an id take 12 bytes in an index, not 16.
pub struct ReferralCode(u64);

const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 8;
const SPARE_BITS: usize = 64 - 5 * LENGTH;

const PACKED: u64 = 1 << 62;
const PACKED_ALPHABET: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const PACKED_LENGTH: usize = 10;

const ALIAS: u64 = 1 << 63;
const ALIAS_MARK: char = '~';
const ALIAS_LENGTH: usize = 12;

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

    /// A code that is the same whenever this list is given this text.
    pub fn derived(salt: Salt, text: &str) -> Self {
        Self::from_random(SipHasher24::new_with_key(&salt.0).hash(text.as_bytes()))
    }

    /// The contacts whose [`sharing`](Self::sharing) code this is, if it can be one.
    pub(crate) fn sharers(self) -> Option<RangeInclusive<ContactKey>> {
        let key = |bits| ContactKey(NonZeroU64::new(bits).unwrap_or(NonZeroU64::MIN));
        let first = self.0 << SPARE_BITS;
        (self.0 < PACKED).then(|| key(first)..=key(first | ((1 << SPARE_BITS) - 1)))
    }
}

impl fmt::Display for ReferralCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bits = self.0;
        let length = match bits {
            ALIAS.. => formatter.write_char(ALIAS_MARK).map(|()| ALIAS_LENGTH)?,
            PACKED.. => return unpacked(bits - PACKED).try_for_each(|letter| formatter.write_char(letter)),
            _ => LENGTH,
        };
        let letters: [u8; 13] = std::array::from_fn(|index| ALPHABET[(bits >> (5 * (12 - index))) as usize % 32]);
        formatter.write_str(str::from_utf8(&letters[letters.len() - length..]).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for ReferralCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if text.is_empty() || text.len() > limit::LINE {
            return Err("must be a code of up to 200 characters");
        }
        let alias = || {
            let written = text.strip_prefix(ALIAS_MARK).and_then(|digits| base_32(digits, ALIAS_LENGTH));
            ALIAS | written.unwrap_or_else(|| SipHasher24::new().hash(text.as_bytes()) >> (64 - 5 * ALIAS_LENGTH))
        };
        Ok(Self(base_32(text, LENGTH).or_else(|| packed(text)).unwrap_or_else(alias)))
    }
}

fn base_32(text: &str, length: usize) -> Option<u64> {
    let digit = |byte: u8| match byte.to_ascii_uppercase() {
        b'O' => Some(0),
        b'I' | b'L' => Some(1),
        byte => ALPHABET.iter().position(|&digit| digit == byte),
    };
    Some(text)
        .filter(|text| text.len() == length)?
        .bytes()
        .try_fold(0, |code, byte| Some(code << 5 | digit(byte)? as u64))
}

/// Six bits a letter, the first lowest, under a single bit that marks where they end.
fn packed(text: &str) -> Option<u64> {
    let digit = |byte| PACKED_ALPHABET.iter().position(|&digit| digit == byte);
    let letters = Some(text).filter(|text| text.len() <= PACKED_LENGTH)?.bytes();
    Some(PACKED | letters.rev().try_fold(1, |code, byte| Some(code << 6 | digit(byte)? as u64))?)
}

fn unpacked(bits: u64) -> impl Iterator<Item = char> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest >> 6)).take_while(|rest| *rest > 1);
    rests.map(|rest| PACKED_ALPHABET[rest as usize % 64].into())
}

as_text!(ReferralCode, "A referral code: eight characters, unless it was imported.", "7KQ2M9XD");
