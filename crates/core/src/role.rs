//! What a member of staff, or an API key, may do.

use std::collections::BTreeSet;

use crate::id::ListId;
use crate::word::words;

words! {
    /// Each role may do all that those before it may.
    pub enum Role {
        /// Reads entries and reports.
        Viewer = "viewer",
        /// Looks after people one at a time: adds them, invites them and answers for them.
        Host = "host",
        /// Runs the list: its order, settings, pools, messages, imports and exports.
        Manager = "manager",
        /// Decides who else has access, where data is sent and how long it is kept.
        Owner = "owner",
    }
}

/// How far an API key reaches. The default is everywhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// `None` for every list, including those that are made later.
    pub lists: Option<BTreeSet<ListId>>,
    pub is_read_only: bool,
}

impl Scope {
    pub fn covers(&self, list: ListId) -> bool {
        self.lists.as_ref().is_none_or(|lists| lists.contains(&list))
    }

    pub fn is_full(&self) -> bool {
        *self == Self::default()
    }

    /// Whoever holds a guest's link or a webhook's secret can act with it, so a key that may only read sees neither.
    pub fn sees_credentials(&self) -> bool {
        !self.is_read_only
    }

    /// The role whose view of sensitive answers the key has.
    pub fn role(&self) -> Role {
        if self.is_read_only { Role::Viewer } else { Role::Owner }
    }
}

impl Role {
    /// How many entries one action may reach. A host serves the next few; a batch is a manager's decision.
    pub fn most_at_once(self) -> Option<usize> {
        (self < Self::Manager).then_some(10)
    }
}
