//! What every page is made of, and the plain notice that most of them are.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use seatline_core::{Accent, Head};

use crate::assets;
use crate::problem::Problem;

tokio::task_local! {
    /// Set for each request, so that no page of a signed-in student can leave out [`Frame::sign_out`].
    pub(crate) static SIGN_OUT: Option<String>;
}

/// What surrounds a page's content.
pub(crate) struct Frame {
    pub title: String,
    /// The list's name, above the content.
    pub brand: Option<String>,
    pub accent: Option<Accent>,
    /// Only join pages are for search engines.
    pub is_public: bool,
    pub asset_version: &'static str,
    /// The address from which it keeps itself up to date.
    pub source: Option<String>,
    /// Where to post to sign out, if a student is signed in.
    pub sign_out: Option<String>,
}

impl Frame {
    pub fn plain(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            brand: None,
            accent: None,
            is_public: false,
            asset_version: &assets::VERSION,
            source: None,
            sign_out: SIGN_OUT.try_with(Clone::clone).ok().flatten(),
        }
    }

    pub fn of(head: &Head, title: &str) -> Self {
        Self {
            brand: Some(head.name.clone()),
            accent: head.settings.accent_color,
            ..Self::plain(format!("{title} · {}", head.name))
        }
    }
}

pub(crate) fn render(status: StatusCode, page: &impl Template) -> Response {
    match page.render() {
        Ok(html) => (status, Html(html)).into_response(),
        Err(error) => {
            tracing::error!(%error, "a page could not be rendered");
            StatusCode::INTERNAL_SERVER_ERROR.into_response()
        }
    }
}

/// A link, or a form with one button.
pub(crate) struct Choice {
    pub label: String,
    pub target: String,
    pub posts: bool,
    pub is_quiet: bool,
}

impl Choice {
    pub fn link(label: &str, target: impl Into<String>) -> Self {
        Self { label: label.into(), target: target.into(), posts: false, is_quiet: false }
    }

    pub fn post(label: &str, target: impl Into<String>) -> Self {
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
pub(crate) struct Notice {
    frame: Frame,
    heading: String,
    paragraphs: Vec<String>,
    choices: Vec<Choice>,
    aside: Option<Choice>,
}

impl Notice {
    pub fn new(head: Option<&Head>, heading: &str) -> Self {
        let frame = head.map_or_else(|| Frame::plain(heading), |head| Frame::of(head, heading));
        Self { frame, heading: heading.into(), paragraphs: Vec::new(), choices: Vec::new(), aside: None }
    }

    /// Names the child first, since a parent may be answering for several.
    pub fn concerning(mut self, applicant: Option<String>) -> Self {
        self.paragraphs.splice(..0, applicant.map(|child| format!("For {child}")));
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
        choice.into_iter().fold(self, Self::offer)
    }

    pub fn say_all(mut self, paragraphs: impl IntoIterator<Item = String>) -> Self {
        self.paragraphs.extend(paragraphs);
        self
    }

    /// A small link below the notice.
    pub fn aside(self, link: Choice) -> Self {
        Self { aside: Some(link), ..self }
    }

    pub fn live_from(mut self, source: Option<String>) -> Self {
        self.frame.source = source;
        self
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

pub(crate) fn of_problem(problem: &Problem, is_for_staff: bool) -> Response {
    let notice = match problem.status() {
        StatusCode::NOT_FOUND if is_for_staff => Notice::new(None, "We can't find that page").say(problem.detail()),
        StatusCode::NOT_FOUND => Notice::new(None, "We can't find that page")
            .say("If you followed a link from an email, check that all of it was copied. You can also ask for your link again on the page where you joined."),
        StatusCode::FORBIDDEN => Notice::new(None, "That isn't allowed").say(problem.detail()),
        StatusCode::TOO_MANY_REQUESTS => Notice::new(None, "Please wait a moment").say(problem.detail()),
        StatusCode::SERVICE_UNAVAILABLE => Notice::new(None, "We're very busy").say(problem.detail()),
        _ => Notice::new(None, "That didn't work").say(problem.detail()),
    };
    let notice = if is_for_staff { notice.offer(Choice::link("Back to the console", "/staff")) } else { notice };
    notice.with_status(problem.status())
}
