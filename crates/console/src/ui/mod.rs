//! The parts that the console's pages are made of. A [`Screen`] is a stack of [`Panel`]s, which hold sentences,
//! figures, a [`Table`] or a [`Form`]. Every text that goes in is escaped on its way out.

mod answers;
mod chart;
mod flaws;
mod form;
mod merge;
mod screen;
mod table;

pub(super) use answers::{Answers, Posted};
pub(super) use chart::{Bars, Columns, Unit};
pub(super) use form::{Control, Form};
pub(super) use screen::{Link, Panel, Screen, Tone};
pub(super) use table::{Cell, Table};
