//! The join form as snippets for another site, and the sites that may use them.

use axum::response::Response;
use seatline_core::{Confirm, Role};
use seatline_http::join_form::EmbeddedForm;
use seatline_words::Words;
use serde_json::json;
use url::Url;

use super::ui::{Control, Form, Link, Panel, Posted, Screen, Tone};
use super::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let (path, manager) = ("/staff/lists/{slug}/embed", Need::List(Role::Manager));
    Pages::default().get(path, manager, show_embed).post(path, manager, save_origins)
}

fn screen(request: &StaffRequest) -> Screen {
    let (head, screen) = (request.head(), request.screen("Embed").about("Put the join form on a site of your own."));
    if head.settings.confirm == Confirm::SignIn {
        return screen
            .panel(Panel::default().say("This list takes only people who are signed in, so it has no form to embed."));
    }
    let origins = &head.settings.allowed_origins;
    let sites = Control::area("allowed_origins", "Sites that may show the form")
        .value(origins.join("\n"))
        .hint("One a line, like https://example.com. With and without www are two sites. Once you name any, forms on all others are refused.")
        .attribute("rows", 3)
        .attribute("spellcheck", false);
    let script = request.site.links.absolute(format_args!("/l/{}/embed.js", head.slug));
    let unready = origins
        .is_empty()
        .then_some("Name your site above first. Until then the script shows only a link to the join page.");
    screen.aside([Link::new("Limits and Turnstile", request.at("/protection"))]).panels([
        Panel::new("Allowed sites").form(Form::edit(request.at("/embed")).with([sites]).submit("Save sites")),
        Panel::new("One script tag")
            .say("Paste it where the form should be. It takes on your site's look, answers in place, passes on referral codes and campaigns from the page's address, and keeps up with changes to the form.")
            .call_out(Tone::Warning, unready)
            .code(format!(r#"<script src="{script}" async></script>"#)),
        Panel::new("Plain HTML")
            .say("Yours to restyle. It leads to this list's own pages once sent, and passes on no referral code. Copy it again when you change the form.")
            .code(EmbeddedForm::of(&request.site, Words::of(request.list.settings()), &request.list).to_string()),
    ])
}

async fn show_embed(request: StaffRequest) -> Screen {
    screen(&request)
}

async fn save_origins(request: StaffRequest, Posted(mut answers, key): Posted) -> Response {
    let mut page = screen(&request);
    let saved = async {
        page.merge(&mut answers)?;
        let mut origins: Vec<_> = answers.items("allowed_origins").into_iter().map(origin_of).collect();
        origins.sort();
        origins.dedup();
        request.change_settings(json!({"allowed_origins": origins}), &key).await
    };
    match saved.await {
        Ok(()) => request.done(&request.at("/embed"), "The allowed sites are saved."),
        Err(problem) => page.refused(&answers, problem),
    }
}

/// People paste a page's whole address, or type a bare name. What is neither is left for the rules to refuse.
fn origin_of(typed: String) -> String {
    let url = Url::parse(&if typed.contains("://") { typed.clone() } else { format!("https://{typed}") });
    url.ok()
        .map(|url| url.origin())
        .filter(|origin| origin.is_tuple())
        .map_or(typed, |origin| origin.ascii_serialization())
}
