//! One student: their record and schedule, acting for them, and lifting rules.

use axum::response::Response;
use seatline_app::records;
use seatline_core::{AccountChange, Command, Override, PersonId, Role, Rule, Signup, Student, Who};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

use super::{rule_name, windows};
use crate::StaffRequest;
use crate::entries::{labels, status_badge, timeline};
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};

const MOST_EVENTS: usize = 1_000;
const WITHDRAWN: &str = "Withdrawn, because a synced roster no longer had them. They cannot sign in or enroll. Saving \
                         their record, or importing a roster that has them, puts them back without their seats.";

fn student<'a>(desk: &'a StaffRequest, path: &Path) -> Result<(PersonId, &'a Student)> {
    let person = path.last.parse().ok().and_then(PersonId::new);
    person.and_then(|person| Some((person, desk.list.student_of(person)?))).ok_or_else(|| Problem::not_found("student"))
}

pub(super) async fn show_student(desk: StaffRequest, path: Path) -> Result<Screen> {
    let (person, student) = student(&desk, &path)?;
    let (here, is_manager) = (desk.at(format_args!("/students/{person}")), desk.role >= Role::Manager);
    let (list, events) =
        records::events(&desk.site.engine, &desk.handle, records::Subject::Person(person), 0, MOST_EVENTS).await?;
    let revoke = Form::post(format!("{here}/revoke")).or("Sign them out everywhere", "revoke");
    let caution = if student.account.withdrawn { Some(WITHDRAWN.into()) } else { shared_address(&desk, student) };
    let record = Panel::new("Record").call_out(Tone::Warning, caution).facts(record(&desk, student));
    Ok((desk.screen(student.contact.name.as_deref().unwrap_or(&student.id)).within("Students", desk.at("/students")))
        .aside(is_manager.then(|| {
            Link::new("Edit the record", desk.at(format_args!("/students/record?of={}", encoded(&student.id))))
        }))
        .panel(if is_manager { record.form(revoke) } else { record })
        .panel(schedule(&desk, person, &here))
        .panel(overrides(&desk, student, &here))
        .panel(Panel::new("Changes to the record").table(timeline(&desk, &list, &events).await?)))
}

fn shared_address(desk: &StaffRequest, student: &Student) -> Option<String> {
    let owners = desk.list.students_with_address(student.contact.email.as_ref()?);
    let other = owners.filter_map(|person| desk.list.student_of(person)).find(|other| other.id != student.id)?;
    Some(format!("Student {} has the same email address, so neither can sign in by an emailed link.", other.id))
}

fn record(desk: &StaffRequest, student: &Student) -> [(&'static str, Cell); 9] {
    let (Student { id, contact, record, account }, settings) = (student, desk.list.settings());
    let cart: Vec<_> = account.cart.iter().map(|item| desk.list.pool(item.pool).spec.label()).collect();
    [
        ("Student id", Cell::text(id)),
        ("Email", Cell::maybe(contact.email.as_ref().map(|email| email.as_str()))),
        ("Groups", Cell::text(record.groups.join(", "))),
        ("Holds", Cell::text(record.holds.join(", "))),
        ("May begin", Cell::maybe(windows::opening_in_words(desk, student))),
        ("Credit limit", Cell::maybe(settings.credit_limit_for(Some(student)))),
        ("Completed", Cell::text(record.completed.join(", "))),
        ("In progress", Cell::text(record.in_progress.join(", "))),
        ("In their cart", Cell::text(cart.join(", "))),
    ]
}

fn schedule(desk: &StaffRequest, person: PersonId, here: &str) -> Panel {
    let list = &*desk.list;
    let rows = list.entries_of(person).map(|entry| {
        let obstacles: Vec<_> = list
            .obstacles(entry, desk.site.engine.now())
            .into_iter()
            .map(|refusal| ENGLISH.refusal(&refusal))
            .collect();
        let sections = Cell::text(labels(list, entry.pools())).to(desk.entry_page(entry.id));
        let position =
            list.position(entry).map(|position| format!("#{} in line. {}", grouped(position), obstacles.join(" ")));
        [sections, status_badge(entry.status).note(position), Cell::figure(list.credits_of(entry))]
    });
    let panel = Panel::new("Schedule")
        .table(Table::new(["Sections", "Status", "Credits"], "They have no seats and are in no line.").rows(rows));
    let form = Form::post(format!("{here}/enroll")).inline().with([
        Control::text("pools", "Section codes").required(),
        Control::credits("credits", "Credits, if variable", None),
        Control::text("reason", "Reason"),
        Control::check("wait", "Wait if full", false),
    ]);
    let about = "Enroll them under the same rules as they would meet, and they are emailed. Part a lecture and its lab with a comma.";
    if desk.role >= Role::Host { panel.say(about).form(form.submit("Enroll them")) } else { panel }
}

fn overrides(desk: &StaffRequest, student: &Student, here: &str) -> Panel {
    let is_manager = desk.role >= Role::Manager;
    let row = |&Override { rule, pool }: &Override| {
        let spec = pool.map(|pool| &desk.list.pool(pool).spec);
        let action = format!("{here}/withdraw?rule={rule}&pool={}", encoded(spec.map_or("", |spec| &spec.code)));
        let cells = [Cell::text(rule_name(rule)), Cell::text(spec.map_or("Every section".into(), |spec| spec.label()))];
        cells.into_iter().chain(is_manager.then(|| Cell::button("Withdraw", action)))
    };
    let columns = ["Rule", "Lifted in"].into_iter().chain(is_manager.then_some("Action"));
    let panel = Panel::new("Overrides")
        .table(Table::new(columns, "No rule is lifted for them.").rows(student.account.overrides.iter().map(row)));
    let form = Form::post(format!("{here}/override")).inline().with([
        Control::menu("rule", "Rule", Rule::ALL.iter().map(|rule| (rule, rule_name(*rule)))),
        Control::text("pool", "Section code, or blank for all"),
        Control::text("reason", "Why"),
    ]);
    if is_manager { panel.form(form.or("Lift the rule", "lift")) } else { panel }
}

/// Runs the command that a form on the student's page comes to, and leads back there either way.
async fn act(
    desk: StaffRequest,
    path: Path,
    Posted(answers, key): Posted,
    news: &str,
    command: impl FnOnce(PersonId, &Answers) -> Result<Command>,
) -> Result<Response> {
    let (person, _) = student(&desk, &path)?;
    let done = async { desk.submit(command(person, &answers)?, &key).await };
    Ok(match done.await {
        Ok(_) => desk.done(&desk.at(format_args!("/students/{person}")), news),
        Err(problem) => show_student(desk.clone(), path).await?.refused(&answers, problem),
    })
}

pub(super) async fn enroll(desk: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    act(desk, path, posted, "Their schedule has been updated.", |person, answers| {
        let (pools, wait, note) = (answers.items("pools"), Some(answers.flag("wait")), answers.string("reason"));
        let signup =
            Signup { pools, wait, note, credits: answers.credits("credits")?, ..Signup::new(Who::Person(person)) };
        Ok(Command::Join(Box::new(signup)))
    })
    .await
}

pub(super) async fn lift_rule(desk: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    act(desk, path, posted, "The rule is lifted.", |person, answers| {
        let change = AccountChange::Override {
            rule: answers.require("rule")?,
            pool: answers.string("pool"),
            note: answers.string("reason"),
        };
        Ok(Command::Account { person, change })
    })
    .await
}

pub(super) async fn withdraw(desk: StaffRequest, path: Path, query: Answers, posted: Posted) -> Result<Response> {
    act(desk, path, posted, "The override is withdrawn.", |person, _| {
        let change =
            AccountChange::WithdrawOverride { rule: query.require("rule")?, pool: query.string("pool"), note: None };
        Ok(Command::Account { person, change })
    })
    .await
}

pub(super) async fn revoke(desk: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    act(desk, path, posted, "They are signed out everywhere.", |person, _| {
        Ok(Command::Account { person, change: AccountChange::RevokeSignIns })
    })
    .await
}
