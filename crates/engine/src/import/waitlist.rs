//! A waitlist from another system. It may have a million rows, so it is not rehearsed: it is compared with the list,
//! and only the rows that need a scarce seat are tried out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use seatline_core::{
    Actor, Arrival, Arrivals, Ask, Choice, Command, ContactKey, EntryId, Landing, List, ListId, OneEntryPer, Outcome,
    PersonId, ReferralCode, Referrer, Status, limit,
};
use serde::Serialize;

use crate::{Engine, Error, ListHandle, Request, Result};

/// Long enough for another process that waits for SQLite's lock to take it.
const BETWEEN_STEPS: Duration = Duration::from_millis(3);
const WHEN_OVERLOADED: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Default, Serialize)]
pub struct WaitlistPreview {
    pub created: usize,
    /// The new entries, by status.
    pub statuses: BTreeMap<Status, usize>,
    /// Rows that the list already has an entry for, live or ended.
    pub unchanged: usize,
    /// Rows of people who have been erased from the list, which are left out.
    pub erased: usize,
    /// Rows for a person and a thing that an earlier row is for.
    pub repeated_rows: Vec<usize>,
    /// Rows whose referral code is someone else's.
    pub recoded_rows: Vec<usize>,
    /// The plan leaves these rows out.
    pub refused: Vec<(usize, String)>,
    /// Whether granting will be left paused, because those who arrive could have seats that are free.
    pub pauses: bool,
}

pub struct WaitlistPlan {
    pub preview: WaitlistPreview,
    actor: Actor,
    /// `None` for a row that is left out.
    arrivals: Vec<Option<Arrival>>,
    rows: Vec<usize>,
    /// For each row, the index of its referrer's.
    referrers: Vec<Option<usize>>,
    ids: Vec<Option<EntryId>>,
}

#[derive(Debug, Default)]
pub struct WaitlistApplied {
    pub created: usize,
    /// The rows that were refused because the list has changed since they were planned.
    pub overtaken: Vec<(usize, String)>,
    pub paused: bool,
}

/// A list's ended entries and erased people, as far as recognising them takes.
#[derive(Default)]
pub struct Ended {
    by_person: HashMap<PersonId, Vec<(EntryId, Arc<Ask>)>>,
    by_code: HashMap<ReferralCode, (EntryId, PersonId)>,
    erased: HashSet<ContactKey>,
}

impl Ended {
    /// Someone who has since come back of their own accord is no longer left out.
    fn has_erased(&self, list: &List, Arrival { contact, code, .. }: &Arrival) -> bool {
        if self.erased.is_empty() {
            return false;
        }
        let salt = list.head().salt;
        let is_erased = |key: Option<ContactKey>| key.is_some_and(|key| self.erased.contains(&key));
        let by_contact = is_erased(contact.email_key(salt).or_else(|| contact.phone_key(salt)))
            || is_erased(contact.named_key(salt));
        by_contact && list.owner_of(contact).is_none() || is_erased(code.map(|code| ContactKey::of_code(salt, code)))
    }
}

impl Engine {
    pub async fn ended_entries(&self, list: &List) -> Result<Ended> {
        let ids = (0..list.next_entry().index()).map(EntryId::from_index);
        let ids: Vec<_> = ids.filter(|id| list.entry(*id).is_none()).collect();
        let (mut ended, list) = (Ended::default(), list.head().id);
        for page in ids.chunks(limit::BULK_STEP).map(<[_]>::to_vec) {
            for entry in self.read(move |tx| tx.entries(list, &page)).await? {
                ended.by_code.insert(entry.code, (entry.id, entry.person));
                ended.by_person.entry(entry.person).or_default().push((entry.id, entry.ask));
            }
        }
        ended.erased = self.erased_keys(list).await?;
        Ok(ended)
    }

    pub async fn erased_keys(&self, list: ListId) -> Result<HashSet<ContactKey>> {
        self.read(move |tx| tx.erased_keys(list)).await
    }

    /// `arrivals` are in order, and `rows` has the row of each.
    pub fn plan_waitlist(
        &self,
        list: &List,
        ended: &Ended,
        actor: Actor,
        (rows, arrivals): (Vec<usize>, Vec<Arrival>),
    ) -> WaitlistPlan {
        let (referrers, ids) = (vec![None; rows.len()], vec![None; rows.len()]);
        let normalised = |arrival: Arrival| Arrival { contact: arrival.contact.normalised(list.head()), ..arrival };
        let arrivals = arrivals.into_iter().map(normalised).map(Some).collect();
        let mut plan = WaitlistPlan { preview: WaitlistPreview::default(), actor, arrivals, rows, referrers, ids };
        plan.link_referrals();
        plan.recognise(list, ended);
        plan.try_seats(self, list);
        for arrival in plan.arrivals.iter().flatten() {
            plan.preview.created += 1;
            *plan.preview.statuses.entry(arrival.status).or_default() += 1;
        }
        plan
    }
}

impl WaitlistPlan {
    /// A referrer who is in the file arrives with their count, and is found by their row.
    fn link_referrals(&mut self) {
        let mut by_code = HashMap::new();
        for (index, arrival) in self.arrivals.iter_mut().flatten().enumerate() {
            if arrival.code.is_some_and(|code| *by_code.entry(code).or_insert(index) != index) {
                arrival.code = None;
                self.preview.recoded_rows.push(self.rows[index]);
            }
        }
        for (index, arrival) in self.arrivals.iter_mut().flatten().enumerate() {
            if let Some(Referrer::Code(code)) = arrival.referrer
                && let Some(&referrer) = by_code.get(&code)
            {
                (arrival.referrer, self.referrers[index]) = (None, Some(referrer).filter(|other| *other != index));
            }
        }
    }

    /// Leaves out the rows that are repeats, and those that the list has. Each entry answers for one row, so someone
    /// who has left since an earlier import is not brought back.
    fn recognise(&mut self, list: &List, ended: &Ended) {
        let (salt, is_one_each) = (list.head().salt, list.settings().one_entry_per == OneEntryPer::List);
        let mut claimed = HashSet::new();
        let (mut live, mut things) = (HashSet::with_capacity(self.rows.len()), BTreeMap::<Choice, usize>::new());
        for (index, slot) in self.arrivals.iter_mut().enumerate() {
            let Some(arrival) = slot else { continue };
            let key = arrival.contact.email_key(salt).or_else(|| arrival.contact.phone_key(salt));
            let thing = if is_one_each { 0 } else { *things.entry(arrival.ask.choice.clone()).or_insert(index) };
            if arrival.status.is_live() && key.is_some_and(|key| !live.insert((key.0, thing))) {
                self.preview.repeated_rows.push(self.rows[index]);
                *slot = None;
                continue;
            }
            let by_code = arrival.code.and_then(|code| {
                let holder = list.holder_of(code).and_then(|id| list.entry(id));
                holder.map(|entry| (entry.id, entry.person)).or_else(|| ended.by_code.get(&code).copied())
            });
            // A walk-in, or someone who has yet to confirm, can be known only by their code.
            let is_nameless = |person| list.person(person).is_some_and(|it| it.email_key.or(it.phone_key).is_none());
            let nameless = by_code.filter(|(_, person)| key.is_none() || is_nameless(*person)).map(|(id, _)| id);
            let known = nameless.or_else(|| {
                let person = list.owner_of(&arrival.contact)?;
                let past = ended.by_person.get(&person).into_iter().flatten().map(|(id, ask)| (*id, ask));
                let own = past.chain(list.entries_of(person).map(|entry| (entry.id, &entry.ask)));
                let mut same = own.filter(|(_, ask)| is_one_each || ask.choice == arrival.ask.choice).map(|(id, _)| id);
                same.find(|id| !claimed.contains(id) || arrival.status.is_live() && list.entry(*id).is_some())
            });
            if let Some(id) = known {
                claimed.insert(id);
                (*slot, self.ids[index]) = (None, Some(id));
                self.preview.unchanged += 1;
            } else if ended.has_erased(list, arrival) {
                *slot = None;
                self.preview.erased += 1;
            } else if by_code.is_some() {
                arrival.code = None;
                self.preview.recoded_rows.push(self.rows[index]);
            }
        }
        let repeated: HashSet<_> = self.preview.repeated_rows.iter().collect();
        self.preview.recoded_rows.retain(|row| !repeated.contains(row));
    }

    fn try_seats(&mut self, engine: &Engine, list: &List) {
        let is_scarce = |ask: &Ask| {
            let is_open = |pool| list.pool(pool).spec.capacity.is_none() && list.pool(pool).parent.is_none();
            ask.choice.pools().is_empty() || !ask.choice.pools().iter().copied().all(is_open)
        };
        let needs_seat = |arrival: &Arrival| arrival.status.holds_seats() && is_scarce(&arrival.ask);
        let seated: Vec<_> =
            (0..self.rows.len()).filter(|index| self.arrivals[*index].as_ref().is_some_and(needs_seat)).collect();
        let mut rehearsal = engine.rehearse(list, self.actor);
        for step in seated.chunks(Arrival::STEP) {
            let entries = step.iter().filter_map(|index| self.arrivals[*index].clone()).collect();
            let command = Command::Arrive(Box::new(Arrivals { entries, ..Arrivals::default() }));
            let Ok(Outcome::Arrived { landings, .. }) = rehearsal.attempt(command) else { continue };
            for (index, landing) in step.iter().zip(landings) {
                if let Landing::Refused(reason) = landing {
                    self.preview.refused.push((self.rows[*index], reason));
                    self.arrivals[*index] = None;
                }
            }
        }
        self.preview.refused.sort();
        let (after, mut arrivals) = (rehearsal.list(), self.arrivals.iter().flatten());
        self.preview.pauses = list.settings().grants_automatically()
            && arrivals.any(|arrival| arrival.status == Status::Waiting && after.has_room_for(&arrival.ask));
    }

    /// Writes it step by step, telling `progress` how many entries are in. After an error it can be planned again.
    pub async fn apply(mut self, handle: &ListHandle, progress: impl Fn(usize)) -> Result<WaitlistApplied> {
        let mut applied = WaitlistApplied::default();
        let wanted: Vec<_> = (0..self.rows.len()).filter(|index| self.arrivals[*index].is_some()).collect();
        // New entries whose referrers had no number yet.
        let mut unlinked: Vec<(EntryId, usize)> = Vec::new();
        for step in wanted.chunks(Arrival::STEP) {
            let counted = |index: usize| self.referrers[index].and_then(|referrer| self.ids[referrer]);
            let entries = step.iter().filter_map(|&index| {
                let arrival = self.arrivals[index].take()?;
                Some(Arrival { referrer: counted(index).map(Referrer::Counted).or(arrival.referrer), ..arrival })
            });
            let arrivals = Arrivals { entries: entries.collect(), ..Arrivals::default() };
            let later: Vec<_> =
                step.iter().map(|&index| self.referrers[index].filter(|_| counted(index).is_none())).collect();
            let (landings, paused) = self.submit(handle, arrivals).await?;
            applied.paused |= paused;
            for ((&index, landing), later) in step.iter().zip(landings).zip(later) {
                match landing {
                    Landing::Created(id) => {
                        self.ids[index] = Some(id);
                        unlinked.extend(later.map(|referrer| (id, referrer)));
                        applied.created += 1;
                    }
                    Landing::Known(id) => self.ids[index] = Some(id),
                    Landing::Refused(reason) => applied.overtaken.push((self.rows[index], reason)),
                }
            }
            let ready = unlinked.extract_if(.., |(_, referrer)| self.ids[*referrer].is_some());
            let ready: Vec<_> = ready.filter_map(|(id, referrer)| Some((id, self.ids[referrer]?))).collect();
            for referrals in ready.chunks(limit::BULK_STEP).map(<[_]>::to_vec) {
                self.submit(handle, Arrivals { referrals, ..Arrivals::default() }).await?;
            }
            progress(applied.created);
        }
        // Seats were free only until the rows that hold them had arrived.
        if applied.paused && !self.preview.pauses {
            (_, applied.paused) = self.submit(handle, Arrivals { resume: true, ..Arrivals::default() }).await?;
        }
        Ok(applied)
    }

    async fn submit(&self, handle: &ListHandle, arrivals: Arrivals) -> Result<(Vec<Landing>, bool)> {
        let request = Request::new(self.actor, Command::Arrive(Box::new(arrivals)));
        tokio::time::sleep(BETWEEN_STEPS).await;
        // Guests go first. A step is too large to keep a copy of in case it is turned away.
        while handle.0.queue.capacity() < handle.0.queue.max_capacity() / 2 {
            tokio::time::sleep(WHEN_OVERLOADED).await;
        }
        match handle.submit(request).await?.outcome {
            Outcome::Arrived { landings, paused } => Ok((landings, paused)),
            _ => Err(Error::OutcomeUnknown("a step of the import had the wrong kind of outcome".into())),
        }
    }
}
