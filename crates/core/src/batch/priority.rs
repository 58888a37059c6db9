//! Claims to priority, which earn nothing until staff verify them.

use super::{Batch, Cause};
use crate::changes::DetailsChange;
use crate::command::{Effect, Signup};
use crate::entry::{Details, Entry};
use crate::event::{Actor, EventKind};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::input::Invalid;
use crate::refusal::Rejection;

impl Batch {
    /// Spells a signup's claim as the list does, and gives it its tier if staff say that they have verified it.
    pub(super) fn weigh_claim(&self, actor: Actor, signup: &mut Signup) -> Result<(), Invalid> {
        let details = &mut signup.details;
        let Some(claimed) = &details.priority_reason else {
            let unfounded = || Err(Invalid::new("priority_verified", Flaw::NoClaim));
            return details.priority_verified.map_or(Ok(()), |_| unfounded());
        };
        details.priority_verified = details.priority_verified.filter(|_| actor.is_staff());
        let (reason, named) = match self.list.settings().priority(claimed) {
            // The guest has been told that it was received, and staff will see what became of the reason.
            Err(_) if signup.received_at.is_some() => return Ok(()),
            found => found?,
        };
        details.priority_reason = Some(reason.to_owned());
        if details.priority_verified == Some(true) {
            signup.tier = named.tier;
        }
        Ok(())
    }

    /// Settles a claim for every choice of the application. Rejecting one takes back the tier that it had earned.
    pub(super) fn review_priority(
        &mut self,
        entry: &Entry,
        reason: &str,
        is_verified: bool,
        cause: &Cause,
    ) -> Result<Effect, Rejection> {
        let (reason, tier) = match self.list.settings().priority(reason) {
            Ok((reason, named)) => (reason.to_owned(), Some(named.tier)),
            // A claim may be older than the list's tiers, and must still be able to leave the queue.
            Err(_) if !is_verified => (reason.to_owned(), None),
            Err(invalid) => return Err(invalid.into()),
        };
        let details =
            Details { priority_reason: Some(reason), priority_verified: Some(is_verified), ..Details::default() };
        details.check()?;
        if !entry.status.is_live() || entry.is_erased() {
            return Err(Fault::ClaimEnded.into());
        }
        let others =
            self.list.choices_beside(entry).into_iter().filter(|other| other.id != entry.id && !other.is_erased());
        let choices: Vec<_> =
            [(entry.id, entry.tier)].into_iter().chain(others.map(|other| (other.id, other.tier))).collect();
        for (id, present) in choices {
            let earned = if is_verified { tier } else { (tier == Some(present)).then_some(0) };
            self.changes.details.push((id, DetailsChange::Merge(Box::new(details.clone()))));
            match earned.filter(|earned| *earned != present) {
                Some(tier) => self.change(id, EventKind::TierChanged, cause.clone(), |entry| {
                    (entry.tier, entry.annotated) = (tier, true)
                }),
                None => self.change(id, EventKind::Edited, cause.clone(), |entry| entry.annotated = true),
            }
        }
        Ok(Effect::Changed)
    }
}
