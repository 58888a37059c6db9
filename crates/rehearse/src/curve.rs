//! How the offered load rises and falls.

use std::ops::Range;

/// Requests a second over time: straight lines between corners. All times are seconds from the start.
#[derive(Clone, Debug)]
pub struct Curve {
    corners: Vec<(f64, f64)>,
    pub(crate) outage: Option<Outage>,
}

/// A stretch in which calls are made to fail.
#[derive(Clone, Debug)]
pub(crate) struct Outage {
    pub during: Range<f64>,
    /// Those who fail every time come back within this long, most of them early.
    pub comeback_seconds: f64,
}

impl Curve {
    /// A minute at a twelfth of the peak; at 9:00 a rise over 30 seconds, 900 at the peak and 1,800 of easing; and at
    /// 9:05 an outage of 30. `time_scale` divides each of those.
    pub fn enrollment_day(peak: f64, time_scale: f64) -> Self {
        let (usual, after_nine) = (peak / 12.0, |seconds: f64| (60.0 + seconds) / time_scale);
        let corners = [(-60.0, usual), (0.0, usual), (30.0, peak), (930.0, peak), (2_730.0, usual)];
        Self {
            corners: corners.map(|(seconds, rate)| (after_nine(seconds), rate)).into(),
            outage: Some(Outage {
                during: after_nine(300.0)..after_nine(330.0),
                comeback_seconds: 1_200.0 / time_scale,
            }),
        }
    }

    /// One rate after another, each for so many seconds.
    pub fn steps(steps: &[(f64, f64)]) -> Self {
        let mut corners: Vec<(f64, f64)> = Vec::new();
        for &(rate, seconds) in steps {
            let start = corners.last().map_or(0.0, |(end, _)| *end);
            corners.extend([(start, rate), (start + seconds, rate)]);
        }
        Self { corners, outage: None }
    }

    pub fn seconds(&self) -> f64 {
        self.corners.last().map_or(0.0, |(end, _)| *end)
    }

    pub fn peak(&self) -> f64 {
        self.corners.iter().map(|(_, rate)| *rate).fold(0.0, f64::max)
    }

    /// `None` once it is over.
    pub(crate) fn rate_at(&self, time: f64) -> Option<f64> {
        let next = self.corners.iter().position(|(corner, _)| *corner > time)?;
        let ((from, low), (until, high)) = (self.corners[next.checked_sub(1)?], self.corners[next]);
        Some(low + (high - low) * (time - from) / (until - from))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_rises_twelvefold_holds_and_eases() {
        let day = Curve::enrollment_day(48_000.0, 1.0);
        let rates = [0.0, 75.0, 90.0, 989.0, 1_890.0, 2_790.0].map(|time| day.rate_at(time));

        assert_eq!(rates, [Some(4_000.0), Some(26_000.0), Some(48_000.0), Some(48_000.0), Some(26_000.0), None]);
        assert_eq!(Curve::enrollment_day(48_000.0, 30.0).outage.unwrap().during, 12.0..13.0);
    }
}
