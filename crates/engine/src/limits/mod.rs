//! Limits on how fast one IP address, one contact or one student may ask things of a list.
//!
//! Each node counts for itself, and where there is a Redis they also count together. So when Redis is away the limits
//! are looser, and nobody is refused for that.

mod shared;
mod window;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use seatline_core::{Channel, Confirm, Contact, Head, PersonId};

use self::shared::SharedTally;
use self::window::{Tally, Window};
use crate::{Engine, Error, Idempotency, Result, Secret};

/// Unanswered messages that one visitor may cause to one inbox, and that all visitors together may.
const MESSAGES_BY_ONE: u32 = 8;
const MESSAGES_BY_ALL: u32 = 20;
/// What a visitor may still cause when others have used up the share of all, so that they cannot keep its owner out.
const MESSAGES_IN_RESERVE: u32 = 2;
/// Texts to one number on all lists, which is fewer than the site sends a number in a day.
const TEXTS_BY_ONE: u32 = 3;
/// Signups from one IP address that hold much besides the answers to the list's questions.
const BULKY_SIGNUPS: u32 = 100;

#[derive(Clone, Copy, Debug)]
enum By {
    Ip,
    Address,
    Account,
    /// Signups from one IP address that have yet to be confirmed.
    Unconfirmed,
    /// The same, on a list that asks for no confirmation.
    Unproven,
    Bulk,
    Inbox,
    Texts,
}

impl By {
    const COUNT: usize = 8;

    fn window(self) -> Duration {
        Duration::from_secs(match self {
            Self::Ip | Self::Account => 60,
            Self::Address | Self::Unproven => 3_600,
            Self::Inbox => 6 * 3_600,
            Self::Unconfirmed | Self::Bulk | Self::Texts => 86_400,
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Quota {
    by: By,
    key: u64,
    most: u32,
    window: Window,
}

/// What one more message to an inbox counts against: the visitor's `own` shares, and one of the other two.
#[derive(Default)]
struct Messages {
    own: Vec<Quota>,
    of_all: Option<Quota>,
    reserve: Option<Quota>,
}

/// Someone who is not signed in.
#[derive(Clone, Copy, Debug)]
pub struct Visitor<'a> {
    /// `None` if it would be a proxy's, which stands for everyone.
    pub ip_hash: Option<&'a str>,
    pub contact: Option<&'a Contact>,
    pub errand: Errand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    LostLink,
    /// A backend vouches for the contact.
    VouchedSignup,
    Signup {
        is_bulky: bool,
    },
}

/// Whether the contact may be sent one more message that its owner may never have asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inbox {
    Open,
    Muted,
}

pub struct Limiter {
    engine: Engine,
    secret: Secret,
    tallies: [Mutex<Tally>; By::COUNT],
    shared: Option<Arc<SharedTally>>,
}

impl Limiter {
    /// Fails only for a URL that cannot be read, and never quotes it.
    pub async fn start(engine: Engine, secret: Secret, redis_url: Option<&str>) -> redis::RedisResult<Self> {
        let shared = match redis_url {
            Some(url) => Some(SharedTally::start(&engine, url, &secret).await?),
            None => None,
        };
        Ok(Self { engine, secret, tallies: Default::default(), shared })
    }

    /// Nothing that is stored about the contact is looked at, so a known one is treated just as a new one.
    pub async fn admit_visitor(
        &self,
        head: &Head,
        visitor: Visitor<'_>,
        idempotency: Option<Idempotency>,
    ) -> Result<Inbox> {
        let (settings, network) = (&head.settings, visitor.ip_hash.map(str::as_bytes));
        let by_ip = |by, most: Option<u32>| Some(self.quota(by, head, &[network?], most?));
        let is_bulky = visitor.errand == Errand::Signup { is_bulky: true };
        let bulk = settings.limit_unconfirmed_per_ip.filter(|_| is_bulky).map(|_| BULKY_SIGNUPS);
        // Counted for each visitor apart, or else a stranger could use up the requests of an address's owner.
        let by_address = inbox_of(head, visitor).zip(settings.limit_per_address).map(|(inbox, most)| {
            self.blurred(self.quota(By::Address, head, &[&inbox, network.unwrap_or_default()], most))
        });
        let quotas =
            [by_ip(By::Ip, settings.limit_per_ip), self.unconfirmed(head, visitor), by_ip(By::Bulk, bulk), by_address];
        self.admit(&Vec::from_iter(quotas.into_iter().flatten()), idempotency).await?;
        let Messages { own, of_all, reserve } = self.messages(head, visitor);
        let with = |other: Option<Quota>| Vec::from_iter(own.iter().copied().chain(other));
        let is_open =
            self.take(&with(of_all)).await.is_none() || reserve.is_some() && self.take(&with(reserve)).await.is_none();
        Ok(if is_open { Inbox::Open } else { Inbox::Muted })
    }

    /// Takes back what a signup counted towards being unconfirmed and unanswered, now that it has been answered or has
    /// come to nothing.
    pub async fn forgive(&self, head: &Head, visitor: Visitor<'_>) {
        let Messages { own: mut quotas, of_all, reserve } = self.messages(head, visitor);
        quotas.extend([of_all, reserve, self.unconfirmed(head, visitor)].into_iter().flatten());
        quotas.iter().for_each(|quota| self.tally(quota.by).give_back(quota.key));
        if let Some(shared) = self.shared.as_ref().filter(|_| !quotas.is_empty()) {
            shared.give_back(&quotas).await;
        }
    }

    fn unconfirmed(&self, head: &Head, visitor: Visitor<'_>) -> Option<Quota> {
        let most =
            head.settings.limit_unconfirmed_per_ip.filter(|_| matches!(visitor.errand, Errand::Signup { .. }))?;
        let by = if head.settings.sends_confirmations() { By::Unconfirmed } else { By::Unproven };
        Some(self.quota(by, head, &[visitor.ip_hash?.as_bytes()], most))
    }

    /// All visitors together can mute only a confirmation, since its owner then holds others and can answer one.
    fn messages(&self, head: &Head, visitor: Visitor<'_>) -> Messages {
        let is_limited = head.settings.limit_per_address.is_some() && visitor.errand != Errand::VouchedSignup;
        let Some(inbox) = inbox_of(head, visitor).filter(|_| is_limited) else { return Messages::default() };
        let network = visitor.ip_hash.map(str::as_bytes);
        let by_one = self.quota(By::Inbox, head, &[&inbox, network.unwrap_or_default()], MESSAGES_BY_ONE);
        let is_confirmation = head.settings.sends_confirmations() && visitor.errand != Errand::LostLink;
        let of_all = is_confirmation.then(|| self.quota(By::Inbox, head, &[&inbox], MESSAGES_BY_ALL));
        let reserve = |network| self.quota(By::Inbox, head, &[&inbox, network, b"reserve"], MESSAGES_IN_RESERVE);
        let own = [by_one].into_iter().chain(self.texts(head, visitor)).collect();
        Messages { own, of_all, reserve: of_all.and(network).map(reserve) }
    }

    fn texts(&self, head: &Head, visitor: Visitor<'_>) -> Option<Quota> {
        let is_texted = head.settings.confirm == Confirm::Sms || head.settings.channel == Channel::Sms;
        let phone = visitor.contact?.phone.clone().filter(|_| is_texted && self.engine.can_text())?;
        let number = Contact { phone: Some(phone), ..Contact::default() }.normalised(head).phone?;
        let key = self.hash(&[number.as_str().as_bytes(), visitor.ip_hash?.as_bytes()]);
        Some(Quota {
            by: By::Texts,
            key,
            most: TEXTS_BY_ONE,
            window: Window::at(self.engine.now(), By::Texts.window()),
        })
    }

    /// A whole campus may share an IP address, so a student is limited only as themselves.
    pub async fn admit_student(&self, head: &Head, person: PersonId, idempotency: Option<Idempotency>) -> Result<()> {
        let quota = |most| self.quota(By::Account, head, &[&person.get().to_le_bytes()], most);
        self.admit(head.settings.limit_per_account.map(quota).as_slice(), idempotency).await
    }

    fn quota(&self, by: By, head: &Head, who: &[&[u8]], most: u32) -> Quota {
        let key = self.hash(&[&[&head.salt.0[..]], who].concat());
        Quota { by, key, most, window: Window::at(self.engine.now(), by.window()) }
    }

    /// Allows up to a quarter more, by an amount that nobody outside can know. With an exact limit, a stranger could
    /// count their way up to it and find out whether an address's owner had just used one of its requests.
    fn blurred(&self, quota: Quota) -> Quota {
        let noise = self.hash(&[&quota.key.to_le_bytes(), &quota.window.number.to_le_bytes()]) as u32;
        Quota { most: quota.most + noise % (quota.most / 4 + 1), ..quota }
    }

    fn hash(&self, parts: &[&[u8]]) -> u64 {
        u128::from_le_bytes(self.secret.digest("limit", parts)) as u64
    }

    async fn admit(&self, quotas: &[Quota], idempotency: Option<Idempotency>) -> Result<()> {
        match self.take(quotas).await {
            // A replay changes nothing, and its sender may have no other way to learn what became of the first.
            Some(wait) if self.engine.first_outcome(idempotency).await?.is_none() => Err(Error::TooFast(wait)),
            _ => Ok(()),
        }
    }

    /// How long the request has to wait. One that has to is not counted.
    async fn take(&self, quotas: &[Quota]) -> Option<Duration> {
        let refusal = quotas.iter().enumerate().find_map(|(index, quota)| {
            Some((index, self.tally(quota.by).take(quota.window, quota.key, quota.most).err()?))
        });
        let (counted, wait) = match refusal {
            Some(refusal) => refusal,
            None if quotas.is_empty() => return None,
            None => (quotas.len(), self.shared.as_ref()?.take(quotas).await?),
        };
        quotas[..counted].iter().for_each(|quota| self.tally(quota.by).give_back(quota.key));
        Some(wait)
    }

    fn tally(&self, by: By) -> MutexGuard<'_, Tally> {
        self.tallies[by as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The address or number that would be written to, in any spelling and whichever applicant it is for.
fn inbox_of(head: &Head, visitor: Visitor<'_>) -> Option<[u8; 8]> {
    let Contact { email, phone, .. } = visitor.contact?.clone();
    // This also keeps the loading of the numbering plans off the list's writer.
    let contact = Contact { email, phone, ..Contact::default() }.normalised(head);
    let (address, number) = (contact.email_key(head.salt), contact.phone_key(head.salt));
    let is_texted = match head.settings.confirm {
        Confirm::Sms => true,
        Confirm::None => head.settings.channel == Channel::Sms,
        Confirm::Email | Confirm::SignIn => false,
    };
    let key = if is_texted { number.or(address) } else { address.or(number) }?.0;
    Some(key.get().to_le_bytes())
}
