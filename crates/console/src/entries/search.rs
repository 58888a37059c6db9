//! The entries screen: search, filters, and choosing rows to act on.

use axum::response::{IntoResponse, Response};
use seatline_app::records::EntrySearch;
use seatline_core::ActionKind;
use seatline_core::input::check_line;
use seatline_core::{EntryId, FieldKind, Invalid, Order, Phone, Role, Status, limit};
use seatline_engine::Found;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::{capitalised, counted, grouped};

use super::action;
use super::table;
use crate::StaffRequest;
use crate::glossary::spoken;
use crate::nouns::nouns;
use crate::ui::{Answers, Control, Form, Link, Panel};

const PAGE: usize = 50;
const MOST_WORDS: usize = 5;
pub(super) const MOST_IN_A_MENU: usize = 60;
const CHOSEN: &str = "chosen";

pub(super) async fn search_entries(request: StaffRequest, answers: Answers) -> Response {
    let count = request.list.next_entry().index();
    let screen = (request.screen("Entries"))
        .about(format!("{} waiting, of {} in all.", grouped(request.list.total_waiting()), grouped(count)))
        .aside((request.role >= Role::Host).then(|| Link::new("Add someone", request.at("/entries/new")).main()))
        .panel(Panel::bare().form(filters(&request, &answers).answered(&answers)));
    match results(&request, &answers).await {
        Ok(results) => screen.panel(results).into_response(),
        Err(problem) => screen.refused(&answers, problem),
    }
}

pub(crate) fn pool_control(request: &StaffRequest, name: &str, none: &str) -> Option<Control> {
    let word = capitalised(nouns(request.head().preset).pool);
    let pools = request.list.pools().map(|pool| (pool.spec.code.clone(), ENGLISH.choice_label(&request.list, pool.id)));
    match request.list.pool_count() {
        ..=1 => None,
        2..=MOST_IN_A_MENU => Some(Control::menu(name, word, [(String::new(), none.into())].into_iter().chain(pools))),
        _ => Some(Control::text(name, format!("{word} code"))),
    }
}

/// The list's own questions, and any other key that an entry's page has led to.
fn answer_controls(request: &StaffRequest, answers: &Answers) -> Vec<Control> {
    let settings = request.list.settings();
    let shown = settings.fields.iter().filter(|field| field.is_shown_to(request.role));
    let mut questions: Vec<_> = shown.map(|field| (field.key.as_str(), field.label.clone())).collect();
    questions.extend(answers.text("key").filter(|key| settings.field(key).is_none()).map(|key| (key, spoken(key))));
    if questions.is_empty() {
        return Vec::new();
    }
    let questions = [("", "Any".to_owned())].into_iter().chain(questions);
    vec![Control::menu("key", "Question", questions), Control::text("value", "Answer")]
}

fn filters(request: &StaffRequest, answers: &Answers) -> Form {
    let statuses = Status::ALL.iter().map(|status| (status.as_str(), capitalised(status.as_str())));
    let search = Control::of("search", "q", "Name, email, phone or number");
    let status = Control::menu("status", "Status", [("", "Any".to_owned())].into_iter().chain(statuses));
    (Form::get(request.at("/entries")).inline())
        .with([search, status])
        .with(pool_control(request, "pool", "Any"))
        .with([Control::text("source", "Source")])
        .with(answer_controls(request, answers))
        .submit("Search")
}

fn read(request: &StaffRequest, answers: &Answers) -> Result<EntrySearch, Invalid> {
    for name in ["q", "source", "key", "value"] {
        check_line(name, answers.text(name).unwrap_or_default(), limit::LINE)?;
    }
    let text = answers.text("q").unwrap_or_default();
    let number = text.strip_prefix('#').unwrap_or(text).replace(',', "").parse().ok().and_then(EntryId::new);
    let number = number.filter(|number| {
        *number < request.list.next_entry() && request.list.student(text).is_none() && !text.starts_with(['0', '+'])
    });
    let pool = |code| {
        request.list.pool_by_code(code).map(|pool| pool.id).ok_or_else(|| Invalid::new("pool", "is not on this list"))
    };
    Ok(EntrySearch {
        words: if number.is_some() { Vec::new() } else { words(request, text) },
        among: number.map(|number| vec![number]),
        status: answers.parse("status")?,
        pool: answers.text("pool").map(pool).transpose()?,
        source: answers.string("source"),
        metadata: answer_sought(request, answers)?,
        person: None,
    })
}

/// A phone number is sought by the digits that end both its typed and its stored form, so a trunk prefix is no matter.
fn words(request: &StaffRequest, text: &str) -> Vec<String> {
    let Ok(typed) = text.parse::<Phone>() else {
        return text.split_whitespace().take(MOST_WORDS).map(str::to_owned).collect();
    };
    let stored = typed.in_region(request.head().region());
    let mut endings = (0..typed.as_str().len()).map(|start| &typed.as_str()[start..]);
    endings.find(|ending| stored.as_str().ends_with(ending)).map(str::to_owned).into_iter().collect()
}

/// A list's own question may be named by its label. Filtering by a hidden answer would give it away.
fn answer_sought(request: &StaffRequest, answers: &Answers) -> Result<Option<(String, String)>, Invalid> {
    let (key, value) = match (answers.text("key"), answers.text("value")) {
        (None, None) => return Ok(None),
        (Some(key), Some(value)) => (key, value),
        (key, _) => return Err(Invalid::new(if key.is_none() { "key" } else { "value" }, "is needed too")),
    };
    let settings = request.list.settings();
    let field = settings
        .fields
        .iter()
        .find(|field| field.key.eq_ignore_ascii_case(key) || field.label.eq_ignore_ascii_case(key));
    let key = field.map_or(key, |field| &field.key);
    let spellings = settings.sensitive_keys.iter().map(String::as_str).filter(|other| other.eq_ignore_ascii_case(key));
    if spellings.chain([key]).any(|key| !settings.shows(key, request.role)) || key.contains([',', '"', '{', '}']) {
        return Err(Invalid::new("key", "cannot be searched by your role"));
    }
    let value = match value.to_lowercase().as_str() {
        word @ ("yes" | "no") if field.is_some_and(|field| field.kind == FieldKind::YesNo) => {
            (word == "yes").to_string()
        }
        _ => value.to_owned(),
    };
    Ok(Some((key.to_owned(), value)))
}

async fn results(request: &StaffRequest, answers: &Answers) -> Result<Panel> {
    let (engine, search) = (&request.site.engine, read(request, answers)?);
    let link = |label, cursor: &str| Link::new(label, answers.query_with("after", Some(cursor)));
    let is_filtered = search != EntrySearch::default();
    let is_a_line =
        search == EntrySearch { status: Some(Status::Waiting), pool: search.pool, ..EntrySearch::default() };
    let (list, entries, next, is_unfinished) = if is_a_line {
        let after = answers.text("after").and_then(|cursor| cursor.parse::<Order>().ok());
        let mut line: Vec<_> = request.list.line(search.pool, after, PAGE + 1).into_iter().cloned().collect();
        let last = line.get(PAGE - 1).filter(|_| line.len() > PAGE);
        let next = last.map(|last| link("Further back", &request.list.order(last).to_string()));
        line.truncate(PAGE);
        (request.list.clone(), line, next, false)
    } else {
        let Found { list, entries, before, is_page_full } =
            engine.search_entries(&request.handle, search, answers.whole("after")?).await?;
        let next =
            before.map(|before| link(if is_page_full { "Older" } else { "Keep searching" }, &before.to_string()));
        (list, entries, next, before.is_some() && !is_page_full)
    };
    let entries = engine.describe(&list, entries).await?;
    let when_empty = match is_filtered {
        true if is_unfinished => "No match among the newest entries. There are older ones to look through.",
        true => "No entry matches.",
        false => "Nobody has signed up yet. Share the list's public page, add someone, or import a file.",
    };
    let may_act = request.role >= Role::Host && !entries.is_empty();
    let first = answers.flag("after").then(|| Link::new("Back to the start", answers.query_with("after", None)));
    let table =
        table(request, &list, &entries, may_act.then_some(CHOSEN), when_empty).more(next.into_iter().chain(first));
    let mut panel = Panel::bare();
    if is_unfinished && !entries.is_empty() {
        panel = panel.say(format!(
            "{} so far. Older entries have not been looked through yet.",
            counted(entries.len(), "result")
        ));
    }
    Ok(if may_act { panel.form(bulk_form(request)) } else { panel }.table(table))
}

fn bulk_form(request: &StaffRequest) -> Form {
    let actions = action::buttons(request.role).filter(|(kind, _)| *kind != ActionKind::Swap);
    let menu = Control::menu("do", "Apply to selected", actions.map(|(kind, button)| (kind, button.label)));
    Form::get(request.at("/entries/act")).named(CHOSEN).inline().with([menu]).submit("Continue")
}
