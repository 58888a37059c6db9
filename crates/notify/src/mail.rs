//! A finished mail: a letter, laid out as text and as HTML.

use askama::Template;
use seatline_core::{Accent, Email, Head, ImageKind};
use seatline_engine::Links;

use crate::letter::Letter;

#[derive(Clone, Debug)]
pub struct Mail {
    pub to: Email,
    /// The sender's name, where the configured address has none.
    pub list_name: String,
    /// The list's own, in place of the site's.
    pub sender_name: Option<String>,
    pub sender: Option<Email>,
    pub reply_to: Option<Email>,
    pub language: &'static str,
    pub subject: String,
    pub text: String,
    pub html: String,
    pub unsubscribe_url: Option<String>,
    /// An iCalendar file, to attach.
    pub calendar: Option<String>,
}

#[derive(Template)]
#[template(path = "mail.txt")]
struct TextPart<'a> {
    letter: &'a Letter,
    look: &'a Look,
}

#[derive(Template)]
#[template(path = "mail.html")]
struct HtmlPart<'a> {
    letter: &'a Letter,
    look: &'a Look,
}

/// What is the operator's own.
#[derive(Default)]
pub(crate) struct Look {
    accent: Accent,
    logo_url: Option<String>,
    organisation: Option<String>,
    website_url: Option<String>,
}

pub(crate) fn lay_out(links: &Links, head: &Head, letter: Letter, to: Email) -> Mail {
    let settings = &head.settings;
    let look = Look {
        accent: settings.accent_color.unwrap_or_default(),
        logo_url: head.image_path(ImageKind::Logo).map(|path| links.absolute(path)),
        organisation: settings.organisation.clone(),
        website_url: settings.website_url.clone(),
    };
    Mail { sender: settings.sender.clone(), reply_to: settings.reply_to.clone(), ..lay_out_in(&look, letter, to) }
}

pub(crate) fn lay_out_in(look: &Look, letter: Letter, to: Email) -> Mail {
    Mail {
        to,
        text: TextPart { letter: &letter, look }.to_string(),
        html: HtmlPart { letter: &letter, look }.to_string(),
        language: letter.words.tag(),
        list_name: letter.list_name,
        sender_name: look.organisation.clone(),
        sender: None,
        reply_to: None,
        calendar: None,
        subject: letter.subject,
        unsubscribe_url: letter.unsubscribe_url,
    }
}
