//! Creating a list, which happens before it has a writer.

use seatline_core::{
    Actor, Batch, Head, Object, Outcome, Preset, Refusal, RefusalCode, Rejection, Salt, Settings, Zone,
};
use seatline_store::Version;

use crate::replay::Replays;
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
        let (moment, own_slug) = (self.moment(), slug.clone());
        let created = self.write(move |tx| {
            tx.lock_site()?;
            let mut replays = Replays::fetch(tx, idempotency)?;
            if let Some(first) = replays.first_outcome(idempotency) {
                return Ok(first);
            }
            let taken =
                Refusal::new(RefusalCode::AlreadyExists, format!("There is already a list with the slug `{slug}`."));
            let is_taken = tx.list_id(&slug)?.is_some();
            let head = Head {
                id: tx.next_list_id()?,
                slug,
                name,
                preset,
                time_zone,
                settings,
                salt: Salt(random()),
                created_at: moment.now,
                draw: None,
            };
            let result = match Batch::founding(head, actor, moment) {
                Ok(_) if is_taken => Err(Rejection::from(taken)),
                Ok(batch) => {
                    let (list, changes) = batch.finish();
                    tx.commit_batch(&list, &changes, Version::default(), u64::from_le_bytes(random()), moment.now)?;
                    Ok(Outcome::Done)
                }
                Err(rejection) => Err(rejection),
            };
            let result = replays.remember(idempotency, result);
            replays.store(tx, moment.now)?;
            Ok(result)
        });
        created.await??;
        self.list(&own_slug).await.map_err(Error::after_commit)
    }
}
