//! The front page, which in a demo is the tour.

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_core::Email;

use crate::Shared;
use crate::page::{Choice, Frame, Notice, render};

#[derive(Clone, Debug)]
pub struct Demo {
    pub stops: Vec<DemoStop>,
    /// Shell commands to try, each with a line that says what it does.
    pub commands: Vec<(&'static str, String)>,
    /// The account that anyone may enter the console as.
    pub owner: Email,
}

#[derive(Clone, Debug)]
pub struct DemoStop {
    pub title: &'static str,
    pub about: &'static str,
    pub path: String,
}

#[derive(Template)]
#[template(path = "tour.html")]
struct TourPage<'a> {
    frame: Frame,
    demo: &'a Demo,
}

pub(super) async fn show_home(State(site): State<Shared>) -> Response {
    match &site.demo {
        Some(demo) => render(StatusCode::OK, &TourPage { frame: Frame::plain("Seatline demo"), demo }),
        None if matches!(site.engine.has_staff().await, Ok(false)) => Notice::new(None, "Seatline is running")
            .say("To join a list, use the link that its organiser gave you.")
            .say("If this is your site, it printed a link when it started, in its terminal or log. That makes your account.")
            .offer(Choice::link("Set up", "/staff/sign-in").quietly())
            .into_response(),
        // A list is public only to those who are given its address, so none is named here.
        None => Notice::new(None, "Seatline is running")
            .say("To join a list, use the link that its organiser gave you.")
            .offer(Choice::link("Staff sign-in", "/staff").quietly())
            .into_response(),
    }
}
