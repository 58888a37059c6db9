//! Who is reading a page: the language that they want, and whether they are signed in.
//!
//! It is set for each request and not passed along, so that no page can leave it out, not even one for a problem.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::{HeaderMap, Method, Uri, header};
use seatline_core::{Flaw, Head, Invalid, Language};
use seatline_engine::{Engine, Links};
use seatline_words::{ENGLISH, Words, accepted};

use crate::cookie;
use crate::cookie::Cookie;
use crate::request::{Format, header_text};

const PARAMETER: &str = "lang";
const COOKIE: &str = "seatline_language";
const COOKIE_LIFETIME: Duration = Duration::from_secs(365 * 86_400);

tokio::task_local! {
    static READER: Arc<Reader>;
}

#[derive(Default)]
pub struct Reader {
    /// Where to post to sign out, if a student is signed in.
    pub sign_out: Option<String>,
    /// False for a script or a program, which gets JSON.
    pub wants_page: bool,
    /// By `?lang=`.
    named: Option<Language>,
    /// What this browser last named.
    remembered: Option<Language>,
    accepted: Vec<Language>,
    /// The page's own address, if asking for that again shows it again.
    address: Option<Uri>,
    /// A cache may give the page to others, and so it depends on no cookie and sets none.
    is_shared: AtomicBool,
    words: Mutex<Option<Words>>,
}

impl Reader {
    pub fn new(method: &Method, uri: &Uri, headers: &HeaderMap, sign_out: Option<String>) -> Self {
        let mut query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
        Self {
            sign_out,
            wants_page: Format::of(headers) == Format::Page,
            named: query.find(|(name, _)| name == PARAMETER).and_then(|(_, tag)| tag.parse().ok()),
            remembered: cookie::get(headers, COOKIE).and_then(|tag| tag.parse().ok()),
            accepted: accepted(header_text(headers, &header::ACCEPT_LANGUAGE)),
            address: method.is_safe().then(|| uri.clone()),
            ..Self::default()
        }
    }

    /// Outside a request for a page, it is someone who has no wishes.
    pub fn current() -> Arc<Self> {
        READER.try_with(Arc::clone).unwrap_or_default()
    }

    pub async fn scope<T>(self: Arc<Self>, work: impl Future<Output = T>) -> T {
        READER.scope(self, work).await
    }

    pub fn within<T>(self: Arc<Self>, work: impl FnOnce() -> T) -> T {
        READER.sync_scope(self, work)
    }

    pub fn share_page(&self) {
        self.is_shared.store(true, Ordering::Relaxed);
    }

    fn chosen(&self) -> impl Iterator<Item = &Language> {
        self.named.iter().chain(self.remembered.iter().filter(|_| !self.is_shared.load(Ordering::Relaxed)))
    }

    /// What they have asked for, if the list offers any of that.
    pub fn wish(&self, head: &Head) -> Option<Words> {
        Words::among_offered(&head.settings, self.chosen().chain(&self.accepted))
    }

    /// `known` is the language in which they are written to, which counts if their browser asks for none.
    pub fn words(&self, head: &Head, known: Option<&Language>) -> Words {
        let words = self.wish(head).or_else(|| Words::among_offered(&head.settings, known));
        self.speak(words.unwrap_or_else(|| Words::of(&head.settings)))
    }

    /// From now on the request is answered in these.
    pub fn speak(&self, words: Words) -> Words {
        self.words.lock().into_iter().for_each(|mut spoken| *spoken = Some(words));
        words
    }

    /// The language that the request is being answered in, once its list is known.
    pub fn spoken(&self) -> Option<Words> {
        *self.words.lock().ok()?
    }

    /// For a request that failed before it came to choose its words, and may be of a list that offers few.
    pub async fn learn_list(&self, engine: &Engine) {
        let slug = self.path().and_then(|path| path.strip_prefix("/l/")?.split('/').next());
        if let Some(slug) = slug.filter(|_| self.spoken().is_none())
            && let Ok(list) = engine.list(slug).await
        {
            self.words(list.state().head(), None);
        }
    }

    /// For a page that may be of no list.
    pub fn any_words(&self) -> Words {
        self.spoken().or_else(|| self.chosen().chain(&self.accepted).find_map(Words::nearest)).unwrap_or(ENGLISH)
    }

    /// What a link needs, for a page that goes by no cookie to be in these words too.
    pub fn query(&self, head: &Head, words: Words) -> String {
        let unasked = Words::among_offered(&head.settings, &self.accepted).unwrap_or_else(|| Words::of(&head.settings));
        if words == unasked { String::new() } else { format!("?{PARAMETER}={}", words.tag()) }
    }

    /// This page's query, for other words. `None` if the page answers a form.
    pub fn query_for(&self, words: Words) -> Option<String> {
        let pairs = form_urlencoded::parse(self.address.as_ref()?.query().unwrap_or_default().as_bytes());
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.extend_pairs(pairs.filter(|(name, _)| name != PARAMETER)).append_pair(PARAMETER, words.tag());
        Some(format!("?{}", query.finish()))
    }

    pub fn path(&self) -> Option<&str> {
        self.address.as_ref().map(Uri::path)
    }

    /// Keeps a language that was named, for the pages that follow.
    pub fn cookie(&self, links: &Links) -> Option<Cookie> {
        let words = self.spoken().filter(|_| self.named.is_some() && !self.is_shared.load(Ordering::Relaxed))?;
        Some(remember(links, words))
    }
}

pub fn remember(links: &Links, words: Words) -> Cookie {
    Cookie::new(links, COOKIE, words.tag(), "/", COOKIE_LIFETIME)
}

/// The language of a list's page, for a reader of whom nothing more is known.
pub fn words(head: &Head) -> Words {
    let reader = Reader::current();
    reader.spoken().unwrap_or_else(|| reader.words(head, None))
}

/// What the menu of languages posts, on a person's own pages.
#[derive(serde::Deserialize, utoipa::ToSchema)]
pub struct ChosenLanguage {
    language: Language,
    /// The page to go back to.
    #[schema(ignore)]
    pub next: Option<String>,
}

impl ChosenLanguage {
    pub fn among_offered(&self, head: &Head) -> Result<Words, Invalid> {
        let unoffered = || Invalid::new("language", Flaw::LanguageNotOffered);
        Words::among_offered(&head.settings, [&self.language]).ok_or_else(unoffered)
    }
}
