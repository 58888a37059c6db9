//! Fields and their values, in the words of the forms that set them.

use seatline_core::{Head, Period, PoolSpec, Revision, Time};
use seatline_words::ENGLISH;
use seatline_words::english::{capitalised, grouped};
use serde_json::Value;

use super::ui::Control;
use super::{pools, protection, settings};

/// Settings that are set by a button, or whose control's label says little away from its page.
const LABELS: &[(&str, &str)] = &[
    ("open", "Open to new entries"),
    ("archived", "In the archive"),
    ("share", "Share image"),
    ("needs_opening", "Closed to students until an opening is set"),
    ("awaiting_draw", "Waiting for the draw"),
    ("drip.count", "Invites a day"),
    ("drip.next_at", "The next daily invites"),
    ("language", "The list's own language"),
    ("languages", "Languages that guests may choose"),
    ("translations", "Translations of your texts"),
    ("hours", "Service hours"),
    ("closes_at", "The line next closes"),
    ("longest_stay", "A seated party is finished after"),
    ("windows", "Registration windows"),
    ("deciders", "Who decides when a student asks"),
    ("settled", "Settled requirements"),
    ("ask_for", "The form asks for"),
    ("required", "Guests must give"),
    ("options", "What guests can choose"),
    ("shows_seats", "Say how many seats are left"),
    ("discreet", "Tell guests only when something is"),
    ("alert_email", "Address for staff alerts"),
    ("fields", "The form's questions"),
    ("sensitive_keys", "Which answers are sensitive"),
    ("consent_text", "Wording beside the consent box"),
    ("allowed_origins", "Sites that may embed the form"),
    ("channel", "What is tried first"),
    ("region", "Country of local numbers"),
    ("sms_countries", "Countries that may be texted"),
    ("purposes", "Why each thing is kept"),
    ("keep_unconfirmed", "Unconfirmed entries are kept for"),
    ("keep_ended", "Ended entries are kept for"),
    ("keep_joined", "Joined entries are kept for"),
];

/// A key for which nobody has given words: "Seating area".
pub(super) fn spoken(key: &str) -> String {
    capitalised(&key.replace(['_', '.'], " "))
}

/// "name and email address".
pub(super) fn entry_fields(revisions: &[Revision]) -> String {
    let words = revisions.iter().map(|revision| match revision.field.as_str() {
        "email" => "email address",
        "phone" => "phone number",
        "applicant" => "applicant's name",
        "metadata" => "answers",
        "consent_given" => "consent to news",
        "sms_consent" => "consent to texts",
        "on_leaderboard" => "consent to the leaderboard",
        other => other,
    });
    match words.collect::<Vec<_>>().split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        only => only.map_or("details", |(last, _)| last).into(),
    }
}

pub(super) struct Glossary<'a> {
    head: &'a Head,
    controls: Vec<Control>,
}

impl<'a> Glossary<'a> {
    pub fn of_settings(head: &'a Head) -> Self {
        Self {
            head,
            controls: settings::controls(head).into_iter().chain(protection::controls(&head.settings)).collect(),
        }
    }

    pub fn of_pools(head: &'a Head) -> Self {
        Self { head, controls: pools::controls(head, &PoolSpec::default()) }
    }

    /// "An offer lasts: 7 days → 3 days", a line for each.
    pub fn lines(&self, revisions: &[Revision]) -> String {
        // How far the day's invites have got is nobody's choice.
        let chosen = revisions.iter().filter(|revision| revision.field != "drip.sent");
        chosen.map(|revision| self.line(revision)).collect::<Vec<_>>().join("\n")
    }

    fn line(&self, Revision { field, values }: &Revision) -> String {
        let control = self.controls.iter().find(|control| control.is_named(field));
        let listed = |name: &str| LABELS.iter().find(|(own, _)| *own == name).map(|(_, label)| *label);
        let label = control.map(Control::label).or_else(|| listed(field)).map(str::to_owned);
        let label = label.unwrap_or_else(|| match field.split_once('.') {
            Some((whole, part)) => {
                format!("{} ({})", listed(whole).map_or_else(|| spoken(whole), str::to_owned), part.replace('_', " "))
            }
            None => spoken(field),
        });
        match values {
            Some([old, new]) => format!("{label}: {} → {}", self.value(control, old), self.value(control, new)),
            None => format!("{label}: changed"),
        }
    }

    fn value(&self, control: Option<&Control>, value: &Value) -> String {
        match value {
            Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
            Value::Number(number) => number.as_u64().map_or_else(|| number.to_string(), grouped),
            Value::String(text) => (control.and_then(|control| control.option(text)).map(|label| format!("“{label}”")))
                .or_else(|| text.parse::<Time>().ok().map(|time| ENGLISH.when(self.head.time_zone.at(time))))
                .or_else(|| text.parse::<Period>().ok().map(|period| ENGLISH.period(&period)))
                .unwrap_or_else(|| text.replace('_', " ")),
            Value::Array(items) if !items.is_empty() => {
                items.iter().map(|item| self.value(control, item)).collect::<Vec<_>>().join(", ")
            }
            _ => "none".into(),
        }
    }
}
