//! Which of a template's languages a request is about.

use seatline_core::{Head, Invalid, Language};
use seatline_words::Words;
use serde::Deserialize;
use utoipa::IntoParams;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct InLanguage {
    /// The list's own, unless given.
    language: Option<Language>,
}

impl InLanguage {
    pub fn words(&self, head: &Head) -> Result<Words, Invalid> {
        self.language.as_ref().map_or(Ok(Words::of(&head.settings)), |language| Words::check("language", language))
    }
}
