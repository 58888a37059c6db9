//! What guests and students read, in each language.

mod scenes;
mod snapshots;
mod tour;
