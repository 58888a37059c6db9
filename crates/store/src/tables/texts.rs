//! What texts add to the outbox: how each fared, who has opted out, the day's counts, and a list's own words.

use std::collections::BTreeMap;

use seatline_core::Language;
use seatline_core::{Channel, ListId, MessageKind, Time, words};

use crate::journal::Fact;
use crate::parts::OutboxTables;
use crate::sql::{Conflict, Row, Table, values};
use crate::{Digest, MessageId, MessageState, Result};

const OPT_OUTS: Table = Table { name: "text_opt_outs", key_columns: 1, columns: &["number", "at"] };
const COUNTS: Table = Table { name: "text_counts", key_columns: 2, columns: &["day", "number", "offers", "others"] };
const TEMPLATES: Table =
    Table { name: "text_templates", key_columns: 3, columns: &["list_id", "kind", "language", "body"] };

/// Stands for every number at once.
const WHOLE_SITE: Digest = [0; 16];

words! {
    /// What came of texting a message.
    pub enum TextState {
        /// The provider took it, and has said no more.
        Sent = "sent",
        Delivered = "delivered",
        /// The provider took it, and then could not deliver it.
        Undelivered = "undelivered",
        /// The provider refused it, or stayed out of reach.
        Failed = "failed",
        OptedOut = "opted_out",
        BadNumber = "bad_number",
        NotMobile = "not_mobile",
        CountryNotAllowed = "country_not_allowed",
        /// The site had sent its texts for the day.
        Capped = "capped",
        /// The number had been sent its texts for the day.
        Limited = "limited",
        NoProvider = "no_provider",
    }
}

impl TextState {
    fn is_miss(self) -> bool {
        !matches!(self, Self::Sent | Self::Delivered)
    }
}

/// A text's outcome, and where that leaves its message.
#[derive(Clone, Debug)]
pub struct TextOutcome {
    pub text_state: TextState,
    /// `Pending` hands the message on to mail.
    pub state: MessageState,
    pub error: Option<String>,
}

/// Texts in one day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TextCount {
    pub offers: u32,
    pub others: u32,
}

impl TextCount {
    pub fn total(self) -> u32 {
        self.offers + self.others
    }
}

fn read_count(row: &mut Row<'_>) -> Result<TextCount> {
    Ok(TextCount { offers: row.take()?, others: row.take()? })
}

impl OutboxTables<'_> {
    /// False, and changes nothing, if the text's fate was already known. The provider's report may come twice, and
    /// may overtake its answer to the send.
    pub fn record_text(&self, id: MessageId, outcome: &TextOutcome, now: Time) -> Result<bool> {
        let TextOutcome { text_state, state, error } = outcome;
        let goes_by_mail = *state == MessageState::Pending;
        let (channel, finished_at) = if goes_by_mail { (Channel::Email, None) } else { (Channel::Sms, Some(now)) };
        let attempts = if goes_by_mail {
            "0"
        } else if text_state.is_miss() {
            "attempts + 1"
        } else {
            "attempts"
        };
        let statement = format!(
            "UPDATE messages SET channel = ?2, text_state = ?3, state = ?4, finished_at = ?5, due_at = 0,
                 attempts = {attempts}, last_error = coalesce(?6, last_error)
             WHERE id = ?1 AND channel = 'sms' AND (state = 'pending' OR state = 'sent' AND text_state = 'sent')"
        );
        let parameters = values![id.0, channel, *text_state, *state, finished_at, error.as_deref()];
        Ok(self.tx.sql.execute(&statement, &parameters)? == 1)
    }

    pub fn opted_out_at(&self, number: &Digest) -> Result<Option<Time>> {
        self.tx.one("SELECT at FROM text_opt_outs WHERE number = ?1", &values![number], |row| row.take())
    }

    pub fn opt_out(&self, number: &Digest, now: Time) -> Result<()> {
        self.tx.put(&OPT_OUTS, Conflict::Keep, [values![number, now]])?;
        self.tx.journal().journal_at(now, [Fact::TextsAllowed { number: *number, is_allowed: false }])
    }

    pub fn opt_in(&self, number: &Digest) -> Result<()> {
        let was_out = self.tx.sql.execute("DELETE FROM text_opt_outs WHERE number = ?1", &values![number])? > 0;
        self.tx.journal().journal(was_out.then_some(Fact::TextsAllowed { number: *number, is_allowed: true }))
    }

    /// Keeps every other node from counting until this transaction ends. Yesterday's counts are kept for a node whose
    /// clock has yet to reach midnight.
    pub fn lock_text_counts(&self, day: i64) -> Result<()> {
        self.tx.put(&COUNTS, Conflict::Keep, [values![day, &WHOLE_SITE, 0_u32, 0_u32]])?;
        let statement = "SELECT day FROM text_counts WHERE day = ?1 AND number = ?2 FOR UPDATE";
        self.tx.one(statement, &values![day, &WHOLE_SITE], |_| Ok(()))?;
        self.tx.sql.execute("DELETE FROM text_counts WHERE day < ?1", &values![day - 1]).map(drop)
    }

    /// To one number or, with none, to all.
    pub fn text_count(&self, day: i64, number: Option<&Digest>) -> Result<TextCount> {
        let statement = "SELECT offers, others FROM text_counts WHERE day = ?1 AND number = ?2";
        Ok(self.tx.one(statement, &values![day, number.unwrap_or(&WHOLE_SITE)], read_count)?.unwrap_or_default())
    }

    pub fn set_text_count(&self, day: i64, number: Option<&Digest>, count: TextCount) -> Result<()> {
        self.tx.put(
            &COUNTS,
            Conflict::Replace,
            [values![day, number.unwrap_or(&WHOLE_SITE), count.offers, count.others]],
        )
    }

    pub fn text_templates(&self, list: ListId) -> Result<BTreeMap<(MessageKind, Language), String>> {
        let statement = "SELECT kind, language, body FROM text_templates WHERE list_id = ?1";
        self.tx.all(statement, &values![list], |row| Ok(((row.take()?, row.take()?), row.take()?)))
    }

    /// `None` goes back to the default.
    pub fn set_text_template(
        &self,
        list: ListId,
        kind: MessageKind,
        language: &Language,
        body: Option<&str>,
    ) -> Result<()> {
        let Some(body) = body else {
            let statement = "DELETE FROM text_templates WHERE list_id = ?1 AND kind = ?2 AND language = ?3";
            return self.tx.sql.execute(statement, &values![list, kind, language.as_str()]).map(drop);
        };
        self.tx.put(&TEMPLATES, Conflict::Replace, [values![list, kind, language.as_str(), body]])
    }
}
