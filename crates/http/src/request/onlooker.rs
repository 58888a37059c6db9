//! Whether a person may be looking at a page, which is what starts their time to answer an offer on it.

use std::convert::Infallible;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderName, Method, header};

use crate::request::header_text;

/// Headers in which a browser says that it is fetching ahead, and the words that it uses.
const PURPOSE_HEADERS: [&str; 4] = ["sec-purpose", "purpose", "x-purpose", "x-moz"];
const AHEAD: [&str; 3] = ["prefetch", "prerender", "preview"];
/// Parts of the user agents of link previewers and crawlers. No app's own browser has one, and "bot" alone is part of
/// some phones' names.
const PREVIEWERS: &[&str] = &[
    "applebot",
    "bingbot",
    "crawler",
    "discordbot",
    "embedly",
    "facebookexternalhit",
    "facebot",
    "google-pagerenderer",
    "google-safety",
    "googlebot",
    "googleimageproxy",
    "googlemessages",
    "iframely",
    "linkedinbot",
    "mattermost-bot",
    "ms-office",
    "pinterestbot",
    "preview",
    "redditbot",
    "slack-imgproxy",
    "slackbot",
    "telegrambot",
    "twitterbot",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Onlooker {
    /// Anyone who is not known to be a machine, since a simple browser says nothing of itself.
    Person,
    Machine,
}

impl<S: Send + Sync> FromRequestParts<S> for Onlooker {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let text = |name: &HeaderName| header_text(&parts.headers, name).to_ascii_lowercase();
        let has_any = |text: &str, words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_ahead = PURPOSE_HEADERS.iter().any(|name| has_any(&text(&HeaderName::from_static(name)), &AHEAD));
        let agent = text(&header::USER_AGENT);
        // Signal's previewer also goes by WhatsApp's name.
        let is_previewer = agent.starts_with("whatsapp") || has_any(&agent, PREVIEWERS);
        Ok(if parts.method == Method::GET && !is_ahead && !is_previewer { Self::Person } else { Self::Machine })
    }
}
