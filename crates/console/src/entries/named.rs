//! The fields that venues have their own names for, as staff see and enter them.

use seatline_core::{Details, Entry, GuestField, List, Named, Role, Settings};
use seatline_words::english::grouped;
use seatline_words::{ENGLISH, english};

use crate::ui::{Cell, Control};

/// A menu of the tiers' names, where they have any.
pub(super) fn tier_control(settings: &Settings, present: i16) -> Control {
    if settings.tiers.is_empty() {
        return Control::of("number", "tier", "Tier").value(present).hint("A lower tier goes ahead of a higher one.");
    }
    let mut tiers: Vec<_> = settings.tiers.iter().map(|named| named.tier).chain([0, present]).collect();
    tiers.sort_unstable();
    tiers.dedup();
    let options =
        tiers.into_iter().map(|tier| (tier, tier_name(settings, tier).unwrap_or_else(|| "No priority".into())));
    Control::menu("tier", "Tier", options).value(present)
}

/// `None` for the tier that everyone begins in, unless that has a name.
pub(super) fn tier_name(settings: &Settings, tier: i16) -> Option<String> {
    settings.tier_name(tier).map(str::to_owned).or_else(|| (tier != 0).then(|| tier.to_string()))
}

pub(super) fn controls(settings: &Settings) -> impl Iterator<Item = Control> {
    let claims = settings.priorities().map(|(reason, tier)| (reason, tier.name.as_str()));
    let claim = Control::menu("priority_reason", "Claims priority as", [("", "None")].into_iter().chain(claims));
    [
        (GuestField::AccessibilityNeeds, Control::text("accessibility_needs", "Accessibility needs")),
        (GuestField::PriorityReason, claim.hint("It joins the claims that wait to be verified.")),
    ]
    .into_iter()
    .filter_map(|(field, control)| settings.asks_for(field).then_some(control))
}

pub(super) fn facts(list: &List, entry: &Entry, details: &Details, role: Role) -> Vec<(String, Cell)> {
    let named = Named::ALL.iter().map(|name| {
        // A code is no word for staff, and the pool's own name is shown already.
        let is_code = |value: &String| entry.pools().iter().any(|pool| list.pool(*pool).spec.code == *value);
        let values = list.named(*name, entry, details, role).into_iter().filter(|value| !is_code(value));
        (
            english::attribute(name.as_str()),
            Cell::text(ENGLISH.any_of(values.map(|value| english::attribute_value(name.as_str(), &value)))),
        )
    });
    let fields = list.named_fields(entry, details, role);
    let claim = fields.priority_reason.as_deref().map(|reason| {
        let verdict = match fields.priority_verified {
            None => "Not checked yet",
            Some(true) => "Verified",
            Some(false) => "Rejected",
        };
        Cell::text(list.settings().priority(reason).map_or(reason, |(_, tier)| &tier.name)).note(Some(verdict))
    });
    let snapshot = fields.capacity_snapshot.and_then(|it| {
        Some(format!(
            "{} of {} seats left, and {} waiting",
            grouped(it.available?.0),
            grouped(it.capacity?.0),
            grouped(it.waiting)
        ))
    });
    let rest = [
        ("Accessibility needs", Cell::maybe(fields.accessibility_needs.as_ref())),
        (
            "Application",
            Cell::maybe(fields.application_id.as_ref()).note(entry.rank.map(|rank| format!("Choice {rank}"))),
        ),
        ("Claims priority as", claim.unwrap_or_default()),
        ("When they signed up", Cell::maybe(snapshot)),
    ];
    named.chain(rest.map(|(label, cell)| (label.to_owned(), cell))).collect()
}
