//! Giving a list that was lost to a restore its salt again, so that imports still leave out the people erased from it.

use seatline_core::Salt;
use seatline_store::journal::{Mark, SealedSalt};
use seatline_store::{Digest, Transaction};

use crate::{Engine, Result, Secret, random};

fn slug_digest(secret: &Secret, slug: &str) -> Digest {
    secret.digest("list slug", &[slug.as_bytes()])
}

/// Its own inverse. The mark is a hash of the salt, so no two salts share a pad.
fn padded(secret: &Secret, list: &Mark, bytes: Digest) -> Digest {
    let pad = secret.digest("list salt", &[list.as_bytes()]);
    std::array::from_fn(|index| bytes[index] ^ pad[index])
}

pub(crate) fn seal(secret: &Secret, slug: &str, salt: Salt) -> SealedSalt {
    let list = Mark::of_list(salt);
    SealedSalt { slug: slug_digest(secret, slug), salt: padded(secret, &list, salt.0), list }
}

/// For a new list.
pub(crate) fn salt_for(tx: &Transaction<'_>, secret: Option<&Secret>, slug: &str) -> seatline_store::Result<Salt> {
    if let Some(secret) = secret
        && let Some(lost) = tx.journal().lost_salt(&slug_digest(secret, slug))?
    {
        return Ok(Salt(padded(secret, &lost.list, lost.salt)));
    }
    Ok(Salt(random()))
}

impl Engine {
    /// Has the journal keep every list's salt under this secret, now and as lists are made.
    pub async fn seal_salts_with(&self, secret: &Secret) -> Result<()> {
        let secret = self.0.secret.get_or_init(|| secret.clone()).clone();
        self.write(move |tx| {
            tx.site().lock_site()?;
            let (known, heads) = (tx.journal().sealed_salts()?, tx.heads(None, usize::MAX)?);
            let salts = heads.iter().map(|head| seal(&secret, &head.slug, head.salt));
            tx.journal().journal_salts(salts.filter(|salt| !known.contains(salt)))
        })
        .await
    }
}
