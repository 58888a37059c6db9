//! The fields that a waitlist can supply, and the header words for each.

use std::sync::LazyLock;

use super::{standing, values};
use crate::cell::language;
use crate::sheet::{SKIP, Shape, Vocabulary, WordTable, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Email,
    Phone,
    Name,
    FirstName,
    LastName,
    Language,
    Applicant,
    Status,
    Verified,
    Spam,
    SignupTime,
    SignupClock,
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
    Order,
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
    Subscribed,
    InvitedAt,
    Deadline,
    RespondedAt,
    JoinedAt,
    EndedAt,
    Metadata,
}

#[rustfmt::skip]
const WORDS: WordTable<Field> = &[
    (Field::Email, "email", "email emailaddress mail emailadresse courriel correo correoelectronico", "username"),
    (Field::Phone, "phone", "phone phonenumber mobile mobilenumber mobilephone telephone tel cell cellphone", ""),
    (Field::Name, "name", "name fullname", "guest customer attendee attendeename"),
    (Field::FirstName, "first_name", "firstname givenname forename fname", "first vorname prénom"),
    (Field::LastName, "last_name", "lastname surname familyname lname", "last nachname"),
    (Field::Language, "language", "language preferredlanguage locale", "lang"),
    (Field::Applicant, "applicant", "applicant applicantname childname", ""),
    (Field::Status, "status", "status approvalstatus", "rsvp rsvpstatus"),
    (Field::Verified, "verified", "verified isverified emailverified emailconfirmed", ""),
    (Field::Spam, "spam", "isspam", ""),
    (Field::SignupTime, "signup_time",
        "signuptime signupdate signedup signedupat onlistsince optintime submittedat timestamp createdat \
         datecreated creationdate dateadded addedat registeredat subscribedat",
        "date created joined datejoined joindate added time orderdate submitdate submissiondate submitted \
         completiontime createddate createdon registrationdate"),
    (Field::SignupClock, "signup_time.time", "", ""),
    (Field::Number, "number", "number", ""),
    (Field::Position, "position", "position pos queueposition placeinline", "place spot positioninline"),
    (Field::Tier, "tier", "tier", ""),
    (Field::Priority, "priority", "priority", ""),
    (Field::Boost, "priority_boost", "priorityboost boost", ""),
    (Field::Rank, "rank", "rank choice", ""),
    (Field::Group, "group_reservation_id", "groupreservationid groupreservation", ""),
    (Field::Weight, "weight", "weight drawweight lotteryweight", ""),
    (Field::SharesDraw, "shares_draw", "sharesdraw", ""),
    (Field::Pools, "pools", "pools pool", ""),
    (Field::Product, "product", "product tickettype ticketclass", "ticket ticketname"),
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
    (Field::Order, "order", "ordernumber orderid orderreference ordercode", ""),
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
    (Field::ConsentGiven, "consent_given", "consentgiven consent marketingconsent optin optedin", "acceptsmarketing acceptsemailmarketing emailmarketingconsent"),
    (Field::ConsentTime, "consent_timestamp", "consenttimestamp consenttime consentedat confirmtime", ""),
    (Field::ConsentText, "consent_text", "consenttext", ""),
    (Field::Unsubscribed, "unsubscribed", 
        "unsubscribed unsubscribedat unsubtime cleantime optedout suppressed unsubscribe unsubscribedate optout donotemail \
         emaildisabled blocklisted blacklisted",
        ""),
    (Field::Subscribed, "subscribed", "subscribed subscribedtoemails", ""),
    (Field::InvitedAt, "invited_at", "invitedat dateinvited", ""),
    (Field::Deadline, "response_deadline", "responsedeadline", ""),
    (Field::RespondedAt, "responded_at", "respondedat", ""),
    (Field::JoinedAt, "joined_at", "joinedat", ""),
    (Field::EndedAt, "ended_at", "endedat", "cancelledat canceledat removeddate removedat deletedat"),
    (Field::Metadata, "metadata", "metadata", ""),
];

impl Vocabulary for Field {
    const PREFIXES: &[&str] =
        &["your", "whatsyour", "whatisyour", "waitlist", "subscriber", "contact", "customer", "guest", "user"];
    const OF_SOMETHING_ELSE: &str = "buyer billing shipping emergency child student refer* inviter friend* colleague* spouse* \
                                     partner* company event birth* dob \
                                     geburt* updat* modif* chang* last latest expir* renew* check* stage payment marital sms";
    const CODES: &[Self] = &[];
    const GATHERED: &[Self] = &[Self::Unsubscribed];
    const ATTRIBUTES: Option<&str> = Some("metadata");

    fn words() -> &'static Words<Self> {
        static INDEX: LazyLock<Words<Field>> = LazyLock::new(|| Words::new(WORDS));
        &INDEX
    }

    fn shape(self) -> Option<Shape> {
        Some(match self {
            Self::Email => Shape::Address,
            Self::Status => STATUSES,
            Self::Language => Shape::Words(|text| language::read(text).is_some()),
            Self::SignupTime | Self::EndedAt => Shape::Instant,
            Self::Number | Self::Position | Self::Tier | Self::Priority | Self::Boost | Self::Rank => Shape::Whole,
            Self::Weight | Self::PartySize | Self::ReferralCount => Shape::Whole,
            Self::Verified | Self::Spam | Self::Subscribed | Self::Unsubscribed => Shape::FlagOrInstant,
            Self::ConsentGiven => Shape::Words(|text| values::consent(text).is_ok()),
            _ => return None,
        })
    }

    fn takes_partial_name(self) -> bool {
        use Field::*;
        matches!(
            self,
            Email | Name | FirstName | LastName | Status | SignupTime | PartySize | ConsentGiven | Unsubscribed
        )
    }

    /// A `Position` may be a job, and a `Tier` a plan.
    fn insists(self) -> bool {
        matches!(
            self,
            Self::Email | Self::Status | Self::SignupTime | Self::EndedAt | Self::ConsentGiven | Self::Unsubscribed
        )
    }

    fn is_for_show(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    fn meanings(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Status => &[
                ("waiting", "In line"),
                ("joined", "Has a seat"),
                ("invited", "Has an open offer"),
                ("cancelled", "Has left"),
                ("declined", "Turned an offer down"),
                ("disqualified", "Was removed"),
                ("unconfirmed", "Has yet to confirm their address"),
                ("unsubscribed", "In line, and wants no news"),
                (SKIP, "Leave its rows out"),
            ],
            Self::ConsentGiven | Self::Unsubscribed | Self::Subscribed | Self::Verified | Self::Spam => {
                &[("yes", "Yes"), ("no", "No")]
            }
            _ => &[],
        }
    }

    fn supplies(self) -> Self {
        match self {
            Self::FirstName | Self::LastName => Self::Name,
            Self::SignupClock => Self::SignupTime,
            _ => self,
        }
    }
}

pub const STATUSES: Shape = Shape::Words(standing::is_known);
