//! The routes that name a section or a student, tried by instructors and advisers on their own and on other people's.

use serde_json::json;

use super::rule::Rule;
use crate::harness::{Fields, Site, address};

#[test]
fn instructors_and_advisers_reach_their_own_students_and_no_others() {
    let site = Site::start();
    let term = site.list("term");
    term.set(json!({"max_credits": 12}));
    // Ana is the first student and Ben the second. Each has an instructor and an adviser of their own, and asks both.
    for (student, code) in [("ana", "1"), ("ben", "2")] {
        let instructors = [address(&format!("teaches-{student}"))];
        term.post(
            "/pools",
            json!({"code": code, "capacity": 9, "permission_required": true, "instructor_emails": instructors}),
        )
        .is(201);
        let record = json!({"email": address(student), "holds": ["advising"], "advisers": [address(&format!("advises-{student}"))]});
        term.put(&format!("/people/{student}"), record).is(201);
    }
    for (student, code) in [("ana", "1"), ("ben", "2")] {
        let token = term.post("/sign-in", json!({"person": student})).is(201).text("token").to_owned();
        term.bearing(&token).post("/me/petitions", json!({"pools": [code]})).is(201);
    }
    let petitions = term.all("/petitions");

    for (name, role, rule) in [("teaches-ana", "instructor", "permission"), ("advises-ana", "adviser", "hold")] {
        let browser = site.guest.with_header("cookie", &format!("seatline_session={}", term.faculty_token(name)));
        for (route, stated) in Rule::stated() {
            let is_theirs = match stated {
                Rule::Instructor => role == "instructor",
                Rule::Adviser => role == "adviser",
                _ => continue,
            };
            for (item, is_anas) in [("1", true), ("2", false)] {
                let path = route.path_on(&term.slug).replace("999999", item);
                let reply = if route.reads() {
                    browser.get(&path)
                } else {
                    browser.submit(&path, &[("make", "1"), ("overload", "20")])
                };
                assert_eq!(
                    reply.status,
                    if !(is_theirs && is_anas) {
                        404
                    } else if route.reads() {
                        200
                    } else {
                        303
                    },
                    "{name}: {} {path}",
                    route.verb
                );
            }
        }
        for page in ["", "/sections", "/advisees"] {
            assert!(
                !browser.get(&format!("/l/term-1/faculty{page}")).is_page(200).body.contains("ben@"),
                "{name}: {page}"
            );
        }
        for petition in &petitions {
            let is_theirs = petition["person"] == "ana" && petition["rule"] == rule;
            browser.submit("/l/term-1/faculty", &[("deny", petition.text("id"))]).is(if is_theirs { 303 } else { 404 });
        }
    }
}
