//! A page of the console.

use std::fmt::Display;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_http::body::fresh_key;
use seatline_http::page::{Frame, render};
use seatline_http::problem::Problem;

use super::merge::SHOWN;
use super::table::Kind;
use super::{Answers, Cell, Form, Table};
use crate::Member;
use crate::navigation::Navigation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Warning,
    Wrong,
}

impl Tone {
    fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Good => "good",
            Self::Warning => "warning",
            Self::Wrong => "wrong",
        }
    }
}

pub(crate) struct Link {
    pub(super) label: String,
    pub(super) path: String,
    pub(super) is_main: bool,
}

impl Link {
    pub fn new(label: impl Into<String>, path: impl Into<String>) -> Self {
        Self { label: label.into(), path: path.into(), is_main: false }
    }

    /// The one obvious thing to do.
    pub fn main(self) -> Self {
        Self { is_main: true, ..self }
    }
}

enum Block {
    Sentence(String),
    Callout(Tone, String),
    /// Labels, values and notes.
    Figures(Vec<(String, String, Option<String>)>),
    Facts(Vec<(String, Cell)>),
    Code(String),
    Links(Vec<Link>),
    Table(Table),
    Form(Form),
    /// Rendered from a template, and so escaped already.
    Html(String),
}

#[derive(Default)]
pub(crate) struct Panel {
    heading: Option<String>,
    links: Vec<Link>,
    blocks: Vec<Block>,
    is_bare: bool,
    is_half: bool,
    live_id: Option<&'static str>,
}

impl Panel {
    /// A card.
    pub fn new(heading: impl Into<String>) -> Self {
        Self { heading: Some(heading.into()), ..Self::default() }
    }

    /// With neither a heading nor a card around it.
    pub fn bare() -> Self {
        Self { is_bare: true, ..Self::default() }
    }

    /// On a wide screen it stands beside another such panel.
    pub fn half(self) -> Self {
        Self { is_half: true, ..self }
    }

    /// The script fetches the page again every few seconds, and puts in this panel's new content.
    pub fn live(self, id: &'static str) -> Self {
        Self { live_id: Some(id), ..self }
    }

    /// Beside its heading.
    pub fn aside(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.links.extend(links);
        self
    }

    fn add(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn say(self, sentence: impl Into<String>) -> Self {
        self.add(Block::Sentence(sentence.into()))
    }

    /// Takes an optional sentence, or several.
    pub fn call_out(self, tone: Tone, sentences: impl IntoIterator<Item = impl Into<String>>) -> Self {
        sentences.into_iter().fold(self, |panel, sentence| panel.add(Block::Callout(tone, sentence.into())))
    }

    /// Large numbers, each with its label and perhaps a note.
    pub fn figures(self, figures: impl IntoIterator<Item = (impl Display, String, Option<String>)>) -> Self {
        self.add(Block::Figures(
            figures.into_iter().map(|(label, value, note)| (label.to_string(), value, note)).collect(),
        ))
    }

    /// Labelled values. Blank ones are left out.
    pub fn facts(self, facts: impl IntoIterator<Item = (impl Display, Cell)>) -> Self {
        let filled = facts.into_iter().filter(|(_, cell)| !cell.text.is_empty());
        self.add(Block::Facts(filled.map(|(label, cell)| (label.to_string(), cell)).collect()))
    }

    /// Text to copy, such as a key or a snippet.
    pub fn code(self, text: impl Into<String>) -> Self {
        self.add(Block::Code(text.into()))
    }

    /// A row of links that look like buttons.
    pub fn links(self, links: impl IntoIterator<Item = Link>) -> Self {
        self.add(Block::Links(links.into_iter().collect()))
    }

    pub fn table(self, table: Table) -> Self {
        self.add(Block::Table(table.without_blank_columns()))
    }

    pub fn form(self, mut form: Form) -> Self {
        if form.is_an_edit {
            form.hidden.push((SHOWN.into(), form.as_shown()));
        }
        self.add(Block::Form(form))
    }

    /// For what the other parts cannot show, such as a chart.
    pub fn embed(self, part: &impl Template) -> Self {
        self.add(Block::Html(part.to_string()))
    }
}

#[derive(Template)]
#[template(path = "console/screen.html")]
pub(crate) struct Screen {
    frame: Frame,
    title: String,
    /// The menu, and who is signed in.
    chrome: Option<(Navigation, String)>,
    path: String,
    csrf: String,
    key: String,
    news: Option<String>,
    alert: Option<String>,
    back: Option<Link>,
    about: Option<String>,
    links: Vec<Link>,
    panels: Vec<Panel>,
    status: StatusCode,
}

impl Screen {
    /// A narrow page with no menu, for someone who is not signed in. `path` is that of the request.
    pub fn outside(title: impl Into<String>, path: impl Into<String>) -> Self {
        let title = title.into();
        Self {
            frame: Frame::plain(format!("{title} · Seatline")),
            title,
            chrome: None,
            path: path.into(),
            csrf: String::new(),
            key: fresh_key(),
            news: None,
            alert: None,
            back: None,
            about: None,
            links: Vec::new(),
            panels: Vec::new(),
            status: StatusCode::OK,
        }
    }

    pub(crate) fn new(title: impl Into<String>, member: &Member, navigation: Navigation) -> Self {
        let mut screen = Self::outside(title, &member.path);
        if let Some((name, _)) = &navigation.list {
            screen.frame.title = format!("{} · {name}", screen.title);
        }
        screen.frame.accent = navigation.accent;
        let chrome = Some((navigation, member.staff.name.clone()));
        Self { chrome, csrf: member.csrf.clone(), news: member.news.clone(), ..screen }
    }

    /// The page above this one.
    pub fn within(self, label: impl Into<String>, path: impl Into<String>) -> Self {
        Self { back: Some(Link::new(label, path)), ..self }
    }

    /// A sentence under the title.
    pub fn about(self, sentence: impl Into<String>) -> Self {
        Self { about: Some(sentence.into()), ..self }
    }

    /// Beside the title.
    pub fn aside(mut self, links: impl IntoIterator<Item = Link>) -> Self {
        self.links.extend(links);
        self
    }

    pub fn panel(self, panel: Panel) -> Self {
        self.panels([panel])
    }

    /// Takes an optional panel, or several.
    pub fn panels(mut self, panels: impl IntoIterator<Item = Panel>) -> Self {
        self.panels.extend(panels);
        self
    }

    /// The forms that post to the address of this request.
    fn sent_forms(&mut self) -> impl Iterator<Item = &mut Form> {
        self.panels.iter_mut().flat_map(|panel| &mut panel.blocks).filter_map(|block| match block {
            Block::Form(form) if form.action.split('?').next() == Some(&self.path) => Some(form),
            _ => None,
        })
    }

    /// Puts what is stored now in place of every answer that the sender did not edit. A true conflict is marked beside
    /// its field, for [`refused`](Self::refused) to show.
    pub fn merge(&mut self, answers: &mut Answers) -> Result<(), Problem> {
        if self.sent_forms().filter(|form| form.is_an_edit).all(|form| form.merge(answers)) {
            return Ok(());
        }
        let detail = "Nothing was saved, because someone else changed the same thing. It is marked below.";
        Err(Problem::new(StatusCode::CONFLICT, "changed", detail))
    }

    /// With the form that was just sent filled in, for a step that saves nothing yet.
    pub fn filled(mut self, answers: &Answers) -> Self {
        self.sent_forms().for_each(|form| form.fill(answers));
        self
    }

    /// The screen again, with the form that was just sent filled in and the problem told. A problem that is not the
    /// sender's gets a page of its own, which can be reloaded with the same key.
    pub fn refused(mut self, answers: &Answers, problem: Problem) -> Response {
        if problem.status().is_server_error() {
            return problem.into_response();
        }
        let mut is_placed = false;
        for form in self.sent_forms() {
            form.fill(answers);
            is_placed |= problem.field().zip(problem.flaw()).is_some_and(|(field, flaw)| form.blame(field, flaw));
        }
        self.alert = (!is_placed).then(|| {
            problem.flaw().and_then(super::flaws::own_sentence).unwrap_or_else(|| problem.detail().to_owned())
        });
        self.frame.title.insert_str(0, "Error: ");
        self.with_status(problem.status()).into_response()
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }
}

/// A browser knows of no place to break an email address, and so breaks one that is too long in the middle of a word.
fn between_breaks(text: &str) -> impl Iterator<Item = &str> {
    let has_address = text.contains('@');
    text.split_inclusive(move |letter| has_address && matches!(letter, '@' | '.'))
}

impl IntoResponse for Screen {
    fn into_response(self) -> Response {
        render(self.status, &self)
    }
}
