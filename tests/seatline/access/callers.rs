//! One caller of every kind. Each sends whatever it has to every route.

use seatline_core::Role;
use serde_json::json;

use super::routes::Route;
use crate::harness::{Client, Console, Reply, Site, address, eventually};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Site,
    ThisList,
    OtherList,
}

#[derive(Clone, Copy, Debug)]
pub enum Who {
    Anonymous,
    Staff(Option<Role>, Reach),
    Key {
        reach: Reach,
        writes: bool,
    },
    RevokedKey,
    StudentToken(Reach),
    StudentCookie(Reach),
    /// An instructor or an adviser, who sends their session as a cookie and as a bearer token.
    Faculty(Reach),
}

#[derive(Clone)]
pub struct Caller {
    pub who: Who,
    client: Client,
    /// What it can put in a form: its session's token, or its key.
    field: Option<(&'static str, String)>,
}

pub struct Cast {
    pub site: Site,
    /// Of "this list".
    pub slug: String,
    pub callers: Vec<Caller>,
}

fn name(role: Option<Role>, reach: Reach) -> String {
    format!("{}-{reach:?}", role.map_or("none", Role::as_str))
}

impl Cast {
    pub fn assemble() -> Self {
        let site = Site::start();
        let (this, other, boss) = (site.list("term"), site.list("term"), site.console("Boss", "owner"));
        let bare = |who, client| Caller { who, client, field: None };
        let mut callers = vec![bare(Who::Anonymous, site.guest.clone())];
        callers.push(Caller::staff(Who::Staff(None, Reach::Site), &site.console(&name(None, Reach::Site), "")));
        for (reach, list) in [(Reach::Site, None), (Reach::ThisList, Some(&this)), (Reach::OtherList, Some(&other))] {
            for &role in Role::ALL {
                let name = name(Some(role), reach);
                let console = site.console(&name, if list.is_some() { "" } else { role.as_str() });
                if let Some(list) = list {
                    let form = [("name", &*name), ("email", &address(&name)), ("role", role.as_str())];
                    boss.submit(&format!("/staff/lists/{}/team", list.slug), &form).is(303);
                }
                callers.push(Caller::staff(Who::Staff(Some(role), reach), &console));
            }
            for writes in [true, false] {
                let mut command = vec!["key", "create", "--name", "walker"];
                command.extend(list.iter().flat_map(|list| ["--list", &list.slug]));
                command.extend((!writes).then_some("--read-only"));
                callers.push(Caller::key(
                    Who::Key { reach, writes },
                    &site,
                    site.database.run(&command).succeeded().trim(),
                ));
            }
            if let Some(token) = list.map(|list| list.student("ana").token) {
                let cookie = format!("seatline_session={token}");
                callers.push(bare(Who::StudentToken(reach), site.guest.bearing(&token)));
                callers.push(bare(Who::StudentCookie(reach), site.guest.with_header("cookie", &cookie)));
            }
        }
        for (reach, list) in [(Reach::ThisList, &this), (Reach::OtherList, &other)] {
            list.post("/pools", json!({"code": "own", "capacity": 9, "instructor_emails": [address("prof")]})).is(201);
            list.put("/people/ben", json!({"email": address("ben"), "advisers": [address("guide")]})).is(201);
            for token in ["prof", "guide"].map(|name| list.faculty_token(name)) {
                let client = site.guest.bearing(&token).with_header("cookie", &format!("seatline_session={token}"));
                callers.push(bare(Who::Faculty(reach), client));
            }
        }
        let revoked = site.database.create_key("former");
        site.database.run(&["key", "revoke", "former"]).succeeded();
        eventually("the key to be revoked", || {
            (site.guest.bearing(&revoked).get("/api/v1/lists").status == 401).then_some(())
        });
        callers.push(Caller::key(Who::RevokedKey, &site, &revoked));
        Self { site, slug: this.slug, callers }
    }
}

impl Caller {
    fn staff(who: Who, console: &Console) -> Self {
        Self { who, client: console.browser.client(), field: Some(("csrf", console.csrf.clone())) }
    }

    fn key(who: Who, site: &Site, key: &str) -> Self {
        let client = site.guest.bearing(key).with_header("cookie", &format!("seatline_mailbox={key}"));
        Self { who, client, field: Some(("key", key.to_owned())) }
    }

    pub fn call(&self, route: &Route, slug: &str) -> Reply {
        let path = route.path_on(slug);
        let (mut body, mut fields) = (json!({}), Vec::from_iter(self.field.clone()));
        // Were the list really archived, another caller could delete it.
        if path.ends_with("/archive") {
            body["notify"] = "neither true nor false".into();
            fields.push(("intent", "restore".into()));
        }
        let send = |client: &Client| match route.reads() {
            true => client.send(route.method(), &path, None),
            false if path.starts_with("/api/") => client.send_json(route.method(), &path, body.clone()),
            false => client.submit(&path, &fields),
        };
        match send(&self.client) {
            // A page does not say what is missing, and the list itself may be what this caller cannot see.
            reply if reply.status == 404 && path.starts_with("/staff/") => send(&self.client.wanting_json()),
            reply => reply,
        }
    }

    pub fn sign_in_again_after(&mut self, reply: &Reply, guest: &Client) {
        if let Who::Staff(role, reach) = self.who
            && reply.cookies().iter().any(|cookie| cookie.starts_with("seatline_staff=;"))
        {
            *self = Self::staff(self.who, &Console::sign_in(guest, &name(role, reach)));
        }
    }
}
