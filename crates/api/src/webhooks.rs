//! A list's webhooks, and the log of what each was sent.

use axum::http::StatusCode;
use seatline_app::records;
use seatline_app::records::{DeliveryState, Subscription, Webhook, WebhookDelivery, WebhookId, WebhookState};
use seatline_core::{EventKind, Invalid, List, Time};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Query;
use seatline_notify::webhooks::{self, Endpoints, event_type, message_id, signing_secret};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Saved;
use super::access::{Staff, read_only};
use super::collection::{Collection, Paging};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(create_webhook, list_webhooks))
        .routes(routes!(show_webhook, update_webhook, remove_webhook))
        .routes(routes!(rotate_webhook_secret))
        .routes(routes!(test_webhook))
        .routes(routes!(list_deliveries))
        .routes(routes!(replay_deliveries))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Webhook)]
struct WebhookView {
    id: String,
    url: String,
    /// The types that it is sent. Empty stands for all.
    events: Vec<String>,
    include_sensitive: bool,
    state: WebhookState,
    /// Whether it took none of what it was last sent.
    failing: bool,
    created_at: Time,
    /// Given only on creation and rotation.
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
}

impl From<Webhook> for WebhookView {
    fn from(webhook: Webhook) -> Self {
        let Subscription { url, kinds, include_sensitive } = webhook.subscription;
        Self {
            id: webhook.id.0.to_string(),
            url,
            events: kinds.into_iter().map(Some).map(event_type).collect(),
            include_sensitive,
            state: webhook.state,
            failing: webhook.failed_rounds > 0,
            created_at: webhook.created_at,
            secret: None,
        }
    }
}

fn with_secret(staff: &Staff, webhook: Webhook) -> Json<WebhookView> {
    Json(WebhookView { secret: Some(signing_secret(staff.site.links.secret(), &webhook)), ..webhook.into() })
}

fn endpoints<'a>(staff: &'a Staff, key: Option<&Key>) -> Endpoints<'a> {
    Endpoints {
        engine: &staff.site.engine,
        reach: &staff.site.webhook_reach,
        list: staff.list.head().id,
        actor: staff.actor,
        idempotency: key.and_then(|key| staff.idempotency(key)),
    }
}

/// A webhook's address often has a credential in it.
fn check_may_see(staff: &Staff) -> Result<()> {
    if staff.sees_credentials() { Ok(()) } else { Err(read_only()) }
}

async fn find(staff: &Staff) -> Result<Webhook> {
    check_may_see(staff)?;
    let id = staff.item.parse().map_err(|_| Problem::not_found("webhook"))?;
    Ok(endpoints(staff, None).get(WebhookId(id)).await?)
}

fn kinds(types: &[String]) -> Result<Vec<EventKind>, Invalid> {
    let unknown = || {
        let known: Vec<_> = webhooks::kinds().map(Some).map(event_type).collect();
        Invalid::new("events", format!("must be among {}", known.join(", ")))
    };
    types.iter().map(|name| webhooks::kind_of(name).ok_or_else(unknown)).collect()
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateWebhook {
    #[schema(example = "https://example.com/hooks")]
    url: String,
    /// Types such as `entry.joined`. All, unless given.
    #[serde(default)]
    events: Vec<String>,
    /// Whether `metadata` has the custom fields that are marked sensitive.
    #[serde(default)]
    include_sensitive: bool,
}

/// Add a webhook
///
/// It is sent the events that happen from now on, signed as Standard Webhooks specifies.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/webhooks", tag = "webhooks", request_body = CreateWebhook,
    responses((status = 201, description = "The webhook, with its secret", body = WebhookView)))]
async fn create_webhook(staff: Staff, Body(body, key): Body<CreateWebhook>) -> Saved<WebhookView> {
    let subscription =
        Subscription { kinds: kinds(&body.events)?, url: body.url, include_sensitive: body.include_sensitive };
    let webhook = endpoints(&staff, Some(&key)).add(subscription).await?;
    Ok((StatusCode::CREATED, with_secret(&staff, webhook)))
}

/// List the webhooks
#[utoipa::path(get, path = "/api/v1/lists/{slug}/webhooks", tag = "webhooks", params(Paging),
    responses((status = 200, description = "Webhooks, oldest first", body = Collection<WebhookView>)))]
async fn list_webhooks(staff: Staff, Query(paging): Query<Paging>) -> Result<Json<Collection<WebhookView>>> {
    check_may_see(&staff)?;
    let (page, next) = paging.slice(endpoints(&staff, None).all().await?.into_iter().map(WebhookView::from))?;
    Ok(Collection::of(page, next))
}

/// Show a webhook
#[utoipa::path(get, path = "/api/v1/lists/{slug}/webhooks/{id}", tag = "webhooks",
    responses((status = 200, description = "The webhook", body = WebhookView)))]
async fn show_webhook(staff: Staff) -> Result<Json<WebhookView>> {
    Ok(Json(find(&staff).await?.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateWebhook {
    url: Option<String>,
    events: Option<Vec<String>>,
    include_sensitive: Option<bool>,
    /// While it is false, events wait.
    active: Option<bool>,
}

/// Change a webhook, or turn it off or on
#[utoipa::path(patch, path = "/api/v1/lists/{slug}/webhooks/{id}", tag = "webhooks", request_body = UpdateWebhook,
    responses((status = 200, description = "The webhook", body = WebhookView)))]
async fn update_webhook(staff: Staff, Body(body, _): Body<UpdateWebhook>) -> Result<Json<WebhookView>> {
    let webhook = find(&staff).await?;
    let old = webhook.subscription.clone();
    let subscription = Subscription {
        url: body.url.unwrap_or(old.url),
        kinds: body.events.as_deref().map_or(Ok(old.kinds), kinds)?,
        include_sensitive: body.include_sensitive.unwrap_or(old.include_sensitive),
    };
    let is_on = body.active.unwrap_or(webhook.state == WebhookState::Active);
    endpoints(&staff, None).change(&webhook, subscription, is_on).await?;
    show_webhook(staff).await.map_err(Problem::after_commit)
}

/// Remove a webhook
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/webhooks/{id}", tag = "webhooks",
    responses((status = 200, description = "The webhook as it was", body = WebhookView)))]
async fn remove_webhook(staff: Staff) -> Result<Json<WebhookView>> {
    let webhook = find(&staff).await?;
    endpoints(&staff, None).remove(&webhook).await?;
    Ok(Json(webhook.into()))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RotateSecret {
    /// Whether the old secret signs too, for 24 hours. True unless given.
    keep_old: Option<bool>,
}

/// Rotate a webhook's secret
#[utoipa::path(post, path = "/api/v1/lists/{slug}/webhooks/{id}/rotate", tag = "webhooks", request_body = RotateSecret,
    responses((status = 200, description = "The webhook, with its new secret", body = WebhookView)))]
async fn rotate_webhook_secret(staff: Staff, Body(body, key): Body<RotateSecret>) -> Result<Json<WebhookView>> {
    endpoints(&staff, Some(&key)).rotate(&find(&staff).await?, body.keep_old.unwrap_or(true)).await?;
    Ok(with_secret(&staff, find(&staff).await.map_err(Problem::after_commit)?))
}

/// Send a test event
///
/// It is tried once, and its outcome is among the deliveries.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/webhooks/{id}/test", tag = "webhooks",
    responses((status = 200, description = "The webhook", body = WebhookView)))]
async fn test_webhook(staff: Staff, key: Key) -> Result<Json<WebhookView>> {
    let webhook = find(&staff).await?;
    endpoints(&staff, Some(&key)).test(&webhook).await?;
    Ok(Json(webhook.into()))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Delivery)]
struct DeliveryView {
    id: String,
    /// The `webhook-id` header of its every attempt.
    webhook_id: String,
    r#type: String,
    /// Null in a test.
    entry: Option<String>,
    state: DeliveryState,
    attempts: u32,
    created_at: Time,
    last_tried_at: Option<Time>,
    /// The HTTP status of the last answer.
    last_status: Option<u16>,
    /// Why the last attempt had no answer.
    last_error: Option<String>,
}

fn delivery_view(list: &List, delivery: WebhookDelivery) -> DeliveryView {
    DeliveryView {
        id: delivery.id.to_string(),
        webhook_id: message_id(&delivery),
        r#type: event_type(delivery.kind),
        entry: delivery.entry.map(|entry| list.entry_id(entry).to_string()),
        state: delivery.state,
        attempts: delivery.attempts,
        created_at: delivery.created_at,
        last_tried_at: delivery.tried_at,
        last_status: delivery.last_status,
        last_error: delivery.last_error,
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    #[param(inline)]
    state: Option<DeliveryState>,
}

/// List a webhook's deliveries
#[utoipa::path(get, path = "/api/v1/lists/{slug}/webhooks/{id}/deliveries", tag = "webhooks", params(Filter, Paging),
    responses((status = 200, description = "The last 30 days' deliveries, newest first", body = Collection<DeliveryView>)))]
async fn list_deliveries(
    staff: Staff,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<DeliveryView>>> {
    let (Webhook { id, .. }, page) = (find(&staff).await?, paging.page::<i64>()?);
    let (before, fetch) = (page.cursor, page.fetch());
    let read = records::deliveries(&staff.site.engine, &staff.handle, id, filter.state, before, fetch);
    let (list, mut deliveries) = read.await?;
    let next = page.cut(&mut deliveries, |delivery| delivery.id);
    Ok(Collection::of(deliveries.into_iter().map(|delivery| delivery_view(&list, delivery)), next))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Replay {
    /// The id of one delivery, in any state. Without it, every failed one is replayed.
    delivery: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Replayed {
    replayed: usize,
}

/// Send deliveries again
#[utoipa::path(post, path = "/api/v1/lists/{slug}/webhooks/{id}/replay", tag = "webhooks", request_body = Replay,
    responses((status = 200, description = "How many will be sent again", body = Replayed)))]
async fn replay_deliveries(staff: Staff, Body(body, key): Body<Replay>) -> Result<Json<Replayed>> {
    let (webhook, endpoints) = (find(&staff).await?, endpoints(&staff, Some(&key)));
    let replayed = match body.delivery {
        Some(id) => {
            endpoints.replay(&webhook, id.parse().map_err(|_| Problem::not_found("delivery"))?).await.map(|()| 1)
        }
        None => endpoints.replay_failed(&webhook).await,
    };
    Ok(Json(Replayed { replayed: replayed? }))
}
