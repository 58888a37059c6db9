//! Reads a course catalog, or any list of pools.

mod components;
mod cross_checks;
mod cross_lists;
mod export;
mod field;
mod labs;
mod layout;
mod links;
mod meeting_columns;
mod meetings;
mod outline;
mod packed;
mod pool;
mod prerequisites;
mod sections;
mod status;
mod suspects;

use std::collections::{BTreeSet, HashMap};

use seatline_core::{Credits, PoolSpec};

use self::cross_lists::CrossLists;
pub use self::export::catalog_rows;
use self::field::Field;
use self::links::Links;
use self::outline::Line;
use self::pool::PoolReader;
use self::sections::Sections;
use crate::cell::term;
use crate::error::Error;
use crate::findings::Findings;
use crate::options::ImportOptions;
use crate::question::{Question, Topic};
use crate::sheet::{self, Reading, Sheet, Terms, Vocabulary};
use crate::survey::Survey;
use crate::table::Source;

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout = sheet::Layout<Field>;

/// Each is held in memory, here and in the list.
const MOST_POOLS: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Catalog {
    /// One for each code, in the file's order, so a pool may come before the one that it is within.
    pub sections: Vec<PoolSpec>,
    /// The JSON fields of a pool that this file supplies. Importing it again should leave the others alone.
    pub fields: Vec<&'static str>,
    /// The codes of the rows whose status is to be skipped.
    pub passed_over: Vec<String>,
    pub reading: Reading,
}

impl Catalog {
    /// Reads every pool in a file, or none.
    pub fn read(mut file: impl Source, options: &ImportOptions, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(&mut file, options, &export::own_columns(), survey, understand)
    }
}

fn understand(sheet: &Sheet, findings: &mut Findings) -> Result<Catalog, Error> {
    let layout = layout::choose(sheet, findings)?;
    let rows = sheet::data_rows(&layout, Field::Code, findings);
    let term_of = |line| if let Line::Section { term, .. } = line { Some(term) } else { None };
    let terms = Terms::choose(&layout, outline::lines(&layout, rows).filter_map(term_of), findings)?;
    let term_start = terms.name.as_deref().and_then(term::start_of).unwrap_or(sheet.options.term_start);

    let reader = PoolReader::new(&layout, term_start, findings);
    let (mut sections, mut cross_lists, mut links) = (Sections::default(), CrossLists::default(), Links::default());
    let mut passed_over = Vec::new();
    for line in outline::lines(&layout, rows) {
        match line {
            Line::Heading(row) => findings.note(Some(row), None, "is a heading, and not a section"),
            Line::Section { row, term, heading } if terms.is_wanted(&term, findings) => {
                let mut cells = Cells::new(&row, &layout, findings);
                let Some(mut spec) = reader.read(&mut cells, heading, &sections) else {
                    passed_over.push(pool::own_code(&mut Cells::new(&row, &layout, &mut Findings::default())));
                    continue;
                };
                links.add(&spec, &cells);
                let parent = cross_lists.add(&mut spec, &mut cells);
                [spec].into_iter().chain(parent).for_each(|spec| sections.add(spec, &mut cells));
            }
            Line::Section { .. } => {}
        }
        if sections.count() > MOST_POOLS {
            return Err(Error::TooMany { most: MOST_POOLS, what: "pools" });
        }
    }
    let mut sections = sections.finish(&layout, findings);
    labs::ask_about_unmarked(&layout, &mut sections, findings);
    cross_lists.finish(&mut sections);
    links.finish(&mut sections, &layout, findings);
    prerequisites::move_corequisites(&mut sections, &layout, findings);
    note_unread_addresses(&layout, findings);
    ask_about_lost_meetings(&layout, &sections, findings);
    note_doubled_credits(&sections, findings);
    let mut reading = Reading::finish(&layout, rows, findings)?;

    if !layout.has(Field::Code) {
        let parts = layout.parts(Field::Course).chain(layout.column(Field::Section));
        let mut parts: Vec<_> = parts.map(|column| sheet.table.label(column)).collect();
        parts.dedup();
        reading.columns.insert(0, (Field::Code.name(), parts.join(" + ")));
    }
    Ok(Catalog { fields: supplied(&layout, &sections), sections, passed_over, reading })
}

/// Some come from headings or titles, and have no column.
fn supplied(layout: &Layout, sections: &[PoolSpec]) -> Vec<&'static str> {
    let any = |field, test: fn(&PoolSpec) -> bool| sections.iter().any(test).then_some(field);
    let implied = [
        Some(Field::Code),
        any(Field::Course, |spec| spec.course.is_some()),
        any(Field::Title, |spec| spec.course.is_some() && spec.title.is_some()),
        any(Field::Component, |spec| spec.component.is_some()),
        any(Field::Cancelled, |spec| spec.cancelled),
        (!layout.attributes.is_empty()).then_some(Field::Attributes),
    ];
    let fields: BTreeSet<_> = layout.supplied().into_iter().chain(implied.into_iter().flatten()).collect();
    fields.into_iter().filter(|field| *field != Field::Term).map(Field::name).collect()
}

/// Such a column is never taken unasked, since whoever has an address in it could then read the class's roster.
fn note_unread_addresses(layout: &Layout, findings: &mut Findings) {
    for column in layout.unused().filter(|column| sheet::Shape::Address.is_held_by(layout.table().sample(column))) {
        let message = "has addresses and was not read; if they are instructors', add --map instructor_emails=COLUMN";
        findings.note(None, Some(column), message);
    }
}

/// A few rows with a time and no days are usual. If that is all there is, the days were missed.
fn ask_about_lost_meetings(layout: &Layout, sections: &[PoolSpec], findings: &mut Findings) {
    let times = [Field::Meetings, Field::Time, Field::Start].into_iter().find_map(|field| layout.column(field));
    if let Some(column) =
        times.filter(|_| findings.has_noted(meetings::NO_DAYS) && sections.iter().all(|spec| spec.meetings.is_empty()))
    {
        let text = format!(
            "No row has days beside its time in {column}, so no section has a meeting and no clash can be found. Is that right?"
        );
        let question = Question::new(Topic::Doubt("meetings".into()), text, [("none", "import them without meetings")]);
        findings.answer(layout.sheet.options.mapping.assume.get("meetings"), question);
    }
}

/// Some systems repeat a course's credits on each of its components, and here they add up.
fn note_doubled_credits(sections: &[PoolSpec], findings: &mut Findings) {
    let mut first = HashMap::new();
    let is_doubled = |spec: &&PoolSpec| {
        let credits = spec
            .credits
            .map(|credits| *credits.range().end())
            .filter(|credits| *credits > Credits::from_hundredths(100));
        let Some(key) = spec.course.clone().zip(credits) else { return false };
        *first.entry(key).or_insert_with(|| spec.component.clone()) != spec.component
    };
    if let Some(spec) = sections.iter().find(is_doubled) {
        let message = format!(
            "components of one course, as in {}, have the same credits, and a student who takes both is counted for both",
            spec.course_name()
        );
        findings.note(None, None, &message);
    }
}
