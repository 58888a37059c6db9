use serde_json::json;

use crate::harness::{Fields, Site};

#[test]
fn sites_are_saved_as_origins_however_they_were_typed() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let path = format!("/staff/lists/{}/embed", launch.slug);

    dana.follow(
        &path,
        &[("allowed_origins", "Orbit.example\r\nhttps://orbit.example:443/join?a=1\r\nhttp://localhost:3000/")],
    );
    dana.submit(&path, &[("allowed_origins", "*.orbit.example")]).is_page(422).says("must name sites in full");

    launch.get("").is(200)["settings"]
        .has(json!({"allowed_origins": ["http://localhost:3000", "https://orbit.example"]}));
}

#[test]
fn the_form_has_the_lists_own_fields_and_their_text_stays_text() {
    let site = Site::start();
    let hostile = "</label><img src=x onerror=alert(1)>";
    let fields = json!([{"key": "needs", "label": hostile, "type": "long_text"}]);
    let gig = site.list_with("event", json!({"consent_text": hostile, "fields": fields})).with_pool("floor", 9);
    let gig = gig.with(json!({"code": "box", "capacity": 2, "title": hostile}));

    let form = gig.public.get("/embed");

    assert_eq!(form.input("party_size").get("value").as_deref(), Some("1"));
    assert_eq!(form.tags("textarea")[0].get("name").as_deref(), Some("metadata.needs"));
    assert!(form.body.matches(r#"name="pools""#).count() == 2 && form.tags("img").is_empty(), "{}", form.body);
    let screen = site.console("Dana", "manager").get(&format!("/staff/lists/{}/embed", gig.slug));
    assert!(screen.says("party_size").tags("img").is_empty());
    gig.set(json!({"open": false}));
    assert!(gig.public.get("/embed").says("closed").tags("form").is_empty());
}

#[test]
fn limits_are_set_and_lifted_by_a_form() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("Dana", "manager"));
    let path = format!("/staff/lists/{}/protection", launch.slug);

    dana.follow(&path, &[("limit_per_ip", "500"), ("referral_burst", "9"), ("turnstile", "on")])
        .says("does nothing until");
    dana.submit(&path, &[("limit_per_ip", "0")]).is_page(422);

    let settings = json!({"limit_per_ip": 500, "limit_per_address": null, "referral_burst": 9, "turnstile": true});
    launch.get("").is(200)["settings"].has(settings);
}
