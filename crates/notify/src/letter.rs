//! A message's words, together with what no template can change: its links and its footer.

use seatline_core::{Head, MessageKind};
use seatline_store::Wording;

use crate::particulars::Particulars;

/// The content of a mail, which its text and HTML parts both lay out.
pub(crate) struct Letter {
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
    /// `words` have had their variables filled in.
    pub fn new(head: &Head, particulars: Particulars, words: Wording) -> Self {
        use MessageKind::*;
        let Particulars { kind, own_url, status_url, schedule_url, activation_url, referral, unsubscribe_url, .. } =
            particulars;
        let status = match schedule_url {
            Some(url) => step("See your schedule", url),
            None => step("See your place", status_url.clone()),
        };
        let private =
            step("Your status page, where you can also leave. Keep this link to yourself:", status_url.clone());
        let share = referral.map(|(pitch, url)| step(format!("{pitch} Share this link:"), url));
        let (action, extras) = match (kind, activation_url) {
            (Confirm, _) => (step("Confirm my place", own_url), share.into_iter().chain([private]).collect()),
            (Waiting | Link | MovedUp, _) => (status, share.into_iter().collect()),
            (Offer | Reminder, Some(url)) => {
                (step("Get started", url), vec![step("Not interested? Let the next person in:", own_url)])
            }
            (Offer | Reminder, None) if head.settings.host_stand => (step("See your table", own_url), vec![private]),
            (Offer | Reminder, None) => (step("Accept or decline", own_url), vec![private]),
            (Expired | Closed, _) => (step("See your status", status_url), vec![]),
            (MissedOffers, _) => (step("See who it is", own_url), vec![]),
            (SignIn, _) => (step("Sign in", own_url), vec![]),
            (Withdrawn, _) => (step("See the term's page", own_url), vec![]),
            (Joined | Lapsed | PoolCancelled | Removed | Schedule | Drafted, _) => (status, vec![]),
        };
        let footnote = match kind {
            Confirm => "If you did not sign up, ignore this message and you will not be added.".into(),
            MissedOffers => format!("This address is set to get staff alerts for {}.", head.name),
            Link => "Someone entered your address on our page. If that was not you, nothing has changed.".into(),
            SignIn => {
                "Someone entered your address on our sign-in page. If that was not you, ignore this message.".into()
            }
            Withdrawn => format!("You are getting this because you were on the roster for {}.", head.name),
            Removed => format!("You are getting this because you had a place on the list for {}.", head.name),
            Schedule => "You asked for this message. It shows your schedule as it stood when it was sent.".into(),
            _ => format!("You are getting this because you are on the list for {}.", head.name),
        };
        let lines: Vec<_> = words.body.lines().map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        Self {
            list_name: head.name.clone(),
            subject: words.subject,
            heading: words.heading,
            paragraphs: paragraphs.map(|lines| lines.join("\n")).collect(),
            action,
            extras,
            footnote,
            unsubscribe_url,
        }
    }
}
