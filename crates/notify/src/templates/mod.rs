//! The words of messages, which a list may change. A template makes plain text only: layout, escaping, links and the
//! footer come afterwards, out of its reach.

pub(crate) mod defaults;
pub(crate) mod jinja;
pub(crate) mod own;
mod variables;

use minijinja::Value;
pub use own::Own;
use seatline_core::Flaw;
use seatline_core::{Actor, Capability, Confirm, Email, Head, Invalid, MessageKind, Time, input, limit};
use seatline_engine::{Engine, Links, Result};
use seatline_store::Wording;
use seatline_words::Words;
pub use variables::{Variable, variables};

use crate::Mail;
use crate::letter::Letter;
use crate::mail::lay_out;
use crate::particulars::Particulars;

/// A kind of message as staff call it, and when it is sent.
pub fn described(kind: MessageKind) -> (&'static str, &'static str) {
    match kind {
        MessageKind::Confirm => ("Confirmation", "Someone signs up, and must confirm their address."),
        MessageKind::Waiting => ("In line", "Someone takes their place in line."),
        MessageKind::Link => ("Link again", "Someone signs up again, or asks for their link."),
        MessageKind::MovedUp => ("Moved up", "A friend joins through their link."),
        MessageKind::Offer => ("Offer", "It is their turn, or their deadline is extended."),
        MessageKind::Reminder => ("Reminder", "A quarter of an offer's time is left, and they have not answered."),
        MessageKind::Joined => ("Joined", "They get a seat, or accept an offer."),
        MessageKind::Lapsed => ("Offer lapsed", "An offer runs out, and they go back in line."),
        MessageKind::Expired => ("Place expired", "Their last offer runs out."),
        MessageKind::Closed => ("Line closed", "The service ends while they are still waiting."),
        MessageKind::PoolCancelled => ("Cancellation", "Something that they hold or wait for is cancelled."),
        MessageKind::Rescheduled => ("New time or place", "Something that they hold or wait for moves."),
        MessageKind::RequestChanged => {
            ("Request changed", "Staff change their party size, their wants or their choices.")
        }
        MessageKind::AddressChanged => ("Address changed", "Staff replace their address. It goes to the old one."),
        MessageKind::WaitEnded => ("Wait ended", "What they wait for begins or closes, or the list is archived."),
        MessageKind::OfferWithdrawn => {
            ("Offer withdrawn", "Another who was asked takes the seat, or it no longer suits.")
        }
        MessageKind::Forewarning => ("You're next", "A host tells them that they are next."),
        MessageKind::Milestone => ("Reward", "Their referrals reach a milestone."),
        MessageKind::Note => ("Note from staff", "Staff write to them, or answer their text."),
        MessageKind::Announcement => ("Announcement", "Staff write to many."),
        MessageKind::News => ("News", "Staff write to those who agreed to news."),
        MessageKind::BookingCancelled => ("Booking cancelled", "Staff cancel a guest's seat."),
        MessageKind::OverrideGranted => ("Rule lifted", "Staff lift a rule for a student."),
        MessageKind::OverrideWithdrawn => ("Rule restored", "Staff withdraw an override."),
        MessageKind::Removed => ("Removed", "Staff or a synced file end their place in line, or a student's seat."),
        MessageKind::Withdrawn => ("Withdrawn", "A synced roster no longer has them."),
        MessageKind::MissedOffers => ("Alert to staff", "Someone has missed another run of offers."),
        MessageKind::SignIn => ("Sign-in link", "A student asks to sign in by mail."),
        MessageKind::Drafted => ("Draft result", "A draft has been run, or their window has opened."),
        MessageKind::CartWithdrawn => {
            ("Cart not entered", "Staff switch the fair opening off after they have entered.")
        }
        MessageKind::OtherSection => {
            ("Other section", "A wait ends, since they got another section that they waited for.")
        }
        MessageKind::PetitionWaiting => {
            ("Petitions await", "A student asks an instructor or an adviser. At most one a day, unless they answer.")
        }
        MessageKind::PetitionAnswered => ("Petition answered", "A student's petition is approved or denied."),
        MessageKind::Advised => {
            ("Advice", "An adviser lifts a hold, approves a cart or an overload, or takes that back.")
        }
        MessageKind::Schedule => ("Schedule", "A student asks for their schedule."),
    }
}

/// Whether the list sends this kind of message, as it is now set.
pub fn suits(head: &Head, kind: MessageKind) -> bool {
    let settings = &head.settings;
    match kind {
        MessageKind::Confirm => settings.sends_confirmations(),
        MessageKind::Link => settings.confirm != Confirm::SignIn,
        MessageKind::SignIn
        | MessageKind::Schedule
        | MessageKind::Withdrawn
        | MessageKind::OverrideGranted
        | MessageKind::OverrideWithdrawn => settings.confirm == Confirm::SignIn,
        MessageKind::BookingCancelled => settings.confirm != Confirm::SignIn && !settings.host_stand,
        MessageKind::Rescheduled => head.preset.has(Capability::ManyPools) && !settings.host_stand,
        MessageKind::PetitionWaiting | MessageKind::PetitionAnswered => !settings.deciders.is_empty(),
        MessageKind::Drafted | MessageKind::CartWithdrawn | MessageKind::OtherSection | MessageKind::Advised => {
            head.preset.has(Capability::Roster)
        }
        MessageKind::RequestChanged => head.preset.has(Capability::ManyPools) && settings.confirm != Confirm::SignIn,
        MessageKind::AddressChanged => true,
        MessageKind::WaitEnded | MessageKind::Note => true,
        MessageKind::OfferWithdrawn => settings.offer_to > 1 || head.preset.has(Capability::ManyPools),
        MessageKind::Forewarning => settings.host_stand,
        MessageKind::Milestone => !settings.milestones.is_empty(),
        MessageKind::Announcement | MessageKind::News => false,
        MessageKind::MovedUp => settings.spots_per_referral > 0,
        MessageKind::Reminder => settings.reminder,
        MessageKind::MissedOffers => settings.alert_email.is_some() && settings.alert_after_misses.is_some(),
        MessageKind::Lapsed => settings.max_offers != Some(1),
        MessageKind::Expired => settings.max_offers.is_some() || settings.host_stand,
        MessageKind::Closed => settings.host_stand || !settings.hours.is_empty(),
        MessageKind::PoolCancelled => head.preset.has(Capability::ManyPools),
        MessageKind::Waiting | MessageKind::Offer | MessageKind::Joined | MessageKind::Removed => true,
    }
}

pub fn default(words: Words, head: &Head, kind: MessageKind) -> Wording {
    defaults::mail(words, head, kind, head.preset.has(Capability::Roster))
}

/// The mail that these words make for someone made up, or what is wrong with them.
pub fn preview(
    links: &Links,
    words: Words,
    head: &Head,
    kind: MessageKind,
    wording: &Wording,
    to: Email,
    now: Time,
) -> Result<Mail, Invalid> {
    let sample = Particulars::sample(links, words, head, kind, now);
    let filled = checked(head, &sample, wording)?;
    Ok(lay_out(links, head, Letter::new(head, sample, filled), to))
}

pub(crate) fn check(
    links: &Links,
    words: Words,
    head: &Head,
    kind: MessageKind,
    wording: &Wording,
    now: Time,
) -> Result<(), Invalid> {
    checked(head, &Particulars::sample(links, words, head, kind, now), wording).map(drop)
}

/// The kind of message that a template of this name is for.
pub fn named(name: &str) -> Option<MessageKind> {
    name.parse().ok().filter(|kind: &MessageKind| !kind.is_announced())
}

pub async fn own(engine: &Engine, head: &Head) -> Result<Own<Wording>> {
    let list = head.id;
    engine.read(move |tx| tx.outbox().templates(list)).await.map(Own)
}

/// `None` goes back to the default.
pub async fn save(
    engine: &Engine,
    links: &Links,
    actor: Actor,
    words: Words,
    head: &Head,
    kind: MessageKind,
    wording: Option<Wording>,
) -> Result<()> {
    let (list, now) = (head.id, engine.now());
    let wording = own::to_store(head, words, wording, &default(words, head, kind));
    if let Some(wording) = &wording {
        check(links, words, head, kind, wording, now)?;
    }
    let what = own::activity(head, words, wording.is_some(), "template", kind);
    let saved = engine.write(move |tx| {
        tx.outbox().set_template(list, kind, &words.written_as(), wording.as_ref())?;
        tx.history().record_action(now, actor, Some(list), &what)
    });
    saved.await
}

fn checked(head: &Head, sample: &Particulars, wording: &Wording) -> Result<Wording, Invalid> {
    input::check_line("subject", &wording.subject, limit::LINE)?;
    input::check_line("heading", &wording.heading, limit::LINE)?;
    input::check_prose("body", &wording.body, limit::PROSE)?;
    fill(head, sample, wording)
}

/// A message is never held up by its list's own words.
pub(crate) fn fill_or_default(head: &Head, particulars: &Particulars, own: Option<&Wording>) -> Wording {
    let kind = particulars.kind;
    match own.map(|own| fill(head, particulars, own).map_err(|fault| (own, fault))) {
        Some(Ok(words)) => return words,
        // It has no default, and was checked when it was written.
        Some(Err((own, _))) if kind.is_announced() => return own.clone(),
        // The fault itself is not logged, since it may quote a guest's name.
        Some(Err((_, fault))) => {
            tracing::warn!(list = head.slug, %kind, part = fault.field, "a template failed, so the default is used")
        }
        None => {}
    }
    let default = defaults::mail(particulars.words, head, kind, particulars.schedule_url.is_some());
    fill(head, particulars, &default).unwrap_or(default)
}

fn fill(head: &Head, particulars: &Particulars, wording: &Wording) -> Result<Wording, Invalid> {
    let known = || variables(particulars.kind);
    let values = Value::from_pairs(known().map(|variable| (variable.name, (variable.value)(head, particulars))));
    let part = |part: &str, source: &str| {
        let vet = |name: &str| match known().find(|variable| variable.name == name) {
            Some(variable) if variable.is_guests && part == "subject" => {
                Err(format!("`{name}` is typed by guests, so it cannot go in the subject"))
            }
            Some(_) => Ok(()),
            None => {
                let names: Vec<_> = known().map(|variable| variable.name).collect();
                Err(format!("`{name}` is not a variable of this message, which has {}", names.join(", ")))
            }
        };
        match jinja::render(source, values.clone(), vet) {
            Ok(text) if text.trim().is_empty() => Err(Invalid::new(part, "must not come out empty")),
            rendered => rendered.map_err(|fault| Invalid::new(part, Flaw::Template(fault))),
        }
    };
    let one_line = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Wording {
        subject: one_line(part("subject", &wording.subject)?),
        heading: one_line(part("heading", &wording.heading)?),
        body: part("body", &wording.body)?,
    })
}
