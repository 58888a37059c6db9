//! The figures that the console shows, and what it calls them.

use seatline_engine::reports::Figures;

use crate::ui::Unit;
use crate::ui::Unit::{Count, Rate, Seconds};

pub(crate) struct Measure {
    /// As in the API.
    pub name: &'static str,
    pub label: &'static str,
    pub unit: Unit,
    pub of: fn(&Figures) -> Option<f64>,
}

impl Measure {
    pub fn is_blank(&self, figures: &Figures) -> bool {
        (self.of)(figures) == (self.of)(&Figures::default())
    }

    pub fn show(&self, figures: &Figures) -> String {
        self.unit.show((self.of)(figures))
    }
}

macro_rules! measures {
    ($($constant:ident: $unit:ident $field:ident $label:literal,)+) => {
        $(pub(crate) const $constant: Measure =
            Measure { name: stringify!($field), label: $label, unit: $unit, of: |figures| figures.$field.number() };)+

        pub(super) const ALL: &[Measure] = &[$($constant),+];
    };
}

measures! {
    SIGNUPS: Count total_signups "Signups",
    WAITING: Count total_waiting "Waiting",
    EXPEDITED: Count expedited "Expedited",
    INVITED: Count invited "Invited",
    ACCEPTED: Count accepted "Accepted",
    DECLINED: Count declined "Declined",
    EXPIRED: Count expired "Expired",
    ACCEPTANCE: Rate offer_acceptance_rate "Acceptance rate",
    MEAN_WAIT: Seconds avg_wait_seconds "Mean wait",
    MEDIAN_WAIT: Seconds median_wait_seconds "Median wait",
    LONG_WAIT: Seconds p90_wait_seconds "90th percentile wait",
    REFERRED: Count referred "Referred",
    CONVERSION: Rate referral_conversion_rate "Referral conversion",
}

trait Number {
    fn number(self) -> Option<f64>;
}

impl Number for u32 {
    fn number(self) -> Option<f64> {
        Some(self.into())
    }
}

impl Number for Option<f64> {
    fn number(self) -> Option<f64> {
        self
    }
}
