//! A roster, or facts about the people on it.

use std::collections::{BTreeMap, HashSet};

use seatline_core::{ContactKey, List, Student};
use seatline_notify::wording::counted;
use seatline_tables::{Roster, Survey};
use serde::Serialize;
use serde_json::json;

use super::{Fault, Job, Prepared, Report};

pub fn prepare(
    job: &Job,
    bytes: Vec<u8>,
    erased: &HashSet<ContactKey>,
    survey: &mut Survey,
) -> Result<Prepared, Fault> {
    let roster = Roster::read_for(&bytes, &job.manner, &job.list, erased, survey)?;
    let (students, erased) = (roster.students(&job.list)?, roster.erased);
    let shared = shared_addresses(&job.list, &students);
    let plan = job.engine.plan_people(&job.list, job.actor, students)?;

    let (preview, people, fields) = (&plan.preview, roster.people.len() + erased, roster.fields());
    let mut tally = vec![(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    tally.extend((erased > 0).then_some((erased, "erased")));
    let facts = json!({"people": people, "fields": fields, "erased": erased, "shared_addresses": shared});
    let mut report = Report::new(&roster.reading, [facts, json!(preview)], &tally);
    let (rows, people) = (counted(roster.reading.rows, "row"), counted(people, "student"));
    report.say(format!("Read {rows} into {people}, with these fields: {}.", fields.join(", ")));
    if erased > 0 {
        let students = counted(erased, "student");
        report.say(format!("Left out {students} whose data has been erased. Add by hand any who have come back."));
    }
    if !shared.is_empty() {
        let students = counted(shared.iter().map(|shared| shared.people.len()).sum(), "student");
        report.warning = Some(format!(
            "{students} share an email address with another, and cannot sign in by an emailed link until each has their own."
        ));
    }
    report.list("Addresses that students share", &shared, |SharedAddress { email, people }| {
        format!("{email}: {}", people.join(", "))
    });
    report.list_students(&preview.promoted, &preview.unqualified);
    Ok(Prepared::rehearsed(plan, report))
}

#[derive(Serialize)]
struct SharedAddress {
    email: String,
    /// Roster ids.
    people: Vec<String>,
}

/// The file's addresses that more than one student would have, counting those whom the file leaves as they are.
fn shared_addresses(list: &List, students: &[Student]) -> Vec<SharedAddress> {
    let in_file: HashSet<&str> = students.iter().map(|student| &*student.id).collect();
    let mut owners: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for student in students {
        let Some(email) = &student.contact.email else { continue };
        let others = || {
            let known = list.students_with_address(email).filter_map(|person| list.student_of(person));
            known.filter(|other| !in_file.contains(&*other.id)).map(|other| other.id.to_string()).collect()
        };
        owners.entry(email.routable().to_lowercase()).or_insert_with(others).push(student.id.to_string());
    }
    let shared = owners.into_iter().filter(|(_, people)| people.len() > 1);
    shared.map(|(email, people)| SharedAddress { email, people }).collect()
}
