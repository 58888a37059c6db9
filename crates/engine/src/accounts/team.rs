//! Who holds which role, on the site or on one list.
//!
//! Whoever is shown an account's password link can become that account. So a list's owner is shown one only for an
//! account that reaches no further than their list, and such an account loses its password before it gains more.

use seatline_core::{Actor, Email, Invalid, ListId, Rejection, Role, StaffId};
use seatline_store::{Staff, Transaction};

use super::{Handover, INVITATION_LINK, PasswordLink, RESET_LINK, refuse, tidy_name};
use crate::Result;
use crate::parts::Accounts;

const NOBODY: Rejection = Rejection::NotFound("member of staff");

/// Where a role holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Site,
    List(ListId),
}

impl Place {
    pub fn list(self) -> Option<ListId> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// The role that was given here, apart from any that comes from the site.
    pub fn role_of(self, staff: &Staff) -> Option<Role> {
        self.list().map_or(staff.role, |list| staff.list_roles.get(&list).copied())
    }

    /// Every account belongs to the site, with a role there or without.
    pub fn includes(self, staff: &Staff) -> bool {
        self == Self::Site || self.role_of(staff).is_some()
    }

    fn set_role(self, tx: &Transaction<'_>, staff: StaffId, role: Option<Role>) -> seatline_store::Result<()> {
        match self {
            Self::Site => tx.accounts().set_site_role(staff, role),
            Self::List(list) => tx.accounts().set_list_role(staff, list, role),
        }
    }

    fn would_lose_last_owner(self, tx: &Transaction<'_>, staff: &Staff) -> seatline_store::Result<bool> {
        let is_owner = |other: &Staff| {
            other.id != staff.id && self.role_of(other).max(other.role) == Some(Role::Owner)
                || self != Self::Site && other.role == Some(Role::Owner)
        };
        Ok(self.role_of(staff) == Some(Role::Owner) && !tx.accounts().all_staff()?.iter().any(is_owner))
    }

    fn describe(self, role: Option<Role>) -> String {
        let place = if self == Self::Site { "the whole site" } else { "the list" };
        role.map_or_else(|| format!("no role on {place}"), |role| format!("the {role} role on {place}"))
    }
}

/// Who is changing a team, and how any link that follows is handed over.
#[derive(Clone)]
pub struct Appointment {
    pub actor: Actor,
    pub place: Place,
    pub handover: Handover,
}

impl Appointment {
    fn is_by_site_owner(&self, tx: &Transaction<'_>) -> seatline_store::Result<bool> {
        match self.actor {
            Actor::Staff(id) => Ok(tx.accounts().staff(id)?.is_some_and(|staff| staff.role == Some(Role::Owner))),
            actor => Ok(actor == Actor::CommandLine),
        }
    }

    fn member(&self, tx: &Transaction<'_>, id: StaffId) -> seatline_store::Result<Option<Staff>> {
        Ok(tx.accounts().staff(id)?.filter(|staff| self.place.includes(staff)))
    }

    fn would_widen(&self, staff: &Staff, role: Option<Role>) -> bool {
        role.is_some() && staff.confined_to.is_some_and(|list| self.place != Place::List(list))
    }
}

pub enum Added {
    /// They go on signing in as they did.
    AsTheyWere,
    /// They must set a password. The link is here unless it is being mailed.
    Invited(Option<PasswordLink>),
}

fn named(staff: &Staff) -> String {
    format!("{} ({})", staff.name, staff.email.as_str())
}

fn last_owner() -> Invalid {
    Invalid::new("role", "cannot be taken from the last owner. Make someone else an owner first")
}

/// Shuts out whoever may have set the account's password.
fn release(tx: &Transaction<'_>, staff: StaffId) -> seatline_store::Result<()> {
    tx.accounts().confine_staff(staff, None)?;
    tx.accounts().remove_factors_of(staff)?;
    tx.accounts().set_password_hash(staff, None)
}

impl Accounts<'_> {
    /// Makes an account for the address unless it has one, which then keeps its name.
    pub async fn add_staff(self, by: Appointment, email: Email, name: &str, role: Option<Role>) -> Result<Added> {
        let name = tidy_name(name)?;
        self.change_accounts(move |tx, now| {
            let (existing, is_trusted) = (tx.accounts().staff_with_email(&email)?, by.is_by_site_owner(tx)?);
            let (id, name, needs_link) = match existing {
                Some(staff) if by.place.includes(&staff) => {
                    return refuse(Invalid::new("email", "is already on this team"));
                }
                Some(staff) if by.would_widen(&staff, role) => {
                    if !is_trusted {
                        let why = "is an account that only an owner of the whole site can add to another list";
                        return refuse(Invalid::new("email", why));
                    }
                    release(tx, staff.id)?;
                    (staff.id, staff.name, true)
                }
                Some(staff) => (staff.id, staff.name, false),
                None => {
                    let id = tx.accounts().add_staff(&email, &name, None, now)?;
                    if !is_trusted && matches!(by.handover, Handover::Shown) {
                        tx.accounts().confine_staff(id, by.place.list())?;
                    }
                    (id, name, true)
                }
            };
            by.place.set_role(tx, id, role)?;
            let what = format!("Added {name} ({}), with {}", email.as_str(), by.place.describe(role));
            tx.history().record_action(now, by.actor, by.place.list(), &what)?;
            Ok(Ok(match needs_link {
                true => Added::Invited(by.handover.issue(tx, id, now, INVITATION_LINK)?),
                false => Added::AsTheyWere,
            }))
        })
        .await
    }

    pub async fn change_role(self, by: Appointment, id: StaffId, role: Option<Role>) -> Result<Added> {
        self.change_accounts(move |tx, now| {
            let Some(staff) = by.member(tx, id)? else { return refuse(NOBODY) };
            if by.place.role_of(&staff) == role {
                return Ok(Ok(Added::AsTheyWere));
            }
            if by.place.would_lose_last_owner(tx, &staff)? {
                return refuse(last_owner());
            }
            by.place.set_role(tx, id, role)?;
            let what = format!("Gave {} {}", named(&staff), by.place.describe(role));
            tx.history().record_action(now, by.actor, by.place.list(), &what)?;
            if !by.would_widen(&staff, role) {
                return Ok(Ok(Added::AsTheyWere));
            }
            release(tx, id)?;
            Ok(Ok(Added::Invited(by.handover.issue(tx, id, now, INVITATION_LINK)?)))
        })
        .await
    }

    /// From the site, this closes the account.
    pub async fn remove_staff(self, by: Appointment, id: StaffId) -> Result<()> {
        self.change_accounts(move |tx, now| {
            let Some(staff) = by.member(tx, id)? else { return refuse(NOBODY) };
            if by.place.would_lose_last_owner(tx, &staff)? {
                return refuse(last_owner());
            }
            match by.place {
                Place::List(list) if staff.confined_to != Some(list) => tx.accounts().set_list_role(id, list, None)?,
                _ => tx.accounts().remove_staff(id, now)?,
            }
            tx.history()
                .record_action(now, by.actor, by.place.list(), &format!("Removed {} from the team", named(&staff)))
                .map(Ok)
        })
        .await
    }

    /// Their password works until the link is used. The link is returned unless it is being mailed.
    pub async fn issue_password_link(self, by: Appointment, id: StaffId) -> Result<Option<PasswordLink>> {
        self.change_accounts(move |tx, now| {
            let Some(staff) = by.member(tx, id)? else { return refuse(NOBODY) };
            let is_theirs = by.place.list().is_some_and(|list| staff.confined_to == Some(list));
            if matches!(by.handover, Handover::Shown) && !is_theirs && !by.is_by_site_owner(tx)? {
                return refuse(Invalid::new("link", "can be shown only to an owner of the whole site"));
            }
            tx.history().record_action(
                now,
                by.actor,
                by.place.list(),
                &format!("Made a password link for {}", named(&staff)),
            )?;
            let lifetime = if staff.password_hash.is_some() { RESET_LINK } else { INVITATION_LINK };
            by.handover.issue(tx, id, now, lifetime).map(Ok)
        })
        .await
    }
}
