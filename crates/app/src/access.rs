//! Who may make each change to a list, whichever way it is asked for.

use seatline_core::{Action, ActionKind, AddressNews, Capability, Command, Correction, Edit, Invitees, Role};
use seatline_core::{EntryId, List};

use crate::entries::with_companions;

struct Rule {
    least_role: Role,
    is_for_guests: bool,
}

/// A host serves people. Changing the order, or passing judgement on someone, is a manager's.
fn rule(kind: ActionKind) -> Rule {
    use ActionKind::*;
    let (least_role, is_for_guests) = match kind {
        Confirm | Accept | Decline | Cancel | SwapForAny | Reply => (Role::Host, true),
        Write | Forewarn => (Role::Host, false),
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
            let Edit { request, metadata, consent, accepts_texts, is_on_leaderboard, .. } = Edit::clone(edit);
            let contact = Correction { language: edit.contact.language.clone(), ..Correction::default() };
            **edit == Edit { contact, request, metadata, consent, accepts_texts, is_on_leaderboard, ..Edit::default() }
        }
        Command::Entry { action, .. } => rule(action.kind()).is_for_guests,
        Command::Join(_) | Command::SendLinks(_) | Command::SendSignInLink(_) | Command::AdmitFaculty(_) => true,
        _ => false,
    }
}

pub(crate) fn least_role(list: &List, command: &Command) -> Role {
    let is_for_hosts = match command {
        Command::Entry { id, action: Action::Edit(edit), .. } => return least_role_to_edit(list, *id, edit),
        Command::Entry { id, action: Action::Invite, .. } => is_few(with_companions(list, [*id]).len()),
        Command::Entry { action, .. } => return least_role_for(action.kind()),
        Command::Join(signup) => signup.tier == 0,
        Command::Invite { whom, .. } => match whom {
            Invitees::Top(count) => is_few(*count),
            Invitees::Chosen(entries) => is_few(with_companions(list, entries.iter().copied()).len()),
            Invitees::NextFor(_) => true,
        },
        // Opening and closing the door.
        Command::UpdateList(patch) => {
            let is_door = patch.settings.keys().all(|name| matches!(name.as_str(), "open" | "opens_at"));
            is_door && patch.name.is_none() && patch.time_zone.is_none()
        }
        Command::Close | Command::HearOfAddress { news: AddressNews::Mended, .. } => true,
        // Reception puts up a slot that has come free.
        Command::CreatePool(_) => list.head().preset.has(Capability::Appointments),
        Command::UpdatePool { .. }
        | Command::Archive(_)
        | Command::SetImage(..)
        | Command::HearOfAddress { .. }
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
        | Command::Decide { .. }
        | Command::Settle { .. }
        | Command::AdmitFaculty(_)
        | Command::SendSignInLink(_)
        | Command::SendLinks(_)
        | Command::Forget(_) => false,
    };
    if is_for_hosts { Role::Host } else { Role::Manager }
}

pub(crate) fn is_few(entries: usize) -> bool {
    Role::Host.most_at_once().is_none_or(|most| entries <= most)
}

/// A new address takes the place away from whoever had the old one, and a group moves a turn. A host may give a contact
/// to someone who has none, and put right a number that they took down at the stand.
pub fn least_role_to_edit(list: &List, entry: EntryId, edit: &Edit) -> Role {
    // An entry that has ended is not in memory, and is taken to have both.
    let person = list.entry(entry).and_then(|entry| list.person(entry.person));
    let (has_email, has_phone) = person.map_or((true, true), |person| (person.has_email, person.has_phone));
    let is_a_walk_in = list.settings().host_stand && !has_email;
    let changes_contact = edit.contact.email.is_some() || edit.contact.phone.is_some() && !is_a_walk_in;
    let changes_order = edit.boost.is_some() || edit.tier.is_some() || edit.weight.is_some() || edit.group.is_some();
    if changes_order || changes_contact && (has_email || has_phone) { Role::Manager } else { Role::Host }
}
