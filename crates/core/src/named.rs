//! The fields that events, restaurants, clinics and schools have their own names for.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ask::{Choice, Wants};
use crate::entry::{Details, Entry};
use crate::flaw::Flaw;
use crate::id::{PoolId, Seats};
use crate::input::{Invalid, check_count, check_line, limit};
use crate::list::List;
use crate::pool::{Attribute, Pool, Scalar};
use crate::role::Role;
use crate::word::words;

words! {
    /// A field that is shorthand for a want, and is read back from the pool's attribute of the same name.
    pub enum Named {
        TicketClass = "ticket_class",
        SeatCategory = "seat_category",
        SeatingArea = "seating_area",
        AppointmentType = "appointment_type",
        Term = "term",
        ProgramId = "program_id",
        Grade = "grade",
    }
}

impl Named {
    /// Whether its value may be a pool's code.
    fn names_pools(self) -> bool {
        matches!(self, Self::TicketClass | Self::ProgramId)
    }
}

/// What a signup said under names that none of the list's pools has an attribute for. It is kept, and decides nothing.
pub type Labels = BTreeMap<Named, String>;

/// How things stood at an entry's signup, over the pools that could serve it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CapacitySnapshot {
    /// Null is unlimited, here and in `available`.
    pub capacity: Option<Seats>,
    pub available: Option<Seats>,
    /// The entries in the longest of their lines.
    pub waiting: usize,
}

/// Each of the first seven is text, or an array where several values would do or apply.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct NamedFields {
    pub ticket_class: Option<Attribute>,
    pub seat_category: Option<Attribute>,
    pub seating_area: Option<Attribute>,
    /// Sensitive, like `accessibility_needs`: null for viewers, and in exports and webhooks that do not ask for it.
    pub appointment_type: Option<Attribute>,
    pub term: Option<Attribute>,
    pub program_id: Option<Attribute>,
    pub grade: Option<Attribute>,
    pub accessibility_needs: Option<String>,
    pub application_id: Option<String>,
    pub priority_reason: Option<String>,
    /// Null until staff have looked at the claim.
    pub priority_verified: Option<bool>,
    pub capacity_snapshot: Option<CapacitySnapshot>,
}

/// What a signup asks for, once its named fields are spelled out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spelled {
    pub pools: Vec<String>,
    pub wants: Wants,
    pub labels: Labels,
}

impl Wants {
    pub const TIMES_OF_DAY: [&str; 3] = ["morning", "afternoon", "evening"];
    /// The attribute of a table that can be reached without steps.
    pub const ACCESSIBLE: &str = "accessible";

    /// Wants that speak of someone's health are for hosts and up.
    pub fn is_shown(name: &str, role: Role) -> bool {
        role >= Role::Host || name != Self::ACCESSIBLE && name != Named::AppointmentType.as_str()
    }
}

impl Entry {
    /// What it wants, as far as this role may know. `None` if it names its pools.
    pub fn wants_shown_to(&self, role: Role) -> Option<Wants> {
        let Choice::Wants(Wants(wants)) = &self.ask.choice else { return None };
        let shown = wants.iter().filter(|(name, _)| Wants::is_shown(name, role));
        Some(Wants(shown.map(|(name, values)| (name.clone(), values.clone())).collect()))
    }
}

fn has_value(pool: &Pool, name: Named, wanted: &BTreeSet<String>) -> Option<bool> {
    let values = pool.spec.attributes.get(name.as_str())?.values();
    Some(values.iter().any(|value| wanted.contains(&value.to_string())))
}

impl List {
    /// The pool that a `ticket_class` or `program_id` is the code of, unless other pools go by that name too.
    pub fn pool_called(&self, name: Named, values: &BTreeSet<String>) -> Option<&Pool> {
        let pool = self.pool_by_code(values.first().filter(|_| name.names_pools() && values.len() == 1)?)?;
        let is_namesake = |other: &Pool| other.id != pool.id && has_value(other, name, values) == Some(true);
        (!self.pools().any(is_namesake)).then_some(pool)
    }

    /// Turns named fields into pools and wants.
    pub fn spell_out(
        &self,
        mut pools: Vec<String>,
        mut wants: Wants,
        named: BTreeMap<Named, BTreeSet<String>>,
    ) -> Result<Spelled, Invalid> {
        // Beside other wants, a value that is both a code and an attribute is one more want.
        let is_code = |(name, values): &(Named, BTreeSet<String>)| {
            let pool = self.pool_called(*name, values);
            pool.is_some_and(|pool| wants.0.is_empty() || has_value(pool, *name, values) != Some(true))
        };
        let (called, named): (Vec<_>, Vec<_>) = named.into_iter().partition(is_code);
        for (name, code) in called.into_iter().flat_map(|(name, codes)| codes.into_iter().map(move |code| (name, code)))
        {
            match pools.is_empty() {
                true => pools.push(code),
                false if pools.contains(&code) => {}
                false => return Err(Invalid::new(name.as_str(), Flaw::NotAmongPools)),
            }
        }
        let (mut labels, is_spelled) = (Labels::new(), !named.is_empty());
        for (name, values) in named {
            let field = name.as_str();
            check_count(field, values.len(), limit::ITEMS)?;
            values.iter().try_for_each(|value| check_line(field, value, limit::LINE))?;
            let chosen = pools.iter().filter_map(|code| self.pool_by_code(code));
            match chosen.filter_map(|pool| Some((has_value(pool, name, &values)?, pool.spec.label()))).min() {
                _ if values.is_empty() => return Err(Invalid::new(field, Flaw::NoValue)),
                Some((true, _)) => {}
                Some((false, label)) => {
                    return Err(Invalid::new(field, Flaw::NotOf { choice: label.to_string() }));
                }
                None if wants.0.contains_key(field) => {
                    return Err(Invalid::new(field, Flaw::AlsoInWants));
                }
                None if pools.is_empty() && self.matches_on(name) => drop(wants.0.insert(field.into(), values)),
                None => drop(labels.insert(name, Vec::from_iter(values).join(", "))),
            }
        }
        // Wants could be for any pool, so they would stand in the way of the person's other choices.
        if is_spelled && pools.is_empty() && !wants.0.is_empty() && self.settings().ranks_choices() {
            let suited = self.innermost_pools().filter(|pool| wants.are_met_by(&pool.spec, &self.head().time_zone));
            if let [only] = suited.take(2).collect::<Vec<_>>()[..] {
                return Ok(Spelled { pools: vec![only.spec.code.clone()], wants: Wants::default(), labels });
            }
        }
        Ok(Spelled { pools, wants, labels })
    }

    /// Whether pools are, or will be, told apart by this. Nobody may be given the wrong kind of appointment.
    fn matches_on(&self, name: Named) -> bool {
        name == Named::AppointmentType
            || self.pool_count() == 0
            || self.settings().options.contains_key(name.as_str())
            || self.pools().any(|pool| pool.spec.attributes.contains_key(name.as_str()))
    }

    /// Of the pools that an entry holds or names, or else of its wants.
    pub fn named(&self, name: Named, entry: &Entry, details: &Details, role: Role) -> Vec<String> {
        let specs = || entry.pools().iter().map(|pool| &self.pool(*pool).spec);
        let wanted = entry.wants_shown_to(Role::Owner).and_then(|mut wants| wants.0.remove(name.as_str()));
        let had = specs().filter_map(|spec| spec.attributes.get(name.as_str())).flat_map(Attribute::values);
        let had =
            had.map(Scalar::to_string).filter(|value| wanted.as_ref().is_none_or(|wanted| wanted.contains(value)));
        let stands_for_pools = self.head().preset.names_pools() == Some(name);
        let sources: [BTreeSet<String>; 4] = [
            had.collect(),
            wanted.clone().unwrap_or_default(),
            details.labels.iter().filter_map(|labels| labels.get(&name).cloned()).collect(),
            specs().filter(|_| stands_for_pools).map(|spec| spec.code.clone()).collect(),
        ];
        let shown = sources.into_iter().find(|values| !values.is_empty() && Wants::is_shown(name.as_str(), role));
        shown.into_iter().flatten().collect()
    }

    pub fn named_fields(&self, entry: &Entry, details: &Details, role: Role) -> NamedFields {
        // Most entries, and nearly all of a term's, have nothing that any of these could be read from.
        let could_have_any = entry.ask.choice.pools().is_empty()
            || details.labels.is_some()
            || self.head().preset.names_pools().is_some()
            || entry.pools().iter().any(|pool| self.brief(*pool).has_attributes);
        let field = |name| {
            if !could_have_any {
                return None;
            }
            let mut values: Vec<_> = self.named(name, entry, details, role).into_iter().map(Scalar::Text).collect();
            if values.len() > 1 { Some(Attribute::Many(values)) } else { values.pop().map(Attribute::One) }
        };
        NamedFields {
            ticket_class: field(Named::TicketClass),
            seat_category: field(Named::SeatCategory),
            seating_area: field(Named::SeatingArea),
            appointment_type: field(Named::AppointmentType),
            term: field(Named::Term),
            program_id: field(Named::ProgramId),
            grade: field(Named::Grade),
            accessibility_needs: details.accessibility_needs.clone().filter(|_| role >= Role::Host),
            application_id: details.application_id.clone(),
            priority_reason: details.priority_reason.clone(),
            priority_verified: details.priority_verified,
            capacity_snapshot: details.capacity_snapshot,
        }
    }

    /// What these pools could seat between them now, a cap that they share being counted once. `None` is no limit.
    pub fn available_among(&self, pools: &[PoolId]) -> Option<Seats> {
        let mut left = BTreeMap::new();
        let take = |pool: &PoolId| {
            let caps: Vec<_> = self.chain(*pool).filter_map(|cap| Some((cap.id, self.room(cap)?))).collect();
            let free = caps.iter().map(|(cap, room)| *left.entry(*cap).or_insert(*room)).min()?;
            for (cap, _) in caps {
                left.entry(cap).and_modify(|room| *room = *room - free);
            }
            Some(free)
        };
        pools.iter().map(take).sum()
    }

    pub(crate) fn capacity_snapshot(&self, entry: &Entry) -> CapacitySnapshot {
        let pools = self.serving(&entry.ask);
        CapacitySnapshot {
            capacity: pools.iter().map(|pool| self.pool(*pool).spec.capacity).sum(),
            available: self.available_among(&pools),
            waiting: pools.iter().map(|pool| self.counts(*pool).waiting).max().unwrap_or(self.total_waiting()),
        }
    }
}
