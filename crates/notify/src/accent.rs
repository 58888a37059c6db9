//! A list's accent colour, and a text colour that is readable on it.

use seatline_core::Settings;

#[derive(Clone, Copy, Debug)]
pub struct Accent([u8; 3]);

impl Accent {
    const USUAL: [u8; 3] = [0x4f, 0x46, 0xe5];

    pub fn of(settings: &Settings) -> Self {
        Self(settings.accent().unwrap_or(Self::USUAL))
    }

    pub fn colour(&self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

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
