//! The requests of the day, and what their answers teach.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use super::{by_api, by_pages};
use fastrand::Rng;

use super::audit::Audit;
use super::catalog::{Catalog, HOT, popular};
use super::students::{COURSES_EACH, Entry, Students, Told, roster_id};
use crate::api::{Scratch, Session, refusal};
use crate::generator::Workload;
use crate::http::{Request, Response};
use crate::tally::{Kind, Tally};
use crate::{MailSink, Result, Stage};

/// A server takes an ID token for ten minutes, so each stretch of this length has tokens of its own.
const TOKEN_STRETCH: Duration = Duration::from_secs(300);
/// The server verifies a token whenever it comes, so more would only lengthen the wait for the start.
const TOKENS_A_STRETCH: usize = 2_000;

const PUBLIC_READ: usize = 0;
const PRIVATE_READ: usize = 1;
const SEARCH: usize = 2;
const SIGN_IN: usize = 3;
const SEAT_WRITE: usize = 4;

/// What the students use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Client {
    Api,
    /// The API, asking with `?fields=` for no more than a portal shows.
    Fields,
    Pages,
}

#[derive(Clone, Copy, Debug)]
pub struct Mix {
    /// How many in a thousand requests are of each kind.
    shares: [u16; 6],
    pub(super) client: Client,
}

impl Mix {
    pub const DAY: Self = Self { shares: [312, 208, 200, 150, 120, 10], client: Client::Api };
    pub const SEAT_WRITES: Self = Self { shares: [0, 0, 0, 0, 1_000, 0], client: Client::Api };

    #[must_use]
    pub const fn through(self, client: Client) -> Self {
        Self { client, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub student: usize,
    pub key: u64,
    pub deed: Deed,
}

#[derive(Clone, Copy)]
pub(super) enum Deed {
    ReadSection(usize),
    ReadSchedule,
    /// The schedule that a page leads to after a change to this section.
    SeeOutcome(usize),
    Search(usize),
    SignIn,
    Enroll {
        section: usize,
        waits: bool,
    },
    Drop(usize),
    Swap {
        entry: usize,
        section: usize,
    },
    MailSchedule,
}

pub(super) struct Traffic {
    pub list: Scratch,
    pub key: Rc<str>,
    mail: Option<MailSink>,
    pub catalog: Catalog,
    pub students: Students,
    pub mix: Mix,
    /// Students whom a page has sent on to their schedule, and the section that they changed.
    redirected: VecDeque<(usize, usize)>,
    /// By stretch, from when the first was signed.
    id_tokens: (Vec<Vec<String>>, Instant),
    keys_used: u64,
    mails_owed: usize,
    /// The keys of requests for mail that have been sent and not answered.
    unanswered_mails: HashSet<u64>,
    seat_writes: u64,
    seat_changes: u64,
}

/// What a seat write came to.
pub(super) enum Answer<'a> {
    Refused,
    Done { told: Told, id: Option<&'a str> },
}

impl Traffic {
    pub fn new(stage: &Stage, list: &Scratch, catalog: Catalog, students: Students) -> Self {
        Self {
            list: list.clone(),
            key: stage.api.key.clone(),
            mail: stage.mail.clone(),
            catalog,
            students,
            mix: Mix::DAY,
            redirected: VecDeque::new(),
            id_tokens: (Vec::new(), Instant::now()),
            keys_used: 0,
            mails_owed: 0,
            unanswered_mails: HashSet::new(),
            seat_writes: 0,
            seat_changes: 0,
        }
    }

    /// Signs the ID tokens beforehand, since that is the provider's work and no part of the load.
    pub fn prepare(&mut self, stage: &Stage, mix: Mix, seconds: f64) -> Result<()> {
        (self.mix, self.seat_writes, self.seat_changes) = (mix, 0, 0);
        (self.students.use_pages, self.redirected) = (mix.client == Client::Pages, VecDeque::new());
        let Some(provider) = &stage.provider else { return Ok(()) };
        let stretch_of = |time: Duration| (time.as_secs() / TOKEN_STRETCH.as_secs()) as usize;
        let (tokens, since) = &mut self.id_tokens;
        let (origin, first) = (SystemTime::now() - since.elapsed(), stretch_of(since.elapsed()));
        tokens.resize_with(tokens.len().max(first), Vec::new);
        while tokens.len() <= stretch_of(since.elapsed() + Duration::from_secs_f64(seconds + 60.0)) {
            stage.step("Signing ID tokens", tokens.len() * TOKENS_A_STRETCH);
            let (issued_at, dice) =
                (origin + TOKEN_STRETCH * tokens.len() as u32, &mut Rng::with_seed(tokens.len() as u64));
            let sign = |_| provider.sign(&roster_id(dice.usize(..self.students.len())), issued_at);
            tokens.push((0..TOKENS_A_STRETCH.min(self.students.len())).map(sign).collect::<Result<_>>()?);
        }
        Ok(())
    }

    pub fn id_token(&self, student: usize) -> Option<&str> {
        let (tokens, since) = &self.id_tokens;
        let current = tokens.get((since.elapsed().as_secs() / TOKEN_STRETCH.as_secs()) as usize).or(tokens.last())?;
        current.get(student % current.len().max(1)).map(String::as_str)
    }

    pub fn share_of_seat_changes(&self) -> f64 {
        self.seat_changes as f64 / self.seat_writes.max(1) as f64
    }

    pub fn mails_owed(&self) -> usize {
        self.mails_owed
    }

    pub fn audit(&self) -> Audit {
        Audit::of(&self.students, &self.catalog.sections)
    }

    /// Whoever has one of the hot courses, or a place in its line, gives it up. Everyone else tries for it.
    fn hot_write(&self, student: usize, section: usize, dice: &mut Rng) -> Option<Deed> {
        let own = |entry: &Entry| entry.section as usize == section;
        if self.students.has_asked_for(student, section) {
            return self.students.free_entry(student, dice, own).map(Deed::Drop);
        }
        // What clashes with it is the natural thing to swap for it.
        let week = &self.catalog.sections[section].week;
        let clashes = |entry: &Entry| {
            entry.told == Told::Joined && self.catalog.sections[entry.section as usize].week.overlaps(week)
        };
        Some(match self.students.free_entry(student, dice, clashes) {
            Some(entry) => Deed::Swap { entry, section },
            None => Deed::Enroll { section, waits: dice.u8(..20) == 0 },
        })
    }

    /// Schedules stay between ten courses and twelve.
    fn ordinary_write(&self, student: usize, dice: &mut Rng) -> Option<Deed> {
        let seat = self.students.free_entry(student, dice, |entry| entry.told == Told::Joined);
        let section = self.students.find_section(student, &self.catalog, dice);
        let (load, roll) = (self.students.load(student), dice.u8(..3));
        match (seat, section) {
            (Some(entry), Some(section)) if roll == 0 => Some(Deed::Swap { entry, section }),
            (_, Some(section)) if load < COURSES_EACH && (roll == 1 || load <= COURSES_EACH - 2 || seat.is_none()) => {
                Some(Deed::Enroll { section, waits: false })
            }
            _ => seat.map(Deed::Drop),
        }
    }

    /// Keeps later writes off whatever this one concerns, until it is answered.
    fn begin(&mut self, student: usize, deed: Deed) -> Call {
        self.keys_used += 1;
        if let Deed::Drop(entry) | Deed::Swap { entry, .. } = deed {
            self.students.entries[entry].is_busy = true;
        }
        if let Deed::Enroll { section, .. } | Deed::Swap { section, .. } = deed {
            self.students.all[student].asked.push(section);
        }
        Call { student, key: self.keys_used, deed }
    }

    fn read_seat_write(&mut self, Call { student, deed, .. }: Call, response: Response<'_>) -> bool {
        let read = if self.students.use_pages { by_pages::answer } else { by_api::answer };
        let Some(answer) = read(deed, response) else { return false };
        let (is_done, mut changed) = (matches!(answer, Answer::Done { .. }), None);
        self.seat_writes += 1;
        self.seat_changes += u64::from(match deed {
            Deed::Drop(entry) => is_done && self.students.entries[entry].told == Told::Joined,
            _ => matches!(answer, Answer::Done { told: Told::Joined, .. }),
        });
        if let Deed::Drop(index) | Deed::Swap { entry: index, .. } = deed {
            let entry = &mut self.students.entries[index];
            entry.is_busy = false;
            if is_done {
                (entry.told, changed) = (Told::Cancelled, Some(entry.section as usize));
                self.students.all[student].entries.retain(|other| *other != index);
            }
        }
        if let Deed::Enroll { section, .. } | Deed::Swap { section, .. } = deed {
            self.students.all[student].asked.retain(|other| *other != section);
            let refusals = &mut self.catalog.sections[section].refusals;
            *refusals = if is_done { 0 } else { refusals.saturating_add(1) };
            if let Answer::Done { told, id } = answer {
                self.students.acknowledge(student, section, told, id);
                changed = Some(section);
            }
        }
        self.redirected.extend(changed.filter(|_| self.students.use_pages).map(|section| (student, section)));
        true
    }
}

impl Workload for Traffic {
    type Call = Call;

    const KINDS: &[Kind] = &[
        Kind { name: "Public reads", limit: Duration::from_millis(650), is_write: false },
        Kind { name: "Private reads", limit: Duration::from_millis(650), is_write: false },
        Kind { name: "Searches", limit: Duration::from_millis(500), is_write: false },
        Kind { name: "Sign-ins", limit: Duration::from_millis(1_000), is_write: false },
        Kind { name: "Enroll, drop or swap", limit: Duration::from_millis(650), is_write: true },
        Kind { name: "Asking for a mail", limit: Duration::from_millis(650), is_write: true },
    ];

    fn next_kind(&mut self, dice: &mut Rng) -> usize {
        let mut roll = dice.u16(..1_000);
        self.mix.shares.iter().position(|share| roll.checked_sub(*share).map(|rest| roll = rest).is_none()).unwrap_or(0)
    }

    fn call(&mut self, kind: usize, dice: &mut Rng) -> Option<Call> {
        if kind == PRIVATE_READ
            && let Some((student, section)) = self.redirected.pop_front()
        {
            return Some(self.begin(student, Deed::SeeOutcome(section)));
        }
        let section = popular(self.catalog.sections.len(), dice);
        // A student whose every entry awaits an answer has nothing to write, and another takes the turn.
        let (student, deed) = (0..100).find_map(|_| {
            let student = dice.usize(..self.students.len());
            let deed = match kind {
                PUBLIC_READ => Deed::ReadSection(section),
                PRIVATE_READ => Deed::ReadSchedule,
                SEARCH => Deed::Search(dice.usize(..self.catalog.queries.len())),
                SIGN_IN => Deed::SignIn,
                SEAT_WRITE if section < HOT => self.hot_write(student, section, dice)?,
                SEAT_WRITE => self.ordinary_write(student, dice)?,
                _ => Deed::MailSchedule,
            };
            Some((student, deed))
        })?;
        Some(self.begin(student, deed))
    }

    fn prompted(&mut self, tally: &mut Tally) -> Vec<(usize, Call)> {
        for mail in
            self.mail.iter().flat_map(MailSink::take).filter(|mail| mail.text.contains("Subject: Your schedule"))
        {
            let student = mail
                .mailbox
                .strip_prefix('s')
                .and_then(|number| self.students.all.get_mut(number.parse::<usize>().ok()?));
            if let Some(asked_at) = student.and_then(|student| student.mails.pop_front()) {
                tally.mailed(mail.at.saturating_duration_since(asked_at));
                self.mails_owed -= 1;
            }
        }
        Vec::new()
    }

    fn is_waiting(&self) -> bool {
        self.mails_owed > 0
    }

    fn write(&mut self, call @ &Call { student, key, deed }: &Call, request: &mut Request) {
        // The clock starts with the first try, since the mail can arrive before any answer does.
        if matches!(deed, Deed::MailSchedule) && self.mail.is_some() && self.unanswered_mails.insert(key) {
            self.students.all[student].mails.push_back(Instant::now());
            self.mails_owed += 1;
        }
        if self.students.use_pages { self.ask_for_page(call, request) } else { self.ask_api(call, request) }
    }

    fn read(&mut self, call: &Call, response: Response<'_>) -> bool {
        match call.deed {
            Deed::ReadSection(_) | Deed::ReadSchedule | Deed::Search(_) => response.status == 200,
            Deed::SeeOutcome(_) => self.read_schedule(call.student, response),
            Deed::SignIn => response.status == 201,
            Deed::Enroll { .. } | Deed::Drop(_) | Deed::Swap { .. } => self.read_seat_write(*call, response),
            Deed::MailSchedule => {
                let is_answered = matches!(response.status, 200 | 303 | 409);
                // A student may ask only so often in an hour.
                if is_answered && self.unanswered_mails.remove(&call.key) && response.status == 409 {
                    self.mails_owed -= usize::from(self.students.all[call.student].mails.pop_back().is_some());
                }
                is_answered
            }
        }
    }
}

/// Enrolls everyone in all but one of their courses, a course at a time, so that the seats are spread evenly.
pub(super) async fn fill_schedules(stage: &Stage, traffic: &RefCell<Traffic>) -> Result<()> {
    let students = traffic.borrow().students.len();
    let enroll = async |session: &mut Session, turn: usize| {
        let (student, dice) = (turn % students, &mut Rng::with_seed(turn as u64));
        for _ in 0..4 {
            let call = {
                let traffic = &mut *traffic.borrow_mut();
                let Some(section) = traffic.students.find_section(student, &traffic.catalog, dice) else { break };
                let call = traffic.begin(student, Deed::Enroll { section, waits: false });
                traffic.write(&call, &mut session.connection.request);
                call
            };
            let read = |response: Response<'_>| match traffic.borrow_mut().read(&call, response) {
                true => Ok(response.status == 201),
                false => Err(refusal("enrolling a student", response)),
            };
            if session.deliver("enrolling a student", read).await? {
                break;
            }
        }
        stage.step("Filling their schedules", turn);
        Ok(())
    };
    stage.api.each(students * (COURSES_EACH - 1), enroll).await
}
