//! Entries that have someone's address or number under other details, such as a diner's visits under two names.

use std::collections::BTreeSet;
use std::sync::Arc;

use seatline_app::records;
use seatline_core::{Entry, PersonId};
use seatline_http::problem::Result;

use crate::StaffRequest;
use crate::entries::called;
use crate::ui::{Answers, Cell, Control, Panel, Table, Tone};

const SAME_EMAIL: &str = "same_email";
const SAME_PHONE: &str = "same_phone";
const MOST_SHOWN: usize = 100;

/// A student is never among them, since the roster says who that is.
pub(super) struct Sharers {
    by_email: Vec<PersonId>,
    by_phone: Vec<PersonId>,
}

impl Sharers {
    pub async fn of(request: &StaffRequest, entry: &Arc<Entry>) -> Result<Self> {
        let engine = &request.site.engine;
        let contact = engine.describe(&request.list, vec![entry.clone()]).await?.pop().map(|it| it.contact);
        let (contact, list, own) = (contact.unwrap_or_default(), request.list.clone(), entry.person);
        let [by_email, by_phone] = records::sharers(engine, list, own, contact).await?;
        Ok(Self { by_email, by_phone })
    }

    pub fn controls(&self) -> Vec<Control> {
        let kinds = [(SAME_EMAIL, "email address", &self.by_email), (SAME_PHONE, "phone number", &self.by_phone)];
        let control = |(name, what, _)| {
            Control::check(name, format!("Erase every entry with this {what}"), false)
                .hint("That cancels and erases all of this person's entries, and those below that have it.")
        };
        kinds.into_iter().filter(|(.., people)| !people.is_empty()).map(control).collect()
    }

    /// `None` unless one of the boxes is ticked.
    pub fn chosen(self, answers: &Answers) -> Option<BTreeSet<PersonId>> {
        let kinds = [(SAME_EMAIL, self.by_email), (SAME_PHONE, self.by_phone)];
        let ticked: Vec<_> = kinds.into_iter().filter(|(name, _)| answers.flag(name)).collect();
        (!ticked.is_empty()).then(|| ticked.into_iter().flat_map(|(_, people)| people).collect())
    }

    pub async fn panel(&self, request: &StaffRequest) -> Result<Option<Panel>> {
        let engine = &request.site.engine;
        let people: BTreeSet<_> = self.by_email.iter().chain(&self.by_phone).collect();
        let mut described = Vec::new();
        for person in people.iter().take(MOST_SHOWN) {
            let (list, history) = engine.entries_of(&request.handle, **person).await?;
            let kept = history.into_iter().filter(|entry| !entry.is_erased()).map(Arc::new).collect();
            described.extend(engine.describe(&list, kept).await?);
        }
        let rows = described.iter().map(|one| {
            [
                Cell::text(called(one)).to(request.entry_page(one.entry.id)),
                Cell::maybe(one.contact.email.as_ref()),
                Cell::maybe(one.contact.phone.as_ref()),
                Cell::text(request.when(one.entry.signup_time)).note(Some(one.entry.status)),
            ]
        });
        let panel = Panel::new("Other entries with this address or number")
            .say("They have other details, so they may be someone else's. They stay unless you tick a box above.")
            .table(Table::new(["Who", "Email", "Phone", "Signed up"], "There are none.").rows(rows))
            .call_out(Tone::Plain, (people.len() > MOST_SHOWN).then_some("There are more than these."));
        Ok((!people.is_empty()).then_some(panel))
    }
}
