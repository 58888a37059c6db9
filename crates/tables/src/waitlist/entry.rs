//! One row of a waitlist.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use seatline_core::{
    Arrival, Ask, Consent, Contact, CustomField, Details, Email, FieldKind, History, Invalid, Labels, List, Named,
    Object, PoolId, Referrer, Seats, Spelled, Status, Time, Utm, Wants,
};

use super::field::Field;
use super::{Cells, Layout, Read, values};
use crate::cell::date::{NOT_A_DATE, Order, Written};
use crate::cell::instant::Instant;
use crate::cell::{is_absent, list, one_line};
use crate::findings::Findings;
use crate::row::Row;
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

const NAMED: [(Field, Named); 6] = [
    (Field::SeatCategory, Named::SeatCategory),
    (Field::SeatingArea, Named::SeatingArea),
    (Field::AppointmentType, Named::AppointmentType),
    (Field::Term, Named::Term),
    (Field::ProgramId, Named::ProgramId),
    (Field::Grade, Named::Grade),
];

/// A column that is kept as metadata.
struct Kept<'a> {
    key: &'a str,
    column: &'a Column,
    question: Option<&'a CustomField>,
    order: Option<Order>,
}

pub struct EntryReader<'a> {
    list: &'a List,
    times: BTreeMap<Field, Instants<Field>>,
    kept: Vec<Kept<'a>>,
    pending: Status,
    /// Mailchimp's times are those of an opt-in.
    signup_is_consent: bool,
    /// By the cells that they come from, so that a million rows share a few.
    asks: HashMap<AskCells<'a>, (Arc<Ask>, Labels)>,
}

impl<'a> EntryReader<'a> {
    pub fn new(layout: &Layout<'a>, list: &'a List, findings: &mut Findings) -> Self {
        let (table, zone) = (layout.table, &list.head().time_zone);
        let instants = |field| {
            let whole_day = if field == Field::Deadline { WholeDay::End } else { WholeDay::Start };
            (field, Instants::new(layout, field, whole_day, zone, findings))
        };
        let times = TIMES.into_iter().filter(|field| layout.has(*field)).map(instants).collect();
        let kept = layout.attributes.iter().map(|(&key, &column)| {
            let question = list.settings().fields.iter().find(|question| question.key == key);
            let dated = question.filter(|question| question.kind == FieldKind::Date);
            let order =
                dated.and_then(|_| dates::order(table, column, |cell| Vec::from_iter(Written::read(cell)), findings));
            Kept { key, column, question, order }
        });
        let has = |name: &str| table.columns().iter().any(|column| name_key(&column.name) == name);
        // In alf.io someone is pending while a reservation is held for them.
        let is_alfio = ["type", "firstname", "lastname", "language", "status", "date"].into_iter().all(has);
        let pending = if is_alfio { Status::Invited } else { Status::Waiting };
        Self { list, times, kept: kept.collect(), pending, signup_is_consent: has("optintime"), asks: HashMap::new() }
    }

    pub fn read(&mut self, row: &'a Row, cells: &mut Cells<'_>) -> Option<Read> {
        let contact = contact(cells);
        let (status, is_suppressed) =
            cells.read(Field::Status, |text| values::status(text, self.pending)).unwrap_or((Status::Waiting, false));
        let [signup_time, consent_time, invited_at, deadline, responded_at, joined_at, ended_at] =
            TIMES.map(|field| self.times.get(&field).and_then(|instants| instants.read(cells)));
        let signup_time = signup_time.or(consent_time);
        let priority = cells.read(Field::Priority, values::whole::<i16>).map(i16::saturating_neg);
        let referrer_email = Some(cells.raw(Field::ReferredBy)).and_then(|text| text.parse::<Email>().ok());
        let referrer = cells.read(Field::ReferredBy, values::code).filter(|_| referrer_email.is_none());
        let referral_count = cells.read(Field::ReferralCount, values::whole);
        let (number, position) = (cells.read(Field::Number, values::whole), cells.read(Field::Position, values::whole));
        let asked = self.ask(row, cells);
        let labels = asked.as_ref().map(|(_, labels)| labels.clone()).filter(|labels| !labels.is_empty());
        let arrival = Arrival {
            contact,
            unsubscribed: is_unsubscribed(cells) || is_suppressed,
            status,
            seat: self.list.pool_by_code(cells.raw(Field::Granted)).map(|pool| pool.id),
            tier: cells.read(Field::Tier, values::whole).or(priority).unwrap_or(0),
            rank: cells.read(Field::Rank, values::whole),
            group: line(cells, Field::Group).map(String::into_boxed_str),
            boost: cells.read(Field::Boost, values::whole).unwrap_or(0),
            code: cells.read(Field::ReferralCode, values::code),
            referral_count: referral_count.unwrap_or(0),
            referrer: referrer.map(Referrer::Code),
            history: History { signup_time, invited_at, deadline, responded_at, joined_at, ended_at },
            details: self.details(cells, labels, signup_time, consent_time),
            ask: asked?.0,
        };
        if let Some(invalid) = arrival.check().err().filter(|_| !cells.has_problems()) {
            match Field::named(&invalid.field).filter(|field| cells.layout.source(*field).is_some()) {
                Some(Field::Email) => {
                    cells.refuse(Field::Email, "leaves the row without an address, a number or a name")
                }
                Some(field) => cells.refuse(field, invalid.message),
                None => cells.row_problem(format!("`{}` {}", invalid.field, invalid.message)),
            }
        }
        let (row, is_counted) = (cells.row.number(), referral_count.is_some());
        let (position, referrer_email) = (position.filter(|position| *position > 0), referrer_email.map(Box::new));
        (!cells.has_problems()).then_some(Read { row, number, position, is_counted, referrer_email, arrival })
    }

    fn ask(&mut self, row: &'a Row, cells: &mut Cells<'_>) -> Option<(Arc<Ask>, Labels)> {
        let text = |field| cells.layout.column(field).map_or("", |column| row.cell(column.position));
        let texts = (
            [Field::Pools, Field::Product, Field::Variation, Field::Wants, Field::PartySize].map(text),
            NAMED.map(|(field, _)| text(field)),
        );
        if let Some(ask) = self.asks.get(&texts) {
            return Some(ask.clone());
        }
        let party_size = cells.read(Field::PartySize, values::whole).map_or(Seats::ONE, Seats);
        let wants = cells.read(Field::Wants, |text| {
            serde_json::from_str::<Wants>(text).or(Err(r#"is not like {"day": ["mon", "tue"]}"#))
        });
        let codes: Vec<_> = self.pools(cells)?.iter().map(|pool| self.list.pool(*pool).spec.code.clone()).collect();
        let ask =
            self.spell_out(cells, codes, wants.unwrap_or_default()).and_then(|Spelled { pools, wants, labels }| {
                Ok((Arc::new(self.list.ask(&pools, Some(wants), party_size)?), labels))
            });
        let ask = ask.map_err(|invalid| match Field::named(&invalid.field) {
            Some(field) if cells.layout.has(field) => cells.refuse(field, invalid.message),
            _ => cells.row_problem(format!("`{}` {}", invalid.field, invalid.message)),
        });
        let ask = ask.ok().filter(|_| !cells.has_problems())?;
        self.asks.insert(texts, ask.clone());
        Some(ask)
    }

    fn spell_out(&self, cells: &Cells<'_>, pools: Vec<String>, wants: Wants) -> Result<Spelled, Invalid> {
        let values = |text: &str| text.split(';').map(|value| value.trim().to_owned()).collect();
        let named = NAMED.iter().filter_map(|(field, name)| Some((*name, values(cells.given(*field)?))));
        if !cells.layout.has(Field::Wants) {
            return self.list.spell_out(pools, wants, named.collect());
        }
        // Our own export says exactly what was asked for, and its named columns only describe that or what was granted.
        let described = self.list.spell_out(pools.clone(), Wants::default(), named.collect());
        Ok(Spelled { pools, wants, labels: described.map(|spelled| spelled.labels).unwrap_or_default() })
    }

    fn pools(&self, cells: &mut Cells<'_>) -> Option<Vec<PoolId>> {
        const UNKNOWN: &str = "is not the code or title of a pool of this list; add the pool first";
        if let Some(text) = cells.given(Field::Pools) {
            let several = || list::items(text).iter().map(|name| self.pool_named(name)).collect();
            let pools = self.pool_named(text).map(|pool| vec![pool]).or_else(several);
            return pools.ok_or_else(|| cells.refuse(Field::Pools, UNKNOWN)).ok();
        }
        let Some(product) = cells.given(Field::Product) else { return Some(Vec::new()) };
        let variation = cells.raw(Field::Variation);
        let names = [&format!("{product} {variation}"), variation, product];
        match names.into_iter().find_map(|name| self.pool_named(name)) {
            Some(pool) => Some(vec![pool]),
            None if self.list.innermost_pools().nth(1).is_none() => Some(Vec::new()),
            None => {
                cells.refuse(Field::Product, UNKNOWN);
                None
            }
        }
    }

    /// By its code, or else by a code or title that only one pool has in any spelling.
    fn pool_named(&self, name: &str) -> Option<PoolId> {
        let loosely = || {
            let key = Some(name_key(name)).filter(|key| !key.is_empty())?;
            let mut named = self
                .list
                .pools()
                .filter(|pool| [&pool.spec.code].into_iter().chain(&pool.spec.title).any(|own| name_key(own) == key));
            named.next().filter(|_| named.next().is_none())
        };
        self.list.pool_by_code(name).or_else(loosely).map(|pool| pool.id)
    }

    fn details(
        &self,
        cells: &mut Cells<'_>,
        labels: Option<Labels>,
        signup_time: Option<Time>,
        at: Option<Time>,
    ) -> Option<Box<Details>> {
        let [source, medium, campaign, term, content] =
            [Field::UtmSource, Field::UtmMedium, Field::UtmCampaign, Field::UtmTerm, Field::UtmContent]
                .map(|field| line(cells, field));
        let is_implied = at.is_some() || self.signup_is_consent && signup_time.is_some();
        let consent = cells.read(Field::ConsentGiven, list::flag).unwrap_or(is_implied).then(|| Consent {
            at: at.or(signup_time).or(self.list.progress().as_of).unwrap_or(Time::EARLIEST),
            text: line(cells, Field::ConsentText),
        });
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
            weight: cells.read(Field::Weight, values::whole),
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
            let (kind, options) = question.map_or((FieldKind::Text, &[][..]), |it| (it.kind, &it.options));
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
                Ok(answer) => drop(metadata.insert((*key).to_owned(), answer)),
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

fn contact(cells: &mut Cells<'_>) -> Contact {
    let parts = || [Field::FirstName, Field::LastName].into_iter().filter_map(|part| line(cells, part));
    let name = line(cells, Field::Name).or_else(|| parts().reduce(|first, last| format!("{first} {last}")));
    let (email, phone) = (cells.read(Field::Email, values::email), cells.read(Field::Phone, values::phone));
    Contact { email, phone, name, applicant: line(cells, Field::Applicant) }
}

/// A yes, or the time at which they asked.
fn is_unsubscribed(cells: &mut Cells<'_>) -> bool {
    let (layout, row) = (cells.layout, cells.row);
    layout.columns(Field::Unsubscribed).any(|column| {
        let text = row.cell(column.position);
        let said = list::flag(text).or_else(|reason| Instant::read(text).map(|_| true).ok_or(reason));
        !is_absent(text)
            && said.map_err(|reason| cells.refuse_in(Field::Unsubscribed, Some(column), reason)) == Ok(true)
    })
}

/// The cells that settle what a row asks for.
type AskCells<'a> = ([&'a str; 5], [&'a str; NAMED.len()]);
