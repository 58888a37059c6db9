//! A preset is data: what a list can do, and its starting settings.

use std::collections::{BTreeMap, BTreeSet};

use super::campus::usual_deciders;
use super::{Confirm, Fit, GuestField, OnDecline, OnFreeSeat, OneEntryPer, Settings};
use crate::course::Day;
use crate::draw::Method;
use crate::entry::Channel;
use crate::id::Seats;
use crate::language::Language;
use crate::named::Named;
use crate::tier::NamedTier;
use crate::time::Period;
use crate::word::words;

words! {
    pub enum Preset {
        Launch = "launch",
        Event = "event",
        Restaurant = "restaurant",
        Clinic = "clinic",
        Admissions = "admissions",
        Term = "term",
    }
}

/// Something that only some presets have. Code asks for one of these, and not for a preset's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    /// People choose among pools, or are matched to one. Without it there is one line.
    ManyPools,
    /// Students sign in, and enroll in sections of courses.
    Roster,
    /// One entry may be for several people.
    Parties,
    /// The same classes of ticket are put on for several dates.
    Dates,
    /// Parties wait at the door for a table.
    Tables,
    /// A pool is a slot at a time, which reception books.
    Appointments,
    Draws,
    /// Signups come from links that are shared, so their source is of interest.
    Campaigns,
}

/// What a preset has besides its settings.
struct Traits {
    capabilities: &'static [Capability],
    usual_draw: Method,
    /// The named field whose values are the codes of pools.
    names_pools: Option<Named>,
    /// The named field that it usually needs options for.
    usual_options: Option<Named>,
}

impl Preset {
    const fn traits(self) -> Traits {
        use Capability::*;
        let base = Traits { capabilities: &[], usual_draw: Method::Lottery, names_pools: None, usual_options: None };
        match self {
            Self::Launch => Traits { capabilities: &[Draws, Campaigns], ..base },
            Self::Event => Traits {
                capabilities: &[ManyPools, Parties, Dates, Draws, Campaigns],
                names_pools: Some(Named::TicketClass),
                ..base
            },
            Self::Restaurant => {
                Traits { capabilities: &[ManyPools, Parties, Tables], usual_options: Some(Named::SeatingArea), ..base }
            }
            Self::Clinic => {
                Traits { capabilities: &[ManyPools, Appointments], usual_options: Some(Named::AppointmentType), ..base }
            }
            Self::Admissions => Traits {
                capabilities: &[ManyPools, Draws],
                usual_draw: Method::DeferredAcceptance,
                names_pools: Some(Named::ProgramId),
                ..base
            },
            Self::Term => Traits { capabilities: &[ManyPools, Roster, Draws], usual_draw: Method::SnakeDraft, ..base },
        }
    }

    pub fn has(self, capability: Capability) -> bool {
        self.traits().capabilities.contains(&capability)
    }

    pub fn usual_draw(self) -> Method {
        self.traits().usual_draw
    }

    pub fn usual_options(self) -> Option<Named> {
        self.traits().usual_options
    }

    pub(crate) fn names_pools(self) -> Option<Named> {
        self.traits().names_pools
    }
}

impl Settings {
    pub fn of(preset: Preset) -> Self {
        use GuestField::*;
        let base = Self {
            open: true,
            archived: None,
            opens_at: None,
            needs_opening: false,
            fair_opening: true,
            hours: Vec::new(),
            closes_at: None,
            longest_stay: None,
            host_stand: false,
            windows: BTreeMap::new(),
            add_deadline: None,
            drop_deadline: None,
            max_credits: None,
            max_lines: None,
            refuse_repeats: false,
            repeat_below: None,
            deciders: BTreeMap::new(),
            advising_holds: Vec::new(),
            settled: BTreeMap::new(),
            classes_from: None,
            classes_until: None,
            walk_in: false,
            on_free_seat: OnFreeSeat::Offer,
            paused: false,
            awaiting_draw: false,
            drip: None,
            offer_window: Period::of(48, 'h'),
            offer_to: 1,
            own_notifications: false,
            reminder: true,
            quiet_hours: None,
            close_at_start: false,
            alert_after_misses: None,
            alert_email: None,
            max_offers: Some(1),
            on_decline: OnDecline::Exit,
            confirm: Confirm::Email,
            channel: Channel::Email,
            region: None,
            sms_countries: Vec::new(),
            spots_per_referral: 0,
            milestones: Vec::new(),
            leaderboard: false,
            referral_url: None,
            referral_burst: Some(20),
            limit_per_ip: Some(2_000),
            limit_unconfirmed_per_ip: Some(750),
            limit_per_address: Some(60),
            limit_per_account: Some(1_200),
            turnstile: false,
            allowed_origins: Vec::new(),
            fit: Fit::Skip,
            activation_url: None,
            wait: true,
            one_entry_per: OneEntryPer::List,
            any_pool: false,
            ask_for: vec![Name],
            required: Vec::new(),
            options: BTreeMap::new(),
            largest_party: None,
            shows_seats: false,
            tiers: Vec::new(),
            discreet: false,
            fields: Vec::new(),
            sensitive_keys: BTreeSet::new(),
            purposes: BTreeMap::new(),
            keep_unconfirmed: Some(Period::of(7, 'd')),
            keep_ended: Some(Period::of(60, 'd')),
            keep_joined: Some(Period::of(365, 'd')),
            public_catalog: true,
            scratch: false,
            description: None,
            consent_text: None,
            accent_color: None,
            organisation: None,
            sender: None,
            reply_to: None,
            website_url: None,
            privacy_url: None,
            at_root: false,
            images: BTreeMap::new(),
            language: Language::default(),
            languages: Language::shipped().collect(),
            translations: BTreeMap::new(),
        };
        match preset {
            Preset::Launch => Self {
                on_free_seat: OnFreeSeat::Manual,
                offer_window: Period::of(7, 'd'),
                reminder: false,
                max_offers: Some(3),
                spots_per_referral: 5,
                consent_text: Some("Email me news about the launch as well.".into()),
                ..base
            },
            Preset::Event => Self {
                walk_in: true,
                close_at_start: true,
                ask_for: vec![Name, PartySize, Pools, Wants, Group],
                largest_party: Some(Seats(20)),
                shows_seats: true,
                ..base
            },
            Preset::Restaurant => Self {
                channel: Channel::Sms,
                on_free_seat: OnFreeSeat::Manual,
                offer_window: Period::of(10, 'm'),
                longest_stay: Some(Period::of(6, 'h')),
                host_stand: true,
                limit_per_ip: Some(120),
                limit_unconfirmed_per_ip: Some(60),
                max_offers: Some(2),
                confirm: Confirm::None,
                any_pool: true,
                ask_for: vec![Name, Phone, PartySize, Wants, AccessibilityNeeds],
                required: vec![PartySize.to_string()],
                largest_party: Some(Seats(20)),
                ..base
            },
            Preset::Clinic => Self {
                channel: Channel::Sms,
                max_offers: None,
                close_at_start: true,
                alert_after_misses: Some(3),
                limit_per_ip: Some(120),
                limit_unconfirmed_per_ip: Some(100),
                on_decline: OnDecline::KeepPlace,
                any_pool: true,
                ask_for: vec![Name, Phone, Wants],
                required: vec![Named::AppointmentType.to_string()],
                options: surgery_hours(),
                tiers: urgencies(),
                discreet: true,
                ..base
            },
            Preset::Admissions => Self {
                awaiting_draw: true,
                limit_per_ip: Some(600),
                limit_unconfirmed_per_ip: Some(300),
                keep_ended: Some(Period::of(365, 'd')),
                one_entry_per: OneEntryPer::Pool,
                ask_for: vec![Name, Phone, Applicant, Pools, Rank, PriorityReason, SharesDraw],
                tiers: school_priorities(),
                ..base
            },
            Preset::Term => Self {
                walk_in: true,
                on_free_seat: OnFreeSeat::Admit,
                offer_window: Period::of(24, 'h'),
                confirm: Confirm::SignIn,
                wait: false,
                one_entry_per: OneEntryPer::Course,
                deciders: usual_deciders(),
                advising_holds: vec!["advising".into()],
                ..base
            },
        }
    }
}

fn surgery_hours() -> BTreeMap<String, Vec<String>> {
    let days = Day::ALL[..5].iter().map(ToString::to_string).collect();
    [("day".into(), days), ("time_of_day".into(), vec!["morning".into(), "afternoon".into()])].into()
}

fn urgencies() -> Vec<NamedTier> {
    vec![tier(-2, "Urgent", None), tier(-1, "Soon", None), tier(0, "Routine", None)]
}

fn school_priorities() -> Vec<NamedTier> {
    vec![
        tier(-3, "Sibling of a pupil", Some("sibling")),
        tier(-2, "Child of staff", Some("staff_child")),
        tier(-1, "Child of a former pupil", Some("legacy")),
    ]
}

fn tier(tier: i16, name: &str, priority_reason: Option<&str>) -> NamedTier {
    NamedTier { tier, name: name.into(), priority_reason: priority_reason.map(Into::into) }
}
