//! Freezing a list's field. The ordinary rules are asked here, and the field keeps only their answers, so a draw obeys
//! them and can be replayed by someone who sees nobody's record.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use thin_vec::ThinVec;

use super::cart::alternatives;
use super::{Batch, Moment};
use crate::account::CartItem;
use crate::ask::Choice;
use crate::contact::{Contact, ContactKey};
use crate::draw::{BatchId, Cap, Entrant, Field, Frozen, Holder, Kept, Method, Seating, Stakes, Terms, Wish};
use crate::entry::Entry;
use crate::id::{PersonId, PoolId, Seats};
use crate::list::List;
use crate::person::Student;
use crate::pool::{Pool, PoolSpec};
use crate::rules::{Applicant, Breach, Rule};
use crate::settings::OneEntryPer;
use crate::status::Status;
use crate::time::Time;

/// Every subset of the options that could supply a co-requisite is tried, so there is a bound on how many count.
const SUPPLIERS_TRIED: usize = 8;

impl List {
    /// Who is in a draw as things stand: those with a confirmed entry that waits and has not been drawn or, in a draft,
    /// with a cart. A window's draft has only the carts that are entered for it.
    pub fn freeze(&self, id: BatchId, terms: &Terms, stakes: &Stakes, now: Time) -> Frozen {
        let batch = Batch::new(self, Moment { now, entropy: [0; 16] });
        let entrant = |person: PersonId| {
            let blank = || Entrant::new(self.head().pseudonym(id, person), Vec::new());
            match terms.method {
                Method::SnakeDraft => {
                    let is_in =
                        |student: &&Student| !student.account.cart.is_empty() || student.account.entered_at.is_some();
                    let student = self.student_of(person).filter(is_in)?;
                    Some((
                        batch.student_in_draft(blank(), person, student, terms),
                        Holder { person, entries: Vec::new() },
                    ))
                }
                method => {
                    let mut entries: Vec<_> = self
                        .entries_of(person)
                        .filter(|entry| entry.status == Status::Waiting && !entry.place.is_drawn())
                        .collect();
                    entries.sort_by_key(|entry| entry.rank.unwrap_or(u8::MAX));
                    let weights = entries.iter().map(|entry| stakes.weights.get(&entry.id).copied().unwrap_or(1));
                    let (weight, wishes) =
                        (weights.max()?, entries.iter().map(|entry| self.wish(entry, method)).collect());
                    let holder = Holder { person, entries: entries.iter().map(|entry| entry.id).collect() };
                    Some((Entrant { weight, wishes, ..blank() }, holder))
                }
            }
        };
        let mut all: Vec<_> = match terms.window() {
            Some(opening) => self.entered_for(opening).filter_map(entrant).collect(),
            None => self.people().map(|person| person.id).filter_map(entrant).collect(),
        };
        all.sort_by_key(|(entrant, _)| entrant.pseudonym);
        self.share_numbers(&mut all, stakes);
        let (entrants, holders) = all.into_iter().unzip();
        let mut field = Field { pools: self.pools().map(|pool| self.cap(pool, terms.method)).collect(), entrants };
        let follows_another = self.head().draw.as_ref().is_some_and(|draw| draw.id != id || draw.number > 0);
        if follows_another || terms.window().is_some() {
            self.leave_seats_to_the_line(&mut field, terms.method);
        }
        // A term may have thousands of windows, each with a few students.
        let pools = match terms.window() {
            Some(_) => field.drop_unwanted_pools().into_iter().map(PoolId::from_index).collect(),
            None => self.pools().map(|pool| pool.id).collect(),
        };
        Frozen { field, holders, pools }
    }

    /// A line that is standing still has first claim on free seats, over those whom this draw will put behind it.
    fn leave_seats_to_the_line(&self, field: &mut Field, method: Method) {
        if self.settings().grants_automatically() {
            return;
        }
        let goes_first =
            |entry: &&Arc<Entry>| self.is_in_line(entry) && (method == Method::SnakeDraft || entry.place.is_drawn());
        for entry in self.entries().filter(goes_first) {
            for cap in self.serving(&entry.ask).iter().flat_map(|pool| self.chain(*pool)) {
                let free = &mut field.pools[cap.id.index()].free;
                *free = free.map(|free| free.saturating_sub(cap.spec.counts.need(entry.ask.party_size).0));
            }
        }
    }

    /// Only a draft knows who may have a reserved seat. Other draws leave those to the line.
    fn cap(&self, pool: &Pool, method: Method) -> Cap {
        let (mut free, mut reserved) = (self.room(pool), Vec::new());
        if method == Method::SnakeDraft {
            let blocks = self.unfilled_blocks(pool.id);
            reserved.extend(blocks.map(|(block, left)| Kept { group: block.group.to_ascii_lowercase(), free: left.0 }));
        } else {
            let blocks = self.subtree(pool.id).into_iter().flat_map(|inner| self.unfilled_blocks(inner));
            free = free.map(|free| free - blocks.map(|(_, left)| left).sum());
        }
        let (code, within) = (pool.spec.code.clone(), pool.parent.map(PoolId::index));
        Cap { code, free: free.map(|free| free.0), within, counts: pool.spec.counts, reserved }
    }

    fn wish(&self, entry: &Entry, method: Method) -> Wish {
        let seating = |pools: &[PoolId]| Seating::of(pools.iter().map(|pool| pool.index()));
        let may_have = |pools: &&[PoolId]| self.could_be_offered(entry, pools);
        let options = match (&entry.ask.choice, method) {
            (Choice::Pools(pools), Method::Lottery) => vec![seating(pools)],
            (Choice::Wants(_), Method::Lottery) => Vec::new(),
            (Choice::Pools(pools), _) => Some(&pools[..]).filter(may_have).map(seating).into_iter().collect(),
            (Choice::Wants(_), _) => self.serving(&entry.ask).chunks(1).filter(may_have).map(seating).collect(),
        };
        let advance = entry.place.get().cast_signed().saturating_sub(self.order(entry).score);
        Wish { tier: entry.tier, advance, arrival: 0, companions: entry.ask.party_size.0 - 1, options }
    }

    /// Groups, and tables that are pushed together, are left to the line.
    fn could_be_offered(&self, entry: &Entry, pools: &[PoolId]) -> bool {
        let suits = |spec: &PoolSpec| spec.seats_party_of(entry.ask.party_size) && spec.combines.is_empty();
        self.companions(entry).next().is_none()
            && pools.iter().all(|pool| suits(&self.pool(*pool).spec))
            && self.applicant(entry.person, self.as_of).taking(entry, pools).is_empty()
    }

    /// Those who share a contact, and each asked, all use the tickets of the first of them, and the greatest weight.
    fn share_numbers(&self, all: &mut [(Entrant, Holder)], stakes: &Stakes) {
        let mut households: BTreeMap<ContactKey, Vec<&mut (Entrant, Holder)>> = BTreeMap::new();
        for member in all {
            let Some(contact) = stakes.sharers.get(&member.1.person) else { continue };
            let (shared, salt) = (Contact { applicant: None, ..contact.clone() }, self.head().salt);
            if let Some(key) = shared.email_key(salt).or(shared.phone_key(salt)) {
                households.entry(key).or_default().push(member);
            }
        }
        for members in households.into_values().filter(|members| members.len() > 1) {
            let first = members[0].0.pseudonym;
            let weight = members.iter().map(|(entrant, _)| entrant.weight).max().unwrap_or(1);
            let arrivals: BTreeSet<_> = members.iter().flat_map(|(_, holder)| holder.entries.clone()).collect();
            for (entrant, holder) in members {
                (entrant.shares, entrant.weight) = (Some(first), weight);
                for (wish, entry) in entrant.wishes.iter_mut().zip(&holder.entries) {
                    wish.arrival = arrivals.range(..entry).count();
                }
            }
        }
    }
}

impl Batch {
    /// A wish that the student could not have whatever else they got is left out, with no word of why.
    fn student_in_draft(&self, mut entrant: Entrant, person: PersonId, student: &Student, terms: &Terms) -> Entrant {
        let (list, cart) = (&self.list, &student.account.cart);
        let held: Vec<_> = list.entries_of(person).flat_map(|entry| entry.granted.iter().copied()).collect();
        let wanted: Vec<_> = cart.iter().map(|item| item.pool).filter(|pool| !held.contains(pool)).collect();
        let tier = terms.tier_of(student);
        let mut pupil = Pupil { list, rules: list.applicant(person, self.now), student, held, earlier: Vec::new() };
        for first in list.bundles(&wanted) {
            let items: Vec<_> = first.iter().filter_map(|pool| cart.iter().find(|item| item.pool == *pool)).collect();
            let entries =
                [first].into_iter().chain(alternatives(&items)).filter_map(|pools| self.wished(person, &items, pools));
            let (options, pools): (Vec<_>, Vec<_>) =
                entries.filter_map(|entry| Some((pupil.seating(&entry)?, entry.pools().to_vec()))).unzip();
            pupil.earlier.extend(pools);
            entrant.wishes.extend((!options.is_empty()).then(|| Wish { tier, options, ..Wish::default() }));
        }

        let caps = pupil.earlier.iter().flatten().flat_map(|pool| list.chain(*pool));
        let groups = caps.flat_map(|cap| list.unfilled_blocks(cap.id)).map(|(block, _)| &block.group);
        let groups: BTreeSet<_> =
            groups.filter(|group| student.is_in(group)).map(|group| group.to_ascii_lowercase()).collect();
        let (seated, waiting): (Vec<_>, Vec<_>) = list.entries_of(person).partition(|entry| entry.status.holds_seats());
        let used: u32 = seated.iter().map(|entry| list.credits_of(entry).hundredths()).sum();
        Entrant {
            groups: groups.into_iter().collect(),
            credits: list.settings().credit_limit_for(Some(student)).map(|most| most.hundredths().saturating_sub(used)),
            lines: list.settings().max_lines.map(|most| usize::from(most).saturating_sub(waiting.len())),
            ..entrant
        }
    }

    /// The entry that a cart would make, unless something stands against it that no other pick could remove.
    fn wished(&self, person: PersonId, items: &[&CartItem], pools: Vec<PoolId>) -> Option<Entry> {
        let spec = |pool: &PoolId| &self.list.pool(*pool).spec;
        let is_sound = |(index, pool): (usize, &PoolId)| {
            spec(pool).seats_party_of(Seats::ONE)
                && spec(pool).combines.is_empty()
                && !pools[..index].iter().any(|other| other == pool || spec(other).is_section_beside(spec(pool)))
        };
        let credits = self.chosen_credits(items, &pools).filter(|_| pools.iter().enumerate().all(is_sound))?;
        let entry = self.list.sketch_for(person, &pools, Some(credits), self.now);
        let could_be_supplied = |breach: &Breach| matches!(breach, Breach::Corequisite(_) | Breach::Bundle(..));
        (self.list.same_thing(&entry).is_none() && self.breaches_in_a_draft(&entry).iter().all(could_be_supplied))
            .then_some(entry)
    }
}

/// One student, part of the way down their cart.
struct Pupil<'a> {
    list: &'a List,
    rules: Applicant<'a>,
    student: &'a Student,
    held: Vec<PoolId>,
    /// The pools of each option of their better wishes.
    earlier: Vec<Vec<PoolId>>,
}

impl Pupil<'_> {
    fn seating(&self, entry: &Entry) -> Option<Seating> {
        let (list, pools, account) = (self.list, entry.pools(), &self.student.account);
        let are_rivals = |ours: PoolId, theirs: PoolId| match list.settings().one_entry_per {
            OneEntryPer::List => true,
            OneEntryPer::Pool => ours == theirs,
            OneEntryPer::Course => ours == theirs || list.pool(ours).spec.is_section_beside(&list.pool(theirs).spec),
        };
        let lifted = [Rule::CreditLimit, Rule::LineLimit].into_iter().filter(|rule| account.waives(*rule, pools));
        Some(Seating {
            credits: list.credits_of(entry).hundredths(),
            rivals: self.related(pools, are_rivals),
            clashes: self.related(pools, |ours, theirs| self.rules.clash(ours, theirs).is_some()),
            needs: self.needs(pools)?,
            waived: lifted.collect(),
            unbounded: pools
                .iter()
                .filter(|pool| account.waives(Rule::Full, &[**pool]))
                .map(|pool| pool.index())
                .collect(),
            ..Seating::of(pools.iter().map(|pool| pool.index()))
        })
    }

    /// The earlier options that have a pool which stands in this relation to one of these.
    fn related(&self, pools: &[PoolId], relation: impl Fn(PoolId, PoolId) -> bool) -> ThinVec<usize> {
        let is_related =
            |other: &[PoolId]| pools.iter().any(|ours| other.iter().any(|theirs| relation(*ours, *theirs)));
        (0..self.earlier.len()).filter(|option| is_related(&self.earlier[*option])).collect()
    }

    /// The least sets of earlier options that give these pools their co-requisites. `None` if there is no such set.
    fn needs(&self, pools: &[PoolId]) -> Option<ThinVec<ThinVec<usize>>> {
        let suffices = |set: &[usize]| {
            let supplied = set.iter().flat_map(|option| &self.earlier[*option]);
            let schedule: Vec<_> = self.held.iter().chain(pools).chain(supplied).copied().collect();
            pools.iter().all(|pool| self.rules.lacks(*pool, &schedule).next().is_none())
        };
        if suffices(&[]) {
            return Some(ThinVec::new());
        }
        let mut suppliers = self.related(pools, |ours, theirs| self.list.needed_by(ours)(theirs));
        suppliers.truncate(SUPPLIERS_TRIED);
        let mut sets = ThinVec::<ThinVec<usize>>::new();
        // Counting up meets every subset of a set before the set itself.
        for bits in 1..1_u32 << suppliers.len() {
            let set: ThinVec<_> =
                (0..suppliers.len()).filter(|bit| bits & 1 << bit != 0).map(|bit| suppliers[bit]).collect();
            if !sets.iter().any(|less| less.iter().all(|option| set.contains(option))) && suffices(&set) {
                sets.push(set);
            }
        }
        Some(sets).filter(|sets| !sets.is_empty())
    }
}
