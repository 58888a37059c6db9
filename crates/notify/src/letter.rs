//! A message's words, together with what no template can change: its links and its footer.

use seatline_core::{Head, MessageKind};
use seatline_store::Wording;
use seatline_words::Words;

use crate::particulars::Particulars;

/// The content of a mail, which its text and HTML parts both lay out.
pub(crate) struct Letter {
    pub words: Words,
    pub list_name: String,
    pub subject: String,
    pub heading: String,
    pub paragraphs: Vec<String>,
    /// The one thing to do next.
    pub action: Step,
    pub extras: Vec<Step>,
    pub footnote: String,
    /// A message that is about no entry was asked for, and there is nothing to unsubscribe from.
    pub unsubscribe_url: Option<String>,
}

pub(crate) struct Step {
    pub label: String,
    pub url: String,
}

pub(crate) fn step(label: impl Into<String>, url: String) -> Step {
    Step { label: label.into(), url }
}

impl Letter {
    /// `wording` has had its variables filled in.
    pub fn new(head: &Head, particulars: Particulars, wording: Wording) -> Self {
        use MessageKind::*;
        let Particulars {
            kind,
            words,
            own_url,
            status_url,
            schedule_url,
            activation_url,
            referral,
            unsubscribe_url,
            ..
        } = particulars;
        let status = match schedule_url {
            Some(url) => step(words.see_your_schedule(), url),
            None if kind == Removed => step(words.see_your_status(), status_url.clone()),
            None => step(words.mail_see_your_place(), status_url.clone()),
        };
        let private = step(words.mail_status_page(), status_url.clone());
        let share = referral.map(|(pitch, url)| step(words.mail_share(pitch), url));
        let (action, extras) = match (kind, activation_url) {
            (Confirm, _) => (step(words.confirm_my_place(), own_url), share.into_iter().chain([private]).collect()),
            (Waiting | Link | MovedUp | Milestone, _) => (status, share.into_iter().collect()),
            (Offer | Reminder, Some(url)) => {
                (step(words.get_started(), url), vec![step(words.mail_not_interested(), own_url)])
            }
            (Offer | Reminder, None) if head.settings.host_stand => {
                (step(words.mail_see_your_table(), own_url), vec![private])
            }
            (Offer | Reminder, None) => (step(words.mail_accept_or_decline(), own_url), vec![private]),
            (AddressChanged, _) => (step(words.back_to_the_list(), own_url), vec![]),
            (Expired | Closed | WaitEnded | BookingCancelled, _) => (step(words.see_your_status(), status_url), vec![]),
            (MissedOffers, _) => (step(words.staff_alert_action(), own_url), vec![]),
            (SignIn, _) => (step(words.sign_in(), own_url), vec![]),
            (PetitionWaiting, _) => (step(words.see_requests(), own_url), vec![]),
            (Withdrawn, _) => (step(words.mail_see_term(), own_url), vec![]),
            (
                Rescheduled | OverrideGranted | OverrideWithdrawn | Joined | Lapsed | PoolCancelled | Removed
                | Schedule | Drafted | CartWithdrawn | RequestChanged | OfferWithdrawn | Forewarning | Note
                | Announcement | News | OtherSection | PetitionAnswered | Advised,
                _,
            ) => (status, vec![]),
        };
        let footnote = match kind {
            Confirm => words.mail_why_confirm(),
            MissedOffers => words.staff_alert_why(&head.name),
            Link => words.mail_why_link(),
            SignIn => words.mail_why_sign_in(),
            PetitionWaiting => words.mail_why_faculty(&head.name),
            Withdrawn => words.mail_why_withdrawn(&head.name),
            Removed | BookingCancelled | WaitEnded | AddressChanged => words.mail_why_removed(&head.name),
            Schedule => words.mail_why_schedule(),
            _ => words.mail_why(&head.name),
        };
        let lines: Vec<_> = wording.body.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Self {
            list_name: head.name.clone(),
            words,
            subject: wording.subject,
            heading: wording.heading,
            paragraphs: paragraphs.map(|lines| lines.join("\n")).collect(),
            action,
            extras,
            footnote,
            unsubscribe_url,
        }
    }
}
