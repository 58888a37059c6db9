//! Writing an announcement. It is sent only from a page that has shown these very words, and to how many.

use std::collections::BTreeMap;

use aws_lc_rs::digest::{SHA256, digest};
use axum::response::Response;
use data_encoding::HEXLOWER;
use seatline_app::announcements::{Announcement, AnnouncementKind, NewAnnouncement, Script};
use seatline_core::{Channel, GuestField, Invalid};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_notify::{Mail, announcements};
use seatline_words::english::people;
use seatline_words::{ENGLISH, Words};

use crate::messages::preview;
use crate::shown::SHOWN_AS;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen, Tone};
use crate::{StaffRequest, languages, segment};

/// The languages that it can be translated into.
fn others(request: &StaffRequest) -> impl Iterator<Item = Words> {
    languages::writable(request.list.settings()).into_iter().skip(1)
}

fn field(words: Words, part: &str) -> String {
    format!("translations.{}.{part}", words.written_as())
}

fn has_translation(answers: &Answers, words: Words) -> bool {
    answers.flag(&field(words, "subject")) || answers.flag(&field(words, "body"))
}

fn form(request: &StaffRequest, answers: &Answers) -> Form {
    let kinds = [
        (
            AnnouncementKind::Service,
            "About their place\nSuch as a closure or a change of plan. It reaches those who unsubscribed too.",
        ),
        (
            AnnouncementKind::News,
            "News or an offer\nIt goes only by mail, to those who agreed to news and have not unsubscribed.",
        ),
    ];
    let channels = [("", "As their other messages go"), ("email", "Mail"), ("sms", "Text")];
    let texts = request.can_text() && request.list.settings().asks_for(GuestField::Phone);
    let is_open = |words: &Words| has_translation(answers, *words) || answers.text("translate") == Some(words.tag());
    let (open, closed): (Vec<_>, Vec<_>) = others(request).partition(is_open);
    let translation = |words: Words| {
        let in_its_language =
            |control: Control| control.attribute("lang", words.tag()).attribute("dir", words.direction());
        [
            Control::heading(&words.language_name()),
            in_its_language(Control::text(field(words, "subject"), format!("Subject in {}", words.language_name()))),
            in_its_language(
                Control::area(field(words, "body"), format!("Message in {}", words.language_name()))
                    .attribute("rows", 6),
            ),
        ]
    };
    let more = [("", "None".into())].into_iter().chain(closed.iter().map(|words| (words.tag(), words.language_name())));
    let more = Control::menu("translate", "Add a translation", more).hint("Its boxes appear when you press Preview.");
    Form::post(request.at("/announcements/new"))
        .with([
            Control::text("subject", "Subject").required(),
            Control::area("body", "Message").attribute("rows", 8).required().hint(
                "Plain text; a blank line begins a paragraph. You can use {{ name }}, {{ list }} and {{ position }}.",
            ),
            Control::radios("kind", "What kind is it?", kinds).value(AnnouncementKind::Service),
        ])
        .with(open.into_iter().flat_map(translation))
        .with((!closed.is_empty()).then_some(more))
        .with([Control::heading("To whom"), segment::status_control()])
        .with(segment::controls(request))
        .with([Control::heading("How and when")])
        .with(texts.then(|| {
            Control::menu("channel", "Try first", channels)
                .hint("Only a short message with no name in it can go as a text.")
        }))
        .with([Control::instant("send_at", "Send it at", &request.head().time_zone, None)
            .hint("Leave it blank to send it at once.")])
}

fn screen(request: &StaffRequest, form: Form, above: Option<Panel>) -> Screen {
    (request.screen("Write an announcement").within("Announcements", request.at("/announcements")))
        .panels(above)
        .panel(Panel::default().half().form(form))
}

/// Its query may say whom it is for.
pub(super) async fn show(request: StaffRequest, query: Answers) -> Screen {
    let mut answers = query;
    answers.0.retain(|name, _| segment::FIELDS.contains(&name.as_str()));
    answers.0.insert("kind".into(), AnnouncementKind::Service.as_str().into());
    screen(&request, form(&request, &answers).submit("Preview").answered(&answers), None)
}

fn read(request: &StaffRequest, answers: &Answers) -> Result<NewAnnouncement, Invalid> {
    let text = |name: &str| answers.string(name).ok_or_else(|| Invalid::missing(name));
    let mut translations = BTreeMap::new();
    for words in others(request).filter(|words| has_translation(answers, *words)) {
        let script = Script { subject: text(&field(words, "subject"))?, body: text(&field(words, "body"))? };
        translations.insert(words.written_as(), script);
    }
    Ok(NewAnnouncement {
        subject: text("subject")?,
        body: text("body")?,
        kind: answers.require("kind")?,
        filter: Some(segment::read(request, answers)?),
        person: None,
        translations: Some(translations),
        channel: answers.parse::<Channel>("channel")?,
        send_at: answers.instant("send_at", &request.head().time_zone)?,
    })
}

/// Stands for what was typed. People come and go, so the count is not part of it.
fn as_shown(draft: &Announcement, answers: &Answers) -> String {
    let typed = serde_json::json!([draft.content, answers.text("send_at")]).to_string();
    HEXLOWER.encode(&digest(&SHA256, typed.as_bytes()).as_ref()[..8])
}

fn samples(request: &StaffRequest, draft: &Announcement) -> Result<Vec<(Words, Mail)>, Invalid> {
    let (site, head) = (&request.site, request.head());
    let translated = draft.content.translations.keys().filter_map(Words::nearest);
    let sample = |words| {
        let to = request.staff.email.clone();
        Ok((words, announcements::preview(&site.links, head, &draft.content, words, to, site.engine.now())?))
    };
    [Words::of(&head.settings)].into_iter().chain(translated).map(sample).collect()
}

fn previewed(
    request: &StaffRequest,
    draft: &Announcement,
    answers: &Answers,
    news: Option<String>,
) -> Result<Response> {
    let (samples, count) = (samples(request, draft)?, draft.recipients);
    let people = people(count);
    let is_later = draft.send_at > draft.created_at;
    let (button, when) = match is_later {
        true => (
            "Schedule it".into(),
            format!(
                " on {}, if they are still among those chosen",
                ENGLISH.when(request.head().time_zone.at(draft.send_at))
            ),
        ),
        false => (format!("Send to {people}"), String::new()),
    };
    let texts_first =
        request.can_text() && draft.content.channel.unwrap_or(request.list.settings().channel) == Channel::Sms;
    let fits = announcements::fits_a_text(&draft.content);
    let warnings = [
        (texts_first && !fits).then_some("It cannot go as a text, so those who have only a phone are left out."),
        (!request.site.delivers_mail).then_some("No mail server is set, so its mail will wait in the outbox."),
    ];
    let summary = Panel::bare()
        .call_out(
            Tone::Plain,
            news.into_iter().chain([format!("Nothing has been sent yet. It would go to {people}{when}.")]),
        )
        .call_out(Tone::Warning, warnings.into_iter().flatten());
    let mut form = form(request, answers).hiding([(SHOWN_AS, as_shown(draft, answers))]).submit("Preview");
    if request.site.smtp.is_some() {
        form = form.or("Send me a test", "test");
    }
    if count > 0 || is_later {
        form = form.or(button, "send");
    }
    let text = (texts_first && fits)
        .then(|| announcements::preview_text(&request.site.links, request.head(), &draft.content, draft.created_at));
    let page = screen(request, form.answered(answers), Some(summary))
        .panels(
            samples
                .iter()
                .map(|(words, mail)| preview::panel(&format!("Preview in {}", words.language_name()), mail).half()),
        )
        .panels(text.map(|text| preview::text_panel("As a text", &text).half()));
    Ok(preview::with_styles_of(&samples[0].1, page))
}

async fn answer(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<Response> {
    let caller = request.caller(key);
    let draft = caller.draft_announcement(&request.site.links, read(request, answers)?).await?;
    let news = match answers.text("intent") {
        Some("send") if answers.text(SHOWN_AS) == Some(&as_shown(&draft, answers)) => {
            let news = if draft.send_at > draft.created_at { "It is scheduled." } else { "It is on its way." };
            let number = caller.announce(draft).await?.announcement.number;
            return Ok(request.done(&request.at(format_args!("/announcements/{number}")), news));
        }
        Some("send") => Some("You changed it after the preview, so look again.".into()),
        Some("test") => {
            for (_, sample) in samples(request, &draft)? {
                preview::send_test(request, &sample, "an announcement").await?;
            }
            Some(format!("A test is on its way to {}.", request.staff.email))
        }
        _ => None,
    };
    previewed(request, &draft, answers, news)
}

pub(super) async fn submit(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    match answer(&request, &answers, &key).await {
        Ok(response) => response,
        Err(problem) => screen(&request, form(&request, &answers).submit("Preview"), None).refused(&answers, problem),
    }
}
