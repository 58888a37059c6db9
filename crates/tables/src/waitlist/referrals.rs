//! Who referred whom, which takes the whole file to tell. It keeps a few words for each row, and none of its text.

use std::collections::HashMap;

use seatline_core::{Contact, ReferralCode, Referrer, Salt};

use super::entry::Read;

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub code: Option<ReferralCode>,
    pub referrer: Option<ReferralCode>,
    pub referral_count: u32,
    is_counted: bool,
    earns_credit: bool,
    /// Its `referrer` stands for an address, which may have a code of its own.
    is_by_address: bool,
}

pub struct Referrals {
    salt: Salt,
    /// By the index of each row.
    links: Vec<Link>,
    /// The code that stands for each row's address, where any row may name one.
    addresses: Option<Vec<(ReferralCode, u32)>>,
    namesakes: HashMap<ReferralCode, u32>,
}

impl Referrals {
    pub fn new(salt: Salt, rows: usize, names_referrers: bool) -> Self {
        let addresses = names_referrers.then(|| Vec::with_capacity(rows));
        Self { salt, links: vec![Link::default(); rows], addresses, namesakes: HashMap::new() }
    }

    pub fn add(&mut self, index: u32, read: Read) {
        let Read { arrival, is_counted, referrer_email, .. } = read;
        let standing_for = |contact: &Contact| contact.email_key(self.salt).map(ReferralCode::sharing);
        let by_address = standing_for(&Contact { email: referrer_email, ..Contact::default() });
        if let Some(addresses) = &mut self.addresses {
            addresses.extend(standing_for(&arrival.contact).map(|code| (code, index)));
        }
        // Someone with no address or number gets a code from what the row does say, by which a later import knows them.
        let code = match (arrival.code, &arrival.contact) {
            (None, Contact { email: None, phone: None, name, .. }) => {
                let time = arrival.history.signup_time.map_or(0, |time| time.millis());
                let text = format!("{} {time}", name.as_deref().unwrap_or_default());
                let seen = self.namesakes.entry(ReferralCode::derived(self.salt, &text));
                Some(ReferralCode::derived(
                    self.salt,
                    &format!("{text} {}", seen.and_modify(|count| *count += 1).or_default()),
                ))
            }
            (code, _) => code,
        };
        self.links[index as usize] = Link {
            code,
            referrer: if let Some(Referrer::Code(code)) = arrival.referrer { Some(code) } else { by_address },
            referral_count: arrival.referral_count,
            is_counted,
            earns_credit: arrival.status.earns_credit(),
            is_by_address: by_address.is_some(),
        };
    }

    /// Each row's link, with its referrals counted where the file does not count them.
    pub fn finish(self) -> Vec<Link> {
        let mut links = self.links;
        let Some(mut addresses) = self.addresses else { return links };
        addresses.sort_unstable();
        // A referrer who is named by address is given a code, if they have none, to be named by.
        for index in 0..links.len() {
            let Some(code) = links[index].referrer.filter(|_| links[index].is_by_address) else { continue };
            if let Some(referrer) = first_with(&addresses, code) {
                links[index].referrer = Some(*links[referrer].code.get_or_insert(code));
            }
        }
        drop(addresses);
        let holders = by_code(links.iter());
        for index in 0..links.len() {
            let Link { code, referrer, earns_credit, .. } = links[index];
            let holder =
                referrer.filter(|_| earns_credit && code != referrer).and_then(|code| first_with(&holders, code));
            if let Some(holder) = holder.filter(|holder| !links[*holder].is_counted) {
                links[holder].referral_count += 1;
            }
        }
        links
    }
}

/// Each code, and where its link comes among these.
pub fn by_code<'a>(links: impl Iterator<Item = &'a Link> + Clone) -> Vec<(ReferralCode, u32)> {
    let mut codes = Vec::with_capacity(links.clone().filter(|link| link.code.is_some()).count());
    codes.extend(links.zip(0..).filter_map(|(link, index)| Some((link.code?, index))));
    codes.sort_unstable();
    codes
}

pub fn first_with(sorted: &[(ReferralCode, u32)], code: ReferralCode) -> Option<usize> {
    let (found, index) = sorted.get(sorted.partition_point(|(other, _)| *other < code))?;
    (*found == code).then_some(*index as usize)
}
