//! Which of the sections that a student wants must be asked for together, and in what order.

use super::{List, Requisite};
use crate::id::PoolId;
use crate::input::limit;
use crate::rules::is_same_course;

impl List {
    /// Groups the sections that one student wants into entries, in an order in which they can be taken. The
    /// components of a course go together, and so do courses whose co-requisites lead back to each other.
    pub fn bundles(&self, pools: &[PoolId]) -> Vec<Vec<PoolId>> {
        let spec = |pool: PoolId| &self.pool(pool).spec;
        let needs = self.needs_among(pools);
        let mut bundles: Vec<Vec<usize>> = Vec::new();
        for (ours, &pool) in pools.iter().enumerate() {
            let takes_it = |bundle: &&mut Vec<usize>| {
                let is_rival = |other: PoolId| other == pool || spec(pool).is_section_beside(spec(other));
                bundle.len() < limit::POOLS_PER_ENTRY
                    && bundle
                        .iter()
                        .all(|&theirs| needs[ours][theirs] && needs[theirs][ours] && !is_rival(pools[theirs]))
            };
            match bundles.iter_mut().find(takes_it) {
                Some(bundle) => bundle.push(ours),
                None => bundles.push(vec![ours]),
            }
        }
        let mut ordered = Vec::with_capacity(bundles.len());
        while !bundles.is_empty() {
            let waits_for = |ours: &[usize], theirs: &[usize]| needs[ours[0]][theirs[0]] && !needs[theirs[0]][ours[0]];
            let ready = bundles.iter().position(|ours| !bundles.iter().any(|theirs| waits_for(ours, theirs)));
            ordered.push(bundles.remove(ready.unwrap_or(0)).into_iter().map(|index| pools[index]).collect());
        }
        ordered
    }

    /// For each pair of these pools, whether the first needs the second, directly or through others.
    fn needs_among(&self, pools: &[PoolId]) -> Vec<Vec<bool>> {
        let row = |ours: &PoolId| pools.iter().copied().map(self.needed_by(*ours)).collect();
        let mut needs: Vec<Vec<bool>> = pools.iter().map(row).collect();
        for between in 0..pools.len() {
            let onward = needs[between].clone();
            for row in needs.iter_mut().filter(|row| row[between]) {
                row.iter_mut().zip(&onward).for_each(|(needs, onward)| *needs |= onward);
            }
        }
        needs
    }

    /// Tells whether this pool needs another.
    pub(crate) fn needed_by(&self, pool: PoolId) -> impl Fn(PoolId) -> bool {
        let (ours, corequisites) = (&self.pool(pool).spec, self.requirement(pool, Requisite::Corequisites));
        move |other| {
            let theirs = &self.pool(other).spec;
            let names_other = |name: &str, _| self.any_name_of(name, |name| is_same_course(name, theirs.course_name()));
            ours.course.is_some() && ours.course == theirs.course
                || ours.linked_to.contains(&theirs.code)
                || corequisites.is_some_and(|needs| needs.find(&names_other).is_some())
        }
    }
}
