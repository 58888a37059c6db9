//! A list's figures, broken down by date or cohort.

pub(super) mod measure;
pub(super) mod naming;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use jiff::ToSpan;
use jiff::civil::Date;
use measure::Measure;
use seatline_core::{Capability, Invalid, Role};
use seatline_engine::reports::{Dimension, Figures, Group, Interval, Origin, Question, Report};
use seatline_http::download::report_as_csv;
use seatline_http::problem::Result;
use seatline_words::english::grouped;

use super::ui::{Answers, Bars, Cell, Columns, Control, Form, Link, Panel, Screen, Table, Tone, Unit};
use super::{Need, Pages, StaffRequest};

const ROWS: usize = 15;
const BARS: usize = 10;
const PERIODS: usize = 120;
/// So that a young list's one column does not fill its chart.
const FEWEST_PERIODS: usize = 7;
const BY_DAY: Dimension = Dimension::Time(Interval::Day);

pub(super) fn pages() -> Pages {
    let viewer = Need::List(Role::Viewer);
    Pages::default().get("/staff/lists/{slug}/reports", viewer, show_reports).get(
        "/staff/lists/{slug}/reports/csv",
        viewer,
        download_report,
    )
}

pub(super) fn today(request: &StaffRequest) -> Date {
    request.head().time_zone.rules().to_datetime(request.site.engine.now().timestamp()).date()
}

/// The screen with a note in place of its figures. The browser asks for it again, script or no script.
pub(super) fn being_prepared(screen: Screen) -> Response {
    let note =
        "The figures are being prepared, which takes a few seconds on a large list. This page will refresh itself.";
    ([(header::REFRESH, "3")], screen.panel(Panel::bare().call_out(Tone::Plain, [note]))).into_response()
}

/// A column for each of the latest periods within these dates, the empty ones included.
pub(super) fn over_time(
    groups: &[Group],
    measure: &Measure,
    interval: Interval,
    dates: RangeInclusive<Date>,
) -> Columns {
    let known: HashMap<_, _> = groups.iter().map(|group| (group.key.clone(), &group.figures)).collect();
    let earlier = |first: &Date| first.yesterday().ok().map(|eve| interval.first_date(eve));
    let periods = std::iter::successors(Some(interval.first_date(*dates.end())), earlier);
    let point = |first: Date| {
        let value =
            known.get(&Some(first.to_string())).map_or((measure.of)(&Figures::default()), |it| (measure.of)(it));
        (naming::period(interval, first), value)
    };
    let is_shown = |(index, first): &(usize, Date)| *index < FEWEST_PERIODS || interval.after(*first) > *dates.start();
    let mut points: Vec<_> = periods.enumerate().take(PERIODS).take_while(is_shown).map(|(_, it)| point(it)).collect();
    points.reverse();
    Columns::new(measure.label, measure.unit, points)
}

fn question(request: &StaffRequest, answers: &Answers) -> Result<Question, Invalid> {
    let question = Question::parse(request.list.settings(), ["by", "from", "until"].map(|name| answers.text(name)))?;
    Ok(Question { by: question.by.or(Some(BY_DAY)), ..question })
}

async fn download_report(request: StaffRequest, answers: Answers) -> Result<Response> {
    let question = question(&request, &answers)?;
    let report = request.site.engine.report(&request.handle, question.clone()).await?;
    Ok(report_as_csv(request.head(), &question, &report))
}

async fn show_reports(request: StaffRequest, answers: Answers) -> Result<Response> {
    let screen = request.screen("Reports").panel(filters(&request, &answers));
    let question = match question(&request, &answers) {
        Ok(question) => question,
        Err(invalid) => return Ok(screen.refused(&answers, invalid.into())),
    };
    if !request.site.engine.prepare_reports(&request.handle) {
        return Ok(being_prepared(screen));
    }
    let report = request.site.engine.report(&request.handle, question.clone()).await?;
    let by = question.by.as_ref().unwrap_or(&BY_DAY);
    let counting = COUNTING.lines().fold(Panel::new("How these are counted"), Panel::say);
    let download =
        Link::new("Download CSV", request.at(format_args!("/reports/csv{}", answers.query_with("page", None))));
    Ok(screen
        .aside([download])
        .panel(totals(&request, &report.total))
        .panels(chart(&request, &answers, &question, &report))
        .panels(BREAKDOWNS.map(|breakdown| breakdown.panel(&request, &answers, by, &report.groups)))
        .panel(counting)
        .into_response())
}

const COUNTING: &str = "Signups count on the day they were made, and so do those of them that are waiting, were \
    referred, or were expedited by a boost or by being served out of order.\n\
    Offers count on the day they were sent, whenever they were answered.\n\
    A wait runs from signup to the first offer or seat, and counts on the day it ended.\n\
    A referral has converted once it is confirmed, unless it is held for review, rejected or disqualified.";

fn filters(request: &StaffRequest, answers: &Answers) -> Panel {
    let dimensions = Dimension::all(request.list.settings())
        .filter(|by| is_used(request, by))
        .map(|by| (by.to_string(), naming::dimension(&request.list, &by)));
    let form = Form::get(request.at("/reports")).inline().with([
        Control::menu("by", "Break down by", dimensions),
        Control::menu(
            "chart",
            "Chart",
            measure::ALL
                .iter()
                .filter(|measure| applies(request, measure))
                .map(|measure| (measure.name, measure.label)),
        ),
        Control::of("date", "from", "From"),
        Control::of("date", "until", "Until"),
    ]);
    let mut undated = answers.clone();
    undated.0.retain(|name, _| name == "by" || name == "chart");
    let since = |label: &str, days: Option<i32>| {
        let from = days.map(|days| today(request).saturating_sub((days - 1).days()).to_string());
        Link::new(label, request.at(format_args!("/reports{}", undated.query_with("from", from.as_deref()))))
    };
    let ranges = [since("Last 7 days", Some(7)), since("Last 30 days", Some(30)), since("All time", None)];
    Panel::default().form(form.submit("Show").answered(answers)).links(ranges)
}

fn totals(request: &StaffRequest, total: &Figures) -> Panel {
    use measure::*;
    let tile = |measure: Measure| (measure.label, measure.show(total), None);
    Panel::bare()
        .figures(
            [SIGNUPS, WAITING, EXPEDITED, REFERRED, CONVERSION]
                .into_iter()
                .filter(|measure| applies(request, measure))
                .map(tile),
        )
        .figures([INVITED, ACCEPTED, DECLINED, EXPIRED, ACCEPTANCE].map(tile))
        .figures([MEAN_WAIT, MEDIAN_WAIT, LONG_WAIT].map(tile))
}

fn chart(request: &StaffRequest, answers: &Answers, question: &Question, report: &Report) -> Option<Panel> {
    let chosen = measure::ALL.iter().find(|measure| Some(measure.name) == answers.text("chart"));
    let (measure, by) = (chosen.unwrap_or(&measure::SIGNUPS), question.by.as_ref()?);
    let (first, last) = report.groups.first().zip(report.groups.last())?;
    let panel = Panel::new(format!("{}, by {}", measure.label, naming::dimension_in_a_sentence(&request.list, by)));
    if let Dimension::Time(interval) = by {
        let date = |group: &Group| group.key.as_ref()?.parse::<Date>().ok();
        let dates = question.from.or(date(first))?..=question.until.or(date(last))?;
        return Some(panel.embed(&over_time(&report.groups, measure, *interval, dates)));
    }
    let mut groups: Vec<_> = report.groups.iter().map(|group| (group, (measure.of)(&group.figures))).collect();
    // Among thousands of small groups the highest rates and waits are flukes, so those are shown for the largest.
    if measure.unit == Unit::Count {
        groups.sort_by(|a, b| b.1.unwrap_or(0.0).total_cmp(&a.1.unwrap_or(0.0)));
    }
    let bar = |&(group, value): &(&Group, _)| (naming::group(&request.list, by, group.key.as_deref()), value, None);
    let panel = panel.embed(&Bars::new(measure.unit, groups.iter().take(BARS).map(bar)));
    Some(if groups.len() > BARS { panel.say(format!("{BARS} of {} are shown.", grouped(groups.len()))) } else { panel })
}

/// All the measures side by side would not fit a screen, so they are shared between tables.
struct Breakdown {
    heading: &'static str,
    measures: &'static [Measure],
    /// The parameter that turns its pages.
    pager: &'static str,
}

const BREAKDOWNS: [Breakdown; 2] = {
    use measure::*;
    [
        Breakdown { heading: "Signups", measures: &[SIGNUPS, WAITING, EXPEDITED, REFERRED, CONVERSION], pager: "page" },
        Breakdown {
            heading: "Offers and waits",
            measures: &[INVITED, ACCEPTED, DECLINED, EXPIRED, ACCEPTANCE, MEAN_WAIT, MEDIAN_WAIT, LONG_WAIT],
            pager: "offers_page",
        },
    ]
};

impl Breakdown {
    fn panel(&self, request: &StaffRequest, answers: &Answers, by: &Dimension, groups: &[Group]) -> Panel {
        let Self { heading, measures, pager } = *self;
        let measures: Vec<_> = measures.iter().filter(|measure| applies(request, measure)).collect();
        let has_figures = |group: &&Group| measures.iter().any(|measure| !measure.is_blank(&group.figures));
        let mut groups: Vec<_> = groups.iter().filter(has_figures).collect();
        if let Dimension::Time(_) = by {
            groups.reverse();
        }
        let pages = groups.len().div_ceil(ROWS).max(1);
        let page = answers.whole::<usize>(pager).ok().flatten().unwrap_or(1).clamp(1, pages);
        let turn = |label, page: usize| {
            Link::new(label, request.at(format_args!("/reports{}", answers.query_with(pager, Some(&page.to_string())))))
        };
        let turns = [(page > 1).then(|| turn("Previous", page - 1)), (page < pages).then(|| turn("Next", page + 1))];
        let rows = groups.iter().skip((page - 1) * ROWS).take(ROWS).map(|group| {
            let figures = measures.iter().map(|measure| Cell::figure(measure.show(&group.figures)));
            [Cell::text(naming::group(&request.list, by, group.key.as_deref()))].into_iter().chain(figures)
        });
        let name = naming::dimension(&request.list, by);
        let columns = [&*name].into_iter().chain(measures.iter().map(|measure| measure.label));
        let when_empty = match request.list.next_entry().index() {
            0 => "There is nothing to report until somebody signs up.",
            _ if answers.flag("from") || answers.flag("until") => "There were none between these dates.",
            _ => "There have been none yet.",
        };
        Panel::new(heading).table(Table::new(columns, when_empty).rows(rows).more(turns.into_iter().flatten()))
    }
}

/// Campaigns and UTM tags are offered only where signups come from shared links.
fn is_used(request: &StaffRequest, by: &Dimension) -> bool {
    let is_a_tag = matches!(by, Dimension::Origin(origin) if *origin != Origin::Source);
    !is_a_tag || request.head().preset.has(Capability::Campaigns)
}

fn applies(request: &StaffRequest, measure: &Measure) -> bool {
    let has_referrals = request.list.settings().spots_per_referral > 0 || request.list.total_referred() > 0;
    has_referrals || ![measure::REFERRED.label, measure::CONVERSION.label].contains(&measure.label)
}
