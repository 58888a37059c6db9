//! Adding entries, and doing things to them.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use seatline_core::Order;
use seatline_core::{
    Action, Command, Details, DetailsChange, Edit, Effect, Entry, EntryId, Invalid, Invitees, List, Outcome,
};
use seatline_engine::{Described, Engine, Links};
use seatline_store::Annotations;

use crate::new_entry::NewEntry;
use crate::{Done, UseCase};

/// An entry as a use case left it, even if the same batch has changed it since.
pub struct Acted {
    pub entry: Arc<Entry>,
    pub position: Option<u32>,
    pub effect: Effect,
}

impl Acted {
    pub(crate) fn read(outcome: Outcome) -> Option<Self> {
        let Outcome::Entry { entry, position, effect } = outcome else { return None };
        Some(Self { entry, position, effect })
    }
}

/// For staff, a backend or a student. A guest's own signup goes through [`Caller::join`](crate::Caller::join).
pub fn add(engine: &Engine, links: &Links, list: &List, new: NewEntry) -> Result<UseCase<Acted>, Invalid> {
    Ok(UseCase::new(Command::Join(Box::new(new.into_signup(engine, links, list)?)), Acted::read))
}

/// The note goes on the record with the change.
pub fn act(id: EntryId, action: Action, note: Option<String>) -> UseCase<Acted> {
    UseCase::new(Command::Entry { id, action, note }, Acted::read)
}

/// These entries, and then the others who would be invited with them.
pub fn with_companions(list: &List, entries: impl IntoIterator<Item = EntryId>) -> Vec<EntryId> {
    let (chosen, mut seen) = (Vec::from_iter(entries), BTreeSet::new());
    let others = chosen.iter().filter_map(|id| list.entry(*id)).flat_map(|entry| list.companions(entry));
    chosen.iter().copied().chain(others.map(|other| other.id)).filter(|id| seen.insert(*id)).collect()
}

/// One action for several entries, each with its id, in an order in which none is affected by an earlier one.
pub fn act_on_each<'a>(
    list: &List,
    entries: impl IntoIterator<Item = &'a Entry>,
    action: &Action,
    note: Option<&str>,
) -> Vec<(EntryId, UseCase<Acted>)> {
    let mut entries = Vec::from_iter(entries);
    match action {
        Action::Boost { places: 0.. } => entries.sort_by_key(|entry| list.order(entry)),
        Action::Boost { .. } | Action::Front => entries.sort_by_key(|entry| Reverse(list.order(entry))),
        // A seat that is freed must not go to someone whose own turn here is still to come.
        _ => entries.sort_by_key(|entry| entry.status.holds_seats()),
    }
    let actions = match action {
        Action::Boost { places } if entries.len() > 1 => boosts_in_step(list, &entries, *places),
        _ => vec![action.clone(); entries.len()],
    };
    let use_case = |(entry, action): (&&Entry, _)| (entry.id, act(entry.id, action, note.map(str::to_owned)));
    entries.iter().zip(actions).map(use_case).collect()
}

/// `entries` begin with the one who leads the move. Each stops short of the one before, so they keep their order.
fn boosts_in_step(list: &List, entries: &[&Entry], places: i32) -> Vec<Action> {
    let mut leader: Option<Order> = None;
    let mut boost_of = |entry: &Entry| {
        let order_with = |boost| list.order(&Entry { boost, ..entry.clone() });
        let mut boost = entry.boost.saturating_add(list.boost_for_places(entry, places));
        if let Some(leader) = leader {
            let has_passed = |boost| (order_with(boost) < leader) == (places >= 0);
            if has_passed(boost) {
                boost -= leader.score - order_with(boost).score;
            }
            if has_passed(boost) {
                boost -= places.signum();
            }
        }
        leader = Some(order_with(boost));
        Some(boost)
    };
    entries.iter().map(|entry| Action::Edit(Box::new(Edit { boost: boost_of(entry), ..Edit::default() }))).collect()
}

/// The first step of [`Caller::invite`](crate::Caller::invite), to preview it by. It gives how many were invited.
pub fn invite_top(count: usize) -> UseCase<usize> {
    inviting(Invitees::Top(count))
}

pub fn invite_chosen(entries: Vec<EntryId>) -> UseCase<usize> {
    inviting(Invitees::Chosen(entries))
}

fn inviting(whom: Invitees) -> UseCase<usize> {
    let read = |outcome| if let Outcome::Invited { count, .. } = outcome { Some(count) } else { None };
    UseCase::new(Command::Invite { whom, note: None }, read)
}

impl Done<Acted> {
    /// Describes a newcomer's entry from what its own batch wrote, which saves every signup a query. `None` if
    /// anything about it is older than that, or was changed again in the batch.
    pub fn describe_newcomer(&self) -> Option<Described> {
        let (changes, entry) = (&self.changes, &self.value.entry);
        changes.entries.get(&entry.id).filter(|change| change.before.is_none() && change.after == *entry)?;
        let (_, contact) = changes.contacts.iter().rfind(|(id, _)| *id == entry.person)?;
        let details = match changes.details.iter().filter(|(id, _)| *id == entry.id).collect::<Vec<_>>()[..] {
            [] => Details::default(),
            [(_, DetailsChange::Merge(details))] => Details::clone(details),
            _ => return None,
        };
        let mut annotations = Annotations { details, ..Annotations::default() };
        changes.events.iter().filter(|event| event.entry == Some(entry.id)).for_each(|event| annotations.note(event));
        let referrer_code = match entry.referrer {
            Some(referrer) => Some(self.list.entry(referrer)?.code),
            None => None,
        };
        Some(Described { entry: entry.clone(), contact: contact.clone(), annotations, referrer_code })
    }
}
