//! Texts: the outbox's second way out.
//!
//! A text that does not get through keeps its row, and goes by mail where there is an address.

mod allowance;
mod alphabet;
mod reports;
mod twilio;
pub mod words;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use allowance::{Charge, day_of, opt_out_key, share_of_others};
pub use alphabet::Length;
use seatline_core::{Head, Phone, Time, Untextable};
use seatline_engine::{Engine, Links, Result};
use seatline_store::{TextCount, TextState};
use twilio::Failure;
pub use twilio::{Originator, Twilio};

#[derive(Clone, Debug)]
pub struct Text {
    pub to: Phone,
    pub body: String,
    /// Why the list will not send it, whatever the provider would do.
    pub refusal: Option<Untextable>,
}

impl Text {
    pub(crate) fn new(head: &Head, to: &Phone, body: String) -> Self {
        let textable = head.textable(to);
        Self { refusal: textable.as_ref().err().copied(), to: textable.unwrap_or_else(|_| to.clone()), body }
    }
}

/// A text's state, as staff are told it.
pub fn explained(state: TextState) -> &'static str {
    match state {
        TextState::Sent => "Sent, with no word yet of its delivery",
        TextState::Delivered => "Delivered",
        TextState::Undelivered => "The text could not be delivered",
        TextState::Failed => "Twilio refused the text",
        TextState::OptedOut => "This number has opted out of texts",
        TextState::BadNumber => "This is not a number that can be texted",
        TextState::NotMobile => "This is not a mobile number",
        TextState::CountryNotAllowed => "This list sends no texts to the number's country",
        TextState::Capped => "The site's daily cap on texts was reached",
        TextState::Limited => "This number has had its texts for the day",
        TextState::NoProvider => "No text provider is set",
    }
}

/// Why a list would not text a number, as a text's state.
pub fn state_of(refusal: Untextable) -> TextState {
    match refusal {
        Untextable::Unreadable => TextState::BadNumber,
        Untextable::NotMobile => TextState::NotMobile,
        Untextable::CountryNotAllowed => TextState::CountryNotAllowed,
    }
}

/// The site's texts so far today, which is a day of UTC.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub count: TextCount,
    pub cap: u32,
}

impl Usage {
    pub fn is_spent(self) -> bool {
        self.count.total() >= self.cap
    }

    pub fn has_room_only_for_offers(self) -> bool {
        !self.is_spent() && self.count.others >= share_of_others(self.cap)
    }
}

/// Cloning it gives another handle to the same provider.
#[derive(Clone)]
pub struct Texts {
    engine: Engine,
    links: Links,
    twilio: Option<Arc<Twilio>>,
    daily_cap: u32,
    /// How often this node has recorded each state.
    tally: Arc<[AtomicU64; TextState::ALL.len()]>,
}

impl Texts {
    pub fn new(engine: Engine, links: Links, twilio: Option<Twilio>, daily_cap: u32) -> Self {
        Self { engine, links, twilio: twilio.map(Arc::new), daily_cap, tally: Arc::default() }
    }

    pub fn twilio(&self) -> Option<&Twilio> {
        self.twilio.as_deref()
    }

    pub fn tally(&self) -> impl Iterator<Item = (TextState, u64)> {
        TextState::ALL.iter().map(|state| (*state, self.tally[*state as usize].load(Ordering::Relaxed)))
    }

    pub async fn usage(&self) -> Result<Usage> {
        let day = day_of(self.engine.now());
        Ok(Usage { count: self.engine.read(move |tx| tx.outbox().text_count(day, None)).await?, cap: self.daily_cap })
    }

    pub async fn opted_out_at(&self, head: &Head, number: &Phone) -> Result<Option<Time>> {
        let key = opt_out_key(self.links.secret(), &number.in_region(head.region()));
        self.engine.read(move |tx| tx.outbox().opted_out_at(&key)).await
    }

    /// Sends a sample while its sender waits, under the rules that hold for any text. The error says why it did not go.
    pub async fn send_sample(&self, head: &Head, to: &Phone, body: String) -> Result<Result<(), String>> {
        let text = Text::new(head, to, body);
        let (twilio, charge) = match self.prepare(&text, false) {
            Ok(prepared) => prepared,
            Err(state) => return Ok(Err(explained(state).into())),
        };
        if let Err(state) = self.engine.write(move |tx| charge.make(tx)).await? {
            return Ok(Err(explained(state).into()));
        }
        let Err(failure) = twilio.send(&text.to, &text.body, None, None).await else { return Ok(Ok(())) };
        self.take_back(charge, &failure).await?;
        Ok(Err(failure.why()))
    }

    fn prepare(&self, text: &Text, is_offer: bool) -> Result<(&Twilio, Charge), TextState> {
        let twilio = self.twilio().ok_or(TextState::NoProvider)?;
        text.refusal.map_or(Ok(()), |refusal| Err(state_of(refusal)))?;
        Ok((twilio, Charge::new(self.links.secret(), self.daily_cap, &text.to, is_offer, self.engine.now())))
    }

    async fn take_back(&self, charge: Charge, failure: &Failure) -> Result<()> {
        let has_opted_out = match failure {
            Failure::NoAnswer => return Ok(()),
            failure => matches!(failure, Failure::Refused(TextState::OptedOut, _)),
        };
        let now = self.engine.now();
        let written = self.engine.write(move |tx| {
            charge.refund(tx)?;
            if has_opted_out { tx.outbox().opt_out(&charge.opt_out_key, now) } else { Ok(()) }
        });
        written.await
    }
}
