//! What a list lets guests ask for. Every distinct ask is a lane in memory, so a guest chooses and never invents.

use std::collections::{BTreeMap, BTreeSet};

use crate::ask::{Ask, Choice, Wants};
use crate::course::Day;
use crate::flaw::Flaw;
use crate::id::Seats;
use crate::input::{Invalid, check_code, check_codes, check_range, limit};
use crate::list::List;
use crate::named::Named;
use crate::pool::{Pool, check_attributes};
use crate::settings::{GuestField, Settings};
use crate::time::Time;

/// Values can be ticked in more combinations than a list should have lanes. Beyond this many, guests tick one each.
const MOST_LANES: usize = 5_000;

/// For each attribute, the values on offer, in the order in which to show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menu(pub BTreeMap<String, Vec<String>>);

impl Menu {
    pub fn values(&self, name: &str) -> &[String] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// A fault for each name or value that is not on offer.
    pub fn faults<'a>(&'a self, wants: &'a Wants) -> impl Iterator<Item = Invalid> + 'a {
        wants.0.iter().filter_map(|(name, wanted)| {
            let (field, offered) = (Wants::path(name), self.values(name));
            if offered.is_empty() {
                return Some(Invalid::new(field, Flaw::NotOffered));
            }
            let is_offered = !wanted.is_empty() && wanted.iter().all(|value| offered.contains(value));
            (!is_offered).then(|| Invalid::new(field, Flaw::NotAmong(offered.to_vec())))
        })
    }
}

impl Wants {
    /// The field that carries a want, in a form and in a fault.
    pub fn path(name: &str) -> String {
        let name: String = name.chars().take(limit::CODE).collect();
        if name.parse::<Named>().is_ok() { name } else { format!("wants.{name}") }
    }
}

impl Settings {
    /// Whether guests must give this: a built-in field, or the attribute of a want.
    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    /// Whether a guest may ask for so many seats.
    pub fn check_party(&self, size: Seats) -> Result<(), Invalid> {
        let most = self.largest_party.map_or(limit::PARTY_SIZE, |most| most.0);
        check_range("party_size", size.0, 1..=most)
            .map_err(|fault| Invalid { flaw: Flaw::PartyOutOfRange { most }, ..fault })
    }

    pub(crate) fn check_menu(&self) -> Result<(), Invalid> {
        check_attributes("options", self.options.iter().map(|(name, values)| (name, values.iter())))?;
        for (name, values) in &self.options {
            let field = format!("options.{name}");
            values.iter().try_for_each(|value| check_code(&field, value))?;
            let known: Vec<_> = match name.as_str() {
                "day" => Day::ALL.iter().map(ToString::to_string).collect(),
                "time_of_day" => Wants::TIMES_OF_DAY.map(String::from).into(),
                _ => continue,
            };
            if !values.iter().all(|value| known.contains(value)) {
                return Err(Invalid::new(field, Flaw::NotAmong(known.to_vec())));
            }
        }
        check_codes("required", &self.required, limit::ITEMS)?;
        check_range("largest_party", self.largest_party.unwrap_or(Seats::ONE).0, 1..=limit::PARTY_SIZE)
    }
}

impl List {
    /// The pools that can still be asked for, by their starts and then in the order in which they were made.
    pub fn open_pools(&self, now: Time) -> Vec<&Pool> {
        let is_open = |pool: &&Pool| !self.is_cancelled(pool.id) && !self.has_begun(pool.id, now);
        let mut pools: Vec<_> = self.innermost_pools().filter(is_open).collect();
        pools.sort_by_key(|pool| pool.spec.starts_at);
        pools
    }

    /// The list's own `options`, and then whatever else its open pools have.
    pub fn menu(&self, now: Time) -> Menu {
        let mut menu = self.settings().options.clone();
        let mut seen: BTreeSet<_> =
            menu.iter().flat_map(|(name, values)| values.iter().map(|value| (name.clone(), value.clone()))).collect();
        for (name, values) in self.open_pools(now).into_iter().flat_map(|pool| self.attributes_of(pool.id)) {
            let fresh = values.into_iter().filter(|value| seen.insert((name.clone(), value.clone())));
            let fresh: Vec<_> = fresh.collect();
            menu.entry(name).or_default().extend(fresh);
        }
        menu.retain(|_, values| !values.is_empty());
        if let Some(days) = menu.get_mut("day") {
            days.sort_by_key(|day| Day::ALL.iter().position(|known| known.to_string() == *day));
        }
        if let Some(times) = menu.get_mut("time_of_day") {
            times.sort_by_key(|time| Wants::TIMES_OF_DAY.iter().position(|known| known == time));
        }
        Menu(menu)
    }

    /// What a guest's ask leaves out that the list requires. A pool that is named answers for its attributes.
    pub fn unanswered(&self, menu: &Menu, wants: &Wants, names_pools: bool) -> Vec<Invalid> {
        let is_asked = self.settings().asks_for(GuestField::Wants) && !names_pools;
        let missing =
            menu.0.keys().filter(|name| is_asked && self.settings().requires(name) && !wants.0.contains_key(*name));
        missing.map(|name| Invalid::missing(Wants::path(name))).collect()
    }

    /// Refuses what a guest would wait for in vain. Capacity does not count, since more seats may be released.
    pub fn vet_guests_ask(&self, ask: &Ask, now: Time) -> Result<(), Invalid> {
        let (settings, size) = (self.settings(), ask.party_size);
        settings.check_party(size)?;
        let wants = match &ask.choice {
            Choice::Wants(wants) => wants,
            Choice::Pools(pools) if pools.len() > 1 => return self.vet_novelty(ask, "pools"),
            Choice::Pools(_) => return Ok(()),
        };
        let pools = self.open_pools(now);
        let roomy: Vec<_> = pools.iter().filter(|pool| pool.spec.seats_party_of(size)).collect();
        if roomy.is_empty() && !pools.is_empty() {
            return Err(Invalid::new("party_size", Flaw::PartyTooLarge { size: size.0 }));
        }
        // What the list offers in its own right may be met by a pool that is yet to come.
        let is_foreseen = |(name, wanted): (&String, &BTreeSet<String>)| {
            settings.options.get(name).is_some_and(|options| options.iter().any(|option| wanted.contains(option)))
        };
        let is_met = roomy.iter().any(|pool| wants.are_met_by(&pool.spec, &self.head().time_zone));
        if let Some(name) = wants.0.keys().next_back().filter(|_| !is_met && !wants.0.iter().any(is_foreseen)) {
            return Err(Invalid::new(Wants::path(name), Flaw::NotTogether));
        }
        let several = wants.0.iter().find(|(_, wanted)| wanted.len() > 1);
        several.map_or(Ok(()), |(name, _)| self.vet_novelty(ask, &Wants::path(name)))
    }

    fn vet_novelty(&self, ask: &Ask, field: &str) -> Result<(), Invalid> {
        let is_crowded = self.lanes().nth(MOST_LANES).is_some();
        match is_crowded && self.lanes().all(|(key, _)| *key.ask != *ask) {
            true => Err(Invalid::new(field, Flaw::Several)),
            false => Ok(()),
        }
    }
}
