//! What keeps the bill in bounds. A text is counted in the database before it is sent, so the limits hold across
//! nodes and through a crash.

use seatline_core::{Phone, Time};
use seatline_engine::Secret;
use seatline_store::{Digest, Result, TextCount, TextState, Transaction};

/// Anyone can cause these by typing a number into a form.
const OTHERS_PER_NUMBER: u32 = 5;
/// Where nothing is confirmed, joining and leaving can cause offers too.
const ALL_PER_NUMBER: u32 = 15;

pub(super) fn day_of(time: Time) -> i64 {
    time.millis() / 86_400_000
}

/// How an opt-out is stored. Without the site's secret, trying every number would not find it.
pub(super) fn opt_out_key(secret: &Secret, number: &Phone) -> Digest {
    secret.digest("opt-out", &[number.as_str().as_bytes()])
}

/// One text's draw on the day's allowance.
#[derive(Clone, Copy)]
pub(super) struct Charge {
    day: i64,
    daily_cap: u32,
    is_offer: bool,
    counted_as: Digest,
    pub opt_out_key: Digest,
}

impl Charge {
    pub fn new(secret: &Secret, daily_cap: u32, number: &Phone, is_offer: bool, now: Time) -> Self {
        let day = day_of(now);
        let counted_as = secret.digest("texts", &[&day.to_le_bytes(), number.as_str().as_bytes()]);
        Self { day, daily_cap, is_offer, counted_as, opt_out_key: opt_out_key(secret, number) }
    }

    /// Counts the text, or says what stands against it.
    pub fn make(&self, tx: &Transaction<'_>) -> Result<Result<(), TextState>> {
        tx.outbox().lock_text_counts(self.day)?;
        let is_over = |count: TextCount, all, others| count.total() >= all || !self.is_offer && count.others >= others;
        Ok(if tx.outbox().opted_out_at(&self.opt_out_key)?.is_some() {
            Err(TextState::OptedOut)
        } else if is_over(tx.outbox().text_count(self.day, Some(&self.counted_as))?, ALL_PER_NUMBER, OTHERS_PER_NUMBER)
        {
            Err(TextState::Limited)
        } else if is_over(tx.outbox().text_count(self.day, None)?, self.daily_cap, share_of_others(self.daily_cap)) {
            Err(TextState::Capped)
        } else {
            Ok(self.add(tx, 1)?)
        })
    }

    /// For a text that is known not to have been taken.
    pub fn refund(&self, tx: &Transaction<'_>) -> Result<()> {
        tx.outbox().lock_text_counts(self.day)?;
        self.add(tx, -1)
    }

    fn add(&self, tx: &Transaction<'_>, texts: i32) -> Result<()> {
        [None, Some(&self.counted_as)].into_iter().try_for_each(|number| {
            let mut count = tx.outbox().text_count(self.day, number)?;
            let own = if self.is_offer { &mut count.offers } else { &mut count.others };
            *own = own.saturating_add_signed(texts);
            tx.outbox().set_text_count(self.day, number, count)
        })
    }
}

/// The rest of the cap is kept for offers and news of bookings, so that a flood of signups cannot silence them.
pub(super) fn share_of_others(daily_cap: u32) -> u32 {
    daily_cap.div_ceil(2)
}
