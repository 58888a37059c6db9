//! Laying out a dining room in a few steps: many tables at once, and those that can be pushed together.

use std::collections::BTreeMap;

use axum::response::Response;
use seatline_app::pools;
use seatline_core::input::{check_code, check_count, check_range};
use seatline_core::{Attribute, Counts, Invalid, List, Pool, PoolSpec, Scalar, Seats, limit};
use seatline_http::body::Key;
use seatline_http::problem::Result;
use seatline_words::english::counted;

use super::floor::{Spot, is_accessible};
use super::{ACCESSIBLE, AREA};
use crate::StaffRequest;
use crate::pools::page_of;
use crate::ui::{Answers, Cell, Control, Form, Link, Panel, Posted, Screen, Table};

const MOST_AT_ONCE: usize = 200;

pub(super) async fn show_tables(request: StaffRequest) -> Screen {
    let list = &*request.list;
    let tables = || list.innermost_pools().filter(|table| !table.spec.cancelled);
    let row = |table: &Pool| {
        let Spot { label, about, .. } = Spot::of(list, table);
        let parts: Vec<_> = list.parts(table.id).map(|part| part.spec.label()).collect();
        [Cell::text(label).to(page_of(&request, table.id)), Cell::text(about), Cell::text(parts.join(", "))]
    };
    let none = "There are no tables. The stand works without any: you then judge for yourself when to call.";
    let add = Form::post(request.at("/tables")).with([
        Control::text("names", "Table numbers or names").hint("Such as 1-6, 10, Window").required(),
        Control::of("number", "max_party", "Each seats").attribute("min", 1).required(),
        Control::of("number", "min_party", "Smallest party").hint("Blank is any. A host can overrule it."),
        Control::text(AREA, "Area").hint("Such as Terrace. Guests can ask for it."),
        Control::check(ACCESSIBLE, "Wheelchair accessible", false),
    ]);
    let singles = tables().filter(|table| table.spec.combines.is_empty() && table.spec.counts == Counts::Parties);
    let singles: Vec<_> = singles.map(|table| (&table.spec.code, table.spec.label())).collect();
    let combine = (singles.len() > 1).then(|| {
        let form = Form::post(request.at("/tables/combine")).with([
            Control::checkboxes("combines", "Tables", singles),
            Control::of("number", "max_party", "Together they seat").hint("Blank adds their seats up."),
        ]);
        let about = "They are offered to a party that is too large for any one of them, when all are free.";
        Panel::new("Tables that can be pushed together").half().say(about).form(form.submit("Combine"))
    });
    (request.screen("Set up tables").aside([Link::new("Host stand", request.at("/stand"))]))
        .panel(Panel::new("Add tables").half().form(add.submit("Add tables")))
        .panels(combine)
        .panel(Panel::bare().table(Table::new(["Table", "About", "Made of"], none).rows(tables().map(row))))
}

/// "1-3, Window" is 1, 2, 3 and Window.
fn names(answers: &Answers) -> Result<Vec<String>, Invalid> {
    let mut names = Vec::new();
    for item in answers.items("names") {
        let number = |text: &str| text.trim().parse::<u32>().ok();
        match item.split_once(['-', '–']).and_then(|(first, last)| number(first).zip(number(last))) {
            Some((first, last)) if first > last => {
                return Err(Invalid::new("names", format!("must count upwards, which {item} does not")));
            }
            Some((first, last)) => names.extend((first..=last).take(MOST_AT_ONCE + 1).map(|name| name.to_string())),
            None => names.push(item),
        }
        check_count("names", names.len(), MOST_AT_ONCE)?;
    }
    if names.is_empty() { Err(Invalid::missing("names")) } else { Ok(names) }
}

fn party(answers: &Answers, name: &str) -> Result<Option<Seats>, Invalid> {
    answers.whole(name)?.map(|size| check_range(name, size, 1..=limit::PARTY_SIZE).map(|()| Seats(size))).transpose()
}

fn table(code: String, title: String, area: Option<Attribute>, is_accessible: bool) -> PoolSpec {
    let accessible = is_accessible.then_some((ACCESSIBLE.to_owned(), Attribute::One(Scalar::Flag(true))));
    let attributes = BTreeMap::from_iter(area.map(|area| (AREA.to_owned(), area)).into_iter().chain(accessible));
    PoolSpec { title: Some(title), counts: Counts::Parties, attributes, ..PoolSpec::new(code, Some(Seats::ONE)) }
}

fn singles(list: &List, answers: &Answers) -> Result<Vec<PoolSpec>, Invalid> {
    let max_party = party(answers, "max_party")?.ok_or_else(|| Invalid::missing("max_party"))?;
    let min_party = party(answers, "min_party")?;
    check_range("min_party", min_party.map_or(1, |least| least.0), 1..=max_party.0)?;
    let area = answers.string(AREA).map(|area| Attribute::One(Scalar::Text(area)));
    let mut specs: Vec<PoolSpec> = Vec::new();
    for name in names(answers)? {
        check_code("names", &name)?;
        if list.pool_by_code(&name).is_some() || specs.iter().any(|earlier| earlier.code == name) {
            return Err(Invalid::new("names", format!("names {name}, which is a table already")));
        }
        let title = if name.parse::<u32>().is_ok() { format!("Table {name}") } else { name.clone() };
        let spec = table(name, title, area.clone(), answers.flag(ACCESSIBLE));
        specs.push(PoolSpec { min_party, max_party: Some(max_party), ..spec });
    }
    Ok(specs)
}

/// It is in an area, or accessible, only if all its tables are.
fn combination(list: &List, answers: &Answers) -> Result<PoolSpec, Invalid> {
    let parts: Vec<_> =
        list.pools().filter(|table| answers.all("combines").any(|code| code == table.spec.code)).collect();
    let [first, _, ..] = parts[..] else { return Err(Invalid::new("combines", "needs two tables or more")) };
    let combines: Vec<_> = parts.iter().map(|part| part.spec.code.clone()).collect();
    if list.pool_by_code(&combines.join("+")).is_some() {
        return Err(Invalid::new("combines", "names tables that are combined already"));
    }
    let sizes = || parts.iter().map(|part| part.spec.max_party);
    let max_party = party(answers, "max_party")?.or(sizes().sum());
    let min_party = sizes().flatten().max().map(|largest| largest + Seats::ONE);
    check_range(
        "max_party",
        max_party.map_or(limit::PARTY_SIZE, |most| most.0),
        min_party.map_or(1, |least| least.0)..=limit::PARTY_SIZE,
    )?;
    let area = first.spec.attributes.get(AREA);
    let area = area.filter(|_| parts.iter().all(|part| part.spec.attributes.get(AREA) == area)).cloned();
    let is_accessible = parts.iter().all(|part| is_accessible(list, part.id));
    let spec = table(combines.join("+"), format!("Tables {}", combines.join(" + ")), area, is_accessible);
    Ok(PoolSpec { combines, min_party, max_party, ..spec })
}

async fn save(request: StaffRequest, answers: &Answers, key: &Key, tables: Result<Vec<PoolSpec>, Invalid>) -> Response {
    let saved: Result<_> = async {
        let pools = tables?;
        let news = match &pools[..] {
            [only] => format!("Added {}.", only.label()),
            many => format!("Added {}.", counted(many.len(), "table")),
        };
        request.run(pools::create_missing(pools), key).await.map(|_| news)
    }
    .await;
    match saved {
        Ok(news) => request.done(&request.at("/tables"), news),
        Err(problem) => show_tables(request).await.refused(answers, problem),
    }
}

pub(super) async fn add_tables(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    let tables = singles(&request.list, &answers);
    save(request, &answers, &key, tables).await
}

pub(super) async fn combine_tables(request: StaffRequest, Posted(answers, key): Posted) -> Response {
    let tables = combination(&request.list, &answers).map(|whole| vec![whole]);
    save(request, &answers, &key, tables).await
}
