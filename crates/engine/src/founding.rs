//! Creating a list, which happens before it has a writer.

use seatline_core::{Actor, Batch, Fault, Head, Object, Preset, Settings, Zone};
use seatline_store::journal::Mark;
use seatline_store::{Transaction, Version};

use crate::journal::{salt_for, seal};
use crate::{Engine, Error, Idempotency, ListHandle, Result, random};

#[derive(Clone, Debug)]
pub struct NewList {
    pub slug: String,
    pub name: String,
    pub preset: Preset,
    pub time_zone: Zone,
    /// Laid over the preset's.
    pub settings: Object,
}

impl Engine {
    pub async fn create_list(
        &self,
        actor: Actor,
        new: NewList,
        idempotency: Option<Idempotency>,
    ) -> Result<ListHandle> {
        let NewList { slug, name, preset, time_zone, settings } = new;
        let settings = Settings::of(preset).with(&settings)?;
        let (moment, own_slug, named) = (self.moment(), slug.clone(), slug.clone());
        let secret = self.0.secret.get().cloned();
        let create = move |tx: &Transaction<'_>| {
            let taken = Fault::SlugTaken { slug: slug.clone() };
            let is_taken = tx.list_id(&slug)?.is_some();
            let id = tx.site().new_list_id()?;
            let salt = salt_for(tx, secret.as_ref(), &slug)?;
            let sealed = secret.as_ref().map(|secret| seal(secret, &slug, salt));
            let head = Head { id, slug, name, preset, time_zone, settings, salt, created_at: moment.now, draw: None };
            let (list, changes) = match Batch::founding(head, actor, moment) {
                Ok(_) if is_taken => return Ok(Err(taken.into())),
                Ok(batch) => batch.finish(),
                Err(rejection) => return Ok(Err(rejection)),
            };
            tx.commit_batch(&list, &changes, Version::default(), u64::from_le_bytes(random()), moment.now)?;
            tx.journal().bar_keys(id, &tx.journal().take_lost_keys(&Mark::of_list(salt))?)?;
            tx.journal().journal_salts(sealed)?;
            Ok(Ok(()))
        };
        self.write_once_for(idempotency, create, move |tx| tx.list_id(&named)).await?;
        self.list(&own_slug).await.map_err(Error::after_commit)
    }
}
