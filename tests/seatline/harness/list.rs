//! A list, its entries and its students, in the words of the rules.

use std::ops::Deref;

use serde_json::{Value, json};

use super::{Client, Fields, Mail, Reply, address, eventually, in_parallel, path_of};

/// As a client, it is staff under `/api/v1/lists/{slug}`.
pub struct List {
    pub slug: String,
    /// A guest under `/l/{slug}`.
    pub public: Client,
    api: Client,
    staff: Client,
    guest: Client,
}

impl Deref for List {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.api
    }
}

impl List {
    pub(super) fn new(slug: String, staff: &Client, guest: &Client) -> Self {
        let (api, public) = (staff.under(&format!("/api/v1/lists/{slug}")), guest.under(&format!("/l/{slug}")));
        Self { slug, public, api, staff: staff.clone(), guest: guest.clone() }
    }

    pub fn set(&self, settings: Value) {
        self.patch("", json!({"settings": settings})).is(200);
    }

    pub fn with_pool(self, code: &str, capacity: u32) -> Self {
        self.with(json!({"code": code, "capacity": capacity}))
    }

    pub fn with(self, pool: Value) -> Self {
        self.post("/pools", pool).is(201);
        self
    }

    pub fn pool(&self, code: &str) -> Value {
        self.get(&format!("/pools/{code}")).is(200)
    }

    /// Staff add someone, who therefore needs no confirming.
    #[track_caller]
    pub fn add(&self, name: &str) -> Entry {
        self.add_with(name, json!({}))
    }

    #[track_caller]
    pub fn add_with(&self, name: &str, mut fields: Value) -> Entry {
        fields["email"] = address(name).into();
        self.entry(self.post("/entries", fields).is(201))
    }

    /// Adds `count` people who matter only for the places that they take.
    pub fn crowd(&self, count: usize) {
        in_parallel(count, 32, |index| self.post("/entries", json!({"name": format!("Extra {index}")})).is(201));
    }

    /// A guest joins, and has yet to confirm.
    #[track_caller]
    pub fn join(&self, name: &str) -> Entry {
        self.join_with(name, json!({}))
    }

    #[track_caller]
    pub fn join_with(&self, name: &str, mut fields: Value) -> Entry {
        fields["email"] = address(name).into();
        self.public.post("/join", fields).is(202);
        self.entry_of(name)
    }

    /// A guest presses the button in their confirmation mail.
    #[track_caller]
    pub fn confirm(&self, name: &str) {
        self.guest.press(&self.mail(name, "confirm").link("confirm")).is(303);
    }

    pub fn invite(&self, count: usize) -> Value {
        self.post("/invites", json!({"count": count})).is(201)
    }

    pub fn entry(&self, first: Value) -> Entry {
        Entry { api: self.under(&format!("/entries/{}", first.text("id"))), first }
    }

    /// The entry that the latest mail to this address is about.
    #[track_caller]
    pub fn entry_of(&self, name: &str) -> Entry {
        let mail = self.mails(name).pop().expect("some mail to that address");
        self.entry(self.get(&format!("/entries/{}", mail.text("entry"))).is(200))
    }

    pub fn entries(&self, query: &str) -> Vec<Value> {
        self.all(&format!("/entries?{query}"))
    }

    /// Everything that the API shows of the list, to tell whether anything changed.
    pub fn snapshot(&self) -> Value {
        let entries = self.entries("");
        let events: Vec<_> = entries.iter().map(|entry| self.entry(entry.clone()).events()).collect();
        let mails: Vec<_> = self.outbox("").iter().map(|mail| without_deadline(Value::clone(mail))).collect();
        json!([self.get("").is(200), self.all("/pools"), entries, events, mails])
    }

    /// The list's mail, oldest first.
    pub fn outbox(&self, query: &str) -> Vec<Mail> {
        Mail::all(&self.staff, &format!("list={}&{query}", self.slug))
    }

    pub fn mails(&self, name: &str) -> Vec<Mail> {
        let to: String = url::form_urlencoded::byte_serialize(address(name).as_bytes()).collect();
        self.outbox(&format!("to={to}"))
    }

    pub fn mail_kinds(&self, name: &str) -> Vec<String> {
        self.mails(name).iter().map(|mail| mail.text("kind").to_owned()).collect()
    }

    /// The latest mail of this kind.
    #[track_caller]
    pub fn mail(&self, name: &str, kind: &str) -> Mail {
        let mail = self.mails(name).into_iter().rfind(|mail| mail["kind"] == kind);
        let Some(mail) = mail else { panic!("{name} has no `{kind}` mail, only {:?}", self.mail_kinds(name)) };
        mail
    }

    /// Puts someone on the roster and signs them in.
    pub fn student(&self, id: &str) -> Student {
        self.put(&format!("/people/{id}"), json!({"email": address(id)})).is(201);
        let token = self.post("/sign-in", json!({"person": id})).is(201).text("token").to_owned();
        Student { id: id.to_owned(), api: self.bearing(&token), token }
    }

    /// Signs an instructor or an adviser in by an emailed link, and gives their session's token.
    pub fn faculty_token(&self, name: &str) -> String {
        self.public.submit("/sign-in", &[("email", address(name))]).is_page(200);
        let link = self.mails(name).iter().rfind(|mail| mail["kind"] == "sign_in").expect("a mail").link("l");
        let signed_in =
            self.public.press(link.strip_prefix(&format!("/l/{}", self.slug)).expect("a link to this list"));
        let token = signed_in
            .cookies()
            .into_iter()
            .find_map(|cookie| cookie.strip_prefix("seatline_session=")?.split(';').next());
        token.expect("a session").to_owned()
    }

    pub fn students(&self, count: usize) -> Vec<Student> {
        in_parallel(count, 32, |index| self.student(&format!("s{index}")))
    }
}

/// An entry, seen by staff. Indexing it reads the entry as it was first seen.
pub struct Entry {
    pub api: Client,
    first: Value,
}

impl Deref for Entry {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.first
    }
}

impl Entry {
    pub fn now(&self) -> Value {
        self.api.get("").is(200)
    }

    #[track_caller]
    pub fn is(&self, status: &str) -> &Self {
        self.now().has(json!({"status": status}));
        self
    }

    #[track_caller]
    pub fn is_waiting_at(&self, position: u32) -> &Self {
        self.now().has(json!({"status": "waiting", "position": position}));
        self
    }

    #[track_caller]
    pub fn becomes(&self, status: &str) -> Value {
        eventually(&format!("the entry to be {status}"), || Some(self.now()).filter(|entry| entry["status"] == status))
    }

    pub fn act(&self, action: &str) -> Reply {
        self.api.post(&format!("/{action}"), json!({}))
    }

    pub fn events(&self) -> Vec<Value> {
        self.api.all("/events")
    }

    pub fn history(&self) -> Vec<String> {
        self.events().iter().map(|event| event.text("kind").to_owned()).collect()
    }

    pub fn status_path(&self) -> String {
        path_of(self.text("status_url"))
    }
}

/// As a client, it carries the student's token under `/api/v1/lists/{slug}`.
pub struct Student {
    pub id: String,
    pub token: String,
    api: Client,
}

impl Deref for Student {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.api
    }
}

impl Student {
    pub fn enroll(&self, pools: &[&str]) -> Reply {
        self.post("/entries", json!({"pools": pools}))
    }

    pub fn wait_for(&self, pools: &[&str]) -> Reply {
        self.post("/entries", json!({"pools": pools, "wait": true}))
    }

    pub fn act(&self, entry: &Value, action: &str, body: Value) -> Reply {
        self.post(&format!("/entries/{}/{action}", entry.text("id")), body)
    }

    /// The codes in which they hold seats.
    pub fn seats(&self) -> Vec<Value> {
        let me = self.get("/me").is(200);
        me.list("entries").iter().flat_map(|entry| entry.list("granted")).cloned().collect()
    }
}

/// An offer that has yet to go out shows the deadline that it would have if it went now, which moves with the clock.
fn without_deadline(mut mail: Value) -> Value {
    for part in ["text", "html"] {
        let Some((before, rest)) = mail[part].as_str().and_then(|text| text.split_once("held until ")) else {
            continue;
        };
        mail[part] = json!([before, rest.split_once('.').map(|(_, after)| after)]);
    }
    mail
}
