//! One visitor, against the default limits.

use serde_json::json;

use crate::abuse::{join, visitor};
use crate::harness::{Fields, Site, Twilio, address, in_parallel};

const CAMPUS: &str = "203.0.113.7";
const ELSEWHERE: &str = "198.51.100.1";

fn count(statuses: &[u16], wanted: u16) -> usize {
    statuses.iter().filter(|status| **status == wanted).count()
}

#[test]
fn one_network_cannot_mail_thousands_and_gets_in_again_as_its_people_confirm() {
    let site = Site::start();
    let launch = site.list("launch");
    let campus = visitor(&launch, CAMPUS);

    let statuses = in_parallel(800, 16, |number| join(&campus, &format!("p{number}")).status);

    assert_eq!([count(&statuses, 202), count(&statuses, 429)], [750, 50]);
    join(&visitor(&launch, ELSEWHERE), "ana").is(202);
    launch.confirm("p0");
    assert_eq!(["ben", "cy"].map(|name| join(&campus, name).status), [202, 429]);
}

#[test]
fn refusals_do_not_use_up_a_networks_share() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"open": false, "limit_unconfirmed_per_ip": 2}));
    let campus = visitor(&launch, CAMPUS);
    (0..12).for_each(|_| join(&campus, "ana").is_refused("not_open"));

    launch.set(json!({"open": true}));

    join(&campus, "ana").is(202);
    assert_eq!(launch.mail_kinds("ana"), ["confirm"]);
}

#[test]
fn one_network_cannot_fill_a_restaurants_line_and_its_wifi_still_gets_in() {
    let site = Site::start();
    let door = site.list("restaurant");
    let party = |number| json!({"email": format!("p{number}@example.org"), "party_size": 2});

    let statuses = in_parallel(100, 8, |number| visitor(&door, CAMPUS).post("/join", party(number)).status);

    assert_eq!([count(&statuses, 201), count(&statuses, 429)], [60, 40]);
}

#[test]
fn one_visitor_cannot_flood_an_inbox_nor_keep_its_owner_out() {
    let site = Site::start();
    let school = site.list("admissions").with_pool("north", 1);
    let apply = |ip, child: &str| {
        let application = json!({"email": "pat@example.org", "applicant": child, "pools": ["north"]});
        visitor(&school, ip).post("/join", application).status
    };

    let statuses = Vec::from_iter((0..90).map(|number| apply(CAMPUS, &format!("Child {number}"))));

    assert!(statuses[..60].iter().all(|status| *status == 202), "the answers show nothing");
    assert_eq!([school.mails("pat").len(), school.entries("").len()], [8, 8]);
    assert_eq!(apply(ELSEWHERE, "Sam"), 202);
    school.mail("pat", "confirm");
    assert_eq!(school.mails("pat").len(), 9);
}

#[test]
fn joining_and_leaving_does_not_flood_an_inbox() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"confirm": "none"}));

    for _ in 0..30 {
        if let Some(url) = join(&visitor(&launch, CAMPUS), "ana").json()["status_url"].as_str() {
            site.guest.press(&format!("{}/leave", crate::harness::path_of(url))).is(303);
        }
    }

    assert_eq!(launch.mails("ana").len(), 8);
    join(&visitor(&launch, CAMPUS), "ana").is_refused("too_many_mails");
    join(&visitor(&launch, ELSEWHERE), "ana").is(201);
}

#[test]
fn one_network_cannot_fill_the_disk_with_what_nobody_asked_for() {
    let site = Site::start();
    let launch = site.list("launch");
    let bulky = |number| json!({"email": format!("p{number}@example.org"), "metadata": {"x": "y".repeat(8_000)}});

    let statuses = in_parallel(130, 8, |number| visitor(&launch, CAMPUS).post("/join", bulky(number)).status);

    assert_eq!([count(&statuses, 202), count(&statuses, 429)], [100, 30]);
    join(&visitor(&launch, CAMPUS), "ana").is(202);
}

#[test]
fn parties_that_were_seated_do_not_count_against_the_venues_wifi() {
    let site = Site::start();
    let door = site.list_with("restaurant", json!({"limit_unconfirmed_per_ip": 2})).with_pool("T1", 4);
    let join = |name| visitor(&door, CAMPUS).post("/join", json!({"email": address(name), "party_size": 2})).status;
    assert_eq!(["ana", "ben", "cy"].map(join), [201, 201, 429]);

    door.entry_of("ana").act("seat").is(200);

    assert_eq!(["cy", "di"].map(join), [201, 429]);
}

#[test]
fn several_visitors_cannot_keep_an_inboxs_owner_out() {
    let site = Site::start();
    let launch = site.list("launch");
    for (network, tag) in (1..=3).flat_map(|network| (0..9).map(move |tag| (network, tag))) {
        join(&visitor(&launch, &format!("192.0.2.{network}")), &format!("vic+{network}{tag}")).is(202);
    }
    assert_eq!(launch.outbox("").len(), 22);

    join(&visitor(&launch, ELSEWHERE), "vic").is(202);

    launch.confirm("vic");
    launch.entries("status=waiting")[0].has(json!({"email": "vic@example.org"}));
}

#[test]
fn one_visitor_cannot_use_up_a_numbers_texts() {
    let twilio = Twilio::start();
    let site = twilio.site(&[]);
    let lists = [(); 2].map(|()| site.list_with("launch", json!({"confirm": "sms", "region": "US"})));
    let join = |list, ip, name: &str| visitor(list, ip).post("/join", json!({"phone": "+14155550141", "name": name}));
    for number in 0..12 {
        join(&lists[number % 2], CAMPUS, &format!("Stranger {number}")).is(202);
    }
    assert_eq!(lists.iter().map(|list| list.entries("").len()).sum::<usize>(), 3);

    join(&lists[0], ELSEWHERE, "Owner").is(202);

    assert_eq!(twilio.taken(4).to(), "+14155550141");
}
