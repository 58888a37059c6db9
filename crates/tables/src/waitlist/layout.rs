//! Which of a waitlist's columns are read, where their headers alone do not settle it.

use seatline_core::{Email, List, Settings};

use super::field::{Field, STATUSES};
use super::{Layout, suspects};
use crate::error::Error;
use crate::findings::Findings;
use crate::sheet::{Choice, Claim, Header, Shape, Sheet, Vocabulary};
use crate::table::{Column, Table, name_key};

pub fn choose(sheet: &Sheet, list: &List, findings: &mut Findings) -> Result<Layout, Error> {
    let table = &sheet.table;
    let map = completed(table, &sheet.options.mapping.map, list.settings());
    let meaning = |column: &Column, field, _| match field {
        Field::Subscribed if Shape::Instant.is_evident_in(table.sample(column)) => None,
        Field::SignupTime if Shape::TimeOfDay.is_held_by(table.sample(column)) => Some(Field::SignupClock),
        field => Some(field),
    };
    let mut choice = Choice::new(sheet, &map, None, meaning)?;
    adopt(&mut choice);
    choice.settle_contradictions(findings);
    choice.settle_clock(Field::SignupTime, Field::SignupClock);
    if choice
        .column(Field::Email)
        .is_some_and(|column| Header::read(&column.name).has("friend* colleague* refer* inviter"))
    {
        choice.doubt(Field::Email, "has the only addresses, which may be other people's", &[], findings);
    }
    let is_ours = choice.has(Field::Number) && choice.has(Field::Status) && choice.has(Field::SignupTime);
    if !is_ours {
        // Elsewhere a `Number` may be a phone's, and a `Rank` is a place in line.
        choice.give_up(|field| field == Field::Number);
        if !choice.has(Field::Pools) {
            choice.reassign(Field::Rank, Field::Position);
        }
    }
    if choice.is_mapped(Field::FirstName) || choice.is_mapped(Field::LastName) {
        choice.release(&[Field::Name]);
    }
    // Beside a surname, `Name` is the given name.
    if choice.has(Field::LastName) {
        choice.reassign(Field::Name, Field::FirstName);
    }
    for (field, lesser) in [
        (Field::Name, &[Field::FirstName, Field::LastName][..]),
        (Field::Pools, &[Field::Product, Field::Variation]),
        (Field::Tier, &[Field::Priority]),
    ] {
        if choice.has(field) {
            choice.release(lesser);
        }
    }
    let layout = choice.finish(findings)?;
    layout
        .require(&[(Field::Email, ![Field::Phone, Field::Name, Field::FirstName].iter().any(|it| layout.has(*it)))])?;
    layout.require_header(Field::Email, |name| name.parse::<Email>().is_ok())?;
    if let [first, _, ..] = times(table)[..]
        && layout.column(Field::SignupTime) == Some(first)
    {
        findings.note(None, Some(first), "is the first of its name, and was read as the signup time");
    }
    layout.ask_about_unused(findings, |column| suspects::suspect(&layout, list, column));
    Ok(layout)
}

/// A form's question may have any title, and its timestamp may be in any language.
fn adopt(choice: &mut Choice<'_, Field>) {
    let table = choice.table;
    let holds_addresses =
        |column: &&Column| !choice.is_used(column) && Shape::Address.share(table.sample(column)) > Some(0.5);
    let found: Vec<_> = table.columns().iter().filter(holds_addresses).collect();
    match choice.claims.get(&Field::Email).and_then(|claims| claims.iter().map(|(claim, _)| *claim).min()) {
        None => found.into_iter().for_each(|column| choice.claim(Field::Email, Claim::ByValues, column)),
        // A name that only ends in `email` does not say whose it is.
        Some(Claim::Partial) => {
            let rivals = choice.spare_holding(Shape::Address);
            rivals.into_iter().for_each(|column| choice.claim(Field::Email, Claim::Partial, column));
        }
        Some(_) => {}
    }
    choice.adopt(Field::Status, STATUSES);
    // With no other time, `Joined at` is when they signed up.
    choice.reassign(Field::JoinedAt, Field::SignupTime);
    if choice.has(Field::SignupTime) || choice.has(Field::ConsentTime) {
        return;
    }
    const SIGNING_UP: &str =
        "creat* submi* sign* regist* subscribed join* add added appl* enter* entry rsvp* order* timestamp* received";
    const SOMETHING_LATER: &str = "invit* approv* confirm* verif* activ* accept* cancel* remov* delet* unsub* opt* bounc* prefer* \
                                   want* request* appointment* booking* reserv* arriv* start* end* slot* when";
    let mut instants = choice.spare_holding(Shape::Instant);
    instants.retain(|column| !Header::read(&column.name).has(SOMETHING_LATER));
    let named: Vec<_> = instants.iter().copied().filter(|column| Header::read(&column.name).has(SIGNING_UP)).collect();
    // Forms put theirs first.
    let is_stamp = |column: &Column| column.position == 1 && Shape::Stamp.is_held_by(table.sample(column));
    match (&named[..], &instants[..]) {
        (&[column], _) => choice.claim(Field::SignupTime, Claim::ByValues, column),
        ([], &[column, ..]) if is_stamp(column) => choice.claim(Field::SignupTime, Claim::ByValues, column),
        _ => {}
    }
}

/// The map, and after it the columns that are kept as metadata unasked: those of the list's own questions, and any
/// that share the name of the signup time's.
fn completed(table: &Table, map: &[(String, String)], settings: &Settings) -> Vec<(String, String)> {
    let mut map = map.to_vec();
    let mut keep = |key: &str, column: &Column| {
        let name = format!("metadata.{key}");
        let is_taken = |(field, header): &(String, String)| {
            *field == name || table.find(field, header).is_ok_and(|mapped| mapped == column)
        };
        if !map.iter().any(is_taken) {
            map.push((name, format!("#{}", column.position)));
        }
    };
    let times = times(table);
    for question in &settings.fields {
        let names = [name_key(&question.key), name_key(&question.label)];
        let has_own_column = table.columns().iter().any(|column| column.name == format!("metadata.{}", question.key));
        // A question may be called `Status` or `Date`, but the entry's own comes first.
        let is_spare = |column: &Column| {
            Field::of_header(&column.name)
                .is_none_or(|(field, claim)| claim != Claim::Clear || field == Field::Language)
                && times.first() != Some(&column)
        };
        let is_answer = |column: &&Column| names.contains(&name_key(&column.name)) && is_spare(column);
        if let Some(column) = table.columns().iter().find(is_answer).filter(|_| !has_own_column) {
            keep(&question.key, column);
        }
    }
    for (column, count) in times.iter().zip(1..).skip(1) {
        keep(&format!("{}_{count}", name_key(&column.name)), column);
    }
    map
}

/// The first column with the best claim to be the signup time, and those of the same name.
fn times(table: &Table) -> Vec<&Column> {
    let claim = |column: &Column| Field::of_header(&column.name).filter(|(field, _)| *field == Field::SignupTime);
    let best =
        table.columns().iter().filter_map(|column| Some((claim(column)?.1, column))).min_by_key(|(claim, _)| *claim);
    let is_namesake = |column: &&Column| best.is_some_and(|(_, best)| name_key(&best.name) == name_key(&column.name));
    table.columns().iter().filter(is_namesake).collect()
}
