//! Turns the types on a section's rows into its one component.
//!
//! A student may hold one section of each component of a course. So types are one component throughout a course where
//! they are alternatives: where one section has both, where one is only a way of delivery, and where the sections of
//! each are the whole course. It is named for the lecture if there is one, and otherwise for the type that sorts first.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use seatline_core::{Credits, PoolSpec};

use crate::cell::is_among;

const LECTURES: &str = "le lec lect lecture lectures";
/// Taken beside a lecture, and not in its place.
const COMPANIONS: &str = "lab labs laboratory la lb dis disc discussion di rec recitation tut tutorial quiz test tes exam \
                          practical practicum prac clinical clinic context problem precept conference fieldwork";
const OTHERS: &str = "sem seminar stu studio ind independent thesis research internship colloquium";
const DELIVERY: &str = "online onl ol web internet distance remote virtual hybrid hyb hy hyflex blended person inperson \
                        face f2f traditional campus async asynchronous sync synchronous";

fn words(kind: &str) -> impl Iterator<Item = String> {
    kind.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase)
}

fn has(kind: &str, known: &str) -> bool {
    words(kind).any(|word| is_among(known, &word))
}

/// Whether a cell is a type of section, and not a title that has such a word in it.
pub fn is_kind(text: &str) -> bool {
    let is_known =
        |word: &String| [LECTURES, COMPANIONS, OTHERS, "study session and"].iter().any(|known| is_among(known, word));
    text.len() > 2 && words(text).all(|word| word.is_empty() || is_known(&word)) && text.contains(char::is_alphabetic)
}

pub fn is_companion(kind: &str) -> bool {
    has(kind, COMPANIONS) && !has(kind, LECTURES)
}

/// The type in a section's label, such as `100-LEC`.
pub fn kind_within(label: &str) -> Option<&str> {
    label.split(|c: char| !c.is_alphabetic()).find(|word| is_kind(word))
}

/// A blank says no more than `Online` does.
fn is_only_delivery(kind: &str) -> bool {
    kind.is_empty() || has(kind, DELIVERY) && ![LECTURES, COMPANIONS, OTHERS].iter().any(|known| has(kind, known))
}

/// The component of each section, given its types. With `is_exact`, only types that share a section are joined.
pub fn assign(sections: &[(&PoolSpec, &[String])], is_exact: bool) -> Vec<Option<String>> {
    let mut groups = Groups::default();
    let mut courses: BTreeMap<&str, BTreeMap<usize, Vec<&PoolSpec>>> = BTreeMap::new();
    let mut members = Vec::with_capacity(sections.len());
    for &(spec, kinds) in sections {
        let course = spec.course.as_deref();
        let own: Vec<_> = kinds.iter().map(|kind| groups.member(course, kind, is_exact)).collect();
        let member = own.into_iter().reduce(|one, other| groups.join(one, other));
        members.push(member.unwrap_or_else(|| groups.member(course, "", is_exact)));
    }
    for (&(spec, _), member) in sections.iter().zip(&members).filter(|_| !is_exact) {
        if let Some(course) = &spec.course {
            courses.entry(course).or_default().entry(groups.leader(*member)).or_default().push(spec);
        }
    }
    for kinds in courses.values() {
        for (index, (one, ours)) in kinds.iter().enumerate().take(20) {
            for (other, theirs) in kinds.iter().take(index) {
                if are_alternatives((groups.names[*one], ours), (groups.names[*other], theirs)) {
                    groups.join(*one, *other);
                }
            }
        }
    }
    let name = |member| {
        let leader = groups.leader(member);
        Some(groups.names[leader].to_owned()).filter(|name| !name.is_empty())
    };
    members.into_iter().map(name).collect()
}

/// Each is a type's name and its sections in one course.
fn are_alternatives((one, ours): (&str, &[&PoolSpec]), (other, theirs): (&str, &[&PoolSpec])) -> bool {
    let all = || ours.iter().chain(theirs);
    let credits =
        |specs: &[&PoolSpec]| BTreeSet::from_iter(specs.iter().map(|spec| spec.credits.map(|it| *it.range().end())));
    let has_credits = all().all(|spec| spec.credits.is_some_and(|credits| *credits.range().end() > Credits::default()));
    if is_only_delivery(one) || is_only_delivery(other) {
        return !is_companion(one) && !is_companion(other)
            || credits(ours) == credits(theirs) && (has_credits || all().all(|spec| spec.credits.is_some()));
    }
    // Components are numbered apart, as `L1` and `S1` or as `01` twice, and alternatives in one series.
    let labels: Vec<_> = all().filter_map(|spec| spec.section.as_deref()).collect();
    let series: BTreeSet<String> = labels.iter().map(|label| label.replace(char::is_numeric, "")).collect();
    let is_one_series = BTreeSet::from_iter(&labels).len() == labels.len()
        && (series.len() <= 1 || labels.iter().all(|label| label.len() == 1));
    let is_known = |kind| has(kind, LECTURES) || has(kind, OTHERS);
    let is_whole_course = |kind| is_known(kind) && !is_companion(kind);
    let are_lectures = has(one, LECTURES) && has(other, LECTURES);
    all().all(|spec| spec.bundle.is_empty())
        && (are_lectures || is_whole_course(one) && is_whole_course(other) && has_credits && is_one_series)
}

/// Disjoint sets of types, each led by the type that names it.
#[derive(Default)]
struct Groups<'a> {
    members: HashMap<(&'a str, String), usize>,
    /// Each member's first spelling.
    names: Vec<&'a str>,
    leaders: Vec<usize>,
}

impl<'a> Groups<'a> {
    /// Sections without a course have nothing in common, so their types are never shared.
    fn member(&mut self, course: Option<&'a str>, kind: &'a str, is_exact: bool) -> usize {
        let next = self.names.len();
        let key = |course| (course, if is_exact { kind.to_owned() } else { kind.trim_end_matches('.').to_lowercase() });
        let member = course.map_or(next, |course| *self.members.entry(key(course)).or_insert(next));
        if member == next {
            self.names.push(kind);
            self.leaders.push(next);
        }
        member
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.leaders[member] != member {
            self.leaders[member] = self.leaders[self.leaders[member]];
            member = self.leaders[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) -> usize {
        let mut pair = [self.leader(one), self.leader(other)];
        pair.sort_by_cached_key(|&member| {
            let name = self.names[member].to_lowercase();
            (!has(&name, LECTURES), name.is_empty(), is_only_delivery(&name), name)
        });
        self.leaders[pair[1]] = pair[0];
        pair[0]
    }
}
