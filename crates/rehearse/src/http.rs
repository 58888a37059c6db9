//! Just enough HTTP/1.1. The generator often shares its cores with the server, and a general client would cost as
//! much as the requests that it measures.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::str::FromStr;
use std::sync::Arc;

use flate2::bufread::GzDecoder;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use url::{Position, Url};

/// No answer of the API comes near this.
const MOST_BYTES: usize = 64 << 20;

/// Where a server is.
#[derive(Clone)]
pub struct Origin {
    url: Url,
    tls: Option<TlsConnector>,
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_origin = |url: &Url| matches!(url.scheme(), "http" | "https") && &url[Position::BeforePath..] == "/";
        let url = Url::parse(text).ok().filter(is_origin);
        let url = url.ok_or("must be a scheme and host with no path, like https://seats.example.edu")?;
        let tls = (url.scheme() == "https").then(connector).transpose().or(Err("needs TLS, which cannot be set up"))?;
        Ok(Self { url, tls })
    }
}

fn connector() -> Result<TlsConnector, rustls::Error> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let builder = rustls::ClientConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into());
    Ok(Arc::new(builder.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
        .into())
}

impl Origin {
    pub fn url(&self) -> &Url {
        &self.url
    }

    async fn connect(&self) -> io::Result<Box<dyn Stream>> {
        let host = self.url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let stream = TcpStream::connect((host, self.url.port_or_known_default().unwrap_or(80))).await?;
        stream.set_nodelay(true)?;
        let Some(tls) = &self.tls else { return Ok(Box::new(stream)) };
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        Ok(Box::new(tls.connect(name, stream).await?))
    }
}

trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

/// A request's bytes, which are written in this order: `line`, any headers, and `body` or `end`.
pub(crate) struct Request {
    host: String,
    bytes: Vec<u8>,
    body: Vec<u8>,
}

impl Request {
    pub fn line(&mut self, method: &str, path: impl Display) -> &mut Self {
        self.begin(method, path, "accept: application/json")
    }

    /// In place of `line`, as a browser that has signed in would.
    pub fn page(&mut self, method: &str, path: impl Display, session: &str) -> &mut Self {
        let browser =
            "accept: text/html\r\naccept-encoding: gzip\r\naccept-language: en\r\nsec-fetch-site: same-origin";
        self.begin(method, path, browser).header("cookie", format_args!("seatline_session={session}"))
    }

    fn begin(&mut self, method: &str, path: impl Display, headers: &str) -> &mut Self {
        self.bytes.clear();
        let _ = write!(self.bytes, "{method} {path} HTTP/1.1\r\nhost: {}\r\n{headers}\r\n", self.host);
        self
    }

    pub fn bearer(&mut self, token: &str) -> &mut Self {
        self.header("authorization", format_args!("Bearer {token}"))
    }

    pub fn header(&mut self, name: &str, value: impl Display) -> &mut Self {
        let _ = write!(self.bytes, "{name}: {value}\r\n");
        self
    }

    pub fn end(&mut self) {
        self.bytes.extend_from_slice(b"\r\n");
    }

    pub fn json(&mut self, text: impl Display) {
        self.text("application/json", text);
    }

    pub fn form(&mut self, key: u64, fields: impl Display) {
        self.text("application/x-www-form-urlencoded", format_args!("idempotency_key={key}&{fields}"));
    }

    fn text(&mut self, content_type: &str, text: impl Display) {
        let mut body = std::mem::take(&mut self.body);
        body.clear();
        let _ = write!(body, "{text}");
        self.body(content_type, &body);
        self.body = body;
    }

    pub fn body(&mut self, content_type: &str, body: &[u8]) {
        self.header("content-type", content_type).header("content-length", body.len()).end();
        self.bytes.extend_from_slice(body);
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Response<'a> {
    pub status: u16,
    pub body: &'a [u8],
}

impl<'a> Response<'a> {
    /// The request keeps its turn, and sending it again waits for that.
    pub const IN_LINE: u16 = 202;

    /// Empty if it is not text.
    pub fn page(self) -> Cow<'a, str> {
        const GZIP: &[u8] = &[0x1f, 0x8b];
        match self.body.starts_with(GZIP) {
            true => io::read_to_string(GzDecoder::new(self.body)).unwrap_or_default().into(),
            false => str::from_utf8(self.body).unwrap_or_default().into(),
        }
    }
}

/// It connects when it must, and is closed by any failure, including a call that is dropped midway.
pub(crate) struct Connection {
    origin: Origin,
    stream: Option<Box<dyn Stream>>,
    pub request: Request,
    received: Vec<u8>,
}

impl Connection {
    pub fn new(origin: &Origin) -> Self {
        let host = origin.url[Position::BeforeHost..Position::AfterPort].to_owned();
        let request = Request { host, bytes: Vec::new(), body: Vec::new() };
        Self { origin: origin.clone(), stream: None, request, received: Vec::new() }
    }

    /// The bytes of the last request, and of its answer.
    pub fn last_sizes(&self) -> (usize, usize) {
        (self.request.bytes.len(), self.received.len())
    }

    pub fn close(&mut self) {
        self.stream = None;
    }

    pub async fn send(&mut self) -> io::Result<Response<'_>> {
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => self.origin.connect().await?,
        };
        stream.write_all(&self.request.bytes).await?;
        stream.flush().await?;
        self.received.clear();
        let head = loop {
            read_more(&mut stream, &mut self.received).await?;
            if let Some(head) = Head::parse(&self.received)? {
                break head;
            }
        };
        let end = match head.length {
            Some(length) => fill(&mut stream, &mut self.received, head.size.saturating_add(length)).await?,
            None => join_chunks(&mut stream, &mut self.received, head.size).await?,
        };
        self.stream = Some(stream).filter(|_| !head.closes);
        Ok(Response { status: head.status, body: &self.received[head.size..end] })
    }
}

struct Head {
    size: usize,
    status: u16,
    /// `None` if the body comes in chunks.
    length: Option<usize>,
    closes: bool,
}

impl Head {
    fn parse(bytes: &[u8]) -> io::Result<Option<Self>> {
        let mut headers = [httparse::EMPTY_HEADER; 48];
        let mut response = httparse::Response::new(&mut headers);
        let httparse::Status::Complete(size) = response.parse(bytes).map_err(io::Error::other)? else {
            return Ok(None);
        };
        let value = |name| response.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.value);
        let stated = value("content-length").and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
        Ok(Some(Self {
            size,
            status: response.code.unwrap_or_default(),
            length: value("transfer-encoding").is_none().then(|| stated.unwrap_or(0)),
            closes: value("connection").is_some_and(|value| value.eq_ignore_ascii_case(b"close")),
        }))
    }
}

async fn read_more(stream: &mut Box<dyn Stream>, bytes: &mut Vec<u8>) -> io::Result<()> {
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other("the answer is too long"));
    }
    bytes.reserve(4_096);
    if stream.read_buf(bytes).await? == 0 { Err(ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
}

async fn fill(stream: &mut Box<dyn Stream>, bytes: &mut Vec<u8>, length: usize) -> io::Result<usize> {
    bytes.reserve(length.min(MOST_BYTES).saturating_sub(bytes.len()));
    while bytes.len() < length {
        read_more(stream, bytes).await?;
    }
    Ok(length)
}

/// Moves each chunk up to the last, and says where they end.
async fn join_chunks(stream: &mut Box<dyn Stream>, bytes: &mut Vec<u8>, start: usize) -> io::Result<usize> {
    let (mut end, mut next) = (start, start);
    loop {
        let parsed = httparse::parse_chunk_size(&bytes[next..]).map_err(|_| io::Error::other("a chunk has no size"))?;
        let httparse::Status::Complete((prefix, size)) = parsed else {
            read_more(stream, bytes).await?;
            continue;
        };
        let (from, size) = (next + prefix, size.min(2 * MOST_BYTES as u64) as usize);
        next = fill(stream, bytes, from + size + 2).await?;
        if size == 0 {
            return Ok(end);
        }
        bytes.copy_within(from..from + size, end);
        end += size;
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn bodies_are_read_whole_however_they_arrive() {
        let answers = [
            "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello",
            "HTTP/1.1 201 Created\r\ntransfer-encoding: chunked\r\n\r\n2\r\nhe\r\n3;x=y\r\nllo\r\n0\r\n\r\n",
            "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\ncut",
        ];
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut connection = Connection::new(&format!("http://{}", listener.local_addr().unwrap()).parse().unwrap());
        tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            stream.set_nodelay(true).unwrap();
            for answer in answers {
                assert!(stream.read(&mut [0; 512]).await.unwrap() > 0);
                for byte in answer.bytes() {
                    stream.write_all(&[byte]).await.unwrap();
                    tokio::task::yield_now().await;
                }
            }
        });
        connection.request.line("GET", "/").end();

        for status in [200, 201] {
            let response = connection.send().await.unwrap();
            assert_eq!((response.status, response.body), (status, &b"hello"[..]));
        }
        assert_eq!(connection.send().await.unwrap_err().kind(), ErrorKind::UnexpectedEof);
    }
}
