//! The demo's product launch, with a month of signups and weekly invitations behind it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use seatline_core::{
    Arrival, Arrivals, Ask, Choice, Command, Details, EntryId, History, Preset, Referrer, Seats, Status, Time,
};
use seatline_engine::Purpose;
use serde_json::json;

use super::lists::{Sample, contact, signup};

const INVITED: u32 = 300;
/// How many wait ahead of the visitor, and how many behind.
const AHEAD: u32 = 1_246;
const BEHIND: u32 = 54;
const DAY: Duration = Duration::from_secs(86_400);
const SOURCES: [&str; 7] = ["newsletter", "blog", "newsletter", "podcast", "blog", "newsletter", "conference"];

impl Sample<'_> {
    /// Returns the status page of the guest at #1,247.
    pub async fn launch(&self) -> Result<String> {
        let description = "The calendar that plans around your team's time zones. We let new people in every week.";
        let list = self.list("orbit", "Orbit", Preset::Launch, json!({"description": description})).await?;
        let (now, pool) = (self.site.engine.now(), list.state().pools().next().context("a launch has a pool")?.id);
        let ask = Arc::new(Ask::new(Choice::Pools([pool].into()), Seats(1)));
        let arrive = |numbers: std::ops::Range<u32>| {
            let entries = numbers.map(|number| guest(number, &ask, now)).collect();
            self.submit(&list, Command::Arrive(Box::new(Arrivals { entries, ..Arrivals::default() })))
        };

        arrive(0..INVITED + AHEAD).await?;
        let visitor = self.join(&list, signup("you")).await?;
        arrive(INVITED + AHEAD..INVITED + AHEAD + BEHIND).await?;
        Ok(self.site.links.path(Purpose::Status, list.state().head().id, &visitor))
    }
}

/// Signups quicken through the month. The first were invited, a hundred a week, and most of those joined.
fn guest(number: u32, ask: &Arc<Ask>, now: Time) -> Arrival {
    let share = (f64::from(number) / f64::from(INVITED + AHEAD)).min(1.0);
    let signup_time = (share < 1.0).then(|| now.minus(DAY.mul_f64(29.0 * (1.0 - share.powf(0.6)))));
    let invited_at = (number < INVITED).then(|| now.minus(DAY * (18 - number / 100 * 7)));
    let (status, responded_at) = match invited_at {
        None => (Status::Waiting, None),
        Some(_) if number % 6 == 5 => (Status::Expired, None),
        Some(at) => (Status::Joined, Some(at.plus(DAY / (2 + number % 20)))),
    };
    let source = SOURCES.get(number as usize % 9).map(|source| (*source).to_owned());
    let referrals = (0..INVITED + AHEAD).filter(|friend| referrer(*friend) == Some(number)).count();
    Arrival {
        contact: contact(&format!("guest{}", number + 1)),
        unsubscribed: false,
        status,
        ask: ask.clone(),
        seat: None,
        tier: 0,
        rank: None,
        group: None,
        boost: 0,
        code: None,
        referral_count: referrals as u32,
        referrer: referrer(number).map(|index| Referrer::Counted(EntryId::from_index(index as usize))),
        history: History {
            signup_time,
            invited_at,
            deadline: invited_at.map(|at| at.plus(DAY * 2)),
            responded_at,
            ..History::default()
        },
        details: Some(Box::new(Details { source, ..Details::default() })),
    }
}

/// A few of the first to join brought in every fifth guest, each half as many as the one before.
fn referrer(number: u32) -> Option<u32> {
    ((INVITED..INVITED + AHEAD).contains(&number) && number.is_multiple_of(5)).then(|| number.trailing_zeros() * 6)
}
