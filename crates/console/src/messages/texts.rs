//! How a list uses texts: whom it texts, what is left of the day's allowance, and what each text says.

use axum::response::Response;
use seatline_core::{GuestField, MessageKind, Region, Role};
use seatline_http::Site;
use seatline_http::problem::Result;
use seatline_notify::templates::described;
use seatline_notify::texts::{Length, Usage, words};
use seatline_words::Words;
use seatline_words::english::grouped;
use serde_json::json;

use crate::ui::{Cell, Control, Form, Panel, Posted, Screen, Table, Tone};
use crate::{Need, Pages, StaffRequest};

pub(super) fn pages() -> Pages {
    let manager = Need::List(Role::Manager);
    Pages::default().get("/staff/lists/{slug}/texts", manager, show).post("/staff/lists/{slug}/texts", manager, save)
}

fn spent(usage: Usage) -> Option<&'static str> {
    if usage.is_spent() {
        Some("The site has sent all of today's texts. Until midnight UTC, only email goes out.")
    } else {
        usage.has_room_only_for_offers().then_some("What is left of the site's texts for today is kept for offers.")
    }
}

/// What keeps this list's texts from going out, if it has any to send.
pub(crate) async fn trouble(request: &StaffRequest) -> Result<Option<String>> {
    let (site, settings) = (&request.site, request.list.settings());
    let trouble = match site.texts.twilio() {
        Some(_) if settings.asks_for(GuestField::Phone) => spent(site.texts.usage().await?),
        None if site.delivers_mail && settings.phone_may_stand_alone(false) => {
            Some("No text provider is set, so guests who give only a phone number get no messages.")
        }
        _ => None,
    };
    Ok(trouble.map(str::to_owned))
}

/// The site's provider and allowance, which all its lists share.
pub(crate) async fn provider_panel(site: &Site, heading: &str) -> Result<Panel> {
    let panel = Panel::new(heading).half();
    if site.texts.twilio().is_none() {
        let instead = match site.delivers_mail {
            true => "Guests are emailed instead, where they gave an address.",
            false => "They wait in the outbox, where you can read them.",
        };
        let flags = "Whoever runs the server can give it a Twilio account, with --twilio-account-sid.";
        return Ok(panel.call_out(Tone::Warning, [format!("No texts are being sent. {instead}")]).say(flags));
    }
    let usage = site.texts.usage().await?;
    let today = format!("{} of {}", grouped(usage.count.total()), grouped(usage.cap));
    let split = format!("Offers: {}. Everything else: {}.", grouped(usage.count.offers), grouped(usage.count.others));
    Ok(panel
        .call_out(Tone::Warning, spent(usage))
        .facts([("Provider", Cell::text("Twilio")), ("Sent today by the site", Cell::text(today).note(Some(split)))])
        .say("To hear of STOP and START, give Twilio this address for incoming messages:")
        .code(site.links.absolute("/sms/inbound")))
}

fn form(request: &StaffRequest) -> Form {
    let (head, settings) = (request.head(), request.list.settings());
    let channels = [("sms", "A text, and email if that fails"), ("email", "Email")];
    let countries: Vec<_> = settings.sms_countries.iter().map(ToString::to_string).collect();
    let by_zone = Region::of(&head.time_zone);
    let controls = [
        Control::menu("channel", "Someone who gave both an address and a number gets", channels)
            .value(settings.channel),
        Control::text("region", "Country of local numbers")
            .maybe(settings.region)
            .hint(format!("A two-letter code, such as GB. Blank follows the time zone, and so means {by_zone}.")),
        Control::text("sms_countries", "Countries that may be texted")
            .value(countries.join(", "))
            .hint("Such as US, CA. Blank is the country above only. Texts abroad can cost many times more."),
    ];
    Form::edit(request.at("/texts")).with(controls).submit("Save")
}

async fn show(request: StaffRequest) -> Result<Screen> {
    let (site, head, language) = (&request.site, request.head(), Words::of(request.list.settings()));
    let own = words::own(&site.engine, head).await?;
    let kinds = MessageKind::ALL.iter().filter(|kind| words::suits(head, **kind) || own.has(**kind));
    let rows = kinds.map(|&kind| {
        let sample = |source: &str| words::preview(&site.links, language, head, kind, source, site.engine.now()).ok();
        let (sample, whose) = match own.get(kind, language).and_then(|own| sample(own)) {
            Some(sample) => (sample, Cell::badge("Yours", Tone::Good)),
            None => {
                (sample(&words::default(language, head, kind)).unwrap_or_default(), Cell::badge("Default", Tone::Plain))
            }
        };
        [
            Cell::text(described(kind).0).to(request.at(format_args!("/texts/{kind}"))),
            Cell::maybe(sample.lines().next()),
            Cell::count(Length::of(&sample).segments),
            whose,
        ]
    });
    let when_empty = "This list's form asks for no phone number. Add that question, and its texts appear here.";
    Ok(request
        .screen("Texts")
        .about("Whom this list texts, and what it says to them.")
        .panel(Panel::new("Whom to text").half().form(form(&request)))
        .panel(provider_panel(site, "Sending").await?)
        .panel(Panel::bare().table(Table::new(["Message", "Says", "Segments", "Words"], when_empty).rows(rows))))
}

async fn save(request: StaffRequest, Posted(mut answers, key): Posted) -> Result<Response> {
    let mut page = show(request.clone()).await?;
    if let Err(conflict) = page.merge(&mut answers) {
        return Ok(page.refused(&answers, conflict));
    }
    let countries = answers.text("sms_countries").unwrap_or_default().split([',', ' ']);
    let settings = json!({
        "channel": answers.text("channel"),
        "region": answers.text("region"),
        "sms_countries": countries.filter(|code| !code.is_empty()).collect::<Vec<_>>(),
    });
    Ok(match request.change_settings(settings, &key).await {
        Ok(()) => request.done(&request.at("/texts"), "Saved."),
        Err(problem) => page.refused(&answers, problem),
    })
}
