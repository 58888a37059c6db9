//! What staff do to one entry, on the record.

use super::{Batch, Cause};
use crate::action::Edit;
use crate::changes::DetailsChange;
use crate::command::Effect;
use crate::entry::{Details, Entry};
use crate::event::EventKind;
use crate::flaw::Flaw;
use crate::input::{Invalid, check_range, limit};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::revision::Revision;
use crate::rules::Breach;
use crate::status::Transition;
use crate::time::{Period, Time};
use crate::window::until_reminder;

impl Batch {
    pub(super) fn edit(&mut self, entry: &Entry, mut edit: Edit, cause: Cause) -> Result<Effect, Rejection> {
        check_range("priority_boost", edit.boost.unwrap_or(0), -limit::BOOST..=limit::BOOST)?;
        if let Some(metadata) = &mut edit.metadata {
            self.list.settings().type_answers(metadata, false).into_iter().next().map_or(Ok(()), Err)?;
        }
        let clears_source = edit.source.take_if(|source| source.is_empty()).is_some();
        let details = Details { source: edit.source, metadata: edit.metadata, ..Details::default() };
        details.check()?;
        let weighted = Details { weight: edit.weight, ..Details::default() };
        weighted.check()?;
        let group = edit.group.map(|group| Self::tidy_group(Some(group))).transpose()?;
        let regrouped = group.filter(|group| group.as_deref() != entry.group());
        Rejection::unless_empty(regrouped.iter().filter_map(|group| self.crowding(group.as_deref())).collect())?;
        let corrected = self.check_correction(entry, edit.contact)?;
        let events = self.list.events;
        if let Some(group) = regrouped {
            self.change(entry.id, EventKind::Edited, cause.clone(), |entry| entry.set_group(group));
        }
        if let Some(boost) = edit.boost.filter(|boost| *boost != entry.boost) {
            // Who set it is shown with the entry, even where they gave no reason.
            self.change(entry.id, EventKind::Boosted, cause.clone(), |entry| {
                (entry.boost, entry.annotated) = (boost, true)
            });
        }
        if let Some(tier) = edit.tier.filter(|tier| *tier != entry.tier) {
            self.change(entry.id, EventKind::TierChanged, cause.clone(), |entry| entry.tier = tier);
        }
        if edit.weight.is_some() {
            self.changes.details.push((entry.id, DetailsChange::Merge(Box::new(weighted))));
            self.change(entry.id, EventKind::Edited, cause.clone(), |entry| entry.annotated = true);
            if let Some(event) = self.changes.events.last_mut() {
                event.facts.weight = edit.weight;
            }
        }
        if clears_source || details != Details::default() {
            self.changes.details.extend(clears_source.then_some((entry.id, DetailsChange::ClearSource)));
            let fields = [
                (clears_source || details.source.is_some()).then_some("source"),
                details.metadata.as_ref().map(|_| "metadata"),
            ];
            self.changes.details.push((entry.id, DetailsChange::Merge(Box::new(details))));
            self.change(entry.id, EventKind::Edited, cause.clone(), |entry| entry.annotated = true);
            self.revised(fields.into_iter().flatten().map(Revision::of).collect());
        }
        if let Some(contacts) = corrected {
            self.correct(entry, contacts, cause);
        }
        Ok(if self.list.events == events { Effect::Unchanged } else { Effect::Changed })
    }

    pub(super) fn boost(&mut self, entry: &Entry, more: i32, cause: Cause) -> Result<Effect, Rejection> {
        self.edit(entry, Edit { boost: Some(entry.boost.saturating_add(more)), ..Edit::default() }, cause)
    }

    pub(super) fn extend(&mut self, entry: &Entry, deadline: Time, cause: Cause) -> Result<Effect, Rejection> {
        let current = entry.open_offer(None, self.now)?.deadline;
        if deadline == current {
            return Ok(Effect::Unchanged);
        }
        if deadline < current || deadline > self.now.plus(Period::LONGEST) {
            return Err(Invalid::new("response_deadline", Flaw::NoExtension { deadline: current }).into());
        }
        let remind_at = self.now.plus(until_reminder(deadline.since(self.now)));
        self.change(entry.id, EventKind::Extended, cause, |entry| {
            if let Some(offer) = &mut entry.offer {
                (offer.deadline, offer.announce_at, offer.remind_at) =
                    (deadline, None, offer.remind_at.and(Some(remind_at)));
            }
        });
        self.tell(entry.id, MessageKind::Offer);
        Ok(Effect::Changed)
    }

    /// Puts an ended entry back in line at its old place. It evicts nobody: it is served when its turn comes.
    pub(super) fn reinstate(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        Self::allow(entry, Transition::Reinstate)?;
        // It comes back as an entry of its own, and takes the place of nothing.
        let entry = &Entry { replaces: None, ..self.as_bound(entry)? };
        if let Some(other) = self.same_thing(entry) {
            return Err(self.already_enrolled(&self.get(other)).into());
        }
        let applicant = self.list.applicant(entry.person, self.now);
        let cancelled = entry.pools().iter().filter(|pool| self.list.is_cancelled(**pool));
        let breaches = cancelled.map(|pool| Breach::Cancelled(*pool)).chain(applicant.queueing(entry));
        Rejection::unless_empty(applicant.explain(breaches))?;
        drop(applicant);
        let actor = cause.actor;
        self.bind(entry.id);
        // An entry that once replaced this one has done so, and must not take this one's seat a second time.
        let successors = self.list.entries_of(entry.person).filter(|other| other.replaces == Some(entry.id));
        for successor in successors.map(|successor| successor.id).collect::<Vec<_>>() {
            self.change(successor, EventKind::Edited, Cause::by(actor), |successor| successor.replaces = None);
        }
        self.transit(entry.id, Transition::Reinstate, EventKind::Reinstated, cause, |entry| {
            (entry.ended_at, entry.end_reason, entry.joined_at, entry.replaces) = (None, None, None, None);
            entry.lapses = 0;
        });
        self.credit_referrer(entry.id, actor);
        self.tell(entry.id, MessageKind::Waiting);
        Ok(Effect::Changed)
    }
}
