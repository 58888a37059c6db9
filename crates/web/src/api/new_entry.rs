//! A signup as it is sent, by a backend, a student or a guest's form.

use std::collections::BTreeMap;
use std::net::IpAddr;

use seatline_core::input::{check_line, check_prose, tidy};
use seatline_core::{
    Attribute, Consent, Contact, Credits, Details, Email, Invalid, List, Network, Object, Phone, Seats, Signup, Utm,
    Wants, Who, limit,
};
use serde::Deserialize;
use utoipa::ToSchema;

use super::ids;
use crate::Site;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewEntry {
    pub email: Option<Email>,
    pub phone: Option<Phone>,
    /// The id of someone already on the list, in place of contact details.
    pub person: Option<String>,
    name: Option<String>,
    /// Tells apart people who share a contact.
    applicant: Option<String>,
    /// Codes, granted all or none. May be left out where the list has one pool.
    pools: Option<Vec<String>>,
    /// In place of `pools`: any pool that has some value of every attribute will do.
    wants: Option<BTreeMap<String, Attribute>>,
    party_size: Option<Seats>,
    /// Where the pools' credits are variable, how many to take them for in all. The least, unless given.
    credits: Option<Credits>,
    /// When seats are short, whether to join the line or be refused as `full`.
    wait: Option<bool>,
    tier: Option<i16>,
    rank: Option<u8>,
    /// How many chances the person has in a draw, from 1 to 1,000.
    weight: Option<u16>,
    /// Asks for one draw number with the others who use this contact and ask the same, as twins may.
    shares_draw: Option<bool>,
    /// Those who wait with the same id are granted together, at the turn of the last of them.
    group_reservation_id: Option<String>,
    /// A referral code. One that is unknown is ignored.
    #[serde(alias = "ref")]
    referred_by: Option<String>,
    source: Option<String>,
    utm: Option<Utm>,
    #[serde(alias = "consent")]
    pub consent_given: Option<bool>,
    /// The wording agreed to, if it was not the list's `consent_text`.
    consent_text: Option<String>,
    #[schema(value_type = Option<Object>)]
    metadata: Option<Object>,
    /// False if the address still has to be confirmed.
    pub confirmed: Option<bool>,
    /// The visitor's address, when relaying a form. Only a keyed hash is kept.
    #[schema(value_type = Option<String>)]
    pub client_ip: Option<IpAddr>,
    entry_reason: Option<String>,
}

impl NewEntry {
    pub fn into_signup(self, site: &Site, list: &List) -> Result<Signup, Invalid> {
        let contact = Contact {
            email: self.email,
            phone: self.phone,
            name: tidy("name", self.name)?,
            applicant: tidy("applicant", self.applicant)?,
        };
        let who = match self.person {
            Some(_) if contact != Contact::default() => {
                return Err(Invalid::new(
                    "person",
                    "cannot be given together with `email`, `phone`, `name` or `applicant`",
                ));
            }
            Some(id) => {
                Who::Person(ids::person(list, &id).ok_or_else(|| Invalid::new("person", "is not on this list"))?.id)
            }
            None => Who::Contact(contact),
        };
        check_line("consent_text", self.consent_text.as_deref().unwrap_or_default(), limit::NOTE)?;
        check_prose("entry_reason", self.entry_reason.as_deref().unwrap_or_default().trim(), limit::NOTE)?;
        let consent_text = self.consent_text.or_else(|| list.settings().consent_text.clone());
        let texts =
            |(name, values): (String, Attribute)| (name, values.values().iter().map(ToString::to_string).collect());
        Ok(Signup {
            who,
            pools: self.pools.unwrap_or_default(),
            wants: self.wants.map(|wants| Wants(wants.into_iter().map(texts).collect())),
            party_size: self.party_size.unwrap_or(Seats::ONE),
            credits: self.credits,
            wait: self.wait,
            tier: self.tier.unwrap_or(0),
            rank: self.rank,
            group: self.group_reservation_id,
            referred_by: self.referred_by.and_then(|code| code.parse().ok()),
            network: match self.client_ip {
                Some(address) if !address.to_canonical().is_loopback() => Network::Visitors,
                _ => Network::Unknown,
            },
            vouched: self.confirmed.unwrap_or(true),
            received_at: None,
            imported: false,
            gives_up: None,
            details: Details {
                source: tidy("source", self.source)?,
                utm: self.utm.map(tidy_utm).transpose()?.filter(|utm| *utm != Utm::default()),
                consent: self
                    .consent_given
                    .unwrap_or(false)
                    .then(|| Consent { at: site.engine.now(), text: consent_text }),
                ip_hash: self.client_ip.map(|address| site.links.secret().hash_ip(address)),
                metadata: self.metadata,
                weight: self.weight,
                shares_draw: self.shares_draw.filter(|shares| *shares),
            },
            note: self.entry_reason,
        })
    }
}

fn tidy_utm(utm: Utm) -> Result<Utm, Invalid> {
    Ok(Utm {
        source: tidy("utm.source", utm.source)?,
        medium: tidy("utm.medium", utm.medium)?,
        campaign: tidy("utm.campaign", utm.campaign)?,
        term: tidy("utm.term", utm.term)?,
        content: tidy("utm.content", utm.content)?,
    })
}
