//! A list's name, settings and draw.

use std::sync::Arc;

use crate::contact::Salt;
use crate::draw::Draw;
use crate::flaw::Flaw;
use crate::id::ListId;
use crate::input::{Invalid, check_line, limit};
use crate::settings::{Preset, Settings};
use crate::time::{Time, Zone};

/// What a list is, as opposed to who is on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Head {
    pub id: ListId,
    pub slug: String,
    pub name: String,
    pub preset: Preset,
    pub time_zone: Zone,
    pub settings: Settings,
    pub salt: Salt,
    pub created_at: Time,
    /// The latest.
    pub draw: Option<Arc<Draw>>,
}

impl Head {
    pub fn check(&self) -> Result<(), Invalid> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9'));
        if self.slug.len() > limit::CODE || !self.slug.split(['-', '_']).all(is_word) {
            return Err(Invalid::new("slug", Flaw::NotASlug));
        }
        if self.name.trim().is_empty() {
            return Err(Invalid::new("name", Flaw::Empty));
        }
        check_line("name", &self.name, limit::LINE)
    }
}
