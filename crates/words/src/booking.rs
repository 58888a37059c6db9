//! Pools, and what an entry holds or asks for.

use std::collections::HashSet;
use std::sync::Arc;

use seatline_core::{
    Ask, Capability, Day, Entry, Estimate, Facts, List, Meeting, Named, PoolId, PoolSpec, Role, Seats, Settings, Wants,
};

use crate::Words;

impl Words {
    pub fn pool_name(self, list: &List, pool: PoolId) -> String {
        let label = list.pool(pool).spec.label();
        let is_numbered = list.head().preset.has(Capability::Tables)
            && label.starts_with(|first: char| first.is_ascii_digit())
            && !label.contains(char::is_alphabetic);
        if is_numbered { self.table_numbered(label) } else { self.own(list.settings(), &label) }
    }

    /// A pool's name, with whatever else sets it apart: "Stalls, Premium, Friday 12 March 2027 at 19:30 GMT".
    pub fn choice_label(self, list: &List, pool: PoolId) -> String {
        let start = list.pool(pool).spec.starts_at.map(|start| self.when(list.head().time_zone.at(start)));
        self.with_commas([self.undated_label(list, pool)].into_iter().chain(start))
    }

    /// The same, for where its start is shown apart.
    pub fn undated_label(self, list: &List, pool: PoolId) -> String {
        let spec = &list.pool(pool).spec;
        let said = format!(" {} ", spec.label()).to_lowercase();
        let particular = |name: Named| {
            let [value] = spec.attributes.get(name.as_str())?.values() else { return None };
            let value = value.to_string();
            let is_said = said.contains(&format!(" {} ", value.to_lowercase()));
            (!is_said).then(|| self.attribute_value(list.settings(), name.as_str(), &value))
        };
        let term = spec.course.is_none().then_some(Named::Term);
        let particulars = [Named::SeatCategory, Named::Grade].into_iter().chain(term).filter_map(particular);
        self.with_commas([self.pool_name(list, pool)].into_iter().chain(particulars))
    }

    /// What an entry holds or asks for, and for how many; `None` where the list has only one thing to give. A discreet
    /// list says only when, here and so in every message and on every page that a message links to.
    pub fn booking(self, list: &List, entry: &Entry) -> Option<String> {
        let is_discreet = list.settings().discreet;
        let label = |id: &PoolId| match &list.pool(*id).spec {
            pool if is_discreet => pool.starts_at.map(|start| self.when(list.head().time_zone.at(start))),
            pool if pool.course.is_some() && pool.starts_at.is_none() => Some(self.section_in_full(pool)),
            pool => (list.pool_count() > 1 || pool.starts_at.is_some()).then(|| self.choice_label(list, *id)),
        };
        let mut wanted = entry.wants_shown_to(Role::Viewer).filter(|_| entry.offered().is_empty()).unwrap_or_default();
        wanted.0.retain(|name, _| !is_discreet || Wants::OF_THE_START.contains(&name.as_str()));
        let size = entry.ask.party_size;
        let parts = entry.pools().iter().filter_map(label).chain(self.wants(list.settings(), &wanted));
        let parts: Vec<_> = parts.chain((size.0 > 1).then(|| self.party_of(size))).collect();
        (!parts.is_empty()).then(|| self.with_dots(parts))
    }

    /// What an entry asks for now, and what it did before an event, if that changed it.
    pub fn changed_request(self, list: &List, entry: &Entry, facts: &Facts) -> Option<String> {
        if !facts.chose.is_empty() {
            let labels =
                |pools: Vec<PoolId>| self.with_dots(pools.into_iter().map(|pool| self.choice_label(list, pool)));
            let now = list.choices_beside(entry).into_iter().flat_map(|choice| choice.pools()).copied();
            return Some(self.moved_from(labels(now.collect()), labels(facts.chose.to_vec())));
        }
        let was = facts.asked.clone()?;
        let is_resized = was.party_size != entry.ask.party_size;
        let in_words = |ask: Arc<Ask>| {
            let size = is_resized.then(|| self.party_of(ask.party_size));
            let alone = Ask { party_size: if is_resized { Seats::ONE } else { ask.party_size }, ..Ask::clone(&ask) };
            let granted = if was.choice == entry.ask.choice { entry.granted.clone() } else { Default::default() };
            let booking = self.booking(list, &Entry { ask: Arc::new(alone), granted, offer: None, ..entry.clone() });
            let parts = Vec::from_iter(booking.into_iter().chain(size));
            if parts.is_empty() { self.no_preference() } else { self.with_dots(parts) }
        };
        Some(self.moved_from(in_words(entry.ask.clone()), in_words(was.clone())))
    }

    /// Why to share one's link. `None` if friends could not join, or would earn nothing.
    pub fn referral_pitch(self, settings: &Settings) -> Option<String> {
        (settings.open && settings.takes_referrals()).then(|| match settings.spots_per_referral {
            0 => self.referrals_are_counted(),
            spots => self.referral_terms(spots),
        })
    }

    /// A pool that has moved: its name, when and where it is now, and when and where it was.
    pub fn moved(self, list: &List, pool: PoolId, was: &PoolSpec) -> String {
        let when = |spec: &PoolSpec| {
            let start = spec.starts_at.map(|start| self.when(list.head().time_zone.at(start)));
            let meetings = spec.meetings.iter().map(|meeting| {
                let dates = meeting.from.zip(meeting.until).filter(|(from, until)| from != until);
                let dates = dates.map(|(from, until)| format!("{}–{}", self.brief_date(from), self.brief_date(until)));
                self.with_commas([self.meeting_and_room(meeting)].into_iter().chain(dates))
            });
            let parts = Vec::from_iter(start.into_iter().chain(meetings));
            if parts.is_empty() { self.not_yet_set() } else { self.with_dots(parts) }
        };
        let name = (!list.settings().discreet).then(|| self.undated_label(list, pool) + "\n");
        name.unwrap_or_default() + &self.moved_from(when(&list.pool(pool).spec), when(was))
    }

    fn meeting_and_room(self, meeting: &Meeting) -> String {
        match &meeting.location {
            Some(location) => self.meeting_in_room(self.meeting(meeting), location),
            None => self.meeting(meeting),
        }
    }

    /// "1st choice: North Primary", a line for each choice that came with this one. `None` if it stands alone.
    pub fn choices(self, list: &List, entry: &Entry) -> Option<String> {
        let line = |choice: &Entry| Some(self.ranked_choice(choice.rank?, self.booking(list, choice)?));
        let together = list.choices_beside(entry).into_iter().filter(|other| other.came_with(entry));
        let lines: Vec<_> = together.filter_map(|choice| line(choice)).collect();
        (lines.len() > 1).then(|| lines.join("\n"))
    }

    /// The courses of these pools, each once: "PHYS 110 and MATH 150".
    pub fn courses(self, list: &List, pools: &[PoolId]) -> String {
        let mut seen = HashSet::new();
        self.all_of(pools.iter().map(|pool| list.pool(*pool).spec.course_name()).filter(|name| seen.insert(*name)))
    }

    /// "CS 101 (61710, 61714) and MATH 200 (60412)".
    pub fn sections(self, list: &List, pools: &[PoolId]) -> String {
        let specs: Vec<_> = pools.iter().map(|pool| &list.pool(*pool).spec).collect();
        self.all_of(specs.chunk_by(|a, b| a.course_name() == b.course_name()).map(|sections| match sections {
            [only] => only.label(),
            _ => {
                let codes: Vec<_> = sections.iter().map(|section| section.code.as_str()).collect();
                format!("{} ({})", sections[0].course_name(), codes.join(", "))
            }
        }))
    }

    /// "CS 101 (61710), Programming, Mon Wed 10:00–10:50 in Hall 2".
    pub fn section_in_full(self, section: &PoolSpec) -> String {
        let title = section.title.clone().filter(|_| section.course.is_some());
        let meetings = section.meetings.iter().map(|meeting| self.meeting_and_room(meeting));
        self.with_commas([section.label()].into_iter().chain(title).chain(meetings))
    }

    /// "Mon Wed 10:00–10:50", or for a meeting that happens once "Tue 14 Dec 08:00–11:00".
    pub fn meeting(self, meeting: &Meeting) -> String {
        let days = match meeting.only_date() {
            Some(date) => self.brief_date(date),
            None => {
                let days = Day::ALL.iter().filter(|day| meeting.is_on(**day)).map(|day| self.brief_weekday(*day));
                days.collect::<Vec<_>>().join(&self.day_separator())
            }
        };
        self.meeting_time(days, self.time(meeting.start), self.time(meeting.end))
    }

    /// "10 to 25 minutes", or "up to 10 minutes".
    pub fn estimate(self, Estimate { least_minutes, most_minutes }: Estimate) -> String {
        match least_minutes {
            0 => self.minutes_up_to(most_minutes),
            _ => self.minutes_between(least_minutes, most_minutes),
        }
    }

    /// "10 to 25 min".
    pub fn brief_estimate(self, Estimate { least_minutes, most_minutes }: Estimate) -> String {
        match least_minutes {
            0 => self.brief_minutes_up_to(most_minutes),
            _ => self.brief_minutes_between(least_minutes, most_minutes),
        }
    }
}
