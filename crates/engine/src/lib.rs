//! Seatline's batching writer, published state and timers.
