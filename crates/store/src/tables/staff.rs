//! `staff`, and their `staff_roles` on single lists.

use std::collections::BTreeMap;

use seatline_core::{Email, ListId, Role, StaffId, Time};

use super::counters::Counted;
use crate::journal::{Fact, Mark};
use crate::parts::AccountTables;
use crate::sql::{Conflict, Table, values};
use crate::value::Value;
use crate::{Error, Result};

const ROLES: Table = Table { name: "staff_roles", key_columns: 2, columns: &["staff_id", "list_id", "role"] };
#[derive(Clone, PartialEq, Eq)]
pub struct Staff {
    pub id: StaffId,
    pub email: Email,
    pub name: String,
    pub password_hash: Option<String>,
    /// Holds on every list, and over the site itself.
    pub role: Option<Role>,
    pub list_roles: BTreeMap<ListId, Role>,
    /// The list whose owner was shown the account's password link, and so may know its password.
    pub confined_to: Option<ListId>,
}

impl Staff {
    pub fn role_on(&self, list: ListId) -> Option<Role> {
        self.role.max(self.list_roles.get(&list).copied())
    }
}

impl AccountTables<'_> {
    /// Those who have not been removed, and who meet the condition.
    pub(super) fn staff_where(&self, condition: &str, parameters: &[Value<'_>]) -> Result<Vec<Staff>> {
        let statement = format!(
            "SELECT id, email, name, password_hash, role, confined_to FROM staff
             WHERE removed_at IS NULL AND {condition} ORDER BY id"
        );
        let mut found: Vec<_> = self.tx.all(&statement, parameters, |row| {
            Ok(Staff {
                id: row.take()?,
                email: row.take()?,
                name: row.take()?,
                password_hash: row.take()?,
                role: row.take()?,
                list_roles: BTreeMap::new(),
                confined_to: row.take()?,
            })
        })?;
        for staff in &mut found {
            let statement = "SELECT list_id, role FROM staff_roles WHERE staff_id = ?1";
            staff.list_roles =
                self.tx.all(statement, &values![staff.id], |row| Ok((row.take::<ListId>()?, row.take::<Role>()?)))?;
        }
        Ok(found)
    }

    /// Whether there is, or ever was, an account.
    pub fn has_staff(&self) -> Result<bool> {
        self.tx.exists("SELECT 1 FROM staff LIMIT 1", &[])
    }

    pub fn all_staff(&self) -> Result<Vec<Staff>> {
        self.staff_where("TRUE", &[])
    }

    pub fn staff(&self, id: StaffId) -> Result<Option<Staff>> {
        Ok(self.staff_where("id = ?1", &values![id])?.pop())
    }

    pub fn staff_with_email(&self, email: &Email) -> Result<Option<Staff>> {
        Ok(self.staff_where("lower(email) = lower(?1)", &values![email.as_str()])?.pop())
    }

    /// Also of someone who has been removed.
    pub fn staff_name(&self, id: StaffId) -> Result<Option<String>> {
        self.tx.one("SELECT name FROM staff WHERE id = ?1", &values![id], |row| row.take())
    }

    pub fn add_staff(&self, email: &Email, name: &str, role: Option<Role>, now: Time) -> Result<StaffId> {
        let statement =
            "INSERT INTO staff (id, email, name, role, created_at) VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id";
        self.tx
            .one(statement, &values![self.tx.site().new_id(Counted::Staff)?, email.as_str(), name, role, now], |row| {
                row.take()
            })?
            .ok_or_else(|| Error::Failed("the account got no id".into()))
    }

    pub fn set_list_role(&self, staff: StaffId, list: ListId, role: Option<Role>) -> Result<()> {
        self.tx.sql.execute("DELETE FROM staff_roles WHERE staff_id = ?1 AND list_id = ?2", &values![staff, list])?;
        self.tx.put(&ROLES, Conflict::Replace, role.map(|role| values![staff, list, role]))?;
        let Some(head) = self.tx.head(list)? else { return Ok(()) };
        self.tx.journal().journal([Fact::RoleSet {
            staff: self.staff_mark(staff)?,
            list: Some(Mark::of_list(head.salt)),
            role,
        }])
    }

    pub fn set_site_role(&self, staff: StaffId, role: Option<Role>) -> Result<()> {
        self.tx.sql.execute("UPDATE staff SET role = ?2 WHERE id = ?1", &values![staff, role])?;
        self.tx.journal().journal([Fact::RoleSet { staff: self.staff_mark(staff)?, list: None, role }])
    }

    /// How the journal knows the account.
    pub fn staff_mark(&self, staff: StaffId) -> Result<Mark> {
        let created_at =
            self.tx.one("SELECT created_at FROM staff WHERE id = ?1", &values![staff], |row| row.take())?;
        Ok(Mark::of_staff(staff, created_at.ok_or_else(|| Error::Damaged(format!("account {staff} has no row")))?))
    }

    pub fn confine_staff(&self, staff: StaffId, list: Option<ListId>) -> Result<()> {
        self.tx.sql.execute("UPDATE staff SET confined_to = ?2 WHERE id = ?1", &values![staff, list]).map(drop)
    }

    pub fn rename_staff(&self, staff: StaffId, name: &str) -> Result<()> {
        self.tx.sql.execute("UPDATE staff SET name = ?2 WHERE id = ?1", &values![staff, name]).map(drop)
    }

    pub fn remove_staff(&self, staff: StaffId, now: Time) -> Result<()> {
        self.tx.sql.execute("UPDATE staff SET removed_at = ?2, role = NULL WHERE id = ?1", &values![staff, now])?;
        self.tx.sql.execute("DELETE FROM staff_roles WHERE staff_id = ?1", &values![staff])?;
        self.set_password_hash(staff, None)?;
        self.remove_factors_of(staff)?;
        self.tx.journal().journal_at(now, [Fact::StaffRemoved { staff: self.staff_mark(staff)? }])
    }

    /// Ends all of their sessions and password links too.
    pub fn set_password_hash(&self, staff: StaffId, hash: Option<&str>) -> Result<()> {
        let statement = "SELECT password_hash FROM staff WHERE id = ?1 AND password_hash IS NOT NULL";
        let old = self.tx.one(statement, &values![staff], |row| row.take::<String>())?;
        self.tx.sql.execute("UPDATE staff SET password_hash = ?2 WHERE id = ?1", &values![staff, hash])?;
        let mut facts = self.delete_sign_ins("password_links WHERE staff_id = ?1", &values![staff])?;
        facts.extend(self.delete_sign_ins("staff_sessions WHERE staff_id = ?1", &values![staff])?);
        facts.extend(old.map(|old| Fact::PasswordEnded { password: Mark::of_credential(old.as_bytes()) }));
        self.tx.journal().journal(facts)
    }

    pub(super) fn end_all_sessions_and_password_links(&self) -> Result<()> {
        let links = self.delete_sign_ins("password_links", &[])?;
        self.tx.journal().journal(links.into_iter().chain(self.delete_sign_ins("staff_sessions", &[])?))
    }

    /// Ends the sessions, password links and second factors that have these marks, and counts them.
    pub fn end_sign_ins(&self, is_ended: impl Fn(&Mark) -> bool) -> Result<usize> {
        let mut ended = 0;
        for table in ["staff_sessions", "password_links", "staff_factors"] {
            let hashes: Vec<_> =
                self.tx.all(&format!("SELECT hash FROM {table}"), &[], |row| row.take::<[u8; 32]>())?;
            for hash in hashes.iter().filter(|hash| is_ended(&Mark::of_credential(*hash))) {
                ended += self.tx.sql.execute(&format!("DELETE FROM {table} WHERE hash = ?1"), &values![hash])?;
            }
        }
        Ok(ended)
    }

    /// Gives what the journal must be told.
    pub(super) fn delete_sign_ins(&self, rows: &str, parameters: &[Value<'_>]) -> Result<Vec<Fact>> {
        self.tx.all(&format!("DELETE FROM {rows} RETURNING hash"), parameters, |row| {
            Ok(Fact::SignInEnded { credential: Mark::of_credential(&row.take::<[u8; 32]>()?) })
        })
    }
}
