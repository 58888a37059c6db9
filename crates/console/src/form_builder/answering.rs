//! A list's custom fields on the console's own forms, where staff answer for a guest.

use seatline_core::{CustomField, FieldKind, Invalid, Object, Role, Settings, answer_text};
use seatline_words::ENGLISH;
use serde_json::Value;

use crate::ui::{Answers, Control};

/// A new entry needs its required answers, so staff may type even one that they will not be shown afterwards.
fn is_asked(field: &CustomField, role: Role, is_new: bool) -> bool {
    field.is_shown_to(role) || is_new && field.required
}

/// `current` is the metadata of an entry that is being edited.
pub(crate) fn controls(settings: &Settings, role: Role, current: Option<&Object>) -> Vec<Control> {
    let control = |field: &CustomField| {
        let (name, label) = (field.path(), &field.label);
        let answer = current.and_then(|current| answer_text(current.get(&field.key)?));
        let control = match field.kind {
            FieldKind::Text => Control::text(name, label),
            FieldKind::LongText => Control::area(name, label),
            FieldKind::Number => Control::of("number", name, label).attribute("step", "any"),
            FieldKind::Date => Control::of("date", name, label),
            FieldKind::YesNo | FieldKind::Choice => {
                let mut options = ENGLISH.options(settings, field);
                // An answer that is no longer on offer must not be lost by saving the form.
                let former = answer.clone().filter(|answer| options.iter().all(|(value, _)| value != answer));
                options.extend(former.map(|answer| (answer.clone(), answer)));
                Control::menu(name, label, [(String::new(), "Not answered".into())].into_iter().chain(options))
            }
        };
        if field.required && current.is_none() { control.required() } else { control.maybe(answer) }
    };
    settings.fields.iter().filter(|field| is_asked(field, role, current.is_none())).map(control).collect()
}

/// The metadata of a new entry, from what its [`controls`] sent.
pub(crate) fn metadata(settings: &Settings, role: Role, answers: &Answers) -> Result<Object, Invalid> {
    let asked = settings.fields.iter().filter(|field| is_asked(field, role, true));
    let given = asked.filter_map(|field| Some((field.key.clone(), Value::from(answers.string(&field.path())?))));
    let mut metadata = given.collect();
    settings.read_answers(&mut metadata).into_iter().next().map_or(Ok(metadata), Err)
}

/// An entry's whole metadata after an edit. What the form did not show stays as it was.
pub(crate) fn revised(settings: &Settings, role: Role, mut current: Object, answers: &Answers) -> Object {
    for field in settings.fields.iter().filter(|field| field.is_shown_to(role)) {
        match answers.string(&field.path()) {
            Some(answer) => current.insert(field.key.clone(), answer.into()),
            None => current.remove(&field.key),
        };
    }
    current
}
