//! Adding and removing one's own second factors.

use askama::Template;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use data_encoding::HEXLOWER;
use fast_qr::QRBuilder;
use fast_qr::convert::svg::SvgBuilder;
use seatline_core::{FactorKind, Time};
use seatline_engine::accounts::{NewApp, Passkeys};
use seatline_engine::{Admission, random};
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::counted;
use serde_json::Value;

use super::entrance::as_typed;
use super::own::ACCOUNT;
use super::sessions::{hash_in, when};
use crate::gate::{FACTORS, HOME};
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table, Tone};
use crate::{Member, Need, Pages};

const APP: &str = "/staff/account/factors/app";
const PASSKEY: &str = "/staff/account/factors/passkey";
const RECOVERY: &str = "/staff/account/factors/recovery";

pub(super) fn pages() -> Pages {
    Pages::asking_again()
        .get(FACTORS, Need::Newcomer, async |member: Member| screen(&member).await)
        .get(APP, Need::Newcomer, async |member: Member| app_screen(&member, &HEXLOWER.encode(&random::<16>())))
        .post(APP, Need::Newcomer, add_app)
        .post(PASSKEY, Need::Newcomer, add_passkey)
        .post("/staff/account/factors/passkey/challenge", Need::Newcomer, challenge)
        .post(RECOVERY, Need::Account, renew_recovery_codes)
        .post("/staff/account/factors/{id}/remove", Need::Account, remove)
}

pub(super) fn passkeys(member: &Member) -> Result<Passkeys> {
    let why = "Passkeys need the site's public URL to be a name with https, or localhost.";
    Passkeys::at(&member.site.links.absolute("/")).ok_or_else(|| Problem::malformed(why))
}

async fn screen(member: &Member) -> Result<Screen> {
    let all = member.site.engine.accounts().factors_of(member.staff.id).await?;
    let (codes, factors): (Vec<_>, Vec<_>) = all.into_iter().partition(|factor| factor.kind == FactorKind::Recovery);
    let rows = factors.iter().map(|factor| {
        [
            Cell::text(&factor.name),
            Cell::text(if factor.kind == FactorKind::App { "Authenticator app" } else { "Passkey" }),
            when(factor.created_at),
            Cell::button("Remove", format!("{FACTORS}/{}/remove", HEXLOWER.encode(&factor.hash))),
        ]
    });
    let name = Control::text("name", "Name").value("My passkey").required();
    let passkey =
        Panel::new("Passkey").say("Your device asks for your fingerprint, face or PIN. A false site cannot use it.");
    let passkey = match passkeys(member) {
        Ok(_) => passkey.form(Form::post(PASSKEY).named("add-passkey").with([name]).submit("Add a passkey")),
        Err(_) => passkey.say("It can be added once this site has a name of its own, with https."),
    };
    let app = Panel::new("Authenticator app")
        .say("An app on your phone shows a new code every 30 seconds.")
        .links([Link::new("Add an app", APP)]);
    let recovery = (!factors.is_empty()).then(|| {
        Panel::new("Recovery codes")
            .say(format!("You have {} left. Making new ones ends those.", counted(codes.len(), "code")))
            .form(Form::post(RECOVERY).hiding([("seen", member.site.engine.now().millis())]).submit("Make new codes"))
    });
    let about = match member.visit.admission {
        Admission::MustAddFactor => "This site requires a second factor. Add one to go on.",
        _ => "Once you have one, every sign-in asks for it, after a password reset too.",
    };
    Ok((member.screen("Second factors").within("Your account", ACCOUNT).about(about))
        .panel(Panel::bare().table(Table::new(["Name", "Kind", "Added", "Action"], "You have none yet.").rows(rows)))
        .panels([passkey.half(), app.half()].into_iter().chain(recovery)))
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div class="key-code" role="img" aria-label="QR code of the key">{{ svg|safe }}</div>"#
)]
struct KeyCode {
    svg: String,
}

fn app_screen(member: &Member, nonce: &str) -> Screen {
    let key = NewApp::new(member.site.links.secret(), &member.visit, nonce).key();
    let uri = format!("otpauth://totp/Seatline:{}?secret={key}&issuer=Seatline", encoded(member.staff.email.as_str()));
    let svg = QRBuilder::new(uri).build().map(|code| SvgBuilder::default().to_str(&code)).unwrap_or_default();
    let code = Control::text("code", "The code that it shows")
        .attribute("autocomplete", "one-time-code")
        .attribute("inputmode", "numeric");
    let form = Form::post(APP)
        .hiding([("nonce", nonce)])
        .with([Control::text("name", "Name").value("My phone").required(), code.required()]);
    (member.screen("Add an authenticator app").within("Second factors", FACTORS))
        .panel(
            Panel::new("1. Scan this with the app").embed(&KeyCode { svg }).say("Or type this key:").code(key).half(),
        )
        .panel(Panel::new("2. Check that it works").form(form.submit("Add the app")).half())
}

fn added(member: &Member, codes: &[String]) -> Response {
    if codes.is_empty() {
        return member.done(FACTORS, "That is done. If you have not saved your recovery codes, make new ones below.");
    }
    let panel = Panel::default()
        .call_out(Tone::Warning, ["Print these or keep them in a password manager now. They cannot be shown again."])
        .code(codes.join("\n"))
        .links([Link::new("I have saved them", HOME).main()]);
    (member
        .screen("Your recovery codes")
        .about("Your second factor is on. If you lose it, each of these stands in for it once."))
    .panel(panel)
    .with_status(StatusCode::CREATED)
    .into_response()
}

fn name(answers: &Answers) -> &str {
    answers.text("name").unwrap_or_default()
}

async fn add_app(member: Member, Posted(answers, _): Posted) -> Response {
    let nonce = as_typed(&answers, "nonce");
    let app = NewApp::new(member.site.links.secret(), &member.visit, nonce);
    match member.site.engine.accounts().add_app(&member.visit, &app, name(&answers), as_typed(&answers, "code")).await {
        Ok(codes) => added(&member, &codes),
        Err(error) => app_screen(&member, nonce).refused(&answers, error.into()),
    }
}

async fn challenge(member: Member) -> Result<Json<Value>> {
    Ok(Json(member.site.engine.accounts().ask_for_new_passkey(passkeys(&member)?, &member.visit).await?))
}

async fn add_passkey(member: Member, Posted(answers, _): Posted) -> Result<Response> {
    let (accounts, answer) = (member.site.engine.accounts(), as_typed(&answers, "passkey"));
    Ok(match accounts.add_passkey(passkeys(&member)?, &member.visit, name(&answers), answer).await {
        Ok(codes) => added(&member, &codes),
        Err(error) => screen(&member).await?.refused(&answers, error.into()),
    })
}

async fn renew_recovery_codes(member: Member, Posted(answers, _): Posted) -> Result<Response> {
    let seen_at = Time::from_millis(answers.require("seen")?);
    Ok(added(&member, &member.site.engine.accounts().renew_recovery_codes(member.staff.id, seen_at).await?))
}

async fn remove(member: Member, path: Path) -> Result<Response> {
    Ok(match member.site.engine.accounts().remove_factor(&member.visit, hash_in(&path)?).await {
        Ok(()) => member.done(FACTORS, "It is removed."),
        Err(error) => screen(&member).await?.refused(&Answers::default(), error.into()),
    })
}
