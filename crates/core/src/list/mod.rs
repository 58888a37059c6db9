//! A list's state: everything that its decisions and hot reads need. Cloning it takes constant time.

mod bundles;
mod catalog;
mod floor;
mod groups;
mod lines;
mod next;
mod outlook;
mod past;
mod pools;
mod referrals;
mod registrar;
mod reserves;
mod rings;
mod seats;

use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use smallvec::SmallVec;

use self::catalog::Catalog;
pub use self::catalog::{Requisite, Unsettled};
pub(crate) use self::groups::Seating;
use self::lines::Lines;
pub use self::lines::ReferralGoal;
pub(crate) use self::next::Tried;
pub use self::outlook::{Prospect, WaitReason};
pub use self::past::Past;
pub use self::pools::PoolCounts;
use self::pools::Pools;
use self::referrals::Referrals;
pub use self::registrar::Demand;
pub(crate) use self::seats::{Mover, Terms};
use crate::ask::Ask;
use crate::code::ReferralCode;
use crate::contact::{Contact, ContactKey, Salt};
use crate::dense::Dense;
use crate::draw::Draw;
use crate::entry::{Entry, OfferState, Order};
use crate::id::{EntryId, ListId, PersonId, PoolId};
use crate::input::{Invalid, check_line, limit};
use crate::person::{Person, Student};
use crate::place::Place;
use crate::pool::Pool;
use crate::rules::Rule;
use crate::settings::{Preset, Settings};
use crate::status::Status;
use crate::time::{Time, Zone};

/// What a list is, as opposed to who is on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    pub id: ListId,
    pub slug: String,
    pub name: String,
    pub preset: Preset,
    pub time_zone: Zone,
    pub settings: Settings,
    pub salt: Salt,
    pub created_at: Time,
    pub draw: Option<Arc<Draw>>,
}

impl Head {
    pub fn check(&self) -> Result<(), Invalid> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
        if self.slug.len() > limit::CODE || !self.slug.split(['-', '_']).all(is_word) {
            return Err(Invalid::new(
                "slug",
                "must be up to 64 lower-case letters, digits and hyphens, like fall-2027",
            ));
        }
        if self.name.trim().is_empty() {
            return Err(Invalid::new("name", "must not be empty"));
        }
        check_line("name", &self.name, limit::LINE)
    }
}

/// How far a list has got, which its rows alone do not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub entries: u32,
    pub events: u64,
    /// A chain of promotions was cut short by the bound on a batch, and goes on in the next.
    pub unsettled: bool,
    /// When the list next needs its writer though nobody asks.
    pub due_at: Option<Time>,
    /// When the clock next changes who may have a seat, as when a reserved block is released.
    pub review_at: Option<Time>,
    /// The moment of the last batch.
    pub as_of: Option<Time>,
}

#[derive(Clone, Debug)]
struct Member {
    person: Person,
    live: SmallVec<[EntryId; 4]>,
}

#[derive(Clone, Debug)]
pub struct List {
    head: Arc<Head>,
    pub(crate) events: u64,
    /// The moment that the rules go by. Whenever one of them turns with the clock, a batch moves this on.
    pub(crate) as_of: Time,
    pub(crate) review_at: Option<Time>,
    pools: Pools,
    catalog: Catalog,
    people: Dense<Member>,
    contacts: OrdMap<ContactKey, PersonId>,
    roster: OrdMap<Arc<str>, PersonId>,
    /// Ended entries stay in the database and leave a hole here.
    entries: Dense<Option<Arc<Entry>>>,
    codes: OrdMap<ReferralCode, EntryId>,
    /// Entries that ask for the same thing share one allocation.
    asks: OrdSet<Arc<Ask>>,
    lines: Lines,
    referrals: Referrals,
    deadlines: OrdSet<(Time, EntryId)>,
    /// Open offers whose postponed message or reminder has yet to go out.
    notices: OrdSet<(Time, EntryId)>,
    /// Since when each joined entry has been, if the list has a `longest_stay`.
    stays: OrdSet<(Time, EntryId)>,
    entries_with_passes: usize,
    /// Waiting entries that staff have allowed into a full pool, where the line would not think to look for them.
    exempt: OrdSet<EntryId>,
    /// Pools whose lines may be able to move.
    pub(crate) unsettled: OrdSet<PoolId>,
}

impl List {
    pub fn new(head: Head) -> Self {
        let mut list = Self {
            as_of: head.created_at,
            review_at: None,
            head: Arc::new(head),
            events: 0,
            pools: Pools::default(),
            catalog: Catalog::default(),
            people: Dense::default(),
            contacts: OrdMap::new(),
            roster: OrdMap::new(),
            entries: Dense::default(),
            codes: OrdMap::new(),
            asks: OrdSet::new(),
            lines: Lines::default(),
            referrals: Referrals::default(),
            deadlines: OrdSet::new(),
            notices: OrdSet::new(),
            stays: OrdSet::new(),
            entries_with_passes: 0,
            exempt: OrdSet::new(),
            unsettled: OrdSet::new(),
        };
        list.put_clock(list.as_of);
        list
    }

    pub fn head(&self) -> &Head {
        &self.head
    }

    pub fn settings(&self) -> &Settings {
        &self.head.settings
    }

    pub fn progress(&self) -> Progress {
        let unsettled = !self.unsettled.is_empty();
        let deadline = self.deadlines.get_min().map(|(deadline, _)| *deadline);
        let notice = self.notices.get_min().map(|(time, _)| *time);
        let drip = self.settings().drip.map(|drip| drip.next_at);
        let (stay, closing) = (self.first_stay_to_end().map(|(end, _)| end), self.settings().closes_at);
        Progress {
            entries: self.entries.len() as u32,
            events: self.events,
            unsettled,
            due_at: if unsettled {
                Some(Time::EARLIEST)
            } else {
                [deadline, notice, self.review_at, stay, closing, drip].into_iter().flatten().min()
            },
            review_at: self.review_at,
            as_of: Some(self.as_of),
        }
    }

    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.get(id.index()).map(|member| &member.person)
    }

    pub fn student(&self, roster_id: &str) -> Option<&Person> {
        self.person(*self.roster.get(roster_id)?)
    }

    /// A person's place on the roster, if they have one.
    pub fn student_of(&self, id: PersonId) -> Option<&Student> {
        self.person(id)?.student.as_deref()
    }

    /// In the order in which they were added.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().map(|member| &member.person)
    }

    /// Everyone on the roster, in the order of their roster ids.
    pub fn roster(&self) -> impl ExactSizeIterator<Item = PersonId> {
        self.roster.values().copied()
    }

    /// The one person whom this is the address, roster id or referral code of.
    pub fn person_named_by(&self, text: &str) -> Option<PersonId> {
        let by_email =
            || self.person_with(Contact { email: text.parse().ok(), ..Contact::default() }.email_key(self.head.salt));
        let by_code = || self.entry(*self.codes.get(&text.parse::<ReferralCode>().ok()?)?).map(|entry| entry.person);
        self.student(text).or_else(by_email).map(|person| person.id).or_else(by_code)
    }

    pub(crate) fn person_with(&self, key: Option<ContactKey>) -> Option<&Person> {
        self.person(*self.contacts.get(&key?)?)
    }

    /// The owner of a normalised number.
    pub(crate) fn person_with_phone(&self, contact: &Contact) -> Option<&Person> {
        contact.phone_keys(&self.head).into_iter().find_map(|key| self.person_with(Some(key)))
    }

    /// A live entry.
    pub fn entry(&self, id: EntryId) -> Option<&Arc<Entry>> {
        self.entries.get(id.index())?.as_ref()
    }

    /// Every live entry, oldest first.
    pub fn entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.entries.iter().flatten()
    }

    /// A person's live entries, oldest first.
    pub fn entries_of(&self, person: PersonId) -> impl Iterator<Item = &Arc<Entry>> {
        self.people.get(person.index()).into_iter().flat_map(|member| &member.live).filter_map(|id| self.entry(*id))
    }

    /// The live entry that a referral code credits.
    pub fn referrer(&self, code: ReferralCode) -> Option<&Arc<Entry>> {
        match self.codes.get(&code) {
            Some(id) => self.entry(*id),
            None => self.contacts.range(code.sharers()?).find_map(|(_, person)| self.entries_of(*person).next()),
        }
    }

    /// While a draw's places are only partly written, everyone still stands where they did before it.
    pub fn order(&self, entry: &Entry) -> Order {
        let place = if self.head.is_applying_draw() { Place::on_arrival(entry.id) } else { entry.place };
        entry.order_from(place, entry.referral_count, self.settings().spots_per_referral)
    }

    pub fn next_person(&self) -> PersonId {
        PersonId::from_index(self.people.len())
    }

    /// The id, and number, that the next entry will get.
    pub fn next_entry(&self) -> EntryId {
        EntryId::from_index(self.entries.len())
    }

    pub(crate) fn has_passes(&self) -> bool {
        self.entries_with_passes > 0
    }

    /// An entry whose offer has reached its deadline.
    pub(crate) fn overdue(&self, now: Time) -> Option<EntryId> {
        self.deadlines.get_min().filter(|(deadline, _)| *deadline <= now).map(|(_, entry)| *entry)
    }

    /// An entry that is due to hear about its offer.
    pub(crate) fn due_notice(&self, now: Time) -> Option<EntryId> {
        self.notices.get_min().filter(|(time, _)| *time <= now).map(|(_, entry)| *entry)
    }
}

/// Rows go in through these methods whether they come from a decision, a load or another writer's commit, so
/// every index is derived in one way. Pools and people arrive in the order of their ids, and before their entries.
impl List {
    pub fn put_head(&mut self, head: Head) {
        let (old_spots, new_spots) = (self.settings().spots_per_referral, head.settings.spots_per_referral);
        let has_new_stays = self.settings().longest_stay.is_some() != head.settings.longest_stay.is_some();
        self.head = Arc::new(head);
        if has_new_stays {
            self.index_stays();
        }
        self.put_clock(self.as_of);
        if old_spots != new_spots {
            let rescored = |entry: &&Arc<Entry>| entry.status == Status::Waiting && entry.referral_count > 0;
            for entry in self.entries.iter().flatten().filter(rescored) {
                self.lines.remove(entry, entry.order(old_spots));
                self.lines.insert(entry, entry.order(new_spots), &self.pools);
            }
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
        (self.events, self.review_at) = (progress.events, progress.review_at);
        self.put_clock(progress.as_of.unwrap_or(self.as_of));
        self.unsettled = if progress.unsettled { self.pools().map(|pool| pool.id).collect() } else { OrdSet::new() };
    }

    pub fn put_pool(&mut self, pool: Pool) {
        let old_parent = self.pools.find(pool.id).and_then(|old| old.parent);
        // Becoming a parent, or ceasing to be one, changes which wants a pool serves.
        let affected = [Some(pool.id), pool.parent, old_parent];
        if self.pools.find(pool.id).is_none_or(|old| old.spec != pool.spec) {
            self.catalog.put(self.pools.find(pool.id), &pool);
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
        if person.student.is_none()
            && let Some(former) = self.student_of(id).map(|student| student.id.clone())
            && self.roster.get(&former) == Some(&id)
        {
            self.roster.remove(&former);
        }
        let newly_rostered = person.student.as_ref().filter(|student| self.roster.get(&student.id) != Some(&id));
        self.roster.extend(newly_rostered.map(|student| (student.id.clone(), id)));
        let overrides = |person: &Person| person.student.as_ref().map(|student| student.account.overrides.clone());
        let has_new_overrides = self.person(id).is_some_and(|old| overrides(old) != overrides(&person));
        match self.people.get_mut(id.index()) {
            Some(member) => member.person = person,
            None => self.people.push(Member { person, live: SmallVec::new() }),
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
        if old.is_some() != entry.status.is_live() {
            self.track_liveness(&entry);
        }
        entry
    }

    fn grow_entries(&mut self, len: usize) {
        (self.entries.len()..len).for_each(|_| self.entries.push(None));
    }

    fn track_liveness(&mut self, entry: &Entry) {
        let live = &mut self.people[entry.person.index()].live;
        if entry.status.is_live() {
            live.insert(live.partition_point(|other| *other < entry.id), entry.id);
            self.codes.insert(entry.code, entry.id);
        } else {
            live.retain(|other| *other != entry.id);
            self.codes.remove(&entry.code);
        }
    }

    fn track_exemption(&mut self, entry: &Entry) {
        let is_exempt = entry.status == Status::Waiting && self.waives_capacity(entry, entry.ask.choice.pools());
        if is_exempt != self.exempt.contains(&entry.id) {
            let _was = if is_exempt { self.exempt.insert(entry.id) } else { self.exempt.remove(&entry.id) };
        }
    }

    /// Whether staff have let the entry's person into any of these pools, full or not.
    fn waives_capacity(&self, entry: &Entry, pools: &[PoolId]) -> bool {
        self.student_of(entry.person).is_some_and(|student| student.account.waives(Rule::Full, pools))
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
    }

    fn unindex(&mut self, entry: &Entry) {
        if entry.status == Status::Waiting {
            self.lines.remove(entry, entry.order(self.settings().spots_per_referral));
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
    }
}

fn deadline(entry: &Entry) -> Option<(Time, EntryId)> {
    entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open).map(|offer| (offer.deadline, entry.id))
}

fn notice(entry: &Entry) -> Option<(Time, EntryId)> {
    let offer = entry.offer.as_ref().filter(|offer| offer.state == OfferState::Open)?;
    Some((offer.announce_at.or(offer.remind_at)?, entry.id))
}
