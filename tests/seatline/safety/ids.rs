//! An id names one thing for ever.

use serde_json::{Value, json};

use crate::harness::{Database, Fields, List, Site};

/// The ids of an entry, its person and its events, and those in the list's activity.
fn ids_of(list: &List, entry: &Value) -> Vec<String> {
    let (events, activity) = (list.entry(entry.clone()).events(), list.all("/activity"));
    let records = [entry, &activity[0]].into_iter().chain(&events).map(|record| record.text("id"));
    records.chain([entry.text("person")]).map(str::to_owned).collect()
}

#[test]
fn after_a_restore_a_lost_id_names_nobody_and_a_kept_one_still_works() {
    let secret = ("SEATLINE_SECRET", "the-same-secret-before-and-after-it".to_owned());
    let [mut first, mut second] = [Database::new(), Database::new()];
    first.environment.push(secret.clone());
    second.environment.push(secret);
    let site = Site::start_on(first, &[]);
    let launch = site.list("launch");
    let kept = launch.add("ana");
    let backup = site.database.data_folder().join("copy.tar.gz").display().to_string();
    site.database.run(&["backup", &backup]).succeeded();
    let lost = launch.add("ben");
    let lost_ids = ids_of(&launch, &lost);

    second.run(&["restore", &backup]).succeeded();
    let restored = Site::start_on(second, &[]);
    let launch = restored.existing(&launch.slug);
    let newcomer = launch.add("cy");

    assert_eq!(newcomer["number"], lost["number"]);
    assert!(ids_of(&launch, &newcomer).iter().all(|id| !lost_ids.contains(id)), "{lost_ids:?}");
    launch.post(&format!("/entries/{}/erase", lost.text("id")), json!({})).is(404);
    launch.post(&format!("/people/{}/erase", lost.text("person")), json!({})).is(404);
    newcomer.now().has(json!({"erased": false}));
    launch.get(&format!("/entries/{}", kept.text("id"))).is(200).has(json!({"person": kept["person"]}));
}

#[test]
fn an_entry_has_the_same_id_everywhere_and_after_a_restart() {
    let mut site = Site::start();
    let launch = site.list("launch");
    let ana = launch.add("ana");
    site.restart();
    let ben = launch.add_with("ben", json!({"referred_by": ana["referral_code"]}));

    ben.has(json!({"referrer": ana["id"]}));
    assert_eq!(launch.mails("ana")[0]["entry"], ana["id"]);
    assert!(launch.all("/activity").iter().any(|deed| deed["entry"] == ben["id"]));
    let export = launch.get("/export").body;
    assert!(
        [&ana, &ben].iter().all(|entry| export.contains(entry.text("id")) && export.contains(entry.text("person")))
    );
}
