//! One entry: how it stands, what can be done to it, and how it got there.

use crate::{applications, attention};
use seatline_app::records;
use seatline_core::{EntryId, List, Role, Status, answer_text};
use seatline_engine::Described;
use seatline_http::percent::encoded;
use seatline_http::problem::{Problem, Result};
use seatline_http::request::Path;
use seatline_words::english::{capitalised, grouped};
use seatline_words::{ENGLISH, english};
use serde_json::Value;

use super::action;
use super::{Names, called, labels, named, status_badge, timeline};
use crate::glossary::spoken;
use crate::messages::reach;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Screen, Tone};
use crate::up_next::why_waiting;
use crate::{StaffRequest, languages};

/// An entry with more events than this is a much-referring one, and its latest are of most use.
const MOST_EVENTS: usize = 200;
/// An answer of up to this many bytes leads to the others who gave it.
const LONGEST_SOUGHT: usize = 60;

pub(super) async fn show_entry(request: StaffRequest, path: Path, answers: Answers) -> Result<Screen> {
    let (engine, list_id) = (&request.site.engine, request.head().id);
    let id = path.last.parse().ok().and_then(EntryId::new).ok_or_else(|| Problem::not_found("entry"))?;
    let (list, (mut entries, events)) = (records::entry_with_events(engine, &request.handle, id)).await?;
    let entry = entries.pop().ok_or_else(|| Problem::not_found("entry"))?;
    let described =
        engine.describe(&list, vec![entry.into()]).await?.pop().ok_or_else(|| Problem::not_found("entry"))?;
    let entry = &described.entry;

    let actions = action::buttons(request.role).filter(|(_, button)| (button.suits)(&list, entry));
    let actions = actions
        .map(|(kind, button)| Link::new(button.label, request.at(format_args!("/entries/act?do={kind}&chosen={id}"))));
    let erase = (request.role >= Role::Manager && !entry.is_erased())
        .then(|| Link::new("Erase their data", request.at(format_args!("/entries/{id}/erase"))));
    let edit =
        (request.role >= Role::Host && !entry.is_erased()).then(|| Link::new("Edit", format!("{}/edit", request.path)));
    let change = (request.role >= Role::Host && super::request::is_changeable(&list, entry))
        .then(|| Link::new("Change their request", format!("{}/request", request.path)));
    let related = entry.referrer.into_iter().map(|other| (list_id, other));
    let names = Names::of(&request, related.collect()).await?;
    let obstacles = list
        .obstacles(entry, engine.now())
        .into_iter()
        .map(|refusal| format!("Passed over: {}", ENGLISH.refusal(&refusal)));
    let shown = &events[events.len().saturating_sub(MOST_EVENTS)..];
    let cut = (shown.len() < events.len())
        .then(|| format!("These are the latest {MOST_EVENTS} of {} events.", grouped(events.len())));
    Ok((request.screen(called(&described)).within("Entries", request.at("/entries")))
        .panel(
            Panel::bare()
                .call_out(Tone::Warning, obstacles.chain(reach::warning(entry)))
                .links(change.into_iter().chain(actions).chain(erase)),
        )
        .panels(attention::dead_address(&request, &list, entry.person, &request.path).filter(|_| !entry.is_erased()))
        .panels(applications::verdict_panel(&request, &described))
        .panel(Panel::new("Standing").half().facts(standing(&request, &list, &names, &described)))
        .panel(Panel::new("Details").half().aside(edit).facts(details(&request, &list, &described).await?))
        .panel(Panel::new("Timeline").call_out(Tone::Plain, cut).table(timeline(&request, &list, shown).await?))
        .panel(reach::messages_panel(&request, entry).await?)
        .panel(earlier(&request, id, &answers).await?))
}

fn standing(
    request: &StaffRequest,
    list: &List,
    names: &Names,
    Described { entry, annotations, .. }: &Described,
) -> Vec<(&'static str, Cell)> {
    let linked = |words: &str, id| Cell::text(words).to(request.entry_page(id));
    let (draw, number) = list.tie_breaker(entry).unzip();
    let unless_zero = |number: i64| Cell::maybe(Some(number).filter(|number| *number != 0));
    let wants = entry.wants_shown_to(request.role).map(|wanted| english::wants(&wanted)).unwrap_or_default();
    let (held, running) = match entry.offer.as_ref().filter(|_| entry.status == Status::Invited) {
        Some(offer) if offer.is_held() => (Some("Begins when they are reached"), None),
        offer => (None, offer.map(|offer| request.when(offer.deadline))),
    };
    let is_unreached = entry.offer.as_ref().is_some_and(|offer| offer.is_unreached());
    vec![
        (
            "Status",
            status_badge(entry.status).note(annotations.end_reason.as_ref().filter(|_| !entry.status.is_live())),
        ),
        (
            "Position",
            Cell::maybe(list.position(entry).map(|position| format!("#{}", grouped(position))))
                .note(list.wait_reason(entry).map(why_waiting)),
        ),
        ("Time to answer", Cell::maybe(held)),
        (if is_unreached { "Tell them by" } else { "Must answer by" }, Cell::maybe(running)),
        ("For", Cell::maybe((list.pool_count() > 1).then(|| labels(list, entry.pools())))),
        ("Wants", Cell::text(wants.join("\n"))),
        ("Party of", Cell::maybe(Some(entry.ask.party_size).filter(|size| size.0 > 1))),
        ("Order of arrival", Cell::text(grouped(entry.id.get()))),
        ("Tier", Cell::maybe(named::tier_name(list.settings(), entry.tier))),
        ("Weight", Cell::maybe(annotations.details.weight)),
        ("Shares a draw number", Cell::maybe(annotations.details.shares_draw.map(|_| "Asked to"))),
        ("Number drawn", Cell::maybe(number.map(grouped)).note(draw.map(|draw| format!("In draw {draw}")))),
        ("Boost", unless_zero(entry.boost.into()).note(annotations.boost_reason.as_ref())),
        ("Referrals", unless_zero(entry.referral_count.into())),
        ("Referred by", entry.referrer.map(|id| linked(names.get(list.head().id, id), id)).unwrap_or_default()),
        ("Replaces", entry.replaces.map(|id| linked("Their earlier entry", id)).unwrap_or_default()),
    ]
}

async fn details(
    request: &StaffRequest,
    list: &List,
    Described { entry, contact, annotations, .. }: &Described,
) -> Result<Vec<(String, Cell)>> {
    let (details, settings) = (&annotations.details, list.settings());
    let student = list
        .student_of(entry.person)
        .filter(|_| !entry.is_erased())
        .map(|student| Cell::text(&student.id).to(request.at(format_args!("/students/{}", entry.person))));
    let utm = details.utm.clone().unwrap_or_default();
    let campaign: Vec<_> =
        [utm.source, utm.medium, utm.campaign, utm.term, utm.content].into_iter().flatten().collect();
    let is_unsubscribed = list.person(entry.person).is_some_and(|person| person.unsubscribed);
    let declines_texts = list.person(entry.person).is_some_and(|person| person.declines_texts);
    let known = [
        ("Student", student.unwrap_or_default()),
        ("Name", Cell::maybe(contact.name.as_ref())),
        ("Applicant", Cell::maybe(contact.applicant.as_ref())),
        (
            "Email",
            Cell::maybe(contact.email.as_ref().map(|email| email.as_str()))
                .note(is_unsubscribed.then_some("Unsubscribed")),
        ),
        ("Phone", reach::phone(request, contact).await?),
        ("Texts", Cell::maybe((contact.phone.is_some() && declines_texts).then_some("Not agreed to"))),
        ("Language", Cell::maybe(contact.language.as_ref().map(languages::name))),
        ("Signed up", Cell::text(request.when(entry.signup_time))),
        (
            "Entered by",
            Cell::text(capitalised(&request.name_of(entry.entered_by).await?)).note(annotations.entry_reason.as_ref()),
        ),
        ("Source", Cell::maybe(details.source.as_ref())),
        ("Campaign", Cell::text(campaign.join(" / "))),
        (
            "Consent",
            details
                .consent
                .as_ref()
                .map(|consent| Cell::text(request.when(consent.at)).note(consent.text.as_ref()))
                .unwrap_or_default(),
        ),
        ("Referral code", Cell::maybe(settings.takes_referrals().then_some(entry.code))),
    ];
    let mut metadata = details.metadata.clone().unwrap_or_default();
    settings.redact(&mut metadata, request.role);
    let answers = metadata.into_iter().map(|(key, value)| {
        let cell = Cell::text(in_words(&value));
        let cell = match answer_text(&value).filter(|text| text.len() <= LONGEST_SOUGHT && !text.contains('\n')) {
            Some(text) => cell.to(request.at(format_args!("/entries?key={}&value={}", encoded(&key), encoded(&text)))),
            None => cell,
        };
        (settings.field(&key).map_or_else(|| spoken(&key), |field| field.label.clone()), cell)
    });
    Ok(known
        .into_iter()
        .map(|(label, cell)| (label.to_owned(), cell))
        .chain(named::facts(list, entry, details, request.role))
        .chain(answers)
        .collect())
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(flag) => if *flag { "Yes" } else { "No" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key}: {}", in_words(value))).collect::<Vec<_>>().join("\n")
        }
    }
}

async fn earlier(request: &StaffRequest, id: EntryId, answers: &Answers) -> Result<Panel> {
    let zone = &request.head().time_zone;
    let at = answers.instant("at", zone)?;
    let answer = match at {
        Some(at) => {
            let standing = match request.site.engine.standing_at(&request.handle, id, at).await? {
                None => "were not on this list yet".to_owned(),
                Some((_, Some(position))) => format!("were #{} in line", grouped(position)),
                Some((Status::Waiting, None)) => "were waiting for the draw".to_owned(),
                Some((status, None)) => format!("were not in line: their status was {status}"),
            };
            Some(format!("On {} they {standing}.", ENGLISH.when(zone.at(at))))
        }
        None => None,
    };
    let form = Form::get(format!("{}#earlier", request.path)).named("earlier").inline();
    let form = form.with([Control::instant("at", "Date and time", zone, at).required()]).or("Look back", "look");
    Ok(Panel::new("Position at an earlier time").form(form).call_out(Tone::Plain, answer))
}
