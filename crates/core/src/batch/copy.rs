//! A new list with the settings and pools of another, and none of its people.

use jiff::ToSpan;
use jiff::civil::Date;

use super::{Batch, Moment};
use crate::event::{Actor, EventKind};
use crate::input::{Invalid, check_range};
use crate::list::{Head, List};
use crate::pool::PoolSpec;
use crate::refusal::Rejection;
use crate::settings::{Capability, Settings};
use crate::time::{Time, Zone};

/// So many days later by the wall clock, whatever summer time does in between.
struct Shift<'a> {
    days: i32,
    zone: &'a Zone,
}

impl Shift<'_> {
    fn date(&self, date: &mut Date) {
        *date = date.saturating_add(self.days.days());
    }

    fn time(&self, time: &mut Time) {
        let local = self.zone.rules().to_datetime(time.timestamp()).saturating_add(self.days.days());
        *time = self.zone.rules().to_timestamp(local).map_or(*time, Time::from);
    }

    fn pool(&self, mut spec: PoolSpec) -> PoolSpec {
        let times = [&mut spec.starts_at, &mut spec.add_deadline, &mut spec.drop_deadline];
        let releases = spec.reserved.iter_mut().map(|block| &mut block.release_at);
        times.into_iter().chain(releases).flatten().for_each(|time| self.time(time));
        let dates = spec.meetings.iter_mut().flat_map(|meeting| [&mut meeting.from, &mut meeting.until]);
        dates.flatten().for_each(|date| self.date(date));
        spec
    }
}

impl List {
    /// What a copy begins with, its dates so many days later. It is neither paused nor dripping, and has had no draw.
    pub fn settings_for_copy(&self, days: i32) -> Result<Settings, Invalid> {
        check_range("shift_days", days, -3_660..=3_660)?;
        let (head, shift) = (self.head(), Shift { days, zone: &self.head().time_zone });
        let mut settings = Settings {
            open: true,
            archived: None,
            paused: false,
            drip: None,
            at_root: false,
            awaiting_draw: head.settings.awaiting_draw || head.draw.is_some() && !head.preset.has(Capability::Roster),
            // Students must not get in as soon as the roster does.
            needs_opening: head.settings.needs_opening || head.preset.has(Capability::Roster),
            ..head.settings.clone()
        };
        let times = [&mut settings.opens_at, &mut settings.add_deadline, &mut settings.drop_deadline];
        times.into_iter().flatten().chain(settings.windows.values_mut()).for_each(|time| shift.time(time));
        [&mut settings.classes_from, &mut settings.classes_until]
            .into_iter()
            .flatten()
            .for_each(|date| shift.date(date));
        Ok(settings)
    }
}

impl Batch {
    /// The first batch of a list that has the pools of `original` which are not cancelled, so many days later.
    pub fn copying(head: Head, original: &List, days: i32, actor: Actor, moment: Moment) -> Result<Self, Rejection> {
        head.check()?;
        let mut batch = Self::new(&List::new(head.scheduled(moment.now)), moment);
        batch.record_head(EventKind::ListCreated, actor);
        let is_running = |id| original.chain(id).all(|cap| !cap.spec.cancelled);
        let mut pools: Vec<_> = original.pools().filter(|pool| is_running(pool.id)).collect();
        // Each comes after whatever it counts against.
        pools.sort_by_key(|pool| original.chain(pool.id).count());
        let shift = Shift { days, zone: &original.head().time_zone };
        for pool in pools {
            batch.create_pool(actor, shift.pool(pool.spec.clone()))?;
        }
        batch.review();
        Ok(batch)
    }
}
