//! Counts, credits, and codes that a spreadsheet took for numbers.

use seatline_core::{CreditValue, Credits, Seats};

use super::{is_digits, plain};

const NOT_WHOLE: &str = "is not a whole number of zero or more";
const NOT_CREDITS: &str = "is not a number of credits such as 3 or 1.5, or a range such as 1-4 (if a spreadsheet \
                           turned a range into a date, type it as \"1 to 4\")";

/// `None` is unlimited, which takes a word: a blank or a zero never opens the doors.
pub fn capacity(text: &str) -> Result<Option<Seats>, &'static str> {
    if matches!(plain(text).trim_end_matches('.'), "unlimited" | "no limit" | "uncapped") {
        return Ok(None);
    }
    seats(text).map(Some).map_err(|reason| match reason {
        NOT_WHOLE => "is not a whole number of seats, or the word \"unlimited\"",
        other => other,
    })
}

/// Seats are whole, which settles most separators: `1,200` and `1.200` can only be twelve hundred.
pub fn seats(text: &str) -> Result<Seats, &'static str> {
    let text = plain(text);
    if text.strip_suffix(".000").is_some_and(|whole| is_digits(whole) && whole.len() <= 3 && whole != "0") {
        return Err("could be thousands or have three decimals; write it without the point");
    }
    let number = whole_digits(&text, &[',', '.', ' ', '\'']).and_then(|digits| digits.parse().ok());
    let number: f64 = number.or_else(|| decimal(&text)).filter(|number| number.fract() == 0.0).ok_or(NOT_WHOLE)?;
    if number > f64::from(u32::MAX) {
        return Err("is too large");
    }
    Ok(Seats(number as u32))
}

/// A whole number that may be negative, or written as a place: `#3`, `3rd`.
pub fn whole<T: TryFrom<i64>>(text: &str) -> Result<T, &'static str> {
    let formatted = || {
        let text = plain(text);
        let text = ["st", "nd", "rd", "th"].iter().find_map(|ordinal| text.strip_suffix(ordinal)).unwrap_or(&text);
        let (sign, digits) =
            text.strip_prefix('-').map_or((1, text.trim_start_matches(['#', '+'])), |digits| (-1, digits));
        seats(digits).map(|size| sign * i64::from(size.0)).or(Err("is not a whole number"))
    };
    text.parse().or_else(|_| formatted())?.try_into().or(Err("is out of range"))
}

/// The digits of a code that was formatted as a number, such as `61,710` or `61710.0`. Points between digits are
/// left alone, since `6.001` is a code in its own right.
pub fn unformatted_code(text: &str) -> Option<String> {
    whole_digits(text, &[',', ' '])
}

pub fn has_thousands_points(text: &str) -> bool {
    unformatted_code(text).is_none() && whole_digits(text, &['.']).is_some()
}

/// Whether a spreadsheet has shortened a long code to the likes of `2.02E+11`, losing digits.
pub fn is_rounded_code(text: &str) -> bool {
    text.split_once("E+").or_else(|| text.split_once("e+")).is_some() && decimal(text).is_some()
}

/// The digits of a whole number, less any thousands separators and zero decimals.
fn whole_digits(text: &str, separators: &[char]) -> Option<String> {
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    if is_digits(whole) {
        return Some(whole.into());
    }
    separators.iter().find_map(|&separator| {
        let (first, rest) = whole.split_once(separator)?;
        let leads = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
        let follows = rest.split(separator).all(|group| is_digits(group) && group.len() == 3);
        (leads && follows).then(|| whole.replace(separator, ""))
    })
}

/// A number of zero or more, with a decimal point or comma and perhaps an exponent.
fn decimal(text: &str) -> Option<f64> {
    let text = text.trim();
    let unsigned = text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '.' | ','));
    text.replace(',', ".").parse().ok().filter(|number: &f64| unsigned && number.is_finite())
}

/// With it comes whether the text names only some of the whole numbers in its range, as `1 or 3` does.
pub fn credits(text: &str) -> Result<(CreditValue, bool), &'static str> {
    let text = plain(text);
    let units = ["credit hours", "credits", "credit", "units", "unit", "hours", "hour", "hrs", "ects", "cr"];
    let text = text.trim_end_matches('.');
    let text = units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text);
    if let Ok(fixed) = credit_amount(text) {
        return Ok((CreditValue::Fixed(fixed), false));
    }
    if text.contains(" or ") {
        let choices =
            text.split(" or ").flat_map(|some| some.split(", ")).map(|it| credit_amount(it.trim_end_matches(',')));
        let mut choices = choices.collect::<Result<Vec<_>, _>>()?;
        choices.sort_unstable();
        let has_gaps = choices.windows(2).any(|pair| pair[1].hundredths() - pair[0].hundredths() > 100);
        return Ok((credit_range(choices[0], choices[choices.len() - 1])?, has_gaps));
    }
    let (min, max) = text.split_once("to").or_else(|| text.split_once('-')).ok_or(NOT_CREDITS)?;
    Ok((credit_range(credit_amount(min)?, credit_amount(max)?)?, false))
}

pub fn credit_amount(text: &str) -> Result<Credits, &'static str> {
    decimal(&plain(text)).and_then(|number| Credits::new(number).ok()).ok_or(NOT_CREDITS)
}

pub fn credit_range(min: Credits, max: Credits) -> Result<CreditValue, &'static str> {
    if max < min {
        return Err("puts the most credits below the fewest");
    }
    Ok(if min == max { CreditValue::Fixed(min) } else { CreditValue::Variable { min, max } })
}
