//! Random commands from a seed, over so few people and pools that they keep colliding.

use seatline_core::{
    Action, Actor, Command, Contact, Edit, EntryId, Invitees, ListPatch, Network, PersonId, PoolSpec, Record,
    ReferralCode, Seats, Signup, Status, Student, Verdict, Who,
};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::harness::{List, STAFF, contact, object};

const POOLS: [&str; 5] = ["a", "b", "c", "d", "e"];

impl Dice {
    /// One field of an object of arrays, with one of its values.
    pub fn patch(&mut self, choices: &Value) -> Value {
        let (field, values) = self.pick(&choices.as_object().expect("an object").iter().collect::<Vec<_>>());
        json!({ field: self.pick(values.as_array().expect("an array")) })
    }

    /// The pools and changed settings that a run starts with.
    pub fn opening(&mut self) -> Vec<(Actor, Command)> {
        let pools = POOLS[..1 + self.below(POOLS.len())].iter();
        let mut commands: Vec<_> = pools.map(|code| Command::CreatePool(Box::new(self.pool(code)))).collect();
        commands.extend((0..self.below(6)).map(|_| self.pool_change()));
        commands.extend((0..self.below(6)).map(|_| self.settings_change()));
        let wary = ListPatch { settings: object(json!({"referral_burst": 1})), ..ListPatch::default() };
        commands.extend(self.one_in(2).then_some(Command::UpdateList(wary)));
        let mailing = ListPatch { settings: object(json!({"own_notifications": false})), ..ListPatch::default() };
        commands.extend((!self.one_in(3)).then_some(Command::UpdateList(mailing)));
        commands.into_iter().map(|command| (STAFF, command)).collect()
    }

    pub fn command(&mut self, list: &List) -> (Actor, Command) {
        let code = self.pick(&POOLS);
        let command = match self.below(100) {
            0..34 => return self.join(list),
            34..70 => return self.act(list),
            70..74 => {
                let action = Action::Reach { offer: self.pick(&[None, Some(1), Some(1), Some(2)]) };
                let actor = self.pick(&[Actor::System, Actor::System, Actor::Guest, STAFF]);
                return (actor, Command::Entry { id: self.entry(list, Some(Status::Invited)), action, note: None });
            }
            74..78 => return self.erase(list),
            78..82 => self.settings_change(),
            82..88 => self.pool_change(),
            88..90 => Command::CreatePool(Box::new(self.pool(code))),
            90..92 => Command::Release { code: code.into(), count: Seats(self.below(3) as u32) },
            92 => Command::ImportPools {
                pools: vec![self.pool(code), self.pool("c")],
                fields: vec!["capacity", "within"],
            },
            93 => Command::SendLinks(Box::new(self.contact())),
            94..96 => {
                let id = format!("s{}", self.below(4));
                Command::PutStudent(Box::new(Student::new(id, self.contact(), Record::default())))
            }
            96..98 => Command::Invite { whom: Invitees::Top(self.below(4)), note: None },
            _ => Command::Invite { whom: Invitees::Chosen(vec![self.entry(list, Some(Status::Waiting))]), note: None },
        };
        (STAFF, command)
    }

    fn settings_change(&mut self) -> Command {
        let patch = self.patch(&json!({
            "open": [true, true, true, false],
            "walk_in": [true, false],
            "on_free_seat": ["offer", "admit", "admit", "manual"],
            "paused": [false, false, true],
            "awaiting_draw": [false],
            "drip": [null, null, {"count": 1, "next_at": "2027-01-12T09:00:00Z"}],
            "offer_window": ["10m", "48h", "never"],
            "own_notifications": [false, false, true],
            "max_offers": [1, 2, null],
            "on_decline": ["exit", "keep_place"],
            "confirm": ["email", "none"],
            "spots_per_referral": [0, 1, 5],
            "referral_burst": [1, 1, null],
            "fit": ["skip", "strict", "strict"],
            "activation_url": [null, null, "https://app.example/{token}"],
            "one_entry_per": ["list", "pool", "course"],
            "any_pool": [true, false],
            "keep_ended": ["10m", null],
            "keep_joined": ["10m"],
        }));
        Command::UpdateList(ListPatch { settings: object(patch), ..ListPatch::default() })
    }

    fn pool_change(&mut self) -> Command {
        let patch = self.patch(&json!({
            "capacity": [0, 1, 2, 3, 5, null],
            "within": ["a", "a", "b", "e", null],
            "counts": ["seats", "parties"],
            "min_party": [null, null, 2],
            "max_party": [null, 1, 2],
            "attributes": [{}, { "day": "mon" }, { "day": ["mon", "tue"] }],
            "course": [null, "X", "Y"],
        }));
        Command::UpdatePool { code: self.pick(&POOLS).into(), patch: object(patch) }
    }

    fn pool(&mut self, code: &str) -> PoolSpec {
        let fields = json!({
            "code": code,
            "capacity": self.pick(&[0, 1, 1, 2, 2, 3, 4]),
            "within": (code != "a" && self.one_in(3)).then_some("a"),
            "attributes": { "day": self.pick(&["mon", "tue"]) },
            "course": self.pick(&[None, None, Some("X")]),
        });
        serde_json::from_value(fields).expect("a pool")
    }

    pub fn pools(&mut self, list: &List) -> Vec<String> {
        let codes: Vec<_> = list.state.pools().map(|pool| pool.spec.code.clone()).collect();
        let mut pools: Vec<_> = (0..self.pick(&[1, 1, 2])).map(|_| self.pick(&codes)).collect();
        pools.dedup();
        pools
    }

    pub fn contact(&mut self) -> Contact {
        let number = self.below(14);
        let domain = if number == 0 { "mailinator.com" } else { "example.org" };
        let known = contact(&format!("p{number}{}@{domain}", self.pick(&["", "+tag"])));
        let phone = self.one_in(5).then(|| format!("415555010{}", self.below(3)).parse().expect("a number"));
        Contact { email: known.email.filter(|_| !self.one_in(10)), phone, ..known }
    }

    fn join(&mut self, list: &List) -> (Actor, Command) {
        let person = PersonId::from_index(self.below(list.rows.people.len() + 1));
        let (actor, who) = match self.below(8) {
            0 => (Actor::Student(person), Who::Person(person)),
            1 | 2 => (Actor::Guest, Who::Contact(self.contact())),
            _ => (STAFF, Who::Contact(self.contact())),
        };
        let (pools, wants) = match self.below(8) {
            0 => (Vec::new(), None),
            1 => (Vec::new(), serde_json::from_value(json!({ "day": [self.pick(&["mon", "tue"])] })).ok()),
            _ => (self.pools(list), None),
        };
        // Half of all referrals are one person's, or a burst would hardly ever come up.
        let referrer = if self.one_in(2) { contact("p1") } else { self.contact() };
        let signup = Signup {
            pools,
            wants,
            party_size: Seats(self.pick(&[1, 1, 1, 1, 2, 3])),
            wait: self.pick(&[Some(true), Some(true), Some(true), None, Some(false)]),
            tier: self.pick(&[0, 0, 0, 0, -1, 1]),
            referred_by: referrer.email_key(list.rows.head.salt).map(ReferralCode::sharing),
            network: self.pick(&[Network::Unknown, Network::Visitors, Network::Visitors, Network::Referrers]),
            vouched: actor != Actor::Guest,
            muted: actor == Actor::Guest && self.one_in(20),
            ..Signup::new(who)
        };
        (actor, Command::Join(Box::new(signup)))
    }

    /// Usually an entry with this status, and otherwise any, even one that the same batch is about to create.
    pub fn entry(&mut self, list: &List, status: Option<Status>) -> EntryId {
        let suited = list.rows.entries.values().filter(|entry| Some(entry.status) == status);
        let suited: Vec<_> = suited.map(|entry| entry.id).collect();
        if suited.is_empty() || self.one_in(6) {
            return EntryId::from_index(self.below(list.rows.entries.len() + 2));
        }
        self.pick(&suited)
    }

    fn erase(&mut self, list: &List) -> (Actor, Command) {
        let status = self.pick(&[Status::Unconfirmed, Status::Joined, Status::Cancelled, Status::Waiting]);
        let id = self.entry(list, Some(status));
        match self.below(6) {
            0 => (STAFF, Command::Forget(PersonId::from_index(self.below(list.rows.people.len() + 1)))),
            1 | 2 => (self.pick(&[STAFF, Actor::Guest]), Command::Entry { id, action: Action::Erase, note: None }),
            _ => (Actor::System, Command::Entry { id, action: Action::Anonymise, note: None }),
        }
    }

    fn act(&mut self, list: &List) -> (Actor, Command) {
        let offer = self.pick(&[None, None, None, Some(1), Some(2)]);
        let edit =
            Edit { boost: Some(self.pick(&[-9, 0, 3, 20])), tier: self.pick(&[None, Some(0)]), ..Edit::default() };
        let swap =
            Action::Swap { pools: self.pools(list), wait: self.pick(&[Some(true), Some(true), None]), credits: None };
        let (status, action) = match self.below(28) {
            0..2 => (Some(Status::Unconfirmed), Action::Confirm),
            2..5 => (Some(Status::Invited), Action::Accept { offer }),
            5 => (Some(Status::Invited), Action::Redeem { offer: offer.unwrap_or(1) }),
            6..8 => (Some(Status::Invited), Action::Decline { offer }),
            8 => (Some(Status::Invited), Action::Extend { deadline: list.after("50h") }),
            9..11 => (Some(Status::Joined), Action::Cancel),
            11 => (Some(Status::Waiting), Action::Cancel),
            12 => (Some(Status::Joined), Action::Finish),
            13 => (None, Action::Disqualify),
            14..16 => (Some(Status::Cancelled), Action::Reinstate),
            16..20 => (Some(Status::Joined), swap),
            20 => (Some(Status::Waiting), swap),
            21 => (Some(Status::Waiting), Action::Edit(Box::new(edit))),
            22 => {
                let boost = Action::Boost { places: self.pick(&[-2, 1, 3]) };
                (Some(Status::Waiting), self.pick(&[boost, Action::Front, Action::Tier(-1), Action::Invite]))
            }
            23..26 => (None, Action::ReviewReferral(self.pick(&[Verdict::Approve, Verdict::Reject]))),
            26 => (None, Action::Remove { keep: Vec::new(), tell: true }),
            _ => (None, Action::Subscribe(self.one_in(2))),
        };
        let note = self.one_in(10).then(|| "By phone".into());
        (self.pick(&[STAFF, Actor::Guest]), Command::Entry { id: self.entry(list, status), action, note })
    }
}
