//! Entering a cancelled slot, and seeing whom it will go to before it does.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use seatline_app::{Done, Preview, Saved, pools};
use seatline_core::PoolId;
use seatline_core::input::tidy;
use seatline_core::{Attribute, Entry, Invalid, PoolSpec, Scalar, Seats, Wants};
use seatline_engine::{Described, Error};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::english::counted;
use seatline_words::{ENGLISH, english};

use super::{about, show_reception, waiting};
use crate::StaffRequest;
use crate::entries::called;
use crate::shown::{self, SHOWN_AS};
use crate::ui::{Answers, Control, Form, Panel, Posted, Screen, Tone};

const CONFIRMED: &str = "confirmed";
/// How many of those who would be asked next are shown.
const UNDERSTUDIES: usize = 5;

/// What patients may want of a slot, other than its time.
fn attributes(request: &StaffRequest) -> BTreeMap<String, Vec<String>> {
    let mut menu = request.list.menu(request.site.engine.now()).0;
    menu.retain(|name, _| !Wants::OF_THE_START.contains(&name.as_str()));
    menu
}

pub(super) fn form(request: &StaffRequest) -> Form {
    let attribute = |(name, values): (String, Vec<String>)| {
        let options = values.iter().map(|value| (value, english::attribute_value(&name, value)));
        Control::checkboxes(Wants::path(&name), english::attribute(&name), options)
            .hint("Tick all that it could be used for.")
    };
    (Form::post(request.at("/reception")))
        .with([Control::instant("starts_at", "When", &request.head().time_zone, None).required()])
        .with(attributes(request).into_iter().map(attribute))
        .with([Control::text("title", "With whom, or where").hint("For staff. Patients are told only the time.")])
        .submit("See who gets it")
}

fn read(request: &StaffRequest, answers: &Answers) -> Result<PoolSpec, Invalid> {
    let zone = &request.head().time_zone;
    let start = answers.require_instant("starts_at", zone)?;
    if start <= request.site.engine.now() {
        return Err(Invalid::new("starts_at", "must not be in the past"));
    }
    // Staff who may not see a slot's type can see its code, so that says only when it is.
    let stem = zone.rules().to_datetime(start.timestamp()).strftime("%F-%H%M").to_string();
    let mut codes = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}")));
    let code = codes.find(|code| request.list.pool_by_code(code).is_none()).unwrap_or_default();
    let mut spec = PoolSpec::new(code, Some(Seats::ONE));
    (spec.starts_at, spec.title) = (Some(start), tidy("title", answers.string("title"))?);
    for (name, offered) in attributes(request) {
        let field = Wants::path(&name);
        let ticked = offered.into_iter().filter(|value| answers.all(&field).any(|ticked| ticked == value));
        let ticked: Vec<_> = ticked.map(Scalar::Text).collect();
        if !ticked.is_empty() {
            spec.attributes.insert(name, Attribute::Many(ticked));
        } else if request.list.settings().requires(&name) {
            return Err(Invalid::new(field, "needs at least one tick"));
        }
    }
    Ok(spec)
}

/// The first of them holds it, and any others are asked too.
fn asked(slot: &Done<Saved<PoolId>>) -> Vec<Arc<Entry>> {
    let holder = slot.list.entries().find(|entry| entry.granted.contains(&slot.value.id));
    holder.into_iter().chain(holder.into_iter().flat_map(|holder| slot.list.also_asked(holder.id))).cloned().collect()
}

fn names(patients: &[Described]) -> String {
    ENGLISH.all_of(patients.iter().map(called))
}

async fn preview(request: &StaffRequest, spec: PoolSpec, answers: &Answers) -> Result<Screen> {
    let (engine, start) = (&request.site.engine, spec.starts_at);
    let made = request.preview().run(pools::create(spec))?;
    let (after, slot) = (&made.list, made.list.pool(made.value.id));
    let first = engine.describe(after, asked(&made)).await?;
    let rest =
        engine.describe(after, after.line(Some(slot.id), None, UNDERSTUDIES).into_iter().cloned().collect()).await?;

    let (title, button) = match first.first() {
        Some(_) if first.len() > 1 => (format!("This slot is put to {}", names(&first)), "Offer it"),
        Some(_) => (format!("This slot goes to {}", names(&first)), "Offer it"),
        None if rest.is_empty() => ("This slot suits nobody who is waiting".into(), "Keep it open"),
        None => ("This slot will not be offered by itself".into(), "Keep it open"),
    };
    let offer = first.first().and_then(|first| first.entry.offer.as_deref());
    let terms = match offer {
        Some(offer) => {
            let told = offer.announce_at.map_or("at once".into(), |time| format!("at {}", request.when(time)));
            let until = request.when(offer.deadline);
            if offer.is_held() {
                format!("They are told {told}, and have until {until} to answer, or longer if the message is delayed.")
            } else if offer.is_unreached() {
                format!("No message can reach them, so phone them by {until}.")
            } else {
                format!("They are told {told}, and have until {until} to answer.")
            }
        }
        None if !first.is_empty() => "They are booked in at once, and told.".into(),
        None if rest.is_empty() => "It goes to the first patient to join whom it suits.".into(),
        None => "Offers are on hold, or it begins before quiet hours end. You can invite someone by hand.".into(),
    };
    let twins = request.list.open_pools(engine.now()).into_iter().filter(|pool| pool.spec.starts_at == start).count();
    let twins = (twins > 0).then(|| format!("The list already has {} at this time.", counted(twins, "slot")));
    let when = start.map(|start| ENGLISH.when(request.head().time_zone.at(start)));
    let what: Vec<_> = when.into_iter().chain([about(slot)]).filter(|words| !words.is_empty()).collect();
    let typed = answers.pairs().filter(|(name, _)| ![CONFIRMED, SHOWN_AS].contains(name));
    let named = shown::digest(first.iter().map(|first| &first.entry));
    let form = Form::post(&request.path).hiding(typed.chain([(CONFIRMED, "yes"), (SHOWN_AS, &named)]));
    let queue =
        |heading: &str, line: &[_]| (!line.is_empty()).then(|| Panel::new(heading).table(waiting(request, line)));
    Ok((request.screen(title).within("Reception", &request.path).about(what.join(" · ")))
        .panel(
            Panel::bare().call_out(Tone::Warning, twins).say(terms).form(form.submit(button).or_back_to(&request.path)),
        )
        .panels(queue("First", &first))
        .panels(queue(if first.is_empty() { "It suits" } else { "Next, if they do not take it" }, &rest)))
}

async fn enter(request: &StaffRequest, answers: &Answers, key: &Key) -> Result<Response> {
    let spec = read(request, answers)?;
    if !answers.flag(CONFIRMED) {
        return Ok(preview(request, spec, answers).await?.into_response());
    }
    let (engine, actor, tried) = (request.site.engine.clone(), request.actor(), pools::create(spec.clone()));
    let as_shown = shown::still(answers, SHOWN_AS, move |list| {
        let made = Preview::of(&engine, list, actor).run(tried.clone());
        shown::digest(&made.as_ref().map(asked).unwrap_or_default())
    });
    let made = match request.caller(key).run(pools::create(spec.clone()).only_if(as_shown)).await {
        Err(Error::Changed) => {
            let mut request = request.clone();
            request.refresh().await?;
            return Ok(preview(&request, spec, answers).await?.refused(answers, Error::Changed.into()));
        }
        made => made?,
    };
    let news = match &request.site.engine.describe(&made.list, asked(&made)).await?[..] {
        [] => "The slot is open.".into(),
        [holder] => format!("The slot has gone to {}.", called(holder)),
        several => format!("The slot has been put to {}. The first to accept gets it.", names(several)),
    };
    Ok(request.done(&request.path, news))
}

pub(super) async fn enter_slot(request: StaffRequest, Posted(answers, key): Posted) -> Result<Response> {
    match enter(&request, &answers, &key).await {
        Ok(response) => Ok(response),
        Err(problem) => Ok(show_reception(request).await?.refused(&answers, problem)),
    }
}
