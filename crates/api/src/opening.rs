//! Entering a cart for the student's opening, and what came of it.

use seatline_app::{draw, people};
use seatline_core::draw::{BatchId, Hash, Pseudonym, WishResult};
use seatline_core::{AccountChange, List, PersonId, PoolId, RefusalCode, Time};
use seatline_http::body::Key;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::{Routes, Site};
use seatline_words::ENGLISH;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Access;
use super::me::{Cart, cart, me};
use super::{Saved, status_of};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(enter_cart, withdraw_cart))
}

#[derive(Serialize, ToSchema)]
pub(super) struct CartEntry {
    entered_at: Time,
    /// When it will be drafted. This and the fields below are null while the student has no opening.
    opens_at: Option<Time>,
    draw_batch_id: Option<BatchId>,
    commitment: Option<Hash>,
}

impl CartEntry {
    pub fn of(site: &Site, list: &List, person: PersonId) -> Option<Self> {
        let student = list.student_of(person)?;
        let (entered_at, draw) = (student.account.entered_at?, draw::awaiting(&site.links, list, student));
        Some(Self {
            entered_at,
            opens_at: list.opening_for(student),
            draw_batch_id: draw.as_ref().map(|draw| draw.id),
            commitment: draw.map(|draw| draw.commitment),
        })
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct DraftResult {
    draw_batch_id: BatchId,
    number: u32,
    /// What stands for the student in the draw's record.
    pseudonym: Pseudonym,
    /// As they were drafted. The student's entries say how things stand now.
    wishes: Vec<DraftedWish>,
}

#[derive(Serialize, ToSchema)]
struct DraftedWish {
    /// The first choice.
    pools: Vec<String>,
    /// The first choice, a backup, or nothing.
    granted: Vec<String>,
    /// Whether the student was put in the first choice's line.
    queued: bool,
    /// Why they did not get the first choice, as a refusal's code.
    reason: Option<RefusalCode>,
    /// The same, in words.
    detail: Option<String>,
}

impl DraftResult {
    pub fn of(list: &List, person: PersonId) -> Option<Self> {
        let drafted = list.student_of(person)?.account.drafted.as_ref()?;
        let codes = |pools: &[PoolId]| pools.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect();
        let view = |wish: &WishResult| DraftedWish {
            pools: codes(&wish.pools),
            granted: codes(if wish.miss.is_some() { &wish.backup } else { &wish.pools }),
            queued: wish.is_queued,
            reason: wish.reason(),
            detail: wish.miss.map(|_| ENGLISH.why_missed(list, wish).join(" ")),
        };
        let (wishes, pseudonym) =
            (drafted.wishes.iter().map(view).collect(), list.head().pseudonym(drafted.draw, person));
        Some(Self { draw_batch_id: drafted.draw, number: drafted.number, pseudonym, wishes })
    }
}

/// Enter the cart for the student's opening
///
/// At that instant it is drafted as it then stands, in the order of its items, ahead of any request that is made then.
/// Entering early gives no advantage. Once the student's window has opened it is refused as `draw_closed`.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/cart/entry", tag = "students", responses(
    (status = 201, description = "The cart, now entered", body = Cart),
    (status = 200, description = "The cart, which was entered already", body = Cart)))]
async fn enter_cart(access: Access, key: Key) -> Saved<Cart> {
    let done = access.run(people::change_account(me(&access)?, AccountChange::EnterCart), &key).await?;
    Ok((status_of(done.value.effect), cart(&access.site, &done.list, done.value.id)))
}

/// Withdraw the cart from the student's opening
#[utoipa::path(delete, path = "/api/v1/lists/{slug}/me/cart/entry", tag = "students",
    responses((status = 200, description = "The cart, with its items as they were", body = Cart)))]
async fn withdraw_cart(access: Access, key: Key) -> Result<Json<Cart>> {
    let done = access.run(people::change_account(me(&access)?, AccountChange::WithdrawCart), &key).await?;
    Ok(cart(&access.site, &done.list, done.value.id))
}
