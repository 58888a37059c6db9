//! The work on an upload, which goes on whether or not anyone is watching. All that a page shows of it is in the
//! database, so any node can show it, and can take it up again if the node that began it has stopped.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::http::StatusCode;
use seatline_app::import::{Blocked, Choices, Purpose, Report, prepare};
use seatline_app::records;
use seatline_app::records::{ImportStage, StoredImport};
use seatline_core::{Actor, Time};
use seatline_engine::{Engine, ListHandle};
use seatline_http::problem::{Problem, Result};
use seatline_http::upload::{Spooled, TURNS};
use seatline_tables::Survey;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::findings::{Findings, sentence};
use crate::StaffRequest;

const HEARTBEAT: Duration = Duration::from_secs(1);
const STALLED_AFTER: Duration = Duration::from_secs(30);
/// A small file is done within this, so its sender never sees it being worked on.
const WAIT: Duration = Duration::from_millis(1_500);

pub fn has_stalled(import: &StoredImport, now: Time) -> bool {
    let is_working = matches!(import.stage, ImportStage::Uploading | ImportStage::Checking | ImportStage::Importing);
    is_working && now.since(import.touched_at) > STALLED_AFTER
}

#[derive(Clone)]
pub struct Job {
    engine: Engine,
    handle: ListHandle,
    actor: Actor,
    pub import: StoredImport,
}

impl Job {
    pub fn new(request: &StaffRequest, import: StoredImport) -> Self {
        Self { engine: request.site.engine.clone(), handle: request.handle.clone(), actor: request.actor(), import }
    }

    pub async fn find(request: &StaffRequest, id: &str) -> Result<Self> {
        let (list, id) = (request.head().id, id.parse().unwrap_or(-1));
        let import = records::upload(&request.site.engine, list, id).await?;
        let gone = "This upload is no longer kept: it lay idle, or someone whom it may name has had their data erased. \
                    Upload the file again from the Import and export page.";
        let import = import.filter(|import| import.stage != ImportStage::Discarded);
        Ok(Self::new(request, import.ok_or_else(|| Problem::new(StatusCode::NOT_FOUND, "not_found", gone))?))
    }

    pub fn choices(&self) -> Choices {
        serde_json::from_str(&self.import.choices).unwrap_or_default()
    }

    pub fn findings(&self) -> Findings {
        self.import.findings.as_deref().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    pub async fn add_part(&mut self, number: u32, bytes: Vec<u8>) -> Result<()> {
        self.import.touched_at = self.engine.now();
        let import = self.import.clone();
        let add = records::add_upload_part(&self.engine, import, number, bytes);
        Ok(add.await?)
    }

    /// False if someone else has moved it on since it was read.
    async fn save(&mut self, stage: ImportStage, findings: &Findings, is_new_turn: bool) -> Result<bool> {
        let (from, import) = (self.import.turn, &mut self.import);
        (import.stage, import.turn) = (stage, from + u32::from(is_new_turn));
        (import.findings, import.touched_at) = (Some(json!(findings).to_string()), self.engine.now());
        let import = import.clone();
        Ok(records::update_upload(&self.engine, import, from).await?)
    }

    pub async fn discard(mut self) -> Result<()> {
        self.save(ImportStage::Discarded, &Findings::default(), true).await?;
        Ok(self.engine.forget_uploads().await?)
    }

    /// Starts checking or importing, unless someone has just done so.
    pub async fn begin(mut self, stage: ImportStage, choices: Choices) -> Result<()> {
        let previewed = self.findings().report.map(|report| report.shown());
        self.import.choices = json!(choices).to_string();
        if self.save(stage, &Findings::default(), true).await? {
            let _ = tokio::time::timeout(WAIT, tokio::spawn(self.run(choices, previewed))).await;
        }
        Ok(())
    }

    async fn run(mut self, choices: Choices, previewed: Option<u64>) {
        let (done, total, mut beating) = (AtomicUsize::new(0), AtomicUsize::new(0), self.clone());
        let heart = async {
            loop {
                tokio::time::sleep(HEARTBEAT).await;
                let progress = Some((done.load(Ordering::Relaxed), total.load(Ordering::Relaxed)));
                let findings = Findings { progress: progress.filter(|(_, total)| *total > 0), ..Findings::default() };
                if let Ok(false) = beating.save(beating.import.stage, &findings, false).await {
                    break;
                }
            }
        };
        let (stage, findings) = tokio::select! {
            worked = self.work(choices, previewed, &done, &total) => worked,
            () = heart => return,
        };
        // A new turn, so that a last heartbeat that is still on its way changes nothing.
        let saved = self.save(stage, &findings, true).await;
        if saved.is_err() || self.engine.forget_uploads().await.is_err() {
            tracing::warn!("the end of an import could not be recorded");
        }
    }

    async fn work(
        &self,
        choices: Choices,
        previewed: Option<u64>,
        done: &AtomicUsize,
        total: &AtomicUsize,
    ) -> (ImportStage, Findings) {
        let _turn = TURNS.acquire().await;
        let is_confirmed = self.import.stage == ImportStage::Importing;
        let purpose = if is_confirmed { Purpose::Import } else { Purpose::Preview };
        let (survey, prepared) = match self.file().await {
            Ok(file) => prepare(&self.engine, &self.handle, self.actor, choices, purpose, file).await,
            Err(error) => (Survey::default(), Err(error.into())),
        };
        let mut findings = Findings { survey, ..Findings::default() };
        let prepared = match prepared {
            Ok(prepared) => prepared,
            Err(fault) => return (ImportStage::Checked, findings.with_fault(fault)),
        };
        // The list may have changed since the preview, or the choices on its page, and it does only what was shown.
        let has_changed = previewed.is_some_and(|shown| shown != prepared.report.shown());
        if !is_confirmed || has_changed || prepared.blocked.is_some() {
            let changed = "The list has changed since the preview, or your choices change what the file does, so nothing \
                           was imported. This is how it stands now.";
            findings.caution = is_confirmed.then(|| changed.to_owned());
            findings.ends_too_much = matches!(prepared.blocked, Some(Blocked::EndsTooMuch(_)));
            findings.fault = prepared.blocked.as_ref().map(|blocked| match blocked {
                Blocked::Refused(_) => "Some rows are refused. Correct them, or choose to skip them.".into(),
                Blocked::EndsTooMuch(share) => {
                    format!("It would end {share}. If the file is whole and is this list's, say so under Options.")
                }
            });
            let report = prepared.give_up().await;
            return (ImportStage::Checked, Findings { report: Some(report), ..findings });
        }
        total.store(prepared.steps().unwrap_or(0), Ordering::Relaxed);
        match prepared.apply(&self.engine, &self.handle, self.actor, |count| done.store(count, Ordering::Relaxed)).await
        {
            Ok((Report { counts, warning, .. }, overtaken)) => {
                // Nothing of the file outlasts it but the counts.
                let report = Some(Report::of_counts(counts, warning));
                (
                    ImportStage::Done,
                    Findings { report, caution: overtaken.as_deref().map(sentence), ..Findings::default() },
                )
            }
            Err(error) => {
                let fault = format!("The import stopped part way, because {error}. Check it again to import the rest.");
                (ImportStage::Checked, Findings { fault: Some(fault), ..findings })
            }
        }
    }

    async fn file(&self) -> seatline_engine::Result<SpooledTempFile> {
        let (id, mut file) = (self.import.id, Spooled::default());
        for number in 0.. {
            let Some(part) = records::upload_part(&self.engine, id, number).await? else { break };
            file = file.add(part).await?;
        }
        Ok(file.into_file())
    }
}
