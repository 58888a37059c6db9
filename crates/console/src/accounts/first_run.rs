//! Making a site's first account, from the link that the server printed.

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use seatline_app::records;
use seatline_core::Email;
use seatline_http::Shared;
use seatline_http::problem::Result;
use seatline_http::request::Path;

use super::entrance::{SIGN_IN, as_typed, email_control, enter, new_password_control};
use crate::ui::{Control, Form, Link, Panel, Posted, Screen, Tone};
use crate::{Need, Pages};

pub(super) fn pages() -> Pages {
    let path = "/staff/setup/{token}";
    Pages::default().get(path, Need::Nothing, show_setup).post(path, Need::Nothing, set_up)
}

/// In place of the sign-in page, while there is nobody to sign in.
pub(super) fn directions() -> Screen {
    let panel = Panel::default()
        .say("When the server started, it printed a link that makes the first account. Look in its terminal or log.")
        .say("That link works for an hour. For a new one, restart the server, or run this where it runs:")
        .code("seatline staff add --email you@example.com --name You");
    Screen::outside("Set up Seatline", SIGN_IN).about("This site has no staff yet.").panel(panel)
}

fn screen(token: &str, is_secret_saved: bool) -> Screen {
    let next = (!is_secret_saved).then_some(
        "Next, save the site's secret. Guests' links are made from it, and a plain backup does not hold it.",
    );
    let path = format!("/staff/setup/{token}");
    let name = Control::text("name", "Your name").required().attribute("autocomplete", "name");
    let form =
        Form::post(&path).with([name.attribute("autofocus", ""), email_control(), new_password_control("Password")]);
    Screen::outside("Welcome to Seatline", path)
        .about("Make the first account. It owns the site, and can add everyone else.")
        .panel(Panel::default().form(form.submit("Create account")).call_out(Tone::Plain, next))
}

fn spent() -> Screen {
    let panel = Panel::default()
        .say("It has expired, or the site has already been set up.")
        .links([Link::new("Continue", SIGN_IN).main()]);
    Screen::outside("This link no longer works", "").panel(panel).with_status(StatusCode::NOT_FOUND)
}

async fn show_setup(State(site): State<Shared>, path: Path) -> Result<Screen> {
    let is_open = site.engine.accounts().is_first_run_link(site.links.secret(), &path.last).await?;
    Ok(if is_open { screen(&path.last, records::is_secret_saved(&site.engine).await?) } else { spent() })
}

async fn set_up(State(site): State<Shared>, path: Path, Posted(answers, _): Posted) -> Result<Response> {
    let (secret, token) = (site.links.secret(), &path.last);
    if !site.engine.accounts().is_first_run_link(secret, token).await? {
        return Ok(spent().into_response());
    }
    let is_secret_saved = records::is_secret_saved(&site.engine).await?;
    let attempt = async {
        let (name, email): (String, Email) = (answers.require("name")?, answers.require("email")?);
        let session =
            site.engine.accounts().set_up(secret, token, email.clone(), &name, as_typed(&answers, "password")).await?;
        Ok(enter(&site, &email, &session, None))
    };
    Ok(attempt.await.unwrap_or_else(|problem| screen(token, is_secret_saved).refused(&answers, problem)))
}
