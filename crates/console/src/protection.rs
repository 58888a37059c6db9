//! A list's limits, its threshold for a burst of referrals, and Turnstile.

use axum::response::Response;
use seatline_core::Confirm;
use seatline_core::{Object, Role, Settings};
use seatline_http::body::Key;
use seatline_http::problem::Result;

use super::ui::{Answers, Control, Form, Panel, Posted, Screen};
use super::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let (path, manager) = ("/staff/lists/{slug}/protection", Need::List(Role::Manager));
    Pages::default().get(path, manager, show_protection).post(path, manager, save_protection)
}

/// Its setting, value, label and hint.
type Limit = (&'static str, Option<u32>, &'static str, &'static str);

fn all_limits(settings: &Settings) -> [Limit; 5] {
    [
        (
            "limit_per_ip",
            settings.limit_per_ip,
            "Signups a minute from one network",
            "A campus or a venue's wifi is one network with everyone behind it, so keep this high.",
        ),
        (
            "limit_unconfirmed_per_ip",
            settings.limit_unconfirmed_per_ip,
            if settings.sends_confirmations() {
                "Unconfirmed signups a day from one network"
            } else {
                "Signups an hour from one network"
            },
            "This keeps one visitor from mailing strangers or filling the line. Whoever confirms no longer counts.",
        ),
        (
            "limit_per_address",
            settings.limit_per_address,
            "Tries an hour with one email address or phone number",
            "Each network is counted apart. However high this is, an address gets only a few unanswered messages.",
        ),
        (
            "limit_per_account",
            settings.limit_per_account,
            "Changes a minute by one signed-in student",
            "Students are never limited by their network.",
        ),
        (
            "referral_burst",
            settings.referral_burst.map(u32::from),
            "Referrals by one person in ten minutes",
            "Friends beyond this still join, but count only once you approve them.",
        ),
    ]
}

/// Those that anything on this list can run into.
fn limits(settings: &Settings) -> impl Iterator<Item = Limit> {
    let has_students = settings.confirm == Confirm::SignIn;
    all_limits(settings).into_iter().filter(move |(name, ..)| match *name {
        "limit_per_account" => has_students,
        "referral_burst" => settings.spots_per_referral > 0,
        _ => !has_students,
    })
}

fn control((name, value, label, hint): Limit) -> Control {
    Control::of("number", name, label).maybe(value).hint(hint).attribute("min", 1)
}

pub(super) fn controls(settings: &Settings) -> [Control; 5] {
    all_limits(settings).map(control)
}

fn screen(request: &StaffRequest) -> Screen {
    let settings = request.list.settings();
    let turnstile = Control::check("turnstile", "Check guests with Cloudflare Turnstile", settings.turnstile).hint(
        match request.site.turnstile {
            Some(_) => "Guests will need JavaScript, and their browsers will contact Cloudflare. Copy any plain HTML form again.",
            None => "This does nothing until the server is started with --turnstile-site-key and --turnstile-secret.",
        },
    );
    let form =
        Form::edit(request.at("/protection")).with(limits(settings).map(control)).with([turnstile]).submit("Save");
    request
        .screen("Protection")
        .about("Whoever goes over a limit is asked to wait. Leave one blank to have none.")
        .panel(Panel::default().form(form))
}

async fn show_protection(request: StaffRequest) -> Screen {
    screen(&request)
}

async fn save_protection(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;
        save(&request, &answers, &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.at("/protection"), "Saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}

async fn save(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<()> {
    let mut settings = Object::from_iter([("turnstile".into(), answers.flag("turnstile").into())]);
    for (name, ..) in limits(request.list.settings()) {
        settings.insert(name.into(), answers.whole::<u32>(name)?.into());
    }
    request.change_settings(settings.into(), key).await
}
