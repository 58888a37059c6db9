//! What every page is made of, and the plain notice that most of them are.

use askama::Template;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use seatline_core::{Accent, Head, ImageKind};
use seatline_words::{ENGLISH, Words};

use crate::problem::{Problem, Result};
use crate::reader::Reader;
use crate::{assets, reader};

/// What surrounds a page's content.
pub struct Frame {
    pub title: String,
    /// The list's name, above the content.
    pub brand: Option<String>,
    pub accent: Option<Accent>,
    pub look: Look,
    /// Only join pages are for search engines.
    pub is_public: bool,
    pub asset_version: &'static str,
    /// The address from which it keeps itself up to date.
    pub source: Option<String>,
    /// Where to post to sign out, if a student is signed in.
    pub sign_out: Option<String>,
    pub words: Words,
    /// Ends a link to a page that goes by no cookie.
    pub language_query: String,
    /// Each language that the page can be had in, with the query for it.
    pub languages: Vec<(Words, String)>,
    /// On a person's own page, where to post the language that they are to be written to in.
    pub language_action: Option<String>,
}

/// What is the operator's own.
#[derive(Default)]
pub struct Look {
    pub logo_path: Option<String>,
    pub icon_path: Option<String>,
    pub organisation: Option<String>,
    pub website_url: Option<String>,
    pub privacy_url: Option<String>,
}

impl Look {
    fn of(head: &Head) -> Self {
        Self {
            logo_path: head.image_path(ImageKind::Logo),
            icon_path: head.image_path(ImageKind::Icon),
            organisation: head.settings.organisation.clone(),
            website_url: head.settings.website_url.clone(),
            privacy_url: head.settings.privacy_url.clone(),
        }
    }

    /// What the operator is called below each page: their name, or else their site's.
    pub fn name(&self) -> Option<&str> {
        self.organisation.as_deref().or_else(|| self.website_url.as_ref()?.split('/').nth(2))
    }
}

impl Frame {
    /// For staff and operators.
    pub fn plain(title: impl Into<String>) -> Self {
        Self::in_words(ENGLISH, title.into())
    }

    pub fn in_words(words: Words, title: String) -> Self {
        Self {
            title,
            brand: None,
            accent: None,
            look: Look::default(),
            is_public: false,
            asset_version: &assets::VERSION,
            source: None,
            sign_out: Reader::current().sign_out.clone(),
            words,
            language_query: String::new(),
            languages: Vec::new(),
            language_action: None,
        }
    }

    /// For staff, in the list's colours.
    pub fn for_staff(head: &Head, title: &str) -> Self {
        Self { accent: head.settings.accent_color, ..Self::plain(format!("{title} · {}", head.name)) }
    }

    /// For a guest or a student, in their language.
    pub fn of(head: &Head, title: &str) -> Self {
        let (reader, words) = (Reader::current(), reader::words(head));
        let offered = Words::offered(&head.settings).into_iter();
        Self {
            brand: Some(head.name.clone()),
            accent: head.settings.accent_color,
            look: Look::of(head),
            language_query: reader.query(head, words),
            languages: offered.filter_map(|words| Some((words, reader.query_for(words)?))).collect(),
            ..Self::in_words(words, words.with_dots([title, &head.name]))
        }
    }

    pub fn live_from(self, source: Option<String>) -> Self {
        Self { source: source.map(|path| path + &self.language_query), ..self }
    }

    pub fn saving_language_to(self, action: String) -> Self {
        Self { language_action: Some(action), ..self }
    }

    pub fn path(&self) -> String {
        Reader::current().path().unwrap_or_default().to_owned()
    }
}

pub fn html(page: &impl Template) -> Result<String> {
    page.render().map_err(|error| {
        tracing::error!(%error, "a page could not be rendered");
        Problem::internal()
    })
}

pub fn render(status: StatusCode, page: &impl Template) -> Response {
    html(page).map_or_else(|problem| problem.status().into_response(), |html| (status, Html(html)).into_response())
}

/// A link, or a form with one button.
pub struct Choice {
    pub label: String,
    pub target: String,
    pub posts: bool,
    pub is_quiet: bool,
}

impl Choice {
    pub fn link(label: impl Into<String>, target: impl Into<String>) -> Self {
        Self { label: label.into(), target: target.into(), posts: false, is_quiet: false }
    }

    pub fn post(label: impl Into<String>, target: impl Into<String>) -> Self {
        Self { posts: true, ..Self::link(label, target) }
    }

    /// For a way out that should be there but not invite a click.
    pub fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }
}

/// A heading, a few sentences, and what to do next. The first choice is the obvious one.
#[derive(Template)]
#[template(path = "notice.html")]
pub struct Notice {
    frame: Frame,
    heading: String,
    paragraphs: Vec<String>,
    choices: Vec<Choice>,
    aside: Option<Choice>,
}

impl Notice {
    pub fn new(head: &Head, heading: String) -> Self {
        Self::within(Frame::of(head, &heading), heading)
    }

    /// For a page that is of no list.
    pub fn plain(words: Words, heading: impl Into<String>) -> Self {
        let heading = heading.into();
        Self::within(Frame::in_words(words, heading.clone()), heading)
    }

    fn within(frame: Frame, heading: String) -> Self {
        Self { frame, heading, paragraphs: Vec::new(), choices: Vec::new(), aside: None }
    }

    /// Names the child first, since a parent may be answering for several.
    pub fn concerning(mut self, applicant: Option<String>) -> Self {
        self.paragraphs.splice(..0, applicant.map(|child| self.frame.words.for_applicant(child)));
        self
    }

    pub fn say(self, paragraph: impl Into<String>) -> Self {
        self.say_any(Some(paragraph.into()))
    }

    pub fn say_any(mut self, paragraph: Option<String>) -> Self {
        self.paragraphs.extend(paragraph);
        self
    }

    pub fn offer(mut self, choice: Choice) -> Self {
        self.choices.push(if self.choices.is_empty() { choice } else { choice.quietly() });
        self
    }

    pub fn offer_any(self, choice: Option<Choice>) -> Self {
        self.offer_all(choice)
    }

    pub fn offer_all(self, choices: impl IntoIterator<Item = Choice>) -> Self {
        choices.into_iter().fold(self, Self::offer)
    }

    pub fn say_all(mut self, paragraphs: impl IntoIterator<Item = String>) -> Self {
        self.paragraphs.extend(paragraphs);
        self
    }

    /// A small link below the notice.
    pub fn aside(self, link: Choice) -> Self {
        Self { aside: Some(link), ..self }
    }

    pub fn live_from(self, source: Option<String>) -> Self {
        Self { frame: self.frame.live_from(source), ..self }
    }

    pub fn saving_language_to(self, action: String) -> Self {
        Self { frame: self.frame.saving_language_to(action), ..self }
    }

    pub fn without_sign_out(mut self) -> Self {
        self.frame.sign_out = None;
        self
    }

    pub fn with_status(self, status: StatusCode) -> Response {
        render(status, &self)
    }
}

impl IntoResponse for Notice {
    fn into_response(self) -> Response {
        self.with_status(StatusCode::OK)
    }
}

pub fn of_problem(problem: &Problem, is_for_staff: bool) -> Response {
    let words = if is_for_staff { ENGLISH } else { Reader::current().any_words() };
    let heading = match problem.status() {
        StatusCode::NOT_FOUND => words.not_found_heading(),
        StatusCode::FORBIDDEN => words.forbidden_heading(),
        StatusCode::TOO_MANY_REQUESTS => words.too_fast_heading(),
        StatusCode::SERVICE_UNAVAILABLE => words.busy_heading(),
        _ => words.failed_heading(),
    };
    let notice =
        Notice::plain(words, heading).say(if is_for_staff { problem.detail().into() } else { problem.told(words) });
    let notice = if is_for_staff { notice.offer(Choice::link("Back to the console", "/staff")) } else { notice };
    notice.with_status(problem.status())
}

/// For what anyone may read. A cache may go on serving it for a minute while the server is failing.
pub const PUBLIC: (header::HeaderName, header::HeaderValue) = (
    header::CACHE_CONTROL,
    header::HeaderValue::from_static("public, max-age=2, stale-while-revalidate=3, stale-if-error=60"),
);

pub const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
