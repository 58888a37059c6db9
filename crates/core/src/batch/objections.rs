//! What stands against a new entry, and the seats that it can have if nothing does.

use std::collections::BTreeSet;
use std::sync::Arc;

use thin_vec::ThinVec;

use super::Batch;
use crate::ask::{Ask, Choice};
use crate::entry::Entry;
use crate::fault::Fault;
use crate::id::{EntryId, PoolId, Seats};
use crate::input::{Invalid, check_line, limit};
use crate::list::Terms;
use crate::pool::Pool;
use crate::refusal::{Refusal, RefusalCode};
use crate::rules::Breach;
use crate::settings::{OnFreeSeat, OneEntryPer};

/// Whether an entry's [`objections`](Batch::objections) are dealt with in this same command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vetted {
    Yes,
    /// And it has its seats in another system, so a pause does not keep them from it.
    AlreadySeated,
    No,
}

impl Vetted {
    /// Objections cover the pools that an entry names, and neither those that its wants may come to nor its rank.
    fn terms(self, entry: &Entry, terms: Terms) -> Terms {
        let is_covered = self != Self::No && !entry.ask.choice.pools().is_empty() && entry.rank.is_none();
        Terms { heed_rules: !is_covered, ..terms }
    }
}

impl Batch {
    /// The seats that a newcomer can take at once. A line that moves by itself has already taken all that it can
    /// use; one that does not has its seats kept for it.
    pub(super) fn walk_in_seats(&self, entry: &Entry, vetted: Vetted) -> Option<ThinVec<PoolId>> {
        let settings = self.list.settings();
        let is_on_hold = if vetted == Vetted::AlreadySeated { settings.awaiting_draw } else { settings.is_on_hold() };
        if !settings.walk_in || is_on_hold || self.list.companions(entry).next().is_some() {
            return None;
        }
        let seats = self.list.seats_for(entry, vetted.terms(entry, self.list.walk_in_terms()))?;
        let is_kept = settings.on_free_seat == OnFreeSeat::Manual && self.list.is_awaited(&seats);
        (!is_kept).then_some(seats)
    }

    /// Everything that stands against a new entry, other than a [`shortage`](Self::shortage).
    pub(super) fn objections(&self, entry: &Entry) -> Vec<Refusal> {
        let (head, settings) = (self.list.head(), self.list.settings());
        let applicant = self.list.applicant(entry.person, self.now);
        let breaches = applicant.taking(entry, entry.ask.choice.pools()).into_iter();
        let mut refusals = applicant.explain(breaches.filter(|breach| !breach.is_about_rank()));
        // A student has a window, which is one of the rules.
        let opening = head.opening(self.now).filter(|_| self.list.student_of(entry.person).is_none());
        if !settings.open {
            refusals.retain(|refusal| refusal.code != RefusalCode::NotOpen);
            refusals.push(Fault::ListClosed { list: head.name.clone() }.into());
        } else {
            refusals.extend(applicant.explain(opening.map(Breach::NotOpen)));
        }
        if let Some(draft) = self.objection_of_draft(entry) {
            refusals.retain(|refusal| refusal.code != RefusalCode::NotOpen);
            refusals.push(draft);
        }
        let size = entry.ask.party_size;
        let pools = || self.named_pools(entry);
        let beside_earlier =
            |(index, pool): &(usize, &Pool)| pools().take(*index).any(|other| other.spec.is_section_beside(&pool.spec));
        if settings.one_entry_per == OneEntryPer::Course
            && let Some((_, second)) = pools().enumerate().find(beside_earlier)
        {
            refusals.push(Fault::SecondSection { pool: second.spec.label() }.into());
        }
        refusals.extend(
            pools()
                .filter(|pool| !pool.spec.seats_party_of(size))
                .map(|pool| Fault::PartySize { pool: pool.spec.label(), size }.into()),
        );
        let has_begun = |pool: &&Pool| !entry.entered_by.is_staff() && self.list.has_begun(pool.id, self.now);
        let begun = |pool: &Pool| Fault::Begun { pool: pool.spec.label() }.into();
        refusals.extend(pools().filter(has_begun).map(begun));
        refusals.extend(self.crowding(entry.group()));
        refusals
    }

    /// A group's id as it is kept. One that is blank is none.
    pub(super) fn tidy_group(group: Option<String>) -> Result<Option<String>, Invalid> {
        let group = group.map(|group| group.trim().to_owned()).filter(|group| !group.is_empty());
        check_line("group_reservation_id", group.as_deref().unwrap_or_default(), limit::CODE)?;
        Ok(group)
    }

    /// Why one more cannot wait in this group.
    pub(super) fn crowding(&self, group: Option<&str>) -> Option<Refusal> {
        (self.list.waiting_in_group(group?).count() >= limit::GROUP)
            .then(|| Fault::GroupFull { most: limit::GROUP }.into())
    }

    /// Why an entry that finds no seats cannot wait for them.
    pub(super) fn shortage(&self, entry: &Entry, wait: Option<bool>, displaced: &[EntryId]) -> Option<Refusal> {
        let is_suitable = self.named_pools(entry).all(|pool| pool.spec.seats_party_of(entry.ask.party_size));
        if !wait.unwrap_or(self.list.settings().wait) {
            return (is_suitable && self.is_short(entry)).then(|| self.full(entry));
        }
        let applicant = self.list.applicant(entry.person, self.now);
        let breach = applicant.queueing(entry, displaced).filter(|_| self.walk_in_seats(entry, Vetted::Yes).is_none());
        applicant.explain(breach).pop().or_else(|| self.full_line(entry))
    }

    /// Why an entry that would have to wait cannot: a line that it needs is full, or every one that could serve it.
    pub(super) fn full_line(&self, entry: &Entry) -> Option<Refusal> {
        let is_full = |pool: &PoolId| {
            let in_line = self.list.line_of(entry.person, Some(*pool), None);
            let counted = in_line.iter().filter(|other| !self.list.is_double(*pool, other.id));
            // A student who waits for it already, with another lab, is no further length.
            let is_own = |other: &Entry| {
                other.id == entry.id || entry.supersedes(other) || self.list.can_stand_beside(entry, other)
            };
            let own = counted.filter(|other| is_own(other)).count();
            !self.list.already_sits_in(entry, *pool)
                && self.list.counts(*pool).waiting - own
                    >= self.list.pool(*pool).spec.line_capacity.unwrap_or(u32::MAX) as usize
        };
        let is_capped = |pool: &PoolId| self.list.pool(*pool).spec.line_capacity.is_some() && is_full(pool);
        let has_no_room = match &entry.ask.choice {
            Choice::Pools(pools) => pools.iter().any(is_capped),
            Choice::Wants(_) => {
                let serving = self.list.serving(&entry.ask);
                let mut running = serving.iter().filter(|pool| !self.list.is_cancelled(**pool)).peekable();
                running.peek().is_some() && running.all(is_capped)
            }
        };
        let is_served_at_once = || {
            self.walk_in_seats(entry, Vetted::Yes).is_some()
                || self.list.settings().grants_automatically()
                    && self.list.seats_for(entry, self.list.promotion_terms()).is_some()
        };
        (has_no_room && !is_served_at_once()).then(|| Fault::LineFull.into())
    }

    /// Why a party would wait for ever: it is larger than all that it asks for. A pool with no seats has yet to be
    /// given any.
    pub(super) fn oversize(&self, ask: &Arc<Ask>) -> Option<Refusal> {
        let size = Some(ask.party_size).filter(|size| *size > Seats::ONE)?;
        let is_too_small = |pool: &PoolId| {
            let holds_fewer = |cap: &Pool| {
                cap.spec.capacity.is_some_and(|seats| Seats::NONE < seats && seats < cap.spec.counts.need(size))
            };
            self.list.chain(*pool).any(holds_fewer)
        };
        let serving = self.list.serving(ask);
        let pool = match &ask.choice {
            Choice::Pools(_) => serving.iter().find(|pool| is_too_small(pool)),
            Choice::Wants(_) => {
                serving.first().filter(|_| !self.list.settings().any_pool && serving.iter().all(is_too_small))
            }
        };
        Some(Fault::PartySize { pool: self.list.pool(*pool?).spec.label(), size }.into())
    }

    fn named_pools(&self, entry: &Entry) -> impl Iterator<Item = &Pool> {
        entry.ask.choice.pools().iter().map(|pool| self.list.pool(*pool))
    }

    fn is_short(&self, entry: &Entry) -> bool {
        match self.list.settings().walk_in {
            true => self.walk_in_seats(entry, Vetted::Yes).is_none(),
            false => self.list.seats_for(entry, Vetted::Yes.terms(entry, self.list.promotion_terms())).is_none(),
        }
    }

    pub(super) fn full(&self, entry: &Entry) -> Refusal {
        let replaced = self.list.replaced_by(entry);
        let full: Vec<_> =
            self.named_pools(entry).filter(|pool| !self.list.can_seat(entry, &[pool.id], replaced)).collect();
        let fault = match full.as_slice() {
            [pool] if self.list.fits(&[pool.id], entry.ask.party_size, replaced) => {
                let blocks = self.list.family(pool.id).into_iter().flat_map(|pool| self.list.unfilled_blocks(pool));
                let groups: BTreeSet<_> =
                    blocks.filter(|(_, left)| *left > Seats::NONE).map(|(block, _)| block.group.clone()).collect();
                Fault::Reserved { pool: pool.spec.label(), groups: Vec::from_iter(groups) }
            }
            _ => Fault::Full { pools: full.iter().map(|pool| pool.spec.label()).collect() },
        };
        fault.into()
    }

    pub(super) fn already_enrolled(&self, existing: &Entry) -> Refusal {
        let labels: Vec<_> =
            existing.ask.choice.pools().iter().map(|pool| self.list.pool(*pool).spec.label()).collect();
        let what = if labels.is_empty() { vec![self.list.head().name.clone()] } else { labels };
        let is_student = self.list.student_of(existing.person).is_some();
        Fault::AlreadyHas { what, is_seated: existing.status.holds_seats(), is_student }.into()
    }
}
