//! Who may make each change to a list, whichever way it is asked for.

use seatline_core::{Action, ActionKind, Capability, Command, Correction, Edit, Head, Invitees, Role};

struct Rule {
    least_role: Role,
    is_for_guests: bool,
}

/// A host serves people. Changing the order, or passing judgement on someone, is a manager's.
fn rule(kind: ActionKind) -> Rule {
    use ActionKind::*;
    let (least_role, is_for_guests) = match kind {
        Confirm | Accept | Decline | Cancel => (Role::Host, true),
        Invite | Extend | Reach | Call | Seat | Move | NoShow | Undo | Swap | Finish | Reinstate | Edit => {
            (Role::Host, false)
        }
        Subscribe | Erase => (Role::Manager, true),
        Boost | Front | Tier | Disqualify | ReviewReferral | ReviewPriority | Redeem => (Role::Manager, false),
        Remove | Supplement | Reroute | Anonymise => (Role::Manager, false),
    };
    Rule { least_role, is_for_guests }
}

pub fn least_role_for(kind: ActionKind) -> Role {
    rule(kind).least_role
}

/// Which entry is theirs is settled by their link.
pub(crate) fn is_for_guests(command: &Command) -> bool {
    match command {
        Command::Entry { action: Action::Edit(edit), .. } => {
            let contact = Correction { language: edit.contact.language.clone(), ..Correction::default() };
            **edit == Edit { contact, ..Edit::default() }
        }
        Command::Entry { action, .. } => rule(action.kind()).is_for_guests,
        Command::Join(_) | Command::SendLinks(_) | Command::SendSignInLink(_) => true,
        _ => false,
    }
}

pub(crate) fn least_role(head: &Head, command: &Command) -> Role {
    let is_for_hosts = match command {
        Command::Entry { action: Action::Edit(edit), .. } => {
            edit.boost.is_none() && edit.tier.is_none() && edit.weight.is_none()
        }
        Command::Entry { action, .. } => return least_role_for(action.kind()),
        Command::Join(signup) => signup.tier == 0,
        Command::Invite { whom, .. } => match whom {
            Invitees::Top(count) => is_few(*count),
            Invitees::Chosen(entries) => is_few(entries.len()),
            Invitees::NextFor(_) => true,
        },
        // Opening and closing the door.
        Command::UpdateList(patch) => {
            let is_door = patch.settings.keys().all(|name| matches!(name.as_str(), "open" | "opens_at"));
            is_door && patch.name.is_none() && patch.time_zone.is_none()
        }
        Command::Close => true,
        // Reception puts up a slot that has come free.
        Command::CreatePool(_) => head.preset.has(Capability::Appointments),
        Command::UpdatePool { .. }
        | Command::Release { .. }
        | Command::ImportPools { .. }
        | Command::Arrive(_)
        | Command::HoldForImport { .. }
        | Command::ReleaseImport { .. }
        | Command::PutStudent(_)
        | Command::AddStudent(_)
        | Command::Draw(_)
        | Command::Account { .. }
        | Command::SubmitCart { .. }
        | Command::SendSignInLink(_)
        | Command::SendLinks(_)
        | Command::Forget(_) => false,
    };
    if is_for_hosts { Role::Host } else { Role::Manager }
}

pub(crate) fn is_few(entries: usize) -> bool {
    Role::Host.most_at_once().is_none_or(|most| entries <= most)
}
