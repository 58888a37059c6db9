//! The command line.

use serde_json::{Value, json};

use crate::harness::{Browser, Database, Fields, List, Server, Site, eventually, path_of};

const CATALOG: &str = "\
CRN,Subject,Catalog Number,Title,Units,Max Enroll,Days,Time
501,GEO,110,Rocks and Rivers,4,2,MW,10:00-10:50am
501,GEO,110,Rocks and Rivers,4,2,F,2:00-3:50pm
502,MUS,205,\"Harmony, Part Two\",1-3,25,,
";

fn import(site: &Site, term: &List, catalog: &str, flags: &[&str]) -> Value {
    let file = site.database.file("catalog.csv", catalog);
    let arguments = [&["import", "catalog", &file, "--list", &term.slug, "--json"], flags].concat();
    serde_json::from_str(&site.database.run(&arguments).succeeded()).expect("nothing but JSON")
}

#[test]
fn a_key_is_made_on_an_empty_folder_and_printed_alone() {
    let database = Database::new();

    let printed = database.run(&["key", "create", "--name", "first"]).succeeded();

    let key = printed.strip_suffix('\n').unwrap();
    assert!(!key.contains(char::is_whitespace), "{printed:?}");
    let server = Server::start(&database, &[]);
    server.client().bearing(key).get("/api/v1/lists").is(200);
    database.run(&["key", "create", "--name", " "]).failed_saying("name");
}

#[test]
fn a_running_server_sees_an_imported_catalog() {
    let site = Site::start();
    let term = site.list("term");

    import(&site, &term, CATALOG, &[]).has(json!({"rows": 3, "pools": 2, "seats": 27, "created": 2, "dry_run": false}));

    let pools = eventually("the pools", || Some(term.all("/pools")).filter(|pools| !pools.is_empty()));
    pools[0].has(json!({"code": "501", "course": "GEO 110", "capacity": 2, "credits": 4}));
    pools[0]["meetings"][1].has(json!({"days": ["fri"], "start": "14:00", "end": "15:50"}));
    pools[1].has(json!({"title": "Harmony, Part Two", "credits": {"min": 1, "max": 3}, "meetings": []}));
    term.student("ana").enroll(&["501"]).is(201);
}

#[test]
fn importing_again_changes_only_what_differs_and_moves_the_line() {
    let site = Site::start();
    let term = site.list("term");
    import(&site, &term, CATALOG, &[]);
    let [_, _, cy] = ["ana", "ben", "cy"].map(|name| term.add_with(name, json!({"pools": ["501"], "wait": true})));
    let before = term.snapshot();

    import(&site, &term, CATALOG, &[]).has(json!({"created": 0, "changed": 0, "unchanged": 2}));
    assert_eq!(term.snapshot(), before);

    import(&site, &term, "CRN,Plätze\n501,3\n", &["--map", "capacity=Plätze"]).has(json!({"changed": 1}));
    cy.becomes("joined");
    term.pool("501").has(json!({"capacity": 3, "title": "Rocks and Rivers"}));
    site.passes_check();
}

#[test]
fn a_dry_run_and_a_bad_file_write_nothing() {
    let site = Site::start();
    let term = site.list("term");
    let run = |file: &str, slug| site.database.run(&["import", "catalog", file, "--list", slug]);

    import(&site, &term, CATALOG, &["--dry-run"]).has(json!({"dry_run": true, "created": 2}));
    run(&site.database.file("bad.csv", &CATALOG.replace(",25,", ",many,")), &term.slug).failed_saying("Max Enroll");
    let good = site.database.file("good.csv", CATALOG);
    run(&good, "missing").failed_saying("no list `missing`");
    run(&format!("{good}.gone"), &term.slug).failed_saying("cannot read");

    assert!(run(&good, &term.slug).succeeded().contains("2 new, 0 changed, 0 unchanged"));
}

#[test]
fn an_import_succeeds_though_nobody_reads_its_report() {
    let site = Site::start();
    let (term, file) = (site.list("term"), site.database.file("catalog.csv", CATALOG));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);

    let status = site.database.command(&["import", "catalog", &file, "--list", &term.slug]).stdout(writer).status();

    assert!(status.unwrap().success());
}

#[test]
fn check_names_each_list_and_does_not_take_a_missing_database_for_a_sound_one() {
    let site = Site::start();
    let (launch, gig) = (site.list("launch"), site.list("event").with_pool("floor", 2));
    launch.crowd(3);
    gig.crowd(3);

    let report = site.database.run(&["check"]).succeeded();

    assert!([launch, gig].iter().all(|list| report.contains(&format!("{}: ok", list.slug))), "{report}");
    Database::new().run(&["check"]).failed_saying("no database");
}

#[test]
fn a_different_secret_is_refused_until_it_is_adopted_on_purpose() {
    let (first, second) = ("1".repeat(32), "2".repeat(32));
    let mut site = Site::start_with(&["--secret", &first]);
    let ann = site.list("launch").add("ann");
    site.server.stop();

    site.database.run(&["serve", "--secret", &second]).failed_saying("different secret");
    site.database.run(&["serve"]).failed_saying("no secret was given");
    site.database.run(&["serve", "--secret", &first[1..]]).failed_saying("32 characters");
    site.restart_with(&["--secret", &first]);
    site.guest.get(&ann.status_path()).is_page(200);

    site.restart_with(&["--secret", &second, "--replace-secret"]);
    site.guest.get(&ann.status_path()).is_page(404);
    site.guest.get(&path_of(ann.now().text("status_url"))).is_page(200);
}

#[test]
fn an_unusable_flag_is_named() {
    let database = Database::new();
    let flags = [
        ("--public-url", "line.example.com"),
        ("--smtp-url", "not a url"),
        ("--mail-from", "nobody"),
        ("--mail-rate", "0/s"),
        ("--header-timeout", "soon"),
        ("--max-connections", "0"),
    ];

    for (flag, value) in flags {
        database.run(&["serve", flag, value]).failed_saying(flag);
    }
}

#[test]
fn a_value_that_the_rules_refuse_is_named_by_its_flag() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.crowd(2);
    let run = |arguments: &[&str]| site.database.run(&[arguments, &["--list", &launch.slug]].concat());

    run(&["key", "create", "--name", " "]).failed_saying("--name must not be empty");
    run(&["export", "--pool", "nowhere"]).failed_saying("--pool is not a pool of this list");
    run(&["draw", "commit", "--closes-at", "2020-01-01T00:00:00Z"]).failed_saying("--closes-at must be in the future");
    run(&["draw", "practice", "--tier", "seniors"]).failed_saying("--tier is only for a draft");
    run(&["draw", "commit", "--public-source", "Saturday's numbers"]).succeeded();
    run(&["draw", "close"]).succeeded();
    run(&["draw", "run"]).failed_saying("--public-value is required");
}

#[test]
fn everything_that_the_demo_prints_works() {
    let database = Database::new();
    let mut demo = Server::demo(&database);
    let (client, printed) = (demo.client(), demo.stdout());
    let (commands, prose): (Vec<_>, Vec<_>) = printed.lines().partition(|line| line.trim().starts_with("curl "));
    let words = prose.iter().flat_map(|line| line.split_whitespace());
    let links: Vec<_> = words.filter(|word| word.starts_with("http")).collect();

    assert!(links.len() >= 5 && !commands.is_empty(), "{printed}");
    let mut seen = String::new();
    for link in links {
        assert!(link.starts_with(&format!("http://{}/", demo.address())), "{link}");
        let (browser, path) = (Browser::new(&client), path_of(link));
        if path.starts_with("/staff/lists/") {
            let entrance = client.follow(browser.get(&path));
            assert_eq!(entrance.input("next").get("value").as_ref(), Some(&path));
            browser.submit("/staff/demo", &[("next", &path)]).leads_to(&path);
        }
        let page = browser.get(&path);
        page.is(200);
        seen += &page.words();
    }
    for words in ["You're #1,247. Refer 3 friends to reach #1,232.", "Parties like yours usually wait", "Call next: "] {
        assert!(seen.contains(words), "{words}");
    }
    for command in commands {
        let [start, header, _, body, _] = command.split('\'').collect::<Vec<_>>()[..] else { panic!("{command}") };
        let path = path_of(start.split_whitespace().nth(1).unwrap());
        client.bearing(header.rsplit(' ').next().unwrap()).post(&path, serde_json::from_str(body).unwrap()).is(201);
    }

    demo.stop();
    database.run(&["check"]).failed_saying("no database");
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let database = Database::on_sqlite();
    for shell in ["bash", "zsh", "fish"] {
        let script = database.run(&["completions", shell]).succeeded();
        assert!(script.contains("rehearse") && script.contains("smtp-url"), "{shell}");
    }
    database.run(&["completions", "cmd"]).failed_saying("bash");
}
