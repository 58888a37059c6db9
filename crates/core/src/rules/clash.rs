//! When two sections meet at once.

use jiff::civil::Date;

use crate::course::{Day, Meeting, TimeOfDay};
use crate::pool::PoolSpec;
use crate::settings::Settings;

/// The first moment of the week at which a student would have to be in two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Clash {
    pub day: Day,
    pub time: TimeOfDay,
    /// Given if it happens on this date alone.
    pub date: Option<Date>,
}

impl Settings {
    /// The first and last date of a meeting. One that gives none runs as long as classes do.
    pub fn dates_of(&self, meeting: &Meeting) -> (Option<Date>, Option<Date>) {
        (meeting.from.or(self.classes_from), meeting.until.or(self.classes_until))
    }

    pub fn clash(&self, ours: &PoolSpec, theirs: &PoolSpec) -> Option<Clash> {
        ours.meetings.iter().find_map(|ours| theirs.meetings.iter().find_map(|theirs| self.overlap(ours, theirs)))
    }

    fn overlap(&self, ours: &Meeting, theirs: &Meeting) -> Option<Clash> {
        let time = ours.start.max(theirs.start);
        if time >= ours.end.min(theirs.end) {
            return None;
        }
        let is_shared = |day: &Day| ours.is_on(*day) && theirs.is_on(*day);
        let ((our_from, our_until), (their_from, their_until)) = (self.dates_of(ours), self.dates_of(theirs));
        let day = match (our_from.max(their_from), our_until.into_iter().chain(their_until).min()) {
            // Ranges that share less than a week may not share the day that matters.
            (Some(from), Some(until)) => {
                let dates = std::iter::successors(Some(from), |date| date.tomorrow().ok());
                dates.take(Day::ALL.len()).take_while(|date| *date <= until).map(Day::of).filter(is_shared).min()
            }
            _ => Day::ALL.iter().copied().find(is_shared),
        };
        Some(Clash { day: day?, time, date: ours.only_date().or(theirs.only_date()) })
    }
}
