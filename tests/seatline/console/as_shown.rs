//! What was shown is what is done: a form saves only what was edited, and a confirmation acts on whom it named.

use serde_json::json;

use crate::harness::{Console, Fields, List, Site};

fn managed(site: &Site, preset: &str) -> (List, Console, String) {
    let list = site.list(preset);
    let home = format!("/staff/lists/{}", list.slug);
    (list, site.console("Dana", "manager"), home)
}

#[test]
fn settings_that_were_left_open_do_not_undo_a_colleagues_change() {
    let site = Site::start();
    let (gig, dana, home) = managed(&site, "event");
    let path = format!("{home}/settings");
    gig.set(json!({"description": "One\nTwo"}));
    let open = dana.get(&path);
    gig.set(json!({"description": "Three", "reminder": false, "offer_window": "90m", "max_offers": null}));

    dana.send(&open, &path, &[("name", "Gala")]).is(303);

    let saved = gig.get("").is(200);
    saved.has(json!({"name": "Gala"}));
    saved["settings"]
        .has(json!({"description": "Three", "reminder": false, "offer_window": "90m", "max_offers": null}));
}

#[test]
fn a_true_conflict_is_shown_and_saving_again_settles_it() {
    let site = Site::start();
    let (gig, dana, home) = managed(&site, "event");
    let (gig, path) = (gig.with_pool("floor", 10), format!("{home}/pools/1/edit"));
    let open = dana.get(&path);
    gig.patch("/pools/floor", json!({"capacity": 40, "title": "Floor"})).is(200);

    let conflict = dana.send(&open, &path, &[("capacity", "20")]);

    conflict.is_page(409).says("Someone changed this while you were editing. It is now “40”.");
    gig.pool("floor").has(json!({"capacity": 40}));
    dana.send(&conflict, &path, &[]).is(303);
    gig.pool("floor").has(json!({"capacity": 20, "title": "Floor"}));
}

#[test]
fn a_section_and_a_student_keep_what_was_added_meanwhile() {
    let site = Site::start();
    let (term, dana, home) = managed(&site, "term");
    let (term, section, record) =
        (term.with_pool("A", 10), format!("{home}/pools/1/edit"), format!("{home}/students/record"));
    term.student("ana");
    let (open_section, open_record) = (dana.get(&section), dana.get(&format!("{record}?of=ana")));
    let meetings = json!([{"days": ["mon"], "start": "09:00", "end": "10:00"}]);
    term.patch("/pools/A", json!({"capacity": 40, "meetings": meetings})).is(200);
    term.put("/people/ana", json!({"email": "ana@example.org", "holds": ["library"]})).is(200);

    dana.send(&open_section, &section, &[("instructor", "Lee")]).is(303);
    dana.send(&open_record, &record, &[("name", "Ana Lima")]).is(303);

    let saved = term.pool("A");
    saved.has(json!({"capacity": 40, "instructor": "Lee"}))["meetings"][0].has(json!({"start": "09:00"}));
    term.get("/people/ana").is(200).has(json!({"name": "Ana Lima", "holds": ["library"]}));
}

#[test]
fn every_edit_form_that_is_sent_back_untouched_changes_nothing() {
    let site = Site::start();
    let owner = site.console("Olu", "owner");
    for preset in ["launch", "event", "restaurant", "clinic", "admissions", "term"] {
        let list = site.list(preset);
        let forms = ["settings", "protection", "languages", "hours", "privacy", "texts", "embed", "form"];
        let forms = if preset == "term" { &forms[..6] } else { &forms };
        let paths: Vec<_> = forms.iter().map(|form| format!("/staff/lists/{}/{form}", list.slug)).collect();
        let open: Vec<_> = paths.iter().map(|path| owner.get(path)).collect();
        let meanwhile = json!({
            "description": "New", "limit_per_ip": 77, "languages": ["de"], "longest_stay": "5h", "keep_ended": "61d",
            "allowed_origins": ["https://example.org"], "consent_text": "I agree", "sms_countries": ["GB"],
        });
        list.set(meanwhile);
        let before = list.get("").is(200);

        for (page, path) in open.iter().zip(&paths) {
            owner.send(page, path, &[]).is(303);
            assert_eq!(list.get("").is(200), before, "{path}");
        }
    }
}

#[test]
fn a_time_that_is_typed_with_a_new_zone_is_in_that_zone() {
    let site = Site::start();
    let (term, dana, home) = managed(&site, "term");
    let path = format!("{home}/settings");
    term.set(json!({"add_deadline": "2099-02-01T12:00:00Z"}));

    let typed = [("time_zone", "America/Los_Angeles"), ("opens_at", "2099-01-11T09:00")];
    dana.send(&dana.get(&path), &path, &typed).is(303);

    let settings = &term.get("").is(200)["settings"];
    assert!(settings.text("opens_at").starts_with("2099-01-11T17:00"), "{settings}");
    assert!(settings.text("add_deadline").starts_with("2099-02-01T12:00"), "{settings}");
}

#[test]
fn the_second_to_confirm_an_invitation_is_shown_who_is_next() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let (eli, path) = (site.console("Eli", "manager"), format!("{home}/invite"));
    for name in ["a", "b", "c", "d", "e", "f"] {
        launch.add(name);
    }
    let [hers, his] = [&dana, &eli].map(|staff| staff.get(&format!("{path}?count=3")));

    dana.send(&hers, &path, &[]).is(303);
    dana.send(&hers, &path, &[]).is(303);
    let again = eli.send(&his, &path, &[]);

    again.is_page(409).says("the line has changed since you saw it").says("d@example.org");
    assert_eq!(launch.entries("status=invited").len(), 3);
    eli.send(&again, &path, &[]).is(303);
    assert_eq!(launch.entries("status=invited").len(), 6);
}

#[test]
fn seats_are_freed_only_for_those_who_were_named() {
    let site = Site::start();
    let (gig, dana, home) = managed(&site, "event");
    let (gig, path) = (gig.with_pool("floor", 0), format!("{home}/pools/1/edit"));
    let [ana, ben] = ["ana", "ben"].map(|name| gig.add(name));
    let question = dana.send(&dana.get(&path), &path, &[("capacity", "1")]);
    ana.act("cancel").is(200);

    let again = dana.send(&question, &path, &[]);

    again.is_page(200).says("The line has changed").says("ben@example.org");
    ben.is("waiting");
    dana.send(&again, &path, &[]).is(303);
    ben.is("invited");
}

#[test]
fn accepting_for_someone_takes_only_the_offer_that_was_shown() {
    let site = Site::start();
    let (clinic, dana, home) = managed(&site, "clinic");
    let (ana, path) = (clinic.add("ana"), format!("{home}/entries/act"));
    let slot =
        |code: &str, day: &str| json!({"code": code, "capacity": 1, "starts_at": format!("2099-01-{day}T09:00:00Z")});
    clinic.set(json!({"quiet_hours": null}));
    let clinic = clinic.with(slot("fifth", "05"));
    let open = dana.get(&format!("{path}?do=accept&chosen=1"));
    ana.act("decline").is(200);
    let _clinic = clinic.with(slot("eleventh", "11"));
    ana.is("invited");

    dana.send(&open, &path, &[]).is_page(409);

    ana.is("invited");
}

#[test]
fn a_boost_passes_real_people_and_says_beforehand_where_it_ends() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let path = format!("{home}/entries/act");
    let entries: Vec<_> = (0..32).map(|number| launch.add(&format!("p{number}"))).collect();
    for entry in &entries[11..31] {
        entry.act("cancel").is(200);
    }
    let preview = |places: &str| dana.get(&format!("{path}?do=boost&chosen=32&priority_boost={places}"));

    dana.send(preview("10").says("goes from #12 to #2"), &path, &[]).is(303);
    entries[31].is_waiting_at(2);
    preview("99").says("goes from #2 to #1");
    dana.send(preview("-3").says("goes from #2 to #5"), &path, &[]).is(303);
    entries[31].is_waiting_at(5);
}

#[test]
fn a_host_reaches_ten_at_a_time_and_gives_no_place_away() {
    let site = Site::start();
    let (launch, hal) = (site.list("launch"), site.console("Hal", "host"));
    let home = format!("/staff/lists/{}", launch.slug);
    let ana = launch.add("ana");
    launch.crowd(14);
    let numbers: Vec<_> = (2..=12).map(|number: u8| number.to_string()).collect();
    let act = |action: &str, count: usize| {
        let chosen = numbers[..count].iter().map(|number| ("chosen", number.as_str()));
        hal.submit(&format!("{home}/entries/act"), &chosen.chain([("do", action)]).collect::<Vec<_>>())
    };
    let edit = format!("{home}/entries/1/edit");

    for action in ["cancel", "invite"] {
        act(action, 11).is_page(403).says("at most 10 entries at a time");
    }
    hal.send(&hal.get(&edit), &edit, &[("email", "eve@example.org")]).is_page(403).says("manager");

    assert_eq!(launch.entries("status=waiting").len(), 15);
    act("invite", 10).is(303);
    hal.send(&hal.get(&edit), &edit, &[("name", "Ana")]).is(303);
    ana.now().has(json!({"email": "ana@example.org", "name": "Ana"}));
    site.console("Olu", "owner").get("/staff/team").says("ten at a time");
}

#[test]
fn rows_that_both_changed_are_shown_as_they_are_and_none_is_lost_by_saving_again() {
    let site = Site::start();
    let (term, dana, home) = managed(&site, "term");
    let (path, at) = (format!("{home}/settings"), "2099-01-11T09:00:00Z");
    let groups =
        || term.get("").is(200)["settings"]["windows"].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    term.set(json!({"windows": {"a": at, "b": at, "c": at}}));
    let [one, other] = [dana.get(&path), dana.get(&path)];
    term.set(json!({"windows": {"c": at}}));

    dana.send(&one, &path, &[("name", "Spring")]).is(303);
    assert_eq!(groups(), ["c"]);
    let conflict = dana.send(&other, &path, &[("group_3", "d"), ("window_3", "2099-01-12T09:00")]);
    conflict.is_page(409).says("make your change to them again");
    dana.send(&conflict, &path, &[("group_1", "d"), ("window_1", "2099-01-12T09:00")]).is(303);

    assert_eq!(groups(), ["c", "d"]);
}

#[test]
fn cancelling_or_closing_ends_nobody_who_was_not_shown() {
    let site = Site::start();
    let dana = site.console("Dana", "manager");
    for (preset, page) in [("event", "pools/1/cancel"), ("restaurant", "stand/close")] {
        let list = site.list(preset).with_pool("A", 1);
        let path = format!("/staff/lists/{}/{page}", list.slug);
        let open = dana.get(&path);
        let ana = list.add("ana");

        let again = dana.send(&open, &path, &[]);

        again.is_page(409).says("Look again").says("ana@example.org");
        assert_eq!(ana.now()["status"], ana["status"]);
        dana.send(&again, &path, &[]).is(303);
        assert_ne!(ana.now()["status"], ana["status"]);
    }
}

#[test]
fn an_entry_that_has_moved_on_is_not_acted_on() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let ([ana, _, cy], path) = (["ana", "ben", "cy"].map(|name| launch.add(name)), format!("{home}/entries/act"));
    let cancel = dana.get(&format!("{path}?do=cancel&chosen=1"));
    let [boost, same] = [(); 2].map(|()| dana.get(&format!("{path}?do=boost&chosen=3&priority_boost=1")));

    dana.send(&boost, &path, &[]).is(303);
    dana.send(&same, &path, &[]).is_page(409);
    cy.is_waiting_at(2);
    launch.invite(1);
    dana.send(&cancel, &path, &[]).is_page(409);
    ana.is("invited");
}

#[test]
fn several_who_are_moved_together_keep_their_order_and_end_where_it_was_shown() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let path = format!("{home}/entries/act");
    let entries: Vec<_> = (1..=9).map(|number| launch.add(&format!("p{number}"))).collect();
    let ask = |what: &str| dana.get(&format!("{path}?chosen=9&chosen=7&chosen=8&{what}"));
    let stand_at = |positions: [u32; 3]| {
        for (entry, position) in entries[6..].iter().zip(positions) {
            entry.is_waiting_at(position);
        }
    };

    let up = ask("do=boost&priority_boost=5");
    dana.send(up.says("from #7 to #2").says("from #8 to #4").says("from #9 to #6"), &path, &[]).is(303);
    stand_at([2, 4, 6]);

    dana.send(&ask("do=front"), &path, &[]).is(303);
    stand_at([1, 2, 3]);
}

#[test]
fn a_template_keeps_a_colleagues_subject_through_a_preview_and_a_save() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let path = format!("{home}/templates/waiting");
    let words = |subject| json!({"subject": subject, "heading": "Welcome", "body": "Old body"});
    launch.put("/templates/waiting", words("Old subject")).is(200);
    let open = dana.get(&path);
    launch.put("/templates/waiting", words("Second subject")).is(200);

    let previewed = dana.send(&open, &path, &[("body", "New body"), ("intent", "preview")]);
    launch.put("/templates/waiting", words("Third subject")).is(200);
    dana.send(&previewed, &path, &[]).is(303);

    launch.get("/templates/waiting").is(200).has(json!({"subject": "Third subject", "body": "New body"}));
}

#[test]
fn a_text_that_a_colleague_has_reworded_is_not_replaced_unseen() {
    let site = Site::start();
    let (_, dana, home) = managed(&site, "restaurant");
    let path = format!("{home}/texts/offer");
    let open = dana.get(&path);
    site.console("Eli", "manager").follow(&path, &[("body", "Come to the door")]);

    let conflict = dana.send(&open, &path, &[("body", "Come to the bar")]);

    conflict.is_page(409).says("It is now “Come to the door”.");
    dana.send(&conflict, &path, &[]).is(303);
    assert!(dana.get(&path).body.contains("Come to the bar"));
}

#[test]
fn the_daily_invites_keep_a_colleagues_number() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let drip = format!("{home}/invite/drip");
    dana.follow(&drip, &[("drip", "5"), ("time", "09:00")]);
    let open = dana.get(&format!("{home}/invite"));
    dana.follow(&drip, &[("drip", "50"), ("time", "09:00")]);

    dana.send(&open, &drip, &[("time", "10:00")]).is(303);

    launch.get("").is(200)["settings"]["drip"].has(json!({"count": 50}));
}

#[test]
fn a_slot_goes_only_to_the_patient_who_was_named() {
    let site = Site::start();
    let (clinic, rae, home) = managed(&site, "clinic");
    let ([ana, ben], path) = (["ana", "ben"].map(|name| clinic.add(name)), format!("{home}/reception"));
    let named = rae.submit(&path, &[("starts_at", "2099-01-05T09:00"), ("appointment_type", "Check-up")]);
    named.says("This slot goes to ana@");
    ana.act("cancel").is(200);

    let again = rae.send(&named, &path, &[]);

    again.is_page(409).says("This slot goes to ben@");
    ben.is("waiting");
    rae.send(&again, &path, &[]).is(303);
    ben.is("invited");
}

#[test]
fn a_seat_that_a_bulk_cancellation_frees_goes_to_nobody_who_is_in_it() {
    let site = Site::start();
    let (gig, dana, home) = managed(&site, "event");
    let (gig, path) = (gig.with_pool("floor", 1), format!("{home}/entries/act"));
    let [ana, ben, cy] = ["ana", "ben", "cy"].map(|name| gig.add(name));

    dana.send(&dana.get(&format!("{path}?do=cancel&chosen=1&chosen=2")), &path, &[]).is(303);

    ana.now().has(json!({"status": "cancelled"}));
    ben.now().has(json!({"status": "cancelled", "invited_at": null}));
    cy.now().has(json!({"status": "invited"}));
}

#[test]
fn inviting_one_of_a_group_names_them_all_and_counts_them_against_a_host() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let path = format!("{home}/entries/act");
    let add = |number: usize| {
        let fields = json!({"email": format!("p{number}@example.com"), "group_reservation_id": "choir"});
        launch.post("/entries", fields).is(201);
    };
    (1..=11).for_each(add);
    site.console("Hal", "host").submit(&path, &[("do", "invite"), ("chosen", "1")]).is(403);
    let open = dana.get(&format!("{path}?do=invite&chosen=1"));
    open.says("Invite: 11 entries").says("A group is invited together");
    add(12);

    let again = dana.send(&open, &path, &[]);

    again.is_page(409).says("Invite: 12 entries");
    assert!(launch.entries("status=invited").is_empty());
    dana.send(&again, &path, &[]).is(303);
    assert_eq!(launch.entries("status=invited").len(), 12);
}

#[test]
fn a_change_of_order_is_shown_again_if_a_colleague_has_moved_the_line() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let path = format!("{home}/entries/act");
    let entries: Vec<_> = (1..=6).map(|number| launch.add(&format!("p{number}"))).collect();
    let tier = dana.get(&format!("{path}?do=tier&chosen=6"));
    let boost = dana.get(&format!("{path}?do=boost&chosen=5&priority_boost=3"));
    dana.send(&tier, &path, &[("tier", "-1")]).is(303);

    dana.send(&tier, &path, &[]).is_page(409);
    dana.send(&boost, &path, &[]).is_page(409).says("from #6 to #3");

    entries[5].is_waiting_at(1);
    entries[4].is_waiting_at(6);
}

#[test]
fn those_who_are_boosted_to_the_same_end_of_the_line_keep_their_order() {
    let site = Site::start();
    let (launch, dana, home) = managed(&site, "launch");
    let entries: Vec<_> = (1..=6).map(|number| launch.add(&format!("p{number}"))).collect();
    let position = |index: usize| entries[index].now()["position"].as_u64();

    for places in ["20", "-20"] {
        let fields = [("do", "boost"), ("chosen", "5"), ("chosen", "2"), ("priority_boost", places)];
        dana.follow(&format!("{home}/entries/act"), &fields);

        assert!(position(1) < position(4), "by {places}");
    }
    assert_eq!(position(4), Some(6));
}

#[test]
fn a_host_is_offered_neither_a_guests_address_nor_their_group() {
    let site = Site::start();
    let (launch, _, home) = managed(&site, "launch");
    let (ana, host) = (launch.add("ana"), site.console("Hal", "host"));
    let path = format!("{home}/entries/1/edit");
    let form = host.get(&path);
    assert!(!form.body.contains(r#"name="email""#) && !form.body.contains("group_reservation_id"));

    host.send(&form, &path, &[("group_reservation_id", "choir")]).is(403);
    host.send(&form, &path, &[("name", "Ana Silva")]).is(303);

    ana.now().has(json!({"name": "Ana Silva", "email": "ana@example.org", "group_reservation_id": null}));
}

#[test]
fn a_refusal_is_in_the_words_of_the_form_and_beside_its_field() {
    let site = Site::start();
    let (gig, dana, home) = managed(&site, "event");
    let (_, path) = (gig.with_pool("floor", 1).with_pool("circle", 1), format!("{home}/entries/new"));
    let add = |pool, reason| dana.submit(&path, &[("name", "Ana"), ("pools", pool), ("reason", reason)]);

    let long = "x".repeat(1_001);
    add("floor", &long).is_page(422).says("This must be at most 1000 characters.");
    add("roof", "").is_page(422).says("Nothing has the code “roof”.");
}
