//! Seatline's schema, migrations and database access.
