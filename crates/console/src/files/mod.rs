//! Importing and exporting in the browser.

mod choosing;
mod findings;
mod job;
mod preview;
mod receive;

use axum::response::Response;
use seatline_app::export::{Export, ExportFilter};
use seatline_app::import::ImportKind;
use seatline_app::records;
use seatline_app::records::{ImportStage, StoredImport};
use seatline_core::{Capability, Preset, Role, Status};
use seatline_engine::import::UPLOAD_KEPT;
use seatline_http::download::Download;
use seatline_http::problem::Result;

use super::ui::{Answers, Cell, Control, Form, Link, Panel, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest};

const TITLE: &str = "Import and export";
const IMPORTS_SHOWN: usize = 20;

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/files", manager, show_files)
        .post("/staff/lists/{slug}/files", manager, receive::upload)
        .merge(Pages::asking_again().get("/staff/lists/{slug}/export", manager, download))
        .get("/staff/lists/{slug}/files/{id}", manager, preview::show_import)
        .post("/staff/lists/{slug}/files/{id}", manager, choosing::choose)
}

/// The kinds that suit the list, each with its name and a line about it.
fn kinds(preset: Preset) -> &'static [(ImportKind, &'static str)] {
    const WAITLIST: (ImportKind, &str) =
        (ImportKind::Entries, "A waitlist\nFrom Seatline, a ticket shop, a form, a newsletter or a spreadsheet.");
    if preset.has(Capability::Roster) {
        &[
            (ImportKind::Catalog, "A catalog\nSections, with their capacities, meetings and rules."),
            (ImportKind::People, "A roster\nStudents, or their holds, time tickets or grades."),
            (ImportKind::Entries, "Enrollments\nWho is already in which section, and who waits."),
        ]
    } else if preset.has(Capability::ManyPools) {
        &[WAITLIST, (ImportKind::Catalog, "Pools\nTicket classes, tables, slots or grades, with their capacities.")]
    } else {
        &[WAITLIST]
    }
}

async fn show_files(request: StaffRequest) -> Result<Screen> {
    let list = request.head().id;
    let imports = records::uploads(&request.site.engine, list).await?;
    let rows = imports.iter().take(IMPORTS_SHOWN).map(|import| {
        let name = Cell::text(&import.file_name).to(request.at(format!("/files/{}", import.id)));
        [name, badge(&request, import), Cell::text(request.when(import.touched_at))]
    });
    let table = Table::new(["File", "State", "Last change"], "No file has been imported here lately.").rows(rows);
    let panels = [upload_panel(&request), export_panel(&request), Panel::new("Recent imports").table(table)];
    Ok(request.screen(TITLE).panels(panels))
}

fn badge(request: &StaffRequest, import: &StoredImport) -> Cell {
    match import.stage {
        _ if job::has_stalled(import, request.site.engine.now()) => Cell::badge("Stopped", Tone::Wrong),
        ImportStage::Uploading | ImportStage::Checking => Cell::badge("Being read", Tone::Plain),
        ImportStage::Checked | ImportStage::Discarded => Cell::badge("Waiting for you", Tone::Warning),
        ImportStage::Importing => Cell::badge("Importing", Tone::Plain),
        ImportStage::Done => Cell::badge("Imported", Tone::Good),
    }
}

fn upload_panel(request: &StaffRequest) -> Panel {
    let kinds = kinds(request.head().preset);
    let kind = (kinds.len() > 1)
        .then(|| Control::radios("kind", "What does the file hold?", kinds.iter().copied()).value(kinds[0].0));
    let hint =
        format!("CSV, TSV or XLSX. It is deleted once imported, or after {} idle minutes.", UPLOAD_KEPT.as_secs() / 60);
    let file = Control::of("file", "file", "File").hint(hint).required().attribute("accept", ".csv,.tsv,.txt,.xlsx");
    let about = match kinds {
        [_] => "Bring a waitlist from Seatline, another waitlist, a form, a newsletter or a spreadsheet. ",
        _ => "",
    };
    Panel::new("Import")
        .half()
        .say(format!("{about}You see what it would do before anything changes."))
        .form(Form::post(request.at("/files")).with(kind).with([file]).submit("Upload and preview"))
}

fn export_panel(request: &StaffRequest) -> Panel {
    let formats = [("xlsx", "Excel workbook (XLSX)"), ("csv", "CSV")];
    let statuses = Status::ALL.iter().map(|status| (status.as_str(), format!("Only {status}")));
    let is_term = request.head().preset.has(Capability::Roster);
    let has_sensitive = request.head().settings.fields.iter().any(|field| field.sensitive);
    let form = Form::get(request.at("/export"))
        .with([
            Control::menu("status", "Entries", [("", "All".to_owned())].into_iter().chain(statuses)),
            Control::radios("format", "Format", formats).value("csv"),
        ])
        .with(is_term.then(|| Control::check("by_section", "A row for each student and section", false)))
        .with(has_sensitive.then(|| Control::check("sensitive", "Include the answers marked sensitive", false)));
    let whole = kinds(request.head().preset).iter().filter_map(|(kind, _)| {
        let label = match kind {
            ImportKind::Catalog if is_term => "Download the catalog",
            ImportKind::Catalog => "Download the pools",
            ImportKind::People => "Download the roster",
            ImportKind::Entries => return None,
        };
        Some(Link::new(label, request.at(format!("/export?kind={kind}"))))
    });
    let panel = Panel::new("Export").half().say("An export holds no links, and is put on the record.");
    panel.form(form.submit("Download")).links(whole)
}

async fn download(request: StaffRequest, answers: Answers) -> Result<Response> {
    let filter = ExportFilter {
        kind: answers.parse("kind")?,
        pool: answers.string("pool"),
        status: answers.parse("status")?,
        by_section: answers.flag("by_section"),
        format: answers.parse("format")?.unwrap_or_default(),
        sensitive: answers.flag("sensitive"),
    };
    let export =
        Export::start(&request.site.engine, &request.handle, request.list.clone(), request.actor(), &filter).await?;
    Ok(export.into_download(&filter.file_name(&request.head().slug)))
}
