//! Copying, archiving and deleting a list.

use reqwest::Method;
use serde_json::json;

use super::{count, dated, page_of};
use crate::harness::{Fields, Site, address};

#[test]
fn a_copy_has_the_settings_templates_and_pools_with_dates_moved_by_the_wall_clock_and_no_people() {
    let site = Site::start();
    let gig = site.list_with("event", json!({"offer_window": "2h"})).with(dated("Stalls", 5, "2099-03-02T19:30:00Z"));
    gig.patch("", json!({"time_zone": "Europe/London"})).is(200);
    gig.put("/templates/joined", json!({"subject": "In", "heading": "In", "body": "Bring a coat."})).is(200);
    gig.add("ann");
    let body = json!({"slug": "summer", "name": "Summer", "shift_days": 119});

    for _ in 0..2 {
        gig.keyed("once").post("/copy", body.clone()).is(201)["settings"].has(json!({"offer_window": "2h"}));
    }

    let copy = site.existing("summer");
    copy.pool("Stalls").has(json!({"starts_at": "2099-06-29T18:30:00Z", "capacity": 5, "taken": 0}));
    assert_eq!(copy.entries("").len(), 0);
    copy.add("ben");
    copy.mail("ben", "joined").says("Bring a coat.");
    gig.post("/copy", body).is_refused("already_exists");
    site.passes_check();
}

#[test]
fn archiving_ends_waits_and_leaves_a_list_that_can_only_be_read_erased_from_or_deleted() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let [ann, ben] = ["ann", "ben"].map(|name| gig.add(name));
    assert_eq!(gig.send(Method::DELETE, "", None).status, 409);

    for _ in 0..2 {
        gig.post("/archive", json!({})).is(200);
    }

    ben.becomes("expired");
    assert_eq!(count(&gig, "wait_ended"), 1);
    site.guest.get(&ben.status_path()).says("This list has ended");
    gig.public.get("").says("This list has ended");
    gig.post("/entries", json!({"email": address("cy")})).is_refused("archived");
    gig.patch("", json!({"settings": {"archived": null, "open": true}})).is_refused("archived");
    gig.post("/announcements", json!({"subject": "Hi", "body": "Hi", "kind": "service"})).is_refused("archived");
    ann.is("joined").act("cancel").is_refused("archived");
    site.guest.press(&format!("{}/erase", ann.status_path())).is(200);

    gig.send(Method::DELETE, "", None).is(200);
    gig.get("").is(404);
    site.guest.get(&ben.status_path()).is(404);
}

#[test]
fn the_console_copies_archives_restores_and_deletes() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ann");
    let (dana, archive, delete) =
        (site.console("Dana", "owner"), page_of(&launch, "/archive"), page_of(&launch, "/delete"));
    dana.submit(&page_of(&launch, "/copy"), &[("name", "Second Wave")]).leads_to("/staff/lists/second-wave");

    dana.send(dana.get(&archive).says("It ends 1 wait"), &archive, &[("silent", "on")]).is(303);
    assert_eq!(launch.mail_kinds("ann"), ["waiting"]);
    dana.get("/staff").says("Archived");
    dana.follow(&archive, &[("intent", "restore")]).says("The list is closed");
    dana.follow(&archive, &[]);

    dana.submit(&delete, &[("slug", "second-wave")]).is_page(422);
    dana.follow(&delete, &[("slug", &launch.slug)]).says("Orbit is deleted");
    site.existing("second-wave").get("").is(200);
}
