//! Editing the words of one of a list's texts.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::{Invalid, MessageKind, Phone, Role};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_notify::templates::described;
use seatline_notify::texts::words;

use super::language::Editing;
use super::preview;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/texts/{kind}", manager, show)
        .post("/staff/lists/{slug}/texts/{kind}", manager, submit)
        .get("/staff/lists/{slug}/texts/{kind}/reset", manager, show_reset)
        .post("/staff/lists/{slug}/texts/{kind}/reset", manager, reset)
}

struct Editor {
    request: StaffRequest,
    kind: MessageKind,
    language: Editing,
    saved: Option<String>,
}

impl Editor {
    async fn open(request: StaffRequest, path: &Path, query: &Answers) -> Result<Self> {
        let kind = seatline_notify::templates::named(&path.last).filter(|kind| kind.may_be_texted());
        let kind = kind.ok_or_else(|| Problem::not_found("text"))?;
        let own = words::own(&request.site.engine, request.head()).await?;
        let language = Editing::new(&request, query, kind, &own)?;
        Ok(Self { saved: own.get(kind, language.words).cloned(), request, kind, language })
    }

    fn path(&self) -> String {
        self.page("") + &self.language.query
    }

    fn reset_path(&self) -> String {
        self.page("/reset") + &self.language.query
    }

    fn page(&self, below: &str) -> String {
        self.request.at(format_args!("/texts/{}{below}", self.kind))
    }

    fn sample(&self, source: &str) -> Result<String, Invalid> {
        words::preview(
            &self.request.site.links,
            self.language.words,
            self.request.head(),
            self.kind,
            source,
            self.request.site.engine.now(),
        )
    }

    fn in_use(&self) -> String {
        self.saved.clone().unwrap_or_else(|| words::default(self.language.words, self.request.head(), self.kind))
    }

    /// Its form has the words that are in use, and its preview has `source`.
    fn screen(&self, source: &str, news: Option<String>) -> Screen {
        let (request, (name, occasion)) = (&self.request, described(self.kind));
        let body = Control::area("body", "Text").value(self.in_use()).required().attribute("rows", 4);
        let mut form = Form::edit(self.path())
            .with([body.hint("The link is added for you. Guests answer through it, never by replying.")])
            .submit("Save")
            .or("Preview", "preview");
        if request.site.texts.twilio().is_some() {
            let to = Control::of("tel", "to", "Number for a test");
            form = form.with([to.hint("A test is charged for, like any text.")]).or("Send a test", "test");
        }
        let no_test =
            request.site.texts.twilio().is_none().then_some("No text provider is set, so a test cannot be sent.");
        let rows = words::variables(request.head(), self.kind)
            .map(|variable| [Cell::text(format!("{{{{ {} }}}}", variable.name)), Cell::text(variable.meaning)]);
        request
            .screen(format!("Text: {name}"))
            .within("Texts", request.at("/texts"))
            .about(occasion)
            .aside(self.saved.is_some().then(|| Link::new("Reset to the default", self.reset_path())))
            .panels(self.language.panel(request, self.kind, &self.page("")))
            .panel(Panel::new("Words").half().call_out(Tone::Plain, news).form(form).call_out(Tone::Plain, no_test))
            .panels(self.sample(source).map(|sample| preview::text_panel("Preview", &sample).half()))
            .panel(Panel::new("Variables").table(Table::new(["Write", "For"], "This text has none.").rows(rows)))
    }

    async fn save(&self, source: Option<String>, news: &str) -> Result<Response> {
        let (request, site) = (&self.request, &self.request.site);
        words::save(&site.engine, &site.links, request.actor(), self.language.words, request.head(), self.kind, source)
            .await?;
        Ok(request.done(&self.path(), news))
    }

    async fn send_test(&self, to: &Phone, sample: String) -> Result<String> {
        let (request, site) = (&self.request, &self.request.site);
        let unsent = |why| Problem::new(StatusCode::CONFLICT, "not_sent", format!("The test was not sent. {why}."));
        site.texts.send_sample(request.head(), to, sample).await?.map_err(unsent)?;
        let what = format!("Sent a test of the text “{}”", described(self.kind).0);
        site.engine.record_action(request.actor(), Some(request.head().id), what).await?;
        Ok(format!("A test is on its way to {to}. Sending a test saves nothing."))
    }

    async fn answer(&self, source: &str, answers: &Answers) -> Result<Response> {
        let sample = self.sample(source)?;
        let news = match answers.text("intent") {
            Some("preview") => "This is a preview. These words are not saved yet.".into(),
            Some("test") => self.send_test(&answers.require("to")?, sample).await?,
            _ => return self.save(Some(source.into()), "Saved. Every text that has yet to go out says this.").await,
        };
        Ok(self.screen(source, Some(news)).filled(answers).into_response())
    }
}

async fn show(request: StaffRequest, path: Path, query: Answers) -> Result<Screen> {
    let editor = Editor::open(request, &path, &query).await?;
    let source = editor.in_use();
    let fault = editor.sample(&source).err().map(|fault| format!("The default is being sent, because of the {fault}."));
    Ok(editor.screen(&source, fault))
}

async fn submit(request: StaffRequest, path: Path, query: Answers, Posted(mut answers, _): Posted) -> Result<Response> {
    let editor = Editor::open(request, &path, &query).await?;
    let mut page = editor.screen(&editor.in_use(), None);
    if let Err(conflict) = page.merge(&mut answers) {
        return Ok(page.refused(&answers, conflict));
    }
    let source = answers.all("body").next().unwrap_or_default().replace("\r\n", "\n");
    let answer = editor.answer(&source, &answers).await;
    Ok(answer.unwrap_or_else(|problem| editor.screen(&source, None).refused(&answers, problem)))
}

async fn show_reset(request: StaffRequest, path: Path, query: Answers) -> Result<Screen> {
    let editor = Editor::open(request, &path, &query).await?;
    let sample = editor.sample(&words::default(editor.language.words, editor.request.head(), editor.kind))?;
    let form = Form::post(editor.reset_path()).submit_gravely("Reset").or_back_to(editor.path());
    Ok((editor.request.screen("Reset to the default?").within(described(editor.kind).0, editor.path()))
        .panel(Panel::default().say("Your own words for this text will be lost.").form(form))
        .panel(preview::text_panel("The default", &sample)))
}

async fn reset(request: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    Editor::open(request, &path, &query).await?.save(None, "This text is back to the default.").await
}
