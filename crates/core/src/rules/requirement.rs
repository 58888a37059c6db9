//! Prerequisites and co-requisites: courses and permission, joined by "and" and "or".
//!
//! Text is enforced only if it can mean just one thing. A guess would turn students away for a rule that nobody made.

use std::iter::Peekable;

use super::wording::{Token, is_code, is_permission, tokens, without_level};
use crate::grade::Grade;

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
        #[serde(default)]
        least_grade: Option<Grade>,
    },
    /// An override of the section's `permission` rule.
    Permission,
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
    #[error("it has no brackets to say which courses the grade is for")]
    UnclearGrade,
    #[error("it is not a list of courses joined by \"and\" and \"or\"")]
    Malformed,
}

/// What a student has that a requirement may ask for.
pub(crate) struct Credentials<F> {
    /// Given a course, and the least grade that will do.
    pub has_course: F,
    pub has_permission: bool,
}

/// A part of a series, and on which side of it a grade was written.
struct Term {
    requirement: Requirement,
    has_grade_before: bool,
    has_grade_after: bool,
}

impl Requirement {
    const DEEPEST: usize = 10;

    /// `None` if the text asks for nothing.
    pub fn parse(text: &str) -> Option<Result<Self, Doubt>> {
        let text = text.trim().trim_end_matches('.');
        if ["", "-", "none", "n/a", "na"].iter().any(|nothing| text.eq_ignore_ascii_case(nothing)) {
            return None;
        }
        // A comma sets a closing "or permission" apart from all that comes before it.
        let is_way_round = |last: &str| match &Vec::from_iter(last.split_whitespace())[..] {
            [or, rest @ ..] => or.eq_ignore_ascii_case("or") && is_permission(rest),
            [] => false,
        };
        Some(match text.rsplit_once([',', ';']).filter(|(_, last)| is_way_round(last)) {
            Some((courses, _)) => Self::whole(courses).map(|courses| Self::Any(vec![courses, Self::Permission])),
            None => Self::whole(text),
        })
    }

    fn whole(text: &str) -> Result<Self, Doubt> {
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        let mut tokens = tokens(&Vec::from_iter(spaced.split_whitespace())).into_iter().peekable();
        let whole = Self::series(&mut tokens, 0)?;
        tokens.next().map_or(Ok(whole), |_| Err(Doubt::Malformed))
    }

    fn series<'a>(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Result<Self, Doubt> {
        let first = Self::term(tokens, depth)?;
        let Some(joint @ (Token::And | Token::Or)) = tokens.peek().copied() else { return Ok(first.requirement) };
        let mut terms = vec![first];
        while let Some(next) = tokens.next_if(|next| matches!(next, Token::And | Token::Or)) {
            if next != joint {
                return Err(Doubt::Mixed);
            }
            terms.push(Self::term(tokens, depth)?);
        }
        // "A and B with C or better" may or may not ask for a C in A.
        let is_ungraded = |term: &Term| term.requirement != Self::Permission && !term.requirement.has_grades();
        let reaches_back = terms.iter().skip_while(|term| !is_ungraded(term)).any(|term| term.has_grade_after);
        let reaches_on = terms.iter().skip_while(|term| !term.has_grade_before).any(is_ungraded);
        if reaches_back || reaches_on {
            return Err(Doubt::UnclearGrade);
        }
        let terms = terms.into_iter().map(|term| term.requirement).collect();
        Ok(if joint == Token::And { Self::All(terms) } else { Self::Any(terms) })
    }

    fn term<'a>(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Result<Term, Doubt> {
        let before = tokens.next_if(|next| matches!(next, Token::GradeIn(_)));
        let mut requirement = Self::ungraded(tokens, depth)?;
        let after = tokens.next_if(|next| matches!(next, Token::Grade(_)));
        for token in before.into_iter().chain(after) {
            match token {
                Token::GradeIn(grade) | Token::Grade(grade) if !requirement.has_grades() => requirement.ask_for(grade),
                _ => return Err(Doubt::UnclearGrade),
            }
        }
        Ok(Term { requirement, has_grade_before: before.is_some(), has_grade_after: after.is_some() })
    }

    fn ungraded<'a>(tokens: &mut Peekable<impl Iterator<Item = Token<'a>>>, depth: usize) -> Result<Self, Doubt> {
        if depth < Self::DEEPEST && tokens.next_if_eq(&Token::Open).is_some() {
            let inner = Self::series(tokens, depth + 1)?;
            return tokens.next_if_eq(&Token::Close).map(|_| inner).ok_or(Doubt::Malformed);
        }
        let mut words = Vec::new();
        while let Some(Token::Word(word)) = tokens.next_if(|next| matches!(next, Token::Word(_))) {
            words.push(word);
        }
        match without_level(&words) {
            [] => Err(Doubt::Malformed),
            words if is_permission(words) => Ok(Self::Permission),
            words => Ok(Self::Course { name: words.join(" "), is_code: is_code(words), least_grade: None }),
        }
    }

    fn ask_for(&mut self, grade: Grade) {
        match self {
            Self::Course { least_grade, .. } => *least_grade = Some(grade),
            Self::Permission => {}
            Self::All(terms) | Self::Any(terms) => terms.iter_mut().for_each(|term| term.ask_for(grade)),
        }
    }

    pub(crate) fn has_grades(&self) -> bool {
        match self {
            Self::Course { least_grade, .. } => least_grade.is_some(),
            Self::Permission => false,
            Self::All(terms) | Self::Any(terms) => terms.iter().any(Self::has_grades),
        }
    }

    pub(crate) fn is_met(&self, own: &Credentials<impl Fn(&str, Option<Grade>) -> bool>) -> bool {
        match self {
            Self::Course { name, least_grade, .. } => (own.has_course)(name, *least_grade),
            Self::Permission => own.has_permission,
            Self::All(terms) => terms.iter().all(|term| term.is_met(own)),
            Self::Any(terms) => terms.iter().any(|term| term.is_met(own)),
        }
    }

    /// The part that is still to be met.
    pub(crate) fn unmet(&self, own: &Credentials<impl Fn(&str, Option<Grade>) -> bool>) -> Self {
        let Self::All(terms) = self else { return self.clone() };
        let mut unmet: Vec<_> = terms.iter().filter(|term| !term.is_met(own)).map(|term| term.unmet(own)).collect();
        if unmet.len() == 1 { unmet.remove(0) } else { Self::All(unmet) }
    }

    /// The first name that passes the test, which is also told whether the name is shaped like a course code.
    pub fn find(&self, test: &impl Fn(&str, bool) -> bool) -> Option<&str> {
        match self {
            Self::Course { name, is_code, .. } => test(name, *is_code).then_some(name),
            Self::Permission => None,
            Self::All(terms) | Self::Any(terms) => terms.iter().find_map(|term| term.find(test)),
        }
    }
}
