//! Inviting so many from the top of the line each day.

use super::{Batch, Cause};
use crate::event::{Actor, EventKind, Reason};
use crate::input::limit;
use crate::list::Head;
use crate::settings::Drip;

impl Batch {
    /// Makes as many of the invites that are due as one batch should. False if some are left.
    pub(super) fn drip(&mut self) -> bool {
        let Some(drip) = self.list.settings().drip.filter(|drip| drip.next_at <= self.now) else { return true };
        let wanted = if self.list.settings().is_on_hold() { 0 } else { drip.count.saturating_sub(drip.sent) };
        let step = wanted.min(limit::BULK_STEP).min(self.steps_left);
        let invited = self.invite_top(&Cause::by(Actor::System).because(Reason::Drip), step);
        self.steps_left = self.steps_left.saturating_sub(invited);
        let is_done = invited < step || invited >= wanted;
        let mut head = Head::clone(self.list.head());
        // Days that were missed are not made up.
        let time_of_day = head.time_zone.rules().to_datetime(drip.next_at.timestamp()).time();
        head.settings.drip = Some(match is_done {
            true => Drip { next_at: head.time_zone.next(time_of_day, self.now), sent: 0, ..drip },
            false => Drip { sent: drip.sent + invited, ..drip },
        });
        self.list.put_head(head);
        self.record_head(EventKind::ListChanged, Actor::System);
        is_done
    }
}
