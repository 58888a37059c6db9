//! Correcting an entry's answers and its source.

use axum::response::Response;
use seatline_core::input::tidy;
use seatline_core::{Action, Command, Edit, EntryId};
use seatline_engine::Described;

use super::called;
use crate::console::ui::{Control, Form, Panel, Posted, Screen};
use crate::console::{Desk, form_builder};
use crate::problem::{Problem, Result};
use crate::request::Path;

async fn described(desk: &Desk, path: &Path) -> Result<Described> {
    let engine = &desk.site.engine;
    let entries = engine.entries(&desk.list, path.last.parse().ok().and_then(EntryId::new)).await?;
    let entries = entries.into_values().filter(|entry| !entry.is_erased()).collect();
    engine.describe(&desk.list, entries).await?.pop().ok_or_else(|| Problem::not_found("entry"))
}

fn screen(desk: &Desk, described: &Described) -> Screen {
    let details = &described.annotations.details;
    let form = Form::post(&desk.path)
        .with(form_builder::controls(
            desk.list.settings(),
            desk.role,
            Some(&details.metadata.clone().unwrap_or_default()),
        ))
        .with([Control::text("source", "Source").maybe(&details.source)])
        .with([Control::text("reason", "Reason").hint("It goes on the record, with your name.")])
        .submit("Save");
    let back = desk.at(format_args!("/entries/{}", described.entry.id));
    desk.screen("Edit answers").within(called(described), back).panel(Panel::default().form(form))
}

pub(super) async fn show_form(desk: Desk, path: Path) -> Result<Screen> {
    Ok(screen(&desk, &described(&desk, &path).await?))
}

pub(super) async fn edit_entry(desk: Desk, path: Path, Posted(answers, key): Posted) -> Result<Response> {
    let described = described(&desk, &path).await?;
    let (id, current) = (described.entry.id, described.annotations.details.metadata.clone().unwrap_or_default());
    let saved = async {
        let metadata = Some(form_builder::revised(desk.list.settings(), desk.role, current, &answers));
        let edit = Edit { metadata, source: tidy("source", answers.string("source"))?, ..Edit::default() };
        desk.submit(Command::Entry { id, action: Action::Edit(Box::new(edit)), note: answers.string("reason") }, &key)
            .await
    };
    Ok(match saved.await {
        Ok(_) => desk.done(&desk.at(format_args!("/entries/{id}")), "Saved."),
        Err(problem) => screen(&desk, &described).refused(&answers, problem),
    })
}
