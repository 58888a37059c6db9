//! Making a list read-only.

use super::Batch;
use crate::account::AccountChange;
use crate::action::Action;
use crate::command::{Command, Outcome};
use crate::event::{Actor, EventKind};
use crate::fault::Fault;
use crate::list::Head;
use crate::refusal::Refusal;
use crate::revision::Revision;
use crate::settings::Archive;

impl Batch {
    /// It stays closed when it is taken out of the archive.
    pub(super) fn archive(&mut self, actor: Actor, is_archived: bool) -> Outcome {
        let mut head = Head::clone(self.list.head());
        if head.settings.archived.is_some() != is_archived {
            head.settings.archived = is_archived.then_some(Archive { at: self.now, notify: !self.is_silent });
            (head.settings.open, head.settings.drip) = (false, None);
            self.list.put_head(head.scheduled(self.now));
            self.record_head(EventKind::ListChanged, actor);
            let values = Some([(!is_archived).into(), is_archived.into()]);
            self.revised([Revision { field: "archived".into(), values }].into());
            self.needs_review = true;
        }
        Outcome::Done
    }

    /// People can still get at their data, have it erased, and stop their mail.
    pub(super) fn refuse_if_archived(&self, command: &Command) -> Result<(), Refusal> {
        use AccountChange::{ChooseLanguage, RevokeSignIns, SignOut, UseSignInLink};
        let is_allowed = self.list.settings().archived.is_none()
            || matches!(
                command,
                Command::Archive(_)
                    | Command::Forget(_)
                    | Command::SendLinks(_)
                    | Command::SendSignInLink(_)
                    | Command::AdmitFaculty(_)
                    | Command::HearOfAddress { .. }
                    | Command::ReleaseImport { .. }
                    | Command::Account {
                        change: UseSignInLink { .. } | SignOut(_) | RevokeSignIns | ChooseLanguage(_),
                        ..
                    }
                    | Command::Entry { action: Action::Erase | Action::Anonymise | Action::Subscribe(_), .. }
            );
        if is_allowed { Ok(()) } else { Err(Fault::ListArchived.into()) }
    }
}
