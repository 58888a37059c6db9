//! Turning a result into the changes that a list has to make, in an order that is the same every time.

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::draft::{Hindrance, hindrance};
use super::{Award, Draw, Entrant, Field, Method, Miss, Seating, WishResult};
use crate::course::Credits;
use crate::entry::{Block, is_default};
use crate::id::{EntryId, PersonId, PoolId};

/// A field, and the private key to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frozen {
    pub field: Field,
    /// One for each entrant, in the same order.
    pub holders: Vec<Holder>,
    /// One for each of the field's pools, in the same order.
    pub pools: Vec<PoolId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    pub person: PersonId,
    /// One for each wish. A draft's wishes are not entries yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entries: Vec<EntryId>,
}

#[derive(Clone, Debug)]
pub enum Task {
    Number {
        entry: EntryId,
        number: u32,
    },
    Offer {
        entry: EntryId,
        pools: ThinVec<PoolId>,
    },
    /// What one student got from a draft, or a part of it.
    Enroll {
        person: PersonId,
        number: u32,
        tier: i16,
        seats: Vec<Pick>,
        lines: Vec<Pick>,
        /// Only with the first part.
        wishes: Option<Vec<WishResult>>,
    },
    /// A place at the back of a line, from a draft that assigns no places. These come last, in the order of turns.
    Queue {
        person: PersonId,
        pick: Pick,
    },
    /// Shows the order, and lets the lines move.
    Publish,
    Tell(PersonId),
    Finish,
}

#[derive(Clone, Debug)]
pub struct Pick {
    pub pools: ThinVec<PoolId>,
    pub credits: Credits,
    pub turn: u32,
    pub blocks: ThinVec<Block>,
    /// A pool of the seat that it would replace.
    pub gives_up: Option<PoolId>,
}

impl Task {
    /// The most entries that one step writes.
    const STEP: usize = 2_000;

    /// The next tasks that belong in one command. They are of one kind, so the lines have moved before anyone is told.
    pub fn step(tasks: &[Self]) -> &[Self] {
        let mut written = 0;
        let belongs = |task: &&Self| {
            let has_room = written < Self::STEP;
            written += if let Self::Enroll { seats, lines, .. } = task { 1 + seats.len() + lines.len() } else { 1 };
            has_room && std::mem::discriminant(*task) == std::mem::discriminant(&tasks[0])
        };
        &tasks[..tasks.iter().take_while(belongs).count()]
    }
}

impl Frozen {
    pub fn tasks(&self, draw: &Draw, awards: &[Award]) -> Vec<Task> {
        let mut all: Vec<_> = self.holders.iter().zip(&self.field.entrants).zip(awards).collect();
        // Rows that are written together then lie together.
        all.sort_by_key(|((holder, _), _)| holder.person);
        let (mut tasks, mut postponed, mut offers) = (Vec::new(), Vec::new(), Vec::new());
        for &((holder, entrant), award) in &all {
            if draw.terms.method == Method::SnakeDraft {
                let options = entrant.options().map(|(_, option)| option).collect();
                let student = Student { frozen: self, person: holder.person, entrant, award, options };
                tasks.push(student.enrollment(draw, &mut postponed));
                continue;
            }
            tasks.extend(holder.entries.iter().map(|&entry| Task::Number { entry, number: award.number }));
            for (wish, option) in award.won.iter().filter_map(|won| entrant.options().nth(won.option)) {
                let offer = Task::Offer { entry: holder.entries[wish], pools: self.pools_of(option) };
                offers.push(((entrant.wishes[wish].tier, award.number), offer));
            }
        }
        postponed.sort_by_key(|(turn, task)| (matches!(task, Task::Queue { .. }), *turn));
        tasks.extend(postponed.into_iter().map(|(_, task)| task));
        // Should a seat have gone since closing, it is the last in line who goes without.
        offers.sort_by_key(|(priority, _)| *priority);
        tasks.extend(offers.into_iter().map(|(_, offer)| offer).chain([Task::Publish]));
        tasks.extend(all.iter().map(|((holder, _), _)| Task::Tell(holder.person)).chain([Task::Finish]));
        tasks
    }

    pub fn pools_of(&self, option: &Seating) -> ThinVec<PoolId> {
        option.pools.iter().map(|pool| self.pools[*pool]).collect()
    }
}

/// One student's part of a draft.
struct Student<'a> {
    frozen: &'a Frozen,
    person: PersonId,
    entrant: &'a Entrant,
    award: &'a Award,
    options: Vec<&'a Seating>,
}

impl Student<'_> {
    fn pools(&self, option: usize) -> ThinVec<PoolId> {
        self.frozen.pools_of(self.options[option])
    }

    fn pick(&self, option: usize, turn: u32) -> Pick {
        let credits = Credits::from_hundredths(self.options[option].credits);
        Pick { pools: self.pools(option), credits, turn, blocks: ThinVec::new(), gives_up: None }
    }

    /// A seat that an override allows may overfill its pool, and so must not be taken before those that were won
    /// earlier. It and the student's later picks are postponed, each with its turn.
    fn enrollment(&self, draw: &Draw, postponed: &mut Vec<(u32, Task)>) -> Task {
        let Self { person, award, .. } = *self;
        let mut seats = award.won.iter().map(|won| {
            let blocks =
                won.reserved.iter().map(|own| Block { pool: self.frozen.pools[own.pool], group: own.group.clone() });
            Pick { blocks: blocks.collect(), ..self.pick(won.option, won.turn) }
        });
        let queued = award.queued.iter().map(|queued| Pick {
            gives_up: queued.replaces.and_then(|seat| self.pools(seat).first().copied()),
            ..self.pick(queued.option, queued.turn)
        });
        let mut lines: Vec<_> = queued.collect();
        let mut tier = self.entrant.wishes.first().map_or(0, |wish| wish.tier);
        if !draw.assigns_places() {
            postponed.extend(lines.drain(..).map(|pick| (pick.turn, Task::Queue { person, pick })));
            tier = 0;
        }
        let task = |seats, lines, wishes| Task::Enroll { person, number: award.number, tier, seats, lines, wishes };
        let ordinary = award.won.iter().take_while(|won| self.options[won.option].unbounded.is_empty()).count();
        let first = seats.by_ref().take(ordinary).collect();
        if ordinary < award.won.len() {
            postponed.extend(seats.map(|seat| (seat.turn, task(vec![seat], Vec::new(), None))));
            postponed.push((u32::MAX, task(Vec::new(), std::mem::take(&mut lines), None)));
        }
        task(first, lines, Some(self.results()))
    }

    fn results(&self) -> Vec<WishResult> {
        let mut next = 0;
        let result = |count: usize| {
            let first = next;
            next += count;
            let (earlier, later) = self.award.won.split_at(self.award.won.partition_point(|won| won.option < first));
            let mut result = WishResult { pools: self.pools(first), ..WishResult::default() };
            let won = later.first().map(|won| won.option).filter(|option| *option < next);
            if won == Some(first) {
                return result;
            }
            let credits = earlier.iter().map(|won| u64::from(self.options[won.option].credits)).sum();
            result.miss = Some(match hindrance(self.entrant, self.options[first], earlier, credits) {
                None => Miss::Full,
                Some(Hindrance::Rival(option)) => Miss::Rival(self.pools(option)[0]),
                Some(Hindrance::Clash(option)) => Miss::Clash(self.pools(option)[0]),
                Some(Hindrance::Needs) => Miss::Companion,
                Some(Hindrance::Credits) => Miss::Credits,
            });
            result.backup = won.map(|option| self.pools(option)).unwrap_or_default();
            result.is_queued = self.award.queued.iter().any(|queued| queued.option == first);
            result
        };
        self.entrant.wishes.iter().map(|wish| wish.options.len()).map(result).collect()
    }
}
