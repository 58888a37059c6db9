//! Changing one entry, on the record.

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::action::Edit;
use crate::changes::DetailsChange;
use crate::command::Effect;
use crate::entry::{Consent, Details, Entry};
use crate::event::EventKind;
use crate::flaw::Flaw;
use crate::id::EntryId;
use crate::input::{Invalid, check_range, limit};
use crate::message::MessageKind;
use crate::refusal::Rejection;
use crate::revision::Revision;
use crate::rules::Breach;
use crate::status::Transition;
use crate::time::{Period, Time};
use crate::window::until_reminder;

impl Batch {
    /// All of it is checked before any is done. The entry that is answered with is another if this one was a choice
    /// that the person no longer has.
    pub(super) fn edit_with_request(
        &mut self,
        entry: &Entry,
        mut edit: Edit,
        cause: Cause,
    ) -> Result<(EntryId, Effect), Rejection> {
        let request = std::mem::take(&mut edit.request);
        let asks = self.check_request(entry, &request, cause.actor)?;
        let ranking = request.choices.map(|codes| self.check_ranking(entry, &codes)).transpose()?.flatten();
        let effect = self.edit(entry, edit, cause.clone())?;
        let effect = if asks.is_empty() && ranking.is_none() { effect } else { Effect::Changed };
        self.change_asks(asks, &cause);
        Ok((ranking.map_or(entry.id, |pools| self.rerank(&self.get(entry.id), &pools, &cause)), effect))
    }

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
        if let Some(consent) = edit.consent {
            self.change_consent(entry, consent, &cause);
        }
        self.change_wishes(entry, edit.accepts_texts, edit.is_on_leaderboard, &cause);
        if let Some(contacts) = corrected {
            self.correct(entry, contacts, cause);
        }
        Ok(if self.list.events == events { Effect::Unchanged } else { Effect::Changed })
    }

    fn change_consent(&mut self, entry: &Entry, consent: Option<Consent>, cause: &Cause) {
        let choices = self.list.choices_beside(entry).into_iter().map(|choice| choice.id).filter(|id| *id != entry.id);
        for id in [entry.id].into_iter().chain(choices).collect::<Vec<_>>() {
            let change = match consent.clone() {
                Some(consent) => {
                    let consent = Some(Consent { at: self.now, ..consent });
                    DetailsChange::Merge(Box::new(Details { consent, ..Details::default() }))
                }
                None => DetailsChange::ClearConsent,
            };
            self.changes.details.push((id, change));
            self.change(id, EventKind::Edited, cause.clone(), |entry| entry.annotated = true);
            self.revised([Revision::of("consent_given")].into());
        }
    }

    fn change_wishes(&mut self, entry: &Entry, texts: Option<bool>, leaderboard: Option<bool>, cause: &Cause) {
        let Some(person) = self.list.person(entry.person) else { return };
        let texts = texts.filter(|accepts| *accepts == person.declines_texts);
        let leaderboard = leaderboard.filter(|is_named| *is_named != person.is_on_leaderboard);
        let fields = [texts.map(|_| "sms_consent"), leaderboard.map(|_| "on_leaderboard")];
        let revisions: ThinVec<_> = fields.into_iter().flatten().map(Revision::of).collect();
        if revisions.is_empty() {
            return;
        }
        self.change_person(entry.person, |person| {
            person.declines_texts = texts.map_or(person.declines_texts, |accepts| !accepts);
            person.is_on_leaderboard = leaderboard.unwrap_or(person.is_on_leaderboard);
        });
        self.change(entry.id, EventKind::Edited, cause.clone(), |_| {});
        self.revised(revisions);
        if texts.is_some() {
            self.follow_channel(entry.person, cause);
        }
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
        if let Some(other) = self.list.same_thing(entry) {
            return Err(self.already_enrolled(&self.get(other)).into());
        }
        let applicant = self.list.applicant(entry.person, self.now);
        let cancelled = entry.pools().iter().filter(|pool| self.list.is_cancelled(**pool));
        let breaches = cancelled.map(|pool| Breach::Cancelled(*pool)).chain(applicant.queueing(entry, &[]));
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
