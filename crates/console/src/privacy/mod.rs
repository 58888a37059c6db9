//! What is kept, why, and for how long.

mod erase;
mod sharers;

use std::collections::BTreeMap;

use axum::response::{IntoResponse, Response};
use seatline_app::records;
use seatline_core::{Head, Invalid, Object, Period, Role, Settings, Stage, input, limit};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::ENGLISH;
use seatline_words::english::grouped;
use serde_json::json;

use super::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest};

/// Counting stops here, which keeps the page quick on any list.
const MOST_COUNTED: usize = 10_000;

pub(super) fn pages() -> Pages {
    let owner = Need::List(Role::Owner);
    Pages::default()
        .get("/staff/lists/{slug}/privacy", owner, show_privacy)
        .post("/staff/lists/{slug}/privacy", owner, save_schedule)
        .post("/staff/lists/{slug}/privacy/purposes", owner, save_purposes)
        .merge(erase::pages())
}

/// A period's setting, its label, and what it is counted from.
fn described(stage: Stage) -> (&'static str, &'static str, &'static str) {
    match stage {
        Stage::Unconfirmed => ("keep_unconfirmed", "Unconfirmed entries", "From the signup. They are cancelled too."),
        Stage::Ended => ("keep_ended", "Ended entries", "From being declined, expired, cancelled or disqualified."),
        Stage::Joined => (
            "keep_joined",
            "Joined entries",
            "From joining, or from starting or finishing if later. They keep their seats.",
        ),
    }
}

fn period_control(head: &Head, stage: Stage) -> Control {
    let (name, label, hint) = described(stage);
    let current = head.settings.keeps(stage);
    let usual =
        ["1d", "7d", "14d", "30d", "60d", "90d", "180d", "365d"].into_iter().filter_map(|text| text.parse().ok());
    let mut periods: Vec<Period> = current.cloned().into_iter().chain(usual).collect();
    periods.sort_by_key(Period::duration);
    periods.dedup_by_key(|period| period.duration());
    let recommended = Settings::of(head.preset).keeps(stage).map(Period::duration);
    let option = |period: &Period| {
        let mark = if Some(period.duration()) == recommended { " (the default)" } else { "" };
        (period.to_string(), format!("{}{mark}", ENGLISH.period(period)))
    };
    let options = periods.iter().map(option).chain([("never".into(), "Until erased by hand".into())]);
    Control::menu(name, label, options).value(current.map_or("never".into(), Period::to_string)).hint(hint)
}

fn screen(request: &StaffRequest) -> Screen {
    let settings = request.list.settings();
    let periods = Stage::ALL.iter().map(|stage| period_control(request.head(), *stage));
    let keeps_all = Stage::ALL.iter().all(|stage| settings.keeps(*stage).is_none());
    let schedule = Panel::new("How long personal data is kept")
        .call_out(
            Tone::Warning,
            keeps_all.then_some("This list has no schedule, so it keeps everything until someone erases it."),
        )
        .say("When its time is up, an entry loses its contact details, notes and personal answers. It still counts in reports.")
        .form(Form::edit(request.at("/privacy")).with(periods).submit("Save schedule"));
    let purposes = settings
        .data()
        .map(|datum| Control::sentence(datum.as_str(), ENGLISH.datum(datum).0).value(ENGLISH.purpose(settings, datum)));
    let purposes = Panel::new("Why each thing is kept")
        .say("Guests read these on the public page. Your own questions have their purposes on the Form page.")
        .form(Form::edit(request.at("/privacy/purposes")).with(purposes).submit("Save purposes"));
    request
        .screen("Privacy")
        .aside([Link::new("See the public page", format!("/l/{}/privacy", request.head().slug))])
        .panels([schedule, purposes])
}

async fn show_privacy(request: StaffRequest) -> Screen {
    screen(&request)
}

async fn change(request: &StaffRequest, settings: Object, key: &Key, news: &str) -> Result<Response> {
    request.change_settings(settings.into(), key).await?;
    Ok(request.done(&request.at("/privacy"), news))
}

async fn save_schedule(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;

        let patch = schedule(&answers)?;
        let proposed = Head { settings: request.list.settings().with(&patch)?, ..request.head().clone() };
        let overdue = overdue(&request, proposed).await?;
        if overdue.is_empty() || answers.text("confirmed") == Some(&counted(&overdue)) {
            return change(&request, patch, &key, "The schedule is saved.").await;
        }
        Ok(confirmation(&request, &answers, overdue).into_response())
    };
    saved.await.unwrap_or_else(|problem| page.refused(&answers, problem))
}

fn schedule(answers: &Answers) -> Result<Object, Invalid> {
    let setting = |stage: &Stage| {
        let (name, ..) = described(*stage);
        let period = if answers.text(name) == Some("never") { None } else { Some(answers.require::<Period>(name)?) };
        Ok((name.to_owned(), json!(period)))
    };
    Stage::ALL.iter().map(setting).collect()
}

/// How many entries of each stage a schedule would anonymise at once, where that is any.
async fn overdue(request: &StaffRequest, head: Head) -> Result<Vec<(Stage, usize)>> {
    let now = request.site.engine.now();
    let counts = records::overdue(&request.site.engine, head, now, MOST_COUNTED);
    let mut counts: Vec<(Stage, usize)> = counts.await?;
    counts.retain(|(_, count)| *count > 0);
    Ok(counts)
}

/// What a confirmation carries, so that it is asked for again if other entries are overdue by then.
fn counted(overdue: &[(Stage, usize)]) -> String {
    overdue.iter().map(|(stage, count)| format!("{stage}={count}")).collect::<Vec<_>>().join(",")
}

fn confirmation(request: &StaffRequest, answers: &Answers, overdue: Vec<(Stage, usize)>) -> Screen {
    let row = |(stage, count)| {
        let more = if count == MOST_COUNTED { " or more" } else { "" };
        [Cell::text(described(stage).1), Cell::figure(format!("{}{more}", grouped(count)))]
    };
    let (periods, shown) = (answers.pairs().filter(|(name, _)| *name != "confirmed"), counted(&overdue));
    let form = Form::post(request.at("/privacy")).hiding(periods.chain([("confirmed", shown.as_str())]));
    let panel = Panel::default()
        .call_out(
            Tone::Warning,
            ["These are already past their time. They lose their personal data at once, and for good."],
        )
        .table(Table::new(["Which", "How many"], "None.").rows(overdue.into_iter().map(row)))
        .form(form.submit_gravely("Save and anonymise them").or_back_to(request.at("/privacy")));
    request.screen("Anonymise these entries?").within("Privacy", request.at("/privacy")).panel(panel)
}

async fn save_purposes(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let settings = request.list.settings();
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;

        let mut purposes: BTreeMap<_, _> = settings.purposes.clone();
        for datum in settings.data() {
            let purpose = answers.line(datum.as_str()).filter(|purpose| *purpose != ENGLISH.datum(datum).1);
            input::check_line(datum.as_str(), purpose.as_deref().unwrap_or_default(), limit::NOTE)?;
            purposes.remove(&datum);
            purposes.extend(purpose.map(|purpose| (datum, purpose)));
        }
        change(&request, Object::from_iter([("purposes".into(), json!(purposes))]), &key, "The purposes are saved.")
            .await
    };
    saved.await.unwrap_or_else(|problem| page.refused(&answers, problem))
}
