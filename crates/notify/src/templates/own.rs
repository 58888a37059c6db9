//! A list's own words for its messages, in each language.

use std::collections::BTreeMap;

use seatline_core::{Head, Language, MessageKind};
use seatline_words::{ENGLISH, Words};

/// Its mails or its texts.
pub struct Own<Template>(pub BTreeMap<(MessageKind, Language), Template>);

impl<Template> Own<Template> {
    pub fn get(&self, kind: MessageKind, words: Words) -> Option<&Template> {
        self.0.get(&(kind, words.written_as()))
    }

    pub fn has(&self, kind: MessageKind) -> bool {
        self.0.keys().any(|(own, _)| *own == kind)
    }

    /// The language in which a reader of `wanted` gets this message. Staff's words may say something that the default
    /// does not, so until they are given in the reader's language, all of the message is in the list's.
    pub fn language_for(&self, head: &Head, kind: MessageKind, wanted: Words) -> Words {
        let lists = Words::for_messages(&head.settings, None);
        if kind == MessageKind::MissedOffers {
            ENGLISH
        } else if self.get(kind, wanted).is_none() && self.get(kind, lists).is_some() {
            lists
        } else {
            wanted
        }
    }
}

/// What is stored when a template is saved. In the list's language the default's own words go back to the default. In
/// another they say that the default will do there.
pub(crate) fn to_store<Template: PartialEq>(
    head: &Head,
    words: Words,
    given: Option<Template>,
    default: &Template,
) -> Option<Template> {
    given.filter(|given| given != default || words.written_as() != Words::of(&head.settings).written_as())
}

/// "Changed the template “Offer”, in Deutsch".
pub(crate) fn activity(head: &Head, words: Words, is_changed: bool, what: &str, kind: MessageKind) -> String {
    let is_lists = words.written_as() == Words::of(&head.settings).written_as();
    let language = if is_lists { String::new() } else { format!(", in {}", words.language_name()) };
    format!("{} the {what} “{}”{language}", if is_changed { "Changed" } else { "Reset" }, super::described(kind).0)
}
