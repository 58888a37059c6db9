//! One section, as a signed-in student sees it: add it to the cart, enroll now, or swap into it.

use std::collections::BTreeMap;

use askama::Template;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use seatline_app::UseCase;
use seatline_core::{
    Credits, Entry, EntryId, List, PersonId, Pool, PoolId, PoolSpec, Refusal, RefusalCode, Seats, Status,
};
use seatline_http::body::Form;
use seatline_http::page::{Frame, render};
use seatline_http::percent::encoded;
use seatline_http::problem::Result;
use seatline_http::request::Path;
use seatline_words::Words;

use super::choices::{Choices, Intent};
use super::section::{Section, listed, siblings};
use super::{Opening, Shell, Tab, ask, home};
use crate::sign_in::Session;

struct Menu {
    label: String,
    is_required: bool,
    options: Vec<MenuOption>,
}

struct MenuOption {
    value: String,
    label: String,
    is_selected: bool,
}

/// The student's own entry for this very section.
struct Standing {
    headline: String,
    number: EntryId,
    is_seated: bool,
}

#[derive(Template)]
#[template(path = "student/enroll.html")]
struct EnrollPage<'a> {
    frame: Frame,
    shell: Shell,
    facts: Vec<(String, String)>,
    section: Section<'a>,
    zone: String,
    opening: Option<Opening>,
    standing: Option<Standing>,
    /// Why what was just asked for was refused.
    refusals: Vec<String>,
    /// What would stand in the way of asking.
    warnings: Vec<String>,
    components: Vec<Menu>,
    backups: Vec<MenuOption>,
    /// What the student could swap out. The one that is in the way is selected.
    swaps: Vec<MenuOption>,
    rival: Option<String>,
    /// The least, the most, the step and the chosen, where there is a choice.
    credits: Option<[String; 4]>,
    can_ask: bool,
    waits: bool,
    is_full: bool,
    is_in_cart: bool,
}

impl<'a> EnrollPage<'a> {
    fn new(session: &'a Session, pool: &'a Pool, choices: &Choices, refusals: Vec<Refusal>) -> Self {
        let (list, words) = (&*session.list, session.words);
        let own = || list.entries_of(session.person).map(|entry| &**entry);
        let entry =
            own().filter(|entry| entry.pools().contains(&pool.id)).max_by_key(|entry| entry.status.holds_seats());
        let rival = rival(list, session.person, pool);
        let swap = |entry: &Entry| MenuOption {
            value: entry.id.to_string(),
            label: words.sections(list, entry.pools()),
            is_selected: (choices.give_up.clone().or(rival.map(|rival| rival.id.to_string())))
                .is_some_and(|number| number == entry.id.to_string()),
        };
        let beside = siblings(list, pool).filter(|other| other.spec.is_section_beside(&pool.spec));
        let (least, most) = list.credit_range(&[pool.id]).into_inner();
        let chosen =
            choices.credits.clone().or_else(|| entry.map(|entry| own_credits(list, entry, pool.id).to_string()));
        let section = Section::new(words, list, pool);
        let title = if refusals.is_empty() { pool.spec.label() } else { words.refused_title(pool.spec.label()) };
        let (frame, shell) = Shell::private(session, Tab::Courses, &title);
        let foreseen = if entry.is_none() { foresee(session, pool, rival) } else { Vec::new() };
        let is_full = foreseen.iter().chain(&refusals).any(|refusal| refusal.code == RefusalCode::Full);
        // The page has its own ways to say these: the countdown, the seats, and the menus of components.
        let is_news =
            |refusal: &Refusal| !matches!(refusal.code, RefusalCode::NotOpen | RefusalCode::Full | RefusalCode::Bundle);
        Self {
            frame,
            shell,
            facts: section.facts(list, pool),
            is_full: is_full || section.counts.available == Some(Seats::NONE),
            section,
            zone: list.head().time_zone.to_string(),
            opening: Opening::of(session, session.site.engine.now()),
            standing: entry.map(|entry| standing(words, list, entry)),
            warnings: words.refusals(foreseen.iter().filter(|refusal| refusals.is_empty() && is_news(refusal))),
            refusals: words.refusals(&refusals),
            components: components(session, pool, choices),
            backups: beside.map(|other| option(words, list, other, choices.backup.iter())).collect(),
            swaps: own().filter(|entry| entry.status == Status::Joined).map(swap).collect(),
            rival: rival.map(|rival| words.sections(list, rival.pools())),
            credits: pool.spec.step_of_credits().map(|step| {
                [least.to_string(), most.to_string(), step.to_string(), chosen.unwrap_or(least.to_string())]
            }),
            can_ask: !(foreseen.is_empty() && refusals.is_empty())
                && choices.pools(list, pool).is_ok_and(|pools| {
                    ask::link(
                        session,
                        &Vec::from_iter(pools.iter().map(|pool| pool.id)),
                        choices.credits_with(list, &pools).ok().flatten(),
                    )
                    .is_some()
                }),
            waits: choices.wait.is_some(),
            is_in_cart: session.student().account.cart.iter().any(|item| item.pool == pool.id),
        }
    }
}

fn standing(words: Words, list: &List, entry: &Entry) -> Standing {
    let headline = match (entry.status, list.position(entry)) {
        (_, Some(position)) => words.standing_in_line(position),
        (Status::Waiting, _) => words.standing_draw(),
        (Status::Joined, _) => words.standing_enrolled(),
        _ => words.standing_offered(),
    };
    Standing { headline, number: entry.id, is_seated: entry.status == Status::Joined }
}

fn own_credits(list: &List, entry: &Entry, pool: PoolId) -> Credits {
    let others: Vec<_> = entry.pools().iter().copied().filter(|other| *other != pool).collect();
    Credits::from_hundredths(list.credits_of(entry).hundredths() - list.credit_range(&others).start().hundredths())
}

/// The entry that a swap would most likely give up: another section of the same course, or else one that clashes.
fn rival<'a>(list: &'a List, person: PersonId, pool: &Pool) -> Option<&'a Entry> {
    let holding = |is_in_the_way: &dyn Fn(&PoolSpec) -> bool| {
        let mut joined = list.entries_of(person).filter(|entry| entry.status == Status::Joined);
        joined.find(|entry| entry.granted.iter().any(|held| is_in_the_way(&list.pool(*held).spec)))
    };
    let beside = holding(&|held| held.is_section_beside(&pool.spec));
    beside.or_else(|| holding(&|held| list.settings().clash(held, &pool.spec).is_some())).map(|entry| &**entry)
}

/// What asking for the section alone would be refused for. Another section of the same course can only be had by a
/// swap, so a clash with the one that would be given up is no obstacle.
fn foresee(session: &Session, pool: &Pool, rival: Option<&Entry>) -> Vec<Refusal> {
    let refusals_of = |choices: Choices| {
        let foreseen = |use_case: UseCase<()>| {
            use_case.foreseen_refusals(&session.list, session.person, session.site.engine.now())
        };
        choices.use_case(session, pool).map(foreseen).unwrap_or_default()
    };
    let is_beside = |held: &PoolId| session.list.pool(*held).spec.is_section_beside(&pool.spec);
    match rival.filter(|rival| rival.granted.iter().any(is_beside)) {
        Some(held) => {
            refusals_of(Choices { intent: Intent::Swap, give_up: Some(held.id.to_string()), ..Choices::default() })
        }
        None => refusals_of(Choices { intent: Intent::Enroll, ..Choices::default() }),
    }
}

fn option<'a>(words: Words, list: &List, pool: &Pool, mut chosen: impl Iterator<Item = &'a String>) -> MenuOption {
    let value = pool.spec.code.clone();
    MenuOption {
        is_selected: chosen.any(|code| *code == value),
        label: Section::new(words, list, pool).summary(),
        value,
    }
}

/// A menu for each of the course's other components of which the student holds no section yet.
fn components(session: &Session, pool: &Pool, choices: &Choices) -> Vec<Menu> {
    let (list, words) = (&*session.list, session.words);
    let held: Vec<_> = list.entries_of(session.person).flat_map(|entry| &entry.granted).collect();
    let mut menus: BTreeMap<Option<&str>, Vec<&Pool>> = BTreeMap::new();
    for other in siblings(list, pool)
        .filter(|other| !other.spec.is_section_beside(&pool.spec) && list.are_linkable(pool.id, other.id))
    {
        if !held.iter().any(|held| list.pool(**held).spec.is_section_beside(&other.spec)) {
            menus.entry(other.spec.component.as_deref()).or_default().push(other);
        }
    }
    let menu = |(component, sections): (Option<&str>, Vec<&Pool>)| Menu {
        label: component.map_or_else(|| words.with_which_main_section(), |name| words.with_which_section(name)),
        is_required: pool.spec.bundle.iter().any(|needed| needed.eq_ignore_ascii_case(component.unwrap_or("main")))
            || sections.iter().any(|other| pool.spec.linked_to.contains(&other.spec.code)),
        options: sections.into_iter().map(|other| option(words, list, other, choices.companions())).collect(),
    };
    menus.into_iter().map(menu).collect()
}

pub(super) async fn show_choices(session: Session, path: Path) -> Result<Response> {
    let (list, cart) = (&*session.list, &session.student().account.cart);
    let pool = listed(list, &path.last)?;
    let code = |pool: PoolId| list.pool(pool).spec.code.clone();
    let item = cart.iter().find(|item| item.pool == pool.id);
    let choices = Choices {
        credits: item.and_then(|item| Some(item.credits?.to_string())),
        wait: item.filter(|item| item.wait).map(|_| String::new()),
        backup: item.and_then(|item| item.backup.map(code)),
        with: cart.iter().map(|item| (format!("with_{}", item.pool), code(item.pool))).collect(),
        ..Choices::default()
    };
    Ok(render(StatusCode::OK, &EnrollPage::new(&session, pool, &choices, Vec::new())))
}

pub(super) async fn choose(mut session: Session, path: Path, Form(choices, key): Form<Choices>) -> Result<Response> {
    if choices.intent == Intent::Ask {
        let pools = choices.pools(&session.list, listed(&session.list, &path.last)?)?;
        let (ids, credits) =
            (Vec::from_iter(pools.iter().map(|pool| pool.id)), choices.credits_with(&session.list, &pools)?);
        return Ok(Redirect::to(&ask::path(&session, &ids, credits)).into_response());
    }
    let use_case = choices.use_case(&session, listed(&session.list, &path.last)?)?;
    let outcome = session.attempt(use_case, &key).await?;
    let (home, code) = (home(session.list.head()), encoded(&path.last));
    Ok(match outcome {
        Ok(_) if choices.intent == Intent::Cart => Redirect::to(&format!("{home}/cart")).into_response(),
        Ok(_) => Redirect::to(&format!("{home}/schedule?asked={code}")).into_response(),
        Err(refusals) => {
            let page = EnrollPage::new(&session, listed(&session.list, &path.last)?, &choices, refusals);
            render(StatusCode::CONFLICT, &page)
        }
    })
}
