//! The console's menu, which shows each person only what their role lets them open.

use seatline_core::Role::{Host, Manager, Owner, Viewer};
use seatline_core::{Accent, GuestField, Preset};

use super::gate::HOME;
use super::{Desk, Member};

pub(super) struct Navigation {
    /// The list's name, and its zone.
    pub list: Option<(String, String)>,
    pub accent: Option<Accent>,
    pub groups: Vec<Vec<Item>>,
}

pub(super) struct Item {
    pub label: &'static str,
    pub path: String,
    pub is_current: bool,
}

/// What a list's staff call a pool.
pub(super) fn pool_word(preset: Preset) -> (&'static str, &'static str) {
    match preset {
        Preset::Launch => ("pool", "Pools"),
        Preset::Event => ("ticket class", "Ticket classes"),
        Preset::Restaurant => ("table", "Tables"),
        Preset::Clinic => ("slot", "Slots"),
        Preset::Admissions => ("programme", "Programmes"),
        Preset::Term => ("section", "Sections"),
    }
}

fn items(root: &str, here: &str, pages: &[(&'static str, &str, bool)]) -> Vec<Item> {
    let rest = here.strip_prefix(root).unwrap_or(here);
    let item = |&(label, page, _): &(&'static str, &str, bool)| Item {
        label,
        path: format!("{root}{page}"),
        is_current: rest == page
            || !page.is_empty() && rest.strip_prefix(page).is_some_and(|rest| rest.starts_with('/')),
    };
    pages.iter().filter(|(.., is_shown)| *is_shown).map(item).collect()
}

impl Navigation {
    pub fn of_site(member: &Member) -> Self {
        let may = |least| member.staff.role >= Some(least);
        let pages = [
            ("Lists", "", true),
            ("Team", "/team", may(Owner)),
            ("API keys", "/keys", may(Owner)),
            ("Activity", "/activity", may(Owner)),
            ("Health", "/health", may(Manager)),
        ];
        Self { list: None, accent: None, groups: vec![items(HOME, &member.path, &pages)] }
    }

    pub fn of_list(desk: &Desk) -> Self {
        let (head, may) = (desk.head(), |least| desk.role >= least);
        let is_term = head.preset == Preset::Term;
        let has_stand = head.settings.host_stand;
        let daily = [
            ("Overview", "", may(Viewer)),
            ("Host stand", "/stand", may(Host) && has_stand),
            ("Dates", "/dates", head.preset == Preset::Event),
            ("Reception", "/reception", may(Host) && head.preset == Preset::Clinic),
            (
                "Applications",
                "/applications",
                head.settings.asks_for(GuestField::Rank) || head.settings.priorities().next().is_some(),
            ),
            ("Entries", "/entries", may(Viewer)),
            ("Who is next", "/next", head.preset != Preset::Launch && desk.list.pool_count() > 0),
            ("Students", "/students", is_term),
            (pool_word(head.preset).1, "/pools", may(Viewer)),
            ("Registrar", "/registrar", is_term),
            ("Invite", "/invite", may(Host) && !is_term),
            ("Draw", "/draw", head.draw.is_some() || may(Manager) && head.preset != Preset::Restaurant),
            ("Referrals", "/referrals", head.settings.spots_per_referral > 0 || desk.list.total_referred() > 0),
            ("Reports", "/reports", may(Viewer)),
            ("Outbox", "/outbox", may(Manager)),
            ("Import and export", "/files", may(Manager)),
        ];
        let setup = [
            ("Settings", "/settings", may(Manager)),
            ("Set up tables", "/tables", may(Manager) && head.preset == Preset::Restaurant),
            ("Hours", "/hours", may(Manager) && (has_stand || !head.settings.hours.is_empty())),
            ("Poster", "/poster", may(Host) && has_stand),
            ("Form", "/form", may(Manager) && !is_term),
            ("Templates", "/templates", may(Manager)),
            ("Languages", "/languages", may(Manager)),
            ("Texts", "/texts", may(Manager) && !is_term),
            ("Embed", "/embed", may(Manager) && !is_term),
            ("Protection", "/protection", may(Manager)),
            ("Webhooks", "/webhooks", may(Owner)),
            ("Privacy", "/privacy", may(Owner)),
            ("Team", "/team", may(Owner)),
            ("Activity", "/activity", may(Manager)),
        ];
        Self {
            list: Some((head.name.clone(), head.time_zone.to_string())),
            accent: head.settings.accent_color,
            groups: [&daily[..], &setup].map(|pages| items(&desk.at(""), &desk.path, pages)).into(),
        }
    }
}
