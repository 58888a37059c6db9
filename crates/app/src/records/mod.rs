//! What is stored beside the lists' own state. Each function is one transaction, so it sees one moment.

mod attention;
mod changes;
mod entries;
mod messages;
mod site;
mod uploads;
mod views;

pub use attention::*;
pub use changes::*;
pub use entries::*;
pub use messages::*;
pub use seatline_store::{
    Act, Activity, Annotations, ApiKey, Backlog, BackupFolder, DeliveryState, EntryFilter, EntrySearch, ImportStage,
    LatestBackups, MailHealth, Mark, MessageFilter, MessageId, MessageState, Outage, Queued, Remark, Staff,
    StoredImport, Subscription, TextState, Webhook, WebhookDelivery, WebhookId, WebhookState, What, Wording,
};
pub use site::*;
pub use uploads::*;
pub use views::*;
