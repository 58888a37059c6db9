//! What a term has that a file of its enrollments does not, where the file is the truth.

use std::collections::HashSet;

use seatline_core::{Action, Command, Entry, EntryId, List, PersonId, PoolId, Status};

use super::{Enrollment, Enrollments};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    pub entry: EntryId,
    /// The seats of a bundle that the file still has.
    pub keep: Vec<PoolId>,
    /// False for a place in line that makes way for the seat which the file gives.
    pub is_loss: bool,
}

impl Removal {
    pub fn command(&self) -> Command {
        Command::Entry {
            id: self.entry,
            action: Action::Remove { keep: self.keep.clone(), tell: self.is_loss },
            note: None,
        }
    }
}

impl Enrollments {
    /// Places in line come first, so that no freed seat goes to one that is about to end.
    ///
    /// A seat stays if the file has the student in that section at all, since the line may have moved since it was made.
    /// A place in line that it lacks ends only if it [has lines](Self::has_lines).
    pub fn removals(&self, list: &List, left_alone: &HashSet<PersonId>) -> Vec<Removal> {
        let [seated, waiting, dropped, passed_over] =
            [&self.seated, &self.waiting, &self.dropped, &self.passed_over].map(|rows| pairs(rows, list));
        let removal = |entry: &Entry| {
            let is_in = |rows: &HashSet<_>, pool: &PoolId| rows.contains(&(entry.person, *pool));
            let is_listed = |pool: &PoolId| [&seated, &waiting, &passed_over].iter().any(|rows| is_in(rows, pool));
            let removal = |keep, is_loss| Some(Removal { entry: entry.id, keep, is_loss });
            if entry.status == Status::Joined {
                let keep: Vec<_> = entry.pools().iter().copied().filter(is_listed).collect();
                return if keep.len() < entry.pools().len() { removal(keep, true) } else { None };
            }
            // A swap of labs also names the lecture that it keeps.
            let is_held = |pool: &&PoolId| {
                list.entries_of(entry.person).any(|it| it.status == Status::Joined && it.granted.contains(pool))
            };
            let awaited = || entry.pools().iter().filter(|pool| !is_held(pool));
            if entry.status == Status::Waiting && awaited().any(|pool| is_in(&seated, pool)) {
                return removal(Vec::new(), false);
            }
            let is_gone = !awaited().any(is_listed) && (self.has_lines || awaited().any(|pool| is_in(&dropped, pool)));
            if is_gone { removal(Vec::new(), true) } else { None }
        };
        let of_students = list
            .entries()
            .filter(|entry| list.student_of(entry.person).is_some() && !left_alone.contains(&entry.person));
        let mut removals: Vec<_> =
            of_students.filter_map(|entry| Some((entry.status.holds_seats(), removal(entry)?))).collect();
        removals.sort_by_key(|(holds_seats, _)| *holds_seats);
        removals.into_iter().map(|(_, removal)| removal).collect()
    }

    /// The entries that hold a seat for which the file has their student waiting.
    pub fn seated_here<'a>(&self, list: &'a List) -> Vec<&'a Entry> {
        let [seated, waiting] = [&self.seated, &self.waiting].map(|rows| pairs(rows, list));
        let only_waits = |entry: &&Entry| {
            entry
                .granted
                .iter()
                .map(|pool| (entry.person, *pool))
                .any(|pair| waiting.contains(&pair) && !seated.contains(&pair))
        };
        list.entries().map(|entry| &**entry).filter(only_waits).collect()
    }

    /// The students whom these rows are for.
    pub fn students_in(&self, rows: &HashSet<usize>, list: &List) -> Vec<PersonId> {
        let named = self.seated.iter().chain(&self.waiting).filter(|row| rows.contains(&row.row));
        named.filter_map(|row| Some(list.student(&row.person)?.id)).collect()
    }
}

fn pairs(rows: &[Enrollment], list: &List) -> HashSet<(PersonId, PoolId)> {
    let of_row = |row: &Enrollment| {
        let person = list.student(&row.person)?.id;
        Some(row.section.locate(list).ok()?.into_iter().map(move |pool| (person, pool)))
    };
    rows.iter().filter_map(of_row).flatten().collect()
}
