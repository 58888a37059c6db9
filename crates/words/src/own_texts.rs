//! What staff wrote, in the reader's language where they have given it in that.

use seatline_core::{CustomField, FieldKind, Language, Settings};

use crate::{ENGLISH, Words};

/// What presets put into a new list's settings. Until staff change one, each language has it ready.
const STOCK: [&str; 4] = ["stock-consent", "stock-sibling", "stock-staff-child", "stock-legacy"];

impl Words {
    /// The language under which staff's words for these readers are kept. They write English once, for all who read it.
    pub fn written_as(self) -> Language {
        if self.is_english() { Language::default() } else { self.language() }
    }

    pub fn own(self, settings: &Settings, text: &str) -> String {
        self.translation(settings, text).unwrap_or_else(|| text.to_owned())
    }

    pub fn translation(self, settings: &Settings, text: &str) -> Option<String> {
        let is_ours = |language| Self::nearest(language).is_some_and(|words| words.written_as() == self.written_as());
        let given = settings.translations.iter().filter(|(language, _)| is_ours(language));
        let stock = || STOCK.iter().find(|id| ENGLISH.say(id, &[]) == text).map(|id| self.say(id, &[]));
        given.filter_map(|(_, texts)| texts.get(text)).next().cloned().or_else(stock)
    }

    /// The values and labels to choose from, if it is that kind of question.
    pub fn options(self, settings: &Settings, field: &CustomField) -> Vec<(String, String)> {
        match field.kind {
            FieldKind::YesNo => vec![("true".into(), self.yes()), ("false".into(), self.no())],
            _ => field.options.iter().map(|option| (option.clone(), self.own(settings, option))).collect(),
        }
    }
}
