//! An export that is read slowly, while its list changes.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use super::column;
use crate::harness::{Client, Entry, List, Site};
use crate::imports::waitlist::import;

const PAGE: usize = 1_000;

/// Gives the whole file, when it is called.
type Download = Box<dyn FnOnce() -> String>;

/// A first page of ended entries, which is too large for a socket's or a pipe's buffers. So the next is not read from
/// the database until the reader has taken this one.
fn clinic_with_a_long_past(site: &Site) -> List {
    let clinic = site.list("clinic");
    let note = "x".repeat(7_500);
    let rows = (0..PAGE).map(|n| format!("p{n}@example.org,cancelled,2026-01-05 10:00,{note}\n"));
    import(
        site,
        &clinic,
        &rows.fold("email,status,signup_time,metadata.note\n".to_owned(), |file, row| file + &row),
        &[],
    );
    clinic
}

fn over_http(client: &Client, path: &str) -> Download {
    let response = client.listen(path).response;
    assert_eq!(response.status(), 200);
    Box::new(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime");
        runtime.block_on(response.text()).expect("a whole export")
    })
}

fn by_command(site: &Site, list: &List) -> Download {
    let mut command = site.database.command(&["export", "--list", &list.slug]);
    let mut child = command.stdout(Stdio::piped()).spawn().expect("the binary starts");
    let (mut output, mut first) = (child.stdout.take().expect("a pipe"), [0]);
    output.read_exact(&mut first).expect("a first byte");
    Box::new(move || {
        let mut text = String::new();
        first.chain(output).read_to_string(&mut text).expect("text");
        assert!(child.wait().expect("an exit status").success());
        text
    })
}

/// What the API, the console and the command line each give, if this happens after they have begun.
fn exports_during(site: &Site, list: &List, change: impl FnOnce()) -> [String; 3] {
    let console = site.console("olga", "owner").browser.client();
    let downloads = [
        over_http(list, "/export"),
        over_http(&console, &format!("/staff/lists/{}/export", list.slug)),
        by_command(site, list),
    ];
    change();
    downloads.map(|download| download())
}

#[test]
fn it_is_whole_though_an_entry_is_reinstated_into_a_pool_that_is_newer_than_the_export() {
    let site = Site::start();
    let clinic = clinic_with_a_long_past(&site);
    let ana = clinic.add("ana");
    ana.act("cancel").is(200);

    let exports = exports_during(&site, &clinic, || {
        clinic.post("/pools", json!({"code": "monday", "capacity": 1})).is(201);
        ana.act("reinstate").is(200);
        ana.is("invited");
    });

    for csv in exports {
        assert_eq!(column(&csv, "granted")[PAGE - 1..], ["", "monday"]);
    }
}

#[test]
fn the_line_is_as_it_stood_at_the_start_but_for_anyone_who_has_been_erased() {
    let site = Site::start();
    let clinic = clinic_with_a_long_past(&site);
    let [ana, ben, _]: [Entry; 3] = ["ana", "ben", "cy"].map(|name| clinic.add(name));

    let exports = exports_during(&site, &clinic, || {
        ana.act("cancel").is(200);
        ben.act("erase").is(200);
    });

    for csv in exports {
        assert_eq!(column(&csv, "status")[PAGE..], ["waiting", "cancelled", "waiting"]);
        assert_eq!(column(&csv, "position")[PAGE..], ["1", "", "3"]);
        assert_eq!(column(&csv, "email")[PAGE..], ["ana@example.org", "", "cy@example.org"]);
    }
}
