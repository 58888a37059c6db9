//! What is worked out once for a catalog. Seat counts are left out, because they change all the time.

use super::dictionary::Dictionary;
use super::substrings::Substrings;
use super::text::{fold, natural_key, squeeze, words};
use super::timetable::Timetable;
use crate::id::PoolId;
use crate::list::List;
use crate::pool::PoolSpec;

/// Where a word can begin, from the best match to the worst.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Course,
    CourseWord,
    Title,
    Instructor,
    Section,
    /// Last, because the `5` of `cs 5` also begins thousands of registration numbers.
    Code,
}

impl Field {
    pub const ALL: [Self; 6] =
        [Self::Course, Self::CourseWord, Self::Title, Self::Instructor, Self::Section, Self::Code];

    pub fn better(self) -> Option<Self> {
        Some(Self::ALL[(self as usize).checked_sub(1)?])
    }

    fn terms(self, spec: &PoolSpec) -> Vec<String> {
        let whole = |text: &String| squeeze(&fold(text));
        let split = |text: &String| words(&fold(text)).collect::<Vec<_>>();
        match self {
            Self::Course => spec.course.iter().map(whole).collect(),
            Self::CourseWord => spec.course.iter().flat_map(split).collect(),
            Self::Title => spec.title.iter().flat_map(split).collect(),
            Self::Instructor => spec.instructor.iter().flat_map(split).collect(),
            Self::Section => spec.component.iter().chain(&spec.section).flat_map(split).collect(),
            Self::Code => vec![whole(&spec.code)],
        }
    }
}

#[derive(Debug)]
pub(crate) struct Index {
    /// The pool in each row.
    pub(super) pools: Vec<PoolId>,
    pub(super) substrings: Substrings,
    pub(super) timetable: Timetable,
    dictionaries: [Dictionary; Field::ALL.len()],
}

impl Index {
    pub fn new(list: &List) -> Self {
        let mut pools: Vec<_> = list.pools().collect();
        pools.sort_by_cached_key(|pool| natural_order(&pool.spec));
        Self {
            pools: pools.iter().map(|pool| pool.id).collect(),
            substrings: Substrings::new(pools.iter().map(|pool| searchable_text(&pool.spec)).collect()),
            timetable: Timetable::new(&pools),
            dictionaries: Field::ALL.map(|field| Dictionary::new(pools.iter().map(|pool| field.terms(&pool.spec)))),
        }
    }

    pub(super) fn dictionary(&self, field: Field) -> &Dictionary {
        &self.dictionaries[field as usize]
    }
}

fn natural_order(spec: &PoolSpec) -> impl Ord + use<'_> {
    let course = spec.course.as_ref().unwrap_or(&spec.code);
    let key = |text: &Option<String>| text.as_deref().map(natural_key);
    // The course as written keeps the sections of CS 01 apart from those of CS 1.
    (natural_key(course), course, key(&spec.component), key(&spec.section), natural_key(&spec.code))
}

/// No word has a space in it, so none matches across two fields.
fn searchable_text(spec: &PoolSpec) -> Box<str> {
    let optional = [&spec.course, &spec.title, &spec.instructor, &spec.component, &spec.section];
    let fields = optional.into_iter().flatten().chain([&spec.code]);
    fields.map(|field| squeeze(&fold(field))).collect::<Vec<_>>().join(" ").into()
}
