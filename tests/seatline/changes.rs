//! The feed that another system polls.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Client, Cluster, Fields, Postgres, Site, at_once};

/// Polls as a student system would.
#[derive(Default)]
pub struct Poller {
    cursor: String,
    pub seen: Vec<Value>,
    pub was_rewound: bool,
}

impl Poller {
    /// Gives how many were new.
    pub fn catch_up(&mut self, list: &Client) -> usize {
        let known = self.seen.len();
        loop {
            let page = list.get(&format!("/changes?limit=7&cursor={}", self.cursor)).is(200);
            self.cursor = page.text("next").to_owned();
            self.seen.extend_from_slice(page["items"].as_array().expect("a list"));
            self.was_rewound |= page["rewound"] == true;
            if page["has_more"] == false {
                return self.seen.len() - known;
            }
        }
    }

    /// Each entry's last status.
    fn statuses(&self) -> BTreeMap<&str, &Value> {
        self.seen.iter().filter_map(|change| Some((change["entry"].as_str()?, &change["status"]))).collect()
    }
}

#[test]
fn it_says_who_got_and_lost_which_sections_and_can_be_polled_for_ever() {
    let site = Site::start();
    let term = site.list("term").with(json!({"code": "A", "capacity": 1, "credits": 3}));
    let (ana, ben, mut poller) = (term.student("ana"), term.student("ben"), Poller::default());
    let seat = ana.enroll(&["A"]).is(201);
    ben.wait_for(&["A"]).is(201);
    poller.catch_up(&term);
    assert_eq!(poller.catch_up(&term), 0);

    ana.act(&seat, "cancel", json!({})).is(200);

    assert_eq!(poller.catch_up(&term), 2);
    let [.., dropped, promoted] = &poller.seen[..] else { panic!() };
    dropped
        .has(json!({"kind": "cancelled", "person": "ana", "entry": seat["id"], "pools": ["A"], "status": "cancelled"}));
    promoted.has(json!({"kind": "joined", "person": "ben", "granted": ["A"], "credits": 3}));
    assert!(!poller.was_rewound && poller.seen[0]["kind"] == "list_created");
    term.get("/changes?cursor=7").blames("cursor");
}

#[test]
fn it_names_nobody_who_has_been_erased() {
    let site = Site::start();
    let term = site.list("term").with_pool("A", 1);
    term.entry(term.student("zephyrine").enroll(&["A"]).is(201)).act("erase").is(200);

    let mut poller = Poller::default();
    poller.catch_up(&term);

    assert!(
        poller.seen.iter().filter(|change| !change["entry"].is_null()).all(|change| change["person"] != "zephyrine")
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn it_skips_nothing_while_every_node_writes_and_each_poll_asks_another() {
    let postgres = Postgres::start();
    let cluster = Cluster::start(&postgres, 3);
    let nodes: [_; 3] = cluster.list("gig", "event", json!({}));
    nodes[0].post("/pools", json!({"code": "floor", "capacity": 20})).is(201);
    let poller = std::sync::Mutex::new(Poller::default());

    at_once(4, |client| {
        for turn in 0..40 {
            match nodes.get(client) {
                Some(node) => drop(node.add(&format!("guest{client}.{turn}"))),
                None => drop(poller.lock().unwrap().catch_up(&nodes[turn % 3])),
            }
        }
    });

    let (mut poller, mut afterwards) = (poller.into_inner().unwrap(), Poller::default());
    poller.catch_up(&nodes[1]);
    afterwards.catch_up(&nodes[2]);
    assert!(poller.seen == afterwards.seen && !poller.was_rewound);
    let entries = nodes[0].entries("");
    assert_eq!(poller.statuses(), entries.iter().map(|entry| (entry.text("id"), &entry["status"])).collect());
}
