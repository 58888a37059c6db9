//! A report as a file.

use seatline_engine::reports::{Figures, Question, Report};
use seatline_tables::Csv;

type Column = (&'static str, fn(&Figures) -> Option<f64>);

macro_rules! columns {
    ($($count:ident),+; $($measure:ident),+) => {
        &[
            $((stringify!($count), |figures| Some(figures.$count.into())),)+
            $((stringify!($measure), |figures| figures.$measure),)+
        ]
    };
}

const COLUMNS: &[Column] = columns!(
    total_signups, total_waiting, total_confirmed, total_served, total_joined, expedited, invited, accepted, declined,
    expired, withdrawn, open_offers, referred, referrals_converted;
    offer_acceptance_rate, referral_conversion_rate, avg_wait_seconds, median_wait_seconds, p90_wait_seconds
);

/// A row for each group, or else one of totals. Never both, so that a column can be summed.
pub fn as_csv(question: &Question, report: &Report) -> String {
    let cells = |figures| COLUMNS.iter().map(move |(_, of)| of(figures).map(|n| n.to_string()).unwrap_or_default());
    let by = question.by.as_ref().map(ToString::to_string);
    let mut csv = Csv::opening();
    csv.row(by.as_deref().into_iter().chain(COLUMNS.iter().map(|(name, _)| *name)));
    if by.is_none() {
        csv.row(cells(&report.total));
    }
    for group in &report.groups {
        csv.row([group.key.clone().unwrap_or_default()].into_iter().chain(cells(&group.figures)));
    }
    csv.into_text()
}
