//! A report's figures. `docs/reports.md` defines each.

use seatline_core::{OfferState, Status};
use serde::Serialize;
use utoipa::ToSchema;

use super::ledger::{EntryLine, OfferLine};

/// Entries count on the date of their signup, offers on the date they were made, and waits on the date they ended. A
/// rate or a wait is null where there is nothing to work it out from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema)]
#[schema(as = ReportFigures)]
pub struct Figures {
    /// Entries made, whatever has become of them.
    pub total_signups: u32,
    /// Entries that are waiting now.
    pub total_waiting: u32,
    /// Entries that were ever confirmed, or needed no confirming.
    pub total_confirmed: u32,
    /// Entries that ever had an offer or a seat.
    pub total_served: u32,
    /// Entries that ever had a seat.
    pub total_joined: u32,
    /// Entries that staff ever boosted, or served while others were ahead.
    pub expedited: u32,
    /// Offers made.
    pub invited: u32,
    /// Offers taken up.
    pub accepted: u32,
    /// Offers turned down.
    pub declined: u32,
    /// Offers that lapsed unanswered.
    pub expired: u32,
    /// Offers whose entry was cancelled or disqualified first.
    pub withdrawn: u32,
    /// Offers that can still be answered.
    pub open_offers: u32,
    /// `accepted` ÷ `invited`.
    pub offer_acceptance_rate: Option<f64>,
    /// From signup to the first offer or seat.
    pub avg_wait_seconds: Option<f64>,
    pub median_wait_seconds: Option<f64>,
    pub p90_wait_seconds: Option<f64>,
    /// Entries that came by a referral link.
    pub referred: u32,
    /// Of those, the ones that were confirmed and are not held, rejected or disqualified.
    pub referrals_converted: u32,
    /// `referrals_converted` ÷ `referred`.
    pub referral_conversion_rate: Option<f64>,
}

/// Figures that are still being counted.
#[derive(Default)]
pub(super) struct Count {
    figures: Figures,
    waits_millis: Vec<u64>,
}

impl Count {
    pub fn add_entry(&mut self, entry: &EntryLine) {
        let figures = &mut self.figures;
        figures.total_signups += 1;
        figures.total_waiting += u32::from(entry.status == Status::Waiting);
        figures.total_confirmed += u32::from(entry.was_confirmed);
        figures.total_served += u32::from(entry.was_offered || entry.was_seated);
        figures.total_joined += u32::from(entry.was_seated);
        figures.expedited += u32::from(entry.was_expedited);
        figures.referred += u32::from(entry.is_referred);
        let is_genuine = entry.was_confirmed && !entry.is_doubted && entry.status != Status::Disqualified;
        figures.referrals_converted += u32::from(entry.is_referred && is_genuine);
    }

    pub fn add_wait(&mut self, millis: u64) {
        self.waits_millis.push(millis);
    }

    pub fn add_offer(&mut self, offer: &OfferLine) {
        let figures = &mut self.figures;
        figures.invited += 1;
        *match offer.state {
            OfferState::Open => &mut figures.open_offers,
            OfferState::Accepted => &mut figures.accepted,
            OfferState::Declined => &mut figures.declined,
            OfferState::Lapsed => &mut figures.expired,
            OfferState::Withdrawn => &mut figures.withdrawn,
        } += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.figures.total_signups == 0 && self.figures.invited == 0 && self.waits_millis.is_empty()
    }

    pub fn finish(self) -> Figures {
        let Self { figures, waits_millis: mut waits } = self;
        let rate = |part: u32, whole: u32| (whole > 0).then(|| f64::from(part) / f64::from(whole));
        let seconds = |millis: f64| millis.round() / 1_000.0;
        let sum: u128 = waits.iter().copied().map(u128::from).sum();
        Figures {
            offer_acceptance_rate: rate(figures.accepted, figures.invited),
            referral_conversion_rate: rate(figures.referrals_converted, figures.referred),
            avg_wait_seconds: (!waits.is_empty()).then(|| seconds(sum as f64 / waits.len() as f64)),
            median_wait_seconds: percentile(&mut waits, 50).map(seconds),
            p90_wait_seconds: percentile(&mut waits, 90).map(seconds),
            ..figures
        }
    }
}

/// Interpolated between its two neighbours, as a spreadsheet's `PERCENTILE` is.
fn percentile(values: &mut [u64], percent: usize) -> Option<f64> {
    let hundredths = values.len().checked_sub(1)? * percent;
    let (_, &mut below, above) = values.select_nth_unstable(hundredths / 100);
    let gap = above.iter().min().map_or(0, |above| above - below);
    Some(below as f64 + gap as f64 * (hundredths % 100) as f64 / 100.0)
}
