//! Reading what comes back from a list's join form.

use seatline_app::new_entry::NewEntry;
use seatline_core::{Confirm, GuestField, Invalid, List, Named, Object, Settings, Signup, Time, Wants, input, limit};
use serde_json::{Value, json};

use super::questions::{Presentation, Questions};
use crate::Site;
use crate::body::{fresh_key, typed};

/// Taken from the join page's address and carried through the form, unseen.
const CARRIED: &[&str] = &["ref", "source", "utm_source", "utm_medium", "utm_campaign", "utm_term", "utm_content"];
/// What a guest may send to any list.
const ALWAYS: &[&str] =
    &["email", "language", "wait", "ref", "referred_by", "source", "utm", "consent", "consent_given", "metadata"];
/// Asks for a new group. Its id is made here, since one that was in the page would be shared by every copy of that.
pub const WITH_FRIENDS: &str = "with_friends";
pub const GROUP: &str = "group_reservation_id";
/// A field that no person sees, and so only a script fills in. Its name is none that browsers autofill.
pub const HONEYPOT: &str = "your_remarks";

/// The campaign, referral and group parameters among these. One that would be refused is left out, since a guest could
/// not see it to put it right.
pub fn carried(settings: &Settings, answers: &Object) -> Vec<(&'static str, String)> {
    let usable =
        |name: &&'static str| Some((*name, input::tidy(name, Some(answers.get(*name)?.as_str()?.to_owned())).ok()??));
    let group = usable(&GROUP)
        .filter(|(_, id)| settings.asks_for(GuestField::Group) && input::check_line(GROUP, id, limit::CODE).is_ok());
    CARRIED.iter().filter_map(usable).chain(group).collect()
}

fn may_send(settings: &Settings, name: &str) -> bool {
    let asks = |field| settings.asks_for(field);
    match name {
        "choices" => asks(GuestField::Pools) && asks(GuestField::Rank),
        "sms_consent" => asks(GuestField::Phone),
        "application_id" => asks(GuestField::Applicant) || asks(GuestField::Rank),
        _ if name.parse::<Named>().is_ok() => asks(GuestField::Wants) || asks(GuestField::Pools),
        _ => ALWAYS.contains(&name) || name.parse().is_ok_and(asks),
    }
}

/// Reads a submission, and reports every field at fault.
pub fn read(site: &Site, list: &List, submitted: &Object, is_form: bool) -> Result<NewEntry, Vec<Invalid>> {
    let settings = list.settings();
    let mut fields = nested(submitted, is_form);
    let mut faults = Vec::new();
    fields.retain(|name, _| {
        let is_asked = may_send(settings, name);
        if !is_asked {
            faults.push(Invalid::new(
                name.chars().take(limit::CODE).collect::<String>(),
                "is not a field that guests can send to this list",
            ));
        }
        is_asked
    });
    let is_blank = |value: &Value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
    let needed = settings.ask_for.iter().map(|field| field.as_str()).filter(|name| settings.requires(name));
    let missing: Vec<_> = needed.filter(|name| fields.get(*name).is_none_or(is_blank)).collect();
    let has_typed_a_number = fields.get("phone").is_some_and(|phone| !is_blank(phone));
    let mut entry = loop {
        match typed::<NewEntry>(&fields) {
            Ok(entry) => break entry,
            Err(fault) => {
                let was_removed = fault.field.split(['[', '.']).next().and_then(|name| fields.remove(name)).is_some();
                faults.push(fault);
                if !was_removed {
                    return Err(faults);
                }
            }
        }
    };
    if settings.confirm == Confirm::Sms {
        faults.extend(entry.phone.is_none().then(|| Invalid::missing("phone")));
    } else if entry.email.is_none() && !(has_typed_a_number && settings.phone_may_stand_alone(site.engine.can_text())) {
        faults.push(Invalid::missing("email"));
    }
    faults.extend(missing.into_iter().map(Invalid::missing));
    let questions = Questions::of(site, list);
    faults.extend(off_the_menu(list, &questions, &entry));
    if is_form {
        faults.extend(left_blank(&questions, submitted));
    }
    if !settings.fields.is_empty() {
        let mut metadata = fields.get("metadata").and_then(Value::as_object).cloned().unwrap_or_default();
        faults.extend(settings.read_answers(&mut metadata));
    }
    if is_form && !site.engine.can_text() && settings.confirm != Confirm::Sms {
        // The form did not ask, and the site may come to send texts.
        entry.sms_consent.get_or_insert(false);
    }
    entry.confirmed = Some(false);
    if faults.is_empty() { Ok(entry) } else { Err(faults) }
}

/// The wants that the list does not offer, and those that it requires and did not get.
fn off_the_menu(list: &List, questions: &Questions<'_>, entry: &NewEntry) -> Vec<Invalid> {
    let (codes, named): (Vec<_>, Vec<_>) =
        entry.named().into_iter().partition(|(name, values)| list.pool_called(*name, values).is_some());
    let mut faults: Vec<_> = questions.menu.faults(&entry.wants()).collect();
    let mut wants = Wants(named.into_iter().map(|(name, values)| (name.to_string(), values)).collect());
    faults.extend(questions.menu.faults(&wants));
    wants.0.extend(entry.wants().0);
    faults.extend(list.unanswered(&questions.menu, &wants, entry.names_pools() || !codes.is_empty()));
    faults
}

/// What our own form marks as required. A form of the operator's may name a pool instead.
fn left_blank(questions: &Questions<'_>, submitted: &Object) -> Vec<Invalid> {
    let is_ours = matches!(questions.presentation, Presentation::Ranking | Presentation::Dating)
        && !submitted.contains_key("pools");
    let fields = if is_ours { questions.fields(false) } else { Vec::new() };
    let blank = fields.iter().filter(|field| field.is_required && field.values.is_empty());
    let blank = blank.filter(|field| !submitted.contains_key(&*field.name));
    blank.map(|field| Invalid::missing(&*field.name)).collect()
}

/// Whether the signup is worth waiting for. What cannot be resolved at all is the writer's to refuse.
pub fn vet(list: &List, now: Time, signup: &Signup) -> Result<(), Invalid> {
    list.settings().check_party(signup.party_size)?;
    let pools = signup.choices.get(..1).unwrap_or(&signup.pools);
    let ask = list.ask(pools, signup.wants.clone(), signup.party_size);
    ask.map_or(Ok(()), |ask| list.vet_guests_ask(&ask, now))
}

/// Gives flat fields the shape of the API's: `utm_source`, `wants.day`, `metadata.team` and `metadata[team]` go into
/// their objects, and a form's text becomes numbers, flags and arrays.
fn nested(submitted: &Object, is_form: bool) -> Object {
    let mut fields = Object::new();
    let is_yes = |text: &str| matches!(text, "on" | "true" | "yes" | "1");
    for (name, value) in submitted {
        let within = |outer: &'static str| {
            let rest = name.strip_prefix(outer)?;
            Some((outer, rest.strip_prefix('.').or_else(|| rest.strip_prefix('[')?.strip_suffix(']'))?))
        };
        let inner = name.strip_prefix("utm_").map(|key| ("utm", key)).or(within("metadata")).or(within("wants"));
        if let Some((outer, key)) = inner {
            if let Value::Object(outer) = fields.entry(outer).or_insert_with(|| Object::new().into()) {
                outer.insert(key.to_owned(), value.clone());
            }
            continue;
        }
        if name == WITH_FRIENDS {
            if *value == true || value.as_str().is_some_and(is_yes) {
                fields.entry(GROUP).or_insert_with(|| fresh_key().chars().take(12).collect::<String>().into());
            }
            continue;
        }
        let value = match (name.as_str(), value.as_str().filter(|_| is_form).map(str::trim)) {
            ("party_size" | "rank", Some(text)) => text.parse().unwrap_or(0_u32).into(),
            ("consent" | "consent_given" | "sms_consent" | "wait" | "shares_draw", Some(text)) => is_yes(text).into(),
            // A ticked box comes after the hidden no that stands in for it.
            ("sms_consent", None) if is_form && *value == json!(["false", "true"]) => true.into(),
            ("pools" | "choices", Some(code)) => [code].into(),
            _ => value.clone(),
        };
        fields.insert(name.clone(), value);
    }
    fields
}
