//! One client of the load. It makes one change at a time, repeats it until its outcome is known, and remembers what it
//! was told.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Client, Fields, List};

pub const POOLS: [&str; 3] = ["A", "B", "C"];
const LAUNCH: usize = 0;
const EVENT: usize = 1;
const TERM: usize = 2;

pub enum Heard {
    Answer,
    Doubt,
    Nothing,
}

struct Change {
    list: usize,
    path: String,
    body: Value,
    /// The entry that it ends.
    ends: Option<String>,
    /// Whether any try got something other than "not applied".
    may_be_applied: bool,
}

pub struct Clerk {
    name: String,
    lists: Vec<Client>,
    dice: fastrand::Rng,
    changes: usize,
    open: Option<Change>,
    /// Entries as they were last acknowledged, by id, with their list.
    told: BTreeMap<String, (usize, Value)>,
}

impl Clerk {
    /// The lists are a launch, an event and a term.
    pub fn new(number: usize, lists: &[List; 3]) -> Self {
        let name = lists[TERM].student(&format!("clerk{number}")).id;
        let (lists, dice) =
            (lists.iter().map(|list| Client::clone(list)).collect(), fastrand::Rng::with_seed(number as u64));
        Self { name, lists, dice, changes: 0, open: None, told: BTreeMap::new() }
    }

    fn think(&mut self) -> Change {
        self.changes += 1;
        let (list, pool) = (self.dice.usize(..3), POOLS[self.dice.usize(..POOLS.len())]);
        let live = self.told.iter().filter(|(_, (of, entry))| *of == list && entry["status"] != "cancelled");
        let own = self.dice.choice(live.map(|(id, _)| id.clone()).collect::<Vec<_>>());
        let email = format!("{}.{}@example.org", self.name, self.changes);
        let (ends, action, body) = match (list, own, self.dice.u8(..3)) {
            (LAUNCH, ..) => (None, "", json!({"email": email})),
            (TERM, Some(own), 0) => (Some(own), "swap", json!({"pools": [pool], "wait": false})),
            (_, Some(own), 0 | 1) => (Some(own), "cancel", json!({})),
            (EVENT, ..) => (None, "", json!({"email": email, "pools": [pool], "wait": true})),
            _ => (None, "", json!({"person": self.name, "pools": [pool], "wait": true})),
        };
        let path = ends.as_ref().map_or("/entries".into(), |id| format!("/entries/{id}/{action}"));
        Change { list, path, body, ends, may_be_applied: false }
    }

    pub fn has_doubts(&self) -> bool {
        self.open.is_some()
    }

    pub fn work(&mut self) -> Heard {
        let mut change = self.open.take().unwrap_or_else(|| self.think());
        let list = self.lists[change.list].keyed(&format!("{}-{}", self.name, self.changes));
        let heard = match list.try_post(&change.path, change.body.clone()) {
            Ok(reply) if reply.status == 409 => return Heard::Answer,
            Ok(reply) if reply.status < 300 => {
                if let Some((_, ended)) = change.ends.and_then(|id| self.told.get_mut(&id)) {
                    ended["status"] = "cancelled".into();
                }
                let entry = reply.json();
                self.told.insert(entry.text("id").to_owned(), (change.list, entry));
                return Heard::Answer;
            }
            Ok(reply) => {
                change.may_be_applied |= reply.is(503)["code"] == "outcome_unknown";
                Heard::Doubt
            }
            Err(_) => {
                change.may_be_applied = true;
                Heard::Nothing
            }
        };
        self.open = Some(change);
        heard
    }

    /// Takes its own entries out of those that are stored. Says whether one more of the rest may be its doing.
    pub fn claim(&self, stored: &mut BTreeMap<String, Value>) -> bool {
        let open = self.open.as_ref().filter(|change| change.may_be_applied);
        for (id, (_, told)) in &self.told {
            let now = stored
                .remove(id)
                .unwrap_or_else(|| panic!("{id} was acknowledged as {told}, and is not among {:?}", stored.keys()));
            let has_kept_its_status = match (told.text("status"), now.text("status")) {
                ("waiting", "invited" | "joined") => true,
                (_, "cancelled") if open.is_some_and(|change| change.ends.as_ref() == Some(id)) => true,
                (then, now) => then == now,
            };
            let is_the_same = ["email", "pools", "signup_time"].iter().all(|field| now[field] == told[field]);
            assert!(has_kept_its_status && is_the_same, "{id} was acknowledged as {told}, and is {now}");
        }
        open.is_some_and(|change| !change.path.ends_with("/cancel"))
    }

    /// Each of these is still waiting, so the mail that says so is owed whenever it goes out.
    pub fn signups(&self) -> impl Iterator<Item = &str> {
        self.told.values().filter(|(list, _)| *list == LAUNCH).map(|(_, entry)| entry.text("email"))
    }
}
