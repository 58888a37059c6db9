//! Editing the words of a list's messages.

use axum::http::StatusCode;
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

async fn show_all(desk: StaffRequest) -> Result<Screen> {
    let own = templates::own(&desk.site.engine, desk.head()).await?;
    let kinds = MessageKind::ALL.iter().filter(|kind| suits(desk.head(), **kind) || own.has(**kind));
    let rows = kinds.map(|kind| {
        let (name, occasion) = described(*kind);
        let words = if own.has(*kind) { Cell::badge("Yours", Tone::Good) } else { Cell::badge("Default", Tone::Plain) };
        [Cell::text(name).to(desk.at(format_args!("/templates/{kind}"))), Cell::text(occasion), words]
    });
    let table = Table::new(["Message", "Sent when", "Words"], "This list sends no messages.").rows(rows);
    Ok(desk.screen("Templates").about("What this list's messages say.").panel(Panel::bare().table(table)))
}

struct Editor {
    desk: StaffRequest,
    kind: MessageKind,
    language: Editing,
    saved: Option<Wording>,
}

impl Editor {
    async fn open(desk: StaffRequest, path: &Path, query: &Answers) -> Result<Self> {
        let kind = path.last.parse().map_err(|_| Problem::not_found("template"))?;
        let own = templates::own(&desk.site.engine, desk.head()).await?;
        let language = Editing::new(&desk, query, kind, &own)?;
        Ok(Self { saved: own.get(kind, language.words).cloned(), desk, kind, language })
    }

    fn path(&self) -> String {
        self.page("") + &self.language.query
    }

    fn reset_path(&self) -> String {
        self.page("/reset") + &self.language.query
    }

    fn page(&self, below: &str) -> String {
        self.desk.at(format_args!("/templates/{}{below}", self.kind))
    }

    fn sample(&self, wording: &Wording) -> Result<Mail, Invalid> {
        let (desk, site) = (&self.desk, &self.desk.site);
        templates::preview(
            &site.links,
            self.language.words,
            desk.head(),
            self.kind,
            wording,
            desk.staff.email.clone(),
            site.engine.now(),
        )
    }

    fn screen(&self, wording: &Wording, sample: Option<&Mail>, news: Option<String>) -> Screen {
        let (desk, (name, occasion)) = (&self.desk, described(self.kind));
        let mut form = Form::post(self.path())
            .with([
                Control::text("subject", "Subject").value(&wording.subject).required(),
                Control::text("heading", "Heading").value(&wording.heading).required(),
                Control::area("body", "Body").value(&wording.body).required().attribute("rows", 12).hint(
                    "Plain text; a blank line begins a paragraph. The button, the links and the footer are added for you.",
                ),
            ])
            .submit("Save")
            .or("Preview", "preview");
        if desk.site.smtp.is_some() {
            form = form.or("Send me a test", "test");
        }
        let no_test = desk.site.smtp.is_none().then_some("No mail server is set, so a test cannot be sent.");
        let rows = variables(self.kind)
            .map(|variable| [Cell::text(format!("{{{{ {} }}}}", variable.name)), Cell::text(variable.meaning)]);
        let help = Panel::new("Variables")
            .table(Table::new(["Write", "For"], "This message has none.").rows(rows))
            .say("Give a stand-in for what may be empty, change the case, or say something only sometimes:")
            .code("Hello {{ name or \"there\" }},\n{{ list | upper }}\n{% if name %}Dear {{ name }},{% else %}Hello,{% endif %}");
        desk.screen(name)
            .within("Templates", desk.at("/templates"))
            .about(occasion)
            .aside(self.saved.is_some().then(|| Link::new("Reset to the default", self.reset_path())))
            .panels(self.language.panel(desk, self.kind, &self.page("")))
            .panel(Panel::new("Words").half().call_out(Tone::Plain, news).form(form).call_out(Tone::Plain, no_test))
            .panels(sample.map(|mail| preview::panel("Preview", mail).half()))
            .panel(help)
    }

    async fn save(&self, wording: Option<Wording>, news: &str) -> Result<Response> {
        let (desk, site) = (&self.desk, &self.desk.site);
        templates::save(&site.engine, &site.links, desk.actor(), self.language.words, desk.head(), self.kind, wording)
            .await?;
        Ok(desk.done(&self.path(), news))
    }

    async fn send_test(&self, sample: &Mail) -> Result<String> {
        let (desk, engine) = (&self.desk, &self.desk.site.engine);
        let unsent =
            |why: &str| Problem::new(StatusCode::CONFLICT, "not_sent", format!("The test was not sent: {why}."));
        let smtp = desk.site.smtp.as_ref().ok_or_else(|| unsent("no mail server is set"))?;
        let mail = Mail { subject: format!("[Test] {}", sample.subject), unsubscribe_url: None, ..sample.clone() };
        smtp.send_sample(&mail, engine.now()).await.map_err(|why| unsent(&why))?;
        let what = format!("Sent themselves a test of the template “{}”", described(self.kind).0);
        engine.record_action(desk.actor(), Some(desk.head().id), what).await?;
        Ok(format!("A test is on its way to {}. These words are not saved yet.", mail.to))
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
        Ok(preview::with_styles_of(&sample, self.screen(wording, Some(&sample), Some(news))))
    }
}

async fn show(desk: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    let editor = Editor::open(desk, &path, &query).await?;
    let wording = editor
        .saved
        .clone()
        .unwrap_or_else(|| templates::default(editor.language.words, editor.desk.head(), editor.kind));
    Ok(match editor.sample(&wording) {
        Ok(sample) => preview::with_styles_of(&sample, editor.screen(&wording, Some(&sample), None)),
        Err(fault) => editor
            .screen(&wording, None, Some(format!("The default is being sent, because of the {fault}.")))
            .into_response(),
    })
}

async fn submit(desk: StaffRequest, path: Path, query: Answers, Posted(answers, _): Posted) -> Result<Response> {
    let editor = Editor::open(desk, &path, &query).await?;
    // Not trimmed, so that a fault's line is the line in the box.
    let part = |name| answers.all(name).next().unwrap_or_default().replace("\r\n", "\n");
    let wording = Wording { subject: part("subject"), heading: part("heading"), body: part("body") };
    let answer = editor.answer(&wording, &answers).await;
    Ok(answer.unwrap_or_else(|problem| editor.screen(&wording, None, None).refused(&answers, problem)))
}

async fn show_reset(desk: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    let editor = Editor::open(desk, &path, &query).await?;
    let (desk, name) = (&editor.desk, described(editor.kind).0);
    let sample = editor.sample(&templates::default(editor.language.words, desk.head(), editor.kind))?;
    let form = Form::post(editor.reset_path()).submit_gravely("Reset").or_back_to(editor.path());
    let screen = desk
        .screen("Reset to the default?")
        .within(name, editor.path())
        .panel(Panel::default().say("Your own words for this message will be lost.").form(form))
        .panel(preview::panel("The default", &sample));
    Ok(preview::with_styles_of(&sample, screen))
}

async fn reset(desk: StaffRequest, path: Path, query: Answers) -> Result<Response> {
    Editor::open(desk, &path, &query).await?.save(None, "This message is back to the default.").await
}
