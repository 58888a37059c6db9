//! An operator's own languages.

use std::fs;

use serde_json::json;

use crate::harness::{Database, Fields, Site};

fn folder_with(database: &Database, tag: &str, file: &str, content: &str) -> String {
    let languages = database.data_folder().with_file_name("languages");
    fs::create_dir_all(languages.join(tag)).expect("a folder");
    fs::write(languages.join(tag).join(file), content).expect("a file");
    languages.display().to_string()
}

#[test]
fn a_correction_replaces_one_message_and_a_language_with_gaps_is_not_written_in() {
    let database = Database::new();
    folder_with(&database, "de", "ours.ftl", "\u{feff}join-the-list = Mitmachen!\r\n");
    let folder = folder_with(&database, "it", "ours.ftl", "language-name = Italiano\njoin-the-list = Iscriviti\n");
    assert!(
        database
            .run(&["languages", "--languages", &folder])
            .succeeded()
            .contains("Italiano\tfrom your folder, without")
    );
    let site = Site::start_on(database, &["--languages", &folder]);
    let list = site.list_with("launch", json!({"languages": ["de", "it"]}));

    list.add_with("ann", json!({"language": "it"}));

    assert!(!list.public.get("?lang=de").says("Mitmachen!").words().contains("Email address"));
    list.public.get("?lang=it").says("Iscriviti").says("Email address");
    assert!(list.mail("ann", "waiting").text("html").contains(r#"<html lang="en-GB""#));
}

#[test]
fn a_faulty_file_stops_the_server_and_is_named() {
    for (tag, file, content, complaint) in [
        ("de", "ours.ftl", "yes = Ja\nno = { $\n", "ours.ftl: line 2"),
        ("de", "ours.ftl", "party-of = Gruppe von { $count }", "must use the arguments {\"size\"}"),
        ("de", "mail.toml", "[offer]\nsubject = 1", "mail.toml: line 2"),
        ("de", "mail.toml", "[offer]\nsubject = '{% if'\nheading = 'a'\nbody = 'b'", "the mail offer must have"),
        ("de", "texts.toml", "offer = '{{ nope }}'", "the text offer has `{{ nope }}`"),
        ("German words", "ours.ftl", "", "must be a language tag"),
    ] {
        let database = Database::on_sqlite();
        let folder = folder_with(&database, tag, file, content);

        database.run(&["serve", "--languages", &folder]).failed_saying(complaint);
    }
}
