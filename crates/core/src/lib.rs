//! Seatline's model and every one of its rules, with no I/O, async, clock or randomness of its own.

mod course;
mod id;
pub mod input;
mod pool;
mod time;
mod word;

pub use course::{CreditValue, Credits, Day, Meeting, TimeOfDay};
pub use id::{EntryId, KeyId, ListId, PersonId, PoolId, Seats};
pub use input::{Invalid, Object, limit};
pub use pool::{Attribute, Counts, Pool, PoolSpec, Scalar};
pub use time::{Period, Time, Zone};
pub use word::UnknownWord;
