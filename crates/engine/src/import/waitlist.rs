//! Planning a waitlist from another system. It may have a million rows, so it is neither held in memory nor previewed:
//! it is compared with the list, and only the rows that need a scarce seat are tried out.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use seatline_core::{
    Actor, Arrival, Arrivals, Ask, Choice, Command, Entry, EntryId, FileEntry, Landing, List, OneEntryPer, Outcome,
    PersonId, Refusal, Status,
};
use serde::Serialize;

use super::{Ended, EntryFile, SHOWN, pause, removal, supplements};
use crate::parts::Imports;
use crate::{Engine, Result};

const MOST_REFUSALS_KEPT: usize = 20_000;

#[derive(Clone, Debug, Default, Serialize)]
pub struct WaitlistPreview {
    pub created: usize,
    /// The new entries, by status.
    pub statuses: BTreeMap<Status, usize>,
    /// How many of them have each thing.
    pub coverage: BTreeMap<&'static str, usize>,
    /// Rows that add something to an entry that the list has.
    pub changed: usize,
    /// Other rows that the list already has an entry for, live or ended.
    pub unchanged: usize,
    /// Rows of people who have been erased from the list, which are left out.
    pub erased: usize,
    /// Rows for a person and a thing that an earlier row is for.
    pub repeated_rows: Vec<usize>,
    /// Live rows whose entries have ended here, which stay so.
    pub ended_rows: Vec<usize>,
    /// Rows whose referral code is someone else's.
    pub recoded_rows: Vec<usize>,
    /// The plan leaves these rows out, and `more_refused` others.
    pub refused: Vec<(usize, Vec<Refusal>)>,
    pub more_refused: usize,
    /// Whether granting will be left paused, because those who arrive could have seats that are free.
    pub pauses: bool,
    /// The first few new entries to arrive, and the first few of them in line.
    #[serde(skip)]
    pub first: Vec<FileEntry>,
    #[serde(skip)]
    pub head_of_line: Vec<FileEntry>,
}

pub struct WaitlistPlan {
    pub preview: WaitlistPreview,
    /// The live entries that a sync ends, those in line first.
    pub removed: Vec<EntryId>,
    pub(super) actor: Actor,
    pub(super) file: EntryFile,
    /// By each entry's place in the file's order.
    pub(super) fates: Vec<Fate>,
    /// The places of the rows that may add something to their entries.
    pub(super) supplements: Vec<u32>,
    /// Whether the seats that are freed must be kept from the line, for rows that hold them.
    pub(super) keeps_seats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    New,
    /// New, with a code that an entry on the list has.
    Recoded,
    Known(EntryId),
    LeftOut,
}

impl Imports<'_> {
    /// With `sync`, the entries that the file lacks or has ended are removed, except those of the people in that set. Planning
    /// blocks, and [`WaitlistPlan::find_supplements`] completes it.
    pub fn plan_waitlist(
        self,
        list: &List,
        ended: &Ended,
        actor: Actor,
        file: EntryFile,
        sync: Option<&HashSet<PersonId>>,
    ) -> Result<WaitlistPlan> {
        let (fates, (preview, removed, supplements)) = (Vec::with_capacity(file.count), Default::default());
        let mut plan = WaitlistPlan { preview, removed, actor, file, fates, supplements, keeps_seats: false };
        let found = plan.recognise(list, ended)?;
        if let Some(left_alone) = sync {
            let is_gone = |entry: &&Entry| {
                is_synced(entry) && !found.standing.contains(&entry.id) && !left_alone.contains(&entry.person)
            };
            let mut gone: Vec<_> = list.entries().map(|entry| &**entry).filter(is_gone).collect();
            gone.sort_by_key(|entry| entry.status.holds_seats());
            plan.removed = gone.iter().map(|entry| entry.id).collect();
        }
        let after = plan.try_seats(self.engine, list, &found.seated)?;
        plan.preview.pauses =
            list.settings().grants_automatically() && found.awaited.iter().any(|ask| after.has_room_for(ask));
        Ok(plan)
    }
}

/// A signup that has yet to be confirmed is in no other system.
pub fn is_synced(entry: &Entry) -> bool {
    entry.status != Status::Unconfirmed
}

/// What a pass over the file finds, besides each row's fate.
#[derive(Default)]
struct Found {
    /// The entries that a live row is for.
    standing: HashSet<EntryId>,
    /// The places of the new rows that need a scarce seat.
    seated: Vec<u32>,
    /// What the new rows in line ask for.
    awaited: BTreeSet<Arc<Ask>>,
}

impl WaitlistPlan {
    /// Leaves out the rows that are repeats, and those that the list has.
    fn recognise(&mut self, list: &List, ended: &Ended) -> Result<Found> {
        let (salt, settings) = (list.head().salt, list.settings());
        let (mut found, mut claimed, mut head) = (Found::default(), HashSet::new(), BTreeMap::new());
        let (mut live, mut things) = (HashSet::with_capacity(self.file.count), BTreeMap::<Choice, u32>::new());
        for place in 0..self.file.count as u32 {
            let entry = self.file.entry(place)?;
            let (arrival, preview) = (&entry.arrival, &mut self.preview);
            let key = arrival.contact.email_key(salt).or_else(|| arrival.contact.phone_key(salt));
            let is_one_each = settings.one_entry_per == OneEntryPer::List;
            let thing = if is_one_each { 0 } else { *things.entry(arrival.ask.choice.clone()).or_insert(place) };
            if arrival.status.is_live() && key.is_some_and(|key| !live.insert((key, thing))) {
                preview.repeated_rows.push(entry.row);
                self.fates.push(Fate::LeftOut);
            } else if let Some(id) = ended.entry_for(list, arrival, &claimed) {
                claimed.insert(id);
                found.standing.extend(arrival.status.is_live().then_some(id));
                preview.ended_rows.extend((arrival.status.is_live() && list.entry(id).is_none()).then_some(entry.row));
                preview.unchanged += 1;
                self.supplements.extend(supplements::may_add(&entry).then_some(place));
                self.fates.push(Fate::Known(id));
            } else if ended.has_erased(list, arrival) {
                preview.erased += 1;
                self.fates.push(Fate::LeftOut);
            } else {
                let is_taken = arrival.code.is_some_and(|code| ended.holder_of(list, code).is_some());
                preview.recoded_rows.extend((is_taken || entry.lost_code).then_some(entry.row));
                self.fates.push(if is_taken { Fate::Recoded } else { Fate::New });
                if arrival.status.holds_seats() && is_scarce(list, &arrival.ask) {
                    found.seated.push(place);
                    continue;
                }
                preview.count(&entry);
                if arrival.status == Status::Waiting {
                    found.awaited.insert(arrival.ask.clone());
                    let score = i64::from(place) - arrival.places_gained(settings.spots_per_referral);
                    head.insert((arrival.tier, score, Reverse(place)), entry);
                    if head.len() > SHOWN {
                        head.pop_last();
                    }
                }
            }
        }
        self.preview.head_of_line = head.into_values().collect();
        Ok(found)
    }

    /// Gives the list as it would be with those seats taken.
    fn try_seats(&mut self, engine: &Engine, list: &List, seated: &[u32]) -> Result<List> {
        let mut dry_run = engine.preview(list, self.actor);
        let frees_seats = |id: &EntryId| list.entry(*id).is_some_and(|entry| entry.status.holds_seats());
        self.keeps_seats =
            !seated.is_empty() && self.removed.iter().any(frees_seats) && list.settings().grants_automatically();
        let removals =
            self.removed.iter().filter(|_| self.removed.last().is_some_and(frees_seats)).map(|id| removal(*id));
        for command in self.keeps_seats.then(|| pause(true)).into_iter().chain(removals) {
            dry_run.attempt(command)?;
        }
        for step in seated.chunks(Arrival::STEP) {
            let rows = step.iter().map(|place| self.file.entry(*place)).collect::<Result<Vec<_>>>()?;
            let entries = rows.iter().map(|row| row.arrival.clone()).collect();
            let command = Command::Arrive(Box::new(Arrivals { entries, ..Arrivals::default() }));
            let Outcome::Arrived { landings, .. } = dry_run.attempt(command)? else { continue };
            for ((place, row), landing) in step.iter().zip(rows).zip(landings) {
                let Landing::Refused(reason) = landing else {
                    self.preview.count(&row);
                    continue;
                };
                self.fates[*place as usize] = Fate::LeftOut;
                match self.preview.refused.len() {
                    MOST_REFUSALS_KEPT => self.preview.more_refused += 1,
                    _ => self.preview.refused.push((row.row, reason)),
                }
            }
        }
        self.preview.refused.sort_by_key(|(row, _)| *row);
        Ok(dry_run.list().clone())
    }

    /// Compares the rows that the list has with what it has stored of them.
    pub async fn find_supplements(&mut self, engine: &Engine, list: &List) -> Result<()> {
        let mut adding = Vec::new();
        for step in self.supplements.chunks(Arrival::STEP) {
            let commands = self.supplements_of(engine, list, step).await?;
            adding.extend(
                step.iter().zip(commands).filter(|(_, commands)| !commands.is_empty()).map(|(place, _)| *place),
            );
        }
        (self.preview.changed, self.preview.unchanged) = (adding.len(), self.preview.unchanged - adding.len());
        self.supplements = adding;
        Ok(())
    }

    pub(super) async fn supplements_of(
        &self,
        engine: &Engine,
        list: &List,
        places: &[u32],
    ) -> Result<Vec<Vec<Command>>> {
        let ids = places.iter().filter_map(|place| self.id_at(*place as usize));
        let rows = self.file.entries(places).await?;
        supplements::commands(engine, list, ids.zip(rows).collect()).await
    }

    pub(super) fn id_at(&self, place: usize) -> Option<EntryId> {
        if let Fate::Known(id) = self.fates[place] { Some(id) } else { None }
    }
}

impl WaitlistPreview {
    fn count(&mut self, entry: &FileEntry) {
        let arrival = &entry.arrival;
        self.created += 1;
        *self.statuses.entry(arrival.status).or_default() += 1;
        for (what, has_it) in [
            ("email", arrival.contact.email.is_some()),
            ("signup_time", arrival.history.signup_time.is_some()),
            ("consent", arrival.details.as_ref().is_some_and(|details| details.consent.is_some())),
            ("unsubscribed", arrival.unsubscribed),
            ("referred", entry.referrer.is_some() || arrival.referrer.is_some()),
        ] {
            *self.coverage.entry(what).or_default() += usize::from(has_it);
        }
        if self.first.len() < SHOWN {
            self.first.push(entry.clone());
        }
    }
}

fn is_scarce(list: &List, ask: &Ask) -> bool {
    let is_open = |pool| list.pool(pool).spec.capacity.is_none() && list.pool(pool).parent.is_none();
    ask.choice.pools().is_empty() || !ask.choice.pools().iter().copied().all(is_open)
}
