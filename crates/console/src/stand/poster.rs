//! A sheet to print and put by the door.

use askama::Template;
use axum::http::StatusCode;
use axum::response::Response;
use seatline_http::page::{Frame, render};
use seatline_words::Words;

use crate::StaffRequest;

#[derive(Template)]
#[template(path = "console/poster.html")]
struct Poster<'a> {
    frame: Frame,
    request: &'a StaffRequest,
    /// The list's own, since guests read it.
    words: Words,
    address: String,
    /// A phone could not reach the address in the code.
    is_local: bool,
}

pub(super) async fn show_poster(request: StaffRequest) -> Response {
    let (head, links) = (request.head(), &request.site.links);
    let address = links.absolute(format_args!("/l/{}", head.slug));
    let poster = Poster {
        frame: Frame { brand: None, ..Frame::for_staff(head, "Poster") },
        request: &request,
        words: Words::of(&head.settings),
        address: address.trim_start_matches("https://").to_owned(),
        is_local: matches!(links.public_url().host_str(), Some("localhost" | "127.0.0.1" | "[::1]")),
    };
    render(StatusCode::OK, &poster)
}
