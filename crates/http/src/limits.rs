//! Which requests count against a list's limits, and as whose; and keeping newcomers behind the surge buffer.

use seatline_core::{Actor, Effect, Head, Network, Outcome, Signup, Who};
use seatline_engine::{Decided, Described, Errand, Idempotency, Inbox, Result, Visitor};

use crate::Site;

/// Bytes of metadata that the list did not ask for, beyond which a signup is bulky.
const PLAIN_BYTES: usize = 1_024;

fn visitor<'a>(head: &Head, signup: &'a Signup) -> Visitor<'a> {
    let unasked = signup.details.metadata.iter().flatten().filter(|(key, _)| head.settings.field(key).is_none());
    let is_bulky = unasked.map(|(key, value)| key.len() + value.to_string().len()).sum::<usize>() > PLAIN_BYTES;
    Visitor {
        ip_hash: signup.details.ip_hash.as_deref().filter(|_| signup.network != Network::Unknown),
        contact: if let Who::Contact(contact) = &signup.who { Some(contact) } else { None },
        errand: if signup.vouched { Errand::VouchedSignup } else { Errand::Signup { is_bulky } },
    }
}

impl Site {
    /// For a guest's signup, and for one that a backend relays with its visitor's `client_ip`.
    pub async fn admit_signup(&self, head: &Head, signup: &mut Signup, idempotency: Option<Idempotency>) -> Result<()> {
        signup.muted = self.limiter.admit_visitor(head, visitor(head, signup), idempotency).await? == Inbox::Muted;
        Ok(())
    }

    /// A signup that was refused made no entry and caused no message.
    pub async fn forgive_refused(&self, head: &Head, signup: &Signup) {
        if !signup.muted {
            self.limiter.forgive(head, visitor(head, signup)).await;
        }
    }

    /// The owner of a contact has confirmed a signup, or said that it was not theirs.
    pub async fn forgive_answered(&self, head: &Head, answered: &Described) {
        // The hash is stored even where it was a proxy's, and the signup was counted under none.
        for ip_hash in [answered.annotations.details.ip_hash.as_deref(), None] {
            let errand = Errand::Signup { is_bulky: false };
            self.limiter.forgive(head, Visitor { ip_hash, contact: Some(&answered.contact), errand }).await;
        }
    }

    /// A party that staff have seated was real, so it no longer counts against the venue's wifi.
    pub async fn forgive_seated(&self, decided: &Decided) {
        let Outcome::Entry { entry, effect: Effect::Changed, .. } = &decided.outcome else { return };
        if entry.entered_by == Actor::Guest {
            // They are seated, whether or not this can be read.
            for seated in self.engine.describe(&decided.list, vec![entry.clone()]).await.unwrap_or_default() {
                self.forgive_answered(decided.list.head(), &seated).await;
            }
        }
    }
}
