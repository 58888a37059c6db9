use std::collections::BTreeSet;

use seatline_core::draw::{Method, Stakes, Terms};
use seatline_core::{Command, Contact, Entry, EntryId, PoolId, Preset, Signup, Status, Who};

use super::seed;
use crate::dice::Dice;
use crate::harness::{List, STAFF, codes, contact, signup};

fn application(name: &str, pool: &str, rank: u8, tier: i16) -> Signup {
    Signup { pools: codes(&[pool]), rank: Some(rank), tier, ..signup(name) }
}

#[test]
fn a_child_is_offered_their_best_choice_that_priority_allows_and_stays_in_line_above_it() {
    let mut school = List::of(Preset::Admissions).pool("north", 1).pool("south", 1);
    school.submit(application("ana", "north", 1, 1));
    school.submit(application("ana", "south", 2, 1));
    school.submit(application("sibling", "north", 1, 0));
    school.submit(application("cy", "south", 1, 2));

    school.draw(Method::DeferredAcceptance, 1);

    school.entry("sibling").is_invited();
    school.entry("ana:south").is_invited();
    school.entry("ana:north").is_waiting_at(1);
    school.entry("cy").is_waiting_at(1);
    assert_eq!(school.row("ana:north").place, school.row("ana:south").place);
}

#[test]
fn a_seat_whose_winner_has_left_goes_to_the_line() {
    let mut school = List::of(Preset::Admissions).pool("north", 1);
    school.submit(application("ana", "north", 1, 0));
    school.submit(application("ben", "north", 1, 1));
    let closed = school.commit_and_close(Terms::of(Method::DeferredAcceptance), 1);
    school.cancel("ana");

    school.finish(&closed);

    school.entry("ben").is_invited();
    assert_eq!(school.withheld(), 1);
}

#[test]
fn children_of_one_address_share_a_number_if_each_asks() {
    let mut school = List::of(Preset::Admissions).pool("north", 0);
    let mut stakes = Stakes::default();
    for (name, parent, asks) in
        [("kim", "lee", true), ("kit", "lee", true), ("kay", "lee", false), ("max", "roe", true)]
    {
        let child = Contact { name: Some(name.into()), applicant: Some(name.into()), ..contact(parent) };
        let person = school.submit(Signup::new(Who::Contact(child.clone()))).row().person;
        stakes.sharers.extend(asks.then_some((person, child)));
    }
    school.commit_to(Terms::of(Method::DeferredAcceptance), seed(1)).is_ok();

    let closed = school.close(seed(1), &stakes);
    school.finish(&closed);

    let [kim, kit, kay, max] = ["kim", "kit", "kay", "max"].map(|name| school.row(name).place.get());
    assert_eq!(kim, kit);
    assert_eq!(BTreeSet::from([kit, kay, max]), BTreeSet::from([1, 2, 3]));
    assert_eq!(school.state.position(school.row("kit")), school.state.position(school.row("kim")).map(|at| at + 1));
}

/// Five programmes, three of them under a shared cap, and fifteen children with tiers and boosts that vary by choice.
fn random_round(number: u64) -> List {
    let mut dice = Dice(number);
    let mut school = List::of(Preset::Admissions).pool("campus", 2 + dice.below(4) as u32);
    for pool in 0..5 {
        let (code, seats) = (format!("p{pool}"), dice.below(4) as u32);
        school = if pool < 3 { school.pool_within("campus", &code, seats) } else { school.pool(&code, seats) };
    }
    let mut applications = Vec::new();
    for child in 0..15 {
        let mut pools = vec![0, 1, 2, 3, 4];
        for rank in 1..=1 + dice.below(4) as u8 {
            let pool = format!("p{}", pools.remove(dice.below(pools.len())));
            let application = application(&format!("child{child}"), &pool, rank, dice.below(3) as i16);
            applications.insert(dice.below(applications.len() + 1), (STAFF, Command::Join(Box::new(application))));
        }
    }
    school.at_once(applications);
    school.boost("child0", dice.below(9) as i32);
    school.draw(Method::DeferredAcceptance, number);
    school
}

fn caps(school: &List, entry: &Entry) -> Vec<PoolId> {
    std::iter::successors(Some(entry.pools()[0]), |pool| school.rows.pools[pool].parent).collect()
}

/// Whether one of the entry's caps is filled by those of the `rivals` who are in it.
fn is_shut_out<'a>(school: &List, entry: &Entry, rivals: impl Iterator<Item = &'a Entry> + Clone) -> bool {
    caps(school, entry).iter().any(|cap| {
        let inside = rivals.clone().filter(|rival| caps(school, rival).contains(cap)).count();
        inside >= school.rows.pools[cap].spec.capacity.expect("a capacity").0 as usize
    })
}

/// A choice that its child prefers to what they got, where there is room or someone with less priority was taken.
fn blocking_pair(school: &List, taken: &[&Entry]) -> Option<EntryId> {
    let blocks = |entry: &&Entry| {
        let has_as_good = taken.iter().any(|own| own.person == entry.person && own.rank <= entry.rank);
        let ahead = taken.iter().copied().filter(|other| other.order(0) < entry.order(0));
        !has_as_good && !is_shut_out(school, entry, ahead)
    };
    school.rows.entries.values().find(blocks).map(|entry| entry.id)
}

/// Everyone's first choice, then everyone's second, with no going back: the method that is known to be unstable.
fn immediate_acceptance(school: &List) -> Vec<&Entry> {
    let mut entries: Vec<_> = school.rows.entries.values().collect();
    entries.sort_by_key(|entry| (entry.rank, entry.order(0)));
    let mut taken: Vec<&Entry> = Vec::new();
    for entry in entries {
        if taken.iter().all(|own| own.person != entry.person) && !is_shut_out(school, entry, taken.iter().copied()) {
            taken.push(entry);
        }
    }
    taken
}

#[test]
fn admissions_leave_no_blocking_pair() {
    let mut caught = 0;
    for number in 0..40 {
        let school = random_round(number);
        let offered: Vec<_> = school.rows.entries.values().filter(|entry| entry.status == Status::Invited).collect();

        assert_eq!(blocking_pair(&school, &offered), None, "seed {number}");
        assert_eq!(BTreeSet::from_iter(offered.iter().map(|entry| entry.person)).len(), offered.len(), "seed {number}");
        assert_eq!((school.won().len(), school.withheld()), (offered.len(), 0), "seed {number} left seats to the line");
        caught += usize::from(blocking_pair(&school, &immediate_acceptance(&school)).is_some());
    }
    assert!(caught >= 20, "the check notices an unstable method, but did so only {caught} times");
}
