//! Languages, by their tags. What is said in each is no concern of the rules.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use icu_locale_core::LanguageIdentifier;

use crate::flaw::Flaw;
use crate::input::{Invalid, check_count, check_prose, limit};
use crate::settings::Settings;
use crate::word::as_text;

/// A BCP 47 tag in its usual spelling, such as `de` or `pt-BR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Language(Box<str>);

/// For each language, what each of staff's own texts is in it. A text that is edited thereby loses its translations.
pub type Translations = BTreeMap<Language, BTreeMap<String, String>>;

impl Language {
    /// Those that Seatline comes with. The first is a list's own unless it says otherwise.
    pub const SHIPPED: [&str; 9] = ["en-GB", "en-US", "es", "fr", "de", "pt-BR", "ja", "zh-Hans", "ar"];
    const MOST_BYTES: usize = 35;
    /// Of all of a list's translations, which are kept in memory and stored with its settings.
    const MOST_TRANSLATED_BYTES: usize = 500_000;

    pub fn shipped() -> impl Iterator<Item = Self> {
        Self::SHIPPED.into_iter().map(|tag| Self(tag.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `pt` for `pt-BR`.
    pub fn base(&self) -> &str {
        self.0.split('-').next().unwrap_or(&self.0)
    }
}

impl Default for Language {
    fn default() -> Self {
        Self(Self::SHIPPED[0].into())
    }
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Some(text.trim())
            .filter(|text| text.len() <= Self::MOST_BYTES)
            .and_then(|text| LanguageIdentifier::try_from_str(&text.replace('_', "-")).ok())
            .map(|identifier| Self(identifier.to_string().into()))
            .ok_or("must be a language tag, like de or pt-BR")
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

as_text!(Language, "A BCP 47 language tag.", "pt-BR");

impl Settings {
    pub(crate) fn check_languages(&self) -> Result<(), Invalid> {
        check_count("languages", self.languages.len(), limit::ITEMS)?;
        check_count("translations", self.translations.len(), limit::ITEMS)?;
        let texts = || self.translations.values().flatten().flat_map(|(original, text)| [original, text]);
        if texts().map(String::len).sum::<usize>() > Language::MOST_TRANSLATED_BYTES {
            return Err(Invalid::new("translations", Flaw::TooManyTranslations));
        }
        if texts().any(|text| text.trim().is_empty()) {
            return Err(Invalid::new("translations", Flaw::BlankTranslation));
        }
        texts().try_for_each(|text| check_prose("translations", text, limit::PROSE))
    }
}
