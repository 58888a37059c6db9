//! The least role that each change to a list needs, whichever way it is asked for.

use seatline_core::{Action, Capability, Command, Head, Invitees, Role};

pub(crate) fn least_role(head: &Head, command: &Command) -> Role {
    let is_for_hosts = match command {
        Command::Entry { action, .. } => is_for_hosts(action),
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

/// A host serves people. Changing the order, or passing judgement on someone, is a manager's.
fn is_for_hosts(action: &Action) -> bool {
    match action {
        Action::Confirm
        | Action::Accept { .. }
        | Action::Decline { .. }
        | Action::Extend { .. }
        | Action::Reach { .. }
        | Action::Call { .. }
        | Action::Seat { .. }
        | Action::Move { .. }
        | Action::NoShow
        | Action::Undo(_)
        | Action::Swap { .. }
        | Action::Cancel
        | Action::Finish
        | Action::Reinstate => true,
        Action::Edit(edit) => edit.boost.is_none() && edit.tier.is_none() && edit.weight.is_none(),
        Action::Redeem { .. }
        | Action::Remove { .. }
        | Action::Supplement { .. }
        | Action::Disqualify
        | Action::ReviewReferral(_)
        | Action::ReviewPriority { .. }
        | Action::Subscribe(_)
        | Action::Reroute { .. }
        | Action::Erase
        | Action::Anonymise => false,
    }
}
