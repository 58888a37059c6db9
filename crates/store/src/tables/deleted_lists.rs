//! `deleted_lists`: lists that are gone, and whether their rows are too.

use seatline_core::ListId;

use super::counters::Counted;
use crate::Result;
use crate::journal::{Fact, Mark};
use crate::parts::SiteTables;
use crate::sql::values;

/// What workers and sign-ins look at without asking whether the list is there, and so must go with it.
const AT_ONCE: [&str; 13] = [
    "homes",
    "traffic",
    "announcements",
    "images",
    "messages",
    "webhooks",
    "imports",
    "import_mappings",
    "answer_indexes",
    "staff_roles",
    "actions",
    "templates",
    "text_templates",
];

/// The other tables that have a list's rows, each with a column to take them by.
const IN_STEPS: [(&str, &str); 17] = [
    ("batches", "version"),
    ("contacts", "person_id"),
    ("draw_parts", "edition"),
    ("earlier_draws", "number"),
    ("entries", "id"),
    ("entry_answers", "entry_id"),
    ("entry_details", "entry_id"),
    ("erased_keys", "key"),
    ("events", "id"),
    ("former_keys", "person_id"),
    ("grants", "entry_id"),
    ("id_runs", "first_entry"),
    ("notes", "event_id"),
    ("offers", "entry_id"),
    ("people", "id"),
    ("pools", "id"),
    ("record_views", "person_id"),
];

impl SiteTables<'_> {
    /// From its commit the list does not exist. [`clear_deleted_list`](Self::clear_deleted_list) does the rest.
    pub fn delete_list(&self, list: ListId) -> Result<()> {
        let run = |statement: &str| self.tx.sql.execute(statement, &values![list]).map(drop);
        let deleted = self.tx.head(list)?.map(|head| Fact::ListDeleted { list: Mark::of_list(head.salt) });
        self.keep_ids(Counted::Webhooks)?;
        run("DELETE FROM webhook_deliveries WHERE webhook_id IN (SELECT id FROM webhooks WHERE list_id = ?1)")?;
        run("DELETE FROM import_parts WHERE import_id IN (SELECT id FROM imports WHERE list_id = ?1)")?;
        AT_ONCE.iter().try_for_each(|table| run(&format!("DELETE FROM {table} WHERE list_id = ?1")))?;
        run("DELETE FROM lists WHERE id = ?1")?;
        run("INSERT INTO deleted_lists (list_id, is_cleared) VALUES (?1, 0)")?;
        self.tx.journal().journal(deleted)
    }

    pub fn list_to_clear(&self) -> Result<Option<ListId>> {
        self.tx.one("SELECT list_id FROM deleted_lists WHERE is_cleared = 0 LIMIT 1", &[], |row| row.take())
    }

    /// Deletes about `limit` more of its rows, or notes that none is left.
    pub fn clear_deleted_list(&self, list: ListId, limit: usize) -> Result<()> {
        for (table, column) in IN_STEPS {
            let next = format!("SELECT {column} AS last FROM {table} WHERE list_id = ?1 ORDER BY {column} LIMIT ?2");
            let statement = format!(
                "DELETE FROM {table} WHERE list_id = ?1 AND {column} <= (SELECT max(last) FROM ({next}) AS step)"
            );
            if self.tx.sql.execute(&statement, &values![list, limit])? > 0 {
                return Ok(());
            }
        }
        self.tx.sql.execute("UPDATE deleted_lists SET is_cleared = 1 WHERE list_id = ?1", &values![list]).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Store;

    #[test]
    fn every_table_that_has_a_lists_rows_is_cleared() {
        let folder = tempfile::tempdir().unwrap();
        // Replies count only while their list exists, and are forgotten by their age.
        let statement = "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                         WHERE tables.type = 'table' AND columns.name = 'list_id'
                             AND tables.name NOT IN ('deleted_lists', 'replies')";
        let store = Store::open(&folder.path().join("seatline.db")).unwrap();

        let found: BTreeSet<String> = store.read(|tx| tx.all(statement, &[], |row| row.take())).unwrap();

        assert_eq!(found, AT_ONCE.into_iter().chain(IN_STEPS.map(|(table, _)| table)).map(String::from).collect());
    }
}
