//! The hashes and random values of a draw, all written in lower-case hexadecimal.

use std::fmt;
use std::str::FromStr;

use data_encoding::{HEXLOWER, HEXLOWER_PERMISSIVE};
use sha2::{Digest, Sha256};

use super::Method;
use crate::word::as_text;

macro_rules! hex {
    ($name:ident, $bytes:literal, $description:literal, $example:literal) => {
        #[doc = $description]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub [u8; $bytes]);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                HEXLOWER.encode_write(&self.0, formatter)
            }
        }

        impl FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let bytes = HEXLOWER_PERMISSIVE.decode(text.as_bytes()).ok().and_then(|bytes| bytes.try_into().ok());
                bytes.map(Self).ok_or_else(|| format!("must be {} hexadecimal digits", 2 * $bytes))
            }
        }

        as_text!($name, $description, $example);
    };
}

hex!(BatchId, 8, "Names a draw.", "5f1c0a9be27d4c63");
hex!(Pseudonym, 10, "Stands for one person in a draw's record.", "8d0e57c1b24fa9036e1b");
hex!(Hash, 32, "A SHA-256 hash.", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
hex!(
    Seed,
    32,
    "A draw's secret, revealed once it is run.",
    "2c26b46b68ffc68ff99b453c1d30413413422d706483bfa0f98a5e886266e7ae"
);

impl Hash {
    pub(crate) fn of(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        Self(parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize().into())
    }

    /// Of the file that has these lines.
    pub fn of_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let add = |hasher: Sha256, line: &str| hasher.chain_update(line).chain_update("\n");
        Self(lines.into_iter().fold(Sha256::new(), |hasher, line| add(hasher, line.as_ref())).finalize().into())
    }
}

impl Seed {
    /// Binds the seed to one draw of one list, and to the way in which its result is to be reached.
    pub fn commitment(self, slug: &str, id: BatchId, method: Method, public_source: Option<&str>) -> Hash {
        let (id, seed) = (id.to_string(), self.to_string());
        Hash::of_lines([super::Header::FORMAT, slug, &id, method.as_str(), public_source.unwrap_or_default(), &seed])
    }
}
