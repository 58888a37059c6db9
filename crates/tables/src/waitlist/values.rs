//! The values of a waitlist's cells, as other products spell them.

use seatline_core::{Email, FieldKind, Phone, ReferralCode};
use serde_json::Value;

use crate::cell::instant::Instant;
use crate::cell::{is_among, list, number, plain};
use crate::table::name_key;

/// A yes or a no, or the time at which it was so.
pub fn happened(text: &str) -> Result<bool, &'static str> {
    list::flag(text).or_else(|reason| Instant::read(text).map(|_| true).ok_or(reason))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Agreement {
    Given,
    NotGiven,
    Withdrawn,
}

/// A form gives the words beside a ticked box.
pub fn consent(text: &str) -> Result<Agreement, &'static str> {
    let (words, key) = (plain(text), name_key(text));
    let begins = |openings: &[&str]| openings.iter().any(|opening| words.starts_with(opening));
    match happened(text) {
        Ok(is_given) => Ok(if is_given { Agreement::Given } else { Agreement::NotGiven }),
        _ if is_among("unsubscribed optedout", &key) => Ok(Agreement::Withdrawn),
        _ if is_among("neversubscribed notsubscribed declined", &key)
            || begins(&["no,", "no ", "i do not", "i don't"]) =>
        {
            Ok(Agreement::NotGiven)
        }
        _ if is_among("subscribed optedin accepted agreed", &key)
            || begins(&["yes", "i agree", "i consent", "i accept"]) =>
        {
            Ok(Agreement::Given)
        }
        Err(reason) => Err(reason),
    }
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
