//! What a list holds about people, and why.

use seatline_core::{Datum, Settings};

use crate::Words;

impl Words {
    /// Its name, and why it is usually held.
    pub fn datum(self, datum: Datum) -> (String, String) {
        match datum {
            Datum::Email => (self.ask_email(), self.datum_email_purpose()),
            Datum::Phone => (self.ask_phone(), self.datum_phone_purpose()),
            Datum::Name => (self.ask_name(), self.datum_name_purpose()),
            Datum::Applicant => (self.ask_applicant(), self.datum_applicant_purpose()),
            Datum::AccessibilityNeeds => (self.ask_needs(), self.datum_needs_purpose()),
            Datum::Application => (self.datum_application(), self.datum_application_purpose()),
            Datum::Record => (self.datum_record(), self.datum_record_purpose()),
            Datum::Consent => (self.datum_consent(), self.datum_consent_purpose()),
            Datum::IpHash => (self.datum_ip_hash(), self.datum_ip_hash_purpose()),
            Datum::Notes => (self.datum_notes(), self.datum_notes_purpose()),
            Datum::Language => (self.datum_language(), self.datum_language_purpose()),
            Datum::Request => (self.datum_request(), self.datum_request_purpose()),
            Datum::Source => (self.datum_source(), self.datum_source_purpose()),
        }
    }

    /// Why this list holds it.
    pub fn purpose(self, settings: &Settings, datum: Datum) -> String {
        settings.purposes.get(&datum).map_or_else(|| self.datum(datum).1, |own| self.own(settings, own))
    }
}
