//! Editing the words of a list's messages.

use axum::response::{IntoResponse, Response};
use seatline_app::records::Wording;
use seatline_core::{Invalid, MessageKind, Role};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_notify::Mail;
use seatline_notify::templates::{self, described, suits, variables};

use super::language::Editing;
use super::preview;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/templates", manager, show_all)
        .get("/staff/lists/{slug}/templates/{kind}", manager, show)
        .post("/staff/lists/{slug}/templates/{kind}", manager, submit)
        .get("/staff/lists/{slug}/templates/{kind}/reset", manager, show_reset)
        .post("/staff/lists/{slug}/templates/{kind}/reset", manager, reset)
}

async fn show_all(request: StaffRequest) -> Result<Screen> {
    let own = templates::own(&request.site.engine, request.head()).await?;
    let kinds = MessageKind::ALL.iter().filter(|kind| suits(request.head(), **kind) || own.has(**kind));
    let rows = kinds.map(|kind| {
        let (name, occasion) = described(*kind);
        let words = if own.has(*kind) { Cell::badge("Yours", Tone::Good) } else { Cell::badge("Default", Tone::Plain) };
        [Cell::text(name).to(request.at(format_args!("/templates/{kind}"))), Cell::text(occasion), words]
    });
    let table = Table::new(["Message", "Sent when", "Words"], "This list sends no messages.").rows(rows);
    Ok(request.screen("Templates").about("What this list's messages say.").panel(Panel::bare().table(table)))
}

struct Editor {
    request: StaffRequest,
    kind: MessageKind,
    language: Editing,
    saved: Option<Wording>,
}

impl Editor {
    async fn open(request: StaffRequest, path: &Path, query: &Answers) -> Result<Self> {
        let kind = templates::named(&path.last).ok_or_else(|| Problem::not_found("template"))?;
        let own = templates::own(&request.site.engine, request.head()).await?;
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
        self.request.at(format_args!("/templates/{}{below}", self.kind))
    }

    fn sample(&self, wording: &Wording) -> Result<Mail, Invalid> {
        let (request, site) = (&self.request, &self.request.site);
        templates::preview(
            &site.links,
            self.language.words,
            request.head(),
            self.kind,
            wording,
            request.staff.email.clone(),
            site.engine.now(),
        )
    }

    fn in_use(&self) -> Wording {
        self.saved.clone().unwrap_or_else(|| templates::default(self.language.words, self.request.head(), self.kind))
    }

    fn screen(&self, sample: Option<&Mail>, news: Option<String>) -> Screen {
        let (request, (name, occasion), wording) = (&self.request, described(self.kind), self.in_use());
        let mut form = Form::edit(self.path())
            .with([
                Control::text("subject", "Subject").value(&wording.subject).required(),
                Control::text("heading", "Heading").value(&wording.heading).required(),
                Control::area("body", "Body").value(&wording.body).required().attribute("rows", 12).hint(
                    "Plain text; a blank line begins a paragraph. The button, the links and the footer are added for you.",
                ),
            ])
            .submit("Save")
            .or("Preview", "preview");
        if request.site.smtp.is_some() {
            form = form.or("Send me a test", "test");
        }
        let no_test = request.site.smtp.is_none().then_some("No mail server is set, so a test cannot be sent.");
        let rows = variables(self.kind)
            .map(|variable| [Cell::text(format!("{{{{ {} }}}}", variable.name)), Cell::text(variable.meaning)]);
        let help = Panel::new("Variables")
            .table(Table::new(["Write", "For"], "This message has none.").rows(rows))
            .say("Give a stand-in for what may be empty, change the case, or say something only sometimes:")
            .code("Hello {{ name or \"there\" }},\n{{ list | upper }}\n{% if name %}Dear {{ name }},{% else %}Hello,{% endif %}");
        request
            .screen(name)
            .within("Templates", request.at("/templates"))
            .about(occasion)
            .aside(self.saved.is_some().then(|| Link::new("Reset to the default", self.reset_path())))
            .panels(self.language.panel(request, self.kind, &self.page("")))
            .panel(Panel::new("Words").half().call_out(Tone::Plain, news).form(form).call_out(Tone::Plain, no_test))
            .panels(sample.map(|mail| preview::panel("Preview", mail).half()))
            .panel(help)
    }

    async fn save(&self, wording: Option<Wording>, news: &str) -> Result<Response> {
        let (request, site) = (&self.request, &self.request.site);
        templates::save(
            &site.engine,
            &site.links,
            request.actor(),
            self.language.words,
            request.head(),
            self.kind,
            wording,
        )
        .await?;
        Ok(request.done(&self.path(), news))
    }

    async fn send_test(&self, sample: &Mail) -> Result<String> {
        preview::send_test(&self.request, sample, &format!("the template “{}”", described(self.kind).0)).await?;
        Ok(format!("A test is on its way to {}. These words are not saved yet.", sample.to))
    }

    async fn answer(&self, wording: &Wording, answers: &Answers) -> Result<Response> {
        let sample = self.sample(wording)?;
        let news = match answers.text("intent") {
            Some("preview") => "This is a preview. These words are not saved yet.".into(),
            Some("test") => self.send_test(&sample).await?,
            _ => {
                return self
                    .save(Some(wording.clone()), "Saved. Every message that has yet to go out says this.")
                    .await;
            }
        };
        Ok(preview::with_styles_of(&sample, self.screen(Some(&sample), Some(news)).filled(answers)))
    }
}

async fn show(request: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    let editor = Editor::open(request, &path, &query).await?;
    Ok(match editor.sample(&editor.in_use()) {
        Ok(sample) => preview::with_styles_of(&sample, editor.screen(Some(&sample), None)),
        Err(fault) => {
            editor.screen(None, Some(format!("The default is being sent, because of the {fault}."))).into_response()
        }
    })
}

async fn submit(request: StaffRequest, path: Path, query: Answers, Posted(mut answers, _): Posted) -> Result<Response> {
    let editor = Editor::open(request, &path, &query).await?;
    let mut page = editor.screen(None, None);
    if let Err(conflict) = page.merge(&mut answers) {
        return Ok(page.refused(&answers, conflict));
    }
    // Not trimmed, so that a fault's line is the line in the box.
    let part = |name| answers.all(name).next().unwrap_or_default().replace("\r\n", "\n");
    let wording = Wording { subject: part("subject"), heading: part("heading"), body: part("body") };
    let answer = editor.answer(&wording, &answers).await;
    Ok(answer.unwrap_or_else(|problem| page.refused(&answers, problem)))
}

async fn show_reset(request: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    let editor = Editor::open(request, &path, &query).await?;
    let (request, name) = (&editor.request, described(editor.kind).0);
    let sample = editor.sample(&templates::default(editor.language.words, request.head(), editor.kind))?;
    let form = Form::post(editor.reset_path()).submit_gravely("Reset").or_back_to(editor.path());
    let screen = request
        .screen("Reset to the default?")
        .within(name, editor.path())
        .panel(Panel::default().say("Your own words for this message will be lost.").form(form))
        .panel(preview::panel("The default", &sample));
    Ok(preview::with_styles_of(&sample, screen))
}

async fn reset(request: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    Editor::open(request, &path, &query).await?.save(None, "This message is back to the default.").await
}
