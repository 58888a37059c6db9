//! How a list is doing, at a glance.

mod seats;
mod warnings;

use axum::response::{IntoResponse, Response};
use jiff::ToSpan;
use seatline_core::{Capability, Preset, Role};
use seatline_engine::reports::{Dimension, Figures, Interval, Origin, Question, Report};
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use super::messages::reach;
use super::navigation::pool_word;
use super::reports::{being_prepared, measure, naming, over_time, today};
use super::ui::{Bars, Link, Panel, Unit};
use super::{Need, Pages, StaffRequest, registrar};

const DAYS: i32 = 30;
const SOURCES: usize = 5;
const BY_SOURCE: Dimension = Dimension::Origin(Origin::Source);

pub(super) fn pages() -> Pages {
    Pages::default().get("/staff/lists/{slug}", Need::List(Role::Viewer), show_overview)
}

async fn show_overview(desk: StaffRequest) -> Result<Response> {
    let (engine, is_term) = (&desk.site.engine, desk.head().preset.has(Capability::Roster));
    let actions = [
        (desk.role >= Role::Manager).then(|| Link::new("Settings", desk.at("/settings"))),
        (desk.role >= Role::Host && !is_term).then(|| match desk.list.settings().host_stand {
            true => Link::new("Open the host stand", desk.at("/stand")).main(),
            false => Link::new("Invite", desk.at("/invite")).main(),
        }),
    ];
    let screen = desk.screen("Overview").aside(actions.into_iter().flatten()).panels(warnings::panel(&desk).await?);
    let screen = screen.panels(is_term.then(|| registrar::windows::warnings(&desk)).flatten());
    let screen = screen.panels(reach::unreached_panel(&desk).await?);
    if !engine.prepare_reports(&desk.handle) {
        let waiting = [("Waiting", grouped(desk.list.total_waiting()), None)];
        return Ok(being_prepared(screen.panel(Panel::bare().figures(waiting)).panel(share(&desk))));
    }
    let sources = engine.report(&desk.handle, Question::by(BY_SOURCE)).await?;
    let screen = screen.panel(counts(&desk, &sources.total));
    if sources.total.total_signups == 0 {
        return Ok(screen.panel(first_steps(&desk)).panel(share(&desk)).into_response());
    }
    let today = today(&desk);
    let first = today.saturating_sub((DAYS - 1).days());
    let recent = Question { from: Some(first), ..Question::by(Dimension::Time(Interval::Day)) };
    let days = engine.report(&desk.handle, recent).await?;
    let by_day = |heading, id, measure| {
        Panel::new(heading).half().live(id).embed(&over_time(&days.groups, &measure, Interval::Day, first..=today))
    };
    let is_launch = !desk.head().preset.has(Capability::ManyPools);
    Ok(screen
        .panel(by_day(if is_term { "Requests by day" } else { "Signups by day" }, "signups", measure::SIGNUPS))
        .panel(by_day(if is_launch { "Invites by day" } else { "Offers by day" }, "invites", measure::INVITED))
        .panels((!is_term).then(|| [funnel(&desk, &sources.total), top_sources(&desk, &sources)]).into_iter().flatten())
        .panels(seats::longest_lines(&desk))
        .panel(share(&desk))
        .into_response())
}

fn counts(desk: &StaffRequest, total: &Figures) -> Panel {
    let count = |label, count: u32| (label, grouped(count), None);
    let typical_wait = ("Median wait", measure::MEDIAN_WAIT.show(total), None);
    let acceptance = total.offer_acceptance_rate.map(|rate| format!("{} of invites", Unit::Rate.show(rate)));
    let mut figures = vec![count("Waiting", total.total_waiting)];
    match desk.head().preset {
        Preset::Term => figures.push(("Students", grouped(desk.list.roster().len()), None)),
        _ => figures.push(count("Signups", total.total_signups)),
    }
    match desk.head().preset {
        Preset::Launch => figures
            .extend([count("Open invites", total.open_offers), ("Joined", grouped(total.total_joined), acceptance)]),
        _ => figures.extend([count("Open offers", total.open_offers), seats::taken(&desk.list)]),
    }
    Panel::bare().live("counts").figures(figures.into_iter().chain([typical_wait]))
}

fn funnel(desk: &StaffRequest, total: &Figures) -> Panel {
    let served = if total.invited == 0 && total.total_served > 0 || desk.list.settings().walk_in {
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

fn top_sources(desk: &StaffRequest, report: &Report) -> Panel {
    let bars = report.groups.iter().take(SOURCES).map(|group| {
        let (name, count) = (naming::group(&desk.list, &BY_SOURCE, group.key.as_deref()), group.figures.total_signups);
        (name, Some(count.into()), share_of(count, &report.total))
    });
    let all = Link::new("All sources", desk.at("/reports?by=source"));
    Panel::new("Top sources").half().live("sources").aside([all]).embed(&Bars::new(Unit::Count, bars))
}

fn share(desk: &StaffRequest) -> Panel {
    let page = format!("/l/{}", desk.head().slug);
    let hint = match desk.head().preset {
        Preset::Term => "Students find courses and sign in here.",
        _ => "People sign up here. To see where they came from, end the link in ?source=newsletter or the like.",
    };
    Panel::new("Share your link").aside([Link::new("Open", &page)]).code(desk.site.links.absolute(&page)).say(hint)
}

fn first_steps(desk: &StaffRequest) -> Panel {
    let (preset, is_empty) = (desk.head().preset, desk.list.pool_count() == 0);
    let (pools, files) = (pool_word(preset).1.to_lowercase(), desk.at("/files"));
    let (advice, steps) = match preset {
        Preset::Term if is_empty || desk.list.roster().len() == 0 => (
            "Import the catalog and the roster, set when students may begin, and then send students the link below."
                .to_owned(),
            vec![Link::new("Import a catalog or roster", files).main()],
        ),
        Preset::Term => ("Send students the link below.".into(), vec![Link::new("Import enrollments", files)]),
        Preset::Restaurant => (
            "Put the poster by the door, and open the host stand on a tablet. Tables and hours are optional.".into(),
            vec![
                Link::new("Print the poster", desk.at("/poster")),
                Link::new("Set up tables", desk.at("/tables")),
                Link::new("Set the hours", desk.at("/hours")),
            ],
        ),
        Preset::Event if is_empty => (
            "Add each date with its ticket classes, and then share the link below.".into(),
            vec![Link::new("Add a date", desk.at("/dates")).main()],
        ),
        Preset::Clinic => (
            "List your appointment types and share the link below. Enter each cancellation at reception.".into(),
            vec![
                Link::new("List appointment types", desk.at("/form/choices")).main(),
                Link::new("Open reception", desk.at("/reception")),
            ],
        ),
        _ if is_empty => (
            format!("Add the {pools} that people will wait for, and then share the link below."),
            vec![Link::new(format!("Add {pools}"), desk.at("/pools")).main()],
        ),
        _ => (
            "Share the link below, put the form on your own site, or bring a list that you already have.".into(),
            vec![
                Link::new("Edit the form", desk.at("/form")),
                Link::new("Embed the form", desk.at("/embed")),
                Link::new("Import people", files),
            ],
        ),
    };
    let panel = Panel::new("Nobody is on this list yet");
    if desk.role >= Role::Manager { panel.say(advice).links(steps) } else { panel.say("Its figures will appear here.") }
}
