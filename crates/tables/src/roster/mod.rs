//! Reads a roster, or a file of changes to one: holds, time tickets, grades.

mod export;
mod field;
mod grades;
mod listed;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use seatline_core::{Contact, ContactKey, List, Record, Student, limit};

pub use self::export::roster_rows;
use self::field::Field;
pub use self::listed::Listed;
use crate::error::Error;
use crate::findings::{Findings, quote};
use crate::options::ImportOptions;
use crate::sheet::dates::{Instants, WholeDay};
use crate::sheet::{self, Outcome, Reading, Sheet, Vocabulary};
use crate::survey::Survey;
use crate::table::Source;

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout = sheet::Layout<Field>;

/// Each is held in memory, here and in the list.
const MOST_PEOPLE: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roster {
    /// One for each id, in the file's order.
    pub people: Vec<Listed>,
    /// How many were left out of those.
    pub erased: usize,
    pub reading: Reading,
    supplied: Vec<Field>,
}

impl Roster {
    /// Like [`read`](Self::read), but a row is also bad if `list` could not take its person, and those with `erased`
    /// keys are left out.
    pub fn read_for(
        mut file: impl Source,
        options: &ImportOptions,
        list: &List,
        erased: &HashSet<ContactKey>,
        survey: &mut Survey,
    ) -> Result<Self, Error> {
        sheet::read::<Field, _>(&mut file, options, &export::own_columns(), survey, |sheet, findings| {
            let mut roster = understand(sheet, findings)?;
            roster.erased = roster.people.extract_if(.., |listed| was_erased(&listed.id, list, erased)).count();
            roster.students(list).map(|_| roster)
        })
    }

    /// Reads every person in a file, or none.
    pub fn read(mut file: impl Source, options: &ImportOptions, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(&mut file, options, &export::own_columns(), survey, understand)
    }
}

fn understand(sheet: &Sheet, findings: &mut Findings) -> Result<Roster, Error> {
    let layout = field::choose(sheet, findings)?;
    let rows = sheet::data_rows(&layout, Field::Id, findings);
    let opens_at = Instants::new(&layout, Field::OpensAt, WholeDay::Start, findings).with_clock(Field::OpensTime);
    let hold_ends = Instants::new(&layout, Field::HoldEnds, WholeDay::End, findings);

    let mut people: Vec<Listed> = Vec::new();
    let mut by_id: HashMap<String, usize> = HashMap::new();
    let mut later_rows: HashMap<(usize, Field), usize> = HashMap::new();
    for row in sheet.table.rows().take(rows) {
        let mut cells = Cells::new(&row, &layout, findings);
        let Some(mut listed) = Listed::read(&mut cells, &opens_at) else { continue };
        if hold_ends.read(&mut cells).is_some_and(|end| Some(end) <= sheet.options.now) {
            cells.note(Field::HoldEnds, "is past, so the row's hold was left out");
            listed.record.holds.clear();
        }
        let index = match by_id.entry(listed.id.clone()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(_) if people.len() == MOST_PEOPLE => {
                return Err(Error::TooMany { most: MOST_PEOPLE, what: "people" });
            }
            Entry::Vacant(new) => {
                new.insert(people.len());
                people.push(listed);
                continue;
            }
        };
        for (field, outcome) in people[index].absorb(listed) {
            match outcome {
                Outcome::Same => {}
                Outcome::Filled => drop(later_rows.insert((index, field), row.number())),
                Outcome::Differs => {
                    cells.disagree(
                        field,
                        *later_rows.get(&(index, field)).unwrap_or(&people[index].row),
                        &people[index].id,
                    );
                }
            }
        }
    }
    people.iter_mut().for_each(|listed| listed.grades.sort_by_key(|(grade, _)| *grade));
    Ok(Roster { people, erased: 0, reading: Reading::finish(&layout, rows, findings)?, supplied: layout.supplied() })
}

impl Roster {
    /// The JSON fields of a person that this file can change.
    pub fn fields(&self) -> Vec<&'static str> {
        let graded = [Field::Completed, Field::InProgress, Field::Grades]
            .into_iter()
            .filter(|_| self.supplied.contains(&Field::Grade));
        let mut fields: Vec<_> = self.supplied.iter().copied().filter(|&field| field < Field::Course).collect();
        fields.extend(graded);
        fields.sort();
        fields.dedup();
        fields.into_iter().map(Field::name).collect()
    }

    /// Whether it lists students, as opposed to facts about those who are listed already.
    pub fn is_whole(&self) -> bool {
        self.supplied.contains(&Field::Email) && !self.has_grades()
    }

    pub fn has_grades(&self) -> bool {
        self.supplied.contains(&Field::Grade)
    }

    /// Each person as they would stand on `list` after the import. Someone who has left is not added.
    pub fn students(&self, list: &List) -> Result<Vec<Student>, Error> {
        let mut findings = Findings::default();
        let mut students = Vec::with_capacity(self.people.len());
        for listed in self.people.iter().filter(|listed| !listed.has_left || list.student(&listed.id).is_some()) {
            let student = self.student(listed, list.student(&listed.id).and_then(|person| person.student.as_deref()));
            if let Some(fault) = fault(&student) {
                findings.shared_problem(listed.row, &listed.later_rows, None, format!("{} {fault}", quote(&listed.id)));
            }
            students.push(student);
        }
        findings.finish().map(|_| students)
    }

    /// The `known` student with the fields that this file supplies laid over them.
    pub fn student(&self, listed: &Listed, known: Option<&Student>) -> Student {
        let new = || Student::new(listed.id.as_str(), Contact::default(), Record::default());
        let mut student = known.cloned().unwrap_or_else(new);
        student.account.withdrawn &= listed.has_left || !self.is_whole();
        let (contact, record) = (&mut student.contact, &mut student.record);
        for field in &self.supplied {
            match field {
                // Nobody on a roster is without an address, so a blank cannot clear one.
                Field::Email if listed.contact.email.is_some() => contact.email.clone_from(&listed.contact.email),
                Field::Phone => contact.phone.clone_from(&listed.contact.phone),
                Field::Name => contact.name.clone_from(&listed.contact.name),
                Field::Language => contact.language.clone_from(&listed.contact.language),
                Field::Groups => replace_items(&mut record.groups, &listed.record.groups),
                Field::Completed => replace_items(&mut record.completed, &listed.record.completed),
                Field::InProgress => replace_items(&mut record.in_progress, &listed.record.in_progress),
                Field::Holds => replace_items(&mut record.holds, &listed.record.holds),
                Field::MaxCredits => record.max_credits = listed.record.max_credits,
                Field::OpensAt => record.opens_at = listed.record.opens_at,
                Field::Grades => record.grades.clone_from(&listed.record.grades),
                Field::Advisers => replace_items(&mut record.advisers, &listed.record.advisers),
                _ => {}
            }
        }
        listed.grades.iter().for_each(|(grade, course)| grade.apply(course, record));
        student
    }
}

/// Someone whom staff have since put back is no longer left out.
pub(crate) fn was_erased(id: &str, list: &List, erased: &HashSet<ContactKey>) -> bool {
    list.student(id).is_none() && erased.contains(&ContactKey::of_roster_id(list.head().salt, id))
}

/// The same items in another order are no change.
fn replace_items<T: Clone + PartialEq>(kept: &mut Vec<T>, new: &[T]) {
    if kept.len() != new.len() || !new.iter().all(|item| kept.contains(item)) {
        *kept = new.to_vec();
    }
}

fn fault(Student { contact, record, .. }: &Student) -> Option<String> {
    if contact.email.is_none() {
        return Some("is not on the roster yet, and has no `email` to be added with".into());
    }
    let lists = [
        (Field::Groups, record.groups.len(), limit::ITEMS),
        (Field::Completed, record.completed.len(), limit::COURSES),
        (Field::InProgress, record.in_progress.len(), limit::ITEMS),
        (Field::Holds, record.holds.len(), limit::ITEMS),
        (Field::Grades, record.grades.len(), limit::COURSES),
        (Field::Advisers, record.advisers.len(), limit::ITEMS),
    ];
    let (field, _, most) = lists.into_iter().find(|(_, count, most)| count > most)?;
    Some(format!("would have more than {most} items in `{}`", field.name()))
}
