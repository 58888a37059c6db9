//! Adding someone by hand.

use axum::response::Response;
use seatline_app::new_entry::NewEntry;
use seatline_core::{Capability, Effect, EntryId, GuestField, Invalid, Role, Seats};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};

use super::search::pool_control;
use super::{named, wants};
use crate::nouns::nouns;
use crate::ui::{Answers, Control, Form, Link, Panel, Posted, Screen};
use crate::{StaffRequest, form_builder, languages};

const ON_A_TERM: &str = "A term seats only students on its roster. Enroll one from their own page.";

pub(super) async fn show_form(request: StaffRequest) -> Screen {
    let settings = request.list.settings();
    if request.head().preset.has(Capability::Roster) {
        let panel = Panel::bare().links([Link::new("Find the student", request.at("/students")).main()]);
        return request.screen("Add someone").about(ON_A_TERM).panel(panel);
    }
    let party = || Control::of("number", "party_size", "Party size").value(1).attribute("min", 1);
    let rank = || Control::of("number", "rank", "Which of their choices it is").hint("Their first choice is 1.");
    let tier = || named::tier_control(settings, 0);
    let (pools, wants) = (
        pool_control(&request, "pools", if settings.any_pool { "Any" } else { "Choose…" }),
        wants::controls(&request.list, request.site.engine.now()),
    );
    let instead =
        format!("Leave this unchosen to say below what any {} must offer.", nouns(request.head().preset).pool);
    let pools = pools.map(|pools| if wants.is_empty() { pools } else { pools.hint(instead) });
    let form = (Form::post(request.at("/entries/new")))
        .with([
            Control::text("name", "Name"),
            Control::of("email", "email", "Email address"),
            Control::of("tel", "phone", "Phone number"),
        ])
        .with(settings.asks_for(GuestField::Applicant).then(|| Control::text("applicant", "Applicant's name")))
        .with(languages::control(settings, None))
        .with(settings.asks_for(GuestField::PartySize).then(party))
        .with(pools)
        .with(wants)
        .with(settings.asks_for(GuestField::Rank).then(rank))
        .with(named::controls(settings))
        .with(form_builder::controls(settings, request.role, None))
        .with((request.role >= Role::Manager).then(tier))
        .with([Control::text("source", "Source"), Control::reason()])
        .submit("Add to the list");
    (request.screen("Add someone").within("Entries", request.at("/entries")))
        .about(
            "A name is enough. If you give an address or a number they are sent their place, and need not confirm it.",
        )
        .panel(Panel::default().form(form))
}

pub(super) async fn add_entry(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    match add(&request, &answers, &key).await {
        Ok((id, effect)) => {
            let news = if effect == Effect::Created { "Added." } else { "They were already on the list." };
            request.done(&request.entry_page(id), news)
        }
        Err(problem) => show_form(request).await.refused(&answers, problem),
    }
}

async fn add(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<(EntryId, Effect)> {
    if request.head().preset.has(Capability::Roster) {
        return Err(Problem::from(Invalid::new("person", "must be on the roster")));
    }
    let (email, phone) = (answers.parse("email")?, answers.parse("phone")?);
    if email.is_none() && phone.is_none() {
        answers.require::<String>("name")?;
    }
    wants::check(&request.list, request.site.engine.now(), answers)?;
    let metadata = form_builder::metadata(request.list.settings(), request.role, answers)?;
    let new = NewEntry {
        email,
        phone,
        name: answers.string("name"),
        applicant: answers.string("applicant"),
        language: answers.parse("language")?,
        pools: answers.string("pools").map(|pool| vec![pool]),
        wants: Some(wants::read(answers)),
        rank: answers.whole("rank")?,
        party_size: answers.whole("party_size")?.map(Seats),
        wait: Some(true),
        tier: answers.whole("tier")?.filter(|_| request.role >= Role::Manager),
        accessibility_needs: answers.string("accessibility_needs"),
        priority_reason: answers.string("priority_reason"),
        source: answers.string("source"),
        metadata: Some(metadata).filter(|metadata| !metadata.is_empty()),
        entry_reason: answers.string("reason"),
        ..NewEntry::default()
    };
    let added = request.add_entry(new, key).await?;
    Ok((added.entry.id, added.effect))
}
