//! Which messages go next. Whoever waits at a screen goes first, then offers by deadline, then the rest, and lists
//! take turns.

use std::collections::{BTreeMap, HashMap, VecDeque};

use seatline_core::{ListId, Time};
use seatline_store::{MessageId, Priority, Ready};

/// While some lists' offers go ahead of other lists' messages, one turn in this many goes to those others. So a list
/// that invites 200,000 does not silence the rest for hours.
const SHARED_TURN: u32 = 10;

#[derive(Default)]
pub(crate) struct Turns {
    taken: u64,
    last_turn: HashMap<ListId, u64>,
    /// Turns in a row for which some list was passed over.
    passed_over: u32,
}

impl Turns {
    /// `ready` has each list's messages in that list's own order. Beyond the first `count`, only those that someone
    /// waits for at a screen are chosen, up to `count_for_screens`.
    pub fn choose(&mut self, ready: Vec<Ready>, count: usize, count_for_screens: usize, now: Time) -> Vec<MessageId> {
        let mut lists: BTreeMap<ListId, VecDeque<Ready>> = BTreeMap::new();
        for message in ready {
            lists.entry(message.list).or_default().push_back(message);
        }
        let mut chosen = Vec::new();
        loop {
            let fronts: Vec<Ready> = lists.values().filter_map(|messages| messages.front().copied()).collect();
            let Some(priority) = fronts.iter().map(|front| front.priority).max() else { return chosen };
            if chosen.len() >= if priority == Priority::Screen { count.max(count_for_screens) } else { count } {
                return chosen;
            }
            let next = self.next_list(fronts, priority, now);
            chosen.extend(next.and_then(|list| lists.get_mut(&list)?.pop_front()).map(|message| message.id));
        }
    }

    fn next_list(&mut self, fronts: Vec<Ready>, priority: Priority, now: Time) -> Option<ListId> {
        let time_left = |front: &Ready| now.max(front.send_by).since(now);
        let least = fronts.iter().filter(|front| front.priority == priority).map(time_left).min()?;
        // Deadlines that are much alike count as the same, or the list that invited first would have every turn.
        let is_first = |front: &Ready| {
            front.priority == priority
                && (priority != Priority::Offer || time_left(front) < least * 2 || time_left(front) == least)
        };
        let (mut eligible, others): (Vec<_>, Vec<_>) = fronts.into_iter().partition(is_first);
        if priority == Priority::Offer {
            self.passed_over = if others.is_empty() { 0 } else { self.passed_over + 1 };
            if self.passed_over == SHARED_TURN {
                (eligible, self.passed_over) = (others, 0);
            }
        }
        let list = eligible.iter().min_by_key(|front| (self.last_turn.get(&front.list), front.send_by, front.id))?.list;
        self.taken += 1;
        self.last_turn.insert(list, self.taken);
        Some(list)
    }
}

#[cfg(test)]
mod tests {
    use seatline_store::Priority::*;

    use super::*;

    /// Each list has some messages of one priority, due in so many minutes. Gives the lists of those chosen.
    fn order(lists: &[(Priority, i64, i64)], count: usize) -> String {
        let ready = (1..).zip(lists).flat_map(|(list, &(priority, messages, minutes)): (u32, _)| {
            (0..messages).map(move |number| Ready {
                id: MessageId(i64::from(list) * 100 + number),
                list: ListId::new(list).unwrap(),
                priority,
                send_by: Time::from_millis(minutes * 60_000),
            })
        });
        let chosen = Turns::default().choose(ready.collect(), count, 0, Time::from_millis(0));
        chosen.iter().map(|id| (id.0 / 100).to_string()).collect()
    }

    #[test]
    fn screens_go_first_then_offers_by_deadline_then_the_rest() {
        assert_eq!(order(&[(Bulk, 2, 0), (Offer, 2, 2_880), (Offer, 2, 10), (Screen, 2, 0)], 9), "44332211");
    }

    #[test]
    fn lists_take_turns() {
        assert_eq!(order(&[(Bulk, 9, 0), (Bulk, 2, 5)], 6), "121211");
        assert_eq!(order(&[(Offer, 9, 2_880), (Offer, 2, 2_890)], 6), "121211");
    }

    #[test]
    fn one_lists_offers_leave_a_share_to_the_others() {
        assert_eq!(order(&[(Offer, 50, 10), (Bulk, 5, 0)], 20), "11111111121111111112");
    }
}
