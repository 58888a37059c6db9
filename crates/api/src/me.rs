//! What a signed-in student has: a record, a cart and a schedule.

use super::opening::{CartEntry, DraftResult};
use crate::members::Object;
use axum::response::Response;
use seatline_app::{Done, people};
use seatline_core::{AccountChange, CartItem, Checkout, Credits, List, PersonId, Placement, PoolId, Rejection};
use seatline_http::body::{Body, Key};
use seatline_http::download::calendar;
use seatline_http::json::Json;
use seatline_http::problem::{Problem, Result};
use seatline_http::{Routes, Site, json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Access;
use super::entry_view::{self, EntryView, Fetched};
use super::people::{PersonView, view};
use super::refusals::{self, RefusalView};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(show_me))
        .routes(routes!(show_cart, replace_cart))
        .routes(routes!(submit_cart))
        .routes(routes!(export_calendar))
        .routes(routes!(mail_schedule))
}

pub(super) fn me(access: &Access) -> Result<PersonId> {
    access.student().ok_or_else(|| Problem::forbidden("This needs a student's sign-in token, not an API key."))
}

/// The student's record, and their entries.
#[derive(Serialize, ToSchema)]
struct Me<'a> {
    #[serde(flatten)]
    person: PersonView,
    /// Live entries only.
    entries: Vec<EntryView<'a>>,
}

/// Show the signed-in student's record and entries
#[utoipa::path(get, path = "/api/v1/lists/{slug}/me", tag = "students",
    responses((status = 200, description = "The student", body = Me)))]
async fn show_me(access: Access) -> Result<Response> {
    let (student, list) = (me(&access)?, &*access.list);
    let entries: Vec<_> = list.entries_of(student).collect();
    let (fetched, person) =
        (Fetched::about(&access, list, entries.clone()).await?, view(&access, list, student).await?);
    Ok(json::written(|bytes| {
        let mut object = Object::new(bytes, access.fields.me);
        person.append_to(&mut object);
        if object.wants_next() {
            object.bytes.extend_from_slice(br#","entries":"#);
            json::append_array(object.bytes, entries, |bytes, entry| {
                entry_view::append(bytes, &fetched.view(&access, list, entry), access.fields)
            });
        }
        object.end();
    }))
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = CartItem)]
pub(super) struct Item {
    pool: String,
    /// Join its line if it is full. With a `backup`, the backup's seat is kept meanwhile.
    #[serde(default)]
    wait: bool,
    /// Taken if `pool` cannot be.
    backup: Option<String>,
    credits: Option<Credits>,
}

impl Item {
    pub fn of(list: &List, item: &CartItem) -> Self {
        let code = |pool: PoolId| list.pool(pool).spec.code.clone();
        Self { pool: code(item.pool), wait: item.wait, backup: item.backup.map(code), credits: item.credits }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Placement)]
struct PlacementView {
    /// The first choice. Sections of one course, and co-requisites of each other, are asked for together.
    pools: Vec<String>,
    /// The first choice, a backup, or nothing.
    granted: Vec<String>,
    /// Whether the student waits for the first choice.
    queued: bool,
    /// In that line, unless a draw has yet to settle it.
    position: Option<u32>,
    /// Why the first choice gave neither seats nor a place in line.
    refusals: Vec<RefusalView>,
    /// Why the student would be passed over in that line, given the rest of the cart.
    obstacles: Vec<RefusalView>,
}

fn placements(list: &List, checkout: Checkout) -> Vec<PlacementView> {
    let codes = |pools: Vec<PoolId>| pools.into_iter().map(|pool| list.pool(pool).spec.code.clone()).collect();
    let view = |Placement { pools, granted, queued, position, refusals, obstacles }| PlacementView {
        pools: codes(pools),
        granted: codes(granted),
        queued,
        position,
        refusals: refusals::views(&refusals),
        obstacles: refusals::views(&obstacles),
    };
    checkout.placements.into_iter().map(view).collect()
}

#[derive(Serialize, ToSchema)]
pub(super) struct Cart {
    items: Vec<Item>,
    /// What submitting it would come to, with the seats as they are now and the student's window open.
    preview: Vec<PlacementView>,
    /// Null unless the cart is entered for the student's opening.
    entry: Option<CartEntry>,
    /// What came of the latest draft that they were in.
    draft: Option<DraftResult>,
}

pub(super) fn cart(site: &Site, list: &List, student: PersonId) -> Json<Cart> {
    let items = list.student_of(student).into_iter().flat_map(|student| &student.account.cart);
    Json(Cart {
        items: items.map(|item| Item::of(list, item)).collect(),
        preview: placements(list, list.preview_cart(student, site.engine.now())),
        entry: CartEntry::of(site, list, student),
        draft: DraftResult::of(list, student),
    })
}

/// Show and check the cart
#[utoipa::path(get, path = "/api/v1/lists/{slug}/me/cart", tag = "students",
    responses((status = 200, description = "The cart", body = Cart)))]
async fn show_cart(access: Access) -> Result<Json<Cart>> {
    Ok(cart(&access.site, &access.list, me(&access)?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ReplaceCart {
    items: Vec<Item>,
}

/// Replace the cart
///
/// A cart holds no seats, and can be filled before the student's window opens.
#[utoipa::path(put, path = "/api/v1/lists/{slug}/me/cart", tag = "students", request_body = ReplaceCart,
    responses((status = 200, description = "The cart", body = Cart)))]
async fn replace_cart(access: Access, body: Result<Body<ReplaceCart>>) -> Result<Json<Cart>> {
    let (person, Body(body, key)) = (me(&access)?, body?);
    let items =
        body.items.into_iter().map(|Item { pool, wait, backup, credits }| CartItem { pool, wait, backup, credits });
    let decided = access.run(people::change_account(person, AccountChange::ReplaceCart(items.collect())), &key).await?;
    Ok(cart(&access.site, &decided.list, person))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SubmitCart {
    /// If anything is refused, nothing is changed. A backup or a place in line is not a refusal.
    #[serde(default)]
    all_or_nothing: bool,
}

#[derive(Serialize, ToSchema)]
struct Submitted {
    placements: Vec<PlacementView>,
}

/// Submit the cart
///
/// What is placed leaves the cart, and what is refused stays. If nothing is placed the answer is 409.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/cart/submit", tag = "students", request_body = Option<SubmitCart>,
    responses((status = 200, description = "What became of each choice", body = Submitted)))]
async fn submit_cart(access: Access, Body(body, key): Body<SubmitCart>) -> Result<Json<Submitted>> {
    let Done { value: checkout, list, .. } =
        access.run(people::submit_cart(me(&access)?, body.all_or_nothing), &key).await?;
    if !checkout.applied {
        let refused = checkout.placements.iter().filter(|placement| placement.is_refused());
        Rejection::unless_empty(refused.flat_map(|placement| placement.refusals.clone()).collect())?;
    }
    Ok(Json(Submitted { placements: placements(&list, checkout) }))
}

/// Export the schedule for a calendar
#[utoipa::path(get, path = "/api/v1/lists/{slug}/me/schedule.ics", tag = "students",
    responses((status = 200, description = "An iCalendar file", content_type = "text/calendar", body = String)))]
async fn export_calendar(access: Access) -> Result<Response> {
    Ok(calendar(&access.list, me(&access)?, access.site.engine.now()))
}

#[derive(Serialize, ToSchema)]
struct Mailed {
    queued: bool,
}

/// Email the student their schedule
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/schedule/email", tag = "students",
    responses((status = 200, description = "The message is in the outbox", body = Mailed)))]
async fn mail_schedule(access: Access, key: Key) -> Result<Json<Mailed>> {
    access.run(people::change_account(me(&access)?, AccountChange::MailSchedule), &key).await?;
    Ok(Json(Mailed { queued: true }))
}
