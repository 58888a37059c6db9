//! A list with a clock and a store around it, audited after every batch.
//!
//! People go by name: `"ana"` is ana@example.org and her latest entry, and `"ana:lecture+lab"` is her latest entry
//! for those pools. A name with an `@` in it is the address itself.

use std::collections::BTreeMap;

use seatline_core::{
    About, Action, Actor, Batch, Changes, Command, Contact, Edit, Effect, Entry, EntryId, Head, Invitees, KeyId,
    ListId, ListPatch, MessageKind, Moment, Object, Outcome, Period, PersonId, PoolCounts, Preset, Rejection, Salt,
    Seats, Settings, Signup, Student, Time, UndoableAction, Who, Zone,
};
use serde_json::{Value, json};

use crate::reply::Reply;
use crate::rows::Rows;

pub const STAFF: Actor = Actor::Key(KeyId::FIRST);

#[derive(Clone)]
pub struct List {
    pub state: seatline_core::List,
    pub rows: Rows,
    pub now: Time,
    names: BTreeMap<String, PersonId>,
}

/// Setting up.
impl List {
    pub fn of(preset: Preset) -> Self {
        Self::with_head(head(preset))
    }

    pub fn with_head(head: Head) -> Self {
        let now = head.created_at;
        let batch = Batch::founding(head.clone(), STAFF, Moment { now, entropy: [0; 16] }).expect("a valid head");
        let state = seatline_core::List::new(head.clone());
        let mut list = Self { state, rows: Rows::new(head), now, names: BTreeMap::new() };
        list.commit(batch);
        list
    }

    pub fn launch() -> Self {
        Self::of(Preset::Launch)
    }

    pub fn event() -> Self {
        Self::of(Preset::Event)
    }

    pub fn restaurant() -> Self {
        Self::of(Preset::Restaurant)
    }

    pub fn clinic() -> Self {
        Self::of(Preset::Clinic)
    }

    pub fn term() -> Self {
        Self::of(Preset::Term)
    }

    pub fn pool(self, code: &str, capacity: u32) -> Self {
        self.pool_with(code, capacity, json!({}))
    }

    pub fn pool_within(self, parent: &str, code: &str, capacity: u32) -> Self {
        self.pool_with(code, capacity, json!({ "within": parent }))
    }

    pub fn pool_with(mut self, code: &str, capacity: u32, mut fields: Value) -> Self {
        (fields["code"], fields["capacity"]) = (code.into(), capacity.into());
        self.run(STAFF, Command::CreatePool(serde_json::from_value(fields).expect("a pool"))).is_ok();
        self
    }

    pub fn with(mut self, settings: Value) -> Self {
        self.set(settings).is_ok();
        self
    }
}

/// Driving the core.
impl List {
    pub fn batch(&self) -> Batch {
        let entropy = u128::from(self.rows.progress.events).to_le_bytes();
        Batch::new(&self.state, Moment { now: self.now, entropy })
    }

    pub fn commit(&mut self, batch: Batch) -> Changes {
        let (state, changes) = batch.finish();
        self.rows.commit(&state, &changes);
        self.state = state;
        assert_eq!(self.rows.audit(), []);
        changes
    }

    /// A batch that is ready for a command, once as many as it takes have applied what was due.
    pub fn caught_up(&mut self, mut batch: Batch) -> Batch {
        while !batch.catch_up() {
            self.commit(batch);
            batch = self.batch();
        }
        batch
    }

    pub fn decide(&self, batch: &mut Batch, actor: Actor, command: Command) -> Result<Outcome, Rejection> {
        while let Some(id) = batch.missing(&command) {
            batch.recall(self.rows.entries[&id].clone());
        }
        if let Some(person) = batch.missing_history(&command) {
            batch.recall_history(person, self.rows.entries.values().filter(|entry| entry.person == person).cloned());
        }
        while let Some(person) = batch.missing_contact(&command) {
            batch.recall_contact(person, self.rows.contacts.get(&person).cloned().unwrap_or_default());
        }
        batch.decide(actor, command)
    }

    /// Commands that arrive in the same instant, and so share a batch.
    pub fn at_once(&mut self, commands: impl IntoIterator<Item = (Actor, Command)>) -> Vec<Reply> {
        let mut batch = self.batch();
        let mut results = Vec::new();
        for (actor, command) in commands {
            batch = self.caught_up(batch);
            let name = name_in(&command);
            let acted_on = if let Command::Entry { id, .. } = &command { self.rows.entries.get(id) } else { None };
            let submitter = acted_on.map(|entry| entry.person);
            let result = self.decide(&mut batch, actor, command);
            // Confirming joins a submission to the owner of its address.
            if let Ok(Outcome::Entry { entry, .. }) = &result {
                self.names.values_mut().filter(|person| Some(**person) == submitter).for_each(|it| *it = entry.person);
            }
            if let (Some(name), Ok(Outcome::Entry { entry, .. })) = (name, &result) {
                self.names.insert(name, entry.person);
            }
            results.push(result);
        }
        self.commit(batch);
        results.into_iter().map(|result| Reply { result, list: self.state.clone() }).collect()
    }

    pub fn run(&mut self, actor: Actor, command: Command) -> Reply {
        self.at_once([(actor, command)]).remove(0)
    }

    /// Moves the clock while nothing runs, as when the server is down.
    pub fn sleep(&mut self, period: &str) {
        self.now = self.after(period);
    }

    /// Moves the clock, and applies what falls due.
    pub fn wait(&mut self, period: &str) {
        self.sleep(period);
        let batch = self.caught_up(self.batch());
        self.commit(batch);
    }

    pub fn after(&self, period: &str) -> Time {
        self.now.plus(period.parse::<Period>().expect("a period").duration())
    }
}

/// What people do.
impl List {
    /// Asks through staff, who vouch for the address.
    pub fn ask(&mut self, name: &str) -> Reply {
        self.ask_for(name, &[])
    }

    /// Asks for these pools, and waits if they are full.
    pub fn ask_for(&mut self, name: &str, pools: &[&str]) -> Reply {
        self.ask_as_party(name, 1, pools)
    }

    pub fn ask_as_party(&mut self, name: &str, size: u32, pools: &[&str]) -> Reply {
        self.submit(Signup { pools: codes(pools), party_size: Seats(size), wait: Some(true), ..signup(name) })
    }

    pub fn ask_wanting(&mut self, name: &str, wants: Value) -> Reply {
        self.submit(Signup { wants: Some(serde_json::from_value(wants).expect("wants")), ..signup(name) })
    }

    pub fn submit(&mut self, signup: Signup) -> Reply {
        self.run(STAFF, Command::Join(Box::new(signup)))
    }

    /// Asks through the public form.
    pub fn sign_up(&mut self, name: &str) -> Reply {
        self.submit_as_guest(signup(name))
    }

    pub fn submit_as_guest(&mut self, signup: Signup) -> Reply {
        self.run(Actor::Guest, Command::Join(Box::new(Signup { vouched: false, ..signup })))
    }

    /// Adds `guest1`, `guest2` and so on.
    pub fn crowd(&mut self, size: usize) -> Vec<Reply> {
        self.at_once((1..=size).map(|number| (STAFF, join(&format!("guest{number}")))))
    }

    pub fn put_on_roster(&mut self, name: &str) -> PersonId {
        let student = Student::new(name, contact(name), Default::default());
        let reply = self.run(STAFF, Command::PutStudent(Box::new(student)));
        let Ok(Outcome::Person { person, .. }) = reply.result else { panic!("{:?}", reply.result) };
        self.names.insert(name.into(), person);
        person
    }

    pub fn command(&self, name: &str, action: Action) -> Command {
        Command::Entry { id: self.id(name), action, note: None }
    }

    pub fn act(&mut self, actor: Actor, name: &str, action: Action) -> Reply {
        self.run(actor, self.command(name, action))
    }

    pub fn confirm(&mut self, name: &str) -> Reply {
        self.act(Actor::Guest, name, Action::Confirm)
    }

    pub fn accept(&mut self, name: &str) -> Reply {
        self.act(Actor::Guest, name, Action::Accept { offer: None })
    }

    pub fn decline(&mut self, name: &str) -> Reply {
        self.act(Actor::Guest, name, Action::Decline { offer: None })
    }

    pub fn cancel(&mut self, name: &str) -> Reply {
        self.act(Actor::Guest, name, Action::Cancel)
    }

    pub fn reinstate(&mut self, name: &str) -> Reply {
        self.act(STAFF, name, Action::Reinstate)
    }

    pub fn swap(&mut self, name: &str, pools: &[&str]) -> Reply {
        self.act(STAFF, name, Action::Swap { pools: codes(pools), wait: Some(false), credits: None })
    }

    pub fn swap_or_wait(&mut self, name: &str, pools: &[&str]) -> Reply {
        self.act(STAFF, name, Action::Swap { pools: codes(pools), wait: Some(true), credits: None })
    }

    pub fn edit(&mut self, name: &str, edit: Edit) -> Reply {
        self.act(STAFF, name, Action::Edit(Box::new(edit)))
    }

    pub fn boost(&mut self, name: &str, boost: i32) -> Reply {
        self.edit(name, Edit { boost: Some(boost), ..Edit::default() })
    }

    pub fn invite_top(&mut self, count: usize) -> Reply {
        self.run(STAFF, Command::Invite { whom: Invitees::Top(count), note: None })
    }

    pub fn invite(&mut self, names: &[&str]) -> Reply {
        let whom = Invitees::Chosen(names.iter().map(|name| self.id(name)).collect());
        self.run(STAFF, Command::Invite { whom, note: None })
    }

    pub fn set(&mut self, settings: Value) -> Reply {
        self.run(STAFF, Command::UpdateList(ListPatch { settings: object(settings), ..ListPatch::default() }))
    }

    pub fn change_pool(&mut self, code: &str, patch: Value) -> Reply {
        self.run(STAFF, Command::UpdatePool { code: code.into(), patch: object(patch) })
    }

    pub fn release(&mut self, code: &str, count: u32) -> Reply {
        self.run(STAFF, Command::Release { code: code.into(), count: Seats(count) })
    }
}

/// Looking.
impl List {
    pub fn undoing(&self, id: EntryId) -> Action {
        Action::Undo(
            UndoableAction::latest(self.rows.events.iter().filter(|event| event.entry == Some(id))).map(Box::new),
        )
    }

    pub fn person(&self, name: &str) -> PersonId {
        self.names[name]
    }

    pub fn row(&self, name: &str) -> &Entry {
        let (name, pools) = name.split_once(':').map_or((name, None), |(name, pools)| (name, Some(pools)));
        let asks_for = |entry: &Entry, pools: &str| {
            entry.ask.choice.pools().iter().map(|pool| &self.rows.pools[pool].spec.code).eq(pools.split('+'))
        };
        let mut theirs = self.rows.entries.values().filter(|entry| entry.person == self.person(name));
        theirs.rfind(|entry| pools.is_none_or(|pools| asks_for(entry, pools))).expect("such an entry")
    }

    pub fn id(&self, name: &str) -> EntryId {
        self.row(name).id
    }

    pub fn entry(&self, name: &str) -> Reply {
        let entry = self.row(name).clone();
        let position = self.state.position(&entry);
        let outcome = Outcome::Entry { entry: entry.into(), position, effect: Effect::Unchanged };
        Reply { result: Ok(outcome), list: self.state.clone() }
    }

    fn counts(&self, code: &str) -> PoolCounts {
        self.state.counts(self.state.pool_by_code(code).expect("such a pool").id)
    }

    /// Taken, held and available.
    pub fn seats(&self, code: &str) -> (u32, u32, u32) {
        let counts = self.counts(code);
        (counts.taken.0, counts.held.0, counts.available.expect("a capacity").0)
    }

    /// Every message written to this person, oldest first.
    pub fn mail(&self, name: &str) -> Vec<MessageKind> {
        let person_of = |about: About| about.person().or(about.entry().map(|entry| self.rows.entries[&entry].person));
        self.rows
            .messages
            .iter()
            .filter(|message| person_of(message.about) == Some(self.person(name)))
            .map(|message| message.kind)
            .collect()
    }
}

/// Its offers reach people at once, as nothing here sends messages. `delivery` has the tests of those that do not.
pub fn head(preset: Preset) -> Head {
    Head {
        id: ListId::FIRST,
        slug: "spring".into(),
        name: "Spring".into(),
        preset,
        time_zone: Zone::default(),
        settings: Settings { own_notifications: true, ..Settings::of(preset) },
        salt: Salt([7; 16]),
        draw: None,
        created_at: "2027-01-11T09:00:00Z".parse().expect("an instant"),
    }
}

pub fn contact(name: &str) -> Contact {
    let address = if name.contains('@') { name.to_owned() } else { format!("{name}@example.org") };
    Contact { email: Some(address.parse().expect("an address")), name: Some(name.into()), ..Contact::default() }
}

pub fn signup(name: &str) -> Signup {
    Signup::new(Who::Contact(contact(name)))
}

pub fn join(name: &str) -> Command {
    Command::Join(Box::new(signup(name)))
}

pub fn codes(pools: &[&str]) -> Vec<String> {
    pools.iter().map(|code| (*code).to_owned()).collect()
}

pub fn object(value: Value) -> Object {
    serde_json::from_value(value).expect("an object")
}

fn name_in(command: &Command) -> Option<String> {
    let Command::Join(signup) = command else { return None };
    let Who::Contact(contact) = &signup.who else { return None };
    contact.name.clone()
}
