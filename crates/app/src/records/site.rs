//! The site as a whole: its lists, staff, keys, activity and health. Lists come along where a page must name them.

use std::collections::BTreeMap;

use seatline_core::{Head, ListId, PublicId, StaffId, Time};
use seatline_engine::{Engine, Result};
use seatline_store::{Activity, ApiKey, BackupFolder, LatestBackups, MailHealth, Mark, Staff, Store};

pub async fn lists(engine: &Engine, after: Option<ListId>, limit: usize) -> Result<Vec<Head>> {
    engine.read(move |tx| tx.heads(after, limit)).await
}

/// The slug of the list that the site's root shows.
pub async fn list_at_root(engine: &Engine) -> Result<Option<String>> {
    engine.read(|tx| tx.list_at_root()).await
}

pub async fn api_keys(engine: &Engine) -> Result<(Vec<ApiKey>, Vec<Head>)> {
    engine.read(|tx| Ok((tx.accounts().api_keys()?, tx.heads(None, usize::MAX)?))).await
}

/// With those who have a password link that they have yet to use.
pub async fn team(engine: &Engine, now: Time) -> Result<(Vec<Staff>, BTreeMap<StaffId, Option<String>>, Vec<Head>)> {
    engine
        .read(move |tx| {
            Ok((tx.accounts().all_staff()?, tx.accounts().open_password_links(now)?, tx.heads(None, usize::MAX)?))
        })
        .await
}

pub async fn staff(engine: &Engine, id: StaffId) -> Result<Option<Staff>> {
    engine.read(move |tx| tx.accounts().staff(id)).await
}

pub async fn activity(
    engine: &Engine,
    list: Option<ListId>,
    actors: Vec<&'static str>,
    before: Mark,
    limit: usize,
) -> Result<(Vec<Activity>, Vec<Head>)> {
    engine.read(move |tx| Ok((tx.history().activity(list, &actors, before, limit)?, tx.heads(None, usize::MAX)?))).await
}

/// Each with the public id of the entry that it concerns.
pub async fn activity_with_ids(
    engine: &Engine,
    list: Option<ListId>,
    actors: Vec<&'static str>,
    before: Mark,
    limit: usize,
) -> Result<(Vec<(Option<PublicId>, Activity)>, Vec<Head>)> {
    let read = engine.read(move |tx| {
        let with_entry = |item: Activity| {
            let entry = item.list.zip(item.act().and_then(|act| act.entry));
            Ok((entry.map(|(list, entry)| tx.entry_id(list, entry)).transpose()?, item))
        };
        let items = tx.history().activity(list, &actors, before, limit)?.into_iter().map(with_entry);
        Ok((items.collect::<seatline_store::Result<Vec<_>>>()?, tx.heads(None, usize::MAX)?))
    });
    read.await
}

pub async fn is_secret_saved(engine: &Engine) -> Result<bool> {
    engine.read(|tx| tx.site().is_secret_saved()).await
}

pub async fn health(engine: &Engine) -> Result<(LatestBackups, MailHealth)> {
    engine.read(|tx| Ok((tx.backups().latest_backups()?, tx.outbox().mail_health()?))).await
}

pub async fn backup_folders(engine: &Engine) -> Result<Vec<BackupFolder>> {
    engine.read(|tx| tx.journal().backup_folders()).await
}

/// Whether the database is one that several nodes can use.
pub async fn is_shared(engine: &Engine) -> Result<bool> {
    engine.with_store(Store::is_shared).await
}
