//! One language's messages, mails and texts, read from its files.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use icu_locale::{LanguageIdentifier, LocaleDirectionality};
use seatline_core::Language;
use serde::Deserialize;

use crate::formats::{Formats, write_number};
use crate::syntax::Messages;

/// The tag, the name and the text of each file that ships.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
const FOR_STAFF: &str = include_str!("../languages/staff.ftl");

pub(crate) struct Catalog {
    pub language: Language,
    pub is_right_to_left: bool,
    /// False if some of it is left in English.
    pub is_whole: bool,
    pub bundle: FluentBundle<FluentResource>,
    pub mails: BTreeMap<String, MailWords>,
    pub texts: BTreeMap<String, String>,
    pub formats: Formats,
    pub plain: Vec<OnceLock<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MailWords {
    pub subject: String,
    pub heading: String,
    pub body: String,
}

/// What some files hold. Where two say the same thing, the later counts.
#[derive(Default)]
pub(crate) struct Contents {
    resources: Vec<FluentResource>,
    pub mails: BTreeMap<String, MailWords>,
    pub texts: BTreeMap<String, String>,
}

pub(crate) fn shipped_files(tag: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().filter(move |(own, ..)| *own == tag).map(|(_, name, text)| (*name, *text))
}

impl Contents {
    /// All that ships for a language, laid over the first that ships with the same base: `en-US` over `en-GB`.
    pub fn shipped(language: &Language) -> Self {
        let nearest = Language::shipped().find(|shipped| shipped.base() == language.base() && shipped != language);
        let nearest = nearest.filter(|_| *language != Language::default());
        let mut contents = Self::default();
        for (name, text) in nearest.iter().chain([language]).flat_map(|tag| shipped_files(tag.as_str())) {
            contents.add(name, text).expect("a test reads every file that ships");
        }
        contents
    }

    /// The error names the line.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), String> {
        let text = text.trim_start_matches('\u{feff}');
        let line = |at: usize| text.bytes().take(at).filter(|byte| *byte == b'\n').count() + 1;
        let in_toml = |error: toml::de::Error| {
            format!("line {}: {}", line(error.span().unwrap_or_default().start), error.message())
        };
        match name {
            "mail.toml" => self.mails.append(&mut toml::from_str(text).map_err(in_toml)?),
            "texts.toml" => self.texts.append(&mut toml::from_str(text).map_err(in_toml)?),
            _ => {
                let resource = FluentResource::try_new(text.to_owned());
                let in_fluent = |(_, errors): (_, Vec<fluent_syntax::parser::ParserError>)| {
                    format!("line {}: {}", line(errors[0].pos.start), errors[0])
                };
                self.resources.push(resource.map_err(in_fluent)?);
            }
        }
        Ok(())
    }

    pub fn messages(&self) -> Messages<'_> {
        Messages::of(self.resources.iter().flat_map(FluentResource::entries))
    }

    /// The same, with English for those that it lacks.
    pub fn messages_over<'a>(&'a self, english: &'a Self) -> Messages<'a> {
        Messages::of(english.resources.iter().chain(&self.resources).flat_map(FluentResource::entries))
    }

    pub fn over(mut self, mut under: Self) -> Self {
        under.resources.append(&mut self.resources);
        under.mails.append(&mut self.mails);
        under.texts.append(&mut self.texts);
        under
    }
}

impl Catalog {
    pub fn shipped(tag: &str) -> Self {
        let language = tag.parse().expect("a tag that ships");
        Self::new(Contents::shipped(&language), language, true)
    }

    /// `contents` has every message.
    pub fn new(mut contents: Contents, language: Language, is_whole: bool) -> Self {
        let identifier = LanguageIdentifier::try_from_str(language.as_str()).expect("a tag that has been parsed");
        let mut bundle = FluentBundle::new_concurrent(vec![language.as_str().parse().unwrap_or_default()]);
        // Its own marks would also go into English, and around whatever is a number.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(write_number));
        bundle.add_builtins().expect("a new bundle has no functions");
        contents.add("staff.ftl", FOR_STAFF).expect("the build has read it");
        contents.resources.into_iter().for_each(|resource| bundle.add_resource_overriding(resource));
        Self {
            is_right_to_left: LocaleDirectionality::new_common().is_right_to_left(&identifier),
            formats: Formats::new(&identifier),
            plain: vec![OnceLock::new(); crate::PLAIN_MESSAGES],
            language,
            is_whole,
            bundle,
            mails: contents.mails,
            texts: contents.texts,
        }
    }
}
