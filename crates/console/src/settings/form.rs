//! A list's settings as a form, and back.

use seatline_core::{Capability, Head, Invalid, ListPatch, Settings, Zone};
use serde_json::json;

use super::field::{Field, Sent};
use super::fields::groups;
use crate::ui::{Answers, Control, Form};

fn laid_out(head: &Head, is_shown: impl Fn(&Field) -> bool) -> Vec<Control> {
    let mut controls = Vec::new();
    for (index, (heading, fields)) in groups(head).into_iter().enumerate() {
        let mut own: Vec<_> = fields.into_iter().filter(&is_shown).flat_map(|field| field.controls).collect();
        if index == 0 {
            own.insert(0, Control::text("name", "Name").value(&head.name).required());
            own.push(Control::time_zone(&head.time_zone).hint("If you change it, a time that you also change is read in the new zone. The rest stay the moments that they are."));
        }
        controls.extend((!own.is_empty()).then(|| Control::heading(heading)));
        controls.extend(own);
    }
    controls
}

/// All of them, whatever the preset.
pub(crate) fn controls(head: &Head) -> Vec<Control> {
    laid_out(head, |_| true)
}

/// The controls that the list's preset uses, and any other whose setting has been changed, so that it can be undone.
pub(super) fn used_controls(head: &Head, can_text: bool) -> Vec<Control> {
    let (own, defaults) = (json!(head.settings), json!(Settings::of(head.preset)));
    let is_used = |Field { name, needs, .. }: &Field| {
        needs.is_empty() || needs.iter().any(|need| head.preset.has(*need)) || own[name] != defaults[name]
    };
    let is_offered = |confirm: &str| match confirm {
        _ if head.preset.has(Capability::Roster) => confirm == "sign_in",
        "sms" => can_text,
        _ => confirm != "sign_in",
    };
    let used = laid_out(head, is_used).into_iter();
    used.map(|control| if control.is_named("confirm") { control.offering(is_offered) } else { control }).collect()
}

/// Only what differs from the list as it is.
pub(super) fn read(head: &Head, can_text: bool, answers: &Answers) -> Result<ListPatch, Invalid> {
    let stored = &Form::default().with(used_controls(head, can_text)).untouched();
    let (name, zone): (String, Zone) = (answers.require("name")?, answers.require("time_zone")?);
    let sent = Sent { answers, stored, old_zone: &head.time_zone, new_zone: &zone };
    let mut patch = ListPatch::default();
    for Field { name, read, .. } in groups(head).into_iter().flat_map(|(_, fields)| fields) {
        let (before, after) = (read(&Sent { answers: stored, ..sent }, name)?, read(&sent, name)?);
        patch.settings.extend((before != after).then(|| (name.to_owned(), after)));
    }
    patch.name = Some(name).filter(|name| *name != head.name);
    patch.time_zone = Some(zone).filter(|zone| *zone != head.time_zone);
    Ok(patch)
}
