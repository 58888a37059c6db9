//! Delivery reports (RFC 3464) and abuse reports (RFC 5965), as whole mails.

use mail_parser::{MessageParser, MessagePart, MimeHeaders};
use seatline_core::AddressNews;

use super::{Refusal, Report, report};

/// A mail that is no report, such as an automatic reply, tells of nobody.
pub fn delivery_report(mail: &[u8]) -> Result<Vec<Report>, Refusal> {
    let mail = MessageParser::default().parse(mail).ok_or(Refusal::Unreadable)?;
    let of_kind = |kinds: &'static [&str]| {
        let is_one = |part: &&MessagePart<'_>| {
            let subtype = part.content_type().and_then(|kind| kind.subtype());
            subtype.is_some_and(|subtype| kinds.iter().any(|kind| kind.eq_ignore_ascii_case(subtype)))
        };
        mail.parts.iter().filter(is_one).map(|part| String::from_utf8_lossy(part.contents()).replace("\r\n", "\n"))
    };
    let mut reports = Vec::new();
    for status in of_kind(&["delivery-status", "global-delivery-status"]) {
        reports.extend(status.split("\n\n").filter_map(failure));
    }
    for feedback in of_kind(&["feedback-report"]) {
        let returned = mail.attachments().find_map(|part| part.message()?.to()?.first()?.address());
        let is_abuse = field(&feedback, "Feedback-Type").is_some_and(|kind| kind.eq_ignore_ascii_case("abuse"));
        let address = field(&feedback, "Original-Rcpt-To").or(returned);
        reports.extend(report(address.filter(|_| is_abuse), AddressNews::Complaint));
    }
    Ok(reports)
}

/// Only a bad address, a disabled mailbox or a failure with no more detail counts. A full mailbox or a block may pass.
fn failure(fields: &str) -> Option<Report> {
    let status = field(fields, "Status")?.split_whitespace().next()?;
    let is_dead =
        matches!(status, "5.0.0" | "5.1.0" | "5.1.1" | "5.1.2" | "5.1.3" | "5.1.6" | "5.1.10" | "5.2.1" | "5.4.4");
    let has_failed = field(fields, "Action")?.eq_ignore_ascii_case("failed");
    // The final one is another if the mail was forwarded.
    let recipient = field(fields, "Original-Recipient").or_else(|| field(fields, "Final-Recipient"))?;
    report(recipient.rsplit(';').next().filter(|_| is_dead && has_failed), AddressNews::Dead)
}

fn field<'a>(fields: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = fields.lines().filter_map(|line| line.split_once(':'));
    pairs.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
