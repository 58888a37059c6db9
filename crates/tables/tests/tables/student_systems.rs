//! The forms that student systems write catalogs in.

use serde_json::{Value, json};

use crate::{assert_noted, assert_refused, each, read, read_with, refused};

/// Each section's meetings, as days, times and any dates.
#[track_caller]
fn timetable(file: &str) -> Vec<String> {
    let meeting = |meeting: &Value| {
        let parts = ["days", "start", "end", "from", "until", "location"]
            .map(|part| meeting[part].to_string().replace(['"', '[', ']'], ""));
        parts.into_iter().filter(|part| part != "null").collect::<Vec<_>>().join(" ")
    };
    let section = |meetings: &Value| meetings.as_array().unwrap().iter().map(meeting).collect::<Vec<_>>().join("; ");
    each(&read(file), "meetings").as_array().unwrap().iter().map(section).collect()
}

#[test]
fn headers_may_have_a_tables_prefix_and_short_forms() {
    let file = "SSBSECT_TERM_CODE,SSBSECT_CRN,SSBSECT_PTRM_CODE,SSBSECT_SUBJ_CODE,SSBSECT_CRSE_NUMB,SSBSECT_SEQ_NUMB,\
                SSBSECT_SSTS_CODE,SSBSECT_MAX_ENRL,SSBSECT_WAIT_CAPACITY,SSRMEET_BEGIN_TIME,SSRMEET_END_TIME,SSRMEET_MON_DAY,\
                SSRMEET_TUE_DAY,SSRMEET_THU_DAY,SSRMEET_BLDG_CODE,SSRMEET_ROOM_CODE\n\
                202810,10001,1,GEO,110,001,A,25,5,0900,0950,M,,R,SCI,102\n202810,10002,1,GEO,120,001,A,30,5,1300,1350,,T,,SCI,104\n";
    let catalog = read(file);
    assert_eq!(each(&catalog, "code"), json!(["10001", "10002"]));
    assert_eq!(each(&catalog, "course"), json!(["GEO 110", "GEO 120"]));
    assert_eq!(each(&catalog, "capacity"), json!([25, 30]));
    assert_eq!(timetable(file), ["mon,thu 09:00 09:50 SCI 102", "tue 13:00 13:50 SCI 104"]);
}

#[test]
fn columns_are_told_by_their_values_where_their_names_say_nothing() {
    for file in [
        "CRN,Cap,Kurscode,Wochentag,Beginn,Schluss\n1,5,GEO 110,Montag,9:00,9:50\n",
        "CRN,Cap,Class,Wann\n1,5,GEO 110,Mon 9:00-9:50\n",
        "CRN,Cap,Course,M,T,W,R,F,Hora\n1,5,GEO 110,X,,,,,9:00 - 9:50\n",
        "CRN,Cap,Course,Days,Start,End\n1,5,GEO 110,M,1/1/1900 9:00:00 AM,1900-01-01 09:50:00\n",
    ] {
        assert_eq!(timetable(file), ["mon 09:00 09:50"], "{file}");
        assert_eq!(each(&read(file), "course"), json!(["GEO 110"]), "{file}");
    }
}

#[test]
fn numbered_columns_are_further_meetings() {
    let spread = "CRN,Cap,Days1,Start1,End1,Room1,Days2,Start2,End2,Room2,Days3,Start3,End3\n1,5,MW,9:00,9:50,A,F,13:00,14:50,B,,,\n";
    assert_eq!(timetable(spread), ["mon,wed 09:00 09:50 A; fri 13:00 14:50 B"]);
    let packed = "CRN,Cap,Days1,MeetingDates1,Days2,MeetingDates2\n1,5,Tu 2pm - 3pm,1/19/2027 - 5/3/2027,Fr 9am - 10am,3/15/2027 - 5/3/2027\n";
    assert_eq!(timetable(packed), ["tue 14:00 15:00 2027-01-19 2027-05-03; fri 09:00 10:00 2027-03-15 2027-05-03"]);
}

#[test]
fn a_meetings_parts_come_in_any_order() {
    for cell in [
        "Mon Wed | 9:00 AM - 9:50 AM | 8/30/2027 - 10/22/2027 | Hall 2",
        "2027-08-30 - 2027-10-22 | MW | 9:00 a.m. - 9:50 a.m. | Hall 2",
        "Hall 2 | Monday/Wednesday | 09:00 - 09:50 | Aug 30, 2027 - Oct 22, 2027",
        "MW 9am-9:50am (8/30/2027 to 10/22/2027) Hall 2",
        "08/30/2027-10/22/2027 Lecture Monday, Wednesday 09:00AM - 09:50AM, Hall 2",
    ] {
        assert_eq!(
            timetable(&format!("CRN,Cap,Meetings\n1,5,\"{cell}\"\n")),
            ["mon,wed 09:00 09:50 2027-08-30 2027-10-22 Hall 2"],
            "{cell}"
        );
    }
}

#[test]
fn a_start_may_come_with_a_length() {
    for length in ["1:15", "01:15:00", "75", "75 min", "1.25", "1.25 hours", "1h15"] {
        assert_eq!(
            timetable(&format!("CRN,Cap,Day,Start,Duration\n1,5,M,11:30 AM,{length}\n")),
            ["mon 11:30 12:45"],
            "{length}"
        );
    }
}

#[test]
fn a_date_without_a_year_takes_the_terms() {
    let file = |term: &str, dates: &str| format!("Term,CRN,Cap,Days,Time,Dates\n{term},1,5,M,9:00-9:50,{dates}\n");
    assert_eq!(timetable(&file("Fall 2031", "08/25-12/12")), ["mon 09:00 09:50 2031-08-25 2031-12-12"]);
    assert_eq!(timetable(&file("2030-31 Spring", "Jan 13 - May 2")), ["mon 09:00 09:50 2031-01-13 2031-05-02"]);
    assert_eq!(timetable(&file("31/WI", "12/16-01/17")), ["mon 09:00 09:50 2030-12-16 2031-01-17"]);
    let chosen = read_with(file("", "08/25-12/12"), &["--assume year=2026"]).unwrap();
    assert_eq!(each(&chosen, "meetings")[0][0]["from"], "2026-08-25");
    assert_noted(&read(file("", "08/25-12/12")), "25 August 2027");
}

#[test]
fn a_row_goes_on_with_the_one_above_only_if_that_was_read() {
    let file = "CRN,Cap,Days,Time\n1,5,M,9:00-9:50\n2,many,T,9:00-9:50\n,,F,13:00-13:50\n";
    let catalog = read_with(file, &["--skip-bad-rows"]).unwrap();
    assert_eq!((catalog.sections[0].meetings.len(), &catalog.reading.skipped.rows[..]), (1, &[3, 4][..]));
    refused("CRN,Cap,Days,Time\n1,5,M,9:00-9:50\n,7,F,13:00-13:50\n", &["row 3, column 1"]);
    refused("CRN,Cap,Days,Time\n1,5,M,9:00-9:50\n2,,,\n", &["row 3, column 2"]);
}

#[test]
fn headings_give_the_course_and_the_term_where_no_column_does() {
    let file = "CRN,Section,Cap\nFall 2027\nGEO 110 - Rivers\n1,A,5\n2,B,5\nSpring 2028\nGEO 210 - Maps\n3,A,5\n";
    refused(file, &["--term 'Fall 2027'", "--term 'Spring 2028'"]);
    let catalog = read_with(file, &["--term fall 2027"]).unwrap();
    assert_eq!(
        (each(&catalog, "course"), each(&catalog, "title")),
        (json!(["GEO 110", "GEO 110"]), json!(["Rivers", "Rivers"]))
    );
}

#[test]
fn one_cell_may_have_the_course_the_section_and_the_title() {
    for (header, cell) in [
        ("Section", "GEO 110-A - Rivers"),
        ("Course", "GEO 110-A - Rivers"),
        ("Section Name,Title", "GEO*110*A,Rivers"),
    ] {
        let spec = &read(format!("{header},Cap\n{cell},5\n")).sections[0];
        let parts = [&spec.course, &spec.section, &spec.title].map(|part| part.as_deref().unwrap());
        assert_eq!((spec.code.as_str(), parts), ("GEO 110-A", ["GEO 110", "A", "Rivers"]), "{header}");
    }
}

#[test]
fn a_sections_capacity_is_not_its_courses_or_its_rooms() {
    for header in ["Course Capacity,Section Capacity", "Capacity,Max Enroll"] {
        let file = format!("CRN,Course,{header}\n1,GEO 110,60,20\n2,GEO 110,60,25\n");
        assert_eq!(each(&read(file), "capacity"), json!([20, 25]), "{header}");
    }
    let file = "CRN,Days,Time,Room,Capacity,Max Enroll\n1,M,9-10am,A,90,20\n2,T,9-10am,A,90,25\n";
    assert_eq!(each(&read(file), "capacity"), json!([20, 25]));
    refused("CRN,Seats,Enrolled\n1,2,28\n2,0,30\n", &["seats that are left", "--map capacity=#2"]);
}

#[test]
fn types_are_components_only_where_they_are_taken_together() {
    let components = |rows: &str| {
        each(&read(format!("CRN,Cap,Course,Section,Type,Credits\n{}", rows.replace('^', ",5,GEO 1,"))), "component")
    };
    assert_eq!(
        components("1^01,Lecture,3\n2^02,Online,3\n3^03,Hybrid,3\n4^L1,Lab,1\n"),
        json!(["Lecture", "Lecture", "Lecture", "Lab"])
    );
    assert_eq!(components("1^01,LEC,4\n2^02,SEM,4\n"), json!(["LEC", "LEC"]));
    assert_eq!(components("1^L1,LEC,4\n2^S1,SEM,4\n"), json!(["LEC", "SEM"]));
    assert_eq!(components("1^01,LEC,4\n2^02,SEM,0\n"), json!(["LEC", "SEM"]));
    assert_eq!(components("1^01,Online,3\n2^02,Online Lab,1\n"), json!(["Online", "Online Lab"]));
}

#[test]
fn cross_listed_sections_may_name_each_other() {
    let catalog = read(
        "Course,Section,Cap,Cross-listings,Cross-list Maximum\n\
         GEO 410,001,20,Also GEO 510-001,25\nGEO 510,001,10,See GEO 410-001,\nGEO 420,001,20,Also ART 420-001,\n",
    );
    assert_eq!(each(&catalog, "cross_listed"), json!([["GEO 510"], ["GEO 410"], ["ART 420"], []]));
    assert_eq!(each(&catalog, "within"), json!(["XL-GEO 410-001", "XL-GEO 410-001", null, null]));
    assert_eq!(each(&catalog, "capacity")[3], 25);
}

#[test]
fn a_sheet_kept_by_hand_has_headings_among_its_titles_and_ditto_marks() {
    let file = "Class #,Subject,Cat#,Course Name,Enr Cap,Days,Beg Time,End Time\n,,,SCIENCE,,,,\n\
                1,GEO,110,Rivers,5,M,0900,0950\n1,\"\"\"\",\"\"\"\",\"\"\"\",\"\"\"\",W,1000,1050\n";
    let catalog = read_with(file, &[]).unwrap();
    assert_eq!((each(&catalog, "course"), catalog.sections[0].meetings.len()), (json!(["GEO 110"]), 2));
}

#[test]
fn codes_of_status_and_approval_are_asked_about_where_they_are_not_known() {
    let file = |column, cell| format!("SSBSECT_CRN,SSBSECT_MAX_ENRL,SSBSECT_{column}_CODE\n1,30,{cell}\n2,30,A\n");
    refused(file("SSTS", "C"), &["--map status=#3"]);
    refused(file("SAPR", "IN"), &["--map permission_required=#3"]);
}

#[test]
fn a_course_that_is_written_once_is_asked_about() {
    let file = "CRN,Subj,Crse,Sec,Title,Cap\n1,GEO,110,01,Rivers,30\n2,,,02,,30\n3,,,03,,30\n";
    refused(file, &["Row 3", "--assume blank-courses=above"]);
    let courses = |answer| each(&read_with(file, &[answer]).unwrap(), "course");
    assert_eq!(courses("--assume blank-courses=above"), json!(["GEO 110", "GEO 110", "GEO 110"]));
    assert_eq!(courses("--assume blank-courses=none"), json!(["GEO 110", null, null]));
}

#[test]
fn labs_that_no_column_marks_are_asked_about() {
    for lab in ["02,Rivers Lab", "01L,Rivers"] {
        let file =
            format!("CRN,Course,Sec,Title,Cap\n1,GEO 110,01,Rivers,30\n2,GEO 110,{lab},15\n3,GEO 120,01,Map Lab,9\n");
        refused(&file, &["--assume labs=components", "--assume labs=sections"]);
        let catalog = read_with(&file, &["--assume labs=components"]).unwrap();
        assert_eq!(each(&catalog, "component"), json!(["Lecture", "Lab", null]));
        assert!(catalog.fields.contains(&"component"));
    }
}

#[test]
fn mapping_a_second_meeting_does_not_displace_the_first() {
    let file = "CRN,Cap,Days,Time,Lab Days,Lab Time\n1,30,MWF,9:00-9:50,T,13:00-15:50\n";
    refused(file, &["--map days=#5", "--map time=#6"]);
    assert_refused(read_with(file, &["days=#5", "time=#6"]), &["--map days=#3", "--map time=#4"]);
    let meetings = &read_with(file, &["days=#5", "time=#6", "time=#4", "days=#3"]).unwrap().sections[0].meetings;
    let starts = meetings.iter().map(|meeting| (meeting.days.len(), meeting.start.to_string()));
    assert_eq!(starts.collect::<Vec<_>>(), [(3, "09:00".into()), (1, "13:00".into())]);
}

#[test]
fn a_restriction_in_prose_needs_its_groups_named() {
    let file = "CRN,Cap,restricted_to\n1,30,only for Major: AC\n";
    refused(file, &["--value 'restricted_to:only for Major: AC=MEANING'"]);
    assert_eq!(
        each(&read_with(file, &["--value restricted_to:only for Major: AC=AC"]).unwrap(), "restricted_to"),
        json!([["AC"]])
    );
}

#[test]
fn an_answer_about_early_hours_leaves_a_24_hour_clock_alone() {
    let start = |other| {
        let file = format!("CRN,Cap,Days,Time\n1,5,M,06:00-06:50\n2,5,M,{other}\n");
        read_with(file, &["--assume early-hours=pm"]).unwrap().sections[0].meetings[0].start.to_string()
    };
    assert_eq!([start("14:00-15:00"), start("02:00-03:00")], ["06:00", "18:00"]);
}

#[test]
fn other_ways_of_writing_days_times_and_seats() {
    assert_eq!(
        timetable("CRN,Cap,Days,Time\n1,5,\"MW\nF\",\"9:00AM - 9:50AM\n1:00PM - 2:00PM\"\n"),
        ["mon,wed 09:00 09:50; fri 13:00 14:00"]
    );
    assert_eq!(
        timetable("CRN,Cap,Days,Time\n1,5,TH,9:00-9:50\n2,5,WH,9:00-9:50\n"),
        ["tue,thu 09:00 09:50", "wed,thu 09:00 09:50"]
    );
    assert_eq!(
        timetable(
            "CRN,Cap,Days,Start,End,Start Date,End Date\n1,5,M,09.00.00.000000,09.50.00.000000,08/30/2027,12/10/2027\n"
        ),
        ["mon 09:00 09:50 2027-08-30 2027-12-10"]
    );
    assert_eq!(each(&read("CRN,Enrolled/Capacity\n1,12/30\n"), "capacity"), json!([30]));
}
