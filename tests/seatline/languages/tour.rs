//! Someone who reads one language, and a transcript of all that they are shown.

use std::cell::RefCell;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value, json};

use crate::harness::{Client, Fields, List, Reply, Site};

pub struct Tour<'a> {
    pub site: &'a Site,
    language: &'a str,
    pub browser: Client,
    /// Each thing that was shown, under a heading.
    pub seen: RefCell<Vec<(String, String)>>,
}

impl<'a> Tour<'a> {
    pub fn new(site: &'a Site, language: &'a str) -> Self {
        Self { site, language, browser: site.guest.with_header("accept-language", language), seen: RefCell::default() }
    }

    pub fn list(&self, preset: &str, mut settings: Value) -> List {
        settings["language"] = self.language.into();
        let list = json!({"slug": preset, "name": "ORBIT", "preset": preset, "settings": settings});
        self.site.staff.post("/api/v1/lists", list).is(201);
        self.site.existing(preset)
    }

    pub fn note(&self, heading: &str, page: Reply) -> Reply {
        assert!(page.status < 500 && page.header("content-type").starts_with("text/html"), "{heading}: {page:?}");
        self.seen.borrow_mut().push((format!("{heading} ({})", page.status), text_of(&page.body)));
        page
    }

    pub fn open(&self, heading: &str, path: &str) -> Reply {
        self.note(heading, self.browser.get(path))
    }

    pub fn submit(&self, heading: &str, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.submit_as(&self.browser, heading, path, fields)
    }

    pub fn submit_as(&self, browser: &Client, heading: &str, path: &str, fields: &[(&str, &str)]) -> Reply {
        let reply = browser.submit(path, fields);
        self.note(heading, if reply.status == 303 { browser.follow(reply) } else { reply })
    }

    /// Notes the first mail and the first text of each kind.
    pub fn read_outbox(&self, list: &List) {
        let mut seen = self.seen.borrow_mut();
        for message in list.outbox("") {
            let heading = format!("{}: {}", message.text("channel"), message.text("kind"));
            if seen.iter().all(|(earlier, _)| *earlier != heading) && message["text"].is_string() {
                let subject = message["subject"].as_str().unwrap_or_default();
                seen.push((heading, format!("{subject}\n{}", message.text("text")).trim().to_owned()));
            }
        }
    }

    pub fn transcript(&self) -> String {
        self.seen.borrow().iter().map(|(heading, text)| format!("== {heading}\n{text}\n\n")).collect()
    }
}

/// All of a page that someone can read or hear, a line to a block. The choice of languages is left out.
fn text_of(html: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r#"(?s)<details class="languages".*?</details>"#,
            r"<(/?)([a-zA-Z!]\w*)([^>]*)>",
            r#"(?:aria-label|placeholder|alt|data-says[a-z-]*)="([^"]*)""#,
            r"&#(\d+);",
        ]
        .map(|pattern| Regex::new(pattern).expect("a pattern"))
    });
    let [languages, tag, spoken, entity] = &*PATTERNS;
    let html = languages.replace_all(html, "").replace('\n', " ");
    let text = tag.replace_all(&html, |tag: &Captures| {
        let is_inline = ["a", "span", "strong", "code", "b", "bdi"].contains(&&tag[2]);
        let spoken: String = spoken.captures_iter(&tag[3]).map(|words| format!("[{}] ", &words[1])).collect();
        format!("{}{spoken}", if is_inline { "" } else { "\n" })
    });
    let character =
        |code: &Captures| code[1].parse().ok().and_then(char::from_u32).map(String::from).unwrap_or_default();
    let text = entity.replace_all(&text, character);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
