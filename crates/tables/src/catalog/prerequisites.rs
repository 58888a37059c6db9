//! How much a cell of prerequisites or co-requisites says. Its words are never rewritten: adding an "and" would
//! refuse students whom an "or" lets in.

use seatline_core::{PoolSpec, Requirement, is_same_course};

use super::Layout;
use super::field::Field;
use crate::cell::{is_absent, list};
use crate::findings::Findings;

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

/// Some catalogs write both kinds in one column. A course cannot come first if it is this one's co-requisite, or has
/// this one as its own.
pub fn move_corequisites(sections: &mut [PoolSpec], layout: &Layout, findings: &mut Findings) {
    let parsed = |text: &Option<String>| Requirement::parse(text.as_deref()?)?.ok();
    let beside = sections.iter().filter_map(|spec| Some((spec.course_name().to_owned(), parsed(&spec.corequisites)?)));
    let mut beside = Vec::from_iter(beside);
    beside.dedup();
    if beside.is_empty() || layout.sheet.is_own {
        return;
    }
    let names = |needs: &Requirement, course: &str| needs.find(&|name, _| is_same_course(name, course)).is_some();
    for spec in sections {
        let Some(needs) = parsed(&spec.prerequisites) else { continue };
        let needs_this = |name: &str| {
            beside.iter().any(|(course, own)| is_same_course(course, name) && names(own, spec.course_name()))
        };
        match (&needs, parsed(&spec.corequisites)) {
            (Requirement::Course { name, least_grade: None, .. }, Some(own @ Requirement::Course { .. }))
                if names(&own, name) =>
            {
                spec.prerequisites = None;
            }
            _ if spec.corequisites.is_none()
                && needs.find(&|name, _| needs_this(name)).is_some()
                && needs.find(&|name, _| !needs_this(name)).is_none() =>
            {
                spec.corequisites = spec.prerequisites.take();
            }
            _ => continue,
        }
        let message = "names courses that the file also gives as taken together; there it was read as a co-requisite";
        findings.note(None, layout.column(Field::Prerequisites), message);
    }
}
