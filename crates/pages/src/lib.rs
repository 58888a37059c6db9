//! The pages that guests, students, instructors and advisers see.

mod faculty;
mod guest;
mod sign_in;
mod student;

use axum::Router;
pub use guest::join_page;
use seatline_http::{Routes, Shared};
pub use sign_in::{arrive, way_out};

/// Those that other programs may use too, and so are in the OpenAPI document.
pub fn documented_routes() -> Routes {
    guest::routes().merge(sign_in::routes())
}

pub fn student_routes() -> Router<Shared> {
    student::routes().merge(faculty::routes()).layer(axum::middleware::from_fn(student::busy::finish))
}
