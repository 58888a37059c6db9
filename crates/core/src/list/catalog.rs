//! A list's pools seen as a course catalog: the sections of each course, their requirements and their credits.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};

use super::List;
use crate::course::Credits;
use crate::entry::Entry;
use crate::id::PoolId;
use crate::pool::{Pool, PoolSpec};
use crate::rules::{Doubt, Requirement, spelling};
use crate::settings::{Settings, evenly_spaced};
use crate::word::words;

words! {
    pub enum Requisite {
        Prerequisites = "prerequisites",
        Corequisites = "corequisites",
    }
}

impl Requisite {
    pub fn text(self, spec: &PoolSpec) -> Option<&str> {
        match self {
            Self::Prerequisites => spec.prerequisites.as_deref(),
            Self::Corequisites => spec.corequisites.as_deref(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Catalog {
    courses: OrdMap<Arc<[u8]>, OrdSet<PoolId>>,
    /// The cross-listed sections that go by each name, their own included.
    cross_listed: OrdMap<Arc<[u8]>, OrdSet<PoolId>>,
    requirements: OrdMap<(PoolId, Requisite), Arc<Result<Requirement, Doubt>>>,
}

impl Catalog {
    pub fn put(&mut self, old: Option<&Pool>, Pool { id, spec, .. }: &Pool) {
        if let Some(old) = old {
            self.courses.entry(spelling(old.spec.course_name()).collect()).or_default().remove(id);
        }
        self.courses.entry(spelling(spec.course_name()).collect()).or_default().insert(*id);
        for name in old.into_iter().flat_map(|old| names_of(&old.spec)) {
            self.cross_listed.entry(spelling(name).collect()).or_default().remove(id);
        }
        for name in names_of(spec) {
            self.cross_listed.entry(spelling(name).collect()).or_default().insert(*id);
        }
    }

    pub fn read_requirements(&mut self, Pool { id, spec, .. }: &Pool, settings: &Settings) {
        for requisite in Requisite::ALL {
            let meaning = requisite.text(spec).map(|text| settings.meaning_of(text).unwrap_or(text));
            let _old = match meaning.and_then(Requirement::parse) {
                Some(parsed) => self.requirements.insert((*id, *requisite), Arc::new(parsed)),
                None => self.requirements.remove(&(*id, *requisite)),
            };
        }
    }
}

/// Every name of a cross-listed section, and none of any other.
fn names_of(spec: &PoolSpec) -> impl Iterator<Item = &str> {
    spec.course.iter().filter(|_| !spec.cross_listed.is_empty()).chain(&spec.cross_listed).map(String::as_str)
}

/// A requirement that was not understood, and so is not enforced.
#[derive(Clone, Debug)]
pub struct Unsettled<'a> {
    pub pool: &'a Pool,
    pub requisite: Requisite,
    pub text: &'a str,
    pub doubt: Doubt,
}

impl List {
    /// However the course is spelled, and in the order in which they were created.
    pub fn sections_of(&self, course: &str) -> impl Iterator<Item = &Pool> + use<'_> {
        let sections = self.catalog.courses.get(&*spelling(course).collect::<Vec<_>>());
        sections.into_iter().flatten().map(|pool| self.pool(*pool))
    }

    /// Whether the course passes the test under this name, or under one that it is cross-listed as.
    pub(crate) fn any_name_of(&self, course: &str, test: impl Fn(&str) -> bool) -> bool {
        let listed = &self.catalog.cross_listed;
        let sections = || listed.get(&*spelling(course).collect::<Vec<_>>()).into_iter().flatten();
        test(course) || !listed.is_empty() && sections().flat_map(|pool| names_of(&self.pool(*pool).spec)).any(test)
    }

    /// Whether the pool, or one that it lies within, has been cancelled.
    pub fn is_cancelled(&self, pool: PoolId) -> bool {
        self.chain(pool).any(|pool| pool.spec.cancelled)
    }

    pub(crate) fn has_requirements(&self) -> bool {
        !self.catalog.requirements.is_empty()
    }

    /// What is enforced of a pool's prerequisites or co-requisites.
    pub(crate) fn requirement(&self, pool: PoolId, requisite: Requisite) -> Option<&Requirement> {
        self.understand(self.catalog.requirements.get(&(pool, requisite))?).ok()
    }

    pub(crate) fn understand<'a>(&self, parsed: &'a Result<Requirement, Doubt>) -> Result<&'a Requirement, Doubt> {
        let requirement = parsed.as_ref().map_err(Doubt::clone)?;
        let stranger = requirement.find(&|name, is_code| !is_code && self.sections_of(name).next().is_none());
        stranger.map_or(Ok(requirement), |name| Err(Doubt::NotACourse(name.to_owned())))
    }

    /// The texts that the registrar has to reword if they are to be enforced.
    pub fn unsettled_rules(&self) -> impl Iterator<Item = Unsettled<'_>> {
        self.catalog.requirements.iter().filter_map(|(&(pool, requisite), parsed)| {
            let pool = Some(self.pool(pool)).filter(|pool| !pool.spec.cancelled)?;
            Some(Unsettled {
                pool,
                requisite,
                text: requisite.text(&pool.spec)?,
                doubt: self.understand(parsed).err()?,
            })
        })
    }

    /// The same, once for each text, with those that the most sections have first.
    pub fn unsettled_texts(&self) -> Vec<(String, Vec<Unsettled<'_>>)> {
        let mut by_text = BTreeMap::<_, Vec<_>>::new();
        self.unsettled_rules().for_each(|rule| by_text.entry(evenly_spaced(rule.text)).or_default().push(rule));
        let mut texts = Vec::from_iter(by_text);
        texts.sort_by_key(|(_, rules)| std::cmp::Reverse(rules.len()));
        texts
    }

    /// The sections that a pool is linked to, by component. It needs one of each.
    pub fn links(&self, pool: PoolId) -> Vec<Vec<PoolId>> {
        let mut links: Vec<Vec<PoolId>> = Vec::new();
        for linked in self.pool(pool).spec.linked_to.iter().filter_map(|code| self.pool_by_code(code)) {
            let is_alike = |other: &PoolSpec| {
                other.is_section_beside(&linked.spec) || other.course.is_none() && linked.spec.course.is_none()
            };
            match links.iter_mut().find(|others| is_alike(&self.pool(others[0]).spec)) {
                Some(others) => others.push(linked.id),
                None => links.push(vec![linked.id]),
            }
        }
        links
    }

    /// Whether neither of two sections is linked to others of the second's component, and not to it.
    pub fn are_linkable(&self, one: PoolId, other: PoolId) -> bool {
        let admits = |ours: PoolId, theirs: PoolId| {
            let is_rival = |linked: &PoolId| self.pool(*linked).spec.is_section_beside(&self.pool(theirs).spec);
            self.links(ours).iter().all(|linked| linked.contains(&theirs) || !linked.iter().any(is_rival))
        };
        admits(one, other) && admits(other, one)
    }

    /// The least and the most that these pools are worth together.
    pub fn credit_range(&self, pools: &[PoolId]) -> RangeInclusive<Credits> {
        let sum = |end: usize| pools.iter().map(|pool| self.brief(*pool).credits[end]).sum();
        sum(0)..=sum(1)
    }

    /// A choice that the catalog has since ruled out counts as the nearest that it allows.
    pub(crate) fn credits_in(&self, pools: &[PoolId], chosen: Option<Credits>) -> Credits {
        let (least, most) = self.credit_range(pools).into_inner();
        chosen.map_or(least, |chosen| chosen.clamp(least, most))
    }

    /// What an entry is worth, or will be once it has its seats.
    pub fn credits_of(&self, entry: &Entry) -> Credits {
        self.credits_in(entry.pools(), entry.ask.credits)
    }
}
