//! Turning a result into the changes that a list has to make, in an order that is the same every time.

use serde::{Deserialize, Serialize};
use thin_vec::ThinVec;

use super::{Award, Entrant, Field, Method, Seating};
use crate::course::Credits;
use crate::entry::{Block, is_default};
use crate::id::{EntryId, PersonId, PoolId};

/// A field, and the private key to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frozen {
    pub field: Field,
    /// One for each entrant, in the same order.
    pub holders: Vec<Holder>,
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
    pub fn tasks(&self, method: Method, awards: &[Award]) -> Vec<Task> {
        let mut all: Vec<_> = self.holders.iter().zip(&self.field.entrants).zip(awards).collect();
        // Rows that are written together then lie together.
        all.sort_by_key(|((holder, _), _)| holder.person);
        let (mut tasks, mut postponed, mut offers) = (Vec::new(), Vec::new(), Vec::new());
        for &((holder, entrant), award) in &all {
            if method == Method::SnakeDraft {
                tasks.push(enrollment(holder.person, entrant, award, &mut postponed));
                continue;
            }
            tasks.extend(holder.entries.iter().map(|&entry| Task::Number { entry, number: award.number }));
            for (wish, option) in award.won.iter().filter_map(|won| entrant.options().nth(won.option)) {
                let offer = Task::Offer { entry: holder.entries[wish], pools: pools(option) };
                offers.push(((entrant.wishes[wish].tier, award.number), offer));
            }
        }
        postponed.sort_by_key(|(turn, _)| *turn);
        tasks.extend(postponed.into_iter().map(|(_, enrollment)| enrollment));
        // Should a seat have gone since closing, it is the last in line who goes without.
        offers.sort_by_key(|(priority, _)| *priority);
        tasks.extend(offers.into_iter().map(|(_, offer)| offer).chain([Task::Publish]));
        tasks.extend(all.iter().map(|((holder, _), _)| Task::Tell(holder.person)).chain([Task::Finish]));
        tasks
    }
}

fn pools(option: &Seating) -> ThinVec<PoolId> {
    option.pools.iter().copied().map(PoolId::from_index).collect()
}

/// A seat that an override allows may overfill its pool, and so must not be taken before those that were won earlier.
/// It and the student's later picks are postponed, each with its turn.
fn enrollment(person: PersonId, entrant: &Entrant, award: &Award, postponed: &mut Vec<(u32, Task)>) -> Task {
    let options: Vec<_> = entrant.options().map(|(_, option)| option).collect();
    let pick = |option: usize, turn| Pick {
        pools: pools(options[option]),
        credits: Credits::from_hundredths(options[option].credits),
        turn,
        blocks: ThinVec::new(),
        gives_up: None,
    };
    let mut seats = award.won.iter().map(|won| {
        let blocks =
            won.reserved.iter().map(|own| Block { pool: PoolId::from_index(own.pool), group: own.group.clone() });
        Pick { blocks: blocks.collect(), ..pick(won.option, won.turn) }
    });
    let lines = award.queued.iter().map(|queued| Pick {
        gives_up: queued.replaces.and_then(|seat| pools(options[seat]).first().copied()),
        ..pick(queued.option, queued.turn)
    });
    let tier = entrant.wishes.first().map_or(0, |wish| wish.tier);
    let task = |seats, lines| Task::Enroll { person, number: award.number, tier, seats, lines };
    let ordinary = award.won.iter().take_while(|won| options[won.option].unbounded.is_empty()).count();
    let first = seats.by_ref().take(ordinary).collect();
    if ordinary == award.won.len() {
        return task(first, lines.collect());
    }
    postponed.extend(seats.map(|seat| (seat.turn, task(vec![seat], Vec::new()))));
    postponed.push((u32::MAX, task(Vec::new(), lines.collect())));
    task(first, Vec::new())
}
