//! Creating a list, which happens before it has a writer.

use std::sync::Arc;

use seatline_core::{Actor, Batch, Fault, Head, ImageKind, List, ListId, Object, Preset, Settings, Zone};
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

/// A list to begin from, and how many days later the new one's dates are.
type Original = (Arc<List>, i32);

impl Engine {
    pub async fn create_list(
        &self,
        actor: Actor,
        new: NewList,
        idempotency: Option<Idempotency>,
    ) -> Result<ListHandle> {
        let usual = Settings::of(new.preset);
        let settings = usual.with(&new.settings)?.keeping_state_of(&usual);
        self.found(actor, new, settings, None, idempotency).await
    }

    /// It has the settings, pools, templates and images of the original, and none of its people, webhooks or team.
    pub async fn copy_list(
        &self,
        actor: Actor,
        original: Original,
        [slug, name]: [String; 2],
        idempotency: Option<Idempotency>,
    ) -> Result<ListHandle> {
        let (head, settings) = (original.0.head(), original.0.settings_for_copy(original.1)?);
        let new =
            NewList { slug, name, preset: head.preset, time_zone: head.time_zone.clone(), settings: Object::new() };
        self.found(actor, new, settings, Some(original), idempotency).await
    }

    async fn found(
        &self,
        actor: Actor,
        NewList { slug, name, preset, time_zone, .. }: NewList,
        settings: Settings,
        original: Option<Original>,
        idempotency: Option<Idempotency>,
    ) -> Result<ListHandle> {
        let (moment, own_slug, named) = (self.moment(), slug.clone(), slug.clone());
        let secret = self.0.secret.get().cloned();
        let create = move |tx: &Transaction<'_>| {
            let taken = Fault::SlugTaken { slug: slug.clone() };
            let is_taken = tx.list_id(&slug)?.is_some();
            let id = tx.site().new_list_id()?;
            let salt = salt_for(tx, secret.as_ref(), &slug)?;
            let sealed = secret.as_ref().map(|secret| seal(secret, &slug, salt));
            let head = Head { id, slug, name, preset, time_zone, settings, salt, created_at: moment.now, draw: None };
            let batch = match &original {
                Some((list, days)) => Batch::copying(head, list, *days, actor, moment),
                None => Batch::founding(head, actor, moment),
            };
            let (list, changes) = match batch {
                Ok(_) if is_taken => return Ok(Err(taken.into())),
                Ok(batch) => batch.finish(),
                Err(rejection) => return Ok(Err(rejection)),
            };
            tx.commit_batch(&list, &changes, Version::default(), u64::from_le_bytes(random()), moment.now)?;
            tx.journal().bar_keys(id, &tx.journal().take_lost_keys(&Mark::of_list(salt))?)?;
            tx.journal().journal_salts(sealed)?;
            original.map_or(Ok(()), |(original, _)| copy_words_and_images(tx, original.head().id, id)).map(Ok)
        };
        self.write_once_for(idempotency, create, move |tx| tx.list_id(&named)).await?;
        self.list(&own_slug).await.map_err(Error::after_commit)
    }
}

fn copy_words_and_images(tx: &Transaction<'_>, from: ListId, to: ListId) -> seatline_store::Result<()> {
    for ((kind, language), wording) in tx.outbox().templates(from)? {
        tx.outbox().set_template(to, kind, &language, Some(&wording))?;
    }
    for ((kind, language), body) in tx.outbox().text_templates(from)? {
        tx.outbox().set_text_template(to, kind, &language, Some(&body))?;
    }
    ImageKind::ALL.iter().try_for_each(|kind| tx.images().set(to, *kind, tx.images().get(from, *kind)?.as_deref()))
}
