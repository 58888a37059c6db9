//! The roster: finding students, and adding or editing one by hand.

use axum::response::Response;
use seatline_app::ids;
use seatline_app::people;
use seatline_app::records;
use seatline_core::input::tidy;
use seatline_core::{Contact, Credits, Invalid, PersonId, Record, Role, Status, Student};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::english::counted;

use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table};
use crate::{StaffRequest, languages};

const PAGE: usize = 50;

pub(super) async fn list_students(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (list, skip) = (&*request.list, answers.skip()?);
    let words: Vec<_> =
        answers.text("q").unwrap_or_default().split_whitespace().take(5).map(str::to_lowercase).collect();
    let (group, window) = (answers.text("group"), answers.text("window"));
    let is_in_view = |student: &Student| match (group, window) {
        (Some(group), _) => student.is_in(group),
        (None, Some("own")) => student.record.opens_at.is_some(),
        (None, Some("none")) => list.settings().window_for(student).is_none(),
        _ => true,
    };
    let view = match (group, window) {
        (Some(group), _) => format!(" These are the ones in “{group}”."),
        (None, Some("own")) => " These are the ones with a registration time of their own.".into(),
        (None, Some("none")) => " These are the ones with no window.".into(),
        _ => String::new(),
    };
    let matches = |student: &Student| {
        let Contact { name, email, .. } = &student.contact;
        let texts =
            [&*student.id, name.as_deref().unwrap_or_default(), email.as_ref().map_or("", |email| email.as_str())];
        is_in_view(student) && words.iter().all(|word| texts.iter().any(|text| text.to_lowercase().contains(word)))
    };
    let students =
        list.roster().filter_map(|person| Some((person, list.student_of(person).filter(|student| matches(student))?)));
    let mut students: Vec<_> = students.skip(skip).take(PAGE + 1).collect();
    let more = (students.len() > PAGE).then(|| Link::new("Next", answers.skipping(skip + PAGE)));
    students.truncate(PAGE);
    let row = |(person, student): (PersonId, &Student)| {
        let with_status = |status| list.entries_of(person).filter(move |entry| entry.status == status);
        let name = Cell::text(student.contact.name.as_deref().unwrap_or(&student.id))
            .to(request.at(format_args!("/students/{person}")));
        [
            name.note(student.contact.email.as_ref().map(|email| email.as_str())),
            Cell::text(&student.id),
            Cell::text(student.record.groups.join(", ")),
            Cell::text(Vec::from_iter(student.holds().cloned()).join(", ")),
            Cell::figure(with_status(Status::Joined).map(|entry| list.credits_of(entry)).sum::<Credits>()),
            Cell::count(with_status(Status::Waiting).count()),
        ]
    };
    let when_empty = if list.roster().len() == 0 {
        "The roster is empty. Import it from a file, or add a student."
    } else {
        "No student matches."
    };
    let table = Table::new(["Student", "Id", "Groups", "Holds", "Credits", "Lines"], when_empty)
        .rows(students.into_iter().map(row))
        .more(more);
    let search = Form::get(request.at("/students"))
        .inline()
        .hiding(answers.pairs().filter(|(name, _)| ["group", "window"].contains(name)))
        .with([Control::of("search", "q", "Name, email or id")])
        .submit("Search");
    Ok((request.screen("Students").about(format!("{} on the roster.{view}", counted(list.roster().len(), "student"))))
        .aside(
            (request.role >= Role::Manager).then(|| Link::new("Add a student", request.at("/students/record")).main()),
        )
        .panel(Panel::bare().form(search.answered(&answers)).table(table)))
}

/// With `?of=` and a roster id it edits that student, and without one it adds another.
pub(super) async fn show_record(request: StaffRequest, answers: Answers) -> Result<Screen> {
    if let Some(person) = answers.text("of").and_then(|id| request.list.student(id)) {
        records::note_view(&request.site.engine, &request.list, person.id, request.actor()).await?;
    }
    Ok(record_page(&request, &answers))
}

fn record_page(request: &StaffRequest, answers: &Answers) -> Screen {
    let student = answers.text("of").and_then(|id| request.list.student(id)?.student.as_deref());
    let (contact, record) =
        student.map(|student| (student.contact.clone(), student.record.clone())).unwrap_or_default();
    let listing =
        |name, label, items: &[String]| Control::area(name, label).value(items.join("\n")).hint("One on each line.");
    let form = (Form::edit(request.at("/students/record")).hiding(student.map(|student| ("of", &student.id))))
        .with(student.is_none().then(|| Control::text("id", "Student id").required()))
        .with([
            Control::text("name", "Name").maybe(contact.name),
            Control::of("email", "email", "Email address")
                .maybe(contact.email.as_ref().map(|email| email.as_str()))
                .required(),
            Control::of("tel", "phone", "Phone number").maybe(contact.phone.as_ref().map(|phone| phone.as_str())),
            listing("groups", "Groups", &record.groups),
            listing("holds", "Holds", &record.holds),
            listing("completed", "Completed courses", &record.completed),
            listing(
                "grades",
                "Their grades",
                &Vec::from_iter(record.grades.iter().map(|(course, grade)| format!("{course}={grade}"))),
            )
            .hint("One on each line, such as CS 101=B+. A completed course with none meets any least grade."),
            listing(
                "advisers",
                "Advisers' email addresses",
                &Vec::from_iter(record.advisers.iter().map(|it| it.as_str().to_owned())),
            )
            .hint("One on each line. Each can sign in and see this record."),
            listing("in_progress", "Courses in progress", &record.in_progress),
            Control::credits("max_credits", "Their own credit limit", record.max_credits),
            Control::instant("opens_at", "Their own registration time", &request.head().time_zone, record.opens_at),
        ])
        .with(languages::control(request.list.settings(), contact.language.as_ref()));
    let title = student.map_or("Add a student".into(), |student| {
        format!("Edit {}", student.contact.name.as_deref().unwrap_or(&student.id))
    });
    request.screen(title).within("Students", request.at("/students")).panel(Panel::default().form(form.submit("Save")))
}

pub(super) async fn save_record(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = record_page(&request, &answers);
    let saved = async {
        page.merge(&mut answers)?;
        save(&request, &answers, &key).await
    };
    match saved.await {
        Ok(person) => request.done(&request.at(format_args!("/students/{person}")), "Saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}

async fn save(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<PersonId> {
    let email = answers.require("email")?;
    let id = answers.string("of").map_or_else(|| answers.require::<String>("id"), Ok)?;
    if id.starts_with(ids::PERSON_PREFIX) {
        return Err(Invalid::new("id", format!("must not begin with {}", ids::PERSON_PREFIX)).into());
    }
    let lines = |name| answers.lines(name).map(str::to_owned).collect();
    let contact = Contact {
        email: Some(email),
        phone: answers.parse("phone")?,
        name: tidy("name", answers.string("name"))?,
        applicant: None,
        language: answers.parse("language")?,
    };
    let grade = |line: &str| {
        let (course, grade) = line.rsplit_once('=')?;
        Some((course.trim().to_owned(), grade.trim().to_uppercase().parse().ok()?))
    };
    let grades: Option<_> = answers.lines("grades").map(grade).collect();
    let record = Record {
        groups: lines("groups"),
        holds: lines("holds"),
        completed: lines("completed"),
        grades: grades
            .ok_or_else(|| Invalid::new("grades", "must have a course, = and a passing grade on each line"))?,
        advisers: answers.addresses("advisers")?,
        in_progress: lines("in_progress"),
        max_credits: answers.credits("max_credits")?,
        opens_at: answers.instant("opens_at", &request.head().time_zone)?,
    };
    let student = Student::new(id, contact, record);
    let saving = if answers.flag("of") { people::put_student(student) } else { people::add_student(student) };
    Ok(request.run(saving, key).await?.value.id)
}
