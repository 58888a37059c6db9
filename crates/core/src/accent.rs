//! A list's accent colour, and a text colour that is readable on it.

use std::fmt;
use std::str::FromStr;

use crate::word::as_text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accent([u8; 3]);

impl Accent {
    /// Black or white, whichever contrasts more. One of the two always meets WCAG's 4.5 to 1.
    pub fn text_colour(&self) -> &'static str {
        let [red, green, blue] = self.0.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if (luminance + 0.05) / 0.05 > 1.05 / (luminance + 0.05) { "#000000" } else { "#ffffff" }
    }
}

impl Default for Accent {
    fn default() -> Self {
        Self([0x4f, 0x46, 0xe5])
    }
}

impl fmt::Display for Accent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Accent {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let colour = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = colour.ok_or("must be a colour such as #4f46e5")?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

as_text!(Accent, "A colour.", "#4f46e5");
