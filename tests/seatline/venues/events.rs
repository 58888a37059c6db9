//! An event with several dates.

use serde_json::json;

use super::boxes;
use crate::harness::{Fields, List, Site, address, path_of};

fn play(site: &Site) -> List {
    let night = |list: List, (date, stalls, circle): (&str, u32, u32)| {
        [("Stalls", stalls), ("Circle", circle)].into_iter().fold(list, |list, (class, seats)| {
            list.with(json!({
                "code": format!("{class}-{date}"), "title": class, "capacity": seats,
                "starts_at": format!("{date}T19:30:00Z"), "attributes": {"ticket_class": class},
            }))
        })
    };
    [("2020-03-06", 9, 9), ("2099-03-06", 0, 5), ("2099-03-07", 2, 0)].into_iter().fold(site.list("event"), night)
}

#[test]
fn the_page_shows_the_seats_left_on_each_date_to_come() {
    let site = Site::start();
    let play = play(&site);

    let page = play.public.get("");

    page.says("7 seats left").says("Friday 6 March 2099").says("Stalls: sold out").says("Circle: 5 seats left");
    assert_eq!(boxes(&page, "wants.date", false), ["2099-03-06", "2099-03-07"]);
    play.public.post("/join", json!({"email": address("ann"), "wants": {"date": ["2020-03-06"]}})).blames("wants.date");
    play.public.submit("/join", &[("email", "ann@example.org")]).is_page(422).says("Tick at least one.");
}

#[test]
fn any_of_several_dates_gets_the_first_that_has_room_for_the_whole_party() {
    let site = Site::start();
    let play = play(&site);
    let ask = |name: &str| {
        let dates = [("wants.date", "2099-03-06"), ("wants.date", "2099-03-07")];
        let rest = [("email", &*address(name)), ("party_size", "2"), ("ticket_class", "Stalls")]
            .map(|(a, b)| (a, b.to_owned()));
        let typed: Vec<_> = dates.map(|(a, b)| (a, b.to_owned())).into_iter().chain(rest).collect();
        play.public.submit("/join", &typed).is_page(200);
        play.confirm(name);
        play.entry_of(name)
    };

    ask("ann").has(json!({"status": "joined", "granted": ["Stalls-2099-03-07"], "ticket_class": "Stalls"}));
    let ben = ask("ben");
    play.mail("ben", "waiting").says("Stalls · Friday 6 March 2099 or Saturday 7 March 2099 · Party of 2");
    play.post("/pools/Stalls-2099-03-06/release", json!({"count": 2})).is(200);

    ben.is("invited");
    let offer = site.guest.get(&play.mail("ben", "offer").link("offer"));
    offer.says("Stalls, Friday 6 March 2099 at 19:30 UTC · Party of 2").says("2 seats, to be taken together");
}

#[test]
fn a_sold_out_page_leads_into_the_line_and_friends_join_by_a_link() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 0);
    gig.public.get("").says("Sold out").says("Join the line");
    gig.public.submit("/join", &[("email", "ann@example.org"), ("with_friends", "true")]).is_page(200);
    gig.confirm("ann");
    let ann = gig.entry_of("ann");

    let link = site.guest.get(&ann.status_path()).tags("input").iter().find_map(|input| input.get("value")).unwrap();
    let form = site.guest.get(&path_of(&link));
    let typed = form.says("joining your friends' group").filled(&[("email", "ben@example.org"), ("party_size", "2")]);
    gig.public.submit("/join", &typed).is_page(200);
    gig.confirm("ben");

    site.guest.get(&ann.status_path()).says("3 of you are going together");
    gig.post("/pools/floor/release", json!({"count": 2})).is(200);
    ann.is("waiting");
    gig.post("/pools/floor/release", json!({"count": 1})).is(200);
    ann.is("invited");
    gig.entry_of("ben").is("invited");
}

#[test]
fn staff_see_each_date_and_put_on_another() {
    let site = Site::start();
    let (play, dana) = (play(&site), site.console("Dana", "manager"));
    let dates = format!("/staff/lists/{}/dates", play.slug);
    play.add_with("ann", json!({"name": "Ann Lee", "pools": ["Stalls-2099-03-06"], "party_size": 3}));
    let page = dana.get(&dates);
    page.says("Friday 6 March 2099 at 19:30 UTC").says("Ann Lee").says("Party of 3");
    assert!(!page.body.contains("2020"));

    dana.submit(&dates, &[("starts_at", "2099-03-08T15:00"), ("classes", "Stalls")]).is_page(422).says("a comma");
    dana.follow(&dates, &[("starts_at", "2099-03-08T15:00"), ("classes", "Stalls, 30\r\nFront row, 4")])
        .says("Added Sunday");

    play.pool("front-row-2099-03-08-1500").has(json!({"capacity": 4, "attributes": {"ticket_class": "Front row"}}));
    play.public.get("").says("Stalls: 30 seats left");
}

#[test]
fn the_console_says_which_date_a_class_is_for() {
    let site = Site::start();
    let (play, dana) = (play(&site), site.console("Dana", "manager"));
    let home = format!("/staff/lists/{}", play.slug);
    play.add_with("ann", json!({"pools": ["Stalls-2099-03-06"]}));
    play.add_with("ben", json!({"ticket_class": "Circle", "wants": {"date": ["2099-03-07"]}}));

    for page in ["", "/entries/1", "/entries/new", "/pools/3"] {
        dana.get(&format!("{home}{page}")).says("Stalls, Friday 6 March 2099 at 19:30 UTC");
    }
    dana.get(&format!("{home}/entries")).says("Circle · Saturday 7 March 2099");
}

#[test]
fn the_join_page_of_a_ballot_says_that_it_is_one() {
    let site = Site::start();
    let gig = site.list("event").with_pool("floor", 2);
    gig.post("/draw", json!({})).is(201);

    gig.public.get("").says("Places go by a draw").says("Enter the draw");
}
