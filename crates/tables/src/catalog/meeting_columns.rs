//! The columns that meetings are read from: one that has them whole, or several that have their parts.

use seatline_core::Day;

use super::field::Field;
use super::packed;
use crate::error::Error;
use crate::findings::Findings;
use crate::question::Question;
use crate::sheet::{Choice, Claim, Header, Shape, Vocabulary};

impl Choice<'_, Field> {
    /// Finds by their values the parts that no header names.
    pub(super) fn adopt_meetings(&mut self) {
        if self.has(Field::Meetings) {
            return self.adopt_dates();
        }
        if !self.has(Field::Start) && !self.has(Field::Time) {
            if let [start, end] = self.spare_holding(Shape::Clock)[..] {
                self.claim(Field::Start, Claim::ByValues, start);
                self.claim(Field::End, Claim::ByValues, end);
            } else {
                self.adopt(Field::Time, Shape::TimeRange);
            }
        }
        if !self.has(Field::Start) && !self.has(Field::Time) {
            self.adopt(Field::Meetings, Shape::Meeting);
        } else if !self.has_weekdays() {
            self.adopt(Field::Days, Shape::Days);
            self.adopt_initials();
        }
        self.adopt_dates();
    }

    fn adopt_dates(&mut self) {
        if !self.has(Field::From) && [Field::Meetings, Field::Start, Field::Time].iter().any(|field| self.has(*field)) {
            self.adopt(Field::Dates, Shape::DateRange);
        }
    }

    /// A run of columns headed `M`, `T`, `W`, `R` and `F`, of which no one alone would say anything.
    fn adopt_initials(&mut self) {
        const INITIALS: [&[&str]; 7] = [
            &["m", "mo"],
            &["t", "tu"],
            &["w", "we"],
            &["r", "th", "t", "h"],
            &["f", "fr"],
            &["s", "sa"],
            &["u", "su", "s"],
        ];
        let columns = self.table.columns();
        let is_day = |day: usize, name: &str| INITIALS[day].contains(&Header::read(name).words.concat().as_str());
        let monday =
            columns.windows(5).position(|week| week.iter().enumerate().all(|(day, column)| is_day(day, &column.name)));
        let Some(monday) = monday.filter(|_| !self.has(Field::Days)) else { return };
        let sunday_first = columns[..monday].last().map(|column| (6, column));
        for (day, column) in columns[monday..].iter().take(7).enumerate().chain(sunday_first) {
            if is_day(day, &column.name) && !self.is_used(column) {
                self.claim(Field::Weekday(Day::ALL[day]), Claim::Loose, column);
            }
        }
    }

    fn has_weekdays(&self) -> bool {
        Day::ALL.iter().any(|&day| self.has(Field::Weekday(day)))
    }

    /// Meetings are packed in one column, or need both days and times.
    pub(super) fn settle_meetings(&mut self, findings: &mut Findings) -> Result<(), Error> {
        let is_part = |field: Field| field > Field::Meetings;
        let parts_mapped = self.mapped.keys().any(|&field| is_part(field) && self.is_mapped(field));
        if self.is_mapped(Field::Time) {
            self.release(&[Field::Start, Field::End, Field::Length]);
        } else if self.has(Field::Start) && (self.has(Field::End) || self.has(Field::Length)) {
            self.release(&[Field::Time]);
        }
        if self.is_mapped(Field::Length) {
            self.release(&[Field::End]);
        } else if self.has(Field::End) || self.has(Field::Time) {
            self.release(&[Field::Length]);
        }
        if self.is_mapped(Field::Dates) {
            self.release(&[Field::From, Field::Until]);
        } else if self.has(Field::From) || self.has(Field::Until) {
            self.release(&[Field::Dates]);
        }
        if self.has(Field::Days) {
            self.claims.retain(|field, _| !matches!(field, Field::Weekday(_)));
        }
        // Dates alone say when a meeting is only if each row has one.
        let is_one_date = |text: &String| !Shape::DateRange.fits(text);
        let has_single_dates = self.has(Field::Dates) && self.sample(Field::Dates).iter().any(is_one_date)
            || self.has(Field::From)
                && self.sample(Field::From).iter().zip(self.sample(Field::Until)).any(|(from, until)| from == until);
        let lacking = [
            (Field::Start, self.has(Field::Time) || self.has(Field::Start)),
            (Field::End, self.has(Field::Time) || self.has(Field::End) || self.has(Field::Length)),
            (
                Field::Days,
                self.has_weekdays() || self.has(Field::Days) || has_single_dates && !self.has(Field::Meetings),
            ),
        ];
        let lacking = lacking.into_iter().find(|(_, present)| !present).map(|(field, _)| field);
        // Columns for the parts have room for only one of a cell's several.
        let packs_several = self.sample(Field::Meetings).iter().any(|cell| packed::pieces(cell).len() > 1);

        if self.is_mapped(Field::Meetings)
            || self.has(Field::Meetings) && (lacking.is_some() || packs_several && !parts_mapped)
        {
            self.claims.retain(|&field, _| !is_part(field) || field >= Field::Dates);
        } else if let Some(field) = lacking {
            if parts_mapped {
                return Err(Error::missing(field.name(), self.table));
            }
            let reason = format!(
                "is part of a meeting, but no column was recognised as its `{0}`, which --map {0}=COLUMN names",
                field.name()
            );
            let parts: Vec<_> =
                self.claims.keys().copied().filter(|part| is_part(*part) && *part < Field::Length).collect();
            for part in parts.into_iter().filter(|part| Shape::Label.share(self.sample(*part)).is_some()) {
                let column = self.column(part).into_iter();
                column.for_each(|column| findings.ask(Question::of_column(column, &reason, &[])));
            }
            self.claims.retain(|&field, _| !is_part(field));
        } else {
            self.release(&[Field::Meetings]);
        }
        Ok(())
    }
}
