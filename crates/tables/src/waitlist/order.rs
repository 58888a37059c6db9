//! Putting a waitlist's rows in the order in which they must arrive for the line to be as it was.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use seatline_core::{Status, limit};

use super::Read;
use crate::findings::Findings;

const REORDERED: &str = "the line follows the file's positions, which differ from its order of signup";
const OFFSET: &str = "the file's positions already count its referrals and boosts, so each boost was set to keep them";

/// By number, else by signup time, else as in the file; and where that would contradict the positions, by those.
pub fn arrange(reads: &mut [Read], spots_per_referral: u16, findings: &mut Findings) {
    if reads.iter().all(|read| read.number.is_some()) {
        reads.sort_by_cached_key(|read| read.number);
    } else {
        // A row without a time stays behind the one above it.
        let mut latest = None;
        let times = reads.iter().map(|read| {
            latest = read.arrival.history.signup_time.or(latest);
            (read.row, latest)
        });
        let times: Vec<_> = times.collect();
        reads.sort_by_cached_key(|read| times[times.partition_point(|(row, _)| *row < read.row)].1);
    }
    if keeps_positions(reads, spots_per_referral) {
        return;
    }
    reads.sort_by_cached_key(|read| (read.arrival.status == Status::Waiting, read.position.unwrap_or(u32::MAX)));
    findings.note(None, None, REORDERED);
    if keeps_positions(reads, spots_per_referral) {
        return;
    }
    for read in reads.iter_mut().filter(|read| read.arrival.status == Status::Waiting) {
        let earned = i64::from(read.arrival.referral_count) * i64::from(spots_per_referral);
        read.arrival.boost = -(earned.min(limit::BOOST.into()) as i32);
    }
    findings.note(None, None, OFFSET);
}

/// Positions are comparable only among those who ask for the same.
fn keeps_positions(reads: &[Read], spots_per_referral: u16) -> bool {
    let placed =
        (0_i64..).zip(reads).filter(|(_, read)| read.arrival.status == Status::Waiting && read.position.is_some());
    let mut line: Vec<_> = placed.collect();
    line.sort_by_cached_key(|(place, Read { arrival, .. })| {
        let moved = i64::from(arrival.referral_count) * i64::from(spots_per_referral) + i64::from(arrival.boost);
        (arrival.tier, place - moved, Reverse(*place))
    });
    let mut last = BTreeMap::new();
    line.iter().all(|(_, read)| last.insert(&read.arrival.ask, read.position).is_none_or(|last| last <= read.position))
}
