//! Several nodes, and the servers that they depend on, in good times and bad. Every test here starts real servers of
//! its own, and is ignored unless asked for.

mod agreement;
mod connecting;
mod failover;
mod homes;
mod limits;
mod load;
mod outages;
mod stalls;
mod starting;
mod surge;
