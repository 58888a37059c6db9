//! A restaurant in the middle of a busy evening, with the hours before it to learn its waits from.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use seatline_core::{
    Action, Actor, Command, Contact, Details, Entry, EntryId, List, Preset, Seats, Signup, Status, Time, Who,
};
use seatline_engine::{Engine, ListHandle, NewList, Purpose};
use seatline_http::Site;
use serde_json::{Value, json};

use crate::config::Config;

const SLUG: &str = "osteria";
const ACTOR: Actor = Actor::CommandLine;
/// Less than the longest stay, so that the site's own timers find nothing due meanwhile.
const EVENING_MINUTES: u64 = 330;
const TURN_MINUTES: u64 = 5;
const NAMES: [&str; 13] =
    ["Amara", "Bruno", "Chen", "Dalia", "Emeka", "Freya", "Gita", "Hugo", "Ines", "Jonas", "Keiko", "Luca", "Mina"];
const SIZES: [u32; 7] = [2, 4, 2, 3, 2, 4, 2];

/// Returns the status page of the last party in line.
pub async fn open(config: &Config, site: &Site) -> Result<String> {
    let began = site.engine.now().minus(minutes(EVENING_MINUTES));
    // The evening is played through an engine of its own, whose clock starts hours ago.
    let clock = Arc::new(AtomicI64::new(began.millis()));
    let (config, hands) = (config.clone(), clock.clone());
    let store = tokio::task::spawn_blocking(move || config.create_store()).await??;
    let engine = Engine::new(store, Arc::new(move || Time::from_millis(hands.load(Ordering::Relaxed))));
    let settings = json!({"description": "No bookings. Join the line, and take a walk.", "accent_color": "#2f6b4f"});
    let new = NewList {
        slug: SLUG.into(),
        name: "Osteria del Ponte".into(),
        preset: Preset::Restaurant,
        time_zone: Default::default(),
        settings: serde_json::from_value(settings)?,
    };
    let list = engine.create_list(ACTOR, new, None).await?;
    let pools = serde_json::from_value(tables())?;
    run(&list, [Command::ImportPools { pools, fields: Vec::new() }]).await?;

    let mut meals = HashMap::new();
    for turn in 0..EVENING_MINUTES / TURN_MINUTES {
        let now = began.plus(minutes(turn * TURN_MINUTES));
        clock.store(now.millis(), Ordering::Relaxed);
        let finished = meals.extract_if(|_, end: &mut Time| *end <= now).map(|(id, _)| act(id, Action::Finish));
        let arrivals = if list.state().total_waiting() < 5 { 1 + turn % 2 } else { 0 };
        let parties = (0..arrivals).map(|index| party(list.state().next_entry().index() + index as usize, None));
        run(&list, finished.chain(parties).collect::<Vec<_>>()).await?;
        while let Some(id) = next(&list.state()) {
            run(&list, [act(id, Action::Seat { table: None })]).await?;
            meals.insert(id, now.plus(minutes(40 + u64::from(id.get()) * 7 % 25)));
        }
    }

    clock.store(site.engine.now().millis(), Ordering::Relaxed);
    let state = list.state();
    let leaving = state.entries().filter(|entry| entry.status == Status::Joined).take(3);
    let newcomers = [party(state.next_entry().index(), Some(6)), party(state.next_entry().index() + 1, Some(2))];
    run(&list, leaving.map(|entry| act(entry.id, Action::Finish)).chain(newcomers).collect::<Vec<_>>()).await?;
    run(&list, next(&list.state()).map(|id| act(id, Action::Call { table: None }))).await?;
    let state = list.state();
    engine.shut_down().await;
    let last: &Entry = state.entries().last().context("the restaurant is empty")?;
    Ok(site.links.path(Purpose::Status, state.head().id, last))
}

fn minutes(count: u64) -> Duration {
    Duration::from_secs(count * 60)
}

fn tables() -> Value {
    let table = |code: &str, least: u32, most: u32, area: &str| {
        let attributes = json!({"seating_area": area, "accessible": area == "Inside"});
        json!({"code": code, "title": format!("Table {code}"), "capacity": 1, "counts": "parties",
               "min_party": least, "max_party": most, "attributes": attributes})
    };
    let mut pair = table("5+6", 5, 8, "Inside");
    (pair["title"], pair["combines"]) = ("Tables 5 + 6".into(), json!(["5", "6"]));
    let twos = [("1", "Inside"), ("2", "Inside"), ("3", "Terrace"), ("4", "Terrace")];
    let fours = [("5", "Inside"), ("6", "Inside"), ("7", "Terrace"), ("8", "Terrace")];
    let singles = twos.map(|(code, area)| table(code, 1, 2, area)).into_iter();
    singles.chain(fours.map(|(code, area)| table(code, 3, 4, area))).chain([pair]).collect()
}

fn party(number: usize, size: Option<u32>) -> Command {
    let size = size.unwrap_or(SIZES[number % SIZES.len()]);
    let contact = Contact {
        name: Some(NAMES[number % NAMES.len()].into()),
        email: format!("diner{number}@example.com").parse().ok(),
        ..Contact::default()
    };
    let accessibility_needs = (size > 4).then(|| "Wheelchair".to_owned());
    Command::Join(Box::new(Signup {
        party_size: Seats(size),
        wants: serde_json::from_value(json!({"seating_area": ["Terrace"]}))
            .ok()
            .filter(|_| number % 9 == 4 && size < 5),
        details: Details { accessibility_needs, ..Details::default() },
        ..Signup::new(Who::Contact(contact))
    }))
}

fn next(list: &List) -> Option<EntryId> {
    list.next_party(None).map(|(entry, _)| entry.id)
}

fn act(id: EntryId, action: Action) -> Command {
    Command::Entry { id, action, note: None }
}

async fn run(list: &ListHandle, commands: impl IntoIterator<Item = Command>) -> Result<()> {
    let results = list.submit_each(ACTOR, commands.into_iter().collect(), None).await?;
    Ok(results.into_iter().try_for_each(|result| result.map(drop))?)
}
