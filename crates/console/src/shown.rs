//! Binding a confirmation to what it showed.

use std::sync::Arc;

use aws_lc_rs::digest::{Context, SHA256};
use data_encoding::HEXLOWER;
use seatline_core::{Entry, List};
use seatline_engine::Condition;

use crate::ui::Answers;

pub(crate) const SHOWN_AS: &str = "shown";

/// Stands for these entries as they are: who they are, their status, their offer, their tier and their boost.
pub(crate) fn digest<'a>(entries: impl IntoIterator<Item = &'a Arc<Entry>>) -> String {
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|entry| entry.id);
    let mut context = Context::new(&SHA256);
    for entry in entries {
        let offer = entry.offer.as_ref().map_or(0, |offer| offer.number);
        context.update(format!("{} {} {offer} {} {};", entry.id, entry.status, entry.tier, entry.boost).as_bytes());
    }
    HEXLOWER.encode(&context.finish().as_ref()[..8])
}

/// That the list still gives the digest which came back in this field, if one did.
pub(crate) fn still(
    answers: &Answers,
    field: &str,
    now: impl Fn(&List) -> String + Send + Sync + 'static,
) -> Option<Condition> {
    let shown = answers.string(field)?;
    Some(Condition(Arc::new(move |list| now(list) == shown)))
}
