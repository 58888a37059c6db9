//! A client that keeps cookies.

use std::cell::RefCell;

use super::{Client, Reply};

/// It sends every cookie to every path, so that it is the server that must keep lists apart.
#[derive(Clone)]
pub struct Browser {
    client: Client,
    /// Names and values, oldest first.
    pub cookies: RefCell<Vec<(String, String)>>,
}

impl Browser {
    pub fn new(client: &Client) -> Self {
        Self { client: client.clone(), cookies: RefCell::default() }
    }

    /// A client with the cookies as they are now, which keeps no new ones.
    pub fn client(&self) -> Client {
        let pairs: Vec<_> = self.cookies.borrow().iter().map(|(name, value)| format!("{name}={value}")).collect();
        self.client.with_header("cookie", &pairs.join("; "))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.keep(self.client().get(path))
    }

    pub fn submit(&self, path: &str, fields: &[(impl AsRef<str>, impl AsRef<str>)]) -> Reply {
        self.keep(self.client().submit(path, fields))
    }

    pub fn press(&self, path: &str) -> Reply {
        self.keep(self.client().press(path))
    }

    pub fn cookie(&self, name: &str) -> Option<String> {
        self.cookies.borrow().iter().find(|(found, _)| found == name).map(|(_, value)| value.clone())
    }

    fn keep(&self, reply: Reply) -> Reply {
        let mut cookies = self.cookies.borrow_mut();
        for line in reply.cookies() {
            let (name, value) = line.split(';').next().and_then(|pair| pair.split_once('=')).expect("a cookie");
            cookies.retain(|(found, _)| found != name);
            if !line.contains("; Max-Age=0;") {
                cookies.push((name.to_owned(), value.to_owned()));
            }
        }
        reply
    }
}

impl Reply {
    /// Each `Set-Cookie`, whole.
    pub fn cookies(&self) -> Vec<&str> {
        self.headers.get_all("set-cookie").iter().filter_map(|value| value.to_str().ok()).collect()
    }

    #[track_caller]
    pub fn leads_to(&self, path: &str) {
        self.is(303);
        assert_eq!(self.header("location"), path);
    }
}
