use serde_json::{Value, json};

use crate::{assert_noted, each, read, refused};

fn file(columns: &str, cells: &str) -> String {
    format!("code\tcap\t{}\nA\t5\t{}\n", columns.replace('^', "\t"), cells.replace('^', "\t"))
}

#[track_caller]
fn meetings(columns: &str, cells: &str) -> Value {
    each(&read(file(columns, cells)), "meetings")[0].clone()
}

#[test]
fn days_are_read_in_any_spelling() {
    for (days, cells) in [
        ("mon wed fri", &["MWF", "mwf", "M W F", "M-W-F--", "MoWeFr", "Mon, Wed & Fri", "MonWedFri", "F/M/W"][..]),
        ("tue thu", &["TR", "TTh", "TuTh", "TUTH", "Tues./Thurs.", "Tuesdays and Thursdays", "-T-R---"]),
        ("mon tue wed thu fri", &["MTWRF", "MTuWThF", "M-F", "Monday to Friday", "Weekdays"]),
        ("thu", &["R", "Th", "THU"]),
        ("fri sat", &["FS", "FSa"]),
        ("sun", &["U", "Su"]),
        ("sat sun", &["SaSu", "Sat–Sun"]),
        ("mon tue wed thu fri sat sun", &["MTWRFSU", "MTuWThFSaSu"]),
    ] {
        let days: Vec<_> = days.split(' ').collect();
        for cell in cells {
            assert_eq!(meetings("Days^Time", &format!("{cell}^9:00-9:50"))[0]["days"], json!(days), "{cell}");
        }
    }
    for cell in ["MTWTF", "M-W", "SU", "Mox", "135"] {
        refused(file("Days^Time", &format!("{cell}^9:00-9:50")), &["row 2, column 3", cell]);
    }
}

#[test]
fn days_are_read_in_other_languages_by_the_whole_column() {
    for cell in [
        "Lunes y Jueves",
        "lundi, jeudi",
        "Montag/Donnerstag",
        "MoDo",
        "Seg, Qui",
        "月木",
        "周一 周四",
        "월,목",
        "Pzt Per",
    ] {
        assert_eq!(meetings("Days^Time", &format!("{cell}^9:00-9:50"))[0]["days"], json!(["mon", "thu"]), "{cell}");
    }
    for (other, day) in [("Mo Fr Mi", "thu"), ("Lu Ju", "sun")] {
        assert_eq!(meetings("Days^Time", &format!("Do^9:00-9:50\nB^5^{other}^9:00-9:50"))[0]["days"], json!([day]));
    }
    assert_eq!(meetings("Days^Time", "M^9:00-9:50\nB^5^LXV^9:00-9:50")[0]["days"], json!(["tue"]));
    for cell in ["Do", "LMV", "Lun-Mié"] {
        refused(file("Days^Time", &format!("{cell}^9:00-9:50")), &["row 2, column 3", cell]);
    }
}

#[test]
fn each_day_may_have_a_column() {
    assert_eq!(meetings("Mon^Tues^Wed^Thurs^Time", "Y^N^^R^9:00-9:50")[0]["days"], json!(["mon", "thu"]));
}

#[test]
fn times_are_read_in_any_spelling() {
    for start in
        ["14:30", "2:30PM", "2:30 p.m.", "02:30:00 pm", "2:30p", "1430", "1430.0", "14.30", "14h30", "0.604166667"]
    {
        assert_eq!(meetings("Days^Start^End", &format!("M^{start}^16:00"))[0]["start"], "14:30", "{start}");
    }
    for (cell, start, end) in [
        ("10:00-10:50am", "10:00", "10:50"),
        ("2:00 – 3:15 PM", "14:00", "15:15"),
        ("11:00-12:15pm", "11:00", "12:15"),
        ("12-1pm", "12:00", "13:00"),
        ("7-9pm", "19:00", "21:00"),
        ("9am to noon", "09:00", "12:00"),
        ("0900-0950", "09:00", "09:50"),
        ("10pm-midnight", "22:00", "24:00"),
    ] {
        assert_eq!(meetings("Days^Time", &format!("M^{cell}")), json!([{"days": ["mon"], "start": start, "end": end}]));
    }
}

#[test]
fn a_meeting_that_ends_before_it_starts_names_the_row_and_the_cell() {
    refused(file("Days^Start^End", "M^14:00^13:00"), &["row 2, column 5 \"End\": \"13:00\"", "14:00"]);
    refused(file("Days^Start^End", "M^11:00AM^12:00AM"), &["row 2, column 5"]);
    refused(file("Days^Time", "M^3:00-2:00pm"), &["row 2, column 4", "3:00-2:00pm"]);
    refused(file("Meetings", "M 9:00-9:50; W 15:00-14:50"), &["row 2, column 3", "\"W 15:00-14:50\""]);
    refused(file("Days^Time^From^Until", "M^9:00-9:50^2027-04-30^2027-01-11"), &["row 2, column 6"]);
}

#[test]
fn half_a_time_or_a_false_one_is_refused() {
    for cells in ["M^9:00^", "M^9:00^25:00", "M^9:00^9:60", "M^9:00^13:00 AM", "M^9:00^late"] {
        refused(file("Days^Start^End", cells), &["row 2, column 5"]);
    }
}

#[test]
fn a_row_without_a_time_or_days_gives_no_meeting() {
    for cells in ["^^", "TBA^TBA^TBA", "ARR^-^-", "^0:00^0:00", "MW^^", "Does Not Meet^^"] {
        assert_eq!(meetings("Days^Start^End", cells), json!([]), "{cells}");
    }
    assert_noted(&read(file("Days^Start^End", "^8:00^8:01\nB^5^M^9:00^9:50")), "no days");
}

#[test]
fn dates_are_read_in_any_spelling() {
    for cell in [
        "2027-01-25",
        "2027/1/25",
        "20270125",
        "1/25/2027",
        "25/01/27",
        "25.01.2027",
        "25-JAN-27",
        "Jan 25, 2027",
        "Monday, January 25th, 2027",
        "46412",
        "2027-01-25T00:00:00",
        "1/25/2027 12:00:00 AM",
        "2027年1月25日",
    ] {
        assert_eq!(meetings("Days^Time^Start Date", &format!("M^9:00-9:50^{cell}"))[0]["from"], "2027-01-25", "{cell}");
    }
    for cell in ["2027-02-30", "27-01-25", "soon", "12"] {
        refused(file("Days^Time^Start Date", &format!("M^9:00-9:50^{cell}")), &["row 2, column 5", cell]);
    }
    let term =
        json!([{"days": ["mon"], "start": "09:00", "end": "09:50", "from": "2027-01-11", "until": "2027-04-30"}]);
    assert_eq!(meetings("Days^Time^Dates", "M^9:00-9:50^1/11/2027 - 4/30/2027"), term);
    assert_eq!(meetings("Days^From^To^Start^End", "M^9:00^9:50^2027-01-11^2027-04-30"), term);
}

#[test]
fn dates_that_read_both_ways_are_asked_about() {
    let file = |name: &str, second: &str| {
        format!("code,cap,days,time,{name}\nA,5,M,9-10am,11/4/2026\nB,5,M,9-10am,{second}\n")
    };
    let first = |file: String| each(&read(file), "meetings")[0][0]["from"].clone();

    refused(file("From", "1/2/2026"), &["row 2, column 5", "11 April 2026 or 4 November 2026?", "(D/M/Y)"]);
    assert_eq!(first(file("From", "11/24/2026")), "2026-11-04");
    assert_eq!(first(file("From", "24/11/2026")), "2026-04-11");
    assert_eq!(first(file("From (dd/mm/yyyy)", "1/2/2026")), "2026-04-11");
    assert_eq!(first(file("From (M/D/Y)", "1/2/2026")), "2026-11-04");
    refused(file("From (M/D/Y)", "24/11/2026"), &["row 3, column 5", "has the day first"]);
}

#[test]
fn one_date_is_a_meeting_that_happens_once() {
    let once =
        json!([{"days": ["wed"], "start": "08:00", "end": "11:00", "from": "2027-05-05", "until": "2027-05-05"}]);
    assert_eq!(meetings("Date^Start^End", "5/5/2027^8:00^11:00"), once);
    assert_eq!(meetings("Days^Start^End", "2027-05-05^8:00^11:00"), once);
    assert_eq!(meetings("Meetings", "2027-05-05 8:00-11:00"), once);
}

#[test]
fn meetings_may_be_packed_in_one_cell() {
    let both = json!([
        {"days": ["mon", "wed"], "start": "10:00", "end": "10:50", "location": "A 10-250"},
        {"days": ["thu"], "start": "14:00", "end": "15:50"},
    ]);
    assert_eq!(meetings("Days & Times", "Mon, Wed 10:00-10:50 A 10-250; Th 2:00PM - 3:50PM; TBA"), both);
    assert_eq!(
        meetings("Meetings", "LE,MW,10:00 - 10:50,A 10-250|TU,Th,14:00 - 15:50, |IN,N/A,0:00 - 0:00,TBA TBA"),
        both
    );
    refused(file("Meetings", "MW 10:00-10:50, Th 14:00-15:50"), &["semicolon"]);
    refused(file("Meetings", "MW mornings"), &["row 2, column 3"]);
}
