//! The report as one HTML file, which needs nothing beside it.

use askama::Template;

use super::chart::Chart;
use super::{Report, duration, grouped};

#[derive(Template)]
#[template(path = "report.html")]
pub(super) struct Page<'a> {
    report: &'a Report,
    charts: Vec<Chart>,
    kinds: Vec<(&'static str, [String; 5])>,
}

impl<'a> Page<'a> {
    pub fn of(report: &'a Report) -> Self {
        let timeline = &report.figures.timeline;
        let charts = [
            Chart::new(
                "Requests a second",
                timeline,
                &[
                    ("Succeeded", |moment| Some(moment.succeeded)),
                    ("Offered", |moment| Some(moment.offered)),
                    ("Failed", |moment| Some(moment.failed)),
                    ("Made to fail", |moment| Some(moment.injected)),
                ],
            ),
            Chart::new(
                "Latency, in milliseconds",
                timeline,
                &[("p99", |it| Some(it.p99_ms)), ("Median", |it| Some(it.p50_ms))],
            ),
            Chart::new(
                "The server's memory, in megabytes",
                timeline,
                &[("Resident", |moment| moment.server_megabytes)],
            ),
        ];
        let kinds = report.figures.kinds.iter().map(|kind| {
            let (counts, it) = ([kind.latency.count, kind.failed].map(|count| grouped(count as f64)), &kind.latency);
            let [succeeded, failed] = counts;
            (kind.name, [succeeded, failed, duration(it.p50_ms), duration(it.p99_ms), duration(it.max_ms)])
        });
        Self { report, charts: charts.into_iter().flatten().collect(), kinds: kinds.collect() }
    }
}
