//! Which of a list's languages someone gets.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use seatline_core::{Invalid, Language, Object, Settings};
use serde_json::Value;

use crate::{ENGLISH, Words};

/// The languages of an `Accept-Language` header, the most wanted first.
pub fn accepted(header: &str) -> Vec<Language> {
    const MOST: usize = 16;
    let weighed = |item: &str| {
        let (tag, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
        Some((tag.parse().ok()?, weight)).filter(|_| weight > 0.0)
    };
    let mut languages: Vec<(Language, f32)> = header.split(',').take(MOST).filter_map(weighed).collect();
    languages.sort_by(|(_, ours), (_, theirs)| theirs.total_cmp(ours));
    languages.into_iter().map(|(language, _)| language).collect()
}

/// With its likely script and region filled in.
fn in_full(tag: &str) -> LanguageIdentifier {
    let mut identifier = LanguageIdentifier::try_from_str(tag).unwrap_or(LanguageIdentifier::UNKNOWN);
    LocaleExpander::new_common().maximize(&mut identifier);
    identifier
}

/// The one of these that reads most like it: in the same language and script, and if possible of the same region.
fn nearest(among: &[Words], wanted: &Language) -> Option<Words> {
    if let Some(same) = among.iter().find(|words| words.tag() == wanted.as_str()) {
        return Some(*same);
    }
    let full = in_full(wanted.as_str());
    let related = among.iter().filter(|words| words.tag().split('-').next() == Some(wanted.base()));
    let readable = related.map(|words| (*words, in_full(words.tag()))).filter(|(_, own)| own.script == full.script);
    readable.min_by_key(|(_, own)| own.region != full.region).map(|(words, _)| words)
}

impl Words {
    /// Among all that the site can speak.
    pub fn nearest(wanted: &Language) -> Option<Self> {
        nearest(Self::all(), wanted)
    }

    /// The list's own language.
    pub fn of(settings: &Settings) -> Self {
        Self::nearest(&settings.language).unwrap_or(ENGLISH)
    }

    /// Those that its guests may choose, its own first.
    pub fn offered(settings: &Settings) -> Vec<Self> {
        let mut offered = vec![Self::of(settings)];
        for words in settings.languages.iter().filter_map(Self::nearest) {
            if !offered.contains(&words) {
                offered.push(words);
            }
        }
        offered
    }

    /// The first of these that the list offers. A tag with no region is happy with the list's own.
    pub fn among_offered<'a>(settings: &Settings, wanted: impl IntoIterator<Item = &'a Language>) -> Option<Self> {
        let mut wanted = wanted.into_iter().peekable();
        wanted.peek()?;
        let offered = Self::offered(settings);
        let is_the_lists = |wanted: &Language| wanted.as_str() == settings.language.base();
        wanted.find_map(|wanted| if is_the_lists(wanted) { Some(offered[0]) } else { nearest(&offered, wanted) })
    }

    /// What someone is written to in. A language with gaps is not used, since a message would be partly in English.
    pub fn for_messages(settings: &Settings, language: Option<&Language>) -> Self {
        let candidates = Self::among_offered(settings, language).into_iter().chain([Self::of(settings)]);
        candidates.into_iter().find(|words| words.catalog().is_whole).unwrap_or(ENGLISH)
    }

    /// Refuses a change to a list's settings that names a language which the site cannot speak. What is no tag at all is
    /// the core's to refuse.
    pub fn check_settings(patch: &Object) -> Result<(), Invalid> {
        for name in ["language", "languages", "translations"] {
            let tags = match patch.get(name) {
                Some(Value::String(tag)) => vec![tag.as_str()],
                Some(Value::Array(tags)) => tags.iter().filter_map(Value::as_str).collect(),
                Some(Value::Object(by_tag)) => by_tag.keys().map(String::as_str).collect(),
                _ => Vec::new(),
            };
            for language in tags.into_iter().filter_map(|tag| tag.parse().ok()) {
                Self::check(name, &language).map_err(|invalid| invalid.within("settings"))?;
            }
        }
        Ok(())
    }

    /// Refuses a language that the site cannot speak.
    pub fn check(field: &str, language: &Language) -> Result<Self, Invalid> {
        Self::nearest(language).ok_or_else(|| {
            let known: Vec<_> = Self::all().iter().map(|words| words.tag()).collect();
            Invalid::new(field, format!("cannot be {language}, which is not one of {}", known.join(", ")))
        })
    }
}

#[cfg(test)]
mod tests {
    use seatline_core::Preset;

    use super::*;

    #[test]
    fn a_browser_gets_the_nearest_language_that_it_can_read() {
        let settings = Settings::of(Preset::Launch);
        for (header, tag) in [
            ("de-AT,de;q=0.9,en;q=0.8", Some("de")),
            ("en-US,en;q=0.9", Some("en-US")),
            ("en-AU", Some("en-GB")),
            ("en", Some("en-GB")),
            ("pt-PT", Some("pt-BR")),
            ("zh-CN", Some("zh-Hans")),
            ("zh-TW, ja;q=0.5", Some("ja")),
            ("fr;q=0.2, ES-mx;q=0.7", Some("es")),
            ("ar;q=0, it, *", None),
            (";;,q=,\u{1f600}", None),
        ] {
            assert_eq!(Words::among_offered(&settings, &accepted(header)).map(Words::tag), tag, "{header}");
        }
    }
}
