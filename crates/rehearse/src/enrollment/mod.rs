//! Enrollment day: a term's students read, search, sign in and change their schedules, all at once.

mod audit;
mod campus;
mod catalog;
mod students;
mod traffic;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::json;

use self::catalog::Catalog;
use self::students::Students;
pub use self::traffic::Mix;
use self::traffic::Traffic;
use crate::api::Scratch;
use crate::report::grouped;
use crate::{Check, Curve, Figures, Pacing, Report, Result, Stage, generator};

/// The university.
#[derive(Clone, Debug, Default)]
pub struct Size {
    /// 40,000 unless given, or as many as a real catalog has seats for.
    pub students: Option<usize>,
    /// A file of sections. Without one they are made up, three for every ten students.
    pub catalog: Option<Vec<u8>>,
}

/// A term on a server, with its students signed in and their schedules nearly full.
pub struct Term {
    stage: Stage,
    list: Scratch,
    traffic: Rc<RefCell<Traffic>>,
}

pub async fn rehearse(stage: &Stage, size: &Size, peak: f64, time_scale: f64, pacing: Pacing) -> Result<Report> {
    let term = Term::open(stage, size).await?;
    let figures = term.play(&Curve::enrollment_day(peak, time_scale), Mix::DAY, pacing).await?;
    let title = format!("Enrollment day at {} requests a second", grouped(peak));
    // A backlog that a short day builds up is as much smaller as the day is shorter.
    let mail_limit = Duration::from_secs_f64((900.0 / time_scale).clamp(10.0, 900.0));
    let report = Report::new(title, figures).with(term.judge_seats()).with_mail(stage, mail_limit, term.mails_owed());
    let mut report = report.with(term.audit().await?);
    let (traffic, pace) =
        (term.traffic.borrow(), (time_scale != 1.0).then(|| format!(", {time_scale} times as fast as the day")));
    let [students, sections] = [traffic.students.len(), traffic.catalog.sections.len()].map(|it| grouped(it as f64));
    report.note(format!("{students} students and {sections} sections{}.", pace.unwrap_or_default()));
    if stage.provider.is_none() {
        report.note("Students were signed in by API key, so no ID token was verified.");
    }
    Ok(report)
}

impl Term {
    pub async fn open(stage: &Stage, size: &Size) -> Result<Self> {
        let (past, future) = ("2000-01-01T00:00:00Z", "2100-01-01T00:00:00Z");
        let windows = BTreeMap::from(campus::YEARS.map(|year| (year, past)));
        let rules = json!({"windows": windows, "add_deadline": future, "drop_deadline": future, "max_credits": 60, "max_lines": 5});
        let list = stage.api.create_list("term", rules).await?;
        let catalog = Catalog::set_up(stage, &list, size).await?;
        let students =
            Students::enrol(stage, &list, &catalog, size.students.unwrap_or(catalog.students_seated())).await?;
        let traffic = Rc::new(RefCell::new(Traffic::new(stage, &list, catalog, students)));
        traffic::fill_schedules(stage, &traffic).await?;
        Ok(Self { stage: stage.clone(), list, traffic })
    }

    /// The same students, sending the same requests to a server that only pretends to hold their term.
    pub fn mirrored_on(&self, stage: &Stage) -> Self {
        let traffic = self.traffic.borrow();
        let copy = Traffic::new(stage, &self.list, traffic.catalog.clone(), traffic.students.clone());
        Self { stage: stage.clone(), list: self.list.clone(), traffic: Rc::new(RefCell::new(copy)) }
    }

    /// It can be played again and again, each time from where the last left off.
    pub async fn play(&self, curve: &Curve, mix: Mix, pacing: Pacing) -> Result<Figures> {
        self.traffic.borrow_mut().prepare(&self.stage, mix, curve.seconds())?;
        Ok(generator::play(&self.stage, &self.traffic, curve, pacing).await)
    }

    /// Whether the latest play was the real thing. Refusals are cheap, so a run of little else would prove nothing.
    pub fn judge_seats(&self) -> [Check; 1] {
        let share = self.traffic.borrow().share_of_seat_changes();
        [Check::new("Writes that changed a seat", format!("{:.1}%", share * 100.0), "at least 50%", share >= 0.5)]
    }

    /// Messages that were asked for and have not reached the SMTP server.
    pub fn mails_owed(&self) -> usize {
        self.traffic.borrow().mails_owed()
    }

    /// Compares every write that was ever acknowledged with what the server holds now.
    pub async fn audit(&self) -> Result<Vec<Check>> {
        let mut audit = self.traffic.borrow().audit();
        let mut seen = 0;
        let entries = self.stage.api.walk(format!("{}/entries", self.list.path), |entry| {
            audit.see(entry);
            seen += 1;
            self.stage.step("Auditing the entries", seen);
        });
        entries.await?;
        Ok(audit.finish())
    }
}
