//! The opening. Some students have entered their carts and sleep. The others submit theirs through the page in the first
//! second, each on a connection of their own. A few scripts try to beat them all.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::audit::Audit;
use super::catalog::{Catalog, HOT, HOT_SEATS};
use super::students::{COURSES_EACH, Students, Told};
use super::{NEVER, Size, audit, set_up, windows};
use crate::api::{Scratch, Session};
use crate::generator::{ANSWER_TIMEOUT, describe};
use crate::http::{Connection, Response};
use crate::report::grouped;
use crate::tally::{Kind, Tally};
use crate::{Check, Error, Progress, Report, Result, Stage};

const SCRIPTS: usize = 5;
const LEAD: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(50);
const DRAFT_LIMIT: Duration = Duration::from_secs(30);
const CARTS: &[Kind] = &[Kind { name: "Live carts", limit: Duration::from_secs(60), is_write: true }];
const GIVING_UP: Duration = Duration::from_secs(180);
const MOST_REFUSED: f64 = 0.01;

struct Opening {
    stage: Stage,
    list: Scratch,
    catalog: Catalog,
    /// The scripts come first, then those who have entered, and then those who come live.
    students: RefCell<Students>,
    carts: Vec<Vec<usize>>,
    at: Instant,
    tally: RefCell<Tally>,
}

/// How many connections it takes.
pub fn connections(students: usize, entered_percent: usize) -> usize {
    students - students * entered_percent / 100
}

pub async fn rehearse(stage: &Stage, size: &Size, entered_percent: usize) -> Result<Report> {
    let (list, catalog, mut students) = set_up(stage, size, NEVER).await?;
    let (count, sleepers) = (students.len(), (students.len() - SCRIPTS) * entered_percent / 100);
    let (entered, live) = (SCRIPTS..SCRIPTS + sleepers, SCRIPTS + sleepers..count);
    // Each of the hot sections that are wished for is wished for by twice as many as it seats.
    let hot = (sleepers / (2 * HOT_SEATS as usize)).clamp(1, HOT);
    let carts: Vec<_> =
        (0..count).map(|student| choose_cart(&mut students, &catalog, student, student % hot)).collect();
    let save_cart = async |session: &mut Session, index: usize| {
        let (student, path) = (SCRIPTS + index, format!("{}/me/cart", list.path));
        let items = carts[student].iter().map(|section| json!({"pool": catalog.sections[*section].code}));
        session.act_as(&students.all[student].token);
        session.send::<IgnoredAny>("PUT", &path, json!({"items": Vec::from_iter(items)})).await?;
        if entered.contains(&student) {
            session.send::<IgnoredAny>("POST", format!("{path}/entry"), json!({})).await?;
        }
        stage.step("Filling their carts", index);
        Ok(())
    };
    stage.api.each(count - SCRIPTS, save_cart).await?;

    let (at, time) = (Instant::now() + LEAD, (Timestamp::now() + LEAD).to_string());
    stage
        .api
        .session()
        .send::<IgnoredAny>("PATCH", &list.path, json!({"settings": {"windows": windows(&time)}}))
        .await?;
    let tally = Tally::new(CARTS, CARTS[0].limit.as_secs_f64(), stage.processes.clone()).into();
    let opening = Rc::new(Opening { stage: stage.clone(), list, catalog, students: students.into(), carts, at, tally });
    let (mut scripts, mut crowd) = (JoinSet::new(), JoinSet::new());
    (0..SCRIPTS).for_each(|script| drop(scripts.spawn_local(opening.clone().run_script(script))));
    live.clone().for_each(|student| drop(crowd.spawn_local(opening.clone().submit_cart(student))));
    let draft = async { if entered.is_empty() { Ok(None) } else { opening.time_draft().await.map(Some) } };
    let (drafted, won, refused) = tokio::select! {
        all = async { tokio::join!(draft, scripts.join_all(), crowd.join_all()) } => all,
        () = opening.keep_time() => return Err(Error::Unusable("the opening was not over after three minutes".into())),
    };

    let figures = opening.tally.borrow_mut().finish(live.len(), live.len());
    let mut report = Report::unjudged(format!("An opening for {} students", grouped(count as f64)), figures);
    if let Some(took) = drafted? {
        let (missed, won) = (opening.read_results(entered.clone()).await?, won.into_iter().flatten());
        let (seconds, limit) = (took.as_secs_f64(), DRAFT_LIMIT.as_secs());
        let (measured, limit) = (format!("{seconds:.1} s"), format!("at most {limit} s"));
        report = report.with([
            Check::new("Until every entered cart was durable", measured, limit, took <= DRAFT_LIMIT),
            Check::none("Seats that a script won ahead of entered carts", won.filter(|it| missed.contains(it)).count()),
        ]);
    }
    if !live.is_empty() {
        let share = refused.iter().filter(|was_refused| **was_refused).count() as f64 / live.len() as f64;
        let measured = format!("{:.2}% of {}", share * 100.0, grouped(live.len() as f64));
        report =
            report.with([Check::new("Live carts refused at least once", measured, "under 1%", share < MOST_REFUSED)]);
    }
    let [entered, live] = [entered.len(), live.len()].map(|it| grouped(it as f64));
    report.note(format!("{entered} carts were entered, {live} were submitted live, and {SCRIPTS} scripts ran."));
    let acknowledged = Audit::of(&opening.students.borrow(), &opening.catalog.sections);
    Ok(report.with_latencies().with(audit(stage, &opening.list, acknowledged).await?))
}

/// A hot section, and others that fit around it.
fn choose_cart(students: &mut Students, catalog: &Catalog, student: usize, hot: usize) -> Vec<usize> {
    let dice = &mut Rng::with_seed(student as u64);
    students.all[student].asked.push(hot);
    for _ in 1..COURSES_EACH {
        let section = students.find_section(student, catalog, dice);
        students.all[student].asked.extend(section);
    }
    std::mem::take(&mut students.all[student].asked)
}

#[derive(Deserialize)]
struct Cart {
    draft: Drafted,
}

#[derive(Deserialize)]
struct Drafted {
    wishes: Vec<Wish>,
}

#[derive(Deserialize)]
struct Wish {
    pools: [String; 1],
    granted: Vec<String>,
    queued: bool,
    reason: Option<String>,
}

impl Opening {
    async fn keep_time(&self) {
        while self.at.elapsed() < GIVING_UP {
            let intended = Instant::now() + TICK;
            sleep_until(intended).await;
            if let Some(moment) = self.tally.borrow_mut().tick(intended.elapsed()) {
                (self.stage.progress)(Progress::Load(moment, CARTS[0].limit.as_secs_f64()));
            }
        }
    }

    async fn time_draft(&self) -> Result<Duration> {
        sleep_until(self.at).await;
        let mut session = self.stage.api.session();
        loop {
            let draws: Value = session.get(format!("{}/draws", self.list.path)).await?;
            if draws["items"][0]["stage"] == "drawn" {
                return Ok(self.at.elapsed());
            }
            sleep(TICK).await;
        }
    }

    /// Asks for a hot section as quickly as it is answered, from before the opening. Gives the section if it wins it.
    async fn run_script(self: Rc<Self>, script: usize) -> Option<usize> {
        let (mut connection, section) = (Connection::new(&self.stage.api.origin), self.carts[script][0]);
        let (path, token) = (format!("{}/entries", self.list.path), self.students.borrow().all[script].token.clone());
        let body = format!(r#"{{"pools":[{}],"wait":false}}"#, self.catalog.sections[section].quoted);
        connection.request.line("POST", path).bearer(&token).json(body);
        sleep_until(self.at - TICK).await;
        loop {
            let Ok(Response { status, body }) = connection.send().await else {
                sleep(TICK).await;
                continue;
            };
            let answer = serde_json::from_slice::<Value>(body).unwrap_or_default();
            match status {
                201 => {
                    self.students.borrow_mut().acknowledge(script, section, Told::Joined, answer["id"].as_str());
                    return Some(section);
                }
                409 if !answer.to_string().contains("not_open") => return None,
                409 => {}
                _ => sleep(TICK).await,
            }
        }
    }

    /// Until it has its answer, as the page does. Says whether it was ever refused.
    async fn submit_cart(self: Rc<Self>, student: usize) -> bool {
        let due = self.at + Duration::from_secs_f64(Rng::with_seed(student as u64).f64());
        let (mut connection, mut was_refused) = (Connection::new(&self.stage.api.origin), false);
        let token = self.students.borrow().all[student].token.clone();
        connection.request.page("POST", format_args!("/l/{}/cart", self.list.slug), &token).form(1, "");
        sleep_until(due).await;
        self.tally.borrow_mut().offered();
        loop {
            let cause = match timeout(ANSWER_TIMEOUT, connection.send()).await.unwrap_or_else(|late| Err(late.into())) {
                Ok(Response { status: Response::IN_LINE, .. }) => continue,
                Ok(response) if self.read_report(student, response) => break,
                Ok(response) => describe(response),
                Err(error) => error.kind().to_string(),
            };
            self.tally.borrow_mut().failed(0, cause);
            was_refused = true;
            sleep(Duration::from_secs(1)).await;
        }
        let mut tally = self.tally.borrow_mut();
        tally.exchanged(connection.last_sizes());
        tally.succeeded(0, due.elapsed());
        was_refused
    }

    /// The page has a verdict on each section, in the cart's order.
    fn read_report(&self, student: usize, response: Response<'_>) -> bool {
        let page = response.page();
        let report = page.split_once("card report").and_then(|(_, rest)| rest.split("</section>").next());
        let verdicts = Vec::from_iter(report.into_iter().flat_map(|it| it.split("class=\"verdict ").skip(1)));
        let is_whole = matches!(response.status, 200 | 409) && verdicts.len() == self.carts[student].len();
        for (section, _) in
            self.carts[student].iter().zip(verdicts).filter(|(_, it)| is_whole && it.starts_with("open"))
        {
            self.students.borrow_mut().acknowledge(student, *section, Told::Joined, None);
        }
        is_whole
    }

    /// Takes in what each entered student is told that they got. Gives the sections that were full for any of them.
    async fn read_results(&self, entered: std::ops::Range<usize>) -> Result<HashSet<usize>> {
        let missed = RefCell::new(HashSet::new());
        let read = async |session: &mut Session, index: usize| {
            let student = entered.start + index;
            session.act_as(&self.students.borrow().all[student].token);
            let Cart { draft } = session.get(format!("{}/me/cart", self.list.path)).await?;
            for &section in &self.carts[student] {
                let wish = draft.wishes.iter().find(|wish| wish.pools[0] == self.catalog.sections[section].code);
                let wish = wish.ok_or_else(|| Error::Unusable("an entered cart has a wish with no result".into()))?;
                if wish.queued || !wish.granted.is_empty() {
                    let told = if wish.queued { Told::Waiting } else { Told::Joined };
                    self.students.borrow_mut().acknowledge(student, section, told, None);
                }
                if wish.reason.as_deref() == Some("full") {
                    missed.borrow_mut().insert(section);
                }
            }
            self.stage.step("Reading their results", index);
            Ok(())
        };
        self.stage.api.each(entered.len(), read).await?;
        Ok(missed.into_inner())
    }
}
