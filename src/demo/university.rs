//! A made-up university part way through registration. It comes out the same every time.

use std::time::Duration;

use anyhow::Result;
use seatline_core::{Command, Contact, PoolSpec, Record, Signup, Student, Time, Who};
use seatline_engine::DryRun;
use serde_json::{Value, json};

use super::lists::contact;

pub const NEWCOMER: &str = "you";
/// Teaches economics and every independent study, and advises those who major in economics.
const PROFESSOR: &str = "professor@example.com";
const STUDENTS: usize = 500;
const COURSES_EACH: usize = 4;

/// Each subject's titles, by rising number. A subject with labs has them in its first two courses.
#[rustfmt::skip]
const SUBJECTS: [(&str, bool, [&str; 6]); 10] = [
    ("ART", false, ["Drawing", "Colour and Form", "Printmaking", "Photography", "Art Since 1900", "Sculpture Studio"]),
    ("BIO", true, ["Cells and Molecules", "Ecology", "Genetics", "Human Physiology", "Marine Biology", "Immunology"]),
    ("CHEM", true, ["General Chemistry", "Chemistry of Materials", "Organic Chemistry", "Spectroscopy", "Biochemistry", "Catalysis"]),
    ("CS", false, ["Programming", "Data and Society", "Data Structures", "Machine Learning", "Databases", "Operating Systems"]),
    ("ECON", false, ["Microeconomics", "Macroeconomics", "Game Theory", "Money and Banking", "Market Design", "Econometrics"]),
    ("HIST", false, ["The Ancient World", "Revolutions", "The Silk Roads", "Cities and Empires", "History of Science", "The Cold War"]),
    ("MATH", false, ["Calculus", "Statistics", "Linear Algebra", "Probability", "Number Theory", "Real Analysis"]),
    ("PHIL", false, ["Logic", "Ethics", "Philosophy of Mind", "Justice and Fairness", "Theory of Knowledge", "Aesthetics"]),
    ("PHYS", true, ["Mechanics", "Astronomy", "Electricity and Magnetism", "Optics", "Relativity", "Quantum Mechanics"]),
    ("PSYC", false, ["Introduction to Psychology", "Child Development", "Cognition", "Sleep and Dreams", "Perception", "Social Psychology"]),
];
const NUMBERS: [u32; 6] = [101, 120, 210, 247, 310, 355];
/// The course that everyone wants.
const SOUGHT_AFTER: &str = "CS247-A";
const INSTRUCTORS: [&str; 11] =
    ["Abara", "Bergström", "Chen", "Duarte", "Eze", "Fontaine", "Haddad", "Iyer", "Kowalski", "Moreno", "Nakamura"];

fn date_after(now: Time, days: u64) -> String {
    now.plus(Duration::from_secs(days * 86_400)).timestamp().strftime("%F").to_string()
}

pub fn settings(now: Time) -> Value {
    let date = |days| date_after(now, days);
    let evening = |days| format!("{}T17:00:00Z", date(days));
    json!({
        "accent_color": "#0f5f73", "max_credits": 18, "max_lines": 3, "classes_from": date(21), "classes_until": date(126),
        "add_deadline": evening(35), "drop_deadline": evening(63),
    })
}

/// Spreads consecutive numbers over `0..count`.
fn scatter(number: usize, count: usize) -> usize {
    (((number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16).wrapping_pow(2) >> 24) as usize % count
}

fn lecture(slot: usize, room: &str) -> Value {
    let hour = [9, 10, 11, 13, 14, 15][scatter(slot, 6)];
    let (days, end) = match scatter(slot + 1_000, 2) {
        0 => (json!(["mon", "wed", "fri"]), format!("{hour:02}:50")),
        _ => (json!(["tue", "thu"]), format!("{:02}:20", hour + 1)),
    };
    json!([{"days": days, "start": format!("{hour:02}:00"), "end": end, "location": room}])
}

fn catalog(now: Time) -> Vec<Value> {
    let mut sections = Vec::new();
    for (subject, has_labs, titles) in SUBJECTS {
        for (level, (number, title)) in NUMBERS.into_iter().zip(titles).enumerate() {
            let (is_first_year, has_lab) = (level < 2, has_labs && level < 2);
            let section = |label: &str, component: &str, slot: usize| {
                json!({
                    "code": format!("{subject}{number}-{label}"), "course": format!("{subject} {number}"), "title": title,
                    "section": label, "component": component, "instructor": format!("Prof. {}", INSTRUCTORS[scatter(slot, INSTRUCTORS.len())]),
                    "instructor_emails": if subject == "ECON" { vec![PROFESSOR] } else { vec![] },
                })
            };
            for label in &["A", "B", "C"][..if is_first_year { 3 } else { 1 }] {
                let slot = sections.len();
                let mut section = section(label, "lecture", slot);
                section["capacity"] = [20, 24, 30, 40][scatter(slot + 2_000, 4)].into();
                section["credits"] = if has_lab { 3 } else { 4 }.into();
                section["meetings"] = lecture(slot, &format!("Hall {}", 1 + scatter(slot, 9)));
                section["bundle"] = if has_lab { json!(["lab"]) } else { json!([]) };
                match number {
                    210 | 247 => section["prerequisites"] = format!("{subject} 101 or {subject} 120").into(),
                    310 => {
                        section["reserved"] = json!([{"group": format!("{subject} majors"), "seats": 8, "release_at": format!("{}T09:00:00Z", date_after(now, 14))}])
                    }
                    355 => section["prerequisites"] = format!("{subject} 210 and (MATH 101 or MATH 120)").into(),
                    _ => {}
                }
                sections.push(section);
            }
            for (index, day) in ["mon", "tue", "wed", "thu"].into_iter().enumerate().filter(|_| has_lab) {
                let mut lab = section(&format!("L{}", index + 1), "lab", sections.len());
                (lab["capacity"], lab["credits"]) = (18.into(), 1.into());
                lab["meetings"] =
                    json!([{"days": [day], "start": "16:30", "end": "18:20", "location": "Science Wing"}]);
                sections.push(lab);
            }
        }
        sections.push(json!({
            "code": format!("{subject}490"), "course": format!("{subject} 490"), "title": "Independent Study", "section": "A",
            "capacity": 10, "credits": {"min": 1, "max": 4}, "permission_required": subject != "CS",
            "instructor_emails": [PROFESSOR],
        }));
    }
    sections
}

fn student(id: &str, name: &str, major: &str) -> Command {
    let completed = [format!("{major} 101"), "MATH 101".into(), "CS 120".into()].into();
    let advisers = PROFESSOR.parse().into_iter().filter(|_| major == "ECON").collect();
    let record = Record { groups: vec![format!("{major} majors")], completed, advisers, ..Record::default() };
    Command::PutStudent(Box::new(Student::new(id, Contact { name: Some(name.into()), ..contact(id) }, record)))
}

pub fn populate(dry_run: &mut DryRun, now: Time) -> Result<()> {
    let sections: Vec<PoolSpec> = serde_json::from_value(catalog(now).into())?;
    let lectures: Vec<_> =
        sections.iter().filter(|section| section.component.as_deref() == Some("lecture")).cloned().collect();
    dry_run.attempt(Command::ImportPools { pools: sections, fields: Vec::new() })?;
    dry_run.attempt(student(NEWCOMER, "Second-year student", "ECON"))?;
    for number in 0..STUDENTS {
        let id = format!("s{number}");
        dry_run.attempt(student(&id, &format!("Student {number}"), SUBJECTS[number % SUBJECTS.len()].0))?;
        let choices = (0..COURSES_EACH).map(|choice| {
            let lecture = &lectures[scatter(number * COURSES_EACH + choice, lectures.len())];
            let lab = format!("{}-L{}", lecture.course_name().replace(' ', ""), 1 + number % 4);
            [lecture.code.clone()].into_iter().chain(lecture.bundle.first().map(|_| lab)).collect()
        });
        for pools in (number % 10 == 0).then(|| vec![SOUGHT_AFTER.to_owned()]).into_iter().chain(choices) {
            let signup = Signup { pools, wait: Some(true), imported: true, ..Signup::new(Who::Contact(contact(&id))) };
            // Like real students, they ask for some things that the rules refuse.
            let _ = dry_run.attempt(Command::Join(Box::new(signup)));
        }
    }
    Ok(())
}
