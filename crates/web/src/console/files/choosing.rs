//! Saying how an upload is to be read, and then importing or discarding it.

use axum::response::{IntoResponse, Redirect, Response};
use seatline_core::{Invalid, Preset, Rule};
use seatline_store::ImportStage;
use seatline_tables::{DateOrder, Sampled};

use super::findings::{Findings, field_label};
use super::job::{Job, has_stalled};
use crate::console::Desk;
use crate::console::ui::{Answers, Control, Form, Posted};
use crate::import::{Choices, ImportKind};
use crate::problem::Result;
use crate::request::Path;

const IGNORE: &str = "ignore";
/// More menus than this would make a form too large to send.
const COLUMNS_SHOWN: usize = 150;

pub fn form(desk: &Desk, choices: &Choices, findings: &Findings) -> Form {
    let is_term = desk.head().preset == Preset::Term;
    let orders = [("dmy", "The day\n11/4/2026 is 11 April."), ("mdy", "The month\n11/4/2026 is 4 November.")];
    let order = choices.date_order.map(|order| if order == DateOrder::DayFirst { "dmy" } else { "mdy" });
    let asks_order = findings.needs_date_order || order.is_some();
    let may_skip = findings.fault.is_some() || choices.skip_bad_rows;
    let cancel =
        Control::check("cancel_missing", "Cancel the pools that the file does not list", choices.cancel_missing);
    let rules = Rule::ALL.iter().map(|rule| (rule, field_label(rule.as_str())));
    let overrides = Control::checkboxes("overrides", "Rules to lift for the students who need it", rules);
    let columns = findings.survey.columns.iter().take(COLUMNS_SHOWN);
    Form::post(&desk.path)
        .with(asks_order.then(|| Control::radios("date_order", "Which comes first in a date?", orders).maybe(order)))
        .with(
            may_skip.then(|| {
                Control::check("skip_bad_rows", "Skip the rows that are wrong or refused", choices.skip_bad_rows)
            }),
        )
        .with((choices.kind == ImportKind::Catalog).then(|| cancel.hint("Everyone in them is told by mail.")))
        .with((choices.kind == ImportKind::Entries && is_term).then(|| overrides.maybe(&choices.overrides)))
        .with(columns.map(|column| column_control(desk, choices, findings, column)))
        .submit("Check again")
        .or("Discard the file", "discard")
}

fn column_control(desk: &Desk, choices: &Choices, findings: &Findings, column: &Sampled) -> Control {
    let questions = &desk.head().settings.fields;
    let label = |field: &str| match field.strip_prefix("metadata.") {
        Some(key) => format!("Answer: {}", questions.iter().find(|it| it.key == key).map_or(key, |it| &it.label)),
        None => field_label(field),
    };
    let mut fields = findings.survey.fields.clone();
    if choices.kind == ImportKind::Entries && desk.head().preset != Preset::Term {
        let own = Some(column.name.trim_start_matches("metadata.").trim())
            .filter(|name| questions.iter().all(|it| it.key != *name));
        fields.extend(questions.iter().map(|it| it.key.as_str()).chain(own).map(|key| format!("metadata.{key}")));
    }
    let position = format!("#{}", column.position);
    let chosen = choices.map.iter().find(|(_, mapped)| *mapped == position).map(|(field, _)| field);
    let automatic = match (chosen, &column.field) {
        (Some(_), _) => "Go by its name".to_owned(),
        (None, Some(field)) => format!("{} (recognised)", label(field)),
        (None, None) => "Not used".to_owned(),
    };
    let special = [(String::new(), automatic), (IGNORE.to_owned(), "Leave it out".to_owned())];
    let options = special.into_iter().chain(fields.iter().map(|field| (field.clone(), label(field))));
    let control = Control::menu(format!("column_{}", column.position), &column.name, options).maybe(chosen);
    control.hint(if column.sample.is_empty() { "Empty".to_owned() } else { format!("Such as “{}”", column.sample) })
}

fn read_choices(kind: ImportKind, answers: &Answers) -> Result<Choices, Invalid> {
    let map = answers
        .pairs()
        .filter_map(|(name, field)| Some((field.to_owned(), format!("#{}", name.strip_prefix("column_")?))));
    Ok(Choices {
        map: map.filter(|(field, _)| !field.is_empty()).collect(),
        date_order: answers.parse("date_order")?,
        skip_bad_rows: answers.flag("skip_bad_rows"),
        cancel_missing: answers.flag("cancel_missing"),
        overrides: answers.all("overrides").filter_map(|rule| rule.parse().ok()).collect(),
        ..Choices::of(kind)
    })
}

pub async fn choose(desk: Desk, path: Path, Posted(answers, _): Posted) -> Result<Response> {
    let job = Job::find(&desk, &path.last).await?;
    let (stage, choices) = (job.import.stage, job.choices());
    let has_stalled = has_stalled(&job.import, desk.site.engine.now());
    let is_idle = stage == ImportStage::Checked;
    // What is imported is what this very page previewed, whatever has been chosen in another tab since.
    let is_current = answers.whole("turn")? == Some(job.import.turn);
    match answers.text("intent") {
        Some("discard") if is_idle || has_stalled => {
            job.discard().await?;
            return Ok(desk.done(&desk.at("/files"), "The file was discarded."));
        }
        Some("import") if is_idle && is_current => job.begin(ImportStage::Importing, choices).await?,
        Some("import") if is_idle => {
            return Ok(desk.done(&desk.path, "This file was checked again since. Look it over."));
        }
        Some("resume") if has_stalled && stage != ImportStage::Uploading => job.begin(stage, choices).await?,
        None if is_idle => job.begin(ImportStage::Checking, read_choices(choices.kind, &answers)?).await?,
        _ => {}
    }
    Ok(Redirect::to(&desk.path).into_response())
}
