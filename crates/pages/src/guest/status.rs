//! A guest's own page, and leaving.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Response};
use seatline_core::{Action, Capability, Channel, Entry, List, OfferReach, Status, WaitReason};
use seatline_engine::{Link, ListHandle, Purpose};
use seatline_http::body::Key;
use seatline_http::live::{Audience, Live, View};
use seatline_http::page::{Choice, Frame, Notice};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Format, Onlooker, Path};
use seatline_http::{Routes, Shared};
use seatline_words::Words;
use utoipa_axum::routes;

use super::group::Together;
use super::share::Share;
use super::{Standing, Visit, application, booking, change, door, draw, endings, offer};

/// Staff may yet undo an ending, so the page goes on watching for this long.
const AFTERMATH: Duration = Duration::from_secs(15 * 60);

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_status)).routes(routes!(show_leave_page, leave_list))
}

#[derive(Template)]
#[template(path = "status.html")]
struct InLinePage {
    frame: Frame,
    words: Words,
    /// `None` until a draw has settled the order.
    position: Option<u32>,
    is_confirmed: bool,
    total_waiting: usize,
    booking: Option<String>,
    paragraphs: Vec<String>,
    goal: Option<String>,
    referrals: u32,
    share: Option<Share>,
    together: Option<Together>,
    steps: Vec<Choice>,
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
        let Visit { site, link: Link { handle, list, entry, .. }, words } = visit;
        return live.stream(&site.engine, handle, list, OwnPage { site: site.clone(), entry, onlooker, words });
    }
    let page = if format == Format::Page { page(&mut visit, onlooker).await? } else { String::new() };
    Ok(visit.answer(format, || Html(page)))
}

struct OwnPage {
    site: Shared,
    entry: Arc<Entry>,
    onlooker: Onlooker,
    words: Words,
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
        page(&mut Visit { site: self.site.clone(), link, words: self.words }, self.onlooker).await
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
    let notice = match endings::notice(visit) {
        Some(notice) => notice,
        None if entry.status == Status::Joined => joined(visit),
        None if entry.status == Status::Invited => {
            offer::page(visit, entry.offer.as_ref().map_or(0, |offer| offer.number)).0
        }
        None => return Ok(in_line(visit, visit.can_be_texted().await?)),
    };
    let notice = match draw::own_part(visit).zip(draw::path(visit)) {
        Some((part, path)) => notice.say(part).offer(Choice::link(visit.words.check_the_draw(), path).quietly()),
        None => notice,
    };
    let notice = notice.aside(Choice::link(visit.words.your_data(), visit.data_path()));
    Ok(notice.live_from(source(visit)).saving_language_to(visit.language_path()).to_string())
}

pub(super) fn joined(visit: &Visit) -> Notice {
    if let Some(seated) = door::seated(visit) {
        return seated;
    }
    let (words, preset) = (visit.words, visit.head().preset);
    let give_up = Some(Choice::link(words.give_up(preset), leave_path(visit)).quietly());
    (visit.notice(words.joined_heading(preset)).say_any(visit.booking()))
        .say(words.joined(preset))
        .offer_any(visit.application_link())
        .offer_all(booking::choices(visit))
        .offer_any(change::link(visit))
        .offer_any(give_up.filter(|_| visit.head().settings.archived.is_none()))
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
    let (list, head, entry, words) = (visit.list(), visit.head(), visit.entry(), visit.words);
    let by_text = list.settings().proof(visit.has_email()) == Some(Channel::Sms);
    let was_unreached = entry.offer.as_ref().is_some_and(|offer| offer.reach == OfferReach::Pending);
    match list.wait_reason(entry) {
        None if by_text && !list.shows_positions() => words.confirm_text_for_draw(),
        None if by_text => words.confirm_text_for_place(),
        None if !list.shows_positions() && !head.takes_entrants() => words.confirm_to_wait_behind(),
        None if !list.shows_positions() => words.confirm_mail_for_draw(),
        None => words.confirm_mail_for_place(),
        Some(WaitReason::Paused) => words.wait_paused(),
        Some(WaitReason::AwaitingDraw) => words.wait_for_draw(),
        Some(WaitReason::DoesNotFit) => words.wait_does_not_fit(),
        Some(WaitReason::Passed) if was_unreached => words.wait_unreached(),
        Some(WaitReason::Passed) => words.wait_passed(),
        Some(WaitReason::WithGroup) => words.wait_with_group(),
        Some(WaitReason::TooLate) => words.wait_too_late(),
        Some(WaitReason::SavingUp) => words.wait_saving_up(),
        Some(_) if can_be_texted => words.wait_for_text(head.preset),
        Some(_) if visit.person().is_some_and(|person| person.has(Channel::Email)) => words.wait_for_mail(head.preset),
        Some(_) => words.wait_and_look(head.preset),
    }
}

pub(super) fn bounce(visit: &Visit) -> Option<String> {
    visit.person().is_some_and(|person| person.has_bounced).then(|| visit.words.address_bounced())
}

fn in_line(visit: &Visit, can_be_texted: bool) -> String {
    let (list, head, entry, words) = (visit.list(), visit.head(), visit.entry(), visit.words);
    let position = list.provisional_position(entry);
    let title = position.map_or_else(|| words.waiting_for_the_draw(), |position| words.in_line_at(position));
    let page = InLinePage {
        frame: Frame::of(head, &title).live_from(source(visit)).saving_language_to(visit.language_path()),
        words,
        position,
        is_confirmed: entry.status == Status::Waiting,
        total_waiting: list.total_waiting(),
        booking: door::ticket(visit).or_else(|| visit.booking()),
        paragraphs: [
            door::estimate(visit),
            Some(outlook(visit, can_be_texted)),
            booking::kept(visit).map(|kept| words.booking_kept(kept)),
            bounce(visit),
            draw::own_part(visit),
        ]
        .into_iter()
        .flatten()
        .collect(),
        goal: list.referral_goal(entry).map(|goal| words.referral_goal(goal.friends, goal.position)),
        referrals: entry.referral_count,
        share: Share::new(&visit.site.links, words, head, entry.code)
            .map(|it| Share { earned: entry.milestone(), ..it }),
        steps: booking::link(visit).into_iter().chain(change::link(visit)).collect(),
        together: Together::of(visit),
        leave_path: leave_path(visit),
        data_path: visit.data_path(),
        draw_path: draw::path(visit),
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
    let words = visit.words;
    let is_appointment = visit.head().preset.has(Capability::Appointments) && visit.entry().status == Status::Joined;
    let (heading, effect, yes, no) = if visit.choices().len() > 1 {
        (words.withdraw_heading(), words.withdraw_effect(), words.withdraw_yes(), words.no_keep_it())
    } else if is_appointment {
        let heading = words.cancel_appointment_heading();
        (heading, words.cancel_appointment_effect(), words.cancel_appointment_yes(), words.no_keep_it())
    } else {
        (words.leave_heading(), words.leave_effect(), words.leave_yes(), words.leave_no())
    };
    let notice = visit
        .notice(heading)
        .concerning(visit.particulars().await?.applicant)
        .say_any(visit.booking())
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
