//! The join form, for another site to show.

use askama::Template;
use seatline_core::{Confirm, List};
use seatline_words::Words;

use super::field::Field;
use super::form::HONEYPOT;
use super::questions::Questions;
use crate::Site;
use crate::turnstile::Turnstile;

/// Staff paste this as it is, and the script fetches it. It has no ids and no styles, which could clash with the host's.
#[derive(Template)]
#[template(path = "embedded_form.html")]
pub struct EmbeddedForm<'a> {
    /// The address of the list's own join page.
    page: String,
    /// Whether a signup is confirmed by mail or text, and whether only by text.
    confirms: bool,
    by_text: bool,
    fields: Vec<Field>,
    consent_text: Option<String>,
    words: Words,
    /// The script has no words of its own, and takes them from the form.
    is_for_script: bool,
    turnstile: Option<&'a Turnstile>,
}

impl<'a> EmbeddedForm<'a> {
    pub fn for_script(self) -> Self {
        Self { is_for_script: true, ..self }
    }

    pub fn of(site: &'a Site, words: Words, list: &'a List) -> Self {
        Self {
            words,
            is_for_script: false,
            page: site.links.absolute(format_args!("/l/{}", list.head().slug)),
            confirms: list.settings().sends_confirmations(),
            by_text: list.settings().confirm == Confirm::Sms,
            fields: Questions::of(site, list).in_words(words).fields(false),
            consent_text: list.settings().consent_text.as_ref().map(|text| words.own(list.settings(), text)),
            turnstile: site.turnstile_for(list.settings()),
        }
    }
}
