//! The people on whom an import has an effect that its file does not spell out.

use std::collections::HashSet;

use seatline_core::{Entry, List, Refusal, Status, Time};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Affected {
    /// Their id on the roster, if they are on it.
    pub person: Option<String>,
    pub name: Option<String>,
    /// The entry's number.
    pub number: u32,
    pub pools: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Refusal>,
}

impl Affected {
    pub fn of(list: &List, entry: &Entry, reasons: Vec<Refusal>) -> Self {
        let student = list.student_of(entry.person);
        Self {
            person: student.map(|student| student.id.to_string()),
            name: student.and_then(|student| student.contact.name.clone()),
            number: entry.id.get(),
            pools: entry.pools().iter().map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            reasons,
        }
    }

    pub(super) fn promoted(before: &List, after: &List) -> Vec<Self> {
        let waited = before.entries().filter(|entry| entry.status == Status::Waiting);
        let seated = waited.filter_map(|entry| after.entry(entry.id)).filter(|entry| entry.status.holds_seats());
        seated.map(|entry| Self::of(after, entry, Vec::new())).collect()
    }

    pub(super) fn newly_unqualified(before: &List, after: &List, now: Time) -> Vec<Self> {
        let known: HashSet<_> = (before.unqualified(now).into_iter())
            .flat_map(|(entry, reasons)| reasons.into_iter().map(|reason| (entry.id, reason.code)))
            .collect();
        (after.unqualified(now).into_iter())
            .filter(|(entry, reasons)| reasons.iter().any(|reason| !known.contains(&(entry.id, reason.code))))
            .map(|(entry, reasons)| Self::of(after, entry, reasons))
            .collect()
    }
}
