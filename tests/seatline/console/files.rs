//! Importing and exporting in the console.

use std::cell::RefCell;

use serde_json::json;

use crate::harness::{Console, Fields, List, Reply, Site, eventually};
use crate::imports::Term;
use crate::imports::waitlist::all;

struct Upload<'a> {
    console: &'a Console,
    path: String,
    /// What its form was last sent with, and so now shows.
    shown: RefCell<Vec<(String, String)>>,
}

fn files(list: &List) -> String {
    format!("/staff/lists/{}/files", list.slug)
}

impl<'a> Upload<'a> {
    fn new(console: &'a Console, list: &List, kind: &str, content: &str) -> Self {
        let reply = console.upload(&files(list), &[("kind", kind)], "<i>list</i>.csv", content);
        reply.is(303);
        Self::at(console, reply.header("location"))
    }

    fn at(console: &'a Console, path: &str) -> Self {
        Self { console, path: path.to_owned(), shown: RefCell::default() }
    }

    /// The page once no job is at work.
    fn page(&self) -> Reply {
        let is_idle = |page: &Reply| !page.words().contains("keeps itself up to date");
        eventually("the job to end", || Some(self.console.get(&self.path)).filter(is_idle))
    }

    fn post(&self, fields: &[(&str, &str)]) -> Reply {
        self.console.submit(&self.path, fields).is(303);
        self.page()
    }

    fn send(&self, fields: &[(&str, &str)]) -> Reply {
        self.shown.replace(fields.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect());
        self.post(fields)
    }

    fn confirm(&self) -> Reply {
        let shown = self.shown.borrow().clone();
        self.confirm_with(&Vec::from_iter(shown.iter().map(|(name, value)| (name.as_str(), value.as_str()))))
    }

    fn confirm_with(&self, choices: &[(&str, &str)]) -> Reply {
        let turn = self.page().input("turn").get("value").expect("a turn");
        self.shown.replace(choices.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect());
        self.post(&[choices, &[("intent", "import"), ("turn", &turn)]].concat())
    }
}

#[test]
fn a_file_is_mapped_previewed_and_only_then_imported() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("dana", "manager"));
    let file = "Email,<script>Wer</script>,Date\nann@example.org,<b>Ann</b>,11/4/2026\nnobody,Ben,10/5/2026\n";
    let upload = Upload::new(&dana, &launch, "entries", file);

    let page = upload.page();
    page.says("whether the day or the month comes first").says("Email address (recognised)").says("<b>Ann</b>");
    assert!(!page.body.contains("<script>Wer") && !page.body.contains("<b>Ann") && !page.words().contains("--"));
    upload.send(&[("date_order", "dmy")]).says("\"nobody\" is not an email address");
    upload
        .send(&[("date_order", "dmy"), ("skip_bad_rows", "on"), ("column_2", "name")])
        .says("What this file would do");
    assert!(launch.entries("").is_empty());

    upload.confirm().says("The uploaded file has been deleted");

    assert_eq!(all(&launch, "", "name"), json!(["<b>Ann</b>"]));
    assert_eq!(all(&launch, "", "signup_time"), json!(["2026-04-11T00:00:00Z"]));
    dana.get(&files(&launch)).says("Imported");
}

#[test]
fn a_changed_catalog_shows_its_difference_and_does_only_what_it_showed() {
    let site = Site::start();
    let (term, dana) = (Term::new(&site), site.console("dana", "manager"));
    let upload = Upload::new(&dana, &term.list, "catalog", "CRN,Cap\n1,9\n2,1\n3,1\n");
    upload.page().says("capacity: 2 → 9").says("Not in the file, and kept (1)");
    let stale = upload.page().input("turn").get("value").expect("a turn");
    upload.send(&[("cancel_missing", "on")]).says("Would be cancelled, and their students told so (1)");

    upload.post(&[("intent", "import"), ("turn", &stale)]).says("What this file would do");
    term.import("catalog", "CRN,Cap\n5,1\n", &[]);
    upload.confirm().says("The list has changed since the preview").says("told so (2)");
    assert_eq!(term.list.pool("1")["capacity"], 2);

    upload.confirm().says("Imported");
    assert_eq!(term.list.pool("1")["capacity"], 9);
}

#[test]
fn an_upload_outlasts_its_server_and_belongs_to_its_list() {
    let mut site = Site::start();
    let (launch, other, dana) = (site.list("launch"), site.list("launch"), site.console("dana", "manager"));
    let path = Upload::new(&dana, &launch, "entries", "email\nann@example.org\n").path;
    Upload::at(&dana, &path).page();
    dana.get(&path.replace(&files(&launch), &files(&other))).is(404);
    site.console("hal", "host").get(&path).is(403);

    site.restart();

    Upload::at(&site.console("eve", "manager"), &path).confirm().says("Imported");
}

#[test]
fn uploads_are_bounded_and_can_be_discarded() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("dana", "manager"));
    dana.upload(&files(&launch), &[], "", "").is_page(422).says("This is required");

    let uploads: Vec<_> = (0..6).map(|_| Upload::new(&dana, &launch, "entries", "")).collect();

    dana.get(&uploads[0].path).is_page(404).says("no longer kept");
    uploads[5].page().says("The file is empty.");
    dana.follow(&uploads[5].path, &[("intent", "discard")]).says("The file was discarded.");
    dana.get(&uploads[5].path).is(404);
}

#[test]
fn a_manager_downloads_an_export_and_a_viewer_cannot() {
    let site = Site::start();
    let launch = site.list("launch");
    launch.add("ann");
    let path = format!("/staff/lists/{}/export?status=&format=csv", launch.slug);

    assert_eq!(site.console("dana", "manager").get(&path).body, launch.get("/export").body);
    site.console("vic", "viewer").get(&path).is(403);
}

#[test]
fn erasing_someone_deletes_the_lists_waiting_uploads() {
    let site = Site::start();
    let (launch, other, dana) = (site.list("launch"), site.list("launch"), site.console("dana", "manager"));
    let zephyrine = launch.add("zephyrine");
    let upload = Upload::new(&dana, &launch, "entries", "Email\nzephyrine@example.org\n");
    let unrelated = Upload::new(&dana, &other, "entries", "Email\nann@example.org\n");
    upload.page().says("What this file would do");

    zephyrine.act("erase").is(200);

    assert_eq!(site.database.traces(["zephyrine"]), [""; 0]);
    dana.get(&upload.path).is_page(404).says("has had their data erased");
    unrelated.confirm().says("Imported");
}

#[test]
fn the_choices_on_the_screen_are_the_ones_imported() {
    let site = Site::start();
    let (launch, dana) = (site.list("launch"), site.console("dana", "manager"));
    let upload =
        Upload::new(&dana, &launch, "entries", "Email,Wer,Platz\nann@example.org,Ann,2\nben@example.org,Ben,1\n");
    let press_import = |choices: &[(&str, &str)]| {
        let turn = upload.page().input("turn").get("value").expect("a turn");
        upload.send(&[&[("intent", "import"), ("turn", &turn)], choices].concat())
    };

    press_import(&[("column_3", "position")]).says("your choices change what the file does");
    assert!(launch.entries("").is_empty(), "nobody had seen the line in that order");
    press_import(&[("column_2", "name"), ("column_3", "position")]).says("The uploaded file has been deleted");

    assert_eq!(all(&launch, "status=waiting", "name"), json!(["Ben", "Ann"]));
}

#[test]
fn questions_are_answered_on_the_page_and_the_next_file_needs_none() {
    let site = Site::start();
    let (term, dana) = (site.list("term"), site.console("dana", "manager"));
    let file =
        "Term,CRN,Cap,Status,Days,Time,Restrictions\n27/FA,1,5,Pulled,M,2:00-2:50,CS\n28/SP,2,5,Open,M,9:00-9:50,\n";
    let upload = Upload::new(&dana, &term, "catalog", file);
    let mut answers = vec![];
    for (asked, answer) in [
        ("looks like who may enroll", ("column_7", "restricted_to")),
        ("Which is this list's?", ("term", "27/FA")),
        ("falls in the night", ("assume:early-hours", "pm")),
        ("What does \"Pulled\" mean", ("value:status:Pulled", "cancelled")),
    ] {
        assert!(!upload.page().says(asked).words().contains("--"));
        answers.push(answer);
        upload.send(&answers);
    }
    upload.page().says("1 of 1 section has a meeting").says("Mon 14:00–14:50");
    upload.confirm().says("Imported");
    term.pool("1").has(json!({"cancelled": true, "restricted_to": ["CS"]}));

    Upload::new(&dana, &term, "catalog", file)
        .page()
        .says("What this file would do")
        .says("The choices from the last file");
}

#[test]
fn a_sync_shows_whom_it_ends_and_asks_before_ending_most() {
    let site = Site::start();
    let (term, dana) = (Term::new(&site), site.console("dana", "manager"));
    let upload = Upload::new(&dana, &term.list, "people", "id,email\n003,cy@example.org\n");

    upload.send(&[("sync", "on")]).says("It would end 3 of 4 students").says("001 (Ana Ng)");
    upload.send(&[("sync", "on"), ("force", "on")]).says("Import and sync");
    upload.confirm().says("Withdrawn3");
}

#[test]
fn a_box_that_is_ticked_or_cleared_just_before_importing_counts() {
    let site = Site::start();
    let (term, dana) = (Term::new(&site), site.console("dana", "manager"));
    let upload = Upload::new(&dana, &term.list, "people", "id,email\n002,ben@example.org\n003,cy@example.org\n");

    upload.confirm_with(&[("sync", "on")]).says("nothing was imported").says("Would be withdrawn");
    assert!(!upload.confirm_with(&[]).says("nothing was imported").words().contains("Would be withdrawn"));
    dana.get(&upload.confirm().says("Imported").links().into_iter().rfind(|it| it.ends_with("/students")).unwrap())
        .is_page(200);

    term.list.get("/people/001").is(200).has(json!({"withdrawn": false}));
}

#[test]
fn a_sync_leaves_those_who_have_changed_since_the_file_was_made() {
    let site = Site::start();
    let (term, dana) = (Term::new(&site), site.console("dana", "manager"));
    term.list.post("/entries", json!({"person": "003", "pools": ["4"]})).is(201);
    let upload = Upload::new(&dana, &term.list, "entries", "id,CRN\n001,3\n");

    upload.send(&[("sync", "on")]).says("Would be dropped").says("When the file was made");
    upload.send(&[("sync", "on"), ("as_of", "2020-01-01T02:00")]).says("Left for the next file");
    upload.confirm().says("Imported");

    assert_eq!(term.standings(), ["001 [3] joined", "003 [4] joined"]);
}
