//! What guests and students read, in each language.

mod choosing;
mod folder;
mod own_texts;
mod pseudo;
mod scenes;
mod snapshots;
mod tour;
