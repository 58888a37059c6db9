//! Saying how an upload is to be read, and then importing or discarding it. The form always holds every choice, so what
//! is on the screen is what is used, whichever button is pressed.

use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::import::{Choices, ImportKind};
use seatline_app::records::ImportStage;
use seatline_core::{Capability, Invalid, Rule, Zone};
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_tables::{Mapping, Question, Replacement, Sampled, Topic};
use seatline_words::english::capitalised;

use super::findings::{Findings, field_label};
use super::job::{Job, has_stalled};
use crate::StaffRequest;
use crate::ui::{Answers, Control, Form, Posted};

/// By which the Import button, higher on the page, belongs to it.
pub const FORM: &str = "choices";
const IGNORE: &str = "ignore";
/// More menus than this would make a form too large to send.
const COLUMNS_SHOWN: usize = 150;

pub fn form(request: &StaffRequest, job: &Job, findings: &Findings) -> Form {
    let (choices, survey) = (job.choices(), &findings.survey);
    let is_open = |column: &&Sampled| question_about(findings, column).is_some();
    let is_mapped =
        |column: &&Sampled| survey.mapping.map.iter().any(|(_, own)| *own == format!("#{}", column.position));
    let (doubted, others): (Vec<_>, Vec<_>) = survey.columns.iter().partition(is_open);
    let others = others.into_iter().enumerate().filter(|(index, column)| *index < COLUMNS_SHOWN || is_mapped(column));
    let column = |column| column_control(request, choices.kind, findings, column);

    let orders = [("dmy", "The day\n11/4/2026 is 11 April."), ("mdy", "The month\n11/4/2026 is 4 November.")];
    let order = survey.mapping.date_order.map(|order| order.as_str());
    let asks_order = findings.needs_date_order || order.is_some();
    let left_out: Vec<_> =
        survey.mapping.map.iter().filter(|(_, column)| column.is_empty()).map(|(field, _)| field).collect();
    let fields = left_out.iter().map(|field| (field, field_label(field)));
    // An answer is kept even while a fault elsewhere keeps its question from coming up.
    let is_unasked = |topic: Topic| survey.questions.iter().all(|question| question.topic != topic);
    let assumed = survey.mapping.assume.iter().map(|(name, answer)| (Topic::Doubt(name.clone()), answer));
    let unasked = assumed
        .chain(survey.mapping.term.iter().map(|term| (Topic::Term, term)))
        .filter(|(topic, _)| is_unasked(topic.clone()));
    let is_past_terms = findings.report.is_some();
    Form::post(&request.path)
        .named(FORM)
        .hiding([("turn", job.import.turn)])
        .hiding(unasked.filter(|_| !is_past_terms).map(|(topic, answer)| (control_name(&topic), answer)))
        .with(doubted.into_iter().map(column))
        .with(survey.questions.iter().filter_map(question_control))
        .with(asks_order.then(|| Control::radios("date_order", "Which comes first in a date?", orders).maybe(order)))
        .with([Control::heading("Options")])
        .with(options(request, &choices, findings))
        .with(
            (!left_out.is_empty())
                .then(|| Control::checkboxes("left_out", "Fields to leave as they are", fields).maybe(&left_out)),
        )
        .with([Control::heading("What the columns hold")])
        .with(others.map(|(_, other)| column(other)))
        .submit("Check again")
        .or("Discard the file", "discard")
}

fn options(request: &StaffRequest, choices: &Choices, findings: &Findings) -> impl Iterator<Item = Control> {
    let is_term = request.head().preset.has(Capability::Roster);
    let may_skip = findings.fault.is_some() && !findings.ends_too_much || choices.skip_bad_rows;
    let (name, label, is_chosen) = match choices.kind {
        ImportKind::Catalog if is_term => {
            ("cancel_missing", "Cancel the sections that the file does not list", choices.cancel_missing)
        }
        ImportKind::Catalog => {
            ("cancel_missing", "Cancel the pools that the file does not list", choices.cancel_missing)
        }
        ImportKind::People => ("sync", "Withdraw the students that the file does not list", choices.sync),
        ImportKind::Entries if is_term => {
            ("sync", "Drop the enrollments that the file drops or does not list", choices.sync)
        }
        ImportKind::Entries => ("sync", "Remove those who have left in the file, or are not in it", choices.sync),
    };
    let rules = Rule::ALL.iter().map(|rule| (rule, field_label(rule.as_str())));
    let overrides = Control::checkboxes("overrides", "Rules to lift for the students who need it", rules);
    let controls = [
        may_skip
            .then(|| Control::check("skip_bad_rows", "Skip the rows that are wrong or refused", choices.skip_bad_rows)),
        Some(
            Control::check(name, label, is_chosen).hint("You see whom that affects first, and they are told by mail."),
        ),
        (choices.kind != ImportKind::Entries)
            .then(|| Control::check("silent", "Tell nobody of what this changes", choices.is_silent)),
        (findings.ends_too_much || choices.force)
            .then(|| Control::check("force", "The file is whole, and that many are meant to end", choices.force)),
        (choices.kind == ImportKind::Entries && choices.sync).then(|| {
            Control::instant("as_of", "When the file was made", &request.head().time_zone, choices.as_of)
                .hint("Anyone whose entries have changed here since then is left as they are.")
        }),
        (choices.kind == ImportKind::Entries && is_term).then(|| overrides.maybe(&choices.overrides)),
    ];
    controls.into_iter().flatten()
}

fn question_about<'a>(findings: &'a Findings, column: &Sampled) -> Option<&'a Question> {
    findings.survey.questions.iter().find(|question| question.topic == Topic::Column(column.position))
}

fn control_name(topic: &Topic) -> String {
    match topic {
        Topic::Column(position) => format!("column_{position}"),
        Topic::Value { field, from } => format!("value:{field}:{from}"),
        Topic::Term => "term".into(),
        Topic::Doubt(name) => format!("assume:{name}"),
    }
}

/// A column's question is answered in its menu.
fn question_control(Question { topic, text, answers, answer }: &Question) -> Option<Control> {
    let (name, text) = (control_name(topic), text.replace('`', ""));
    let is_listed = answer.as_ref().is_none_or(|answer| answers.iter().any(|(word, _)| word == answer));
    let control = match topic {
        Topic::Column(_) => return None,
        Topic::Value { .. } if answers.is_empty() || !is_listed => Control::text(name, text),
        Topic::Value { .. } => {
            Control::menu(name, text, [(String::new(), "Choose…".to_owned())].into_iter().chain(answers.clone()))
        }
        Topic::Term => Control::radios(
            name,
            text,
            answers.iter().map(|(term, about)| (term, format!("{}\n{}", capitalised(term), capitalised(about)))),
        ),
        Topic::Doubt(_) => {
            Control::radios(name, text, answers.iter().map(|(word, meaning)| (word, capitalised(meaning))))
        }
    };
    Some(control.maybe(answer))
}

fn column_control(request: &StaffRequest, kind: ImportKind, findings: &Findings, column: &Sampled) -> Control {
    let questions = &request.head().settings.fields;
    let label = |field: &str| match field.strip_prefix("metadata.") {
        Some(key) => format!("Answer: {}", questions.iter().find(|it| it.key == key).map_or(key, |it| &it.label)),
        None => field_label(field),
    };
    let position = format!("#{}", column.position);
    let chosen = findings.survey.mapping.map.iter().find(|(_, mapped)| *mapped == position).map(|(field, _)| field);
    let mut fields = findings.survey.fields.clone();
    if kind == ImportKind::Entries && !request.head().preset.has(Capability::Roster) {
        let own = Some(column.name.trim_start_matches("metadata.").trim())
            .filter(|name| questions.iter().all(|it| it.key != *name));
        fields.extend(questions.iter().map(|it| it.key.as_str()).chain(own).map(|key| format!("metadata.{key}")));
    }
    fields.extend(chosen.filter(|chosen| *chosen != IGNORE && !fields.contains(chosen)).cloned());
    let question = question_about(findings, column);
    // What it looks like comes first.
    fields
        .sort_by_key(|field| !question.is_some_and(|question| question.answers.iter().any(|(word, _)| word == field)));
    let automatic = match (chosen, &column.field) {
        _ if question.is_some() => "Choose…".to_owned(),
        (Some(_), _) => "Go by its name and values".to_owned(),
        (None, Some(field)) => format!("{} (recognised)", label(field)),
        (None, None) => "Not used".to_owned(),
    };
    let special = [(String::new(), automatic), (IGNORE.to_owned(), "Leave it out".to_owned())];
    let options = special.into_iter().chain(fields.iter().map(|field| (field.clone(), label(field))));
    let control = Control::menu(control_name(&Topic::Column(column.position)), &column.name, options).maybe(chosen);
    match question {
        Some(question) => {
            control.wrong(question.text.split(", which --map").next().unwrap_or_default().replace('`', ""))
        }
        None if column.sample.is_empty() => control.hint("Empty"),
        None => control.hint(format!("Such as “{}”", column.sample)),
    }
}

fn read_choices(kind: ImportKind, answers: &Answers, zone: &Zone) -> Result<Choices, Invalid> {
    let given = |prefix| {
        answers
            .pairs()
            .filter_map(move |(name, value)| Some((name.strip_prefix(prefix)?, value)))
            .filter(|(_, value)| !value.is_empty())
    };
    let mut columns: Vec<_> =
        given("column_").filter_map(|(position, field)| Some((position.parse::<usize>().ok()?, field))).collect();
    columns.sort_unstable();
    let left_out = answers.all("left_out").filter(|field| columns.iter().all(|(_, own)| own != field));
    let map = columns.iter().map(|(position, field)| ((*field).to_owned(), format!("#{position}")));
    let values = given("value:").filter_map(|(name, to)| {
        let (field, from) = name.split_once(':')?;
        Some(Replacement { field: field.into(), from: from.replace("\r\n", "\n"), to: to.into() })
    });
    let mapping = Mapping {
        map: map.chain(left_out.map(|field| (field.to_owned(), String::new()))).collect(),
        values: values.collect(),
        assume: given("assume:").map(|(name, answer)| (name.to_owned(), answer.to_owned())).collect(),
        term: answers.string("term"),
        date_order: answers.parse("date_order")?,
    };
    Ok(Choices {
        mapping,
        // What was remembered is on the form, so one that has been taken off it stays off.
        forget: true,
        skip_bad_rows: answers.flag("skip_bad_rows"),
        is_silent: answers.flag("silent"),
        cancel_missing: answers.flag("cancel_missing"),
        sync: answers.flag("sync"),
        force: answers.flag("sync") && answers.flag("force"),
        as_of: answers.instant("as_of", zone)?.filter(|_| answers.flag("sync")),
        overrides: answers.all("overrides").filter_map(|rule| rule.parse().ok()).collect(),
        ..Choices::of(kind)
    })
}

pub async fn choose(request: StaffRequest, path: Path, Posted(answers, _): Posted) -> Result<Response> {
    let job = Job::find(&request, &path.last).await?;
    let (stage, stored) = (job.import.stage, job.choices());
    let has_stalled = has_stalled(&job.import, request.site.engine.now());
    let is_idle = stage == ImportStage::Checked;
    // What is imported is what this very page previewed, whatever has been chosen in another tab since.
    let is_current = answers.whole("turn")? == Some(job.import.turn) && job.findings().report.is_some();
    let chosen = || read_choices(stored.kind, &answers, &request.head().time_zone);
    match answers.text("intent") {
        Some("discard") if is_idle || has_stalled => {
            job.discard().await?;
            return Ok(request.done(&request.at("/files"), "The file was discarded."));
        }
        Some("import") if is_idle && is_current => job.begin(ImportStage::Importing, chosen()?).await?,
        Some("import") if is_idle => {
            return Ok(request.done(&request.path, "This file was checked again since. Look it over."));
        }
        Some("resume") if has_stalled && stage != ImportStage::Uploading => job.begin(stage, stored).await?,
        None if is_idle => job.begin(ImportStage::Checking, chosen()?).await?,
        _ => {}
    }
    Ok(Redirect::to(&request.path).into_response())
}
