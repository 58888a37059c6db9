//! Which language a message is being edited in.

use seatline_core::{Language, MessageKind};
use seatline_http::problem::Result;
use seatline_notify::templates::Own;
use seatline_words::Words;

use crate::StaffRequest;
use crate::languages::writable;
use crate::ui::{Answers, Link, Panel, Tone};

pub(super) struct Editing {
    pub words: Words,
    /// Ends each of the editor's addresses.
    pub query: String,
    /// The names of the languages whose readers get this message in the list's own.
    untranslated: Vec<String>,
}

impl Editing {
    pub fn new<Template>(
        request: &StaffRequest,
        query: &Answers,
        kind: MessageKind,
        own: &Own<Template>,
    ) -> Result<Self> {
        let (head, named) = (request.head(), query.parse::<Language>("language")?);
        let words = named.as_ref().map_or(Ok(Words::of(&head.settings)), |named| Words::check("language", named))?;
        let is_untranslated = |words: &Words| own.language_for(head, kind, *words) != *words;
        let others = if kind == MessageKind::MissedOffers { Vec::new() } else { writable(&head.settings) };
        Ok(Self {
            words,
            query: named.map(|_| format!("?language={}", words.tag())).unwrap_or_default(),
            untranslated: others.into_iter().filter(is_untranslated).map(Words::language_name).collect(),
        })
    }

    /// `path` is the editor's, with no query.
    pub fn panel(&self, request: &StaffRequest, kind: MessageKind, path: &str) -> Option<Panel> {
        let settings = &request.head().settings;
        let languages = Some(writable(settings)).filter(|all| all.len() > 1 && kind != MessageKind::MissedOffers)?;
        let links = languages.into_iter().map(|words| {
            let link = Link::new(words.language_name(), format!("{path}?language={}", words.tag()));
            if words.written_as() == self.words.written_as() { link.main() } else { link }
        });
        let untranslated = (!self.untranslated.is_empty()).then(|| {
            format!(
                "Those who read {} get this message in {}, since your words may say something that the default does not. \
                 Save it in their language, even unchanged, and they get that.",
                self.untranslated.join(", "),
                Words::of(settings).language_name()
            )
        });
        Some(Panel::bare().links(links).call_out(Tone::Plain, untranslated))
    }
}
