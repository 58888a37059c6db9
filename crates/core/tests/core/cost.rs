//! Cost follows the work. These count what a batch [looks at](Batch::work), and time nothing.

use std::collections::BTreeMap;

use seatline_core::{
    Action, Batch, Command, Entry, EntryId, List, ListPatch, Moment, Outcome, PersonId, Preset, Signup, Status,
    Student, Time, Who,
};
use serde_json::{Value, json};

use crate::harness::{STAFF, codes, contact, head, object, signup};

/// A list with no audit, which would cost more than all that is counted here.
struct Metered {
    list: List,
    now: Time,
    rows: BTreeMap<EntryId, Entry>,
    work: u64,
    /// The work of each batch.
    batches: Vec<u64>,
}

impl Metered {
    fn new(preset: Preset, settings: Value) -> Self {
        let head = head(preset);
        let mut list =
            Self { now: head.created_at, list: List::new(head), rows: BTreeMap::new(), work: 0, batches: Vec::new() };
        list.run(Command::UpdateList(ListPatch { settings: object(settings), ..ListPatch::default() }));
        list
    }

    fn term() -> Self {
        Self::new(Preset::Term, json!({ "needs_opening": false }))
    }

    fn batch(&self) -> Batch {
        Batch::new(&self.list, Moment { now: self.now, entropy: (self.batches.len() as u128).to_le_bytes() })
    }

    fn commit(&mut self, batch: Batch) {
        self.work += batch.work();
        self.batches.push(batch.work());
        let (list, changes) = batch.finish();
        self.rows.extend(changes.entries.into_iter().map(|(id, change)| (id, Entry::clone(&change.after))));
        self.list = list;
    }

    /// Takes commands in as many batches as a writer would.
    fn run_all(&mut self, commands: impl IntoIterator<Item = Command>) -> Option<Outcome> {
        let (mut batch, mut outcome) = (self.batch(), None);
        for command in commands.into_iter().map(Some).chain([None]) {
            while !batch.catch_up() || batch.is_full() {
                self.commit(batch);
                batch = self.batch();
            }
            let Some(command) = command else { break };
            while let Some(id) = batch.missing(&command) {
                batch.recall(self.rows[&id].clone());
            }
            if let Some(person) = batch.missing_history(&command) {
                batch.recall_history(person, self.rows.values().filter(|entry| entry.person == person).cloned());
            }
            outcome = Some(batch.decide(STAFF, command).expect("a command that is allowed"));
        }
        self.commit(batch);
        outcome
    }

    fn run(&mut self, command: Command) -> Outcome {
        self.run_all([command]).expect("an outcome")
    }

    fn run_for_entry(&mut self, command: Command) -> EntryId {
        let Outcome::Entry { entry, .. } = self.run(command) else { panic!("no entry") };
        entry.id
    }

    fn count(&self, status: Status) -> usize {
        self.list.entries().filter(|entry| entry.status == status).count()
    }

    fn work_of(&mut self, job: impl FnOnce(&mut Self)) -> u64 {
        self.work = 0;
        job(self);
        self.work
    }
}

fn pool(spec: Value) -> Command {
    Command::CreatePool(serde_json::from_value(spec).expect("a pool"))
}

fn change_pool(code: &str, patch: Value) -> Command {
    Command::UpdatePool { code: code.into(), patch: object(patch) }
}

/// Students are numbered from zero, in the order in which they are first put.
fn student(number: usize, record: Value) -> Command {
    let name = format!("s{number}");
    Command::PutStudent(Box::new(Student::new(
        name.as_str(),
        contact(&name),
        serde_json::from_value(record).expect("a record"),
    )))
}

fn enroll(number: usize, pools: &[&str]) -> Command {
    let signup = Signup::new(Who::Person(PersonId::from_index(number)));
    Command::Join(Box::new(Signup { pools: codes(pools), wait: Some(true), ..signup }))
}

fn act(id: EntryId, action: Action) -> Command {
    Command::Entry { id, action, note: None }
}

fn swap(id: EntryId, pools: &[&str]) -> Command {
    act(id, Action::Swap { pools: codes(pools), wait: Some(true), credits: None })
}

fn guest(number: usize, edit: impl FnOnce(&mut Signup)) -> Command {
    let mut signup = signup(&format!("guest{number}"));
    edit(&mut signup);
    Command::Join(Box::new(signup))
}

#[track_caller]
fn grows_in_step(size: usize, work_at: impl Fn(usize) -> u64) {
    let (small, large) = (work_at(size), work_at(10 * size));
    assert!(small > 0 && large <= 15 * small, "{small} at {size}, but {large} at ten times that");
}

/// Students 0 to `size` wait for the full section `A`, and then get holds. Behind them one waits to swap from `B`.
fn held_line(size: usize, settings: Value) -> Metered {
    let mut term = Metered::term();
    term.run(Command::UpdateList(ListPatch { settings: object(settings), ..ListPatch::default() }));
    term.run_all([pool(json!({ "code": "A", "capacity": 0 })), pool(json!({ "code": "B", "capacity": 1 }))]);
    term.run_all((0..=size).map(|number| student(number, json!({}))));
    term.run_all((0..size).map(|number| enroll(number, &["A"])));
    term.run_all((0..size).map(|number| student(number, json!({ "holds": ["fees"] }))));
    let seat = term.run_for_entry(enroll(size, &["B"]));
    term.run(swap(seat, &["A"]));
    term
}

#[test]
fn a_roster_import_does_not_walk_past_the_ineligible_for_each_row() {
    grows_in_step(100, |size| {
        let rows = (0..size / 4).map(|number| student(number, json!({ "holds": ["library"] })));
        held_line(size, json!({})).work_of(|term| drop(term.run_all(rows)))
    });
}

#[test]
fn nor_does_each_lifting_of_a_hold() {
    for fit in ["skip", "strict"] {
        grows_in_step(100, |size| {
            let mut term = held_line(size, json!({ "fit": fit }));
            term.run(change_pool("A", json!({ "capacity": size })));
            let rows = (size / 2..size).rev().map(|number| student(number, json!({})));
            let work = term.work_of(|term| drop(term.run_all(rows)));
            assert_eq!(term.count(Status::Joined), size / 2 + 1);
            work
        });
    }
}

#[test]
fn a_reserved_seat_does_not_walk_past_the_outsiders_each_time_it_frees() {
    grows_in_step(100, |size| {
        let mut term = Metered::term();
        term.run(pool(json!({ "code": "A", "capacity": 1, "reserved": [{ "group": "majors", "seats": 1 }] })));
        let record = |number| if number < size { json!({}) } else { json!({ "groups": ["majors"] }) };
        term.run_all((0..2 * size).map(|number| student(number, record(number))));
        term.run_all((0..2 * size).map(|number| enroll(number, &["A"])));
        let drops = (size..2 * size - 1).map(|index| act(EntryId::from_index(index), Action::Cancel));
        let work = term.work_of(|term| drop(term.run_all(drops)));
        assert_eq!(term.list.entry(EntryId::from_index(2 * size - 1)).map(|last| last.status), Some(Status::Joined));
        work
    });
}

#[test]
fn a_drop_does_not_walk_past_every_swap_that_waits_for_a_full_lab() {
    grows_in_step(50, |size| {
        let mut term = Metered::term();
        let pools = [("lecture", 2 * size), ("early", size), ("late", 0)];
        term.run_all(pools.map(|(code, capacity)| pool(json!({ "code": code, "capacity": capacity }))));
        term.run_all((0..2 * size).map(|number| student(number, json!({}))));
        term.run_all((0..size).map(|number| enroll(number, &["lecture", "early"])));
        term.run_all((size..2 * size).map(|number| enroll(number, &["lecture"])));
        term.run_all((0..size).map(|index| swap(EntryId::from_index(index), &["lecture", "late"])));
        let drops = (size..2 * size).map(|index| act(EntryId::from_index(index), Action::Cancel));
        term.work_of(|term| drop(term.run_all(drops)))
    });
}

#[test]
fn a_lapse_does_not_walk_past_all_who_lapsed_before() {
    grows_in_step(50, |size| {
        let mut gig = Metered::new(Preset::Event, json!({ "walk_in": false, "max_offers": null }));
        gig.run(pool(json!({ "code": "floor", "capacity": size })));
        gig.run_all((0..2 * size).map(|number| guest(number, |_| {})));
        gig.now = gig.list.entries().filter_map(|entry| Some(entry.offer.as_ref()?.deadline)).max().expect("offers");
        let work = gig.work_of(|gig| drop(gig.run_all([])));
        assert_eq!((gig.count(Status::Waiting), gig.count(Status::Invited)), (size, size));
        work
    });
}

/// Each student holds a section of their own.
fn seated_apart(size: usize) -> Metered {
    let mut term = Metered::term();
    term.run_all((0..size).map(|number| pool(json!({ "code": number.to_string(), "capacity": 1 }))));
    term.run_all((0..size).map(|number| student(number, json!({}))));
    term.run_all((0..size).map(|number| enroll(number, &[&number.to_string()])));
    term
}

fn swap_to(from: usize, to: usize) -> Command {
    swap(EntryId::from_index(from), &[&to.to_string()])
}

#[test]
fn a_chain_of_swaps_costs_in_step_with_its_length_in_whatever_order_it_forms() {
    let orders: [fn(usize, usize) -> usize; 3] =
        [|step, _| step, |step, links| links - 1 - step, |step, links| step * 7_919 % links];
    for order in orders {
        grows_in_step(40, |size| {
            seated_apart(size + 1).work_of(|term| {
                term.run_all((0..size).map(|step| swap_to(order(step, size), order(step, size) + 1)));
                term.run_all((0..size).map(|number| student(number, json!({ "groups": ["seniors"] }))));
                assert_eq!(term.count(Status::Waiting), size);
                term.run(swap_to(size, 0));
                assert_eq!(term.count(Status::Waiting), 0);
            })
        });
    }
}

#[test]
fn a_ring_that_someone_blocks_is_followed_once_when_every_line_is_woken() {
    grows_in_step(40, |size| {
        let mut term = seated_apart(size);
        term.run_all([student(size, json!({})), enroll(size, &["0"])]);
        term.run_all((0..size).map(|number| swap_to((number + 1) % size, number)));
        term.work_of(|term| drop(term.run(change_pool("0", json!({ "title": "Renamed" })))))
    });
}

#[test]
fn erasing_a_history_costs_in_step_with_its_length() {
    let histories: [fn(&mut Metered, usize); 3] = [
        |term, size| {
            term.run(student(0, json!({})));
            term.run_all(
                (0..size).flat_map(|index| [enroll(0, &["A"]), act(EntryId::from_index(index), Action::Cancel)]),
            );
        },
        |term, size| {
            term.run_all([student(0, json!({})), enroll(0, &["B"])]);
            term.run_all((0..size).map(|index| swap(EntryId::from_index(index), &[["A", "B"][index % 2]])));
        },
        |term, size| {
            let join = || guest(0, |signup| signup.pools = codes(&["A"]));
            term.run_all((0..size).flat_map(|index| [join(), act(EntryId::from_index(index), Action::Cancel)]));
        },
    ];
    for history in histories {
        grows_in_step(50, |size| {
            let mut term = Metered::term();
            term.run_all(["A", "B"].map(|code| pool(json!({ "code": code, "capacity": 1 }))));
            history(&mut term, size);
            let erasures: Vec<_> = term.rows.keys().rev().map(|id| act(*id, Action::Erase)).collect();
            let work = term.work_of(|term| drop(term.run_all(erasures)));
            assert!(term.rows.len() >= size && term.rows.values().all(Entry::is_erased));
            work
        });
    }
}

#[test]
fn pools_under_a_parent_cost_in_step_with_their_number() {
    for fit in ["skip", "strict"] {
        grows_in_step(30, |size| {
            Metered::new(Preset::Event, json!({ "fit": fit })).work_of(|gig| {
                let ask = |number: usize| guest(number, |signup| signup.pools = vec![(number % size).to_string()]);
                gig.run(pool(json!({ "code": "hall", "capacity": size })));
                gig.run_all(
                    (0..size).map(|code| pool(json!({ "code": code.to_string(), "capacity": 2, "within": "hall" }))),
                );
                gig.run_all((0..size).map(ask));
                gig.run_all((0..size).map(|index| act(EntryId::from_index(index), Action::Cancel)));
            })
        });
    }
}

#[test]
fn joining_one_line_under_a_parent_does_not_wake_the_others() {
    for fit in ["skip", "strict"] {
        grows_in_step(30, |size| {
            let mut gig = Metered::new(Preset::Event, json!({ "fit": fit }));
            gig.run(pool(json!({ "code": "hall", "capacity": 0 })));
            gig.run_all(
                (0..size).map(|code| pool(json!({ "code": code.to_string(), "capacity": 1, "within": "hall" }))),
            );
            let asks = (0..size).map(|number| guest(number, |signup| signup.pools = vec![number.to_string()]));
            gig.work_of(|gig| drop(gig.run_all(asks)))
        });
    }
}

#[test]
fn a_seat_freed_under_a_parent_looks_at_each_line_a_few_times() {
    grows_in_step(30, |size| {
        let mut gig = Metered::new(Preset::Event, json!({}));
        gig.run(pool(json!({ "code": "hall", "capacity": 1 })));
        gig.run_all((0..size).map(|code| pool(json!({ "code": code.to_string(), "capacity": 1, "within": "hall" }))));
        gig.run_all((0..=size).map(|number| guest(number, |signup| signup.pools = vec![(number % size).to_string()])));
        let work = gig.work_of(|gig| drop(gig.run(act(EntryId::FIRST, Action::Cancel))));
        assert_eq!(gig.list.entry(EntryId::from_index(1)).map(|next| next.status), Some(Status::Invited));
        work
    });
}

/// Each patient would see one of three doctors, who are booked up, or one whom nobody else asks for.
fn distinct_wants(size: usize) -> Metered {
    let mut clinic = Metered::new(Preset::Clinic, json!({}));
    let slot = |doctor: usize| json!({ "code": doctor.to_string(), "capacity": 0, "attributes": { "doctor": doctor } });
    clinic.run_all((0..3).map(|doctor| pool(slot(doctor))));
    let wants =
        |number: usize| json!({ "doctor": [(number % 3).to_string(), (number % 2).to_string(), format!("d{number}")] });
    clinic.run_all(
        (0..size).map(|number| guest(number, |signup| signup.wants = serde_json::from_value(wants(number)).ok())),
    );
    clinic
}

#[test]
fn joining_the_back_of_a_line_of_many_lanes_does_not_visit_them() {
    grows_in_step(50, |size| distinct_wants(size).work);
}

#[test]
fn every_position_in_a_line_of_many_lanes_costs_in_step_with_the_line() {
    grows_in_step(50, |size| {
        let batch = distinct_wants(size).batch();
        let list = batch.list();
        let positions: Vec<_> = list.entries().map(|entry| list.position(entry)).collect();
        let work = batch.work();
        // A copy has yet to sweep, and so sums the lanes.
        assert_eq!(positions, Vec::from_iter(list.entries().map(|entry| list.clone().position(entry))));
        work
    });
}

#[test]
fn a_batch_is_full_by_work_long_before_it_is_by_events() {
    let mut term = held_line(1_000, json!({}));
    term.run(change_pool("A", json!({ "capacity": 9 })));
    term.batches.clear();

    // An edit may change who qualifies, so each one asks about the whole line again.
    term.run_all((0..100).map(|number| change_pool("A", json!({ "title": number.to_string() }))));

    assert!(
        term.batches.len() > 3 && term.batches.iter().all(|work| *work < Batch::WORK * 11 / 10),
        "{:?}",
        term.batches
    );
}

#[test]
fn a_chain_of_costly_promotions_is_cut_by_work_and_carries_on() {
    const SIZE: usize = 500;
    let mut gig = Metered::new(Preset::Event, json!({}));
    gig.run(pool(json!({ "code": "hall", "capacity": 0 })));
    gig.run_all((0..SIZE).map(|code| pool(json!({ "code": code.to_string(), "capacity": 1, "within": "hall" }))));
    gig.run_all((0..SIZE).map(|number| guest(number, |signup| signup.pools = vec![number.to_string()])));
    gig.batches.clear();

    gig.run(change_pool("hall", json!({ "capacity": SIZE - 1 })));

    assert!(gig.batches.len() > 1 && gig.batches.iter().all(|work| *work < Batch::WORK * 21 / 10), "{:?}", gig.batches);
    assert_eq!(gig.list.line(None, None, 9).iter().map(|entry| entry.id.index()).collect::<Vec<_>>(), [SIZE - 1]);
}

#[test]
fn one_long_walk_is_spread_over_batches_and_ends_with_the_right_student() {
    const OUTSIDERS: usize = 11_000;
    let mut term = Metered::term();
    term.run_all([pool(json!({ "code": "A", "capacity": 0 })), student(0, json!({ "groups": ["majors"] }))]);
    term.run_all((0..OUTSIDERS).map(|number| guest(number, |signup| signup.wait = Some(true))));
    let major = term.run_for_entry(enroll(0, &["A"]));
    term.batches.clear();

    term.run(change_pool("A", json!({ "capacity": 1, "restricted_to": ["majors"] })));

    assert_eq!((term.batches.len(), term.rows[&major].status), (2, Status::Joined));
}
