//! What the stand's buttons do.

use axum::response::Response;
use seatline_app::Results;
use seatline_core::input::tidy;
use seatline_core::{Action, Command, Contact, Details, Effect, EntryId, Invalid, Seats, Signup, Wants, Who, words};
use seatline_http::body::{Key, fresh_key};
use seatline_http::page::render;
use seatline_http::problem::{Problem, Result};
use serde_json::json;

use super::page::Stand;
use super::{ACCESSIBLE, AREA, floor};
use crate::StaffRequest;
use crate::ui::{Answers, Posted};

words! {
    pub enum Intent {
        Add = "add",
        Call = "call",
        Hold = "hold",
        Seat = "seat",
        Move = "move",
        NoShow = "no_show",
        Remove = "remove",
        Finish = "finish",
        Undo = "undo",
        Open = "open",
    }
}

pub(super) async fn tap(mut desk: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let problem = match act(&desk, &answers, &key).await {
        Ok(news) => return Ok(desk.done(&desk.at("/stand"), news)),
        Err(problem) if problem.status().is_server_error() => return Err(problem),
        Err(problem) => problem,
    };
    // Most likely another host got there first, and this one should see what they did.
    desk.list = desk.site.engine.fresh(&desk.handle).await?;
    let stand = Stand { key: fresh_key(), alert: Some(in_words(&problem)), typed: answers, ..Stand::new(&desk).await? };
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
    let fault = problem.field().and_then(|field| problem.detail().strip_prefix(field)).unwrap_or_default();
    format!("{label} {}", fault.trim_start_matches([':', ' ']))
}

async fn act(desk: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
    let entry = || answers.whole("entry")?.and_then(EntryId::new).ok_or_else(|| Invalid::missing("entry"));
    let (intent, table) = (answers.require("intent")?, answers.string("pool"));
    let (action, done) = match intent {
        Intent::Add => return add_walk_in(desk, answers, key).await,
        Intent::Open => {
            desk.change_settings(json!({"open": true, "opens_at": null}), key).await?;
            return Ok("The line is open.".into());
        }
        Intent::Call => (Action::Call { table }, "called"),
        Intent::Hold => (Action::Extend { deadline: answers.require("until")? }, "held for longer"),
        Intent::Seat => (Action::Seat { table }, "seated"),
        Intent::Move => (Action::Move { table: answers.require("pool")? }, "moved"),
        Intent::NoShow => (Action::NoShow, "marked as a no-show"),
        Intent::Remove => (Action::Cancel, "taken off the list"),
        Intent::Finish => (Action::Finish, "marked as finished"),
        Intent::Undo => (desk.site.engine.undoing(&desk.list, entry()?, answers.whole("event")?).await?, "undone"),
    };
    let decided = desk.submit(Command::Entry { id: entry()?, action, note: None }, key).await?;
    if intent == Intent::Seat {
        desk.site.forgive_seated(&decided).await;
    }
    let (entry, _, effect) = decided.outcome.entry()?;
    // It is done, so a name that cannot be read must not make it look as if it had failed.
    let described = desk.site.engine.describe(&decided.list, vec![entry.clone()]).await.unwrap_or_default();
    let name = described.first().map_or_else(|| format!("Ticket {}", entry.ticket()), floor::name);
    Ok(format!("{name}: {}{done}.", if effect == Effect::Unchanged { "already " } else { "" }))
}

async fn add_walk_in(desk: &StaffRequest, answers: &Answers, key: &Key) -> Result<String> {
    let line = |name| tidy(name, answers.string(name));
    let contact = Contact { name: line("name")?, phone: answers.parse("phone")?, ..Contact::default() };
    if contact.name.is_none() && contact.phone.is_none() {
        return Err(Invalid::missing("name").into());
    }
    let accessibility_needs = line("accessibility_needs")?;
    let wanted = |name: &str| Some((name.to_owned(), [answers.string(name)?].into()));
    let wants = Wants([AREA, ACCESSIBLE].into_iter().filter_map(wanted).collect());
    let signup = Signup {
        wants: Some(wants).filter(|wants| !wants.0.is_empty()),
        party_size: answers.whole("party_size")?.or(answers.whole("size")?).map_or(Seats::ONE, Seats),
        wait: Some(true),
        details: Details { source: Some("host stand".into()), accessibility_needs, ..Details::default() },
        ..Signup::new(Who::Contact(contact))
    };
    let decided = desk.submit(Command::Join(Box::new(signup)), key).await?;
    Ok(match decided.outcome.entry()? {
        (entry, _, Effect::Created) => format!("Added, with ticket {}.", entry.ticket()),
        (entry, ..) => format!("That number is already on the list, as ticket {}.", entry.ticket()),
    })
}
