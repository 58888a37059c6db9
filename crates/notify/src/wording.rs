//! Words and numbers that mail and pages have in common.

use seatline_core::{Entry, List, Preset, ReferralGoal};

/// A count with thousands separators: 1,247.
pub fn grouped(count: impl TryInto<u64>) -> String {
    let digits = count.try_into().unwrap_or_default().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// What the list's people are waiting for.
pub fn a_seat(preset: Preset) -> &'static str {
    match preset {
        Preset::Launch => "an invite",
        Preset::Event | Preset::Term => "a seat",
        Preset::Restaurant => "a table",
        Preset::Clinic => "an appointment",
        Preset::Admissions => "a place",
    }
}

pub fn offer_heading(preset: Preset) -> String {
    match preset {
        Preset::Launch => "You're invited".into(),
        _ => format!("We're holding {} for you", a_seat(preset)),
    }
}

/// "Refer 3 friends to reach #1,232."
pub fn referral_goal(ReferralGoal { friends, position }: ReferralGoal) -> String {
    format!("Refer {friends} {} to reach #{}.", if friends == 1 { "friend" } else { "friends" }, grouped(position))
}

/// "Each friend who joins moves you up as many as 5 places."
pub fn referral_terms(spots: u16) -> String {
    format!(
        "Each friend who joins and confirms moves you up as many as {} {}.",
        grouped(spots),
        if spots == 1 { "place" } else { "places" }
    )
}

/// The pools that an entry holds or asks for, and for how many; `None` where the list has only one thing to give.
pub fn booking(list: &List, entry: &Entry) -> Option<String> {
    let pools = if entry.granted.is_empty() { entry.ask.choice.pools() } else { &entry.granted };
    let pools = pools
        .iter()
        .map(|pool| &list.pool(*pool).spec)
        .filter(|pool| list.pool_count() > 1 || pool.starts_at.is_some());
    let labels = pools.map(|pool| match pool.starts_at {
        Some(start) => format!("{}, {}", pool.label(), list.head().time_zone.describe(start)),
        None => pool.label(),
    });
    let size = entry.ask.party_size;
    let parts: Vec<_> = labels.chain((size.0 > 1).then(|| format!("Party of {size}"))).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}
