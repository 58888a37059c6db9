//! A list's state: everything that its decisions and hot reads need. Cloning it takes constant time.

mod alternatives;
mod bundles;
mod cache;
mod catalog;
mod draws;
mod endings;
mod faculty;
mod floor;
mod groups;
mod head;
mod lines;
mod meter;
mod moves;
mod next;
mod opening;
mod outlook;
mod past;
mod petitions;
mod pools;
mod put;
mod readiness;
mod referrals;
mod registrar;
mod reseating;
mod reserves;
mod rings;
mod roster;
mod seats;
mod sketch;
mod skips;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::draws::EarlierDraws;
use self::opening::Entered;
use imbl::{OrdMap, OrdSet};
use smallvec::SmallVec;

use self::catalog::Catalog;
pub use self::catalog::{Requisite, Unsettled};
use self::faculty::Faculty;
pub(crate) use self::groups::Seating;
pub use self::head::Head;
use self::lines::Lines;
pub use self::lines::ReferralGoal;
use self::meter::Meter;
pub(crate) use self::meter::cost;
use self::moves::Moves;
pub(crate) use self::next::Tried;
pub use self::outlook::{Prospect, WaitReason};
pub use self::past::Past;
use self::pools::Pools;
pub use self::pools::{CatalogVersion, PoolCounts};
pub use self::readiness::Unready;
use self::referrals::Referrals;
pub use self::registrar::Demand;
use self::roster::RosterIndex;
pub(crate) use self::seats::{Mover, Terms};
use self::skips::Skips;
use crate::ask::Ask;
use crate::code::ReferralCode;
use crate::contact::{Contact, ContactKey};
use crate::dense::Dense;
use crate::entry::{Entry, Order};
use crate::id::{EntryId, PersonId, PoolId};
use crate::names::IdRun;
use crate::person::{Person, Student};
use crate::place::Place;
use crate::rules::Rule;
use crate::settings::Settings;
use crate::status::Status;
use crate::time::Time;

/// How far a list has got, which its rows alone do not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub entries: u32,
    pub events: u64,
    /// That of the latest event.
    pub sequence: u64,
    pub import: Option<ImportHold>,
    /// A chain of promotions was cut short by the bound on a batch, and goes on in the next.
    pub unsettled: bool,
    /// When the list next needs its writer though nobody asks.
    pub due_at: Option<Time>,
    /// When the clock next changes who may have a seat, as when a reserved block is released.
    pub review_at: Option<Time>,
    /// The moment of the last batch.
    pub as_of: Option<Time>,
}

/// An import that is running. If it stops renewing its hold, as after a crash, the list goes on without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportHold {
    pub import: u64,
    pub until: Time,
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
    pub(crate) sequence: u64,
    pub(crate) id_runs: Dense<IdRun>,
    pub(crate) import: Option<ImportHold>,
    /// The moment that the rules go by. Whenever one of them turns with the clock, a batch moves this on.
    pub(crate) as_of: Time,
    pub(crate) review_at: Option<Time>,
    pools: Pools,
    catalog: Catalog,
    people: Dense<Member>,
    contacts: OrdMap<ContactKey, PersonId>,
    claims: OrdSet<(ContactKey, PersonId)>,
    roster: OrdMap<Arc<str>, PersonId>,
    roster_index: RosterIndex,
    faculty: Faculty,
    /// Whose each petition is, and whether it is open.
    petitions: OrdMap<u64, (PersonId, bool)>,
    entered: Entered,
    earlier_draws: EarlierDraws,
    /// Ended entries stay in the database and leave a hole here.
    entries: Dense<Option<Arc<Entry>>>,
    codes: OrdMap<ReferralCode, EntryId>,
    /// Entries that ask for the same thing share one allocation.
    asks: OrdSet<Arc<Ask>>,
    lines: Lines,
    skips: Skips,
    moves: Moves,
    meter: Meter,
    referrals: Referrals,
    deadlines: OrdSet<(Time, EntryId)>,
    /// Each entry whose seats are on offer to others too, with each of those.
    shared: OrdSet<(EntryId, EntryId)>,
    /// Waiting choices that stand in no line, because their person has taken a seat that they ranked higher.
    set_aside: OrdSet<EntryId>,
    /// Open offers that nobody has been told of.
    unreached: OrdSet<EntryId>,
    /// Open offers whose postponed message or reminder has yet to go out.
    notices: OrdSet<(Time, EntryId)>,
    /// Since when each joined entry has been, if the list has a `longest_stay`.
    stays: OrdSet<(Time, EntryId)>,
    entries_with_passes: usize,
    /// Waiting entries that need no free seat, so that the line would not think to look for them: staff have allowed
    /// them into a full pool, or have moved them to where they wait to swap to.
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
            sequence: 0,
            id_runs: Dense::default(),
            import: None,
            pools: Pools::default(),
            catalog: Catalog::default(),
            people: Dense::default(),
            contacts: OrdMap::new(),
            claims: OrdSet::new(),
            roster: OrdMap::new(),
            roster_index: RosterIndex::default(),
            faculty: Faculty::default(),
            petitions: OrdMap::new(),
            entered: Entered::default(),
            earlier_draws: EarlierDraws::default(),
            entries: Dense::default(),
            codes: OrdMap::new(),
            asks: OrdSet::new(),
            lines: Lines::default(),
            skips: Skips::default(),
            moves: Moves::default(),
            meter: Meter::default(),
            referrals: Referrals::default(),
            deadlines: OrdSet::new(),
            shared: OrdSet::new(),
            set_aside: OrdSet::new(),
            unreached: OrdSet::new(),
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
        let import = self.import.map(|hold| hold.until);
        let window = self.next_window().filter(|opening| *opening > self.as_of);
        let owes_withdrawals =
            !self.settings().fair_opening && self.entered().len() > 0 && !self.head.is_drafting_window();
        Progress {
            entries: self.entries.len() as u32,
            events: self.events,
            sequence: self.sequence,
            import: self.import,
            unsettled,
            due_at: if unsettled || owes_withdrawals {
                Some(Time::EARLIEST)
            } else {
                [deadline, notice, self.review_at, stay, closing, drip, import, window].into_iter().flatten().min()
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

    /// What a student, an instructor or an adviser signs in as.
    pub fn signer(&self, id: PersonId) -> Option<&Student> {
        self.person(id)?.signer().map(Arc::as_ref)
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
        let by_email = || {
            let key = Contact { email: text.parse().ok(), ..Contact::default() }.email_key(self.head.salt);
            self.person_with(key).filter(|_| self.claimants(key).next().is_none())
        };
        let by_code = || self.entry(*self.codes.get(&text.parse::<ReferralCode>().ok()?)?).map(|entry| entry.person);
        self.student(text).or_else(by_email).map(|person| person.id).or_else(by_code)
    }

    /// Those who gave this contact and are not recognised by it, the latest first.
    fn claimants(&self, key: Option<ContactKey>) -> impl Iterator<Item = &Person> {
        key.into_iter().flat_map(|key| self.claimants_among(key..=key))
    }

    fn claimants_among(&self, keys: RangeInclusive<ContactKey>) -> impl Iterator<Item = &Person> {
        let (first, last) = ((*keys.start(), PersonId::FIRST), (*keys.end(), PersonId::from_index(usize::MAX)));
        self.claims.range(first..=last).rev().filter_map(|(_, person)| self.person(*person))
    }

    /// The submissions with this contact that can still be confirmed, the latest first.
    pub(crate) fn submissions(&self, key: Option<ContactKey>) -> impl Iterator<Item = &Person> {
        self.claimants(key).filter(|person| person.is_unproven() && self.entries_of(person.id).next().is_some())
    }

    pub(crate) fn person_with(&self, key: Option<ContactKey>) -> Option<&Person> {
        self.person(*self.contacts.get(&key?)?)
    }

    /// The owner of a normalised number.
    pub fn person_with_phone(&self, contact: &Contact) -> Option<&Person> {
        self.person_with(contact.phone_key(self.head.salt))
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
            None => {
                let owners = self.contacts.range(code.sharers()?).map(|(_, person)| *person);
                let claimants = self.claimants_among(code.sharers()?).map(|person| person.id);
                owners.chain(claimants).find_map(|person| self.entries_of(person).next())
            }
        }
    }

    /// While a draw's places are only partly written, everyone still stands where they did before it.
    pub fn order(&self, entry: &Entry) -> Order {
        let is_unpublished = entry.place.is_drawn() && entry.place.round() == self.head.round_being_applied();
        let place = if is_unpublished { Place::on_arrival(entry.id) } else { entry.place };
        entry.order_from(place, entry.referral_count, self.settings().spots_per_referral)
    }

    pub fn next_person(&self) -> PersonId {
        PersonId::from_index(self.people.len())
    }

    /// The id, and number, that the next entry will get.
    pub fn next_entry(&self) -> EntryId {
        EntryId::from_index(self.entries.len())
    }

    /// Whether staff have let the entry's person into any of these pools, full or not.
    fn waives_capacity(&self, entry: &Entry, pools: &[PoolId]) -> bool {
        self.student_of(entry.person).is_some_and(|student| student.account.waives(Rule::Full, pools))
    }

    pub(crate) fn has_passes(&self) -> bool {
        self.entries_with_passes > 0
    }

    /// Those who hold an offer that nothing has told them of, oldest entry first.
    pub fn unreached(&self) -> impl ExactSizeIterator<Item = EntryId> {
        self.unreached.iter().copied()
    }

    /// The others who are offered the seats that this entry holds.
    pub fn also_asked(&self, holder: EntryId) -> impl Iterator<Item = &Arc<Entry>> {
        let pairs = self.shared.range((holder, EntryId::FIRST)..).take_while(move |(first, _)| *first == holder);
        pairs.filter_map(|(_, other)| self.entry(*other))
    }

    pub fn is_in_line(&self, entry: &Entry) -> bool {
        entry.status == Status::Waiting && !(entry.rank.is_some() && self.set_aside.contains(&entry.id))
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
