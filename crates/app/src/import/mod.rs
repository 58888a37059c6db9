//! An import from file to report, the same for the command line, the API and the console.

mod catalog;
mod choices;
mod enrollments;
mod people;
mod report;
mod waitlist;

use std::collections::HashSet;
use std::sync::Arc;

use aws_lc_rs::digest;
use data_encoding::HEXLOWER;
use seatline_core::{Actor, Capability, ContactKey, List, PersonId, Rejection};
use seatline_engine::import::{Ended, Hold, Plan, WaitlistPlan};
use seatline_engine::{Engine, ListHandle};
use seatline_tables::{ImportOptions, Reading, Remembered, Source, Survey};
use seatline_words::ENGLISH;
use seatline_words::english::{counted, grouped};

pub use self::choices::{Choices, ImportKind};
pub use self::report::{Report, Sample, Section, Verdict};

const STILL_PAUSED: &str = "The list is paused, so free seats are kept for the line until you resume it.";

/// Why nothing can be imported.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    File(#[from] seatline_tables::Error),
    #[error(transparent)]
    Rules(#[from] Rejection),
    #[error("sections cannot be cancelled for being missing from a file in which rows were skipped; correct the rows")]
    CancelsSkipped,
    #[error(
        "a file in which rows were skipped cannot be synced, since what they list would be ended; correct the rows"
    )]
    SyncsSkipped,
    #[error("a file of grades cannot be synced, since it is not a roster")]
    SyncsGrades,
    #[error(transparent)]
    Engine(#[from] seatline_engine::Error),
}

/// An import that has been worked out, and not yet written.
pub struct Prepared {
    pub report: Report,
    pub blocked: Option<Blocked>,
    work: Work,
    hold: Option<Hold>,
    /// The kind of file and how it was read, if that is worth keeping for the next.
    to_remember: Option<(ImportKind, Remembered)>,
}

/// What stands in the way of an import that could be worked out.
pub enum Blocked {
    /// Refused rows, and what can be done about them.
    Refused(String),
    /// How much a sync would end, such as "900 of 1,000 students".
    EndsTooMuch(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Preview,
    /// From when the file is read until it has been written, newcomers wait for the people in it.
    Import,
}

enum Work {
    Previewed(Box<Plan<()>>),
    Waitlist(Box<WaitlistPlan>),
}

/// A file's list as it stood when the file was read.
struct Job {
    engine: Engine,
    list: Arc<List>,
    actor: Actor,
    choices: Choices,
    options: ImportOptions,
    /// For a waitlist.
    ended: Ended,
    /// For a term.
    erased: HashSet<ContactKey>,
    /// Those whose entries have changed since a synced file was made.
    left_alone: HashSet<PersonId>,
}

/// Reads a file and works out what it would do, off the async threads. The survey is empty if no table was found.
pub async fn prepare(
    engine: &Engine,
    handle: &ListHandle,
    actor: Actor,
    choices: Choices,
    purpose: Purpose,
    file: impl Source + Send + 'static,
) -> (Survey, Result<Prepared, Fault>) {
    let takes_places = purpose == Purpose::Import && choices.kind == ImportKind::Entries;
    let hold = match takes_places {
        true => handle.hold_for_import(actor).await.map(Some),
        false => Ok(None),
    };
    let hold = match hold {
        Ok(hold) => hold,
        Err(error) => return (Survey::default(), Err(error.into())),
    };
    let work = async {
        let job = Job::new(engine, handle, actor, choices).await?;
        let list = job.list.clone();
        let (survey, mut prepared) = tokio::task::spawn_blocking(move || job.run(file)).await?;
        if let Ok(Prepared { work: Work::Waitlist(plan), report, .. }) = &mut prepared {
            waitlist::complete(engine, &list, plan, report).await?;
        }
        Ok::<_, seatline_engine::Error>((survey, prepared))
    };
    match work.await.unwrap_or_else(|error| (Survey::default(), Err(error.into()))) {
        (survey, Ok(prepared)) if prepared.blocked.is_none() => (survey, Ok(Prepared { hold, ..prepared })),
        stopped => {
            release(hold).await;
            stopped
        }
    }
}

impl Job {
    async fn new(
        engine: &Engine,
        handle: &ListHandle,
        actor: Actor,
        choices: Choices,
    ) -> seatline_engine::Result<Self> {
        let list = engine.fresh(handle).await?;
        let (id, kind) = (list.head().id, choices.kind);
        let mut options = ImportOptions::for_list(list.head(), engine.now());
        (options.mapping, options.skip_bad_rows) = (choices.mapping.clone(), choices.skip_bad_rows);
        if !choices.forget {
            let stored = engine.read(move |tx| tx.uploads().import_mappings(id, kind.as_str())).await?;
            options.remembered = stored.iter().filter_map(|json| serde_json::from_str(json).ok()).collect();
        }
        let (ended, erased, left_alone) = Default::default();
        let mut job = Self { engine: engine.clone(), list, actor, choices, options, ended, erased, left_alone };
        if job.is_waitlist() {
            job.ended = engine.imports().ended_entries(&job.list).await?;
        } else if kind != ImportKind::Catalog {
            job.erased = engine.imports().erased_keys(id).await?;
        }
        if let Some(time) = job.choices.as_of {
            job.left_alone = engine.imports().people_changed_since(id, time).await?;
        }
        Ok(job)
    }

    fn is_waitlist(&self) -> bool {
        self.choices.kind == ImportKind::Entries && !self.list.head().preset.has(Capability::Roster)
    }

    fn run(&self, file: impl Source) -> (Survey, Result<Prepared, Fault>) {
        let mut survey = Survey::default();
        let file: Box<dyn Source + '_> = Box::new(file);
        let prepared = match self.choices.kind {
            ImportKind::Catalog => catalog::prepare(self, file, &mut survey),
            ImportKind::People => people::prepare(self, file, &mut survey),
            ImportKind::Entries if self.is_waitlist() => waitlist::prepare(self, file, &mut survey),
            ImportKind::Entries => enrollments::prepare(self, file, &mut survey),
        };
        (survey, prepared)
    }

    /// What a skipped row lists would be taken for missing.
    fn check_is_whole(&self, reading: &Reading) -> Result<(), Fault> {
        match reading.skipped.rows.is_empty() {
            false if self.choices.sync => Err(Fault::SyncsSkipped),
            false if self.choices.cancel_missing => Err(Fault::CancelsSkipped),
            _ => Ok(()),
        }
    }

    /// A file that was cut short, or is of one department or another term, would end far more than a day's changes do.
    fn check_share(&self, ending: usize, of: usize, noun: &str) -> Option<Blocked> {
        let is_implausible = ending > 10 && ending * 5 > of || ending >= 3 && ending * 2 > of;
        (self.choices.sync && is_implausible && !self.choices.force)
            .then(|| Blocked::EndsTooMuch(format!("{} of {}", grouped(ending), counted(of, noun))))
    }

    fn prepared(&self, work: Work, reading: &Reading, report: Report, blocked: Option<Blocked>) -> Prepared {
        let is_worth_it = self.choices.forget || !reading.to_remember.is_blank();
        let to_remember = is_worth_it.then(|| (self.choices.kind, reading.to_remember.clone()));
        Prepared { report, blocked, work, hold: None, to_remember }
    }
}

impl<Preview> From<Plan<Preview>> for Work {
    fn from(plan: Plan<Preview>) -> Self {
        Self::Previewed(Box::new(plan.without_preview()))
    }
}

async fn release(hold: Option<Hold>) {
    if let Some(hold) = hold {
        hold.release().await;
    }
}

impl Prepared {
    /// Writes nothing, and lets newcomers in again.
    pub async fn give_up(self) -> Report {
        release(self.hold).await;
        self.report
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
        let Self { mut report, work, hold, to_remember, .. } = self;
        let is_held = hold.is_some();
        let overtaken: seatline_engine::Result<Vec<_>> = match work {
            Work::Previewed(plan) => {
                plan.apply(handle).await.map(|all| all.into_iter().map(|why| (None, why)).collect())
            }
            Work::Waitlist(plan) => plan.apply(engine, handle, progress).await.map(|applied| {
                report.warning = applied.paused.then(|| waitlist::PAUSED.to_owned());
                applied.overtaken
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
        let record = engine.write(move |tx| {
            if let Some((kind, mapping)) = &to_remember {
                let shape = HEXLOWER.encode(digest::digest(&digest::SHA256, mapping.shape().as_bytes()).as_ref());
                tx.uploads().put_import_mapping(
                    list,
                    kind.as_str(),
                    &shape,
                    &serde_json::json!(mapping).to_string(),
                    now,
                )?;
            }
            tx.history().record_action(now, actor, Some(list), &what)
        });
        record.await?;
        let warning = overtaken.first().map(|(row, why)| {
            let first = row.map(|row| format!("row {row}: ")).unwrap_or_default() + &ENGLISH.rejection(why);
            format!(
                "the list changed during the import, which was written but for {} of its changes; run it again to \
                 see them all. The first was refused with: {first}",
                grouped(overtaken.len())
            )
        });
        Ok((report, warning))
    }
}
