//! A date with a time of day: `2027-01-11T09:00:00Z`, `1/11/2027 9:00 AM`, `11 Jan 2027 9am`, `46398.375`.

use jiff::ToSpan;
use jiff::civil::{self, Date};
use jiff::tz::{Offset, TimeZone};
use seatline_core::Time;

use super::date::Written;
use super::zone_letters::Letters;
use super::{clock, is_digits, plain, split_digits};

pub const NOT_AN_INSTANT: &str = "is not a date and time such as 2027-01-11 09:00";

#[derive(Clone, Copy, Debug)]
pub enum Instant {
    /// Written with its offset.
    Exact(Time),
    /// Spelled as people do, and then given an offset: `2026/09/27 3:00:00 PM GMT+3`.
    Offset(Written, civil::Time, Offset),
    /// Ended by a zone's letters: `2026/09/14 3:05:11 PM AST`.
    Lettered(Written, civil::Time, Letters),
    /// On the wall clock. There is no time where only a date was written.
    Local(Written, Option<civil::Time>),
}

impl Instant {
    pub fn read(text: &str) -> Option<Self> {
        if text.len() > 80 {
            return None;
        }
        if let Ok(time) = text.replace(" UTC", "Z").parse() {
            return Some(Self::Exact(time));
        }
        let text = match plain(text).split_once('_') {
            // As in a file's name: `2026-09-01_10-00-00`.
            Some((date, time)) => format!("{date} {}", time.replace('-', ":")),
            None => plain(text),
        };
        let with_letters = || {
            let (local, word) = text.rsplit_once(' ')?;
            let (letters, Self::Local(date, Some(time))) = (Letters::read(word)?, Self::local(local)?) else {
                return None;
            };
            Some(Self::Lettered(date, time, letters))
        };
        let with_offset = || match split_offset(&text).map(|(local, offset)| (Self::local(local), offset))? {
            (Some(Self::Local(date, Some(time))), offset) => Some(Self::Offset(date, time, offset)),
            _ => None,
        };
        since_1970(&text).map(Self::Exact).or_else(|| Self::local(&text)).or_else(with_offset).or_else(with_letters)
    }

    fn local(text: &str) -> Option<Self> {
        let date_then_time = |(index, _)| {
            let date = text[..index].trim_end_matches(" at").trim_end_matches(',');
            let time = time_of_day(&text[index + 1..])?;
            Some(Self::Local(Written::read(date).filter(|_| !date.contains(':'))?, Some(time)))
        };
        let date_alone = || Written::read(text).filter(|_| !text.contains(':')).map(|date| Self::Local(date, None));
        serial(text).or_else(date_alone).or_else(|| text.match_indices([' ', 't']).find_map(date_then_time))
    }

    pub fn date(self) -> Option<Written> {
        match self {
            Self::Exact(_) => None,
            Self::Local(date, _) | Self::Offset(date, ..) | Self::Lettered(date, ..) => Some(date),
        }
    }
}

pub fn in_zone(date: Date, time: civil::Time, zone: &TimeZone) -> Result<Time, &'static str> {
    let timestamp = zone.to_ambiguous_timestamp(date.to_datetime(time)).unambiguous();
    timestamp.map(Time::from).or(Err("is skipped or repeated when the clocks change; add its offset from UTC"))
}

/// The text before a closing `UTC`, `GMT+3` or `-05:00`, and that offset.
pub fn split_offset(text: &str) -> Option<(&str, Offset)> {
    let text = text.split(" (").next()?;
    if let Some(local) = [" utc", " gmt", "z"].iter().find_map(|name| text.strip_suffix(name)) {
        return Some((local, Offset::UTC));
    }
    let (local, signed) = text.split_at(text.rfind(['+', '-'])?);
    let digits = Some(signed[1..].replace(':', "")).filter(|digits| is_digits(digits) && digits.len() <= 4)?;
    let (hours, minutes) = if digits.len() > 2 { digits.split_at(digits.len() - 2) } else { (digits.as_str(), "0") };
    let seconds = hours.parse::<i32>().ok()? * 3_600 + minutes.parse::<i32>().ok()? * 60;
    let offset = Offset::from_seconds(if signed.starts_with('-') { -seconds } else { seconds }).ok()?;
    Some((local.trim_end_matches("gmt").trim_end_matches("utc").trim_end(), offset))
}

/// Seconds or milliseconds as programs count them, from 2001 to 2096.
fn since_1970(text: &str) -> Option<Time> {
    match text.parse().ok()? {
        seconds @ 1_000_000_000..4_000_000_000 => Some(Time::from_millis(seconds * 1_000)),
        millis @ 1_000_000_000_000..4_000_000_000_000 => Some(Time::from_millis(millis)),
        _ => None,
    }
}

/// A spreadsheet's count of days, with the time as a fraction.
fn serial(text: &str) -> Option<Instant> {
    let (days, fraction) = text.split_once(['.', ',']).filter(|(days, rest)| days.len() == 5 && is_digits(rest))?;
    let seconds = (format!("0.{fraction}").parse::<f64>().ok()? * 86_400.0).round() as i32;
    Some(Instant::Local(Written::read(days)?, Some(civil::Time::MIN.saturating_add(seconds.seconds()))))
}

/// Seconds count here, unlike in a meeting: they may be all that orders a line.
pub fn time_of_day(text: &str) -> Option<civil::Time> {
    let (clock, seconds) = match text.rsplit_once(':').filter(|(before, _)| before.contains(':')) {
        Some((before, rest)) => {
            let (seconds, rest) = split_digits(rest);
            let (fraction, half) = rest.strip_prefix(['.', ',']).map_or(("", rest), split_digits);
            let seconds: f64 = format!("{seconds}.{fraction}").parse().ok().filter(|seconds| *seconds < 60.0)?;
            (format!("{before}{half}"), seconds)
        }
        None => (text.to_owned(), 0.0),
    };
    let millis = i64::from(clock::read(&clock).ok()?.minute_of_day()?) * 60_000 + (seconds * 1e3).round() as i64;
    Some(civil::Time::MIN.saturating_add(millis.milliseconds()))
}
