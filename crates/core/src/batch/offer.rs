//! Making an offer, and starting its window once the person has been reached.

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::command::Effect;
use crate::entry::{Block, Channel, Entry, Offer, OfferReach, OfferState};
use crate::event::{Actor, EventKind, Reason};
use crate::id::{EntryId, PoolId};
use crate::list::{Mover, Terms};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::status::Transition;
use crate::window::Window;

pub(super) enum Offered {
    Held {
        seats: ThinVec<PoolId>,
        blocks: ThinVec<Block>,
    },
    /// The seats that are held for another entry, and go to whichever of them accepts first.
    Shared {
        holder: EntryId,
    },
}

impl Batch {
    pub(super) fn offer(&mut self, id: EntryId, offered: Offered, terms: Terms, cause: Cause) {
        let (seats, blocks, held_by) = match offered {
            Offered::Held { seats, blocks } => (seats, blocks, None),
            Offered::Shared { holder } => (self.get(holder).granted.clone(), ThinVec::new(), Some(holder)),
        };
        let (now, settings) = (self.now, self.list.settings());
        let by_hand = terms.mover != Mover::Line;
        let Window { announce_at, remind_at, deadline } =
            self.list.head().window(now, self.list.cutoff_of(&seats), by_hand);
        let is_told =
            settings.own_notifications || terms.mover == Mover::Host || self.is_silent && cause.actor.is_staff();
        let channel = self.channel_to(self.get(id).person);
        self.transit(id, Transition::Offer, EventKind::Invited, cause, |entry| {
            entry.offer = Some(Box::new(Offer {
                number: entry.offer.as_ref().map_or(1, |last| last.number + 1),
                state: OfferState::Open,
                pools: seats.clone(),
                channel,
                reach: if is_told { OfferReach::Told } else { OfferReach::Pending },
                by_hand,
                invited_at: now,
                deadline,
                responded_at: None,
                announce_at,
                remind_at,
                held_by,
            }));
            entry.granted = if held_by.is_none() { seats } else { ThinVec::new() };
            entry.set_blocks(blocks);
        });
        if announce_at.is_none() {
            self.tell(id, MessageKind::Offer);
        }
    }

    /// Only staff are told that there is no such offer: a message or a page may simply have been overtaken.
    pub(super) fn reach(&mut self, entry: &Entry, number: Option<u32>, cause: Cause) -> Result<Effect, Rejection> {
        let offer = match entry.open_offer(number, self.now) {
            Ok(offer) => offer,
            Err(refusal) if cause.actor.is_staff() => return Err(refusal.into()),
            Err(_) => return Ok(Effect::Unchanged),
        };
        let reach = if cause.actor == Actor::System { OfferReach::Sent } else { OfferReach::Told };
        if offer.reach == reach || offer.reach == OfferReach::Told {
            return Ok(Effect::Unchanged);
        }
        let window = self.list.window_from(offer, self.now).filter(|_| offer.is_unreached());
        self.change_offer(entry.id, EventKind::Reached, cause, |offer| {
            offer.reach = reach;
            restart(offer, window);
        });
        Ok(Effect::Changed)
    }

    /// A message that was taken and then came back has reached nobody after all.
    pub(super) fn reroute(&mut self, entry: &Entry, number: u32, channel: Option<Channel>, cause: Cause) -> Effect {
        let Some(offer) = entry.offer.as_ref().filter(|offer| offer.number == number && offer.channel != channel)
        else {
            return Effect::Unchanged;
        };
        let kind = if channel.is_some() { EventKind::Rerouted } else { EventKind::Unreached };
        let window = self.list.window_from(offer, self.now);
        self.change_offer(entry.id, kind, cause, |offer| {
            redirect(offer, channel);
            // Staff get a whole window in which to tell them some other way.
            restart(offer, window.filter(|_| offer.is_unreached()));
        });
        Effect::Changed
    }

    /// An offer that reached nobody never counts as missed. It is held while its message may still go out. If none
    /// can, or its pool has begun, the seats move on and the entry keeps its place.
    pub(super) fn pass_deadline(&mut self, id: EntryId) {
        let entry = self.get(id);
        let Some(offer) = entry.offer.as_deref().filter(|offer| offer.is_unreached()) else { return self.lapse(id) };
        let window = self.list.window_from(offer, self.now);
        if window.is_some() && self.list.settings().own_notifications {
            self.change_offer(id, EventKind::Reached, Cause::by(Actor::System), |offer| {
                offer.reach = OfferReach::Told;
                restart(offer, window);
            });
        } else if window.is_some() && offer.is_held() {
            // Nothing has happened, so a long outage adds nothing to the record.
            self.amend(id, |entry| entry.offer.iter_mut().for_each(|offer| restart(offer, window)));
        } else {
            self.return_to_line(&entry, OfferState::Withdrawn, Cause::by(Actor::System).because(Reason::Undelivered));
        }
    }

    fn change_offer(&mut self, id: EntryId, kind: EventKind, cause: Cause, edit: impl FnOnce(&mut Offer)) {
        self.change(id, kind, cause, |entry| entry.offer.as_deref_mut().map_or((), edit));
    }
}

/// From now on its messages go another way, and those that went before count for nothing.
pub(super) fn redirect(offer: &mut Offer, channel: Option<Channel>) {
    offer.channel = channel;
    if offer.state == OfferState::Open && offer.reach == OfferReach::Sent {
        offer.reach = OfferReach::Pending;
    }
}

/// It never shortens an offer, which staff may have extended.
fn restart(offer: &mut Offer, window: Option<Window>) {
    if let Some(window) = window.filter(|window| window.deadline > offer.deadline) {
        (offer.deadline, offer.remind_at) = (window.deadline, window.remind_at);
    }
}
