//! The OpenAPI document as pages: an index, and a page for each group of routes.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use seatline_http::Shared;
use seatline_http::page::{Frame, render};
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::capitalised;
use serde_json::Value;

use super::schema::{Field, Schemas, items, members, text};

const METHODS: [&str; 6] = ["get", "post", "put", "patch", "delete", "options"];

type Groups = BTreeMap<String, Vec<Route>>;

struct Route {
    id: String,
    method: String,
    path: String,
    summary: String,
    description: String,
    needs_token: bool,
    parameters: Vec<Field>,
    body: Vec<Field>,
    /// Each status with its meaning, and its fields.
    answers: Vec<(String, Vec<Field>)>,
    /// What follows the address in a curl command.
    curl_options: String,
}

impl Route {
    fn new(schemas: Schemas<'_>, method: &str, path: &str, operation: &Value) -> Self {
        let body = operation["requestBody"]["content"]["application/json"].get("schema");
        let needs_token = items(&operation["security"]).any(|scheme| scheme.get("bearer").is_some());
        let parameter = |parameter: &Value| {
            let (name, is_required) = (text(&parameter["name"]).into(), parameter["required"] == true);
            let field = schemas.field(name, &parameter["schema"], is_required, parameter["description"].as_str());
            Field {
                kind: format!("{}, in the {}", field.kind.trim_end_matches(" or null"), text(&parameter["in"])),
                ..field
            }
        };
        let answer = |(status, answer): (&String, &Value)| {
            let fields = schemas.fields(&answer["content"]["application/json"]["schema"]);
            let fields = fields.into_iter().map(|field| Field { is_required: false, ..field }).collect();
            (format!("{status}: {}", text(&answer["description"])), fields)
        };
        let content_type = members(&operation["requestBody"]["content"]).next().map(|(name, _)| name);
        let options = [
            (method != "get").then(|| format!("-X {}", method.to_uppercase())),
            needs_token.then(|| r#"-H "Authorization: Bearer $KEY""#.into()),
            match body {
                Some(body) => {
                    Some(format!("--json '{}'", schemas.example("body", body).to_string().replace('\'', r"'\''")))
                }
                None => content_type.map(|name| format!("-H 'Content-Type: {name}' --data-binary @FILE")),
            },
        ];
        Self {
            id: text(&operation["operationId"]).into(),
            method: method.to_uppercase(),
            path: path.into(),
            summary: text(&operation["summary"]).into(),
            description: text(&operation["description"]).into(),
            needs_token,
            parameters: items(&operation["parameters"]).map(parameter).collect(),
            body: body.map(|body| schemas.fields(body)).unwrap_or_default(),
            answers: members(&operation["responses"]).filter(|(status, _)| *status != "default").map(answer).collect(),
            curl_options: options.into_iter().flatten().map(|option| format!(" \\\n  {option}")).collect(),
        }
    }

    /// Each path parameter becomes a shell variable.
    fn curl(&self, origin: &str) -> String {
        let segment = |segment: &str| match segment.strip_prefix('{') {
            Some(name) => format!("${}", name.trim_end_matches('}').to_uppercase()),
            None => segment.to_owned(),
        };
        format!(
            "curl \"{origin}{}\"{}",
            self.path.split('/').map(segment).collect::<Vec<_>>().join("/"),
            self.curl_options
        )
    }
}

#[derive(Template)]
#[template(path = "api_docs.html")]
struct Page<'a> {
    frame: Frame,
    origin: String,
    groups: &'a Groups,
    /// `None` on the index.
    group: Option<(&'a String, &'a Vec<Route>)>,
    problem: &'a [Field],
}

impl Page<'_> {
    fn title(&self, tag: &str) -> String {
        capitalised(tag)
    }

    /// Prose in pieces, each saying whether it was between backticks.
    fn spans<'t>(&self, prose: &'t str) -> Vec<(bool, &'t str)> {
        [false, true].into_iter().cycle().zip(prose.split('`')).collect()
    }
}

fn read(document: &Value) -> (Groups, Vec<Field>) {
    let (schemas, mut groups) = (Schemas(document), Groups::new());
    for (path, item) in members(&document["paths"]) {
        for (method, operation) in METHODS.into_iter().filter_map(|method| Some((method, item.get(method)?))) {
            let tag = operation["tags"][0].as_str().unwrap_or("other");
            groups.entry(tag.into()).or_default().push(Route::new(schemas, method, path, operation));
        }
    }
    (groups, schemas.fields(&document["components"]["schemas"]["Problem"]))
}

pub(super) fn routes(document: Arc<LazyLock<Value, impl FnOnce() -> Value + Send + 'static>>) -> Router<Shared> {
    let reference = Arc::new(LazyLock::new(move || read(&document)));
    let show = async move |State(site): State<Shared>, path: Path| -> Result<_> {
        let (groups, problem) = &**reference;
        let group = match path.last.as_str() {
            "" => None,
            tag => Some(groups.get_key_value(tag).ok_or_else(|| Problem::not_found("group of routes"))?),
        };
        let title =
            group.map_or_else(|| "Seatline API".into(), |(tag, _)| format!("{} · Seatline API", capitalised(tag)));
        Ok(render(
            StatusCode::OK,
            &Page { frame: Frame::plain(title), origin: site.links.absolute(""), groups, group, problem },
        ))
    };
    Router::new().route("/api/docs", get(show.clone())).route("/api/docs/{group}", get(show))
}
