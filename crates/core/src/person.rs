//! People, as far as decisions need to know them.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Duration;

use crate::grade::Grade;
use crate::rules::is_same_course;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::account::Account;
use crate::contact::{Contact, ContactKey, Email};
use crate::course::Credits;
use crate::id::PersonId;
use crate::input::{Invalid, check_code, check_codes, check_count, limit};
use crate::language::Language;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: PersonId,
    /// The keys by which a signup finds this person. Whoever had a shared contact first keeps its key.
    pub email_key: Option<ContactKey>,
    pub phone_key: Option<ContactKey>,
    pub claim: Option<Box<Claim>>,
    pub has_email: bool,
    pub has_phone: bool,
    pub unsubscribed: bool,
    /// Mail to their address has come back for good.
    pub has_bounced: bool,
    /// They have not agreed to be texted.
    pub declines_texts: bool,
    /// They have agreed to be named on the public leaderboard.
    pub is_on_leaderboard: bool,
    /// Whether one of their entries counts as a referral, which only one may.
    pub credited: bool,
    pub link_mails: LinkMails,
    pub student: Option<Arc<Student>>,
    /// An instructor or adviser who is not on the roster. They sign in as a student does, and so have a student's shape,
    /// with their address for an id and an empty record.
    pub faculty: Option<Arc<Student>>,
}

const _: () = assert!(size_of::<Person>() <= 64);

impl Person {
    /// What they sign in as, if they can.
    pub fn signer(&self) -> Option<&Arc<Student>> {
        self.student.as_ref().or(self.faculty.as_ref())
    }

    /// Whether this is only what someone typed into the form, and has not confirmed.
    pub fn is_unproven(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| claim.submission.is_some())
    }

    pub(crate) fn new(id: PersonId) -> Self {
        Self {
            id,
            email_key: None,
            phone_key: None,
            claim: None,
            has_email: false,
            has_phone: false,
            unsubscribed: false,
            has_bounced: false,
            declines_texts: false,
            is_on_leaderboard: false,
            credited: false,
            link_mails: LinkMails::default(),
            student: None,
            faculty: None,
        }
    }
}

/// A contact that someone gave, and is not recognised by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub key: ContactKey,
    /// A hash of all that they sent, while they have yet to prove that the contact is theirs. Each such submission
    /// is a person of its own. `None` is someone who had the contact before another came with it.
    pub submission: Option<NonZeroU64>,
}

/// Mails that are sent on request, counted so that nobody can be flooded with them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(Rust, packed(4))] // So that a person takes 64 bytes, and not 72.
pub struct LinkMails {
    pub since: Option<Time>,
    pub count: u8,
}

impl LinkMails {
    /// The count after one more mail, if there may be one more of the `most` allowed in a `window`.
    pub(crate) fn one_more(self, now: Time, most: u8, window: Duration) -> Option<Self> {
        let since = self.since;
        match since {
            Some(since) if now.since(since) < window => {
                (self.count < most).then(|| Self { count: self.count + 1, ..self })
            }
            _ => Some(Self { since: Some(now), count: 1 }),
        }
    }
}

/// Someone on a list's roster. Their contact is kept in memory too, because their own reads are hot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Student {
    /// The id that the institution knows them by.
    pub id: Arc<str>,
    pub contact: Contact,
    pub record: Record,
    /// Putting a student on the roster again leaves this as it was, except that it can end their withdrawal.
    pub account: Account,
}

impl Student {
    pub fn new(id: impl Into<Arc<str>>, contact: Contact, record: Record) -> Self {
        Self { id: id.into(), contact, record, account: Account::default() }
    }

    /// Whether a sign-in that was checked against `earlier` still stands. It may have been revoked since, and a
    /// database that has gone back in time may have given the person id to someone else.
    pub fn keeps_sign_in_of(&self, earlier: &Self) -> bool {
        self.id == earlier.id && self.account.revocations == earlier.account.revocations
    }

    pub fn language(&self) -> Option<&Language> {
        self.account.language.as_ref().or(self.contact.language.as_ref())
    }

    /// Those on their record that an adviser has not lifted.
    pub fn holds(&self) -> impl Iterator<Item = &String> {
        self.record.holds.iter().filter(|hold| !self.account.advice.lifted_holds.contains(hold))
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.record.groups.iter().any(|own| own.eq_ignore_ascii_case(group))
    }
}

/// A student's academic record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Record {
    pub groups: Vec<String>,
    pub completed: Vec<String>,
    pub in_progress: Vec<String>,
    pub holds: Vec<String>,
    pub max_credits: Option<Credits>,
    pub opens_at: Option<Time>,
    /// The best letter grade in each completed course that has one.
    pub grades: BTreeMap<String, Grade>,
    /// Whoever has one of these addresses can sign in, see this record and advise the student.
    pub advisers: Vec<Email>,
}

impl Record {
    pub fn grade_in(&self, course: &str) -> Option<Grade> {
        self.grades.iter().filter(|(graded, _)| is_same_course(graded, course)).map(|(_, grade)| *grade).max()
    }

    /// Each as `CS 101`, or `CS 101 (B+)`.
    pub fn completed_with_grades(&self) -> Vec<String> {
        let graded =
            |course: &String| self.grade_in(course).map_or(course.clone(), |grade| format!("{course} ({grade})"));
        self.completed.iter().map(graded).collect()
    }

    /// A pass with no letter, such as a transfer credit, is good enough for anything.
    pub(crate) fn has_passed(&self, course: &str, least: Option<Grade>) -> bool {
        self.completed.iter().any(|passed| is_same_course(passed, course))
            && least.is_none_or(|least| self.grade_in(course).is_none_or(|grade| grade >= least))
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        check_count("grades", self.grades.len(), limit::COURSES)?;
        self.grades.keys().try_for_each(|course| check_code("grades", course))?;
        check_count("advisers", self.advisers.len(), limit::ITEMS)?;
        for (field, items, most) in [
            ("groups", &self.groups, limit::ITEMS),
            ("completed", &self.completed, limit::COURSES),
            ("in_progress", &self.in_progress, limit::ITEMS),
            ("holds", &self.holds, limit::ITEMS),
        ] {
            check_codes(field, items, most)?;
        }
        Ok(())
    }
}
