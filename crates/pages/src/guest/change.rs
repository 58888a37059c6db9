//! A guest changing what they asked for, their answers and their consent, without losing their place.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::new_entry::wants_of;
use seatline_core::{
    Action, Actor, Ask, Attribute, Choice as Asked, Confirm, Consent, Edit, Entry, GuestField, Invalid, NewRequest,
    Object, Seats, Status, Wants, answer_text,
};
use seatline_engine::{Described, Purpose};
use seatline_http::body::{Submitted, typed};
use seatline_http::join_form::field::Field;
use seatline_http::join_form::questions::{Presentation, Questions};
use seatline_http::page::Choice;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Path};
use seatline_http::{Routes, Shared};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::request_form::{self, Edits, RequestForm};
use super::{Standing, Visit};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_change_page, change_request))
}

/// What the list asked this guest, and they may still change.
#[derive(Default, PartialEq)]
struct Changeable {
    party_size: bool,
    wants: bool,
    choices: bool,
    answers: bool,
    consent: bool,
    texts: bool,
    leaderboard: bool,
}

impl Changeable {
    fn of(visit: &Visit) -> Self {
        let (settings, entry) = (visit.list().settings(), visit.entry());
        let is_on_the_list = entry.status.is_live() && entry.status != Status::Unconfirmed;
        if !is_on_the_list || settings.archived.is_some() || visit.list().student_of(entry.person).is_some() {
            return Self::default();
        }
        let asks = |field| settings.asks_for(field);

        let has_closed = visit.head().has_frozen(entry);
        let is_proven = speaks_for_person(visit);
        Self {
            party_size: asks(GuestField::PartySize),
            wants: asks(GuestField::Wants)
                && entry.status != Status::Joined
                && entry.rank.is_none()
                && matches!(entry.ask.choice, Asked::Wants(_)),
            choices: is_proven
                && entry.rank.is_some()
                && !has_closed
                && visit.choices().iter().all(|it| it.status == Status::Waiting),
            answers: !settings.fields.is_empty(),
            consent: settings.consent_text.is_some(),
            texts: is_proven && visit.site.engine.can_text() && visit.person().is_some_and(|person| person.has_phone),
            leaderboard: is_proven && settings.leaderboard,
        }
    }
}

/// A list that confirms nothing hands a link to whoever types a contact, and that must not reach its owner's entries.
fn speaks_for_person(visit: &Visit) -> bool {
    let own = visit.entry();
    let is_its_own = |other: &Entry| {
        other.id == own.id || other.came_with(own) || other.replaces == Some(own.id) || own.replaces == Some(other.id)
    };
    let is_proven = own.entered_by != Actor::Guest || visit.list().settings().confirm != Confirm::None;
    is_proven || visit.list().entries_of(own.person).all(|other| is_its_own(other))
}

pub(super) fn link(visit: &Visit) -> Option<Choice> {
    let link = || Choice::link(visit.words.change_request(), format!("{}/change", visit.path(Purpose::Status)));
    (Changeable::of(visit) != Changeable::default()).then(link)
}

fn wants_of_entry(visit: &Visit) -> Wants {
    if let Asked::Wants(wants) = &visit.entry().ask.choice { wants.clone() } else { Wants::default() }
}

fn choice_fields(visit: &Visit) -> Vec<Field> {
    let questions = Questions::of(&visit.site, visit.list()).in_words(visit.words);
    let mut fields = if questions.presentation == Presentation::Ranking { questions.seats() } else { Vec::new() };
    fields.retain(|field| field.name == "choices");
    let chosen: Vec<_> =
        visit.choices().into_iter().flat_map(|choice| choice.pools()).map(|it| &visit.list().pool(*it).spec).collect();
    let cohort =
        fields.iter().flat_map(|field| &field.options).find(|it| chosen.iter().any(|own| own.code == it.value));
    let cohort = cohort.map(|option| option.cohort.clone()).unwrap_or_default();
    for (index, field) in fields.iter_mut().enumerate() {
        let is_for_them =
            |own: &[_]| own.iter().all(|(name, value)| cohort.iter().all(|(it, theirs)| it != name || theirs == value));
        field.options.retain(|option| is_for_them(&option.cohort) || chosen.iter().any(|own| own.code == option.value));
        field.options.iter_mut().for_each(|option| option.cohort.clear());
        field.values = Vec::from_iter(chosen.get(index).map(|pool| pool.code.clone()));
    }
    fields
}

fn form(visit: &Visit, may: &Changeable, described: &Described) -> RequestForm {
    let (settings, words, details) = (visit.list().settings(), visit.words, &described.annotations.details);
    let with = |field: Field, value: Option<String>| Field { values: Vec::from_iter(value), ..field };
    let tick = |field: Field, is_ticked: bool| with(field, is_ticked.then(|| "true".into()));
    let mut fields = Vec::new();
    if may.party_size {
        let size =
            Field::new("party_size", words.ask_party_size(), "number", "off").when_blank(words.flaw_no_party_size());
        fields.push(with(size.required(true), Some(visit.entry().ask.party_size.to_string())));
    }
    if may.wants {
        fields.extend(request_form::wants(visit, &wants_of_entry(visit)));
    }
    if may.choices {
        fields.extend(choice_fields(visit));
    }
    for question in &settings.fields {
        let answer = details.metadata.as_ref().and_then(|answers| answer_text(answers.get(&question.key)?));
        fields.push(with(Field::custom(words, settings, question), answer));
    }
    if let Some(wording) = &settings.consent_text {
        fields.push(tick(Field::tick("consent_given", words.own(settings, wording)), details.consent.is_some()));
    }
    if may.texts {
        let has_agreed = visit.person().is_some_and(|person| !person.declines_texts);
        fields.push(tick(Field::sms_consent(words, &visit.head().name), has_agreed));
    }
    if may.leaderboard && described.contact.name.is_some() {
        let has_agreed = visit.person().is_some_and(|person| person.is_on_leaderboard);
        fields.push(tick(Field::tick("on_leaderboard", words.ask_leaderboard()), has_agreed));
    }
    let effect = if may.choices { words.change_keeps_choices() } else { words.change_keeps_place() };
    let applicant = described.contact.applicant.as_ref().filter(|_| visit.entry().rank.is_some());
    let paragraphs = applicant.map(|child| words.for_applicant(child)).into_iter().chain([effect]).collect();
    RequestForm::new(visit, "change", [words.change_request(), words.save_changes()], paragraphs, fields)
}

async fn described(visit: &Visit) -> Result<Described> {
    visit.describe(&visit.link.entry).await?.ok_or_else(|| Problem::not_found("link"))
}

/// The form for changing a request
#[utoipa::path(get, path = "/status/{token}/change", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_change_page(State(site): State<Shared>, path: Path) -> Result<Response> {
    let visit = Visit::follow(site, Purpose::Status, &path).await?;
    let may = Changeable::of(&visit);
    if may == Changeable::default() {
        return Ok(visit.to_status_page().into_response());
    }
    Ok(form(&visit, &may, &described(&visit).await?).respond(StatusCode::OK))
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = GuestsChange)]
struct Change {
    party_size: Option<Seats>,
    #[schema(value_type = Option<BTreeMap<String, Attribute>>)]
    #[serde(default, deserialize_with = "some_wants")]
    wants: Option<Wants>,
    /// All of them, best first.
    choices: Option<Vec<String>>,
    /// Answers to the list's questions, by their keys. Null clears one.
    #[schema(value_type = Option<Object>)]
    #[serde(default)]
    metadata: Object,
    #[serde(alias = "consent")]
    consent_given: Option<bool>,
    sms_consent: Option<bool>,
    on_leaderboard: Option<bool>,
}

fn some_wants<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Wants>, D::Error> {
    Ok(Option::<BTreeMap<String, Attribute>>::deserialize(field)?.as_ref().map(wants_of))
}

impl Change {
    fn of_form(visit: &Visit, edits: &Edits) -> Self {
        let answer = |(key, values): (&str, &Vec<String>)| (key.to_owned(), Value::from(values.first().cloned()));
        let size = |values: &Vec<String>| Seats(values.first().and_then(|size| size.parse().ok()).unwrap_or(0));
        Self {
            party_size: edits.0.get("party_size").map(size),
            wants: edits.wants(&wants_of_entry(visit)),
            choices: edits.0.get("choices").cloned(),
            metadata: edits.within("metadata.").map(answer).collect(),
            consent_given: edits.tick("consent_given"),
            sms_consent: edits.tick("sms_consent"),
            on_leaderboard: edits.tick("on_leaderboard"),
        }
    }

    fn into_edit(self, visit: &Visit, may: &Changeable, described: &Described) -> Result<Edit, Invalid> {
        let (settings, entry) = (visit.list().settings(), visit.entry());
        let given = [
            ("party_size", self.party_size.is_some(), may.party_size),
            ("wants", self.wants.is_some(), may.wants),
            ("choices", self.choices.is_some(), speaks_for_person(visit) && settings.asks_for(GuestField::Rank)),
            ("metadata", !self.metadata.is_empty(), self.metadata.keys().all(|key| settings.field(key).is_some())),
            ("consent_given", self.consent_given == Some(true), may.consent),
            ("sms_consent", self.sms_consent.is_some(), may.texts),
            ("on_leaderboard", self.on_leaderboard.is_some(), may.leaderboard),
        ];
        if let Some((name, ..)) = given.iter().find(|(_, is_given, may)| *is_given && !*may) {
            return Err(Invalid::new(*name, "is not something that this guest can change"));
        }
        let size = self.party_size.unwrap_or(entry.ask.party_size);
        if let Some(wants) = &self.wants {
            request_form::check_wants(visit, &wants_of_entry(visit), wants, size)?;
        } else if size > entry.ask.party_size || self.party_size.is_some() && entry.status == Status::Waiting {
            let ask = Ask { party_size: size, ..(*entry.ask).clone() };
            visit.list().vet_guests_ask(&ask, visit.site.engine.now())?;
        }
        let text = settings.consent_text.as_ref().map(|text| visit.words.own(settings, text));
        Ok(Edit {
            request: NewRequest { party_size: self.party_size, wants: self.wants, choices: self.choices },
            metadata: answers(visit, described, self.metadata)?,
            consent: self.consent_given.map(|is_given| is_given.then(|| Consent { at: visit.site.engine.now(), text })),
            accepts_texts: self.sms_consent,
            is_on_leaderboard: self.on_leaderboard,
            ..Edit::default()
        })
    }
}

/// All of the entry's metadata, with these answers in it. A question that was added since need not be answered.
fn answers(visit: &Visit, described: &Described, edited: Object) -> Result<Option<Object>, Invalid> {
    if edited.is_empty() {
        return Ok(None);
    }
    let mut all = described.annotations.details.metadata.clone().unwrap_or_default();
    all.extend(edited.clone());
    all.retain(|key, value| !value.is_null() || !edited.contains_key(key));
    let faults = visit.list().settings().read_answers(&mut all.clone());
    let is_edited = |fault: &Invalid| fault.field.strip_prefix("metadata.").is_some_and(|key| edited.contains_key(key));
    faults.into_iter().find(is_edited).map_or(Ok(Some(all)), Err)
}

/// Change one's request
///
/// The guest keeps their place. A party grows only into seats that nobody in line could take.
#[utoipa::path(post, path = "/status/{token}/change", tag = "guests", request_body = Change,
    responses((status = 200, description = "Changed", content((Standing = "application/json"), ("text/html")))))]
async fn change_request(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    submitted: Submitted,
) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    let format = submitted.answer_in(format);
    let may = Changeable::of(&visit);
    if may == Changeable::default() {
        let nothing = Problem::new(StatusCode::CONFLICT, "invalid_transition", "This entry has nothing to change.");
        return if format == Format::Page { Ok(visit.to_status_page().into_response()) } else { Err(nothing) };
    }
    let described = described(&visit).await?;
    let form = form(&visit, &may, &described);
    let changed = async {
        let change = match submitted.is_form {
            true => Change::of_form(&visit, &Edits::of(&submitted.fields)),
            false => typed(&submitted.fields)?,
        };
        let edit = change.into_edit(&visit, &may, &described)?;
        Ok::<_, Problem>(visit.act(Action::Edit(Box::new(edit)), &submitted.key).await?)
    };
    if let Err(problem) = changed.await {
        return form.refused(format, &submitted.fields, problem);
    }
    let (words, status) = (visit.words, visit.path(Purpose::Status));
    let asked = words.choices(visit.list(), visit.entry()).or_else(|| visit.booking()).unwrap_or_default();
    let notice = visit.notice(words.changes_saved()).say_all(asked.lines().map(str::to_owned));
    Ok(visit.answer(format, || notice.offer(Choice::link(words.back_to_my_status(), status))))
}
