//! Reads a waitlist: another product's export, a form's answers, or our own export.
//!
//! It may have millions of rows. One pass checks them all and keeps only what orders them and links them. Each is read
//! again when its turn comes.

mod asks;
mod entry;
mod field;
mod layout;
mod order;
mod parties;
mod ranking;
mod referrals;
mod standing;
mod suspects;
mod values;

use std::collections::HashSet;

use seatline_core::{Contact, ContactKey, FileEntry, List, PersonId, ReferralCode, Referrer, Salt, Seats};

use self::entry::EntryReader;
use self::field::Field;
use self::order::{Adjustment, Order};
use self::parties::Parties;
use self::referrals::{Link, Referrals, first_with};
use crate::error::Error;
use crate::findings::Findings;
use crate::options::ImportOptions;
use crate::sheet::{self, Reading, Sheet};
use crate::survey::Survey;
use crate::table::{RowReader, Source};

type Cells<'a> = sheet::Cells<'a, Field>;
type Layout = sheet::Layout<Field>;

pub struct Waitlist {
    pub reading: Reading,
    /// Those on the list whose rows are left out for their status.
    pub passed_over: HashSet<PersonId>,
    layout: Layout,
    rows: RowReader,
    reader: EntryReader,
    parties: Parties,
    /// By the index of each row.
    links: Vec<Link>,
    /// The index of the row at each place.
    order: Vec<u32>,
    places_by_code: Vec<(ReferralCode, u32)>,
    /// An opt-out is the person's, whichever of their rows has it.
    opted_out: HashSet<ContactKey>,
    salt: Salt,
    adjustment: Adjustment,
    spots_per_referral: u16,
}

impl Waitlist {
    /// Reads it for a list, whose pools and questions its cells may name.
    pub fn read(
        mut file: impl Source,
        options: &ImportOptions,
        list: &List,
        survey: &mut Survey,
    ) -> Result<Self, Error> {
        sheet::read::<Field, _>(&mut file, options, &[], survey, |sheet, findings| {
            Self::understand(sheet, list, findings)
        })
    }

    fn understand(sheet: &Sheet, list: &List, findings: &mut Findings) -> Result<Self, Error> {
        let layout = layout::choose(sheet, list, findings)?;
        let count = sheet::data_rows(&layout, Field::Email, findings);
        let mut reader = EntryReader::new(&layout, list, findings);
        let parties = Parties::of(&layout, count, reader.dialect);
        let (mut order, mut referrals) =
            (Order::new(count), Referrals::new(list.head().salt, count, layout.has(Field::ReferredBy)));
        let (mut opted_out, mut passed_over, salt) = (HashSet::new(), HashSet::new(), list.head().salt);
        for (row, index) in sheet.table.rows().take(count).zip(0..) {
            let cells = &mut Cells::new(&row, &layout, findings);
            if parties.size(index) == Some(Seats::NONE) {
                cells.note(Field::Order, "is another ticket of an earlier row's buyer, and was added to their party");
            } else if let Some(read) = reader.read(cells, parties.size(index)) {
                opted_out.extend(read.arrival.unsubscribed.then(|| key(&read.arrival.contact, salt)).flatten());
                order.add(index, &read);
                referrals.add(index, read);
            } else if !cells.has_problems() {
                let contact = entry::contact(&mut Cells::new(&row, &layout, &mut Findings::default()));
                passed_over.extend(list.owner_of(&contact));
            }
        }
        let (links, spots_per_referral) = (referrals.finish(), list.settings().spots_per_referral);
        let (order, adjustment) = order.arrange(&links, spots_per_referral, findings);
        let places_by_code = referrals::by_code(order.iter().map(|index| &links[*index as usize]));
        let (reading, rows) = (Reading::finish(&layout, count, findings)?, sheet.table.reader());
        Ok(Self {
            reading,
            passed_over,
            layout,
            rows,
            reader,
            parties,
            links,
            order,
            places_by_code,
            opted_out,
            salt,
            adjustment,
            spots_per_referral,
        })
    }

    /// How many entries it has.
    pub fn count(&self) -> usize {
        self.order.len()
    }

    /// The entry at this place in the order in which they must arrive.
    pub fn entry(&mut self, place: usize) -> Result<FileEntry, Error> {
        let index = self.order[place];
        let lost =
            || self.layout.table().check().err().unwrap_or(Error::Io("a row reads differently the second time".into()));
        let row = self.rows.row(index as usize).ok_or_else(lost)?;
        let read =
            self.reader.read(&mut Cells::new(&row, &self.layout, &mut Findings::default()), self.parties.size(index));
        let (mut arrival, link) = (read.ok_or_else(lost)?.arrival, self.links[index as usize]);
        let place_of = |code| first_with(&self.places_by_code, code);
        let referrer = link.referrer.and_then(place_of);
        arrival.code = link.code.filter(|code| place_of(*code) == Some(place));
        arrival.referrer = link.referrer.filter(|_| referrer.is_none()).map(Referrer::Code);
        arrival.referral_count = link.referral_count;
        arrival.unsubscribed |= !self.opted_out.is_empty()
            && key(&arrival.contact, self.salt).is_some_and(|key| self.opted_out.contains(&key));
        self.adjustment.apply(&mut arrival, self.spots_per_referral);
        let lost_code = link.code != arrival.code;
        Ok(FileEntry { row: row.number(), arrival, referrer: referrer.filter(|other| *other != place), lost_code })
    }
}

fn key(contact: &Contact, salt: Salt) -> Option<ContactKey> {
    contact.email_key(salt).or_else(|| contact.phone_key(salt))
}
