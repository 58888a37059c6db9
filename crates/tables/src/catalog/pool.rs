//! What one row says about its pool.

use std::collections::BTreeMap;

use jiff::civil::Date;
use seatline_core::{Attribute, Counts, CreditValue, PoolSpec, Reserve, Scalar, Seats, is_same_course, limit};

use super::field::Field;
use super::meetings::MeetingReader;
use super::outline::Heading;
use super::prerequisites::Wording;
use super::sections::Sections;
use super::status::{self, Running};
use super::{Cells, Layout, components};
use crate::cell::{course, is_absent, is_among, list, number, one_line, plain};
use crate::findings::Findings;
use crate::sheet::dates::{Instants, WholeDay};
use crate::sheet::{Vocabulary, extend_distinct};
use crate::table::name_key;

/// Reads rows with what only whole columns can tell.
pub struct PoolReader {
    meetings: Vec<MeetingReader>,
    starts_at: Instants<Field>,
    reserved_until: Instants<Field>,
    add_deadline: Instants<Field>,
    drop_deadline: Instants<Field>,
}

impl PoolReader {
    pub fn new(layout: &Layout, term_start: Date, findings: &mut Findings) -> Self {
        let codes = layout.column(Field::Code);
        if codes.is_some_and(|column| layout.table().values(column).all(|code| number::has_thousands_points(&code))) {
            let message = "has codes that look like numbers with thousands points; they were kept as written";
            findings.note(None, codes, message);
        }
        let meetings = MeetingReader::all(layout, term_start, findings);
        let mut instants = |field, whole_day| Instants::new(layout, field, whole_day, findings);
        Self {
            meetings,
            starts_at: instants(Field::StartsAt, WholeDay::Start),
            reserved_until: instants(Field::ReservedUntil, WholeDay::Start),
            add_deadline: instants(Field::AddDeadline, WholeDay::End),
            drop_deadline: instants(Field::DropDeadline, WholeDay::End),
        }
    }

    /// `None` for a row that its status leaves out. A refused cell leaves its field at the default, and the file will be
    /// refused with it.
    pub fn read(&self, cells: &mut Cells<'_>, heading: Option<Heading>, earlier: &Sections) -> Option<PoolSpec> {
        let layout = cells.layout;
        let running = layout
            .columns(Field::Status)
            .filter_map(|column| cells.read_word(Field::Status, column, status::read))
            .max();
        if running == Some(Running::Skipped) {
            cells.leave_out("whose status is to be skipped");
            return None;
        }
        let [course, section] =
            cells.course_and_section([Field::Course, Field::Subject, Field::Number, Field::Section]);
        let (headed_course, headed_title) =
            heading.filter(|_| course.is_none()).map(|it| (it.course, it.title)).unzip();
        let mut meetings = Vec::new();
        self.meetings.iter().for_each(|reader| extend_distinct(&mut meetings, reader.read(cells), limit::ITEMS));
        let course = course.or(headed_course);
        let is_a_class = section.is_some() || !meetings.is_empty();
        let above = (course.is_none() && is_a_class).then(|| same_course_above(cells, earlier)).flatten();
        let course = course.or_else(|| above?.course.clone());
        let code = code(cells, course.as_deref(), section.as_deref());
        let permission = layout.column(Field::PermissionRequired);
        let spec = PoolSpec {
            // A section's later rows may leave it out.
            capacity: earlier
                .capacity_of(&code)
                .filter(|_| cells.raw(Field::Capacity).is_empty())
                .unwrap_or_else(|| capacity(cells)),
            code,
            title: title(cells, course.as_deref()).or(headed_title.flatten()).or_else(|| above?.title.clone()),
            description: cells.given(Field::Description).map(str::to_owned),
            within: cells.given(Field::Within).and_then(|_| cells.identifier(Field::Within)),
            counts: (cells
                .read(Field::Counts, |text| plain(text).parse::<Counts>().or(Err("is not seats or parties"))))
            .unwrap_or_default(),
            combines: list::items(cells.raw(Field::Combines)),
            min_party: cells.read(Field::MinParty, number::seats),
            max_party: cells.read(Field::MaxParty, number::seats),
            attributes: attributes(cells),
            starts_at: self.starts_at.read(cells),
            course,
            line_capacity: None,
            cross_listed: Vec::new(),
            component: component(cells),
            section,
            instructor: instructors(cells),
            instructor_emails: cells.addresses(Field::InstructorEmails),
            credit_step: cells.read(Field::CreditStep, number::credit_amount),
            repeatable: cells.read(Field::Repeatable, list::flag).unwrap_or_default(),
            linked_to: Vec::new(),
            credits: credits(cells).or_else(|| above?.credits),
            prerequisites: requisites(cells, Field::Prerequisites),
            meetings,
            corequisites: requisites(cells, Field::Corequisites),
            bundle: list::items(cells.raw(Field::Bundle)),
            restricted_to: groups(cells),
            permission_required: permission
                .and_then(|column| cells.read_word(Field::PermissionRequired, column, status::needs_permission))
                .unwrap_or_default(),
            reserved: self.reserve(cells).into_iter().collect(),
            add_deadline: self.add_deadline.read(cells),
            drop_deadline: self.drop_deadline.read(cells),
            cancelled: cells.read(Field::Cancelled, list::flag).unwrap_or_default()
                || running == Some(Running::Cancelled)
                || is_cancelled_by_title(cells),
        };
        if !spec.code.is_empty()
            && let Err(invalid) = spec.check()
        {
            match Field::named(invalid.field.split(['.', '[']).next().unwrap_or_default()) {
                Some(field) if cells.layout.column(field).is_some() => cells.refuse(field, invalid.flaw.to_string()),
                _ => cells.row_problem(invalid.to_string()),
            }
        }
        Some(spec)
    }

    /// A section with several blocks has a row for each.
    fn reserve(&self, cells: &mut Cells<'_>) -> Option<Reserve> {
        let seats = cells.read(Field::ReservedSeats, number::seats);
        match (&list::items(cells.raw(Field::Reserved))[..], seats) {
            (_, Some(Seats::NONE)) | ([], None) => {}
            ([group], Some(seats)) => {
                return Some(Reserve { group: group.clone(), seats, release_at: self.reserved_until.read(cells) });
            }
            (_, None) => cells.refuse(Field::ReservedSeats, "does not say how many seats are reserved"),
            _ => cells.refuse(Field::Reserved, "does not name one group for the reserved seats; give each a row"),
        }
        None
    }
}

/// A report may write a course on its first section only.
fn same_course_above<'a>(cells: &mut Cells<'_>, earlier: &'a Sections) -> Option<&'a PoolSpec> {
    let is_new = earlier.capacity_of(cells.raw(Field::Code)).is_none();
    let is_bare = !cells.is_own() && is_new && cells.raw(Field::Title).is_empty() && !cells.is_faulty(Field::Course);
    let above = earlier.last_with_course().filter(|_| is_bare)?;
    let answers = [("above", "it is of the course above it"), ("none", "it is of no course")];
    let answer =
        cells.doubt("blank-courses", Field::Course, "leaves the section without a course. Which is it of?", &answers);
    // Until that is answered, the row's other faults are those that it would have with a course.
    (answer.as_deref() != Some("none")).then_some(above)
}

/// A rule in prose would become groups that nobody is in.
fn groups(cells: &mut Cells<'_>) -> Vec<String> {
    let Some(column) = cells.layout.column(Field::RestrictedTo) else { return Vec::new() };
    let is_as_meant = cells.is_own() || cells.raw(Field::RestrictedTo) != cells.row.cell(column.position);
    let is_prose = |item: &String| {
        let is_a_rule = |word: &str| is_among("only must may not except restricted", word);
        item.contains(": ") || item.contains(' ') && plain(item).split(' ').any(is_a_rule)
    };
    let read = |text: &str| {
        let groups = Some(list::items(text)).filter(|groups| is_as_meant || !groups.iter().any(is_prose));
        groups.ok_or("is a rule in words, and not the names of the roster's groups")
    };
    cells.read_word(Field::RestrictedTo, column, read).unwrap_or_default()
}

/// As far as the row says by itself.
pub fn own_code(cells: &mut Cells<'_>) -> String {
    let [course, section] = cells.course_and_section([Field::Course, Field::Subject, Field::Number, Field::Section]);
    code(cells, course.as_deref(), section.as_deref())
}

/// Blank if the row has none.
fn code(cells: &mut Cells<'_>, course: Option<&str>, section: Option<&str>) -> String {
    let (code, lacking) = match cells.layout.column(Field::Code) {
        Some(_) => (cells.key(Field::Code), Field::Code),
        None => (
            course.zip(section).map(|(course, section)| format!("{course}-{section}")),
            if course.is_none() { Field::Course } else { Field::Section },
        ),
    };
    if code.is_none() && !cells.is_faulty(lacking) {
        cells.refuse(lacking, "does not say which pool the row is for; fill it in on every row");
    }
    code.unwrap_or_default()
}

/// The section's own where it has one, and without a course's code before it.
fn title(cells: &Cells<'_>, course: Option<&str>) -> Option<String> {
    let text = cells.line(Field::SectionTitle).unwrap_or_else(|| cells.one_line(cells.raw(Field::Title)));
    let is_of_course = |named: &course::Named<'_>| {
        !cells.is_own() && course.is_some_and(|course| is_same_course(course, &named.course))
    };
    let shares_column = [Field::Course, Field::Section]
        .iter()
        .any(|field| cells.layout.column(*field) == cells.layout.column(Field::Title));
    match course::read(&text).filter(is_of_course).map(|named| named.title) {
        Some(Some(title)) => Some(title.to_owned()),
        Some(None) if shares_column => None,
        _ => Some(text.clone()).filter(|text| !text.is_empty()),
    }
}

/// Some catalogs have no other way to say so.
fn is_cancelled_by_title(cells: &mut Cells<'_>) -> bool {
    let says_so = cells
        .raw(Field::Title)
        .split(|c: char| !c.is_alphabetic())
        .any(|word| matches!(word, "CANCELLED" | "CANCELED" | "Cancelled" | "Canceled"));
    let answers = [("yes", "such sections are cancelled"), ("no", "it is only their title")];
    says_so
        && cells.layout.source(Field::Cancelled).is_none()
        && cells
            .doubt("cancelled-titles", Field::Title, "may mean that the section is cancelled. Does it?", &answers)
            .as_deref()
            == Some("yes")
}

fn component(cells: &Cells<'_>) -> Option<String> {
    match cells.layout.column(Field::Component) == cells.layout.column(Field::Section) {
        true => components::kind_within(cells.raw(Field::Section)).map(str::to_owned),
        false => cells.line(Field::Component),
    }
}

fn instructors(cells: &Cells<'_>) -> Option<String> {
    if cells.is_own() {
        return cells.line(Field::Instructor);
    }
    let mut names = Vec::new();
    for column in cells.layout.columns(Field::Instructor) {
        let lines = cells.text(Field::Instructor, column).split(['\n', ';']).map(one_line);
        extend_distinct(&mut names, lines.filter(|name| !is_absent(name)), limit::ITEMS);
    }
    (!names.is_empty()).then(|| names.join("; "))
}

fn attributes(cells: &mut Cells<'_>) -> BTreeMap<String, Attribute> {
    let whole = |text: &str| serde_json::from_str(text).or(Err("is not attributes as the API gives them"));
    let mut attributes: BTreeMap<_, _> = cells.read(Field::Attributes, whole).unwrap_or_default();
    let columns = cells.layout.attributes.iter();
    attributes
        .extend(columns.filter_map(|(name, column)| Some((name.clone(), attribute(cells.row.cell(column.position))?))));
    attributes
}

fn capacity(cells: &mut Cells<'_>) -> Option<Seats> {
    let has_both =
        cells.layout.column(Field::Capacity).is_some_and(|it| name_key(&it.name).ends_with("enrolledcapacity"));
    let text = cells.raw(Field::Capacity);
    let capacity =
        number::capacity(text.split_once('/').filter(|_| has_both).map_or(text, |(_, capacity)| capacity.trim()));
    let capacity = capacity.map_err(|reason| cells.refuse(Field::Capacity, reason)).ok()?;
    if matches!(capacity, Some(Seats(999 | 9_999 | 99_999 | 999_999))) {
        let message =
            "is all nines, which often stands for no limit; it was kept as written, and \"unlimited\" lifts it";
        cells.note(Field::Capacity, message);
    }
    capacity
}

fn credits(cells: &mut Cells<'_>) -> Option<CreditValue> {
    if matches!(plain(cells.raw(Field::Credits)).trim_end_matches('.'), "v" | "var" | "variable" | "varies") {
        cells.note(Field::Credits, "is variable with no range, so no credits were set; write a range such as 1-4");
        return None;
    }
    if cells.layout.column(Field::Credits).is_some() {
        let (credits, has_gaps) = cells.read(Field::Credits, number::credits)?;
        if has_gaps {
            let reason = "allows only some amounts, but a section's credits can only be a range. Will that do?";
            cells.doubt(
                "credit-choices",
                Field::Credits,
                reason,
                &[("range", "allow any amount from the fewest to the most")],
            );
        }
        return Some(credits);
    }
    let min = cells.read(Field::MinCredits, number::credit_amount);
    // Where the credits are fixed, either column may be the one that has them.
    let min = min.or_else(|| cells.read(Field::MaxCredits, number::credit_amount))?;
    let range = cells.read(Field::MaxCredits, |max| number::credit_range(min, number::credit_amount(max)?));
    range.or(Some(CreditValue::Fixed(min)))
}

fn requisites(cells: &mut Cells<'_>, field: Field) -> Option<String> {
    let text = cells.raw(field);
    if cells.is_own() {
        return cells.given(field).map(str::to_owned);
    }
    let text = if Wording::of(text) == Wording::Array { list::items(text).join(", ") } else { one_line(text) };
    match Wording::of(&text) {
        Wording::Nothing => return None,
        // It says only that there is a rule, which is then listed to be settled.
        Wording::Flag => return (list::flag(&text) == Ok(true)).then(|| if text == "Y" { text } else { "Yes".into() }),
        Wording::List => cells.note(field, Wording::LIST_NOTE),
        Wording::Array | Wording::Text | Wording::Rule => {}
    }
    Some(text)
}

pub fn attribute(text: &str) -> Option<Attribute> {
    let values = text.split([';', '|']).map(one_line).filter(|value| !value.is_empty());
    let mut values: Vec<_> = values.map(Scalar::Text).collect();
    if values.len() > 1 { Some(Attribute::Many(values)) } else { values.pop().map(Attribute::One) }
}
