//! The console's menu, which shows each person only what their role lets them open.

use seatline_core::Capability::{Appointments, Dates, Draws, ManyPools, Roster, Tables};
use seatline_core::Role::{Host, Manager, Owner};
use seatline_core::{Accent, GuestField};

use super::gate::HOME;
use super::nouns::nouns;
use super::{Member, StaffRequest};

pub(super) struct Navigation {
    /// The list's name, and its zone.
    pub list: Option<(String, String)>,
    pub accent: Option<Accent>,
    /// Each with its heading.
    pub groups: Vec<(Option<&'static str>, Vec<Item>)>,
}

pub(super) struct Item {
    pub label: &'static str,
    pub path: String,
    pub is_current: bool,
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
            ("Signing in", "/sign-in-rule", may(Owner)),
            ("API keys", "/keys", may(Owner)),
            ("Activity", "/activity", may(Owner)),
            ("Health", "/health", may(Manager)),
        ];
        Self { list: None, accent: None, groups: vec![(None, items(HOME, &member.path, &pages))] }
    }

    pub fn of_list(request: &StaffRequest) -> Self {
        let (head, may) = (request.head(), |least| request.role >= least);
        let is_term = head.preset.has(Roster);
        let has_stand = head.settings.host_stand;
        let has = |capability| head.preset.has(capability);
        let (settings, pools) = (&head.settings, nouns(head.preset).pools);
        let daily = [
            ("Overview", "", true),
            ("Live", "/live", is_term),
            ("Host stand", "/stand", may(Host) && has_stand),
            ("Dates", "/dates", has(Dates)),
            ("Reception", "/reception", may(Host) && has(Appointments)),
            (
                "Applications",
                "/applications",
                settings.asks_for(GuestField::Rank) || settings.priorities().next().is_some(),
            ),
            ("Entries", "/entries", true),
            ("Who is next", "/next", has(ManyPools) && request.list.pool_count() > 0),
            ("Students", "/students", is_term),
            (pools, "/pools", has(ManyPools) || request.list.pool_count() > 1),
            ("Registrar", "/registrar", is_term),
            ("Petitions", "/petitions", is_term),
            ("Invite", "/invite", may(Host) && !is_term),
            ("Announcements", "/announcements", may(Manager)),
            (
                "Draw",
                "/draw",
                head.draw.is_some() || may(Manager) && has(Draws) && (has(ManyPools) || settings.awaiting_draw),
            ),
            ("Referrals", "/referrals", settings.takes_referrals() || request.list.total_referred() > 0),
        ];
        let records = [
            ("Reports", "/reports", true),
            ("Outbox", "/outbox", may(Manager)),
            ("Import and export", "/files", may(Manager)),
            ("Activity", "/activity", may(Manager)),
        ];
        let public = [
            ("Form", "/form", may(Manager) && !is_term),
            ("Images", "/images", may(Manager)),
            ("Templates", "/templates", may(Manager)),
            (
                "Texts",
                "/texts",
                may(Manager) && !is_term && (request.can_text() || settings.asks_for(GuestField::Phone)),
            ),
            ("Languages", "/languages", may(Manager)),
            ("Embed", "/embed", may(Manager) && !is_term),
            ("Poster", "/poster", may(Host) && has_stand),
        ];
        let setup = [
            ("Settings", "/settings", may(Manager)),
            ("Set up tables", "/tables", may(Manager) && has(Tables)),
            ("Hours", "/hours", may(Manager) && (has_stand || !settings.hours.is_empty())),
            ("Protection", "/protection", may(Manager)),
            ("Webhooks", "/webhooks", may(Owner)),
            ("Privacy", "/privacy", may(Owner)),
            ("Team", "/team", may(Owner)),
        ];
        let seen_by = if is_term { "What students see" } else { "What guests see" };
        let groups =
            [(None, &daily[..]), (Some("Records"), &records), (Some(seen_by), &public), (Some("Setup"), &setup)];
        Self {
            list: Some((head.name.clone(), head.time_zone.to_string())),
            accent: settings.accent_color,
            groups: groups.map(|(heading, pages)| (heading, items(&request.at(""), &request.path, pages))).into(),
        }
    }
}
