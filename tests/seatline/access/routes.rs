//! Finding the routes: their paths from the router itself, and their methods by asking a server.

use std::collections::BTreeSet;
use std::fmt;

use reqwest::Method;

use crate::harness::Client;

/// Far more than would be found if axum printed its router in another way.
const FEWEST_PATHS: usize = 80;
/// Stands for any id, code or token. It names nothing, so a caller who is let in changes little.
const NOTHING: &str = "999999";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub pattern: String,
    pub verb: String,
}

impl Route {
    pub fn all(guest: &Client) -> BTreeSet<Self> {
        let router = seatline_web::describe_routes();
        let is_ours = |text: &&str| text.starts_with('/') && !text.contains("__private__axum");
        let patterns: BTreeSet<_> = router.split('"').skip(1).step_by(2).filter(is_ours).collect();
        assert!(patterns.len() >= FEWEST_PATHS, "only {} paths were found in {router}", patterns.len());
        let mut routes = BTreeSet::new();
        for pattern in patterns {
            let candidates = ["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
                .map(|verb| Self { pattern: pattern.to_owned(), verb: verb.to_owned() });
            let before = routes.len();
            routes.extend(
                candidates
                    .into_iter()
                    .filter(|route| guest.send(route.method(), &route.path_on("any"), None).status != 405),
            );
            assert!(routes.len() > before, "{pattern} takes none of the methods that were tried");
        }
        routes
    }

    pub fn method(&self) -> Method {
        self.verb.parse().expect("a method")
    }

    pub fn reads(&self) -> bool {
        self.method().is_safe()
    }

    pub fn path_on(&self, slug: &str) -> String {
        let segments = self.pattern.split('/').map(|segment| match segment {
            "{slug}" => slug,
            _ if segment.starts_with('{') => NOTHING,
            _ => segment,
        });
        segments.collect::<Vec<_>>().join("/")
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.verb, self.pattern)
    }
}
