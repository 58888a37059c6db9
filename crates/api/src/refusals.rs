//! A refusal as the API shows it.

use seatline_core::{Refusal, RefusalCode};
use seatline_words::ENGLISH;
use serde::Serialize;
use utoipa::ToSchema;

/// One reason for a refusal. Its words name pools and times but never a person, because refusals are stored.
#[derive(Serialize, ToSchema)]
#[schema(as = Refusal)]
pub(super) struct RefusalView {
    code: RefusalCode,
    detail: String,
}

pub(super) fn views(refusals: &[Refusal]) -> Vec<RefusalView> {
    refusals.iter().map(|refusal| RefusalView { code: refusal.code, detail: ENGLISH.refusal(refusal) }).collect()
}
