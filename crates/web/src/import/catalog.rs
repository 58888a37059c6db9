//! A catalog, and how it differs from the list's.

use seatline_engine::import::{CatalogPreview, FieldChange, Missing, Occupancy, UnsettledRule};
use seatline_notify::wording::counted;
use seatline_tables::{Catalog, Survey};
use serde_json::{Value, json};

use super::{Fault, Job, Prepared, Report};

const TEXT_SHOWN: usize = 100;
const CODES_SHOWN: usize = 3;

pub fn prepare(job: &Job, bytes: Vec<u8>, survey: &mut Survey) -> Result<Prepared, Fault> {
    let catalog = Catalog::read(&bytes, &job.manner, survey)?;
    if job.choices.cancel_missing && !catalog.reading.skipped.rows.is_empty() {
        return Err(Fault::CancelsSkipped);
    }
    let pools = catalog.sections.len();
    let seats: u64 = catalog.sections.iter().filter_map(|pool| pool.capacity).map(|seats| u64::from(seats.0)).sum();
    let missing = if job.choices.cancel_missing { Missing::Cancel } else { Missing::Keep };
    let plan = job.engine.plan_catalog(&job.list, job.actor, catalog.sections, &catalog.fields, missing)?;

    let (preview, reading) = (&plan.preview, &catalog.reading);
    let tally = [(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    let cancelled = Some((preview.cancelled.len(), "cancelled")).filter(|(count, _)| *count > 0);
    let tally: Vec<_> = tally.into_iter().chain(cancelled).collect();
    let mut report = Report::new(reading, [json!({"pools": pools, "seats": seats}), json!(preview)], &tally);
    report.say(format!(
        "Read {} into {} with {}.",
        counted(reading.rows, "row"),
        counted(pools, "pool"),
        counted(seats as usize, "seat")
    ));
    describe(preview, &mut report);
    Ok(Prepared::rehearsed(plan, report))
}

fn describe(preview: &CatalogPreview, report: &mut Report) {
    report.list("New", &preview.new_pools, |pool| pool.label.clone());
    report.list("Changes", &preview.changes, change);
    report.list("Not in the file, and kept", &preview.missing, occupancy);
    report.list("Cancelled, and their students told so", &preview.cancelled, occupancy);
    report.list("In the file, but still cancelled", &preview.still_cancelled, |pool| pool.label.clone());
    report.list("Cut below their enrollment, with nobody dropped", &preview.over_capacity, occupancy);
    report.list_students(&preview.promoted, &preview.unqualified);
    report.list("Settled rules overwritten by text that is not enforced", &preview.unsettled_again, change);
    report.list("Not understood, so not enforced until reworded", &preview.unsettled_rules, unsettled);
}

fn occupancy(Occupancy { label, capacity, enrolled, waiting, .. }: &Occupancy) -> String {
    let capacity = capacity.map_or("unlimited".into(), |capacity| capacity.to_string());
    format!("{label}: {enrolled} enrolled, {waiting} waiting, capacity {capacity}")
}

fn change(FieldChange { label, field, old, new, .. }: &FieldChange) -> String {
    let words = |value: &Value| match value {
        Value::Null if field == "capacity" => "unlimited".into(),
        value => clipped(in_words(value)),
    };
    format!("{label}, {field}: {} → {}", words(old), words(new))
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join("; "),
        Value::Object(meeting) if meeting.contains_key("days") => {
            let part = |name| meeting.get(name).map(|part| in_words(part).replace("; ", "/"));
            let span = |from, until| Some(format!("{}–{}", part(from)?, part(until).unwrap_or_default()));
            let parts = [part("days"), span("start", "end"), span("from", "until"), part("location")];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
        }
        Value::Object(fields) => {
            fields.iter().map(|(name, value)| format!("{name} {}", in_words(value))).collect::<Vec<_>>().join(", ")
        }
        Value::String(text) => text.replace('\n', " "),
        other => other.to_string(),
    }
}

fn unsettled(UnsettledRule { field, text, pools, .. }: &UnsettledRule) -> String {
    let more =
        if pools.len() > CODES_SHOWN { format!(" and {} more", pools.len() - CODES_SHOWN) } else { String::new() };
    format!("{field} of {}{more}: {}", pools[..pools.len().min(CODES_SHOWN)].join(", "), clipped(text.clone()))
}

fn clipped(text: String) -> String {
    match text.char_indices().nth(TEXT_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
