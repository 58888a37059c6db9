//! Limits on how fast one IP address, one contact or one student may ask things of a list.
//!
//! Each node counts for itself, and where there is a Redis they also count together. So when Redis is away the limits
//! are looser, and nobody is refused for that.

mod shared;
mod window;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use seatline_core::{Contact, Head, PersonId};

use self::shared::SharedTally;
use self::window::{Tally, Window};
use crate::{Engine, Error, Idempotency, Result, Secret};

#[derive(Clone, Copy, Debug)]
enum By {
    Ip,
    Address,
    Account,
}

#[derive(Clone, Copy, Debug)]
struct Quota {
    by: By,
    key: u64,
    most: u32,
    window: Window,
}

/// Someone who is not signed in.
#[derive(Clone, Copy, Debug)]
pub struct Visitor<'a> {
    /// `None` if it would be a proxy's, which stands for everyone.
    pub ip_hash: Option<&'a str>,
    pub contact: Option<&'a Contact>,
}

pub struct Limiter {
    engine: Engine,
    secret: Secret,
    tallies: [Mutex<Tally>; 3],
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
    ) -> Result<()> {
        let by_ip = visitor.ip_hash.zip(head.settings.limit_per_ip);
        let by_ip = by_ip.map(|(hash, most)| self.quota(By::Ip, head, hash.as_bytes(), most));
        let by_address = visitor.contact.zip(head.settings.limit_per_address).and_then(|(contact, most)| {
            let mailbox = Contact { email: contact.email.clone(), phone: contact.phone.clone(), ..Contact::default() };
            // This also keeps the loading of the numbering plans off the list's writer.
            let mailbox = mailbox.normalised(head);
            let key = mailbox.email_key(head.salt).or_else(|| mailbox.phone_key(head.salt))?.0;
            Some(self.blurred(self.quota(By::Address, head, &key.get().to_le_bytes(), most)))
        });
        self.admit(&by_ip.into_iter().chain(by_address).collect::<Vec<_>>(), idempotency).await
    }

    /// A whole campus may share an IP address, so a student is limited only as themselves.
    pub async fn admit_student(&self, head: &Head, person: PersonId, idempotency: Option<Idempotency>) -> Result<()> {
        let quota = |most| self.quota(By::Account, head, &person.get().to_le_bytes(), most);
        self.admit(head.settings.limit_per_account.map(quota).as_slice(), idempotency).await
    }

    fn quota(&self, by: By, head: &Head, who: &[u8], most: u32) -> Quota {
        let length = Duration::from_secs(if let By::Address = by { 3_600 } else { 60 });
        Quota { by, key: self.hash(&[&head.salt.0, who]), most, window: Window::at(self.engine.now(), length) }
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
