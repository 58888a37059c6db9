//! How much a cell of prerequisites or co-requisites says. Its words are never rewritten: adding an "and" would
//! refuse students whom an "or" lets in.

use crate::cell::{is_absent, list};

/// From the least to the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wording {
    Nothing,
    /// Only that there are some, or none.
    Flag,
    /// A program's list, such as `['A', 'B']`, from which any "and" and "or" were stripped.
    Array,
    /// A typed list, such as `A, B`.
    List,
    Text,
    /// Text with "and" or "or" in it.
    Rule,
}

impl Wording {
    pub const LIST_NOTE: &str = "does not say whether all or any of these courses are needed, and was kept as \
                                 written; join them with \"and\" or \"or\"";

    pub fn of(text: &str) -> Self {
        let is_joint = |word: &str| word.eq_ignore_ascii_case("and") || word.eq_ignore_ascii_case("or");
        if is_absent(text) || text == "[]" {
            Self::Nothing
        } else if list::flag(text).is_ok() {
            Self::Flag
        } else if text.split(|c: char| !c.is_alphanumeric()).any(is_joint) {
            Self::Rule
        } else if text.starts_with('[') && text.ends_with(']') {
            Self::Array
        } else if text.contains([',', ';']) {
            Self::List
        } else {
            Self::Text
        }
    }
}
