//! A guest's own page, and leaving.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Response};
use seatline_core::{Action, Channel, Entry, List, OfferReach, Preset, Status, WaitReason};
use seatline_engine::{Link, ListHandle, Purpose};
use seatline_notify::wording::{a_seat, booking, grouped, referral_goal};
use utoipa_axum::routes;

use super::group::Together;
use super::share::Share;
use super::{Standing, Visit, application, door, draw, offer};
use crate::body::Key;
use crate::live::{Audience, Live, View};
use crate::page::{Choice, Frame, Notice};
use crate::problem::{Problem, Result};
use crate::request::{Format, Onlooker, Path};
use crate::{Routes, Shared};

/// Staff may yet undo an ending, so the page goes on watching for this long.
const AFTERMATH: Duration = Duration::from_secs(15 * 60);

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_status)).routes(routes!(show_leave_page, leave_list))
}

#[derive(Template)]
#[template(path = "status.html")]
struct InLinePage {
    frame: Frame,
    /// `None` until a draw has settled the order.
    position: Option<String>,
    is_confirmed: bool,
    total_waiting: String,
    booking: Option<String>,
    paragraphs: Vec<String>,
    goal: Option<String>,
    referrals: u32,
    share: Option<Share>,
    together: Option<Together>,
    leave_path: String,
    data_path: String,
    draw_path: Option<String>,
    mail_path: Option<String>,
}

/// A guest's status
///
/// A page, or with `Accept: application/json` the entry's standing and nothing personal. With
/// `Accept: text/event-stream` the page is sent again, as a JSON string in a `page` event, whenever it changes.
#[utoipa::path(get, path = "/status/{token}", tag = "guests",
    responses((status = 200, description = "The status", content((Standing = "application/json"), ("text/html"), ("text/event-stream")))))]
async fn show_status(
    State(site): State<Shared>,
    path: Path,
    format: Format,
    onlooker: Onlooker,
    live: Option<Live>,
) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    if let Some(live) = live {
        let Visit { site, link: Link { handle, list, entry, .. } } = visit;
        return live.stream(&site.engine, handle, list, OwnPage { site: site.clone(), entry, onlooker });
    }
    let page = if format == Format::Page { page(&mut visit, onlooker).await? } else { String::new() };
    Ok(visit.answer(format, || Html(page)))
}

struct OwnPage {
    site: Shared,
    entry: Arc<Entry>,
    onlooker: Onlooker,
}

impl View for OwnPage {
    const AUDIENCE: Audience = Audience::Public;

    async fn render(&mut self, handle: ListHandle, mut list: Arc<List>) -> Result<String> {
        // An entry that has ended is in the database, and is fetched only once.
        if self.entry.status.is_live() || list.entry(self.entry.id).is_some() {
            let entry = self.site.engine.entry(&mut list, self.entry.id).await?;
            // Erasure changes the nonce, and so ends the link.
            self.entry =
                entry.filter(|entry| entry.nonce == self.entry.nonce).ok_or_else(|| Problem::not_found("link"))?;
        }
        // The script that follows a page stops while that is hidden, so this too is being looked at.
        let link = Link { handle, list, entry: self.entry.clone(), offer: 0 };
        page(&mut Visit { site: self.site.clone(), link }, self.onlooker).await
    }
}

/// Where the entry's pages keep themselves up to date from, while anything may still happen to it.
pub(super) fn source(visit: &Visit) -> Option<String> {
    let is_over = visit.entry().ended_at.is_some_and(|end| visit.site.engine.now().since(end) > AFTERMATH);
    (!is_over).then(|| visit.path(Purpose::Status))
}

fn leave_path(visit: &Visit) -> String {
    format!("{}/leave", visit.path(Purpose::Status))
}

async fn page(visit: &mut Visit, onlooker: Onlooker) -> Result<String> {
    visit.see_offers(onlooker).await;
    visit.site.engine.learn_waits(&visit.link.handle).await;
    match application::page(visit).await? {
        Some(page) => Ok(page),
        None => entry_page(visit).await,
    }
}

async fn entry_page(visit: &Visit) -> Result<String> {
    let entry = visit.entry();
    let notice = match ending(visit) {
        Some(notice) => notice,
        None if entry.status == Status::Joined => joined(visit),
        None if entry.status == Status::Invited => {
            offer::page(visit, entry.offer.as_ref().map_or(0, |offer| offer.number)).0
        }
        None => return Ok(in_line(visit, visit.can_be_texted().await?)),
    };
    let notice = match draw::own_part(visit).zip(draw::path(visit.head())) {
        Some((part, path)) => notice.say(part).offer(Choice::link("How to check the draw", path).quietly()),
        None => notice,
    };
    Ok(notice.aside(Choice::link("Your data", visit.data_path())).live_from(source(visit)).to_string())
}

/// How the entry ended, if it has.
pub(super) fn ending(visit: &Visit) -> Option<Notice> {
    door::ending(visit).or_else(|| usual_ending(visit))
}

fn usual_ending(visit: &Visit) -> Option<Notice> {
    let (list, head, entry) = (visit.list(), visit.head(), visit.entry());
    let ended = |heading, text| {
        let again = Choice::link("Join again", format!("/l/{}", head.slug));
        Notice::new(Some(head), heading)
            .say(text)
            .say("If you join again, you start at the back of the line.")
            .offer(again)
    };
    Some(match entry.status {
        Status::Unconfirmed | Status::Waiting | Status::Invited | Status::Joined => return None,
        Status::Finished => {
            Notice::new(Some(head), "All done").say_any(booking(list, entry)).say("Thank you for coming.")
        }
        Status::Declined => ended("You declined", "Thanks for letting us know. The offer went to the next person."),
        Status::Expired => ended("Your place has expired", "We had no response before the offer lapsed."),
        Status::Cancelled => ended("You're no longer on the list", "This entry was cancelled."),
        Status::Disqualified => Notice::new(Some(head), "This entry was removed")
            .say("If you think that is a mistake, contact the organiser."),
    })
}

pub(super) fn joined(visit: &Visit) -> Notice {
    if let Some(seated) = door::seated(visit) {
        return seated;
    }
    let (heading, sentence, way_out) = match visit.head().preset {
        Preset::Clinic => {
            ("Your appointment is booked", "If you cannot come, please let us know.", "Cancel the appointment")
        }
        _ => ("You're in", "Your place is confirmed.", "Give up my place"),
    };
    Notice::new(Some(visit.head()), heading)
        .say_any(booking(visit.list(), visit.entry()))
        .say(sentence)
        .offer_any(visit.application_link())
        .offer(Choice::link(way_out, leave_path(visit)).quietly())
}

impl Visit {
    /// What the guest's messages are first tried by, if any can reach them.
    pub(super) fn channel(&self) -> Option<Channel> {
        let (list, can_text) = (self.list(), self.site.engine.can_text());
        let channel = list.settings().channel_to(list.person(self.entry().person)?, can_text);
        channel.filter(|channel| can_text || *channel == Channel::Email)
    }

    /// Whether texts come first, and the list will send them to this guest's number.
    async fn can_be_texted(&self) -> Result<bool> {
        if self.channel() != Some(Channel::Sms) {
            return Ok(false);
        }
        let described = self.describe(&self.link.entry).await?;
        Ok(described.and_then(|it| it.contact.phone).is_some_and(|phone| self.head().textable(&phone).is_ok()))
    }
}

fn outlook(visit: &Visit, can_be_texted: bool) -> String {
    let (list, head, entry) = (visit.list(), visit.head(), visit.entry());
    let by_text = list.settings().proof(visit.has_email()) == Some(Channel::Sms);
    match list.wait_reason(entry) {
        None if by_text && !list.shows_positions() => "Confirm through the link in our text to enter the draw.".into(),
        None if by_text => "This place is yours once you confirm it, through the link in our text.".into(),
        None if !list.shows_positions() && !head.takes_entrants() => {
            "Confirm to wait behind those who are in the draw.".into()
        }
        None if !list.shows_positions() => "Press the button in our confirmation email to enter the draw.".into(),
        None => "This place is yours once you press the button in our confirmation email.".into(),
        Some(WaitReason::Paused) => "Offers are paused for now. You keep your place.".into(),
        Some(WaitReason::AwaitingDraw) => "Places will be settled by a draw.".into(),
        Some(WaitReason::DoesNotFit) => {
            "Some seats are free, but not yet all that you need together. You keep your place.".into()
        }
        Some(WaitReason::Passed) if entry.offer.as_ref().is_some_and(|offer| offer.reach == OfferReach::Pending) => {
            "We could not reach you about the last opening. You keep your place for the next.".into()
        }
        Some(WaitReason::Passed) => "You passed on the last opening, and keep your place for the next.".into(),
        Some(WaitReason::WithGroup) => "There are seats for you, but not yet for your whole group.".into(),
        Some(WaitReason::TooLate) => "It is now too close to the start for us to offer you anything.".into(),
        Some(WaitReason::SavingUp) => "The free seats are being saved up for a larger party ahead of you.".into(),
        Some(_) if can_be_texted => {
            format!("We'll text you as soon as we have {} for you. This page will show it too.", a_seat(head.preset))
        }
        Some(_) if visit.has_email() => format!("We'll email you as soon as we have {} for you.", a_seat(head.preset)),
        Some(_) => {
            format!("We cannot message you, so check this page to see when we have {} for you.", a_seat(head.preset))
        }
    }
}

fn in_line(visit: &Visit, can_be_texted: bool) -> String {
    let (list, head, entry) = (visit.list(), visit.head(), visit.entry());
    let position = list.provisional_position(entry).map(grouped);
    let title = position.as_ref().map_or("Waiting for the draw".into(), |position| format!("#{position} in line"));
    let page = InLinePage {
        frame: Frame { source: source(visit), ..Frame::of(head, &title) },
        position,
        is_confirmed: entry.status == Status::Waiting,
        total_waiting: grouped(list.total_waiting()),
        booking: door::ticket(visit).or_else(|| booking(list, entry)),
        paragraphs: [door::estimate(visit), Some(outlook(visit, can_be_texted)), draw::own_part(visit)]
            .into_iter()
            .flatten()
            .collect(),
        goal: list.referral_goal(entry).map(referral_goal),
        referrals: entry.referral_count,
        share: Share::new(&visit.site.links, head, entry.code),
        together: Together::of(visit),
        leave_path: leave_path(visit),
        data_path: visit.data_path(),
        draw_path: draw::path(head),
        mail_path: visit.mail_path(),
    };
    page.to_string()
}

/// The page that asks whether to leave
#[utoipa::path(get, path = "/status/{token}/leave", tag = "guests",
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_leave_page(State(site): State<Shared>, path: Path, onlooker: Onlooker) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    if !visit.entry().status.is_live() {
        return Ok(Html(page(&mut visit, onlooker).await?).into_response());
    }
    let (heading, effect, yes, no) = match visit.head().preset {
        _ if visit.choices().len() > 1 => (
            "Withdraw this choice?",
            "Your other choices still stand, but you cannot add this one back yourself.",
            "Yes, withdraw it",
            "No, keep it",
        ),
        Preset::Clinic if visit.entry().status == Status::Joined => (
            "Cancel your appointment?",
            "It goes to the next patient. For another, you would join the list again.",
            "Yes, cancel it",
            "No, keep it",
        ),
        _ => (
            "Give up your place?",
            "It goes to the next person. If you join again later, you start at the back of the line.",
            "Yes, leave the list",
            "No, keep my place",
        ),
    };
    let notice = Notice::new(Some(visit.head()), heading)
        .concerning(visit.particulars().await?.applicant)
        .say_any(booking(visit.list(), visit.entry()))
        .say(effect)
        .offer(Choice::post(yes, leave_path(&visit)))
        .offer(Choice::link(no, visit.path(Purpose::Status)));
    Ok(notice.into_response())
}

/// Leave the list
#[utoipa::path(post, path = "/status/{token}/leave", tag = "guests",
    responses((status = 200, description = "Left", body = Standing), (status = 303, description = "To the status page")))]
async fn leave_list(State(site): State<Shared>, path: Path, format: Format, key: Key) -> Result<Response> {
    let mut visit = Visit::follow(site, Purpose::Status, &path).await?;
    visit.act(Action::Cancel, &key).await?;
    Ok(visit.answer(format, || visit.to_status_page()))
}
