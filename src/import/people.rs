//! `seatline import people`.

use anyhow::Result;
use seatline_core::Actor;
use seatline_notify::wording::counted;
use seatline_tables::read_people;
use serde_json::json;

use super::Job;
use super::report::Report;

pub async fn run(job: &Job<'_>, bytes: Vec<u8>) -> Result<()> {
    let roster = job.checked(read_people(&bytes, &job.options.map, &job.list.head().time_zone))?;
    let students = job.checked(roster.students(&job.list))?;
    let plan = job.checked(job.engine.plan_people(&job.list, Actor::CommandLine, students))?;

    let (preview, people, fields) = (&plan.preview, roster.people.len(), roster.fields());
    let tally = [(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    let mut report =
        Report::new(&roster.reading, [json!({"people": people, "fields": fields}), json!(preview)], &tally);
    let (rows, people) = (counted(roster.reading.rows, "row"), counted(people, "student"));
    report.say(format!("Read {rows} into {people}, with these fields: {}.", fields.join(", ")));
    report.list_students(&preview.promoted, &preview.unqualified);
    job.finish(plan, report).await
}
