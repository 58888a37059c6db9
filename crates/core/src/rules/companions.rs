//! What a section needs beside it: its course's other components, the sections that it is linked to, and co-requisites.

use super::{Applicant, Breach, Credentials, Rule, Schedule, is_same_course};
use crate::entry::Entry;
use crate::id::{EntryId, PoolId};
use crate::list::{List, Requisite};
use crate::refusal::Refusal;
use crate::status::Status;
use crate::time::Time;

impl List {
    /// Why an entry cannot be cancelled, if it cannot.
    pub fn objections_to_leaving(&self, entry: &Entry, now: Time) -> Vec<Refusal> {
        let applicant = self.applicant(entry.person, now);
        applicant.explain(applicant.leaving(entry))
    }

    /// The entries that are dropped together with this one.
    pub fn dropped_with(&self, entry: &Entry) -> Vec<EntryId> {
        self.applicant(entry.person, self.as_of).later_parts_of(entry).iter().map(|part| part.id).collect()
    }

    /// What an entry's seats need beside them and no longer have, as after a section was cancelled.
    pub fn gaps_in(&self, entry: &Entry) -> Vec<Refusal> {
        let needs_any = |pool: &PoolId| self.brief(*pool).has_companions;
        if !entry.granted.iter().any(needs_any) {
            return Vec::new();
        }
        let applicant = self.applicant(entry.person, self.as_of);
        let schedule = applicant.without(&[]);
        applicant.explain(entry.granted.iter().flat_map(|pool| applicant.lacks(*pool, &schedule)))
    }
}

impl Breach {
    fn breaks_a_bundle(&self) -> bool {
        matches!(self, Self::Bundle(..) | Self::Link(..))
    }
}

impl<'a> Applicant<'a> {
    /// What a pool needs beside it that this schedule does not have.
    pub fn lacks(&self, pool: PoolId, schedule: &[PoolId]) -> impl Iterator<Item = Breach> {
        let (spec, sections) = (self.spec(pool), || schedule.iter().map(|pool| self.spec(*pool)));
        let has_course = |course: &str, least| {
            let is_scheduled = |name: &str| sections().any(|other| is_same_course(other.course_name(), name));
            self.has_taken(course, least) || self.list.any_name_of(course, is_scheduled)
        };
        let is_alone = self.list.requirement(pool, Requisite::Corequisites).is_some_and(|needs| {
            !needs.is_met(&Credentials { has_course, has_permission: self.credentials(pool).has_permission })
        });
        let unbundled = spec.bundle.iter().enumerate().filter_map(move |(index, component)| {
            let is_missing = !schedule.iter().any(|other| self.spec(*other).is_component_of(spec, component));
            self.unless_waived(is_missing, Rule::Bundle, &[pool], Breach::Bundle(pool, index))
        });
        let unlinked = self.list.links(pool).into_iter().enumerate().filter_map(move |(index, linked)| {
            let is_missing = !linked.iter().any(|other| schedule.contains(other));
            self.unless_waived(is_missing, Rule::Bundle, &[pool], Breach::Link(pool, index))
        });
        let alone = self.unless_waived(is_alone, Rule::Corequisite, &[pool], Breach::Corequisite(pool));
        unbundled.chain(unlinked).chain(alone)
    }

    /// What a pool needs beside it that one schedule has and the next does not.
    pub(super) fn loses(&self, pool: PoolId, before: &[PoolId], after: &[PoolId]) -> impl Iterator<Item = Breach> {
        self.lacks(pool, after).filter(move |lack| !self.lacks(pool, before).any(|earlier| earlier == *lack))
    }

    /// What stands against giving up an entry. A line or an offer can always be left.
    pub fn leaving(&self, entry: &Entry) -> Vec<Breach> {
        if entry.status != Status::Joined {
            return Vec::new();
        }
        let mut going = self.later_parts_of(entry);
        going.push(entry);
        let staying = self.seated().filter(|other| going.iter().all(|gone| gone.id != other.id));
        let stranded = staying.flat_map(|other| {
            let mut lost = self.losses(other, &going);
            // Of two courses that need each other, one has to be allowed to go first.
            if !lost.is_empty() && !self.losses(entry, &[other]).is_empty() {
                lost.retain(Breach::breaks_a_bundle);
            }
            lost
        });
        let given_up = going.iter().flat_map(|gone| &gone.granted);
        given_up.filter_map(|pool| self.drop_deadline(*pool)).chain(stranded).collect()
    }

    /// A lab that was added to a lecture cannot be dropped alone, and goes when the lecture does.
    fn later_parts_of(&self, entry: &Entry) -> Vec<&'a Entry> {
        let needs = |needy: &Entry, other: &Entry| self.losses(needy, &[other]).iter().any(Breach::breaks_a_bundle);
        let is_later = |other: &&Entry| other.id > entry.id && [other.status, entry.status] == [Status::Joined; 2];
        self.seated().filter(is_later).filter(|other| needs(other, entry) && needs(entry, other)).collect()
    }

    fn losses(&self, needy: &Entry, going: &[&Entry]) -> Vec<Breach> {
        if !needy.granted.iter().any(|pool| self.list.brief(*pool).has_companions) {
            return Vec::new();
        }
        let (before, after) = (self.without(&[]), self.without(going));
        needy.granted.iter().flat_map(|pool| self.loses(*pool, &before, &after)).collect()
    }

    fn without(&self, going: &[&Entry]) -> Schedule {
        let staying = self.seated().filter(|other| going.iter().all(|gone| gone.id != other.id));
        staying.flat_map(|other| other.granted.iter().copied()).collect()
    }
}
