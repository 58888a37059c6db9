//! An answer from the server, and what can be asserted of it.

use reqwest::header::HeaderMap;
use serde_json::{Value, json};

#[derive(Debug)]
pub struct Reply {
    pub request: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
    }

    /// Null unless the body is JSON.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_default()
    }

    /// Asserts the status, and gives the JSON.
    #[track_caller]
    pub fn is(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}: {}", self.request, self.body);
        self.json()
    }

    #[track_caller]
    pub fn is_problem(&self, status: u16, code: &str) -> Value {
        let problem = self.is(status);
        assert_eq!(self.header("content-type"), "application/problem+json", "{}", self.request);
        problem.has(json!({"status": status, "code": code}));
        assert!(["type", "title", "detail"].iter().all(|field| !problem.text(field).is_empty()), "{problem}");
        problem
    }

    #[track_caller]
    pub fn is_refused(&self, code: &str) {
        assert_eq!(self.is_problem(409, code)["reasons"][0], code);
    }

    #[track_caller]
    pub fn blames(&self, field: &str) {
        let problem = self.is_problem(422, "invalid");
        assert!(problem["field"] == field && problem.text("detail").contains(field), "expected {field}: {problem}");
    }

    #[track_caller]
    pub fn is_page(&self, status: u16) -> &Self {
        self.is(status);
        assert!(self.header("content-type").starts_with("text/html"), "{}: {}", self.request, self.body);
        self
    }

    /// A page's words, without its markup.
    pub fn words(&self) -> String {
        let pieces = self.body.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
        unescaped(&pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.words().contains(words), "{}: expected {words:?} in {:?}", self.request, self.words());
        self
    }

    /// The opening tags with this name.
    pub fn tags(&self, name: &str) -> Vec<Tag<'_>> {
        let tags = self.body.split('<').filter_map(|piece| Some(piece.split_once('>')?.0));
        tags.filter(|tag| tag.split_whitespace().next() == Some(name)).map(Tag).collect()
    }

    #[track_caller]
    pub fn input(&self, name: &str) -> Tag<'_> {
        let is_named = |tag: &Tag| [tag.get("name"), tag.get("id")].contains(&Some(name.to_owned()));
        self.tags("input").into_iter().find(is_named).expect("the page has that input")
    }

    /// Where the page's forms post to.
    pub fn actions(&self) -> Vec<String> {
        self.tags("form").iter().filter_map(|form| form.get("action")).collect()
    }

    pub fn links(&self) -> Vec<String> {
        self.tags("a").iter().filter_map(|link| link.get("href")).collect()
    }

    /// What a browser would post from this page's form once these fields were filled in.
    pub fn filled(&self, typed: &[(&str, &str)]) -> Vec<(String, String)> {
        let inputs = self.tags("input");
        let hidden = inputs.iter().filter(|input| input.get("type").as_deref() == Some("hidden"));
        let typed = typed.iter().map(|(name, value)| (name.to_string(), value.to_string()));
        hidden.filter_map(|input| input.get("name").zip(input.get("value"))).chain(typed).collect()
    }

    /// What a browser would post from the form with this action, if only these fields were changed.
    #[track_caller]
    pub fn edited(&self, action: &str, typed: &[(&str, &str)]) -> Vec<(String, String)> {
        let (_, form) = self.body.split_once(&format!("action=\"{action}\"")).expect("a form with that action");
        let (mut fields, mut menu) = (Vec::new(), None);
        for (tag, text) in
            form.split("</form>").take(1).flat_map(|form| form.split('<')).filter_map(|part| part.split_once('>'))
        {
            let (kind, tag) = (tag.split_whitespace().next().unwrap_or_default(), Tag(tag));
            let (name, value) = (tag.get("name").unwrap_or_default(), tag.get("value"));
            let is_a_tick = matches!(tag.get("type").as_deref(), Some("checkbox" | "radio"));
            match kind {
                "input" if !is_a_tick => fields.push((name, value.unwrap_or_default())),
                "input" if tag.has_flag("checked") => fields.push((name, value.unwrap_or("on".into()))),
                "textarea" => fields.push((name, unescaped(text.trim_start()).replace('\n', "\r\n"))),
                "select" => menu = Some(name),
                "option" => match (menu.take(), fields.last_mut()) {
                    (Some(name), _) => fields.push((name, value.unwrap_or_default())),
                    (None, Some((_, chosen))) if tag.has_flag("selected") => *chosen = value.unwrap_or_default(),
                    _ => {}
                },
                _ => {}
            }
        }
        fields.retain(|(name, _)| typed.iter().all(|(other, _)| other != name));
        fields.extend(typed.iter().map(|(name, value)| (name.to_string(), value.to_string())));
        fields
    }
}

pub struct Tag<'a>(&'a str);

impl Tag<'_> {
    pub fn get(&self, attribute: &str) -> Option<String> {
        let opening = format!("{attribute}=\"");
        let is_whole = |(at, _): &(usize, &str)| self.0[..*at].ends_with(char::is_whitespace);
        let (at, _) = self.0.match_indices(&opening).find(is_whole)?;
        Some(unescaped(self.0[at + opening.len()..].split_once('"')?.0))
    }

    pub fn has_flag(&self, attribute: &str) -> bool {
        self.0.split_whitespace().any(|word| word == attribute)
    }
}

fn unescaped(html: &str) -> String {
    let entities = [("&#60;", "<"), ("&#62;", ">"), ("&#34;", "\""), ("&#39;", "'"), ("&#38;", "&")];
    entities.iter().fold(html.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

/// Reading and asserting the fields of a JSON object.
pub trait Fields {
    /// Asserts that these fields are present with these values. There may be others.
    fn has(&self, expected: Value) -> &Self;
    fn text(&self, field: &str) -> &str;
    fn list(&self, field: &str) -> &[Value];
}

impl Fields for Value {
    #[track_caller]
    fn has(&self, expected: Value) -> &Self {
        for (field, value) in expected.as_object().expect("an object of fields") {
            assert_eq!(self.get(field), Some(value), "`{field}` of {self}");
        }
        self
    }

    #[track_caller]
    fn text(&self, field: &str) -> &str {
        let Some(text) = self[field].as_str() else { panic!("`{field}` is not text in {self}") };
        text
    }

    #[track_caller]
    fn list(&self, field: &str) -> &[Value] {
        let Some(items) = self[field].as_array() else { panic!("`{field}` is not an array in {self}") };
        items
    }
}
