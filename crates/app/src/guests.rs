//! What strangers send: which of it counts against a list's limits, and how their signups are taken.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use seatline_core::{
    Actor, Batch, Capability, Command, Confirm, Contact, Effect, GuestField, Head, List, Moment, Network, Outcome,
    RefusalCode, Rejection, Signup, Status, Who,
};
use seatline_engine::{Decided, Described, Errand, Error, Inbox, Result, SurgeError, Visitor, random};

use crate::entries::Acted;
use crate::{Caller, Done, UseCase};

/// Long enough for the last few in the surge buffer to go, so that a steady stream of signups lets it empty.
const WAIT_BEFORE_BUFFERING: Duration = Duration::from_millis(100);
/// Bytes of metadata that the list did not ask for, beyond which a signup is bulky.
const PLAIN_BYTES: usize = 1_024;

const MOST_APPLICANTS: usize = 12;

fn visitor<'a>(head: &Head, signup: &'a Signup) -> Visitor<'a> {
    let unasked = signup.details.metadata.iter().flatten().filter(|(key, _)| head.settings.field(key).is_none());
    let is_bulky = unasked.map(|(key, value)| key.len() + value.to_string().len()).sum::<usize>() > PLAIN_BYTES;
    Visitor {
        ip_hash: signup.details.ip_hash.as_deref().filter(|_| signup.network != Network::Unknown),
        contact: if let Who::Contact(contact) = &signup.who { Some(contact) } else { None },
        errand: if signup.vouched { Errand::VouchedSignup } else { Errand::Signup { is_bulky } },
    }
}

/// All that a guest may be told of their signup.
pub enum Joining {
    /// A new entry, on a list that asks for no confirmation.
    Entered(Done<Acted>),
    /// The same for a new contact and a known one.
    Acknowledged(Arc<List>),
    /// The surge buffer has it, and it is decided later.
    Buffered,
}

impl Caller<'_> {
    /// For a guest's signup, and for one that a backend relays with its visitor's `client_ip`.
    pub async fn admit_signup(&self, signup: &mut Signup) -> Result<()> {
        let (Some(guards), list) = (self.guards, self.list.state()) else { return Ok(()) };
        let inbox = guards.limiter.admit_visitor(list.head(), visitor(list.head(), signup), self.idempotency).await?;
        signup.muted = inbox == Inbox::Muted;
        Ok(())
    }

    /// Takes a guest's signup that has been [admitted](Self::admit_signup). One that took the form's bait is refused or
    /// acknowledged just as a real one would be, so that its sender learns nothing.
    pub async fn join(&self, signup: &Signup, took_bait: bool) -> Result<Joining> {
        let list = self.list.state();
        let joining = if took_bait {
            let vetted = Batch::new(&list, Moment { now: self.engine.now(), entropy: random() }).vet(signup);
            vetted.map(|()| Joining::Acknowledged(list.clone())).map_err(Error::from)
        } else {
            self.decide_or_buffer(signup).await
        };
        if joining.is_err() {
            self.forgive_refused(signup).await;
        }
        match joining {
            // Only an address that is not on the list is refused for this, so its sender must not be told.
            Err(Error::Rejected(Rejection::Refused(refusals)))
                if refusals[0].code == RefusalCode::TooManyMails && list.settings().sends_confirmations() =>
            {
                Ok(Joining::Acknowledged(list))
            }
            joining => joining,
        }
    }

    async fn decide_or_buffer(&self, signup: &Signup) -> Result<Joining> {
        let request = self.request(Command::Join(Box::new(signup.clone())))?;
        let Some(surge) = self.guards.and_then(|guards| guards.surge_for(&self.list.state())) else {
            return Joining::of(self.list.submit(request).await?);
        };
        let in_turn = async {
            surge.wait_for_earlier(WAIT_BEFORE_BUFFERING).await?;
            self.list.submit(request).await
        };
        match in_turn.await {
            Err(error @ (Error::Overloaded | Error::Unavailable(_) | Error::OutcomeUnknown(_))) => {
                match surge.hold(&self.list.state(), signup.clone(), self.idempotency).await {
                    Ok(()) => Ok(Joining::Buffered),
                    Err(SurgeError::Engine(error)) => Err(error),
                    Err(_) => Err(error),
                }
            }
            decided => Joining::of(decided?),
        }
    }

    /// Sends a person their links again. The result says neither whether they are known nor whether they have had too many.
    pub async fn send_links(&self, contact: &Contact, ip_hash: Option<&str>) -> Result<()> {
        let visitor = Visitor { ip_hash, contact: Some(contact), errand: Errand::LostLink };
        if let Some(guards) = self.guards
            && guards.limiter.admit_visitor(self.list.state().head(), visitor, self.idempotency).await? != Inbox::Open
        {
            return Ok(());
        }
        let others = self.applicants_at(contact).await?.into_iter();
        let others = others.map(|applicant| Contact { applicant: Some(applicant), ..contact.clone() });
        for (step, contact) in [contact.clone()].into_iter().chain(others).enumerate() {
            let caller = Self { idempotency: self.idempotency.map(|key| key.of_step(step)), ..*self };
            caller.run(UseCase::plain(Command::SendLinks(Box::new(contact)))).await?;
        }
        Ok(())
    }

    /// The children or patients who go by this address or number, unless it comes with the name of one.
    async fn applicants_at(&self, contact: &Contact) -> Result<BTreeSet<String>> {
        let list = self.list.state();
        let are_shared =
            list.settings().asks_for(GuestField::Applicant) || list.head().preset.has(Capability::Appointments);
        if contact.applicant.is_some() || !are_shared {
            return Ok(BTreeSet::new());
        }
        let Contact { email, phone, .. } = contact.clone().normalised(list.head());
        let read = self.engine.read(move |tx| {
            let id = list.head().id;
            let mut people = match (email, phone) {
                (Some(address), _) => tx.recipients().with_address(list.head(), &address)?,
                (_, Some(number)) => {
                    let everywhere = tx.recipients().with_number(&number)?.into_iter();
                    everywhere.filter(|(list, _)| *list == id).map(|(_, person)| person).collect()
                }
                _ => Vec::new(),
            };
            // Anyone can sign up a made-up child, and each would be one more mail.
            people.retain(|person| list.entries_of(*person).any(|entry| entry.status != Status::Unconfirmed));
            people.truncate(MOST_APPLICANTS);
            Ok(tx.contacts(id, &people)?.into_values().filter_map(|contact| contact.applicant).collect())
        });
        read.await
    }

    /// A signup that was refused made no entry and caused no message.
    pub async fn forgive_refused(&self, signup: &Signup) {
        let (Some(guards), list) = (self.guards, self.list.state()) else { return };
        if !signup.muted {
            guards.limiter.forgive(list.head(), visitor(list.head(), signup)).await;
        }
    }

    /// The owner of a contact has confirmed a signup, or said that it was not theirs.
    pub async fn forgive_answered(&self, answered: &Described) {
        let (Some(guards), list) = (self.guards, self.list.state()) else { return };
        // The hash is stored even where it was a proxy's, and the signup was counted under none.
        for ip_hash in [answered.annotations.details.ip_hash.as_deref(), None] {
            let errand = Errand::Signup { is_bulky: false };
            guards.limiter.forgive(list.head(), Visitor { ip_hash, contact: Some(&answered.contact), errand }).await;
        }
    }

    /// A party that staff have seated was real, so it no longer counts against the venue's wifi.
    pub(crate) async fn forgive_seated(&self, decided: &Decided) {
        let Outcome::Entry { entry, effect: Effect::Changed, .. } = &decided.outcome else { return };
        if entry.entered_by == Actor::Guest {
            // They are seated, whether or not this can be read.
            for seated in self.engine.describe(&decided.list, vec![entry.clone()]).await.unwrap_or_default() {
                self.forgive_answered(&seated).await;
            }
        }
    }
}

impl Joining {
    /// The outcome is not looked at where a message confirms, so that nothing in the answer can depend on it.
    fn of(decided: Decided) -> Result<Self> {
        if decided.list.settings().confirm != Confirm::None {
            return Ok(Self::Acknowledged(decided.list));
        }
        let done = Done::read(decided, Acted::read)?;
        // The list may have stopped asking for confirmation in the same batch, after this entry was made.
        let is_new = done.value.effect == Effect::Created && done.value.entry.status != Status::Unconfirmed;
        Ok(if is_new { Self::Entered(done) } else { Self::Acknowledged(done.list) })
    }
}
