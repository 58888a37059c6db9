//! Copying a list, archiving it and deleting it.

use axum::response::Response;
use seatline_app::lists;
use seatline_core::{Invalid, Role, Status};
use seatline_http::problem::{Problem, Result};
use seatline_words::english::{counted, grouped};

use crate::gate::HOME;
use crate::lists::slug_of;
use crate::nouns::nouns;
use crate::ui::{Control, Form, Link, Panel, Posted, Screen, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let (manager, owner) = (Need::List(Role::Manager), Need::List(Role::Owner));
    Pages::default()
        .get("/staff/lists/{slug}/copy", manager, async |request: StaffRequest| {
            check_may_copy(&request).map(|()| ask_to_copy(&request))
        })
        .post("/staff/lists/{slug}/copy", manager, copy)
        .get("/staff/lists/{slug}/archive", manager, async |request: StaffRequest| ask_to_archive(&request))
        .post("/staff/lists/{slug}/archive", manager, archive)
        .get("/staff/lists/{slug}/delete", owner, async |request: StaffRequest| ask_to_delete(&request))
        .post("/staff/lists/{slug}/delete", owner, delete)
}

fn check_may_copy(request: &StaffRequest) -> Result<()> {
    let too_low = || Problem::forbidden("This needs the manager role on the whole site. Ask an owner.");
    (request.staff.role >= Some(Role::Manager)).then_some(()).ok_or_else(too_low)
}

/// For the settings.
pub(super) fn panel(request: &StaffRequest) -> Panel {
    let is_archived = request.list.settings().archived.is_some();
    let links = [
        check_may_copy(request).is_ok().then(|| Link::new("Copy this list", request.at("/copy"))),
        Some(Link::new(if is_archived { "Take it out of the archive" } else { "Archive it" }, request.at("/archive"))),
        (is_archived && request.role == Role::Owner).then(|| Link::new("Delete it", request.at("/delete"))),
    ];
    Panel::new("Copy, archive or delete")
        .say("A list can be deleted once it is archived.")
        .links(links.into_iter().flatten())
}

fn screen(request: &StaffRequest, title: &str, about: impl Into<String>, panel: Panel) -> Screen {
    request.screen(title).within("Settings", request.at("/settings")).about(about).panel(panel)
}

fn ask_to_copy(request: &StaffRequest) -> Screen {
    let form = Form::post(request.at("/copy")).with([
        Control::text("name", "Name of the copy").required(),
        Control::text("slug", "Address").hint("It cannot be changed. Leave it blank to use the name."),
        Control::of("number", "shift_days", "Move every date by this many days")
            .hint("364 is a year on, and keeps the weekdays."),
    ]);
    let pools = nouns(request.head().preset).pools.to_lowercase();
    let about =
        format!("The copy has the settings, form, templates, images and {pools}. It has no people, team or webhooks.");
    screen(request, "Copy this list", about, Panel::default().form(form.submit("Make the copy")))
}

async fn copy(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    check_may_copy(&request)?;
    let copied = async {
        let name: String = answers.require("name")?;
        let names = [answers.string("slug").unwrap_or_else(|| slug_of(&name)), name];
        let original = (request.list.clone(), answers.whole("shift_days")?.unwrap_or(0));
        let idempotency = key.scoped(request.site.links.secret(), request.actor(), None);
        Ok::<_, Problem>(request.site.engine.copy_list(request.actor(), original, names, idempotency).await?)
    };
    Ok(match copied.await {
        Ok(copy) => request.done(&format!("{HOME}/lists/{}", copy.state().head().slug), "This is the copy."),
        Err(problem) if problem.code() == "already_exists" => {
            ask_to_copy(&request).refused(&answers, Invalid::new("slug", "is taken by another list").into())
        }
        Err(problem) => ask_to_copy(&request).refused(&answers, problem),
    })
}

fn ask_to_archive(request: &StaffRequest) -> Screen {
    let form = Form::post(request.at("/archive"));
    if request.list.settings().archived.is_some() {
        let panel = Panel::default().form(form.or("Take it out of the archive", "restore"));
        let about = "It can then be changed again. It stays closed until you open it, and waits that ended stay ended.";
        return screen(request, "Take this list out of the archive?", about, panel);
    }
    let count = |status| request.list.entries().filter(|entry| entry.status == status).count();
    let (waiting, invited) = (count(Status::Waiting), count(Status::Invited));
    let ended = (waiting + invited > 0).then(|| {
        format!(
            "It ends {} and {}, and those people are told.",
            counted(waiting, "wait"),
            counted(invited, "open offer")
        )
    });
    let form = form
        .with(ended.is_some().then(Control::silence))
        .submit_gravely("Archive it")
        .or_back_to(request.at("/settings"));
    let about = "It becomes read-only. Seats that were given stand, and people can still download or erase their data.";
    screen(request, "Archive this list?", about, Panel::default().call_out(Tone::Warning, ended).form(form))
}

async fn archive(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let is_archived = answers.text("intent") != Some("restore");
    request.run(lists::archive(is_archived).notify(answers.notifies()), &key).await?;
    let news = if is_archived { "The list is archived." } else { "The list is out of the archive, and closed." };
    Ok(request.done(&request.at("/settings"), news))
}

fn ask_to_delete(request: &StaffRequest) -> Screen {
    let confirmation =
        Control::text("slug", format!("To confirm, type {}", request.head().slug)).attribute("autocomplete", "off");
    let form = Form::post(request.at("/delete")).with([confirmation.required()]).submit_gravely("Delete it for good");
    let entries = grouped(request.list.next_entry().index());
    let about = format!(
        "Its entries ({entries}), their history and its reports go, and every link to it stops working. Nobody is told."
    );
    screen(request, "Delete this list?", about, Panel::default().form(form.or_back_to(request.at("/settings"))))
}

async fn delete(request: StaffRequest, Posted(answers, _): Posted) -> Response {
    let deleted = async {
        if answers.text("slug") != Some(&request.head().slug) {
            return Err(Problem::from(Invalid::new("slug", "must be the list's address, as shown")));
        }
        Ok(request.site.engine.delete_list(request.actor(), &request.handle).await?)
    };
    match deleted.await {
        Ok(()) => request.done(HOME, format!("{} is deleted.", request.head().name)),
        Err(problem) => ask_to_delete(&request).refused(&answers, problem),
    }
}
