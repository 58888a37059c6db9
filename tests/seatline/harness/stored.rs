//! What a database holds, seen from behind the server's back.

use std::fs;

use rusqlite::Connection;

use super::Database;

impl Database {
    /// Those of these words that are stored, in any case: anywhere in SQLite's files, or in any column on PostgreSQL.
    pub fn traces<Word: AsRef<str>>(&self, words: impl IntoIterator<Item = Word>) -> Vec<Word> {
        let stored = match &self.postgres {
            Some(postgres) => postgres.tool("pg_dump", &["--data-only"]),
            None => {
                let files = fs::read_dir(self.data_folder()).expect("the data folder").flatten();
                let bytes: Vec<_> = files.flat_map(|file| fs::read(file.path()).unwrap_or_default()).collect();
                bytes
                    .iter()
                    .filter(|byte| byte.is_ascii_graphic() || **byte == b' ')
                    .map(|byte| char::from(*byte))
                    .collect()
            }
        };
        let stored = stored.to_ascii_lowercase();
        words.into_iter().filter(|word| stored.contains(&word.as_ref().to_ascii_lowercase())).collect()
    }

    pub fn execute(&self, statement: &str) {
        match &self.postgres {
            Some(postgres) => drop(postgres.tool("psql", &["--command", statement])),
            None => self.sqlite().execute_batch(statement).expect("the SQL runs"),
        }
    }

    pub fn count(&self, query: &str) -> u32 {
        match &self.postgres {
            Some(postgres) => postgres.tool("psql", &["-At", "--command", query]).parse().expect("a count"),
            None => self.sqlite().query_row(query, [], |row| row.get(0)).expect("a count"),
        }
    }

    fn sqlite(&self) -> Connection {
        Connection::open(self.data_folder().join("seatline.db")).expect("the database file")
    }
}
