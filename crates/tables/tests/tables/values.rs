use serde_json::json;

use crate::{assert_noted, each, read, refused};

fn file(column: &str, cell: &str) -> String {
    match column {
        "Cap" => format!("code,Cap\nA,\"{cell}\"\n"),
        _ => format!("code,Cap,{column}\nA,5,\"{cell}\"\n"),
    }
}

#[test]
fn capacities_are_read_in_any_spelling() {
    for (seats, cells) in [
        (json!(30), &["30", " 30 ", "30.0", "30,00", "030", "3.0E+01", "３０"][..]),
        (json!(1200), &["1,200", "1.200", "1 200", "1\u{202F}200", "1'200", "1,200.00", "1.200,0"]),
        (json!(0), &["0", "0.000"]),
        (json!(null), &["unlimited", "UNLIMITED", "No limit"]),
    ] {
        for cell in cells {
            assert_eq!(each(&read(file("Cap", cell)), "capacity")[0], seats, "{cell}");
        }
    }
}

#[test]
fn a_doubtful_capacity_is_refused() {
    for cell in
        ["", "n/a", "TBA", "-1", "12.5", "1,20", "30.000", "NaN", "inf", "about 30", "#REF!", "2000000000", "1e99"]
    {
        refused(file("Cap", cell), &["row 2, column 2 \"Cap\"", cell]);
    }
}

#[test]
fn a_placeholder_capacity_is_kept_and_noted_once() {
    let catalog = read("code,cap\nA,9999\nB,12\nC,9999\n");
    assert_eq!(each(&catalog, "capacity"), json!([9999, 12, 9999]));
    assert_noted(&catalog, "row 2 and 1 more, column 2");
    assert_eq!(
        serde_json::to_value(&catalog.reading.notes).unwrap()[0]["column"],
        json!({"position": 2, "name": "cap"})
    );
}

#[test]
fn credits_are_fixed_or_a_range() {
    for (credits, cells) in [
        (json!(3), &["3", "3.000", "3 credits", "3-3"][..]),
        (json!(1.5), &["1.5", "1,5"]),
        (json!({"min": 1, "max": 15}), &["1-15", "1 – 15", "1.000 TO 15.000"]),
        (json!(null), &["", "TBA", "Var"]),
    ] {
        for cell in cells {
            assert_eq!(each(&read(file("Units", cell)), "credits")[0], credits, "{cell}");
        }
    }
    for cell in ["15-Jan", "4-1", "-3", "1.125", "46037"] {
        refused(file("Units", cell), &["row 2, column 3", cell]);
    }
    let catalog = read("code,cap,Min Units,Max Units\nA,5,1,4\nB,5,3,3\nC,5,2,\n");
    assert_eq!(each(&catalog, "credits"), json!([{"min": 1, "max": 4}, 3, 2]));
}

#[test]
fn codes_lose_a_spreadsheets_formatting_and_nothing_else() {
    let codes = |cells: &str| each(&read(format!("code;cap\n{}", cells.replace('|', ";5\n"))), "code");
    assert_eq!(codes("40112.0|40,113|=\"00114\"|"), json!(["40112", "40113", "00114"]));
    assert_eq!(codes("1.0|1.1|6.001|007|1E5|"), json!(["1.0", "1.1", "6.001", "007", "1E5"]));
    assert_noted(&read("code;cap\n40.112;5\n"), "thousands points");
    refused("code,cap\n2.02E+11,5\n", &["row 2, column 1", "format the column as text"]);
}

#[test]
fn text_is_held_to_a_pools_limits() {
    assert_eq!(each(&read(file("title", "Two\r\nlines\there")), "title"), json!(["Two lines here"]));
    assert_eq!(each(&read(file("description", "Two\r\nlines")), "description"), json!(["Two\nlines"]));
    refused(file("title", &"x".repeat(201)), &["row 2, column 3", "at most 200"]);
    refused(file("title", "#N/A"), &["row 2, column 3", "spreadsheet error"]);
    refused("code,cap\n..,5\n", &["row 2, column 1"]);
}
