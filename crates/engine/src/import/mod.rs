//! Imports, each planned in full on a copy of the list before any of it is written.
//!
//! Planning takes CPU time and no I/O, so a server should do it off its async threads.

mod affected;
mod arrive;
mod ended;
mod entries;
mod file;
mod hold;
mod preview;
mod supplements;
mod waitlist;

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use seatline_core::{
    AccountChange, Action, Actor, Command, Effect, EntryId, List, ListId, ListPatch, MessageKind, Object, Outcome,
    PersonId, PoolSpec, Rejection, Student, Time, limit,
};
use serde::Serialize;

pub use self::affected::Affected;
pub use self::arrive::WaitlistApplied;
pub use self::ended::Ended;
pub use self::entries::{EntriesPreview, Reason, RefusedRows};
pub use self::file::EntryFile;
pub use self::hold::Hold;
pub use self::preview::{CatalogPreview, FieldChange, Occupancy, UnsettledRule};
pub use self::waitlist::{WaitlistPlan, WaitlistPreview, is_synced};
use crate::parts::Imports;
use crate::{DryRun, Engine, ListHandle, Result};

/// How many rows a preview shows as they will stand.
pub const SHOWN: usize = 5;

/// What an import would do, and the means to do it.
pub struct Plan<Preview> {
    pub preview: Preview,
    dry_run: DryRun,
}

impl<Preview> Plan<Preview> {
    /// The list as it would be.
    pub fn list(&mut self) -> &List {
        self.dry_run.list()
    }

    pub fn without_preview(self) -> Plan<()> {
        Plan { preview: (), dry_run: self.dry_run }
    }

    /// Gives whatever was refused because the list has changed since. Planning again is always safe,
    /// and takes up only what still differs.
    pub async fn apply(self, handle: &ListHandle) -> Result<Vec<Rejection>> {
        let results = self.dry_run.apply(handle).await?;
        Ok(results.into_iter().filter_map(Result::err).collect())
    }
}

/// What becomes of the pools that a catalog does not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing<'a> {
    Keep,
    /// Those with these codes are kept.
    CancelAllBut(&'a [String]),
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PeoplePreview {
    pub created: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub promoted: Vec<Affected>,
    /// They keep their seats.
    pub unqualified: Vec<Affected>,
}

/// How long an upload that nobody touches is kept, and how long the result of one that was imported.
pub const UPLOAD_KEPT: Duration = Duration::from_secs(3_600);
const RESULT_KEPT: Duration = Duration::from_secs(30 * 86_400);

impl Imports<'_> {
    /// Those whose entries have changed since then, other than by an import. A file that was made then cannot know.
    pub async fn people_changed_since(self, list: ListId, time: Time) -> Result<HashSet<PersonId>> {
        let read = self.engine.read(move |tx| {
            let before = tx.last_event_where(list, |event| event.at < time)?;
            tx.people_changed_after(list, before.map_or(0, |event| event.id))
        });
        Ok(read.await?.into_iter().collect())
    }

    /// Creates pools, and updates the named `fields` of those that exist.
    pub fn plan_catalog(
        self,
        list: &List,
        actor: Actor,
        pools: Vec<PoolSpec>,
        fields: &[&'static str],
        missing: Missing<'_>,
        is_silent: bool,
    ) -> Result<Plan<CatalogPreview>, Rejection> {
        let mut dry_run = self.engine.preview(list, actor);
        dry_run.is_silent = is_silent;
        let before = dry_run.list().clone();
        let in_file: HashSet<_> = pools.iter().map(|pool| pool.code.clone()).collect();
        // Those that move go in as few steps as can be, since each step has its own message for a student.
        let (moving, others) =
            parents_first(pools).into_iter().partition::<Vec<_>, _>(|new| is_moving(list, new, fields));
        import_pools(&mut dry_run, &others, fields)?;
        import_pools(&mut dry_run, &moving, fields)?;
        if let Missing::CancelAllBut(kept) = missing {
            let list = dry_run.list();
            let listed = preview::listed(list, &in_file.iter().chain(kept).cloned().collect());
            let absent = list.pools().filter(|pool| !listed.contains(&pool.id));
            let cancelled: Vec<_> = absent.map(|pool| PoolSpec { cancelled: true, ..pool.spec.clone() }).collect();
            import_pools(&mut dry_run, &cancelled, &["cancelled"])?;
        }
        let mut preview = CatalogPreview::new(&before, dry_run.list(), &in_file, self.engine.now());
        preview.told_of_moves =
            dry_run.told().iter().filter(|message| message.kind == MessageKind::Rescheduled).count();
        Ok(Plan { preview, dry_run })
    }

    /// Those who are `leaving` are withdrawn first, so that no seat goes to one of them.
    pub fn plan_people(
        self,
        list: &List,
        actor: Actor,
        students: Vec<Student>,
        leaving: &[PersonId],
        is_silent: bool,
    ) -> Result<Plan<PeoplePreview>, Rejection> {
        let mut dry_run = self.engine.preview(list, actor);
        dry_run.is_silent = is_silent;
        let before = dry_run.list().clone();
        let mut preview = PeoplePreview::default();
        for &person in leaving {
            dry_run.attempt(Command::Account { person, change: AccountChange::Withdraw })?;
        }
        for student in students {
            match dry_run.attempt(Command::PutStudent(Box::new(student)))? {
                Outcome::Person { effect: Effect::Created, .. } => preview.created += 1,
                Outcome::Person { effect: Effect::Changed, .. } => preview.changed += 1,
                _ => preview.unchanged += 1,
            }
        }
        // They have been told that they are withdrawn, which says it all.
        let seats =
            leaving.iter().flat_map(|person| list.entries_of(*person)).filter(|entry| entry.status.holds_seats());
        for id in seats.map(|entry| entry.id) {
            if dry_run.list().entry(id).is_some() {
                dry_run.attempt(Command::Entry {
                    id,
                    action: Action::Remove { keep: Vec::new(), tell: false },
                    note: None,
                })?;
            }
        }
        if preview.created + preview.changed + leaving.len() > 0 {
            preview.promoted = Affected::promoted(&before, dry_run.list());
            preview.unqualified = Affected::newly_unqualified(&before, dry_run.list(), self.engine.now());
        }
        Ok(Plan { preview, dry_run })
    }
}

impl Engine {
    /// Deletes the uploads that are no longer needed.
    pub async fn forget_uploads(self) -> Result<()> {
        let (abandoned, old) = (self.now().minus(UPLOAD_KEPT), self.now().minus(RESULT_KEPT));
        while self.write(move |tx| tx.uploads().forget_imports(abandoned, old)).await? {}
        Ok(())
    }
}

fn pause(paused: bool) -> Command {
    let settings = Object::from_iter([("paused".to_owned(), paused.into())]);
    Command::UpdateList(ListPatch { settings, ..ListPatch::default() })
}

fn removal(id: EntryId) -> Command {
    Command::Entry { id, action: Action::Remove { keep: Vec::new(), tell: true }, note: None }
}

/// One that also changes its parent, or is one, keeps its turn, as the order of those matters.
fn is_moving(list: &List, new: &PoolSpec, fields: &[&str]) -> bool {
    let Some(old) = list.pool_by_code(&new.code) else { return false };
    let (was, now) = (old.spec.schedule(), new.schedule());
    let moves = fields.contains(&"meetings") && was.meetings != now.meetings
        || fields.contains(&"starts_at") && was.starts_at != now.starts_at;
    moves && !list.is_parent(old.id) && (old.spec.within == new.within || !fields.contains(&"within"))
}

fn import_pools(dry_run: &mut DryRun, pools: &[PoolSpec], fields: &[&'static str]) -> Result<(), Rejection> {
    let step = |pools: &[PoolSpec]| Command::ImportPools { pools: pools.to_vec(), fields: fields.to_vec() };
    pools.chunks(limit::BULK_STEP).try_for_each(|pools| dry_run.attempt(step(pools)).map(drop))
}

/// Keeps the given order, except that a pool comes after the one that it lies within.
fn parents_first(mut pools: Vec<PoolSpec>) -> Vec<PoolSpec> {
    let places: HashMap<String, (usize, Option<String>)> =
        pools.iter().enumerate().map(|(place, pool)| (pool.code.clone(), (place, pool.within.clone()))).collect();
    pools.sort_by_cached_key(|pool| {
        let outwards = std::iter::successors(places.get(&pool.code), |(_, within)| places.get(within.as_ref()?));
        let places = outwards.take(limit::POOL_DEPTH + 1).map(|(place, _)| *place);
        (places.clone().max(), places.count())
    });
    pools
}
