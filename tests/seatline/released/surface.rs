//! What programs are written against, kept as files so that a change to it shows in review. A release may add to
//! these, and must take nothing away.

use crate::harness::{Database, Site, matches_snapshot};

#[test]
fn the_openapi_document_is_as_reviewed() {
    let mut document =
        Site::start_with(&["--public-url", "https://line.example.com"]).guest.get("/api/v1/openapi.json").is(200);
    document["info"]["version"].take();

    matches_snapshot("released/openapi.json", &format!("{document:#}\n"));
}

/// A command's help, and then that of each below it. The global options are given once, at the top.
fn help(database: &Database, command: &[&str]) -> String {
    let whole = database.run(&[command, &["--help"]].concat()).succeeded();
    let own = whole.split_once("\nGlobal options:").filter(|_| !command.is_empty()).map_or(&*whole, |(own, _)| own);
    let listed = own.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let below: String = names.map(|name| help(database, &[command, &[name]].concat())).collect();
    let lines = own.lines().map(|line| format!("{}\n", line.trim_end()));
    format!("$ {}\n{}\n{below}", [&["seatline"], command, &["--help"]].concat().join(" "), String::from_iter(lines))
}

#[test]
fn the_command_line_is_as_reviewed() {
    matches_snapshot("released/help.txt", &help(&Database::on_sqlite(), &[]));
}
