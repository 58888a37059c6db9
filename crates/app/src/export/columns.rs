//! Each export's columns. A link is a credential, so none is here.

use jiff::civil::Date;
use seatline_core::{Attribute, CreditValue, Credits, CustomField, Details, Entry, FieldKind, List, PoolSpec, Role};
use seatline_engine::{Codes, Described, EntryView};
use serde_json::{Value, json};

pub struct EntryRow<'a> {
    list: &'a List,
    entry: &'a Entry,
    view: EntryView<'a>,
    /// A cell is blank for what was never given, where the view has a default.
    given: &'a Details,
}

pub struct SectionRow<'a> {
    pub of: &'a EntryRow<'a>,
    pub spec: &'a PoolSpec,
}

type EntryColumn = (&'static str, fn(&EntryRow<'_>) -> String);
pub type SectionColumn = (&'static str, fn(&SectionRow<'_>) -> String);

pub const BY_ENTRY: &[EntryColumn] = &[
    ("id", |row| row.view.id.to_string()),
    ("status", |row| row.view.status.to_string()),
    ("person", |row| row.view.person.to_string()),
    ("email", |row| text(row.view.email)),
    ("phone", |row| text(row.view.phone)),
    ("name", |row| text(row.view.name)),
    ("applicant", |row| text(row.view.applicant)),
    ("pools", |row| joined(&row.view.pools)),
    ("granted", |row| joined(&row.view.granted)),
    ("gives_up", |row| row.gives_up()),
    ("credits", |row| text(row.credits())),
    ("party_size", |row| row.view.party_size.to_string()),
    ("number", |row| row.view.number.to_string()),
    ("position", |row| text(row.view.position)),
    ("tier", |row| row.view.tier.to_string()),
    ("priority_score", |row| row.view.priority_score.to_string()),
    ("priority_boost", |row| row.view.priority_boost.to_string()),
    ("referral_code", |row| row.view.referral_code.to_string()),
    ("referred_by", |row| text(row.view.referred_by)),
    ("referral_count", |row| row.view.referral_count.to_string()),
    ("source", |row| text(row.view.source)),
    ("consent_given", |row| row.view.consent_given.to_string()),
    ("signup_time", |row| row.view.signup_time.to_string()),
    ("invited_at", |row| text(row.view.invited_at)),
    ("response_deadline", |row| text(row.view.response_deadline)),
    ("responded_at", |row| text(row.view.responded_at)),
    ("joined_at", |row| text(row.view.joined_at)),
    ("cancelled_at", |row| text(row.view.cancelled_at)),
    ("ended_at", |row| text(row.view.ended_at)),
    ("rank", |row| text(row.view.rank)),
    ("wants", |row| text(row.view.wants.as_ref().filter(|wants| !wants.0.is_empty()).map(|wants| json!(wants)))),
    ("utm.source", |row| text(row.view.utm.source.as_ref())),
    ("utm.medium", |row| text(row.view.utm.medium.as_ref())),
    ("utm.campaign", |row| text(row.view.utm.campaign.as_ref())),
    ("utm.term", |row| text(row.view.utm.term.as_ref())),
    ("utm.content", |row| text(row.view.utm.content.as_ref())),
    ("consent_timestamp", |row| text(row.view.consent_timestamp)),
    ("consent_text", |row| text(row.view.consent_text)),
    ("unsubscribed", |row| row.view.unsubscribed.to_string()),
    ("group_reservation_id", |row| text(row.view.group_reservation_id.as_ref())),
    ("weight", |row| text(row.given.weight)),
    ("shares_draw", |row| text(row.given.shares_draw)),
    ("draw_batch_id", |row| text(row.view.draw_batch_id)),
    ("tie_breaker", |row| text(row.view.tie_breaker)),
    ("ticket_class", |row| values(row.view.named.ticket_class.as_ref())),
    ("seat_category", |row| values(row.view.named.seat_category.as_ref())),
    ("seating_area", |row| values(row.view.named.seating_area.as_ref())),
    ("appointment_type", |row| values(row.view.named.appointment_type.as_ref())),
    ("term", |row| values(row.view.named.term.as_ref())),
    ("program_id", |row| values(row.view.named.program_id.as_ref())),
    ("grade", |row| values(row.view.named.grade.as_ref())),
    ("accessibility_needs", |row| text(row.view.named.accessibility_needs.as_ref())),
    ("application_id", |row| text(row.view.named.application_id.as_ref())),
    ("priority_reason", |row| text(row.view.named.priority_reason.as_ref())),
    ("priority_verified", |row| text(row.view.named.priority_verified)),
    ("capacity_snapshot", |row| text(row.view.named.capacity_snapshot.map(|snapshot| json!(snapshot)))),
    ("language", |row| text(row.view.language)),
];

/// The columns that a workbook holds as numbers.
pub const NUMERIC: &[&str] = &[
    "credits",
    "party_size",
    "number",
    "position",
    "tier",
    "priority_score",
    "priority_boost",
    "referral_count",
    "rank",
    "weight",
    "tie_breaker",
];

/// The columns of [`EntryRow::answers`], and whether each is numeric.
pub fn answer_names(questions: &[CustomField]) -> impl Iterator<Item = (String, bool)> {
    let own = questions.iter().map(|field| (format!("metadata.{}", field.key), field.kind == FieldKind::Number));
    own.chain([("metadata".to_owned(), false)])
}

/// An answer as a cell, if an import would read that cell back as the same answer.
fn as_cell(kind: FieldKind, answer: &Value) -> Option<String> {
    match (kind, answer) {
        (FieldKind::Number, Value::Number(_)) | (FieldKind::YesNo, Value::Bool(_)) => Some(answer.to_string()),
        (FieldKind::Date, Value::String(text)) => {
            text.parse::<Date>().ok().map(|it| it.to_string()).filter(|it| it == text)
        }
        (FieldKind::Text | FieldKind::LongText | FieldKind::Choice, Value::String(text)) => Some(text.clone()),
        _ => None,
    }
}

pub const BY_SECTION: &[SectionColumn] = &[
    ("person", |row| row.of.view.person.to_string()),
    ("name", |row| text(row.of.view.name)),
    ("email", |row| text(row.of.view.email)),
    ("pool", |row| row.spec.code.clone()),
    ("course", |row| text(row.spec.course.as_ref())),
    ("component", |row| text(row.spec.component.as_ref())),
    ("section", |row| text(row.spec.section.as_ref())),
    ("credits", |row| text(row.credits())),
    ("status", |row| row.of.view.status.to_string()),
    ("position", |row| text(row.of.view.position)),
    ("joined_at", |row| text(row.of.view.joined_at)),
    ("gives_up", |row| row.of.gives_up()),
];

impl<'a> EntryRow<'a> {
    pub fn new(list: &'a List, described: &'a Described, role: Role) -> Self {
        let entry = &*described.entry;
        Self {
            list,
            entry,
            view: EntryView::new(list, entry, Some(described), role),
            given: &described.annotations.details,
        }
    }

    fn credits(&self) -> Option<Credits> {
        let has_credits = self.entry.pools().iter().any(|pool| self.list.pool(*pool).spec.credits.is_some());
        has_credits.then_some(self.view.credits)
    }

    /// The seats that a swap still waits to replace.
    fn gives_up(&self) -> String {
        let replaced = self.entry.replaces.filter(|_| self.entry.status.is_live()).and_then(|id| self.list.entry(id));
        replaced.map(|replaced| joined(&Codes::of(self.list, &replaced.granted))).unwrap_or_default()
    }

    /// The answer to each question, and then the rest of the metadata as JSON.
    pub fn answers(&self, questions: &[CustomField]) -> Vec<String> {
        let mut metadata = self.view.metadata.clone();
        let mut take = |field: &CustomField| {
            let cell = as_cell(field.kind, metadata.get(&field.key)?)?;
            metadata.remove(&field.key).and(Some(cell))
        };
        let mut cells: Vec<_> = questions.iter().map(|field| take(field).unwrap_or_default()).collect();
        cells.push(text((!metadata.is_empty()).then_some(Value::Object(metadata))));
        cells
    }
}

impl SectionRow<'_> {
    /// What was chosen beyond the least is counted once, on the entry's first section of variable credits.
    fn credits(&self) -> Option<Credits> {
        let (list, sections) = (self.of.list, self.of.entry.pools());
        let mut specs = sections.iter().map(|pool| &list.pool(*pool).spec);
        let first_variable = specs.find(|spec| matches!(spec.credits, Some(CreditValue::Variable { .. })));
        let least = *self.spec.credits?.range().start();
        if first_variable.is_none_or(|spec| spec.code != self.spec.code) {
            return Some(least);
        }
        let beyond = list.credits_of(self.of.entry).hundredths() - list.credit_range(sections).start().hundredths();
        Some(Credits::from_hundredths(least.hundredths() + beyond))
    }
}

fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn joined(codes: &Codes<'_>) -> String {
    Vec::from_iter(codes.iter()).join("; ")
}

fn values(attribute: Option<&Attribute>) -> String {
    Vec::from_iter(attribute.into_iter().flat_map(Attribute::values).map(ToString::to_string)).join("; ")
}
