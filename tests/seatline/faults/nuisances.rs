//! Clients that take a connection and never give it back.

use std::net::TcpStream;

use crate::connections::{PROBE, send, status_of};
use crate::harness::{Site, eventually};

const CONNECTIONS: usize = 48;
const OF_EACH_KIND: usize = 8;
pub const FLAGS: &[&str] = &["--max-connections", "48", "--header-timeout", "3s"];

/// They fall silent before a request, within its head, within its body, and with more to read than any buffer holds.
pub fn connect(site: &Site) -> Vec<TcpStream> {
    let half_a_body =
        "POST /l/launch-1/join HTTP/1.1\r\nhost: test\r\ncontent-length: 99\r\n\r\nemail=half@example.org";
    let never_read = "GET /api/v1/openapi.json HTTP/1.1\r\nhost: test\r\n\r\n".repeat(200);
    let kinds = ["", "GET /healthz HTTP/1.1\r\nho", half_a_body, &never_read];
    kinds.iter().flat_map(|text| [text; OF_EACH_KIND]).map(|text| send(&site.server, text)).collect()
}

/// Takes more connections at once than there would be if any one kind still had theirs.
pub fn are_all_dropped(site: &Site) {
    let admitted = |_| {
        let mut stream = send(&site.server, PROBE);
        (status_of(&mut stream) == "200").then_some(stream)
    };
    eventually("their connections to be free", || {
        (0..=CONNECTIONS - OF_EACH_KIND).map(admitted).collect::<Option<Vec<_>>>()
    });
}
