//! The journal: what a database that goes back in time must not bring back.
//!
//! A line is written in the transaction that it tells of, and copied from there to [folders](Folder) outside the
//! database. It names its row by a [`Mark`], so it holds no personal data and never fits another row that has since
//! been given the same number. Applying a line twice does no more than applying it once.

mod barred;
mod batch;
mod folder;

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::time::Duration;

use aws_lc_rs::digest::{Context, SHA256};
use data_encoding::HEXLOWER;
use seatline_core::{
    Entry, EntryId, Head, ListId, Message, PersonId, Role, Salt, SignInRule, SignInToken, StaffId, Student, Time,
};
use serde::{Deserialize, Serialize};

pub use self::barred::{Barred, SealedSalt};
pub use self::folder::{Contents, Folder, RestoreNote};
use crate::{Digest, Subscription, Webhook};

/// No session or password link lasts longer.
const LONGEST_SIGN_IN: Duration = Duration::from_secs(31 * 86_400);

/// A hash that recognises a row, and says nothing to someone who does not have that row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Mark(String);

impl Mark {
    fn of(parts: &[&[u8]]) -> Self {
        let mut context = Context::new(&SHA256);
        for part in parts {
            context.update(&(part.len() as u64).to_le_bytes());
            context.update(part);
        }
        Self(HEXLOWER.encode(&context.finish().as_ref()[..16]))
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    pub fn of_list(salt: Salt) -> Self {
        Self::of(&[b"list", &salt.0])
    }

    pub fn of_entry(head: &Head, entry: &Entry) -> Self {
        Self::of(&[b"entry", &head.salt.0, &entry.id.get().to_le_bytes(), entry.code.to_string().as_bytes()])
    }

    pub fn of_student(head: &Head, person: PersonId, student: &Student) -> Self {
        Self::of(&[b"student", &head.salt.0, &person.get().to_le_bytes(), student.id.as_bytes()])
    }

    /// Of a key, a session, a password link or a password, by the hash that the database holds.
    pub fn of_credential(hash: &[u8]) -> Self {
        Self::of(&[b"credential", hash])
    }

    pub(crate) fn of_staff(id: StaffId, created_at: Time) -> Self {
        Self::of(&[b"staff", &id.get().to_le_bytes(), &created_at.millis().to_le_bytes()])
    }

    pub fn of_webhook(webhook: &Webhook) -> Self {
        Self::of(&[b"webhook", &webhook.id.0.to_le_bytes(), &webhook.created_at.millis().to_le_bytes()])
    }

    /// Of where a webhook sends to, and whether it sends sensitive answers there.
    pub fn of_target(webhook: &Webhook, subscription: &Subscription) -> Self {
        let Subscription { url, include_sensitive, .. } = subscription;
        Self::of(&[b"target", Self::of_webhook(webhook).0.as_bytes(), url.as_bytes(), &[u8::from(*include_sensitive)]])
    }
}

/// A row of a list: where to look for it, and how to know it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Row<Id> {
    pub list: ListId,
    pub id: Id,
    pub mark: Mark,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Fact {
    EntryErased {
        entry: Row<EntryId>,
    },
    /// Its address or number was corrected, which ended the links that had gone to the old one.
    ContactCorrected {
        entry: Row<EntryId>,
    },
    Subscribed {
        entry: Row<EntryId>,
        is_subscribed: bool,
    },
    /// `number` is keyed by the site's secret.
    TextsAllowed {
        number: Digest,
        is_allowed: bool,
    },
    StudentErased {
        student: Row<PersonId>,
    },
    SignInsRevoked {
        student: Row<PersonId>,
        revocations: u32,
    },
    SignInSpent {
        student: Row<PersonId>,
        token: SignInToken,
    },
    /// Salted hashes of what the list's erased people could be known by in a file. Only folders have such lines.
    BarredFromImports {
        list: Mark,
        keys: BTreeSet<NonZeroU64>,
    },
    /// Nothing to apply, but a list that is lost and made again takes its salt from here, and so its barred keys.
    SaltSealed(SealedSalt),
    ListDeleted {
        list: Mark,
    },
    KeyRevoked {
        key: Mark,
    },
    PasswordEnded {
        password: Mark,
    },
    /// A session of staff, or a password link.
    SignInEnded {
        credential: Mark,
    },
    /// A second factor was removed, or a recovery code used.
    FactorEnded {
        factor: Mark,
    },
    SignInRuleSet {
        rule: SignInRule,
    },
    StaffRemoved {
        staff: Mark,
    },
    /// With no list, on the whole site.
    RoleSet {
        staff: Mark,
        list: Option<Mark>,
        role: Option<Role>,
    },
    WebhookRemoved {
        webhook: Mark,
    },
    WebhookRedirected {
        old_target: Mark,
    },
    /// The nonce gives no signing secret without the site's.
    WebhookRotated {
        webhook: Mark,
        nonce: u64,
        old_until: Time,
    },
    /// By their fingerprints.
    SecretReplaced {
        old: Digest,
        new: Digest,
    },
    /// Nothing to apply, but a database that lacks this line has gone back past an id that was given out.
    IdGiven {
        table: String,
        id: u32,
    },
    /// Nothing to apply, but it shows which journal a backup belongs to.
    BackupBegun {
        id: i64,
    },
}

impl Fact {
    /// Whether it is worth holding up an answer until it is outside the database. Sign-ins end too often for that.
    pub(crate) fn is_weighty(&self) -> bool {
        !matches!(
            self,
            Self::SignInSpent { .. }
                | Self::SignInEnded { .. }
                | Self::IdGiven { .. }
                | Self::BackupBegun { .. }
                | Self::SaltSealed(_)
        )
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub at: Time,
    #[serde(flatten)]
    pub fact: Fact,
}

impl Line {
    /// Two lines are the same if their texts are.
    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("a line has only text keys, so it serialises")
    }

    /// When it stops mattering, if it ever does.
    pub(crate) fn expires_at(&self) -> Option<Time> {
        match &self.fact {
            // It spent the links before it too, whose expiry is rounded up to a minute.
            Fact::SignInSpent { token, .. } => {
                Some(token.expires_at.max(self.at.plus(Message::SIGN_IN_LINK + Duration::from_secs(60))))
            }
            Fact::SignInEnded { .. } => Some(self.at.plus(LONGEST_SIGN_IN)),
            _ => None,
        }
    }

    pub fn has_expired(&self, now: Time) -> bool {
        self.expires_at().is_some_and(|expiry| expiry <= now)
    }
}
