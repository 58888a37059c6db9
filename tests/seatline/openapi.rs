//! The OpenAPI document is complete, and true of what the server really sends.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Fields, Reply, Site};

const ROUTES: &str = "
    GET /healthz, GET /readyz, POST /api/v1/lists, GET L, PATCH L,
    POST L/pools, GET L/pools, GET L/pools/{code}, PATCH L/pools/{code}, POST L/pools/{code}/release,
    PUT L/people/{id}, POST L/sign-in, GET L/me, GET L/report, POST L/invites, POST L/redeem,
    POST L/entries, GET L/entries, GET L/entries/{id}, PATCH L/entries/{id}, GET L/entries/{id}/events,
    POST L/entries/{id}/accept, POST L/entries/{id}/decline, POST L/entries/{id}/cancel, POST L/entries/{id}/finish,
    POST L/entries/{id}/disqualify, POST L/entries/{id}/reinstate, POST L/entries/{id}/extend, POST L/entries/{id}/swap,
    POST L/entries/{id}/erase,
    GET /l/{slug}, POST /l/{slug}/join, GET /confirm/{token}, POST /confirm/{token},
    GET /status/{token}, POST /status/{token}/leave,
    GET /offer/{token}, POST /offer/{token}/accept, POST /offer/{token}/decline";

struct Document {
    root: Value,
    /// For each kind of object met, known by its documented fields, those that no answer has had yet.
    unseen: BTreeMap<Vec<String>, BTreeSet<String>>,
}

impl Document {
    fn of(site: &Site) -> Self {
        Self { root: site.guest.get("/api/v1/openapi.json").is(200), unseen: BTreeMap::new() }
    }

    fn operations(&self) -> impl Iterator<Item = (String, &String, &Value)> {
        members(&self.root["paths"]).flat_map(|(path, item)| {
            members(item).map(move |(method, operation)| (method.to_uppercase(), path, operation))
        })
    }

    fn target(&self, reference: &str) -> Option<&Value> {
        self.root.pointer(reference.strip_prefix('#')?)
    }

    /// The schema with its reference followed and its `allOf` merged.
    fn flattened(&self, schema: &Value) -> Value {
        if let Some(reference) = schema["$ref"].as_str() {
            return self.flattened(self.target(reference).expect("a reference that resolves"));
        }
        let Some(parts) = schema["allOf"].as_array() else { return schema.clone() };
        let parts: Vec<_> = parts.iter().map(|part| self.flattened(part)).collect();
        let properties = parts.iter().flat_map(|part| members(&part["properties"]));
        let properties: Value = properties.map(|(name, schema)| (name, schema.clone())).collect();
        let required: Vec<_> = parts.iter().flat_map(|part| items(&part["required"])).collect();
        json!({"type": "object", "properties": properties, "required": required})
    }

    fn validate(&mut self, schema: &Value, value: &Value) -> Result<(), String> {
        let schema = self.flattened(schema);
        if let Some(choices) = schema["oneOf"].as_array() {
            let fitting = choices.iter().filter(|choice| self.validate(choice, value).is_ok()).count();
            return require(fitting == 1, || format!("{value} fits {fitting} of {schema}"));
        }
        if schema == json!({}) {
            return Ok(());
        }
        let is_of = |kind: &Value| match kind.as_str().unwrap_or_default() {
            "null" => value.is_null(),
            "boolean" => value.is_boolean(),
            "integer" => value.is_i64(),
            "number" => value.is_number(),
            "string" => value.is_string(),
            "array" => value.is_array(),
            "object" => value.is_object(),
            _ => false,
        };
        require(is_of(&schema["type"]) || items(&schema["type"]).any(is_of), || format!("{value} is not {schema}"))?;
        let is_listed = schema["enum"].as_array().is_none_or(|words| words.contains(value));
        require(is_listed, || format!("{value} is not in {schema}"))?;
        items(value).try_for_each(|item| self.validate(&schema["items"], item))?;
        if !value.is_object() || schema["properties"].is_null() {
            return Ok(());
        }
        for name in items(&schema["required"]).filter_map(Value::as_str) {
            require(value.get(name).is_some(), || format!("`{name}` is missing from {value}"))?;
        }
        let names: Vec<_> = members(&schema["properties"]).map(|(name, _)| name.clone()).collect();
        for (name, field) in members(value) {
            require(names.contains(name), || format!("`{name}` is not documented"))?;
            self.validate(&schema["properties"][name], field).map_err(|fault| format!("{name}: {fault}"))?;
            self.unseen.entry(names.clone()).or_insert_with(|| names.iter().cloned().collect()).remove(name);
        }
        Ok(())
    }

    /// Asserts that the answer is one that its operation documents, and gives its JSON.
    #[track_caller]
    fn describes(&mut self, reply: Reply, status: u16) -> Value {
        let value = reply.is(status);
        let is_route = |method: &str, path: &str| {
            let route = format!("{method} {path}");
            let (ours, theirs) = (route.split('/'), reply.request.split('?').next().unwrap_or_default().split('/'));
            ours.clone().count() == theirs.clone().count()
                && ours.zip(theirs).all(|(a, b)| a == b || a.starts_with('{'))
        };
        let (.., operation) =
            self.operations().find(|(method, path, _)| is_route(method, path)).expect("a documented route");
        let responses = &operation["responses"];
        let response = responses.get(status.to_string()).or(responses.get("default").filter(|_| status >= 400));
        let content_type = reply.header("content-type").split(';').next().unwrap_or_default();
        let Some(content) = response.and_then(|response| response["content"].get(content_type)).cloned() else {
            panic!("{} does not document {status} as {content_type}", reply.request)
        };
        if content_type.ends_with("json") {
            assert_eq!(self.validate(&content["schema"], &value), Ok(()), "{}", reply.request);
        }
        value
    }
}

fn require(condition: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise()) }
}

fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn references(value: &Value) -> Vec<&str> {
    let inner = members(value).map(|(_, member)| member).chain(items(value)).flat_map(references);
    value["$ref"].as_str().into_iter().chain(inner).collect()
}

#[test]
fn every_route_of_the_contract_is_documented_and_every_reference_resolves() {
    let document = Document::of(&Site::start());

    let documented: Vec<_> = document.operations().map(|(method, path, _)| format!("{method} {path}")).collect();
    for route in ROUTES.split(',').map(|route| route.trim().replace(" L", " /api/v1/lists/{slug}")) {
        assert!(documented.contains(&route), "{route} is not documented");
    }
    let ids: BTreeSet<_> = document.operations().map(|(.., operation)| operation.text("operationId")).collect();
    assert_eq!(ids.len(), documented.len());
    let (resolved, dangling): (Vec<_>, Vec<_>) =
        references(&document.root).into_iter().partition(|reference| document.target(reference).is_some());
    assert!(!resolved.is_empty() && dangling.is_empty(), "{dangling:?}");
}

#[test]
fn every_documented_route_exists_and_is_locked_if_it_says_so() {
    let site = Site::start();
    let document = Document::of(&site);

    for (method, path, operation) in document.operations() {
        let (method, path) = (Method::from_bytes(method.as_bytes()).unwrap(), path.replace(['{', '}'], ""));
        let reply = site.guest.wanting_json().send(method, &path, None);

        assert_eq!(reply.status == 401, operation.get("security").is_some(), "{}", reply.request);
        assert!(reply.status != 405 && !reply.body.contains("no such page"), "{}", reply.request);
    }
}

#[test]
fn real_answers_have_exactly_the_documented_fields() {
    let site = Site::start();
    let (mut document, script) = (Document::of(&site), site.guest.wanting_json());
    let settings = json!({"accent_color": "#b4532a", "opens_at": "2020-01-06T09:00:00Z", "consent_text": "Yes."});
    let gig = site.list_with("event", settings);
    let meeting = json!({
        "days": ["mon"], "start": "10:00", "end": "10:50", "from": "2099-01-12", "until": "2099-04-30", "location": "Hall",
    });
    let pool = json!({"code": "A", "capacity": 0, "meetings": [meeting], "credits": {"min": 1, "max": 2.5}});
    let utm = json!({"source": "a", "medium": "b", "campaign": "c", "term": "d", "content": "e"});

    document.describes(site.staff.post("/api/v1/lists", json!({"slug": "b", "name": "B", "preset": "clinic"})), 201);
    document.describes(gig.post("/pools", pool), 201);
    document.describes(gig.post("/pools", json!({"code": "B", "capacity": null, "credits": 4})), 201);
    let ann =
        json!({"email": "ann@example.org", "pools": ["A"], "utm": utm, "consent_given": true, "metadata": {"a": 1}});
    let ann = gig.entry(document.describes(gig.post("/entries", ann), 201));
    let ben = json!({"email": "ben@example.org", "pools": ["A"], "referred_by": ann["referral_code"]});
    document.describes(gig.public.post("/join", ben), 202);
    document.describes(gig.public.post("/join", json!({"email": "ben@"})), 422);
    let confirm = gig.mail("ben", "confirm").link("confirm");
    document.describes(script.press(&confirm), 200);
    document.describes(ann.api.patch("", json!({"priority_boost": 1, "tier": -1, "reason": "Press"})), 200);
    document.describes(gig.post("/invites", json!({"entries": [ann["id"]]})), 201);
    document.describes(gig.post("/pools/A/release", json!({"count": 2})), 200);
    let [anns, bens] = ["ann", "ben"].map(|name| gig.mail(name, "offer").link("offer"));
    document.describes(script.press(&format!("{anns}/accept")), 200);
    document.describes(gig.entry_of("ben").act("cancel"), 200);
    for visitor in [&script, &site.guest] {
        document.describes(visitor.get(&ann.status_path()), 200);
        document.describes(visitor.get(&bens), 410);
        document.describes(visitor.press(&format!("{bens}/accept")), 410);
        document.describes(visitor.press(&format!("{bens}/decline")), 410);
    }
    document.describes(ann.api.post("/swap", json!({"pools": ["B"]})), 201);
    document.describes(ann.act("finish"), 409);
    document.describes(gig.post("/entries", json!({"email": "nonsense"})), 422);
    let file = Some(("text/csv", "email,status\nbo@example.org,lurking\n".to_owned()));
    document.describes(gig.send(Method::POST, "/import", file), 422);
    document
        .describes(site.list("restaurant").public.post("/join", json!({"phone": "4155550123", "party_size": 2})), 201);
    let cy = gig.student("cy");
    document.describes(gig.put("/people/cy", json!({"email": "cy@example.org", "max_credits": 18})), 200);
    document.describes(gig.post("/sign-in", json!({"person": "cy"})), 201);
    document.describes(cy.post("/entries", json!({"wants": {"day": ["mon"]}})), 201);
    document.describes(cy.get("/me"), 200);
    document.describes(ann.api.patch("", json!({"name": "Ann"})), 200);
    document.describes(ann.api.get("/events"), 200);
    gig.set(json!({"max_offers": 2}));
    document.describes(gig.get("/activity"), 200);
    document.describes(gig.post("/people/cy/overrides", json!({"rule": "hold", "pool": "A"})), 201);
    document.describes(gig.get("/people/cy/events"), 200);
    for path in ["", "/pools", "/entries", "/report?by=utm_term", "/report?format=csv"] {
        document.describes(gig.get(path), 200);
    }
    let raffle = site.list("event").with_pool("A", 0);
    raffle.add_with("di", json!({"party_size": 3, "tier": -1}));
    let ed = raffle.add("ed");
    ed.api.patch("", json!({"weight": 2})).is(200);
    for (step, status) in [("/draw", 201), ("/draw/close", 200), ("/draw/run", 200)] {
        raffle.post(step, json!({})).is(status);
    }
    raffle.post("/pools/A/release", json!({"count": 1})).is(200);
    document.describes(ed.api.get("/events"), 200);
    for path in ["/api/v1/lists", "/api/v1/outbox", "/healthz", "/readyz"] {
        document.describes(site.staff.get(path), 200);
    }

    let never_sent: Vec<_> = document.unseen.values().flatten().collect();
    assert!(never_sent.is_empty(), "documented, and in no answer: {never_sent:?}");
}

#[test]
fn anyone_can_browse_every_documented_route() {
    let site = Site::start();
    let (document, index) = (Document::of(&site), site.guest.get("/api/docs"));

    for (method, path, operation) in document.operations() {
        let anchor = format!("#{}", operation.text("operationId"));
        let Some(link) = index.links().into_iter().find(|link| link.ends_with(&anchor)) else { panic!("no {anchor}") };
        assert!(site.guest.get(&link).is_page(200).body.contains(&format!("<b>{method}</b> {path}<")), "{link}");
    }
    site.guest.get("/api/docs/lists").says("settings.offer_window").says("Idempotency-Key").says("-X PATCH");
    site.guest.get("/api/docs/nonsense").is(404);
}
