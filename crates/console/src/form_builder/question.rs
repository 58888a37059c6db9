//! Adding, editing, moving and removing one question.

use axum::response::Response;
use seatline_core::{CustomField, FieldKind, Invalid, Role, Settings};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use serde_json::json;

use crate::ui::{Answers, Control, Form, Link, Panel, Posted, Screen, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get("/staff/lists/{slug}/form/new", manager, show_new)
        .post("/staff/lists/{slug}/form/new", manager, add_question)
        .get("/staff/lists/{slug}/form/questions/{key}", manager, show_question)
        .post("/staff/lists/{slug}/form/questions/{key}", manager, edit_question)
        .post("/staff/lists/{slug}/form/questions/{key}/up", manager, move_up)
        .post("/staff/lists/{slug}/form/questions/{key}/down", manager, move_down)
        .get("/staff/lists/{slug}/form/questions/{key}/remove", manager, show_removal)
        .post("/staff/lists/{slug}/form/questions/{key}/remove", manager, remove_question)
}

pub(super) fn path(request: &StaffRequest, field: &CustomField) -> String {
    request.at(format_args!("/form/questions/{}", field.key))
}

pub(super) fn kind_name(kind: FieldKind) -> &'static str {
    match kind {
        FieldKind::Text => "A line of text",
        FieldKind::LongText => "A paragraph",
        FieldKind::Number => "A number",
        FieldKind::Date => "A date",
        FieldKind::YesNo => "Yes or no",
        FieldKind::Choice => "One of several options",
    }
}

/// The list's questions, and which of them the path names.
fn locate(request: &StaffRequest, path: &Path) -> Result<(Vec<CustomField>, usize)> {
    let fields = request.list.settings().fields.clone();
    let index = fields.iter().position(|field| field.key == path.last).ok_or_else(|| Problem::not_found("question"))?;
    Ok((fields, index))
}

async fn save(request: &StaffRequest, fields: &[CustomField], key: &Key, news: String) -> Result<Response> {
    request.change_settings(json!({"fields": fields}), key).await?;
    Ok(request.done(&request.at("/form"), news))
}

fn form(request: &StaffRequest, form: Form, field: &CustomField) -> Form {
    let kinds = FieldKind::ALL.iter().map(|kind| (kind, kind_name(*kind)));
    let audiences = [
        ("all", "All staff\nAnswers are in exports and webhooks too."),
        ("hosts", "Sensitive: hosts, managers and owners\nFor what is needed at the door, such as an allergy."),
        ("managers", "Sensitive: managers and owners\nExports and webhooks leave out sensitive answers unless asked."),
    ];
    let audience = match (field.sensitive, field.shown_to_hosts) {
        (false, _) => "all",
        (true, true) => "hosts",
        (true, false) => "managers",
    };
    form.or_back_to(request.at("/form")).with([
        Control::text("label", "Question").value(&field.label).required(),
        Control::menu("type", "Kind of answer", kinds).value(field.kind),
        Control::area("options", "Options")
            .value(field.options.join("\n"))
            .hint("One on each line, if the answer is one of several."),
        Control::check("required", "An answer is required", field.required),
        Control::sentence("purpose", "Why do you ask?")
            .maybe(&field.purpose)
            .hint("Guests read this beside the question, and on the privacy page."),
        Control::radios("audience", "Who sees the answers?", audiences).value(audience),
    ])
}

fn read(answers: &Answers, key: String) -> Result<CustomField, Invalid> {
    let kind = answers.require("type")?;
    let options = answers.lines("options").filter(|_| kind == FieldKind::Choice);
    let field = CustomField {
        key,
        label: answers.require("label")?,
        kind,
        required: answers.flag("required"),
        options: options.map(str::to_owned).collect(),
        purpose: answers.line("purpose"),
        sensitive: answers.text("audience") != Some("all"),
        shown_to_hosts: answers.text("audience") == Some("hosts"),
    };
    field.check().map(|()| field)
}

/// Never that of a removed sensitive question, whose answers the new one would otherwise show.
fn fresh_key(settings: &Settings, label: &str) -> String {
    let label: String = label.to_lowercase().chars().take(40).collect();
    let words: Vec<_> = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "question".to_owned() } else { words.join("_") };
    let mut keys = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") });
    keys.find(|key| settings.field(key).is_none() && !settings.sensitive_keys.contains(key)).unwrap_or_default()
}

fn new_screen(request: &StaffRequest) -> Screen {
    let key = Control::text("key", "Name in exports and the API").hint("Leave it blank to make one from the question.");
    let form =
        form(request, Form::post(request.at("/form/new")), &CustomField::default()).with([key]).submit("Add question");
    request.screen("Add a question").within("Form", request.at("/form")).panel(Panel::default().form(form))
}

async fn show_new(request: StaffRequest) -> Screen {
    new_screen(&request)
}

async fn add_question(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    let settings = request.list.settings();
    let added = async {
        let name =
            answers.string("key").unwrap_or_else(|| fresh_key(settings, answers.text("label").unwrap_or_default()));
        let field = read(&answers, name)?;
        if settings.field(&field.key).is_some() {
            return Err(Invalid::new("key", "is taken by another question").into());
        }
        if settings.sensitive_keys.contains(&field.key) && !field.sensitive {
            return Err(
                Invalid::new("key", "is that of a removed sensitive question, whose answers it would show").into()
            );
        }
        let news = format!("“{}” is on the form.", field.label);
        save(&request, &[&settings.fields[..], &[field]].concat(), &key, news).await
    };
    added.await.unwrap_or_else(|problem| new_screen(&request).refused(&answers, problem))
}

fn edit_screen(request: &StaffRequest, field: &CustomField) -> Screen {
    let here = path(request, field);
    request.screen("Edit a question")
        .within("Form", request.at("/form"))
        .about(format!("Its name in exports and the API is {}. Answers already given stay as they are, and who sees them changes at once.", field.key))
        .aside([Link::new("Remove", format!("{here}/remove"))])
        .panel(Panel::default().form(form(request, Form::edit(here), field).submit("Save")))
}

async fn show_question(request: StaffRequest, path: Path) -> Result<Screen> {
    let (fields, index) = locate(&request, &path)?;
    Ok(edit_screen(&request, &fields[index]))
}

async fn edit_question(request: StaffRequest, path: Path, Posted(mut answers, key): Posted) -> Result<Response> {
    let (mut fields, index) = locate(&request, &path)?;
    let before = fields[index].clone();
    let mut page = edit_screen(&request, &before);
    let edited = async {
        page.merge(&mut answers)?;

        fields[index] = read(&answers, before.key.clone())?;
        save(&request, &fields, &key, "The question is saved.".into()).await
    };
    Ok(edited.await.unwrap_or_else(|problem| page.refused(&answers, problem)))
}

async fn shift(request: &StaffRequest, path: &Path, key: &Key, places: isize) -> Result<Response> {
    let (mut fields, from) = locate(request, path)?;
    let to = from.saturating_add_signed(places).min(fields.len() - 1);
    fields.swap(from, to);
    save(request, &fields, key, format!("“{}” is now question {} of {}.", fields[to].label, to + 1, fields.len())).await
}

async fn move_up(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    shift(&request, &path, &key, -1).await
}

async fn move_down(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    shift(&request, &path, &key, 1).await
}

async fn show_removal(request: StaffRequest, path: Path) -> Result<Screen> {
    let (fields, index) = locate(&request, &path)?;
    let (field, here) = (&fields[index], self::path(&request, &fields[index]));
    let panel = Panel::default()
        .say(format!("Guests will no longer be asked “{}”. Answers already given stay with their entries until those are erased.", field.label))
        .call_out(Tone::Plain, field.sensitive.then_some("They stay sensitive, and only managers and owners will see them."))
        .form(Form::post(format!("{here}/remove")).submit_gravely("Remove question").or_back_to(here));
    Ok(request.screen("Remove this question?").within("Form", request.at("/form")).panel(panel))
}

async fn remove_question(request: StaffRequest, path: Path, Posted(_, key): Posted) -> Result<Response> {
    let (mut fields, index) = locate(&request, &path)?;
    let news = format!("“{}” is off the form.", fields.remove(index).label);
    save(&request, &fields, &key, news).await
}
