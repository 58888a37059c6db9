//! The name of a term: `Fall 2027`, `2027-28 Spring`, `27/FA`, `2027SU`.

use jiff::civil::Date;

use super::{is_among, is_digits};

/// The words for each season, and the month in which its term tends to begin.
const SEASONS: [(&str, i8); 4] = [
    ("fall autumn fa otoño automne herbst michaelmas", 9),
    ("spring spr sp primavera printemps bahar", 2),
    ("summer sum su sm verano été", 6),
    ("winter win wi invierno hiver", 1),
];

pub fn is_term(text: &str) -> bool {
    let runs = runs(text);
    text.len() <= 60 && month(&runs).is_some() && start_of(text).is_some()
}

/// About when its classes begin. With only a year to go by, that is the middle of it.
pub fn start_of(text: &str) -> Option<Date> {
    let runs = runs(text);
    let month = month(&runs);
    let in_full = |run: &String| run.len() == 4 && run.starts_with("20");
    let is_year = |run: &&String| is_digits(run) && (in_full(run) || run.len() == 2 && month.is_some());
    let years: Vec<i16> = runs.iter().filter(is_year).filter_map(|run| run[run.len() - 2..].parse().ok()).collect();
    // An academic year's autumn is in the first of its two.
    let year = match (&years[..], month) {
        (&[first, second], Some(1..=6)) if second == first + 1 => second,
        (&[year], _) | (&[year, _], Some(_)) => year,
        _ => return None,
    };
    Date::new(2000 + year, month.unwrap_or(7), 2).ok()
}

fn month(runs: &[String]) -> Option<i8> {
    SEASONS.iter().find(|(words, _)| runs.iter().any(|run| is_among(words, run))).map(|(_, month)| *month)
}

/// Its words and its numbers.
fn runs(text: &str) -> Vec<String> {
    let letters: Vec<char> = text.to_lowercase().chars().take(100).collect();
    let runs = letters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric());
    runs.filter(|run| run[0].is_alphanumeric()).map(|run| run.iter().collect()).collect()
}
