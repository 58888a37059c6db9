//! What the registrar sees of the day.

use serde_json::json;

use super::{coming_term, drafted, enter, in_seconds};
use crate::harness::{Fields, Site, eventually};

#[test]
fn students_carts_seats_refusals_and_answers_are_counted_by_the_minute() {
    let site = Site::start();
    let (term, console) = (coming_term(&site), site.console("rae", "viewer"));
    let [ana, ben] = ["ana", "ben"].map(|id| term.student(id));
    enter(&ana, &["cs-a", "study"]);
    ben.enroll(&["cs-a"]).is_refused("not_open");
    let screen = format!("/staff/lists/{}/live", term.slug);
    console.get(&screen).is_page(200).says("with 1 cart entered so far");
    term.set(json!({"opens_at": in_seconds(1)}));
    drafted(&ana);
    ben.enroll(&["cs-a"]).is_refused("full");

    let totals = || {
        let minutes = term.get("/traffic?minutes=3").is(200);
        let sum = |path| minutes.list("items").iter().filter_map(|it| it.pointer(path)?.as_u64()).sum::<u64>();
        let are_all_seen = sum("/students") >= 2 && sum("/answered") >= 5 && sum("/p99_ms") > 0;
        (["/carts_entered", "/seats_given", "/refusals/not_open", "/refusals/full"].map(sum), are_all_seen)
    };
    eventually("the counts to be stored", || (totals() == ([1, 2, 1, 1], true)).then_some(()));
    console.get(&screen).says("Sections that are filling").says("CS 101").says("Full").says("Mail owed");
    term.get("/traffic?minutes=0").blames("minutes");
}
