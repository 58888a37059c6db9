//! What a message can be given.

use std::borrow::Cow;

use fluent_bundle::FluentValue;
use seatline_core::{Credits, Preset, Seats, Status};

pub trait Argument {
    #[doc(hidden)]
    fn value(&self, setting: Setting) -> FluentValue<'_>;
}

/// Where an argument is going.
#[derive(Clone, Copy)]
pub struct Setting {
    pub(crate) is_html: bool,
    pub(crate) is_right_to_left: bool,
}

/// Chooses among a message's variants.
#[derive(Clone, Copy)]
pub struct Case(pub &'static str);

impl Argument for Case {
    fn value(&self, _: Setting) -> FluentValue<'_> {
        self.0.into()
    }
}

impl Argument for Preset {
    fn value(&self, _: Setting) -> FluentValue<'_> {
        self.as_str().into()
    }
}

impl Argument for Status {
    fn value(&self, _: Setting) -> FluentValue<'_> {
        self.as_str().into()
    }
}

/// Text stays text in HTML, and keeps its own direction in a sentence that runs from right to left.
impl Argument for str {
    fn value(&self, setting: Setting) -> FluentValue<'_> {
        let mut text = Cow::Borrowed(self);
        if setting.is_html {
            text = text.replace('&', "&#38;").replace('<', "&#60;").replace('>', "&#62;").replace('"', "&#34;").into();
        }
        if setting.is_right_to_left {
            text = isolated(&text).into();
        }
        text.into()
    }
}

pub(crate) fn isolated(text: &str) -> String {
    // Text takes its direction from its first letter. What we put together may have none outside its own parts.
    let opening = if text.starts_with(['\u{2067}', '\u{2068}']) { '\u{2067}' } else { '\u{2068}' };
    format!("{opening}{text}\u{2069}")
}

impl Argument for String {
    fn value(&self, setting: Setting) -> FluentValue<'_> {
        self.as_str().value(setting)
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn value(&self, setting: Setting) -> FluentValue<'_> {
        (**self).value(setting)
    }
}

impl Argument for Seats {
    fn value(&self, _: Setting) -> FluentValue<'_> {
        self.0.into()
    }
}

impl Argument for Credits {
    fn value(&self, _: Setting) -> FluentValue<'_> {
        (f64::from(self.hundredths()) / 100.0).into()
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Argument for $number {
            fn value(&self, _: Setting) -> FluentValue<'_> {
                (*self).into()
            }
        }
    )+};
}

numbers!(i16, u8, u16, u32, u64, usize);
