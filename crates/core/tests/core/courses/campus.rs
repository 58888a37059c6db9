//! The harness, in a registrar's words. Anyone who is named is put on the roster, and acts signed in.

use seatline_core::{
    AccountChange, Action, Actor, Command, Credits, Decision, NewPetition, PersonId, Petition, RefusalCode, Rejection,
    Rule, Signup, Status, Student, Who,
};
use seatline_words::ENGLISH;
use serde_json::{Value, json};

use crate::harness::{List, STAFF, codes, contact};
use crate::reply::Reply;

pub const TUESDAY: &str = "2027-01-12T09:00:00Z";
pub const WEDNESDAY: &str = "2027-01-13T09:00:00Z";

impl List {
    pub fn student(mut self, name: &str, record: Value) -> Self {
        self.set_record(name, record);
        self
    }

    pub fn set_record(&mut self, name: &str, record: Value) {
        self.rostered(name);
        let student = Student::new(name, contact(name), serde_json::from_value(record).expect("a record"));
        self.run(STAFF, Command::PutStudent(Box::new(student))).is_ok();
    }

    pub fn rostered(&mut self, name: &str) -> PersonId {
        self.state.student(name).map(|person| person.id).unwrap_or_else(|| self.put_on_roster(name))
    }

    pub fn enroll(&mut self, name: &str, pools: &[&str]) -> Reply {
        self.enroll_with(name, pools, |_| {})
    }

    pub fn enroll_or_wait(&mut self, name: &str, pools: &[&str]) -> Reply {
        self.enroll_with(name, pools, |signup| signup.wait = Some(true))
    }

    pub fn enroll_for(&mut self, name: &str, pool: &str, credits: f64) -> Reply {
        self.enroll_with(name, &[pool], |signup| signup.credits = Credits::new(credits).ok())
    }

    pub fn enroll_with(&mut self, name: &str, pools: &[&str], edit: impl FnOnce(&mut Signup)) -> Reply {
        let person = self.rostered(name);
        let mut signup = Signup { pools: codes(pools), ..Signup::new(Who::Person(person)) };
        edit(&mut signup);
        self.run(Actor::Student(person), Command::Join(Box::new(signup)))
    }

    pub fn drop(&mut self, entry: &str) -> Reply {
        self.act(Actor::Student(self.row(entry).person), entry, Action::Cancel)
    }

    pub fn change_account(&mut self, actor: Actor, name: &str, change: AccountChange) -> Reply {
        let person = self.rostered(name);
        self.run(actor, Command::Account { person, change })
    }

    pub fn lift(&mut self, name: &str, rule: Rule, pool: Option<&str>) -> Reply {
        let note = Some("Agreed with the dean".into());
        self.change_account(STAFF, name, AccountChange::Override { rule, pool: pool.map(Into::into), note })
    }

    /// Asks about whatever keeps the student from these sections, and to be enrolled once that is approved.
    pub fn petition(&mut self, name: &str, pools: &[&str]) -> Reply {
        let new = NewPetition { pools: codes(pools), credits: None, enrolls: true, note: Some("Please".into()) };
        let actor = Actor::Student(self.rostered(name));
        self.change_account(actor, name, AccountChange::Petition(new))
    }

    pub fn petitions(&self, name: &str) -> &[Petition] {
        &self.state.student_of(self.person(name)).expect("a student").account.petitions
    }

    /// Signs an instructor or an adviser in.
    pub fn faculty(&mut self, name: &str) -> PersonId {
        let email = contact(name).email.expect("an address");
        self.run(Actor::Guest, Command::AdmitFaculty(email.clone())).is_ok();
        self.state.faculty_with(&email).expect("a person")
    }

    pub fn decide_as(&mut self, faculty: &str, student: &str, decision: Decision) -> Reply {
        let actor = Actor::Faculty(self.faculty(faculty));
        self.run(actor, Command::Decide { person: self.person(student), decision })
    }

    /// Of the student's latest petition.
    pub fn answer(&mut self, faculty: &str, student: &str, approves: bool) -> Reply {
        let petition = self.petitions(student).last().expect("a petition").id;
        self.decide_as(faculty, student, Decision::Answer { petition, approves, note: None })
    }

    /// The sections in which a student has seats, in alphabetical order.
    pub fn schedule(&self, name: &str) -> Vec<&str> {
        let joined = self.state.entries_of(self.person(name)).filter(|entry| entry.status == Status::Joined);
        let mut codes: Vec<_> =
            joined.flat_map(|entry| &entry.granted).map(|pool| &*self.state.pool(*pool).spec.code).collect();
        codes.sort_unstable();
        codes
    }

    /// The student is refused in these words, and so are staff who act for them.
    #[track_caller]
    pub fn refuses(&mut self, name: &str, pools: &[&str], code: RefusalCode, words: &str) {
        self.enroll(name, pools).says(&[words]).is_refused(code);
        self.ask_for(name, pools).says(&[words]).is_refused(code);
    }
}

impl Reply {
    #[track_caller]
    pub fn says(&self, words: &[&str]) -> &Self {
        let Err(Rejection::Refused(refusals)) = &self.result else { panic!("expected a refusal: {:?}", self.result) };
        assert_eq!(ENGLISH.refusals(refusals), words);
        self
    }
}

/// A section that meets on Mondays.
pub fn mondays(start: &str, end: &str) -> Value {
    json!({ "meetings": [{ "days": ["mon"], "start": start, "end": end }] })
}

/// A section that meets on Mondays at ten between two dates.
pub fn between(from: &str, until: &str) -> Value {
    json!({ "meetings": [{ "days": ["mon"], "start": "10:00", "end": "11:00", "from": from, "until": until }] })
}

pub fn lecture() -> Value {
    json!({ "course": "BIO 1", "component": "lecture", "bundle": ["lab"] })
}

pub fn lab() -> Value {
    json!({ "course": "BIO 1", "component": "lab", "bundle": ["lecture"] })
}

pub fn for_majors(seats: u32, release_at: Option<&str>) -> Value {
    json!({ "reserved": [{ "group": "majors", "seats": seats, "release_at": release_at }] })
}

pub fn major() -> Value {
    json!({ "groups": ["majors"] })
}

/// The fields of both.
pub fn both(mut first: Value, second: Value) -> Value {
    first.as_object_mut().expect("an object").extend(crate::harness::object(second));
    first
}
