//! A form that begins from what a guest has asked for, and tells which of its fields they edited.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use seatline_core::{Ask, Choice, Invalid, Object, Seats, Wants};
use seatline_engine::Purpose;
use seatline_http::body::parse_form;
use seatline_http::join_form::field::{Field, Offered};
use seatline_http::join_form::questions::{Presentation, Questions};
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Format;
use seatline_words::Words;
use serde_json::Value;

use super::Visit;

/// Carries what each field held when it was shown, so that a page left open undoes nobody's later change.
const SHOWN: &str = "was";

#[derive(Template)]
#[template(path = "request_form.html")]
pub(super) struct RequestForm {
    frame: Frame,
    words: Words,
    heading: String,
    paragraphs: Vec<String>,
    fields: Vec<Field>,
    shown: String,
    alert: Option<String>,
    button: String,
    action: String,
    back: String,
}

impl RequestForm {
    /// `page` is the last segment of its address.
    pub fn new(
        visit: &Visit,
        page: &str,
        [heading, button]: [String; 2],
        paragraphs: Vec<String>,
        fields: Vec<Field>,
    ) -> Self {
        let values = fields.iter().flat_map(|field| field.values.iter().map(|value| (&*field.name, value)));
        let back = visit.path(Purpose::Status);
        Self {
            frame: Frame::of(visit.head(), &heading),
            words: visit.words,
            shown: form_urlencoded::Serializer::new(String::new()).extend_pairs(values).finish(),
            alert: None,
            action: format!("{back}/{page}"),
            heading,
            paragraphs,
            fields,
            button,
            back,
        }
    }

    pub fn respond(&self, status: StatusCode) -> Response {
        render(status, self)
    }

    /// The form again, with what was typed. A program gets the problem.
    pub fn refused(mut self, format: Format, sent: &Object, problem: Problem) -> Result<Response> {
        if format == Format::Json || problem.status().is_server_error() {
            return Err(problem);
        }
        let faults =
            Vec::from_iter(problem.field().zip(problem.flaw()).map(|(it, flaw)| Invalid::new(it, flaw.clone())));
        let answered = |field| Field { values: Vec::new(), ..field }.answered(self.words, sent, &faults);
        self.fields = self.fields.into_iter().map(answered).collect();
        self.alert = self.fields.iter().all(|field| field.error.is_none()).then(|| problem.told(self.words));
        self.shown = sent.get(SHOWN).and_then(Value::as_str).map_or(self.shown, str::to_owned);
        Ok(self.respond(problem.status()))
    }
}

fn values_of(fields: &Object, name: &str) -> Vec<String> {
    let values = match fields.get(name) {
        Some(Value::Array(values)) => values.as_slice(),
        value => value.map_or(&[][..], std::slice::from_ref),
    };
    let mut texts: Vec<_> = values.iter().filter_map(Value::as_str).map(|it| it.trim().replace("\r\n", "\n")).collect();
    match name {
        "choices" => {}
        // A box that is not ticked sends this, and one that is sends both.
        "sms_consent" => texts.retain(|text| text != "false"),
        _ => texts.sort(),
    }
    texts
}

/// The new values of the fields that were edited, by their names.
pub(super) struct Edits(pub BTreeMap<String, Vec<String>>);

impl Edits {
    /// It goes by what was sent alone, so an edit to a field that has since left the form is refused and not lost.
    pub fn of(sent: &Object) -> Self {
        let was = parse_form(sent.get(SHOWN).and_then(Value::as_str).unwrap_or_default().as_bytes());
        let names = sent.keys().chain(was.keys()).filter(|name| *name != SHOWN);
        let is_edited = |name: &&String| values_of(sent, name) != values_of(&was, name);
        Self(names.filter(is_edited).map(|name| (name.clone(), values_of(sent, name))).collect())
    }

    pub fn tick(&self, name: &str) -> Option<bool> {
        self.0.get(name).map(|values| !values.is_empty())
    }

    pub fn within<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Vec<String>)> {
        self.0.iter().filter_map(move |(name, values)| Some((name.strip_prefix(prefix)?, values)))
    }

    /// `None` if none of them was edited.
    pub fn wants(&self, old: &Wants) -> Option<Wants> {
        let mut wants = old.clone();
        for (field, values) in &self.0 {
            if let Some(name) = wanted_by(field) {
                wants.0.insert(name.to_owned(), BTreeSet::from_iter(values.clone()));
            }
        }
        wants.0.retain(|_, values| !values.is_empty());
        Some(wants).filter(|wants| wants != old)
    }
}

/// The attribute that a field asks for.
fn wanted_by(field: &str) -> Option<&str> {
    field.strip_prefix("wants.").or_else(|| Some(field).filter(|name| Wants::path(name) == *name))
}

/// The join form's questions of what is wanted, with these answers. One that is no longer on offer can be kept.
pub(super) fn wants(visit: &Visit, wants: &Wants) -> Vec<Field> {
    let questions = Questions::of(&visit.site, visit.list()).in_words(visit.words);
    let asks = matches!(questions.presentation, Presentation::Wanting | Presentation::Dating);
    let mut fields = if asks { questions.seats() } else { Vec::new() };
    for field in &mut fields {
        let Some((name, values)) = wanted_by(&field.name).and_then(|name| wants.0.get_key_value(name)) else {
            continue;
        };
        field.values = values.iter().cloned().collect();
        if field.input_type == "radio" && values.len() > 1 {
            field.input_type = "checkbox";
            field.options.retain(|option| !option.value.is_empty());
        }
        let is_lacking = |value: &&String| field.is_group() && field.options.iter().all(|it| it.value != **value);
        let offered =
            |value: &String| Offered::new(value, visit.words.attribute_value(visit.list().settings(), name, value));
        let lacking: Vec<_> = values.iter().filter(is_lacking).map(offered).collect();
        field.options.extend(lacking);
    }
    fields
}

/// As for a signup, but what they wanted before may stay.
pub(super) fn check_wants(visit: &Visit, old: &Wants, new: &Wants, party_size: Seats) -> Result<(), Invalid> {
    let (list, now, mut added) = (visit.list(), visit.site.engine.now(), new.clone());
    for (name, values) in &mut added.0 {
        values.retain(|value| old.0.get(name).is_none_or(|old| !old.contains(value)));
    }
    added.0.retain(|_, values| !values.is_empty());
    let menu = list.menu(now);
    menu.faults(&added).chain(list.unanswered(&menu, new, false)).next().map_or(Ok(()), Err)?;
    list.vet_guests_ask(&Ask::new(Choice::Wants(new.clone()), party_size), now)
}
