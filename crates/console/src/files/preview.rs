//! An upload's page: its progress, what it would do, and in the end what it did.

use askama::Template;
use axum::response::{IntoResponse, Response};
use seatline_app::import::{ImportKind, Report, Sample, Section, Verdict};
use seatline_app::records::ImportStage;
use seatline_core::Capability;
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_words::english::{capitalised, grouped};

use super::findings::{Findings, sentence};
use super::job::{Job, has_stalled};
use super::{TITLE, choosing};
use crate::StaffRequest;
use crate::ui::{Answers, Cell, Form, Link, Panel, Table, Tone};

const LINES_SHOWN: usize = 15;

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<progress aria-label="Entries imported" value="{{ done }}" max="{{ total }}"></progress>"#
)]
struct Bar {
    done: usize,
    total: usize,
}

#[derive(Template)]
#[template(ext = "html", source = r#"<ul class="lines">{% for line in lines %}<li>{{ line }}</li>{% endfor %}</ul>"#)]
struct Lines<'a> {
    lines: &'a [String],
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<p class="buttons"><button class="button{% if is_grave %} grave{% endif %}" form="{{ form }}" name="intent" value="import">{{ label }}</button></p>"#
)]
struct Confirm {
    form: &'static str,
    label: &'static str,
    is_grave: bool,
}

pub async fn show_import(request: StaffRequest, path: Path, answers: Answers) -> Result<Response> {
    let job = match Job::find(&request, &path.last).await {
        Err(gone) if gone.code() == "not_found" => {
            let screen = request.screen("Upload").within(TITLE, request.at("/files"));
            return Ok(screen.panel(Panel::default().say(gone.detail())).with_status(gone.status()).into_response());
        }
        job => job?,
    };
    let (stage, findings) = (job.import.stage, job.findings());
    let screen = request.screen(&job.import.file_name).within(TITLE, request.at("/files"));
    let screen = match stage {
        _ if has_stalled(&job.import, request.site.engine.now()) => screen.panel(stalled(&request, stage)),
        ImportStage::Checked => screen.panels(preview(&request, &job, &findings, answers.whole("whole")?)),
        ImportStage::Done => screen.panel(result(&request, job.choices().kind, findings)),
        // The browser itself asks again, so this needs no script.
        _ => return Ok(([("refresh", "2")], screen.panel(working(stage, &findings))).into_response()),
    };
    Ok(screen.into_response())
}

fn working(stage: ImportStage, findings: &Findings) -> Panel {
    let panel = match findings.progress {
        Some((done, total)) => Panel::new("Importing").embed(&Bar { done, total }).say(format!(
            "{} of {} entries are in.",
            grouped(done),
            grouped(total)
        )),
        None if stage == ImportStage::Importing => Panel::new("Importing"),
        None => Panel::new("Reading the file").say("Nothing is changed until you have seen the preview."),
    };
    panel.say("This page keeps itself up to date. You can close it: the work goes on.")
}

fn stalled(request: &StaffRequest, stage: ImportStage) -> Panel {
    let (panel, form) = (Panel::new("Stopped"), Form::post(&request.path));
    if stage == ImportStage::Uploading {
        let form = form.hiding([("intent", "discard")]).submit("Discard it");
        return panel.call_out(Tone::Wrong, ["The file did not arrive whole. Upload it again."]).form(form);
    }
    let stopped = "The server that was working on this file has stopped. Carrying on repeats nothing that is done.";
    panel.call_out(Tone::Wrong, [stopped]).form(form.hiding([("intent", "resume")]).submit("Carry on"))
}

fn figures(panel: Panel, report: &Report) -> Panel {
    panel.figures(report.counts.iter().map(|(count, what)| (capitalised(what), grouped(*count), None)))
}

fn result(request: &StaffRequest, kind: ImportKind, findings: Findings) -> Panel {
    let (label, path) = match kind {
        ImportKind::Catalog if request.head().preset.has(Capability::Roster) => ("See the sections", "/pools"),
        ImportKind::Catalog => ("See the pools", "/pools"),
        ImportKind::People => ("See the students", "/students"),
        ImportKind::Entries => ("See the entries", "/entries"),
    };
    let report = findings.report.unwrap_or_default();
    figures(Panel::new("Imported"), &report)
        .call_out(Tone::Warning, findings.caution.into_iter().chain(report.warning))
        .say("The uploaded file has been deleted.")
        .links([Link::new(label, request.at(path)).main(), Link::new("Import another file", request.at("/files"))])
}

/// The section numbered `whole` is shown in full.
fn preview(request: &StaffRequest, job: &Job, findings: &Findings, whole: Option<usize>) -> Vec<Panel> {
    let heading = if findings.fault.is_some() { "This file cannot be imported yet" } else { "What this file would do" };
    let mut outcome =
        Panel::new(heading).call_out(Tone::Warning, &findings.caution).call_out(Tone::Wrong, &findings.fault);
    let mut details = Vec::new();
    if let Some(report) = &findings.report {
        outcome = figures(outcome, report).say(report.sentences.join(" ")).call_out(Tone::Warning, &report.warning);
        let unused = Some(report.unused_columns.join(", ")).filter(|columns| !columns.is_empty());
        let unused = unused
            .map(|columns| format!("These columns are left out, unless you say below what they hold: {columns}."));
        outcome = outcome.call_out(Tone::Warning, unused);
        details.extend(report.samples.iter().map(sample));
        let notes: Vec<_> = report.notes.iter().map(|note| without_flags(note)).collect();
        details.extend((!notes.is_empty()).then(|| Panel::new("Worth a look").embed(&Lines { lines: &notes })));
        details
            .extend(report.sections.iter().enumerate().map(|(number, it)| section(it, number, whole == Some(number))));
    }
    if !findings.problems.is_empty() {
        let rows = findings.problems.iter().map(|(row, column, message)| {
            let column = column.as_deref().map(|column| column.trim_start_matches("column "));
            [Cell::text(row), Cell::maybe(column), Cell::text(without_flags(message))]
        });
        outcome = outcome.table(Table::new(["Row", "Column", "What is wrong"], "").rows(rows));
        if findings.bad_rows > findings.problems.len() {
            outcome = outcome.say(format!("These are the first of {} rows with a fault.", grouped(findings.bad_rows)));
        }
    }
    if findings.fault.is_none() {
        let choices = job.choices();
        let ending = [(choices.cancel_missing, "Import and cancel"), (choices.sync, "Import and sync")];
        let label = ending.into_iter().find(|(is_chosen, _)| *is_chosen).map(|(_, label)| label);
        outcome = outcome.embed(&Confirm {
            form: choosing::FORM,
            label: label.unwrap_or("Import"),
            is_grave: label.is_some(),
        });
    }
    let remembered = findings.report.as_ref().is_some_and(|report| !report.remembered.is_empty());
    let about = remembered.then_some("The choices from the last file with these columns are filled in.");
    let choices =
        Panel::new("How it is read").call_out(Tone::Plain, about).form(choosing::form(request, job, findings));
    // What must be answered comes before what would follow from it.
    let (before, after) =
        if findings.fault.is_some() && details.len() > 2 { (Some(choices), None) } else { (None, Some(choices)) };
    [outcome].into_iter().chain(before).chain(details).chain(after).collect()
}

fn sample(Sample { heading, columns, rows }: &Sample) -> Panel {
    Panel::new(heading).table(Table::new(columns, "").rows(rows.iter().map(|row| row.iter().map(Cell::text))))
}

fn section(section: &Section, number: usize, is_whole: bool) -> Panel {
    let (heading, Section { total, lines, .. }) = (section.heading(Verdict::DryRun), section);
    let shown = if is_whole { lines.len() } else { lines.len().min(LINES_SHOWN) };
    let all =
        (shown < lines.len()).then(|| Link::new(format!("Show {}", grouped(lines.len())), format!("?whole={number}")));
    Panel::new(format!("{heading} ({})", grouped(*total))).aside(all).embed(&Lines { lines: &lines[..shown] })
}

/// A remedy that names a flag is for the command line.
fn without_flags(message: &str) -> String {
    let kept = message.find(" --").and_then(|flag| message[..flag].rsplit_once("; ")).map_or(message, |(kept, _)| kept);
    sentence(&kept.replace('`', ""))
}
