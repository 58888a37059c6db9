//! What guests may choose from and must answer, and what the tiers are called.

use std::collections::{BTreeMap, BTreeSet};

use axum::response::Response;
use seatline_core::{Day, Email, GuestField, Invalid, NamedTier, Role, Wants};
use seatline_words::english;
use serde_json::{Value, json};

use super::built_in;
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen};
use crate::{Need, Pages, StaffRequest};

const OPTIONS: &str = "options.";

pub(super) fn pages() -> Pages {
    const CHOICES: &str = "/staff/lists/{slug}/form/choices";
    let manager = Need::List(Role::Manager);
    Pages::default().get(CHOICES, manager, show_choices).post(CHOICES, manager, save_choices)
}

/// The attributes that the list has options for, and the one that its kind of venue usually needs them for.
fn listed(request: &StaffRequest) -> BTreeSet<String> {
    let usual = request.head().preset.usual_options();
    let own = request.list.settings().options.keys().filter(|name| !matches!(name.as_str(), "day" | "time_of_day"));
    own.cloned().chain(usual.map(|name| name.to_string())).collect()
}

fn options(request: &StaffRequest) -> Vec<Control> {
    let options = &request.list.settings().options;
    let values = |name: &str| options.get(name).cloned().unwrap_or_default();
    let lines = listed(request).into_iter().map(|name| {
        let area = Control::area(format!("{OPTIONS}{name}"), english::attribute(&name)).attribute("rows", 4);
        area.value(values(&name).join("\n")).hint("One to a line.")
    });
    let ticks = |name: &str, all: Vec<String>| {
        let all = all.iter().map(|value| (value, english::attribute_value(name, value)));
        Control::checkboxes(format!("{OPTIONS}{name}"), english::attribute(name), all).maybe(values(name))
    };
    let rest = [
        ticks("day", Day::ALL.iter().map(ToString::to_string).collect())
            .hint("With none ticked, guests are not asked."),
        ticks("time_of_day", Wants::TIMES_OF_DAY.map(String::from).into())
            .hint("The afternoon begins at 12:00, and the evening at 17:00."),
        Control::text("new_name", "Something else to choose").hint("Such as Clinician."),
        Control::area("new_values", "Its options").attribute("rows", 2).hint("One to a line."),
    ];
    [Control::heading("What guests can choose")].into_iter().chain(lines).chain(rest).collect()
}

fn limits(request: &StaffRequest) -> Vec<Control> {
    use GuestField::{AccessibilityNeeds, Applicant, Name, PartySize, Phone};
    let settings = request.list.settings();
    let fields =
        [Name, Phone, Applicant, PartySize, AccessibilityNeeds].into_iter().filter(|field| settings.asks_for(*field));
    let fields = fields.map(|field| (field.to_string(), built_in(field).lines().next().unwrap_or_default().to_owned()));
    let mut names = listed(request);
    names.extend(request.list.menu(request.site.engine.now()).0.into_keys().filter(|name| name != "date"));
    names.extend(settings.required.iter().filter(|name| name.parse::<GuestField>().is_err()).cloned());
    let wanted = names.into_iter().map(|name| (name.clone(), english::attribute(&name)));
    vec![
        Control::heading("Limits, and what guests are told"),
        Control::checkboxes("required", "Guests must give", fields.chain(wanted)).maybe(&settings.required),
        Control::of("number", "largest_party", "Largest party")
            .maybe(settings.largest_party)
            .hint("Staff may add larger ones."),
        Control::check(
            "shows_seats",
            "Say how many seats are left, and record that with each signup",
            settings.shows_seats,
        ),
        Control::check("discreet", "Tell guests only when something is, never what it is for", settings.discreet),
        Control::of("email", "alert_email", "Address for staff alerts")
            .maybe(&settings.alert_email)
            .hint("It is mailed when someone keeps missing their offers. The mail names nobody."),
    ]
}

fn tiers(request: &StaffRequest) -> Vec<Control> {
    let rows = request.list.settings().tiers.iter().map(Some).chain([None]).enumerate();
    let row = |(index, named): (usize, Option<&NamedTier>)| {
        let (field, count) = (format!("tiers[{index}]"), index + 1);
        let hint =
            if named.is_some() { "Clear it to remove the name. Nobody moves." } else { "Add one, such as Urgent." };
        [
            Control::text(format!("{field}.name"), format!("Tier {count}")).maybe(named.map(|it| &it.name)).hint(hint),
            Control::of("number", format!("{field}.tier"), format!("Tier {count}'s level"))
                .maybe(named.map(|it| it.tier))
                .hint("Lower goes first. Everyone begins at 0."),
            Control::check(
                format!("{field}.priority_reason"),
                format!("Guests can claim tier {count}, for staff to verify"),
                named.is_some_and(|it| it.priority_reason.is_some()),
            ),
        ]
    };
    [Control::heading("Tiers")].into_iter().chain(rows.flat_map(row)).collect()
}

async fn show_choices(request: StaffRequest) -> Screen {
    let form =
        Form::edit(request.at("/form/choices")).with(options(&request)).with(limits(&request)).with(tiers(&request));
    (request.screen("Choices and tiers").within("Form", request.at("/form")))
        .about("Guests choose among these, and among whatever the list has open at the time.")
        .panel(Panel::default().form(form.submit("Save")))
}

/// "staff_child" for "Staff child".
fn key_for(words: &str) -> String {
    let words: Vec<_> = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("_").to_lowercase()
}

fn read_options(answers: &Answers) -> Result<BTreeMap<String, Vec<String>>, Invalid> {
    let new = match (answers.text("new_name"), answers.text("new_values")) {
        (Some(_), None) => return Err(Invalid::new("new_values", "needs at least one option")),
        (None, Some(_)) => return Err(Invalid::missing("new_name")),
        (name, values) => name.map(key_for).zip(values),
    };
    let known = answers.pairs().filter_map(|(field, text)| Some((field.strip_prefix(OPTIONS)?.to_owned(), text)));
    let mut options = BTreeMap::<_, Vec<_>>::new();
    for (name, text) in known.chain(new) {
        let values = options.entry(name).or_default();
        for line in text.lines().map(|line| line.trim().to_owned()) {
            if !line.is_empty() && !values.contains(&line) {
                values.push(line);
            }
        }
    }
    Ok(options)
}

fn read_tiers(request: &StaffRequest, answers: &Answers) -> Result<Vec<NamedTier>, Invalid> {
    let (old, mut tiers) = (&request.list.settings().tiers, Vec::new());
    for index in 0..=old.len() {
        let field = |part| format!("tiers[{index}].{part}");
        let Some(name) = answers.string(&field("name")) else { continue };
        let tier = answers.require_whole(&field("tier"))?;
        // Claims that have been made go by the reason, so it outlasts a change of name.
        let reason = || old.get(index).and_then(|old| old.priority_reason.clone()).unwrap_or_else(|| key_for(&name));
        tiers.push(NamedTier { tier, priority_reason: answers.flag(&field("priority_reason")).then(reason), name });
    }
    Ok(tiers)
}

fn read(request: &StaffRequest, answers: &Answers) -> Result<Value, Invalid> {
    Ok(json!({
        "options": read_options(answers)?,
        "required": answers.all("required").collect::<Vec<_>>(),
        "largest_party": answers.whole::<u32>("largest_party")?,
        "shows_seats": answers.flag("shows_seats"),
        "discreet": answers.flag("discreet"),
        "alert_email": answers.parse::<Email>("alert_email")?,
        "tiers": read_tiers(request, answers)?,
    }))
}

async fn save_choices(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = show_choices(request.clone()).await;
    let saved = async {
        page.merge(&mut answers)?;
        request.change_settings(read(&request, &answers)?, &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.path, "Saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}
