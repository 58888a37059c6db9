//! Refusing a query parameter that a route does not have. Ignoring one would act on, or show, the wrong people.

use std::collections::HashMap;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use seatline_core::{Invalid, limit};
use serde_json::json;
use utoipa::openapi::OpenApi;

/// The one route that also takes `metadata.KEY`, which OpenAPI has no way to say.
const BY_METADATA: (&str, &str) = ("get", "/api/v1/lists/{slug}/entries");

/// The names that each method and route declares, so that none can be taken that is not documented.
pub struct Parameters(HashMap<(String, String), Vec<String>>);

impl Parameters {
    pub fn of(document: &OpenApi) -> Self {
        let mut routes = HashMap::new();
        for (path, item) in &document.paths.paths {
            let methods = [
                ("get", &item.get),
                ("post", &item.post),
                ("put", &item.put),
                ("patch", &item.patch),
                ("delete", &item.delete),
            ];
            for (method, operation) in methods.into_iter().filter_map(|(method, it)| Some((method, it.as_ref()?))) {
                let all = json!(operation.parameters);
                let names = all
                    .as_array()
                    .into_iter()
                    .flatten()
                    .filter(|it| it["in"] == "query")
                    .filter_map(|it| it["name"].as_str());
                routes.insert((method.to_owned(), path.clone()), names.map(str::to_owned).collect());
            }
        }
        Self(routes)
    }

    pub fn unknown(&self, request: &Request) -> Option<Invalid> {
        let query = request.uri().query()?;
        let method = if request.method() == Method::HEAD { &Method::GET } else { request.method() };
        let route =
            (method.as_str().to_ascii_lowercase(), request.extensions().get::<MatchedPath>()?.as_str().to_owned());
        let declared = self.0.get(&route)?;
        let is_known = |name: &str| {
            declared.iter().any(|known| known == name)
                || name.starts_with("metadata.") && (&*route.0, &*route.1) == BY_METADATA
        };
        let (name, _) = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| !is_known(name))?;
        let message = match declared.as_slice() {
            [] => "is not a parameter of this route, which takes none".to_owned(),
            names => format!("is not a parameter of this route, which takes `{}`", names.join("`, `")),
        };
        Some(Invalid::new(name.chars().take(limit::CODE).collect::<String>(), message))
    }
}
