//! Entries for any list but a term.

use seatline_engine::import::Ended;
use seatline_notify::wording::{counted, grouped};
use seatline_tables::{Survey, Waitlist};
use serde_json::json;

use super::{Fault, Job, Prepared, Report, Work};

const WILL_PAUSE: &str = "Some of those who wait could have seats that are free. So that nobody is mailed by the \
                          import, it pauses the list's offers until you resume them.";
pub const PAUSED: &str = "The list's offers are paused, because seats are free. Resume them to offer those seats.";

pub fn prepare(job: &Job, bytes: Vec<u8>, ended: &Ended, survey: &mut Survey) -> Result<Prepared, Fault> {
    let Waitlist { arrivals, rows, reading } = Waitlist::read(&bytes, &job.manner, &job.list, survey)?;
    drop(bytes);
    let plan = job.engine.plan_waitlist(&job.list, ended, job.actor, (rows, arrivals));

    let preview = &plan.preview;
    let (repeated, refused) = (preview.repeated_rows.len(), preview.refused.len());
    let mut tally =
        vec![(preview.created, "new"), (preview.unchanged, "unchanged"), (repeated, "repeated"), (refused, "refused")];
    tally.extend((preview.erased > 0).then_some((preview.erased, "erased")));
    let mut report = Report::new(&reading, [json!({}), json!(preview)], &tally);
    report.say(format!("Read {}. Nobody is mailed.", counted(reading.rows, "row")));
    let statuses: Vec<_> =
        preview.statuses.iter().map(|(status, count)| format!("{} {status}", grouped(*count))).collect();
    if !statuses.is_empty() {
        report.say(format!("New entries: {}.", statuses.join(", ")));
    }
    if preview.erased > 0 {
        report.say(format!("Left out {} for people whose data has been erased.", counted(preview.erased, "row")));
    }
    report.warning = preview.pauses.then(|| WILL_PAUSE.to_owned());
    report.list("Refused", &preview.refused, |(row, reason)| format!("row {row}: {reason}"));
    report.list("Left out, because an earlier entry is for the same person", &preview.repeated_rows, |row| {
        format!("row {row}")
    });
    report
        .list("Given a new referral code, because theirs is taken", &preview.recoded_rows, |row| format!("row {row}"));
    let remedy = "add seats, correct them, or leave them out with --skip-refused";
    let blocked = (refused > 0 && !job.choices.skips_refused()).then(|| remedy.to_owned());
    Ok(Prepared { report, blocked, hold: None, work: Work::Waitlist(Box::new(plan)) })
}
