//! The planner.

use seatline_app::planner;
use seatline_core::plan::{Obstacle, Plan, Wishes};
use seatline_core::{Credits, List, PoolId};
use seatline_http::Routes;
use seatline_http::body::Body;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::access::Access;
use super::me::{Item, me};
use super::refusals::{self, RefusalView};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(make_plans))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Plan)]
struct PlanView {
    pools: Vec<String>,
    /// The same as the cart takes them, with backups that fit.
    cart: Vec<Item>,
    /// Those that the student would have to wait for.
    full: Vec<String>,
    /// Those that they have yet to ask for, with `assume_approval`.
    to_ask: Vec<String>,
    /// This and `days` count what they hold too.
    credits: Credits,
    days: usize,
}

#[derive(Serialize, ToSchema)]
#[schema(as = PlanObstacle)]
struct ObstacleView {
    /// `not_offered`, `busy`, `full`, `refused`, `collision`, `rules` or `too_many_ways`.
    code: &'static str,
    courses: Vec<String>,
    detail: String,
    refusals: Vec<RefusalView>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Plans)]
struct PlansView {
    /// Up to 20, the best first. No two have the same times.
    items: Vec<PlanView>,
    /// The courses in which the student has a seat already.
    held: Vec<String>,
    /// Why there is no plan.
    obstacles: Vec<ObstacleView>,
    /// False if the search was cut short, so that better plans may exist.
    exhaustive: bool,
}

fn plan(list: &List, plan: &Plan) -> PlanView {
    let code = |pool: PoolId| list.pool(pool).spec.code.clone();
    PlanView {
        pools: plan.pools().map(code).collect(),
        cart: plan.items.iter().map(|item| Item::of(list, item)).collect(),
        full: plan.full.iter().copied().map(code).collect(),
        to_ask: plan.to_ask.iter().copied().map(code).collect(),
        credits: plan.credits,
        days: plan.days,
    }
}

fn obstacle(obstacle: &Obstacle) -> ObstacleView {
    let (code, courses) = match obstacle {
        Obstacle::NotOffered(course) => ("not_offered", vec![course.clone()]),
        Obstacle::Busy(course) => ("busy", vec![course.clone()]),
        Obstacle::Full(course) => ("full", vec![course.clone()]),
        Obstacle::Refused { course, .. } => ("refused", vec![course.clone()]),
        Obstacle::Collision { courses, .. } => ("collision", courses.clone()),
        Obstacle::Rules(_) => ("rules", Vec::new()),
        Obstacle::TooManyWays => ("too_many_ways", Vec::new()),
    };
    ObstacleView { code, courses, detail: ENGLISH.obstacle(obstacle), refusals: refusals::views(obstacle.refusals()) }
}

/// Plan a schedule
///
/// Gives schedules that the rules would accept beside what the student holds. It changes nothing, and is the first thing
/// to be answered 503 when the server is past its capacity.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/me/plans", tag = "students", request_body = Wishes,
    responses((status = 200, description = "The best plans, or why there is none", body = PlansView)))]
async fn make_plans(access: Access, body: Result<Body<Wishes>>) -> Result<Json<PlansView>> {
    let (student, Body(wishes, _)) = (me(&access)?, body?);
    let list = access.site.engine.fresh(&access.handle).await?;
    let plans = planner::plans(&access.site.engine, list.clone(), student, wishes.into()).await?;
    Ok(Json(PlansView {
        items: plans.best.iter().map(|best| plan(&list, best)).collect(),
        obstacles: plans.obstacles.iter().map(obstacle).collect(),
        held: plans.held,
        exhaustive: plans.is_exhaustive,
    }))
}
