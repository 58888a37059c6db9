//! Someone's own account.

use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use seatline_core::{Invalid, SignInRule};
use seatline_engine::accounts::Proof;
use seatline_http::problem::Result;
use seatline_words::english::capitalised;

use super::entrance::{AtTheDoor, as_typed, new_password_control, throttled};
use super::password::FORGOTTEN;
use super::sessions::SESSIONS;
use super::sign_in::signed_out;
use crate::gate::{FACTORS, session_cookie};
use crate::ui::{Cell, Control, Form, Link, Panel, Posted, Screen};
use crate::{Member, Need, Pages};

pub(super) const ACCOUNT: &str = "/staff/account";
const PASSWORD: &str = "/staff/account/password";
const SIGN_OUT: &str = "/staff/account/sign-out";

pub(super) fn pages() -> Pages {
    Pages::default()
        .get(ACCOUNT, Need::Account, async |member: Member| screen(&member))
        .post(ACCOUNT, Need::Account, rename)
        .post(PASSWORD, Need::Account, change_password)
        .post(SIGN_OUT, Need::Account, sign_out_everywhere)
}

fn screen(member: &Member) -> Screen {
    let staff = &member.staff;
    let name = Control::text("name", "Name").hint("It goes on the record of what you do.").value(&staff.name);
    let details = Panel::new("Details")
        .facts([
            ("Email address", Cell::text(staff.email.as_str())),
            ("Role on the whole site", Cell::maybe(staff.role.map(|role| capitalised(role.as_str())))),
        ])
        .form(Form::post(ACCOUNT).with([name.required().attribute("autocomplete", "name")]).submit("Save name"));
    let current = Control::of("password", "current", "Current password").attribute("autocomplete", "current-password");
    let password = match staff.password_hash {
        _ if member.visit.rule == SignInRule::SingleSignOn => Panel::new("Password").say("This site takes none."),
        Some(_) => Panel::new("Password").form(
            Form::post(PASSWORD)
                .with([current.required(), new_password_control("New password")])
                .submit("Change password"),
        ),
        None => Panel::new("Password").say("You have none.").links([Link::new("Get a link that sets one", FORGOTTEN)]),
    };
    let sessions = Panel::new("Other browsers")
        .say("A sign-in lasts two weeks. If you have left one open somewhere, end them all, including this one.")
        .links([Link::new("See where you are signed in", SESSIONS)])
        .form(Form::post(SIGN_OUT).submit("Sign out everywhere"));
    let factors = Panel::new("Second factor")
        .say("With a passkey or an authenticator app, your password alone lets nobody in.")
        .links([Link::new("Manage second factors", FACTORS)]);
    member.screen("Your account").panels([details.half(), password.half(), factors.half(), sessions.half()])
}

async fn rename(member: Member, Posted(answers, _): Posted) -> Response {
    match member.site.engine.accounts().rename_staff(&member.staff, answers.text("name").unwrap_or_default()).await {
        Ok(()) => member.done(ACCOUNT, "Your name is saved."),
        Err(error) => screen(&member).refused(&answers, error.into()),
    }
}

async fn change_password(member: Member, AtTheDoor(visitor): AtTheDoor, Posted(answers, _): Posted) -> Response {
    let (current, new) = (as_typed(&answers, "current"), as_typed(&answers, "password"));
    let problem = match member.site.engine.accounts().change_password(&visitor, &member.staff, current, new).await {
        Ok(Proof::Right(session)) => {
            let done = member.done(ACCOUNT, "Your password is changed, and your other browsers are signed out.");
            return (session_cookie(&member.site, &session), done).into_response();
        }
        Ok(Proof::Wrong) => Invalid::new("current", "is not your password").into(),
        Ok(Proof::Throttled) => throttled(),
        Err(error) => error.into(),
    };
    screen(&member).refused(&answers, problem)
}

async fn sign_out_everywhere(member: Member, headers: HeaderMap) -> Result<Response> {
    member.site.engine.accounts().sign_out_everywhere(member.staff.id).await?;
    Ok(signed_out(&member, &headers))
}
