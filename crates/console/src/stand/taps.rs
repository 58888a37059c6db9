//! What the stand's buttons do.

use axum::response::Response;
use seatline_app::new_entry::NewEntry;
use seatline_core::{ActionKind, Attribute, Scalar};
use seatline_core::{Effect, EntryId, Invalid, Seats};
use seatline_http::body::{Key, fresh_key};
use seatline_http::page::render;
use seatline_http::problem::{Problem, Result};
use serde_json::json;

use super::page::Stand;
use super::{ACCESSIBLE, AREA, floor};
use crate::StaffRequest;
use crate::entries::action;
use crate::ui::{Answers, Posted};

pub(super) async fn tap(mut request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let problem = match carry_out(&request, &answers, &key).await {
        Ok(news) => return Ok(request.done(&request.at("/stand"), news)),
        Err(problem) if problem.status().is_server_error() => return Err(problem),
        Err(problem) => problem,
    };
    // Most likely another host got there first, and this one should see what they did.
    request.list = request.site.engine.fresh(&request.handle).await?;
    let stand =
        Stand { key: fresh_key(), alert: Some(in_words(&problem)), typed: answers, ..Stand::new(&request).await? };
    Ok(render(problem.status(), &stand))
}

fn in_words(problem: &Problem) -> String {
    let label = match problem.field() {
        Some("name") => "The name",
        Some("phone") => "The phone number",
        Some("accessibility_needs") => "The note of access needs",
        Some("party_size") => "The party size",
        _ => return problem.detail().to_owned(),
    };
    problem.flaw().map_or_else(|| problem.detail().to_owned(), |flaw| format!("{label} {flaw}."))
}

async fn carry_out(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
    match answers.text("intent") {
        Some("add") => add_walk_in(request, answers, key).await,
        Some("open") => {
            request.change_settings(json!({"open": true, "opens_at": null}), key).await?;
            Ok("The line is open.".into())
        }
        _ => act(request, answers.require("intent")?, answers, key).await,
    }
}

async fn act(request: &StaffRequest, kind: ActionKind, answers: &Answers, key: &Key) -> Result<String> {
    let done = match kind {
        ActionKind::Call => "called",
        ActionKind::Extend => "held for longer",
        ActionKind::Seat => "seated",
        ActionKind::Move => "moved",
        ActionKind::NoShow => "marked as a no-show",
        ActionKind::Cancel => "taken off the list",
        ActionKind::Finish => "marked as finished",
        ActionKind::Forewarn => "told that they are next",
        ActionKind::Undo => "undone",
        _ => return Err(Invalid::new("intent", "is not something that the stand does").into()),
    };
    let id = answers.whole("entry")?.and_then(EntryId::new).ok_or_else(|| Invalid::missing("entry"))?;
    let acted = request.act(id, action::read(request, kind, id, answers).await?, None, key).await?;
    let entry = &acted.value.entry;
    // It is done, so a name that cannot be read must not make it look as if it had failed.
    let described = request.site.engine.describe(&acted.list, vec![entry.clone()]).await.unwrap_or_default();
    let name = described.first().map_or_else(|| format!("Ticket {}", entry.ticket()), floor::name);
    Ok(format!("{name}: {}{done}.", if acted.value.effect == Effect::Unchanged { "already " } else { "" }))
}

async fn add_walk_in(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
    let (name, phone) = (answers.string("name"), answers.parse("phone")?);
    if name.is_none() && phone.is_none() {
        return Err(Invalid::missing("name").into());
    }
    let wanted = |name: &str| Some((name.to_owned(), Attribute::One(Scalar::Text(answers.string(name)?))));
    let new = NewEntry {
        name,
        phone,
        wants: Some([AREA, ACCESSIBLE].into_iter().filter_map(wanted).collect()),
        party_size: answers.whole("party_size")?.or(answers.whole("size")?).map(Seats),
        wait: Some(true),
        source: Some("host stand".into()),
        accessibility_needs: answers.string("accessibility_needs"),
        ..NewEntry::default()
    };
    let added = request.add_entry(new, key).await?;
    let ticket = added.entry.ticket();
    Ok(match added.effect {
        Effect::Created => format!("Added, with ticket {ticket}."),
        _ => format!("That number is already on the list, as ticket {ticket}."),
    })
}
