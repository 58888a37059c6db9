//! How the core's types look in a column.

use std::borrow::Cow;
use std::num::NonZeroU64;

use seatline_core::{
    Channel, ContactKey, Counts, Credits, Email, EntryId, EventKind, FactorKind, ImageKind, KeyId, Language, ListId,
    MessageKind, Nonce, OfferReach, OfferState, PersonId, Phone, PoolId, Preset, Reason, ReferralCode, ReferralHold,
    Role, Seats, StaffId, Status, Time, Zone,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{AnnouncementState, DeliveryState, DrawSection, ImportStage, MessageState, TextState, WebhookState};

/// A value on its way in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Value<'a> {
    Null,
    Integer(i64),
    Text(Cow<'a, str>),
    Blob(Cow<'a, [u8]>),
    /// These two are for `= ANY(?n)` and `unnest(?n)`.
    Integers(Vec<i64>),
    Blobs(Vec<&'a [u8]>),
}

/// A value on its way out.
#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Null,
    Integer(i64),
    Text(&'a str),
    Blob(&'a [u8]),
}

pub(crate) trait FromCell: Sized {
    fn from_cell(cell: Cell<'_>) -> Option<Self>;
}

impl Value<'_> {
    pub fn ids(ids: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let integer = |id: Self| if let Self::Integer(id) = id { Some(id) } else { None };
        Self::Integers(ids.into_iter().map(Into::into).filter_map(integer).collect())
    }
}

impl From<Cell<'_>> for Value<'_> {
    fn from(cell: Cell<'_>) -> Self {
        match cell {
            Cell::Null => Self::Null,
            Cell::Integer(integer) => Self::Integer(integer),
            Cell::Text(text) => Self::Text(text.to_owned().into()),
            Cell::Blob(bytes) => Self::Blob(bytes.to_vec().into()),
        }
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: FromCell> FromCell for Option<T> {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Null = cell { Some(None) } else { T::from_cell(cell).map(Some) }
    }
}

macro_rules! integers {
    ($($type:ty: $write:expr, $read:expr;)+) => {$(
        impl From<$type> for Value<'_> {
            fn from(value: $type) -> Self {
                let write: fn($type) -> i64 = $write;
                Self::Integer(write(value))
            }
        }

        impl FromCell for $type {
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                let read: fn(i64) -> Option<Self> = $read;
                if let Cell::Integer(integer) = cell { read(integer) } else { None }
            }
        }
    )+};
}

fn narrow<T: TryFrom<i64>>(integer: i64) -> Option<T> {
    integer.try_into().ok()
}

integers! {
    i64: |n| n, Some;
    i32: i64::from, narrow;
    i16: i64::from, narrow;
    u64: u64::cast_signed, |n| Some(n.cast_unsigned());
    u32: i64::from, narrow;
    u16: i64::from, narrow;
    u8: i64::from, narrow;
    usize: |n| n.try_into().unwrap_or(i64::MAX), narrow;
    bool: i64::from, |n| Some(n != 0);
    Time: Time::millis, |n| Some(Time::from_millis(n));
    Seats: |seats| seats.0.into(), |n| narrow(n).map(Seats);
    Credits: |credits| credits.hundredths().into(), |n| narrow(n).map(Credits::from_hundredths);
    Nonce: |nonce| nonce.0.cast_signed(), |n| Some(Nonce(n.cast_unsigned()));
    ContactKey: |key| key.0.get().cast_signed(), |n| NonZeroU64::new(n.cast_unsigned()).map(ContactKey);
    ListId: |id| id.get().into(), |n| ListId::new(narrow(n)?);
    PoolId: |id| id.get().into(), |n| PoolId::new(narrow(n)?);
    PersonId: |id| id.get().into(), |n| PersonId::new(narrow(n)?);
    EntryId: |id| id.get().into(), |n| EntryId::new(narrow(n)?);
    StaffId: |id| id.get().into(), |n| StaffId::new(narrow(n)?);
    KeyId: |id| id.get().into(), |n| KeyId::new(narrow(n)?);
}

macro_rules! parsed {
    ($($type:ty),+) => {$(
        impl FromCell for $type {
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                if let Cell::Text(text) = cell { text.parse().ok() } else { None }
            }
        }
    )+};
}

parsed!(String, Email, Language, Phone, ReferralCode, Zone);

macro_rules! words {
    ($($type:ty),+) => {$(
        parsed!($type);

        impl From<$type> for Value<'_> {
            fn from(word: $type) -> Self {
                word.as_str().into()
            }
        }
    )+};
}

words!(
    Channel,
    Counts,
    EventKind,
    FactorKind,
    MessageKind,
    OfferReach,
    OfferState,
    Preset,
    Reason,
    ReferralHold,
    Role,
    Status
);
words!(AnnouncementState, ImageKind, DeliveryState, DrawSection, ImportStage, MessageState, TextState, WebhookState);

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a, const BYTES: usize> From<&'a [u8; BYTES]> for Value<'a> {
    fn from(bytes: &'a [u8; BYTES]) -> Self {
        Self::Blob(bytes.as_slice().into())
    }
}

impl<const BYTES: usize> FromCell for [u8; BYTES] {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Blob(bytes) = cell { bytes.try_into().ok() } else { None }
    }
}

/// A value kept as JSON text.
pub(crate) struct Json<T>(pub T);

impl<'a, T: Default + PartialEq> Json<&'a T> {
    /// Null in place of the type's default, which is how [`Row::json`](crate::sql::Row::json) reads it back.
    pub fn unless_default(value: &'a T) -> Option<Self> {
        (*value != T::default()).then_some(Self(value))
    }
}

impl<T: Serialize> From<Json<T>> for Value<'_> {
    fn from(json: Json<T>) -> Self {
        serde_json::to_string(&json.0).expect("stored types have only text keys, so they serialise").into()
    }
}

impl<T: DeserializeOwned> FromCell for Json<T> {
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if let Cell::Text(text) = cell { serde_json::from_str(text).ok().map(Json) } else { None }
    }
}
