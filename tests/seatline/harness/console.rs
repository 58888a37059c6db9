//! A member of staff, signed in to the console.

use super::{Browser, Client, Reply, Site, address, path_of};

pub struct Console {
    pub browser: Browser,
    pub csrf: String,
}

impl Site {
    /// Adds someone who has this role on the whole site, or with `""` none, and signs them in.
    pub fn console(&self, name: &str, role: &str) -> Console {
        let (email, role) = (address(name), if role.is_empty() { "none" } else { role });
        let link = self.database.run(&["staff", "add", "--email", &email, "--name", name, "--role", role]).succeeded();
        let browser = Browser::new(&self.guest);
        browser.submit(&path_of(link.trim()), &[("password", Console::PASSWORD)]).leads_to("/staff");
        Console::new(browser)
    }
}

impl Console {
    pub const PASSWORD: &str = "plum kettle orbit sash";

    pub fn new(browser: Browser) -> Self {
        let page = browser.get("/staff").body;
        let token = page.split_once(r#"name="csrf" value=""#).and_then(|(_, rest)| rest.split_once('"'));
        Self { csrf: token.expect("a signed-in page").0.to_owned(), browser }
    }

    /// With the password that [`Site::console`] chose.
    #[track_caller]
    pub fn sign_in(client: &Client, name: &str) -> Self {
        let browser = Browser::new(client);
        browser
            .submit("/staff/sign-in", &[("email", &*address(name)), ("password", Self::PASSWORD)])
            .leads_to("/staff");
        Self::new(browser)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.browser.get(path)
    }

    /// Sends a form with the session's token in it.
    pub fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        self.browser.submit(path, &[fields, &[("csrf", &self.csrf)]].concat())
    }

    /// Sends a form as it stands on a page that was opened earlier, but for these fields.
    #[track_caller]
    pub fn send(&self, page: &Reply, action: &str, typed: &[(&str, &str)]) -> Reply {
        self.browser.submit(action, &page.edited(action, typed))
    }

    /// Sends a file, after the other fields, as a browser would.
    pub fn upload(&self, path: &str, fields: &[(&str, &str)], name: &str, content: &str) -> Reply {
        let part = |head: String, body| format!("--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n{body}\r\n");
        let fields: String = fields.iter().map(|(name, value)| part(format!("name=\"{name}\""), *value)).collect();
        let body = fields + &part(format!("name=\"file\"; filename=\"{name}\""), content) + "--edge--\r\n";
        let (path, body) = (format!("{path}?csrf={}", self.csrf), ("multipart/form-data; boundary=edge", body));
        self.browser.client().send(reqwest::Method::POST, &path, Some(body))
    }

    /// Sends a form that must work, and gives the page that it leads to.
    #[track_caller]
    pub fn follow(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let reply = self.submit(path, fields);
        reply.is(303);
        self.get(reply.header("location"))
    }
}
