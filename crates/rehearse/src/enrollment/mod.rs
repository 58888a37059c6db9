//! Enrollment day: a term's students read, search, sign in and change their schedules, all at once.

mod audit;
mod by_api;
mod by_pages;
mod campus;
mod catalog;
pub mod opening;
mod students;
mod traffic;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use serde_json::{Value, json};

use self::audit::Audit;
use self::catalog::Catalog;
use self::students::Students;
use self::traffic::Traffic;
pub use self::traffic::{Client, Mix};
use crate::api::Scratch;
use crate::report::grouped;
use crate::{Check, Curve, Figures, Pacing, Report, Result, Stage, generator};

const NEVER: &str = "2100-01-01T00:00:00Z";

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

pub async fn rehearse(
    stage: &Stage,
    size: &Size,
    client: Client,
    peak: f64,
    time_scale: f64,
    pacing: Pacing,
) -> Result<Report> {
    let term = Term::open(stage, size).await?;
    let figures = term.play(&Curve::enrollment_day(peak, time_scale), Mix::DAY.through(client), pacing).await?;
    let title = format!("Enrollment day at {} requests a second", grouped(peak));
    // A backlog that a short day builds up is as much smaller as the day is shorter.
    let mail_limit = Duration::from_secs_f64((900.0 / time_scale).clamp(10.0, 900.0));
    let report = Report::new(title, figures).with(term.judge_seats()).with_mail(stage, mail_limit, term.mails_owed());
    let mut report = report.with(term.audit().await?);
    let (traffic, pace) =
        (term.traffic.borrow(), (time_scale != 1.0).then(|| format!(", {time_scale} times as fast as the day")));
    let [students, sections] = [traffic.students.len(), traffic.catalog.sections.len()].map(|it| grouped(it as f64));
    report.note(format!("{students} students and {sections} sections{}.", pace.unwrap_or_default()));
    report.note(match client {
        Client::Api => "They used the API.",
        Client::Fields => "They used the API, and asked for only some fields.",
        Client::Pages => "They used the pages, other than to sign in.",
    });
    if stage.provider.is_none() {
        report.note("Students were signed in by API key, so no ID token was verified.");
    }
    Ok(report)
}

fn windows(opening: &str) -> Value {
    json!(BTreeMap::from(campus::YEARS.map(|year| (year, opening))))
}

async fn set_up(stage: &Stage, size: &Size, opening: &str) -> Result<(Scratch, Catalog, Students)> {
    let rules = json!({"windows": windows(opening), "add_deadline": NEVER, "drop_deadline": NEVER, "max_credits": 60, "max_lines": 5});
    let list = stage.api.create_list("term", rules).await?;
    let catalog = Catalog::set_up(stage, &list, size).await?;
    let students = Students::enrol(stage, &list, &catalog, size.students.unwrap_or(catalog.students_seated())).await?;
    Ok((list, catalog, students))
}

/// Goes through every entry that the server holds.
async fn audit(stage: &Stage, list: &Scratch, mut audit: Audit) -> Result<Vec<Check>> {
    let mut seen = 0;
    let entries = stage.api.walk(format!("{}/entries", list.path), |entry| {
        audit.see(entry);
        seen += 1;
        stage.step("Auditing the entries", seen);
    });
    entries.await?;
    Ok(audit.finish())
}

impl Term {
    pub async fn open(stage: &Stage, size: &Size) -> Result<Self> {
        let (list, catalog, students) = set_up(stage, size, "2000-01-01T00:00:00Z").await?;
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
        if mix.client == Client::Pages {
            by_pages::learn_numbers(&self.stage, &self.traffic).await?;
        }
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
        let acknowledged = self.traffic.borrow().audit();
        audit(&self.stage, &self.list, acknowledged).await
    }
}
