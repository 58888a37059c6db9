//! The join page: a list's form, or why it has none now.

use askama::Template;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Response;
use seatline_core::{Confirm, ImageKind, Invalid, List, Object, Seats};
use seatline_engine::ListHandle;
use seatline_http::body::fresh_key;
use seatline_http::page::{Frame, POLICY, render};
use seatline_http::phrases::closure;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::{Path, Query};
use seatline_http::turnstile::Turnstile;
use seatline_http::{Routes, Shared, Site, reader};
use seatline_words::Words;
use utoipa_axum::routes;

use super::field::Field;
use super::form::{self, HONEYPOT};
use super::questions::{Presentation, Questions};
use super::{draw, seats_left};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(show_join_page))
}

#[derive(Template)]
#[template(path = "join.html")]
struct JoinPage<'a> {
    frame: Frame,
    words: Words,
    list: &'a List,
    /// Why there is no form.
    closed: Option<String>,
    /// How things stand, in a few words each.
    pills: Vec<String>,
    /// What signing up will come to, where that is not plain.
    notes: Vec<String>,
    /// On a list with a host stand, what a newcomer could expect.
    waits: Option<Vec<(String, String)>>,
    button: String,
    description: Option<String>,
    /// Where the page and its image are, for a link to it that is shared.
    url: String,
    image_url: Option<String>,
    consent_text: Option<String>,
    fields: Vec<Field>,
    hidden: Vec<(&'static str, String)>,
    has_consented: bool,
    turnstile: Option<&'a Turnstile>,
    /// What went wrong, other than in a field.
    alerts: Vec<String>,
}

impl<'a> JoinPage<'a> {
    fn new(site: &'a Site, handle: &ListHandle, list: &'a List, answers: &Object, faults: &[Invalid]) -> Self {
        let (head, settings, words) = (list.head(), list.settings(), reader::words(list.head()));
        let (questions, mut hidden) = (Questions::of(site, list), form::carried(settings, answers));
        let has_group = hidden.iter().any(|(name, _)| *name == form::GROUP);
        let fields: Vec<_> =
            questions.fields(has_group).into_iter().map(|field| field.answered(words, answers, faults)).collect();
        let pools: Vec<_> = questions.pools().iter().map(|pool| pool.id).collect();
        let is_sold_out = seats_left::count(list, &pools).map(|seats| seats == Seats::NONE);
        let only_start =
            questions.pools().first().and_then(|pool| pool.spec.starts_at).filter(|_| list.pool_count() == 1);
        let line =
            (list.total_waiting() > 1 && questions.presentation != Presentation::Ranking && !settings.awaiting_draw)
                .then(|| words.already_in_line(list.total_waiting()));
        let notes = [
            draw::to_newcomers(words, head),
            (is_sold_out == Some(true)).then(|| words.sold_out_note()),
            has_group.then(|| words.joining_a_group()),
        ];
        let unplaced = faults.iter().filter(|fault| !fields.iter().any(|field| field.is_blamed_by(fault)));
        let turnstile = site.turnstile_for(settings);
        if settings.confirm == Confirm::None || turnstile.is_some() {
            // Only a new entry is shown its link, and a token is good once, so
            // a double click must count as one signup and not as a repeat.
            hidden.push(("idempotency_key", fresh_key()));
        }
        hidden.push(("language", words.tag().into()));
        let title = if faults.is_empty() { words.join_the_list() } else { words.join_title_error() };
        let own = |text: &Option<String>| text.as_ref().map(|text| words.own(settings, text));
        Self {
            frame: Frame { brand: None, is_public: true, ..Frame::of(head, &title) },
            words,
            description: own(&settings.description),
            url: site.links.absolute(format_args!("/l/{}", head.slug)),
            image_url: head.image_path(ImageKind::Share).map(|path| site.links.absolute(path)),
            consent_text: own(&settings.consent_text),
            list,
            closed: closure(site, words, head).or_else(|| questions.is_over().then(|| words.nothing_more_to_come())),
            pills: [
                only_start.map(|start| words.when(head.time_zone.at(start))),
                seats_left::in_all(words, list, &pools),
                line,
            ]
            .into_iter()
            .flatten()
            .collect(),
            notes: notes.into_iter().flatten().collect(),
            button: match (questions.presentation, is_sold_out) {
                (Presentation::Ranking, _) => words.send_the_application(),
                _ if head.takes_entrants() => words.enter_the_draw(),
                (_, Some(true)) => words.join_the_line(),
                (_, Some(false)) => words.ask_for_seats(),
                _ => words.join_the_list(),
            },
            waits: settings.host_stand.then(|| super::newcomers_waits(words, list, &handle.waits(), Words::estimate)),
            turnstile,
            alerts: unplaced.map(|fault| Problem::from(fault.clone()).told(words)).collect(),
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
    page.alerts.extend((faults.is_empty() && page.closed.is_none()).then(|| problem.told(page.words)));
    let mut response = page.respond(problem.status());
    response.headers_mut().extend(problem.headers());
    response
}

/// What the page would say beside the first field at fault.
pub(super) fn complaint(site: &Site, list: &List, answers: &Object, faults: &[Invalid]) -> Option<String> {
    let (words, first) = (reader::words(list.head()), faults.get(..1)?);
    Questions::of(site, list).fields(false).into_iter().find_map(|field| field.answered(words, answers, first).error)
}

/// The join page
///
/// It passes `ref`, `source` and the `utm_` parameters on to the signup.
#[utoipa::path(get, path = "/l/{slug}", tag = "guests", params(("ref" = Option<String>, Query, description = "A referral code"),
        ("lang" = Option<String>, Query, description = "The page's language, in place of `Accept-Language`. Every guest's page takes it.")),
    responses((status = 200, description = "The page", content_type = "text/html")))]
async fn show_join_page(State(site): State<Shared>, path: Path, Query(query): Query<Object>) -> Result<Response> {
    page(&site, &path.first, &query).await
}

pub async fn page(site: &Site, slug: &str, query: &Object) -> Result<Response> {
    let handle = site.engine.list(slug).await?;
    site.engine.learn_waits(&handle).await;
    let list = handle.state();
    // Nothing else in the address may fill in the form: a link must not be able to tick the consent box.
    let answers = form::carried(list.settings(), query)
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect();
    Ok(JoinPage::new(site, &handle, &list, &answers, &[]).respond(StatusCode::OK))
}
