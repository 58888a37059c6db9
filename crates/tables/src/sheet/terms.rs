//! A file that has the rows of several terms, of which a list takes one.

use seatline_core::limit;

use super::{Layout, Vocabulary};
use crate::error::Error;
use crate::findings::Findings;
use crate::question::{Question, Topic};

/// Answers that every row is for this list.
const ALL: &str = "all";

pub struct Terms {
    /// `None` is every one.
    chosen: Option<String>,
    /// The term that is read, if the file says.
    pub name: Option<String>,
}

impl Terms {
    /// `of_rows` is what each row says its term is.
    pub fn choose<F: Vocabulary>(
        layout: &Layout<F>,
        of_rows: impl Iterator<Item = String>,
        findings: &mut Findings,
    ) -> Result<Self, Error> {
        let mut counts: Vec<(String, usize)> = Vec::new();
        for term in of_rows.filter(|term| !term.is_empty()) {
            match counts.iter().position(|(known, _)| known.eq_ignore_ascii_case(&term)) {
                Some(index) => counts[index].1 += 1,
                None if counts.len() < limit::ITEMS => counts.push((term, 1)),
                None => {}
            }
        }
        let given = layout.sheet.options.mapping.term.as_ref();
        match (&counts[..], given) {
            ([], Some(_)) => return Err(Error::NoTerms),
            ([] | [_], None) => return Ok(Self { chosen: None, name: counts.pop().map(|(term, _)| term) }),
            _ => {}
        }
        let text = match given.filter(|_| counts.len() == 1) {
            Some(_) => "The file's rows are of another term than the one chosen. Is it this list's?",
            None => "The file has the rows of several terms. Which is this list's?",
        };
        let rows = |count| if count == 1 { "1 row".to_owned() } else { format!("{count} rows") };
        let answers = counts
            .into_iter()
            .map(|(term, count)| (term, rows(count)))
            .chain([(ALL.into(), "they are all parts of one term".into())]);
        let chosen =
            findings.answer(given, Question::new(Topic::Term, text.into(), answers)).filter(|term| term != ALL);
        findings.check_answered()?;
        Ok(Self { name: chosen.clone(), chosen })
    }

    /// Counts a row that is not.
    pub fn is_wanted(&self, term: &str, findings: &mut Findings) -> bool {
        let is_wanted = term.is_empty() || self.chosen.as_ref().is_none_or(|chosen| chosen.eq_ignore_ascii_case(term));
        if !is_wanted {
            findings.leave_out("of another term");
        }
        is_wanted
    }
}
