//! A list's join form: which fields it shows, and reading what comes back.

use std::borrow::Cow;

use seatline_core::{Confirm, CustomField, FieldKind, GuestField, Invalid, List, Object, Settings, input};
use serde_json::Value;

use crate::api::NewEntry;
use crate::body::typed;

/// Taken from the join page's address and carried through the form, unseen.
const CARRIED: &[&str] = &["ref", "source", "utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"];
/// What a guest may send to any list.
const ALWAYS: &[&str] =
    &["email", "wait", "ref", "referred_by", "source", "utm", "consent", "consent_given", "metadata"];

/// One question, with what was answered and what was wrong with it.
pub(crate) struct Field {
    pub name: Cow<'static, str>,
    pub label: Cow<'static, str>,
    pub hint: Option<Cow<'static, str>>,
    pub input_type: &'static str,
    pub autocomplete: &'static str,
    pub is_required: bool,
    /// Values and labels; with any, the field is a menu.
    pub options: Vec<(String, String)>,
    pub value: String,
    pub error: Option<String>,
}

impl Field {
    fn new(name: &'static str, label: &'static str, input_type: &'static str, autocomplete: &'static str) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            hint: None,
            input_type,
            autocomplete,
            is_required: false,
            options: Vec::new(),
            value: String::new(),
            error: None,
        }
    }

    pub fn email() -> Self {
        Self { is_required: true, ..Self::new("email", "Email address", "email", "email") }
    }

    pub fn applicant() -> Self {
        Self {
            hint: Some("If this is for someone else, such as your child.".into()),
            ..Self::new("applicant", "Applicant's name", "text", "off")
        }
    }

    fn custom(field: &CustomField) -> Self {
        let input_type = match field.kind {
            FieldKind::LongText => "area",
            FieldKind::Date => "date",
            // A number input throws away what it cannot read, and the guest would not be told.
            _ => "text",
        };
        Self {
            name: field.path().into(),
            label: field.label.clone().into(),
            hint: field.purpose.clone().map(Cow::from),
            is_required: field.required,
            options: field.choices(),
            ..Self::new("", "", input_type, "off")
        }
    }

    /// Its label is then the organiser's, and may not fit into a sentence.
    fn is_custom(&self) -> bool {
        self.name.starts_with("metadata.")
    }

    /// Keeps what was typed, and puts the fault beside it.
    pub fn answered(mut self, answers: &Object, faults: &[Invalid]) -> Self {
        if let Some(answer) = answers.get(&*self.name).and_then(Value::as_str) {
            self.value = answer.to_owned();
        }
        self.error = faults.iter().find(|fault| self.is_blamed_by(fault)).map(|fault| match self.value.is_empty() {
            true if self.options.is_empty() && self.is_custom() => "Answer this question.".to_owned(),
            true if self.options.is_empty() => format!("Enter your {}.", self.label.to_lowercase()),
            true => "Choose one.".to_owned(),
            false => match fault.message.strip_prefix("must be a").filter(|rest| rest.contains(", like ")) {
                Some(kind) => format!("Enter a{kind}."),
                None if self.is_custom() => format!("Your answer {}.", fault.message),
                None => format!("{} {}.", self.label, fault.message),
            },
        });
        self
    }

    pub fn is_blamed_by(&self, fault: &Invalid) -> bool {
        fault.field.strip_prefix(&*self.name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['[', '.']))
    }
}

fn phone_may_stand_alone(settings: &Settings) -> bool {
    settings.confirm == Confirm::None && settings.asks_for(GuestField::Phone)
}

pub(super) fn fields(list: &List) -> Vec<Field> {
    let settings = list.settings();
    let mut email = Field::email();
    if phone_may_stand_alone(settings) {
        (email.is_required, email.hint) = (false, Some("Give an email address, a phone number or both.".into()));
    }
    let asked = settings.ask_for.iter().filter_map(|field| match field {
        GuestField::Name => Some(Field::new("name", "Name", "text", "name")),
        GuestField::Phone => Some(Field::new("phone", "Phone number", "tel", "tel")),
        GuestField::Applicant => Some(Field::applicant()),
        GuestField::PartySize => Some(Field {
            is_required: true,
            value: "1".into(),
            ..Field::new("party_size", "Party size", "number", "off")
        }),
        GuestField::Pools => {
            let options: Vec<_> =
                list.innermost_pools().map(|pool| (pool.spec.code.clone(), pool.spec.label())).collect();
            (options.len() > 1).then(|| Field {
                is_required: !settings.any_pool,
                options,
                ..Field::new("pools", "Your choice", "", "off")
            })
        }
        // These have no question of their own here, and are for scripts to send.
        GuestField::Wants | GuestField::Rank => None,
    });
    let mut fields: Vec<_> =
        [email].into_iter().chain(asked).chain(settings.fields.iter().map(Field::custom)).collect();
    // The ways to reach someone stand together.
    fields.sort_by_key(|field| !matches!(&*field.name, "email" | "phone"));
    fields
}

/// The campaign and referral parameters among these. One that would be refused is left out, since a guest could not
/// see it to put it right.
pub(super) fn carried(answers: &Object) -> Vec<(&'static str, String)> {
    let usable =
        |name: &&'static str| Some((*name, input::tidy(name, Some(answers.get(*name)?.as_str()?.to_owned())).ok()??));
    CARRIED.iter().filter_map(usable).collect()
}

/// Reads a submission, and reports every field at fault.
pub(super) fn read(settings: &Settings, submitted: &Object, is_form: bool) -> Result<NewEntry, Vec<Invalid>> {
    let mut fields = nested(submitted, is_form);
    let mut faults = Vec::new();
    fields.retain(|name, _| {
        let is_asked = ALWAYS.contains(&name.as_str()) || name.parse().is_ok_and(|field| settings.asks_for(field));
        if !is_asked {
            faults.push(Invalid::new(
                name.chars().take(input::limit::CODE).collect::<String>(),
                "is not a field that guests can send to this list",
            ));
        }
        is_asked
    });
    let mut entry = loop {
        match typed::<NewEntry>(&fields) {
            Ok(entry) => break entry,
            Err(fault) => {
                let was_removed = fault.field.split(['[', '.']).next().and_then(|name| fields.remove(name)).is_some();
                faults.push(fault);
                if !was_removed {
                    return Err(faults);
                }
            }
        }
    };
    if entry.email.is_none() && !(entry.phone.is_some() && phone_may_stand_alone(settings)) {
        faults.push(Invalid::new("email", "is required"));
    }
    if !settings.fields.is_empty() {
        let mut metadata = fields.get("metadata").and_then(Value::as_object).cloned().unwrap_or_default();
        faults.extend(settings.read_answers(&mut metadata));
    }
    entry.confirmed = Some(false);
    if faults.is_empty() { Ok(entry) } else { Err(faults) }
}

/// Gives flat fields the shape of the API's: `utm_source`, `metadata.team` and `metadata[team]` go into their objects,
/// and a form's text becomes numbers, flags and arrays.
fn nested(submitted: &Object, is_form: bool) -> Object {
    let mut fields = Object::new();
    for (name, value) in submitted {
        let in_metadata = name.strip_prefix("metadata[").and_then(|rest| rest.strip_suffix(']'));
        let in_metadata = in_metadata.or(name.strip_prefix("metadata."));
        let inner = name.strip_prefix("utm_").map(|key| ("utm", key)).or(in_metadata.map(|key| ("metadata", key)));
        if let Some((outer, key)) = inner {
            if let Value::Object(outer) = fields.entry(outer).or_insert_with(|| Object::new().into()) {
                outer.insert(key.to_owned(), value.clone());
            }
            continue;
        }
        let value = match (name.as_str(), value.as_str().filter(|_| is_form).map(str::trim)) {
            ("party_size" | "rank", Some(text)) => text.parse().unwrap_or(0_u32).into(),
            ("consent" | "consent_given" | "wait", Some(text)) => matches!(text, "on" | "true" | "yes" | "1").into(),
            ("pools", Some(code)) => [code].into(),
            _ => value.clone(),
        };
        fields.insert(name.clone(), value);
    }
    fields
}
