//! A mapping is used again for the next file with the same columns.

use std::io::Cursor;

use seatline_tables::{Catalog, Error, ImportOptions, Survey};
use serde_json::json;

use crate::{assert_refused, each, options, read_with};

const FIRST: &str = "Nummer,Plätze,Status,Zeitplan,Notiz,Raum\nK1,12,läuft,3M12,,\n";

fn read_next(file: &str, flags: &[&str]) -> Result<Catalog, Error> {
    let answers = ["code=Nummer", "capacity=Plätze", "ignore=#4", "--value status:läuft=open"];
    let remembered = vec![read_with(FIRST, &answers).unwrap().reading.to_remember];
    Catalog::read(Cursor::new(file), &ImportOptions { remembered, ..options(flags) }, &mut Survey::default())
}

#[test]
fn it_follows_columns_that_move_and_bears_a_new_one() {
    let catalog =
        read_next("Kursliste\nEtage,Raum,Notiz,Zeitplan,status,PLÄTZE,Nummer\n2,,,5T34,läuft,30,K2\n", &[]).unwrap();
    assert_eq!((each(&catalog, "code"), each(&catalog, "capacity")), (json!(["K2"]), json!([30])));
    assert_eq!(
        catalog.reading.remembered,
        ["--map code=#7", "--map capacity=#6", "--map ignore=#4", "--value status:läuft=open"]
    );
}

#[test]
fn what_is_given_comes_first_and_other_columns_are_another_file() {
    let file = "Nummer,Plätze,Status,Zeitplan,Notiz,Raum\nK1,12,läuft,,7,\n";
    assert_eq!(each(&read_next(file, &["capacity=Notiz"]).unwrap(), "capacity"), json!([7]));
    assert_refused(read_next("Nummer,Plätze\nK1,12\n", &[]), &["--map code=COLUMN"]);
}
