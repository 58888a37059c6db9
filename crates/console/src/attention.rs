//! What waits for staff: guests' texts, addresses that take no mail, and a count of it all for the home page.

use std::time::Duration;

use seatline_app::records::{self, Attention};
use seatline_core::{ActionKind, GuestField, Head, List, PersonId, Role};
use seatline_http::percent::encoded;
use seatline_http::problem::Result;
use seatline_words::english::counted;

use crate::StaffRequest;
use crate::entries::Names;
use crate::gate::HOME;
use crate::staff_request::Member;
use crate::ui::{Cell, Form, Link, Panel, Table, Tone};

const SHOWN: usize = 10;
/// A text that is older than this is only on its entry's timeline.
const RECENT: Duration = Duration::from_secs(2 * 86_400);

/// For the home page.
pub(super) async fn across(member: &Member, heads: &[Head]) -> Result<Option<Panel>> {
    let own = heads.iter().rev().filter(|head| head.settings.archived.is_none());
    let own: Vec<_> = own.filter_map(|head| Some((head, member.staff.role_on(head.id)?))).collect();
    let (engine, ids) = (&member.site.engine, own.iter().map(|(head, _)| head.id).collect());
    let counts = records::attention(engine, ids, engine.now().minus(RECENT)).await?;
    let rows = own.iter().zip(counts).flat_map(|((head, role), counts)| {
        let items = [
            (counts.unreached_offers, "offer", "that reached nobody", "", Role::Viewer),
            (counts.recent_replies, "text", "from guests in the last two days", "", Role::Host),
            (counts.dead_addresses, "guest", "whose mail comes back", "", Role::Host),
            (counts.failed_messages, "message", "that failed", "/outbox?state=failed", Role::Manager),
            (counts.held_referrals, "referral", "held for review", "/referrals", Role::Manager),
            (counts.unchecked_claims, "claim", "to priority to check", "/applications", Role::Manager),
        ];
        items.into_iter().filter(|(count, .., least)| *count > 0 && *role >= *least).map(
            |(count, noun, rest, page, _)| {
                let what = format!(
                    "{}{} {rest}",
                    if count >= Attention::MOST { "At least " } else { "" },
                    counted(count, noun)
                );
                [Cell::text(what).to(format!("{HOME}/lists/{}{page}", head.slug)), Cell::text(&head.name)]
            },
        )
    });
    let rows: Vec<_> = rows.collect();
    Ok((!rows.is_empty()).then(|| Panel::new("Needs attention").table(Table::new(["What", "List"], "").rows(rows))))
}

/// `None` if there are none, and no more could come.
pub(super) async fn replies(request: &StaffRequest) -> Result<Option<Panel>> {
    let (engine, list) = (&request.site.engine, request.head().id);
    let replies = records::replies(engine, list, engine.now().minus(RECENT), SHOWN).await?;
    let names = Names::of(request, replies.iter().filter_map(|reply| Some((list, reply.entry?))).collect()).await?;
    let rows = replies.iter().filter_map(|reply| {
        let entry = reply.entry?;
        let answer = request.at(format_args!("/entries/act?do={}&chosen={entry}", ActionKind::Write));
        Some([
            Cell::text(names.get(list, entry)).to(request.entry_page(entry)).note(Some(request.when(reply.at))),
            Cell::maybe(reply.note.as_ref()),
            Cell::text("Answer").to(answer),
        ])
    });
    let table = Table::new(["From", "Text", "To write back"], "There have been none in the last two days.").rows(rows);
    let is_shown = request.role >= Role::Host
        && (!replies.is_empty() || request.can_text() && request.list.settings().asks_for(GuestField::Phone));
    Ok(is_shown.then(|| Panel::new("Texts from guests").live("replies").table(table)))
}

pub(super) async fn dead_addresses(request: &StaffRequest) -> Result<Option<Panel>> {
    let (engine, list) = (&request.site.engine, &*request.list);
    let ids = records::bounced(engine, list.head().id, SHOWN + 1).await?;
    let contacts = records::contacts(engine, list.head().id, ids.iter().map(|(person, _)| *person).collect()).await?;
    let rows = ids.iter().take(SHOWN).filter_map(|(person, entry)| {
        let contact = contacts.get(person)?;
        let (unnamed, page) = match list.student_of(*person) {
            Some(student) => (student.id.to_string(), request.at(format_args!("/students/{person}"))),
            None => (format!("Entry {}", (*entry)?), request.entry_page((*entry)?)),
        };
        let name = Cell::text(contact.name.clone().unwrap_or(unnamed)).to(page);
        Some([name, Cell::maybe(contact.email.as_ref()), Cell::maybe(contact.phone.as_ref())])
    });
    let panel = Panel::new("Addresses that take no mail")
        .say("They keep their places. Invites pass over those who cannot be texted, until the address is corrected.")
        .table(Table::new(["Who", "Address", "Phone"], "").rows(rows))
        .call_out(Tone::Plain, (ids.len() > SHOWN).then_some("There are more than these."));
    Ok((!ids.is_empty()).then_some(panel))
}

/// For the page of an entry or a student, which is `here`.
pub(super) fn dead_address(request: &StaffRequest, list: &List, person: PersonId, here: &str) -> Option<Panel> {
    let person = list.person(person).filter(|person| person.has_bounced && person.has_email)?;
    let (warning, editor) = match &person.student {
        Some(student) => (
            "They keep their courses, but cannot sign in by an emailed link.",
            request.at(format_args!("/students/record?of={}", encoded(&student.id))),
        ),
        None => ("They keep their place.", format!("{here}/edit")),
    };
    let panel = Panel::bare()
        .call_out(Tone::Warning, [format!("Mail to this address came back, so no more is sent to it. {warning}")])
        .links((request.role >= Role::Manager).then(|| Link::new("Correct the address", editor)));
    let mend = Form::post(format!("{here}/unsuppress")).or("It takes mail again", "unsuppress");
    Some(if request.role >= Role::Host { panel.form(mend) } else { panel })
}
