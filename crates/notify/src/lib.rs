//! Seatline's outbox workers and email.
