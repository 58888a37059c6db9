use serde_json::json;

use crate::harness::{Fields, Site};

const TERM: &str = "/staff/lists/term-1";

#[test]
fn a_registrar_acts_for_a_student_under_the_rules_and_lifts_one_on_the_record() {
    let site = Site::start();
    let term =
        site.list("term").with(json!({"code": "B", "capacity": 5, "course": "CS 201", "prerequisites": "CS 101"}));
    let dana = site.console("Dana", "manager");
    dana.follow(
        &format!("{TERM}/students/record"),
        &[("id", "s1"), ("email", "ana@example.org"), ("groups", "senior\r\ncs, honours")],
    );
    term.get("/people/s1").is(200).has(json!({"groups": ["senior", "cs, honours"]}));
    let enroll = || dana.submit(&format!("{TERM}/students/1/enroll"), &[("pools", "B")]);

    let refused = enroll();
    assert!(refused.status == 409 && refused.body.contains("CS 201 (B) needs CS 101 first."));
    let page = dana.follow(
        &format!("{TERM}/students/1/override"),
        &[("rule", "prerequisite"), ("pool", "B"), ("reason", "Transfer")],
    );
    assert!(page.body.contains("Rule lifted (prerequisites) in CS 201 (B) by Dana, Transfer"));
    enroll().is(303);

    dana.follow(&format!("{TERM}/students/1/withdraw?rule=prerequisite&pool=B"), &[]);
    assert!(dana.get(&format!("{TERM}/registrar/unqualified")).body.contains("needs CS 101 first."));
    term.pool("B").has(json!({"taken": 1}));
    site.passes_check();
}

#[test]
fn a_requirement_that_was_not_understood_is_settled_by_editing_its_section() {
    let site = Site::start();
    let term = site.list("term").with(json!({"code": "B", "capacity": 5, "prerequisites": "Some programming"}));
    let dana = site.console("Dana", "manager");
    let edit = |end| {
        let meeting = [("meetings[0].days", "Mon, thurs"), ("meetings[0].start", "10:00"), ("meetings[0].end", end)];
        dana.submit(
            &format!("{TERM}/pools/1/edit"),
            &[&meeting[..], &[("capacity", "5"), ("prerequisites", "CS 101")]].concat(),
        )
    };
    assert!(dana.get(&format!("{TERM}/registrar/unsettled")).body.contains("Some programming"));

    assert!(edit("09:00").body.contains("This must be after the start, 10:00."));
    edit("10:50").is(303);

    assert!(dana.get(&format!("{TERM}/registrar/unsettled")).body.contains("Every requirement is understood"));
    term.pool("B")["meetings"][0].has(json!({"days": ["mon", "thu"], "end": "10:50"}));
}
