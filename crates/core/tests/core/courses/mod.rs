//! The rules of a term. Its clock starts on Monday 11 January 2027 at 09:00 UTC.

mod campus;

mod accounts;
mod advising;
mod alternatives;
mod calendar;
mod cancelling;
mod cart;
mod cases;
mod clashes;
mod credits;
mod cross_listing;
mod entrance;
mod grades;
mod links;
mod openings;
mod overrides;
mod petitions;
mod planning;
mod plans_at_random;
mod promotion;
mod registrar;
mod requirements;
mod reserves;
mod rings;
mod syncing;
mod together;
