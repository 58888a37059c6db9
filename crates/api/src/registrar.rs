//! A registrar's questions about a whole term.

use std::sync::Arc;

use seatline_core::{Demand, Entry, List, Requisite, Seats, Unsettled};
use seatline_http::Routes;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::ids;
use super::refusals::{self, RefusalView};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_demand)).routes(routes!(list_unsettled)).routes(routes!(list_unqualified))
}

type Answer<T> = Result<Json<Collection<T>>>;

/// Each answer walks the whole list, which would hold up other requests on an async thread.
async fn survey<T: Send + 'static>(
    staff: &Staff,
    paging: Paging,
    walk: impl FnOnce(&List) -> Vec<T> + Send + 'static,
) -> Answer<T> {
    let list = Arc::clone(&staff.list);
    let found = tokio::task::spawn_blocking(move || walk(&list)).await.map_err(seatline_engine::Error::from)?;
    let (items, next) = paging.slice(found)?;
    Ok(Collection::of(items, next))
}

/// Each figure counts a student once, however many of the course's sections they want.
#[derive(Serialize, ToSchema)]
#[schema(as = Demand)]
struct DemandView {
    course: String,
    /// Of the component that has the fewest seats. Null is unlimited.
    capacity: Option<Seats>,
    enrolled: usize,
    /// In a line for the course, with no seat in it.
    waiting: usize,
    /// In a line for the course, and enrolled in another of its sections.
    switching: usize,
    /// Neither enrolled nor waiting.
    in_carts: usize,
    /// Those who would be left out if every cart were submitted, and at least those who are waiting.
    unmet: usize,
}

/// Show unmet demand by course
#[utoipa::path(get, path = "/api/v1/lists/{slug}/demand", tag = "registrar", params(Paging),
    responses((status = 200, description = "Courses, the most unmet demand first", body = Collection<DemandView>)))]
async fn list_demand(staff: Staff, Query(paging): Query<Paging>) -> Answer<DemandView> {
    let view = |demand: Demand<'_>| {
        let Demand { course, capacity, enrolled, waiting, switching, in_carts } = demand;
        DemandView { course: course.into(), capacity, enrolled, waiting, switching, in_carts, unmet: demand.unmet() }
    };
    survey(&staff, paging, move |list| list.demand().into_iter().map(view).collect()).await
}

#[derive(Serialize, ToSchema)]
#[schema(as = UnsettledRule)]
struct UnsettledView {
    pool: String,
    course: Option<String>,
    field: Requisite,
    text: String,
    /// Why it was not understood.
    doubt: String,
}

/// List the requirements that are not enforced
///
/// To settle one, change the pool's field to courses joined by `and` and `or`, or to null.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/unsettled", tag = "registrar", params(Paging),
    responses((status = 200, description = "Texts that were not understood", body = Collection<UnsettledView>)))]
async fn list_unsettled(staff: Staff, Query(paging): Query<Paging>) -> Answer<UnsettledView> {
    let view = |Unsettled { pool, requisite, text, doubt }: Unsettled<'_>| UnsettledView {
        pool: pool.spec.code.clone(),
        course: pool.spec.course.clone(),
        field: requisite,
        text: text.into(),
        doubt: doubt.to_string(),
    };
    survey(&staff, paging, move |list| list.unsettled_rules().map(view).collect()).await
}

#[derive(Serialize, ToSchema)]
#[schema(as = UnqualifiedEntry)]
struct UnqualifiedView {
    entry: String,
    person: String,
    pools: Vec<String>,
    refusals: Vec<RefusalView>,
}

/// List the students who no longer qualify for their seats
///
/// A new rule, a changed time or a failed prerequisite drops nobody. Staff decide what to do about each.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/unqualified", tag = "registrar", params(Paging),
    responses((status = 200, description = "Entries, with the rules that they break", body = Collection<UnqualifiedView>)))]
async fn list_unqualified(staff: Staff, Query(paging): Query<Paging>) -> Answer<UnqualifiedView> {
    let now = staff.site.engine.now();
    let walk = move |list: &List| {
        let view = |(entry, refusals): (&Arc<Entry>, Vec<_>)| UnqualifiedView {
            entry: list.entry_id(entry.id).to_string(),
            person: ids::person_text(list, entry.person),
            pools: entry.granted.iter().map(|pool| list.pool(*pool).spec.code.clone()).collect(),
            refusals: refusals::views(&refusals),
        };
        list.unqualified(now).into_iter().map(view).collect()
    };
    survey(&staff, paging, walk).await
}
