//! Signing students in to their pages.

mod cookie;
mod origin;
mod paths;
mod session;

pub(crate) use session::Session;
