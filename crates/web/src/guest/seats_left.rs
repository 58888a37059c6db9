//! How many seats a newcomer could take, as the join page says it.

use seatline_core::{Fit, List, OnFreeSeat, PoolId, Seats};
use seatline_notify::wording::{counted, grouped};

/// `None` if the list does not say, or there is no limit. Seats that are kept for the line are not a newcomer's.
pub(super) fn count(list: &List, pools: &[PoolId]) -> Option<Seats> {
    let settings = list.settings();
    if !settings.shows_seats || !settings.walk_in || settings.is_on_hold() || pools.is_empty() {
        return None;
    }
    let keeps = settings.fit == Fit::Strict || settings.on_free_seat == OnFreeSeat::Manual;
    let open: Vec<_> = pools.iter().copied().filter(|pool| !keeps || list.counts(*pool).waiting == 0).collect();
    list.available_among(&open)
}

/// "12 seats left", or "Sold out".
pub(super) fn in_all(list: &List, pools: &[PoolId]) -> Option<String> {
    Some(match count(list, pools)? {
        Seats::NONE => "Sold out".into(),
        seats => format!("{} left", counted(seats.0 as usize, "seat")),
    })
}

/// The same of one pool, and then the length of its line: "Sold out, 4 in line".
pub(super) fn in_words(list: &List, pool: PoolId) -> Option<String> {
    let left = in_all(list, &[pool])?;
    Some(match list.counts(pool).waiting {
        0 => left,
        waiting => format!("{left}, {} in line", grouped(waiting)),
    })
}
