//! The sending rate.

use std::str::FromStr;
use std::time::Duration;

/// A ceiling on messages sent, kept by spacing them evenly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    /// Zero, the default, is no ceiling.
    pub(crate) gap: Duration,
}

impl FromStr for Rate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "must be a number of messages above zero, like 14/s, 600/m or 5000/h";
        let (count, unit) = text.split_once('/').unwrap_or((text, "s"));
        let seconds = match unit.trim() {
            "s" => 1,
            "m" => 60,
            "h" => 3_600,
            _ => return Err(FORM),
        };
        let count = count.trim().parse().map_err(|_| FORM)?;
        Ok(Self { gap: Duration::from_secs(seconds).checked_div(count).ok_or(FORM)? })
    }
}
