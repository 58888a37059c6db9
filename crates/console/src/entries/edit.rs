//! Correcting who an entry is for, its answers and its source.

use axum::response::Response;
use seatline_core::input::tidy;
use seatline_core::{Action, Contact, Correction, Edit, EntryId, GuestField, Invalid, Role};
use seatline_engine::Described;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;

use super::called;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen};
use crate::{StaffRequest, form_builder, languages};

/// Sent by a form that has the contact's fields, where a blank one is to be cleared.
const HAS_CONTACT: &str = "has_contact";
const GROUP: &str = "group_reservation_id";

async fn described(request: &mut StaffRequest, path: &Path) -> Result<Described> {
    let engine = &request.member.site.engine;
    let entries = engine.entries(&mut request.list, path.last.parse().ok().and_then(EntryId::new)).await?;
    let entries = entries.into_values().filter(|entry| !entry.is_erased()).collect();
    engine.describe(&request.list, entries).await?.pop().ok_or_else(|| Problem::not_found("entry"))
}

fn with_contact(form: Form, request: &StaffRequest, contact: &Contact) -> Form {
    let has_applicant = contact.applicant.is_some() || request.list.settings().asks_for(GuestField::Applicant);
    (form.hiding([(HAS_CONTACT, "yes")]))
        .with([
            Control::text("name", "Name").maybe(&contact.name),
            (Control::of("email", "email", "Email address").maybe(&contact.email)).hint(
                "If you change the address or the number, their old links stop working and they are sent new ones.",
            ),
            Control::of("tel", "phone", "Phone number").maybe(&contact.phone),
        ])
        .with(has_applicant.then(|| Control::text("applicant", "Applicant's name").maybe(&contact.applicant)))
        .with(languages::control(request.list.settings(), contact.language.as_ref()))
}

fn weighs(request: &StaffRequest) -> bool {
    request.role >= Role::Manager && request.list.settings().awaiting_draw
}

fn screen(request: &StaffRequest, described: &Described) -> Screen {
    let (details, form) = (&described.annotations.details, Form::edit(&request.path));
    let weight =
        Control::of("number", "weight", "Weight").attribute("min", 1).hint("How many chances they have in the draw.");
    let is_student = request.list.student_of(described.entry.person).is_some();
    let metadata = details.metadata.clone().unwrap_or_default();
    let form = if is_student { form } else { with_contact(form, request, &described.contact) }
        .with(form_builder::controls(request.list.settings(), request.role, Some(&metadata)))
        .with(weighs(request).then(|| weight.value(details.weight.unwrap_or(1))))
        .with((!is_student).then(|| {
            (Control::text(GROUP, "Group").maybe(described.entry.group()))
                .hint("Those who wait in the same group get seats together, at the turn of the last of them.")
        }))
        .with([Control::text("source", "Source").maybe(&details.source)])
        .with([Control::reason()])
        .submit("Save");
    let back = request.entry_page(described.entry.id);
    request.screen("Edit details").within(called(described), back).panel(Panel::default().form(form))
}

/// A new address takes the place away from whoever had the old one, which is a manager's decision. A host may give a
/// contact to someone who has none, and put right a number that they took down at the stand.
fn check_keeps_owner(request: &StaffRequest, contact: &Contact, correction: &Correction) -> Result<(), Invalid> {
    let has_contact = contact.email.is_some() || contact.phone.is_some();
    if request.role >= Role::Manager || !has_contact {
        return Ok(());
    }
    let refusal = |field| Err(Invalid::new(field, "cannot be changed by a host. Ask a manager"));
    if correction.email.as_ref().is_some_and(|email| *email != contact.email) {
        return refusal("email");
    }
    let is_a_walk_in = request.list.settings().host_stand && contact.email.is_none();
    let phone =
        correction.phone.as_ref().map(|phone| phone.as_ref().map(|phone| phone.in_region(request.head().region())));
    if !is_a_walk_in && phone.is_some_and(|phone| phone != contact.phone) {
        return refusal("phone");
    }
    Ok(())
}

/// Only what differs, so that the record says what was changed.
fn read(request: &StaffRequest, described: &Described, answers: &Answers) -> Result<Edit, Invalid> {
    let (details, line) = (&described.annotations.details, |name| tidy(name, answers.string(name)));
    let current = details.metadata.clone().unwrap_or_default();
    let metadata = form_builder::revised(request.list.settings(), request.role, current.clone(), answers);
    let mut typed = metadata.clone();
    request.list.settings().read_answers(&mut typed);
    let contact = match answers.flag(HAS_CONTACT) {
        true => Correction {
            email: Some(answers.parse("email")?),
            phone: Some(answers.parse("phone")?),
            name: Some(line("name")?),
            applicant: Some(line("applicant")?),
            language: Some(answers.parse("language")?),
        },
        false => Correction::default(),
    };
    check_keeps_owner(request, &described.contact, &contact)?;
    let source = line("source")?;
    Ok(Edit {
        contact,
        weight: answers.whole("weight")?.filter(|weight| weighs(request) && *weight != details.weight.unwrap_or(1)),
        group: answers.flag(HAS_CONTACT).then(|| answers.string(GROUP).unwrap_or_default()),
        metadata: (typed != current).then_some(metadata),
        source: (source != details.source).then(|| source.unwrap_or_default()),
        ..Edit::default()
    })
}

pub(super) async fn show_form(mut request: StaffRequest, path: Path) -> Result<Screen> {
    let described = described(&mut request, &path).await?;
    Ok(screen(&request, &described))
}

pub(super) async fn edit_entry(
    mut request: StaffRequest,
    path: Path,
    Posted(mut answers, key): Posted,
) -> Result<Response> {
    let described = described(&mut request, &path).await?;
    let id = described.entry.id;
    let mut page = screen(&request, &described);
    let saved = async {
        page.merge(&mut answers)?;

        let action = Action::Edit(Box::new(read(&request, &described, &answers)?));
        request.act(id, action, answers.string("reason"), &key).await
    };
    Ok(match saved.await {
        Ok(_) => request.done(&request.entry_page(id), "Saved."),
        Err(problem) => page.refused(&answers, problem),
    })
}
