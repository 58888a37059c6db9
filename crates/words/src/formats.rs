//! Dates, times, numbers and lists, as each language writes them.

use std::convert::Infallible;
use std::sync::OnceLock;
use std::time::Duration;

use fluent_bundle::FluentValue;
use fluent_bundle::memoizer::MemoizerKind;
use icu_calendar::Gregorian;
use icu_datetime::fieldsets::{E, MD, MDE, T, YMDE};
use icu_datetime::options::TimePrecision;
use icu_datetime::{FixedCalendarDateTimeFormatter as Dates, NoCalendarFormatter as Times, input};
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_list::ListFormatter;
use icu_locale::LanguageIdentifier;
use intl_memoizer::Memoizable;
use jiff::civil::{self, Date};
use seatline_core::{Credits, Day, LocalTime, Period, Time, TimeOfDay};

use crate::Words;
use crate::argument::isolated;

pub(crate) struct Formats {
    long_date: Dates<Gregorian, YMDE>,
    long_day: Dates<Gregorian, MDE>,
    brief_day: Dates<Gregorian, MDE>,
    day_and_month: Dates<Gregorian, MD>,
    time: Times<T>,
    hour: Times<T>,
    /// Each minute and each hour of a day as it is written, once that has been asked for.
    minutes: Vec<OnceLock<String>>,
    hours: [OnceLock<String>; 24],
    /// The long name and the short, from Monday.
    weekdays: Vec<[String; 2]>,
    numbers: DecimalFormatter,
    all: ListFormatter,
    any: ListFormatter,
}

const BUILT_IN: &str = "the data that is built in has a fallback for every language";

impl Formats {
    pub fn new(language: &LanguageIdentifier) -> Self {
        let names = [E::long(), E::medium()].map(|fields| Dates::try_new(language.into(), fields).expect(BUILT_IN));
        let week = civil::date(2024, 1, 1).series(jiff::Span::new().days(1)).take(Day::ALL.len());
        let name = |names: &Dates<Gregorian, E>, date| names.format(&gregorian(date)).to_string();
        Self {
            long_date: Dates::try_new(language.into(), YMDE::long()).expect(BUILT_IN),
            long_day: Dates::try_new(language.into(), MDE::long()).expect(BUILT_IN),
            brief_day: Dates::try_new(language.into(), MDE::medium()).expect(BUILT_IN),
            day_and_month: Dates::try_new(language.into(), MD::medium()).expect(BUILT_IN),
            time: Times::try_new(language.into(), T::hm()).expect(BUILT_IN),
            hour: Times::try_new(language.into(), T::short().with_time_precision(TimePrecision::Hour)).expect(BUILT_IN),
            minutes: vec![OnceLock::new(); 24 * 60],
            hours: Default::default(),
            weekdays: week.map(|date| names.each_ref().map(|names| name(names, date))).collect(),
            numbers: DecimalFormatter::try_new(language.into(), Default::default()).expect(BUILT_IN),
            all: ListFormatter::try_new_and(language.into(), Default::default()).expect(BUILT_IN),
            any: ListFormatter::try_new_or(language.into(), Default::default()).expect(BUILT_IN),
        }
    }
}

fn gregorian(date: Date) -> input::Date<Gregorian> {
    let gregorian =
        input::Date::try_new_gregorian(date.year().into(), date.month().unsigned_abs(), date.day().unsigned_abs());
    gregorian.expect("a date that exists")
}

fn on_the_clock(minutes: u16) -> input::Time {
    input::Time::try_new((minutes / 60 % 24) as u8, (minutes % 60) as u8, 0, 0).expect("a time that exists")
}

/// The narrow space before "PM" is missing from some fonts, and from the alphabet of texts.
fn plainly_spaced(formatted: impl ToString) -> String {
    formatted.to_string().replace('\u{202f}', " ")
}

fn hundredths(count: i64) -> Decimal {
    let mut decimal = Decimal::from(count);
    decimal.multiply_pow10(-2);
    decimal.trim_end();
    decimal.trim_start();
    decimal.pad_start(1);
    decimal
}

struct Numbers(DecimalFormatter);

impl Memoizable for Numbers {
    type Args = ();
    type Error = Infallible;

    fn construct(language: unic_langid::LanguageIdentifier, (): ()) -> Result<Self, Infallible> {
        let language = LanguageIdentifier::try_from_str(&language.to_string()).unwrap_or(LanguageIdentifier::UNKNOWN);
        Ok(Self(DecimalFormatter::try_new((&language).into(), Default::default()).expect(BUILT_IN)))
    }
}

/// How a number is written within a message.
pub(crate) fn write_number<Cache: MemoizerKind>(value: &FluentValue<'_>, cache: &Cache) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    let decimal = hundredths((number.value * 100.0).round() as i64);
    cache.with_try_get_threadsafe((), |numbers: &Numbers| numbers.0.format(&decimal).to_string()).ok()
}

/// The date, the time and the zone's abbreviation. A zone that has none is given by its offset, as in "UTC-03".
fn parts(LocalTime { time, zone }: &LocalTime) -> (Date, u16, String) {
    let (clock, offset) = (zone.rules().to_datetime(time.timestamp()), zone.rules().to_offset_info(time.timestamp()));
    let prefix = if offset.abbreviation().starts_with(['+', '-']) { "UTC" } else { "" };
    let minutes = u16::from(clock.hour().unsigned_abs()) * 60 + u16::from(clock.minute().unsigned_abs());
    (clock.date(), minutes, format!("{prefix}{}", offset.abbreviation()))
}

impl Words {
    fn formats(self) -> &'static Formats {
        &self.catalog().formats
    }

    /// "1,247".
    pub fn number(self, count: impl TryInto<u64>) -> String {
        self.formats().numbers.format(&count.try_into().unwrap_or_default().into()).to_string()
    }

    /// "2.5".
    pub fn number_of_credits(self, credits: Credits) -> String {
        self.formats().numbers.format(&hundredths(credits.hundredths().into())).to_string()
    }

    /// "Friday 12 March 2027".
    pub fn date(self, date: Date) -> String {
        let date = plainly_spaced(self.formats().long_date.format(&gregorian(date)));
        // British English has no comma after the weekday in its other forms, and these sit in lists of commas.
        if self.tag() == "en-GB" { date.replace(',', "") } else { date }
    }

    /// "Friday 12 March".
    pub fn date_without_year(self, date: Date) -> String {
        plainly_spaced(self.formats().long_day.format(&gregorian(date)))
    }

    /// "Fri 12 Mar".
    pub fn brief_date(self, date: Date) -> String {
        plainly_spaced(self.formats().brief_day.format(&gregorian(date)))
    }

    /// "12 Mar".
    pub fn day_and_month(self, date: Date) -> String {
        plainly_spaced(self.formats().day_and_month.format(&gregorian(date)))
    }

    pub fn weekday(self, day: Day) -> &'static str {
        &self.formats().weekdays[day as usize][0]
    }

    pub fn brief_weekday(self, day: Day) -> &'static str {
        &self.formats().weekdays[day as usize][1]
    }

    /// "17:05", or "5:05 PM".
    pub fn time(self, time: TimeOfDay) -> String {
        self.clock(time.minutes())
    }

    fn clock(self, minutes: u16) -> String {
        let Formats { time, minutes: written, .. } = self.formats();
        written[usize::from(minutes) % written.len()]
            .get_or_init(|| plainly_spaced(time.format(&on_the_clock(minutes))))
            .clone()
    }

    /// "17", or "5 PM".
    pub fn hour(self, hour: u16) -> String {
        let Formats { hour: format, hours: written, .. } = self.formats();
        written[usize::from(hour) % written.len()]
            .get_or_init(|| plainly_spaced(format.format(&on_the_clock(hour * 60))))
            .clone()
    }

    /// "Monday 11 January 2027 at 09:00 EST".
    pub fn when(self, time: LocalTime) -> String {
        let (date, minutes, zone) = parts(&time);
        self.instant(self.date(date), self.clock(minutes), zone)
    }

    /// "Mon 11 Jan 09:00 EST".
    pub fn when_briefly(self, time: LocalTime) -> String {
        let (date, minutes, zone) = parts(&time);
        self.brief_instant(self.brief_date(date), self.clock(minutes), zone)
    }

    /// "09:00 EST".
    pub fn time_of_day(self, time: LocalTime) -> String {
        let (_, minutes, zone) = parts(&time);
        self.time_in_zone(self.clock(minutes), zone)
    }

    /// "19:45 EST" within the next twelve hours, and otherwise "27 Dec 19:45 EST".
    pub fn brief_deadline(self, deadline: LocalTime, now: Time) -> String {
        if deadline.time.since(now) < Duration::from_secs(12 * 3_600) {
            return self.time_of_day(deadline);
        }
        let (date, minutes, zone) = parts(&deadline);
        self.brief_instant(self.day_and_month(date), self.clock(minutes), zone)
    }

    /// In the largest unit that it is a whole number of: "1 year", "60 days".
    pub fn period(self, period: &Period) -> String {
        const DAY: u64 = 86_400;
        match period.duration().as_secs().max(1) {
            seconds if seconds.is_multiple_of(365 * DAY) => self.years(seconds / (365 * DAY)),
            seconds if seconds.is_multiple_of(DAY) => self.days(seconds / DAY),
            seconds if seconds.is_multiple_of(3_600) => self.hours(seconds / 3_600),
            seconds if seconds.is_multiple_of(60) => self.minutes(seconds / 60),
            seconds => self.seconds(seconds),
        }
    }

    /// Keeps a name's own direction, where it stands among words that run from right to left.
    pub fn apart(self, text: impl Into<String>) -> String {
        let text = text.into();
        if self.catalog().is_right_to_left && !text.is_empty() { isolated(&text) } else { text }
    }

    fn each_apart(self, items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
        items.into_iter().map(|item| self.apart(item)).collect()
    }

    /// "A, B and C".
    pub fn all_of(self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.formats().all.format(self.each_apart(items).iter()).to_string()
    }

    /// "A, B or C".
    pub fn any_of(self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.formats().any.format(self.each_apart(items).iter()).to_string()
    }

    /// "A, B, C".
    pub fn with_commas(self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.each_apart(items).join(&self.comma())
    }

    /// "A · B · C".
    pub fn with_dots(self, items: impl IntoIterator<Item = impl Into<String>>) -> String {
        self.each_apart(items).join(" · ")
    }
}

#[cfg(test)]
mod tests {
    use seatline_core::Zone;

    use super::*;

    #[test]
    fn a_list_within_a_list_still_runs_right_to_left() {
        let arabic = Words::nearest(&"ar".parse().expect("a tag")).expect("a language");

        assert!(arabic.with_dots([arabic.with_commas(["Stalls", "B"])]).starts_with("\u{2067}\u{2068}Stalls"));
    }

    #[test]
    fn each_language_has_its_own_dates_times_numbers_and_lists() {
        let zone: Zone = "America/New_York".parse().expect("a zone");
        let time = zone.at("2027-01-01T22:05:00Z".parse().expect("an instant"));
        for (tag, long, brief, credits, list) in [
            ("en-GB", "Friday 1 January 2027 at 17:05 EST", "Fri 1 Jan", "1,234.5", "A, B or C"),
            ("en-US", "Friday, January 1, 2027 at 5:05 PM EST", "Fri, Jan 1", "1,234.5", "A, B, or C"),
            ("de", "Freitag, 1. Januar 2027 um 17:05 EST", "Fr., 1. Jan.", "1.234,5", "A, B oder C"),
        ] {
            let words = Words::nearest(&tag.parse().expect("a tag")).expect("a language");

            assert_eq!(words.when(time.clone()), long);
            assert_eq!(words.brief_date(civil::date(2027, 1, 1)), brief);
            assert_eq!(words.number_of_credits(Credits::from_hundredths(123_450)), credits);
            assert_eq!(words.any_of(["A", "B", "C"]), list);
        }
    }
}
