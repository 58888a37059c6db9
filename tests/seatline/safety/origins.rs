//! What stays of where an erased entry came from says nothing of who it was.

use serde_json::{Value, json};

use crate::harness::{Fields, Site, eventually};

#[test]
fn erasure_and_retention_drop_utm_content_and_term() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"keep_ended": "1ms"}));
    let kept = json!({"source": "newsletter", "medium": "email", "campaign": "spring-2027-01-31"});
    let mut utm = kept.clone();
    (utm["content"], utm["term"]) = (json!("sub-4471"), json!("quist"));
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| launch.add_with(name, json!({"source": "blog", "utm": utm})));

    ana.act("erase").is(200);
    ben.act("cancel").is(200);
    eventually("the entry to be anonymised", || ben.now()["email"].is_null().then_some(()));

    for (entry, utm) in [(ana, &kept), (ben, &kept), (cy, &utm)] {
        assert_eq!((&entry.now()["utm"], &entry.now()["source"]), (utm, &json!("blog")));
    }
}

#[test]
fn a_source_or_campaign_goes_only_if_it_could_say_who() {
    let site = Site::start();
    let launch = site.list("launch");
    let telling = [
        "ana@example.org",
        "mail-ana%40example.org",
        "sms +1 (415) 555-0188",
        "sms-5550123",
        "https://example.com/?subscriber=12",
        "5f2b8c1e9a7d4e3f8b6c",
        "u-3f2b8c1e-9a7d-4e3f-8b6c-1a2b3c4d5e6f",
        "for_may_quist",
    ];
    let harmless = ["may-launch", "news.example.com", "BlackFriday2027Promo", "20270131", "host stand"];

    for (number, value) in telling.iter().chain(&harmless).enumerate() {
        let utm = json!({"source": value, "medium": value, "campaign": value});
        let given = json!({"name": "May Quist", "phone": "+14155550123", "source": value, "utm": utm});
        let entry = launch.add_with(&format!("p{number}"), given);
        entry.act("erase").is(200);

        let left = if harmless.contains(value) { json!(value) } else { Value::Null };
        let now = entry.now();
        for field in [&now["source"], &now["utm"]["source"], &now["utm"]["medium"], &now["utm"]["campaign"]] {
            assert_eq!(*field, left, "{value}");
        }
    }
    let report = launch.get("/report?by=source").is(200);
    assert!(!report.to_string().contains("example.org"));
    report.has(json!({"total_signups": 13}));
}
