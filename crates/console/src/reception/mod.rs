//! A clinic's front desk: cancelled slots, the offers of them, and who is waiting.

mod slot;

use std::collections::HashMap;
use std::sync::Arc;

use crate::attention;
use seatline_core::ActionKind;
use seatline_core::{Attribute, Entry, List, Named, Pool, PoolId, Role, Status};
use seatline_engine::Described;
use seatline_http::problem::Result;
use seatline_words::english::{counted, grouped};
use seatline_words::{ENGLISH, english};

use super::entries::called;
use super::ui::{Cell, Link, Panel, Screen, Table, Tone};
use super::{Need, Pages, StaffRequest, pools};

const SHOWN: usize = 50;

pub(super) fn pages() -> Pages {
    let host = Need::List(Role::Host);
    Pages::default().get("/staff/lists/{slug}/reception", host, show_reception).post(
        "/staff/lists/{slug}/reception",
        host,
        slot::enter_slot,
    )
}

/// Those who have let so many offers lapse that someone should ask whether they still want one.
fn missers(list: &List) -> Vec<Arc<Entry>> {
    let is_watched = list.settings().alert_after_misses.is_some();
    list.entries().take_while(|_| is_watched).filter(|entry| list.has_missed_too_many(entry)).cloned().collect()
}

/// For the overview.
pub(super) fn warning(list: &List) -> Option<String> {
    let (count, run) = (missers(list).len(), list.settings().alert_after_misses?);
    let who = if count == 1 { "1 person has".into() } else { format!("{} people have", grouped(count)) };
    (count > 0)
        .then(|| format!("{who} missed {} or more. Ask whether they still want to wait.", counted(run.into(), "offer")))
}

async fn show_reception(request: StaffRequest) -> Result<Screen> {
    let (list, engine) = (&*request.list, &request.site.engine);
    let slots: Vec<_> = list.open_pools(engine.now()).into_iter().take(SHOWN).collect();
    let holds = |entry: &&Arc<Entry>| slots.iter().any(|slot| entry.offered().contains(&slot.id));
    let holders = engine.describe(list, list.entries().filter(holds).cloned().collect()).await?;
    let missers = engine.describe(list, missers(list).into_iter().take(SHOWN).collect()).await?;
    let line = engine.describe(list, list.line(None, None, SHOWN).into_iter().cloned().collect()).await?;

    let is_untyped = !list.settings().options.contains_key(Named::AppointmentType.as_str());
    let untyped = is_untyped.then_some(
        "No appointment types are listed, so patients can ask only for those of the open slots. \
         A manager can list them under Form, then Choices and tiers.",
    );
    let paused = list.settings().paused.then_some("The list is paused, so slots are not offered until it is resumed.");
    let mut alerts = Panel::bare().live("alerts").call_out(Tone::Warning, paused.into_iter().chain(untyped));
    if !missers.is_empty() {
        alerts = alerts.call_out(Tone::Warning, warning(list)).table(missed(&request, &missers));
    }
    let more =
        (list.total_waiting() > SHOWN).then(|| Link::new("Everyone waiting", request.at("/entries?status=waiting")));
    Ok((request.screen("Reception").aside([Link::new("Add a patient", request.at("/entries/new"))]))
        .panel(alerts)
        .panels(attention::replies(&request).await?)
        .panel(Panel::new("Enter a cancelled slot").form(slot::form(&request)))
        .panel(Panel::new("Coming slots").live("slots").table(coming(&request, &slots, &holders)))
        .panel(Panel::new("Waiting").live("waiting").table(waiting(&request, &line).more(more))))
}

/// Their name, and how to reach them.
fn patient(request: &StaffRequest, described: &Described) -> Cell {
    let (contact, name) = (&described.contact, called(described));
    let reach = contact.phone.as_ref().map(ToString::to_string).or(contact.email.as_ref().map(ToString::to_string));
    Cell::text(&name).to(request.entry_page(described.entry.id)).note(reach.filter(|reach| *reach != name))
}

fn action_link(request: &StaffRequest, label: &str, kind: ActionKind, entry: &Entry) -> Cell {
    Cell::text(label).to(request.at(format_args!("/entries/act?do={kind}&chosen={}", entry.id)))
}

fn missed(request: &StaffRequest, missers: &[Described]) -> Table {
    let row = |one: &Described| {
        [
            patient(request, one),
            Cell::count(one.entry.lapses),
            action_link(request, "Take off the list", ActionKind::Cancel, &one.entry),
        ]
    };
    Table::new(["Patient", "Offers missed", "If they no longer need it"], "").rows(missers.iter().map(row))
}

/// "Check-up or Vaccination · Dr Rao".
fn about(pool: &Pool) -> String {
    let attribute = |(name, values): (&String, &Attribute)| {
        ENGLISH.any_of(values.values().iter().map(|value| english::attribute_value(name, &value.to_string())))
    };
    pool.spec.attributes.iter().map(attribute).chain(pool.spec.title.clone()).collect::<Vec<_>>().join(" · ")
}

fn coming(request: &StaffRequest, slots: &[&Pool], holders: &[Described]) -> Table {
    let mut by_slot: HashMap<PoolId, Vec<&Described>> = HashMap::new();
    for holder in holders {
        holder.entry.offered().iter().for_each(|slot| by_slot.entry(*slot).or_default().push(holder));
    }
    let rows = slots.iter().flat_map(|slot| {
        let holders = by_slot.remove(&slot.id).unwrap_or_default();
        let is_free = holders.is_empty() || request.list.available(slot.id).is_none_or(|free| free.0 > 0);
        holders.into_iter().map(Some).chain(is_free.then_some(None)).map(move |holder| {
            let when = slot.spec.starts_at.map_or_else(|| slot.spec.label(), |start| request.when(start));
            let when = Cell::text(when).to(pools::page_of(request, slot.id)).note(Some(about(slot)));
            [when].into_iter().chain(standing(request, slot, holder))
        })
    });
    Table::new(
        ["Slot", "State", "Patient", "If they say yes", "If they say no"],
        "No slots are coming up. Enter one above.",
    )
    .rows(rows)
}

fn standing(request: &StaffRequest, slot: &Pool, holder: Option<&Described>) -> [Cell; 4] {
    let blank = Cell::default;
    let Some(holder) = holder else {
        let why = match request.list.counts(slot.id).waiting {
            0 => "It suits nobody who is waiting.",
            _ if !request.list.settings().grants_automatically() => "It is kept for the line.",
            _ => "Everyone whom it suits has passed on it, or cannot be told in time.",
        };
        return [Cell::badge("Free", Tone::Plain).note(Some(why)), blank(), blank(), blank()];
    };
    let entry = &holder.entry;
    match entry.offer.as_ref().filter(|_| entry.status == Status::Invited) {
        Some(offer) => {
            let until = request.when(offer.deadline);
            let (state, note) = match (offer.channel, offer.announce_at) {
                (None, _) if offer.is_unreached() => {
                    ("Not reached", format!("No message got through, so phone them by {until}."))
                }
                (_, Some(time)) if offer.is_held() => {
                    ("Offered", format!("They are told at {}. Their time to answer begins then.", request.when(time)))
                }
                _ if offer.is_held() => {
                    ("Held", "Its message has not gone out, so their time to answer has not begun.".into())
                }
                _ => ("Offered", format!("Until {until}")),
            };
            [
                Cell::badge(state, Tone::Warning).note(Some(note)),
                patient(request, holder),
                action_link(request, "Accept", ActionKind::Accept, entry),
                action_link(request, "Decline", ActionKind::Decline, entry),
            ]
        }
        None => [Cell::badge("Booked", Tone::Good), patient(request, holder), blank(), blank()],
    }
}

fn waiting(request: &StaffRequest, line: &[Described]) -> Table {
    let row = |one: &Described| {
        let entry = &one.entry;
        let urgency =
            request.list.settings().tier_name(entry.tier).map_or_else(|| format!("Tier {}", entry.tier), str::to_owned);
        let urgency = match request.role >= Role::Manager {
            true => action_link(request, &urgency, ActionKind::Tier, entry),
            false => Cell::text(urgency),
        };
        let wanted = entry.wants_shown_to(request.role).map(|wanted| english::wants(&wanted)).unwrap_or_default();
        let wanted = if wanted.is_empty() { "Any slot".into() } else { wanted.join(" · ") };
        let before = entry
            .ask
            .instead_of
            .and_then(|held| held.before)
            .map(|start| format!("Before their booking on {}", request.when(start)));
        [
            patient(request, one),
            urgency,
            Cell::text(wanted).note(before),
            Cell::text(request.when(entry.signup_time)),
            Cell::count(entry.lapses),
        ]
    };
    Table::new(["Patient", "Urgency", "Wants", "Since", "Missed"], "Nobody is waiting.").rows(line.iter().map(row))
}
