//! Reads a waitlist: another product's export, a form's answers, or our own export.

mod entry;
mod field;
mod order;
mod values;

use std::collections::{BTreeMap, HashMap};

use seatline_core::{Arrival, Contact, Email, List, ReferralCode, Referrer};

use self::entry::EntryReader;
use self::field::Field;
use crate::error::Error;
use crate::findings::Findings;
use crate::manner::Manner;
use crate::sheet::{self, Reading};
use crate::survey::Survey;

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout<'a> = sheet::Layout<'a, Field>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waitlist {
    /// In the order in which they must arrive.
    pub arrivals: Vec<Arrival>,
    /// The row of each.
    pub rows: Vec<usize>,
    pub reading: Reading,
}

struct Read {
    row: usize,
    number: Option<u32>,
    position: Option<u32>,
    /// Whether the file gives its count of referrals.
    is_counted: bool,
    referrer_email: Option<Box<Email>>,
    arrival: Arrival,
}

impl Waitlist {
    /// Reads it for a list, whose pools and questions its cells may name.
    pub fn read(bytes: &[u8], manner: &Manner, list: &List, survey: &mut Survey) -> Result<Self, Error> {
        sheet::read::<Field, _>(bytes, manner, survey, |table| {
            let mut findings = Findings::default();
            let map = field::completed(table, &manner.map, list.settings());
            let layout = field::choose(table, &map, &mut findings)?;
            let rows = sheet::rows(&layout, Field::Email, &mut findings);
            let mut reader = EntryReader::new(&layout, list, &mut findings);
            let mut reads: Vec<_> =
                rows.iter().filter_map(|row| reader.read(row, &mut Cells::new(row, &layout, &mut findings))).collect();
            give_codes_to_the_unreachable(&mut reads, list);
            find_referrers(&mut reads, list);
            count_referrals(&mut reads);
            order::arrange(&mut reads, list.settings().spots_per_referral, &mut findings);
            let reading = Reading::finish(&layout, rows.len(), findings)?;
            let rows = reads.iter().map(|read| read.row).collect();
            Ok(Self { arrivals: reads.into_iter().map(|read| read.arrival).collect(), rows, reading })
        })
    }
}

impl sheet::Understood for Waitlist {
    fn reading(&self) -> &Reading {
        &self.reading
    }
}

/// Someone with no address or number gets a code from what the row does say, by which a later import knows them.
fn give_codes_to_the_unreachable(reads: &mut [Read], list: &List) {
    let mut seen: HashMap<String, usize> = HashMap::new();
    for Read { arrival, .. } in reads {
        if let (None, Contact { email: None, phone: None, name, .. }) = (arrival.code, &arrival.contact) {
            let time = arrival.history.signup_time.map_or(0, |time| time.millis());
            let text = format!("{} {time}", name.as_deref().unwrap_or_default());
            let count = seen.entry(text.clone()).and_modify(|count| *count += 1).or_default();
            arrival.code = Some(ReferralCode::derived(list.head().salt, &format!("{text} {count}")));
        }
    }
}

/// A referrer who is named by address is given a code, if they have none, to be named by.
fn find_referrers(reads: &mut [Read], list: &List) {
    if reads.iter().all(|read| read.referrer_email.is_none()) {
        return;
    }
    let salt = list.head().salt;
    let keyed =
        reads.iter().enumerate().rev().filter_map(|(index, read)| Some((read.arrival.contact.email_key(salt)?, index)));
    let by_address: BTreeMap<_, _> = keyed.collect();
    for index in 0..reads.len() {
        let email = reads[index].referrer_email.take().map(|email| *email);
        let Some(key) = Contact { email, ..Contact::default() }.email_key(salt) else { continue };
        let code = ReferralCode::sharing(key);
        let code = by_address.get(&key).map_or(code, |referrer| *reads[*referrer].arrival.code.get_or_insert(code));
        reads[index].arrival.referrer = Some(Referrer::Code(code));
    }
}

fn count_referrals(reads: &mut [Read]) {
    let mut counts: HashMap<ReferralCode, u32> = HashMap::new();
    for Read { arrival, .. } in reads.iter().filter(|read| read.arrival.status.earns_credit()) {
        if let Some(Referrer::Code(code)) = arrival.referrer
            && arrival.code != Some(code)
        {
            *counts.entry(code).or_default() += 1;
        }
    }
    for Read { arrival, .. } in reads.iter_mut().filter(|read| !read.is_counted) {
        arrival.referral_count = arrival.code.and_then(|code| counts.remove(&code)).unwrap_or(0);
    }
}
