//! Where mail providers report bounces and complaints. A signature or the bounce password is the only credential.

use axum::extract::{Request, State};
use axum::http::{HeaderName, StatusCode, header};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::header_text;
use seatline_http::{Routes, Shared, Site, body};
use seatline_notify::bounces::{self, Refusal, Report};
use utoipa_axum::routes;

/// SendGrid batches its events, and a delivery report may quote a whole mail.
const MOST_BYTES: usize = 4 << 20;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(take_ses_notification))
        .routes(routes!(take_mailgun_event))
        .routes(routes!(take_sendgrid_events))
        .routes(routes!(take_postmark_event))
        .routes(routes!(take_delivery_report))
}

fn problem(refusal: Refusal) -> Problem {
    match refusal {
        Refusal::Unproven => {
            Problem::forbidden("Nothing shows that this is from a provider that the site is set up for.")
        }
        Refusal::Unreadable => Problem::malformed("The body is not what this provider sends."),
        Refusal::Unreachable => Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "unavailable",
            "Amazon SNS could not be reached. Send it again.",
        ),
    }
}

fn set_up<T>(provider: &Option<T>) -> Result<&T> {
    provider.as_ref().ok_or_else(|| problem(Refusal::Unproven))
}

async fn hear(site: &Site, reports: Result<Vec<Report>, Refusal>) -> Result<StatusCode> {
    bounces::hear(&site.engine, reports.map_err(problem)?).await?;
    Ok(StatusCode::OK)
}

async fn body_with_password(site: &Site, request: Request) -> Result<Vec<u8>> {
    set_up(&site.bounces.password)?.check(header_text(request.headers(), &header::AUTHORIZATION)).map_err(problem)?;
    Ok(body::read_up_to(request, MOST_BYTES).await?.1)
}

/// A bounce or a complaint from Amazon SES
///
/// Subscribe this to the SNS topic that `--ses-topic` names. It confirms the subscription by itself.
#[utoipa::path(post, path = "/bounces/ses", tag = "outbox", responses((status = 200, description = "Noted")))]
async fn take_ses_notification(State(site): State<Shared>, request: Request) -> Result<StatusCode> {
    let ses = set_up(&site.bounces.ses)?;
    hear(&site, ses.read(&body::read_up_to(request, MOST_BYTES).await?.1).await).await
}

/// A bounce or a complaint from Mailgun
///
/// It must be signed with `--mailgun-signing-key`.
#[utoipa::path(post, path = "/bounces/mailgun", tag = "outbox", responses((status = 200, description = "Noted")))]
async fn take_mailgun_event(State(site): State<Shared>, request: Request) -> Result<StatusCode> {
    let mailgun = set_up(&site.bounces.mailgun)?;
    hear(&site, mailgun.read(&body::read_up_to(request, MOST_BYTES).await?.1, site.engine.now())).await
}

/// Bounces and complaints from SendGrid
///
/// Their signature must match `--sendgrid-verification-key`.
#[utoipa::path(post, path = "/bounces/sendgrid", tag = "outbox", responses((status = 200, description = "Noted")))]
async fn take_sendgrid_events(State(site): State<Shared>, request: Request) -> Result<StatusCode> {
    let sendgrid = set_up(&site.bounces.sendgrid)?;
    let (parts, body) = body::read_up_to(request, MOST_BYTES).await?;
    let [timestamp, signature] = ["x-twilio-email-event-webhook-timestamp", "x-twilio-email-event-webhook-signature"]
        .map(|name| header_text(&parts.headers, &HeaderName::from_static(name)));
    hear(&site, sendgrid.read(timestamp, signature, &body)).await
}

/// A bounce or a complaint from Postmark
///
/// Postmark signs nothing, so this takes `--bounce-password` by HTTP Basic authentication, with any user name.
#[utoipa::path(post, path = "/bounces/postmark", tag = "outbox", responses((status = 200, description = "Noted")))]
async fn take_postmark_event(State(site): State<Shared>, request: Request) -> Result<StatusCode> {
    hear(&site, bounces::postmark(&body_with_password(&site, request).await?)).await
}

/// A delivery report or an abuse report
///
/// The body is the whole mail. It takes `--bounce-password` by HTTP Basic authentication, with any user name.
#[utoipa::path(post, path = "/bounces/report", tag = "outbox", responses((status = 200, description = "Noted")))]
async fn take_delivery_report(State(site): State<Shared>, request: Request) -> Result<StatusCode> {
    hear(&site, bounces::delivery_report(&body_with_password(&site, request).await?)).await
}
