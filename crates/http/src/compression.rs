//! Compressing answers.

use std::cell::RefCell;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use flate2::{Compress, Compression, FlushCompress, Status};

use crate::request::header_text;

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    let mut codings = header_text(headers, &header::ACCEPT_ENCODING).split(',');
    codings.any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, "q=1"));
        name.trim().eq_ignore_ascii_case("gzip")
            && weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() != Ok(0.0))
    })
}

/// At the quickest level, which leaves a fifth of a page. Each thread keeps its tables, as making them costs more than
/// using them.
pub fn gzip(bytes: &[u8]) -> Bytes {
    thread_local!(static ENCODER: RefCell<Compress> = RefCell::new(Compress::new_gzip(Compression::fast(), 15)));
    ENCODER.with_borrow_mut(|encoder| {
        encoder.reset();
        let mut packed = Vec::with_capacity(bytes.len() / 3 + 64);
        loop {
            let rest = &bytes[encoder.total_in() as usize..];
            match encoder.compress_vec(rest, &mut packed, FlushCompress::Finish).expect("any bytes can be compressed") {
                Status::StreamEnd => return packed.into(),
                Status::Ok | Status::BufError => packed.reserve(packed.len()),
            }
        }
    })
}

/// Says how a body is encoded, and that this depends on what was accepted.
pub fn describe(headers: &mut HeaderMap, is_gzipped: bool) {
    headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if is_gzipped {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
}

/// For a page that was rendered whole. Any other answer is left as it is.
pub async fn gzipped(response: Response) -> Response {
    let headers = response.headers();
    if !header_text(headers, &header::CONTENT_TYPE).starts_with("text/html")
        || headers.contains_key(header::CONTENT_ENCODING)
    {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let page = axum::body::to_bytes(body, usize::MAX).await.expect("a page is in memory");
    describe(&mut parts.headers, true);
    parts.headers.remove(header::CONTENT_LENGTH);
    Response::from_parts(parts, Body::from(gzip(&page)))
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn any_bytes_come_back_as_they_were_however_often_the_encoder_is_used() {
        let noise: Vec<_> =
            (0..100_000_u32).map(|n| (n.wrapping_mul(2_654_435_761).rotate_left(n % 31) >> 7) as u8).collect();
        for bytes in [&b""[..], &noise, &[b'a'; 50_000], b"x"] {
            let mut unpacked = Vec::new();
            flate2::read::GzDecoder::new(&gzip(bytes)[..]).read_to_end(&mut unpacked).expect("gzip");
            assert_eq!(unpacked, bytes);
        }
    }

    #[test]
    fn gzip_is_used_only_where_it_is_accepted() {
        for (header, is_accepted) in
            [("gzip, deflate, br", true), ("br, GZIP;q=0.5", true), ("gzip;q=0", false), ("br", false), ("", false)]
        {
            let headers = HeaderMap::from_iter([(header::ACCEPT_ENCODING, HeaderValue::from_static(header))]);
            assert_eq!(accepts_gzip(&headers), is_accepted, "{header}");
        }
    }
}
