//! Staff's searches among entries. A search looks through a range of ids, so its caller decides how long it takes.

use std::ops::Range;

use seatline_core::{EntryId, ListId, PersonId, PoolId, Status, fold};

use crate::sql::{Clause, values};
use crate::tables::entries::{IN_POOL, OF_PERSON};
use crate::value::Value;
use crate::{Result, Transaction};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EntrySearch {
    /// Each must be part of the address, name, applicant or phone number.
    pub words: Vec<String>,
    pub person: Option<PersonId>,
    pub status: Option<Status>,
    pub pool: Option<PoolId>,
    pub source: Option<String>,
    /// A key and its value.
    pub metadata: Option<(String, String)>,
    pub among: Option<Vec<EntryId>>,
}

const CONTACT: [&str; 4] = ["contacts.email", "contacts.name", "contacts.applicant", "contacts.phone"];

/// The two databases disagree about case and accents beyond ASCII, so such contacts are fetched and compared here.
const BEYOND_ASCII: &str = "octet_length(contacts.name) > length(contacts.name) \
    OR octet_length(contacts.applicant) > length(contacts.applicant) \
    OR octet_length(contacts.email) > length(contacts.email)";

fn literal(text: &str) -> String {
    text.replace('!', "!!").replace('%', "!%").replace('_', "!_")
}

impl EntrySearch {
    /// Whether its ranges are of people's ids and not of entries'. Contacts are quicker to read in their own order.
    pub fn goes_by_people(&self) -> bool {
        !self.words.is_empty() && self.among.is_none()
    }

    fn clause(&self, list: ListId, range: Range<u32>, limit: usize) -> Clause<'_> {
        let (table, id) =
            if self.goes_by_people() { ("contacts", "contacts.person_id") } else { ("entries", "entries.id") };
        let mut clause = Clause {
            text: format!("{table}.list_id = ?1 AND {id} >= ?2 AND {id} < ?3"),
            parameters: values![list, range.start, range.end, limit].into(),
        };
        let like = |column| format!("{column} ILIKE ?n ESCAPE '!'");
        for word in &self.words {
            let columns = CONTACT.map(like).join(" OR ");
            clause.and(&format!("({columns} OR {BEYOND_ASCII})"), format!("%{}%", literal(&fold(word))));
        }
        let detail = |condition| {
            format!(
                "EXISTS (SELECT 1 FROM entry_details WHERE entry_details.list_id = ?1 AND entry_details.entry_id = entries.id AND {condition})"
            )
        };
        if let Some(person) = self.person {
            clause.and(OF_PERSON, person);
        }
        if let Some(among) = &self.among {
            clause.and("entries.id = ANY(?n)", Value::ids(among.iter().copied()));
        }
        if let Some(status) = self.status {
            clause.and("entries.status = ?n", status);
        }
        if let Some(pool) = self.pool {
            clause.and(IN_POOL, pool);
        }
        if let Some(source) = &self.source {
            // As in reports, a campaign's source stands in where no other was given.
            let either = r#"(source ILIKE ?n ESCAPE '!' OR source IS NULL AND utm ILIKE ('%"source":"' || ?n || '"%') ESCAPE '!')"#;
            clause.and(&detail(either), literal(source));
        }
        if let Some((key, value)) = &self.metadata {
            // With its quotes and closing braces taken out, `{"seats":"3"}` reads as `{"seats":3,"x":1}` begins.
            let pair = serde_json::json!({ key: value }).to_string().replace('"', "").replace(['{', '}'], ",");
            let flattened = "replace(replace(replace(metadata, '\"', ''), '}', ','), '{', ',')";
            clause.and(&detail(&format!("{flattened} ILIKE ?n ESCAPE '!'")), format!("%{}%", literal(&pair)));
        }
        clause
    }
}

impl Transaction<'_> {
    /// Matches within a range of ids, newest first, each with the id by which the range counts it.
    pub fn search_entries(
        &self,
        list: ListId,
        search: &EntrySearch,
        range: Range<u32>,
        limit: usize,
    ) -> Result<Vec<(u32, EntryId)>> {
        let words: Vec<_> = search.words.iter().map(|word| fold(word)).collect();
        let matching = |candidates: Vec<(u32, EntryId, String)>| {
            let matches =
                candidates.into_iter().filter(|(.., contact)| words.iter().all(|word| contact.contains(word)));
            matches.map(|(id, entry, _)| (id, entry)).take(limit).collect::<Vec<_>>()
        };
        let first = self.candidates(list, search, range.clone(), limit)?;
        let has_more = first.len() == limit;
        match matching(first) {
            found if has_more && found.len() < limit => {
                Ok(matching(self.candidates(list, search, range, usize::MAX)?))
            }
            found => Ok(found),
        }
    }

    /// What may match, each with its contact folded.
    fn candidates(
        &self,
        list: ListId,
        search: &EntrySearch,
        range: Range<u32>,
        limit: usize,
    ) -> Result<Vec<(u32, EntryId, String)>> {
        let Clause { text: condition, parameters } = search.clause(list, range, limit);
        let same_person = "contacts.list_id = entries.list_id AND contacts.person_id = entries.person_id";
        // SQLite reads the tables of a cross join in the order given.
        let (id, tables) = match search.words.is_empty() {
            true => ("entries.id", "entries WHERE".to_owned()),
            false if search.goes_by_people() => {
                ("contacts.person_id", format!("contacts CROSS JOIN entries WHERE {same_person} AND"))
            }
            false => ("entries.id", format!("entries CROSS JOIN contacts WHERE {same_person} AND")),
        };
        let parts = CONTACT.map(|column| format!("coalesce({column}, '')"));
        let contact = if search.words.is_empty() { "''".into() } else { parts.join(" || ' ' || ") };
        let statement =
            format!("SELECT {id}, entries.id, {contact} FROM {tables} {condition} ORDER BY {id} DESC LIMIT ?4");
        self.all(&statement, &parameters, |row| {
            Ok((row.take::<u32>()?, row.take::<EntryId>()?, fold(&row.take::<String>()?)))
        })
    }
}
