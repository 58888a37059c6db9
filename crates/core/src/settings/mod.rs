//! A list's settings, and what they may be changed to.

mod campus;
mod look;
mod preset;

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::Grade;
use crate::petition::Decider;
use crate::rules::Rule;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::campus::evenly_spaced;
pub use self::look::ImageKind;
pub use self::preset::{Capability, Preset};
use crate::accent::Accent;
use crate::contact::Email;
use crate::course::Credits;
use crate::entry::Channel;
use crate::field::CustomField;
use crate::flaw::Flaw;
use crate::hours::Service;
use crate::id::Seats;
use crate::input::{Invalid, Object, check_code, check_count, check_line, check_prose, check_range, limit, merged};
use crate::language::{Language, Translations};
use crate::phone::Region;
use crate::privacy::Datum;
use crate::tier::NamedTier;
use crate::time::{Period, Time};
use crate::window::QuietHours;
use crate::word::words;

words! {
    pub enum OnFreeSeat {
        /// Hold it for the next in line until they answer.
        Offer = "offer",
        /// Give it to the next in line.
        Admit = "admit",
        /// Keep it until staff invite someone.
        Manual = "manual",
    }
}

words! {
    pub enum OnDecline {
        Exit = "exit",
        KeepPlace = "keep_place",
    }
}

words! {
    /// How a guest proves who they are before they join the line.
    pub enum Confirm {
        /// By a mailed link. Where texts come first, someone who gives only a number is texted it.
        Email = "email",
        Sms = "sms",
        None = "none",
        /// There is no guest form: only people on the roster, signed in.
        SignIn = "sign_in",
    }
}

words! {
    /// What happens when the head of a line needs more seats than are free.
    pub enum Fit {
        /// Serve the next entry that fits; the head keeps its place.
        Skip = "skip",
        /// Save seats up for the head.
        Strict = "strict",
    }
}

words! {
    /// What a person may have only one live entry for.
    pub enum OneEntryPer {
        List = "list",
        Pool = "pool",
        /// A component of a course, such as its lecture. A pool with no course stands for itself.
        Course = "course",
    }
}

words! {
    /// What a list may ask guests for, besides an email address.
    pub enum GuestField {
        Name = "name",
        Phone = "phone",
        Applicant = "applicant",
        PartySize = "party_size",
        Pools = "pools",
        Wants = "wants",
        Rank = "rank",
        AccessibilityNeeds = "accessibility_needs",
        /// A group of friends to be seated with.
        Group = "group_reservation_id",
        PriorityReason = "priority_reason",
        SharesDraw = "shares_draw",
    }
}

/// So many invites a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Drip {
    pub count: usize,
    /// When the next go out. It then moves to the same time on the next day, in the list's zone.
    pub next_at: Time,
    /// How many of that day's have gone out, while a large number is under way.
    #[serde(default)]
    pub sent: usize,
}

/// What so many referrals earn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Milestone {
    pub referrals: u32,
    pub reward: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub at: Time,
    /// Whether those who were still waiting are told.
    pub notify: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Whether new entries are taken.
    pub open: bool,
    /// Set while the list is read-only. A value that is sent is ignored.
    #[schema(read_only)]
    pub archived: Option<Archive>,
    /// New entries are refused before this instant, except from students who have a window of their own.
    pub opens_at: Option<Time>,
    /// Whether a student is kept out until `opens_at`, a window or their own time says when they may begin.
    pub needs_opening: bool,
    /// Whether students can enter their carts beforehand, to be drafted as their window opens and ahead of anyone who
    /// asks then. Switching it off withdraws the carts that are entered, and tells their students.
    pub fair_opening: bool,
    /// With any, entries are taken only during these services, and the list is emptied at the end of each.
    pub hours: Vec<Service>,
    /// When the list will next be emptied. It follows from `hours`, and a value that is sent is ignored.
    #[schema(read_only)]
    pub closes_at: Option<Time>,
    /// An entry that has been joined for this long is finished, which frees its seats. Null is never.
    pub longest_stay: Option<Period>,
    /// Whether a host shows people in. Guests then get a ticket number and an estimated wait, and there is a public board.
    pub host_stand: bool,
    /// When each group of students may begin. The earliest of a student's groups counts.
    pub windows: BTreeMap<String, Time>,
    /// From this instant nobody gets a seat, and lines stop moving.
    pub add_deadline: Option<Time>,
    /// From this instant a seat cannot be given up. A line can still be left.
    pub drop_deadline: Option<Time>,
    /// The credit limit of a student who has none of their own.
    pub max_credits: Option<Credits>,
    /// How many lines a person may wait in at once.
    pub max_lines: Option<u16>,
    /// Whether a student is refused a course that they have passed, unless its section is `repeatable`.
    pub refuse_repeats: bool,
    /// With `refuse_repeats`, a course may still be repeated if its grade was lower than this.
    pub repeat_below: Option<Grade>,
    /// Who answers students' petitions about each rule. A rule that is left out cannot be asked about.
    pub deciders: BTreeMap<Rule, Decider>,
    /// The holds that a student's adviser can lift, in any case of letters.
    pub advising_holds: Vec<String>,
    /// What texts of prerequisites and co-requisites mean, in every section that has them. An empty one asks for nothing.
    pub settled: BTreeMap<String, String>,
    /// The first date of meetings that give none.
    #[schema(value_type = Option<String>, format = Date)]
    pub classes_from: Option<Date>,
    /// The last date of meetings that give none.
    #[schema(value_type = Option<String>, format = Date)]
    pub classes_until: Option<Date>,
    /// Whether a newcomer takes a free seat at once.
    pub walk_in: bool,
    pub on_free_seat: OnFreeSeat,
    /// Keeps free seats for the line and grants none, except by invite.
    pub paused: bool,
    /// Like `paused`, for a list whose order a draw has yet to settle.
    pub awaiting_draw: bool,
    /// Invites the top of the line every day, except while the list is paused.
    pub drip: Option<Drip>,
    /// How long someone has to answer an offer, from when it reaches them.
    pub offer_window: Period,
    /// How many people the line asks at once for one seat. The first to accept gets it, and the rest keep their places.
    pub offer_to: u16,
    /// Whether you tell people of their offers through a system of your own. A window then runs from when the offer
    /// is made, whatever becomes of Seatline's message.
    pub own_notifications: bool,
    /// Whether one reminder goes out when a quarter of an offer's window is left.
    pub reminder: bool,
    /// An offer that the line makes in these hours is announced when they end, and no window runs during them. They
    /// never apply to offers made by hand, or to a restaurant.
    pub quiet_hours: Option<QuietHours>,
    /// Whether a pool's `starts_at` closes it, and shortens the windows of offers as it nears.
    pub close_at_start: bool,
    /// Staff are alerted each time that someone has let this many offers lapse. Null is never.
    pub alert_after_misses: Option<u16>,
    /// Where that alert is mailed. It names nobody. Null leaves it to the console.
    pub alert_email: Option<Email>,
    /// How many offers may lapse before an entry is `expired`. Null is no limit.
    pub max_offers: Option<u16>,
    pub on_decline: OnDecline,
    pub confirm: Confirm,
    /// What is tried first, for someone who has both an address and a number.
    pub channel: Channel,
    /// The country of numbers that have no calling code. Null is that of the list's time zone, or else US.
    pub region: Option<Region>,
    /// The countries that texts may go to. Empty is the list's region only.
    pub sms_countries: Vec<Region>,
    pub spots_per_referral: u16,
    /// Rewards for referrals, the fewest first. Each is earned once.
    pub milestones: Vec<Milestone>,
    /// Whether there is a public page of the top referrers. It names only those who have agreed to that.
    pub leaderboard: bool,
    /// Where referral links lead, with `{code}` standing for the code. Null is the join page.
    pub referral_url: Option<String>,
    /// Referrals beyond this many for one referrer in ten minutes are held for review. Null is no limit.
    pub referral_burst: Option<u16>,
    /// Signups and requests for a link from one IP address in a minute. Null is no limit.
    pub limit_per_ip: Option<u32>,
    /// Signups from one IP address that nobody has confirmed, in a day. Where the list asks for no confirmation, it
    /// is all of that address's signups in an hour. Null is no limit.
    pub limit_unconfirmed_per_ip: Option<u32>,
    /// Signups and requests for a link for one email address or phone number, from one IP address in an hour. Null is
    /// no limit, and also lifts the limit on unanswered messages to one inbox.
    pub limit_per_address: Option<u32>,
    /// Changes by one signed-in student in a minute. Null is no limit.
    pub limit_per_account: Option<u32>,
    /// Whether the join form asks Cloudflare Turnstile, on a server that has keys for it.
    pub turnstile: bool,
    /// The sites that may embed the join form, like `https://example.com`. With any, browsers may post from no other.
    pub allowed_origins: Vec<String>,
    pub fit: Fit,
    /// Where offers link to, with `{token}` standing for the token to redeem.
    pub activation_url: Option<String>,
    /// What `wait` is when an entry does not say.
    pub wait: bool,
    pub one_entry_per: OneEntryPer,
    /// Whether an entry that names no pools may be served by any.
    pub any_pool: bool,
    pub ask_for: Vec<GuestField>,
    /// What guests must answer, of what they are asked: built-in fields, and the attributes of wants.
    pub required: Vec<String>,
    /// For each attribute, the values that guests may want besides those that the pools have now.
    pub options: BTreeMap<String, Vec<String>>,
    /// The most that a guest may ask for. Null leaves it to the pools.
    pub largest_party: Option<Seats>,
    /// Whether the join page says how many seats are left, and each entry records that as its `capacity_snapshot`.
    pub shows_seats: bool,
    /// What staff call the tiers, and which of them can be claimed.
    pub tiers: Vec<NamedTier>,
    /// Whether messages keep quiet about what someone waits for or is offered, and say only when it is.
    pub discreet: bool,
    /// Further questions on the form.
    pub fields: Vec<CustomField>,
    /// Metadata keys that are sensitive though no field declares them. Removing a sensitive field adds its key.
    pub sensitive_keys: BTreeSet<String>,
    /// Why each built-in datum is held, where the usual words will not do.
    pub purposes: BTreeMap<Datum, String>,
    /// How long after its signup an unconfirmed entry is cancelled and anonymised. Null is never.
    pub keep_unconfirmed: Option<Period>,
    /// How long after it is declined, expired, cancelled or disqualified an entry is anonymised. Null is never.
    pub keep_ended: Option<Period>,
    /// How long after it joins or finishes an entry is anonymised. It keeps any seat. Null is never.
    pub keep_joined: Option<Period>,
    /// Whether a list that takes only signed-in students shows its catalog to anyone who has the address.
    pub public_catalog: bool,
    /// Whether the list is only for practice, and so may be deleted with everything on it.
    pub scratch: bool,
    /// Shown on the join page.
    pub description: Option<String>,
    /// The wording beside the join page's consent box. Null leaves the box out.
    pub consent_text: Option<String>,
    /// The colour of buttons, on pages and in mail.
    pub accent_color: Option<Accent>,
    /// Who runs the list. It is shown on pages and in mail, and is the sender's name.
    pub organisation: Option<String>,
    /// The address that mail is from, which the mail server must be willing to send as. Null is the site's.
    pub sender: Option<Email>,
    /// Where replies to mail go.
    pub reply_to: Option<Email>,
    pub website_url: Option<String>,
    pub privacy_url: Option<String>,
    /// Whether the site's root shows this list's join page. Of several such lists, the oldest is shown.
    pub at_root: bool,
    /// A digest of each image that has been uploaded. A value that is sent is ignored.
    #[schema(read_only)]
    pub images: BTreeMap<ImageKind, String>,
    /// The list's own language: that of staff's texts, and of anyone whose language it does not offer.
    pub language: Language,
    /// The languages that guests may choose, besides `language`.
    pub languages: Vec<Language>,
    /// For each language, what each of staff's own texts is in it, such as the description or a question's label.
    #[schema(value_type = BTreeMap<String, BTreeMap<String, String>>)]
    pub translations: Translations,
}

impl Settings {
    /// These settings with the fields of `patch` changed.
    pub fn with(&self, patch: &Object) -> Result<Self, Invalid> {
        merged(self, patch)
            .map(|next| next.succeeding(self))
            .and_then(Self::checked)
            .map_err(|invalid| invalid.within("settings"))
    }

    fn checked(mut self) -> Result<Self, Invalid> {
        if self.confirm == Confirm::Sms && !self.asks_for(GuestField::Phone) {
            self.ask_for.push(GuestField::Phone);
        }
        check_count("sms_countries", self.sms_countries.len(), 250)?;
        check_range("max_offers", self.max_offers.unwrap_or(1), 1..=1_000)?;
        check_range("alert_after_misses", self.alert_after_misses.unwrap_or(1), 1..=1_000)?;
        self.quiet_hours.map_or(Ok(()), QuietHours::check)?;
        check_range("drip.count", self.drip.map_or(1, |drip| drip.count), 1..=1_000_000)?;
        check_range("spots_per_referral", self.spots_per_referral, 0..=10_000)?;
        check_range("offer_to", self.offer_to, 1..=50)?;
        self.check_milestones()?;
        self.check_look()?;
        self.check_protection()?;
        Service::check_all(&self.hours)?;
        check_count("windows", self.windows.len(), limit::ITEMS)?;
        self.windows.keys().try_for_each(|group| check_code("windows", group))?;
        if let (Some(from), Some(until)) = (self.classes_from, self.classes_until)
            && until < from
        {
            return Err(Invalid::new("classes_until", Flaw::BeforeClasses(from.to_string())));
        }
        self.check_campus()?;
        check_count("ask_for", self.ask_for.len(), GuestField::ALL.len())?;
        self.check_fields()?;
        self.check_menu()?;
        self.check_tiers()?;
        self.check_languages()?;
        check_prose("description", self.description.as_deref().unwrap_or_default(), limit::PROSE)?;
        check_line("consent_text", self.consent_text.as_deref().unwrap_or_default(), limit::NOTE)?;
        if let Some(url) = &self.activation_url {
            check_line("activation_url", url, limit::NOTE)?;
            if !look::is_web_address(url) || !url.contains("{token}") {
                return Err(Invalid::new("activation_url", Flaw::NotAnActivationUrl));
            }
        }
        Ok(self)
    }

    fn check_milestones(&self) -> Result<(), Invalid> {
        check_count("milestones", self.milestones.len(), 20)?;
        let mut earlier = 0;
        for (index, Milestone { referrals, reward }) in self.milestones.iter().enumerate() {
            let field = |name| format!("milestones[{index}].{name}");
            check_line(&field("reward"), reward, limit::NOTE)?;
            if reward.trim().is_empty() {
                return Err(Invalid::new(field("reward"), Flaw::Empty));
            }
            if std::mem::replace(&mut earlier, *referrals) >= *referrals {
                return Err(Invalid::new(field("referrals"), Flaw::MilestoneOutOfOrder));
            }
        }
        Ok(())
    }

    /// Whether guests are given a link to share.
    pub fn takes_referrals(&self) -> bool {
        self.spots_per_referral > 0 || !self.milestones.is_empty() || self.leaderboard
    }

    pub fn asks_for(&self, field: GuestField) -> bool {
        self.ask_for.contains(&field)
    }

    /// Whether nobody but staff may grant a seat for now.
    pub fn is_on_hold(&self) -> bool {
        self.paused || self.awaiting_draw
    }

    /// Whether the line gives seats outright, and not as offers.
    pub fn admits_at_once(&self) -> bool {
        self.on_free_seat == OnFreeSeat::Admit && self.activation_url.is_none()
    }

    /// Whether a free seat goes to the line by itself.
    pub fn grants_automatically(&self) -> bool {
        self.on_free_seat != OnFreeSeat::Manual && !self.is_on_hold()
    }
}
