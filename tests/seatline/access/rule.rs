//! What the words of `rules.txt` mean.

use std::collections::BTreeMap;

use seatline_core::Role;

use super::callers::{Reach, Who};
use super::routes::Route;
use crate::harness::Reply;

#[derive(Clone, Copy, Debug)]
pub enum Rule {
    Anyone,
    Link,
    Provider,
    Account,
    Site(Role),
    List(Role),
    AnyKey,
    SiteKey,
    FullKey,
    Key,
    WritingKey,
    KeyOrStudent,
    StudentToken,
    StudentCookie,
    SignedIn,
    Faculty,
    Instructor,
    Adviser,
}

impl Rule {
    pub fn stated() -> BTreeMap<Route, Self> {
        let mut rules = BTreeMap::new();
        for line in include_str!("rules.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let [rule, verbs, pattern] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                panic!("`{line}` is not a rule, its methods and a path");
            };
            for verb in verbs.split(',') {
                let route = Route { pattern: pattern.to_owned(), verb: verb.to_owned() };
                assert!(rules.insert(route, Self::named(rule)).is_none(), "{verb} {pattern} has two rules");
            }
        }
        rules
    }

    fn named(name: &str) -> Self {
        match name.split_once(':').unwrap_or((name, "")) {
            ("anyone", "") => Self::Anyone,
            ("link", "") => Self::Link,
            ("provider", "") => Self::Provider,
            ("account", "") => Self::Account,
            ("site", role) => Self::Site(role.parse().expect("a role")),
            ("list", role) => Self::List(role.parse().expect("a role")),
            ("any-key", "") => Self::AnyKey,
            ("site-key", "") => Self::SiteKey,
            ("full-key", "") => Self::FullKey,
            ("key", "") => Self::Key,
            ("writing-key", "") => Self::WritingKey,
            ("key-or-student", "") => Self::KeyOrStudent,
            ("student-token", "") => Self::StudentToken,
            ("student-cookie", "") => Self::StudentCookie,
            ("signed-in", "") => Self::SignedIn,
            ("faculty", "") => Self::Faculty,
            ("instructor", "") => Self::Instructor,
            ("adviser", "") => Self::Adviser,
            _ => panic!("`{name}` is not a rule"),
        }
    }

    pub fn needs_staff(self) -> bool {
        matches!(self, Self::Account | Self::Site(_) | Self::List(_))
    }

    fn needs_session(self) -> bool {
        matches!(self, Self::StudentCookie | Self::SignedIn | Self::Faculty | Self::Instructor | Self::Adviser)
    }

    fn admits(self, route: &Route, who: Who) -> bool {
        match (self, who) {
            (Self::Anyone, _) | (Self::Account, Who::Staff(..)) => true,
            (Self::Site(least), Who::Staff(role, reach)) => reach == Reach::Site && role >= Some(least),
            (Self::List(least), Who::Staff(role, reach)) => reach != Reach::OtherList && role >= Some(least),
            (_, Who::Key { writes: false, .. }) if !route.reads() => false,
            (Self::AnyKey, Who::Key { .. }) => true,
            (Self::SiteKey, Who::Key { reach, .. }) => reach == Reach::Site,
            (Self::FullKey, Who::Key { reach, writes }) => reach == Reach::Site && writes,
            (Self::Key | Self::KeyOrStudent, Who::Key { reach, .. }) => reach != Reach::OtherList,
            (Self::WritingKey, Who::Key { reach, writes }) => reach != Reach::OtherList && writes,
            (Self::KeyOrStudent | Self::StudentToken, Who::StudentToken(reach))
            | (Self::StudentCookie | Self::SignedIn, Who::StudentCookie(reach))
            | (Self::SignedIn | Self::Faculty | Self::Instructor | Self::Adviser, Who::Faculty(reach)) => {
                reach == Reach::ThisList
            }
            _ => false,
        }
    }

    /// Whoever is let in may still be told that their request names nothing, or is incomplete.
    pub fn is_kept(self, route: &Route, who: Who, reply: &Reply) -> bool {
        let location = reply.header("location");
        let is_sent_to_sign_in = location.contains("/sign-in?next=")
            || self.needs_session() && location.ends_with("/sign-in")
            || matches!(self, Self::StudentCookie) && location.ends_with("/faculty");
        let is_refused = matches!(reply.status, 401 | 403)
            || reply.status == 404 && reply.body.contains("There is no such list.")
            || is_sent_to_sign_in;
        match self {
            Self::Link => (400..500).contains(&reply.status),
            _ => reply.status < 500 && is_refused != self.admits(route, who),
        }
    }
}
