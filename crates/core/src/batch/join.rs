//! Arriving: signing up, confirming, and taking a seat or a place in line.

use std::sync::Arc;

use thin_vec::ThinVec;

use super::{Batch, Cause};
use crate::ask::{Ask, Choice};
use crate::changes::DetailsChange;
use crate::code::ReferralCode;
use crate::command::{Effect, Signup};
use crate::entry::{Details, Entry, Nonce};
use crate::event::{Actor, EventKind, Reason};
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{Invalid, check_range};
use crate::message::MessageKind;
use crate::pool::Pool;
use crate::refusal::{Refusal, RefusalCode, Rejection};
use crate::settings::{Confirm, OnFreeSeat, OneEntryPer};
use crate::status::{Status, Transition};

impl Batch {
    pub(super) fn join(&mut self, actor: Actor, signup: Signup) -> Result<(EntryId, Effect), Rejection> {
        let cause = Cause::noted(actor, signup.note)?;
        let ask = Arc::new(self.list.ask(&signup.pools, signup.wants, signup.party_size)?);
        check_range("rank", signup.rank.unwrap_or(1), 1..=100)?;
        signup.details.check()?;
        let confirm = if signup.vouched { Confirm::None } else { self.list.settings().confirm };
        let known = self.identify(&signup.who, confirm)?;
        if matches!(actor, Actor::Student(person) if known != Some(person)) {
            return Err(Invalid::new("person", "must be the student who is signed in").into());
        }

        let mut entry = self.draft(known.unwrap_or(self.list.next_person()), ask, actor);
        (entry.tier, entry.rank) = (signup.tier, signup.rank);
        let mut refusals = self.objections(&entry, signup.wait);
        if confirm == Confirm::SignIn {
            refusals.push(Refusal::new(RefusalCode::NotOpen, "This list takes only people who are signed in."));
        }
        if signup.received_at.is_some() {
            refusals.retain(|refusal| !matches!(refusal.code, RefusalCode::NotOpen | RefusalCode::Full));
        }
        if let Some(existing) = self.same_thing(&entry).map(|existing| self.get(existing)) {
            if actor == Actor::Guest {
                // A stranger must get the very answer that a new address would.
                Rejection::unless_empty(std::mem::take(&mut refusals))?;
            }
            if actor == Actor::Guest || existing.ask.choice.is_same_as(&entry.ask.choice) {
                if !signup.vouched {
                    self.mail_links(&existing);
                    return Ok((existing.id, Effect::Unchanged));
                }
                // Vouching for an address is as good as its owner's click.
                return Ok((existing.id, self.confirm(&existing, cause)?));
            }
            refusals.push(self.already_enrolled(&existing));
        }
        Rejection::unless_empty(refusals)?;

        self.enrol(entry.person, signup.who, signup.vouched);
        let referrer = signup.referred_by.and_then(|code| self.list.referrer(code));
        entry.referrer = referrer.filter(|referrer| referrer.person != entry.person).map(|referrer| referrer.id);
        let mut details = signup.details;
        if let Some(consent) = &mut details.consent {
            consent.at = signup.received_at.unwrap_or(self.now);
        }
        if details != Details::default() {
            entry.annotated = true;
            self.changes.details.push((entry.id, DetailsChange::Merge(Box::new(details))));
        }
        let id = entry.id;
        self.write(None, entry, EventKind::Created, cause);
        match confirm {
            Confirm::Email | Confirm::SignIn => {
                // It counts towards the limit on link mails, but a new entry cannot do without it.
                self.count_link_mail(self.get(id).person);
                self.tell(id, MessageKind::Confirm);
            }
            _ => self.arrive(id, self.walk_in_seats(&self.get(id)), actor),
        }
        Ok((id, Effect::Created))
    }

    pub(super) fn confirm(&mut self, entry: &Entry, cause: Cause) -> Result<Effect, Rejection> {
        if entry.status.is_live() && entry.status != Status::Unconfirmed {
            return Ok(Effect::Unchanged);
        }
        Self::allow(entry, Transition::Queue)?;
        let actor = cause.actor;
        // Having proved that the address is theirs, they may ask for their link afresh.
        self.change_person(entry.person, |person| person.link_mails = Default::default());
        self.change(entry.id, EventKind::Confirmed, cause, |_| {});
        self.arrive(entry.id, self.walk_in_seats(entry), actor);
        Ok(Effect::Changed)
    }

    /// The next entry, not yet written.
    pub(super) fn draft(&mut self, person: PersonId, ask: Arc<Ask>, entered_by: Actor) -> Entry {
        let id = self.list.next_entry();
        let code = loop {
            let code = ReferralCode::from_random(self.random());
            if self.list.referrer(code).is_none() {
                break code;
            }
        };
        Entry {
            id,
            person,
            status: Status::Unconfirmed,
            ask,
            granted: ThinVec::new(),
            tier: 0,
            rank: None,
            place: id.get(),
            boost: 0,
            referral_count: 0,
            referrer: None,
            credited: false,
            code,
            nonce: Nonce(self.random()),
            replaces: None,
            entered_by,
            signup_time: self.now,
            joined_at: None,
            ended_at: None,
            end_reason: None,
            offer: None,
            lapses: 0,
            passes: ThinVec::new(),
            annotated: false,
        }
    }

    /// A confirmed entry takes the seats that it can walk in to, or else its place in line.
    pub(super) fn arrive(&mut self, id: EntryId, seats: Option<ThinVec<PoolId>>, actor: Actor) {
        self.credit_referrer(id, actor);
        let kind = match seats {
            Some(seats) => {
                self.grant(id, seats, self.list.walk_in_terms(), Cause::by(actor).because(Reason::WalkIn));
                MessageKind::Joined
            }
            None => {
                self.transit(id, Transition::Queue, EventKind::Queued, Cause::by(actor), |_| {});
                MessageKind::Waiting
            }
        };
        // A signed-in student has just seen the answer, and needs no link.
        if !matches!(actor, Actor::Student(_)) {
            self.tell(id, kind);
        }
    }

    /// The seats that a newcomer can take at once. A line that moves by itself has already taken all that it can
    /// use; one that does not has its seats kept for it.
    pub(super) fn walk_in_seats(&self, entry: &Entry) -> Option<ThinVec<PoolId>> {
        let settings = self.list.settings();
        if !settings.walk_in || settings.is_on_hold() {
            return None;
        }
        let seats = self.list.seats_for(entry, self.list.walk_in_terms())?;
        let is_kept = settings.on_free_seat == OnFreeSeat::Manual && self.list.is_awaited(&seats);
        (!is_kept).then_some(seats)
    }

    /// Everything that stands against a new entry, whoever it is for.
    pub(super) fn objections(&self, entry: &Entry, wait: Option<bool>) -> Vec<Refusal> {
        let (head, settings) = (self.list.head(), self.list.settings());
        let mut refusals = Vec::new();
        if !settings.is_open(self.now) {
            let detail = match settings.opens_at.filter(|_| settings.open) {
                Some(opening) => format!("{} opens on {}.", head.name, head.time_zone.describe(opening)),
                None => format!("{} is not taking new entries.", head.name),
            };
            refusals.push(Refusal::new(RefusalCode::NotOpen, detail));
        }
        let size = entry.ask.party_size;
        let pools = || entry.ask.choice.pools().iter().map(|pool| self.list.pool(*pool));
        let beside_earlier =
            |(index, pool): &(usize, &Pool)| pools().take(*index).any(|other| other.spec.is_section_beside(&pool.spec));
        if settings.one_entry_per == OneEntryPer::Course
            && let Some((_, second)) = pools().enumerate().find(beside_earlier)
        {
            let detail = format!("{} is a second section of the same course. Choose one.", second.spec.label());
            refusals.push(Refusal::new(RefusalCode::AlreadyEnrolled, detail));
        }
        let unsuitable: Vec<_> = pools().filter(|pool| !pool.spec.seats_party_of(size)).collect();
        refusals.extend(unsuitable.iter().map(|pool| {
            Refusal::new(RefusalCode::PartySize, format!("{} does not seat a party of {size}.", pool.spec.label()))
        }));
        if !wait.unwrap_or(settings.wait) && unsuitable.is_empty() && self.is_short(entry) {
            let full: Vec<_> =
                pools().filter(|pool| !self.list.fits(&[pool.id], size, self.list.replaced_by(entry))).collect();
            let what = match full.as_slice() {
                [] => "There are not enough free seats".to_owned(),
                [pool] => format!("{} is full", pool.spec.label()),
                _ => {
                    format!("{} are full", full.iter().map(|pool| pool.spec.label()).collect::<Vec<_>>().join(" and "))
                }
            };
            refusals.push(Refusal::new(RefusalCode::Full, format!("{what}. You can join the line instead.")));
        }
        refusals
    }

    fn is_short(&self, entry: &Entry) -> bool {
        match self.list.settings().walk_in {
            true => self.walk_in_seats(entry).is_none(),
            false => self.list.seats_for(entry, self.list.promotion_terms()).is_none(),
        }
    }

    /// The person's other live entry for the same thing, preferring one that asks for the very same.
    pub(super) fn same_thing(&self, entry: &Entry) -> Option<EntryId> {
        let scope = self.list.settings().one_entry_per;
        let is_same_pool = |ours: &PoolId, theirs: &PoolId| {
            let (ours_spec, theirs_spec) = (&self.list.pool(*ours).spec, &self.list.pool(*theirs).spec);
            ours == theirs || scope == OneEntryPer::Course && ours_spec.is_section_beside(theirs_spec)
        };
        let is_identical = |other: &Entry| other.ask.choice.is_same_as(&entry.ask.choice);
        let overlaps = |other: &Entry| match (&entry.ask.choice, &other.ask.choice) {
            _ if scope == OneEntryPer::List => true,
            (Choice::Pools(ours), Choice::Pools(theirs)) => {
                ours.iter().any(|ours| theirs.iter().any(|theirs| is_same_pool(ours, theirs)))
            }
            // Wants could be served by any pool, so they cannot be shown to be for something else.
            _ => true,
        };
        // A swap takes the place of the entry that it replaces, and of any earlier swap of that entry.
        let is_superseded =
            |other: &Entry| entry.replaces.is_some_and(|old| other.id == old || other.replaces == Some(old));
        let others = self.list.entries_of(entry.person).filter(|other| !is_superseded(other) && overlaps(other));
        others.max_by_key(|other| (is_identical(other), std::cmp::Reverse(other.id))).map(|other| other.id)
    }

    pub(super) fn already_enrolled(&self, existing: &Entry) -> Refusal {
        let labels: Vec<_> =
            existing.ask.choice.pools().iter().map(|pool| self.list.pool(*pool).spec.label()).collect();
        let what = if labels.is_empty() { self.list.head().name.clone() } else { labels.join(" and ") };
        let standing = if existing.status.holds_seats() { "a seat in" } else { "a place in line for" };
        Refusal::new(
            RefusalCode::AlreadyEnrolled,
            format!("This person already has {standing} {what}. Swap or cancel it first."),
        )
    }
}
