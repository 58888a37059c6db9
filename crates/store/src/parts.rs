//! A transaction's tables other than a list's own rows, by subject: `tx.outbox().backlog(…)`.

use crate::Transaction;

macro_rules! parts {
    ($($(#[$doc:meta])* $name:ident: $part:ident),+ $(,)?) => {$(
        $(#[$doc])*
        pub struct $part<'a> {
            pub(crate) tx: &'a Transaction<'a>,
        }

        impl Transaction<'_> {
            pub fn $name(&self) -> $part<'_> {
                $part { tx: self }
            }
        }
    )+};
}

parts! {
    /// Staff, their sessions and links, failed sign-ins, and API keys.
    accounts: AccountTables,
    /// Mail and texts: the queue, its health, and templates.
    outbox: OutboxTables,
    /// What staff write to many.
    announcements: AnnouncementTables,
    /// Finding people by their address or number, and what they have sent back.
    recipients: RecipientTables,
    /// Logos, icons and share images.
    images: ImageTables,
    /// Webhooks and their deliveries.
    webhooks: WebhookTables,
    /// Files on their way in, and remembered mappings.
    uploads: UploadTables,
    /// What must outlast a restore, and where it is copied to.
    journal: JournalTables,
    /// The record of backups.
    backups: BackupTables,
    /// The site's one row, its counters and its deleted lists.
    site: SiteTables,
    /// Answers that are kept by idempotency key.
    replies: ReplyTables,
    /// A draw's frozen field and its result.
    draws: DrawTables,
    /// Scans for reports, and the record of what staff did.
    history: HistoryTables,
    /// Searching the answers in entries' metadata.
    answers: AnswerTables,
}
