//! What keeps a list's form and its referrals from being misused.

mod holds;
mod honeypot;
mod limits;
mod origins;
mod turnstile;

use serde_json::json;

use crate::harness::{Client, List, Reply, Site, address};

pub const BEHIND_A_PROXY: [&str; 2] = ["--trusted-proxy", "10.0.0.0/8,127.0.0.1"];

fn behind_a_proxy() -> Site {
    Site::start_with(&BEHIND_A_PROXY)
}

/// A guest, as the proxy passes them on.
pub fn visitor(list: &List, ip: &str) -> Client {
    list.public.with_header("x-forwarded-for", ip)
}

pub fn join(guest: &Client, name: &str) -> Reply {
    guest.post("/join", json!({"email": address(name)}))
}
