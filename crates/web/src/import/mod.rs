//! An import from file to report, the same for the command line, the API and the console.

mod catalog;
mod enrollments;
mod people;
mod report;
mod waitlist;

use std::collections::HashSet;
use std::sync::Arc;

use seatline_core::{Actor, List, Preset, Rejection, Rule, words};
use seatline_engine::import::{Ended, Hold, Plan, WaitlistPlan};
use seatline_engine::{Engine, ListHandle};
use seatline_notify::wording::grouped;
use seatline_tables::{DateOrder, Manner, Survey};
use serde::{Deserialize, Serialize};

pub use self::report::{Report, Section, Verdict};

const STILL_PAUSED: &str = "The list is paused, so free seats are kept for the line until you resume it.";

words! {
    /// What a file holds.
    pub enum ImportKind {
        Catalog = "catalog",
        People = "people",
        Entries = "entries",
    }
}

/// All that someone can say about how to import a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Choices {
    pub kind: ImportKind,
    pub map: Vec<(String, String)>,
    pub date_order: Option<DateOrder>,
    /// Rows that cannot be read, and those that the list refuses.
    pub skip_bad_rows: bool,
    pub skip_refused: bool,
    pub cancel_missing: bool,
    pub overrides: Vec<Rule>,
}

impl Choices {
    pub fn of(kind: ImportKind) -> Self {
        let (map, overrides) = (Vec::new(), Vec::new());
        Self {
            kind,
            map,
            overrides,
            date_order: None,
            skip_bad_rows: false,
            skip_refused: false,
            cancel_missing: false,
        }
    }

    fn skips_refused(&self) -> bool {
        self.skip_bad_rows || self.skip_refused
    }
}

/// Why nothing can be imported.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    File(#[from] seatline_tables::Error),
    #[error(transparent)]
    Rules(#[from] Rejection),
    #[error("sections cannot be cancelled for being missing from a file in which rows were skipped; correct the rows")]
    CancelsSkipped,
    #[error(transparent)]
    Engine(#[from] seatline_engine::Error),
}

/// An import that has been worked out, and not yet written.
pub struct Prepared {
    pub report: Report,
    /// If refused rows stand in its way, what can be done about them.
    pub blocked: Option<String>,
    work: Work,
    hold: Option<Hold>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Preview,
    /// From when the file is read until it has been written, newcomers wait for the people in it.
    Import,
}

enum Work {
    Rehearsed(Box<Plan<()>>),
    Waitlist(Box<WaitlistPlan>),
}

struct Job {
    engine: Engine,
    list: Arc<List>,
    actor: Actor,
    choices: Choices,
    manner: Manner,
}

/// Reads a file and works out what it would do, off the async threads. The survey is empty if no table was found.
pub async fn prepare(
    engine: &Engine,
    handle: &ListHandle,
    actor: Actor,
    choices: Choices,
    purpose: Purpose,
    bytes: Vec<u8>,
) -> (Survey, Result<Prepared, Fault>) {
    let is_waitlist = choices.kind == ImportKind::Entries && handle.state().head().preset != Preset::Term;
    let look = async {
        let takes_places = purpose == Purpose::Import && choices.kind == ImportKind::Entries;
        let hold = if takes_places { Some(handle.hold_for_import(actor).await?) } else { None };
        let list = engine.fresh(handle).await?;
        let ended = if is_waitlist { engine.ended_entries(&list).await? } else { Ended::default() };
        let names_students = choices.kind != ImportKind::Catalog && !is_waitlist;
        let erased = if names_students { engine.erased_keys(list.head().id).await? } else { HashSet::new() };
        Ok::<_, seatline_engine::Error>((hold, list, ended, erased))
    };
    let (hold, list, ended, erased) = match look.await {
        Ok(found) => found,
        Err(error) => return (Survey::default(), Err(error.into())),
    };
    let (date_order, skip_bad_rows) = (choices.date_order, choices.skip_bad_rows);
    let manner = Manner { date_order, skip_bad_rows, ..Manner::new(&choices.map, &list.head().time_zone) };
    let job = Job { engine: engine.clone(), list, actor, choices, manner };
    let work = tokio::task::spawn_blocking(move || {
        let mut survey = Survey::default();
        let prepared = match job.choices.kind {
            ImportKind::Catalog => catalog::prepare(&job, bytes, &mut survey),
            ImportKind::People => people::prepare(&job, bytes, &erased, &mut survey),
            ImportKind::Entries if is_waitlist => waitlist::prepare(&job, bytes, &ended, &mut survey),
            ImportKind::Entries => enrollments::prepare(&job, bytes, &erased, &mut survey),
        };
        (survey, prepared)
    });
    let (survey, prepared) = work.await.unwrap_or_else(|error| (Survey::default(), Err(Fault::Engine(error.into()))));
    match prepared {
        Ok(prepared) if prepared.blocked.is_none() => (survey, Ok(Prepared { hold, ..prepared })),
        stopped => {
            release(hold).await;
            (survey, stopped)
        }
    }
}

async fn release(hold: Option<Hold>) {
    if let Some(hold) = hold {
        hold.release().await;
    }
}

impl Prepared {
    fn rehearsed<Preview>(plan: Plan<Preview>, report: Report) -> Self {
        Self { report, blocked: None, hold: None, work: Work::Rehearsed(Box::new(plan.without_preview())) }
    }

    /// Writes nothing, and lets newcomers in again.
    pub async fn give_up(self) {
        release(self.hold).await;
    }

    /// How far [`apply`](Self::apply)'s progress will count, if it counts.
    pub fn steps(&self) -> Option<usize> {
        if let Work::Waitlist(plan) = &self.work { Some(plan.preview.created) } else { None }
    }

    /// Writes it and puts it on the record. With the report comes a warning if the list has changed so much since that
    /// some of it was refused. After an error, preparing it again takes up what is left.
    pub async fn apply(
        self,
        engine: &Engine,
        handle: &ListHandle,
        actor: Actor,
        progress: impl Fn(usize),
    ) -> seatline_engine::Result<(Report, Option<String>)> {
        let Self { mut report, work, hold, .. } = self;
        let is_held = hold.is_some();
        let overtaken: seatline_engine::Result<Vec<_>> = match work {
            Work::Rehearsed(plan) => plan.apply(handle).await.map(|all| all.iter().map(ToString::to_string).collect()),
            Work::Waitlist(plan) => plan.apply(handle, progress).await.map(|applied| {
                report.warning = applied.paused.then(|| waitlist::PAUSED.to_owned());
                applied.overtaken.into_iter().map(|(row, reason)| format!("row {row}: {reason}")).collect()
            }),
        };
        let overtaken = match (overtaken, hold) {
            (Err(error), Some(hold)) => {
                hold.break_off();
                return Err(error);
            }
            (overtaken, hold) => {
                release(hold).await;
                overtaken?
            }
        };
        if is_held && handle.state().settings().paused {
            report.warning.get_or_insert_with(|| STILL_PAUSED.to_owned());
        }
        let (now, list, what) =
            (engine.now(), handle.state().head().id, format!("Imported a file: {}", report.tally()));
        engine.write(move |tx| tx.record_action(now, actor, Some(list), &what)).await?;
        let warning = overtaken.first().map(|first| {
            format!(
                "the list changed during the import, which was written but for {} of its changes; run it again to \
                 see them all. The first was refused with: {first}",
                grouped(overtaken.len())
            )
        });
        Ok((report, warning))
    }
}
