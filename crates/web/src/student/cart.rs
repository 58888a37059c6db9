//! The cart: checked each time it is shown, and submitted in one click.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Redirect, Response};
use seatline_core::{AccountChange, CartItem, Checkout, Command, List, Outcome, Placement, Refusal};
use seatline_notify::wording::grouped;
use serde::Deserialize;

use super::section::{Section, credits_in_words};
use super::{Opening, Shell, Tab, attempt, home, in_words, labels};
use crate::api::unexpected_outcome;
use crate::body::Form;
use crate::page::{Frame, render};
use crate::problem::Result;
use crate::sign_in::Session;

/// What became of a bundle, or would.
struct Verdict {
    what: String,
    headline: String,
    tone: &'static str,
    reasons: Vec<String>,
}

impl Verdict {
    fn new(list: &List, placement: &Placement, is_done: bool) -> Self {
        let Placement { pools, granted, queued, position, refusals, obstacles } = placement;
        let tense = |done, foreseen| if is_done { done } else { foreseen };
        let line =
            position.map(|position| format!("#{} in line", grouped(position))).or(queued.then(|| "in line".into()));
        let (headline, tone) = match line {
            _ if placement.is_refused() => (tense("Not enrolled", "Would be refused").into(), "closed"),
            None if granted == pools => (tense("Enrolled", "Ready").into(), "open"),
            Some(line) if granted.is_empty() => (format!("{} {line}", tense("You're", "Full: you'd be")), "tight"),
            line => {
                let backup = format!("{} your backup, {}", tense("Enrolled in", "You'd get"), labels(list, granted));
                (
                    line.map_or(backup.clone(), |line| format!("{backup}, and {} {line} to swap", tense("are", "be"))),
                    "tight",
                )
            }
        };
        let headline = match obstacles.is_empty() {
            true => headline,
            false => format!("{headline}, but {} be passed over when a seat opens", tense("will", "would")),
        };
        Self { what: labels(list, pools), headline, tone, reasons: in_words(refusals.iter().chain(obstacles).cloned()) }
    }
}

struct Item<'a> {
    section: Section<'a>,
    /// How it is asked for.
    terms: Vec<String>,
}

impl<'a> Item<'a> {
    fn new(list: &'a List, item: &CartItem) -> Self {
        let backup = item.backup.map(|backup| format!("Backup: {}", Section::new(list, list.pool(backup)).summary()));
        let terms = [
            item.credits.map(|credits| format!("For {}", credits_in_words(credits))),
            item.wait.then(|| "Wait if full".into()),
            backup,
        ];
        Self { section: Section::new(list, list.pool(item.pool)), terms: terms.into_iter().flatten().collect() }
    }
}

/// The answer to a submission.
struct Report {
    heading: &'static str,
    refusals: Vec<String>,
    verdicts: Vec<Verdict>,
}

impl Report {
    fn of_refusal(refusals: Vec<Refusal>) -> Self {
        Self { heading: "Not yet", refusals: in_words(refusals), verdicts: Vec::new() }
    }

    fn of(list: &List, Checkout { applied, placements }: &Checkout) -> Self {
        let is_good = *applied && !placements.iter().any(Placement::is_refused);
        let heading = match applied {
            true if is_good => "All done",
            true => "Partly done. The rest is still in your cart.",
            false if placements.is_empty() => "Your cart was already empty",
            false => "Nothing was changed",
        };
        let told = placements.iter().filter(|placement| *applied || placement.is_refused());
        Self { heading, refusals: Vec::new(), verdicts: told.map(|placed| Verdict::new(list, placed, true)).collect() }
    }
}

#[derive(Template)]
#[template(path = "student/cart.html")]
struct CartPage<'a> {
    frame: Frame,
    shell: Shell,
    opening: Option<Opening>,
    report: Option<Report>,
    bundles: Vec<(Vec<Item<'a>>, Verdict)>,
    is_all_or_nothing: bool,
}

fn page(session: &Session, report: Option<Report>, is_all_or_nothing: bool) -> CartPage<'_> {
    let (list, now) = (&*session.list, session.site.engine.now());
    let cart = list.student_of(session.person).map_or(&[][..], |student| &student.account.cart);
    let bundle = |placement: &Placement| {
        let items = cart.iter().filter(|item| placement.pools.contains(&item.pool));
        (items.map(|item| Item::new(list, item)).collect(), Verdict::new(list, placement, false))
    };
    let (frame, shell) = Shell::private(list, Tab::Cart, report.as_ref().map_or("Your cart", |report| report.heading));
    let bundles = list.preview_cart(session.person, now).placements.iter().map(bundle).collect();
    CartPage { frame, shell, opening: Opening::of(session, now), report, bundles, is_all_or_nothing }
}

pub(super) async fn show_cart(session: Session) -> Response {
    render(StatusCode::OK, &page(&session, None, false))
}

#[derive(Deserialize)]
pub(super) struct Submission {
    all_or_nothing: Option<String>,
}

/// The answer is the page itself and not a redirect, so that reloading it asks again with the same key.
pub(super) async fn submit_cart(mut session: Session, Form(form, key): Form<Submission>) -> Result<Response> {
    let all_or_nothing = form.all_or_nothing.is_some();
    let command = Command::SubmitCart { person: session.person, all_or_nothing };
    let (is_applied, report) = match attempt(&mut session, command, &key).await?.map(|decided| decided.outcome) {
        Ok(Outcome::Cart(checkout)) => (checkout.applied, Report::of(&session.list, &checkout)),
        Ok(_) => return Err(unexpected_outcome()),
        Err(refusals) => (false, Report::of_refusal(refusals)),
    };
    let status = if is_applied { StatusCode::OK } else { StatusCode::CONFLICT };
    Ok(render(status, &page(&session, Some(report), all_or_nothing)))
}

#[derive(Deserialize)]
pub(super) struct Removal {
    pool: String,
}

pub(super) async fn remove_item(session: Session, Form(form, key): Form<Removal>) -> Result<Redirect> {
    session
        .submit(Command::Account { person: session.person, change: AccountChange::TakeFromCart(form.pool) }, &key)
        .await?;
    Ok(Redirect::to(&format!("{}/cart", home(session.list.head()))))
}
