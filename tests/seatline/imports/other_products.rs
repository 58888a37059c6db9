//! Made-up exports in the shapes of other products, each imported with no options.

use serde_json::json;

use super::run_sample;
use super::waitlist::all;
use crate::harness::{Fields, List, Site};

#[track_caller]
fn imported(site: &Site, list: List, name: &str) -> List {
    run_sample(site, &list, "entries", name, &[]).succeeded();
    list
}

#[test]
fn a_priority_that_is_a_place_in_line_and_a_position_of_zero_keep_their_order() {
    let site = Site::start();
    for name in ["position-zero", "getwaitlist"] {
        let launch = imported(&site, site.list("launch"), name);
        assert_eq!(
            all(&launch, "status=waiting", "email"),
            json!(["first@example.org", "second@example.org", "third@example.org"])
        );
        if name == "getwaitlist" {
            launch.entries("")[0].has(json!({"signup_time": "2026-09-01T10:00:00Z", "referral_count": 1, "tier": 0}));
            launch.entries("")[1].has(json!({"referred_by": "AAAA11111"}));
        }
    }
}

#[test]
fn a_guest_list_leaves_out_those_who_were_only_asked() {
    let site = Site::start();
    let gig = imported(&site, site.list("event").with_pool("floor", 1), "luma");

    assert_eq!(all(&gig, "", "name"), json!(["Al Going", "Bo No", "Cy Asks", "Ed Waits"]));
    assert_eq!(all(&gig, "", "status"), json!(["joined", "declined", "waiting", "waiting"]));
}

#[test]
fn an_orders_tickets_are_one_party() {
    let site = Site::start();
    let gig = imported(&site, site.list("event").with_pool("floor", 3), "eventbrite");

    assert_eq!(all(&gig, "", "status"), json!(["joined", "cancelled", "joined"]));
    gig.entries("")[0].has(json!({"name": "Al Early", "party_size": 2, "signup_time": "2026-09-14T15:00:00Z"}));
    gig.add("di").is("waiting");
}

#[test]
fn a_zones_letters_are_read_where_they_agree_with_the_lists() {
    let site = Site::start();
    for (zone, first) in [("America/Puerto_Rico", "2026-09-14T19:05:11Z"), ("Asia/Riyadh", "2026-09-14T12:05:11Z")] {
        let launch = site.list("launch");
        run_sample(&site, &launch, "entries", "gforms-zone", &[]).failed_saying("--assume AST=");
        launch.patch("", json!({"time_zone": zone})).is(200);

        assert_eq!(imported(&site, launch, "gforms-zone").entries("")[0]["signup_time"], first);
    }
}

#[test]
fn a_plan_is_no_tier_and_a_job_no_position() {
    let site = Site::start();
    let readers = imported(&site, site.list("launch"), "beehiiv");
    let staff = imported(&site, site.list("launch"), "mailchimp-job-title");

    assert_eq!((all(&readers, "", "position"), all(&staff, "", "position")), (json!([1, 2]), json!([1])));
    let export = readers.get("/export").body;
    let rows: Vec<Vec<_>> = export.lines().map(|line| line.split(',').collect()).collect();
    let column = rows[0].iter().position(|name| *name == "unsubscribed").unwrap();
    assert_eq!([rows[1][column], rows[2][column]], ["false", "true"]);
}

#[test]
fn the_preview_shows_the_head_of_the_line() {
    let site = Site::start();
    let printed = run_sample(&site, &site.list("launch"), "entries", "luma", &["--dry-run"]).succeeded();

    let head = printed.split_once("The head of the line:").unwrap().1;
    assert!(
        head.lines().nth(2).unwrap().contains("Cy Asks") && printed.contains("4 of 4 newcomers have a signup time"),
        "{printed}"
    );
}
