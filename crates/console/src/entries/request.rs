//! Changing what an entry asks for: its party's size, its wants, or the person's ranked choices.

use axum::response::{IntoResponse, Response};
use seatline_app::entries;
use seatline_core::{Action, Choice, Edit, Entry, GuestField, Invalid, List, NewRequest, Seats, Status, limit};
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_words::ENGLISH;

use super::edit::described;
use super::{called, wants};
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen};
use crate::{StaffRequest, consequences};

fn has_size(list: &List, entry: &Entry) -> bool {
    list.settings().asks_for(GuestField::PartySize) || entry.ask.party_size > Seats::ONE
}

fn has_wants(entry: &Entry) -> bool {
    entry.status != Status::Joined && entry.rank.is_none() && matches!(entry.ask.choice, Choice::Wants(_))
}

fn has_choices(list: &List, entry: &Entry) -> bool {
    entry.rank.is_some() && list.student_of(entry.person).is_none()
}

pub(super) fn is_changeable(list: &List, entry: &Entry) -> bool {
    let is_on_the_list = entry.status.is_live() && entry.status != Status::Unconfirmed;
    is_on_the_list && (has_size(list, entry) || has_wants(entry) || has_choices(list, entry))
}

fn choice_controls(request: &StaffRequest, entry: &Entry) -> Vec<Control> {
    let list = &*request.list;
    let chosen: Vec<_> = list.choices_beside(entry).into_iter().flat_map(|choice| choice.pools()).copied().collect();
    let open =
        list.open_pools(request.site.engine.now()).into_iter().map(|pool| pool.id).filter(|it| !chosen.contains(it));
    let options =
        chosen.iter().copied().chain(open).map(|it| (list.pool(it).spec.code.as_str(), ENGLISH.choice_label(list, it)));
    let options: Vec<_> = [("", "None".to_owned())].into_iter().chain(options).collect();
    let control = |index: usize| {
        let menu = Control::menu(format!("choices[{index}]"), ENGLISH.ask_ranked_choice(index + 1), options.clone());
        menu.maybe(chosen.get(index).map(|pool| &list.pool(*pool).spec.code))
    };
    (0..limit::POOLS_PER_ENTRY.min(chosen.len() + 2).min(options.len() - 1)).map(control).collect()
}

fn screen(request: &StaffRequest, entry: &Entry, name: String) -> Screen {
    let size = Control::of("number", "party_size", "Party size").value(entry.ask.party_size).attribute("min", 1);
    let form = Form::edit(&request.path)
        .with(has_size(&request.list, entry).then(|| size.required()))
        .with(wants::of_entry(request, entry).filter(|_| has_wants(entry)).into_iter().flatten())
        .with(has_choices(&request.list, entry).then(|| choice_controls(request, entry)).into_iter().flatten())
        .with([Control::silence(), Control::reason()])
        .submit("Save");
    (request.screen("Change their request").within(name, request.entry_page(entry.id)))
        .about("They keep their place, and are told. A party grows only into seats that nobody in line could take.")
        .panel(Panel::default().form(form))
}

fn read(request: &StaffRequest, entry: &Entry, answers: &Answers) -> Result<NewRequest, Invalid> {
    let choices = (0..limit::POOLS_PER_ENTRY).filter_map(|index| answers.string(&format!("choices[{index}]")));
    Ok(NewRequest {
        party_size: answers.whole("party_size")?.map(Seats),
        wants: wants::revised(request, entry, answers).filter(|_| has_wants(entry)),
        choices: has_choices(&request.list, entry).then(|| choices.collect()),
    })
}

pub(super) async fn show_form(mut request: StaffRequest, path: Path) -> Result<Screen> {
    let described = described(&mut request, &path).await?;
    Ok(screen(&request, &described.entry, called(&described)))
}

pub(super) async fn change_request(
    mut request: StaffRequest,
    path: Path,
    Posted(mut answers, key): Posted,
) -> Result<Response> {
    let described = described(&mut request, &path).await?;
    let entry = &described.entry;
    let mut page = screen(&request, entry, called(&described));
    let saved = async {
        page.merge(&mut answers)?;
        let edit = Edit { request: read(&request, entry, &answers)?, ..Edit::default() };
        let changing = entries::act(entry.id, Action::Edit(Box::new(edit)), answers.string("reason"));
        if let Some(question) = consequences::question(&request, &changing, &answers, request.path.clone()).await? {
            return Ok(question.into_response());
        }
        let changed = request.run(changing.notify(answers.notifies()), &key).await?;
        Ok(request.done(&request.entry_page(changed.value.entry.id), "Saved."))
    };
    Ok(saved.await.unwrap_or_else(|problem| page.refused(&answers, problem)))
}
