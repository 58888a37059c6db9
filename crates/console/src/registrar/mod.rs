//! A registrar's tools.

mod live;
mod petitions;
mod readiness;
mod requirements;
mod student;
mod students;
mod survey;
pub(super) mod windows;

use seatline_core::{Role, Rule};

use super::{Need, Pages};

pub(super) fn pages() -> Pages {
    let (viewer, host, manager) = (Need::List(Role::Viewer), Need::List(Role::Host), Need::List(Role::Manager));
    Pages::default()
        .get("/staff/lists/{slug}/registrar", viewer, survey::show_demand)
        .get("/staff/lists/{slug}/registrar/unsettled", viewer, requirements::list_requirements)
        .get("/staff/lists/{slug}/registrar/settle", manager, requirements::show_text)
        .post("/staff/lists/{slug}/registrar/settle", manager, requirements::settle)
        .get("/staff/lists/{slug}/registrar/readiness", viewer, readiness::show_readiness)
        .get("/staff/lists/{slug}/petitions", viewer, petitions::list_petitions)
        .get("/staff/lists/{slug}/petitions/{number}", viewer, petitions::show_petition)
        .post("/staff/lists/{slug}/petitions/{number}", manager, petitions::answer)
        .post("/staff/lists/{slug}/students/{number}/unadvise", manager, student::withdraw_advice)
        .get("/staff/lists/{slug}/registrar/unqualified", viewer, survey::show_unqualified)
        .get("/staff/lists/{slug}/live", viewer, live::show_live)
        .get("/staff/lists/{slug}/students", viewer, students::list_students)
        .get("/staff/lists/{slug}/students/record", manager, students::show_record)
        .post("/staff/lists/{slug}/students/record", manager, students::save_record)
        .get("/staff/lists/{slug}/students/{number}", viewer, student::show_student)
        .post("/staff/lists/{slug}/students/{number}/enroll", host, student::enroll)
        .post("/staff/lists/{slug}/students/{number}/override", manager, student::lift_rule)
        .post("/staff/lists/{slug}/students/{number}/withdraw", manager, student::withdraw)
        .post("/staff/lists/{slug}/students/{number}/unsuppress", host, student::unsuppress)
        .post("/staff/lists/{slug}/students/{number}/revoke", manager, student::revoke)
}

pub(super) fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::NotOpen => "Registration window",
        Rule::Deadline => "Add and drop deadlines",
        Rule::Hold => "Holds",
        Rule::Restricted => "Restriction to groups",
        Rule::Permission => "Permission",
        Rule::Prerequisite => "Prerequisites",
        Rule::Corequisite => "Co-requisites",
        Rule::Repeat => "Repeating a course",
        Rule::Bundle => "Required components",
        Rule::TimeConflict => "Time conflicts",
        Rule::CreditLimit => "Credit limit",
        Rule::LineLimit => "Limit on lines",
        Rule::Full => "Capacity",
    }
}
