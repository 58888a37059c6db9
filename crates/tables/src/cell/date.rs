//! Dates, and whether a column writes the day or the month first.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::{days, is_digits, plain};
use crate::table::name_key;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
pub const NOT_A_DATE: &str = "is not a date such as 2027-01-31 or 31 Jan 2027";

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Order {
    #[serde(rename = "dmy")]
    DayFirst,
    #[serde(rename = "mdy")]
    MonthFirst,
}

impl std::str::FromStr for Order {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::stated(&format!("({text})")).ok_or("must be dmy, for the day first, or mdy, for the month first")
    }
}

impl Order {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::DayFirst => "dmy",
            Self::MonthFirst => "mdy",
        }
    }

    /// The order that a column's name states, as in `Start date (D/M/Y)`.
    pub fn stated(name: &str) -> Option<Self> {
        let mut letters: Vec<char> = name_key(name.split_once(['(', '['])?.1).chars().collect();
        letters.dedup();
        match letters[..] {
            ['d', 'm', 'y'] | ['d', 'm'] => Some(Self::DayFirst),
            ['m', 'd', 'y'] | ['m', 'd'] => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// A date as written: what it is under each order. Most spellings give the same under both.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    day_first: Option<Date>,
    month_first: Option<Date>,
    /// It was written without one, and is in a leap year for now.
    pub lacks_year: bool,
}

impl Written {
    pub fn read(text: &str) -> Option<Self> {
        if text.len() > 60 {
            return None;
        }
        let text = plain(text);
        let text = without_time(&text);
        let certain = |date: Option<Date>| date.map(|_| Self { day_first: date, month_first: date, lacks_year: false });
        let whole = text.strip_suffix(".0").unwrap_or(text);
        if is_digits(whole) {
            return certain(undivided(whole));
        }
        let (numbers, month) = parts(text)?;
        match (&numbers[..], month) {
            (&[year, day], Some(month)) if year.len() == 4 => certain(build(year, month, day)),
            (&[day, year], Some(month)) => certain(build(year, month, day)),
            (&[year, month, day], None) if year.len() == 4 => certain(build(year, month.parse().ok()?, day)),
            // `27-01-11` may well begin with its year.
            (&[first, second, year], None) if year.len() == 4 || !text.contains('-') => {
                let day_first = build(year, second.parse().ok()?, first);
                let month_first = build(year, first.parse().ok()?, second);
                day_first.or(month_first).map(|_| Self { day_first, month_first, lacks_year: false })
            }
            _ => None,
        }
    }

    /// A date of a term, which may leave out its year: `08/30`, `30.08.`, `Aug 30`.
    pub fn read_in_term(text: &str) -> Option<Self> {
        Self::read(text).or_else(|| {
            let text = Some(plain(text)).filter(|text| text.len() <= 20 && !text.contains(':'))?;
            let (numbers, month) = parts(&text)?;
            let is_day = month.is_some() && numbers.len() == 1
                || numbers.len() == 2 && (text.contains('/') || text.ends_with('.'));
            let dated =
                Self::read(&format!("{text} 2028")).filter(|_| is_day && numbers.iter().all(|it| it.len() <= 2))?;
            Some(Self { lacks_year: true, ..dated })
        })
    }

    /// A first and a last date of a term, or one date that is both.
    pub fn read_range(text: &str) -> Option<(Self, Self)> {
        Self::read_two(text).or_else(|| Self::read_in_term(text).map(|date| (date, date)))
    }

    pub fn read_two(text: &str) -> Option<(Self, Self)> {
        if text.len() > 120 {
            return None;
        }
        let text = plain(text).replace(" to ", "-").replace(" through ", "-").replace('~', "-");
        let split = |read: fn(&str) -> Option<Self>| {
            text.match_indices('-').find_map(|(index, _)| Some((read(&text[..index])?, read(&text[index + 1..])?)))
        };
        split(Self::read).or_else(|| split(Self::read_in_term).filter(|_| Self::read(&text).is_none()))
    }

    /// The order that this date proves, as `31/1/2027` does.
    pub fn proves(self) -> Option<Order> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(Order::DayFirst),
            (None, Some(_)) => Some(Order::MonthFirst),
            _ => None,
        }
    }

    /// Both readings, day first and month first, where they differ.
    pub fn readings(self) -> Option<(Date, Date)> {
        self.day_first.zip(self.month_first).filter(|(one, other)| one != other)
    }

    pub fn under(self, order: Order) -> Result<Date, &'static str> {
        match order {
            Order::DayFirst => self.day_first.ok_or("has the month first, but this column has the day first"),
            Order::MonthFirst => self.month_first.ok_or("has the day first, but this column has the month first"),
        }
    }
}

/// Databases export a date with a time of day after it.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    let date = before.trim_end_matches(|c: char| c.is_ascii_digit());
    date.strip_suffix([' ', 't']).unwrap_or(text)
}

/// `20270131`, or a spreadsheet's count of days, from 1982 to 2118.
fn undivided(digits: &str) -> Option<Date> {
    if digits.len() == 8 {
        return build(&digits[..4], digits[4..6].parse().ok()?, &digits[6..]);
    }
    let serial: i32 = digits.parse().ok().filter(|serial| (30_000..80_000).contains(serial))?;
    date(1899, 12, 30).checked_add(serial.days()).ok()
}

/// The numbers in a date, and its month if that is a word.
fn parts(text: &str) -> Option<(Vec<&str>, Option<i8>)> {
    let runs = |is_part: fn(char) -> bool| text.split(move |c| !is_part(c)).filter(|run| !run.is_empty());
    let mut month = None;
    for word in runs(char::is_alphabetic) {
        match MONTHS.iter().zip(1..).find(|(name, _)| word.len() >= 3 && name.starts_with(word)) {
            Some((_, number)) if month.is_none() => month = Some(number),
            None if days::named(word).is_some() || matches!(word, "st" | "nd" | "rd" | "of" | "年" | "月" | "日") => {
            }
            _ => return None,
        }
    }
    Some((runs(|c| c.is_ascii_digit()).collect(), month))
}

fn build(year: &str, month: i8, day: &str) -> Option<Date> {
    let year = match year.len() {
        2 => 2000 + year.parse::<i16>().ok()?,
        4 => year.parse().ok().filter(|&year| year >= 1900)?,
        _ => return None,
    };
    Date::new(year, month, day.parse().ok()?).ok()
}

/// The same day of the year, as near to `anchor` as can be.
pub fn nearest(day: Date, anchor: Date) -> Date {
    let years = (anchor.year() - 1..=anchor.year() + 1).filter_map(|year| Date::new(year, day.month(), day.day()).ok());
    years.min_by_key(|date| date.duration_since(anchor).abs()).unwrap_or(day)
}
