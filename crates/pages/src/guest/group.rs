//! Friends who join separately and go together.

use seatline_core::GuestField;
use seatline_http::percent::encoded;

use super::Visit;
use super::form::GROUP;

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
            0 => visit.words.group_alone(),
            signups => {
                visit.words.group_standing(others.iter().sum::<usize>() + entry.ask.party_size.0 as usize, signups + 1)
            }
        };
        let url = || visit.site.links.absolute(format_args!("/l/{}?{GROUP}={}", visit.head().slug, encoded(group)));
        Some(Self { standing, url: list.settings().asks_for(GuestField::Group).then(url) })
    }
}
