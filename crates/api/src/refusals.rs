//! A refusal as the API shows it.

use seatline_core::Refusal;
pub(super) use seatline_engine::RefusalView;
use seatline_words::ENGLISH;

pub(super) fn views(refusals: &[Refusal]) -> Vec<RefusalView> {
    refusals.iter().map(|refusal| RefusalView { code: refusal.code, detail: ENGLISH.refusal(refusal) }).collect()
}
