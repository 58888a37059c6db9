//! Where someone stands, in the words of other products. Some words mean different things in each.

use seatline_core::Status;

use super::field::Field;
use super::{Cells, Layout, values};
use crate::cell::{is_absent, is_among, list, plain};
use crate::sheet::{Header, SKIP, Shape};
use crate::table::name_key;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Is(Status),
    /// They wait, and want no news.
    OptedOut,
    /// The row is not imported, for this reason.
    LeftOut(&'static str),
}

const OPTED_OUT: &str = "unsubscribed cleaned bounced optedout inactive complained junk suppressed undeliverable nonsubscribed \
                         neversubscribed";

#[rustfmt::skip]
const WORDS: &[(Status, &str)] = &[
    (Status::Waiting, "waitingforavoucher waitlisted waitlist waitinglist onwaitlist queued subscribed verified new applied \
                       pendingapproval"),
    (Status::Unconfirmed, "unverified pendingconfirmation unactivated"),
    (Status::Invited, "voucherassigned offered notified invitesent"),
    (Status::Joined, "voucherredeemed acquired accepted admitted redeemed activated converted seated booked enrolled \
                      offboarded approved going attending checkedin"),
    (Status::Expired, "voucherexpired lapsed noshow"),
    (Status::Declined, "notgoing"),
    (Status::Cancelled, "canceled left removed deleted withdrawn notattending refunded"),
    (Status::Disqualified, "rejected spam banned blocked suspended"),
];

/// What a file's other words and its headers say about those that are in doubt.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// In alf.io someone is pending while a reservation is held for them, and in a newsletter until they confirm.
    pending: Option<Status>,
    /// On a guest list, the invited were asked to come and have not answered.
    is_guest_list: bool,
    /// A newsletter's active readers are all who take it. Where people apply, they are those who were let in.
    active: Option<Status>,
    /// There, to cancel is to unsubscribe.
    is_newsletter: bool,
    /// A column of times is blank for those who have yet to verify.
    verified_by_time: bool,
    /// If nobody is verified, that may not have been asked of anyone.
    none_verified: bool,
}

impl Dialect {
    const PLAIN: Self = Self {
        pending: Some(Status::Waiting),
        is_guest_list: false,
        active: Some(Status::Waiting),
        is_newsletter: false,
        verified_by_time: false,
        none_verified: false,
    };

    pub fn of(layout: &Layout) -> Self {
        let has_column = |name: &str| layout.table().columns().iter().any(|column| name_key(&column.name) == name);
        let is_alfio = ["type", "firstname", "lastname", "language", "status", "date"].into_iter().all(has_column);
        let says = |words| layout.sample(Field::Status).iter().any(|text| is_among(words, &name_key(text)));
        let is_called =
            |words| layout.column(Field::Status).is_some_and(|column| Header::read(&column.name).has(words));
        let is_verified = |text: String| values::happened(&text) != Ok(false);
        Self {
            pending: match (is_alfio, says("active inactive subscribed unsubscribed confirmed verified")) {
                (true, _) => Some(Status::Invited),
                (false, true) => None,
                (false, false) => Some(Status::Waiting),
            },
            is_guest_list: is_called("approval rsvp") || says("pendingapproval going notgoing"),
            active: match (says("applied"), says("waiting waitlisted waitlist queued invited")) {
                (true, _) => Some(Status::Joined),
                (false, true) => None,
                (false, false) => Some(Status::Waiting),
            },
            is_newsletter: says("active subscribed") && !says("applied waiting waitlisted waitlist queued invited"),
            verified_by_time: Shape::Instant.is_evident_in(layout.sample(Field::Verified)),
            none_verified: layout
                .column(Field::Verified)
                .is_some_and(|column| !layout.table().values(column).any(is_verified)),
        }
    }

    fn word(self, text: &str) -> Result<Standing, &'static str> {
        if self.is_newsletter && is_among("cancelled canceled removed", &name_key(text)) {
            return Err("could mean that they have left the line or only that they want no news");
        }
        if let Some(status) = text.parse().ok().filter(|status| *status != Status::Invited) {
            return Ok(Standing::Is(status));
        }
        let word = name_key(&plain(text));
        Ok(match word.as_str() {
            _ if is_absent(text) => Standing::Is(Status::Waiting),
            SKIP => Standing::LeftOut("whose status is to be skipped"),
            "invited" if self.is_guest_list => Standing::LeftOut("of people who were invited and never signed up"),
            "pending" => {
                Standing::Is(self.pending.ok_or("could mean that they wait or that they have yet to confirm")?)
            }
            "active" => Standing::Is(self.active.ok_or("could mean that they wait or that they have been let in")?),
            "confirmed" => return Err("could mean that the address is confirmed or that they have a seat"),
            word if is_among(OPTED_OUT, word) => Standing::OptedOut,
            word => {
                let status = WORDS.iter().find(|(_, words)| is_among(words, word)).map(|(status, _)| *status);
                Standing::Is(
                    status
                        .or(word.parse().ok())
                        .ok_or("is not a status such as waiting, invited, joined or cancelled")?,
                )
            }
        })
    }

    /// The status, as the row's other marks leave it. A refused cell gives `None`.
    pub fn read(self, cells: &mut Cells<'_>) -> Option<Standing> {
        let layout = cells.layout;
        let standing = match layout.column(Field::Status) {
            Some(column) => {
                let is_replaced = layout.replacement(Field::Status, cells.row.cell(column.position)).is_some();
                cells
                    .read_word(Field::Status, column, |text| if is_replaced { Self::PLAIN } else { self }.word(text))?
            }
            None => Standing::Is(implied(cells)),
        };
        let mut mark = |field| {
            let column = layout.column(field).filter(|_| cells.given(field).is_some())?;
            cells.read_word(field, column, values::happened)
        };
        let (is_spam, is_verified) = (mark(Field::Spam), mark(Field::Verified));
        let is_in_line = matches!(standing, Standing::OptedOut | Standing::Is(Status::Waiting | Status::Unconfirmed));
        Some(match standing {
            _ if !is_in_line => standing,
            _ if is_spam == Some(true) => Standing::Is(Status::Disqualified),
            _ if cells.given(Field::EndedAt).is_some_and(|text| list::flag(text).is_err()) => {
                Standing::Is(Status::Cancelled)
            }
            Standing::Is(_) if is_verified.map_or(self.verified_by_time, |is| !is) && self.was_asked(cells) => {
                Standing::Is(Status::Unconfirmed)
            }
            _ => standing,
        })
    }

    fn was_asked(self, cells: &mut Cells<'_>) -> bool {
        let reason = "says that nobody's address is confirmed. Are they in line all the same?";
        let answers = [
            ("waiting", "they were never asked to confirm"),
            ("unconfirmed", "they are not in line until they confirm"),
        ];
        !self.none_verified
            || cells.doubt("unverified", Field::Verified, reason, &answers).as_deref() == Some("unconfirmed")
    }
}

/// With no status everyone waits, unless they have an order or an invitation.
fn implied(cells: &mut Cells<'_>) -> Status {
    let doubt = [
        (Field::Order, "orders", "is an order, and the file has no status. Do those who have one hold a seat?"),
        (
            Field::InvitedAt,
            "invited",
            "says that they were invited, and the file has no status. Where do such people stand?",
        ),
    ];
    let Some((field, name, reason)) = doubt.into_iter().find(|(field, ..)| cells.given(*field).is_some()) else {
        return Status::Waiting;
    };
    let answers =
        [("joined", "they have a seat"), ("invited", "they have an open offer"), ("waiting", "they are in line")];
    cells.doubt(name, field, reason, &answers).and_then(|answer| answer.parse().ok()).unwrap_or(Status::Waiting)
}

pub fn is_known(text: &str) -> bool {
    Dialect::PLAIN.word(text).is_ok()
}

/// Whether it says that they have left, or want no mail.
pub fn is_an_exit(text: &str) -> bool {
    Dialect::PLAIN.word(text).is_ok_and(|standing| !matches!(standing, Standing::Is(status) if status.is_live()))
}
