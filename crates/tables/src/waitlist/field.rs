//! The fields that a waitlist can supply, the header words for each, and how other products lay them out.

use seatline_core::{Email, Settings};

use super::Layout;
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Claim, Map, Vocabulary, Words};
use crate::table::{Column, Table, name_key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Email,
    Phone,
    Name,
    FirstName,
    LastName,
    Applicant,
    Status,
    SignupTime,
    Number,
    Position,
    Tier,
    Priority,
    Boost,
    Rank,
    Group,
    Weight,
    SharesDraw,
    Pools,
    Product,
    Variation,
    Wants,
    SeatCategory,
    SeatingArea,
    AppointmentType,
    Term,
    ProgramId,
    Grade,
    AccessibilityNeeds,
    ApplicationId,
    PriorityReason,
    PriorityVerified,
    CapacitySnapshot,
    Granted,
    PartySize,
    ReferralCode,
    ReferredBy,
    ReferralCount,
    Source,
    UtmSource,
    UtmMedium,
    UtmCampaign,
    UtmTerm,
    UtmContent,
    ConsentGiven,
    ConsentTime,
    ConsentText,
    Unsubscribed,
    InvitedAt,
    Deadline,
    RespondedAt,
    JoinedAt,
    EndedAt,
    Metadata,
}

#[rustfmt::skip]
const WORDS: Words<Field> = &[
    (Field::Email, "email", "email emailaddress mail emailadresse courriel correo correoelectronico", "username"),
    (Field::Phone, "phone", "phone phonenumber mobile mobilenumber mobilephone telephone tel cell cellphone", ""),
    (Field::Name, "name", "name fullname", "guest customer attendee"),
    (Field::FirstName, "first_name", "firstname givenname forename fname", "first"),
    (Field::LastName, "last_name", "lastname surname familyname lname", "last"),
    (Field::Applicant, "applicant", "applicant applicantname childname", ""),
    (Field::Status, "status", "status", ""),
    (Field::SignupTime, "signup_time",
        "signuptime signupdate signedup signedupat onlistsince optintime submittedat timestamp createdat \
         datecreated creationdate dateadded addedat registeredat subscribedat",
        "date created joined datejoined joindate added time"),
    (Field::Number, "number", "number", ""),
    (Field::Position, "position", "position pos queueposition placeinline", "place spot"),
    (Field::Tier, "tier", "tier", ""),
    (Field::Priority, "priority", "priority", ""),
    (Field::Boost, "priority_boost", "priorityboost boost", ""),
    (Field::Rank, "rank", "rank choice", ""),
    (Field::Group, "group_reservation_id", "groupreservationid groupreservation", ""),
    (Field::Weight, "weight", "weight drawweight lotteryweight", ""),
    (Field::SharesDraw, "shares_draw", "sharesdraw", ""),
    (Field::Pools, "pools", "pools pool", ""),
    (Field::Product, "product", "product tickettype ticketclass", "ticket"),
    (Field::Variation, "variation", "variation", ""),
    (Field::Wants, "wants", "wants", ""),
    (Field::SeatCategory, "seat_category", "seatcategory", ""),
    (Field::SeatingArea, "seating_area", "seatingarea", ""),
    (Field::AppointmentType, "appointment_type", "appointmenttype", ""),
    (Field::Term, "term", "", "term"),
    (Field::ProgramId, "program_id", "programid programmeid", ""),
    (Field::Grade, "grade", "", "grade"),
    (Field::AccessibilityNeeds, "accessibility_needs", "accessibilityneeds", ""),
    (Field::ApplicationId, "application_id", "applicationid", ""),
    (Field::PriorityReason, "priority_reason", "priorityreason", ""),
    (Field::PriorityVerified, "priority_verified", "priorityverified", ""),
    (Field::CapacitySnapshot, "capacity_snapshot", "capacitysnapshot", ""),
    (Field::Granted, "granted", "granted", ""),
    (Field::PartySize, "party_size", "partysize quantity qty", "party guests seats tickets"),
    (Field::ReferralCode, "referral_code", "referralcode refcode referraltoken referralid",
        "referrallink referralurl sharelink"),
    (Field::ReferredBy, "referred_by", "referredby referredbycode referrercode referredbysignuptoken referreremail", ""),
    (Field::ReferralCount, "referral_count", "referralcount referrals totalreferrals amountreferred", ""),
    (Field::Source, "source", "source", ""),
    (Field::UtmSource, "utm.source", "utmsource", ""),
    (Field::UtmMedium, "utm.medium", "utmmedium", ""),
    (Field::UtmCampaign, "utm.campaign", "utmcampaign", "campaign"),
    (Field::UtmTerm, "utm.term", "utmterm", ""),
    (Field::UtmContent, "utm.content", "utmcontent", ""),
    (Field::ConsentGiven, "consent_given", "consentgiven consent marketingconsent optin optedin", ""),
    (Field::ConsentTime, "consent_timestamp", "consenttimestamp consenttime consentedat confirmtime", ""),
    (Field::ConsentText, "consent_text", "consenttext", ""),
    (Field::Unsubscribed, "unsubscribed", "unsubscribed unsubscribedat unsubtime cleantime optedout suppressed", ""),
    (Field::InvitedAt, "invited_at", "invitedat dateinvited", ""),
    (Field::Deadline, "response_deadline", "responsedeadline", ""),
    (Field::RespondedAt, "responded_at", "respondedat", ""),
    (Field::JoinedAt, "joined_at", "joinedat", ""),
    (Field::EndedAt, "ended_at", "endedat", "cancelledat canceledat"),
    (Field::Metadata, "metadata", "metadata", ""),
];

impl Vocabulary for Field {
    const WORDS: Words<Self> = WORDS;
    const PREFIXES: &[&str] = &["your", "waitlist", "subscriber", "contact", "customer", "guest", "user"];
    const CODES: &[Self] = &[];
    const GATHERED: &[Self] = &[Self::Unsubscribed];
    const ATTRIBUTES: Option<&str> = Some("metadata");

    fn supplies(self) -> Self {
        if let Self::FirstName | Self::LastName = self { Self::Name } else { self }
    }
}

/// Cells enough to tell what a column holds.
const SAMPLE: usize = 200;

/// The map, and after it the columns that are kept as metadata unasked: those of the list's own questions, and any
/// that share the name of the signup time's.
pub fn completed(table: &Table, map: &Map, settings: &Settings) -> Vec<(String, String)> {
    let mut map = map.to_vec();
    let mut keep = |key: &str, column: &Column| {
        let name = format!("metadata.{key}");
        let is_taken = |(field, header): &(String, String)| {
            *field == name || table.find(field, header).is_ok_and(|mapped| mapped == column)
        };
        if !map.iter().any(is_taken) {
            map.push((name, format!("#{}", column.position)));
        }
    };
    let times = times(table);
    for question in &settings.fields {
        let names = [name_key(&question.key), name_key(&question.label)];
        let has_own_column = table.columns().iter().any(|column| column.name == format!("metadata.{}", question.key));
        // A question may be called `Status` or `Date`, but the entry's own comes first.
        let is_spare = |column: &Column| {
            Field::of_header(&column.name).is_none_or(|(_, claim)| claim == Claim::Loose)
                && times.first() != Some(&column)
        };
        let is_answer = |column: &&Column| names.contains(&name_key(&column.name)) && is_spare(column);
        if let Some(column) = table.columns().iter().find(is_answer).filter(|_| !has_own_column) {
            keep(&question.key, column);
        }
    }
    for (column, count) in times.iter().zip(1..).skip(1) {
        keep(&format!("{}_{count}", name_key(&column.name)), column);
    }
    map
}

/// The first column with the best claim to be the signup time, and those of the same name.
fn times(table: &Table) -> Vec<&Column> {
    let claim = |column: &Column| Field::of_header(&column.name).filter(|(field, _)| *field == Field::SignupTime);
    let best =
        table.columns().iter().filter_map(|column| Some((claim(column)?.1, column))).min_by_key(|(claim, _)| *claim);
    let is_namesake = |column: &&Column| best.is_some_and(|(_, best)| name_key(&best.name) == name_key(&column.name));
    table.columns().iter().filter(is_namesake).collect()
}

pub fn choose<'a>(table: &'a Table, map: &'a Map, findings: &mut Findings) -> Result<Layout<'a>, Error> {
    let mut choice = Choice::by_header(table, map)?;
    if !choice.has(Field::Email) && !choice.mapped.contains_key(&Field::Email) {
        // A form's question may have any title.
        let holds_addresses = |column: &&Column| {
            let values = || table.values(column).take(SAMPLE);
            values().filter(|value| value.parse::<Email>().is_ok()).count() * 2 > values().count()
        };
        let found = table.columns().iter().filter(|column| !choice.is_used(column)).filter(holds_addresses);
        choice.claims.insert(Field::Email, found.map(|column| (Claim::Clear, column)).collect());
    }
    let is_ours = choice.has(Field::Number) && choice.has(Field::Status) && choice.has(Field::SignupTime);
    if !is_ours {
        // Elsewhere a `Number` may be a phone's, a `Rank` is a place in line, and `Joined at` is when they signed up.
        choice.release(&[Field::Number]);
        choice.reassign(Field::JoinedAt, Field::SignupTime);
        if !choice.has(Field::Pools) {
            choice.reassign(Field::Rank, Field::Position);
        }
    }
    if choice.is_mapped(Field::FirstName) || choice.is_mapped(Field::LastName) {
        choice.release(&[Field::Name]);
    }
    // Beside a surname, `Name` is the given name.
    if choice.has(Field::LastName) {
        choice.reassign(Field::Name, Field::FirstName);
    }
    for (field, lesser) in [
        (Field::Name, &[Field::FirstName, Field::LastName][..]),
        (Field::Pools, &[Field::Product, Field::Variation]),
        (Field::Tier, &[Field::Priority]),
    ] {
        if choice.has(field) {
            choice.release(lesser);
        }
    }
    let layout = choice.finish()?;
    layout
        .require(&[(Field::Email, ![Field::Phone, Field::Name, Field::FirstName].iter().any(|it| layout.has(*it)))])?;
    layout.require_header(Field::Email, |name| name.parse::<Email>().is_ok())?;
    if let [first, _, ..] = times(table)[..]
        && layout.column(Field::SignupTime) == Some(first)
    {
        findings.note(None, Some(first), "is the first of its name, and was read as the signup time");
    }
    Ok(layout)
}
