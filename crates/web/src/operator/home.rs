//! The front page, which in a demo is the tour.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::records;
use seatline_core::Object;
use seatline_http::page::{Choice, Frame, Notice, render};
use seatline_http::problem::Result;
use seatline_http::request::Query;
use seatline_http::{Demo, Shared};
use seatline_words::ENGLISH;

#[derive(Template)]
#[template(path = "tour.html")]
struct TourPage<'a> {
    frame: Frame,
    demo: &'a Demo,
}

/// A sign-in link works once, so each showing of the tour has its own.
async fn with_new_sign_in_link(site: &Shared, mut demo: Demo) -> Demo {
    let (slug, id) = demo.student;
    let prefix = format!("/l/{slug}/sign-in/");
    if let Ok(list) = site.engine.list(slug).await.map(|handle| handle.state())
        && let Some(student) = list.current_student(id)
        && let Some(stop) = demo.stops.iter_mut().find(|stop| stop.path.starts_with(&prefix))
    {
        let url = site.links.sign_in_url(list.head(), student, site.engine.now());
        stop.path = url.replacen(&site.links.absolute(""), "", 1);
    }
    demo
}

pub(super) async fn show_home(State(site): State<Shared>, query: Result<Query<Object>>) -> Result<Response> {
    match records::list_at_root(&site.engine).await {
        Ok(Some(slug)) => seatline_pages::join_page(&site, &slug, &query?.0).await,
        _ => Ok(own_page(site).await),
    }
}

async fn own_page(site: Shared) -> Response {
    match &site.demo {
        Some(demo) => {
            let demo = &with_new_sign_in_link(&site, demo.clone()).await;
            render(StatusCode::OK, &TourPage { frame: Frame::plain("Seatline demo"), demo })
        }
        None if matches!(site.engine.accounts().has_staff().await, Ok(false)) => Notice::plain(
            ENGLISH,
            "Seatline is running",
        )
        .say("To join a list, use the link that its organiser gave you.")
        .say(
            "If this is your site, it printed a link when it started, in its terminal or log. That makes your account.",
        )
        .offer(Choice::link("Set up", "/staff/sign-in").quietly())
        .into_response(),
        // A list is public only to those who are given its address, so none is named here.
        None => Notice::plain(ENGLISH, "Seatline is running")
            .say("To join a list, use the link that its organiser gave you.")
            .offer(Choice::link("Staff sign-in", "/staff").quietly())
            .into_response(),
    }
}
