//! A course's code, alone or with a section and a title: `GEO 110`, `GEO 110 - Rivers`, `GEO*110*A`.

use super::split_digits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named<'a> {
    pub course: String,
    pub section: Option<&'a str>,
    pub title: Option<&'a str>,
}

const JOINTS: [char; 6] = [' ', '-', '*', '_', '/', ':'];

pub fn read(text: &str) -> Option<Named<'_>> {
    let (course, rest) = split_code(text)?;
    let course = course.replace('*', " ");
    let is_label = |word: &str| {
        (1..=5).contains(&word.len()) && word.chars().all(|c| c.is_ascii_digit() || c.is_ascii_uppercase())
    };
    let dashed = [" - ", " – ", " — ", ": "].into_iter().filter_map(|dash| rest.split_once(dash));
    let (label, title) =
        dashed.min_by_key(|(label, _)| label.len()).map_or((rest, None), |(label, title)| (label, Some(title.trim())));
    let (section, title) = match (label.trim_start_matches(JOINTS).trim_start_matches('.'), title) {
        ("", Some(short)) if is_label(short) && short.len() <= 3 => (Some(short), None),
        ("", title) => (None, title),
        (section, title) if is_label(section) => (Some(section), title),
        (words, None) if label.starts_with(' ') && words.len() > 5 => (None, Some(words)),
        _ => return None,
    };
    Some(Named { course, section, title })
}

/// The courses that other text names, such as `Also GEO 5100-1, ART 210`, each with its section if it has one.
pub fn find_all(text: &str) -> Vec<(String, Option<&str>)> {
    let (mut found, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        if let Some((code, after)) = split_code(rest).filter(|(code, _)| !code.contains(char::is_lowercase)) {
            let label = after
                .strip_prefix(['-', '*', '.'])
                .and_then(|label| label.split(|c: char| !c.is_alphanumeric()).next());
            found.push((code.replace('*', " "), label));
            rest = &after[label.map_or(0, |label| label.len() + 1)..];
        }
        rest = rest.trim_start_matches(char::is_alphanumeric).trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    found
}

/// A subject of one word, or two in capitals, and then a number.
fn split_code(text: &str) -> Option<(&str, &str)> {
    let after_letters =
        text.trim_start_matches(|c: char| c.is_alphabetic() || matches!(c, '&' | '_' | ' ' | '-' | '*'));
    let subject = text[..text.len() - after_letters.len()].trim_end_matches(JOINTS);
    let words = subject.split(JOINTS).count();
    let is_subject = subject.starts_with(char::is_uppercase)
        && (2..=12).contains(&subject.chars().count())
        && (words == 1 || words <= 3 && !subject.contains(char::is_lowercase));
    let (digits, rest) = split_digits(after_letters);
    let suffix = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_uppercase()).len();
    let rest = &rest[suffix..];
    let is_code =
        is_subject && (1..=5).contains(&digits.len()) && suffix <= 3 && !rest.starts_with(char::is_alphanumeric);
    is_code.then(|| text.split_at(text.len() - rest.len()))
}
