//! The questions on a list's form.

mod answering;
mod choices;
mod question;

pub(super) use answering::{controls, metadata, revised};
use axum::response::Response;
use seatline_core::{CustomField, GuestField, Invalid, Role};
use serde_json::json;

use super::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    const FORM: &str = "/staff/lists/{slug}/form";
    let manager = Need::List(Role::Manager);
    Pages::default()
        .get(FORM, manager, show_form)
        .post(FORM, manager, save_built_in)
        .merge(question::pages())
        .merge(choices::pages())
}

fn built_in(field: GuestField) -> &'static str {
    match field {
        GuestField::Name => "Name",
        GuestField::Phone => "Phone number",
        GuestField::Applicant => "Applicant's name\nFor signing up someone else, such as a child.",
        GuestField::PartySize => "Party size",
        GuestField::Pools => "Their choice\nShown when there is more than one to choose from.",
        GuestField::Wants => {
            "Preferences\nA question for each attribute that tells your pools apart, and for those under Choices and tiers."
        }
        GuestField::Rank => "Several choices, in order\nWhere a person may have one entry for each pool.",
        GuestField::AccessibilityNeeds => "Accessibility needs\nSeen by hosts and up.",
        GuestField::Group => {
            "Whether friends will join them\nThey get a link to share, and the group is seated together."
        }
        GuestField::PriorityReason => "A claim to priority\nIt earns its tier once staff verify it.",
        GuestField::SharesDraw => "Whether twins share a draw number",
    }
}

fn questions(request: &StaffRequest) -> Table {
    let fields = &request.list.settings().fields;
    let row = |(index, field): (usize, &CustomField)| {
        let here = question::path(request, field);
        let mover =
            |label, way, can: bool| if can { Cell::button(label, format!("{here}/{way}")) } else { Cell::default() };
        let audience = match (field.sensitive, field.shown_to_hosts) {
            (false, _) => Cell::text("All staff"),
            (true, true) => Cell::badge("Hosts and up", Tone::Warning),
            (true, false) => Cell::badge("Managers and up", Tone::Warning),
        };
        [
            Cell::text(&field.label).to(&here).note(Some(field.purpose.as_deref().unwrap_or("No purpose given yet."))),
            Cell::text(question::kind_name(field.kind)).note(Some(if field.required {
                "Required"
            } else {
                "Optional"
            })),
            audience,
            mover("Move up", "up", index > 0),
            mover("Move down", "down", index + 1 < fields.len()),
        ]
    };
    Table::new(
        ["Question", "Answer", "Seen by", "Earlier", "Later"],
        "No questions of your own yet. Ask only for what you need.",
    )
    .rows(fields.iter().enumerate().map(row))
}

fn screen(request: &StaffRequest) -> Screen {
    let settings = request.list.settings();
    let choices = GuestField::ALL.iter().map(|field| (field, built_in(*field)));
    let form = Form::edit(request.at("/form")).with([
        Control::checkboxes("ask_for", "Besides an email address, ask for", choices).maybe(&settings.ask_for),
        Control::sentence("consent_text", "Wording beside the consent box").maybe(&settings.consent_text).hint(
            "News that is not about a guest's own place or offer goes only to those who tick it. Leave it blank for no box.",
        ),
    ]);
    let has_room = settings.fields.len() < CustomField::MOST;
    let add = has_room.then(|| Link::new("Add a question", request.at("/form/new")).main());
    request
        .screen("Form")
        .about("What guests are asked when they join.")
        .aside([
            Link::new("Choices and tiers", request.at("/form/choices")),
            Link::new("See the form", format!("/l/{}", request.head().slug)),
        ])
        .panel(Panel::new("Your questions").aside(add).table(questions(request)))
        .panel(Panel::new("Built-in questions").form(form.submit("Save")))
}

async fn show_form(request: StaffRequest) -> Screen {
    screen(&request)
}

async fn save_built_in(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;

        let settings = json!({"ask_for": asked(&answers)?, "consent_text": answers.line("consent_text")});
        request.change_settings(settings, &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.at("/form"), "The form is saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}

fn asked(answers: &Answers) -> Result<Vec<GuestField>, Invalid> {
    let parse = |name: &str| name.parse().map_err(|_| Invalid::new("ask_for", "must be among the questions offered"));
    answers.all("ask_for").map(parse).collect()
}
