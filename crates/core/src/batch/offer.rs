//! Making an offer.

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::entry::{Block, Offer, OfferState};
use crate::event::EventKind;
use crate::id::{EntryId, PoolId};
use crate::list::{Mover, Terms};
use crate::message::MessageKind;
use crate::status::Transition;
use crate::window::Window;

impl Batch {
    pub(super) fn make_offer(
        &mut self,
        id: EntryId,
        seats: ThinVec<PoolId>,
        blocks: ThinVec<Block>,
        terms: Terms,
        cause: Cause,
    ) {
        let (now, head) = (self.now, self.list.head());
        let cutoff = seats.iter().filter_map(|pool| head.cutoff(&self.list.pool(*pool).spec)).min();
        let Window { announce_at, remind_at, deadline } = head.window(now, cutoff, terms.mover != Mover::Line);
        let channel = self.channel_to(self.get(id).person);
        self.transit(id, Transition::Offer, EventKind::Invited, cause, |entry| {
            entry.offer = Some(Box::new(Offer {
                number: entry.offer.as_ref().map_or(1, |last| last.number + 1),
                state: OfferState::Open,
                pools: seats.clone(),
                channel,
                invited_at: now,
                deadline,
                responded_at: None,
                announce_at,
                remind_at,
            }));
            entry.granted = seats;
            entry.set_blocks(blocks);
        });
        if announce_at.is_none() {
            self.tell(id, MessageKind::Offer);
        }
    }
}
