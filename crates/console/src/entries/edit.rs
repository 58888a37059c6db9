//! Correcting who an entry is for, its answers and its source.

use axum::response::Response;
use seatline_app::{entries, least_role_to_edit, people};
use seatline_core::input::tidy;
use seatline_core::{Action, Correction, Edit, EntryId, GuestField, Invalid, Role};
use seatline_core::{Consent, Entry, Phone};
use seatline_engine::Described;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;

use super::called;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen};
use crate::{StaffRequest, form_builder, languages};

/// Sent by a form that has the contact's fields, where a blank one is to be cleared.
const HAS_CONTACT: &str = "has_contact";
const GROUP: &str = "group_reservation_id";

pub(super) async fn described(request: &mut StaffRequest, path: &Path) -> Result<Described> {
    let engine = &request.member.site.engine;
    let entries = engine.entries(&mut request.list, path.last.parse().ok().and_then(EntryId::new)).await?;
    let entries = entries.into_values().filter(|entry| !entry.is_erased()).collect();
    engine.describe(&request.list, entries).await?.pop().ok_or_else(|| Problem::not_found("entry"))
}

/// Whether their role lets them change the address, and the number.
fn may_change(request: &StaffRequest, entry: EntryId) -> [bool; 2] {
    let none = Correction::default();
    let corrections = [Correction { email: Some(None), ..none.clone() }, Correction { phone: Some(None), ..none }];
    corrections
        .map(|contact| least_role_to_edit(&request.list, entry, &Edit { contact, ..Edit::default() }) <= request.role)
}

fn has_agreed_to_texts(request: &StaffRequest, entry: &Entry) -> bool {
    request.list.person(entry.person).is_some_and(|person| !person.declines_texts)
}

fn with_contact(form: Form, request: &StaffRequest, Described { entry, contact, annotations, .. }: &Described) -> Form {
    let has_applicant = contact.applicant.is_some() || request.list.settings().asks_for(GuestField::Applicant);
    let [email, phone] = may_change(request, entry.id);
    let hint = "If you change the address or the number, their old links stop working and they are sent new ones.";
    (form.hiding([(HAS_CONTACT, "yes")]))
        .with([Control::text("name", "Name").maybe(&contact.name)])
        .with(email.then(|| Control::of("email", "email", "Email address").maybe(&contact.email).hint(hint)))
        .with(phone.then(|| Control::of("tel", "phone", "Phone number").maybe(&contact.phone)))
        .with(has_applicant.then(|| Control::text("applicant", "Applicant's name").maybe(&contact.applicant)))
        .with(languages::control(request.list.settings(), contact.language.as_ref()))
        .with(
            contact.phone.is_some().then(|| {
                Control::check("sms_consent", "They have agreed to texts", has_agreed_to_texts(request, entry))
            }),
        )
        .with(request.list.settings().consent_text.as_ref().map(|wording| {
            Control::check("consent_given", "They have agreed to news", annotations.details.consent.is_some())
                .hint(wording)
        }))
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
    let form = if is_student { form } else { with_contact(form, request, described) }
        .with(form_builder::controls(request.list.settings(), request.role, Some(&metadata)))
        .with(weighs(request).then(|| weight.value(details.weight.unwrap_or(1))))
        .with((!is_student && request.role >= Role::Manager).then(|| {
            (Control::text(GROUP, "Group").maybe(described.entry.group()))
                .hint("Those who wait in the same group get seats together, at the turn of the last of them.")
        }))
        .with([Control::text("source", "Source").maybe(&details.source)])
        .with([Control::silence(), Control::reason()])
        .submit("Save");
    let back = request.entry_page(described.entry.id);
    request.screen("Edit details").within(called(described), back).panel(Panel::default().form(form))
}

/// Only what differs, so that the record says what was changed.
fn read(request: &StaffRequest, described: &Described, answers: &Answers) -> Result<Edit, Invalid> {
    let (details, line) = (&described.annotations.details, |name| tidy(name, answers.string(name)));
    let current = details.metadata.clone().unwrap_or_default();
    let metadata = form_builder::revised(request.list.settings(), request.role, current.clone(), answers);
    let mut typed = metadata.clone();
    request.list.settings().read_answers(&mut typed);
    // A field that was on the form is cleared by a blank.
    let is_given = |name, was_shown| was_shown || answers.text(name).is_some();
    let (stored, [shows_email, shows_phone]) = (&described.contact, may_change(request, described.entry.id));
    let phone = answers.parse::<Phone>("phone")?.map(|phone| phone.in_region(request.head().region()));
    let has_group = answers.flag(HAS_CONTACT) && is_given(GROUP, request.role >= Role::Manager);
    let contact = match answers.flag(HAS_CONTACT) {
        true => Correction {
            email: Some(answers.parse("email")?)
                .filter(|email| is_given("email", shows_email) && *email != stored.email),
            phone: Some(phone).filter(|phone| is_given("phone", shows_phone) && *phone != stored.phone),
            name: Some(line("name")?),
            applicant: Some(line("applicant")?),
            language: Some(answers.parse("language")?),
        },
        false => Correction::default(),
    };
    let source = line("source")?;
    let tick = |name, is_asked: bool| (is_asked && answers.flag(HAS_CONTACT)).then(|| answers.flag(name));
    let wording = request.list.settings().consent_text.clone();
    let consent = tick("consent_given", wording.is_some()).filter(|is_given| *is_given != details.consent.is_some());
    Ok(Edit {
        consent: consent.map(|is_given| is_given.then(|| Consent { at: request.site.engine.now(), text: wording })),
        accepts_texts: tick("sms_consent", stored.phone.is_some()),
        contact,
        weight: answers.whole("weight")?.filter(|weight| weighs(request) && *weight != details.weight.unwrap_or(1)),
        group: has_group.then(|| answers.string(GROUP).unwrap_or_default()),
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
        request.run(entries::act(id, action, answers.string("reason")).notify(answers.notifies()), &key).await
    };
    Ok(match saved.await {
        Ok(_) => request.done(&request.entry_page(id), "Saved."),
        Err(problem) => page.refused(&answers, problem),
    })
}

pub(super) async fn unsuppress(mut request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    let Described { entry, contact, .. } = described(&mut request, &path).await?;
    let address = contact.email.ok_or_else(|| Problem::not_found("address"))?;
    request.run(people::mend_address(entry.person, address), &key).await?;
    Ok(request.done(&request.entry_page(entry.id), "Mail goes to this address again."))
}
