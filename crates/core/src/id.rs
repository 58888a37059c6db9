//! Identifiers and counts. These count up from one within their list, so they index its state directly. The outside
//! world is given a [`PublicId`](crate::PublicId).

use std::fmt;
use std::iter::Sum;
use std::num::NonZeroU32;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(NonZeroU32);

        impl $name {
            pub const FIRST: Self = Self(NonZeroU32::MIN);

            pub fn new(value: u32) -> Option<Self> {
                NonZeroU32::new(value).map(Self)
            }

            pub fn get(self) -> u32 {
                self.0.get()
            }

            /// The id of the item at this offset from the first.
            pub fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(u32::try_from(index).unwrap_or(u32::MAX)))
            }

            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

id!(
    /// A list, among all of the site's.
    ListId
);
id!(
    /// A person, within a list.
    PersonId
);
id!(
    /// A pool, within a list.
    PoolId
);
id!(
    /// An entry, within a list. It is also the entry's `number`.
    EntryId
);
id!(
    /// An API key.
    KeyId
);

id!(
    /// A member of staff.
    StaffId
);

/// A count of seats, or of whole parties in a pool that counts those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
pub struct Seats(pub u32);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ONE: Self = Self(1);
}

impl Add for Seats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero: a pool whose capacity was cut below its use has no seats left, not fewer than none.
impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Seats {
    fn sum<I: Iterator<Item = Self>>(seats: I) -> Self {
        seats.fold(Self::NONE, Add::add)
    }
}

impl fmt::Display for Seats {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
