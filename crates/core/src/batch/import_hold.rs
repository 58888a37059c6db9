//! Keeping newcomers behind the people in a file, while an import takes those in step by step.

use std::time::Duration;

use super::Batch;
use crate::action::Action;
use crate::command::{Command, Outcome};
use crate::event::Actor;
use crate::list::ImportHold;

impl ImportHold {
    /// How long it lasts unless it is renewed, and so how long a crashed import keeps anyone waiting.
    pub const LEASE: Duration = Duration::from_secs(10);
}

impl Batch {
    /// Whether some commands [must wait](Self::must_wait).
    pub fn is_keeping_back(&self) -> bool {
        self.list.import.is_some() || self.list.is_opening()
    }

    /// Whether the command could take a place or a seat ahead of someone whom a running import or opening has yet to
    /// reach, and so must be kept until that has ended. A second import waits for the first.
    pub fn must_wait(&self, command: &Command) -> bool {
        let Some(hold) = self.list.import else { return self.list.is_opening() && command.waits_for_opening() };
        match command {
            Command::HoldForImport { import } => *import != hold.import,
            Command::Join(signup) => !signup.imported,
            Command::SubmitCart { .. } | Command::Decide { .. } | Command::Invite { .. } | Command::Draw(_) => true,
            Command::Entry { action: Action::Edit(edit), .. } => !edit.request.is_empty(),
            Command::Entry { action, .. } => action.kind().guards().takes_a_turn,
            _ => false,
        }
    }

    pub(super) fn hold_for_import(&mut self, import: u64) -> Outcome {
        self.list.import = Some(ImportHold { import, until: self.now.plus(ImportHold::LEASE) });
        Outcome::Done
    }

    /// Free seats may belong to people whom the import never reached, so they are kept until staff have seen to it.
    pub(super) fn end_lapsed_import(&mut self) {
        let has_lapsed = self.list.import.take_if(|hold| hold.until <= self.now).is_some();
        let settings = self.list.settings();
        if has_lapsed && !settings.paused && (settings.walk_in || settings.grants_automatically()) {
            let events = self.changes.events.len();
            self.set_paused(Actor::System, true);
            self.mark_imported(events, self.changes.messages.len());
        }
    }

    pub(super) fn release_import(&mut self, import: u64) -> Outcome {
        self.list.import.take_if(|hold| hold.import == import);
        Outcome::Done
    }
}
