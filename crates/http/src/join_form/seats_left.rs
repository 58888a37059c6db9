//! How many seats a newcomer could take, as the join page says it.

use seatline_core::{Fit, List, OnFreeSeat, PoolId, Seats};
use seatline_words::Words;

/// `None` if the list does not say, or there is no limit. Seats that are kept for the line are not a newcomer's.
pub fn count(list: &List, pools: &[PoolId]) -> Option<Seats> {
    let settings = list.settings();
    if !settings.shows_seats || !settings.walk_in || settings.is_on_hold() || pools.is_empty() {
        return None;
    }
    let keeps = settings.fit == Fit::Strict || settings.on_free_seat == OnFreeSeat::Manual;
    let open: Vec<_> = pools.iter().copied().filter(|pool| !keeps || list.counts(*pool).waiting == 0).collect();
    list.available_among(&open)
}

/// "12 seats left", or "Sold out".
pub fn in_all(words: Words, list: &List, pools: &[PoolId]) -> Option<String> {
    Some(match count(list, pools)? {
        Seats::NONE => words.sold_out(),
        seats => words.seats_left(seats),
    })
}

/// The same of one pool, and then the length of its line: "Sold out, 4 in line".
pub fn with_line(words: Words, list: &List, pool: PoolId) -> Option<String> {
    Some(and_line(words, list, pool, in_all(words, list, &[pool])?))
}

/// The same after its name: "Stalls: sold out, 4 in line".
pub fn of_class(words: Words, list: &List, pool: PoolId) -> Option<String> {
    let left = match count(list, &[pool])? {
        Seats::NONE => words.class_sold_out(),
        seats => words.seats_left(seats),
    };
    Some(words.class_and_seats(words.pool_name(list, pool), and_line(words, list, pool, left)))
}

fn and_line(words: Words, list: &List, pool: PoolId, left: String) -> String {
    match list.counts(pool).waiting {
        0 => left,
        waiting => words.seats_and_line(left, waiting),
    }
}
