//! A column's name taken apart: `SSRMEET_BEGIN_TIME`, `MeetingDates2`, `Submit Date (UTC)`.

use crate::cell::{is_digits, narrow};

/// Short forms that systems use in many names.
#[rustfmt::skip]
const ABBREVIATIONS: &[(&str, &str)] = &[
    ("acad", "academic"), ("addr", "address"), ("beg", "begin"), ("bldg", "building"), ("cat", "catalog"),
    ("cd", "code"), ("cde", "code"), ("cncld", "cancelled"), ("comb", "combined"), ("crd", "credits"),
    ("crdt", "credits"), ("cred", "credits"), ("creds", "credits"), ("crs", "course"), ("crse", "course"),
    ("dept", "department"), ("dt", "date"), ("dte", "date"), ("enr", "enrollment"), ("enrl", "enrollment"),
    ("enroll", "enrollment"), ("enrolment", "enrollment"), ("facil", "facility"), ("hr", "hours"), ("hrs", "hours"),
    ("instr", "instructor"), ("maximum", "max"), ("minimum", "min"), ("mtg", "meeting"), ("nbr", "number"),
    ("no", "number"), ("num", "number"), ("numb", "number"), ("pat", "pattern"), ("positin", "position"),
    ("qty", "quantity"), ("rsts", "status"), ("sapr", "approval"), ("sec", "section"), ("sect", "section"),
    ("sects", "section"), ("seq", "sequence"), ("ssts", "status"), ("stat", "status"), ("stdnt", "student"),
    ("sts", "status"), ("subj", "subject"), ("tim", "time"), ("tm", "time"), ("xl", "crosslist"),
    ("xlist", "crosslist"), ("xlst", "crosslist"),
];

#[derive(Clone, Debug)]
pub struct Header {
    /// In lower case, without the number or the remark.
    pub words: Vec<String>,
    /// As in `Days2`.
    pub number: Option<u8>,
    /// What follows in brackets, which is usually a format or a zone.
    pub remark: String,
}

impl Header {
    pub fn read(name: &str) -> Self {
        let (name, remark) = name.split_once(['(', '[']).filter(|(name, _)| !name.is_empty()).unwrap_or((name, ""));
        let letters: Vec<char> = name.replace('#', " number ").chars().map(narrow).collect();
        let is_one_word = |a: &char, b: &char| {
            a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
                || a.is_numeric() && b.is_numeric()
        };
        let words = letters.chunk_by(is_one_word).filter(|word| word[0].is_alphanumeric());
        let mut words: Vec<_> = words.map(|word| String::from_iter(word).to_lowercase()).collect();
        let number = words.iter().position(|word| is_digits(word) && word.len() <= 2);
        let number = number.and_then(|index| words.remove(index).parse().ok());
        Self { words, number, remark: remark.trim_end_matches([')', ']', ' ']).to_owned() }
    }

    pub fn in_full(&self) -> Vec<&str> {
        self.words.iter().map(|word| in_full(word)).collect()
    }

    /// Whether it has any of these words. One that ends in `*` may go on, and may be two of the header's run together.
    pub fn has(&self, words: &str) -> bool {
        let own = self.in_full();
        words.split_ascii_whitespace().any(|word| match word.strip_suffix('*') {
            Some(start) => (0..own.len()).any(|first| own[first..].concat().starts_with(start)),
            None => own.contains(&word) || self.words.iter().any(|own| own == word),
        })
    }
}

fn in_full(word: &str) -> &str {
    ABBREVIATIONS.iter().find(|(short, _)| *short == word).map_or(word, |(_, full)| full)
}
