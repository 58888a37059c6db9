//! Line charts of a run, as the coordinates of an SVG picture.

use super::grouped;
use crate::Moment;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 180.0;

pub(super) type Series = (&'static str, fn(&Moment) -> Option<f64>);

pub(super) struct Chart {
    pub title: &'static str,
    /// Each with its name.
    pub lines: Vec<(&'static str, String)>,
    /// Coordinates and labels.
    pub levels: Vec<(f64, String)>,
    pub times: Vec<(f64, String)>,
}

/// A round step that divides the range into at most five parts.
fn step(most: f64) -> f64 {
    let power = 10_f64.powf((most / 5.0).log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|step| most / step <= 5.0)
        .unwrap_or(power)
        .max(1.0)
}

impl Chart {
    /// `None` if there is nothing to draw.
    pub fn new(title: &'static str, timeline: &[Moment], series: &[Series]) -> Option<Self> {
        let values = series.iter().flat_map(|(_, value)| timeline.iter().filter_map(value));
        let (most, seconds) = (values.reduce(f64::max)?.max(1.0), timeline.last()?.seconds);
        let top = (most / step(most)).ceil() * step(most);
        let (x, y) =
            (|time: f64| (time / seconds * WIDTH).round(), |value: f64| (HEIGHT - value / top * HEIGHT).round());
        let line = |(name, value): &Series| {
            let points =
                timeline.iter().filter_map(|moment| Some(format!("{},{} ", x(moment.seconds), y(value(moment)?))));
            (*name, points.collect())
        };
        let marks = |most: f64, step: f64| (0..=(most / step) as u32).map(move |index| f64::from(index) * step);
        Some(Self {
            title,
            lines: series.iter().map(line).collect(),
            levels: marks(top, step(most)).map(|value| (y(value), grouped(value))).collect(),
            times: marks(seconds, step(seconds)).map(|time| (x(time), format!("{} s", grouped(time)))).collect(),
        })
    }
}
