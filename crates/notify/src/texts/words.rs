//! The words of texts, which a list may change. As in mail, the link and the way to opt out are added afterwards.

use minijinja::Value;
use seatline_core::Flaw;
use seatline_core::{Actor, GuestField, Head, Invalid, MessageKind, Time, input};
use seatline_engine::{Engine, Links, Result};
use seatline_words::Words;

use super::alphabet::simplified;
use crate::particulars::Particulars;
use crate::templates::own::{activity, to_store};
use crate::templates::{self, Own, Variable, defaults, jinja};

const MOST_SOURCE: usize = 1_000;
/// With its link, this keeps a text to a few segments.
const MOST_CHARACTERS: usize = 320;

/// Whether the list may send this kind of message as a text, as it is now set.
pub fn suits(head: &Head, kind: MessageKind) -> bool {
    let settings = &head.settings;
    settings.asks_for(GuestField::Phone)
        && kind.may_be_texted()
        && templates::suits(head, kind)
        && (kind != MessageKind::Confirm || settings.phone_may_stand_alone(true))
}

/// A text shows on a locked screen, and may go to a number that nobody has proved. So none has a name in it, and a
/// discreet list's say nothing of what the appointment is.
pub fn variables(head: &Head, kind: MessageKind) -> impl Iterator<Item = &'static Variable> {
    let is_discreet = head.settings.discreet;
    templates::variables(kind).filter(move |variable| match variable.name {
        "list" | "position" | "deadline" | "starts_at" | "is_waiting" | "keeps_booking" | "note" => true,
        name => !is_discreet && !matches!(name, "name" | "applicant"),
    })
}

pub fn default(words: Words, head: &Head, kind: MessageKind) -> String {
    defaults::text(words, head, kind)
}

pub async fn own(engine: &Engine, head: &Head) -> Result<Own<String>> {
    let list = head.id;
    engine.read(move |tx| tx.outbox().text_templates(list)).await.map(Own)
}

/// The text that these words make for someone made up, with a link as long as a real one, or what is wrong with them.
pub fn preview(
    links: &Links,
    words: Words,
    head: &Head,
    kind: MessageKind,
    source: &str,
    now: Time,
) -> Result<String, Invalid> {
    input::check_prose("body", source, MOST_SOURCE)?;
    if let Some(word) = solicited_opt_out(source) {
        let fault = format!("must not ask for the reply {word}, which would opt the guest out of every text");
        return Err(Invalid::new("body", fault));
    }
    let mut sample = Particulars::sample(links, words, head, kind, now);
    sample.deadline = words.brief_deadline(head.time_zone.at(now.plus(head.settings.offer_window.duration())), now);
    let page = match kind {
        MessageKind::Confirm => "confirm",
        _ if kind.is_about_an_open_offer() => "offer",
        _ => "status",
    };
    sample.own_url = links.absolute(format_args!("/{page}/{:x<59}", "sample-"));
    Ok(finished(&sample, &brief(fill(head, &sample, source)?)?))
}

/// The template of an announcement's text.
pub(crate) fn announcing(body: &str) -> String {
    format!("{{{{ list }}}}: {body}")
}

pub(crate) fn could_be_announced(body: &str) -> bool {
    let is_plain = |name: &str| matches!(name, "list" | "position").then_some(()).ok_or_else(String::new);
    let values = Value::from_pairs([("list", Value::from("")), ("position", Value::from(""))]);
    jinja::render(body, values, is_plain).is_ok_and(|words| brief(words).is_ok()) && solicited_opt_out(body).is_none()
}

fn brief(words: String) -> Result<String, Invalid> {
    let too_long = || Invalid::new("body", format!("must come out at no more than {MOST_CHARACTERS} characters"));
    Some(words).filter(|words| words.chars().count() <= MOST_CHARACTERS).ok_or_else(too_long)
}

/// `None` goes back to the default.
pub async fn save(
    engine: &Engine,
    links: &Links,
    actor: Actor,
    words: Words,
    head: &Head,
    kind: MessageKind,
    source: Option<String>,
) -> Result<()> {
    let (list, now) = (head.id, engine.now());
    let source = to_store(head, words, source, &default(words, head, kind));
    if let Some(source) = &source {
        preview(links, words, head, kind, source, now)?;
    }
    let what = activity(head, words, source.is_some(), "text", kind);
    let saved = engine.write(move |tx| {
        tx.outbox().set_text_template(list, kind, &words.written_as(), source.as_deref())?;
        tx.history().record_action(now, actor, Some(list), &what)
    });
    saved.await
}

/// A text is never held up by its list's own words.
pub(crate) fn write(
    head: &Head,
    mut particulars: Particulars,
    deadline: Option<Time>,
    own: Option<&String>,
    now: Time,
) -> String {
    let words = particulars.words;
    particulars.deadline = deadline.map(|at| words.brief_deadline(head.time_zone.at(at), now)).unwrap_or_default();
    let filled = |source: &str| fill(head, &particulars, source).ok();
    let is_brief = |text: &String| particulars.kind.is_announced() || text.chars().count() <= MOST_CHARACTERS;
    let text =
        own.and_then(|own| filled(own)).filter(is_brief).or_else(|| filled(&default(words, head, particulars.kind)));
    finished(&particulars, text.as_deref().unwrap_or(&head.name))
}

fn fill(head: &Head, particulars: &Particulars, source: &str) -> Result<String, Invalid> {
    let known = || variables(head, particulars.kind);
    let values = Value::from_pairs(known().map(|variable| (variable.name, (variable.value)(head, particulars))));
    let vet = |name: &str| {
        let names: Vec<_> = known().map(|variable| variable.name).collect();
        let unknown = || format!("`{name}` is not a variable of this text, which has {}", names.join(", "));
        names.contains(&name).then_some(()).ok_or_else(unknown)
    };
    let words = jinja::render(source, values, vet).map_err(|fault| Invalid::new("body", Flaw::Template(fault)))?;
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(words).filter(|words| !words.is_empty()).ok_or_else(|| Invalid::new("body", "must not come out empty"))
}

/// The texts that anyone can cause to be sent to a stranger are the ones that say how to stop them.
fn finished(particulars: &Particulars, words: &str) -> String {
    let link = if particulars.own_url.is_empty() { &particulars.status_url } else { &particulars.own_url };
    let is_first = matches!(particulars.kind, MessageKind::Confirm | MessageKind::Waiting | MessageKind::Link);
    let opt_out = if is_first { format!("\n{}", particulars.words.text_opt_out()) } else { String::new() };
    format!("{}\n{link}{}", simplified(words), simplified(&opt_out))
}

/// A word that a guest would send to give up a booking, and that the carrier takes for an opt-out.
fn solicited_opt_out(source: &str) -> Option<&'static str> {
    let words: Vec<_> = source.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_among = |word: &str, all: &[&str]| all.iter().any(|other| other.eq_ignore_ascii_case(word));
    let is_asked_for = |index: usize| {
        let verb = words[..index].iter().rev().find(|word| !is_among(word, &["with", "back", "us", "the", "word"]));
        verb.is_some_and(|verb| is_among(verb, &["reply", "respond", "answer", "text", "send"]))
    };
    ["CANCEL", "END", "QUIT"].into_iter().find(|trap| {
        let mut places = words.iter().enumerate();
        places.any(|(index, word)| word == trap || word.eq_ignore_ascii_case(trap) && is_asked_for(index))
    })
}
