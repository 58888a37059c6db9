//! A registrar's questions about a whole term.

use std::sync::Arc;

use seatline_app::lists;
use seatline_core::{Demand, Entry, List, PoolId, Requisite, Seats, Unsettled};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Staff;
use super::collection::{Collection, Paging};
use super::ids;
use super::refusals::{self, RefusalView};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_demand))
        .routes(routes!(list_unsettled))
        .routes(routes!(list_unqualified))
        .routes(routes!(settle_requirement))
        .routes(routes!(show_readiness))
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
/// `unsettled/settle` settles one for every pool that has its text.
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Settle {
    /// As the catalog has it.
    text: String,
    /// Courses joined by `and` and `or`. Empty asks for nothing, and null unsettles the text again.
    meaning: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Readiness {
    /// How many distinct texts of requirements are not enforced.
    unsettled_texts: usize,
    pools_without_meetings: Vec<String>,
    /// Each is linked to a pool, or needs a component, that the catalog lacks.
    pools_without_companions: Vec<String>,
    /// The prerequisites of each lead to courses that have to be taken before one another.
    pools_without_way_in: Vec<String>,
    /// Each needs an instructor's permission, and has no `instructor_emails`.
    pools_without_instructors: Vec<String>,
    students_without_window: usize,
    /// Some requirement has a least grade, and no student has any grade.
    lacks_grades: bool,
    /// False if the server has no mail server to send through.
    delivers_mail: bool,
}

async fn readiness(staff: &Staff, list: Arc<List>) -> Result<Json<Readiness>> {
    let own = list.clone();
    let unready = tokio::task::spawn_blocking(move || own.unready()).await.map_err(seatline_engine::Error::from)?;
    let codes = |pools: Vec<PoolId>| pools.into_iter().map(|pool| list.pool(pool).spec.code.clone()).collect();
    Ok(Json(Readiness {
        unsettled_texts: unready.unsettled_texts,
        pools_without_meetings: codes(unready.without_meetings),
        pools_without_companions: codes(unready.without_companions),
        pools_without_way_in: codes(unready.without_way_in),
        pools_without_instructors: codes(unready.without_instructors),
        students_without_window: unready.students_without_window,
        lacks_grades: unready.lacks_grades,
        delivers_mail: staff.site.delivers_mail,
    }))
}

/// Settle a requirement's text
///
/// The meaning holds for every pool that has the text, now or after any import. The pools keep their own words.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/unsettled/settle", tag = "registrar", request_body = Settle,
    responses((status = 200, description = "What is still not ready", body = Readiness)))]
async fn settle_requirement(
    staff: Staff,
    Body(Settle { text, meaning }, key): Body<Settle>,
) -> Result<Json<Readiness>> {
    readiness(&staff, staff.run(lists::settle(text, meaning), &key).await?.list).await
}

/// Show what is not ready for the opening
#[utoipa::path(get, path = "/api/v1/lists/{slug}/readiness", tag = "registrar",
    responses((status = 200, description = "What is not ready", body = Readiness)))]
async fn show_readiness(staff: Staff) -> Result<Json<Readiness>> {
    readiness(&staff, staff.list.clone()).await
}
