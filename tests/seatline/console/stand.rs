use crate::harness::Site;

#[test]
fn the_stand_gives_a_party_the_wait_that_its_own_page_does() {
    let site = Site::start();
    let (list, hal) = (site.list("restaurant"), site.console("Hal", "host"));
    for index in 0..8 {
        list.add(&format!("p{index}")).act("seat").is(200);
    }
    // Those all joined first in line, which says nothing of the wait from fourth.
    let [ahead @ .., di] = ["ana", "ben", "cy", "di"].map(|name| list.add(name));

    for party in ahead {
        party.act("cancel").is(200);
    }

    site.guest.get(&di.status_path()).says("usually wait up to 5 minutes from here.");
    hal.get(&format!("/staff/lists/{}/stand", list.slug)).says("up to 5 min to go");
}
