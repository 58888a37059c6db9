//! Each export's columns. A link is a credential, so none is here.

use jiff::civil::Date;
use seatline_core::{
    Consent, CreditValue, Credits, CustomField, Details, Entry, FieldKind, Language, List, Named, Offer, PoolId,
    PoolSpec, Role, Status, Utm,
};
use seatline_engine::Described;
use serde_json::{Value, json};

use crate::ids;

pub struct EntryRow<'a> {
    list: &'a List,
    entry: &'a Entry,
    described: &'a Described,
    role: Role,
}

pub struct SectionRow<'a> {
    pub of: &'a EntryRow<'a>,
    pub spec: &'a PoolSpec,
}

type EntryColumn = (&'static str, fn(&EntryRow<'_>) -> String);
type SectionColumn = (&'static str, fn(&SectionRow<'_>) -> String);

pub const BY_ENTRY: &[EntryColumn] = &[
    ("id", |row| row.list.entry_id(row.entry.id).to_string()),
    ("status", |row| row.entry.status.to_string()),
    ("person", |row| ids::holder_text(row.list, row.entry)),
    ("email", |row| text(row.described.contact.email.as_ref())),
    ("phone", |row| text(row.described.contact.phone.as_ref())),
    ("name", |row| text(row.described.contact.name.as_ref())),
    ("applicant", |row| text(row.described.contact.applicant.as_ref())),
    ("pools", |row| row.codes(row.entry.ask.choice.pools())),
    ("granted", |row| row.codes(&row.entry.granted)),
    ("gives_up", |row| row.gives_up()),
    ("credits", |row| text(row.credits())),
    ("party_size", |row| row.entry.ask.party_size.to_string()),
    ("number", |row| row.entry.id.to_string()),
    ("position", |row| text(row.list.position(row.entry))),
    ("tier", |row| row.entry.tier.to_string()),
    ("priority_score", |row| row.list.order(row.entry).score.to_string()),
    ("priority_boost", |row| row.entry.boost.to_string()),
    ("referral_code", |row| row.entry.code.to_string()),
    ("referred_by", |row| text(row.described.referrer_code)),
    ("referral_count", |row| row.entry.referral_count.to_string()),
    ("source", |row| text(row.details().source.as_ref())),
    ("consent_given", |row| row.details().consent.is_some().to_string()),
    ("signup_time", |row| row.entry.signup_time.to_string()),
    ("invited_at", |row| text(row.offer().map(|offer| offer.invited_at))),
    ("response_deadline", |row| text(row.offer().map(|offer| offer.deadline))),
    ("responded_at", |row| text(row.offer().and_then(|offer| offer.responded_at))),
    ("joined_at", |row| text(row.entry.joined_at)),
    ("cancelled_at", |row| text(row.entry.ended_at.filter(|_| row.entry.status == Status::Cancelled))),
    ("ended_at", |row| text(row.entry.ended_at)),
    ("rank", |row| text(row.entry.rank)),
    ("wants", |row| {
        text(row.entry.wants_shown_to(row.role).filter(|wants| !wants.0.is_empty()).map(|wants| json!(wants)))
    }),
    ("utm.source", |row| row.utm(|utm| &utm.source)),
    ("utm.medium", |row| row.utm(|utm| &utm.medium)),
    ("utm.campaign", |row| row.utm(|utm| &utm.campaign)),
    ("utm.term", |row| row.utm(|utm| &utm.term)),
    ("utm.content", |row| row.utm(|utm| &utm.content)),
    ("consent_timestamp", |row| text(row.consent().map(|consent| consent.at))),
    ("consent_text", |row| text(row.consent().and_then(|consent| consent.text.as_ref()))),
    ("unsubscribed", |row| row.list.person(row.entry.person).is_some_and(|person| person.unsubscribed).to_string()),
    ("group_reservation_id", |row| text(row.entry.group())),
    ("weight", |row| text(row.details().weight)),
    ("shares_draw", |row| text(row.details().shares_draw)),
    ("draw_batch_id", |row| text(row.list.tie_breaker(row.entry).map(|(draw, _)| draw))),
    ("tie_breaker", |row| text(row.list.tie_breaker(row.entry).map(|(_, number)| number))),
    ("ticket_class", |row| row.named(Named::TicketClass)),
    ("seat_category", |row| row.named(Named::SeatCategory)),
    ("seating_area", |row| row.named(Named::SeatingArea)),
    ("appointment_type", |row| row.named(Named::AppointmentType)),
    ("term", |row| row.named(Named::Term)),
    ("program_id", |row| row.named(Named::ProgramId)),
    ("grade", |row| row.named(Named::Grade)),
    ("accessibility_needs", |row| text(row.details().accessibility_needs.as_ref().filter(|_| row.role >= Role::Host))),
    ("application_id", |row| text(row.details().application_id.as_ref())),
    ("priority_reason", |row| text(row.details().priority_reason.as_ref())),
    ("priority_verified", |row| text(row.details().priority_verified)),
    ("capacity_snapshot", |row| text(row.details().capacity_snapshot.map(|snapshot| json!(snapshot)))),
    ("language", |row| text(row.language())),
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
    ("person", |row| ids::holder_text(row.of.list, row.of.entry)),
    ("name", |row| text(row.of.described.contact.name.as_ref())),
    ("email", |row| text(row.of.described.contact.email.as_ref())),
    ("pool", |row| row.spec.code.clone()),
    ("course", |row| text(row.spec.course.as_ref())),
    ("component", |row| text(row.spec.component.as_ref())),
    ("section", |row| text(row.spec.section.as_ref())),
    ("credits", |row| text(row.credits())),
    ("status", |row| row.of.entry.status.to_string()),
    ("position", |row| text(row.of.list.position(row.of.entry))),
    ("joined_at", |row| text(row.of.entry.joined_at)),
    ("gives_up", |row| row.of.gives_up()),
];

impl<'a> EntryRow<'a> {
    pub fn new(list: &'a List, described: &'a Described, role: Role) -> Self {
        Self { list, entry: &described.entry, described, role }
    }

    fn language(&self) -> Option<&Language> {
        let student = self.list.student_of(self.entry.person).filter(|_| !self.entry.is_erased());
        student.and_then(|student| student.language()).or(self.described.contact.language.as_ref())
    }

    fn credits(&self) -> Option<Credits> {
        let has_credits = self.entry.pools().iter().any(|pool| self.list.pool(*pool).spec.credits.is_some());
        has_credits.then(|| self.list.credits_of(self.entry))
    }

    /// The seats that a swap still waits to replace.
    fn gives_up(&self) -> String {
        let replaced = self.entry.replaces.filter(|_| self.entry.status.is_live()).and_then(|id| self.list.entry(id));
        replaced.map(|replaced| self.codes(&replaced.granted)).unwrap_or_default()
    }

    /// The answer to each question, and then the rest of the metadata as JSON.
    pub fn answers(&self, questions: &[CustomField]) -> Vec<String> {
        let mut metadata = self.details().metadata.clone().unwrap_or_default();
        self.list.settings().redact(&mut metadata, self.role);
        let mut take = |field: &CustomField| {
            let cell = as_cell(field.kind, metadata.get(&field.key)?)?;
            metadata.remove(&field.key).and(Some(cell))
        };
        let mut cells: Vec<_> = questions.iter().map(|field| take(field).unwrap_or_default()).collect();
        cells.push(text((!metadata.is_empty()).then_some(Value::Object(metadata))));
        cells
    }

    fn details(&self) -> &Details {
        &self.described.annotations.details
    }

    fn named(&self, name: Named) -> String {
        self.list.named(name, self.entry, self.details(), self.role).join("; ")
    }

    fn utm(&self, part: fn(&Utm) -> &Option<String>) -> String {
        text(self.details().utm.as_ref().and_then(|utm| part(utm).as_ref()))
    }

    fn consent(&self) -> Option<&Consent> {
        self.details().consent.as_ref()
    }

    fn offer(&self) -> Option<&Offer> {
        self.entry.offer.as_deref()
    }

    fn codes(&self, pools: &[PoolId]) -> String {
        pools.iter().map(|pool| self.list.pool(*pool).spec.code.as_str()).collect::<Vec<_>>().join("; ")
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
