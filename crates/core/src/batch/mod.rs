//! Deciding: a batch takes a list, a moment and commands, and gives outcomes, the next list and the changes between.
//!
//! Every command checks first and changes afterwards, so a rejection leaves nothing to undo.

mod account;
mod advising;
mod alternatives;
mod answer;
mod archive;
mod arrivals;
mod bounces;
mod budget;
mod cancelled;
mod cart;
mod choices;
mod closing;
mod codes;
mod contacts;
mod conversation;
mod copy;
mod correct;
mod draft;
mod draw;
mod drip;
mod edit;
mod endings;
mod erase;
mod faculty;
mod freeze;
mod grant;
mod import_hold;
mod join;
mod news;
mod notices;
mod objections;
mod offer;
mod opening;
mod people;
mod petitions;
mod pools;
mod priority;
mod reach;
mod record;
mod referral;
mod request;
mod reranking;
mod rescheduling;
mod roster;
mod shared_offers;
mod stand;
mod submissions;
mod swap;
mod sync;
mod undo;
mod wake;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use siphasher::sip::SipHasher24;

use self::budget::Budget;
use crate::action::{Action, Edit};
use crate::changes::Changes;
use crate::command::{Command, Effect, Outcome, Signup};
use crate::contact::Contact;
use crate::entry::Entry;
use crate::event::{Actor, EventKind, Reason};
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{check_prose, limit};
use crate::list::{Head, List, cost};
use crate::message::Message;
use crate::names::IdRun;
use crate::pool::PoolSpec;
use crate::refusal::Rejection;
use crate::settings::Capability;
use crate::status::{Status, Transition};
use crate::time::Time;

/// What the outside world gives a batch in place of a clock and a random number generator.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub now: Time,
    pub entropy: [u8; 16],
}

#[derive(Debug)]
pub struct Batch {
    list: List,
    now: Time,
    entropy: SipHasher24,
    randoms: u64,
    changes: Changes,
    /// Ended entries that a command needs, fetched from the database.
    recalled: BTreeMap<EntryId, Arc<Entry>>,
    /// For some people, every entry that they have had. Those that are stored are among the recalled.
    histories: BTreeMap<PersonId, BTreeSet<EntryId>>,
    /// Entries that this batch has erased together with those that were swapped for them.
    erased_with_swaps: BTreeSet<EntryId>,
    /// Stored contacts that a command needs, likewise.
    contacts: BTreeMap<PersonId, Contact>,
    steps_left: usize,
    budget: Budget,
    /// Something has changed that may concern any line at all.
    needs_review: bool,
    /// Pools in whose lines a ring of swaps may have closed.
    stirred: BTreeSet<PoolId>,
    /// Offers that the line has just made, and that may be put to others too.
    to_share: Vec<EntryId>,
    can_text: bool,
    /// It shows a student what would happen once their turn has come, and nothing of it is kept.
    is_foreseeing: bool,
    /// Staff have chosen to tell nobody of the command that is being decided.
    is_silent: bool,
    /// The first event by which that command has moved a pool.
    first_move: Option<u64>,
    /// The run that the batch's new rows begin, unless they go on with the latest.
    id_run: Option<IdRun>,
}

/// What goes on the record for one change.
#[derive(Clone, Debug)]
struct Cause {
    actor: Actor,
    reason: Option<Reason>,
    note: Option<String>,
}

impl Cause {
    fn by(actor: Actor) -> Self {
        Self { actor, reason: None, note: None }
    }

    fn because(self, reason: Reason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    fn noted(actor: Actor, note: Option<String>) -> Result<Self, Rejection> {
        let note = note.as_deref().map(str::trim).filter(|note| !note.is_empty());
        check_prose("reason", note.unwrap_or_default(), limit::NOTE)?;
        Ok(Self { actor, reason: None, note: note.map(str::to_owned) })
    }
}

impl Batch {
    /// Writers' clocks differ a little. Time stands still for one that is this far behind, or else each of its batches
    /// would review the whole list.
    const SKEW: Duration = Duration::from_secs(1);

    pub fn new(list: &List, moment: Moment) -> Self {
        let now = if list.as_of.since(moment.now) <= Self::SKEW { moment.now.max(list.as_of) } else { moment.now };
        // A clock that is set back can undo a release or an opening, which must then be waited for again.
        let needs_review = now < list.as_of || list.review_at.is_some_and(|review| review <= now);
        let mut list = list.clone();
        list.start_meter();
        list.put_clock(now);
        let entropy = SipHasher24::new_with_key(&moment.entropy);
        let id_run =
            IdRun { first_entry: list.next_entry(), first_person: list.next_person(), mark: entropy.hash(b"mark") };
        Self {
            budget: Budget::for_batch_of(&list),
            id_run: Some(id_run),
            list,
            needs_review,
            stirred: BTreeSet::new(),
            now,
            entropy,
            randoms: 0,
            changes: Changes::default(),
            recalled: BTreeMap::new(),
            histories: BTreeMap::new(),
            erased_with_swaps: BTreeSet::new(),
            contacts: BTreeMap::new(),
            steps_left: Self::STEPS,
            to_share: Vec::new(),
            can_text: true,
            is_foreseeing: false,
            is_silent: false,
            first_move: None,
        }
    }

    /// Only a writer that began the latest [run of ids](IdRun), and has made every commit since, may go on with it.
    pub fn continuing_ids(self, is_own_run: bool) -> Self {
        Self { id_run: self.id_run.filter(|_| !is_own_run), ..self }
    }

    /// A copy on which to find out what would happen.
    fn trial(&self) -> Self {
        Self {
            list: self.list.clone(),
            changes: Changes::default(),
            recalled: BTreeMap::new(),
            histories: BTreeMap::new(),
            erased_with_swaps: BTreeSet::new(),
            contacts: BTreeMap::new(),
            stirred: BTreeSet::new(),
            to_share: Vec::new(),
            ..*self
        }
    }

    /// The first batch of a new list.
    pub fn founding(head: Head, actor: Actor, moment: Moment) -> Result<Self, Rejection> {
        head.check()?;
        let mut batch = Self::new(&List::new(head.scheduled(moment.now)), moment);
        batch.record_head(EventKind::ListCreated, actor);
        batch.review();
        if !batch.list.head().preset.has(Capability::ManyPools) {
            batch
                .create_pool(actor, PoolSpec { title: Some("Early access".into()), ..PoolSpec::new("access", None) })?;
        }
        Ok(batch)
    }

    /// Applies whatever is due. If the batch runs out of steps first this is false, and commands must wait for the
    /// next batch, since they could otherwise jump the line.
    pub fn catch_up(&mut self) -> bool {
        self.end_lapsed_import();
        if !(self.close_if_due() && self.end_stays() && self.withdraw_entered_carts()) {
            return false;
        }
        // Earlier deadlines free their seats, and those seats are given away, before later ones.
        while self.settle()
            && let Some(entry) = self.list.overdue(self.now)
        {
            if !self.take_step() {
                return false;
            }
            self.pass_deadline(entry);
        }
        self.list.unsettled.is_empty() && !self.needs_review && self.drip() && self.give_notices() && self.settle()
    }

    /// An ended entry that must be [`recall`](Self::recall)ed before the command can be decided.
    pub fn missing(&self, command: &Command) -> Option<EntryId> {
        let missing_referrer = |entry: &Arc<Entry>| entry.referrer.filter(|referrer| self.find(*referrer).is_none());
        match command {
            Command::Entry { id, .. } => match self.find(*id) {
                Some(entry) => missing_referrer(entry),
                None => Some(*id).filter(|id| *id < self.list.next_entry()),
            },
            Command::Draw(step) => step.numbered().find(|id| *id < self.list.next_entry() && self.find(*id).is_none()),
            Command::Arrive(arrivals) => {
                let mut referred = arrivals.referrals.iter().map(|(id, _)| *id);
                referred.find(|id| *id < self.list.next_entry() && self.find(*id).is_none())
            }
            // It may confirm an entry that the person already has, and so credit that entry's referrer.
            Command::Join(signup) if signup.vouched => {
                let people = self.confirmable_by(&self.normalised(signup.who.clone()));
                let entries = people.into_iter().flat_map(|person| self.list.entries_of(person));
                entries.filter(|entry| entry.status == Status::Unconfirmed).find_map(missing_referrer)
            }
            _ => None,
        }
    }

    pub fn recall(&mut self, entry: Entry) {
        self.list.charge(cost::QUERY);
        self.recalled.insert(entry.id, Arc::new(entry));
    }

    /// # Panics
    /// Unless [`catch_up`](Self::catch_up) has just returned true and nothing is [`missing`](Self::missing).
    pub fn decide(&mut self, actor: Actor, command: Command) -> Result<Outcome, Rejection> {
        assert!(self.list.progress().due_at.is_none_or(|due| due > self.now) && self.missing(&command).is_none());
        self.list.charge(cost::CHANGE);
        if matches!(actor, Actor::Faculty(_)) && !matches!(command, Command::Decide { .. } | Command::Account { .. }) {
            return Err(Rejection::NotFound("list"));
        }
        self.refuse_if_archived(&command)?;
        self.refuse_if_frozen(&command)?;
        let last_window = self.list.last_window();
        let before = (command.may_change_rules() && self.list.petitions().next().is_some()).then(|| self.list.clone());
        let outcome = match command {
            Command::UpdateList(patch) => self.update_list(actor, patch),
            Command::CreatePool(spec) => self.create_pool(actor, *spec),
            Command::UpdatePool { code, patch } => self.update_pool(actor, &code, &patch),
            Command::Release { code, count } => self.release(actor, &code, count),
            Command::ImportPools { pools, fields } => self.import_pools(actor, pools, &fields),
            Command::Arrive(arrivals) => self.take_in(actor, *arrivals),
            Command::Draw(step) => self.draw(actor, *step),
            Command::HoldForImport { import } => Ok(self.hold_for_import(import)),
            Command::ReleaseImport { import } => Ok(self.release_import(import)),
            Command::Close => Ok(self.close_now(actor)),
            Command::Archive(is_archived) => Ok(self.archive(actor, is_archived)),
            Command::SetImage(kind, digest) => Ok(self.set_image(actor, kind, digest)),
            Command::HearOfAddress { person, address, news } => self.hear_of_address(actor, person, &address, news),
            Command::PutStudent(student) => self.put_student(actor, *student),
            Command::AddStudent(student) => self.add_student(actor, *student),
            Command::Account { person, change } => self.change_account(actor, person, change),
            Command::SubmitCart { person, all_or_nothing } => self.submit_cart(actor, person, all_or_nothing),
            Command::Decide { person, decision } => self.decide_about(actor, person, decision),
            Command::Settle { text, meaning } => self.settle_requirement(actor, &text, meaning),
            Command::AdmitFaculty(email) => self.admit_faculty(&email),
            Command::SendSignInLink(email) => Ok(self.send_sign_in_link(email)),
            Command::Forget(person) => self.forget(actor, person),
            Command::SendLinks(contact) => Ok(self.send_links(&contact.normalised(self.list.head()))),
            Command::Invite { whom, note } => self.invite(&Cause::noted(actor, note)?, whom),
            Command::Join(signup) => return self.sign_up(actor, *signup).map(|result| self.standing(result)),
            Command::Entry { id, action, note } => {
                return self.act(id, action, Cause::noted(actor, note)?).map(|result| self.standing(result));
            }
        };
        self.follow_moves(actor);
        self.follow_last_window(last_window);
        match (before, &outcome) {
            (Some(before), Ok(Outcome::Person { person, .. })) => self.review_petitions(actor, &before, Some(*person)),
            (Some(before), Ok(_)) => self.review_petitions(actor, &before, None),
            _ => {}
        }
        // A change of settings may have made invites due.
        self.catch_up();
        outcome
    }

    /// Like [`decide`](Self::decide), but nobody is told of what staff themselves do, and its events say so. Those whom
    /// the line then serves are told as ever.
    pub fn decide_silently(&mut self, actor: Actor, command: Command) -> Result<Outcome, Rejection> {
        self.is_silent = actor.is_staff();
        let outcome = self.decide(actor, command);
        self.is_silent = false;
        outcome
    }

    /// The messages that the batch has written so far.
    pub fn messages(&self) -> &[Message] {
        &self.changes.messages
    }

    /// Whether the list would take a guest's signup as things stand. Nothing comes of it.
    pub fn vet(mut self, signup: &Signup) -> Result<(), Rejection> {
        self.sign_up(Actor::Guest, signup.clone()).map(drop)
    }

    /// The list as the batch has it so far.
    pub fn list(&self) -> &List {
        &self.list
    }

    /// An entry as the batch has it so far, if it is live or has been [recalled](Self::recall).
    pub fn entry(&self, id: EntryId) -> Option<&Arc<Entry>> {
        self.find(id)
    }

    pub fn finish(mut self) -> (List, Changes) {
        self.list.stop_meter();
        let next = (self.list.next_entry(), self.list.next_person());
        if let Some(run) = self.id_run.filter(|run| (run.first_entry, run.first_person) != next) {
            self.list.put_id_run(run);
            self.changes.id_run = Some(run);
        }
        (self.list, self.changes)
    }

    fn act(&mut self, id: EntryId, action: Action, cause: Cause) -> Result<(EntryId, Effect), Rejection> {
        let is_theirs = |entry: &&Arc<Entry>| !matches!(cause.actor, Actor::Student(person) if person != entry.person);
        let entry = self.find(id).filter(is_theirs).cloned().ok_or(Rejection::NotFound("entry"))?;
        Self::refuse_if_erased(&entry, &action)?;
        let effect = match action {
            Action::Swap { pools, wait, credits } => return self.swap(&entry, &pools, wait, credits, cause),
            Action::SwapForAny { wants, earlier_only } => return self.swap_for_any(&entry, wants, earlier_only, cause),
            Action::Edit(edit) => return self.edit_with_request(&entry, *edit, cause),
            Action::Write => self.write_to(&entry, cause),
            Action::Forewarn => self.forewarn(&entry, cause),
            Action::Reply => Ok(self.take_reply(&entry, cause)),
            Action::Invite => self.invite_one(&entry, &cause),
            Action::Boost { places } => self.boost(&entry, self.list.boost_for_places(&entry, places), cause),
            Action::Front => self.boost(&entry, self.list.places_to_front(&entry), cause),
            Action::Tier(tier) => self.edit(&entry, Edit { tier: Some(tier), ..Edit::default() }, cause),
            Action::Confirm => self.confirm_choices(&entry, &cause),
            Action::Accept { offer } => self.accept(&entry, offer, cause),
            Action::Redeem { offer } => self.redeem(&entry, offer, cause),
            Action::Decline { offer } => self.decline(&entry, offer, cause),
            Action::Call { table } => self.call(&entry, table.as_deref(), cause),
            Action::Seat { table } => self.seat(&entry, table.as_deref(), cause),
            Action::Move { table } => self.move_to(&entry, &table, cause),
            Action::NoShow => self.no_show(&entry, cause),
            Action::Undo(done) => self.undo(&entry, done, cause),
            Action::Cancel => self.cancel(&entry, cause),
            Action::Remove { keep, tell } => self.remove(&entry, &keep, tell, cause),
            Action::Supplement { details, unsubscribed } => self.supplement(&entry, details, unsubscribed, cause),
            Action::Finish => self.end_once(&entry, Transition::Finish, Status::Finished, cause),
            Action::Disqualify => self.end_once(&entry, Transition::Disqualify, Status::Disqualified, cause),
            Action::Reinstate => self.reinstate(&entry, cause),
            Action::ReviewReferral(verdict) => self.review_referral(&entry, verdict, cause),
            Action::ReviewPriority { reason, is_verified } => {
                self.review_priority(&entry, &reason, is_verified, &cause)
            }
            Action::Extend { deadline } => self.extend(&entry, deadline, cause),
            Action::Erase => self.erase(&entry, cause),
            Action::Anonymise => Ok(self.anonymise(&entry)),
            Action::Reach { offer } => self.reach(&entry, offer, cause),
            Action::Reroute { offer, channel } => Ok(self.reroute(&entry, offer, channel, cause)),
            Action::Subscribe(subscribed) => Ok(self.subscribe(&entry, subscribed, cause)),
        };
        Ok((id, effect?))
    }

    /// The entry as it stands once the line has moved, and whatever the command made due has happened.
    fn standing(&mut self, (id, effect): (EntryId, Effect)) -> Outcome {
        if effect == Effect::Created {
            self.take_from_cart(id);
        }
        self.settle();
        self.catch_up();
        let entry = self.get(id);
        Outcome::Entry { position: self.list.position(&entry), entry, effect }
    }

    fn random(&mut self) -> u64 {
        self.randoms += 1;
        self.entropy.hash(&self.randoms.to_le_bytes())
    }

    fn find(&self, id: EntryId) -> Option<&Arc<Entry>> {
        let changed = || self.changes.entries.get(&id).map(|change| &change.after);
        self.list.entry(id).or_else(changed).or_else(|| self.recalled.get(&id))
    }

    fn get(&self, id: EntryId) -> Arc<Entry> {
        self.find(id).cloned().expect("an entry is recalled before it is used")
    }
}
