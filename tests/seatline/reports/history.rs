//! A list on which a bit of everything happens, by seeded dice.

use serde_json::{Value, json};

use crate::harness::{Entry, List, Site, eventually};

pub struct History {
    pub list: List,
    entries: Vec<Entry>,
    dice: u64,
}

impl History {
    pub fn begin(site: &Site, seed: u64) -> Self {
        let fields = json!([{"key": "team", "label": "Team"}]);
        let settings = json!({"confirm": "email", "spots_per_referral": 2, "fields": fields});
        let list = site.list_with("restaurant", settings).with_pool("a", 500).with_pool("b", 500);
        Self { list, entries: Vec::new(), dice: seed }
    }

    fn roll(&mut self, sides: usize) -> usize {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.dice >> 33) as usize % sides
    }

    fn pick(&mut self, choices: Value) -> Value {
        choices[self.roll(choices.as_array().map_or(1, Vec::len))].clone()
    }

    /// Many steps are refused by the rules, which is as good as any other outcome.
    pub fn go_on(&mut self, steps: usize) {
        for _ in 0..steps {
            let index = self.roll(self.entries.len().max(1));
            match self.roll(if self.entries.len() < 5 { 1 } else { 20 }) {
                0..=5 => self.sign_up(index),
                6 => drop(self.list.post("/invites", json!({"count": 2})).is(201)),
                7 | 8 => drop(self.list.post("/invites", json!({"entries": [self.entries[index]["id"]]})).is(201)),
                9 => self.let_an_offer_lapse(),
                10 | 11 => {
                    let edits = json!([{"priority_boost": 3}, {"priority_boost": 0}, {"priority_boost": -2}, {"tier": 2},
                        {"source": "edited"}, {"metadata": {"team": "green"}}]);
                    let edit = self.pick(edits);
                    self.entries[index].api.patch("", edit);
                }
                12 => {
                    let settings =
                        json!({"walk_in": self.roll(2) == 0, "on_decline": self.pick(json!(["exit", "keep_place"]))});
                    self.list.set(settings);
                }
                13..=15 => {
                    let answer = ["accept", "accept", "decline", "cancel"][self.roll(4)];
                    self.list.entries("status=invited").pop().map(|entry| self.list.entry(entry).act(answer));
                }
                _ => {
                    let action = ["confirm", "cancel", "finish", "disqualify", "reinstate", "reinstate"][self.roll(6)];
                    self.entries[index].act(action);
                }
            }
        }
    }

    fn sign_up(&mut self, referrer: usize) {
        let utm = json!([null, {"source": "x", "campaign": "spring", "term": "t"}, {"medium": "cpc", "content": "c"}]);
        let mut entry = json!({
            "name": "Guest",
            "pools": self.pick(json!([[], ["a"], ["b"], ["a", "b"]])),
            "source": self.pick(json!([null, "press", "=1+1"])),
            "utm": self.pick(utm),
            "tier": self.pick(json!([0, 0, -1, 10])),
            "metadata": self.pick(json!([{}, {"team": "red"}, {"team": "blue"}])),
        });
        if self.roll(6) > 0 {
            entry["email"] = format!("guest{}@example.org", self.entries.len()).into();
            entry["confirmed"] = (self.roll(4) > 0).into();
        }
        if self.roll(3) == 0 {
            entry["referred_by"] = json!(self.entries.get(referrer).map(|referrer| &referrer["referral_code"]));
        }
        self.entries.push(self.list.entry(self.list.post("/entries", entry).is(201)));
    }

    fn let_an_offer_lapse(&self) {
        let open = || self.list.entries("status=invited").len();
        let before = open();
        self.list.set(json!({"offer_window": "1ms", "own_notifications": true}));
        self.list.post("/invites", json!({"count": 1})).is(201);
        self.list.set(json!({"offer_window": "48h", "own_notifications": false}));
        eventually("the offer to lapse", || (open() == before).then_some(()));
    }
}
