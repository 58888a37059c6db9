//! A snake draft: tier by tier, students take one wish a round, and each round runs in the reverse order of the last.

use thin_vec::ThinVec;

use super::{Award, Entrant, Field, Queued, Reserved, Seating, Won};
use crate::rules::Rule;

pub(super) fn allocate(field: &Field, awards: &mut [Award]) {
    let mut stock = Stock::new(field);
    let mut students: Vec<_> = field.entrants.iter().zip(awards).map(Student::new).collect();
    students.sort_by_key(|student| (student.tier(), student.award.number));
    let mut turn = 0;
    for tier in students.chunk_by_mut(|a, b| a.tier() == b.tier()) {
        let mut round: Vec<_> = tier.iter_mut().collect();
        while !round.is_empty() {
            round.retain_mut(|student| student.pick(&mut stock, &mut turn));
            round.reverse();
        }
    }
    students.iter_mut().for_each(Student::join_lines);
}

struct Student<'a> {
    entrant: &'a Entrant,
    award: &'a mut Award,
    /// Each with the index of its wish.
    options: Vec<(usize, &'a Seating)>,
    /// The first option of the next wish.
    next: usize,
    credits: u64,
    /// First options that lacked nothing but seats, and the turns at which they came up.
    missed: Vec<(usize, u32)>,
}

impl<'a> Student<'a> {
    fn new((entrant, award): (&'a Entrant, &'a mut Award)) -> Self {
        Self { entrant, award, options: entrant.options().collect(), next: 0, credits: 0, missed: Vec::new() }
    }

    fn tier(&self) -> i16 {
        self.entrant.wishes.first().map_or(0, |wish| wish.tier)
    }

    /// Takes the best remaining wish that can be had, so that a full section costs nobody their turn. False if none can.
    fn pick(&mut self, stock: &mut Stock<'_>, turn: &mut u32) -> bool {
        while let Some(&(wish, _)) = self.options.get(self.next) {
            let first = self.next;
            self.next += self.entrant.wishes[wish].options.len();
            *turn += 1;
            for option in first..self.next {
                let seating = self.options[option].1;
                if hindrance(self.entrant, seating, &self.award.won, self.credits).is_some() {
                    continue;
                }
                if let Some(reserved) = stock.take(seating, &self.entrant.groups) {
                    self.credits += u64::from(seating.credits);
                    self.award.won.push(Won { option, turn: *turn, reserved });
                    return true;
                }
                self.missed.extend((option == first).then_some((option, *turn)));
            }
        }
        false
    }

    /// A student waits once for one thing, and as a swap if they have won it in another form.
    fn join_lines(&mut self) {
        let are_rivals = |a: usize, b: usize| {
            let ((earlier_wish, _), (later_wish, later)) = (self.options[a.min(b)], self.options[a.max(b)]);
            earlier_wish == later_wish || later.rivals.contains(&a.min(b))
        };
        let Award { won, queued, .. } = &mut *self.award;
        for &(option, turn) in &self.missed {
            let mut instead = won.iter().map(|won| won.option).filter(|won| are_rivals(option, *won));
            let replaces = instead.next();
            let is_doubled =
                |other: &Queued| are_rivals(option, other.option) || replaces.is_some() && other.replaces == replaces;
            let has_a_line_left = self.entrant.lines.is_none_or(|most| queued.len() < most)
                || self.options[option].1.waived.contains(&Rule::LineLimit);
            if instead.next().is_none() && !queued.iter().any(is_doubled) && has_a_line_left {
                queued.push(Queued { option, turn, replaces });
            }
        }
    }
}

/// Why an option is not allowed beside those that a student has won.
pub(super) enum Hindrance {
    Rival(usize),
    Clash(usize),
    Needs,
    Credits,
}

/// `credits` is what the options that were `won` come to.
pub(super) fn hindrance(entrant: &Entrant, seating: &Seating, won: &[Won], credits: u64) -> Option<Hindrance> {
    let holds = |option: &usize| won.iter().any(|won| won.option == *option);
    let is_over = |most: u32| seating.credits > 0 && credits + u64::from(seating.credits) > most.into();
    if let Some(rival) = seating.rivals.iter().copied().find(holds) {
        Some(Hindrance::Rival(rival))
    } else if let Some(clash) = seating.clashes.iter().copied().find(holds) {
        Some(Hindrance::Clash(clash))
    } else if !seating.needs.is_empty() && !seating.needs.iter().any(|set| set.iter().all(holds)) {
        Some(Hindrance::Needs)
    } else {
        (entrant.credits.is_some_and(is_over) && !seating.waived.contains(&Rule::CreditLimit))
            .then_some(Hindrance::Credits)
    }
}

/// What is left of each pool.
struct Stock<'a> {
    field: &'a Field,
    free: Vec<u64>,
    /// In each of its own blocks.
    blocks: Vec<Vec<u32>>,
    /// In all its blocks and those of the pools within it.
    kept: Vec<u64>,
}

impl<'a> Stock<'a> {
    fn new(field: &'a Field) -> Self {
        let blocks: Vec<Vec<_>> =
            field.pools.iter().map(|pool| pool.reserved.iter().map(|block| block.free).collect()).collect();
        let mut kept = vec![0; blocks.len()];
        for (pool, own) in blocks.iter().enumerate() {
            field.chain(pool).for_each(|cap| kept[cap] += own.iter().copied().map(u64::from).sum::<u64>());
        }
        Self {
            field,
            free: field.pools.iter().map(|pool| pool.free.map_or(u64::MAX, u64::from)).collect(),
            blocks,
            kept,
        }
    }

    /// Takes the seats if they are there, and says which of them were reserved.
    fn take(&mut self, seating: &Seating, groups: &[String]) -> Option<ThinVec<Reserved>> {
        let field = self.field;
        let mut claimed: Vec<(usize, usize)> = Vec::new();
        for pool in &seating.pools {
            let mut over =
                field.chain(*pool).flat_map(|cap| (0..self.blocks[cap].len()).map(move |block| (cap, block)));
            let found = over.find(|&(cap, block)| {
                let taken = claimed.iter().filter(|other| **other == (cap, block)).count();
                groups.contains(&field.pools[cap].reserved[block].group) && self.blocks[cap][block] as usize > taken
            });
            claimed.extend(found);
        }
        let bounded = seating.pools.iter().copied().filter(|pool| !seating.unbounded.contains(pool));
        let fits = field.load(bounded, 1).into_iter().all(|(cap, need)| {
            let own = claimed.iter().filter(|(pool, _)| field.chain(*pool).any(|outer| outer == cap)).count() as u64;
            let kept_for_others = if need > own { self.kept[cap] - own } else { 0 };
            need + kept_for_others <= self.free[cap]
        });
        if !fits {
            return None;
        }
        for cap in seating.pools.iter().flat_map(|pool| field.chain(*pool)) {
            self.free[cap] = self.free[cap].saturating_sub(1);
        }
        let claim = |(pool, block): (usize, usize)| {
            self.blocks[pool][block] -= 1;
            field.chain(pool).for_each(|cap| self.kept[cap] -= 1);
            Reserved { pool, group: field.pools[pool].reserved[block].group.clone() }
        };
        Some(claimed.into_iter().map(claim).collect())
    }
}
