//! How a list is doing, at a glance.

mod seats;
mod warnings;

use crate::attention;
use axum::response::{IntoResponse, Response};
use jiff::ToSpan;
use seatline_core::Capability::{Appointments, Dates, ManyPools, Roster, Tables};
use seatline_core::{Capability, Role};
use seatline_engine::reports::{Dimension, Figures, Interval, Origin, Question, Report};
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use super::messages::reach;
use super::nouns::nouns;
use super::reports::{being_prepared, measure, naming, over_time, today};
use super::ui::{Bars, Link, Panel, Unit};
use super::{Need, Pages, StaffRequest, registrar};

const DAYS: i32 = 30;
const SOURCES: usize = 5;
const BY_SOURCE: Dimension = Dimension::Origin(Origin::Source);

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/lists/{slug}", Need::List(Role::Viewer), show_overview)
}

async fn show_overview(request: StaffRequest) -> Result<Response> {
    let (engine, is_term) = (&request.site.engine, request.head().preset.has(Capability::Roster));
    let actions = [
        (request.role >= Role::Manager).then(|| Link::new("Settings", request.at("/settings"))),
        (request.role >= Role::Host && !is_term).then(|| match request.list.settings().host_stand {
            true => Link::new("Open the host stand", request.at("/stand")).main(),
            false => Link::new("Invite", request.at("/invite")).main(),
        }),
    ];
    let screen =
        request.screen("Overview").aside(actions.into_iter().flatten()).panels(warnings::panel(&request).await?);
    let screen = screen.panels(is_term.then(|| registrar::windows::warnings(&request)).flatten());
    let screen = screen.panels(reach::unreached_panel(&request).await?);
    let screen = screen.panels(attention::replies(&request).await?).panels(attention::dead_addresses(&request).await?);
    if !engine.prepare_reports(&request.handle) {
        let waiting = [("Waiting", grouped(request.list.total_waiting()), None)];
        return Ok(being_prepared(screen.panel(Panel::bare().figures(waiting)).panel(share(&request))));
    }
    let sources = engine.report(&request.handle, Question::by(BY_SOURCE)).await?;
    let screen = screen.panel(counts(&request, &sources.total));
    if sources.total.total_signups == 0 {
        return Ok(screen.panel(first_steps(&request)).panel(share(&request)).into_response());
    }
    let today = today(&request);
    let first = today.saturating_sub((DAYS - 1).days());
    let recent = Question { from: Some(first), ..Question::by(Dimension::Time(Interval::Day)) };
    let days = engine.report(&request.handle, recent).await?;
    let by_day = |heading, id, measure| {
        Panel::new(heading).half().live(id).embed(&over_time(&days.groups, &measure, Interval::Day, first..=today))
    };
    let is_launch = !request.head().preset.has(Capability::ManyPools);
    Ok(screen
        .panel(by_day(if is_term { "Requests by day" } else { "Signups by day" }, "signups", measure::SIGNUPS))
        .panel(by_day(if is_launch { "Invites by day" } else { "Offers by day" }, "invites", measure::INVITED))
        .panels(
            (!is_term)
                .then(|| [funnel(&request, &sources.total), top_sources(&request, &sources)])
                .into_iter()
                .flatten(),
        )
        .panels(seats::longest_lines(&request))
        .panel(share(&request))
        .into_response())
}

fn counts(request: &StaffRequest, total: &Figures) -> Panel {
    let count = |label, count: u32| (label, grouped(count), None);
    let typical_wait = ("Median wait", measure::MEDIAN_WAIT.show(total), None);
    let acceptance = total.offer_acceptance_rate.map(|rate| format!("{} of invites", Unit::Rate.show(rate)));
    let mut figures = vec![count("Waiting", total.total_waiting)];
    let preset = request.head().preset;
    if preset.has(Roster) {
        figures.push(("Students", grouped(request.list.roster().len()), None));
    } else {
        figures.push(count("Signups", total.total_signups));
    }
    if preset.has(ManyPools) {
        figures.extend([count("Open offers", total.open_offers), seats::taken(&request.list)]);
    } else {
        figures.extend([count("Open invites", total.open_offers), ("Joined", grouped(total.total_joined), acceptance)]);
    }
    Panel::bare().live("counts").figures(figures.into_iter().chain([typical_wait]))
}

fn funnel(request: &StaffRequest, total: &Figures) -> Panel {
    let served = if total.invited == 0 && total.total_served > 0 || request.list.settings().walk_in {
        "Invited or seated"
    } else {
        "Invited"
    };
    let stages = [
        ("Signed up", total.total_signups),
        ("Confirmed", total.total_confirmed),
        (served, total.total_served),
        ("Joined", total.total_joined),
    ];
    let bars = stages.map(|(label, count)| (label.to_owned(), Some(count.into()), share_of(count, total)));
    Panel::new("Funnel").half().live("funnel").embed(&Bars::new(Unit::Count, bars))
}

fn share_of(count: u32, total: &Figures) -> Option<String> {
    Some(Unit::Rate.show(f64::from(count) / f64::from(total.total_signups)))
}

fn top_sources(request: &StaffRequest, report: &Report) -> Panel {
    let bars = report.groups.iter().take(SOURCES).map(|group| {
        let (name, count) =
            (naming::group(&request.list, &BY_SOURCE, group.key.as_deref()), group.figures.total_signups);
        (name, Some(count.into()), share_of(count, &report.total))
    });
    let all = Link::new("All sources", request.at("/reports?by=source"));
    Panel::new("Top sources").half().live("sources").aside([all]).embed(&Bars::new(Unit::Count, bars))
}

fn share(request: &StaffRequest) -> Panel {
    let page = format!("/l/{}", request.head().slug);
    let hint = if request.head().preset.has(Roster) {
        "Students find courses and sign in here."
    } else {
        "People sign up here. To see where they came from, end the link in ?source=newsletter or the like."
    };
    Panel::new("Share your link").aside([Link::new("Open", &page)]).code(request.site.links.absolute(&page)).say(hint)
}

fn first_steps(request: &StaffRequest) -> Panel {
    let (preset, is_empty) = (request.head().preset, request.list.pool_count() == 0);
    let (pools, files) = (nouns(preset).pools.to_lowercase(), request.at("/files"));
    let own_way = [Roster, Tables, Dates, Appointments].into_iter().find(|capability| preset.has(*capability));
    let (advice, steps) = match own_way {
        Some(Roster) if is_empty || request.list.roster().len() == 0 => (
            "Import the catalog and the roster, set when students may begin, and then send students the link below."
                .to_owned(),
            vec![Link::new("Import a catalog or roster", files).main()],
        ),
        Some(Roster) => ("Send students the link below.".into(), vec![Link::new("Import enrollments", files)]),
        Some(Tables) => (
            "Put the poster by the door, and open the host stand on a tablet. Tables and hours are optional.".into(),
            vec![
                Link::new("Print the poster", request.at("/poster")),
                Link::new("Set up tables", request.at("/tables")),
                Link::new("Set the hours", request.at("/hours")),
            ],
        ),
        Some(Dates) if is_empty => (
            "Add each date with its ticket classes, and then share the link below.".into(),
            vec![Link::new("Add a date", request.at("/dates")).main()],
        ),
        Some(Appointments) => (
            "List your appointment types and share the link below. Enter each cancellation at reception.".into(),
            vec![
                Link::new("List appointment types", request.at("/form/choices")).main(),
                Link::new("Open reception", request.at("/reception")),
            ],
        ),
        _ if is_empty => (
            format!("Add the {pools} that people will wait for, and then share the link below."),
            vec![Link::new(format!("Add {pools}"), request.at("/pools")).main()],
        ),
        _ => (
            "Share the link below, put the form on your own site, or bring a list that you already have.".into(),
            vec![
                Link::new("Edit the form", request.at("/form")),
                Link::new("Embed the form", request.at("/embed")),
                Link::new("Import people", files),
            ],
        ),
    };
    let panel = Panel::new("Nobody is on this list yet");
    if request.role >= Role::Manager {
        panel.say(advice).links(steps)
    } else {
        panel.say("Its figures will appear here.")
    }
}
