//! A term's enrollments and lines.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use seatline_core::{Entry, List, PersonId, Rule, Signup, Status};
use seatline_engine::import::{Affected, EntriesPreview, Plan, RefusedRows, SHOWN};
use seatline_tables::{Enrollments, Removal, Source, Survey, Wanted};
use seatline_words::ENGLISH;
use seatline_words::english::{counted, grouped};
use serde_json::json;

use super::report::{Heading, text};
use super::{Blocked, Fault, Job, Prepared, Report};

/// What a file would do if some students were left as they are.
struct Attempt {
    plan: Plan<EntriesPreview>,
    removals: Vec<Removal>,
    unchanged: usize,
}

impl Attempt {
    fn new(job: &Job, enrollments: &Enrollments, left_alone: &HashSet<PersonId>) -> Result<Self, Fault> {
        let list = &job.list;
        let removals = if job.choices.sync { enrollments.removals(list, left_alone) } else { Vec::new() };
        let last = Cell::new((0, Vec::new()));
        let signups = |list: &List| {
            let matched = enrollments.matched(list, left_alone);
            last.set((matched.unchanged, matched.strangers));
            let signup = |wanted: &Wanted| Signup { announced: tells(job), ..wanted.signup(list) };
            matched.wanted.iter().map(|wanted| (wanted.rows.clone(), signup(wanted))).collect()
        };
        let commands = removals.iter().map(Removal::command).collect();
        let mut plan = job.engine.imports().plan_entries(list, job.actor, commands, signups, &job.choices.overrides)?;
        let ((unchanged, strangers), refused) = (last.into_inner(), &mut plan.preview.refused);
        refused.extend(strangers.into_iter().map(|problem| RefusedRows::not_found(problem.row, problem.message)));
        refused.sort_by_key(|refused| refused.rows.iter().min().copied());
        Ok(Self { plan, removals, unchanged })
    }

    /// A student whose new section is refused must not lose the old one, so a sync that skips a row skips its student.
    fn settled(job: &Job, enrollments: &Enrollments) -> Result<Self, Fault> {
        let (mut left_alone, mut refused) = (job.left_alone.clone(), Vec::new());
        loop {
            let mut attempt = Self::new(job, enrollments, &left_alone)?;
            let rows = attempt.plan.preview.refused.iter().flat_map(|refused| refused.rows.iter().copied()).collect();
            let losing: HashSet<_> =
                attempt.removals.iter().filter_map(|it| Some(job.list.entry(it.entry)?.person)).collect();
            let mut at_risk = enrollments.students_in(&rows, &job.list);
            at_risk.retain(|person| losing.contains(person));
            refused.append(&mut attempt.plan.preview.refused);
            if at_risk.is_empty() || !job.choices.skips_refused() {
                refused.sort_by_key(|refused| refused.rows.iter().min().copied());
                refused.dedup_by(|one, other| one.rows == other.rows);
                attempt.plan.preview.refused = refused;
                return Ok(attempt);
            }
            left_alone.extend(at_risk);
        }
    }
}

/// A term's first file only says how things stand. After it, what a sync adds is news.
fn tells(job: &Job) -> bool {
    job.choices.sync && job.list.entries().next().is_some()
}

pub fn prepare(job: &Job, file: impl Source, survey: &mut Survey) -> Result<Prepared, Fault> {
    let list = &job.list;
    let mut enrollments = Enrollments::read(file, &job.options, survey)?;
    job.check_is_whole(&enrollments.reading)?;
    let erased = enrollments.leave_out_erased(list, &job.erased);
    let withdrawn = enrollments.leave_out_withdrawn(list);
    let seated_here = if job.choices.sync { enrollments.seated_here(list) } else { Vec::new() };
    let Attempt { mut plan, removals, unchanged } = Attempt::settled(job, &enrollments)?;
    let (after, preview) = (plan.list().clone(), &plan.preview);
    let Enrollments { reading, ended, has_lines, .. } = enrollments;
    let [dropped, unlined] = [true, false].map(|of_seats| losses(list, &removals, of_seats));

    let refused = preview.refused.len();
    let facts = json!({
        "created": preview.seated + preview.waiting, "unchanged": unchanged, "ended": ended, "erased": erased,
        "dropped": dropped, "left_line": unlined, "left_alone": job.left_alone.len(), "withdrawn": withdrawn,
    });
    let mut tally =
        vec![(preview.seated, "seated"), (preview.waiting, "waiting"), (unchanged, "unchanged"), (refused, "refused")];
    tally.extend((erased > 0).then_some((erased, "erased")));
    tally.extend(job.choices.sync.then_some((dropped.len() + unlined.len(), "dropped")));
    let mut report = Report::new(&reading, [facts, json!(preview)], &tally);
    report.say(format!("Read {}, of which {} had ended.", counted(reading.rows, "row"), grouped(ended)));
    if job.choices.sync && !has_lines && list.total_waiting() > 0 {
        report
            .say("The file has nobody in line and no positions, so the places in line that it lacks are kept.".into());
    }
    if withdrawn > 0 {
        report.say(format!("Left out {} of students who have been withdrawn.", counted(withdrawn, "row")));
    }
    if tells(job) && preview.seated + preview.waiting > 0 {
        report.say("Students are told of the seats and the places in line that it gives them.".into());
    }
    if erased > 0 {
        report.say(format!("Left out {} whose data has been erased.", counted(erased, "enrollment")));
    }
    if preview.seated_from_line > 0 {
        report.say(format!("Waiting in the file, and given a free seat: {}.", grouped(preview.seated_from_line)));
    }
    for (rule, count) in &preview.overrides {
        report.say(format!("Overrides of `{rule}`: {}.", grouped(*count)));
    }
    show(list, &after, &mut report);
    report.list_affected(Heading::Effect("dropped, and told so"), &dropped);
    report.list_affected(Heading::Effect("taken out of a line, and told so"), &unlined);
    report.list_students(&preview.promoted, &[]);
    let seated_here: Vec<_> = seated_here.into_iter().map(|entry| Affected::of(list, entry, Vec::new())).collect();
    report.list_affected("Waiting in the file, and keeping the seat that they have here", &seated_here);
    let left_alone =
        BTreeSet::from_iter(job.left_alone.iter().filter_map(|person| Some(&list.student_of(*person)?.id)));
    report.list(
        "Left for the next file, since their entries have changed here",
        &Vec::from_iter(left_alone),
        ToString::to_string,
    );
    report.list("Refused", &preview.refused, line);
    let seats = list.entries().filter(|entry| entry.status == Status::Joined).count();
    let blocked = (job.check_share(dropped.len(), seats, "enrollment"))
        .or_else(|| job.check_share(unlined.len(), list.entries().count() - seats, "waiting request"))
        .or_else(|| {
            (refused > 0 && !job.choices.skips_refused()).then(|| Blocked::Refused(remedies(&preview.refused)))
        });
    Ok(job.prepared(plan.into(), &reading, report, blocked))
}

/// Those who lose seats, or else places in line, each with the pools that they lose.
fn losses(list: &List, removals: &[Removal], of_seats: bool) -> Vec<Affected> {
    let loss = |removal: &Removal| {
        let entry = list
            .entry(removal.entry)
            .filter(|entry| removal.is_loss && (entry.status == Status::Joined) == of_seats)?;
        let lost = entry.pools().iter().filter(|pool| !removal.keep.contains(pool));
        Some(Affected {
            pools: lost.map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            ..Affected::of(list, entry, Vec::new())
        })
    };
    removals.iter().filter_map(loss).collect()
}

fn show(before: &List, after: &List, report: &mut Report) {
    let new = || after.entries().filter(|entry| entry.id >= before.next_entry());
    let row = |entry: &Arc<Entry>| {
        let Affected { person, name, .. } = Affected::of(after, entry, Vec::new());
        let sections: Vec<_> = entry.pools().iter().map(|pool| after.pool(*pool).spec.label()).collect();
        [text(person), text(name), sections.join(", "), entry.status.to_string(), text(after.position(entry))]
    };
    let columns = ["Student", "Name", "Sections", "Status", "Position"];
    report.show(
        "sample",
        "A few as they will stand",
        columns,
        new().filter(|it| it.status.holds_seats()).take(SHOWN).map(row),
    );
    let waiting = new().filter(|entry| entry.status == Status::Waiting);
    report.show("head_of_line", "The first of the file's in line", columns, waiting.take(SHOWN).map(row));
}

fn line(RefusedRows { rows, person, reasons, .. }: &RefusedRows) -> String {
    let noun = if rows.len() > 1 { "rows" } else { "row" };
    let rows: Vec<_> = rows.iter().map(usize::to_string).collect();
    let person = person.as_ref().map(|person| format!(", {person}")).unwrap_or_default();
    let reasons: Vec<_> =
        reasons.iter().map(|reason| format!("[{}] {}", reason.code, ENGLISH.fault(&reason.fault))).collect();
    format!("{noun} {}{person}: {}", rows.join(" and "), reasons.join(" "))
}

fn remedies(refused: &[RefusedRows]) -> String {
    let reasons = refused.iter().flat_map(|refused| &refused.reasons);
    let rules: BTreeSet<Rule> = reasons.filter_map(|reason| reason.code.parse().ok()).collect();
    let flags: String = rules.iter().map(|rule| format!(" --override {rule}")).collect();
    let overriding = if flags.is_empty() { flags } else { format!(" let them in with{flags},") };
    format!("correct them,{overriding} or leave them out with --skip-refused")
}
