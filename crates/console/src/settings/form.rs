//! A list's settings as a form, and back.

use std::collections::BTreeMap;

use seatline_core::{Accent, Capability, Head, Invalid, ListPatch, Preset, QuietHours, Settings, Time, Zone};
use serde_json::json;

use crate::desk::settings_patch;
use crate::navigation::pool_word;
use crate::ui::{Answers, Control, Form};

/// The settings that mean something only where a preset can do one of these things.
const NEEDS: &[(&str, &[Capability])] = &[
    ("one_entry_per", &[Capability::ManyPools]),
    ("walk_in", &[Capability::ManyPools]),
    ("wait", &[Capability::ManyPools]),
    ("any_pool", &[Capability::ManyPools]),
    ("fit", &[Capability::Parties]),
    ("close_at_start", &[Capability::Dates, Capability::Appointments]),
    ("alert_after_misses", &[Capability::ManyPools]),
    ("host_stand", &[Capability::Tables, Capability::Dates, Capability::Appointments]),
    ("spots_per_referral", &[Capability::Campaigns]),
    ("activation_url", &[Capability::Campaigns]),
];

/// The controls that the list's preset uses, and any other whose setting has been changed, so that it can be undone.
pub(super) fn used_controls(head: &Head, can_text: bool) -> Vec<Control> {
    let (own, defaults) = (json!(head.settings), json!(Settings::of(head.preset)));
    let is_used = |name: &str| {
        let needs = NEEDS.iter().find(|(setting, _)| *setting == name);
        needs.is_none_or(|(_, any)| any.iter().any(|need| head.preset.has(*need))) || own[name] != defaults[name]
    };
    let is_offered = |confirm: &str| match confirm {
        "sms" => can_text,
        "sign_in" => head.preset.has(Capability::Roster),
        _ => true,
    };
    let used = controls(head).into_iter().filter(|control| is_used(control.name()));
    used.map(|control| if control.is_named("confirm") { control.offering(is_offered) } else { control }).collect()
}

pub(crate) fn controls(head: &Head) -> Vec<Control> {
    let term = if head.preset.has(Capability::Roster) { term(head) } else { Vec::new() };
    [branding(head), joining(head), seats(head), term].into_iter().flatten().collect()
}

fn branding(head: &Head) -> Vec<Control> {
    let settings = &head.settings;
    vec![
        Control::heading("Name and look"),
        Control::text("name", "Name").value(&head.name).required(),
        Control::area("description", "Description")
            .maybe(&settings.description)
            .hint("Shown on the public page.")
            .attribute("rows", 3),
        Control::of("color", "accent_color", "Colour")
            .value(settings.accent_color.unwrap_or_default())
            .hint("Of its pages and its mail."),
        Control::time_zone(&head.time_zone),
    ]
}

fn joining(head: &Head) -> Vec<Control> {
    let settings = &head.settings;
    let confirm = [
        ("email", "They confirm their email address"),
        ("sms", "They confirm their phone number, through a link in a text"),
        ("none", "They need not confirm anything"),
        ("sign_in", "They sign in, and must be on the roster"),
    ];
    let (pool, _) = pool_word(head.preset);
    let each_pool = format!("One entry for each {pool}");
    let scope = [
        ("list", "One entry on the whole list"),
        ("pool", &each_pool),
        ("course", "One section of each part of a course"),
    ];
    let opening_hint = match head.preset {
        Preset::Term if settings.needs_opening => {
            "For students who have no window. While it is blank, they cannot enroll."
        }
        Preset::Term => {
            "For students who have no window. While it is blank they begin with the last window, or at once if there is none."
        }
        _ => "Leave it blank to be open now.",
    };
    vec![
        Control::heading("Joining"),
        Control::instant("opens_at", "Opens at", &head.time_zone, settings.opens_at).hint(opening_hint),
        Control::radios("confirm", "Before someone gets a place", confirm).value(settings.confirm),
        Control::radios("one_entry_per", "A person may have", scope).value(settings.one_entry_per),
        Control::of("number", "spots_per_referral", "Places gained for each referral")
            .value(settings.spots_per_referral)
            .hint("Zero turns referrals off.")
            .required(),
        Control::check("walk_in", "A newcomer takes a free seat at once", settings.walk_in),
        Control::check("wait", "When there is no seat, they join the line without being asked", settings.wait),
        Control::check("any_pool", format!("Someone who names no {pool} may be given any"), settings.any_pool),
    ]
}

fn seats(head: &Head) -> Vec<Control> {
    let settings = &head.settings;
    let freed = [
        ("offer", "Offer it to the next in line"),
        ("admit", "Give it to the next in line"),
        ("manual", "Keep it until staff invite someone"),
    ];
    let declined = [("exit", "They leave the list"), ("keep_place", "They keep their place")];
    let fit = [("skip", "Serve the next party that fits"), ("strict", "Save seats up for them")];
    let quiet = settings.quiet_hours;
    let mut controls = vec![
        Control::heading("Seats and offers"),
        Control::radios("on_free_seat", "When a seat comes free", freed).value(settings.on_free_seat),
        Control::period("offer_window", "An offer lasts", Some(&settings.offer_window)).required(),
        Control::check("own_notifications", "We tell people of their offers ourselves", settings.own_notifications).hint(
            "Their time then runs from when the offer is made. Otherwise it runs from when Seatline's message goes out.",
        ),
        Control::check("reminder", "Remind them when a quarter of that time is left", settings.reminder),
        Control::check(
            "close_at_start",
            "Shorten offers as a start nears, and make none after it",
            settings.close_at_start,
        ),
        Control::of("number", "alert_after_misses", "Missed offers before staff are alerted")
            .maybe(settings.alert_after_misses)
            .hint("Leave it blank for no alert."),
        Control::of("number", "max_offers", "Offers that someone may miss")
            .maybe(settings.max_offers)
            .hint("After that they lose their place. Blank is no limit."),
        Control::radios("on_decline", "When someone declines", declined).value(settings.on_decline),
        Control::radios("fit", "When the first party is too large for the free seats", fit).value(settings.fit),
        Control::text("activation_url", "Activation link")
            .maybe(&settings.activation_url)
            .hint("Where offers lead, if they are taken up on your own site. It must contain {token}."),
    ];
    if !head.preset.has(Capability::Roster) {
        let stand = Control::check("host_stand", "People wait at the door, and a host calls them", settings.host_stand);
        controls.push(stand.hint("It turns on the host stand, ticket numbers, estimated waits and a public board."));
    }
    if !head.preset.has(Capability::Tables) {
        controls.extend([
            (Control::of("time", "quiet_hours", "Quiet hours begin at").maybe(quiet.map(|quiet| quiet.from))).hint(
                "An offer made in quiet hours is sent when they end, and no offer runs down during them. \
                 Invites by hand go at once. Blank is none.",
            ),
            Control::of("time", "quiet_until", "Quiet hours end at").maybe(quiet.map(|quiet| quiet.until)),
        ]);
    }
    controls
}

fn quiet_hours(answers: &Answers) -> Result<Option<QuietHours>, Invalid> {
    if answers.text("quiet_hours").or(answers.text("quiet_until")).is_none() {
        return Ok(None);
    }
    Ok(Some(QuietHours { from: answers.require("quiet_hours")?, until: answers.require("quiet_until")? }))
}

fn term(head: &Head) -> Vec<Control> {
    let (settings, zone) = (&head.settings, &head.time_zone);
    let mut controls = vec![
        Control::heading("The term"),
        Control::of("date", "classes_from", "Classes begin").maybe(settings.classes_from),
        Control::of("date", "classes_until", "Classes end")
            .maybe(settings.classes_until)
            .hint("Before any final exams."),
        Control::instant("add_deadline", "Deadline to add", zone, settings.add_deadline),
        Control::instant("drop_deadline", "Deadline to drop", zone, settings.drop_deadline),
        Control::credits("max_credits", "Credit limit", settings.max_credits),
        Control::of("number", "max_lines", "Lines that a student may wait in").maybe(settings.max_lines),
        Control::check("public_catalog", "Anyone with the address may read the catalog", settings.public_catalog),
        Control::heading("Registration windows"),
    ];
    let windows = settings.windows.iter().map(|(group, time)| (Some(group), Some(*time))).chain([(None, None)]);
    for (index, (group, time)) in windows.enumerate() {
        let hint = if group.is_some() {
            "Clear it to remove this window."
        } else {
            "Add a window for a group, spelled as on the roster. Once it is saved, the table above shows whom it matches."
        };
        controls.push(
            Control::text(format!("group_{index}"), format!("Group {}", index + 1))
                .maybe(group)
                .hint(hint)
                .part_of("windows"),
        );
        controls.push(
            Control::instant(&format!("window_{index}"), &format!("Group {} may begin at", index + 1), zone, time)
                .part_of("windows"),
        );
    }
    controls
}

/// Only what differs from the list as it is.
pub(super) fn read(head: &Head, can_text: bool, answers: &Answers) -> Result<ListPatch, Invalid> {
    let stored = Form::default().with(used_controls(head, can_text)).untouched();
    let (before, mut patch) = (read_all(head, &stored, &stored)?, read_all(head, &stored, answers)?);
    patch.settings.retain(|name, value| before.settings.get(name) != Some(value));
    patch.name.take_if(|name| *name == head.name);
    patch.time_zone.take_if(|zone| *zone == head.time_zone);
    Ok(patch)
}

/// A time that was typed is in the zone that is being saved. One that was left alone stays the instant that it was.
fn read_all(head: &Head, stored: &Answers, answers: &Answers) -> Result<ListPatch, Invalid> {
    let new_zone: Zone = answers.require("time_zone")?;
    let instant = |name: &str| {
        answers.instant(name, if answers.text(name) == stored.text(name) { &head.time_zone } else { &new_zone })
    };
    let accent = answers.parse::<Accent>("accent_color")?.filter(|accent| *accent != Accent::default());
    let mut patch = settings_patch(json!({
        "opens_at": instant("opens_at")?,
        "accent_color": accent,
        "offer_window": answers.period("offer_window")?,
        "spots_per_referral": answers.whole::<u16>("spots_per_referral")?,
        "quiet_hours": quiet_hours(answers)?,
        "alert_after_misses": answers.whole::<u16>("alert_after_misses")?,
        "max_offers": answers.whole::<u16>("max_offers")?,
    }));
    let texts = ["description", "confirm", "one_entry_per", "on_free_seat", "on_decline", "fit", "activation_url"];
    patch.settings.extend(texts.map(|name| (name.to_owned(), answers.string(name).into())));
    patch.settings.extend(
        ["walk_in", "wait", "any_pool", "own_notifications", "reminder", "close_at_start"]
            .map(|name| (name.to_owned(), answers.flag(name).into())),
    );
    if head.preset.has(Capability::Roster) {
        let term = json!({
            "classes_from": answers.date("classes_from")?,
            "classes_until": answers.date("classes_until")?,
            "add_deadline": instant("add_deadline")?,
            "drop_deadline": instant("drop_deadline")?,
            "max_credits": answers.credits("max_credits")?,
            "max_lines": answers.whole::<u16>("max_lines")?,
            "public_catalog": answers.flag("public_catalog"),
            "windows": windows(answers, instant)?,
        });
        patch.settings.extend(settings_patch(term).settings);
    } else {
        patch.settings.insert("host_stand".into(), answers.flag("host_stand").into());
    }
    Ok(ListPatch { name: Some(answers.require("name")?), time_zone: Some(new_zone), ..patch })
}

fn windows(
    answers: &Answers,
    instant: impl Fn(&str) -> Result<Option<Time>, Invalid>,
) -> Result<BTreeMap<String, Time>, Invalid> {
    let window = |(name, group): (&str, &str)| {
        let field = format!("window_{}", name.strip_prefix("group_")?);
        let time = instant(&field).and_then(|time| time.ok_or_else(|| Invalid::missing(field)));
        Some(time.map(|time| (group.trim().to_owned(), time)))
    };
    answers.pairs().filter_map(window).collect()
}
