//! The line explained: why an entry has no seat, and who would get the next one.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::groups::Seating;
use super::next::Tried;
use super::{List, Terms};
use crate::entry::{Entry, Order};
use crate::id::{EntryId, PoolId, Seats};
use crate::input::limit;
use crate::pool::Pool;
use crate::refusal::Refusal;
use crate::settings::OnFreeSeat;
use crate::status::Status;
use crate::time::Time;
use crate::word::words;

words! {
    /// Why a waiting entry has no seat yet.
    pub enum WaitReason {
        Paused = "paused",
        AwaitingDraw = "awaiting_draw",
        /// Seats are given out by invite.
        AwaitingInvite = "awaiting_invite",
        /// A rule stands in its way, so it is passed over and keeps its place.
        NotEligible = "not_eligible",
        /// The person has a seat or an offer that they ranked higher.
        BetterChoice = "better_choice",
        /// The free seats are reserved for a group that the student is not in.
        Reserved = "reserved",
        /// No pool suits what it wants.
        NoMatch = "no_match",
        Full = "full",
        /// Some seats are free, but not all that it needs together.
        DoesNotFit = "does_not_fit",
        /// It let the offer of the free seats go, and is next when a new one opens.
        Passed = "passed",
        /// The free seats are being saved up for someone ahead.
        SavingUp = "saving_up",
        /// There are seats for it, but not for its whole group, or the group's turn has yet to come.
        WithGroup = "with_group",
        /// What it asks for has begun, or begins before quiet hours end.
        TooLate = "too_late",
    }
}

/// Who is next in one pool.
#[derive(Clone, Debug, Default)]
pub struct Prospect {
    /// An entry, or the members of a group. Empty if no opening would suit anyone in line.
    pub next: Vec<Arc<Entry>>,
    /// How many more seats must open first. With none, only a pause or the wait for an invite holds them up.
    pub seats_needed: Seats,
    /// The first of those who stand ahead and would be passed over, each with the reason.
    pub passed_over: Vec<(Arc<Entry>, WaitReason)>,
    /// How many stand ahead in all.
    pub total_passed_over: usize,
}

impl List {
    /// The rules for which a waiting entry would be passed over, in words.
    pub fn obstacles(&self, entry: &Entry, now: Time) -> Vec<Refusal> {
        if entry.status != Status::Waiting {
            return Vec::new();
        }
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.taking(entry, entry.ask.choice.pools()))
    }

    /// Why a waiting entry has no seat yet.
    pub fn wait_reason(&self, entry: &Entry) -> Option<WaitReason> {
        let settings = self.settings();
        let of_the_list = match settings.on_free_seat {
            _ if entry.status != Status::Waiting => return None,
            _ if settings.awaiting_draw && !self.is_placed(entry) => Some(WaitReason::AwaitingDraw),
            _ if settings.is_on_hold() => Some(WaitReason::Paused),
            OnFreeSeat::Manual => Some(WaitReason::AwaitingInvite),
            _ => None,
        };
        Some(self.own_hindrance(entry).or(of_the_list).unwrap_or_else(|| self.hindrance(entry)))
    }

    /// What would keep an entry waiting however many seats were free.
    fn own_hindrance(&self, entry: &Entry) -> Option<WaitReason> {
        let pools = entry.ask.choice.pools();
        if self.is_outranked(entry) {
            Some(WaitReason::BetterChoice)
        } else if !self.qualifies(entry, pools) {
            Some(WaitReason::NotEligible)
        } else {
            (!self.is_on_offer(pools, self.promotion_terms())).then_some(WaitReason::TooLate)
        }
    }

    /// Why a line that moves would not serve this entry.
    fn hindrance(&self, entry: &Entry) -> WaitReason {
        let (serving, terms) = (self.serving(&entry.ask), self.promotion_terms());
        let is_open =
            |pools: &[PoolId]| self.is_on_offer(pools, terms) && !pools.iter().any(|it| self.is_cancelled(*it));
        let unordered = Terms { heed_order: false, ..terms };
        let fits = |pools: &[PoolId]| self.fits(pools, entry.ask.party_size, None) && is_open(pools);
        let has_room = || self.find_seats(&entry.ask, fits).is_some();
        let is_full = |pool: &PoolId| self.available(*pool) == Some(Seats::NONE) || !is_open(&[*pool]);
        if let Some(own) = self.own_hindrance(entry) {
            own
        } else if serving.iter().all(|pool| self.is_cancelled(*pool)) {
            WaitReason::NoMatch
        } else if self.seats_for(entry, unordered).is_some() {
            if self.companions(entry).next().is_some() { WaitReason::WithGroup } else { WaitReason::SavingUp }
        } else if has_room() && self.is_held_back(entry) {
            if entry.pools().is_empty() { WaitReason::NotEligible } else { WaitReason::Reserved }
        } else if has_room() {
            WaitReason::Passed
        } else if serving.iter().all(is_full) {
            WaitReason::Full
        } else {
            WaitReason::DoesNotFit
        }
    }

    /// Whether staff should ask this person if they still want a seat.
    pub fn has_missed_too_many(&self, entry: &Entry) -> bool {
        matches!(entry.status, Status::Waiting | Status::Invited)
            && self.settings().alert_after_misses.is_some_and(|run| entry.lapses >= run)
    }

    /// Who would be served first as seats open in a pool, and up to `most` of those whom that would pass over.
    pub fn up_next(&self, pool: PoolId, most: usize) -> Prospect {
        if self.settings().awaiting_draw {
            return Prospect::default();
        }
        let parties = self.lanes_of(pool).map(|(key, _)| key.ask.party_size);
        let has_groups = self.lanes_of(pool).any(|(key, _)| key.grouped);
        let small = (0..=if has_groups { 2 * limit::GROUP as u32 } else { 1 }).map(Seats);
        let free = self.available(pool).unwrap_or_default();
        let openings: BTreeSet<_> = small.chain(parties.map(|party| party - free)).collect();
        let found = openings.into_iter().find_map(|seats| {
            let trial = self.with_opening(pool, seats);
            let terms = Terms { only: Some(pool), ..self.promotion_terms() };
            let seating = trial.first_to_fit(&[pool], None, terms, &mut Tried::default())?;
            Some((trial, seats, Some(seating)))
        });
        let (trial, seats_needed, seating) =
            found.unwrap_or_else(|| (self.with_opening(pool, Seats::ONE), Seats::NONE, None));
        let entry = |id: EntryId| self.entry(id).cloned();
        let mut next: Vec<_> =
            seating.iter().flat_map(|seating| &seating.grants).filter_map(|(id, _)| entry(*id)).collect();
        next.sort_by_key(|member| self.order(member));
        let turn = seating.as_ref().map(|seating| seating.turn);
        let ahead = self.lanes_of(pool).map(|(_, lane)| turn.map_or(lane.len(), |turn| lane.rank(turn)));
        let is_ahead =
            |member: &&Arc<Entry>| Some(self.order(member)) < turn && self.serving(&member.ask).contains(&pool);
        Prospect {
            total_passed_over: ahead.sum::<usize>() - next.iter().filter(is_ahead).count(),
            passed_over: (trial.ahead_of(pool, seating.as_ref(), most).into_iter())
                .filter_map(|(id, reason)| Some((entry(id)?, reason)))
                .collect(),
            next,
            seats_needed,
        }
    }

    /// The first few who stand ahead of a turn, for its record.
    pub(crate) fn passed_over_by(&self, seating: &Seating) -> Vec<(EntryId, WaitReason)> {
        const RECORDED: usize = 5;
        seating.pools().next().map_or_else(Vec::new, |pool| self.ahead_of(pool, Some(seating), RECORDED))
    }

    fn ahead_of(&self, pool: PoolId, seating: Option<&Seating>, most: usize) -> Vec<(EntryId, WaitReason)> {
        let is_ahead = |order: &Order| seating.is_none_or(|seating| *order < seating.turn);
        let is_other = |order: &Order| seating.is_none_or(|it| it.grants.iter().all(|(id, _)| *id != order.entry));
        let lanes =
            self.lanes_of(pool).flat_map(|(_, lane)| lane.iter(None).take_while(is_ahead).filter(is_other).take(most));
        let mut ahead: Vec<_> = lanes.collect();
        ahead.sort_unstable();
        let entries = ahead.iter().take(most).filter_map(|order| self.entry(order.entry));
        entries.map(|entry| (entry.id, self.hindrance(entry))).collect()
    }

    /// The list as it would be if so many more seats were free in a pool.
    fn with_opening(&self, pool: PoolId, seats: Seats) -> Self {
        let mut trial = self.clone();
        let wanted = self.available(pool).map(|free| free + seats).filter(|_| seats > Seats::NONE);
        for cap in self.chain(pool) {
            if let (Some(capacity), Some(wanted)) = (cap.spec.capacity, wanted) {
                let mut wider = Pool { openings: cap.openings.wrapping_add(1), ..cap.clone() };
                wider.spec.capacity = Some(capacity.max(self.used(cap) + wanted));
                trial.pools.put(wider);
            }
        }
        trial
    }
}
