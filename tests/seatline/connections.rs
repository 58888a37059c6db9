//! Clients that are slow, greedy or not speaking HTTP.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::harness::{Database, Server, Site, TIMEOUT, eventually};

pub const PROBE: &str = "GET /healthz HTTP/1.1\r\nhost: test\r\n\r\n";

pub fn send(server: &Server, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).expect("a connection");
    stream.set_read_timeout(Some(TIMEOUT)).expect("a timeout");
    stream.write_all(text.as_bytes()).expect("a request is sent");
    stream
}

/// Empty if the server closes without an answer.
pub fn status_of(stream: &mut TcpStream) -> String {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).map_or_else(|_| String::new(), |()| String::from_utf8_lossy(&start[9..]).into())
}

#[test]
fn headers_that_trickle_in_are_cut_off() {
    let database = Database::new();
    let server = Server::start(&database, &["--header-timeout", "1s"]);
    let started = Instant::now();
    let mut stream = send(&server, "GET /healthz HTTP/1.1\r\nx-slow: ");
    stream.set_read_timeout(Some(Duration::from_millis(100))).unwrap();

    eventually("the server to hang up", || {
        let heard = stream.write_all(b"z").and_then(|()| stream.read(&mut [0; 64]));
        (!heard.is_err_and(|error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut))).then_some(())
    });

    assert!(started.elapsed() >= Duration::from_secs(1));
    server.client().get("/healthz").is(200);
}

#[test]
fn connections_over_the_limit_are_told_to_try_again() {
    let database = Database::new();
    // With so long a timeout, only their clients end the connections that are held.
    let server = Server::start(&database, &["--max-connections", "3", "--header-timeout", "10m"]);
    let admitted = || {
        let mut stream = send(&server, PROBE);
        (status_of(&mut stream) == "200").then_some(stream)
    };
    let mut held: Vec<_> = (0..3).map(|_| eventually("a free connection", admitted)).collect();

    let reply = server.client().get("/healthz");
    reply.is_problem(503, "overloaded");
    assert_eq!(reply.header("retry-after"), "1");

    held.pop();
    eventually("the freed connection", admitted);
}

#[test]
fn a_body_is_bounded_whether_or_not_its_length_is_declared() {
    let site = Site::spawn();
    let launch = site.list("launch");
    let post =
        |rest: &str| send(&site.server, &format!("POST /l/{}/join HTTP/1.1\r\nhost: test\r\n{rest}", launch.slug));
    let chunks = format!("1000\r\n{}\r\n", "a".repeat(0x1000)).repeat(17);

    assert_eq!(status_of(&mut post(&format!("transfer-encoding: chunked\r\n\r\n{chunks}0\r\n\r\n"))), "413");
    assert_eq!(status_of(&mut post("content-length: 99999999999\r\n\r\n")), "413");
    assert_eq!(status_of(&mut post("content-length: 70000\r\nexpect: 100-continue\r\n\r\n")), "413");

    let mut cut_short = post("content-length: 99\r\n\r\nemail=ann@example.org");
    cut_short.shutdown(Shutdown::Write).unwrap();
    assert!(["400", ""].contains(&status_of(&mut cut_short).as_str()));
    assert!(launch.entries("").is_empty());
}

#[test]
fn a_file_that_is_said_to_be_too_large_is_refused_before_it_is_sent() {
    let site = Site::spawn();
    let (slug, dana) = (site.list("launch").slug, site.console("Dana", "owner"));
    let (name, session) = dana.browser.cookies.borrow()[0].clone();
    let announce = |path: String, headers: String| {
        let length = 600 << 20;
        send(
            &site.server,
            &format!("POST {path} HTTP/1.1\r\nhost: test\r\n{headers}\r\ncontent-length: {length}\r\n\r\n"),
        )
    };

    let by_key = announce(format!("/api/v1/lists/{slug}/import"), format!("authorization: Bearer {}", site.key));
    let by_form = announce(
        format!("/staff/lists/{slug}/files?csrf={}", dana.csrf),
        format!("cookie: {name}={session}\r\ncontent-type: multipart/form-data; boundary=edge"),
    );

    assert_eq!([by_key, by_form].each_mut().map(status_of), ["413", "413"]);
}

#[test]
fn oversized_headers_and_nonsense_are_refused_and_the_server_carries_on() {
    let site = Site::spawn();

    let oversized = format!("GET /healthz HTTP/1.1\r\nx-big: {}\r\n\r\n", "a".repeat(70_000));
    // Closing with the rest unread may reset the connection before the refusal is seen.
    assert!(["431", ""].contains(&status_of(&mut send(&site.server, &oversized)).as_str()));
    assert_eq!(status_of(&mut send(&site.server, "\u{1}\u{2} hello\r\n\r\n")), "400");

    site.guest.get("/healthz").is(200);
}
