//! An entry that is only being considered.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::List;
use crate::ask::{Ask, Choice};
use crate::code::ReferralCode;
use crate::course::Credits;
use crate::entry::{Entry, Nonce, Rare};
use crate::event::Actor;
use crate::id::{PersonId, PoolId, Seats};
use crate::place::Place;
use crate::status::Status;
use crate::time::Time;

impl List {
    /// The next entry as far as the rules look at it. It is not fit to be written.
    pub(crate) fn sketch(&self, person: PersonId, ask: Arc<Ask>, entered_by: Actor, now: Time) -> Entry {
        let id = self.next_entry();
        Entry {
            id,
            person,
            status: Status::Unconfirmed,
            ask,
            granted: ThinVec::new(),
            tier: 0,
            rank: None,
            place: Place::on_arrival(id),
            boost: 0,
            referral_count: 0,
            referrer: None,
            credited: false,
            referral_hold: None,
            code: ReferralCode::from_random(0),
            nonce: Nonce::ERASED,
            replaces: None,
            entered_by,
            signup_time: now,
            joined_at: None,
            ended_at: None,
            end_reason: None,
            offer: None,
            lapses: 0,
            rare: Rare::default(),
            annotated: false,
        }
    }

    /// The same, for a student who asks for these sections.
    pub(crate) fn sketch_for(&self, student: PersonId, pools: &[PoolId], credits: Option<Credits>, now: Time) -> Entry {
        let ask = Ask { credits, ..Ask::new(Choice::Pools(pools.into()), Seats::ONE) };
        self.sketch(student, Arc::new(ask), Actor::Student(student), now)
    }
}
