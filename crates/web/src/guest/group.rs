//! Friends who join separately and go together.

use seatline_core::GuestField;
use seatline_notify::wording::counted;

use super::Visit;
use super::form::GROUP;
use crate::percent::encoded;

/// What a waiting member is told of their group. Nobody is named.
pub(super) struct Together {
    pub standing: String,
    /// The join page, for this group. `None` where guests cannot join groups.
    pub url: Option<String>,
}

impl Together {
    pub fn of(visit: &Visit) -> Option<Self> {
        let (list, entry) = (visit.list(), visit.entry());
        let group = entry.group()?;
        let others: Vec<_> = list.companions(entry).map(|member| member.ask.party_size.0 as usize).collect();
        let standing = match others.len() {
            0 => "Nobody else has joined your group yet. Until someone does, you wait by yourself.".into(),
            signups => format!(
                "{} of you are going together, in {}. You are offered seats all at once, when the last of you to join \
                 has their turn.",
                others.iter().sum::<usize>() + entry.ask.party_size.0 as usize,
                counted(signups + 1, "signup"),
            ),
        };
        let url = || visit.site.links.absolute(format_args!("/l/{}?{GROUP}={}", visit.head().slug, encoded(group)));
        Some(Self { standing, url: list.settings().asks_for(GuestField::Group).then(url) })
    }
}
