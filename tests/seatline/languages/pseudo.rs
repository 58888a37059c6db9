//! No word of English reaches someone who reads another language.

use std::fs;

use regex::{Captures, Regex};

use super::scenes;
use super::tour::Tour;
use crate::harness::{Database, Site};

/// Dates and lists are in Greek by themselves, since the tag is.
const PSEUDO: &str = "el";

/// English in Greek letters, with its syntax left as it is.
fn pseudo(source: &str) -> String {
    let syntax = r#"(?m)^#.*|^[a-z][\w-]* =|^ *\*?\[[\w-]+\]|\{[^\n{}]*->|\{\{.*?\}\}|\{.*?\}|<.*?>|\\n|[a-z]"#;
    let greek = |found: &Captures| match found[0].as_bytes() {
        [letter] if letter.is_ascii_lowercase() => {
            ('α'..='ω').nth(usize::from(letter - b'a') % 25).into_iter().collect()
        }
        _ => found[0].to_owned(),
    };
    Regex::new(syntax).expect("a pattern").replace_all(source, greek).into_owned()
}

fn site_that_speaks_it() -> Site {
    let database = Database::new();
    let languages = database.data_folder().with_file_name("languages");
    let folder = languages.join(PSEUDO);
    database.run(&["languages", "--write", &folder.to_string_lossy()]).succeeded();
    for file in fs::read_dir(folder).expect("the folder").flatten() {
        fs::write(file.path(), pseudo(&fs::read_to_string(file.path()).expect("a file"))).expect("a file");
    }
    Site::start_on(database, &["--languages", &languages.to_string_lossy()])
}

/// The lines that have a small Latin letter, other than in an address, a hash, a command or the name of a service.
fn english_in(transcript: &str) -> Vec<String> {
    let names = r"(?m)^== .*|https?://\S+|\S+@example\.org|\b[0-9a-f]{12,}\b|seatline draw verify \S+|WhatsApp|LinkedIn|\{\w*\}";
    let text = Regex::new(names).expect("a pattern").replace_all(transcript, "").into_owned();
    text.lines().filter(|line| line.contains(|letter: char| letter.is_ascii_lowercase())).map(str::to_owned).collect()
}

#[test]
fn every_word_on_every_page_mail_and_text_comes_from_the_catalog() {
    for scene in scenes::ALL {
        let site = site_that_speaks_it();
        let tour = Tour::new(&site, PSEUDO);
        scene(&tour);

        assert_eq!(english_in(&tour.transcript()), [""; 0]);
    }
}

#[test]
fn english_that_is_left_on_a_page_would_be_found() {
    let site = Site::start();
    let tour = Tour::new(&site, "en-GB");
    scenes::draft(&tour);

    assert!(english_in(&tour.transcript()).contains(&"Your cart".to_owned()));
}
