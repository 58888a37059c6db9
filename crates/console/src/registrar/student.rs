//! One student: their record and schedule, acting for them, and lifting rules.

use axum::response::Response;
use seatline_app::entries::Acted;
use seatline_app::new_entry::NewEntry;
use seatline_app::records;
use seatline_app::{UseCase, entries, ids, people};
use seatline_core::{AccountChange, Override, PersonId, Role, Rule, Student};
use seatline_core::{Decision, Effect};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

use super::{petitions, rule_name, windows};
use crate::entries::{labels, status_badge, timeline};
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{StaffRequest, attention};

const MOST_EVENTS: usize = 1_000;
const VIEWS_SHOWN: usize = 20;
const WITHDRAWN: &str = "Withdrawn, because a synced roster no longer had them. They cannot sign in or enroll. Saving \
                         their record, or importing a roster that has them, puts them back without their seats.";

fn student<'a>(request: &'a StaffRequest, path: &Path) -> Result<(PersonId, &'a Student)> {
    let person = path.last.parse().ok().and_then(PersonId::new);
    person
        .and_then(|person| Some((person, request.list.student_of(person)?)))
        .ok_or_else(|| Problem::not_found("student"))
}

pub(super) async fn show_student(request: StaffRequest, path: Path) -> Result<Screen> {
    let (person, student) = student(&request, &path)?;
    records::note_view(&request.site.engine, &request.list, person, request.actor()).await?;
    let (here, is_manager) = (request.at(format_args!("/students/{person}")), request.role >= Role::Manager);
    let (list, events) =
        records::events(&request.site.engine, &request.handle, records::Subject::Person(person), 0, MOST_EVENTS)
            .await?;
    let revoke = Form::post(format!("{here}/revoke")).or("Sign them out everywhere", "revoke");
    let caution = if student.account.withdrawn { Some(WITHDRAWN.into()) } else { shared_address(&request, student) };
    let record = Panel::new("Record").call_out(Tone::Warning, caution).facts(record(&request, student));
    Ok((request
        .screen(student.contact.name.as_deref().unwrap_or(&student.id))
        .within("Students", request.at("/students")))
    .aside(is_manager.then(|| {
        Link::new("Edit the record", request.at(format_args!("/students/record?of={}", encoded(&student.id))))
    }))
    .panels(attention::dead_address(&request, &list, person, &here))
    .panel(if is_manager { record.form(revoke) } else { record })
    .panel(schedule(&request, person, &here))
    .panel(overrides(&request, student, &here))
    .panels(advice(&request, student, &here))
    .panels((!student.account.petitions.is_empty()).then(|| {
        Panel::new("Petitions").table(petitions::table(
            &request,
            student.account.petitions.iter().map(|it| (person, it)),
            "",
        ))
    }))
    .panel(Panel::new("Changes to the record").table(timeline(&request, &list, &events).await?))
    .panel(views(&request, person).await?))
}

fn advice(request: &StaffRequest, student: &Student, here: &str) -> Option<Panel> {
    let panel = Panel::new("Allowed by an adviser")
        .say(Some(ENGLISH.advice(&request.list, student)).filter(|it| !it.is_empty())?.join(" "));
    let form = Form::post(format!("{here}/unadvise")).or("Take it back", "unadvise");
    Some(if request.role >= Role::Manager { panel.form(form) } else { panel })
}

async fn views(request: &StaffRequest, person: PersonId) -> Result<Panel> {
    let mut rows = Vec::new();
    for (at, actor) in records::views(&request.site.engine, &request.list, person, 0, VIEWS_SHOWN).await? {
        rows.push([Cell::text(request.when(at)), Cell::text(request.name_of(actor).await?)]);
    }
    let about = format!("The latest {VIEWS_SHOWN}. The API has them all.");
    Ok(Panel::new("Who has seen this record").say(about).table(Table::new(["When", "Who"], "").rows(rows)))
}

fn shared_address(request: &StaffRequest, student: &Student) -> Option<String> {
    let owners = request.list.students_with_address(student.contact.email.as_ref()?);
    let other = owners.filter_map(|person| request.list.student_of(person)).find(|other| other.id != student.id)?;
    Some(format!("Student {} has the same email address, so neither can sign in by an emailed link.", other.id))
}

fn record(request: &StaffRequest, student: &Student) -> [(&'static str, Cell); 10] {
    let (Student { id, contact, record, account }, settings) = (student, request.list.settings());
    let cart: Vec<_> = account.cart.iter().map(|item| request.list.pool(item.pool).spec.label()).collect();
    [
        ("Student id", Cell::text(id)),
        ("Email", Cell::maybe(contact.email.as_ref().map(|email| email.as_str()))),
        ("Groups", Cell::text(record.groups.join(", "))),
        ("Advisers", Cell::text(Vec::from_iter(record.advisers.iter().map(|it| it.as_str())).join(", "))),
        ("Holds", Cell::text(Vec::from_iter(student.holds().cloned()).join(", "))),
        ("May begin", Cell::maybe(windows::opening_in_words(request, student))),
        ("Credit limit", Cell::maybe(settings.credit_limit_for(Some(student)))),
        ("Completed", Cell::text(record.completed_with_grades().join(", "))),
        ("In progress", Cell::text(record.in_progress.join(", "))),
        ("In their cart", Cell::text(cart.join(", "))),
    ]
}

fn schedule(request: &StaffRequest, person: PersonId, here: &str) -> Panel {
    let list = &*request.list;
    let rows = list.entries_of(person).map(|entry| {
        let obstacles: Vec<_> = list
            .obstacles(entry, request.site.engine.now())
            .into_iter()
            .map(|refusal| ENGLISH.refusal(&refusal))
            .collect();
        let sections = Cell::text(labels(list, entry.pools())).to(request.entry_page(entry.id));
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
    if request.role >= Role::Host { panel.say(about).form(form.submit("Enroll them")) } else { panel }
}

fn overrides(request: &StaffRequest, student: &Student, here: &str) -> Panel {
    let is_manager = request.role >= Role::Manager;
    let row = |&Override { rule, pool }: &Override| {
        let spec = pool.map(|pool| &request.list.pool(pool).spec);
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

/// Runs the use case that a form on the student's page comes to, and leads back there either way.
async fn act<T>(
    request: StaffRequest,
    path: Path,
    Posted(answers, key): Posted,
    news: fn(&T) -> &'static str,
    use_case: impl FnOnce(&StaffRequest, PersonId, &Answers) -> Result<UseCase<T>>,
) -> Result<Response> {
    let (person, _) = student(&request, &path)?;
    let done = async { request.run(use_case(&request, person, &answers)?, &key).await };
    Ok(match done.await {
        Ok(done) => request.done(&request.at(format_args!("/students/{person}")), news(&done.value)),
        Err(problem) => show_student(request.clone(), path).await?.refused(&answers, problem),
    })
}

pub(super) async fn enroll(request: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    let news = |acted: &Acted| match acted.effect {
        Effect::Unchanged => "They already had that, so nothing was changed.",
        _ => "Their schedule has been updated.",
    };
    act(request, path, posted, news, |request, person, answers| {
        let new = NewEntry {
            person: Some(ids::person_text(&request.list, person)),
            pools: Some(answers.items("pools")),
            wait: Some(answers.flag("wait")),
            credits: answers.credits("credits")?,
            entry_reason: answers.string("reason"),
            ..NewEntry::default()
        };
        Ok(entries::add(&request.site.engine, &request.site.links, &request.list, new)?)
    })
    .await
}

pub(super) async fn lift_rule(request: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    act(
        request,
        path,
        posted,
        |_| "The rule is lifted.",
        |_, person, answers| {
            let change = AccountChange::Override {
                rule: answers.require("rule")?,
                pool: answers.string("pool"),
                note: answers.string("reason"),
            };
            Ok(people::change_account(person, change))
        },
    )
    .await
}

pub(super) async fn withdraw(request: StaffRequest, path: Path, query: Answers, posted: Posted) -> Result<Response> {
    act(
        request,
        path,
        posted,
        |_| "The override is withdrawn.",
        |_, person, _| {
            let change = AccountChange::WithdrawOverride {
                rule: query.require("rule")?,
                pool: query.string("pool"),
                note: None,
            };
            Ok(people::change_account(person, change))
        },
    )
    .await
}

pub(super) async fn withdraw_advice(request: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    let withdraw = |_: &StaffRequest, person, _: &Answers| Ok(people::decide(person, Decision::WithdrawAdvice));
    act(request, path, posted, |_| "It is taken back. They keep their seats.", withdraw).await
}

pub(super) async fn revoke(request: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    act(
        request,
        path,
        posted,
        |_| "They are signed out everywhere.",
        |_, person, _| Ok(people::change_account(person, AccountChange::RevokeSignIns)),
    )
    .await
}

pub(super) async fn unsuppress(request: StaffRequest, path: Path, posted: Posted) -> Result<Response> {
    let mend = |request: &StaffRequest, person, _: &Answers| {
        let address = request.list.student_of(person).and_then(|student| student.contact.email.clone());
        Ok(people::mend_address(person, address.ok_or_else(|| Problem::not_found("address"))?))
    };
    act(request, path, posted, |_| "Mail goes to this address again.", mend).await
}
