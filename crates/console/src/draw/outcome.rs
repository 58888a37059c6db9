//! Who is in a draw, and what came of it or of a practice run.

use seatline_app::{draw, records};
use seatline_core::List;
use seatline_core::draw::{Award, Entrant, Holder, Method};
use seatline_engine::Drawn;
use seatline_http::problem::{Problem, Result};
use seatline_words::ENGLISH;
use seatline_words::english::grouped;

use super::usual_terms;
use crate::StaffRequest;
use crate::entries::labels;
use crate::ui::{Answers, Cell, Link, Panel, Screen, Table};

const SHOWN: usize = 25;

type Row<'a> = ((&'a Holder, &'a Entrant), &'a Award);

pub(super) async fn show_practice(request: StaffRequest) -> Result<Screen> {
    let practice = request.site.engine.draws().practise_draw(&request.handle, usual_terms(&request)).await?;
    let screen = (request.screen("Practice run").aside([Link::new("Run another", &request.path)]))
        .about("It used a throwaway seed, so it says nothing about the real result. Nothing was changed or sent.");
    outcome(&request, screen, &practice, None).await
}

pub(super) async fn show_result(request: StaffRequest, answers: Answers) -> Result<Screen> {
    let (engine, links) = (&request.site.engine, &request.site.links);
    let draw = draw::find(links, &request.list, answers.string("draw").as_deref(), engine.now())?;
    let record = Link::new("Download the record", request.at(format_args!("/draw/record?draw={}", draw.id)));
    let result = engine
        .draws()
        .draw_result(request.list.clone(), draw)
        .await?
        .ok_or_else(|| Problem::not_found("result yet"))?;
    let screen =
        request.screen("Result of the draw").about("As it was drawn. The lines may have moved since.").aside([record]);
    outcome(&request, screen, &result, Some(&answers)).await
}

fn figure(label: &'static str, count: usize) -> (&'static str, String, Option<String>) {
    (label, grouped(count), None)
}

fn best_tier(entrant: &Entrant) -> Option<i16> {
    entrant.wishes.iter().map(|wish| wish.tier).min()
}

fn tier_name(request: &StaffRequest, drawn: &Drawn, tier: i16) -> String {
    let groups = &drawn.tiers;
    match (drawn.method, request.list.settings().tier_name(tier)) {
        (Method::SnakeDraft, _) => {
            usize::try_from(tier).ok().and_then(|tier| groups.get(tier)).map_or("No priority", String::as_str).into()
        }
        (_, Some(name)) => name.into(),
        _ if tier == 0 => "No priority".into(),
        _ => format!("Tier {tier}"),
    }
}

/// Blank where everyone is in one tier, which leaves the column out.
fn tier_cell(request: &StaffRequest, drawn: &Drawn, entrant: &Entrant) -> Cell {
    let tier = best_tier(entrant).filter(|_| drawn.summary.tiers.len() > 1);
    Cell::maybe(tier.map(|tier| tier_name(request, drawn, tier)))
}

/// A page of them by this key, each with a cell that names them.
async fn page<'a, Key: Ord>(
    request: &StaffRequest,
    drawn: &'a Drawn,
    skip: usize,
    key: fn(&Row<'a>) -> Key,
) -> Result<Vec<(Cell, Row<'a>)>> {
    let mut rows: Vec<_> = drawn.frozen.holders.iter().zip(&drawn.frozen.field.entrants).zip(&drawn.awards).collect();
    rows.sort_by_key(key);
    let rows: Vec<_> = rows.into_iter().skip(skip).take(SHOWN).collect();
    let (list, people) = (request.head().id, rows.iter().map(|((holder, _), _)| holder.person).collect::<Vec<_>>());
    let mut contacts = records::contacts(&request.site.engine, list, people).await?;
    let named = |row @ ((holder, entrant), _): Row<'a>| {
        let contact = contacts.remove(&holder.person).unwrap_or_default();
        let name = contact.applicant.or(contact.name).or(contact.email.map(|email| email.to_string()));
        let page = match holder.entries.first() {
            Some(entry) => format!("/entries/{entry}"),
            None => format!("/students/{}", holder.person),
        };
        let cell = Cell::text(name.unwrap_or_else(|| entrant.pseudonym.to_string())).to(request.at(page));
        (cell.note(entrant.shares.map(|_| "Shares a number")), row)
    };
    Ok(rows.into_iter().map(named).collect())
}

fn heading(drawn: &Drawn, all: &str) -> String {
    if drawn.summary.entrants > SHOWN { format!("The first {SHOWN}") } else { all.into() }
}

/// Says nothing of the numbers, which here are throwaway ones.
pub(super) async fn entrants(request: &StaffRequest, drawn: &Drawn) -> Result<Vec<Panel>> {
    let rows = page(request, drawn, 0, |((holder, _), _)| holder.person).await?.into_iter().map(
        |(name, ((_, entrant), _))| {
            let tier = tier_cell(request, drawn, entrant);
            [name, tier, Cell::count(entrant.weight), Cell::count(entrant.wishes.len())]
        },
    );
    let people = Table::new(["Who", "Best tier", "Weight", "Choices"], "Nobody has entered.").rows(rows);
    let tiers = drawn
        .summary
        .tiers
        .iter()
        .map(|(tier, count)| (tier_name(request, drawn, *tier), grouped(*count), Some("choices".into())));
    let tiers = (drawn.summary.tiers.len() > 1).then(|| Panel::bare().figures(tiers));
    Ok(tiers.into_iter().chain([Panel::new(heading(drawn, "Who they are")).table(people)]).collect())
}

fn winnings(list: &List, drawn: &Drawn, entrant: &Entrant, award: &Award) -> String {
    let options = award.won.iter().filter_map(|won| entrant.options().nth(won.option));
    let pools = options.map(|(_, option)| drawn.frozen.pools_of(option));
    let won: Vec<_> = pools.map(|pools| labels(list, &pools)).collect();
    if won.is_empty() { "Nothing yet".into() } else { won.join(", ") }
}

/// A practice run has no `query`, since its next page would be another draw's.
async fn outcome(request: &StaffRequest, screen: Screen, drawn: &Drawn, query: Option<&Answers>) -> Result<Screen> {
    let skip = query.map(Answers::skip).transpose()?;
    // As fresh as the field, which may name a pool that is newer than the request's state.
    let (list, summary) = (request.site.engine.fresh(&request.handle).await?, &drawn.summary);
    let mut figures = vec![figure("Entrants", summary.entrants)];
    figures.extend(match drawn.method {
        Method::Lottery => vec![figure("Entries", summary.wishes)],
        Method::DeferredAcceptance => vec![
            figure("Offers", summary.placed),
            figure("First choices", summary.first_choices),
            figure("Without an offer", summary.entrants - summary.placed),
        ],
        Method::SnakeDraft => vec![
            figure("Wishes granted", summary.granted),
            figure("First choices", summary.first_choices),
            figure("Places in line", summary.queued),
        ],
    });
    // A lottery gives no seats itself, so its tables lack their last column.
    let columns = if drawn.method == Method::Lottery { 3 } else { 4 };
    let rows = page(request, drawn, skip.unwrap_or(0), |((_, entrant), award)| {
        (best_tier(entrant).unwrap_or(i16::MAX), award.number)
    })
    .await?;
    let rows = rows.into_iter().map(|(name, ((_, entrant), award))| {
        let (tier, won) = (tier_cell(request, drawn, entrant), winnings(&list, drawn, entrant, award));
        [name, tier, Cell::count(award.number), Cell::text(won)].into_iter().take(columns)
    });
    let people = Table::new(&["Who", "Best tier", "Number", "Got"][..columns], "Nobody has entered.").rows(rows);
    let next = skip.map(|skip| skip + SHOWN).filter(|next| *next < summary.entrants);
    let people = people.more(next.zip(query).map(|(next, query)| Link::new("Further down", query.skipping(next))));
    let heading = if skip.is_some() { "In order".into() } else { heading(drawn, "In order") };
    let pools = summary.pools.iter().take(SHOWN).map(|demand| {
        let label = list
            .pool_by_code(&demand.code)
            .map_or_else(|| demand.code.clone(), |pool| ENGLISH.choice_label(&list, pool.id));
        let free = demand.free.map_or_else(|| Cell::figure("No limit"), Cell::count);
        [Cell::text(label), free, Cell::count(demand.wishes), Cell::count(demand.granted)].into_iter().take(columns)
    });
    let pools = Table::new(&["For", "Free", "Wanted by", "Given"][..columns], "Nobody named a choice.").rows(pools);
    Ok((screen.within("Draw", request.at("/draw")).panel(Panel::bare().figures(figures)))
        .panel(Panel::new("Most in demand").table(pools))
        .panel(Panel::new(heading).table(people)))
}
