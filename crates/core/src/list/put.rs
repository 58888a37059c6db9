//! Putting rows into a list.
//!
//! They go in here whether they come from a decision, a load or another writer's commit, so every index is derived in
//! one way. Pools and people arrive in the order of their ids, and before their entries.

use std::sync::Arc;

use imbl::OrdSet;
use smallvec::SmallVec;

use super::{Head, List, Member, Progress, cost};
use crate::entry::{Entry, OfferState};
use crate::id::{EntryId, PersonId};
use crate::names::IdRun;
use crate::person::Person;
use crate::pool::Pool;
use crate::status::Status;
use crate::time::Time;

impl List {
    pub fn put_head(&mut self, head: Head) {
        let (old_spots, new_spots) = (self.settings().spots_per_referral, head.settings.spots_per_referral);
        let has_new_stays = self.settings().longest_stay.is_some() != head.settings.longest_stay.is_some();
        if *self.head == head {
            return;
        }
        self.skips.clear();
        let has_new_ranks = self.settings().ranks_choices() != head.settings.ranks_choices();
        let has_new_windows = self.settings().windows != head.settings.windows;
        let has_new_meanings = self.settings().settled != head.settings.settled;
        self.head = Arc::new(head);
        if has_new_meanings {
            self.pools.iter().for_each(|pool| self.catalog.read_requirements(pool, &self.head.settings));
        }
        if has_new_windows {
            self.index_entered();
        }
        if has_new_stays {
            self.index_stays();
        }
        self.put_clock(self.as_of);
        if old_spots != new_spots {
            let rescored = |entry: &&Arc<Entry>| entry.referral_count > 0 && self.is_in_line(entry);
            for entry in self.entries().filter(rescored).cloned().collect::<Vec<_>>() {
                self.lines.remove(&entry, entry.order(old_spots));
                self.lines.insert(&entry, entry.order(new_spots), &self.pools);
            }
        }
        if has_new_ranks {
            let ranked = self.entries().filter(|entry| entry.rank.is_some());
            ranked.map(|entry| entry.person).collect::<Vec<_>>().into_iter().for_each(|it| self.set_choices_aside(it));
        }
    }

    /// A load does this first, so that its entries are never matched with pools that have long since begun.
    pub fn put_clock(&mut self, now: Time) {
        self.as_of = now;
        let closed_until = self.head.settings.close_at_start.then_some(now);
        for pool in self.pools.keep_time(&self.head.time_zone, closed_until) {
            self.lines.rematch(pool, &self.pools);
        }
    }

    pub fn put_progress(&mut self, progress: Progress) {
        self.grow_entries(progress.entries as usize);
        (self.events, self.sequence) = (progress.events, progress.sequence);
        (self.review_at, self.import) = (progress.review_at, progress.import);
        self.put_clock(progress.as_of.unwrap_or(self.as_of));
        self.unsettled = if progress.unsettled { self.pools().map(|pool| pool.id).collect() } else { OrdSet::new() };
    }

    /// In the order in which they began.
    pub fn put_id_run(&mut self, run: IdRun) {
        self.id_runs.push(run);
    }

    pub fn put_pool(&mut self, pool: Pool) {
        let old_parent = self.pools.find(pool.id).and_then(|old| old.parent);
        // Becoming a parent, or ceasing to be one, changes which wants a pool serves.
        let affected = [Some(pool.id), pool.parent, old_parent];
        if self.pools.find(pool.id).is_none_or(|old| old.spec != pool.spec) {
            self.catalog.put(self.pools.find(pool.id), &pool);
            self.catalog.read_requirements(&pool, &self.head.settings);
            self.faculty.put_pool(self.pools.find(pool.id), &pool);
            // A new cross-listing can meet a prerequisite.
            let gives_names = !pool.spec.cross_listed.is_empty();
            if self.pools.find(pool.id).map_or(gives_names, |old| !old.spec.is_but_for_capacity(&pool.spec)) {
                self.skips.clear();
            }
        }
        self.pools.put(pool);
        for pool in affected.into_iter().flatten() {
            self.lines.rematch(pool, &self.pools);
        }
    }

    pub fn put_person(&mut self, person: Person) {
        let keys = |person: &Person| [person.email_key, person.phone_key];
        let id = person.id;
        let old_keys = self.person(id).map_or([None; 2], keys);
        for (old, new) in old_keys.into_iter().zip(keys(&person)).filter(|(old, new)| old != new) {
            // While catching up, the key's next owner may have been put first.
            if let Some(old) = old.filter(|old| self.contacts.get(old) == Some(&id)) {
                self.contacts.remove(&old);
            }
            self.contacts.extend(new.map(|new| (new, id)));
        }
        let claimed = |person: &Person| Some((person.claim.as_ref()?.key, id));
        if let Some(old) = self.person(id).and_then(claimed) {
            self.claims.remove(&old);
        }
        self.claims.extend(claimed(&person));
        if person.student.is_none()
            && let Some(former) = self.student_of(id).map(|student| student.id.clone())
            && self.roster.get(&former) == Some(&id)
        {
            self.roster.remove(&former);
        }
        let old_student = self.people.get(id.index()).and_then(|member| member.person.student.as_deref());
        self.roster_index.update(id, old_student, person.student.as_deref(), self.head.salt);
        self.entered.update(id, old_student, person.student.as_deref(), &self.head.settings);
        self.faculty.put_person(self.people.get(id.index()).map(|member| &member.person), &person);
        let [old_petitions, new_petitions] =
            [old_student, person.student.as_deref()].map(|it| it.map_or(&[][..], |student| &student.account.petitions));
        if old_petitions != new_petitions {
            for petition in old_petitions {
                self.petitions.remove(&petition.id);
            }
            self.petitions.extend(new_petitions.iter().map(|petition| (petition.id, (id, petition.is_open()))));
        }
        let joins_or_leaves_roster = old_student.is_some() != person.student.is_some();
        let newly_rostered = person.student.as_ref().filter(|student| self.roster.get(&student.id) != Some(&id));
        self.roster.extend(newly_rostered.map(|student| (student.id.clone(), id)));
        let overrides = |person: &Person| person.student.as_ref().map(|student| student.account.overrides.clone());
        let has_new_overrides = self.person(id).is_some_and(|old| overrides(old) != overrides(&person));
        match self.people.get_mut(id.index()) {
            Some(member) => member.person = person,
            None => self.people.push(Member { person, live: SmallVec::new() }),
        }
        self.stop_skipping(id);
        if joins_or_leaves_roster {
            self.track_doubles(id);
        }
        if has_new_overrides {
            self.entries_of(id).cloned().collect::<Vec<_>>().iter().for_each(|entry| self.track_exemption(entry));
        }
    }

    pub fn put_entry(&mut self, mut entry: Entry) -> Arc<Entry> {
        if !self.entry(entry.id).is_some_and(|old| Arc::ptr_eq(&old.ask, &entry.ask)) {
            match self.asks.get(&entry.ask) {
                Some(shared) => entry.ask = shared.clone(),
                None => drop(self.asks.insert(entry.ask.clone())),
            }
        }
        let entry = Arc::new(entry);
        let kept = entry.status.is_live().then(|| entry.clone());
        self.grow_entries(entry.id.index());
        let old = match self.entries.get_mut(entry.id.index()) {
            Some(slot) => std::mem::replace(slot, kept),
            None => {
                self.entries.push(kept);
                None
            }
        };
        if let Some(old) = &old {
            self.unindex(old);
        }
        self.index(&entry);
        self.referrals.update(old.as_deref(), entry.status.is_live().then_some(&entry));
        self.track_exemption(&entry);
        self.track_liveness(old.as_deref(), Some(&*entry).filter(|entry| entry.status.is_live()));
        if entry.rank.is_some() {
            self.set_choices_aside(entry.person);
        }
        if old.map_or(!entry.granted.is_empty(), |old| old.granted != entry.granted) {
            let swaps = self.entries_of(entry.person).filter(|other| other.replaces == Some(entry.id));
            Vec::from_iter(swaps.cloned()).iter().for_each(|swap| self.track_exemption(swap));
        }
        self.track_moves(&entry);
        self.track_doubles(entry.person);
        self.stop_skipping(entry.person);
        self.charge(cost::CHANGE);
        entry
    }

    /// Takes out of their lines the choices below a seat that the person has taken, and puts back any others.
    fn set_choices_aside(&mut self, person: PersonId) {
        let waiting = self.entries_of(person).filter(|entry| entry.status == Status::Waiting);
        for entry in waiting.cloned().collect::<Vec<_>>() {
            let is_better = |other: &Arc<Entry>| {
                other.status == Status::Joined && self.settings().ranks_above(other, &entry) && !entry.supersedes(other)
            };
            let order = entry.order(self.settings().spots_per_referral);
            if !self.entries_of(person).any(is_better) {
                if self.set_aside.remove(&entry.id).is_some() {
                    self.lines.insert(&entry, order, &self.pools);
                }
            } else if self.set_aside.insert(entry.id).is_none() {
                self.lines.remove(&entry, order);
            }
        }
    }

    fn grow_entries(&mut self, len: usize) {
        (self.entries.len()..len).for_each(|_| self.entries.push(None));
    }

    /// Each side is the entry if it is live. Confirming can give it another person, and anonymising another code.
    fn track_liveness(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        let known_by = |entry: &Entry| (entry.person, entry.code);
        if old.map(known_by) == new.map(known_by) {
            return;
        }
        if let Some(old) = old {
            self.people[old.person.index()].live.retain(|other| *other != old.id);
            self.codes.remove(&old.code);
        }
        if let Some(new) = new {
            let live = &mut self.people[new.person.index()].live;
            live.insert(live.partition_point(|other| *other < new.id), new.id);
            self.codes.insert(new.code, new.id);
        }
    }

    fn track_exemption(&mut self, entry: &Entry) {
        let pools = entry.ask.choice.pools();
        let only_gives_up = || self.replaced_by(entry).is_some_and(|old| old.holds_all(pools));
        let is_exempt = entry.status == Status::Waiting && (self.waives_capacity(entry, pools) || only_gives_up());
        if is_exempt != self.exempt.contains(&entry.id) {
            let _was = if is_exempt { self.exempt.insert(entry.id) } else { self.exempt.remove(&entry.id) };
        }
    }

    fn index(&mut self, entry: &Entry) {
        if entry.status == Status::Waiting {
            self.lines.insert(entry, entry.order(self.settings().spots_per_referral), &self.pools);
        }
        self.pools.occupy(entry);
        self.entries_with_passes += usize::from(!entry.passes().is_empty());
        self.deadlines.extend(deadline(entry));
        self.stays.extend(entry.stay().filter(|_| self.head.settings.longest_stay.is_some()));
        self.notices.extend(notice(entry));
        self.shared.extend(entry.holder().map(|holder| (holder, entry.id)));
        self.unreached.extend(is_unreached(entry).then_some(entry.id));
    }

    fn unindex(&mut self, entry: &Entry) {
        if self.is_in_line(entry) {
            self.lines.remove(entry, entry.order(self.settings().spots_per_referral));
        } else if entry.status == Status::Waiting {
            self.set_aside.remove(&entry.id);
        }
        if let Some(holder) = entry.holder() {
            self.shared.remove(&(holder, entry.id));
        }
        self.pools.vacate(entry);
        self.entries_with_passes -= usize::from(!entry.passes().is_empty());
        if let Some(stay) = entry.stay() {
            self.stays.remove(&stay);
        }
        if let Some(deadline) = deadline(entry) {
            self.deadlines.remove(&deadline);
        }
        if let Some(notice) = notice(entry) {
            self.notices.remove(&notice);
        }
        if is_unreached(entry) {
            self.unreached.remove(&entry.id);
        }
    }
}

fn deadline(entry: &Entry) -> Option<(Time, EntryId)> {
    entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open).map(|offer| (offer.deadline, entry.id))
}

fn notice(entry: &Entry) -> Option<(Time, EntryId)> {
    let offer = entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open)?;
    let reminder = offer.remind_at.filter(|_| !offer.is_unreached());
    Some((offer.announce_at.or(reminder)?, entry.id))
}

fn is_unreached(entry: &Entry) -> bool {
    entry.offer.as_ref().is_some_and(|offer| offer.is_unreached())
}
