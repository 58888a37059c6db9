//! Importing a file that is the body of a request.

use axum::body::Body;
use axum::http::StatusCode;
use seatline_core::Invalid;
use seatline_engine::Error;
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::access::Staff;
use crate::import::{Choices, Fault, ImportKind, Purpose, Verdict, prepare};
use crate::json::Json;
use crate::problem::{Problem, Result};
use crate::request::Query;
use crate::{Routes, upload};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(import_file))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Options {
    /// `entries` unless given.
    kind: Option<ImportKind>,
    /// `FIELD=COLUMN`, with commas between several. A column is a header, or a position such as `3`.
    map: Option<String>,
    /// `dmy` or `mdy`, for columns in which every date reads both ways.
    date_order: Option<String>,
    /// For a term's entries: the rules to lift for those who need it, with commas between.
    overrides: Option<String>,
    #[serde(default)]
    dry_run: bool,
    /// Leaves out the rows that cannot be read or are refused.
    #[serde(default)]
    skip_bad_rows: bool,
    /// For a catalog: cancels the sections that it does not list, and mails their students.
    #[serde(default)]
    cancel_missing: bool,
}

impl Options {
    fn choices(&self) -> Result<Choices, Invalid> {
        fn items(text: &Option<String>) -> impl Iterator<Item = &str> {
            text.iter().flat_map(|text| text.split(','))
        }
        let pair = |item: &str| item.split_once('=').map(|(field, column)| (field.to_owned(), column.to_owned()));
        let map = items(&self.map).map(pair).collect::<Option<_>>();
        let overrides = items(&self.overrides).map(str::parse).collect::<Result<_, _>>();
        let date_order = self.date_order.as_deref().map(str::parse).transpose();
        Ok(Choices {
            map: map.ok_or_else(|| Invalid::new("map", "must be like email=Contact,name=3"))?,
            overrides: overrides.map_err(|error| Invalid::new("overrides", format!("{error}")))?,
            date_order: date_order.map_err(|error| Invalid::new("date_order", error))?,
            skip_bad_rows: self.skip_bad_rows,
            cancel_missing: self.cancel_missing,
            ..Choices::of(self.kind.unwrap_or(ImportKind::Entries))
        })
    }
}

/// Import a file
///
/// The body is CSV, TSV or XLSX. The answer is the report of `seatline import --json`, in which `written` is false
/// if rows were refused. Sending a file again changes nothing, so it needs no idempotency key.
#[utoipa::path(post, path = "/api/v1/lists/{slug}/import", tag = "entries", params(Options),
    request_body(content = String, content_type = "text/csv"),
    responses((status = 200, description = "The report", body = Object)))]
async fn import_file(staff: Staff, Query(options): Query<Options>, body: Body) -> Result<Json<Value>> {
    let choices = options.choices()?;
    let turn = upload::TURNS.try_acquire().map_err(|_| Error::Overloaded)?;
    let bytes = upload::whole(body).await?;
    let (engine, handle, actor) = (staff.site.engine.clone(), staff.handle.clone(), staff.actor);
    let purpose = if options.dry_run { Purpose::Preview } else { Purpose::Import };
    // Reading and writing each run to their end even if the caller hangs up, so the turn goes with them.
    let reading = tokio::spawn(async move {
        (prepare(&engine, &handle, actor, choices, purpose, bytes).await.1, engine, handle, turn)
    });
    let (prepared, engine, handle, turn) = reading.await.map_err(Error::from)?;
    let prepared = prepared.map_err(|fault| match fault {
        Fault::Engine(error) => error.into(),
        Fault::Rules(rejection) => rejection.into(),
        fault => Problem::new(StatusCode::UNPROCESSABLE_ENTITY, "bad_file", format!("Nothing was imported: {fault}.")),
    })?;
    if options.dry_run || prepared.blocked.is_some() {
        return Ok(Json(prepared.report.into_json(if options.dry_run { Verdict::DryRun } else { Verdict::Refused })));
    }
    let writing = tokio::spawn(async move {
        let _turn = turn;
        prepared.apply(&engine, &handle, actor, drop).await
    });
    match writing.await.map_err(Error::from)? {
        Ok((report, None)) => Ok(Json(report.into_json(Verdict::Imported))),
        Ok((_, Some(overtaken))) => {
            Err(Problem::new(StatusCode::CONFLICT, "overtaken", format!("Note that {overtaken}")))
        }
        Err(error) => Err(Problem::from(error).after_commit()),
    }
}
