//! Entries for any list but a term.

use seatline_core::{Contact, FileEntry, List};
use seatline_engine::import::{EntryFile, WaitlistPlan, WaitlistPreview, is_synced};
use seatline_engine::{Engine, Result};
use seatline_tables::{Source, Survey, Waitlist};
use seatline_words::ENGLISH;
use seatline_words::english::{counted, grouped};
use serde_json::json;

use super::report::{Heading, KEPT_PER_HEADING, local, text};
use super::{Blocked, Fault, Job, Prepared, Report, Work};

const WILL_PAUSE: &str = "Some of those who wait could have seats that are free. So that nobody is mailed by the \
                          import, it pauses the list's offers until you resume them.";
pub const PAUSED: &str = "The list's offers are paused, because seats are free. Resume them to offer those seats.";

pub fn prepare(job: &Job, file: impl Source, survey: &mut Survey) -> Result<Prepared, Fault> {
    let mut waitlist = Waitlist::read(file, &job.options, &job.list, survey)?;
    let reading = waitlist.reading.clone();
    job.check_is_whole(&reading)?;
    let left_alone = &job.left_alone | &waitlist.passed_over;
    let file = EntryFile::new(job.list.head(), waitlist.count(), move |place| {
        waitlist.entry(place).map_err(|it| it.to_string())
    });
    let plan = job.engine.imports().plan_waitlist(
        &job.list,
        &job.ended,
        job.actor,
        file,
        job.choices.sync.then_some(&left_alone),
    )?;

    let preview = &plan.preview;
    let (repeated, refused) = (preview.repeated_rows.len(), preview.refused.len() + preview.more_refused);
    let mut tally =
        vec![(preview.created, "new"), (preview.unchanged, "unchanged"), (repeated, "repeated"), (refused, "refused")];
    tally.extend((preview.erased > 0).then_some((preview.erased, "erased")));
    tally.extend(job.choices.sync.then_some((plan.removed.len(), "removed")));
    let mut report = Report::new(&reading, [json!({"removed": plan.removed.len()}), json!(preview)], &tally);
    let mailed =
        if plan.removed.is_empty() { "Nobody is mailed" } else { "Nobody in it is mailed, unless they are removed" };
    report.say(format!("Read {}. {mailed}.", counted(reading.rows, "row")));
    show(&job.list, preview, &mut report);
    if preview.erased > 0 {
        report.say(format!("Left out {} for people whose data has been erased.", counted(preview.erased, "row")));
    }
    report.warning = preview.pauses.then(|| WILL_PAUSE.to_owned());
    report.list("Refused", &preview.refused, |(row, reason)| {
        format!("row {row}: {}", ENGLISH.refusals(reason).join(" "))
    });
    let row = |row: &usize| format!("row {row}");
    report.list("Left out, because an earlier entry is for the same person", &preview.repeated_rows, row);
    report.list("Given a new referral code, because theirs is taken", &preview.recoded_rows, row);
    report.list("Live in the file, but ended here, where staff can reinstate them", &preview.ended_rows, row);
    report.bind(&plan.removed);
    let remedy = "add seats, correct them, or leave them out with --skip-refused";
    let live = if job.choices.sync { job.list.entries().filter(|entry| is_synced(entry)).count() } else { 0 };
    let blocked = (job.check_share(plan.removed.len(), live, "place"))
        .or_else(|| (refused > 0 && !job.choices.skips_refused()).then(|| Blocked::Refused(remedy.to_owned())));
    Ok(job.prepared(Work::Waitlist(Box::new(plan)), &reading, report, blocked))
}

/// Adds what takes the stored contacts and details to tell.
pub async fn complete(engine: &Engine, list: &List, plan: &mut WaitlistPlan, report: &mut Report) -> Result<()> {
    plan.find_supplements(engine, list).await?;
    let WaitlistPreview { changed, unchanged, .. } = plan.preview;
    report.add_facts(json!({"changed": changed, "unchanged": unchanged}));
    if changed > 0 {
        report.counts.splice(1..2, [(changed, "added to".into()), (unchanged, "unchanged".into())]);
        report.say(format!(
            "{} of the list's entries get what they lack from it. Nothing that they have is replaced.",
            grouped(changed)
        ));
    }
    let shown = plan.removed.iter().take(KEPT_PER_HEADING).filter_map(|id| list.entry(*id));
    let (id, people): (_, Vec<_>) = (list.head().id, shown.map(|entry| entry.person).collect());
    let contacts = engine.read(move |tx| tx.contacts(id, &people)).await?;
    report.list(Heading::Effect("removed, and told so"), &plan.removed, |id| {
        let entry = list.entry(*id);
        let who = entry.and_then(|entry| contacts.get(&entry.person)).map(who);
        format!("entry {id}, {}, who is {}", text(who), text(entry.map(|entry| entry.status)))
    });
    Ok(())
}

fn who(contact: &Contact) -> String {
    let reach = contact.email.as_ref().map(ToString::to_string).or(contact.phone.as_ref().map(ToString::to_string));
    contact.name.iter().cloned().chain(reach).collect::<Vec<_>>().join(" ")
}

fn show(list: &List, preview: &WaitlistPreview, report: &mut Report) {
    let statuses: Vec<_> =
        preview.statuses.iter().map(|(status, count)| format!("{} {status}", grouped(*count))).collect();
    if !statuses.is_empty() {
        report.say(format!("New entries: {}.", statuses.join(", ")));
    }
    let count = |name, what| (name, preview.coverage.get(name).copied().unwrap_or(0), what);
    let counts = [
        count("signup_time", "a signup time"),
        count("email", "an address"),
        count("consent", "given consent"),
        count("unsubscribed", "opted out"),
        count("referred", "a referrer"),
    ];
    report.cover(preview.created, "newcomer", &counts);
    let row = |FileEntry { row, arrival, .. }: &FileEntry| {
        let pools = arrival
            .ask
            .choice
            .pools()
            .iter()
            .filter(|_| list.pool_count() > 1)
            .map(|pool| list.pool(*pool).spec.label());
        [
            row.to_string(),
            text(arrival.contact.name.as_ref()),
            text(arrival.contact.email.as_ref()),
            text(arrival.contact.phone.as_ref()),
            arrival.status.to_string() + if arrival.unsubscribed { ", opted out" } else { "" },
            local(arrival.history.signup_time, &list.head().time_zone),
            pools.collect::<Vec<_>>().join(", "),
            text(Some(arrival.ask.party_size.0).filter(|size| *size > 1)),
            text(Some(arrival.referral_count).filter(|count| *count > 0)),
        ]
    };
    let columns = ["Row", "Name", "Email", "Phone", "Status", "Signed up", "For", "Party", "Referrals"];
    let heading = match list.total_waiting() {
        0 => "The head of the line".to_owned(),
        waiting => format!("The first of them in line, which has {} already", grouped(waiting)),
    };
    report.show("head_of_line", &heading, columns, preview.head_of_line.iter().map(row));
    let others = preview.first.iter().filter(|entry| !preview.head_of_line.contains(entry));
    report.show("sample", "A few others as they will stand", columns, others.map(row));
    report.bind((statuses, Vec::from_iter(preview.head_of_line.iter().map(|entry| entry.row))));
}
