//! A pool as a form, and back. It shows only the fields that mean something on the list's preset.

use std::collections::{BTreeMap, BTreeSet};

use seatline_core::{Capability, CreditValue, Day, Head, Invalid, Meeting, Object, PoolSpec, Reserve, Seats};
use seatline_http::problem::Problem;
use serde_json::{Value, json};

use crate::ui::{Answers, Control};

pub(crate) fn controls(head: &Head, spec: &PoolSpec) -> Vec<Control> {
    let mut controls = vec![
        Control::text("title", "Title").maybe(&spec.title),
        Control::of("number", "capacity", "Capacity")
            .maybe(spec.capacity)
            .hint("Blank is no limit.")
            .attribute("min", 0),
        Control::of("number", "line_capacity", "Most who may wait")
            .maybe(spec.line_capacity)
            .hint("Blank is no limit.")
            .attribute("min", 0),
        Control::area("description", "Description").maybe(&spec.description).attribute("rows", 3),
        Control::text("within", "Shares the capacity of")
            .maybe(&spec.within)
            .hint("The code of another, such as a room or a cross-listing."),
    ];
    controls.extend(if head.preset.has(Capability::Roster) { section(head, spec) } else { seating(head, spec) });
    controls
}

fn seating(head: &Head, spec: &PoolSpec) -> Vec<Control> {
    let counts =
        [("seats", "Seats: a party takes one for each person"), ("parties", "Parties: each takes one, as at a table")];
    let attributes = spec.attributes.iter().map(|(name, values)| {
        format!("{name}: {}", values.values().iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
    });
    vec![
        Control::instant("starts_at", "Starts at", &head.time_zone, spec.starts_at),
        Control::radios("counts", "The capacity counts", counts).value(spec.counts),
        Control::of("number", "min_party", "Smallest party").maybe(spec.min_party),
        Control::of("number", "max_party", "Largest party").maybe(spec.max_party),
        (Control::area("attributes", "What it offers").value(attributes.collect::<Vec<_>>().join("\n")))
            .hint("Matched against what guests want. One on each line, such as area: terrace, garden")
            .attribute("rows", 3),
    ]
}

fn section(head: &Head, spec: &PoolSpec) -> Vec<Control> {
    let (zone, range) = (&head.time_zone, spec.credits.map(CreditValue::range));
    let courses = "Courses joined by “and” and “or”, such as (CS 101 or CS 102) and MATH 150.";
    let mut controls = vec![
        Control::heading("Course"),
        Control::text("course", "Course").maybe(&spec.course).hint("Such as CS 101."),
        Control::text("cross_listed", "Also listed as")
            .value(spec.cross_listed.join(", "))
            .hint("Other courses that this class is, such as INFO 101."),
        Control::text("component", "Component").maybe(&spec.component).hint("Such as lecture or lab."),
        Control::text("section", "Section").maybe(&spec.section),
        Control::text("instructor", "Instructor").maybe(&spec.instructor),
        Control::text("instructor_emails", "Instructors' email addresses")
            .value(Vec::from_iter(spec.instructor_emails.iter().map(|it| it.as_str())).join(", "))
            .hint("Each can sign in, see this section's students and answer their petitions."),
        Control::credits("credits", "Credits", range.as_ref().map(|range| *range.start())),
        Control::credits(
            "most_credits",
            "Most credits, if students choose",
            range.filter(|range| range.start() < range.end()).map(|range| *range.end()),
        ),
        Control::credits("credit_step", "In steps of, if not halves", spec.credit_step),
        Control::heading("Rules"),
        Control::area("prerequisites", "Prerequisites").maybe(&spec.prerequisites).hint(courses),
        Control::area("corequisites", "Co-requisites").maybe(&spec.corequisites),
        Control::text("bundle", "Components that must be taken with it").value(spec.bundle.join(", ")),
        Control::text("linked_to", "Only with one of these sections")
            .value(spec.linked_to.join(", "))
            .hint("Their codes, such as that of a lab's own lecture."),
        Control::check("repeatable", "It can be taken again after passing", spec.repeatable),
        Control::text("restricted_to", "Only for these groups")
            .value(spec.restricted_to.join(", "))
            .hint("Part several with commas."),
        Control::check("permission_required", "Each student needs permission", spec.permission_required),
        Control::instant("add_deadline", "Its own deadline to add", zone, spec.add_deadline),
        Control::instant("drop_deadline", "Its own deadline to drop", zone, spec.drop_deadline),
    ];
    for (index, meeting) in spec.meetings.iter().map(Some).chain([None]).enumerate() {
        controls.extend(meeting_controls(index, meeting));
    }
    for (index, block) in spec.reserved.iter().map(Some).chain([None]).enumerate() {
        let name = |field| format!("reserved[{index}].{field}");
        controls.extend([
            Control::heading(if block.is_some() { "Reserved seats" } else { "Reserve some seats" }),
            Control::text(name("group"), "For the group")
                .maybe(block.map(|block| &block.group))
                .hint("Blank reserves none."),
            Control::of("number", name("seats"), "Seats").maybe(block.map(|block| block.seats)),
            Control::instant(&name("release_at"), "Released at", zone, block.and_then(|block| block.release_at)),
        ]);
    }
    controls
}

fn meeting_controls(index: usize, meeting: Option<&Meeting>) -> [Control; 7] {
    let name = |field| format!("meetings[{index}].{field}");
    let days = meeting.map(|meeting| meeting.days.iter().map(|day| day.short_name()).collect::<Vec<_>>().join(", "));
    // A browser's time field cannot hold 24:00.
    let time = |field, label, time| Control::text(name(field), label).maybe(time).attribute("placeholder", "14:30");
    [
        Control::heading(&if meeting.is_some() { format!("Meeting {}", index + 1) } else { "Add a meeting".into() }),
        Control::text(name("days"), "Days").maybe(days).hint("Such as Mon, Wed. Blank is no meeting."),
        time("start", "Starts", meeting.map(|meeting| meeting.start)),
        time("end", "Ends", meeting.map(|meeting| meeting.end)),
        Control::text(name("location"), "Room").maybe(meeting.and_then(|meeting| meeting.location.as_ref())),
        Control::of("date", name("from"), "First date, if not the term's")
            .maybe(meeting.and_then(|meeting| meeting.from)),
        Control::of("date", name("until"), "Last date, if not the term's")
            .maybe(meeting.and_then(|meeting| meeting.until)),
    ]
}

/// The fields of the pool that the form has.
pub(super) fn read(head: &Head, answers: &Answers) -> Result<Object, Invalid> {
    let (zone, seats) = (&head.time_zone, |name| answers.whole::<u32>(name));
    let (own, texts): (_, &[_]) = if head.preset.has(Capability::Roster) {
        let credits = match (answers.credits("credits")?, answers.credits("most_credits")?) {
            (min, Some(max)) => Some(CreditValue::Variable { min: min.unwrap_or_default(), max }),
            (fixed, None) => fixed.map(CreditValue::Fixed),
        };
        let section = json!({
            "credits": credits,
            "cross_listed": answers.items("cross_listed"),
            "bundle": answers.items("bundle"),
            "linked_to": answers.items("linked_to"),
            "instructor_emails": answers.addresses("instructor_emails")?,
            "credit_step": answers.credits("credit_step")?,
            "repeatable": answers.flag("repeatable"),
            "restricted_to": answers.items("restricted_to"),
            "permission_required": answers.flag("permission_required"),
            "add_deadline": answers.instant("add_deadline", zone)?,
            "drop_deadline": answers.instant("drop_deadline", zone)?,
            "meetings": rows(answers, "meetings", "days").map(|row| meeting(answers, &row)).collect::<Result<Vec<_>, _>>()?,
            "reserved": rows(answers, "reserved", "group").map(|row| block(head, answers, &row)).collect::<Result<Vec<_>, _>>()?,
        });
        (section, &["course", "component", "section", "instructor", "prerequisites", "corequisites"])
    } else {
        let seating = json!({
            "starts_at": answers.instant("starts_at", zone)?,
            "min_party": seats("min_party")?,
            "max_party": seats("max_party")?,
            "attributes": attributes(answers)?,
        });
        (seating, &["counts"])
    };
    let mut fields: Object = serde_json::from_value(own).unwrap_or_default();
    fields.extend(
        ["title", "description", "within"]
            .iter()
            .chain(texts)
            .map(|name| ((*name).to_owned(), answers.string(name).into())),
    );
    fields.insert("capacity".into(), seats("capacity")?.into());
    fields.insert("line_capacity".into(), seats("line_capacity")?.into());
    Ok(fields)
}

/// The prefixes, such as `meetings[1].`, of the rows whose leading field is filled in.
fn rows(answers: &Answers, group: &'static str, leading: &str) -> impl Iterator<Item = String> {
    let index = |name: &String| {
        name.strip_prefix(group)?.strip_prefix('[')?.strip_suffix(leading)?.strip_suffix("].")?.parse().ok()
    };
    answers
        .0
        .keys()
        .filter_map(index)
        .collect::<BTreeSet<usize>>()
        .into_iter()
        .map(move |index| format!("{group}[{index}]."))
}

fn meeting(answers: &Answers, row: &str) -> Result<Meeting, Invalid> {
    let name = |field| format!("{row}{field}");
    let day = |word: &str| {
        let day =
            Day::ALL.iter().find(|day| word.len() > 1 && day.name().to_lowercase().starts_with(&word.to_lowercase()));
        day.copied().ok_or_else(|| {
            Invalid::new(name("days"), format!("must be days such as Mon, Wed, which \"{word}\" is not"))
        })
    };
    let days = answers.text(&name("days")).unwrap_or_default().split([',', ' ', '/']).filter(|word| !word.is_empty());
    let meeting = Meeting {
        days: days.map(day).collect::<Result<_, _>>()?,
        start: answers.require(&name("start"))?,
        end: answers.require(&name("end"))?,
        from: answers.date(&name("from"))?,
        until: answers.date(&name("until"))?,
        location: answers.string(&name("location")),
    };
    meeting.check().map(|()| meeting).map_err(|invalid| invalid.within(row.trim_end_matches('.')))
}

fn block(head: &Head, answers: &Answers, row: &str) -> Result<Reserve, Invalid> {
    let name = |field| format!("{row}{field}");
    Ok(Reserve {
        group: answers.require(&name("group"))?,
        seats: Seats(answers.require_whole(&name("seats"))?),
        release_at: answers.instant(&name("release_at"), &head.time_zone)?,
    })
}

fn attributes(answers: &Answers) -> Result<BTreeMap<&str, Value>, Invalid> {
    let lines = answers.lines("attributes");
    let pairs = lines
        .map(|line| line.split_once(':').ok_or_else(|| Invalid::new("attributes", "must have a colon on each line")));
    pairs.map(|pair| pair.map(|(name, values)| (name.trim(), values.split(',').map(str::trim).collect()))).collect()
}

/// A code that is taken is a fault of the code's field.
pub(super) fn placed(problem: Problem) -> Problem {
    if problem.code() == "already_exists" { Invalid::new("code", "is taken").into() } else { problem }
}
