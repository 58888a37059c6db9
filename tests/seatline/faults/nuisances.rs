//! Clients that take a connection and never give it back.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::harness::{PATIENCE, Site, eventually};

const CONNECTIONS: usize = 48;
const OF_EACH_KIND: usize = 8;
pub const FLAGS: &[&str] = &["--max-connections", "48", "--header-timeout", "3s"];

fn send(site: &Site, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(site.server.address()).expect("a connection");
    stream.set_read_timeout(Some(PATIENCE)).expect("a timeout");
    stream.write_all(text.as_bytes()).expect("a request is sent");
    stream
}

/// They fall silent before a request, within its head, within its body, and with more to read than any buffer holds.
pub fn connect(site: &Site) -> Vec<TcpStream> {
    let half_a_body =
        "POST /l/launch-1/join HTTP/1.1\r\nhost: test\r\ncontent-length: 99\r\n\r\nemail=half@example.org";
    let never_read = "GET /api/v1/openapi.json HTTP/1.1\r\nhost: test\r\n\r\n".repeat(200);
    let kinds = ["", "GET /healthz HTTP/1.1\r\nho", half_a_body, &never_read];
    kinds.iter().flat_map(|text| [text; OF_EACH_KIND]).map(|text| send(site, text)).collect()
}

/// Takes more connections at once than there would be if any one kind still had theirs.
pub fn are_all_dropped(site: &Site) {
    let admitted = |_| {
        let (mut stream, mut start) = (send(site, "GET /healthz HTTP/1.1\r\nhost: test\r\n\r\n"), [0; 12]);
        stream.read_exact(&mut start).ok().filter(|()| start.ends_with(b"200")).map(|()| stream)
    };
    eventually("their connections to be free", || {
        (0..=CONNECTIONS - OF_EACH_KIND).map(admitted).collect::<Option<Vec<_>>>()
    });
}
