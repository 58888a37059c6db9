//! Seatline's model and every one of its rules, with no I/O, async, clock or randomness of its own.
//!
//! A [`List`] is the state. A [`Batch`] decides [`Command`]s against a copy of it and yields the next list together
//! with the [`Changes`] to store. [`check`] audits stored rows without trusting any of that.

mod abuse;
mod accent;
mod account;
mod action;
mod advice;
mod application;
mod arrival;
mod ask;
mod batch;
mod changes;
pub mod check;
mod code;
mod command;
mod contact;
mod course;
mod dense;
pub mod draw;
mod entry;
mod event;
mod fault;
mod field;
mod flaw;
mod grade;
mod hours;
mod id;
pub mod input;
mod language;
mod list;
mod menu;
mod message;
mod named;
mod names;
mod person;
mod petition;
mod phone;
mod place;
pub mod plan;
mod pool;
mod privacy;
mod ranked;
mod reach;
mod refusal;
mod revision;
mod role;
mod rules;
mod search;
mod second_factor;
mod segment;
mod settings;
mod status;
mod tier;
mod time;
mod undo;
mod waits;
mod window;
mod word;

pub use abuse::{Network, ReferralHold, Verdict};
pub use accent::Accent;
pub use account::{Account, AccountChange, CartItem, Override, SignInToken};
pub use action::{Action, ActionKind, Correction, Edit, NewRequest};
pub use advice::{Advice, Decision};
pub use arrival::{Arrival, Arrivals, FileEntry, History, Landing, Referrer};
pub use ask::{Ask, Booking, Choice, Wants};
pub use batch::{Batch, Moment};
pub use changes::{Changes, DetailsChange, EntryChange, Erased};
pub use code::ReferralCode;
pub use command::{AddressNews, Checkout, Command, Effect, Invitees, ListPatch, Outcome, Placement, Signup, Who};
pub use contact::{Contact, ContactKey, Email, Recipient, Salt};
pub use course::{CreditValue, Credits, Day, Meeting, Reserve, TimeOfDay};
pub use entry::{
    Block, Channel, Consent, Details, Entry, Nonce, Offer, OfferReach, OfferState, Order, Pass, Rare, Utm,
};
pub use event::{Actor, Event, EventKind, Facts, PoolLimit, Reason};
pub use fault::{Fault, FrozenPart};
pub use field::{CustomField, FieldKind, answer_text};
pub use flaw::Flaw;
pub use grade::Grade;
pub use hours::Service;
pub use id::{EntryId, KeyId, ListId, PersonId, PoolId, Seats, StaffId};
pub use input::{Invalid, Object, limit};
pub use language::{Language, Translations};
pub use list::{
    CatalogVersion, Demand, Head, ImportHold, List, Past, PoolCounts, Progress, Prospect, ReferralGoal, Requisite,
    Unready, Unsettled, WaitReason,
};
pub use menu::Menu;
pub use message::{About, Message, MessageKind};
pub use named::{CapacitySnapshot, Labels, Named, NamedFields, Spelled};
pub use names::{IdRun, PublicId};
pub use person::{Claim, LinkMails, Person, Record, Student};
pub use petition::{Decider, NewPetition, PermissionCode, Petition, PetitionState};
pub use phone::{Phone, Region, Untextable};
pub use place::Place;
pub use pool::{Attribute, Counts, Pool, PoolSpec, Scalar, Schedule};
pub use privacy::{Datum, Stage};
pub use refusal::{Refusal, RefusalCode, Rejection};
pub use revision::Revision;
pub use role::{Role, Scope};
pub use rules::{Clash, Doubt, Requirement, Rule, is_same_course};
pub use search::{Search, fold};
pub use second_factor::{FactorKind, SignInRule};
pub use segment::Segment;
pub use settings::{
    Archive, Capability, Confirm, Drip, Fit, GuestField, ImageKind, Milestone, OnDecline, OnFreeSeat, OneEntryPer,
    Preset, Settings,
};
pub use status::{Status, Transition};
pub use tier::NamedTier;
pub use time::{LocalTime, Period, Time, Zone};
pub use undo::{Footing, UndoableAction};
pub use waits::{Estimate, Waits};
pub use window::QuietHours;
pub use word::UnknownWord;
