//! Times of day: `14:00`, `2:00 PM`, `2pm`, `1400`, `14.00`, `14h00`, and ranges such as `10:00-10:50am`.

use seatline_core::TimeOfDay;

use super::{plain, split_digits};

const NOT_A_TIME: &str = "is not a time such as 14:00 or 2:00 PM";
const NOON: u16 = 12 * 60;
const MIDNIGHT: u16 = 24 * 60;

/// A time as written. What it means may rest on the other end of its range.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    minutes: u16,
    /// The minutes at which its half of the day begins, where am or pm was written.
    half: Option<u16>,
    /// A bare `10` is a time only beside something that is clearly one.
    bare_hour: bool,
}

impl Clock {
    /// What it means with no other time beside it.
    pub fn minute_of_day(self) -> Option<u16> {
        (!self.bare_hour).then(|| self.in_half(self.half))
    }

    /// Whether only a 24-hour clock shows it.
    pub fn is_past_twelve(self) -> bool {
        self.minutes >= NOON + 60
    }

    fn can_take_half(self) -> bool {
        (60..NOON + 60).contains(&self.minutes)
    }

    fn in_half(self, half: Option<u16>) -> u16 {
        half.filter(|_| self.can_take_half()).map_or(self.minutes, |half| half + self.minutes % NOON)
    }
}

pub struct Span {
    pub start: TimeOfDay,
    pub end: TimeOfDay,
    /// It starts in the small hours, and nothing says that the morning was meant.
    pub may_be_afternoon: bool,
}

/// `None` for midnight to midnight, which systems write where there is no time. With `is_daytime`, an early hour that
/// has neither am nor pm is in the afternoon.
pub fn span(first: Clock, last: Clock, is_daytime: bool) -> Result<Option<Span>, String> {
    let mut start = first.in_half(first.half.or(last.half));
    let mut end = last.in_half(last.half.or(first.half));
    if is_daytime && first.half.or(last.half).is_none() && start >= 60 {
        start += if start < 7 * 60 { NOON } else { 0 };
        end += if (60..NOON).contains(&end) && end <= start { NOON } else { 0 };
    }
    if start == 0 && end == 0 {
        return Ok(None);
    }
    // `11:00-12:15pm` starts in the morning, but `3:00-2:00pm` is a slip rather than a class before dawn.
    if first.half.is_none() && start > end && (7 * 60..NOON).contains(&first.minutes) && last.half == Some(NOON) {
        start = first.minutes;
    }
    if end == 0 && start >= 17 * 60 {
        end = MIDNIGHT;
    }
    let may_be_afternoon = first.half.or(last.half).is_none() && (60..6 * 60).contains(&start);
    let time = |minutes: u16| TimeOfDay::new((minutes / 60) as u8, (minutes % 60) as u8).ok_or(NOT_A_TIME);
    let (start, end) = (time(start)?, time(end)?);
    if end <= start {
        return Err(format!("ends the meeting at {end}, which is not after its start at {start}"));
    }
    Ok(Some(Span { start, end, may_be_afternoon }))
}

/// The end of a meeting that lasts this many minutes.
pub fn after(start: Clock, minutes: u16) -> Option<Clock> {
    let minutes = start.minute_of_day()?.checked_add(minutes).filter(|end| *end <= MIDNIGHT)? % MIDNIGHT;
    Some(Clock { minutes, half: start.half.map(|_| minutes / NOON * NOON), bare_hour: false })
}

/// A length in minutes: `1:15`, `75`, `75 min`, `1.5 hours`, `1h30`. No meeting lasts 8 minutes, or 15 hours.
pub fn read_length(text: &str) -> Result<u16, &'static str> {
    let text = plain(text).replace(',', ".");
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.').filter_map(|number| number.parse::<f64>().ok());
    let unit: String = text.chars().filter(|c| c.is_alphabetic()).collect();
    let is_hours = unit.starts_with('h') || unit.is_empty() && text.contains(':');
    let minutes = match numbers.collect::<Vec<_>>()[..] {
        [hours, minutes] | [hours, minutes, 0.0] if is_hours && minutes < 60.0 => hours * 60.0 + minutes,
        [hours] if is_hours || unit.is_empty() && hours <= 8.0 => hours * 60.0,
        [minutes] if unit == "m" || unit.starts_with("min") || unit.is_empty() && minutes >= 15.0 => minutes,
        _ => 0.0,
    };
    let is_length = (1.0..=f64::from(MIDNIGHT)).contains(&minutes) && !text.contains('-');
    is_length.then(|| minutes.round() as u16).ok_or("is not a length such as 1:15, 75 min or 1.5 hours")
}

pub fn read(text: &str) -> Result<Clock, &'static str> {
    let text = plain(text);
    // A database that has no type for a time of day puts it on its first day.
    let on_first_day =
        |(date, _): &(&str, &str)| ["1899", "1900", "1970"].iter().any(|year| date.len() > 7 && date.contains(year));
    let text = text.split_once([' ', 't']).filter(on_first_day).map_or(text.as_str(), |(_, time)| time);
    let text =
        [".0", ".000", ".00.000000", ".000000"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    day_fraction(text)
        .or_else(|| scan(text).filter(|(_, rest)| rest.is_empty()).map(|(clock, _)| clock))
        .ok_or(NOT_A_TIME)
}

pub fn read_range(text: &str) -> Result<(Clock, Clock), &'static str> {
    let text = plain(text);
    // A slash parts two times only where nothing else is beside them.
    match scan_range(&text.replacen('/', "-", 1)) {
        Some((first, last, "")) => Ok((first, last)),
        _ => Err("is not a start and an end such as 10:00-10:50 or 2:00-3:15 PM"),
    }
}

/// The first range of times within other text: what is before it, its two ends, and what is after it.
pub fn find_range(text: &str) -> Option<(&str, Clock, Clock, &str)> {
    let mut previous = ' ';
    text.char_indices().find_map(|(index, c)| {
        let before = std::mem::replace(&mut previous, c);
        if !c.is_ascii_digit() || before.is_ascii_digit() || matches!(before, '-' | '/' | ':' | '.') {
            return None;
        }
        let (first, last, rest) = scan_range(&text[index..])?;
        // Parts of a date, such as `2024-12`, look like ranges too.
        let is_clear = !last.bare_hour && !rest.starts_with(['-', '/']);
        is_clear.then(|| (&text[..index], first, last, rest))
    })
}

/// A spreadsheet keeps a time as a fraction of a day, and shows that when the cell loses its format.
fn day_fraction(text: &str) -> Option<Clock> {
    let decimals = text.strip_prefix("0.").or_else(|| text.strip_prefix("0,"))?;
    let exact = format!("0.{decimals}").parse::<f64>().ok()? * f64::from(MIDNIGHT);
    let minutes = exact.round() as u16;
    let is_time =
        (exact - exact.round()).abs() < 0.1 && minutes < MIDNIGHT && (decimals.len() > 2 || minutes.is_multiple_of(5));
    is_time.then_some(Clock { minutes, half: Some(minutes / NOON * NOON), bare_hour: false })
}

fn scan_range(text: &str) -> Option<(Clock, Clock, &str)> {
    let (first, rest) = scan(text)?;
    let rest = ["-", "–", "—", "~", "to", "until", "bis", "à", "a "]
        .iter()
        .find_map(|joint| strip_word(rest.trim_start(), joint))?;
    let (last, rest) = scan(rest.trim_start())?;
    Some((first, last, rest))
}

/// The time that `text` starts with, and what follows it.
fn scan(text: &str) -> Option<(Clock, &str)> {
    for (word, half) in [("noon", NOON), ("12 noon", NOON), ("midnight", 0)] {
        if let Some(rest) = strip_word(text, word) {
            return Some((Clock { minutes: NOON, half: Some(half), bare_hour: false }, rest));
        }
    }
    let (digits, mut rest) = split_digits(text);
    let (hour, minute) = match (digits.len(), rest.strip_prefix([':', '.', 'h']).map(split_digits)) {
        (1 | 2, Some((minute, after))) if minute.len() == 2 => {
            rest = after.strip_prefix(":00").unwrap_or(after);
            (digits, minute)
        }
        (1 | 2, _) => (digits, ""),
        (length @ (3 | 4), _) => digits.split_at(length - 2),
        _ => return None,
    };
    let bare_hour = minute.is_empty();
    let (hour, minute): (u16, u16) = (hour.parse().ok()?, minute.parse().unwrap_or(0));
    let mut clock = Clock { minutes: hour * 60 + minute, half: None, bare_hour };
    if let Some((half, after)) = scan_suffix(rest) {
        (clock.half, clock.bare_hour, rest) = (half, false, after);
    }
    let agrees = clock.half.is_none_or(|half| clock.can_take_half() || clock.minutes / NOON * NOON == half);
    (minute < 60 && clock.minutes <= MIDNIGHT && agrees).then_some((clock, rest))
}

/// A lone letter counts only when it touches the time, since `10:50 A 101` names a room.
fn scan_suffix(text: &str) -> Option<(Option<u16>, &str)> {
    let (am, pm) = (Some(0), Some(NOON));
    let words = [
        ("a. m.", am),
        ("p. m.", pm),
        ("a.m.", am),
        ("p.m.", pm),
        ("a.m", am),
        ("p.m", pm),
        ("am", am),
        ("pm", pm),
        ("uhr", None),
    ];
    let words = words.into_iter().map(|(word, half)| (text.trim_start(), word, half));
    let letters = [("a", am), ("p", pm), ("h", None)].into_iter().map(|(word, half)| (text, word, half));
    words.chain(letters).find_map(|(text, word, half)| {
        strip_word(text, word).filter(|rest| !rest.starts_with(char::is_alphanumeric)).map(|rest| (half, rest))
    })
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}
