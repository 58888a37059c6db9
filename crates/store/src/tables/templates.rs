//! `templates`: a list's own words for its messages.

use std::collections::BTreeMap;

use seatline_core::{Language, ListId, MessageKind};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Result;
use crate::parts::OutboxTables;
use crate::sql::{Conflict, Table, values};

const TEMPLATES: Table = Table {
    name: "templates",
    key_columns: 3,
    columns: &["list_id", "kind", "language", "subject", "heading", "body"],
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    pub subject: String,
    pub heading: String,
    /// Plain text. A blank line begins a paragraph.
    pub body: String,
}

impl OutboxTables<'_> {
    pub fn templates(&self, list: ListId) -> Result<BTreeMap<(MessageKind, Language), Wording>> {
        let statement = format!("SELECT {} FROM templates WHERE list_id = ?1", TEMPLATES.select(1));
        self.tx.all(&statement, &values![list], |row| {
            Ok(((row.take()?, row.take()?), Wording { subject: row.take()?, heading: row.take()?, body: row.take()? }))
        })
    }

    /// `None` goes back to the default.
    pub fn set_template(
        &self,
        list: ListId,
        kind: MessageKind,
        language: &Language,
        wording: Option<&Wording>,
    ) -> Result<()> {
        let Some(Wording { subject, heading, body }) = wording else {
            let statement = "DELETE FROM templates WHERE list_id = ?1 AND kind = ?2 AND language = ?3";
            return self.tx.sql.execute(statement, &values![list, kind, language.as_str()]).map(drop);
        };
        self.tx.put(
            &TEMPLATES,
            Conflict::Replace,
            [values![list, kind, language.as_str(), subject.as_str(), heading.as_str(), body.as_str()]],
        )
    }
}
