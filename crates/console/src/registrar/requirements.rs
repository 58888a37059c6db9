//! Requirements that were not understood, each settled once for all the sections that have its text.

use axum::response::Response;
use seatline_app::lists;
use seatline_core::{Invalid, Role, Unsettled};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_words::english::{capitalised, counted};

use super::survey::{PAGE, answer, next};
use crate::StaffRequest;
use crate::ui::{Answers, Cell, Control, Form, Panel, Posted, Screen, Table};

const NAMED: usize = 3;

fn linked(request: &StaffRequest, text: &str) -> Cell {
    let page = request.at(format_args!("/registrar/settle?text={}", encoded(text)));
    if request.role >= Role::Manager { Cell::text(text).to(page) } else { Cell::text(text) }
}

fn sections(rules: &[Unsettled<'_>]) -> Cell {
    let named = Vec::from_iter(rules.iter().take(NAMED).map(|rule| rule.pool.spec.label())).join(", ");
    let others = rules.len().checked_sub(NAMED).filter(|others| *others > 0);
    Cell::text(named).note(others.map(|others| format!("and {}", counted(others, "other"))))
}

pub(super) async fn list_requirements(request: StaffRequest, answers: Answers) -> Result<Screen> {
    answer(request, answers, |request, answers, skip| {
        let (unsettled, settled) = (request.list.unsettled_texts(), &request.list.settings().settled);
        let rows = unsettled.iter().skip(skip).take(PAGE).map(|(text, rules)| {
            [linked(request, text), Cell::text(capitalised(&rules[0].doubt.to_string())), sections(rules)]
        });
        let open = Table::new(["It says", "Why it is not enforced", "Sections"], "Every requirement is understood and enforced.");
        let meant = settled.iter().skip(skip).take(PAGE).map(|(text, meaning)| {
            [linked(request, text), Cell::text(if meaning.is_empty() { "Nothing" } else { meaning })]
        });
        let done = Table::new(["It says", "It is enforced as"], "").rows(meant).more(next(answers, skip, settled.len()));
        (request.screen("Requirements to settle").within("Registrar", request.at("/registrar")))
            .about("Students see these, but nothing enforces them. Say once what each means, and it holds for every section and every later import.")
            .panel(Panel::bare().table(open.rows(rows).more(next(answers, skip, unsettled.len()))))
            .panels((settled.len() > skip).then(|| Panel::new("Settled").table(done)))
    })
    .await
}

pub(super) async fn show_text(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let text = answers.text("text").ok_or_else(|| Problem::not_found("requirement"))?;
    let meaning = request.list.settings().meaning_of(text);
    let hint =
        "Such as (CS 101 or CS 102) and MATH 150 with a minimum grade of C, or permission. Nobody loses a seat by it.";
    let form = (Form::post(request.at("/registrar/settle")).hiding([("text", text)]))
        .with([Control::sentence("meaning", "It means").maybe(meaning).hint(hint)])
        .submit("Enforce this")
        .or("It asks for nothing", "nothing");
    let form = if meaning.is_some() { form.or("Unsettle it", "unsettle") } else { form };
    Ok((request.screen("Settle a requirement").within("Requirements to settle", request.at("/registrar/unsettled")))
        .panel(Panel::default().facts([("The catalog says", Cell::text(text))]).form(form)))
}

pub(super) async fn settle(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    let settled = async {
        let (meaning, news) = match answers.text("intent") {
            Some("unsettle") => (None, "It is no longer enforced."),
            Some("nothing") => (Some(String::new()), "Settled. It asks for nothing."),
            _ => (
                Some(answers.line("meaning").ok_or_else(|| Invalid::missing("meaning"))?),
                "Settled, and enforced from now on.",
            ),
        };
        request.run(lists::settle(answers.require("text")?, meaning), &key).await.map(|_| news)
    };
    Ok(match settled.await {
        Ok(news) => request.done(&request.at("/registrar/unsettled"), news),
        Err(problem) => show_text(request, answers.clone()).await?.refused(&answers, problem),
    })
}
