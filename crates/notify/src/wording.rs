//! Words and numbers that mail and pages have in common.

use std::collections::HashSet;

use seatline_core::{Day, Entry, Estimate, List, Meeting, Named, PoolId, PoolSpec, Preset, ReferralGoal, Role, Wants};

use crate::wants;

/// A count with thousands separators: 1,247.
pub fn grouped(count: impl TryInto<u64>) -> String {
    let digits = count.try_into().unwrap_or_default().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 seat", "1,200 seats".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "Monday", "Monday or Friday", "Monday, Wednesday or Friday".
pub fn any_of(options: impl IntoIterator<Item = String>) -> String {
    match Vec::from_iter(options).as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        options => options.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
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
        Preset::Restaurant => "Your table is ready".into(),
        _ => format!("We're holding {} for you", a_seat(preset)),
    }
}

/// "10 to 25 minutes", or "up to 10 minutes".
pub fn wait_range(Estimate { least_minutes, most_minutes }: Estimate, unit: &str) -> String {
    match least_minutes {
        0 => format!("up to {most_minutes} {unit}"),
        _ => format!("{least_minutes} to {most_minutes} {unit}"),
    }
}

/// "Refer 3 friends to reach #1,232."
pub fn referral_goal(ReferralGoal { friends, position }: ReferralGoal) -> String {
    format!("Refer {} to reach #{}.", counted(friends as usize, "friend"), grouped(position))
}

/// "Each friend who joins moves you up as many as 5 places."
pub fn referral_terms(spots: u16) -> String {
    format!("Each friend who joins and confirms moves you up as many as {}.", counted(spots.into(), "place"))
}

/// "1st", "12th".
pub fn ordinal(number: u8) -> String {
    let suffix = match (number % 10, number / 10 % 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}

/// A pool's name, with whatever else sets it apart: "Stalls, Premium, Friday 12 March 2027 at 19:30 GMT".
pub fn choice_label(list: &List, pool: PoolId) -> String {
    let start = list.pool(pool).spec.starts_at.map(|start| list.head().time_zone.describe(start));
    [undated_label(list, pool)].into_iter().chain(start).collect::<Vec<_>>().join(", ")
}

/// The same, for where its start is shown apart.
pub fn undated_label(list: &List, pool: PoolId) -> String {
    let spec = &list.pool(pool).spec;
    let label = spec.label();
    let particular = |name: Named| {
        let [value] = spec.attributes.get(name.as_str())?.values() else { return None };
        let value = value.to_string();
        let is_said = format!(" {label} ").to_lowercase().contains(&format!(" {} ", value.to_lowercase()));
        (!is_said).then(|| wants::value(name.as_str(), &value))
    };
    let term = spec.course.is_none().then_some(Named::Term);
    let particulars: Vec<_> =
        [Named::SeatCategory, Named::Grade].into_iter().chain(term).filter_map(particular).collect();
    [label].into_iter().chain(particulars).collect::<Vec<_>>().join(", ")
}

/// What an entry holds or asks for, and for how many; `None` where the list has only one thing to give. A discreet list
/// says only when, here and so in every message and on every page that a message links to.
pub fn booking(list: &List, entry: &Entry) -> Option<String> {
    let is_discreet = list.settings().discreet;
    let label = |id: &PoolId| match &list.pool(*id).spec {
        pool if is_discreet => pool.starts_at.map(|start| list.head().time_zone.describe(start)),
        pool if pool.course.is_some() && pool.starts_at.is_none() => Some(section_in_full(pool)),
        pool => (list.pool_count() > 1 || pool.starts_at.is_some()).then(|| choice_label(list, *id)),
    };
    let mut wanted = entry.wants_shown_to(Role::Viewer).filter(|_| entry.granted.is_empty()).unwrap_or_default();
    wanted.0.retain(|name, _| !is_discreet || Wants::OF_THE_START.contains(&name.as_str()));
    let size = entry.ask.party_size;
    let parts = entry.pools().iter().filter_map(label).chain(wants::phrases(&wanted));
    let parts: Vec<_> = parts.chain((size.0 > 1).then(|| format!("Party of {size}"))).collect();
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// "1st choice: North Primary", a line for each choice that came with this one. `None` if it stands alone.
pub fn choices(list: &List, entry: &Entry) -> Option<String> {
    let line = |choice: &Entry| Some(format!("{} choice: {}", ordinal(choice.rank?), booking(list, choice)?));
    let together = list.choices_beside(entry).into_iter().filter(|other| other.came_with(entry));
    let lines: Vec<_> = together.filter_map(|choice| line(choice)).collect();
    (lines.len() > 1).then(|| lines.join("\n"))
}

/// The courses of these pools, each once: "PHYS 110 and MATH 150".
pub fn courses(list: &List, pools: &[PoolId]) -> String {
    let mut names: Vec<_> = pools.iter().map(|pool| list.pool(*pool).spec.course_name()).collect();
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    names.join(" and ")
}

/// "CS 101 (61710), Programming, Mon Wed 10:00–10:50 in Hall 2".
pub fn section_in_full(section: &PoolSpec) -> String {
    let title = section.title.clone().filter(|_| section.course.is_some());
    let meetings = section.meetings.iter().map(|meeting| match &meeting.location {
        Some(location) => format!("{} in {location}", meeting_time(meeting)),
        None => meeting_time(meeting),
    });
    [section.label()].into_iter().chain(title).chain(meetings).collect::<Vec<_>>().join(", ")
}

/// "Mon Wed 10:00–10:50", or for a meeting that happens once "Tue 14 Dec 08:00–11:00".
pub fn meeting_time(meeting: &Meeting) -> String {
    let days = match meeting.only_date() {
        Some(date) => date.strftime("%a %-d %b").to_string(),
        None => {
            Day::ALL.iter().filter(|day| meeting.is_on(**day)).map(|day| day.short_name()).collect::<Vec<_>>().join(" ")
        }
    };
    format!("{days} {}–{}", meeting.start, meeting.end)
}

#[cfg(test)]
mod tests {
    use super::any_of;

    #[test]
    fn only_the_last_option_follows_an_or() {
        let any_of = |options: &[&str]| any_of(options.iter().map(ToString::to_string));

        assert_eq!([any_of(&[]), any_of(&["A"]), any_of(&["A", "B"])], ["", "A", "A or B"]);
        assert_eq!(any_of(&["A", "B", "C"]), "A, B or C");
    }
}
