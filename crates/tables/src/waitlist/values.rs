//! The values of a waitlist's cells, as other products spell them.

use seatline_core::{Email, FieldKind, Phone, ReferralCode, Status};
use serde_json::Value;

use crate::cell::{list, number, plain};
use crate::table::name_key;

/// A status, and whether the word also says that they want no mail. `pending` is what `pending` means.
pub fn status(text: &str, pending: Status) -> Result<(Status, bool), &'static str> {
    if let Ok(status) = text.parse() {
        return Ok((status, false));
    }
    let word = name_key(&plain(text));
    let status = match word.as_str() {
        "unsubscribed" | "cleaned" | "bounced" | "optedout" => return Ok((Status::Waiting, true)),
        "waitingforavoucher" | "waitlisted" | "waitlist" | "onwaitlist" | "queued" | "active" | "subscribed"
        | "verified" | "new" => Status::Waiting,
        "pending" => pending,
        "unverified" | "pendingconfirmation" => Status::Unconfirmed,
        "voucherassigned" | "offered" | "notified" | "invitesent" => Status::Invited,
        "voucherredeemed" | "acquired" | "accepted" | "admitted" | "redeemed" | "activated" | "converted"
        | "seated" | "booked" | "enrolled" | "offboarded" => Status::Joined,
        "voucherexpired" | "lapsed" | "noshow" => Status::Expired,
        "canceled" | "left" | "removed" | "deleted" | "withdrawn" => Status::Cancelled,
        "rejected" | "spam" | "banned" | "blocked" => Status::Disqualified,
        "confirmed" => {
            return Err("could mean that the address is confirmed or that they have a seat; write waiting or joined");
        }
        _ => word.parse().or(Err("is not a status such as waiting, invited, joined or cancelled"))?,
    };
    Ok((status, false))
}

/// Also as a mail program copies it: `Ann <ann@example.org>`.
pub fn email(text: &str) -> Result<Email, &'static str> {
    let bare = text.strip_suffix('>').and_then(|text| text.split_once('<')).map_or(text, |(_, address)| address);
    bare.strip_prefix("mailto:").unwrap_or(bare).parse().or(Err("is not an email address such as name@example.com"))
}

pub fn phone(text: &str) -> Result<Phone, &'static str> {
    if number::is_rounded_code(text) {
        return Err("was shortened by a spreadsheet; format the column as text and export it again");
    }
    let digits = number::unformatted_code(text);
    digits.unwrap_or_else(|| plain(text)).parse().or(Err("is not a phone number of 7 to 15 digits"))
}

/// A code, or the link that carries one.
pub fn code(text: &str) -> Result<ReferralCode, &'static str> {
    let code = match text.split_once("://").map(|(_, link)| link.split_once('?').unwrap_or((link, ""))) {
        Some((path, query)) => {
            let parameters = query.split('&').filter_map(|parameter| parameter.split_once('='));
            let mut codes =
                parameters.filter(|(name, _)| name.starts_with("ref") || ["r", "via", "kid"].contains(name));
            let last_part = || Some(path.trim_end_matches('/').rsplit_once('/')?.1);
            codes.next().map(|(_, code)| code).or_else(last_part).ok_or("is a link without a referral code")?
        }
        None => text,
    };
    code.parse().or(Err("is not a referral code of up to 200 characters"))
}

pub fn whole<T: TryFrom<i64>>(text: &str) -> Result<T, &'static str> {
    let formatted = || {
        let text = plain(text);
        let (sign, digits) =
            text.strip_prefix('-').map_or((1, text.trim_start_matches(['#', '+'])), |digits| (-1, digits));
        number::seats(digits).map(|size| sign * i64::from(size.0)).or(Err("is not a whole number"))
    };
    text.parse().or_else(|_| formatted())?.try_into().or(Err("is out of range"))
}

/// The answer to one of the list's own questions, other than a date.
pub fn answer(text: &str, kind: FieldKind, options: &[String]) -> Result<Value, &'static str> {
    match kind {
        FieldKind::YesNo => list::flag(text).map(Value::from),
        FieldKind::Number if text.split_once(',').is_some_and(|(_, rest)| rest.len() == 3) => {
            Err("could be thousands or have three decimals; write it without the comma")
        }
        FieldKind::Number => {
            let typed = || plain(text).replace(',', ".").parse();
            text.parse().or_else(|_| typed()).map(Value::Number).or(Err("is not a number"))
        }
        _ => Ok(options.iter().find(|option| option.eq_ignore_ascii_case(text)).map_or(text, String::as_str).into()),
    }
}
