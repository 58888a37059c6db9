//! What staff do to one student's account, on the record.

use seatline_app::people;
use seatline_core::{AccountChange, List, Override, Rule};
use seatline_http::Routes;
use seatline_http::body::{Body, Key};
use seatline_http::json::Json;
use seatline_http::problem::Problem;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::people::{PersonView, view};
use super::{Saved, status_of};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(grant_override)).routes(routes!(withdraw_override)).routes(routes!(revoke_sign_ins))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Override)]
pub(super) struct OverrideView {
    rule: Rule,
    /// Null is every pool.
    pool: Option<String>,
}

impl OverrideView {
    pub fn new(list: &List, Override { rule, pool }: Override) -> Self {
        Self { rule, pool: pool.map(|pool| list.pool(pool).spec.code.clone()) }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NamedOverride {
    /// The code of the refusal that is to be lifted.
    rule: Rule,
    /// Left out, the rule is lifted in every pool. `full` needs one.
    pool: Option<String>,
    /// Goes on the record with the change.
    reason: Option<String>,
    /// With false nobody is told, and the record says so. Only for API keys.
    notify: Option<bool>,
}

async fn change(staff: &Staff, change: AccountChange, notify: Option<bool>, key: &Key) -> Saved<PersonView> {
    let person = staff.list.student(&staff.item).ok_or_else(|| Problem::not_found("student"))?.id;
    let saved = staff.run(people::change_account(person, change).notify(notify != Some(false)), key).await?;
    Ok((status_of(saved.value.effect), Json(view(staff, &saved.list, person).await?)))
}

/// Lift one rule for one student
///
/// If that was all that held them back in a line, they get the seat at once.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/people/{id}/overrides", tag = "people", request_body = NamedOverride,
    responses((status = 201, description = "The student", body = PersonView), (status = 200, description = "The student, who already had it", body = PersonView)))]
async fn grant_override(staff: Staff, Body(body, key): Body<NamedOverride>) -> Saved<PersonView> {
    change(&staff, AccountChange::Override { rule: body.rule, pool: body.pool, note: body.reason }, body.notify, &key)
        .await
}

/// Withdraw an override
///
/// A seat that was taken with it is kept.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/people/{id}/overrides/withdraw", tag = "people", request_body = NamedOverride,
    responses((status = 200, description = "The student", body = PersonView)))]
async fn withdraw_override(staff: Staff, Body(body, key): Body<NamedOverride>) -> Saved<PersonView> {
    change(
        &staff,
        AccountChange::WithdrawOverride { rule: body.rule, pool: body.pool, note: body.reason },
        body.notify,
        &key,
    )
    .await
}

/// End all of a student's sign-ins
///
/// Their tokens, browser sessions and mailed sign-in links stop working. They can sign in again.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/people/{id}/revoke", tag = "people",
    responses((status = 200, description = "The student", body = PersonView)))]
async fn revoke_sign_ins(staff: Staff, key: Key) -> Saved<PersonView> {
    change(&staff, AccountChange::RevokeSignIns, None, &key).await
}
