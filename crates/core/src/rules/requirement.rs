//! Prerequisites and co-requisites: courses joined by "and" and "or".
//!
//! Text is enforced only if it can mean just one thing. A guess would turn students away for a rule that nobody made.

use std::iter::Peekable;

/// Whether two spellings name one course: `CS 101`, `cs101` and `CS-101` do.
pub fn is_same_course(ours: &str, theirs: &str) -> bool {
    spelling(ours).eq(spelling(theirs))
}

pub(crate) fn spelling(course: &str) -> impl Iterator<Item = u8> {
    course.bytes().filter(|byte| !matches!(byte, b' ' | b'-' | b'_')).map(|byte| byte.to_ascii_uppercase())
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Requirement {
    Course {
        name: String,
        /// Any other name is a course only if the catalog has one of that name.
        is_code: bool,
    },
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// Why a text is not enforced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("\"{0}\" is not a course")]
    NotACourse(String),
    #[error("it mixes \"and\" with \"or\" without brackets to say which comes first")]
    Mixed,
    #[error("it is not a list of courses joined by \"and\" and \"or\"")]
    Malformed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    And,
    Or,
    Word(&'a str),
}

impl Requirement {
    const DEEPEST: usize = 10;

    /// `None` if the text asks for nothing.
    pub fn parse(text: &str) -> Option<Result<Self, Doubt>> {
        let text = text.trim().trim_end_matches('.');
        if ["", "-", "none", "n/a", "na"].iter().any(|nothing| text.eq_ignore_ascii_case(nothing)) {
            return None;
        }
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        let mut tokens = spaced.split_whitespace().map(token).peekable();
        let parsed = Self::series(&mut tokens, 0);
        Some(parsed.and_then(|whole| tokens.next().map_or(Ok(whole), |_| Err(Doubt::Malformed))))
    }

    fn series<'a>(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Result<Self, Doubt> {
        let first = Self::term(tokens, depth)?;
        let Some(joint @ (Token::And | Token::Or)) = tokens.peek().copied() else { return Ok(first) };
        let mut terms = vec![first];
        while let Some(next) = tokens.next_if(|next| matches!(next, Token::And | Token::Or)) {
            if next != joint {
                return Err(Doubt::Mixed);
            }
            terms.push(Self::term(tokens, depth)?);
        }
        Ok(if joint == Token::And { Self::All(terms) } else { Self::Any(terms) })
    }

    fn term<'a>(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Result<Self, Doubt> {
        if depth < Self::DEEPEST && tokens.next_if_eq(&Token::Open).is_some() {
            let inner = Self::series(tokens, depth + 1)?;
            return tokens.next_if_eq(&Token::Close).map(|_| inner).ok_or(Doubt::Malformed);
        }
        let mut words = Vec::new();
        while let Some(Token::Word(word)) = tokens.next_if(|next| matches!(next, Token::Word(_))) {
            words.push(word);
        }
        if words.is_empty() {
            return Err(Doubt::Malformed);
        }
        Ok(Self::Course { name: words.join(" "), is_code: is_code(&words) })
    }

    pub fn is_met(&self, has: &impl Fn(&str) -> bool) -> bool {
        match self {
            Self::Course { name, .. } => has(name),
            Self::All(terms) => terms.iter().all(|term| term.is_met(has)),
            Self::Any(terms) => terms.iter().any(|term| term.is_met(has)),
        }
    }

    /// The part that is still to be met.
    pub fn unmet(&self, has: &impl Fn(&str) -> bool) -> Self {
        let Self::All(terms) = self else { return self.clone() };
        let mut unmet: Vec<_> = terms.iter().filter(|term| !term.is_met(has)).map(|term| term.unmet(has)).collect();
        if unmet.len() == 1 { unmet.remove(0) } else { Self::All(unmet) }
    }

    /// The first name that passes the test, which is also told whether the name is shaped like a course code.
    pub fn find(&self, test: &impl Fn(&str, bool) -> bool) -> Option<&str> {
        match self {
            Self::Course { name, is_code } => test(name, *is_code).then_some(name),
            Self::All(terms) | Self::Any(terms) => terms.iter().find_map(|term| term.find(test)),
        }
    }
}

fn token(word: &str) -> Token<'_> {
    match word {
        "(" => Token::Open,
        ")" => Token::Close,
        _ if word == "&" || word.eq_ignore_ascii_case("and") => Token::And,
        _ if word.eq_ignore_ascii_case("or") => Token::Or,
        _ => Token::Word(word),
    }
}

/// `CS 101`, `cs101` and `A` are codes. `Calculus`, `GPA 3.0`, `CS 1XX` and the `102` of `CS 101 or 102` are not.
fn is_code(words: &[&str]) -> bool {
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
