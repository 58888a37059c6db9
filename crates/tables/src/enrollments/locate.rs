//! Finding the sections that a row names in a list's catalog.

use seatline_core::{List, PoolId, limit};

use super::Section;
use crate::cell::course::{self, Named};
use crate::cell::list::items;
use crate::findings::quote;
use crate::table::name_key;

impl Section {
    /// An error is a sentence.
    pub(super) fn locate(&self, list: &List) -> Result<Vec<PoolId>, String> {
        match self {
            Self::Codes(codes) => by_codes(list, codes),
            Self::OfCourse { course, section, component } => {
                in_course(list, course, section, component.as_deref()).map(|pool| vec![pool])
            }
        }
    }
}

fn by_codes(list: &List, codes: &str) -> Result<Vec<PoolId>, String> {
    let find = |code: &str| {
        let pool = list.pool_by_code(code);
        pool.map(|pool| pool.id).ok_or_else(|| format!("There is no section with the code {}.", quote(code)))
    };
    find(codes).map(|pool| vec![pool]).or_else(|unknown| match items(codes) {
        several if several.len() > limit::POOLS_PER_ENTRY => {
            Err(format!("A row can name at most {} sections.", limit::POOLS_PER_ENTRY))
        }
        several if several.len() > 1 => several.iter().map(|code| find(code)).collect(),
        _ => match course::read(codes) {
            Some(Named { course, section: Some(section), .. }) => {
                in_course(list, &course, section, None).map(|pool| vec![pool]).or(Err(unknown))
            }
            _ => Err(unknown),
        },
    })
}

fn in_course(list: &List, course: &str, section: &str, component: Option<&str>) -> Result<PoolId, String> {
    // A spreadsheet turns section 01 into 1.
    let key = |section: &str| name_key(section).trim_start_matches('0').to_owned();
    let mut found: Vec<_> = list.sections_of(course).collect();
    found.retain(|pool| pool.spec.section.as_deref().map(key) == Some(key(section)));
    if found.len() > 1 && component.is_some() {
        found.retain(|pool| pool.spec.component.as_deref().map(name_key) == component.map(name_key));
    }
    let named = || format!("section {} of {}", quote(section), quote(course));
    match found[..] {
        [pool] => Ok(pool.id),
        [] => Err(format!("There is no {}.", named())),
        _ => Err(format!("There is more than one {}; give its code or its component.", named())),
    }
}
