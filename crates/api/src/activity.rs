//! The record of what staff, keys and the command line have done.

use axum::extract::State;
use seatline_app::records;
use seatline_app::records::{Activity, Mark, What};
use seatline_core::{Head, Invalid, ListId, PublicId, Revision, Time};
use seatline_engine::Engine;
use seatline_http::json::Json;
use seatline_http::problem::Result;
use seatline_http::request::Query;
use seatline_http::{Routes, Shared};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::access::{Operator, Scoped, Staff, read_only};
use super::collection::{Collection, Paging};
use super::ids;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_site_activity)).routes(routes!(list_activity))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Filter {
    /// Only what `staff`, a `key` or the `command_line` did.
    by: Option<String>,
}

#[derive(Default, Serialize, ToSchema)]
#[schema(as = Activity)]
struct DeedView {
    id: String,
    #[schema(value_type = Time)]
    at: Option<Time>,
    /// `command_line`, or `staff:` or `key:` and a name.
    actor: String,
    /// Its slug. Null for what concerns the whole site.
    list: Option<String>,
    /// An event's kind, or `action` for what is no event, such as making a key.
    kind: &'static str,
    /// An action, in words.
    description: Option<String>,
    entry: Option<String>,
    pool: Option<String>,
    position_before: Option<u32>,
    position_after: Option<u32>,
    /// The fields that an edit changed.
    changes: Vec<Revision>,
    /// The words that the actor gave.
    reason: Option<String>,
}

impl DeedView {
    async fn new(engine: &Engine, heads: &[Head], item: Activity, entry: Option<PublicId>) -> Result<Self> {
        let view = Self {
            id: format!("act_{}_{}", item.mark.source, item.mark.id),
            at: Some(item.at()),
            actor: ids::actor_text(engine, item.actor).await?,
            list: heads.iter().find(|head| Some(head.id) == item.list).map(|head| head.slug.clone()),
            ..Self::default()
        };
        Ok(match item.what {
            What::Action(words) => Self { kind: "action", description: Some(words), ..view },
            What::Event(act) => Self {
                id: format!("act_{}_{}", item.mark.source, act.sequence),
                kind: act.kind.as_str(),
                entry: entry.map(|id| id.to_string()),
                pool: act.pool,
                position_before: act.positions.map(|(before, _)| before),
                position_after: act.positions.map(|(_, after)| after),
                changes: act.revisions,
                reason: act.note,
                ..view
            },
        })
    }
}

/// List the site's activity
///
/// It names members of staff and webhooks' addresses, so it is not for a read-only key.
#[utoipa::path(get, path = "/api/v1/activity", tag = "lists", params(Filter, Paging),
    responses((status = 200, description = "What was done, newest first", body = Collection<DeedView>)))]
async fn list_site_activity(
    State(site): State<Shared>,
    _: Operator,
    scope: Scoped,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<DeedView>>> {
    page(&site.engine, None, scope.sees_credentials(), filter, &paging).await
}

/// List a list's activity
///
/// What staff, keys and the command line have done on it. It is not for a read-only key.
#[utoipa::path(get, path = "/api/v1/lists/{slug}/activity", tag = "lists", params(Filter, Paging),
    responses((status = 200, description = "What was done, newest first", body = Collection<DeedView>)))]
async fn list_activity(
    staff: Staff,
    Query(filter): Query<Filter>,
    Query(paging): Query<Paging>,
) -> Result<Json<Collection<DeedView>>> {
    page(&staff.site.engine, Some(staff.list.head().id), staff.sees_credentials(), filter, &paging).await
}

async fn page(
    engine: &Engine,
    list: Option<ListId>,
    may_see: bool,
    Filter { by }: Filter,
    paging: &Paging,
) -> Result<Json<Collection<DeedView>>> {
    if !may_see {
        return Err(read_only());
    }
    let actors: Vec<_> = Activity::ACTORS.into_iter().filter(|kind| by.as_ref().is_none_or(|by| by == kind)).collect();
    if actors.is_empty() {
        return Err(Invalid::new("by", "must be staff, key or command_line").into());
    }
    let page = paging.page::<Mark>()?;
    let (before, fetch) = (page.cursor.unwrap_or(Mark::END), page.fetch());
    let read = records::activity_with_ids(engine, list, actors, before, fetch);
    let (mut items, heads) = read.await?;
    let next = page.cut(&mut items, |(_, item)| item.mark);
    let mut views = Vec::with_capacity(items.len());
    for (entry, item) in items {
        views.push(DeedView::new(engine, &heads, item, entry).await?);
    }
    Ok(Collection::of(views, next))
}
