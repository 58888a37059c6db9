//! Adding someone by hand.

use axum::response::Response;
use seatline_app::Results;
use seatline_core::input::tidy;
use seatline_core::{
    Capability, Command, Contact, Details, Effect, EntryId, GuestField, Invalid, Role, Seats, Signup, Who,
};
use seatline_http::body::Key;
use seatline_http::problem::{Problem, Result};

use super::search::pool_control;
use super::{named, wants};
use crate::navigation::pool_word;
use crate::ui::{Answers, Control, Form, Link, Panel, Posted, Screen};
use crate::{StaffRequest, form_builder, languages};

const ON_A_TERM: &str = "A term seats only students on its roster. Enroll one from their own page.";

pub(super) async fn show_form(desk: StaffRequest) -> Screen {
    let settings = desk.list.settings();
    if desk.head().preset.has(Capability::Roster) {
        let panel = Panel::bare().links([Link::new("Find the student", desk.at("/students")).main()]);
        return desk.screen("Add someone").about(ON_A_TERM).panel(panel);
    }
    let party = || Control::of("number", "party_size", "Party size").value(1).attribute("min", 1);
    let rank = || Control::of("number", "rank", "Which of their choices it is").hint("Their first choice is 1.");
    let tier = || named::tier_control(settings, 0);
    let (pools, wants) = (
        pool_control(&desk, "pools", if settings.any_pool { "Any" } else { "Choose…" }),
        wants::controls(&desk.list, desk.site.engine.now()),
    );
    let instead = format!("Leave this unchosen to say below what any {} must offer.", pool_word(desk.head().preset).0);
    let pools = pools.map(|pools| if wants.is_empty() { pools } else { pools.hint(instead) });
    let form = (Form::post(desk.at("/entries/new")))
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
        .with(form_builder::controls(settings, desk.role, None))
        .with((desk.role >= Role::Manager).then(tier))
        .with([Control::text("source", "Source"), Control::reason()])
        .submit("Add to the list");
    (desk.screen("Add someone").within("Entries", desk.at("/entries")))
        .about(
            "A name is enough. If you give an address or a number they are sent their place, and need not confirm it.",
        )
        .panel(Panel::default().form(form))
}

pub(super) async fn add_entry(desk: StaffRequest, Posted(answers, key): Posted) -> Response {
    match add(&desk, &answers, &key).await {
        Ok((id, effect)) => {
            let news = if effect == Effect::Created { "Added." } else { "They were already on the list." };
            desk.done(&desk.entry_page(id), news)
        }
        Err(problem) => show_form(desk).await.refused(&answers, problem),
    }
}

async fn add(desk: &StaffRequest, answers: &Answers, key: &Key) -> Result<(EntryId, Effect)> {
    if desk.head().preset.has(Capability::Roster) {
        return Err(Problem::from(Invalid::new("person", "must be on the roster")));
    }
    let line = |name| tidy(name, answers.string(name));
    let contact = Contact {
        email: answers.parse("email")?,
        phone: answers.parse("phone")?,
        name: line("name")?,
        applicant: line("applicant")?,
        language: answers.parse("language")?,
    };
    if contact.email.is_none() && contact.phone.is_none() {
        answers.require::<String>("name")?;
    }
    wants::check(&desk.list, desk.site.engine.now(), answers)?;
    let metadata =
        Some(form_builder::metadata(desk.list.settings(), desk.role, answers)?).filter(|metadata| !metadata.is_empty());
    let signup = Signup {
        pools: answers.string("pools").into_iter().collect(),
        wants: wants::read(answers),
        rank: answers.whole("rank")?,
        party_size: answers.whole("party_size")?.map_or(Seats::ONE, Seats),
        wait: Some(true),
        tier: answers.whole("tier")?.filter(|_| desk.role >= Role::Manager).unwrap_or(0),
        details: Details { source: line("source")?, metadata, ..named::read(answers)? },
        note: answers.string("reason"),
        ..Signup::new(Who::Contact(contact))
    };
    let decided = desk.submit(Command::Join(Box::new(signup)), key).await?;
    let (entry, _, effect) = decided.outcome.entry()?;
    Ok((entry.id, effect))
}
