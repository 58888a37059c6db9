//! Seatline's HTTP API and pages.
