//! Telling what a mail server's refusal is about. Its code alone does not say: 454 is a throttle at one relay and a
//! single recipient's failure at another, and several relays answer a spent quota with a 5xx.

use seatline_core::limit;

/// The command that was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Sender,
    /// The same, on a connection that has already carried a mail.
    SenderAgain,
    Recipient,
    Data,
    Content,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// This connection is of no more use, and another may be.
    Connection,
    /// The server cannot be reached, or refused us before it knew whom the mail is for.
    Outage,
    /// It refused the mail for a reason that is about our account or about itself, such as a quota.
    Account,
    /// It wants mail more slowly.
    Throttled,
    /// It asks us to try this mail later.
    Deferred,
    /// It refused the mail without saying why, and there is nothing yet to show whether it would take another.
    Unexplained,
    /// It will never take this mail.
    Refused,
}

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub fault: Fault,
    /// The reply did not say what it was about.
    pub is_guess: bool,
    /// The recipient's address will never take mail, whatever the mail.
    pub is_dead_address: bool,
    /// It names no address, so it may be stored and logged.
    pub error: String,
}

const OF_THE_MAILBOX: &[&str] = &[
    "recipient address",
    "mailbox",
    "user unknown",
    "unknown user",
    "no such",
    "does not exist",
    "greylist",
    "graylist",
];
const OF_A_QUOTA: &[&str] = &["quota", "daily", "per day", "monthly", "sending limit", "credits"];
const OF_THE_RATE: &[&str] = &[
    "throttl",
    "rate limit",
    "ratelimit",
    "rate-limit",
    "sending rate",
    "rate exceeded",
    "submission rate",
    "too many",
    "too much",
    "too fast",
    "too quickly",
    "slow down",
    "per second",
    "limit exceeded",
    "server busy",
    "concurrent",
];
const OF_THE_ACCOUNT: &[&str] = &[
    "sender",
    "from address",
    "send as",
    "not verified",
    "unverified",
    "authenticat",
    "not authorized",
    "suspended",
    "paused",
    "client host",
    "helo",
];
const OF_A_BLOCK: &[&str] = &["block", "blacklist", "banned", "denied", "policy", "reputation", "spam"];

impl Failure {
    pub fn new(fault: Fault, error: &str) -> Self {
        Self { fault, is_guess: false, is_dead_address: false, error: error.chars().take(limit::LINE).collect() }
    }

    pub fn outage(error: &str) -> Self {
        Self::new(Fault::Outage, error)
    }

    /// There is no `code` if the connection broke or went silent.
    pub(super) fn of_reply(step: Step, code: Option<u16>, text: &str, recipient: &str) -> Self {
        // An address is left out before the words are read, so that nobody can choose one that looks like a throttle.
        let error = without_recipient(text, recipient);
        let guess = if code.is_some_and(|code| code >= 500) { Fault::Unexplained } else { Fault::Deferred };
        let fault = classify(step, code, &error.to_lowercase());
        let is_dead_address =
            step == Step::Recipient && fault == Some(Fault::Refused) && !is_a_full_mailbox(code, &error);
        Self { is_guess: fault.is_none(), is_dead_address, ..Self::new(fault.unwrap_or(guess), &error) }
    }
}

/// `None` if the reply does not say.
fn classify(step: Step, code: Option<u16>, text: &str) -> Option<Fault> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let is_throttle = says(OF_THE_RATE) && !says(OF_A_QUOTA);
    match (step, code) {
        (Step::SenderAgain, None | Some(421)) => Some(Fault::Connection),
        (Step::SenderAgain, _) if says(&["session", "connection"]) => Some(Fault::Connection),
        (Step::Sender | Step::SenderAgain, Some(_)) if is_throttle => Some(Fault::Throttled),
        (Step::Sender | Step::SenderAgain, _) => Some(Fault::Outage),
        (_, None) => None,
        (_, Some(code)) => {
            let own = if code < 500 { Fault::Deferred } else { Fault::Refused };
            match (code, enhanced_code(text)) {
                // The sender's address, and a want of TLS or of credentials.
                (_, Some((1, 7 | 8))) | (530 | 534 | 535 | 538, _) => Some(Fault::Account),
                // Exchange Online reports the sender's own full mailbox with a recipient's code.
                _ if says(&["submission.exception:"]) && says(OF_A_QUOTA) => Some(Fault::Account),
                // The recipient's address or mailbox, and the mail's size or content.
                (_, Some((1, _) | (2, 1..=4) | (3, 4) | (6, _))) => Some(own),
                // The quotas of Exchange Online and Gmail.
                (554, Some((2, 0))) | (550, Some((4, 5))) => Some(Fault::Account),
                _ if is_throttle => Some(Fault::Throttled),
                _ if says(OF_THE_MAILBOX) => Some(own),
                _ if says(OF_A_QUOTA) || says(OF_THE_ACCOUNT) => Some(Fault::Account),
                (500.., _) if says(&["relay"]) => Some(Fault::Account),
                (400..500, Some((3, _))) => Some(Fault::Account),
                (421 | 454, _) if step != Step::Recipient => Some(Fault::Throttled),
                // A block may be on this recipient, or on all of our mail.
                (500.., Some((7, _))) => None,
                (500.., _) if says(OF_A_BLOCK) => None,
                (454, Some((7, 1))) | (500.., _) if step == Step::Recipient => Some(own),
                _ => None,
            }
        }
    }
}

fn is_a_full_mailbox(code: Option<u16>, text: &str) -> bool {
    code == Some(552) || matches!(enhanced_code(text), Some((2, 2 | 3) | (3, 4)))
}

/// The subject and detail of an RFC 3463 code, such as the `1.1` of `5.1.1`.
fn enhanced_code(text: &str) -> Option<(u16, u16)> {
    text.split([' ', '(', ')', '#', ':', ';']).find_map(|word| {
        let (subject, detail) = word.strip_prefix("4.").or(word.strip_prefix("5."))?.split_once('.')?;
        Some((subject.parse().ok()?, detail.parse().ok()?))
    })
}

/// Servers quote the recipient, whole or by the name before the `@`, and neither the outbox nor the log may hold that.
fn without_recipient(text: &str, to: &str) -> String {
    let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let local = to.split('@').next().unwrap_or_default();
    let names = [local, local.split('+').next().filter(|name| !name.is_empty()).unwrap_or(local)].map(bare);
    let is_private =
        |word: &str| word.contains('@') || word.split(['/', '=', ':']).any(|part| names.contains(&bare(part)));
    let words: Vec<_> = text.split_whitespace().map(|word| if is_private(word) { "[address]" } else { word }).collect();
    words.join(" ")
}

#[cfg(test)]
mod tests {
    use super::Fault::*;
    use super::Step::*;
    use super::*;

    #[test]
    fn a_reply_is_put_down_to_the_recipient_the_rate_or_the_account() {
        let replies = [
            (Recipient, "550 5.1.1 The email account that you tried to reach does not exist", Refused),
            (Recipient, "550 Unrouteable address", Refused),
            (Recipient, "552 5.2.2 The recipient is over quota", Refused),
            (Recipient, "554 5.7.1 <throttled@example.org>: Recipient address rejected: Access denied", Refused),
            (Content, "554 5.7.1 Rejected as spam", Unexplained),
            (Recipient, "550 5.7.1 Not permitted", Unexplained),
            (Recipient, "550 Blocked", Unexplained),
            (Content, "552 5.3.4 Message size limit exceeded", Refused),
            (Recipient, "454 4.7.1 <throttled@example.org>: Relay access denied", Deferred),
            (Recipient, "452 4.2.2 Over quota", Deferred),
            (Recipient, "450 4.2.1 The user you are trying to contact is receiving mail too quickly", Deferred),
            (Recipient, "450 4.2.0 Recipient address rejected: Greylisted", Deferred),
            (Content, "454 Throttling failure: Maximum sending rate exceeded.", Throttled),
            (Recipient, "454 Throttling", Throttled),
            (Sender, "450 4.7.1 Error: too much mail from 192.0.2.1", Throttled),
            (Content, "451 4.7.500 Server busy. Please try again later", Throttled),
            (Content, "550 5.7.0 Too many emails per second", Throttled),
            (Content, "454 Throttling failure: Daily message quota exceeded.", Account),
            (Content, "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", Account),
            (Content, "554 5.2.2 STOREDRV.Submission.Exception:QuotaExceededException; mailbox full", Account),
            (Data, "550 5.4.5 Daily user sending limit exceeded", Account),
            (Recipient, "550 5.4.5 Sorry", Account),
            (Content, "554 Message rejected: Email address is not verified.", Account),
            (Recipient, "553 5.7.1 <hello@example.com>: Sender address rejected: not owned by user", Account),
            (Recipient, "554 5.7.1 <throttled@example.org>: Relay access denied", Account),
            (Content, "451 4.3.0 Error: queue file write error", Account),
            (Sender, "550 No", Outage),
            (SenderAgain, "421 4.4.2 Error: timeout exceeded", Connection),
        ];

        for (step, reply, fault) in replies {
            let failure = Failure::of_reply(step, reply[..3].parse().ok(), reply, "throttled@example.org");
            assert_eq!(failure.fault, fault, "{reply}");
        }
    }
}
