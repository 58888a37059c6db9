//! Waitlists as other products export them.

use serde_json::json;

use super::waitlist::{all, import};
use crate::harness::{Fields, Site};

#[test]
fn pretix_has_two_columns_named_date_and_neither_is_lost() {
    let site = Site::start();
    let gig = site.list("event").with(json!({"code": "ga", "title": "Standing", "capacity": 2})).with_pool("vip", 0);
    let file = "\
Date,Name,Email,Phone number,Product,Product ID,Variation,Variation ID,Event slug,Event name,Date,Start date,End date,Language,Priority,Status,Voucher code
2026-03-01 10:00:00,Ann,ann@example.org,+49 30 1234567,Standing,1,,,gig,Gig,2026-09-01,,,en,0,Waiting for a voucher,
2026-03-02 10:00:00,Ben,ben@example.org,,Standing,1,,,gig,Gig,2026-09-01,,,en,5,Waiting for a voucher,
2026-03-03 10:00:00,Cy,cy@example.org,,Standing,1,,,gig,Gig,2026-09-01,,,en,0,Voucher assigned,AAAA
2026-03-04 10:00:00,Di,di@example.org,,Standing,1,,,gig,Gig,2026-09-01,,,en,0,Voucher redeemed,BBBB
2026-03-05 10:00:00,Ed,ed@example.org,,VIP,2,,,gig,Gig,2026-09-01,,,en,0,Voucher expired,CCCC
";
    import(&site, &gig, file, &[]);

    assert_eq!(all(&gig, "", "status"), json!(["waiting", "waiting", "invited", "joined", "expired"]));
    assert_eq!(all(&gig, "status=waiting", "name"), json!(["Ben", "Ann"]));
    gig.entries("")[0].has(json!({
        "signup_time": "2026-03-01T10:00:00Z", "metadata": {"date_2": "2026-09-01"}, "phone": "+49301234567",
        "pools": ["ga"],
    }));
    assert!(site.outbox("").is_empty());
    site.passes_check();
}

#[test]
fn each_layout_gives_the_person_their_status_and_their_time() {
    let site = Site::start();
    let questions = json!({"fields": [{"key": "size", "label": "Team size", "type": "number"}]});
    for (file, expected) in [
        (
            "Name,Email address,Phone number,Product,On list since,Status,Voucher code,Language,Priority\n\
             Ann Ng,ann@example.org,,Beta,2026-09-27T14:00:00+02:00,Waiting,,en,0",
            json!({"name": "Ann Ng", "status": "waiting"}),
        ),
        (
            "Type,Firstname,Lastname,Email,Language,Status,Date\nSOLD_OUT,Ann,Ng,ann@example.org,en,PENDING,2026-09-27 12:00",
            json!({"name": "Ann Ng", "status": "invited"}),
        ),
        (
            "Email Address,First Name,Last Name,OPTIN_TIME,OPTIN_IP,CONFIRM_TIME,CONFIRM_IP,UNSUB_TIME\n\
             ann@example.org,Ann,Ng,,192.0.2.1,2026-09-27 12:00:00,192.0.2.1,2026-10-01 08:00:00",
            json!({"consent_timestamp": "2026-09-27T12:00:00Z", "status": "waiting"}),
        ),
        (
            "Submission ID,Respondent ID,Submitted at,Where can we reach you?,Team size\n\
             a1,b2,2026-09-27 12:00:00,ann@example.org,12",
            json!({"metadata": {"size": 12}}),
        ),
        (
            "Timestamp,Email Address,\"Team\nsize\"\n2026/09/27 3:00:00 PM GMT+3,ann@example.org,\"2,5\"",
            json!({"metadata": {"size": 2.5}}),
        ),
    ] {
        let launch = site.list_with("launch", questions.clone());
        import(&site, &launch, file, &[]);

        let entry = &launch.entries("")[0];
        entry.has(expected).has(json!({"email": "ann@example.org", "signup_time": "2026-09-27T12:00:00Z"}));
        let export = launch.get("/export").body;
        assert!(!export.contains("192.0.2.1"));
        let (header, row) = export.split_once('\n').unwrap();
        let unsubscribed = header.split(',').zip(row.split(',')).find(|(name, _)| *name == "unsubscribed");
        assert_eq!(unsubscribed.unwrap().1 == "true", file.contains("UNSUB_TIME"), "{export}");
    }
}
