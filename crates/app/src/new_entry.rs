//! A signup as it is sent, by a backend, staff, a student or a guest's form.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use seatline_core::input::{check_line, check_prose, tidy};
use seatline_core::{
    Attribute, Consent, Contact, Credits, Details, Email, Invalid, Language, List, Named, Network, Object, Phone,
    Seats, Signup, Spelled, Utm, Wants, Who, limit,
};
use seatline_engine::{Engine, Links};
use serde::Deserialize;
use utoipa::ToSchema;

use super::ids;

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewEntry {
    pub email: Option<Email>,
    pub phone: Option<Phone>,
    /// The id of someone already on the list, in place of contact details.
    pub person: Option<String>,
    pub name: Option<String>,
    /// Tells apart people who share a contact.
    pub applicant: Option<String>,
    /// What they are written to in, if the list offers it. A guest's form takes it from `?lang=` or `Accept-Language`.
    pub language: Option<Language>,
    /// Codes, granted all or none. May be left out where the list has one pool.
    pub pools: Option<Vec<String>>,
    /// In place of `pools`: any pool that has some value of every attribute will do.
    pub wants: Option<BTreeMap<String, Attribute>>,
    /// This and the next six are shorthand for `wants`. A `ticket_class` or `program_id` may also be a pool's code.
    pub ticket_class: Option<Attribute>,
    pub seat_category: Option<Attribute>,
    pub seating_area: Option<Attribute>,
    pub appointment_type: Option<Attribute>,
    pub term: Option<Attribute>,
    pub program_id: Option<Attribute>,
    pub grade: Option<Attribute>,
    /// Seen by hosts and up. To be given only a table without steps, also want `accessible`.
    pub accessibility_needs: Option<String>,
    /// Your own reference. With `choices`, one is made up unless it is given.
    pub application_id: Option<String>,
    /// A claim to one of the list's `tiers`. It earns nothing until it is verified.
    pub priority_reason: Option<String>,
    /// True if the claim has been checked already.
    pub priority_verified: Option<bool>,
    pub party_size: Option<Seats>,
    /// Where the pools' credits are variable, how many to take them for in all. The least, unless given.
    pub credits: Option<Credits>,
    /// When seats are short, whether to join the line or be refused as `full`.
    pub wait: Option<bool>,
    pub tier: Option<i16>,
    pub rank: Option<u8>,
    /// In place of `pools` and `rank`: codes in order of preference. Each gets an entry, and the first is answered with.
    pub choices: Option<Vec<String>>,
    /// How many chances the person has in a draw, from 1 to 1,000.
    pub weight: Option<u16>,
    /// Asks for one draw number with the others who use this contact and ask the same, as twins may.
    pub shares_draw: Option<bool>,
    /// Those who wait with the same id are granted together, at the turn of the last of them.
    pub group_reservation_id: Option<String>,
    /// A referral code. One that is unknown is ignored.
    #[serde(alias = "ref")]
    pub referred_by: Option<String>,
    pub source: Option<String>,
    pub utm: Option<Utm>,
    #[serde(alias = "consent")]
    pub consent_given: Option<bool>,
    /// The wording agreed to, if it was not the list's `consent_text`.
    pub consent_text: Option<String>,
    /// Whether they agreed to be texted. Left out, it is true: whoever sends a number answers for having asked.
    pub sms_consent: Option<bool>,
    #[schema(value_type = Option<Object>)]
    pub metadata: Option<Object>,
    /// False if the address still has to be confirmed.
    pub confirmed: Option<bool>,
    /// The visitor's address, when relaying a form. Only a keyed hash is kept.
    #[schema(value_type = Option<String>)]
    pub client_ip: Option<IpAddr>,
    pub entry_reason: Option<String>,
}

fn texts(values: &Attribute) -> BTreeSet<String> {
    values.values().iter().map(ToString::to_string).collect()
}

pub fn wants_of<'a>(attributes: impl IntoIterator<Item = (&'a String, &'a Attribute)>) -> Wants {
    Wants(attributes.into_iter().map(|(name, values)| (name.clone(), texts(values))).collect())
}

impl NewEntry {
    pub fn wants(&self) -> Wants {
        wants_of(self.wants.iter().flatten())
    }

    /// A blank one is left out, as a form's "no preference" is.
    pub fn named(&self) -> BTreeMap<Named, BTreeSet<String>> {
        let given = [
            (Named::TicketClass, &self.ticket_class),
            (Named::SeatCategory, &self.seat_category),
            (Named::SeatingArea, &self.seating_area),
            (Named::AppointmentType, &self.appointment_type),
            (Named::Term, &self.term),
            (Named::ProgramId, &self.program_id),
            (Named::Grade, &self.grade),
        ];
        let given = given.into_iter().filter_map(|(name, values)| Some((name, texts(values.as_ref()?))));
        given.filter(|(_, values)| values.iter().any(|value| !value.trim().is_empty())).collect()
    }

    pub fn names_pools(&self) -> bool {
        self.pools.iter().chain(&self.choices).any(|codes| !codes.is_empty())
    }

    pub fn into_signup(self, engine: &Engine, links: &Links, list: &List) -> Result<Signup, Invalid> {
        let (wanted, named, choices) = (self.wants(), self.named(), self.choices.unwrap_or_default());
        let Spelled { pools, wants, labels } = match (self.pools.unwrap_or_default(), choices.is_empty()) {
            (pools, true) => list.spell_out(pools, wanted, named)?,
            // The named fields then speak of every choice.
            (pools, false) => Spelled { pools, ..list.spell_out(choices.clone(), wanted, named)? },
        };
        let contact = Contact {
            email: self.email,
            phone: self.phone,
            name: tidy("name", self.name)?,
            applicant: tidy("applicant", self.applicant)?,
            language: self.language,
        };
        let who = match self.person {
            Some(_) if !contact.is_typed_as(&Contact::default()) => {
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
        Ok(Signup {
            who,
            pools,
            wants: Some(wants).filter(|wants| !wants.0.is_empty()),
            party_size: self.party_size.unwrap_or(Seats::ONE),
            credits: self.credits,
            wait: self.wait,
            tier: self.tier.unwrap_or(0),
            rank: self.rank,
            choices,
            group: self.group_reservation_id,
            referred_by: self.referred_by.and_then(|code| code.parse().ok()),
            network: match self.client_ip {
                Some(address) if !address.to_canonical().is_loopback() => Network::Visitors,
                _ => Network::Unknown,
            },
            vouched: self.confirmed.unwrap_or(true),
            muted: false,
            received_at: None,
            imported: false,
            announced: false,
            gives_up: None,
            declines_texts: self.sms_consent == Some(false),
            details: Details {
                source: tidy("source", self.source)?,
                utm: self.utm.map(tidy_utm).transpose()?.filter(|utm| *utm != Utm::default()),
                consent: self.consent_given.unwrap_or(false).then(|| Consent { at: engine.now(), text: consent_text }),
                ip_hash: self.client_ip.map(|address| links.secret().hash_ip(address)),
                metadata: self.metadata,
                accessibility_needs: tidy("accessibility_needs", self.accessibility_needs)?,
                application_id: tidy("application_id", self.application_id)?,
                priority_reason: tidy("priority_reason", self.priority_reason)?,
                priority_verified: self.priority_verified,
                capacity_snapshot: None,
                labels: Some(labels).filter(|labels| !labels.is_empty()),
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
