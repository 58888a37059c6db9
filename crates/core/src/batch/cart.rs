//! A student's cart: filling it, trying it, and asking for all of it in one turn.

use super::{Batch, Cause, Moment};
use crate::account::CartItem;
use crate::command::{Checkout, Command, Outcome, Placement, Signup, Who};
use crate::course::Credits;
use crate::event::Actor;
use crate::fault::Fault;
use crate::flaw::Flaw;
use crate::id::{EntryId, PersonId, PoolId};
use crate::input::{Invalid, check_count, check_range, limit};
use crate::list::{Head, List};
use crate::refusal::{Refusal, RefusalCode, Rejection};
use crate::rules::is_same_course;
use crate::status::Status;
use crate::time::Time;

/// Backups within one bundle are tried in every combination, so there is a bound on how many count.
const BACKUPS_TRIED: usize = 4;

impl List {
    /// What submitting a student's cart would come to, with the seats as they are now and their window open.
    pub fn preview_cart(&self, person: PersonId, now: Time) -> Checkout {
        let mut placements = self.foreseeing(person, now).place_cart(Actor::Student(person), person);
        placements.iter_mut().for_each(|placement| placement.position = self.shown(placement.position));
        Checkout { applied: false, placements }
    }

    /// Likewise, what a student's request for a seat or a swap would be refused for.
    pub fn preview_refusals(&self, person: PersonId, command: Command, now: Time) -> Vec<Refusal> {
        let (mut batch, actor) = (self.foreseeing(person, now), Actor::Student(person));
        let result = match command {
            Command::Join(signup) => batch.sign_up(actor, *signup),
            Command::Entry { id, action, .. } => batch.act(id, action, Cause::by(actor)),
            _ => return Vec::new(),
        };
        if let Err(Rejection::Refused(refusals)) = result { refusals } else { Vec::new() }
    }

    /// It does not catch up with what is due, or else every page would repeat that work until the writer had done it.
    fn foreseeing(&self, person: PersonId, now: Time) -> Batch {
        let opening = self.student_of(person).and_then(|student| self.opening_for(student));
        let mut batch = Batch::new(self, Moment { now: now.max(opening.unwrap_or(now)), entropy: [0; 16] });
        (batch.is_foreseeing, batch.needs_review) = (true, false);
        let has_draft = self.head().pending_draft().is_some();
        let is_delayed = self.settings().paused && self.next_window().is_some();
        if !self.settings().open || has_draft || is_delayed || (self.settings().needs_opening && opening.is_none()) {
            let mut head = Head::clone(self.head());
            head.settings.open = true;
            head.settings.opens_at.get_or_insert(now);
            head.settings.awaiting_draw &= !has_draft;
            head.settings.paused &= !is_delayed;
            batch.list.put_head(head);
        }
        batch
    }
}

impl Batch {
    pub(super) fn cart_with(
        &self,
        mut cart: Vec<CartItem>,
        items: Vec<CartItem<String>>,
    ) -> Result<Vec<CartItem>, Invalid> {
        check_count("items", items.len(), limit::CART)?;
        for CartItem { pool, wait, backup, credits } in items {
            let pool = self.list.named_pool("pool", &pool)?;
            let backup = backup.map(|code| self.list.named_pool("backup", &code)).transpose()?;
            if backup == Some(pool) {
                return Err(Invalid::new("backup", Flaw::OwnBackup));
            }
            credits.map_or(Ok(()), |credits| check_range("credits", credits, self.list.credit_range(&[pool])))?;
            self.list.check_credit_step(&[pool], credits)?;
            let item = CartItem { pool, wait, backup, credits };
            match cart.iter_mut().find(|other| other.pool == pool) {
                Some(other) => *other = item,
                None => cart.push(item),
            }
        }
        if cart.len() > limit::CART {
            return Err(Invalid::new("cart", Flaw::CartFull { most: limit::CART }));
        }
        Ok(cart)
    }

    /// A course that is taken in one section may be in the cart in several, as ranked choices. A lab has one place.
    pub(super) fn add_to_cart(
        &self,
        mut cart: Vec<CartItem>,
        items: Vec<CartItem<String>>,
    ) -> Result<Vec<CartItem>, Invalid> {
        let added = Vec::from_iter(self.cart_with(Vec::new(), items.clone())?.iter().map(|item| item.pool));
        let spec = |pool: PoolId| &self.list.pool(pool).spec;
        for &new in &added {
            let is_companion =
                |other: PoolId| spec(other).course == spec(new).course && spec(other).component != spec(new).component;
            let is_in_a_bundle = cart.iter().map(|item| item.pool).chain(added.iter().copied()).any(is_companion);
            let is_there = cart.iter().any(|item| item.pool == new);
            let old = cart.iter().position(|item| !added.contains(&item.pool) && self.list.are_beside(item.pool, new));
            match old.filter(|_| is_in_a_bundle) {
                Some(old) if is_there => drop(cart.remove(old)),
                Some(old) => cart[old].pool = new,
                None => {}
            }
        }
        self.cart_with(cart, items)
    }

    pub(super) fn cart_with_plan(
        &self,
        cart: Vec<CartItem>,
        items: Vec<CartItem<String>>,
    ) -> Result<Vec<CartItem>, Invalid> {
        let mut planned = self.cart_with(Vec::new(), items)?;
        let course = |item: &CartItem| self.list.pool(item.pool).spec.course_name();
        let is_planned = |old: &CartItem| planned.iter().any(|new| is_same_course(course(new), course(old)));
        let rest = Vec::from_iter(cart.into_iter().filter(|old| !is_planned(old)));
        planned.extend(rest);
        self.cart_with(planned, Vec::new())
    }

    /// What a student has come by in another way has no more business in their cart.
    pub(super) fn take_from_cart(&mut self, id: EntryId) {
        let entry = self.get(id);
        let is_had = |item: &CartItem| entry.ask.choice.pools().contains(&item.pool);
        if let Some(student) = self.list.student_of(entry.person).filter(|it| it.account.cart.iter().any(is_had)) {
            let mut account = student.account.clone();
            account.cart.retain(|item| !is_had(item));
            self.save_account(entry.person, account);
        }
    }

    pub(super) fn submit_cart(
        &mut self,
        actor: Actor,
        person: PersonId,
        all_or_nothing: bool,
    ) -> Result<Outcome, Rejection> {
        let mut account = self.account(actor, person)?;
        if all_or_nothing {
            let placements = self.trial().place_cart(actor, person);
            if placements.iter().any(Placement::is_refused) {
                return nothing_applied(placements);
            }
        }
        let first_new = self.list.next_entry();
        let placements = self.place_cart(actor, person);
        let is_early = self.list.next_entry() == first_new && not_open(&placements).is_some();
        if is_early || placements.iter().all(Placement::is_refused) {
            return nothing_applied(placements);
        }
        let is_placed = |pool| placements.iter().any(|placed| !placed.is_refused() && placed.pools.contains(&pool));
        account.cart.retain(|item| !is_placed(item.pool));
        self.save_account(person, account);
        Ok(Outcome::Cart(Checkout { applied: true, placements }))
    }

    fn place_cart(&mut self, actor: Actor, person: PersonId) -> Vec<Placement> {
        let cart = self.list.student_of(person).map(|student| student.account.cart.clone()).unwrap_or_default();
        let is_held = |pool: &PoolId| self.list.entries_of(person).any(|entry| entry.granted.contains(pool));
        let (held, wanted): (Vec<_>, Vec<_>) = cart.iter().map(|item| item.pool).partition(is_held);
        let already = |pool| Placement { pools: vec![pool], granted: vec![pool], ..Placement::default() };
        let mut placements: Vec<_> = held.into_iter().map(already).collect();
        for pools in self.list.bundles(&wanted) {
            let items: Vec<_> = pools.iter().filter_map(|pool| cart.iter().find(|item| item.pool == *pool)).collect();
            placements.push(self.place(actor, person, &items));
        }
        for placement in placements.iter_mut().filter(|placement| placement.queued) {
            let queued = self.list.entries_of(person).filter(|entry| entry.pools().contains(&placement.pools[0]));
            placement.obstacles = queued.flat_map(|entry| self.list.obstacles(entry, self.now)).collect();
        }
        placements
    }

    /// Tries the first choice, then backups, then the first choice's line. A seat in a backup is kept while waiting.
    fn place(&mut self, actor: Actor, person: PersonId, items: &[&CartItem]) -> Placement {
        let first: Vec<_> = items.iter().map(|item| item.pool).collect();
        let mut placement = Placement { pools: first.clone(), ..Placement::default() };
        let mut entry = match self.request(actor, person, items, &first, false) {
            Ok(entry) => Some(entry),
            Err(refusals) => {
                placement.refusals = refusals;
                // An entry that the student already had is there for its own sake, and is not to be swapped away.
                let first_new = self.list.next_entry();
                alternatives(items).find_map(|pools| {
                    self.request(actor, person, items, &pools, false).ok().filter(|entry| *entry >= first_new)
                })
            }
        };
        placement.granted.extend(entry.iter().flat_map(|entry| self.get(*entry).granted.clone()));
        let is_only_full = matches!(placement.refusals[..], [Refusal { code: RefusalCode::Full, .. }]);
        if is_only_full && items.iter().any(|item| item.wait) {
            let queued = match entry.map(|backup| self.get(backup)) {
                Some(backup) => {
                    let (codes, credits) = (self.codes(&first), self.chosen_credits(items, &first));
                    let swapped = self.swap(&backup, &codes, Some(true), credits, Cause::by(actor));
                    swapped.map(|(entry, _)| entry).map_err(into_refusals)
                }
                None => self.request(actor, person, items, &first, true),
            };
            (entry, placement.refusals) = queued.map_or_else(|refusals| (entry, refusals), |id| (Some(id), Vec::new()));
        }
        placement.queued = entry.is_some_and(|entry| self.get(entry).status == Status::Waiting);
        placement.position = entry.and_then(|entry| self.list.position(&self.get(entry)));
        placement
    }

    fn request(
        &mut self,
        actor: Actor,
        person: PersonId,
        items: &[&CartItem],
        pools: &[PoolId],
        wait: bool,
    ) -> Result<EntryId, Vec<Refusal>> {
        let (credits, pools) = (self.chosen_credits(items, pools), self.codes(pools));
        let signup = Signup { pools, credits, wait: Some(wait), ..Signup::new(Who::Person(person)) };
        self.join(actor, signup).map(|(entry, _)| entry).map_err(into_refusals)
    }

    pub(super) fn codes(&self, pools: &[PoolId]) -> Vec<String> {
        pools.iter().map(|pool| self.list.pool(*pool).spec.code.clone()).collect()
    }

    pub(super) fn chosen_credits(&self, items: &[&CartItem], pools: &[PoolId]) -> Option<Credits> {
        Some(items.iter().zip(pools).map(|(item, pool)| self.list.credits_in(&[*pool], item.credits)).sum())
    }
}

/// A bundle's pools with some swapped for their backups, the fewest changes first.
pub(super) fn alternatives<'a>(items: &'a [&CartItem]) -> impl Iterator<Item = Vec<PoolId>> + 'a {
    let backups: Vec<_> =
        items.iter().enumerate().filter_map(|(index, item)| Some((index, item.backup?))).take(BACKUPS_TRIED).collect();
    let mut subsets: Vec<u32> = (1..1 << backups.len()).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    subsets.into_iter().map(move |subset| {
        let mut pools: Vec<_> = items.iter().map(|item| item.pool).collect();
        let chosen = backups.iter().enumerate().filter(|(bit, _)| subset & 1 << bit != 0);
        chosen.for_each(|(_, (index, backup))| pools[*index] = *backup);
        pools
    })
}

fn into_refusals(rejection: Rejection) -> Vec<Refusal> {
    match rejection {
        Rejection::Refused(refusals) => refusals,
        other => vec![Fault::Text(other.to_string()).into()],
    }
}

/// A cart that came too early is a plain refusal, which is not stored, so the very same request works a moment later.
fn nothing_applied(placements: Vec<Placement>) -> Result<Outcome, Rejection> {
    match not_open(&placements) {
        Some(not_open) => Err(not_open.clone().into()),
        None => Ok(Outcome::Cart(Checkout { applied: false, placements })),
    }
}

fn not_open(placements: &[Placement]) -> Option<&Refusal> {
    placements.iter().flat_map(|placement| &placement.refusals).find(|refusal| refusal.code == RefusalCode::NotOpen)
}
