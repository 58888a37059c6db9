//! Erasure, retention and consent, down to the bytes that are stored.

use serde_json::{Value, json};

use crate::harness::{Entry, Fields, List, MailServer, Site, eventually, in_parallel, path_of};

fn personal(word: &str) -> Value {
    json!({
        "name": format!("{word} Name"), "applicant": format!("{word} Child"), "entry_reason": format!("{word} rang"),
        "consent_given": true, "consent_text": format!("{word} agrees"), "client_ip": "203.0.113.7", "source": "radio",
        "metadata": {"diet": format!("{word} nuts"), "story": format!("{word} ").repeat(300)},
    })
}

fn list_with_a_field(site: &Site, preset: &str) -> List {
    site.list_with(preset, json!({"fields": [{"key": "diet", "label": "Diet"}]}))
}

#[track_caller]
fn becomes_erased(entry: &Entry) -> Value {
    eventually("the entry to be anonymised", || Some(entry.now()).filter(|entry| entry["erased"] == true))
}

#[test]
fn nothing_of_an_erased_guest_is_left_in_the_database() {
    let smtp = MailServer::start();
    smtp.answer_next("550 The mailbox of ZephyrineQuist is closed");
    let site = Site::start_with(&["--smtp-url", &smtp.url()]);
    let gig = list_with_a_field(&site, "event").with_pool("floor", 1).with_pool("balcony", 1);
    let mut fields = personal("Zephyrine");
    (fields["email"], fields["phone"]) = ("zephyrine@example.org".into(), "+14155550177".into());
    fields["pools"] = json!(["floor"]);
    let first = gig.entry(gig.keyed("once").post("/entries", fields.clone()).is(201));
    eventually("the refusal", || site.outbox("state=failed").pop());
    let entry = gig.entry(first.api.post("/swap", json!({"pools": ["balcony"], "reason": "Zephyrine asked"})).is(201));
    entry.api.patch("", json!({"metadata": {"diet": "Zephyrine eggs"}})).is(200);
    let next = gig.add_with("next", json!({"pools": ["balcony"]}));
    let traces = ["zephyrine", "4155550177", first.text("ip_hash")];
    assert_eq!(site.database.traces(traces), traces);

    let erased = entry.api.post("/erase", json!({"reason": "Zephyrine wrote in"})).is(200);

    erased.has(json!({"status": "cancelled", "erased": true, "email": null, "metadata": {}, "source": "radio"}));
    assert_eq!(site.database.traces(traces), [""; 0]);
    let replayed = gig.keyed("once").post("/entries", fields);
    assert!(replayed.status == 201 && !replayed.body.to_lowercase().contains("zephyrine"));
    site.guest.get(&entry.status_path()).is(404);
    next.is("invited");
    site.passes_check();
}

#[test]
fn no_copy_survives_in_pages_that_were_split_and_rewritten() {
    let site = Site::start();
    let launch = list_with_a_field(&site, "launch");
    let word = |index: usize| format!("w{}q{index}x", index * 7_919 % 1_000);
    let entries = in_parallel(600, 16, |index| {
        let fields = json!({"name": word(index), "entry_reason": word(index), "metadata": {"diet": word(index)}});
        launch.add_with(&word(index), fields)
    });
    let erased: Vec<_> = (0..600).filter(|index| index % 3 > 0).collect();

    in_parallel(erased.len(), 16, |index| entries[erased[index]].act("erase").is(200));

    let kept: Vec<_> = (0..600).step_by(3).map(word).collect();
    assert_eq!(site.database.traces((0..600).map(word)), kept);
}

#[test]
fn a_guest_downloads_and_erases_all_of_their_entries_from_an_ended_one() {
    let site = Site::start();
    let launch = site.list("launch");
    let left = launch.add_with("ann", json!({"metadata": {"team": "Red"}, "entry_reason": "Rang us"}));
    left.act("cancel").is(200);
    let (again, ben, status) = (launch.add("ann"), launch.add("ben"), left.status_path());
    assert!(site.guest.get(&status).links().contains(&format!("{status}/data")));

    let download = site.guest.get(&format!("{status}/download"));
    assert!(download.header("content-disposition").starts_with("attachment") && !download.body.contains("ben@"));
    let data = download.is(200);
    data["person"].has(json!({"email": "ann@example.org"}));
    data["entries"][0].has(json!({"status": "cancelled", "metadata": {"team": "Red"}}));
    data["entries"][0]["events"][0].has(json!({"note": "Rang us"}));
    data["entries"][1].has(json!({"position": 1}));

    let question = site.guest.get(&format!("{status}/erase"));
    question.says("You also give up your place");
    again.is("waiting");
    site.guest.press(&question.actions()[0]).says("Your data is erased");

    ben.is_waiting_at(1);
    site.guest.get(&again.status_path()).is(404);
    assert_eq!(site.database.traces(["ann@", "rang us"]), [""; 0]);
    assert_ne!(launch.join("ann")["person"], left["person"]);
}

#[test]
fn a_link_for_an_address_that_was_only_typed_reaches_no_earlier_entry() {
    let site = Site::start();
    let door = site.list("restaurant").with_pool("table", 1);
    let earlier = door.add_with("ann", json!({"name": "Ann Earlier", "metadata": {"allergy": "nuts"}}));
    earlier.act("cancel").is(200);
    let joined = door.public.post("/join", json!({"email": "ann@example.org", "party_size": 2})).is(201);
    let status = path_of(joined.text("status_url"));

    let download = site.guest.get(&format!("{status}/download"));
    site.guest.press(&format!("{status}/erase")).is(200);

    assert!(download.status == 200 && !download.body.contains("Earlier") && !download.body.contains("nuts"));
    earlier.now().has(json!({"erased": false, "name": "Ann Earlier"}));
}

#[test]
fn a_student_outlasts_an_erased_entry_but_not_their_own_erasure() {
    let site = Site::start();
    let term = site.list("term").with_pool("A", 1).with_pool("B", 1);
    let student = term.student("zephyrine");
    term.post("/people/zephyrine/overrides", json!({"rule": "hold", "reason": "Zephyrine paid"})).is(201);
    let dropped = term.entry(student.enroll(&["A"]).is(201));

    assert!(!dropped.act("erase").body.contains("zephyrine"));
    student.enroll(&["B"]).is(201);

    term.post("/people/zephyrine/erase", json!({})).is(200).has(json!({"email": null}));
    student.get("/me").is(401);
    term.pool("B").has(json!({"taken": 0}));
    assert_eq!(site.database.traces(["zephyrine"]), [""; 0]);
    site.passes_check();
}

#[test]
fn retention_anonymises_what_is_due_and_moves_nobody() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 1);
    let (seated, waiting, left) = (gig.add("seated"), gig.add("waiting"), gig.add_with("left", personal("Left")));
    let unconfirmed = gig.join("unconfirmed");
    left.act("cancel").is(200);
    let figures = || {
        let report = gig.get("/report").is(200);
        ["total_signups", "total_waiting", "invited", "accepted", "avg_wait_seconds"].map(|name| report[name].clone())
    };
    let before = figures();

    gig.set(json!({"keep_ended": "1s", "keep_unconfirmed": "1s"}));
    becomes_erased(&left).has(json!({"email": null, "source": "radio", "entry_reason": null}));
    becomes_erased(&unconfirmed).has(json!({"status": "cancelled", "cancel_reason": "retention"}));
    seated.now().has(json!({"erased": false}));

    gig.set(json!({"keep_joined": "1s"}));
    becomes_erased(&seated).has(json!({"status": "joined", "granted": ["floor"]}));
    waiting.is_waiting_at(1);
    assert!(before[0].is_u64() && figures() == before);
    let addresses = ["seated@", "waiting@", "left@", "unconfirmed@"];
    eventually("only one address to be left", || (site.database.traces(addresses) == ["waiting@"]).then_some(()));
    site.passes_check();
}

#[test]
fn a_list_that_is_older_than_retention_has_no_schedule() {
    let mut site = Site::start();
    let launch = site.list("launch");
    launch.get("").is(200)["settings"]
        .has(json!({"keep_unconfirmed": "7d", "keep_ended": "60d", "keep_joined": "365d"}));
    site.server.stop();

    site.database.execute(r#"UPDATE lists SET settings = '{"open": true}'"#);
    site.restart();

    launch.set(json!({"paused": true}));
    launch.get("").is(200)["settings"].has(json!({"keep_unconfirmed": null, "keep_ended": null, "keep_joined": null}));
    launch.public.get("/privacy").says("Until you, or the organiser, erase it.");
}

#[test]
fn news_of_moving_up_is_owed_only_to_those_who_consented() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(20);

    for (name, consent) in [("ann", true), ("ben", false)] {
        let referrer = launch.add_with(name, json!({"consent_given": consent}));
        launch.add_with(&format!("friend-of-{name}"), json!({"referred_by": referrer["referral_code"]}));

        launch.mail(name, "moved_up").has(json!({"owed": consent}));
        launch.mail(name, "waiting").has(json!({"owed": true}));
    }
}
