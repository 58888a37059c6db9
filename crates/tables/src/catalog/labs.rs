//! Labs in a file that has no column of components. Taken for sections, they could not be held beside their lecture.

use std::collections::BTreeMap;

use seatline_core::PoolSpec;

use super::Layout;
use super::field::Field;
use crate::cell::{is_among, is_digits};
use crate::findings::{Findings, quote};
use crate::question::{Question, Topic};

const NAME: &str = "labs";
const KINDS: [(&str, &str); 4] =
    [("Lab", "lab laboratory"), ("Discussion", "discussion"), ("Recitation", "recitation"), ("Tutorial", "tutorial")];

pub fn ask_about_unmarked(layout: &Layout, sections: &mut [PoolSpec], findings: &mut Findings) {
    if layout.has(Field::Component) || layout.sheet.is_own {
        return;
    }
    let mut courses: BTreeMap<String, Vec<&mut PoolSpec>> = BTreeMap::new();
    for spec in sections {
        if let Some(course) = spec.course.clone() {
            courses.entry(course).or_default().push(spec);
        }
    }
    for (course, specs) in courses {
        let has_plain_label = specs.iter().any(|spec| spec.section.as_deref().is_some_and(is_digits));
        let kinds: Vec<_> = specs.iter().map(|spec| kind(spec, has_plain_label)).collect();
        let Some(lab) = kinds.iter().position(Option::is_some).filter(|_| kinds.contains(&None)) else { continue };
        let text = format!(
            "No column gives components, but section {} of {} looks like a lab or the like. Is it taken beside a lecture?",
            quote(&specs[lab].code),
            quote(&course)
        );
        let answers =
            [("components", "such sections are taken beside one"), ("sections", "they are taken in place of one")];
        let given = layout.sheet.options.mapping.assume.get(NAME);
        if findings.answer(given, Question::new(Topic::Doubt(NAME.into()), text, answers)).as_deref()
            != Some("components")
        {
            return;
        }
        for (spec, kind) in specs.into_iter().zip(kinds) {
            spec.component = Some(kind.unwrap_or("Lecture").into());
        }
    }
}

/// By a word of its title, or by a label such as `01L` where others are `01`.
fn kind(spec: &PoolSpec, has_plain_label: bool) -> Option<&'static str> {
    let title = spec.title.as_deref().unwrap_or_default().to_lowercase();
    let is_in_title = |words| title.split(|c: char| !c.is_alphabetic()).any(|word| is_among(words, word));
    let has_an_l = |label: &String| label.contains('L') && is_digits(&label.replacen('L', "", 1));
    let labelled = (has_plain_label && spec.section.as_ref().is_some_and(has_an_l)).then_some("Lab");
    KINDS.iter().find(|(_, words)| is_in_title(words)).map(|(kind, _)| *kind).or(labelled)
}
