//! Every route of the real router, tried by every kind of caller, against the rules stated in `rules.txt`.

mod callers;
mod faculty;
mod routes;
mod rule;
mod scopes;

use std::collections::BTreeSet;

use callers::Cast;
pub use routes::Route;
use rule::Rule;

use crate::harness::{App, Console, Site, in_parallel};

#[test]
fn every_route_has_a_rule_and_every_rule_a_route() {
    let site = Site::start();
    let routes = Route::all(&site.guest);
    let stated: BTreeSet<_> = Rule::stated().into_keys().collect();

    let unruled: Vec<_> = routes.difference(&stated).map(Route::to_string).collect();
    let stale: Vec<_> = stated.difference(&routes).map(Route::to_string).collect();

    assert!(
        unruled.is_empty() && stale.is_empty(),
        "tests/seatline/access/rules.txt has no rule for {unruled:#?}\nand has rules for no route: {stale:#?}"
    );
}

#[test]
fn each_route_admits_exactly_those_whom_its_rule_names() {
    let cast = Cast::assemble();
    let (rules, guest, slug) = (Rule::stated(), &cast.site.guest, &cast.slug);
    let callers = &cast.callers;

    let faults = in_parallel(callers.len(), 4, |index| {
        let (mut caller, mut faults) = (callers[index].clone(), Vec::new());
        for (route, rule) in &rules {
            let reply = caller.call(route, slug);
            if !rule.is_kept(route, caller.who, &reply) {
                faults.push(format!("{route} is for {rule:?}, and answered {:?} with {}", caller.who, reply.status));
            }
            caller.sign_in_again_after(&reply, guest);
        }
        faults
    });

    let faults = faults.concat();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_session_that_lacks_a_required_factor_reaches_only_what_leads_to_one() {
    let site = Site::start();
    let (slug, dana) = (site.list("term").slug, site.console("Dana", "owner"));
    let elsewhere = Console::sign_in(&site.guest, "Dana");
    let reached = || {
        let is_reached = |route: &Route| {
            let path = route.path_on(&slug);
            let reply = if route.reads() { dana.get(&path) } else { dana.browser.client().press(&path) };
            !reply.header("location").contains("?next=")
        };
        let routes = Rule::stated().into_iter().filter(|(route, rule)| rule.needs_staff() && is_reached(route));
        BTreeSet::from_iter(routes.map(|(route, _)| route.pattern))
    };
    let confirming =
        ["/staff/confirm", "/staff/confirm/passkey", "/staff/confirm/passkey/challenge", "/staff/sign-out"];
    let adding = ["", "/app", "/passkey", "/passkey/challenge"].map(|rest| format!("/staff/account/factors{rest}"));

    site.database.run(&["staff", "require", "second-factor"]).succeeded();
    assert_eq!(reached(), confirming.map(String::from).into_iter().chain(adding).collect());

    App::add(&elsewhere);
    assert_eq!(reached(), confirming.map(String::from).into());
}

#[test]
fn every_signed_in_form_needs_its_own_sessions_token() {
    let site = Site::start();
    let slug = site.list("term").slug;
    let (dana, eli) = (site.console("Dana", "owner"), site.console("Eli", "owner"));
    let forms: Vec<_> =
        Rule::stated().into_iter().filter(|(route, rule)| rule.needs_staff() && !route.reads()).collect();
    assert!(forms.len() > 10);

    for (route, _) in forms {
        let (path, client) = (route.path_on(&slug), dana.browser.client());
        let upload = Some(("multipart/form-data; boundary=x", "--x--".to_owned()));
        client.press(&path).is_page(403).says("out of date");
        client.submit(&path, &[("csrf", &eli.csrf)]).is_page(403).says("out of date");
        client.send(route.method(), &path, upload).is_page(403).says("out of date");
        let from_elsewhere = client.with_header("sec-fetch-site", "same-site");
        from_elsewhere.submit(&path, &[("csrf", &dana.csrf)]).is_page(403).says("another site");
    }
}
