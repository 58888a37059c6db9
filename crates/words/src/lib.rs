//! Every sentence for guests and students, and how dates, numbers and lists are written.
//!
//! [`Words`] is one language. It has a method for each message in `languages/en-GB`, such as `words.party_of(size)`,
//! and others that put the core's values into words.

mod argument;
mod booking;
mod campus;
mod catalog;
mod choosing;
mod draft;
pub mod english;
pub mod folder;
mod formats;
mod own_texts;
mod privacy;
mod refusals;
mod syntax;
mod wants;

use std::sync::OnceLock;

pub use argument::{Argument, Case};
use catalog::Catalog;
pub use catalog::MailWords;
pub use choosing::accepted;
use fluent_bundle::FluentArgs;
use seatline_core::Language;

/// A language that the site can speak.
#[derive(Clone, Copy)]
pub struct Words(&'static Source);

/// What staff and programs are told in. A folder of corrections does not change it.
pub static ENGLISH: Words = Words(&SHIPPED[0]);

struct Source {
    tag: &'static str,
    /// One that ships is read when it is first used.
    catalog: OnceLock<Catalog>,
}

static SHIPPED: [Source; Language::SHIPPED.len()] = {
    let mut sources = [const { Source { tag: "", catalog: OnceLock::new() } }; Language::SHIPPED.len()];
    let mut index = 0;
    while index < sources.len() {
        sources[index].tag = Language::SHIPPED[index];
        index += 1;
    }
    sources
};

impl Words {
    pub fn tag(self) -> &'static str {
        self.0.tag
    }

    pub fn language(self) -> Language {
        self.catalog().language.clone()
    }

    /// As HTML's `dir` has it.
    pub fn direction(self) -> &'static str {
        if self.catalog().is_right_to_left { "rtl" } else { "ltr" }
    }

    pub fn is_english(self) -> bool {
        self.catalog().language.base() == "en"
    }

    /// The words of the first of these mails that there is.
    pub fn mail(self, names: &[String]) -> Option<&'static MailWords> {
        names.iter().find_map(|name| self.catalog().mails.get(name))
    }

    /// The words of the first of these texts that there is.
    pub fn text(self, names: &[String]) -> Option<&'static str> {
        names.iter().find_map(|name| self.catalog().texts.get(name)).map(String::as_str)
    }

    fn catalog(self) -> &'static Catalog {
        self.0.catalog.get_or_init(|| Catalog::shipped(self.0.tag))
    }

    /// Most of a page is messages with no arguments, which are numbered, and worked out once.
    fn say_plain(self, number: usize, id: &str) -> String {
        self.catalog().plain[number].get_or_init(|| self.say(id, &[])).clone()
    }

    fn say(self, id: &str, arguments: &[(&'static str, &dyn Argument)]) -> String {
        let catalog = self.catalog();
        let setting = argument::Setting { is_html: id.ends_with("-html"), is_right_to_left: catalog.is_right_to_left };
        let values: FluentArgs = arguments.iter().map(|(name, argument)| (*name, argument.value(setting))).collect();
        let pattern = catalog.bundle.get_message(id).and_then(|message| message.value());
        let pattern = pattern.expect("English has every message, and lies under every language");
        catalog.bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into_owned()
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.tag() == other.tag()
    }
}

impl std::fmt::Debug for Words {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.tag())
    }
}

include!(concat!(env!("OUT_DIR"), "/messages.rs"));
