//! Arriving: signing up, confirming, and taking a seat or a place in line.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::objections::Vetted;
use super::{Batch, Cause};
use crate::ask::Ask;
use crate::changes::DetailsChange;
use crate::code::ReferralCode;
use crate::command::{Effect, Signup, Who};
use crate::entry::{Channel, Details, Entry, Nonce};
use crate::event::{Actor, EventKind, Reason};
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{Invalid, check_range};
use crate::message::MessageKind;
use crate::person::{Claim, Person};
use crate::refusal::RefusalCode::{Deadline, Full, LineFull, NotOpen, PartySize};
use crate::refusal::Rejection;
use crate::settings::Confirm;
use crate::status::{Status, Transition};

impl Batch {
    /// For someone who is already known.
    pub(super) fn join(&mut self, actor: Actor, signup: Signup) -> Result<(EntryId, Effect), Rejection> {
        self.join_claiming(actor, signup, None)
    }

    /// The signup's contact is normalised, and `claim` is what it has yet to prove.
    pub(super) fn join_claiming(
        &mut self,
        actor: Actor,
        mut signup: Signup,
        claim: Option<Claim>,
    ) -> Result<(EntryId, Effect), Rejection> {
        self.check_answers(actor, &mut signup)?;
        self.weigh_claim(actor, &mut signup)?;
        let doubt = self.doubt_referral(&signup);
        let cause = Cause::noted(actor, signup.note.take())?;
        let ask = self.list.ask(&signup.pools, signup.wants.take(), signup.party_size)?;
        let ask = Arc::new(self.list.for_credits(ask, signup.credits)?);
        self.list.check_credit_step(ask.choice.pools(), signup.credits.filter(|_| !signup.imported))?;
        check_range("rank", signup.rank.unwrap_or(1), 1..=100)?;
        signup.details.check()?;
        let confirm = self.confirmation_of(&signup);
        let known = self.identify(&signup.who, confirm)?;
        if matches!(actor, Actor::Student(person) if known != Some(person)) {
            return Err(Invalid::new("person", Flaw::SomeoneElse).into());
        }

        // Anyone can type an address, so a guest is answered as a stranger would be, whatever its owner's record.
        let vetted = match actor {
            Actor::Guest => Vetted::No,
            _ if signup.imported && signup.wait == Some(false) => Vetted::AlreadySeated,
            _ => Vetted::Yes,
        };
        let stranger = self.list.next_person();
        let mut entry = self.draft(known.filter(|_| vetted != Vetted::No).unwrap_or(stranger), ask, actor);
        (entry.tier, entry.rank) = (signup.tier, signup.rank);
        entry.set_group(Self::tidy_group(signup.group.take())?);
        entry.replaces = signup.gives_up.take().map(|code| self.seat_to_give_up(&entry, &code)).transpose()?;
        let mut refusals = self.objections(&entry);
        if vetted != Vetted::AlreadySeated || self.walk_in_seats(&entry, vetted).is_none() {
            refusals.extend(self.shortage(&entry, signup.wait, &[]));
        }
        entry.person = self.person_for(&signup, &entry, known, claim).unwrap_or(stranger);
        if confirm == Confirm::SignIn {
            refusals.push(Fault::SignInOnly.into());
        }
        if signup.received_at.is_some() {
            refusals.retain(|refusal| !matches!(refusal.code, NotOpen | Full | LineFull));
        }
        if signup.imported {
            refusals.retain(|refusal| !matches!(refusal.code, NotOpen | Deadline | LineFull));
        } else if refusals.iter().all(|refusal| refusal.code != PartySize) {
            refusals.extend(self.oversize(&entry.ask));
        }
        // A stranger's word adds no wait to a student's, and a file that seats someone who waits here is out of step.
        let existing = if vetted == Vetted::Yes && confirm == Confirm::None {
            self.list.rival_of(&entry)
        } else {
            self.list.same_thing(&entry)
        };
        if let Some(existing) = existing.map(|existing| self.get(existing)) {
            if actor == Actor::Guest {
                // A stranger must get the very answer that a new address would.
                Rejection::unless_empty(std::mem::take(&mut refusals))?;
            }
            if actor == Actor::Guest || existing.ask.choice.is_same_as(&entry.ask.choice) {
                if !signup.vouched {
                    self.resend_link(&existing, &signup);
                    return Ok((existing.id, Effect::Unchanged));
                }
                // Vouching for an address is as good as its owner's click.
                let effect = self.confirm(&existing, cause)?;
                if let (Effect::Changed, Who::Contact(contact)) = (effect, signup.who) {
                    self.update_contact(self.get(existing.id).person, contact);
                }
                return Ok((existing.id, effect));
            }
            refusals.push(self.already_enrolled(&existing));
        }
        Rejection::unless_empty(refusals)?;

        if confirm == Confirm::None && self.list.person(entry.person).is_some_and(Person::is_unproven) {
            return Err(Invalid::new("person", Flaw::Unproven).into());
        }
        if signup.muted {
            return Err(Fault::TooManyMessages.into());
        }

        let is_proven_by_text = self.list.settings().proof(signup.who.has_email()) == Some(Channel::Sms);
        if signup.declines_texts && claim.is_some() && is_proven_by_text {
            return Err(Invalid::new("sms_consent", Flaw::NeededForProof).into());
        }

        let was_idle = !self.is_active(entry.person);
        self.enrol(entry.person, signup.who, known, claim);
        if was_idle {
            self.change_person(entry.person, |person| person.declines_texts = signup.declines_texts);
        }
        let referrer = signup.referred_by.and_then(|code| self.list.referrer(code));
        let is_another = |referrer: &&Arc<Entry>| !self.could_be_one_person(referrer.person, entry.person);
        entry.referrer = referrer.filter(is_another).map(|referrer| referrer.id);
        let mut details = signup.details;
        details.capacity_snapshot =
            (self.list.settings().shows_seats && !signup.imported).then(|| self.list.capacity_snapshot(&entry));
        if let Some(consent) = &mut details.consent {
            consent.at = signup.received_at.unwrap_or(self.now);
        }
        if details != Details::default() {
            entry.annotated = true;
            self.changes.details.push((entry.id, DetailsChange::Merge(Box::new(details))));
        }
        let id = entry.id;
        let (events, messages) = (self.changes.events.len(), self.changes.messages.len());
        self.write(
            None,
            entry,
            EventKind::Created,
            if signup.imported { cause.because(Reason::Imported) } else { cause },
        );
        self.hold_referral(id, doubt);
        match confirm {
            Confirm::Email | Confirm::Sms | Confirm::SignIn => {
                // It counts towards the limit on link mails, but a new entry cannot do without it.
                self.count_link_mail(self.get(id).person);
                self.tell(id, MessageKind::Confirm);
            }
            Confirm::None => {
                self.arrive(id, self.walk_in_seats(&self.get(id), vetted), actor);
                self.discard_rivals_of(id);
            }
        }
        if signup.imported {
            self.mark_imported(events, if signup.announced { self.changes.messages.len() } else { messages });
        }
        Ok((id, Effect::Created))
    }

    /// Whose entry this would be, unless it is someone new. `known` is whoever is recognised by the contact.
    fn person_for(
        &self,
        signup: &Signup,
        entry: &Entry,
        known: Option<PersonId>,
        claim: Option<Claim>,
    ) -> Option<PersonId> {
        let same_thing = |person| self.list.same_thing(&Entry { person, ..entry.clone() }).map(|other| self.get(other));
        if let Some(claim) = claim {
            let has_it = |owner: &PersonId| same_thing(*owner).is_some_and(|other| other.status != Status::Unconfirmed);
            return known.filter(has_it).or_else(|| self.twin_of(claim));
        }
        let asks_the_same = |person| same_thing(person).is_some_and(|other| other.ask == entry.ask);
        let submitter = self.vouched_for(signup, asks_the_same).filter(|_| known.and_then(same_thing).is_none());
        submitter.or(known.filter(|known| self.is_returning(*known, signup)))
    }

    /// Whether they are, or would be if the submission that either is were confirmed.
    fn could_be_one_person(&self, one: PersonId, other: PersonId) -> bool {
        let keys = |id| {
            let person = self.list.person(id).into_iter();
            person.flat_map(|it| [it.email_key, it.phone_key, it.claim.as_ref().map(|claim| claim.key)]).flatten()
        };
        one == other || keys(one).any(|key| keys(other).any(|theirs| theirs == key))
    }

    /// What was imported, or has been acknowledged already, is not refused for its answers.
    fn check_answers(&self, actor: Actor, signup: &mut Signup) -> Result<(), Invalid> {
        if self.list.settings().fields.is_empty() || signup.imported {
            return Ok(());
        }
        // A student's pages ask no questions.
        let was_asked = !matches!(actor, Actor::Student(_));
        let mut metadata = signup.details.metadata.take().unwrap_or_default();
        let faults = self.list.settings().type_answers(&mut metadata, was_asked);
        signup.details.metadata = Some(metadata).filter(|metadata| !metadata.is_empty());
        faults.into_iter().find(|_| signup.received_at.is_none()).map_or(Ok(()), Err)
    }

    pub(super) fn confirm(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        if entry.status.is_live() && entry.status != Status::Unconfirmed {
            return Ok(Effect::Unchanged);
        }
        Self::allow(entry, Transition::Queue)?;
        let entry = &self.as_bound(entry)?;
        let (actor, seats) = (cause.actor, self.walk_in_seats(entry, Vetted::No));
        if seats.is_none() {
            // The signup was answered as a stranger's, so the person's other lines have yet to be counted.
            let applicant = self.list.applicant(entry.person, self.now);
            Rejection::unless_empty(applicant.explain(applicant.queueing(entry, &[])))?;
            Rejection::unless_empty(self.crowding(entry.group()).into_iter().chain(self.full_line(entry)).collect())?;
        }
        self.bind(entry.id);
        // Having proved that the address is theirs, they may ask for their link afresh.
        self.change_person(entry.person, |person| person.link_mails = Default::default());
        self.change(entry.id, EventKind::Confirmed, cause, |_| {});
        self.arrive(entry.id, seats, actor);
        self.discard_rivals_of(entry.id);
        Ok(Effect::Changed)
    }

    /// The next entry, not yet written.
    pub(super) fn draft(&mut self, person: PersonId, ask: Arc<Ask>, entered_by: Actor) -> Entry {
        Entry {
            code: self.new_code(),
            nonce: Nonce(self.random()),
            ..self.list.sketch(person, ask, entered_by, self.now)
        }
    }

    pub(super) fn new_code(&mut self) -> ReferralCode {
        loop {
            let code = ReferralCode::from_random(self.random());
            if self.list.referrer(code).is_none() {
                return code;
            }
        }
    }

    /// A confirmed entry takes the seats that it can walk in to, or else its place in line.
    pub(super) fn arrive(&mut self, id: EntryId, seats: Option<ThinVec<PoolId>>, actor: Actor) {
        self.credit_referrer(id, actor);
        let kind = match seats {
            Some(seats) => {
                if self.list.walk_in_terms().at_once {
                    self.turn_waits_into_swaps(id, actor);
                }
                self.grant(id, seats, self.list.walk_in_terms(), Cause::by(actor).because(Reason::WalkIn));
                MessageKind::Joined
            }
            None => {
                self.transit(id, Transition::Queue, EventKind::Queued, Cause::by(actor), |_| {});
                MessageKind::Waiting
            }
        };
        // Staff may put someone in line after a start, to invite them by hand.
        if actor == Actor::Guest {
            self.end_if_too_late(id);
        }
        // A signed-in student has just seen the answer, and needs no link.
        if !matches!(actor, Actor::Student(_)) {
            self.tell(id, kind);
        }
    }
}
