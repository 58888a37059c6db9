//! A finished mail: a letter, laid out as text and as HTML.

use askama::Template;
use seatline_core::{Accent, Email, Head};

use crate::letter::Letter;

#[derive(Clone, Debug)]
pub struct Mail {
    pub to: Email,
    /// The sender's name, where the configured address has none.
    pub list_name: String,
    pub language: &'static str,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub unsubscribe_url: Option<String>,
}

#[derive(Template)]
#[template(path = "mail.txt")]
struct TextPart<'a> {
    letter: &'a Letter,
}

#[derive(Template)]
#[template(path = "mail.html")]
struct HtmlPart<'a> {
    letter: &'a Letter,
    accent: Accent,
}

pub(crate) fn lay_out(head: &Head, letter: Letter, to: Email) -> Mail {
    lay_out_in(head.settings.accent_color.unwrap_or_default(), letter, to)
}

pub(crate) fn lay_out_in(accent: Accent, letter: Letter, to: Email) -> Mail {
    Mail {
        to,
        text: TextPart { letter: &letter }.to_string(),
        html: HtmlPart { letter: &letter, accent }.to_string(),
        language: letter.words.tag(),
        list_name: letter.list_name,
        subject: letter.subject,
        unsubscribe_url: letter.unsubscribe_url,
    }
}
