//! The server that a competent team would write first: a prepared query for each read, and a transaction that locks the
//! student and the sections for each write. It is given every benefit: writes take one round trip, answers are
//! shorter than Seatline's, searches are neither ranked nor forgiving of typos, and mail is queued but never sent.

mod database;
mod tokens;

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRequestParts, Json, Path, RawQuery, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use serde_json::{Value, json};
use tokio_postgres::types::ToSql;

use self::database::Database;
use self::tokens::Tokens;

struct Site {
    database: Database,
    tokens: Tokens,
}

type Shared = State<Arc<Site>>;
type Item = Path<(String, String)>;
type Answer = Result<Response, StatusCode>;

pub async fn router(database_url: &str, public_key: &str) -> anyhow::Result<Router> {
    let site = Site { database: Database::create(database_url).await?, tokens: Tokens::trusting(public_key)? };
    let list = Router::new()
        .route("/pools", get(list_sections).post(add_section))
        .route("/pools/{code}", get(show_section).patch(set_capacity))
        .route("/people/{id}", put(add_student))
        .route("/sign-in", post(sign_in))
        .route("/me", get(show_schedule))
        .route("/me/schedule/email", post(mail_schedule))
        .route("/entries", get(list_entries).post(enroll))
        .route("/entries/{id}/cancel", post(swap_or_drop))
        .route("/entries/{id}/swap", post(swap_or_drop));
    let routes = Router::new().route("/api/v1/lists", post(async || "{}")).nest("/api/v1/lists/{slug}", list);
    Ok(routes.with_state(Arc::new(site)))
}

struct Student {
    id: i32,
    idempotency_key: String,
}

impl FromRequestParts<Arc<Site>> for Student {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, StatusCode> {
        let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let id = text("authorization").strip_prefix("Bearer ").and_then(|token| site.tokens.student(token));
        Ok(Self { id: id.ok_or(StatusCode::UNAUTHORIZED)?, idempotency_key: text("idempotency-key").into() })
    }
}

fn json_text(status: StatusCode, body: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

impl Site {
    async fn row(
        &self,
        statement: &'static str,
        parameters: &[&(dyn ToSql + Sync)],
    ) -> Result<tokio_postgres::Row, StatusCode> {
        let row = self.database.query(statement, parameters).await.map_err(|error| {
            eprintln!("the textbook server failed: {error:#}");
            StatusCode::INTERNAL_SERVER_ERROR
        });
        row?.ok_or(StatusCode::NOT_FOUND)
    }

    /// The database composes the JSON.
    async fn answer(&self, statement: &'static str, parameters: &[&(dyn ToSql + Sync)]) -> Answer {
        Ok(json_text(StatusCode::OK, self.row(statement, parameters).await?.get(0)))
    }

    async fn change(&self, student: Student, leaving: Option<i64>, body: &Value) -> Answer {
        let (wanted, waits) = (body["pools"][0].as_str(), body["wait"] == true);
        let statement = "SELECT answer, reply FROM change($1, $2, $3, $4, $5)";
        let row = self.row(statement, &[&student.id, &student.idempotency_key, &leaving, &wanted, &waits]).await?;
        Ok(json_text(StatusCode::from_u16(row.get::<_, i32>(0) as u16).unwrap_or_default(), row.get(1)))
    }
}

async fn add_section(site: Shared, spec: String) -> Answer {
    site.answer("SELECT '{}' FROM add_section($1::text::json)", &[&spec]).await
}

async fn set_capacity(site: Shared, Path((_, code)): Item, Json(patch): Json<Value>) -> Answer {
    let statement =
        "UPDATE seats SET capacity = $2::bigint FROM sections WHERE id = section_id AND code = $1 RETURNING '{}'";
    site.answer(statement, &[&code, &patch["capacity"].as_i64()]).await
}

async fn add_student(site: Shared, Path((_, id)): Item, record: String) -> Answer {
    let statement = "INSERT INTO students (roster_id, email, name, groups, completed)
        SELECT $1, email, name, groups, completed FROM json_populate_record(NULL::students, $2::text::json) RETURNING '{}'";
    site.answer(statement, &[&id, &record]).await
}

async fn sign_in(site: Shared, Json(body): Json<Value>) -> Answer {
    let id = match body["id_token"].as_str() {
        Some(token) => site.tokens.identify(token),
        None => body["person"].as_str().map(str::to_owned),
    };
    let student = site.row("SELECT id FROM students WHERE roster_id = $1", &[&id]).await?.get(0);
    Ok(json_text(StatusCode::CREATED, json!({"token": site.tokens.issue(student)}).to_string()))
}

async fn show_section(site: Shared, _: Student, Path((_, code)): Item) -> Answer {
    site.answer("SELECT body FROM shown_sections WHERE code = $1", &[&code]).await
}

fn parameters(query: &Option<String>) -> HashMap<String, String> {
    url::form_urlencoded::parse(query.as_deref().unwrap_or_default().as_bytes()).into_owned().collect()
}

/// A search or, with no `q`, a page of the whole catalog.
async fn list_sections(site: Shared, student: Result<Student, StatusCode>, RawQuery(query): RawQuery) -> Answer {
    let query = parameters(&query);
    let Some(text) = query.get("q") else {
        let statement = "SELECT format('{\"items\":[%s],\"next\":%s}', string_agg(body, ','), coalesce(to_json(max(id)::text), 'null'))
            FROM (SELECT * FROM shown_sections WHERE id > $1::bigint ORDER BY id LIMIT 1000) AS page";
        return site.answer(statement, &[&cursor(&query)]).await;
    };
    student?;
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words = words.map(|word| format!("{word}:*")).collect::<Vec<_>>().join(" & ");
    let statement = "SELECT format('{\"items\":[%s]}', string_agg(body, ',')) FROM (
        SELECT body FROM shown_sections WHERE words @@ to_tsquery('simple', $1) AND (is_open OR NOT $2)
            AND ($3::text IS NULL OR days <@ string_to_array($3, ','))
            AND ($4::text IS NULL OR lower(hours) * interval '1 minute' >= $4::interval) LIMIT 20) AS page";
    site.answer(statement, &[&words, &query.contains_key("open"), &query.get("days"), &query.get("from")]).await
}

fn cursor(query: &HashMap<String, String>) -> i64 {
    query.get("cursor").and_then(|cursor| cursor.parse().ok()).unwrap_or(0)
}

async fn show_schedule(site: Shared, student: Student) -> Answer {
    let statement = "SELECT json_build_object('id', roster_id, 'email', email, 'name', name, 'groups', groups, 'completed', completed,
            'entries', (SELECT json_agg(body) FROM shown_entries WHERE student_id = $1 AND status <> 'cancelled'))::text
        FROM students WHERE id = $1";
    site.answer(statement, &[&student.id]).await
}

async fn list_entries(site: Shared, RawQuery(query): RawQuery) -> Answer {
    let statement = "SELECT json_build_object('items', coalesce(json_agg(body), '[]'), 'next', max(id)::text)::text
        FROM (SELECT * FROM shown_entries WHERE id > $1 ORDER BY id LIMIT 1000) AS page";
    site.answer(statement, &[&cursor(&parameters(&query))]).await
}

async fn enroll(site: Shared, student: Student, Json(body): Json<Value>) -> Answer {
    site.change(student, None, &body).await
}

async fn swap_or_drop(
    site: Shared,
    student: Student,
    Path((_, entry)): Path<(String, i64)>,
    Json(body): Json<Value>,
) -> Answer {
    site.change(student, Some(entry), &body).await
}

async fn mail_schedule(site: Shared, student: Student) -> Answer {
    site.change(student, None, &Value::Null).await
}
