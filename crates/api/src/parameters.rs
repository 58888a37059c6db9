//! Refusing a query parameter that a route does not have. Ignoring one would act on, or show, the wrong people.

use std::collections::HashMap;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use seatline_core::{Invalid, limit};
use serde_json::json;

/// The one route that also takes `metadata.KEY`, which OpenAPI has no way to say.
const BY_METADATA: (&str, &str) = ("get", "/api/v1/lists/{slug}/entries");

/// The names that each method and route declares, so that none can be taken that is not documented.
pub struct Parameters(HashMap<(String, String), Vec<String>>);

impl Parameters {
    pub fn of_the_api() -> Self {
        let document = super::routes().into_openapi();
        let mut routes = HashMap::new();
        for (path, item) in json!(document.paths).as_object().into_iter().flatten() {
            for (method, operation) in item.as_object().into_iter().flatten() {
                let all = operation["parameters"].as_array().into_iter().flatten();
                let names = all.filter(|it| it["in"] == "query").filter_map(|it| it["name"].as_str());
                routes.insert((method.clone(), path.clone()), names.map(str::to_owned).collect());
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
