//! What a new catalog would do to a list, found by comparing the list before and after it.

use std::collections::{BTreeMap, HashSet};

use seatline_core::{List, Pool, PoolId, PoolSpec, Requisite, Seats, Time};
use serde::Serialize;
use serde_json::{Value, json};

use super::Affected;

#[derive(Clone, Debug, Default, Serialize)]
pub struct CatalogPreview {
    pub created: usize,
    pub changed: usize,
    pub unchanged: usize,
    pub new_pools: Vec<Occupancy>,
    pub changes: Vec<FieldChange>,
    /// Absent from the file, and kept.
    pub missing: Vec<Occupancy>,
    /// With those whom that takes out of them.
    pub cancelled: Vec<Occupancy>,
    /// In the file, which does not say that they run again.
    pub still_cancelled: Vec<Occupancy>,
    /// Cut to fewer seats than are taken.
    pub over_capacity: Vec<Occupancy>,
    pub promoted: Vec<Affected>,
    /// How many people are told of a new time or place.
    pub told_of_moves: usize,
    /// They keep their seats.
    pub unqualified: Vec<Affected>,
    /// The changes that put an unenforced text where there was none, as when the registrar had reworded it.
    pub unsettled_again: Vec<FieldChange>,
    pub unsettled_rules: Vec<UnsettledRule>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Occupancy {
    pub code: String,
    pub label: String,
    pub capacity: Option<Seats>,
    pub enrolled: Seats,
    pub waiting: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct FieldChange {
    pub code: String,
    pub label: String,
    pub field: String,
    pub old: Value,
    pub new: Value,
}

/// A text that is not enforced, and every pool that has it.
#[derive(Clone, Debug, Serialize)]
pub struct UnsettledRule {
    pub field: Requisite,
    pub text: String,
    pub reason: String,
    pub pools: Vec<String>,
}

impl CatalogPreview {
    pub(super) fn new(before: &List, after: &List, in_file: &HashSet<String>, now: Time) -> Self {
        let mut preview = Self { unsettled_rules: unsettled_rules(after), ..Self::default() };
        let listed = listed(after, in_file);
        for pool in after.pools() {
            let is_in_file = in_file.contains(&pool.spec.code);
            let Some(old) = before.pool_by_code(&pool.spec.code) else {
                preview.new_pools.push(Occupancy::of(after, pool));
                continue;
            };
            if is_in_file && old.spec == pool.spec {
                preview.unchanged += 1;
            } else if is_in_file {
                preview.changed += 1;
                preview.changes.extend(changes(&old.spec, &pool.spec));
            }
            match (before.is_cancelled(old.id), after.is_cancelled(pool.id)) {
                (false, true) => preview.cancelled.push(Occupancy::of(before, old)),
                (true, true) if is_in_file => preview.still_cancelled.push(Occupancy::of(after, pool)),
                (_, false) if !listed.contains(&pool.id) => preview.missing.push(Occupancy::of(after, pool)),
                _ => {}
            }
        }
        preview.created = preview.new_pools.len();
        if preview.created + preview.changed + preview.cancelled.len() > 0 {
            preview.over_capacity = over_capacity(before, after);
            preview.promoted = Affected::promoted(before, after);
            preview.unqualified = Affected::newly_unqualified(before, after, now);
            preview.unsettled_again = unsettled_again(before, after, &preview.changes);
        }
        preview
    }
}

/// The file's pools and those that they lie within, since cancelling a parent would cancel them too.
pub(super) fn listed(list: &List, in_file: &HashSet<String>) -> HashSet<PoolId> {
    let outwards = |pool: &Pool| std::iter::successors(Some(pool.id), |pool| list.pool(*pool).parent);
    in_file.iter().filter_map(|code| list.pool_by_code(code)).flat_map(outwards).collect()
}

impl Occupancy {
    fn of(list: &List, Pool { id, spec, .. }: &Pool) -> Self {
        let counts = list.counts(*id);
        let (enrolled, waiting) = (counts.taken + counts.held, counts.waiting);
        Self { code: spec.code.clone(), label: spec.label(), capacity: spec.capacity, enrolled, waiting }
    }

    fn excess(&self) -> Seats {
        self.capacity.map_or(Seats::NONE, |capacity| self.enrolled - capacity)
    }
}

fn changes(old: &PoolSpec, new: &PoolSpec) -> Vec<FieldChange> {
    let (olds, news) = (json!(old), json!(new));
    let differing = news.as_object().into_iter().flatten().filter(|(field, value)| olds[field] != **value);
    let change = |(field, value): (&String, &Value)| FieldChange {
        code: new.code.clone(),
        label: new.label(),
        field: field.clone(),
        old: olds[field].clone(),
        new: value.clone(),
    };
    differing.map(change).collect()
}

/// A new cross-list can be over its cap from the start, so this compares excess and not capacity.
fn over_capacity(before: &List, after: &List) -> Vec<Occupancy> {
    let old_excess =
        |code: &str| before.pool_by_code(code).map_or(Seats::NONE, |old| Occupancy::of(before, old).excess());
    after.pools().map(|pool| Occupancy::of(after, pool)).filter(|pool| pool.excess() > old_excess(&pool.code)).collect()
}

fn unsettled_rules(list: &List) -> Vec<UnsettledRule> {
    let mut by_text = BTreeMap::new();
    for rule in list.unsettled_rules() {
        let first = || UnsettledRule {
            field: rule.requisite,
            text: rule.text.to_owned(),
            reason: rule.doubt.to_string(),
            pools: Vec::new(),
        };
        by_text.entry((rule.requisite, rule.text)).or_insert_with(first).pools.push(rule.pool.spec.code.clone());
    }
    let mut rules: Vec<_> = by_text.into_values().collect();
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.pools.len()));
    rules
}

fn unsettled_again(before: &List, after: &List, changes: &[FieldChange]) -> Vec<FieldChange> {
    fn places(list: &List) -> HashSet<(&str, &str)> {
        list.unsettled_rules().map(|rule| (rule.pool.spec.code.as_str(), rule.requisite.as_str())).collect()
    }
    let newly = &places(after) - &places(before);
    changes.iter().filter(|change| newly.contains(&(&change.code, &change.field))).cloned().collect()
}
