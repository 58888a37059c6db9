//! The week's services.

use axum::response::Response;
use seatline_core::{Day, Invalid, Service};
use seatline_words::ENGLISH;
use serde_json::{Value, json};

use crate::StaffRequest;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen, Tone};

pub(super) async fn show_hours(request: StaffRequest) -> Screen {
    let head = request.head();
    let services = head.settings.hours.iter().map(Some).chain([None]).enumerate().flat_map(controls);
    let stay =
        Control::period("longest_stay", "Mark a seated party as finished after", head.settings.longest_stay.as_ref())
            .hint("It frees a table that was forgotten, and lets them join again. Blank is never.");
    let form =
        Form::edit(request.at("/hours")).with(services).with([Control::heading("Stays"), stay]).submit("Save hours");
    let closing = head
        .settings
        .closes_at
        .map(|time| format!("The line next closes on {}.", ENGLISH.when(head.time_zone.at(time))));
    let about = "Guests can join only during a service. When it ends, those still waiting are told and every table is \
                 freed. With no services, the line is open until you close it.";
    request.screen("Hours").about(about).panel(Panel::default().call_out(Tone::Plain, closing).form(form))
}

fn controls((index, service): (usize, Option<&Service>)) -> [Control; 4] {
    let name = |field| format!("hours[{index}].{field}");
    let days = Day::ALL.iter().map(|day| (day, day.name()));
    // A browser's time field cannot hold 24:00, and an end at 00:00 means the same.
    let end = service.map(|service| service.end.to_string().replace("24:00", "00:00"));
    [
        Control::heading(&service.map_or("Add a service".into(), |_| format!("Service {}", index + 1))),
        Control::checkboxes(name("days"), "Days", days)
            .maybe(service.into_iter().flat_map(|service| &service.days))
            .hint(if service.is_some() { "Clear them all to remove it." } else { "Such as dinner on weekdays." }),
        Control::of("time", name("start"), "Opens").maybe(service.map(|service| service.start)),
        Control::of("time", name("end"), "Closes").maybe(end).hint("It may be past midnight."),
    ]
}

fn read(answers: &Answers, shown: usize) -> Result<Value, Invalid> {
    let mut hours = Vec::new();
    for index in 0..=shown {
        let name = |field| format!("hours[{index}].{field}");
        let days = answers.all(&name("days")).map(str::parse).collect::<Result<Vec<Day>, _>>();
        let days = days.map_err(|error| Invalid::new(name("days"), error.to_string()))?;
        if !days.is_empty() {
            hours.push(Service { days, start: answers.require(&name("start"))?, end: answers.require(&name("end"))? });
        } else if index == shown && answers.flag(&name("start")) {
            return Err(Invalid::new(name("days"), "needs at least one day"));
        }
    }
    Ok(json!({"hours": hours, "longest_stay": answers.period("longest_stay")?}))
}

pub(super) async fn save_hours(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = show_hours(request.clone()).await;
    let saved = async {
        page.merge(&mut answers)?;
        request.change_settings(read(&answers, request.list.settings().hours.len())?, &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.at("/hours"), "Hours saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}
