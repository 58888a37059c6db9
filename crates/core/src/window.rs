//! How long an offer stays open, and when its holder hears of it.

use std::ops::Range;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::course::TimeOfDay;
use crate::entry::Offer;
use crate::flaw::Flaw;
use crate::id::PoolId;
use crate::input::Invalid;
use crate::list::{Head, List};
use crate::pool::PoolSpec;
use crate::settings::Capability;
use crate::time::{Time, Zone};

/// Close to the start, an offer gets one part in so many of the time left, which leaves time for those behind.
const SHARES: u32 = 3;
/// No window shrinks below this, unless the start itself is nearer.
const SHORTEST: Duration = Duration::from_secs(5 * 60);

/// The hours of each day, in the list's zone, in which nobody is woken for an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QuietHours {
    pub from: TimeOfDay,
    pub until: TimeOfDay,
}

impl QuietHours {
    pub(crate) fn check(self) -> Result<(), Invalid> {
        match self.minutes() {
            1..=960 => Ok(()),
            _ => Err(Invalid::new("quiet_hours", Flaw::QuietHoursLength)),
        }
    }

    fn minutes(self) -> u16 {
        (self.until.minutes() + TimeOfDay::DAY_MINUTES - self.from.minutes()) % TimeOfDay::DAY_MINUTES
    }

    /// Both ends go by the wall clock, so a night on which it changes is an hour longer or shorter.
    fn night_of(self, date: Date, zone: &Zone) -> Option<Range<Time>> {
        let at = |minutes| zone.past_midnight(date, minutes);
        Some(at(self.from.minutes())?..at(self.from.minutes() + self.minutes())?)
    }
}

/// A clock that stands still during quiet hours.
#[derive(Clone, Copy)]
struct Waking<'a> {
    zone: &'a Zone,
    quiet: Option<QuietHours>,
}

impl Waking<'_> {
    /// The quiet spells that end after `time`, in order.
    fn nights(self, time: Time) -> impl Iterator<Item = Range<Time>> {
        let nights = self.quiet.into_iter().flat_map(move |quiet| {
            let eve = self.zone.date_at(time).saturating_sub(1.day());
            eve.series(1.day()).map_while(move |date| quiet.night_of(date, self.zone))
        });
        nights.filter(move |night| night.end > time)
    }

    fn night_at(self, time: Time) -> Option<Range<Time>> {
        self.nights(time).next().filter(|night| night.start <= time)
    }

    fn after(self, mut time: Time, mut duration: Duration) -> Time {
        for night in self.nights(time) {
            let awake = night.start.since(time);
            if duration <= awake {
                break;
            }
            (time, duration) = (night.end, duration - awake);
        }
        time.plus(duration)
    }

    fn between(self, from: Time, until: Time) -> Duration {
        let nights = self.nights(from).take_while(|night| night.start < until);
        until.since(from).saturating_sub(nights.map(|night| night.end.min(until).since(night.start.max(from))).sum())
    }
}

/// The moments of one offer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// When quiet hours end, if they put its message off.
    pub announce_at: Option<Time>,
    pub remind_at: Option<Time>,
    pub deadline: Time,
}

impl Head {
    /// The quiet hours in force. A diner who waits for a table is awake.
    pub fn quiet_hours(&self) -> Option<QuietHours> {
        self.settings.quiet_hours.filter(|_| !self.preset.has(Capability::Tables))
    }

    /// The start after which a pool's seats are of no use.
    pub fn cutoff(&self, pool: &PoolSpec) -> Option<Time> {
        pool.starts_at.filter(|_| self.settings.close_at_start)
    }

    /// From when a pool's line no longer moves by itself: at its start, or sooner if nobody could be told in time.
    pub fn last_call(&self, pool: &PoolSpec) -> Option<Time> {
        let start = self.cutoff(pool)?;
        let night = self.waking(self.settings.admits_at_once()).night_at(start.minus(Duration::from_millis(1)));
        Some(night.map_or(start, |night| night.start))
    }

    /// The window of an offer that is made `now`, for seats that may have a `cutoff`.
    pub(crate) fn window(&self, now: Time, cutoff: Option<Time>, is_by_hand: bool) -> Window {
        let (clock, usual) = (self.waking(is_by_hand), self.settings.offer_window.duration());
        let is_near = |start: &Time| *start > now && *start < clock.after(now, usual.max(SHORTEST) * SHARES);
        let left = cutoff.filter(is_near).map(|start| clock.between(now, start));
        let length = left.map_or(usual, |left| usual.min((left / SHARES).max(left.min(SHORTEST))));
        Window {
            announce_at: clock.night_at(now).map(|night| night.end),
            remind_at: self.settings.reminder.then(|| clock.after(now, until_reminder(length))),
            deadline: clock.after(now, length.max(Duration::from_millis(1))),
        }
    }

    fn waking(&self, ignores_quiet: bool) -> Waking<'_> {
        Waking { zone: &self.time_zone, quiet: self.quiet_hours().filter(|_| !ignores_quiet) }
    }
}

impl List {
    /// The first start among these pools after which their seats are of no use.
    pub(crate) fn cutoff_of(&self, pools: &[PoolId]) -> Option<Time> {
        pools.iter().filter_map(|pool| self.head().cutoff(&self.pool(*pool).spec)).min()
    }

    /// The window that an offer would have if it were made `now`. `None` if its pool has begun since it was made.
    pub(crate) fn window_from(&self, offer: &Offer, now: Time) -> Option<Window> {
        let cutoff = self.cutoff_of(&offer.pools);
        let has_begun = cutoff.is_some_and(|start| offer.invited_at < start && start <= now);
        (!has_begun).then(|| self.head().window(now, cutoff, offer.by_hand))
    }

    /// The deadline to tell someone `now`. For an offer that has yet to reach them, it counts from now.
    pub fn deadline_to_tell(&self, offer: &Offer, now: Time) -> Time {
        let window = self.window_from(offer, now).filter(|_| offer.is_unreached());
        window.map_or(offer.deadline, |window| window.deadline.max(offer.deadline))
    }
}

/// The reminder goes out with a quarter of the window left.
pub(crate) fn until_reminder(window: Duration) -> Duration {
    (window * 3 / 4).max(Duration::from_millis(1))
}
