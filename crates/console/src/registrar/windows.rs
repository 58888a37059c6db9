//! When students may begin: whom each window matches, and who has none.

use std::collections::BTreeMap;

use seatline_core::{List, Role, Student};
use seatline_http::percent::encoded;
use seatline_words::english::{counted, grouped};

use crate::StaffRequest;
use crate::ui::{Cell, Link, Panel, Table, Tone};

const GROUPS_SHOWN: usize = 20;

/// The roster, counted in one pass.
#[derive(Default)]
struct Tally<'a> {
    /// By each group's name in lower case: how the roster first spells it, and how many are in it.
    groups: BTreeMap<String, (&'a str, usize)>,
    with_own_time: usize,
    without_window: usize,
}

impl<'a> Tally<'a> {
    fn of(list: &'a List) -> Self {
        let mut tally = Self::default();
        for student in list.roster().filter_map(|person| list.student_of(person)) {
            let groups = &student.record.groups;
            for (index, group) in groups.iter().enumerate() {
                if !groups[..index].iter().any(|earlier| earlier.eq_ignore_ascii_case(group)) {
                    tally.groups.entry(group.to_ascii_lowercase()).or_insert((group, 0)).1 += 1;
                }
            }
            tally.with_own_time += usize::from(student.record.opens_at.is_some());
            tally.without_window += usize::from(list.settings().window_for(student).is_none());
        }
        tally
    }

    fn members(&self, group: &str) -> usize {
        self.groups.get(&group.to_ascii_lowercase()).map_or(0, |(_, count)| *count)
    }

    /// A group on the roster that someone who typed this name may have meant.
    fn resembling(&self, group: &str) -> Option<&'a str> {
        let stem = |name: &str| {
            let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
            letters.trim_end_matches('s').replace("men", "man")
        };
        let typed = stem(group);
        self.groups.values().map(|(name, _)| *name).find(|name| stem(name) == typed)
    }

    /// What is likely to keep students out by mistake.
    fn warnings(&self, request: &StaffRequest) -> Vec<String> {
        let (list, settings) = (&request.list, request.list.settings());
        let mut warnings = Vec::new();
        if list.has_no_opening() && list.head().pending_draft().is_none() {
            warnings.push("This term is closed to students until you set when it opens, under Settings.".into());
        }
        let unmatched = settings.windows.keys().filter(|group| list.roster().len() > 0 && self.members(group) == 0);
        for group in unmatched {
            let hint = self.resembling(group).map(|name| format!(" The roster says “{name}”.")).unwrap_or_default();
            warnings.push(format!("The window for “{group}” matches nobody.{hint}"));
        }
        if self.without_window > 0 && settings.opens_at.is_none() && !list.has_no_opening() {
            let students = counted(self.without_window, "student");
            if settings.needs_opening {
                warnings.push(format!("{students} with no window cannot enroll until you set when the term opens."));
            } else if let Some(last) = list.last_window().filter(|last| request.site.engine.now() < *last) {
                warnings.push(format!(
                    "{students} with no window will begin with the last one, on {}.",
                    request.when(last)
                ));
            }
        }
        warnings
    }
}

/// For the overview.
pub(crate) fn warnings(request: &StaffRequest) -> Option<Panel> {
    let warnings = Tally::of(&request.list).warnings(request);
    if warnings.is_empty() {
        return None;
    }
    let link = if request.role >= Role::Manager {
        Link::new("Set when students may begin", request.at("/settings"))
    } else {
        Link::new("See when students may begin", request.at("/registrar"))
    };
    Some(Panel::bare().call_out(Tone::Warning, warnings).links([link]))
}

pub(crate) fn panel(request: &StaffRequest) -> Panel {
    let (list, settings) = (&request.list, request.list.settings());
    let tally = Tally::of(list);
    let row = |who: &str, when: String, count: usize, query: &str| {
        [Cell::text(who).to(request.at(format_args!("/students?{query}"))), Cell::text(when), Cell::count(count)]
    };
    let mut windows: Vec<_> = settings.windows.iter().collect();
    windows.sort_by_key(|(_, time)| **time);
    let mut rows = Vec::new();
    for (group, time) in windows {
        rows.push(row(group, request.when(*time), tally.members(group), &format!("group={}", encoded(group))));
    }
    if tally.with_own_time > 0 {
        rows.push(row("With a time of their own", "At that time".into(), tally.with_own_time, "window=own"));
    }
    let otherwise = match (settings.opens_at, list.last_window()) {
        (Some(opening), _) => request.when(opening),
        (None, Some(last)) => format!("With the last window, {}", request.when(last)),
        (None, None) if settings.needs_opening => "Not until you set an opening".into(),
        (None, None) => "At any time".into(),
    };
    rows.push(row("With no window", otherwise, tally.without_window, "window=none"));

    let panel = Panel::new("When students may begin")
        .call_out(Tone::Warning, tally.warnings(request))
        .table(Table::new(["Who", "May begin", "Students"], "").rows(rows));
    let mut groups: Vec<_> = tally.groups.values().collect();
    if groups.is_empty() {
        return panel;
    }
    groups.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let mut names: Vec<_> =
        groups.iter().take(GROUPS_SHOWN).map(|(name, count)| format!("{name} ({})", grouped(*count))).collect();
    names.extend((groups.len() > GROUPS_SHOWN).then(|| format!("and {} more", grouped(groups.len() - GROUPS_SHOWN))));
    panel.say(format!("Groups on the roster: {}.", names.join(", ")))
}

/// When one student may begin, unless that is any time.
pub(super) fn opening_in_words(request: &StaffRequest, student: &Student) -> Option<String> {
    if request.list.awaits_opening(student) {
        return Some("Not until an opening is set".into());
    }
    request.list.opening_for(student).map(|time| request.when(time))
}
