//! Parties and tables, in the words that the stand shows.

use std::time::Duration;

use crate::entries::action::can_be_told;
use seatline_app::records::Remark;
use seatline_core::{Choice, Entry, EntryId, EventKind, List, Phone, Pool, PoolId, Status, Time, Waits, answer_text};
use seatline_engine::Described;
use seatline_words::english::capitalised;
use seatline_words::{ENGLISH, english};

use super::{ACCESSIBLE, AREA};
use crate::StaffRequest;

const GRACE: Duration = Duration::from_secs(5 * 60);

/// A table, as something to choose.
pub(super) struct Spot {
    pub id: PoolId,
    pub code: String,
    pub label: String,
    pub about: String,
}

impl Spot {
    pub fn of(list: &List, table: &Pool) -> Self {
        let (spec, attributes) = (&table.spec, list.attributes_of(table.id));
        let seats = spec.max_party.map(|most| format!("Seats {most}"));
        let areas = attributes.get(AREA).into_iter().flatten().map(|area| capitalised(area));
        let accessible = is_accessible(list, table.id).then(|| "Accessible".to_owned());
        let about: Vec<_> = seats.into_iter().chain(areas).chain(accessible).collect();
        Self {
            id: table.id,
            code: spec.code.clone(),
            label: ENGLISH.pool_name(list, table.id),
            about: about.join(" · "),
        }
    }
}

pub(super) fn is_accessible(list: &List, table: PoolId) -> bool {
    list.attributes_of(table).get(ACCESSIBLE).is_some_and(|values| values.iter().any(|value| value == "true"))
}

pub(super) struct Party {
    pub id: EntryId,
    pub ticket: u32,
    pub name: String,
    pub phone: Option<Phone>,
    pub size: u32,
    pub status: Status,
    /// Its area and its answers, and anything else that the host should know.
    pub notes: Vec<String>,
    pub needs: Option<String>,
    /// The last that was texted either way.
    pub last_word: Option<String>,
    pub can_be_told: bool,
    /// How long it has waited or sat, or how long its table is still held.
    pub time: String,
    pub is_late: bool,
    /// Its deadline if the host gives it more time. A button names this, so that two taps give that time once.
    pub longer_hold: Option<Time>,
    /// The table that it holds, or the one that it would be called for.
    pub table: Option<Spot>,
    pub can_be_served: bool,
    pub other_tables: Vec<Spot>,
}

/// Something to call out. A stand faces the room, so it is never a whole number or an address.
pub(super) fn name(Described { entry, contact, .. }: &Described) -> String {
    let digits = contact.phone.as_ref().map(Phone::as_str);
    let ending = digits.and_then(|digits| digits.get(digits.len().checked_sub(4)?..));
    let by_phone = ending.map(|ending| format!("Phone ending {ending}"));
    contact.name.clone().or(by_phone).unwrap_or_else(|| format!("Guest {}", entry.ticket()))
}

impl Party {
    pub fn of(request: &StaffRequest, described: &Described, waits: &Waits, now: Time) -> Self {
        let (list, entry) = (&*request.list, &*described.entry);
        let answer = |key: &str| {
            let metadata = described.annotations.details.metadata.as_ref();
            answer_text(metadata.filter(|_| list.settings().shows(key, request.role))?.get(key)?)
        };
        let questions = list.settings().fields.iter();
        let answers = questions.filter_map(|field| Some(format!("{}: {}", field.label, answer(&field.key)?)));
        let seats = if entry.status == Status::Waiting { list.best_seats(entry) } else { Some(entry.granted.to_vec()) };
        let table = seats.iter().flatten().next().copied();
        let (time, is_late) = time(list, entry, waits, now);
        Self {
            id: entry.id,
            ticket: entry.ticket(),
            name: name(described),
            phone: described.contact.phone.clone(),
            size: entry.ask.party_size.0,
            status: entry.status,
            notes: remarks(list, described).into_iter().chain(answers).collect(),
            needs: described.annotations.details.accessibility_needs.clone(),
            last_word: described.annotations.remarks.last().map(last_word),
            can_be_told: can_be_told(list, entry),
            time,
            is_late,
            longer_hold: entry.offer.as_ref().filter(|offer| !offer.is_held()).map(|offer| offer.deadline.plus(GRACE)),
            table: table.map(|table| Spot::of(list, list.pool(table))),
            can_be_served: seats.is_some(),
            other_tables: (list.tables_open_to(entry).filter(|other| Some(other.id) != table))
                .map(|other| Spot::of(list, other))
                .collect(),
        }
    }
}

fn last_word(remark: &Remark) -> String {
    let text = remark.text.as_deref().unwrap_or_default();
    match remark.kind {
        EventKind::Replied => format!("They texted: “{text}”"),
        EventKind::Forewarned => "Told that they are next".into(),
        _ => format!("We wrote: “{text}”"),
    }
}

fn remarks(list: &List, Described { entry, contact, .. }: &Described) -> Vec<String> {
    let wanted = match &entry.ask.choice {
        Choice::Wants(wants) => english::wants(wants),
        Choice::Pools(pools) => pools.iter().map(|pool| ENGLISH.pool_name(list, *pool)).collect::<Vec<_>>(),
    };
    let is_waiting = entry.status == Status::Waiting;
    let has_contact = contact.email.is_some() || contact.phone.is_some();
    let warnings = [
        (is_waiting && !list.has_a_table_for(entry), "No table is what they asked for"),
        (is_waiting && entry.lapses > 0, "Missed a call"),
        (is_waiting && !has_contact, "No phone"),
        (is_waiting && has_contact && !can_be_told(list, entry), "Takes no messages"),
    ];
    let warnings = warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.to_owned());
    wanted.into_iter().chain(warnings).collect()
}

fn time(list: &List, entry: &Entry, waits: &Waits, now: Time) -> (String, bool) {
    match (entry.status, entry.offer.as_deref()) {
        (Status::Joined, _) => (minutes(now.since(entry.joined_at.unwrap_or(now))), false),
        (Status::Invited, Some(offer)) if offer.is_held() => ("held until they are told".into(), false),
        (Status::Invited, Some(offer)) => {
            let left = offer.deadline.since(now);
            (format!("held {} more", minutes(left + Duration::from_secs(59))), left < Duration::from_secs(120))
        }
        _ => waiting_time(list, entry, waits, now),
    }
}

/// What is left to wait is what the party's own page says. Lateness goes by the position at which it joined.
fn waiting_time(list: &List, entry: &Entry, waits: &Waits, now: Time) -> (String, bool) {
    let waited = now.since(entry.signup_time);
    let is_late = waits.whole_wait(entry).is_some_and(|wait| waited.as_secs() / 60 > wait.most_minutes.into());
    let lateness = if is_late { " (longer than expected)" } else { "" };
    let left = list.position(entry).and_then(|position| waits.estimate(entry.ask.party_size, position));
    let left = left.map_or("no estimate yet".into(), |wait| format!("{} to go", ENGLISH.brief_estimate(wait)));
    (format!("Waited {}{lateness}, {left}", minutes(waited)), is_late)
}

fn minutes(duration: Duration) -> String {
    match duration.as_secs() / 60 {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {:02}", minutes / 60, minutes % 60),
    }
}

/// One table, or several of a kind, with whoever is there.
pub(super) struct Tile<'a> {
    pub spot: Spot,
    pub parties: Vec<&'a Party>,
    /// How many more parties it has room for, in words, if any.
    pub free: Option<String>,
    /// The combination that it has gone into.
    pub lent_to: Option<String>,
    pub next: Option<&'a Party>,
}

/// A combination is shown only while it is in use or of use.
pub(super) fn tiles<'a>(list: &List, parties: &'a [Party]) -> Vec<Tile<'a>> {
    let parties_at = |table: &Pool| {
        let is_there = |party: &&Party| list.entry(party.id).is_some_and(|entry| entry.granted.contains(&table.id));
        parties.iter().filter(is_there).collect::<Vec<_>>()
    };
    let tile = |table: &Pool| {
        let mut combinations = list.combinations_with(table.id).map(|id| list.pool(id));
        let tile = Tile {
            spot: Spot::of(list, table),
            parties: parties_at(table),
            free: match (list.available(table.id).map(|free| free.0), table.spec.capacity.map(|all| all.0)) {
                (Some(0), _) => None,
                (Some(free), Some(2..)) => Some(format!("{free} free")),
                _ => Some("Free".into()),
            },
            lent_to: combinations
                .find(|whole| !parties_at(whole).is_empty())
                .map(|whole| ENGLISH.pool_name(list, whole.id)),
            next: (list.next_party(Some(table.id)))
                .and_then(|(next, _)| parties.iter().find(|party| party.id == next.id)),
        };
        (table.spec.combines.is_empty() || !tile.parties.is_empty() || tile.next.is_some()).then_some(tile)
    };
    list.innermost_pools().filter(|table| !table.spec.cancelled).filter_map(tile).collect()
}
