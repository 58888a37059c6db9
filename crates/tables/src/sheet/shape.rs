//! What a column holds, as far as its cells tell without its name.

use seatline_core::Email;

use crate::cell::date::Written;
use crate::cell::days::Languages;
use crate::cell::instant::{self, Instant};
use crate::cell::{clock, course, is_digits, is_unscheduled, list, number, plain, term};

#[derive(Clone, Copy)]
pub enum Shape {
    Whole,
    Credits,
    Flag,
    FlagOrInstant,
    Address,
    /// A short code without spaces.
    Label,
    Instant,
    /// It has a date and a time of day, though perhaps in a form that cannot be read.
    Stamp,
    Date,
    DateRange,
    Year,
    Term,
    Clock,
    /// Perhaps with seconds, and plainly a time.
    TimeOfDay,
    TimeRange,
    Length,
    Days,
    /// A range of times, and more beside it.
    Meeting,
    Course,
    /// Cells that pass this test.
    Words(fn(&str) -> bool),
}

/// From this share of a column's values on, it is taken to hold them. Below the other, it is taken not to.
const MOST: f64 = 0.8;
const HARDLY_ANY: f64 = 0.2;

impl Shape {
    /// `None` if the sample has nothing but blanks and words such as `TBA`.
    pub fn share(self, sample: &[String]) -> Option<f64> {
        let values: Vec<_> = sample.iter().map(String::as_str).filter(|value| !is_unscheduled(value)).collect();
        let fitting = match self {
            Self::Days => {
                let languages = Languages::of(&values);
                values.iter().filter(|value| languages.read(value).is_ok()).count()
            }
            _ => values.iter().filter(|value| self.fits(value)).count(),
        };
        (!values.is_empty()).then(|| fitting as f64 / values.len() as f64)
    }

    pub fn is_held_by(self, sample: &[String]) -> bool {
        self.share(sample) >= Some(MOST)
    }

    pub fn is_contradicted_by(self, sample: &[String]) -> bool {
        self.share(sample).is_some_and(|share| share < HARDLY_ANY)
    }

    /// Whether the values say so by themselves. `1400` may be a room, `M` a sex and `46000` a price.
    pub fn is_evident_in(self, sample: &[String]) -> bool {
        let is_telling = |value: &String| match self {
            Self::Clock | Self::TimeRange | Self::Meeting => has_clock_marks(value) && self.fits(value),
            Self::Days => {
                value.chars().count() >= 3
                    || Languages::default().read(value).is_ok_and(|days| days.len() > 1)
                    || !value.is_ascii()
            }
            Self::Date | Self::Instant => !is_digits(value),
            Self::Course => course::read(value).is_some_and(|named| !named.course.contains(char::is_lowercase)),
            _ => true,
        };
        self.is_held_by(sample) && sample.iter().filter(|value| !is_unscheduled(value)).any(is_telling)
    }

    pub fn fits(self, text: &str) -> bool {
        match self {
            Self::Whole => number::whole::<i64>(text).is_ok() || number::capacity(text).is_ok(),
            Self::Credits => number::credits(text).is_ok(),
            Self::Flag => list::flag(text).is_ok(),
            Self::FlagOrInstant => Self::Flag.fits(text) || Self::Instant.fits(text),
            Self::Address => {
                text.rsplit(['<', ':']).next().is_some_and(|it| it.trim_end_matches('>').parse::<Email>().is_ok())
            }
            Self::Label => text.len() <= 12 && !text.contains(' '),
            Self::Instant => Instant::read(text).is_some(),
            Self::Stamp => text.len() < 60 && text.contains(':') && !text.contains("//") && has_year_and_more(text),
            Self::Date => Written::read_in_term(text).is_some(),
            Self::DateRange => Written::read_two(text).is_some(),
            Self::Year => {
                text.starts_with("20")
                    && text.split(['-', '/']).all(|year| is_digits(year) && year.len() <= 4)
                    && text.len() >= 4
            }
            Self::Term => term::is_term(text),
            Self::Clock => text.lines().all(|line| clock::read(line).is_ok()),
            Self::TimeOfDay => has_clock_marks(text) && instant::time_of_day(&plain(text)).is_some(),
            Self::TimeRange => text.lines().all(|line| clock::read_range(line).is_ok()),
            Self::Length => clock::read_length(text).is_ok(),
            Self::Days => Languages::of(&[text]).read(text).is_ok(),
            Self::Meeting => clock::find_range(text).is_some() && !Self::TimeRange.fits(text) && !term::is_term(text),
            Self::Course => course::read(text).is_some() && !term::is_term(text),
            Self::Words(is_known) => is_known(text),
        }
    }
}

fn has_year_and_more(text: &str) -> bool {
    let numbers: Vec<_> = text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty()).collect();
    numbers.len() >= 4 && numbers.iter().any(|number| number.len() == 4 && number.starts_with("20"))
}

/// A colon, an `h`, or am or pm, just after a digit.
fn has_clock_marks(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut after_digits = text.split(|c: char| c.is_ascii_digit()).skip(1).map(str::trim_start);
    after_digits.any(|rest| {
        rest == "h" || [":", "am", "pm", "a.m", "p.m", "h-", "h "].iter().any(|mark| rest.starts_with(mark))
    })
}
