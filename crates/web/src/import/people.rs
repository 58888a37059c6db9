//! A roster, or facts about the people on it.

use seatline_notify::wording::counted;
use seatline_tables::{Roster, Survey};
use serde_json::json;

use super::{Fault, Job, Prepared, Report};

pub fn prepare(job: &Job, bytes: Vec<u8>, survey: &mut Survey) -> Result<Prepared, Fault> {
    let roster = Roster::read_for(&bytes, &job.manner, &job.list, survey)?;
    let plan = job.engine.plan_people(&job.list, job.actor, roster.students(&job.list)?)?;

    let (preview, people, fields) = (&plan.preview, roster.people.len(), roster.fields());
    let tally = [(preview.created, "new"), (preview.changed, "changed"), (preview.unchanged, "unchanged")];
    let mut report =
        Report::new(&roster.reading, [json!({"people": people, "fields": fields}), json!(preview)], &tally);
    let (rows, people) = (counted(roster.reading.rows, "row"), counted(people, "student"));
    report.say(format!("Read {rows} into {people}, with these fields: {}.", fields.join(", ")));
    report.list_students(&preview.promoted, &preview.unqualified);
    Ok(Prepared::rehearsed(plan, report))
}
