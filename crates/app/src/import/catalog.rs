//! A catalog, and how it differs from the list's.

use seatline_core::{Capability, CreditValue, Meeting, PoolSpec};
use seatline_engine::import::{CatalogPreview, FieldChange, Missing, Occupancy, SHOWN, UnsettledRule};
use seatline_tables::{Catalog, Source, Survey};
use seatline_words::ENGLISH;
use seatline_words::english::counted;
use serde_json::{Value, json};

use super::report::{Heading, clipped, local, text};
use super::{Fault, Job, Prepared, Report};

const CODES_SHOWN: usize = 3;

pub fn prepare(job: &Job, file: impl Source, survey: &mut Survey) -> Result<Prepared, Fault> {
    let Catalog { sections, mut fields, passed_over, reading } = Catalog::read(file, &job.options, survey)?;
    job.check_is_whole(&reading)?;
    let codes: Vec<_> = sections.iter().map(|pool| pool.code.clone()).collect();
    let seats: u64 = sections.iter().filter_map(|pool| pool.capacity).map(|seats| u64::from(seats.0)).sum();
    let cancels = job.choices.cancel_missing || job.choices.sync;
    let missing = if cancels { Missing::CancelAllBut(&passed_over) } else { Missing::Keep };
    // Where the file is the truth, a section that it lists runs.
    fields.extend((job.choices.sync && !fields.contains(&"cancelled")).then_some("cancelled"));
    let mut plan =
        job.engine.imports().plan_catalog(&job.list, job.actor, sections, &fields, missing, job.choices.is_silent)?;

    let (after, preview) = (plan.list().clone(), &plan.preview);
    let tally = [(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    let cancelled = Some((preview.cancelled.len(), "cancelled")).filter(|(count, _)| *count > 0);
    let tally: Vec<_> = tally.into_iter().chain(cancelled).collect();
    let mut report = Report::new(&reading, [json!({"pools": codes.len(), "seats": seats}), json!(preview)], &tally);
    let (rows, pools) = (counted(reading.rows, "row"), counted(codes.len(), "pool"));
    report.say(format!("Read {rows} into {pools} with {}.", counted(seats as usize, "seat")));
    let listed = codes.iter().filter_map(|code| after.pool_by_code(code));
    let sections = listed.filter(|pool| pool.spec.course.is_some() || !after.is_parent(pool.id)).map(|pool| &pool.spec);
    show(job, &Vec::from_iter(sections), &mut report);
    describe(preview, job.choices.is_silent, &mut report);
    report.bind(Vec::from_iter(preview.cancelled.iter().chain(&preview.over_capacity).map(|pool| &pool.code)));
    let running = job.list.pools().filter(|pool| !job.list.is_cancelled(pool.id)).count();
    let blocked = job.check_share(preview.cancelled.len(), running, "pool");
    Ok(job.prepared(plan.into(), &reading, report, blocked))
}

/// `pools` are the file's, as they will stand.
fn show(job: &Job, pools: &[&PoolSpec], report: &mut Report) {
    let head = job.list.head();
    let count = |test: fn(&PoolSpec) -> bool| pools.iter().filter(|pool| test(pool)).count();
    if head.preset.has(Capability::Roster) {
        let counts = [
            ("meetings", count(|pool| !pool.meetings.is_empty()), "a meeting"),
            ("course", count(|pool| pool.course.is_some()), "a course"),
            ("credits", count(|pool| pool.credits.is_some()), "credits"),
            ("title", count(|pool| pool.title.is_some()), "a title"),
        ];
        report.cover(pools.len(), "section", &counts);
    }
    let columns = ["Code", "Course", "Component", "Title", "Seats", "Credits", "Meetings", "Starts", "Rules"];
    let rows = pools.iter().step_by(pools.len().div_ceil(SHOWN).max(1)).map(|pool| {
        let credits = pool.credits.map(|credits| match credits {
            CreditValue::Fixed(credits) => credits.to_string(),
            CreditValue::Variable { min, max } => format!("{min} to {max}"),
        });
        [
            pool.code.clone(),
            text(pool.course.as_ref()),
            text(pool.component.as_ref()),
            text(pool.title.as_ref()),
            pool.capacity.map_or("unlimited".into(), |seats| seats.to_string()),
            text(credits),
            pool.meetings.iter().map(meeting).collect::<Vec<_>>().join("; "),
            local(pool.starts_at, &head.time_zone),
            rules(pool),
        ]
    });
    report.show("sample", "A few as they will stand", columns, rows);
}

fn meeting(meeting: &Meeting) -> String {
    let dates = meeting.from.zip(meeting.until).filter(|(from, until)| from != until);
    let dates = dates.map(|(from, until)| format!(", {} to {}", from.strftime("%-d %b"), until.strftime("%-d %b %Y")));
    ENGLISH.meeting(meeting) + &text(dates)
}

fn rules(pool: &PoolSpec) -> String {
    let rules = [
        pool.cancelled.then(|| "cancelled".into()),
        pool.permission_required.then(|| "by permission".into()),
        (!pool.cross_listed.is_empty()).then(|| format!("also {}", pool.cross_listed.join(", "))),
        pool.prerequisites.as_ref().map(|_| "has prerequisites".into()),
    ];
    rules.into_iter().flatten().collect::<Vec<String>>().join("; ")
}

fn describe(preview: &CatalogPreview, is_silent: bool, report: &mut Report) {
    report.list("New", &preview.new_pools, |pool| pool.label.clone());
    report.list("Changes", &preview.changes, change);
    report.list("Not in the file, and kept", &preview.missing, occupancy);
    let cancelled = if is_silent { "cancelled, with nobody told" } else { "cancelled, and their students told so" };
    report.list(Heading::Effect(cancelled), &preview.cancelled, occupancy);
    if preview.told_of_moves > 0 {
        report.say(format!("Messages about a new time or place: {}, one for each person.", preview.told_of_moves));
    }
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
        value => clipped(&in_words(value)),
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
    format!("{field} of {}{more}: {}", pools[..pools.len().min(CODES_SHOWN)].join(", "), clipped(text))
}
