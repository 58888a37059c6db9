//! One row of a waitlist.

use std::collections::BTreeMap;

use seatline_core::{
    Arrival, Consent, Contact, CustomField, Details, Email, FieldKind, History, Labels, List, Object, Referrer, Seats,
    Status, Time, Utm,
};

use super::asks::AskReader;
use super::field::Field;
use super::ranking::Ranking;
use super::standing::{Dialect, Standing};
use super::values::{self, Agreement};
use super::{Cells, Layout};
use crate::cell::date::{NOT_A_DATE, Order, Written};
use crate::cell::{is_absent, list, number, one_line};
use crate::findings::Findings;
use crate::sheet::Vocabulary;
use crate::sheet::dates::{self, Instants, WholeDay};
use crate::table::{Column, name_key};

const TIMES: [Field; 7] = [
    Field::SignupTime,
    Field::ConsentTime,
    Field::InvitedAt,
    Field::Deadline,
    Field::RespondedAt,
    Field::JoinedAt,
    Field::EndedAt,
];

/// A column that is kept as metadata.
struct Kept {
    key: String,
    column: Column,
    question: Option<CustomField>,
    order: Option<Order>,
}

/// What one row says by itself.
pub struct Read {
    pub arrival: Arrival,
    pub number: Option<u32>,
    pub position: Option<u32>,
    /// See [`Asked::line`](super::asks::Asked::line).
    pub line: u32,
    /// Whether the file gives its count of referrals.
    pub is_counted: bool,
    pub referrer_email: Option<Email>,
}

pub struct EntryReader {
    list: List,
    times: BTreeMap<Field, Instants<Field>>,
    kept: Vec<Kept>,
    pub dialect: Dialect,
    ranking: Ranking,
    /// Mailchimp's times are those of an opt-in.
    signup_is_consent: bool,
    asks: AskReader,
}

impl EntryReader {
    pub fn new(layout: &Layout, list: &List, findings: &mut Findings) -> Self {
        let instants = |field| {
            let whole_day = if field == Field::Deadline { WholeDay::End } else { WholeDay::Start };
            let instants = Instants::new(layout, field, whole_day, findings);
            (field, if field == Field::SignupTime { instants.with_clock(Field::SignupClock) } else { instants })
        };
        let times: BTreeMap<_, _> = TIMES.into_iter().filter(|field| layout.has(*field)).map(instants).collect();
        let ranking = Ranking::of(layout, times.get(&Field::SignupTime), findings);
        let kept = layout.attributes.iter().map(|(key, column)| {
            let question = list.settings().fields.iter().find(|question| question.key == *key).cloned();
            let is_date = question.as_ref().is_some_and(|question| question.kind == FieldKind::Date);
            let order = is_date.then(|| {
                dates::order(&layout.sheet, column, |cell| Vec::from_iter(Written::read(cell)), None, findings)
            });
            Kept { key: key.clone(), column: column.clone(), question, order: order.flatten() }
        });
        let signup_is_consent = layout.table().columns().iter().any(|column| name_key(&column.name) == "optintime");
        let (dialect, asks) = (Dialect::of(layout), AskReader::new(list));
        Self { list: list.clone(), times, kept: kept.collect(), dialect, ranking, signup_is_consent, asks }
    }

    /// `None` for a row that is refused or left out. `party_size` is given where several rows make one party.
    pub fn read(&mut self, cells: &mut Cells<'_>, party_size: Option<Seats>) -> Option<Read> {
        let (status, has_opted_out) = match self.dialect.read(cells) {
            Some(Standing::LeftOut(reason)) => {
                cells.leave_out(reason);
                return None;
            }
            Some(Standing::Is(status)) => (status, false),
            Some(Standing::OptedOut) | None => (Status::Waiting, true),
        };
        let contact = contact(cells);
        let [signup_time, consent_time, invited_at, deadline, responded_at, joined_at, ended_at] =
            TIMES.map(|field| self.times.get(&field).and_then(|instants| instants.read(cells)));
        let signup_time = signup_time.or(consent_time);
        let (priority, position) = self.ranking.read(cells);
        let referrer_email = cells.given(Field::ReferredBy).and_then(|text| text.parse::<Email>().ok());
        let referrer = cells.read(Field::ReferredBy, values::code).filter(|_| referrer_email.is_none());
        let referral_count = cells.read(Field::ReferralCount, number::whole);
        let number = cells.read(Field::Number, number::whole);
        let asked = self.asks.read(cells, party_size);
        let labels = asked.as_ref().map(|asked| asked.labels.clone()).filter(|labels| !labels.is_empty());
        let answered = cells.layout.column(Field::ConsentGiven).filter(|_| cells.given(Field::ConsentGiven).is_some());
        let agreement = answered.and_then(|column| cells.read_word(Field::ConsentGiven, column, values::consent));
        let is_implied = consent_time.is_some() || self.signup_is_consent && signup_time.is_some();
        let consent = agreement.map_or(is_implied, |agreement| agreement == Agreement::Given).then(|| Consent {
            at: consent_time.or(signup_time).or(self.list.progress().as_of).unwrap_or(Time::EARLIEST),
            text: line(cells, Field::ConsentText),
        });
        let arrival = Arrival {
            contact,
            unsubscribed: is_unsubscribed(cells) || has_opted_out || agreement == Some(Agreement::Withdrawn),
            status,
            seat: cells.given(Field::Granted).and_then(|code| self.list.pool_by_code(code)).map(|pool| pool.id),
            tier: cells.read(Field::Tier, number::whole).or(priority).unwrap_or(0),
            rank: cells.read(Field::Rank, number::whole),
            group: line(cells, Field::Group).map(String::into_boxed_str),
            boost: cells.read(Field::Boost, number::whole).unwrap_or(0),
            code: cells.read(Field::ReferralCode, values::code),
            referral_count: referral_count.unwrap_or(0),
            referrer: referrer.map(Referrer::Code),
            history: History { signup_time, invited_at, deadline, responded_at, joined_at, ended_at },
            details: self.details(cells, labels, consent),
            ask: asked.as_ref()?.ask.clone(),
        };
        if let Some(invalid) = arrival.check().err().filter(|_| !cells.has_problems()) {
            match Field::named(&invalid.field).filter(|field| cells.layout.source(*field).is_some()) {
                Some(Field::Email) => {
                    cells.refuse(Field::Email, "leaves the row without an address, a number or a name")
                }
                Some(field) => cells.refuse(field, invalid.flaw.to_string()),
                None => cells.row_problem(format!("`{}` {}", invalid.field, invalid.flaw)),
            }
        }
        let read =
            Read { arrival, number, position, line: asked?.line, is_counted: referral_count.is_some(), referrer_email };
        (!cells.has_problems()).then_some(read)
    }

    fn details(&self, cells: &mut Cells<'_>, labels: Option<Labels>, consent: Option<Consent>) -> Option<Box<Details>> {
        let [source, medium, campaign, term, content] =
            [Field::UtmSource, Field::UtmMedium, Field::UtmCampaign, Field::UtmTerm, Field::UtmContent]
                .map(|field| line(cells, field));
        let details = Details {
            source: line(cells, Field::Source),
            utm: Some(Utm { source, medium, campaign, term, content }).filter(|utm| *utm != Utm::default()),
            consent,
            accessibility_needs: line(cells, Field::AccessibilityNeeds),
            application_id: line(cells, Field::ApplicationId),
            priority_reason: line(cells, Field::PriorityReason),
            priority_verified: cells.read(Field::PriorityVerified, list::flag),
            capacity_snapshot: cells.read(Field::CapacitySnapshot, |text| {
                serde_json::from_str(text).or(Err(r#"is not like {"capacity": 40, "available": 0, "waiting": 3}"#))
            }),
            labels,
            weight: cells.read(Field::Weight, number::whole),
            shares_draw: cells.read(Field::SharesDraw, list::flag).filter(|shares| *shares),
            metadata: Some(self.metadata(cells)).filter(|metadata| !metadata.is_empty()),
            ..Details::default()
        };
        (details != Details::default()).then(|| Box::new(details))
    }

    fn metadata(&self, cells: &mut Cells<'_>) -> Object {
        let whole = |text: &str| serde_json::from_str(text).or(Err("is not a JSON object"));
        let mut metadata: Object = cells.read(Field::Metadata, whole).unwrap_or_default();
        for Kept { key, column, question, order } in &self.kept {
            let text = cells.row.cell(column.position);
            let (kind, options) = question.as_ref().map_or((FieldKind::Text, &[][..]), |it| (it.kind, &it.options));
            let is_typed = matches!(kind, FieldKind::Date | FieldKind::Number | FieldKind::YesNo);
            let answer = match (kind, order) {
                _ if text.is_empty() || is_typed && is_absent(text) => continue,
                (FieldKind::Date, None) => continue,
                (FieldKind::Date, Some(order)) => Written::read(text)
                    .ok_or(NOT_A_DATE)
                    .and_then(|date| date.under(*order))
                    .map(|date| date.to_string().into()),
                _ => values::answer(text, kind, options),
            };
            match answer {
                Ok(answer) => drop(metadata.insert(key.clone(), answer)),
                Err(reason) => cells.refuse_in(Field::Metadata, Some(column), reason),
            }
        }
        metadata
    }
}

/// Text as it stands. `Na` and `None` are names too.
fn line(cells: &Cells<'_>, field: Field) -> Option<String> {
    let text = Some(cells.raw(field)).filter(|text| !matches!(*text, "" | "N/A" | "NULL" | "null"))?;
    Some(if text.contains('\n') { one_line(text) } else { text.to_owned() })
}

pub fn contact(cells: &mut Cells<'_>) -> Contact {
    let parts = || [Field::FirstName, Field::LastName].into_iter().filter_map(|part| line(cells, part));
    let name = line(cells, Field::Name).or_else(|| parts().reduce(|first, last| format!("{first} {last}")));
    let (email, phone) = (cells.read(Field::Email, values::email), cells.read(Field::Phone, values::phone));
    Contact { email, phone, name, applicant: line(cells, Field::Applicant), language: cells.language(Field::Language) }
}

fn is_unsubscribed(cells: &mut Cells<'_>) -> bool {
    let layout = cells.layout;
    let mut says = |field, is_so| {
        layout.columns(field).any(|column| {
            !is_absent(cells.text(field, column)) && cells.read_word(field, column, values::happened) == Some(is_so)
        })
    };
    says(Field::Unsubscribed, true) || says(Field::Subscribed, false)
}
