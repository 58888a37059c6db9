//! People who join separately and go together.
//!
//! The waiting members of a group are granted all at once or not at all, at the turn of the last of them, so that
//! nobody gains a place by joining one. Groups that ask for the same things have the same *shape*, and a free seat is
//! tried once for each shape instead of once for each group.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use smallvec::{SmallVec, smallvec};
use thin_vec::ThinVec;

use super::lines::LaneKey;
use super::{List, Terms};
use crate::ask::Choice;
use crate::entry::{Entry, Order};
use crate::id::{EntryId, PoolId, Seats};
use crate::status::Status;
use crate::time::Time;

/// The lane of each member, sorted.
type Shape = Arc<[LaneKey]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Groups {
    /// By the group's id in lower case, in line order.
    members: OrdMap<String, Vec<(Order, LaneKey)>>,
    turns: OrdMap<Shape, OrdSet<Order>>,
    shapes: OrdMap<LaneKey, OrdSet<Shape>>,
}

impl Groups {
    pub fn insert(&mut self, group: &str, order: Order, lane: LaneKey) {
        self.edit(group, |members| members.insert(members.partition_point(|(other, _)| *other < order), (order, lane)));
    }

    pub fn remove(&mut self, group: &str, order: Order) {
        self.edit(group, |members| members.retain(|(other, _)| *other != order));
    }

    fn edit(&mut self, group: &str, edit: impl FnOnce(&mut Vec<(Order, LaneKey)>)) {
        let id = group.to_lowercase();
        let mut members = self.members.remove(&id).unwrap_or_default();
        if let Some((turn, shape)) = summary(&members)
            && take_from(&mut self.turns, &shape, &turn)
        {
            for lane in shape.iter() {
                take_from(&mut self.shapes, lane, &shape);
            }
        }
        edit(&mut members);
        let Some((turn, shape)) = summary(&members) else { return };
        for lane in shape.iter() {
            self.shapes.entry(lane.clone()).or_default().insert(shape.clone());
        }
        self.turns.entry(shape).or_default().insert(turn);
        self.members.insert(id, members);
    }

    fn of(&self, group: Option<&str>) -> &[(Order, LaneKey)] {
        group.and_then(|group| self.members.get(&group.to_lowercase())).map_or(&[], Vec::as_slice)
    }

    fn shapes_in(&self, lane: &LaneKey) -> impl Iterator<Item = (&Shape, &OrdSet<Order>)> + use<'_> {
        self.shapes.get(lane).into_iter().flatten().filter_map(|shape| Some((shape, self.turns.get(shape)?)))
    }
}

fn summary(members: &[(Order, LaneKey)]) -> Option<(Order, Shape)> {
    let mut shape: Vec<_> = members.iter().map(|(_, lane)| lane.clone()).collect();
    shape.sort();
    Some((members.last()?.0, shape.into()))
}

/// Whether that left the key with nothing, and so removed it.
fn take_from<K: Ord + Clone, V: Ord + Clone>(map: &mut OrdMap<K, OrdSet<V>>, key: &K, value: &V) -> bool {
    let is_empty = map.get_mut(key).is_some_and(|values| values.remove(value).is_some() && values.is_empty());
    is_empty && map.remove(key).is_some()
}

type Grants = SmallVec<[(EntryId, ThinVec<PoolId>); 1]>;

/// The grants that one turn makes: an entry's, or its whole group's.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    pub turn: Order,
    pub grants: Grants,
}

impl Seating {
    pub fn pools(&self) -> impl Iterator<Item = PoolId> {
        self.grants.iter().flat_map(|(_, seats)| seats).copied()
    }
}

impl List {
    /// The members of a group who are waiting, in line order.
    pub fn waiting_in_group(&self, group: &str) -> impl Iterator<Item = &Arc<Entry>> + use<'_> {
        self.lines.groups.of(Some(group)).iter().filter_map(|(order, _)| self.entry(order.entry))
    }

    /// The others in an entry's group who are waiting.
    pub fn companions(&self, entry: &Entry) -> impl Iterator<Item = &Arc<Entry>> + use<'_> {
        let (members, own) = (self.lines.groups.of(entry.group()), entry.id);
        members.iter().filter(move |(order, _)| order.entry != own).filter_map(|(order, _)| self.entry(order.entry))
    }

    /// Where in line a waiting entry is served: at its own place, or at that of the last of its group.
    pub(crate) fn turn(&self, entry: &Entry) -> Order {
        self.lines.groups.of(entry.group()).last().map_or_else(|| self.order(entry), |(order, _)| *order)
    }

    /// The seats that a waiting entry could be granted now, together with those of its companions.
    pub(crate) fn seating(&self, entry: &Entry, terms: Terms) -> Option<Seating> {
        let turn = self.turn(entry);
        let grants = match self.companions(entry).next() {
            None => smallvec![(entry.id, self.seats_for(entry, terms)?)],
            Some(_) => self.seat_together(entry, |trial, member, pools| {
                trial.may_take(member, pools, terms) && self.is_open(member, turn, pools, terms)
            })?,
        };
        Some(Seating { turn, grants })
    }

    /// The best-placed group with a member in this lane, ahead of `bound`, that can have its seats now.
    pub(super) fn first_group_to_fit(&self, lane: &LaneKey, bound: Option<Order>, terms: Terms) -> Option<Seating> {
        self.lines.groups.shapes_in(lane).fold(None, |first: Option<Seating>, (_, turns)| {
            let bound = first.as_ref().map(|first| first.turn).or(bound);
            let ahead = turns.iter().take_while(|turn| bound.is_none_or(|bound| **turn < bound));
            let mut lasts = ahead.filter_map(|turn| self.entry(turn.entry)).peekable();
            let has_room = |trial: &Self, member: &Entry, pools: &[PoolId]| {
                trial.fits(pools, member.ask.party_size, None) && self.is_on_offer(pools, terms)
            };
            let is_worth_trying = lasts.peek().is_some_and(|last| self.seat_together(last, has_room).is_some());
            is_worth_trying.then(|| lasts.find_map(|last| self.seating(last, terms))).flatten().or(first)
        })
    }

    /// The turn of the first group in this lane whose members all pass the test, and the seats that they ask of it.
    pub(super) fn head_group(&self, lane: &LaneKey, test: impl Fn(&Entry) -> bool) -> Option<(Order, Seats)> {
        let heads = self.lines.groups.shapes_in(lane).filter_map(|(shape, turns)| {
            let passes = |last: &&Arc<Entry>| test(last) && self.companions(last).all(|member| test(member));
            let last = turns.iter().filter_map(|turn| self.entry(turn.entry)).find(passes)?;
            Some((self.order(last), shape.iter().filter(|other| *other == lane).map(|_| lane.ask.party_size).sum()))
        });
        heads.min()
    }

    /// Seats the members one after another, those with the least choice first. Whoever leaves the choice open gets a
    /// pool that starts when the others' do.
    fn seat_together(&self, entry: &Entry, usable: impl Fn(&Self, &Entry, &[PoolId]) -> bool) -> Option<Grants> {
        let mut members: Vec<&Entry> = self.companions(entry).map(Arc::as_ref).chain([entry]).collect();
        members.sort_by_cached_key(|member| {
            let choices = matches!(member.ask.choice, Choice::Wants(_)).then(|| self.serving(&member.ask).len());
            (choices, Reverse(member.ask.party_size), member.id)
        });
        let start_of = |pool: &PoolId| self.pool(*pool).spec.starts_at;
        let mut starts: BTreeSet<Option<Time>> = self.serving(&members[0].ask).iter().map(start_of).collect();
        if starts.is_empty() {
            starts.insert(None);
        }
        starts.into_iter().find_map(|start| {
            let mut trial = self.clone();
            let seat = |member: &&Entry| {
                let is_named = matches!(member.ask.choice, Choice::Pools(_));
                let is_in_step = |pools: &[PoolId]| is_named || pools.iter().all(|pool| start_of(pool) == start);
                let seats = self.find_seats(&member.ask, |pools| is_in_step(pools) && usable(&trial, member, pools))?;
                let mut seated = Entry { status: Status::Joined, granted: seats.clone(), ..Entry::clone(member) };
                seated.set_blocks(trial.blocks_filled_by(member, &seats, None).0);
                trial.put_entry(seated);
                Some((member.id, seats))
            };
            members.iter().map(seat).collect()
        })
    }
}
