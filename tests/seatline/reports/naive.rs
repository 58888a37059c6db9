//! Every figure worked out the slow way, from each entry and its timeline as the API shows them.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde_json::{Value, json};

use crate::harness::{Fields, List, in_parallel};

/// A signup, a wait or an offer.
struct Item {
    entry: Value,
    at: Timestamp,
    pools: Vec<Value>,
    channel: Value,
    counts_in: Vec<&'static str>,
    wait: Option<f64>,
}

pub struct Naive {
    items: Vec<Item>,
    zone: TimeZone,
}

const COUNTS: &str = "total_signups total_waiting total_confirmed total_served total_joined expedited invited accepted \
                      declined expired withdrawn open_offers referred referrals_converted";

fn time(value: &Value, field: &str) -> Timestamp {
    value.text(field).parse().expect("an instant")
}

fn items_of(entry: &Value, events: &[Value]) -> Vec<Item> {
    let was = |statuses: &[&str]| events.iter().any(|event| statuses.contains(&event.text("status")));
    let (is_confirmed, is_referred) = (was(&["waiting", "invited", "joined"]), !entry["referred_by"].is_null());
    let is_favour = |event: &Value| {
        event["priority_boost"].as_i64() > Some(0)
            || event["reason_code"] == "chosen" && event["position_before"].as_i64() > Some(1)
    };
    let counts = [
        ("total_signups", true),
        ("total_waiting", entry["status"] == "waiting"),
        ("total_confirmed", is_confirmed),
        ("total_served", was(&["invited", "joined"])),
        ("total_joined", was(&["joined"])),
        ("expedited", events.iter().any(is_favour)),
        ("referred", is_referred),
        (
            "referrals_converted",
            is_referred && is_confirmed && entry["referral_hold"].is_null() && entry["status"] != "disqualified",
        ),
    ];
    let named = entry["pools"].as_array().filter(|pools| !pools.is_empty());
    let pools = named.or(events.iter().rev().find_map(|event| event["granted"].as_array()));
    let channel = json!((was(&["invited"]) && !entry["email"].is_null()).then_some("email"));
    let item = |at, counts_in, wait| Item {
        entry: entry.clone(),
        at,
        pools: pools.cloned().unwrap_or(vec![Value::Null]),
        channel: channel.clone(),
        counts_in,
        wait,
    };
    let signup = time(entry, "signup_time");
    let mut items = vec![item(signup, counts.iter().filter(|(_, is)| *is).map(|(name, _)| *name).collect(), None)];
    if let Some(served) = events.iter().find(|event| !event["granted"].is_null()).map(|event| time(event, "at")) {
        items.push(item(served, vec![], Some((served.as_millisecond() - signup.as_millisecond()) as f64 / 1_000.0)));
    }
    for (index, offer) in events.iter().enumerate().filter(|(_, event)| event["kind"] == "invited") {
        let end = events[index..].iter().find(|event| event["status"] != "invited");
        let outcome = match end.map(|event| event.text("kind")) {
            None => "open_offers",
            Some("joined") => "accepted",
            Some("declined") => "declined",
            Some("lapsed" | "expired") => "expired",
            Some(_) => "withdrawn",
        };
        let pools = offer.list("granted").to_vec();
        items.push(Item { pools, ..item(time(offer, "at"), vec!["invited", outcome], None) });
    }
    items
}

fn figures(items: &[&Item]) -> BTreeMap<&'static str, Option<f64>> {
    let count = |name| items.iter().filter(|item| item.counts_in.contains(&name)).count() as f64;
    let rate = |part, whole| (count(whole) > 0.0).then(|| count(part) / count(whole));
    let mut waits: Vec<_> = items.iter().filter_map(|item| item.wait).collect();
    waits.sort_by(f64::total_cmp);
    let percentile = |share: f64| {
        let rank = waits.len().checked_sub(1)? as f64 * share;
        Some(waits[rank as usize] * (1.0 - rank.fract()) + waits[rank.ceil() as usize] * rank.fract())
    };
    let measures = [
        ("offer_acceptance_rate", rate("accepted", "invited")),
        ("referral_conversion_rate", rate("referrals_converted", "referred")),
        ("avg_wait_seconds", (!waits.is_empty()).then(|| waits.iter().sum::<f64>() / waits.len() as f64)),
        ("median_wait_seconds", percentile(0.5)),
        ("p90_wait_seconds", percentile(0.9)),
    ];
    COUNTS.split_whitespace().map(|name| (name, Some(count(name)))).chain(measures).collect()
}

#[track_caller]
fn assert_figures(reported: &Value, items: &[&Item], query: &str) {
    for (name, expected) in figures(items) {
        let agrees = match (reported.get(name).expect("every figure").as_f64(), expected) {
            (Some(found), Some(expected)) => (found - expected).abs() < 0.001,
            (found, expected) => found == expected,
        };
        assert!(agrees, "{query}: {name} should be {expected:?} in {reported}");
    }
}

impl Naive {
    pub fn of(list: &List) -> Self {
        let entries = list.entries("");
        let items = in_parallel(entries.len(), 4, |index| {
            items_of(&entries[index], &list.entry(entries[index].clone()).events())
        });
        let zone = TimeZone::get(list.get("").is(200).text("time_zone")).expect("a zone");
        Self { items: items.into_iter().flatten().collect(), zone }
    }

    fn keys(&self, item: &Item, by: &str) -> Vec<Value> {
        let (entry, date) = (&item.entry, self.zone.to_datetime(item.at).date());
        let monday = date.saturating_sub(i64::from(date.weekday().to_monday_zero_offset()).days());
        vec![match by {
            "pool" => return item.pools.clone(),
            "day" => json!(date.to_string()),
            "week" => json!(monday.to_string()),
            "month" => json!(date.strftime("%Y-%m-01").to_string()),
            "source" if entry["source"].is_null() => entry["utm"]["source"].clone(),
            "source" => entry["source"].clone(),
            "tier" => json!(entry["tier"].to_string()),
            "channel" => item.channel.clone(),
            "metadata.team" => entry["metadata"]["team"].clone(),
            utm => entry["utm"][utm.trim_start_matches("utm_")].clone(),
        }]
    }

    /// By every dimension, between these dates.
    #[track_caller]
    pub fn agrees_with(&self, list: &List, [from, until]: [&str; 2]) {
        let is_within = |item: &&Item| (from..=until).contains(&&*self.zone.to_datetime(item.at).date().to_string());
        let items: Vec<_> = self.items.iter().filter(is_within).collect();
        let dimensions =
            "day week month source campaign utm_source utm_medium utm_term utm_content tier pool channel metadata.team";
        for by in dimensions.split(' ') {
            let query = format!("/report?by={by}&from={from}&until={until}");
            let report = list.get(&query).is(200);
            assert_figures(&report, &items, &query);
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for item in &items {
                self.keys(item, by).iter().for_each(|key| groups.entry(key.to_string()).or_default().push(*item));
            }
            assert_eq!(report.list("groups").len(), groups.len(), "{query}: {report}");
            for group in report.list("groups") {
                assert_figures(group, &groups.remove(&group["key"].to_string()).unwrap_or_default(), &query);
            }
        }
    }
}
