//! One referrer: whom they brought in, settling all of that at once, and disqualifying their ring.

use axum::response::Response;
use seatline_app::Referred;
use seatline_core::{EntryId, Verdict, limit};
use seatline_engine::Ring;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::grouped;

use super::rows::{self, Page, People};
use super::{entry_in, verdict_in};
use crate::StaffRequest;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// A form that touches nobody who arrives after it was shown.
fn form_as_of_now(request: &StaffRequest) -> Form {
    Form::post(&request.path).hiding([("through", request.list.progress().entries)])
}

fn referred(referrer: EntryId, answers: &Answers) -> Result<Referred> {
    let through = answers.whole("through")?.and_then(EntryId::new);
    let through =
        through.ok_or_else(|| Problem::malformed("This form is incomplete. Reload its page and try again."))?;
    Ok(Referred { referrer, through: Some(through), note: answers.string("reason") })
}

pub(super) async fn show_referrer(request: StaffRequest, path: Path, query: Answers) -> Result<Screen> {
    let (id, list) = (entry_in(&request, &path)?, &request.list);
    let page = Page::of(&request, &query, "after", list.referred_by(id).rev());
    let people = People::find(&request, page.ids.iter().copied().chain([id])).await?;
    let name = people.called(id);

    let friends = page.entries(&request).map(|entry| {
        let cells = [people.link(entry.id), rows::credit(entry), Cell::text(request.when(entry.signup_time))];
        cells.into_iter().chain(rows::verdicts(&request, entry, Some(id)))
    });
    let columns = ["Person", "Referral", "Signed up"].into_iter().chain(rows::verdict_columns(&request));
    let friends = Table::new(columns, "Nobody whom they referred is on the list.").rows(friends);

    let held = list.held_referrals_of(id).count();
    let settle = (held > 0 && rows::may_review(&request)).then(|| {
        Panel::new(format!("{} held", counted(held, "referral is", "referrals are")))
            .say(format!("Approving moves {name} up for each who has confirmed, and mails them if their place changes. Rejecting mails nobody."))
            .form(form_as_of_now(&request).or("Approve all held", "approve").or("Reject all held", "reject"))
    });
    let ring = rows::may_review(&request)
        .then(|| Link::new("Disqualify the ring…", request.at(format!("/referrals/{id}/ring"))));
    Ok(request
        .screen(format!("Referred by {name}"))
        .within("Referrals", request.at("/referrals"))
        .aside([Link::new("Their entry", request.entry_page(id))].into_iter().chain(ring))
        .panels(settle)
        .panel(Panel::bare().table(friends.more(page.links))))
}

pub(super) async fn review_all(request: StaffRequest, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let (friends, verdict) = (referred(entry_in(&request, &path)?, &answers)?, verdict_in(&answers)?);
    let count = request.caller(&key).review_referrals(friends, verdict).await?;
    let verb = if verdict == Verdict::Approve { "Approved" } else { "Rejected" };
    Ok(request.done(&request.path, format!("{verb} {}.", counted(count, "referral", "referrals"))))
}

pub(super) async fn show_ring(request: StaffRequest, path: Path, query: Answers) -> Result<Screen> {
    let (id, list) = (entry_in(&request, &path)?, &request.list);
    let Ring { members, is_partial } = request.site.engine.referrals().ring(list, id, None).await?;
    let page = Page::of(&request, &query, "after", members.iter().copied());
    let people = People::find(&request, page.ids.iter().copied().chain([id])).await?;
    let name = people.called(id);

    let rows = page.entries(&request).map(|entry| {
        let referrer = entry.referrer.map(|referrer| people.name(referrer)).unwrap_or_default();
        [people.link(entry.id), referrer, rows::standing(&request, entry), Cell::text(request.when(entry.signup_time))]
    });
    let table =
        Table::new(["Person", "Referred by", "Standing", "Signed up"], "Nobody in this ring is still on the list.")
            .rows(rows);

    let seated = members.iter().filter_map(|id| list.entry(*id)).filter(|entry| entry.status.holds_seats()).count();
    let warnings = [
        (seated > 0).then(|| {
            format!("{} a seat or an offer, which will be freed.", counted(seated, "of them holds", "of them hold"))
        }),
        is_partial
            .then(|| format!("The ring has more than these {}. Come back here for the rest.", grouped(Ring::MOST))),
    ];
    let everyone = counted(members.len(), "person", "people");
    let reason =
        Control::text("reason", "Reason").hint("It goes on each one's record.").attribute("maxlength", limit::NOTE);
    let form = form_as_of_now(&request).with([reason]).submit_gravely(format!("Disqualify {everyone}"));
    let confirmation = (!members.is_empty()).then(|| {
        Panel::default()
            .say("They lose their places, and are not mailed. Undoing this means reinstating them one by one.")
            .call_out(Tone::Warning, warnings.into_iter().flatten())
            .form(form.or_back_to(request.at(format!("/referrals/{id}"))))
    });
    Ok(request
        .screen("Disqualify a ring")
        .within(format!("Referred by {name}"), request.at(format!("/referrals/{id}")))
        .about(format!("{name}, everyone they referred, and everyone those people referred in turn."))
        .panel(Panel::new(everyone).table(table.more(page.links)))
        .panels(confirmation))
}

pub(super) async fn disqualify_ring(
    request: StaffRequest,
    path: Path,
    Posted(answers, key): Posted,
) -> Result<Response> {
    let friends = referred(entry_in(&request, &path)?, &answers)?;
    match request.caller(&key).disqualify_ring(friends).await {
        Ok(count) => {
            Ok(request.done(&request.at("/referrals"), format!("Disqualified {}.", counted(count, "person", "people"))))
        }
        Err(error) => Ok(show_ring(request, path, Answers::default()).await?.refused(&answers, error.into())),
    }
}
