//! Students' petitions: the registrar's own queue, and everyone else's.

use axum::response::Response;
use seatline_app::people;
use seatline_core::{Decider, Decision, List, PersonId, Petition, PetitionState, Role};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::ENGLISH;
use seatline_words::english::capitalised;

use super::rule_name;
use super::survey::{PAGE, next};
use crate::StaffRequest;
use crate::entries::labels;
use crate::ui::{Answers, Cell, Control, Form, Panel, Posted, Screen, Table, Tone};

const VIEWS: [(&str, &str); 3] =
    [("", "Open, for the registrar"), ("open", "Open, for anyone"), ("all", "All, newest first")];

fn decider(list: &List, person: PersonId, petition: &Petition) -> (Decider, String) {
    let found = list.student_of(person).map(|student| list.decider_of(student, petition.rule, petition.pool));
    let (decider, addresses) = found.unwrap_or((Decider::Registrar, Vec::new()));
    (decider, Vec::from_iter(addresses.iter().map(|address| address.as_str())).join(", "))
}

fn student(request: &StaffRequest, person: PersonId) -> Cell {
    let name = request.list.student_of(person).map(|it| it.contact.name.as_deref().unwrap_or(&it.id));
    Cell::maybe(name).to(request.at(format_args!("/students/{person}")))
}

fn badge(state: PetitionState) -> Cell {
    match state {
        PetitionState::Open => Cell::badge("Open", Tone::Warning),
        PetitionState::Approved => Cell::badge("Approved", Tone::Good),
        _ => Cell::text(capitalised(state.as_str())),
    }
}

pub(super) fn table<'a>(
    request: &StaffRequest,
    petitions: impl Iterator<Item = (PersonId, &'a Petition)>,
    when_empty: &str,
) -> Table {
    let row = |(person, petition): (PersonId, &Petition)| {
        let (decider, addresses) = decider(&request.list, person, petition);
        let what = format!("{} in {}", rule_name(petition.rule), request.list.pool(petition.pool).spec.label());
        [
            Cell::text(what).to(request.at(format_args!("/petitions/{}", petition.id))),
            student(request, person),
            Cell::text(request.when(petition.asked_at)),
            Cell::text(capitalised(decider.as_str())).note(Some(addresses).filter(|it| !it.is_empty())),
            badge(petition.state),
        ]
    };
    Table::new(["Petition", "Student", "Asked", "Decided by", "State"], when_empty).rows(petitions.map(row))
}

pub(super) async fn list_petitions(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (list, skip) = (&*request.list, answers.skip()?);
    let found: Vec<_> = match answers.text("view") {
        Some("all") => list.petitions().rev().collect(),
        Some(_) => list.open_petitions().collect(),
        None => {
            list.open_petitions().filter(|(person, it)| decider(list, *person, it).0 == Decider::Registrar).collect()
        }
    };
    let when_empty = if list.settings().deciders.is_empty() {
        "Students cannot ask. Say in Settings who decides each rule."
    } else if list.open_petitions().next().is_some() && answers.text("view").is_none() {
        "None is for the registrar. Choose “Open, for anyone” to see those that instructors and advisers have."
    } else {
        "There are none."
    };
    let table = table(&request, found.iter().copied().skip(skip).take(PAGE), when_empty).more(next(
        &answers,
        skip,
        found.len(),
    ));
    let filter = Form::get(request.at("/petitions")).inline().with([Control::menu("view", "Petitions", VIEWS)]);
    Ok((request
        .screen("Petitions")
        .about("Students ask here for a rule to be lifted. You can answer any, whoever it went to."))
    .panel(Panel::bare().form(filter.answered(&answers).submit("Show")).table(table)))
}

fn find<'a>(request: &'a StaffRequest, path: &Path) -> Result<(PersonId, &'a Petition)> {
    path.last.parse().ok().and_then(|id| request.list.petition(id)).ok_or_else(|| Problem::not_found("petition"))
}

pub(super) async fn show_petition(request: StaffRequest, path: Path) -> Result<Screen> {
    let (list, (person, petition)) = (&*request.list, find(&request, &path)?);
    let objections =
        ENGLISH.refusals(&list.objections_to(person, &petition.wanted, petition.credits, request.site.engine.now()));
    let effect = if petition.enrolls {
        "They take the seats, or else join the line."
    } else {
        "The rule is lifted, and they act themselves."
    };
    let facts = [
        ("Student", student(&request, person)),
        ("Sections", Cell::text(labels(list, &petition.wanted))),
        ("Asked", Cell::text(request.when(petition.asked_at))),
        ("Their note", Cell::maybe(petition.note.as_ref())),
        ("In their way now", Cell::text(objections.join(" "))),
        ("It went to", Cell::text(decider(list, person, petition).1)),
        ("If approved", Cell::maybe(petition.is_open().then_some(effect))),
        ("State", badge(petition.state)),
        ("Reply", Cell::maybe(petition.reply.as_ref())),
    ];
    let form = Form::post(request.at(format_args!("/petitions/{}", petition.id)));
    let form = form
        .with([Control::area("reply", "Reply").hint("The student is mailed it with the answer.")])
        .submit("Approve");
    let panel = match petition.state {
        PetitionState::Open if request.role >= Role::Manager => {
            Panel::default().facts(facts).form(form.or("Deny", "deny"))
        }
        PetitionState::Denied if request.role >= Role::Manager => Panel::default().facts(facts).form(form),
        _ => Panel::default().facts(facts),
    };
    let title = format!("{} in {}", rule_name(petition.rule), list.pool(petition.pool).spec.label());
    Ok(request.screen(title).within("Petitions", request.at("/petitions")).panel(panel))
}

pub(super) async fn answer(request: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let ((person, petition), approves) = (find(&request, &path)?, answers.text("intent") != Some("deny"));
    let decision = Decision::Answer { petition: petition.id, approves, note: answers.string("reply") };
    Ok(match request.run(people::decide(person, decision), &key).await {
        Ok(_) => request.done(
            &request.at("/petitions"),
            if approves { "Approved. The student is told." } else { "Denied. The student is told." },
        ),
        Err(problem) => show_petition(request, path).await?.refused(&answers, problem),
    })
}
