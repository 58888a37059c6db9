//! What a member of staff may do.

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
