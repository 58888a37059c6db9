//! A launch: guests sign up, many through a friend's link, confirm from their mail, and look at their place.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde::Deserialize;
use serde_json::json;

use crate::api::Scratch;
use crate::generator::{self, Workload};
use crate::http::{Request, Response};
use crate::report::grouped;
use crate::tally::{Kind, Tally};
use crate::{Check, Curve, Pacing, Report, Result, Stage};

const REFERRED_SHARE: f64 = 0.4;
const MAIL_LIMIT: Duration = Duration::from_secs(900);
const CONFIRMATION: usize = 1;
const LOOK: usize = 2;

pub async fn rehearse(stage: &Stage, signups: usize, rate: f64, pacing: Pacing) -> Result<Report> {
    // Every guest comes from the generator's one address.
    let list = stage.api.create_list("launch", json!({"limit_per_ip": null})).await?;
    let crowd = Rc::new(RefCell::new(Crowd::new(stage, &list, signups)));
    // Arrivals are random, so the curve runs on a little, until there have been enough.
    let seconds = (signups as f64 + 5.0 * (signups as f64).sqrt() + 10.0) / rate;
    let figures = generator::play(stage, &crowd, &Curve::steps(&[(rate, seconds)]), pacing).await;
    let audit = audit(stage, &list, &crowd).await?;
    let mut report =
        Report::new(format!("A launch of {} signups at {} a second", grouped(signups as f64), grouped(rate)), figures)
            .with(audit);
    if stage.mail.is_none() {
        report.note("Addresses were confirmed by API key, in place of a link in a mail.");
    }
    let unmailed = crowd.borrow().guests.iter().filter(|guest| guest.is_received && !guest.is_prompted).count();
    Ok(report.with_mail(stage, MAIL_LIMIT, unmailed))
}

struct Guest {
    signed_up_at: Instant,
    referred_by: Option<String>,
    is_received: bool,
    /// Their confirmation is under way. Mail may come twice, but they press the button once.
    is_prompted: bool,
    /// Known once they have confirmed.
    code: Option<String>,
}

enum Call {
    SignUp(usize),
    /// With the path of the link, if a mail brought one.
    Confirm(usize, Option<String>),
    Look(String),
}

struct Crowd {
    stage: Stage,
    slug: String,
    path: String,
    size: usize,
    guests: Vec<Guest>,
    confirmed: Vec<usize>,
    /// From their mail, until they have confirmed.
    status_paths: HashMap<usize, String>,
    prompts: Vec<(usize, Call)>,
    /// Signups that were answered, less mails that arrived. Either can come first.
    awaiting_mail: isize,
}

#[derive(Deserialize)]
struct Confirmed {
    status: String,
    referral_link: Option<String>,
    referral_code: Option<String>,
    status_url: Option<String>,
}

/// The path of the first link in a text that begins with this segment. Soft line breaks may run through it.
fn link(text: &str, segment: &str) -> Option<String> {
    let text = text.replace("=\r\n", "");
    let rest = &text[text.find(segment)?..];
    Some(rest.split(|it: char| !it.is_ascii_alphanumeric() && !"/-_.".contains(it)).next()?.to_owned())
}

impl Crowd {
    fn new(stage: &Stage, list: &Scratch, size: usize) -> Self {
        Self {
            stage: stage.clone(),
            slug: list.slug.clone(),
            path: list.path.clone(),
            size,
            guests: Vec::new(),
            confirmed: Vec::new(),
            status_paths: HashMap::new(),
            prompts: Vec::new(),
            awaiting_mail: 0,
        }
    }

    fn address(&self, guest: usize) -> String {
        self.stage.address(format_args!("g{guest}"))
    }

    fn prompt(&mut self, guest: usize, path: Option<String>) {
        self.guests[guest].is_prompted = true;
        self.awaiting_mail -= 1;
        self.prompts.push((CONFIRMATION, Call::Confirm(guest, path)));
    }
}

impl Workload for Crowd {
    type Call = Call;

    const KINDS: &[Kind] = &[
        Kind { name: "Signups", limit: Duration::from_millis(650), is_write: true },
        Kind { name: "Confirmations", limit: Duration::from_millis(650), is_write: true },
        Kind { name: "Looks at a place", limit: Duration::from_millis(650), is_write: false },
    ];

    fn next_kind(&mut self, _: &mut Rng) -> usize {
        0
    }

    fn call(&mut self, _: usize, dice: &mut Rng) -> Option<Call> {
        if self.guests.len() == self.size {
            return None;
        }
        // Early guests bring more friends than late ones.
        let referrer = self.confirmed.get((dice.f64().powi(2) * self.confirmed.len() as f64) as usize);
        let referred_by = referrer.filter(|_| dice.f64() < REFERRED_SHARE).and_then(|it| self.guests[*it].code.clone());
        self.guests.push(Guest {
            signed_up_at: Instant::now(),
            referred_by,
            is_received: false,
            is_prompted: false,
            code: None,
        });
        Some(Call::SignUp(self.guests.len() - 1))
    }

    fn prompted(&mut self, tally: &mut Tally) -> Vec<(usize, Call)> {
        for mail in self.stage.mail.clone().iter().flat_map(|sink| sink.take()) {
            let number = mail.mailbox.strip_prefix('g').and_then(|number| number.parse::<usize>().ok());
            let Some(guest) = number.filter(|it| self.guests.get(*it).is_some_and(|it| !it.is_prompted)) else {
                continue;
            };
            if let Some((confirm, status)) = link(&mail.text, "/confirm/").zip(link(&mail.text, "/status/")) {
                tally.mailed(mail.at.saturating_duration_since(self.guests[guest].signed_up_at));
                self.status_paths.insert(guest, status);
                self.prompt(guest, Some(confirm));
            }
        }
        std::mem::take(&mut self.prompts)
    }

    fn is_waiting(&self) -> bool {
        self.awaiting_mail > 0 || !self.prompts.is_empty()
    }

    fn write(&mut self, call: &Call, request: &mut Request) {
        match call {
            Call::SignUp(guest) => {
                let referred_by = &self.guests[*guest].referred_by;
                let body = json!({"email": self.address(*guest), "name": format!("Guest {guest}"), "ref": referred_by});
                request.line("POST", format_args!("/l/{}/join", self.slug)).header("idempotency-key", guest).json(body);
            }
            Call::Confirm(_, Some(path)) => request.line("POST", path).json("{}"),
            Call::Confirm(guest, None) => {
                let request = request.line("POST", format_args!("{}/entries", self.path)).bearer(&self.stage.api.key);
                request.json(json!({"email": self.address(*guest)}));
            }
            Call::Look(path) => request.line("GET", path).end(),
        }
    }

    fn read(&mut self, call: &Call, response: Response<'_>) -> bool {
        match (call, response.status) {
            (&Call::SignUp(guest), 202) => {
                self.guests[guest].is_received = true;
                self.awaiting_mail += 1;
                if self.stage.mail.is_none() {
                    self.prompt(guest, None);
                }
            }
            (&Call::Confirm(guest, _), 200) => {
                let answer = serde_json::from_slice::<Confirmed>(response.body).ok();
                let Some(answer) = answer.filter(|answer| answer.status == "waiting") else { return false };
                let in_link = answer.referral_link.as_ref().and_then(|link| Some(link.rsplit_once('=')?.1.to_owned()));
                self.guests[guest].code = answer.referral_code.or(in_link);
                self.confirmed.push(guest);
                let status = self.status_paths.remove(&guest).or_else(|| link(&answer.status_url?, "/status/"));
                self.prompts.extend(status.map(|path| (LOOK, Call::Look(path))));
            }
            (Call::Look(_), 200) => {}
            _ => return false,
        }
        true
    }
}

#[derive(Deserialize)]
struct Held {
    email: String,
    status: String,
    position: Option<usize>,
    referred_by: Option<String>,
    referral_count: usize,
    referral_hold: Option<String>,
}

async fn audit(stage: &Stage, list: &Scratch, crowd: &RefCell<Crowd>) -> Result<Vec<Check>> {
    let (mut intact, mut seen, mut positions) = (0, HashSet::new(), Vec::new());
    let (mut unasked, mut credits, mut referrals) = (0, 0, 0);
    let entries = stage.api.walk(format!("{}/entries", list.path), |held: Held| {
        let crowd = crowd.borrow();
        let number = held.email.strip_prefix('g').and_then(|rest| rest.split('@').next()?.parse::<usize>().ok());
        match number.filter(|number| seen.insert(*number)).and_then(|number| crowd.guests.get(number)) {
            Some(guest) => {
                let stands = held.status == "waiting" || held.status == "unconfirmed" && guest.code.is_none();
                intact += usize::from(guest.is_received && stands && held.referred_by == guest.referred_by);
            }
            None => unasked += 1,
        }
        positions.extend(held.position);
        credits += held.referral_count;
        referrals +=
            usize::from(held.status == "waiting" && held.referred_by.is_some() && held.referral_hold.is_none());
        stage.step("Auditing the entries", seen.len());
    });
    entries.await?;
    positions.sort_unstable();
    let acknowledged = crowd.borrow().guests.iter().filter(|guest| guest.is_received).count();
    Ok(vec![
        Check::none_of("Acknowledged signups lost or altered", acknowledged - intact, acknowledged),
        Check::none("Entries that nobody asked for", unasked),
        Check::none(
            "Positions shared or skipped",
            positions.iter().zip(1..).filter(|(held, due)| **held != *due).count(),
        ),
        Check::none_of("Referrals miscounted", credits.abs_diff(referrals), referrals),
    ])
}
