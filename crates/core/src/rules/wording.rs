//! The words in which catalogs write their requirements: course codes, least grades, and permission.

use super::is_same_course;
use crate::grade::Grade;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    And,
    Or,
    /// "with a grade of C or better", after what it is for.
    Grade(Grade),
    /// "C or better in", before it.
    GradeIn(Grade),
    Word(&'a str),
}

fn is_among(known: &str, word: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub(super) fn tokens<'a>(mut words: &[&'a str]) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    while let [word, after_word @ ..] = words {
        // The "A" of "MATH 20 A with a grade of C" is no article.
        let ends_a_name =
            *word == "A" && matches!(tokens.last(), Some(Token::Word(_))) && after_word.first() != Some(&"or");
        let (token, rest) = match (*word, least_grade(words).filter(|_| !ends_a_name)) {
            (_, Some((grade, [next, rest @ ..]))) if next.eq_ignore_ascii_case("in") => (Token::GradeIn(grade), rest),
            (_, Some((grade, rest))) => (Token::Grade(grade), rest),
            ("(", _) => match least_grade(after_word) {
                Some((grade, [")", rest @ ..])) => (Token::Grade(grade), rest),
                _ => (Token::Open, after_word),
            },
            (")", _) => (Token::Close, after_word),
            _ if is_among("and &", word) => (Token::And, after_word),
            _ if is_among("or", word) => (Token::Or, after_word),
            _ => (Token::Word(word), after_word),
        };
        tokens.push(token);
        words = rest;
    }
    tokens
}

/// The grade that these words begin by asking for, and the words that follow. A letter alone may be a course.
fn least_grade<'a, 'b>(words: &'a [&'b str]) -> Option<(Grade, &'a [&'b str])> {
    const TELLING: &str = "grade grade: minimum min min. least";
    let is_lead = |word: &&&str| is_among(TELLING, word) || is_among("with a an of at", word);
    (0..=words.iter().take(6).take_while(is_lead).count()).rev().find_map(|lead| {
        let grade = words.get(lead)?.replace(['−', '–'], "-").parse().ok()?;
        match &words[lead + 1..] {
            [or, better, rest @ ..] if is_among("or", or) && is_among("better higher above", better) => {
                Some((grade, rest))
            }
            rest => words[..lead].iter().any(|word| is_among(TELLING, word)).then_some((grade, rest)),
        }
    })
}

/// Banner writes "Undergraduate level" before each course.
pub(super) fn without_level<'a, 'b>(words: &'a [&'b str]) -> &'a [&'b str] {
    match words {
        [career, level, rest @ ..]
            if is_among("undergraduate graduate", career) && is_among("level", level) && is_code(rest) =>
        {
            rest
        }
        _ => words,
    }
}

/// "Permission of the instructor", "instructor's consent" and "Prerequisite Override 100" are. A dean's is not.
pub(super) fn is_permission(words: &[&str]) -> bool {
    let is_leave = |word| is_among("permission consent approval", word);
    let is_teacher = |word| is_among("instructor instructor's instructor’s instructors professor lecturer", word);
    let telling = words.iter().copied().filter(|word| !is_among("the of by from with required", word));
    match Vec::from_iter(telling)[..] {
        [word] => is_among("permission POI override", word),
        [one, other] if is_leave(one) && is_teacher(other) || is_teacher(one) && is_leave(other) => true,
        [kind, word, ref number @ ..] => {
            is_among("prerequisite prereq", kind)
                && is_among("override", word)
                && number.len() <= 1
                && number.iter().all(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
        }
        [] => false,
    }
}

/// `CS 101`, `cs101` and `A` are codes. `Calculus`, `GPA 3.0`, `CS 1XX` and the `102` of `CS 101 or 102` are not.
pub(super) fn is_code(words: &[&str]) -> bool {
    let is_subject = |word: &str| word.chars().all(|c| c.is_uppercase() || c == '&') && !is_jargon(word);
    match *words {
        [word] => match word.find(|c: char| c.is_ascii_digit()).map(|digit| word.split_at(digit)) {
            Some((subject, number)) => {
                subject.starts_with(char::is_alphabetic)
                    && is_plain(subject)
                    && !is_jargon(subject)
                    && is_number(number)
            }
            // A catalog may only flag that there is a prerequisite.
            None => is_subject(word) && word.chars().count() <= 4 && !matches!(word, "Y" | "N" | "TRUE"),
        },
        [subject, number] => is_subject(subject) && is_number(number),
        _ => false,
    }
}

/// Catalogs write these in capitals too, often before a number.
fn is_jargon(word: &str) -> bool {
    const JARGON: &str = "ACT AGE ALL ANY AP CGPA DEPT GMAT GPA GRADE GRE IB IELTS LEVEL MIN NO NONE PERM POI SAT TBA \
                          TBD TOEFL YEAR YES";
    JARGON.split(' ').any(|jargon| is_same_course(jargon, word))
}

/// The number of one course, as opposed to `101-102`, `100-level` or `1XX`.
fn is_number(word: &str) -> bool {
    let is_span = word.split_once('-').is_some_and(|(from, to)| from.len() >= 3 && to.len() >= 3);
    let is_pattern = word.ends_with("XX") || word.ends_with("xx");
    is_plain(word) && word.contains(|c: char| c.is_ascii_digit()) && !is_span && !is_pattern
}

fn is_plain(word: &str) -> bool {
    word.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'))
}
