//! What the second file of a kind does.

use reqwest::Method;
use serde_json::json;

use super::waitlist::{all, import, run};
use crate::harness::{Fields, Site};

#[test]
fn a_list_remembers_how_a_file_was_read_once_it_is_imported() {
    let site = Site::start();
    let (launch, other) = (site.list("launch"), site.list("launch"));
    let file = |name: &str| format!("Wer,email,status\n{name},{name}@example.org,parked\n");
    let flags = ["--map", "name=Wer", "--value", "status:parked=waiting"];
    import(&site, &launch, &file("ann"), &[&flags[..], &["--dry-run"]].concat());
    run(&site, &launch, &file("ann"), &[]).failed_saying("--value status:parked=waiting");
    import(&site, &launch, &file("ann"), &flags);

    let printed = run(&site, &launch, &file("ben"), &[]).succeeded();

    assert!(printed.contains("Remembered from the last file with these columns: --map name=#1"), "{printed}");
    assert_eq!(all(&launch, "", "name"), json!(["ann", "ben"]));
    run(&site, &launch, &file("cy"), &["--forget"]).failed_saying("parked");
    run(&site, &other, &file("cy"), &[]).failed_saying("parked");
}

#[test]
fn a_later_file_adds_what_entries_lack_and_replaces_nothing() {
    let site = Site::start();
    let launch = site.list_with("launch", json!({"fields": [{"key": "team", "label": "Team", "type": "text"}]}));
    import(
        &site,
        &launch,
        "email,metadata.role,source\nann@example.org,chef,radio\nben@example.org,,\ncy@example.org,,\n",
        &[],
    );
    let later = "email,Name,Phone,Team,metadata.role,source,Unsubscribed\nann@example.org,Ann,+14155550100,red,cook,tv,\n\
                 ben@example.org,,,,,,yes\ncy@example.org,,,,,,\n";

    import(&site, &launch, later, &[]).has(json!({"created": 0, "changed": 2, "unchanged": 1}));

    let added = json!({"name": "Ann", "phone": "+14155550100", "source": "radio", "position": 1});
    assert_eq!(launch.entries("")[0].has(added)["metadata"], json!({"role": "chef", "team": "red"}));
    assert_eq!(all(&launch, "metadata.team=red", "name"), json!(["Ann"]));
    let before = launch.snapshot();
    import(&site, &launch, later, &[]).has(json!({"changed": 0, "unchanged": 3}));
    assert!(launch.snapshot() == before && launch.outbox("").is_empty());
    site.passes_check();
}

#[test]
fn a_later_file_gives_a_language_only_to_those_who_have_none() {
    let site = Site::start();
    let launch = site.list("launch");
    import(&site, &launch, "email,language\nann@example.org,fr\nben@example.org,\n", &[]);

    import(&site, &launch, "email,language\nann@example.org,de\nben@example.org,de\n", &[]).has(json!({"changed": 1}));

    assert_eq!(all(&launch, "status=waiting", "language"), json!(["fr", "de"]));
    assert!(launch.outbox("").is_empty());
}

#[test]
fn the_api_gives_each_question_with_the_parameter_that_answers_it() {
    let site = Site::start();
    let launch = site.list("launch");
    let file = "email,status,Bounces\nann@example.org,\"On hold, for now\",2\n";
    let mut query = url::form_urlencoded::Serializer::new(String::new());
    let send = |query: &str| launch.send(Method::POST, &format!("/import?{query}"), Some(("text/csv", file.into())));
    let mut asked = String::new();
    for last_answer in [1, 0] {
        let problem = send(&asked).is_problem(422, "bad_file");
        let answer = &problem["questions"][0]["answers"][last_answer];
        asked = query.append_pair(answer.text("parameter"), answer.text("value")).finish();
        query = url::form_urlencoded::Serializer::for_suffix(asked.clone(), 0);
    }

    send(&asked).is(200).has(json!({"written": true, "statuses": {"waiting": 1}}));
}
