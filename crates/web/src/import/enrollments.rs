//! A term's enrollments and lines.

use std::collections::{BTreeSet, HashSet};

use seatline_core::{ContactKey, Rule};
use seatline_engine::import::RefusedRows;
use seatline_notify::wording::{counted, grouped};
use seatline_tables::{Enrollments, Matched, Survey};
use serde_json::json;

use super::{Fault, Job, Prepared, Report};

pub fn prepare(
    job: &Job,
    bytes: Vec<u8>,
    erased: &HashSet<ContactKey>,
    survey: &mut Survey,
) -> Result<Prepared, Fault> {
    let list = &job.list;
    let mut enrollments = Enrollments::read(&bytes, &job.manner, survey)?;
    let erased = enrollments.leave_out_erased(list, erased);
    let Matched { wanted, unchanged, strangers } = enrollments.matched(list);
    let Enrollments { reading, ended, .. } = enrollments;
    drop(bytes);
    let signups = wanted.into_iter().map(|wanted| (wanted.rows.clone(), wanted.signup(list)));
    let mut plan = job.engine.plan_entries(list, job.actor, signups, &job.choices.overrides);
    let preview = &mut plan.preview;
    preview.refused.extend(strangers.into_iter().map(|problem| RefusedRows::not_found(problem.row, problem.message)));
    preview.refused.sort_by_key(|refused| refused.rows.iter().min().copied());

    let refused = preview.refused.len();
    let facts =
        json!({"created": preview.seated + preview.waiting, "unchanged": unchanged, "ended": ended, "erased": erased});
    let mut tally =
        vec![(preview.seated, "seated"), (preview.waiting, "waiting"), (unchanged, "unchanged"), (refused, "refused")];
    tally.extend((erased > 0).then_some((erased, "erased")));
    let mut report = Report::new(&reading, [facts, json!(preview)], &tally);
    report.say(format!("Read {}, and left out {} that had ended.", counted(reading.rows, "row"), grouped(ended)));
    if erased > 0 {
        report.say(format!("Left out {} whose data has been erased.", counted(erased, "enrollment")));
    }
    if preview.seated_from_line > 0 {
        report.say(format!("Waiting in the file, and given a free seat: {}.", grouped(preview.seated_from_line)));
    }
    for (rule, count) in &preview.overrides {
        report.say(format!("Overrides of `{rule}`: {}.", grouped(*count)));
    }
    report.list("Refused", &preview.refused, line);
    let blocked = (refused > 0 && !job.choices.skips_refused()).then(|| remedies(&preview.refused));
    Ok(Prepared { blocked, ..Prepared::rehearsed(plan, report) })
}

fn line(RefusedRows { rows, person, reasons, .. }: &RefusedRows) -> String {
    let noun = if rows.len() > 1 { "rows" } else { "row" };
    let rows: Vec<_> = rows.iter().map(usize::to_string).collect();
    let person = person.as_ref().map(|person| format!(", {person}")).unwrap_or_default();
    let reasons: Vec<_> = reasons.iter().map(|reason| format!("[{}] {}", reason.code, reason.detail)).collect();
    format!("{noun} {}{person}: {}", rows.join(" and "), reasons.join(" "))
}

fn remedies(refused: &[RefusedRows]) -> String {
    let reasons = refused.iter().flat_map(|refused| &refused.reasons);
    let rules: BTreeSet<Rule> = reasons.filter_map(|reason| reason.code.parse().ok()).collect();
    let flags: String = rules.iter().map(|rule| format!(" --override {rule}")).collect();
    let overriding = if flags.is_empty() { flags } else { format!(" let them in with{flags},") };
    format!("correct them,{overriding} or leave them out with --skip-refused")
}
