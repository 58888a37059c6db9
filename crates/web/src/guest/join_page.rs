//! The join page: a list's form, or why it has none now.

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use seatline_core::{Confirm, Head, Invalid, List, Object, Seats};
use seatline_engine::ListHandle;
use seatline_notify::wording::grouped;
use utoipa_axum::routes;

use super::field::Field;
use super::form::{self, HONEYPOT};
use super::questions::{Manner, Questions};
use super::{door, draw, seats_left};
use crate::body::fresh_key;
use crate::every_response::POLICY;
use crate::page::{Frame, render};
use crate::problem::{Problem, Result};
use crate::request::{Path, Query};
use crate::turnstile::Turnstile;
use crate::{Routes, Shared, Site};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_join_page))
}

#[derive(Template)]
#[template(path = "join.html")]
struct JoinPage<'a> {
    frame: Frame,
    list: &'a List,
    /// Why there is no form.
    closed: Option<String>,
    /// How things stand, in a few words each.
    pills: Vec<String>,
    /// What signing up will come to, where that is not plain.
    notes: Vec<String>,
    /// On a list with a host stand, what a newcomer could expect.
    waits: Option<Vec<(&'static str, String)>>,
    button: &'static str,
    fields: Vec<Field>,
    hidden: Vec<(&'static str, String)>,
    has_consented: bool,
    turnstile: Option<&'a Turnstile>,
    /// What went wrong, other than in a field.
    alerts: Vec<String>,
}

impl<'a> JoinPage<'a> {
    fn new(site: &'a Site, handle: &ListHandle, list: &'a List, answers: &Object, faults: &[Invalid]) -> Self {
        let (head, settings) = (list.head(), list.settings());
        let (questions, mut hidden) = (Questions::of(site, list), form::carried(settings, answers));
        let has_group = hidden.iter().any(|(name, _)| *name == form::GROUP);
        let fields: Vec<_> =
            questions.fields(has_group).into_iter().map(|field| field.answered(answers, faults)).collect();
        let pools: Vec<_> = questions.pools().iter().map(|pool| pool.id).collect();
        let is_sold_out = seats_left::count(list, &pools).map(|seats| seats == Seats::NONE);
        let only_start =
            questions.pools().first().and_then(|pool| pool.spec.starts_at).filter(|_| list.pool_count() == 1);
        let line = (list.total_waiting() > 1 && questions.manner != Manner::Ranking && !settings.awaiting_draw)
            .then(|| format!("{} already in line", grouped(list.total_waiting())));
        let notes = [
            (
                is_sold_out == Some(true),
                "It is sold out, but seats do come back. Join the line, and we'll offer them in turn.",
            ),
            (
                has_group,
                "You are joining your friends' group. If you have to wait, you are all offered seats together.",
            ),
        ];
        let unplaced = faults.iter().filter(|fault| !fields.iter().any(|field| field.is_blamed_by(fault)));
        let turnstile = site.turnstile_for(settings);
        if settings.confirm == Confirm::None || turnstile.is_some() {
            // Only a new entry is shown its link, and a token is good once, so
            // a double click must count as one signup and not as a repeat.
            hidden.push(("idempotency_key", fresh_key()));
        }
        let title = if faults.is_empty() { "Join the list" } else { "Error: join the list" };
        Self {
            frame: Frame { brand: None, is_public: true, ..Frame::of(head, title) },
            list,
            closed: closure(site, head)
                .or_else(|| questions.is_over().then(|| "There is nothing more to come.".into())),
            pills: [only_start.map(|start| head.time_zone.describe(start)), seats_left::in_all(list, &pools), line]
                .into_iter()
                .flatten()
                .collect(),
            notes: (draw::to_newcomers(head).into_iter())
                .chain(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()))
                .collect(),
            button: match (questions.manner, is_sold_out) {
                (Manner::Ranking, _) => "Send the application",
                _ if head.takes_entrants() => "Enter the draw",
                (_, Some(true)) => "Join the line",
                (_, Some(false)) => "Ask for seats",
                _ => "Join the list",
            },
            waits: settings.host_stand.then(|| door::newcomers_waits(list, &handle.waits(), "minutes")),
            turnstile,
            alerts: unplaced.map(|fault| format!("{fault}.")).collect(),
            fields,
            hidden,
            has_consented: answers.contains_key("consent"),
        }
    }

    fn respond(&self, status: StatusCode) -> Response {
        let mut response = render(status, self);
        let headers = response.headers_mut();
        if let Some(origin) = self.turnstile.filter(|_| self.closed.is_none()).map(Turnstile::origin) {
            let policy =
                POLICY.replace("script-src 'self'", &format!("frame-src {origin}; script-src 'self' {origin}"));
            headers.extend(HeaderValue::try_from(policy).map(|policy| (header::CONTENT_SECURITY_POLICY, policy)));
        }
        // Under the usual policy a form withholds its origin, and could not be told from another site's.
        if self.turnstile.is_some() || !self.list.settings().allowed_origins.is_empty() {
            headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("strict-origin"));
        }
        response
    }
}

/// The form again, with what was typed. The faults stand beside their fields, and any other problem above them.
pub(super) fn again(
    site: &Site,
    handle: &ListHandle,
    list: &List,
    answers: &Object,
    faults: &[Invalid],
    problem: &Problem,
) -> Response {
    let mut page = JoinPage::new(site, handle, list, answers, faults);
    page.alerts.extend((faults.is_empty() && page.closed.is_none()).then(|| problem.detail().to_owned()));
    let mut response = page.respond(problem.status());
    response.headers_mut().extend(problem.headers());
    response
}

/// Why the list takes no signups now, if it does not.
pub(crate) fn closure(site: &Site, head: &Head) -> Option<String> {
    match head.settings.open {
        true => Some(format!("The list opens on {}.", head.time_zone.describe(head.opening(site.engine.now())?))),
        false => Some("The list is closed to new signups.".into()),
    }
}

/// The join page
///
/// It passes `ref`, `source` and the `utm_` parameters on to the signup.
#[utoipa::path(get, path = "/l/{slug}", tag = "guests", params(("ref" = Option<String>, Query, description = "A referral code")),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_join_page(State(site): State<Shared>, path: Path, Query(query): Query<Object>) -> Result<Response> {
    let handle = site.engine.list(&path.first).await?;
    site.engine.learn_waits(&handle).await;
    let list = handle.state();
    // Nothing else in the address may fill in the form: a link must not be able to tick the consent box.
    let answers = form::carried(list.settings(), &query)
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect();
    Ok(JoinPage::new(&site, &handle, &list, &answers, &[]).respond(StatusCode::OK))
}
