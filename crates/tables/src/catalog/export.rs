//! A catalog as rows that read back as the same pools.

use std::collections::BTreeSet;

use seatline_core::{Attribute, CreditValue, Day, Meeting, PoolSpec, Reserve, Scalar};
use serde_json::json;

use super::packed::{self, Style};
use super::pool::attribute;
use crate::cell::{is_absent, list, one_line};
use crate::writer::text;

type Cell = fn(&PoolSpec, Option<&Reserve>) -> String;

const COLUMNS: &[(&str, Cell)] = &[
    ("code", |pool, _| pool.code.clone()),
    ("capacity", |pool, _| pool.capacity.map_or("unlimited".into(), |seats| seats.to_string())),
    ("title", |pool, _| text(pool.title.as_ref())),
    ("course", |pool, _| text(pool.course.as_ref())),
    ("section", |pool, _| text(pool.section.as_ref())),
    ("component", |pool, _| text(pool.component.as_ref())),
    ("credits", |pool, _| match pool.credits {
        // A spreadsheet takes `1-4` for a date.
        Some(CreditValue::Variable { min, max }) => format!("{min} to {max}"),
        fixed => text(fixed.map(|credits| *credits.range().start())),
    }),
    ("meetings", |pool, _| meetings(&pool.meetings)),
    ("instructor", |pool, _| text(pool.instructor.as_ref())),
    ("cancelled", |pool, _| pool.cancelled.to_string()),
    ("permission_required", |pool, _| pool.permission_required.to_string()),
    ("prerequisites", |pool, _| text(pool.prerequisites.as_ref())),
    ("corequisites", |pool, _| text(pool.corequisites.as_ref())),
    ("bundle", |pool, _| list::written(&pool.bundle)),
    ("restricted_to", |pool, _| list::written(&pool.restricted_to)),
    ("cross_listed", |pool, _| list::written(&pool.cross_listed)),
    ("within", |pool, _| text(pool.within.as_ref())),
    ("reserved_for", |_, block| list::written(&Vec::from_iter(block.map(|block| block.group.clone())))),
    ("reserved.seats", |_, block| text(block.map(|block| block.seats))),
    ("reserved.release_at", |_, block| text(block.and_then(|block| block.release_at))),
    ("add_deadline", |pool, _| text(pool.add_deadline)),
    ("drop_deadline", |pool, _| text(pool.drop_deadline)),
    ("starts_at", |pool, _| text(pool.starts_at)),
    ("counts", |pool, _| pool.counts.to_string()),
    ("min_party", |pool, _| text(pool.min_party)),
    ("max_party", |pool, _| text(pool.max_party)),
    ("combines", |pool, _| list::written(&pool.combines)),
    ("description", |pool, _| text(pool.description.as_ref())),
    ("instructor_emails", |pool, _| list::written_addresses(&pool.instructor_emails)),
    ("linked_to", |pool, _| list::written(&pool.linked_to)),
    ("credit_step", |pool, _| text(pool.credit_step)),
    ("repeatable", |pool, _| pool.repeatable.to_string()),
];

/// Those that the exports of every release have.
pub fn own_columns() -> Vec<&'static str> {
    let first = COLUMNS.iter().map(|(name, _)| *name).take_while(|name| *name != "instructor_emails");
    first.filter(|name| *name != "cross_listed").collect()
}

/// The names of the columns, and the rows: one for each pool, or for each block of its reserved seats.
pub fn catalog_rows(pools: &[&PoolSpec]) -> (Vec<String>, Vec<Vec<String>>) {
    // An attribute has a column of its own unless a cell would not keep one of its values as it is.
    let names: BTreeSet<_> = pools.iter().flat_map(|pool| pool.attributes.keys()).collect();
    let is_plain = |name: &&String| {
        name.trim() == *name
            && pools
                .iter()
                .filter_map(|pool| pool.attributes.get(*name))
                .all(|it| attribute(&values(it)).as_ref() == Some(it))
    };
    let plain: Vec<_> = names.into_iter().filter(is_plain).take(200).collect();
    let row = |pool: &PoolSpec, block| {
        let mut rest = pool.attributes.clone();
        let own: Vec<_> = plain.iter().map(|name| text(rest.remove(*name).as_ref().map(values))).collect();
        let rest = text((!rest.is_empty()).then(|| json!(rest)));
        COLUMNS.iter().map(|(_, cell)| cell(pool, block)).chain(own).chain([rest]).collect()
    };
    let rows = pools.iter().flat_map(|pool| {
        let blocks = (0..pool.reserved.len().max(1)).map(|index| pool.reserved.get(index));
        blocks.map(|block| row(pool, block)).collect::<Vec<_>>()
    });
    let attributes = plain.iter().map(|name| format!("attributes.{name}")).chain(["attributes".to_owned()]);
    (COLUMNS.iter().map(|(name, _)| (*name).to_owned()).chain(attributes).collect(), rows.collect())
}

fn values(attribute: &Attribute) -> String {
    attribute.values().iter().map(Scalar::to_string).collect::<Vec<_>>().join("; ")
}

/// In words where those read back the same, and otherwise as JSON.
fn meetings(meetings: &[Meeting]) -> String {
    let is_repeat = |(index, meeting): (usize, &Meeting)| meetings[..index].contains(meeting);
    let in_words = meetings
        .iter()
        .map(in_words)
        .collect::<Option<Vec<_>>>()
        .filter(|_| !meetings.iter().enumerate().any(is_repeat));
    in_words.map_or_else(|| json!(meetings).to_string(), |meetings| meetings.join("; "))
}

fn in_words(Meeting { days, start, end, from, until, location }: &Meeting) -> Option<String> {
    let names: Vec<_> = days.iter().copied().map(Day::short_name).collect();
    let dates = from.zip(*until).map(|(from, until)| format!("{from} - {until}"));
    let parts = [format!("{} {start}-{end}", names.join("/"))].into_iter().chain(dates.clone()).chain(location.clone());
    let text = parts.collect::<Vec<_>>().join(" | ");
    let read = Style::default().read(&text).ok()??;
    let is_same = days.is_sorted_by(|a, b| a < b)
        && from.is_some() == until.is_some()
        && read.dates.is_some() == dates.is_some()
        && packed::pieces(&text) == [text.as_str()]
        && location.as_ref() == Some(&one_line(&read.location)).filter(|location| !is_absent(location));
    is_same.then_some(text)
}
