//! The core's rules, driven through its public interface as the engine drives them.

mod dice;
mod harness;
mod reply;
mod rows;

mod addresses;
mod audit;
mod choices;
mod combinations;
mod cost;
mod courses;
mod delivery;
mod draws;
mod drip;
mod erasure;
mod fields;
mod groups;
mod holds;
mod joining;
mod limits;
mod messages;
mod offers;
mod order;
mod outlook;
mod passes;
mod phones;
mod pools;
mod presets;
mod referrals;
mod search;
mod stand;
mod steps;
mod strict;
mod submissions;
mod swaps;
mod windows;
