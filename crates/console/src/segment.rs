//! Choosing some of a list's people.

use seatline_core::{Capability, Invalid, Object, Segment, Status, answer_text};
use seatline_words::english::capitalised;
use seatline_words::{ENGLISH, Words};

use crate::entries::pool_control;
use crate::nouns::nouns;
use crate::ui::{Answers, Control};
use crate::{StaffRequest, languages};

const STATUSES: [Status; 7] = [
    Status::Waiting,
    Status::Invited,
    Status::Joined,
    Status::Finished,
    Status::Declined,
    Status::Expired,
    Status::Cancelled,
];

/// The fields that [`controls`] and [`status_control`] send.
pub(super) const FIELDS: [&str; 7] = ["status", "pool", "course", "source", "language", "key", "value"];

pub(super) fn status_control() -> Control {
    let statuses = STATUSES.iter().map(|status| (status.as_str(), capitalised(status.as_str())));
    Control::menu("status", "Status", [("", "Waiting, invited or joined".into())].into_iter().chain(statuses))
}

pub(super) fn controls(request: &StaffRequest) -> Vec<Control> {
    let (settings, is_term) = (request.list.settings(), request.head().preset.has(Capability::Roster));
    let with_any = |options: Vec<(String, String)>| [(String::new(), "Any".to_owned())].into_iter().chain(options);
    let spoken = Vec::from_iter(languages::writable(settings).iter().map(|it| (it.tag().into(), it.language_name())));
    let questions = settings.fields.iter().filter(|field| settings.shows(&field.key, request.role));
    let questions = Vec::from_iter(questions.map(|field| (field.key.clone(), field.label.clone())));
    let has_questions = !questions.is_empty();
    let controls = [
        pool_control(request, "pool", "Any"),
        is_term.then(|| Control::text("course", "Course").hint("Every section of it, such as CS 101.")),
        (!is_term).then(|| Control::text("source", "Source")),
        (spoken.len() > 1).then(|| Control::menu("language", "Language", with_any(spoken))),
        has_questions.then(|| Control::menu("key", "Question", with_any(questions))),
        has_questions.then(|| Control::text("value", "Their answer")),
    ];
    controls.into_iter().flatten().collect()
}

pub(super) fn read(request: &StaffRequest, answers: &Answers) -> Result<Segment, Invalid> {
    let metadata = match (answers.string("key"), answers.string("value")) {
        (None, None) => None,
        (Some(key), Some(value)) if request.list.settings().shows(&key, request.role) => {
            Some(Object::from_iter([(key, value.into())]))
        }
        (Some(_), None) => return Err(Invalid::missing("value")),
        _ => return Err(Invalid::missing("key")),
    };
    let segment = Segment {
        status: answers.parse("status")?,
        pool: answers.string("pool"),
        course: answers.string("course"),
        source: answers.string("source"),
        language: answers.parse("language")?,
        metadata,
    };
    let beside_its_control = |fault: Invalid| Invalid::new(fault.field.trim_start_matches("filter."), fault.flaw);
    segment.check(&request.list).map_err(beside_its_control).map(|()| segment)
}

/// "Waiting · source: radio", or `None` for everyone.
pub(super) fn in_words(request: &StaffRequest, segment: &Segment) -> Option<String> {
    let (list, Segment { status, pool, course, source, language, metadata }) = (&*request.list, segment);
    let label =
        |code: &String| list.pool_by_code(code).map_or(code.clone(), |pool| ENGLISH.choice_label(list, pool.id));
    let parts = [
        status.map(|status| status.to_string()),
        pool.as_ref().map(|code| format!("{}: {}", nouns(list.head().preset).pool, label(code))),
        course.as_ref().map(|course| format!("course: {course}")),
        source.as_ref().map(|source| format!("source: {source}")),
        language.as_ref().and_then(Words::nearest).map(Words::language_name),
    ];
    let answers = metadata.iter().flatten().map(|(key, value)| {
        let question = list.settings().field(key).map_or(key, |field| &field.label);
        format!("{question}: {}", answer_text(value).unwrap_or_default())
    });
    let parts: Vec<_> = parts.into_iter().flatten().chain(answers).collect();
    (!parts.is_empty()).then(|| capitalised(&parts.join(" · ")))
}
