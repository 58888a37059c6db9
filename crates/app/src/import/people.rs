//! A roster, or facts about the people on it.

use std::collections::{BTreeMap, HashSet};

use seatline_core::{List, PersonId, Student};
use seatline_engine::import::SHOWN;
use seatline_tables::{Roster, Source, Survey};
use seatline_words::english::counted;
use serde::Serialize;
use serde_json::json;

use super::report::{Heading, local, text};
use super::{Fault, Job, Prepared, Report};

pub fn prepare(job: &Job, file: impl Source, survey: &mut Survey) -> Result<Prepared, Fault> {
    let roster = Roster::read_for(file, &job.options, &job.list, &job.erased, survey)?;
    job.check_is_whole(&roster.reading)?;
    if job.choices.sync && roster.has_grades() {
        return Err(Fault::SyncsGrades);
    }
    let (mut students, erased) = (roster.students(&job.list)?, roster.erased);
    let leaving = if job.choices.sync { leaving(&job.list, &roster) } else { Vec::new() };
    let gone: HashSet<&str> = leaving.iter().filter_map(|person| Some(&*job.list.student_of(*person)?.id)).collect();
    students.retain(|student| !gone.contains(&*student.id));
    let shared = shared_addresses(&job.list, &students, &gone);
    let (sample, coverage) = (sample(&job.list, &students), coverage(&students));
    let (count, withdrawn) = (students.len(), withdrawn(&job.list, &leaving));
    let plan = job.engine.imports().plan_people(&job.list, job.actor, students, &leaving, job.choices.is_silent)?;

    let (preview, people, fields) = (&plan.preview, roster.people.len() + erased, roster.fields());
    let mut tally = vec![(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    tally.extend((erased > 0).then_some((erased, "erased")));
    tally.extend(job.choices.sync.then_some((withdrawn.len(), "withdrawn")));
    let facts = json!({"people": people, "fields": fields, "erased": erased, "shared_addresses": shared, "withdrawn": withdrawn});
    let mut report = Report::new(&roster.reading, [facts, json!(preview)], &tally);
    let (rows, people) = (counted(roster.reading.rows, "row"), counted(people, "student"));
    report.say(format!("Read {rows} into {people}, with these fields: {}.", fields.join(", ")));
    report.cover(count, "student", &coverage);
    let have_left = roster.people.iter().filter(|listed| listed.has_left).count();
    if have_left > 0 && !job.choices.sync {
        report.say(format!(
            "The file marks {} as having left. They are not added, and only a sync withdraws those who are here.",
            counted(have_left, "student")
        ));
    }
    report.show(
        "sample",
        "A few as they will stand",
        ["ID", "Name", "Email", "Groups", "Holds", "Completed", "May begin"],
        sample,
    );
    report.bind(&leaving);
    report.list(
        Heading::Effect("withdrawn, signed out and told so"),
        &withdrawn,
        |Withdrawn { person, name, pools }| {
            let seats = (!pools.is_empty()).then(|| format!(", who leaves {}", pools.join(", ")));
            format!("{person}{}{}", text(name.as_ref().map(|name| format!(" ({name})"))), text(seats))
        },
    );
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
    let current =
        job.list.people().filter_map(|person| person.student.as_ref()).filter(|it| !it.account.withdrawn).count();
    let blocked = job.check_share(withdrawn.len(), current, "student");
    Ok(job.prepared(plan.into(), &roster.reading, report, blocked))
}

/// The students whom the roster lacks or marks as having left. One who is withdrawn may still have seats, if an
/// earlier sync was cut short.
fn leaving(list: &List, roster: &Roster) -> Vec<PersonId> {
    let here: HashSet<_> =
        roster.people.iter().filter(|listed| !listed.has_left).map(|listed| listed.id.as_str()).collect();
    let is_leaving = |person: &PersonId| {
        let student = list.student_of(*person).filter(|student| !here.contains(&*student.id));
        student.is_some_and(|student| !student.account.withdrawn || list.entries_of(*person).next().is_some())
    };
    list.people().map(|person| person.id).filter(is_leaving).collect()
}

#[derive(Serialize)]
struct Withdrawn {
    person: String,
    name: Option<String>,
    /// Those that they hold or wait for.
    pools: Vec<String>,
}

fn withdrawn(list: &List, leaving: &[PersonId]) -> Vec<Withdrawn> {
    let of = |person: &PersonId| {
        let student = list.student_of(*person)?;
        let pools =
            list.entries_of(*person).flat_map(|entry| entry.pools()).map(|pool| list.pool(*pool).spec.code.clone());
        Some(Withdrawn { person: student.id.to_string(), name: student.contact.name.clone(), pools: pools.collect() })
    };
    leaving.iter().filter_map(of).collect()
}

fn sample(list: &List, students: &[Student]) -> Vec<[String; 7]> {
    let row = |Student { id, contact, record, .. }: &Student| {
        let [groups, holds, completed] =
            [&record.groups, &record.holds, &record.completed].map(|items| items.join("; "));
        let opening = local(record.opens_at, &list.head().time_zone);
        [id.to_string(), text(contact.name.as_ref()), text(contact.email.as_ref()), groups, holds, completed, opening]
    };
    students.iter().step_by(students.len().div_ceil(SHOWN).max(1)).map(row).collect()
}

fn coverage(students: &[Student]) -> [(&'static str, usize, &'static str); 4] {
    let count = |test: fn(&Student) -> bool| students.iter().filter(|student| test(student)).count();
    [
        ("groups", count(|student| !student.record.groups.is_empty()), "a group"),
        ("holds", count(|student| !student.record.holds.is_empty()), "a hold"),
        ("completed", count(|student| !student.record.completed.is_empty()), "completed courses"),
        ("opens_at", count(|student| student.record.opens_at.is_some()), "a time ticket"),
    ]
}

#[derive(Serialize)]
struct SharedAddress {
    email: String,
    /// Roster ids.
    people: Vec<String>,
}

/// The file's addresses that more than one student would have, counting those whom the file leaves as they are.
fn shared_addresses(list: &List, students: &[Student], gone: &HashSet<&str>) -> Vec<SharedAddress> {
    let in_file: HashSet<&str> = students.iter().map(|student| &*student.id).chain(gone.iter().copied()).collect();
    let mut owners: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for student in students.iter().filter(|student| !student.account.withdrawn) {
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
