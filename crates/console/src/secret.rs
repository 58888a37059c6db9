//! Asking the owner to save the site's secret. No page shows it, since it would foretell a draw.

use axum::response::Response;
use seatline_app::records;
use seatline_core::Role;
use seatline_http::problem::Result;

use super::ui::{Control, Form, Link, Panel, Posted, Screen, Tone};
use super::{Member, Need, Pages};

const PATH: &str = "/staff/secret";
const HEALTH: &str = "/staff/health";
const WHY: &str = "Every guest's link and student's sign-in is made from it, and a plain backup does not hold it. If \
                   this server's disk is lost, those links stop working.";

pub(super) fn pages() -> Pages {
    let owner = Need::Site(Role::Owner);
    Pages::default().get(PATH, owner, show_secret).post(PATH, owner, confirm_secret)
}

/// `None` once the secret is saved.
pub(super) async fn reminder(member: &Member) -> Result<Option<Panel>> {
    if member.site.demo.is_some() || records::is_secret_saved(&member.site.engine).await? {
        return Ok(None);
    }
    let panel = Panel::new("Save the site's secret").call_out(Tone::Warning, [format!("It has not been saved. {WHY}")]);
    Ok(Some(if member.staff.role == Some(Role::Owner) {
        panel.links([Link::new("Save the secret", PATH)])
    } else {
        panel.say("Ask an owner of the site to save it.")
    }))
}

/// As one word for a shell.
fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

fn screen(member: &Member) -> Screen {
    let copy = Control::of("password", "secret", "Your saved copy")
        .hint("Paste it from where you saved it, to check that it is right. It is not stored.")
        .required()
        .attribute("autocomplete", "off");
    let panel = match &member.site.secret_file {
        Some(file) => Panel::default()
            .say("On the server, the secret is the file named “secret” in the data folder. This prints it:")
            .code(format!("cat {}", quoted(&file.display().to_string()))),
        None => Panel::default().say("The server is given the secret as it starts, by a flag or by SEATLINE_SECRET."),
    };
    let panel = panel
        .say("Keep a copy apart from the server and its backups, such as in a password manager.")
        .form(Form::post(PATH).with([copy]).submit("Check my copy"))
        .say("Or have backups encrypted. Those hold the secret, so nothing more is needed. Start the server with:")
        .code("--backup-to FOLDER \\\n--encrypt-to PUBLIC_KEY");
    member.screen("Save the site's secret").within("Health", HEALTH).about(WHY).panel(panel)
}

async fn show_secret(member: Member) -> Screen {
    screen(&member)
}

async fn confirm_secret(member: Member, Posted(answers, _): Posted) -> Response {
    let (site, copy) = (&member.site, answers.text("secret").unwrap_or_default());
    match site.engine.confirm_secret_saved(member.actor(), site.links.secret(), copy).await {
        Ok(()) => member.done(HEALTH, "Your copy of the secret is right."),
        Err(error) => screen(&member).refused(&answers, error.into()),
    }
}
