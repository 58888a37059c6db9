//! Attributes and their values, as people would say them.

use std::collections::BTreeSet;

use seatline_core::{Day, Named, Settings, Wants};

use crate::english::capitalised;
use crate::{ENGLISH, Words};

/// "Seating area" for `seating_area`.
fn spelled_out(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

impl Words {
    pub fn attribute(self, settings: &Settings, name: &str) -> String {
        self.known_attribute(name).unwrap_or_else(|| self.own(settings, &spelled_out(name)))
    }

    /// What is staff's own to translate, of an attribute and its values.
    pub fn own_in_attribute(name: &str, values: &[String]) -> Vec<String> {
        let is_known = |value: &&String| {
            Wants::OF_THE_START.contains(&name)
                || name == Named::Grade.as_str() && value.len() <= 2
                || value.parse::<bool>().is_ok()
        };
        let values = values.iter().filter(|value| !is_known(value)).map(String::as_str);
        ENGLISH.known_attribute(name).is_none().then_some(name).into_iter().chain(values).map(spelled_out).collect()
    }

    fn known_attribute(self, name: &str) -> Option<String> {
        Some(match (name.parse(), name) {
            (Ok(Named::TicketClass), _) => self.want_ticket_class(),
            (Ok(Named::SeatCategory), _) => self.want_seat_category(),
            (Ok(Named::SeatingArea), _) => self.want_seating_area(),
            (Ok(Named::AppointmentType), _) => self.want_appointment_type(),
            (Ok(Named::Term), _) => self.want_term(),
            (Ok(Named::ProgramId), _) => self.want_program(),
            (Ok(Named::Grade), _) => self.want_grade(),
            (_, "day") => self.want_day(),
            (_, "time_of_day") => self.want_time_of_day(),
            (_, "date") => self.want_date(),
            (_, Wants::ACCESSIBLE) => self.want_accessible(),
            _ => return None,
        })
    }

    /// "Monday" for a `day` of `mon`, and "Step-free access" for an `accessible` of `true`.
    pub fn attribute_value(self, settings: &Settings, name: &str, value: &str) -> String {
        let known = match (name, value) {
            (_, "true") => Some(self.attribute(settings, name)),
            (Wants::ACCESSIBLE, "false") => Some(self.not_accessible()),
            (_, "false") => Some(self.without_feature(self.attribute(settings, name).to_lowercase())),
            ("day", _) => value.parse().ok().map(|day| self.weekday(day).to_owned()),
            ("date", _) => value.parse().ok().map(|date| self.date(date)),
            ("time_of_day", "morning") => Some(self.morning()),
            ("time_of_day", "afternoon") => Some(self.afternoon()),
            ("time_of_day", "evening") => Some(self.evening()),
            _ if name == Named::Grade.as_str() && value.len() <= 2 => Some(self.grade_named(value)),
            _ => None,
        };
        known.unwrap_or_else(|| self.own(settings, &spelled_out(value)))
    }

    /// A phrase for each want, the times last: "Check-up", "Monday or Friday", "Morning".
    pub fn wants(self, settings: &Settings, wants: &Wants) -> Vec<String> {
        let mut wants: Vec<_> = wants.0.iter().collect();
        wants.sort_by_key(|(name, _)| Wants::OF_THE_START.contains(&name.as_str()));
        let turn = |text: &&String| {
            let of_day = Wants::TIMES_OF_DAY.iter().position(|time| time == text);
            Day::ALL.iter().position(|day| day.as_str() == *text).or(of_day)
        };
        let phrase = |(name, values): (&String, &BTreeSet<String>)| {
            let mut values: Vec<_> = values.iter().collect();
            values.sort_by_key(turn);
            self.any_of(values.into_iter().map(|text| self.attribute_value(settings, name, text)))
        };
        wants.into_iter().map(phrase).collect()
    }
}
