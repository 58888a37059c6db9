//! Runs in which requests change, seats are put to several at once, addresses bounce, and lists are archived.

use seatline_core::{
    Action, Actor, AddressNews, Command, Correction, Edit, Entry, Event, EventKind, ListPatch, NewRequest, PersonId,
    PoolId, Preset, Reason, Seats, Status, Wants,
};
use serde_json::{Value, json};

use crate::dice::Dice;
use crate::harness::{List, STAFF, object};
use crate::rows::Rows;
use crate::{ANY_LIST, Scenario, choices, venue};

pub(super) const SCENARIO: Scenario = Scenario {
    runs: 36,
    presets: &[Preset::Clinic, Preset::Event, Preset::Clinic, Preset::Launch],
    opening,
    command: |dice, list| dice.about_people(list).unwrap_or_else(|| (venue::SCENARIO.command)(dice, list)),
    check_step: |before, after| {
        (venue::SCENARIO.check_step)(before, after);
        check_shared_offers(before, after);
        check_changed_requests(before, after);
        check_waits_for_earlier(after);
    },
    ..ANY_LIST
};

pub(super) const APPLICANTS: Scenario = Scenario {
    runs: 10,
    presets: &[Preset::Admissions],
    opening: choices::SCENARIO.opening,
    command: |dice, list| dice.about_people(list).unwrap_or_else(|| (choices::SCENARIO.command)(dice, list)),
    ..SCENARIO
};

fn settings(patch: Value) -> Command {
    Command::UpdateList(ListPatch { settings: object(patch), ..ListPatch::default() })
}

fn opening(dice: &mut Dice) -> Vec<(Actor, Command)> {
    let rewards = json!([{"referrals": 1, "reward": "A pin"}, {"referrals": 2, "reward": "A mug"}]);
    let own = json!({"offer_to": dice.pick(&[2, 3]), "on_free_seat": "offer", "milestones": rewards});
    (venue::SCENARIO.opening)(dice).into_iter().chain([(STAFF, settings(own))]).collect()
}

impl Dice {
    fn about_people(&mut self, list: &List) -> Option<(Actor, Command)> {
        if list.rows.head.settings.archived.is_some() {
            return self.one_in(2).then_some((STAFF, Command::Archive(false)));
        }
        let wants: Wants = serde_json::from_value(json!({"day": [self.pick(&["mon", "tue"])]})).expect("wants");
        let anyone = self.pick(&[Status::Waiting, Status::Waiting, Status::Invited, Status::Joined]);
        let edit = |edit| Action::Edit(Box::new(edit));
        let asking = |request| edit(Edit { request, ..Edit::default() });
        let (status, action) = match self.below(64) {
            0..5 => {
                (anyone, asking(NewRequest { party_size: Some(Seats(self.pick(&[1, 2, 3]))), ..NewRequest::default() }))
            }
            5..7 => (anyone, asking(NewRequest { wants: Some(wants), ..NewRequest::default() })),
            7..10 => (Status::Waiting, asking(NewRequest { choices: Some(self.pools(list)), ..NewRequest::default() })),
            10..13 => {
                let wants = if self.one_in(2) { wants } else { Wants::default() };
                (Status::Joined, Action::SwapForAny { wants, earlier_only: self.one_in(3) })
            }
            13..17 => (Status::Invited, Action::Accept { offer: None }),
            17 => (Status::Waiting, self.pick(&[Action::Write, Action::Forewarn, Action::Reply])),
            18 => {
                let contact = Correction { email: Some(self.contact().email), ..Correction::default() };
                (anyone, edit(Edit { contact, accepts_texts: Some(self.one_in(2)), ..Edit::default() }))
            }
            19..21 => {
                let person = PersonId::from_index(self.below(list.rows.people.len().max(1)));
                let news =
                    self.pick(&[AddressNews::Dead, AddressNews::Dead, AddressNews::Mended, AddressNews::Complaint]);
                let address = list.rows.contacts.get(&person)?.email.clone()?;
                return Some((Actor::System, Command::HearOfAddress { person, address, news }));
            }
            21 => {
                let patch = object(json!({"line_capacity": self.pick(&[None, Some(1), Some(3)])}));
                return Some((STAFF, Command::UpdatePool { code: self.pools(list).remove(0), patch }));
            }
            22 if self.one_in(6) => return Some((STAFF, Command::Archive(true))),
            23 => return Some((STAFF, settings(json!({"open": true})))),
            24 => {
                let patch = object(json!({"cancelled": self.one_in(2)}));
                return Some((STAFF, Command::UpdatePool { code: self.pools(list).remove(0), patch }));
            }
            _ => return None,
        };
        let command = Command::Entry { id: self.entry(list, Some(status)), action, note: Some("See you soon".into()) };
        Some((self.pick(&[STAFF, Actor::Guest]), command))
    }
}

/// Nobody ahead of someone who is asked for a seat that is held for another could have had that very seat.
pub(super) fn check_is_next_to_ask(
    rows: &Rows,
    after: &Rows,
    offer: &Event,
    is_excused: impl Fn(&Entry, &[PoolId]) -> bool,
) {
    let asked = &rows.entries[&offer.entry.expect("an entry")];
    let mut offers = after.offers.iter().filter(|((id, _), it)| *id == asked.id && it.invited_at == offer.at);
    let Some((pools, holder)) = offers.find_map(|(_, it)| Some((it.pools.to_vec(), it.held_by?))) else { return };
    let mut without = rows.clone();
    without.entries.retain(|id, _| *id != holder);
    for rival in rows.waiting().into_iter().take_while(|rival| rival.id != asked.id) {
        let is_alone =
            rows.companions(rival).is_empty() && !rows.is_passed_over(rival) && rival.replaces != Some(holder);
        let could_have_it = is_alone && rows.options(rival).contains(&pools) && without.fits(rival, &pools);
        assert!(
            !could_have_it || is_excused(rival, &pools),
            "entry {} was asked ahead of entry {}",
            asked.id,
            rival.id
        );
    }
}

/// Exactly one of those who were asked gets the seat, and the rest keep their places.
fn check_shared_offers(before: &Rows, after: &Rows) {
    let seat_of = |entry: &Entry| (entry.status == Status::Invited).then(|| entry.holder().unwrap_or(entry.id));
    let events = &after.events[before.events.len()..];
    for winner in
        before.entries.values().filter(|old| seat_of(old).is_some() && after.entries[&old.id].status == Status::Joined)
    {
        let others = before.entries.values().filter(|other| other.id != winner.id && seat_of(other) == seat_of(winner));
        for (old, new) in others.map(|old| (old, &after.entries[&old.id])) {
            let is_answered = |event: &Event| event.entry == Some(old.id) && event.status == Some(Status::Waiting);
            assert!(
                events.iter().any(is_answered),
                "entry {} still has the offer that entry {} took",
                old.id,
                winner.id
            );
            assert_eq!((before.key(old), old.lapses), (after.key(new), new.lapses), "entry {} lost by it", old.id);
        }
    }
    for sharer in after.entries.values() {
        if let Some(holder) = sharer.holder().map(|holder| &after.entries[&holder]) {
            assert_eq!((holder.status, &holder.granted[..]), (Status::Invited, sharer.offered()), "{sharer:?}");
            assert!(sharer.granted.is_empty() && sharer.status == Status::Invited, "{sharer:?}");
        }
    }
}

/// A change keeps the place, and a party grows into no seat that someone in line could have had.
fn check_changed_requests(before: &Rows, after: &Rows) {
    let events = after.events[before.events.len()..].iter().filter(|event| event.kind == EventKind::RequestChanged);
    for (old, new) in
        events.filter_map(|event| before.entries.get(&event.entry?)).map(|old| (old, &after.entries[&old.id]))
    {
        assert_eq!((old.place, old.tier, old.boost), (new.place, new.tier, new.boost), "entry {} moved", old.id);
        if old.granted.is_empty() || new.granted != old.granted || new.ask.party_size <= old.ask.party_size {
            continue;
        }
        for rival in
            before.waiting().into_iter().filter(|it| before.companions(it).is_empty() && !before.is_passed_over(it))
        {
            let is_lost = |pools: &Vec<PoolId>| {
                before.fits(rival, pools) && !before.has_passed(rival, pools) && !after.fits(rival, pools)
            };
            let is_the_same =
                after.entries[&rival.id].status == Status::Waiting && after.entries[&rival.id].ask == rival.ask;
            assert!(
                !(is_the_same && before.options(rival).iter().any(is_lost)),
                "entry {} took a seat from {}",
                old.id,
                rival.id
            );
        }
    }
}

/// Nobody waits for a slot before a booking that they have lost, or holds the line's offer of a later one.
fn check_waits_for_earlier(rows: &Rows) {
    for swap in rows.live_entries().filter(|entry| entry.status != Status::Joined) {
        let Some((booking, before)) = swap.replaces.zip(swap.ask.instead_of.and_then(|held| held.before)) else {
            continue;
        };
        let booking = &rows.entries[&booking];
        let is_lost = booking.status == Status::Cancelled && booking.end_reason != Some(Reason::Swapped);
        assert!(!is_lost, "entry {} still has to beat entry {}", swap.id, booking.id);
        let is_earlier = |pool: &PoolId| rows.pools[pool].spec.starts_at.is_some_and(|start| start < before);
        let is_by_hand = swap.offer.as_ref().is_some_and(|offer| offer.by_hand);
        assert!(is_by_hand || swap.offered().iter().all(is_earlier), "entry {} is offered a later slot", swap.id);
    }
}
