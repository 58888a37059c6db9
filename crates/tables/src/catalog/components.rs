//! Turns the types on a section's rows into its one component.
//!
//! A student may hold one section of each component of a course. A section that has both a lecture and a lab is
//! therefore an alternative to every other with either, in whatever order their rows come. So types that share a
//! section are one component throughout that course, named for the lecture if there is one and otherwise for the type
//! that sorts first.

use std::collections::HashMap;

/// A course, and a type in lower case.
type Kind<'a> = (&'a str, String);

/// The component of each section, given its course and its types.
pub fn assign(sections: &[(Option<&str>, &[String])]) -> Vec<Option<String>> {
    let mut groups = Groups::default();
    let members: Vec<Option<usize>> = (sections.iter())
        .map(|&(course, kinds)| {
            let members: Vec<_> = kinds.iter().map(|kind| groups.member(course, kind)).collect();
            members.into_iter().reduce(|one, other| groups.join(one, other))
        })
        .collect();
    (members.into_iter())
        .map(|member| {
            let leader = groups.leader(member?);
            Some(groups.names[leader].to_owned())
        })
        .collect()
}

/// Disjoint sets of types, each led by the type that names it.
#[derive(Default)]
struct Groups<'a> {
    members: HashMap<Kind<'a>, usize>,
    /// Each member's first spelling.
    names: Vec<&'a str>,
    leaders: Vec<usize>,
}

impl<'a> Groups<'a> {
    /// Sections without a course have nothing in common, so their types are never shared.
    fn member(&mut self, course: Option<&'a str>, kind: &'a str) -> usize {
        let next = self.names.len();
        let key = |course| (course, kind.trim_end_matches('.').to_lowercase());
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
            (!(name == "le" || name.starts_with("lec")), name)
        });
        self.leaders[pair[1]] = pair[0];
        pair[0]
    }
}
