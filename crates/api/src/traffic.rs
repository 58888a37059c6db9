//! A term's traffic, minute by minute.

use std::collections::BTreeMap;

use seatline_core::{RefusalCode, Time, input};
use seatline_engine::Minute;
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::Collection;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_minutes))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Span {
    /// How many, from 1 to 1,440; 60 unless given.
    minutes: Option<u32>,
    /// An instant in the last of them; now unless given.
    until: Option<Time>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Minute)]
struct MinuteView {
    begins_at: Time,
    /// Who made a request while signed in. Each node counts a student once.
    students: u64,
    carts_entered: u64,
    seats_given: u64,
    /// By each refusal's first code.
    #[schema(value_type = BTreeMap<String, u64>)]
    refusals: BTreeMap<RefusalCode, u64>,
    answered: u64,
    /// Answered 503 or 429.
    turned_away: u64,
    /// Half of the answers went out within this, which is rounded up to a power of two.
    median_ms: Option<u64>,
    p99_ms: Option<u64>,
}

/// Show a term's traffic by the minute
///
/// It covers every node, is at most a few seconds behind, and is kept for 30 days.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/traffic", tag = "registrar", params(Span),
    responses((status = 200, description = "Minutes, the earliest first", body = Collection<MinuteView>)))]
async fn list_minutes(staff: Staff, Query(span): Query<Span>) -> Result<Json<Collection<MinuteView>>> {
    let (engine, count) = (&staff.site.engine, span.minutes.unwrap_or(60));
    input::check_range("minutes", count, 1..=1_440)?;
    let view = |minute: Minute| {
        let [median_ms, p99_ms] =
            [0.5, 0.99].map(|share| minute.answered_within(share).map(|it| it.as_millis() as u64));
        let (answered, Minute { begins_at, counts }) = (minute.answered(), minute);
        MinuteView {
            begins_at,
            students: counts.students,
            carts_entered: counts.carts_entered,
            seats_given: counts.seats_given,
            refusals: counts.refusals,
            answered,
            turned_away: counts.turned_away,
            median_ms,
            p99_ms,
        }
    };
    let minutes = engine.traffic(staff.list.head().id, span.until.unwrap_or_else(|| engine.now()), count).await?;
    Ok(Collection::of(minutes.into_iter().map(view), None))
}
